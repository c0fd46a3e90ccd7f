//! Rolls and draws, which replay must find as they were. docs/players/chance.md has the formula.

use super::Payer;
use super::{Memos, StepDraft};
use crate::chance::beacon::{self, Beacon};
use crate::chance::{Candidates, Entropy, Proof, SeedSource, pick, sha256};
use crate::contract::refused;
use crate::contract::{Attempt, Stop, broken};
use crate::game::model::Key;
use crate::game::model::{Drawn, Remark, Space};
use crate::game::state::{Ledger, Records};
use crate::words::text;
use crate::words::time::{self, Period, Time};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::rc::Rc;

pub struct Chance {
    pub(super) records: Rc<dyn Records>,
    pub(super) ledger: Rc<Ledger>,
    pub(super) memos: Rc<Memos>,
    pub(super) draft: Rc<StepDraft>,
}

impl Chance {
    /// The source of duties' chance. An act has no deadline, so its chance is always sealed.
    pub fn chance_source(&self) -> Result<SeedSource> {
        Ok(serde_json::from_value::<Option<_>>(self.ledger.row(&Space::Game.key("", "chance"))?)?
            .unwrap_or_default())
    }

    /// The secret of the week that ends at `boundary`, which may be revealed from then on.
    fn sealed_secret(&self, boundary: Time) -> Result<String> {
        Ok(sha256(&format!("{}|{}", self.records.seed("sealed")?, time::stamp(boundary))))
    }

    /// What is published beforehand of the seed for the end of this week.
    pub fn next_draw(&self) -> Result<Value> {
        let (due, source) = (Period::Week.next(self.ledger.now()), self.chance_source()?);
        let commitment = (source == SeedSource::Sealed).then(|| self.sealed_secret(due)).transpose()?;
        let round = beacon::round_after(due).filter(|_| source == SeedSource::Drand);
        Ok(
            json!({ "source": source, "due": due.timestamp(), "commitment": commitment.as_deref().map(sha256), "round": round }),
        )
    }

    /// The same in words, with the commitment that players' own rolls need under either source.
    pub fn pledge(&self) -> Result<String> {
        let due = Period::Week.next(self.ledger.now());
        let (until, commitment) = (time::spoken(due), sha256(&self.sealed_secret(due)?));
        Ok(match (self.chance_source()?, beacon::round_after(due)) {
            (SeedSource::Drand, Some(round)) => format!(
                "A draw at {until} will use round {round} of drand's quicknet.\n\
                 Until then, rolls in acts use a sealed seed with the SHA-256\n  {commitment}"
            ),
            _ => format!("Until {until}, chance uses a sealed seed with the SHA-256\n  {commitment}"),
        })
    }

    /// Nothing while the seed is still secret.
    pub fn proof(&self, drawn: &Drawn) -> Result<Option<Proof>> {
        let seed = match &drawn.entropy {
            _ if drawn.revealed > self.ledger.now() => return Ok(None),
            Entropy::Sealed { .. } => self.sealed_secret(drawn.revealed)?,
            Entropy::Drand { signature, .. } => beacon::seed_of(signature)?,
        };
        let Drawn { label, candidates, result, entropy, .. } = drawn.clone();
        Ok(Some(Proof { label, entropy, seed, candidates, result }))
    }

    /// Lets the draw that failed with `beacon::Awaited` be tried again.
    pub fn keep_beacon(&self, beacon: &Beacon) -> Result<()> {
        self.records.keep_memo(&beacon_label(beacon.round()), &beacon.signature().into())
    }

    /// Fails, and so holds the clock, until the caller has fetched the round and kept it.
    fn signature_of(&self, round: u64) -> Attempt<String> {
        if !self.ledger.row(&given_up(round))?.is_null() {
            return Err(refused!(
                "the officer gave up the draw, since round {round} of the beacon could not be had"
            ));
        }
        let awaited = || beacon::Awaited { round, due: self.ledger.now() };
        Ok(self.memos.memo(&beacon_label(round))?.as_str().with_context(awaited)?.into())
    }

