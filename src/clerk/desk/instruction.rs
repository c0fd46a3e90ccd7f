//! What the officer asks for, on the command line or in a play.

use super::decisions::Decision;
use super::loader::Loader;
use super::orders::{Desk, Entered, Terms};
use super::rulings::Rulings;
use super::{Teacher, Teaching};
use crate::clerk::books::CodeShelf;
use crate::contract::Source;
use crate::game::Order;
use crate::offices::reports::Records;
use anyhow::Result;

pub enum Instruction {
    Order(Order),
    Install {
        source: Source,
        founder: Option<String>,
        confined: bool,
    },
    /// Each file has a name for errors to call it by.
    Load(Vec<(String, Records)>),
    Rule(Vec<Decision>),
    Teach(Teaching),
    /// Restates an act, and teaches that its words always mean that.
    RestateAlways {
        act: String,
        text: String,
    },
}

owner!(Secretary { desk: Desk, loader: Loader, rulings: Rulings, shelf: CodeShelf, teacher: Teacher });

impl Secretary<'_> {
    /// Does all of it, or nothing.
    pub fn obey(&self, instruction: Instruction, terms: &Terms) -> Result<Entered> {
        match instruction {
            Instruction::Order(order) => self.desk.order(terms, || Ok(vec![order])),
            Instruction::Install { source, founder, confined } => self.desk.order(terms, || {
                Ok(vec![Order::Install { digest: self.shelf.keep_code(source)?, founder, confined }])
            }),
            Instruction::Load(files) => Ok(self.loader.load(files, terms)?.0),
            Instruction::Rule(decisions) => self.rulings.rule(&decisions, terms),
            Instruction::Teach(teaching) => self.teacher.teach(&teaching, terms),
            Instruction::RestateAlways { act, text } => self.desk.at_desk(terms, || {
                let (teaching, terms) =
                    (self.teacher.teaching_of(&act, &text)?, Terms { dry_run: false, ..terms.clone() });
                let ruled = self.rulings.rule(&[Decision::Restate { act, text }], &terms)?;
                Ok(Entered { changes: ruled.changes, ..self.teacher.teach(&teaching, &terms)? })
            }),
        }
    }
}
