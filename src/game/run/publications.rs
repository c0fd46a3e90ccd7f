//! Publishing a report, doubting it and ratifying it.

use super::{Memos, StepDraft, Turn};
use crate::contract::{Attempt, Given, Report, held, refused};
use crate::game::bind::Situation;
use crate::game::book::Owned;
use crate::game::model::{
    Audience, Claim, ClaimStatus, Key, Publication, Remark, Space, Step, StepKind, Verdict,
};
use crate::game::state::{Ledger, Records, Writer};

use crate::words::time;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Ratification<'a> {
    turn: &'a Turn,
    records: &'a dyn Records,
    ledger: &'a Ledger,
    writer: &'a Writer,
    situation: &'a Situation,
    draft: &'a StepDraft,
    memos: &'a Memos,
}

impl<'a> Ratification<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let Turn { ledger, writer, situation, draft, memos, .. } = turn;
        Self { turn, records: &*turn.records, ledger, writer, situation, draft, memos }
    }

    pub fn play_publication(&self, number: i64, publication: &Publication) -> Result<()> {
        let book = self.ledger.rulebook()?;
        let report = book.report(&publication.report);
        let is_ratified =
            self.records.verdicts(&number.to_string())?.iter().any(|ruled| ruled.verdict == Verdict::Ratify);
        let title = report.map_or(&publication.report, |report| &report.title);
        let mut head = Step::of_entry(number, 1, StepKind::Record, format!("Published: {title}."));
        head.contract = report.map(|report| report.by.id.clone());
        let key = Space::Published.key(&publication.report, &number.to_string());
        self.writer.write(key, publication.earlier.unwrap_or(self.ledger.now()).timestamp().into())?;
        self.turn.step(head, || {
            report.filter(|_| is_ratified).map_or(Ok(()), |report| self.reimpose(report, &publication.values))
        })?;
        Ok(())
    }

    fn reimpose(&self, report: &Owned<Report>, stated: &[(Key, Value)]) -> Attempt<()> {
        let mut rows: BTreeMap<Key, Value> =
            self.ledger.stated_by(report)?.into_iter().map(|(key, _)| (key, Value::Null)).collect();
        rows.extend(stated.iter().cloned());
        let (book, earlier) = (self.ledger.rulebook()?, self.writer.effects().len());
        for (key, value) in rows {
            let default = match book.switches_named(&key.2).iter().find_map(|switch| switch.default.as_ref())
            {
                _ if key.0 == Space::Asset => 0.into(),
                Some(Given::Fixed(default)) => default.clone(),
                _ => Value::Null,
            };
            self.writer.change(key, value, default, Audience::All)?;
        }
        if self.writer.effects().len() > earlier {
            self.draft.say("The report is ratified, so what it stated stands.");
        }
        Ok(())
    }

    pub fn claim_error(&self, text: &str) -> Attempt<u64> {
        let (report, publication) = self.situation.publication_meant(text)?;
        let number = self.memos.next_number("claim", 0)?;
        let (act, by) = (self.memos.label(), self.draft.actor().unwrap_or_default());
        self.draft
            .say(format!("This is claim of error {number}. The officer will deny it, or revise the report."));
        self.draft.remark(Remark::Refer(format!(
            "{by} claims an error in the report {report}: {text}\n\nAnswer with `nomicd deny {number}`, or correct the game and run `nomicd revise {publication}`."
        )));
        let claim = Claim {
            number,
            act,
            publication,
            report,
            by,
            text: text.into(),
            time: self.ledger.now(),
            status: ClaimStatus::Open,
        };
        self.writer.write(Space::Claim.key(&number.to_string(), ""), json!(claim))?;
        Ok(number)
    }

    /// Ratifies the report that was the latest when the intent to do so was announced.
    pub fn ratify(&self, name: &str) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        let report = book.report(name).ok_or_else(|| held!("no report is called \"{name}\""))?;
        let until = self.draft.intended.get().unwrap_or(self.ledger.now());
        let unpublished =
            || refused!("the report {} had not been published by {}", report.name, time::spoken(until));
        self.draft.remark(Remark::Ratify(
            self.ledger.last_publication(&report.name, until)?.ok_or_else(unpublished)?,
        ));
        self.draft.say(format!("Ratified: {}.", report.title));
        Ok(())
    }
}
