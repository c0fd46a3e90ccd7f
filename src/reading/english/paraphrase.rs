//! Roundabout ways to say a verb phrase, put plainly by the rules of `grammar/phrases.toml`.

use super::taught;
use crate::reading::clause::{frame::Frame, phrase};
use crate::reading::engine::{lexicon::Lexicon, rules::VALUE};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

const MOST_REWORDINGS: usize = 6;

/// How firmly a phrase commits the sender to acting now.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Mood {
    Plain,
    /// "I would like to...".
    Wish,
    /// "I'll...".
    Promise,
    /// "I will now...", which is held even if it is not understood.
    Imminent,
    /// "I am moving north."
    Progressive,
}

/// Whether a phrase that starts as talk does may yet hold an act.
pub fn may_wrap(phrase: &[Token], lexicon: &Lexicon) -> bool {
    lexicon.fits("phrase", phrase) || phrase.opens("put") && phrase.has("on hold")
}

pub fn plain<'a>(
    phrase: &[Token<'a>],
    frame: &mut Frame<'a>,
    lexicon: &'a Lexicon,
) -> (Vec<Token<'a>>, Mood) {
    let (mut words, mut mood, mut is_taught) = (phrase.to_vec(), Mood::Plain, false);
    for _ in 0..MOST_REWORDINGS {
        if !is_taught && let Some(meant) = taught::meaning(&words, false, lexicon, &mut frame.trace) {
            (words, is_taught) = (meant, true);
        }
        let Some(found) =
            lexicon.read("phrase", &words).filter(|_| phrase::declared(&words, lexicon).is_empty())
        else {
            break;
        };
        mood = found.get("mood").and_then(|mood| mood.parse().ok()).unwrap_or(mood);
        let is_new = |who: &&str| {
            let who = who.to_lowercase();
            who != "myself" && (!is(&who, "$third-persons") || frame.on_behalf.is_none())
        };
        if let Some(who) = found.get("for").filter(is_new) {
            frame.on_behalf = Some(who.into());
        }
        frame.note(&found);
        words = found.tokens(VALUE, &words);
    }
    (words, mood)
}
