//! Parts a line into cells where only spaces tell the columns, and a cell may be blank, long or out of line.

use crate::offices::reports::cells;
use unicode_width::UnicodeWidthChar;

const MOST_COLUMNS: usize = 40;
const MOST_WORDS: usize = 60;
const MOST_WORDS_IN_CELL: usize = 14;

/// What each oddity of a row costs. The cheapest way to part it is taken.
const WRONG_SORT: usize = 12;
const GAP_INSIDE: usize = 8;
const NARROW_BORDER: usize = 3;
const FURTHEST: usize = 10;

/// Some text, and the columns of the screen that it takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Number,
    Date,
    Other,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: Span,
    /// Of most of its cells.
    pub sort: Sort,
}

impl Span {
    fn add(&mut self, next: &Self) {
        self.text += if self.text.is_empty() { "" } else { " " };
        self.text += &next.text;
        self.end = next.end;
    }

    /// 0 if the two overlap.
    pub fn distance(&self, other: &Self) -> usize {
        (self.start + 1).saturating_sub(other.end).max((other.start + 1).saturating_sub(self.end))
    }
}

impl Sort {
    pub fn of(cell: &str) -> Self {
        let bare = cell.split_once('[').filter(|_| cell.ends_with(']')).map_or(cell, |(bare, _)| bare);
        let cell = bare.trim_matches(['*', ' ']);
        let cell = if cell.ends_with(')') { cells::without_change(cell) } else { cell };
        match cell {
            _ if cells::is_number(cell) => Self::Number,
            _ if cell.len() >= 8 && cells::date(cell).is_some() => Self::Date,
            _ => Self::Other,
        }
    }
}

/// A footnote's mark belongs to the word before it, however far away.
fn words_by(line: &str, width: fn(char) -> usize) -> Vec<Span> {
    let (mut words, mut word) = (Vec::<Span>::new(), Span::default());
    for c in line.chars().chain([' ']) {
        if c != ' ' {
            word.text.push(c);
            word.end += width(c);
            continue;
        }
        let is_mark = word.text.len() <= 5 && word.text.starts_with('[') && word.text.ends_with(']');
        match words.last_mut() {
            Some(last) if is_mark => last.add(&word),
            _ if word.text.is_empty() => {}
            _ => words.push(word.clone()),
        }
        word = Span { text: String::new(), start: word.end + 1, end: word.end + 1 };
    }
    words
}

pub fn words(line: &str) -> Vec<Span> {
    words_by(line, |c| c.width().unwrap_or(0))
}

/// The runs of words that have two or more spaces between them.
pub fn chunks(line: &str) -> Vec<Span> {
    let mut chunks: Vec<Span> = Vec::new();
    for word in words(line) {
        match chunks.last_mut() {
            Some(last) if word.start <= last.end + 1 => last.add(&word),
            _ => chunks.push(word),
        }
    }
    chunks
}

/// Each of `places` with the words that stand nearest to it.
pub fn gathered(places: &[Span], words: &[Span]) -> Vec<Span> {
    let mut gathered: Vec<Span> = places.iter().map(|place| Span { text: String::new(), ..*place }).collect();
    for word in words {
        if let Some(place) = gathered.iter_mut().min_by_key(|place| place.distance(word)) {
            let end = place.end;
            place.add(word);
            place.end = end;
        }
    }
    gathered
}

