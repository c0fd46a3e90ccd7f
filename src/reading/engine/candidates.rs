//! The patterns that give one product, indexed so that few of them are tried on any run.

use super::pattern::Op;
use super::rules::{Compiled, Entry, Rule};
use super::sieve::Sieves;
use crate::reading::text::choices::{WordFilter, hash};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;
use foldhash::HashMap;
use std::sync::{Arc, OnceLock};

const BLOCK: usize = u64::BITS as usize;

#[derive(Debug, Default)]
pub struct Patterns {
    blocks: Vec<Block>,
}

/// The shared patterns that give a product, and the game's.
#[derive(Clone, Copy)]
pub struct Rules<'a>(pub [&'a Patterns; 2]);

impl<'a> Rules<'a> {
    #[inline]
    pub fn candidates<'r>(self, run: &'r [Token<'r>]) -> Candidates<'a, 'r> {
        Candidates {
            run,
            ahead: self.0.map(|patterns| patterns.blocks.as_slice()),
            chosen: Chosen::default(),
        }
    }

    /// Rules out most words as the start of any of them.
    pub fn may_start(self) -> impl Fn(&Token) -> bool + use<'a> {
        let blocks = move || self.0.into_iter().flat_map(|patterns| &patterns.blocks);
        let own = |block: &Block| if block.open == 0 { block.first_words } else { WordFilter::ALL };
        let words = blocks().fold(WordFilter::default(), |all, block| all.with(&own(block)));
        move |token| words.may_have(token.hash()) && blocks().any(|block| block.opened_by(token.hash()) != 0)
    }

    /// Tells them from those of any other product.
    pub fn identity(self) -> [usize; 2] {
        self.0.map(|patterns| std::ptr::from_ref(patterns).addr())
    }
}

/// As many patterns as a `u64` has bits, so that one can stand for a set of them.
#[derive(Debug, Default)]
struct Block {
    entries: Vec<Entry>,
    /// Those that can start with any word.
    open: u64,
    first_words: WordFilter<8>,
    by_first_word: HashMap<String, u64>,
    /// The same by the word's hash, which a token has ready.
    by_first_hash: HashMap<u32, u64>,
    /// Made when first needed, since many products are seldom tried.
    sieves: OnceLock<Sieves>,
}

impl Block {
    fn insert(&mut self, entry: Entry) {
        let own = 1 << self.entries.len();
        let mut words = Vec::new();
        for op in entry.compiled.pattern.openings() {
            match op {
                Op::Word(word) if !(entry.compiled.forgives && is(word, "$articles")) => {
                    words.push(word.as_str())
                }
                Op::Class(class) => class.first_words().for_each(|word| words.push(word)),
                _ => self.open |= own,
            }
        }
        for word in &words {
            *self.by_first_word.entry((*word).into()).or_default() |= own;
            *self.by_first_hash.entry(hash(word)).or_default() |= own;
        }
        self.first_words = self.first_words.with(&WordFilter::of(words.into_iter()));
        self.sieves.take();
        self.entries.push(entry);
    }

    /// Those that can start with the word that has this hash.
    #[inline]
    fn opened_by(&self, hash: u32) -> u64 {
        let indexed = self.first_words.may_have(hash).then(|| self.by_first_hash.get(&hash)).flatten();
        self.open | indexed.unwrap_or(&0)
    }

    fn fitting(&self, run: &[Token]) -> u64 {
        let starting = self.opened_by(run.hash(0));
        // One pattern is tried as quickly by its own sieve.
        if starting & starting.wrapping_sub(1) == 0 {
            return starting;
        }
        let sieves = || Sieves::of(self.entries.iter().map(|entry| &entry.compiled.pattern.sieve));
        starting & self.sieves.get_or_init(sieves).passing(run)
    }
}

impl Patterns {
    pub fn insert(&mut self, rule: Arc<Rule>, compiled: Compiled) {
        self.blocks.resize_with(self.count() / BLOCK + 1, Block::default);
        if let Some(block) = self.blocks.last_mut() {
            block.insert(Entry { rule, compiled });
        }
    }

    pub fn count(&self) -> usize {
        self.blocks.iter().map(|block| block.entries.len()).sum()
    }

    /// By its place in the order written.
    pub fn get(&self, place: usize) -> Option<&Entry> {
        self.blocks.get(place / BLOCK)?.entries.get(place % BLOCK)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.blocks.iter().flat_map(|block| &block.entries)
    }

    /// Those that have this as a first word.
    pub fn starting<'a>(&'a self, word: &str) -> impl Iterator<Item = &'a Entry> {
        self.blocks.iter().flat_map(move |block| Chosen {
            entries: &block.entries,
            set: block.by_first_word.get(word).copied().unwrap_or(0),
        })
    }

    #[inline]
    pub fn candidates<'r>(&self, run: &'r [Token<'r>]) -> Candidates<'_, 'r> {
        Candidates { run, ahead: [&self.blocks, &[]], chosen: Chosen::default() }
    }

    /// Some may come twice.
    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().flat_map(|block| block.by_first_word.keys()).map(String::as_str)
    }

    /// Its own copy of a first word.
    pub fn first_word(&self, word: &str) -> Option<&str> {
        self.blocks
            .iter()
            .find_map(|block| block.by_first_word.get_key_value(word))
            .map(|(own, _)| own.as_str())
    }
}

/// The patterns that could fit a run or its start, in the order written.
pub struct Candidates<'a, 'r> {
    run: &'r [Token<'r>],
    ahead: [&'a [Block]; 2],
    chosen: Chosen<'a>,
}

impl<'a> Iterator for Candidates<'a, '_> {
    type Item = &'a Entry;

    #[inline]
    fn next(&mut self) -> Option<&'a Entry> {
        while self.chosen.set == 0 {
            let block = self.ahead.iter_mut().find_map(|blocks| blocks.split_off_first())?;
            self.chosen = Chosen { entries: &block.entries, set: block.fitting(self.run) };
        }
        self.chosen.next()
    }
}

/// Some of a block's patterns, in order.
#[derive(Default)]
struct Chosen<'a> {
    entries: &'a [Entry],
    set: u64,
}

impl<'a> Iterator for Chosen<'a> {
    type Item = &'a Entry;

    #[inline]
    fn next(&mut self) -> Option<&'a Entry> {
        let place = self.set.trailing_zeros() as usize;
        self.set &= self.set.wrapping_sub(1);
        self.entries.get(place)
    }
}
