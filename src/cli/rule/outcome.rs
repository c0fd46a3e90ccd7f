//! Shows what an entry or a ruling did, and everything that it changed.

use crate::clerk::Books;
use crate::clerk::desk::{Entered, Preview, Terms};
use crate::cli::look::queries;
use crate::cli::{Context, output};
use crate::game::{Effect, Outcome, StepKind};
use crate::report;
use crate::words::{
    names::{counted, listed},
    text, time,
};
use anyhow::Result;
use serde_json::{Value, json};

pub fn previewed(Preview { messages_read, changed, sentences }: &Preview) -> String {
    let rows = sentences.iter().map(|one| {
        vec![
            time::spoken(one.time),
            one.from.clone(),
            one.before.clone(),
            one.after.clone(),
            one.text.clone(),
        ]
    });
    let summary = format!(
        "Of the last {}, it would have changed how {} read. Past mail stays as it is.",
        counted(messages_read, "public message"),
        counted(changed, "sentence")
    );
    format!("{summary}\n\n{}", output::table(&["Time", "From", "Was", "Would be", "Text"], rows, ""))
        .trim_end()
        .into()
}

pub fn tell(context: &Context, books: &Books, entered: &Entered, terms: &Terms) -> Result<()> {
    let Entered { number, steps, changes, preview } = entered;
    let applied =
        steps.iter().find(|step| step.kind == StepKind::Clause).and_then(|clause| clause.actor.as_ref());
    let mut acts = books.read(|| report::described(books.game(), steps, None))?;
    let is_changed = |effect: &&Effect| applied.is_some_and(|name| !effect.key.1.ends_with(name));
    let effects: Vec<Effect> =
        steps.iter().flat_map(|step| &step.effects).filter(is_changed).cloned().collect();
    let differences = report::differences(&effects);
    if let Some(order) = acts.first_mut().filter(|_| applied.is_some() && !context.json) {
        order.effects.clear();
    }
    let mut outcomes = report::changed_acts(changes);
    outcomes.retain(|changed| steps.iter().all(|own| own.id != changed.id));
    let value = |effect: &Effect| {
        let (holder, name) = (&effect.key.1, &effect.key.2);
        json!({ "holder": holder, "name": name, "before": effect.old(), "after": effect.new_value() })
    };
    let values: Vec<Value> = changes.values.iter().map(value).collect();
    let mut data = json!({
        "entry": number, "dry_run": terms.dry_run, "acts": acts, "outcomes": outcomes, "values": values,
        "outdated": changes.outdated, "differences": differences,
    });
    if let (Some(preview), Some(fields)) = (preview, data.as_object_mut()) {
        fields.insert("preview".into(), json!(preview));
    }
    context.show(&data, |_| {
        let mut parts =
            vec![if acts.is_empty() { format!("Ruling {number}.") } else { queries::log(&acts, true) }];
        if !differences.is_empty() {
            parts.push(
                differences.iter().map(|line| text::wrap(line, "", "    ")).collect::<Vec<_>>().join("\n"),
            );
        }
        if !outcomes.is_empty() {
            let rows = outcomes.iter().map(|act| {
                let [before, after] =
                    [act.before, act.after].map(|outcome| outcome.map_or("-", Outcome::name).to_owned());
                let reason = act.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
                vec![
                    act.id.clone(),
                    act.actor.clone().unwrap_or_default(),
                    before,
                    after,
                    format!("{}{reason}", act.text),
                ]
            });
            parts.push(output::table(&["Act", "By", "Was", "Is", "Text"], rows, ""));
        }
        if !changes.values.is_empty() && applied.is_none() {
            let lines = changes.values.iter().flat_map(report::effect_in_full);
            parts.push(lines.map(|line| text::printable(&line)).collect::<Vec<_>>().join("\n"));
        } else if acts.is_empty() {
            parts.push("No present value changes.".into());
        }
        parts.extend(outdated(&changes.outdated));
        parts.extend(preview.as_ref().map(previewed));
        parts.join("\n\n").trim_end().to_owned() + "\n"
    })?;
    if terms.dry_run {
        output::remark("This was a dry run, so nothing has changed.");
    }
    Ok(())
}

fn outdated(entries: &[i64]) -> Option<String> {
    let numbers: Vec<String> = entries.iter().map(i64::to_string).collect();
    match numbers.as_slice() {
        [] => None,
        [only] => Some(format!(
            "Report {only} is now wrong, and will not ratify itself; `nomicd revise {only}` publishes it anew."
        )),
        all => Some(format!(
            "Reports {} are now wrong, and will not ratify themselves; `nomicd revise all` publishes them anew.",
            listed(all, "and")
        )),
    }
}
