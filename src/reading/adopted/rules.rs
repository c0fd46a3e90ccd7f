//! Tries the grammar's rules on an adopted text, within one budget for the whole of it.

use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::matcher::Search;
use crate::reading::engine::product::Match;
use crate::reading::engine::shape::Fit;
use crate::reading::model::{Trace, Tree};
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;
use std::cell::{Cell, RefCell};

const MOST_STEPS: usize = 8_000_000;
/// What it costs to start a search, or to try a contract's patterns, in steps of the matcher.
const SEARCH_STEPS: usize = 20;
const PATTERNS_STEPS: usize = 2000;
const LONGEST_OPENING: usize = 48;

pub struct Rules<'a> {
    pub lexicon: &'a Lexicon,
    /// Every rule that has fitted since this was last taken.
    pub trace: RefCell<Trace>,
    steps: Cell<usize>,
}

impl<'a> Rules<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        Self { lexicon, trace: RefCell::default(), steps: Cell::new(0) }
    }

    pub fn whole(&self, product: &'static str, run: &[Token]) -> Option<Tree> {
        self.search(run, |search| search.whole(product)).map(|(tree, _)| tree)
    }

    /// With the number of tokens that it takes.
    pub fn opening(&self, product: &'static str, run: &[Token]) -> Option<(Tree, usize)> {
        self.search(run.until(LONGEST_OPENING), |search| search.opening(product))
    }

    fn search(
        &self,
        run: &[Token],
        find: impl FnOnce(&mut Search<'_, 'a>) -> Option<Match<'a>>,
    ) -> Option<(Tree, usize)> {
        if run.is_empty() || self.check().is_err() {
            return None;
        }
        let mut search = Search::new(self.lexicon, run, Fit::Strict);
        let found = find(&mut search);
        self.spend(SEARCH_STEPS + search.steps_taken());
        let found = found.filter(|found| found.end > 0)?;
        self.trace.borrow_mut().fired(&found.rules);
        Some((found.tree()?, found.end))
    }

    /// Whether there is enough left to try contracts' patterns once more.
    pub fn affords_patterns(&self) -> bool {
        self.spend(PATTERNS_STEPS);
        self.check().is_ok()
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    pub fn check(&self) -> Result<(), String> {
        match self.steps.get() > MOST_STEPS {
            true => {
                Err("it takes too much work to read; divide it, and close each bracket and quotation".into())
            }
            false => Ok(()),
        }
    }
}

/// A field that is text, or "".
pub fn field<'t>(tree: &'t Tree, name: &str) -> &'t str {
    tree.get(name).and_then(|value| value.as_str()).unwrap_or_default()
}
