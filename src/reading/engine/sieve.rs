//! Rules out a pattern whose words are not in a run at all, far sooner than trying it at each place would.

use super::pattern::{Op, Pattern};
use crate::reading::text::choices::WordFilter;
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;

/// A pattern of more steps is let through.
const MOST_STEPS: usize = 512;

/// Whether some way through a pattern needs only words that the run has, in any order.
pub fn may_fit(pattern: &Pattern, run: &[Token], words: &WordFilter) -> bool {
    let (mut reached, mut farthest) = ([false; MOST_STEPS], 0);
    if pattern.steps.len() >= MOST_STEPS {
        return true;
    }
    for (step, op) in pattern.steps.iter().enumerate() {
        if step > farthest {
            return false;
        } else if step > 0 && reached.get(step) != Some(&true) {
            continue;
        }
        let targets: &[usize] = match op {
            Op::Fork(targets) => targets,
            Op::Look { wanted: false, next } => std::slice::from_ref(next),
            Op::Word(word) if !words.may_have(word) => &[],
            Op::Class(class) if !run.has(class) => &[],
            _ => &[step + 1],
        };
        for target in targets {
            reached.get_mut(*target).into_iter().for_each(|is_reached| *is_reached = true);
            farthest = farthest.max(*target);
        }
    }
    farthest == pattern.steps.len()
}

#[test]
fn only_a_pattern_that_lacks_a_word_is_ruled_out() {
    let source = crate::reading::text::token::Prepared::new("well, tea is hot");
    let run = source.tokens();
    let words = WordFilter::of(run.iter().map(|token| token.word));
    let fits = |text| may_fit(&Pattern::compile(text, super::pattern::Dialect::Rule).unwrap(), &run, &words);
    for text in
        ["... (ale|tea) ...", "... [ale] (jam)* tea", "... !(ale) <word>", "$hesitations ... &(hot) <word>"]
    {
        assert!(fits(text), "{text}");
    }
    for text in ["... (ale|jam) ...", "... tea ale", "... &(ale) <word>", "... $claim"] {
        assert!(!fits(text), "{text}");
    }
}
