//! Words that put an act at some other time than now.

use super::number;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

const OTHER_TIMES: &str = "tomorrow|later|soon|shortly|someday|eventually|tonight|\
    all the time|usually|normally|sometimes|often|daily|in general|in principle|in theory|at some point|\
    one day|in future|in the future|at midnight|at noon|at the end of|at the start of|at the beginning of";
const DAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const PERIODS: &str = "second|minute|hour|day|week|month|year|turn|time|round|weekend|morning";
const EVENTS: &str =
    "is|are|has|ends|end|closes|passes|expires|resolves|finishes|starts|begins|happens|takes";

/// "tomorrow", "every week", "in 3 days": the words tell of a plan or a habit.
pub fn is_not_now(run: &[Token]) -> bool {
    (0..run.len()).any(|at| names_time(run.onward(at)))
}

fn names_time(run: &[Token]) -> bool {
    let is_period =
        |word: &str| is(word.trim_end_matches('s'), PERIODS) || is(word.trim_end_matches('s'), DAYS);
    let rest = run.onward(1);
    run.opens(OTHER_TIMES)
        || match run.word(0) {
            "next" | "every" | "each" => is_period(rest.word(0)) && rest.word(1) != "'s",
            "on" | "this" | "by" => is(rest.word(0).trim_end_matches('s'), DAYS) && rest.word(1) != "'s",
            "in" => {
                let count = number::leading(rest)
                    .map(|(_, length)| length)
                    .or(rest.opening("a few|a couple of|an|a"));
                count.is_some_and(|length| is_period(rest.word(length)))
            }
            "after" | "before" => rest.until(rest.until(8).find(",").unwrap_or(8)).has(EVENTS),
            _ => false,
        }
}
