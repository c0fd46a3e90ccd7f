//! The officer's own entries. They obey declared types and owners, but no prices or cooldowns.

use super::{Chance, Installer, Instrument, Memos, StepDraft, Turn, deciding};
use crate::chance::SeedSource;
use crate::chance::beacon;
use crate::contract::{Attempt, Stop, refused};
use crate::game::bind::Situation;
use crate::game::book::LESSON;
use crate::game::book::{HOLDER, PERSON};
use crate::game::model::{Order, Outcome, Remark, Space, Step, StepKind};
use crate::game::state::{Ledger, Records, Writer};
use crate::reading::model::Lesson;
use crate::words::names::fold;

use crate::words::time;
use anyhow::Result;
use serde_json::{Value, json};

pub struct Officer<'a> {
    pub(super) turn: &'a Turn,
    pub(super) records: &'a dyn Records,
    pub(super) ledger: &'a Ledger,
    pub(super) writer: &'a Writer,
    pub(super) situation: &'a Situation,
    pub(super) draft: &'a StepDraft,
    pub(super) memos: &'a Memos,
    pub(super) chance: &'a Chance,
}

impl<'a> Officer<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let Turn { ledger, writer, situation, draft, memos, chance, .. } = turn;
        Self { turn, records: &*turn.records, ledger, writer, situation, draft, memos, chance }
    }

    pub fn play_orders(&self, number: i64, orders: &[Order], why: Option<&str>) -> Result<()> {
        let on_entry = deciding(self.records.verdicts(&number.to_string())?);
        for (order, position) in orders.iter().zip(1..) {
            let mut head = Step::of_entry(number, position, StepKind::Order, self.wording(order)?);
            head.private = self.is_private_order(order)?;
            head.remarks.extend(why.map(|why| Remark::Say(why.into())));
            match deciding(self.records.verdicts(&head.id)?).or_else(|| on_entry.clone()) {
                Some(ruled) => {
                    (head.outcome, head.reason) = (Outcome::Void, Some(ruled.cited()));
                    self.turn.step(head, || Ok(()))?
                }
                // The officer is the one who would be asked.
                None => self.turn.step(head, || {
                    self.obey_order(number, order)
                        .map_err(|stop| if let Stop::Held(why) = stop { Stop::Refused(why) } else { stop })
                })?,
            };
        }
        Ok(())
    }

    fn wording(&self, order: &Order) -> Result<String> {
        Ok(match order {
            Order::Grant { owner, count, asset } => format!("Grant {owner} {count} {asset}."),
            Order::Revoke { owner, count, asset } => format!("Revoke {count} {asset} from {owner}."),
            Order::Transfer { from, to, count, asset } => {
                format!("Transfer {count} {asset} from {from} to {to}.")
            }
            Order::Set { holder, switch, value } => {
                format!("Set {holder}'s {switch} to {}.", value.strip_suffix('.').unwrap_or(value))
            }
            Order::Open(opening) => opening.wording(),
            Order::Install { digest, .. } => {
                format!("Install {}.", self.records.code(digest)?.declared.heading.title)
            }
            Order::Stage(staged) => format!("Stage code for {}.", staged.title),
            Order::Chance { source } => format!("Use {} chance.", source.name()),
            Order::GiveUp { round } => format!("Give up the draws that need round {round} of the beacon."),
            Order::AddAddress { person, address } => format!("Add {address} to {person}'s addresses."),
            Order::RemoveAddress { person, address } => {
                format!("Remove {address} from {person}'s addresses.")
            }
            Order::Teach { wording, meaning: Some(meaning) } => {
                format!("Teach that \"{wording}\" means \"{meaning}\"")
            }
            Order::Teach { wording, meaning: None } => format!("Teach that \"{wording}\" is no act."),
            Order::Apply { name, .. } => format!("Apply {name}."),
            Order::Suspend { contract } => format!("Suspend {contract}."),
            Order::Resume { contract } => format!("Resume {contract}."),
            Order::Answer { claim, status } => format!("Claim of error {claim} is {}.", status.name()),
        })
    }

    fn is_private_order(&self, order: &Order) -> Result<bool> {
        Ok(match order {
            Order::Set { switch, .. } => {
                self.ledger.rulebook()?.switches_named(switch).iter().any(|switch| switch.private)
            }
            _ => matches!(order, Order::AddAddress { .. } | Order::RemoveAddress { .. }),
        })
    }

    fn obey_order(&self, number: i64, order: &Order) -> Attempt<()> {
        match order {
            Order::Grant { count: count @ ..0, .. } | Order::Revoke { count: count @ ..0, .. } => {
                Err(refused!("{count} is not a number of assets; `grant` adds and `revoke` takes away"))
            }
            Order::Install { digest, .. } if self.ledger.is_running(digest)? => {
                Err(refused!("{} is installed already", self.records.code(digest)?.declared.heading.title))
            }
            Order::Grant { owner, count, asset } | Order::Revoke { owner, count, asset } => {
                let change =
                    if matches!(order, Order::Grant { .. }) { Writer::grant } else { Writer::revoke };
                change(
                    self.writer,
                    &self.ledger.member(owner, HOLDER)?,
                    &self.ledger.one_asset_called(asset)?,
                    *count,
                )
            }
            Order::Transfer { from, to, count, asset } => {
                let (from, to) = (self.ledger.member(from, HOLDER)?, self.ledger.member(to, HOLDER)?);
                if from == to {
                    return Err(refused!("{from} cannot transfer assets to emself"));
                }
                let asset = self.ledger.one_asset_called(asset)?;
                self.writer.revoke(&from, &asset, *count)?;
                self.writer.grant(&to, &asset, *count)
            }
            Order::Set { holder, switch, value } => {
                let holder = self.ledger.member(holder, HOLDER)?;
                let switch = self.ledger.switch_called(&holder, switch)?;
                let value = self.situation.value_called(&switch, value, &self.memos.glossary_of(value)?)?;
                self.turn.set(&holder, &switch, value)
            }
            Order::Install { digest, founder, confined } => {
                Installer::new(self.turn).install_by_order(digest, founder.as_deref(), !confined)
            }
            Order::Stage(staged) => match self.turn.emit("staged", &json!(staged), None)?.is_empty() {
                true => Err(refused!("no contract of this game lets players adopt code; use `install`")),
                false => Ok(()),
            },
            Order::Chance { source } => self.choose_chance(*source),
            Order::GiveUp { round } => self.give_up(*round),
            Order::Open(opening) => self.open_with(opening),
            Order::AddAddress { person, address } => {
                self.writer.add_address(&self.ledger.member(person, PERSON)?, address)
            }
            Order::RemoveAddress { person, address } => {
                let person = self.ledger.member(person, PERSON)?;
                if !self.ledger.addresses_of(&person)?.contains(address) {
                    return Err(refused!("{address} is not {person}'s address"));
                }
                Ok(self.writer.write(Space::Address.key(&person, address), Value::Null)?)
            }
            Order::Suspend { contract } | Order::Resume { contract } => {
                let reason = matches!(order, Order::Suspend { .. }).then(|| "by the officer".into());
                Ok(self.writer.set_suspended(&*self.ledger.contract_called(contract)?, reason)?)
            }
            Order::Teach { wording, meaning } => {
                let lesson = Lesson {
                    number: number.unsigned_abs(),
                    wording: wording.clone(),
                    meaning: meaning.clone(),
                };
                Ok(self.writer.write(Space::Game.key(&fold(wording), LESSON), json!(lesson))?)
            }
            Order::Apply { name, text, ai, title } => {
                let answers = self.turn.emit(
                    "adopted elsewhere",
                    &json!({ "name": name, "text": text, "ai": ai, "title": title }),
                    None,
                )?;
                let instrument = answers.first().and_then(Value::as_str).ok_or_else(|| {
        refused!("no contract of this game can apply a text; `nomicd upgrade` brings one if the game keeps rules")
    })?;
                match Instrument::new(self.turn, instrument).known_as(name).carry_out(text, false)?.is_empty()
                {
                    true => Err(refused!("the text has no clause, only comments")),
                    false => Ok(()),
                }
            }
            Order::Answer { claim, status } => self.writer.answer_claim(*claim, *status),
        }
    }

    fn give_up(&self, round: u64) -> Attempt<()> {
        let text = format!(
            "Round {round} of the drand beacon, due at {}, could not be had. The officer has given it up, \
so each duty that needed it fails, and play goes on.",
            time::spoken(beacon::time_of(round))
        );
        self.draft.remark(Remark::Announce { subject: "A draw is given up".into(), text });
        Ok(self.writer.write(super::chance::given_up(round), true.into())?)
    }

    fn choose_chance(&self, source: SeedSource) -> Attempt<()> {
        if source == self.chance.chance_source()? {
            return Err(refused!("the source of chance is already {}", source.name()));
        } else if source == SeedSource::Drand && beacon::round_after(self.ledger.now()).is_none() {
            let began = time::spoken(beacon::time_of(1));
            return Err(refused!("the beacon began at {began}, which the game clock has not reached"));
        }
        self.writer.write(Space::Game.key("", "chance"), json!(source))?;
        let subject = format!("Draws now use {} chance", source.name());
        self.draft.remark(Remark::Announce {
            subject,
            text: format!("The officer has changed the source of chance.\n\n{}", self.chance.pledge()?),
        });
        Ok(())
    }
}
