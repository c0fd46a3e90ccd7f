//! The examples of docs/players/rules-that-run.md, and the rule with which the README leads.

use crate::post::mail::{Mail, Note};
use crate::post::office::Office;

const PAGE: &str = include_str!("../../docs/players/rules-that-run.md");
const README: &str = include_str!("../../README.md");

/// A game of Ada and Bo.
struct Table {
    office: Office,
    forum: &'static str,
}

impl Table {
    fn new(game: &str, forum: &'static str) -> Self {
        let mut table = Self { office: Office::founded(game), forum };
        table.write("Bo", "I register.");
        table
    }

    fn write(&mut self, sender: &str, body: &str) -> Mail {
        self.office.ask(Note::private(sender, body).on(self.forum))
    }

    fn adopt(&mut self) {
        for voter in ["Ada", "Bo"] {
            assert!(self.write(voter, "I vote FOR.").says("votes FOR"));
        }
    }

    /// Sends the block's quoted lines. Each paragraph below them must be in the receipt.
    #[track_caller]
    fn play(&mut self, sender: &str, block: &str) {
        let (quoted, shown) = block.split_once("\n\n").unwrap();
        let lines: Vec<_> = quoted.lines().map(|line| line.strip_prefix("> ").unwrap()).collect();
        let receipt = self.write(sender, &lines.join("\n"));
        for paragraph in shown.split("\n\n") {
            let words = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(!words.is_empty() && receipt.says(&words), "{words} is not in {}", receipt.body);
        }
    }

    fn owned(&self, owner: &str, asset: &str) -> i64 {
        self.office.json(&["show", owner])["assets"][asset].as_i64().unwrap_or(0)
    }
}

fn blocks(page: &str) -> Vec<&str> {
    page.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// What is in backticks in the table under that heading.
fn examples(heading: &str) -> Vec<&'static str> {
    let section = PAGE.split(&format!("\n## {heading}\n")).nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|'));
    rows.flat_map(|row| row.split('`').skip(1).step_by(2)).collect()
}

#[test]
fn each_example_is_marked_as_the_page_says() {
    let (running, prose) = (examples("Sentences that run"), examples("Sentences that stay prose"));
    assert!(running.len() > 20 && prose.len() > 3, "the page's tables were not found");
    let mut table = Table::new("suber", "business");
    let text = [running.as_slice(), &prose].concat().join("\n\n");
    table.write("Ada", &format!("I propose: {{\n{text}\n}}"));
    table.adopt();
    let rule = table.office.json(&["show", "Rule 301"]);
    let marks = rule["switches"]["What Runs"].as_str().unwrap();
    for (mark, examples) in [("Runs", running), ("Prose", prose)] {
        for sentence in examples.iter().flat_map(|example| example.split_inclusive(". ")) {
            let wanted = format!("{mark}: \"{}\"", sentence.trim());
            assert!(marks.contains(&wanted), "{wanted} is not in {marks}");
        }
    }
}

#[test]
fn the_pages_mail_gets_the_receipts_that_it_shows() {
    let [proposal, purchase, amendment, repeal, haste, contract, figure] = blocks(PAGE).try_into().unwrap();
    let mut table = Table::new("suber", "business");
    table.play("Ada", proposal);
    table.adopt();
    assert!(table.office.ask(Note::private("Bo", "help")).says("I buy a Kite."));
    table.play("Bo", purchase);
    table.play("Bo", amendment);
    table.adopt();
    assert_eq!(table.owned("Bo", "Kite"), 1);
    assert!(table.office.ask(Note::private("Bo", "try I buy a Kite.")).says("Bo's Acorn: 4 -> 0"));
    table.play("Ada", repeal);
    table.adopt();
    assert_eq!([table.owned("Ada", "Acorn"), table.owned("Bo", "Kite")], [0, 0]);

    let mut table = Table::new("agora", "agora-business");
    for block in [haste, contract, figure] {
        table.play("Ada", block);
    }
    table.office.run_at("2027-01-05 10:00");
    assert_eq!([table.owned("Ada", "Bookmark"), table.owned("Bo", "Bookmark")], [2, 0]);
}

#[test]
fn the_readmes_rule_is_marked_and_played_as_shown() {
    let (mut table, blocks) = (Table::new("suber", "business"), blocks(README));
    table.play("Ada", blocks[0]);
    table.adopt();
    table.play("Bo", blocks[1]);
}
