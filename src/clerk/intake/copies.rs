//! One message may come several times: by two lists, or unproven and then proven. It acts once.

use crate::clerk::arrival::Arrival;
use crate::clerk::books::{Hindsight, Verdicts};
use crate::game::Judge;
use crate::game::{Entry, Outcome, Post, Space, Step, Verdict};
use crate::store::journal::{self, Journalled};
use crate::store::mail::{self, Class};
use crate::store::steps;
use anyhow::Result;

owner!(Copies { store, hindsight: Hindsight, verdicts: Verdicts });

impl Copies<'_> {
    /// Whether an earlier copy stands for this one. A copy in doubt never stands for one that is not.
    pub fn merge_copy(&self, arrival: &Arrival, post: &mut Post) -> Result<bool> {
        let (mut twins, mut reached) = (Vec::new(), Vec::new());
        for journalled in self.earlier_copies(arrival)? {
            let Entry::Post(earlier) = &journalled.entry else { continue };
            let subject = journalled.number.to_string();
            let verdicts: Vec<Verdict> =
                journal::verdicts(self.store, &subject)?.into_iter().map(|ruled| ruled.verdict).collect();
            let has_acted = earlier.doubt.is_none() || verdicts.contains(&Verdict::Admit);
            match (has_same_wording(earlier, post), has_acted, post.doubt.is_none()) {
                _ if earlier.overlooked || verdicts.contains(&Verdict::Dismiss) && !has_acted => {}
                (true, false, true) if self.hindsight.may_replay(&journalled, &post.address)? => {
                    self.verdicts.rule_as_clerk(vec![(subject, Verdict::Dismiss)], "a proven copy came")?;
                }
                (true, false, true) | (false, false, _) => {}
                (true, ..) => {
                    let has_reached = |nomic: &&String| {
                        earlier.nomics.contains(nomic)
                            || verdicts.contains(&Verdict::Copy { nomic: (*nomic).clone() })
                    };
                    reached.extend(post.nomics.iter().filter(has_reached).cloned());
                    twins.push(journalled);
                }
                (false, true, _) => {
                    post.doubt = Some("it has the Message-ID of an earlier message with other text".into())
                }
            }
        }
        let Some(twin) = twins.last() else { return Ok(false) };
        let Some(nomic) = post.nomics.iter().find(|nomic| !reached.contains(nomic) && post.doubt.is_none())
        else {
            return Ok(true);
        };
        let verdict = Verdict::Copy { nomic: nomic.clone() };
        if self.hindsight.may_replay(twin, &post.address)?
            && self
                .hindsight
                .rule_in_time(
                    twin,
                    vec![(twin.number.to_string(), verdict)],
                    "it reached another forum",
                    Judge::Clerk,
                )?
                .is_some()
        {
            return Ok(true);
        }
        // It counts now, unless that might do something twice.
        for twin in &twins {
            if steps::of_entry(self.store, twin.number)?.iter().any(may_have_acted) {
                post.doubt = Some(format!(
                    "it is a copy of message {}, and reached {nomic} too late to count at that time; \
                     send afresh whatever has not been done",
                    twin.number
                ));
            }
        }
        Ok(false)
    }

    fn earlier_copies(&self, Arrival { mail, .. }: &Arrival) -> Result<Vec<Journalled>> {
        let mut entries = Vec::new();
        for copy in mail::twins(self.store, mail)? {
            if copy.class == mail.class || (copy.class, mail.class) == (Class::Direct, Class::Public) {
                entries.extend(journal::of_mail(self.store, copy.number)?);
            }
        }
        Ok(entries)
    }
}

fn has_same_wording(one: &Post, other: &Post) -> bool {
    let wording = |post: &Post| {
        let readings = post.readings.iter();
        readings
            .map(|reading| (reading.text.clone(), reading.parses.clone(), reading.rounds()))
            .collect::<Vec<_>>()
    };
    wording(one) == wording(other)
}

fn may_have_acted(step: &Step) -> bool {
    matches!(step.outcome, Outcome::Done | Outcome::Held)
        || step.effects.iter().any(|effect| effect.key.0 != Space::Thread)
}
