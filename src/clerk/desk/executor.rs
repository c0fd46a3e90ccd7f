//! Carries out what the officer has said by mail, and words what came of it.

use super::matter::{Errand, Plan};
use super::{Decision, Desk, Entered, Rulings, Teacher, Terms};
use crate::clerk::books::Verdicts;
use crate::clerk::correspondence::Mailer;
use crate::clerk::publishing::Publisher;
use crate::game::{ClaimStatus, Outcome, Signature};
use crate::report;
use anyhow::Result;
use serde_json::json;

/// Of the acts and the values that one ruling changes.
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct Executed {
    pub paragraphs: Vec<String>,
    /// What would take it back.
    pub undoing: Vec<Decision>,
    /// The acts that it has left held, and were not before.
    pub held: Vec<String>,
}

owner!(Executor {
    books,
    game,
    templates,
    desk: Desk,
    mailer: Mailer,
    publisher: Publisher,
    rulings: Rulings,
    teacher: Teacher,
    verdicts: Verdicts
});

impl Executor<'_> {
    /// All or nothing. A trial is only told of.
    pub fn execute(&self, plan: &Plan, deputy: Option<&Signature>, is_trial: bool) -> Result<Executed> {
        let terms = Terms { why: plan.why.clone(), deputy: deputy.cloned(), ..Terms::default() };
        let work = || {
            let mut executed = Executed::default();
            // What is undone may be ruled on afresh.
            let (undone, ruled): (Vec<_>, Vec<_>) =
                plan.decisions.iter().cloned().partition(|decision| matches!(decision, Decision::Undo(_)));
            for decisions in [undone, ruled].iter().filter(|decisions| !decisions.is_empty()) {
                let entered = self.rulings.rule(decisions, &terms)?;
                self.tell_of_ruling(&entered, is_trial, &mut executed)?;
            }
            if !plan.orders.is_empty() {
                let entered = self.desk.order(&terms, || Ok(plan.orders.clone()))?;
                let acts = report::abridged(self.game, &entered.steps, None)?;
                let context = json!({ "number": entered.number, "acts": acts, "is_trial": is_trial });
                executed.paragraphs.push(self.templates.render("entered.txt", context)?);
                executed.undoing.push(Decision::Void(entered.number.to_string()));
            }
            let is = if is_trial { "would be" } else { "is" };
            for lesson in &plan.lessons {
                executed.undoing.push(Decision::Undo(self.teacher.teach(lesson, &terms)?.number));
                executed
                    .paragraphs
                    .push(self.mailer.notice(&format!("\"{}\" {is} taught.", lesson.wording))?);
            }
            for errand in &plan.errands {
                executed.paragraphs.push(self.mailer.notice(&self.run(errand, &terms, is)?)?);
            }
            Ok(executed)
        };
        if is_trial { self.books.rehearse(work) } else { self.books.write(work) }
    }

    fn run(&self, errand: &Errand, terms: &Terms, is: &str) -> Result<String> {
        Ok(match errand {
            Errand::Approve(entry) => {
                format!("{} {is} on its way.", self.publisher.approve(*entry, true)?.subject)
            }
            Errand::Withhold(entry) => {
                format!("{} {is} withheld.", self.publisher.approve(*entry, false)?.subject)
            }
            Errand::Revise(entries) => {
                let revised = self.publisher.revise_each(entries, terms.signed_why())?;
                revised.iter().map(|published| format!("{} {is} on its way.\n", published.subject)).collect()
            }
            Errand::Deny(claim) => {
                self.publisher.answer_claim(*claim, ClaimStatus::Denied, terms.signed_why())?;
                format!("Claim of error {claim} {is} denied, in public.")
            }
        })
    }

    fn tell_of_ruling(
        &self,
        Entered { number, changes, .. }: &Entered,
        is_trial: bool,
        executed: &mut Executed,
    ) -> Result<()> {
        let mut acts = report::changed_acts(changes);
        acts.truncate(MOST_LISTED);
        let values: Vec<String> =
            changes.values.iter().take(MOST_LISTED).flat_map(report::effect_in_full).collect();
        let context = json!({
            "number": number, "acts": acts, "values": values, "outdated": changes.outdated, "is_trial": is_trial,
            "accepted": self.verdicts.left_to_officer(changes.steps.iter().filter_map(|(_, new)| new.as_ref()))?,
        });
        executed.paragraphs.push(self.templates.render("ruled.txt", context)?);
        executed.undoing.push(Decision::Undo(*number));
        executed
            .held
            .extend(acts.into_iter().filter(|act| act.after == Some(Outcome::Held)).map(|act| act.id));
        Ok(())
    }
}
