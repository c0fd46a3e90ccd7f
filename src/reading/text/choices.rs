//! Finds which of a list of phrases a run of tokens starts or ends with. The grammar asks this of nearly
//! every word, so each list is split and indexed only once.

use super::token::Token;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

/// Phrases in lower case, of which the longest that fits is taken: `"in order to|so as to|to"`.
/// They may start with classes from `grammar/words.toml`: `"$paying|use"`.
pub type Choices = &'static str;

static CLASSES: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../grammar/words.toml")).unwrap_or_default());

/// The phrases of the class of that name.
pub fn class(name: &str) -> Option<Choices> {
    CLASSES.get(name).map(String::as_str)
}

pub fn phrases(choices: Choices) -> Vec<&'static str> {
    let listed = choices.split(['|', '\n']).map(str::trim).filter(|phrase| !phrase.is_empty());
    listed
        .flat_map(|phrase| phrase.strip_prefix('$').and_then(class).map_or_else(|| vec![phrase], phrases))
        .collect()
}

#[derive(Debug)]
pub struct Index {
    phrases: Vec<Vec<&'static str>>,
    first_words: Words,
    last_words: Words,
}

/// The hash of one word of each phrase, and a Bloom filter of them.
#[derive(Debug)]
struct Words {
    hashes: Vec<u32>,
    filter: WordFilter<16>,
}

/// A Bloom filter.
#[derive(Clone, Copy, Debug)]
pub struct WordFilter<const BLOCKS: usize>([u64; BLOCKS]);

/// Hashes an address and a length by one multiplication each.
#[derive(Default)]
struct Address(u64);

impl Hasher for Address {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_usize(usize::from(*byte)));
    }

    fn write_usize(&mut self, address: usize) {
        self.0 = (self.0 ^ address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Indexes = HashMap<(usize, usize), &'static Index, BuildHasherDefault<Address>>;

thread_local! {
    static INDEXES: RefCell<Indexes> = RefCell::default();
}

/// Rules out most words for a short list, sooner than its index could be found.
#[inline]
pub fn may_be_among(word: &str, choices: Choices) -> bool {
    const SHORT: usize = 24;
    let is_listed = |first: u8| choices.len() > SHORT || choices.bytes().any(|byte| byte == first);
    choices.starts_with('$') || word.len() <= choices.len() && word.bytes().next().is_some_and(is_listed)
}

/// Each list is fixed text of the program, so its index can last as long.
pub fn index(choices: Choices) -> &'static Index {
    static SHARED: LazyLock<Mutex<Indexes>> = LazyLock::new(Mutex::default);
    let key = (choices.as_ptr().addr(), choices.len());
    let shared = || {
        let mut indexes = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        *indexes.entry(key).or_insert_with(|| Box::leak(Box::new(Index::of(choices))))
    };
    INDEXES.with_borrow(|indexes| indexes.get(&key).copied()).unwrap_or_else(|| {
        let index = shared();
        INDEXES.with_borrow_mut(|indexes| indexes.insert(key, index));
        index
    })
}

impl Index {
    fn of(choices: Choices) -> Self {
        let mut phrases: Vec<Vec<_>> =
            phrases(choices).into_iter().map(|phrase| phrase.split(' ').collect()).collect();
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        Self {
            first_words: Words::of(phrases.iter().filter_map(|phrase| phrase.first().copied())),
            last_words: Words::of(phrases.iter().filter_map(|phrase| phrase.last().copied())),
            phrases,
        }
    }

    pub fn first_words(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.phrases.iter().filter_map(|phrase| phrase.first().copied())
    }

    pub fn most_words(&self) -> usize {
        self.phrases.first().map_or(0, Vec::len)
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.first_fit(&self.first_words, word, |phrase| phrase == [word]).is_some()
    }

    /// The length of the phrase that `run` starts with.
    #[inline]
    pub fn opening(&self, run: &[Token]) -> Option<usize> {
        self.first_fit(&self.first_words, run.first()?.word, |phrase| spells(run.get(..phrase.len()), phrase))
    }

    /// A bit for the length of each phrase that `run` starts with.
    pub fn openings(&self, run: &[Token]) -> u32 {
        let (mut lengths, mut longest) = (0, run.len());
        while let Some(length) = run.get(..longest).and_then(|start| self.opening(start)) {
            (lengths, longest) = (lengths | 1 << length.min(31), length - 1);
        }
        lengths
    }

    /// The length of the phrase that `run` ends with.
    pub fn closing(&self, run: &[Token]) -> Option<usize> {
        let end = |length: usize| run.get(run.len().checked_sub(length)?..);
        self.first_fit(&self.last_words, run.last()?.word, |phrase| spells(end(phrase.len()), phrase))
    }

    #[inline]
    fn first_fit(&self, words: &Words, word: &str, fits: impl Fn(&[&str]) -> bool) -> Option<usize> {
        let hash = hash(word);
        words.filter.may_have(hash).then_some(())?;
        let mut phrases = words.hashes.iter().zip(&self.phrases);
        phrases.find(|(own, phrase)| **own == hash && fits(phrase)).map(|(_, phrase)| phrase.len())
    }
}

impl Words {
    fn of<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Self {
        Self { hashes: words.clone().map(hash).collect(), filter: WordFilter::of(words) }
    }
}

impl<const BLOCKS: usize> WordFilter<BLOCKS> {
    pub const EMPTY: Self = Self([0; BLOCKS]);

    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut filter = Self::EMPTY;
        for (block, bit) in words.map(hash).map(Self::place) {
            filter.0.get_mut(block).into_iter().for_each(|block| *block |= bit);
        }
        filter
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, others)| *own |= others);
        self
    }

    #[inline]
    pub fn may_have(&self, hash: u32) -> bool {
        let (block, bit) = Self::place(hash);
        self.0.get(block).is_some_and(|block| block & bit != 0)
    }

    fn place(hash: u32) -> (usize, u64) {
        ((hash >> 21) as usize % BLOCKS, 1 << (hash >> 26))
    }
}

fn spells(run: Option<&[Token]>, phrase: &[&str]) -> bool {
    run.is_some_and(|run| run.iter().zip(phrase).all(|(token, word)| token.word == *word))
}

/// Its length and a few letters tell most words apart, with no loop.
#[inline]
pub fn hash(word: &str) -> u32 {
    let letter = |at: usize| word.as_bytes().get(at).copied().unwrap_or(0);
    let sample = [letter(0), letter(word.len() / 2), letter(word.len().wrapping_sub(1)), word.len() as u8];
    u32::from_le_bytes(sample).wrapping_mul(0x9e37_79b1)
}

#[test]
fn the_longest_phrase_that_fits_is_taken() {
    let source = super::token::Prepared::new("So as to win, in order to");
    let run = source.tokens();
    let index = index("so long as|so as to|so|to|in order to");
    assert_eq!(
        (index.opening(&run), index.opening(&run[..2]), index.opening(&run[1..])),
        (Some(3), Some(1), None)
    );
    assert_eq!((index.closing(&run), index.closing(&run[..4]), index.closing(&[])), (Some(3), None, None));
    assert!(index.has_word("so") && !index.has_word("in") && !index.has_word(""));
}
