//! Short replies that quote nothing, such as "Deal!", whose sense only their thread shows.

use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::ActFinder;
use crate::mail::{Body, Line};
use crate::reading::Reading;
use crate::store::mail::{self, Class};
use anyhow::Result;

const MOST_LINES: usize = 4;

owner!(BareReplies { config, store, act_finder: ActFinder });

impl BareReplies<'_> {
    /// The acts that a reply would have below a quotation of the post that it answers. All are held.
    pub fn readings_in_thread(&self, Arrival { mail, letter, .. }: &Arrival) -> Result<Vec<Reading>> {
        let own = &letter.body.lines;
        let is_bare = own.iter().all(|line| line.depth == 0)
            && own.iter().filter(|line| !line.text.trim().is_empty()).count() <= MOST_LINES;
        let Some(parent) = letter.parents.first().filter(|_| is_bare) else { return Ok(Vec::new()) };
        let copies = mail::copies(self.store, parent)?;
        let Some(answered) = copies.iter().find(|copy| copy.class == Class::Public) else {
            return Ok(Vec::new());
        };
        let (answered, _) = arrival::reopen(self.store, self.config, answered.number)?;
        let quoted =
            answered.body.lines.into_iter().map(|line| Line { depth: line.depth.saturating_add(1), ..line });
        let body = Body { lines: quoted.chain([Line::default()]).chain(own.iter().cloned()).collect() };
        let mut readings = self.act_finder.readings(&mail.address, &body)?.unwrap_or_default();
        for reading in &mut readings {
            reading
                .doubt
                .get_or_insert_with(|| "it quotes nothing, so it is not certain what it answers".into());
        }
        Ok(readings)
    }
}