/// A line's cells, or nothing if it is not plain which column each belongs to.
pub fn cells_of(line: &str, columns: &[Column]) -> Option<Vec<String>> {
    let chunks = chunks(line);
    let fits = |(chunk, column): (&Span, &Column)| {
        Sort::of(&chunk.text) == column.sort || chunk.distance(&column.heading) == 0
    };
    if chunks.len() == columns.len() && chunks.iter().zip(columns).all(fits) {
        return Some(chunks.into_iter().map(|chunk| chunk.text).collect());
    }
    // Some pad a wide character as one column, and some as two.
    let counted = (!line.is_ascii()).then(|| words_by(line, |_| 1));
    let ways =
        [Some(words(line)), counted].into_iter().flatten().filter_map(|words| cheapest(&words, columns));
    let mut ways: Vec<(usize, Vec<Span>)> = ways.collect();
    ways.sort_by_key(|(cost, _)| *cost);
    let (cost, cells) = ways.first()?;
    let differs = |other: &[Span]| other.iter().zip(cells).any(|(other, own)| other.text != own.text);
    if ways.iter().any(|(other_cost, other)| other_cost == cost && differs(other)) {
        return None;
    }
    let is_full = cells.iter().all(|cell| !cell.text.is_empty());
    let is_placed = |(place, (cell, column)): (usize, (&Span, &Column))| {
        let sort = Sort::of(&cell.text);
        let is_only_home =
            sort == column.sort && columns.iter().filter(|other| other.sort == sort).count() == 1;
        let follows_cell = cells.iter().take(place).all(|cell| !cell.text.is_empty());
        cell.text.is_empty()
            || is_full
            || cell.distance(&column.heading) <= 1
            || is_only_home
            || follows_cell
                && sort != Sort::Number
                && sort == column.sort
                && cell.distance(&column.heading) <= 4
    };
    cells
        .iter()
        .zip(columns)
        .enumerate()
        .all(is_placed)
        .then(|| cells.iter().map(|cell| cell.text.clone()).collect())
}

/// A cost, and each column's cell.
type Way<'a> = (usize, Vec<Option<&'a Span>>);

fn cheapest(words: &[Span], columns: &[Column]) -> Option<(usize, Vec<Span>)> {
    if words.len() > MOST_WORDS || columns.len() > MOST_COLUMNS {
        return None;
    }
    // Each run of words that could be a cell: its first word, the one after its last, its sort and its own cost.
    let mut runs = Vec::new();
    for (first, word) in words.iter().enumerate() {
        let (mut run, mut cost) = (Span { text: String::new(), ..*word }, 0);
        for (next, word) in words.iter().enumerate().skip(first).take(MOST_WORDS_IN_CELL) {
            cost += if next > first && word.start > run.end + 1 { GAP_INSIDE } else { 0 };
            run.add(word);
            let sort = if next < first + 5 { Sort::of(&run.text) } else { Sort::Other };
            runs.push((first, next + 1, run.clone(), sort, cost));
        }
    }
    // For each number of words, the cheapest way to put them in the columns so far.
    let mut best: Vec<Option<Way>> = vec![None; words.len() + 1];
    *best.first_mut()? = Some((0, Vec::new()));
    for (place, Column { heading, sort: wanted }) in columns.iter().enumerate() {
        // A long name pushes the number after it out of line.
        let takes_number = columns.get(place + 1).is_some_and(|next| next.sort == Sort::Number);
        let mut ways = best.clone();
        ways.iter_mut().flatten().for_each(|(_, cells)| cells.push(None));
        for (first, next, run, sort, cost) in &runs {
            let Some((before, cells)) = best.get(*first)? else { continue };
            let is_close = first
                .checked_sub(1)
                .and_then(|last| words.get(last))
                .is_some_and(|last| last.end + 1 == run.start);
            let is_in_line = run.start == heading.start || run.end == heading.end;
            let cost = before
                + cost
                + if *wanted != Sort::Other && sort != wanted && !cells::is_nothing(&run.text) { WRONG_SORT / 2 } else { 0 }
                + if *wanted == Sort::Number && *sort != Sort::Number && next - first > 1 { WRONG_SORT } else { 0 }
                + if takes_number && next - first > 1 && words.get(next - 1).is_some_and(|last| cells::is_number(&last.text)) && *sort == Sort::Other { WRONG_SORT / 2 } else { 0 }
                + if is_close && !(is_in_line && (sort == wanted || cells::is_nothing(&run.text))) { NARROW_BORDER } else { 0 }
                + if is_in_line { 0 } else { 1 + run.distance(heading).min(FURTHEST) }
                // A cell that runs on under the next heading has probably swallowed that column's.
                + columns.iter().filter(|other| other.heading.start > heading.start && run.end > other.heading.start && next - first > 1).count() * NARROW_BORDER;
            let way = ways.get_mut(*next)?;
            if way.as_ref().is_none_or(|(known, _)| cost < *known) {
                *way = Some((cost, cells.iter().copied().chain([Some(run)]).collect()));
            }
        }
        best = ways;
    }
    let (cost, cells) = best.pop()??;
    Some((cost, cells.into_iter().map(|cell| cell.cloned().unwrap_or_default()).collect()))
}
