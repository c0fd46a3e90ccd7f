//! Finds the commands in private mail: one a line, in the body or else the subject.

use crate::mail::{Body, Letter};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A longer line is prose that happens to start with a command's word.
const MOST_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Help,
    Status,
    Report,
    Try,
    Subscribe,
    Unsubscribe,
    /// In whatever words, the mail is to stop.
    Stop,
    Receipts,
    Reminders,
    AddAddress,
    RemoveAddress,
    Dispute,
    Confirm,
}

/// The first spelling of each is its name.
const SPELLINGS: [(&str, Verb); 15] = [
    ("help", Verb::Help),
    ("status", Verb::Status),
    ("report", Verb::Report),
    ("reports", Verb::Report),
    ("try", Verb::Try),
    ("subscribe", Verb::Subscribe),
    ("unsubscribe", Verb::Unsubscribe),
    ("receipts", Verb::Receipts),
    ("receipt", Verb::Receipts),
    ("reminders", Verb::Reminders),
    ("reminder", Verb::Reminders),
    ("add address", Verb::AddAddress),
    ("remove address", Verb::RemoveAddress),
    ("dispute", Verb::Dispute),
    ("confirm", Verb::Confirm),
];

/// A sentence asks for the mail to stop if it has one of these, and besides only `AROUND_A_PLEA`.
const PLEAS: [&str; 16] = [
    "stop",
    "unsub",
    "unsubscribe",
    "unsubscribed",
    "unsuscribe",
    "unsubscibe",
    "take me off",
    "taken off",
    "get me off",
    "remove me",
    "remove my",
    "be removed",
    "opt out",
    "no more",
    "cancel my",
    "dont",
];
const AROUND_A_PLEA: &str = "please pls hi hello thanks thank you can could would will i id like want wish to be me my \
    us it this these those that the your all any of from off now anymore more longer send sending get getting receive \
    receiving";
/// These may stand around a plea too, and one that could mean anything needs one.
const MAIL: &str =
    "list lists mailing mail mails email emails emailing messages digest reports subscription address spam";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub verb: Verb,
    pub argument: String,
}

/// A private message, taken apart.
pub struct Sorted {
    pub commands: Vec<Command>,
    /// What is left, which may hold acts.
    pub rest: Body,
}

impl Verb {
    /// Its argument is free text, which runs to the end of the paragraph, since mail programs wrap lines.
    fn takes_text(self) -> bool {
        matches!(self, Self::Try | Self::Dispute)
    }

    pub fn only_reads(self) -> bool {
        matches!(self, Self::Help | Self::Status | Self::Report | Self::Try)
    }
}

impl Command {
    pub fn is_plea_to_stop(&self) -> bool {
        self.verb == Verb::Stop || self.verb == Verb::Unsubscribe && is_plea(&self.to_string())
    }

    fn parse(line: &str) -> Option<Self> {
        let line = line.trim().trim_matches('`');
        let line = after_word(line, "please").unwrap_or(line);
        let Some((verb, rest)) =
            SPELLINGS.iter().find_map(|(word, verb)| Some((*verb, after_word(line, word)?)))
        else {
            return line
                .split(['.', '!', '?'])
                .any(is_plea)
                .then(|| Self { verb: Verb::Stop, argument: String::new() });
        };
        if verb.takes_text() {
            return Some(Self { verb, argument: rest.into() });
        }
        let words = rest.split_whitespace().map(|word| word.trim_matches(['.', '!', '?', ',', '"', '\'']));
        let words: Vec<&str> =
            words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("please")).collect();
        (words.len() <= MOST_WORDS).then(|| Self { verb, argument: words.join(" ") })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = SPELLINGS.iter().find(|(_, verb)| *verb == self.verb).map_or("stop", |(name, _)| name);
        out.write_str(format!("{name} {}", self.argument).trim_end())
    }
}

fn is_plea(sentence: &str) -> bool {
    let sentence =
        sentence.to_lowercase().replace(['\'', '’'], "").replace("e-mail", "email").replace("do not", "dont");
    let words: Vec<&str> =
        sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_in = |word: &str, list: &str| list.split_whitespace().any(|listed| listed == word);
    let spaced = format!(" {} ", words.join(" "));
    PLEAS.iter().any(|plea| {
        let Some((before, after)) = spaced.split_once(&format!(" {plea} ")) else { return false };
        let mut around = before.split_whitespace().chain(after.split_whitespace());
        let is_vague = ["dont", "no more", "cancel my", "remove my"].contains(plea);
        (!is_vague || around.clone().any(|word| is_in(word, MAIL)))
            && around.all(|word| is_in(word, AROUND_A_PLEA) || is_in(word, MAIL))
    })
}

