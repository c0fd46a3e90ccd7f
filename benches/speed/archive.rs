//! Made-up mail, the same in every run.

use chrono::{DateTime, TimeDelta, Utc};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

const WORDS: &str = "a court once held that no rule can bind what it never names and so every scam begins with one small word";
pub const MESSAGES_A_WEEK: usize = 200;

pub struct Letter {
    pub from: String,
    pub forum: &'static str,
    pub id: String,
    /// The id of the letter that it answers.
    pub parent: Option<String>,
    pub time: DateTime<Utc>,
    pub body: String,
}

impl Letter {
    pub fn public(from: &str, time: DateTime<Utc>, id: String, body: &str) -> Self {
        Self { from: from.into(), forum: "agora-business", id, parent: None, time, body: body.into() }
    }

    pub fn text(&self) -> String {
        let Self { from, forum, id, body, .. } = self;
        let (date, local) = (self.time.to_rfc2822(), from.to_lowercase());
        let reply =
            self.parent.iter().map(|id| format!("In-Reply-To: <{id}@example.org>\n")).collect::<String>();
        format!(
            "Received: from out.example.org by lists.example.org; {date}\nFrom: {from} <{local}@example.org>\n\
             To: {forum}@example.org\nSubject: A turn\nDate: {date}\nMessage-ID: <{id}@example.org>\nMIME-Version: 1.0\n\
             Content-Type: text/plain; charset=utf-8\nList-Id: <{forum}.example.org>\nPrecedence: list\n{reply}\n{body}\n"
        )
    }
}

pub fn write(path: &Path, letters: impl IntoIterator<Item = Letter>) {
    let mut mbox = BufWriter::new(File::create(path).unwrap());
    for letter in letters {
        writeln!(
            mbox,
            "From list@example.org {}\n{}",
            letter.time.format("%a %b %e %H:%M:%S %Y"),
            letter.text()
        )
        .unwrap();
    }
    mbox.flush().unwrap();
}

/// A linear congruential generator, with Knuth's constants.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn prose(&mut self, lines: usize, margin: &str) -> String {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let mut line = || {
            format!(
                "{margin}Now {}.\n",
                (0..13).map(|_| words[self.below(words.len())]).collect::<Vec<_>>().join(" ")
            )
        };
        (0..lines).map(|_| line()).collect()
    }
}

/// The message of that number on a busy list. It quotes and talks, and with no act it goes to the discussion forum.
fn busy(dice: &mut Dice, start: DateTime<Utc>, number: usize, from: &str, act: Option<String>) -> Letter {
    let forum = if act.is_some() { "agora-business" } else { "agora-discussion" };
    let act = act.map(|act| act + "\n\n").unwrap_or_default();
    let body =
        format!("On Monday, Bo wrote:\n{}\n{act}{}\n-- \n{from}", dice.prose(26, "> "), dice.prose(10, ""));
    let time = start + TimeDelta::weeks(1) / MESSAGES_A_WEEK as i32 * (number as i32 + 1);
    Letter { from: from.into(), forum, id: number.to_string(), parent: None, time, body }
}

/// Years of `agora`. Half of the mail is discussion, a quarter moves a Knight, and a quarter gives a Ticket.
pub fn years(players: &[String], start: DateTime<Utc>, count: usize) -> impl Iterator<Item = Letter> {
    let mut dice = Dice(1993);
    (0..count).map(move |number| {
        let (turn, knights) = (number / 4, &players[1..]);
        let act = match number % 4 {
            0 => Some(format!("I move {}.", ["north", "south"][turn / knights.len() % 2])),
            1 => Some(format!("I award {} a Lotto Ticket numbered {}.", players[0], 101 + dice.below(10))),
            _ => None,
        };
        busy(&mut dice, start, number, &knights[turn % knights.len()], act)
    })
}

/// Years of `agora-2026`, in which the first player holds the offices. Half of the mail is discussion. Each week has a
/// proposal that replaces a rule, 20 ballots and a case, and its other acts pass a Spendy round.
pub fn years_of_today(
    players: &[String],
    start: DateTime<Utc>,
    count: usize,
) -> impl Iterator<Item = Letter> {
    let mut dice = Dice(2026);
    (0..count).map(move |number| {
        let (week, turn) = (number / MESSAGES_A_WEEK, number % MESSAGES_A_WEEK / 2);
        let (officer, player) = (&players[0], |turn: usize| &players[1 + turn % (players.len() - 1)]);
        let (proposal, case) = (9400 + week, 4200 + week);
        let repeal = week.checked_sub(1).map(|last| format!("Repeal the rule titled \"Week {last}\". "));
        let text = format!(
            "{}Enact a rule titled \"Week {week}\" with the text: {{{{ Be kind. }}}}",
            repeal.unwrap_or_default()
        );
        let (from, act) = match turn {
            0 => (player(week), format!("I submit a proposal titled \"Change {week}\": {{ {text} }}")),
            1 => {
                (officer, format!("I distribute \"Change {week}\" as Proposal {proposal}. The quorum is 3."))
            }
            2..22 => (player(turn), format!("I vote FOR {proposal}.")),
            22 if week > 0 => {
                (officer, format!("I resolve the referendum on Proposal {} as ADOPTED.", proposal - 1))
            }
            23 => (player(week), format!("I call for judgement on \"Week {week} has begun.\"")),
            24 => (officer, format!("The below is CFJ {case}. I assign it to {}.", player(week + 1))),
            25 => (player(week + 1), format!("I judge CFJ {case} TRUE.")),
            _ => (player(turn), format!("I transfer 1 Spendy to {}.", player(turn + 1))),
        };
        let letter = busy(&mut dice, start, number, from, Some(act).filter(|_| number % 2 == 0));
        Letter { parent: (turn == 24).then(|| (number - 2).to_string()), ..letter }
    })
}
