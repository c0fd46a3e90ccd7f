//! Finds which of a list of phrases a run of tokens starts or ends with. The grammar asks this of nearly
//! every word, so each list is split and indexed only once.

use super::by_address::ByAddress;
use super::token::Token;
use std::collections::BTreeMap;
use std::sync::LazyLock;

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

/// The first or the last word of each phrase.
#[derive(Debug)]
struct Words {
    /// In order of `hash`, and then the longest phrase first.
    ends: Vec<End>,
    filter: WordFilter<16>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    hash: u32,
    phrase: usize,
    /// The hash of the word beside it, which tells "as promised" from "as agreed" with no look at either.
    neighbour: Option<u32>,
}

/// A Bloom filter. `BLOCKS` is a power of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordFilter<const BLOCKS: usize>([u64; BLOCKS]);

/// Each list is fixed text of the program, so its index can last as long.
#[inline]
pub fn index(choices: Choices) -> &'static Index {
    static INDEXES: ByAddress<Index, 4096> = ByAddress::new();
    INDEXES.get(choices, Index::of)
}

impl Index {
    fn of(choices: Choices) -> Self {
        let mut phrases: Vec<Vec<_>> =
            phrases(choices).into_iter().map(|phrase| phrase.split(' ').collect()).collect();
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        Self {
            first_words: Words::of(phrases.iter().map(|phrase| phrase.iter())),
            last_words: Words::of(phrases.iter().map(|phrase| phrase.iter().rev())),
            phrases,
        }
    }

    pub fn first_words(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.phrases.iter().filter_map(|phrase| phrase.first().copied())
    }

    pub fn most_words(&self) -> usize {
        self.phrases.first().map_or(0, Vec::len)
    }

    #[inline]
    pub fn has_word(&self, word: &str) -> bool {
        self.first_fit(&self.first_words, hash(word), None, |phrase| phrase == [word]).is_some()
    }

    /// The length of the phrase that `run` starts with.
    #[inline]
    pub fn opening(&self, run: &[Token]) -> Option<usize> {
        self.first_fit(&self.first_words, run.first()?.hash(), run.get(1), |phrase| {
            spells(run.get(..phrase.len()), phrase)
        })
    }

    /// The first place from `start` on at which a phrase starts.
    pub fn find(&self, run: &[Token], start: usize) -> Option<usize> {
        let mut at = start;
        loop {
            at += run.get(at..)?.iter().position(|token| self.first_words.filter.may_have(token.hash()))?;
            if self.opening(run.get(at..)?).is_some() {
                return Some(at);
            }
            at += 1;
        }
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
        let neighbour = run.get(run.len().wrapping_sub(2));
        self.first_fit(&self.last_words, run.last()?.hash(), neighbour, |phrase| {
            spells(end(phrase.len()), phrase)
        })
    }

    #[inline(always)]
    fn first_fit(
        &self,
        words: &Words,
        hash: u32,
        neighbour: Option<&Token>,
        fits: impl Fn(&[&str]) -> bool,
    ) -> Option<usize> {
        words.filter.may_have(hash).then(|| self.search(words, hash, neighbour.map(Token::hash), &fits))?
    }

    #[inline(never)]
    fn search(
        &self,
        words: &Words,
        hash: u32,
        neighbour: Option<u32>,
        fits: &dyn Fn(&[&str]) -> bool,
    ) -> Option<usize> {
        let from = words.ends.partition_point(|end| end.hash < hash);
        let alike = words.ends.iter().skip(from).take_while(|end| end.hash == hash);
        let likely = alike.filter(|end| end.neighbour.is_none() || end.neighbour == neighbour);
        likely.filter_map(|end| self.phrases.get(end.phrase)).find(|phrase| fits(phrase)).map(Vec::len)
    }
}

impl Words {
    /// Each phrase is given from its end inwards.
    fn of<'a>(phrases: impl Iterator<Item = impl Iterator<Item = &'a &'static str>> + Clone) -> Self {
        let ends = phrases.clone().zip(0..).filter_map(|(words, phrase)| {
            let mut hashes = words.map(|word| hash(word));
            Some(End { hash: hashes.next()?, phrase, neighbour: hashes.next() })
        });
        let mut ends: Vec<End> = ends.collect();
        ends.sort_unstable();
        Self { ends, filter: WordFilter::of(phrases.filter_map(|mut words| words.next().copied())) }
    }
}

impl<const BLOCKS: usize> Default for WordFilter<BLOCKS> {
    fn default() -> Self {
        Self([0; BLOCKS])
    }
}

impl<const BLOCKS: usize> WordFilter<BLOCKS> {
    pub const BITS: usize = BLOCKS * 64;
    pub const ALL: Self = Self([u64::MAX; BLOCKS]);

    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut filter = Self::default();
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

    /// The bits that are set, each as `bit_of` numbers it.
    pub fn bits(&self) -> impl Iterator<Item = usize> {
        let blocks = self.0.iter().enumerate().filter(|(_, block)| **block != 0);
        blocks.flat_map(|(at, block)| {
            (0..64).filter(move |bit| block >> bit & 1 == 1).map(move |bit| at * 64 + bit)
        })
    }

    #[inline]
    pub fn bit_of(hash: u32) -> usize {
        (hash >> (u32::BITS - Self::BITS.ilog2())) as usize
    }

    #[inline]
    fn place(hash: u32) -> (usize, u64) {
        let bit = Self::bit_of(hash);
        (bit / 64, 1 << (bit % 64))
    }
}

/// From the end, since the phrases that are tried nearly all start with the right word.
fn spells(run: Option<&[Token]>, phrase: &[&str]) -> bool {
    run.is_some_and(|run| run.iter().zip(phrase).rev().all(|(token, word)| token.word == *word))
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
