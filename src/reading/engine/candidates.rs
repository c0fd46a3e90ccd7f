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
    entries: Vec<Entry>,
    blocks: Vec<Block>,
    first_words: WordFilter<8>,
    /// Some can start with any word.
    is_open: bool,
}

/// The shared patterns that give a product, and the game's.
#[derive(Clone, Copy)]
pub struct Rules<'a>(pub [&'a Patterns; 2]);

impl<'a> Rules<'a> {
    #[inline]
    pub fn candidates(self, run: &[Token]) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let [shared, of_game] = self.0;
        shared.candidates(run).chain(of_game.candidates(run))
    }

    /// Tells them from those of any other product.
    pub fn identity(self) -> [usize; 2] {
        self.0.map(|patterns| std::ptr::from_ref(patterns).addr())
    }
}

/// Sets of a block's patterns, with a bit for each.
#[derive(Debug, Default)]
struct Block {
    by_first_word: HashMap<String, u64>,
    /// The same by the word's hash, which a token has ready.
    by_first_hash: HashMap<u32, u64>,
    open: u64,
    /// Made when first needed, since many products are seldom tried.
    sieves: OnceLock<Sieves>,
}

impl Patterns {
    pub fn insert(&mut self, rule: Arc<Rule>, compiled: Compiled) {
        let (mut words, mut is_open) = (Vec::new(), false);
        for op in compiled.pattern.openings() {
            match op {
                Op::Word(word) if !(compiled.forgives && is(word, "$articles")) => words.push(word.as_str()),
                Op::Class(class) => class.first_words().for_each(|word| words.push(word)),
                _ => is_open = true,
            }
        }
        let (number, own) = (self.entries.len() / BLOCK, 1 << (self.entries.len() % BLOCK));
        self.blocks.resize_with(number + 1, Block::default);
        if let Some(block) = self.blocks.last_mut() {
            for word in &words {
                *block.by_first_word.entry((*word).into()).or_default() |= own;
                *block.by_first_hash.entry(hash(word)).or_default() |= own;
            }
            block.open |= if is_open { own } else { 0 };
            block.sieves.take();
        }
        self.first_words = self.first_words.with(&WordFilter::of(words.into_iter()));
        self.is_open |= is_open;
        self.entries.push(Entry { rule, compiled });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Those that have this as a first word.
    pub fn starting(&self, word: &str) -> Chosen<'_> {
        self.chosen(|block, _| block.by_first_word.get(word).copied().unwrap_or(0))
    }

    /// Those that could fit a run or its start, in the order written.
    #[inline]
    pub fn candidates(&self, run: &[Token]) -> Chosen<'_> {
        let is_indexed = self.first_words.may_have(run.hash(0));
        if !is_indexed && !self.is_open {
            return Chosen::default();
        }
        self.chosen(|block, entries| {
            let indexed = is_indexed.then(|| block.by_first_hash.get(&run.hash(0))).flatten();
            let starting = block.open | indexed.unwrap_or(&0);
            // One pattern is tried as quickly by its own sieve.
            if starting & starting.wrapping_sub(1) == 0 {
                return starting;
            }
            let sieves = || Sieves::of(entries.iter().map(|entry| &entry.compiled.pattern.sieve));
            starting & block.sieves.get_or_init(sieves).passing(run)
        })
    }

    fn chosen(&self, choose: impl Fn(&Block, &[Entry]) -> u64) -> Chosen<'_> {
        let mut chosen = Chosen::default();
        for (block, entries) in self.blocks.iter().zip(self.entries.chunks(BLOCK)) {
            match choose(block, entries) {
                0 => {}
                set if chosen.set == 0 => (chosen.entries, chosen.set) = (entries, set),
                set => chosen.later.insert(0, (entries, set)),
            }
        }
        chosen
    }

    /// Whether any could fit a run that starts with this word.
    #[inline]
    pub fn may_start(&self, token: &Token) -> bool {
        self.is_open || self.first_words.may_have(token.hash()) && self.first_word(token.word).is_some()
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

/// Some of a product's patterns, in order.
#[derive(Default)]
pub struct Chosen<'a> {
    entries: &'a [Entry],
    set: u64,
    /// The other blocks that have any, last first.
    later: Vec<(&'a [Entry], u64)>,
}

impl<'a> Iterator for Chosen<'a> {
    type Item = &'a Entry;

    #[inline]
    fn next(&mut self) -> Option<&'a Entry> {
        if self.set == 0 {
            (self.entries, self.set) = self.later.pop()?;
        }
        let place = self.set.trailing_zeros() as usize;
        self.set &= self.set - 1;
        self.entries.get(place)
    }
}
