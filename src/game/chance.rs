//! Rolls, draws and serial numbers, which replay must find as they were. docs/chance.md has the formula.

use super::{Game, Remark, Space};
use crate::chance::beacon::{self, Beacon};
use crate::chance::{Candidates, Entropy, Proof, Source, pick, sha256};
use crate::contract::{Attempt, broken, held, refused};
use crate::words::time::{self, Period, Time};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A roll or a draw, as its memo and its step keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub label: String,
    pub candidates: Candidates,
    /// The result's place among the candidates, counting from 0.
    pub index: u64,
    pub result: String,
    pub entropy: Entropy,
    /// When its seed may be published.
    pub revealed: Time,
}

impl Game {
    /// The source of duties' chance. An act has no deadline, so its chance is always sealed.
    pub fn chance_source(&self) -> Result<Source> {
        Ok(serde_json::from_value::<Option<_>>(self.row(&Space::Game.key("", "chance"))?)?
            .unwrap_or_default())
    }

    pub(super) fn choose_chance(&self, source: Source) -> Attempt<()> {
        if source == self.chance_source()? {
            return Err(refused!("the source of chance is already {}", source.name()));
        } else if source == Source::Drand && beacon::round_after(self.now()).is_none() {
            let began = time::spoken(beacon::time_of(1));
            return Err(refused!("the beacon began at {began}, which the game clock has not reached"));
        }
        self.write(Space::Game.key("", "chance"), json!(source))?;
        let subject = format!("Draws now use {} chance", source.name());
        self.remark(Remark::Announce {
            subject,
            text: format!("The officer has changed the source of chance.\n\n{}", self.pledge()?),
        });
        Ok(())
    }

    /// The secret of the week that ends at `boundary`, which may be revealed from then on.
    fn sealed_secret(&self, boundary: Time) -> Result<String> {
        Ok(sha256(&format!("{}|{}", self.records.seed("sealed")?, time::stamp(boundary))))
    }

    /// What is published beforehand of the seed for the end of this week.
    pub fn next_draw(&self) -> Result<Value> {
        let (due, source) = (Period::Week.next(self.now()), self.chance_source()?);
        let commitment = (source == Source::Sealed).then(|| self.sealed_secret(due)).transpose()?;
        let round = beacon::round_after(due).filter(|_| source == Source::Drand);
        Ok(
            json!({ "source": source, "due": due.timestamp(), "commitment": commitment.as_deref().map(sha256), "round": round }),
        )
    }

    /// The same in words, with the commitment that players' own rolls need under either source.
    pub fn pledge(&self) -> Result<String> {
        let due = Period::Week.next(self.now());
        let (until, commitment) = (time::spoken(due), sha256(&self.sealed_secret(due)?));
        Ok(match (self.chance_source()?, beacon::round_after(due)) {
            (Source::Drand, Some(round)) => format!(
                "A draw at {until} will use round {round} of drand's quicknet.\n\
                 Until then, rolls in acts use a sealed seed with the SHA-256\n  {commitment}"
            ),
            _ => format!("Until {until}, chance uses a sealed seed with the SHA-256\n  {commitment}"),
        })
    }

    /// Nothing while the seed is still secret.
    pub fn proof(&self, drawn: &Drawn) -> Result<Option<Proof>> {
        let seed = match &drawn.entropy {
            _ if drawn.revealed > self.now() => return Ok(None),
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
    fn signature_of(&self, round: u64) -> Result<String> {
        Ok(self.memo(&beacon_label(round))?.as_str().context(beacon::Awaited { round })?.into())
    }

    /// The seed for what is running, what vouches for it, and when it may be published.
    fn entropy(&self) -> Result<(String, Entropy, Time)> {
        let (now, is_duty) = (self.now(), self.scene.borrow().label.is_duty());
        let round = beacon::round_after(now).filter(|_| is_duty);
        if let (Source::Drand, Some(round)) = (self.chance_source()?, round) {
            let signature = self.signature_of(round)?;
            return Ok((beacon::seed_of(&signature)?, Entropy::Drand { round, signature }, now));
        }
        // A duty at a week's boundary belongs to the week that ends. An act then must not, as that secret is out.
        let week = Period::Week.next(time::after(now, -i64::from(is_duty)));
        let seed = self.sealed_secret(week)?;
        let commitment = sha256(&seed);
        Ok((seed, Entropy::Sealed { commitment }, week))
    }

    fn chance_label(&self, purpose: &str) -> Attempt<String> {
        let game = self.records.seed("id")?;
        let mut scene = self.scene.borrow_mut();
        if scene.in_the_open {
            return Err(held!("what happens next depends on chance"));
        }
        scene.rolls += 1;
        Ok(format!("{game}|{}|{purpose}|{}", scene.label, scene.rolls))
    }

    /// A replay keeps the first result for as long as it is a candidate.
    fn choose(&self, purpose: &str, candidates: Candidates) -> Attempt<Drawn> {
        let label = self.chance_label(purpose)?;
        let kept: Option<Drawn> = serde_json::from_value(self.memo(&label)?).context("in a stored draw")?;
        let drawn = match kept.filter(|kept| candidates.contains(&kept.result)) {
            Some(kept) => kept,
            None => {
                let (seed, entropy, revealed) = self.entropy()?;
                let index = pick(&seed, &label, candidates.count());
                let result = candidates.get(index).ok_or_else(|| broken!("there is nothing to draw from"))?;
                let drawn = Drawn { label: label.clone(), candidates, index, result, entropy, revealed };
                self.keep_memo(label, json!(drawn));
                drawn
            }
        };
        self.remark(Remark::Chance(drawn.clone()));
        Ok(drawn)
    }

    pub(super) fn roll(&self, sides: u64) -> Attempt<u64> {
        Ok(self.choose("roll", Candidates::Sides(sides))?.index + 1)
    }

    /// Its key is never revealed, so it leaves no record either.
    pub(super) fn hidden_roll(&self, sides: u64) -> Attempt<u64> {
        Ok(pick(&self.records.seed("hidden")?, &self.chance_label("hidden")?, sides) + 1)
    }

    pub(super) fn draw(&self, purpose: &str, candidates: &[String]) -> Attempt<Value> {
        let drawn = self.choose(purpose, Candidates::Listed(candidates.into()))?;
        let proof = self.proof(&drawn)?.map(|proof| Proof::listed(&[proof]));
        Ok(json!({ "result": drawn.result, "source": drawn.entropy.source(), "proof": proof }))
    }

    /// The next number of a series, and above `above`. The same act gets the same number in every replay.
    pub(super) fn next_number(&self, series: &str, above: u64) -> Result<u64> {
        let label = {
            let mut scene = self.scene.borrow_mut();
            scene.numbers += 1;
            format!("number|{series}|{}|{}", scene.label, scene.numbers)
        };
        if let Some(number) = self.memo(&label)?.as_u64() {
            return Ok(number);
        }
        let highest = format!("highest|{series}");
        let number = self.memo(&highest)?.as_u64().unwrap_or(0).max(above) + 1;
        self.keep_memo(highest, number.into());
        self.keep_memo(label, number.into());
        Ok(number)
    }
}

fn beacon_label(round: u64) -> String {
    format!("beacon|{round}")
}
