//! Finds the act behind a figure: the last to change anything that the figure comes from.

use super::index::{Change, figure_of};
use super::links::{self, AsOf};
use crate::game::{ANY, CONTRACT};
use crate::report::Figure;
use anyhow::Result;

impl AsOf<'_> {
    pub fn act_behind(&self, figure: &Figure) -> Result<Option<String>> {
        let mut last = None;
        for holder in &figure.holders {
            for name in &figure.names {
                last = last.max(self.last_cause(holder, name, figure.by.as_deref())?);
            }
        }
        let step = last.map(|step| self.site.index.public_step(step)).transpose()?.flatten();
        Ok(step.map(|(id, time)| links::act(&id, time)))
    }

    /// A switch that is not set owes its value to what its code reads, or else to whatever gave the holder that switch.
    fn last_cause(&self, holder: &str, name: &str, by: Option<&str>) -> Result<Option<i64>> {
        let (game, index) = (self.site.game, self.site.index);
        let own = index.last_change(holder, name, by, self.step)?;
        let mut last = own.map(|change| change.step);
        if by.is_some() || holder == ANY || matches!(own, Some(Change { is_set: true, .. })) {
            return Ok(last);
        }
        let changed = |holder: &str, name: &str| -> Result<Option<i64>> {
            Ok(index.last_change(holder, name, None, self.step)?.map(|change| change.step))
        };
        for switch in game.rulebook()?.switches_named(name).iter().filter(|switch| !switch.private) {
            let enrolled = switch.of.as_ref().map(|class| changed(holder, class)).transpose()?.flatten();
            if enrolled.is_none() && !game.has_switch(holder, switch)? {
                continue;
            }
            last = last.max(enrolled).max(changed(&switch.by.title, CONTRACT)?);
            for (holder, name) in game.sources(holder, switch)?.iter().filter_map(figure_of) {
                last = last.max(changed(holder, name)?);
            }
        }
        Ok(last)
    }
}