/// What follows `word`, if the line starts with it.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    let is_whole = rest.is_empty() || rest.starts_with([' ', '\t', ':', ',', '.', '!', '?']);
    (start.eq_ignore_ascii_case(word) && is_whole).then(|| rest.trim_start_matches([' ', '\t', ':', ',']))
}

/// The command in the subject, unless that is inherited from the mail which this answers.
pub fn in_subject(letter: &Letter) -> Option<Command> {
    match after_word(&letter.subject, "re") {
        Some(_) if !letter.parents.is_empty() => None,
        bare => Command::parse(bare.unwrap_or(&letter.subject)),
    }
}

pub fn sort(letter: &Letter) -> Sorted {
    let mut sorted = Sorted { commands: Vec::new(), rest: letter.body.clone() };
    let (mut runs_on, mut braces) = (false, 0_usize);
    for line in &mut sorted.rest.lines {
        if line.depth > 0 {
            runs_on = false;
            continue;
        }
        let is_in_document = braces > 0;
        braces = (braces + line.text.matches('{').count()).saturating_sub(line.text.matches('}').count());
        if let Some(command) = Command::parse(&line.text).filter(|_| !is_in_document) {
            runs_on = command.verb.takes_text();
            sorted.commands.push(command);
        } else if let Some(last) = sorted.commands.last_mut().filter(|_| runs_on) {
            // The text may begin below the word, after a blank line.
            runs_on = is_in_document || last.argument.is_empty() || !line.text.trim().is_empty();
            last.argument = format!("{}\n{}", last.argument, line.text).trim_start().into();
        } else {
            continue;
        }
        line.text.clear();
    }
    if let Some(mut command) = in_subject(letter).filter(|_| sorted.commands.is_empty()) {
        // Under the subject "try", no sentence is meant in earnest.
        if command.verb.takes_text() {
            let text = std::mem::take(&mut sorted.rest).fresh();
            command.argument = format!("{}\n\n{text}", command.argument);
        }
        sorted.commands.push(command);
    }
    sorted.commands.iter_mut().for_each(|command| command.argument = command.argument.trim().into());
    sorted.commands.dedup();
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(subject: &str, body: &str) -> (Vec<String>, String) {
        let Sorted { commands, rest } =
            sort(&Letter { subject: subject.into(), body: Body::from_text(body), ..Letter::default() });
        (commands.iter().map(Command::to_string).collect(), rest.fresh().trim().into())
    }

    #[test]
    fn commands_are_found_as_people_write_them() {
        let (commands, rest) =
            sorted("help", "Hello,\nPlease subscribe grid, luck.\nSTATUS!\n> unsubscribe\nHelpful, thanks");
        assert_eq!(commands, ["subscribe grid luck", "status"]);
        assert!(rest.starts_with("Hello,") && rest.ends_with("Helpful, thanks") && !rest.contains("grid"));
        assert_eq!(sorted("Unsubscribe", "Thanks.").0, ["unsubscribe"]);
    }

    #[test]
    fn a_plea_to_stop_is_found_in_any_words_and_only_there() {
        for body in [
            "STOP",
            "Please take me off this list.",
            "Hi, could you remove me from your mailing list? Thanks",
            "stop sending me these!",
            "I don’t want these e-mails any more",
            "I would like to unsubscribe",
            "Nice game. No more emails please",
        ] {
            assert_eq!(sorted("", body).0, ["stop"], "{body}");
        }
        for body in [
            "I stop being a Knight.",
            "Don't stop the emails!",
            "Don't take me off the list",
            "No more, thanks",
            "stop reminders",
            "I don't",
            "Take me off hold.",
        ] {
            assert_eq!(sorted("", body).0, [""; 0], "{body}");
        }
    }

    #[test]
    fn nothing_that_is_tried_is_left_to_act() {
        for (subject, body) in
            [("", "try I run. I\nhide."), ("", "Try:\n\nI run. I\nhide."), ("try", "I run. I\nhide.")]
        {
            assert_eq!(sorted(subject, body), (vec!["try I run. I\nhide.".into()], String::new()), "{body}");
        }
        assert_eq!(sorted("", "try I run.\n\nI hide."), (vec!["try I run.".into()], "I hide.".into()));
    }

    #[test]
    fn a_document_holds_no_commands() {
        let body = "I whisper {\nhelp me\n}";
        assert_eq!(sorted("", body), (vec![], body.into()));
    }
}
