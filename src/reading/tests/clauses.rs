//! The clauses of adopted texts. After `=>`, each clause is some `field=value` that it has at any depth, and `;` divides clauses.
//! A clause also has `unread`, `doubt` or `unknown` (its condition), exactly where that is wanted.

use super::*;

fn fields(value: &Value, found: &mut Vec<String>) {
    for (name, value) in value.as_object().into_iter().flatten() {
        found.extend(value.as_str().map(|text| format!("{name}={text}")));
        fields(value, found);
    }
    value.as_array().into_iter().flatten().for_each(|item| fields(item, found));
}

pub fn misreading(text: &str, wanted: &str) -> Option<String> {
    let clauses = instructions(text, Lexicon::plain()).unwrap();
    let is_right = |(clause, wanted): (&Reading, &str)| {
        let mut found = Vec::new();
        fields(&serde_json::json!([clause.parses, clause.condition]), &mut found);
        let wanted: Vec<&str> = wanted.split(", ").collect();
        let is_unknown = clause.condition.as_ref().is_some_and(|condition| !condition.is_settled());
        let marks = [
            ("unread", clause.parses.is_empty()),
            ("doubt", clause.doubt.is_some()),
            ("unknown", is_unknown && !clause.parses.is_empty()),
        ];
        marks.iter().all(|(mark, is_so)| wanted.contains(mark) == *is_so)
            && wanted.iter().all(|field| !field.contains('=') || found.contains(&field.replace("\\n", "\n")))
    };
    let wanted: Vec<&str> = wanted.split("; ").collect();
    let shown: Vec<_> = clauses
        .iter()
        .map(|clause| {
            serde_json::json!([clause.text, clause.doubt, clause.parses, clause.condition]).to_string()
        })
        .collect();
    (clauses.len() != wanted.len() || !clauses.iter().zip(wanted.clone()).all(is_right))
        .then(|| format!("{text:?} is not {wanted:?}, but {}", shown.join(" ")))
}

pub fn is_read_by(rule: &str, text: &str) -> bool {
    instructions(text, Lexicon::plain())
        .unwrap()
        .iter()
        .any(|clause| clause.trace.rules.iter().any(|fired| fired == rule))
}

#[test]
fn the_table_of_clauses() {
    let lines =
        include_str!("clauses.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let faults: Vec<String> = lines
        .filter_map(|line| {
            line.split_once(" => ").and_then(|(text, wanted)| misreading(&text.replace("\\n", "\n"), wanted))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_text_that_is_built_to_be_slow_meets_the_limit_on_work() {
    for piece in [
        "\"a ",
        "[",
        "Amend Rule 1 by deleting the first item of the last list, and ",
        "If a, if b, then ",
        "with:\n  x\n",
        "{a} ",
        "---\nto:\n",
    ] {
        let started = std::time::Instant::now();
        let _ = instructions(
            &format!("Amend Rule 1 by replacing {}", piece.repeat(100_000 / piece.len())),
            Lexicon::plain(),
        );
        assert!(started.elapsed().as_secs() < 30, "{piece:?}");
    }
}