    /// The seed for what is running, what vouches for it, and when it may be published.
    fn entropy(&self) -> Attempt<(String, Entropy, Time)> {
        let (now, is_duty) = (self.ledger.now(), self.memos.label().is_duty());
        // Everyone waits for the beacon, which no private contract may make them do.
        let is_private = matches!(*self.draft.payer.borrow(), Some(Payer::Contract { is_private: true, .. }));
        let round = beacon::round_after(now).filter(|_| is_duty && !is_private);
        if let (SeedSource::Drand, Some(round)) = (self.chance_source()?, round) {
            let signature = self.signature_of(round)?;
            return Ok((beacon::seed_of(&signature)?, Entropy::Drand { round, signature }, now));
        }
        // A duty at a week's boundary belongs to the week that ends. An act then must not, as that secret is out.
        let week = Period::Week.next(time::after(now, -i64::from(is_duty)));
        let seed = self.sealed_secret(week)?;
        let commitment = sha256(&seed);
        Ok((seed, Entropy::Sealed { commitment }, week))
    }

    /// A subject has its own count, so that rolls about others neither shift its rolls nor are shifted by them.
    fn chance_label(&self, purpose: &str, subject: Option<&str>) -> Attempt<String> {
        let game = self.records.seed("id")?;
        if self.ledger.is_in_the_open() {
            return Err(Stop::unforeseeable("chance"));
        }
        let subject = subject.map(text::one_line).filter(|subject| !subject.is_empty());
        let about = subject.as_ref().map(|subject| format!(" for {subject}")).unwrap_or_default();
        Ok(format!(
            "{game}|{}|{purpose}{about}|{}",
            self.memos.label(),
            self.memos.next_roll(subject.as_deref())
        ))
    }

    /// A replay keeps the first result for as long as it is a candidate.
    fn choose(&self, label: String, candidates: Candidates) -> Attempt<Drawn> {
        let kept: Option<Drawn> =
            serde_json::from_value(self.memos.memo(&label)?).context("in a stored draw")?;
        let drawn = match kept.filter(|kept| candidates.contains(&kept.result)) {
            Some(kept) => kept,
            None => {
                let (seed, entropy, revealed) = self.entropy()?;
                let index = pick(&seed, &label, candidates.count());
                let result = candidates.get(index).ok_or_else(|| broken!("there is nothing to draw from"))?;
                let drawn = Drawn { label: label.clone(), candidates, index, result, entropy, revealed };
                self.memos.keep_memo(label, json!(drawn));
                drawn
            }
        };
        self.draft.remark(Remark::Chance(drawn.clone()));
        Ok(drawn)
    }

    pub fn roll(&self, sides: u64, subject: Option<&str>) -> Attempt<u64> {
        Ok(self.choose(self.chance_label("roll", subject)?, Candidates::Sides(sides))?.index + 1)
    }

    /// Its key is never revealed, so it leaves no record either.
    pub fn hidden_roll(&self, sides: u64, subject: Option<&str>) -> Attempt<u64> {
        Ok(pick(&self.records.seed("hidden")?, &self.chance_label("hidden", subject)?, sides) + 1)
    }

    pub fn draw(&self, purpose: &str, candidates: &[String], subject: Option<&str>) -> Attempt<Value> {
        let drawn =
            self.choose(self.chance_label(purpose, subject)?, Candidates::Listed(candidates.into()))?;
        let proof = self.proof(&drawn)?.map(|proof| Proof::listed(&[proof]));
        Ok(json!({ "result": drawn.result, "source": drawn.entropy.source(), "proof": proof }))
    }
}

fn beacon_label(round: u64) -> String {
    format!("beacon|{round}")
}

/// The row that says that no draw is to wait for a round.
pub(super) fn given_up(round: u64) -> Key {
    Space::Game.key(&round.to_string(), "given up")
}
