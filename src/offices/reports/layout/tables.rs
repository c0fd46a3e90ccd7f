//! Finds a table: ruled, piped or boxed, or with only a header line.

use super::columns::{self, Column, Sort, Span, cells_of, chunks, gathered};
use super::{is_rule, notes};

#[derive(Clone, Debug)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    /// It has no header of its own, but goes on in the columns of the table above.
    pub is_continued: bool,
    /// Absent where bars part the cells.
    columns: Option<Vec<Column>>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    /// Empty if it is not plain which column each belongs to.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The table whose header is at `top`, and the place of the line after it.
    pub(super) fn at(lines: &[String], top: usize) -> Option<(Self, usize)> {
        let line = |place: usize| lines.get(place).map_or("", String::as_str);
        if is_rule(line(top)) {
            return None;
        }
        let is_tall = is_rule(line(top + 2))
            && is_header(&cut(line(top + 1)))
            && (is_header(&cut(line(top))) || is_atop_column(line(top), line(top + 1)));
        let is_tall = is_tall
            && !is_rule(line(top + 1))
            && cut(line(top + 3 + usize::from(line(top + 3).is_empty()))).len() > 1;
        let bottom = top + usize::from(is_tall);
        let rule = Some(line(bottom + 1)).filter(|line| is_rule(line));
        let mut first = bottom + 1 + lines.iter().skip(bottom + 1).take_while(|line| is_rule(line)).count();
        let heads = headings(line(top), line(bottom), rule);
        let header: Vec<String> = heads.iter().map(|head| head.text.trim_end_matches(':').into()).collect();
        if !is_header(&heads.iter().map(|head| head.text.clone()).collect::<Vec<_>>())
            && !is_matrix_head(&header)
        {
            return None;
        }
        if line(first).is_empty()
            && cut(line(first + 1)).len() == header.len()
            && !starts_table(lines, first + 1)
        {
            first += usize::from(rule.is_some() || !is_header(&cut(line(first + 1))));
        }
        let places = body(lines, first, &cut(line(bottom)));
        let is_piped = has_only_bars(line(bottom));
        let wide = places.iter().filter(|place| cut(line(**place)).len() > 1).count();
        let is_ruled_by_column = rule.is_some_and(|rule| columns::words(rule).len() == header.len());
        if wide == 0 && !is_ruled_by_column || rule.is_none() && wide * 2 <= places.len() {
            return None;
        }
        let columns = (!is_piped).then(|| sorted(heads, places.iter().map(|place| line(*place))));
        let mut table = Self { header, rows: Vec::new(), is_continued: false, columns };
        table.fill(lines, &places, line(bottom).trim_start().starts_with('|'));
        Some((table, places.last().map_or(first, |last| last + 1)))
    }

    /// More rows in this table's columns, below a blank line or a heading.
    pub(super) fn continued(&self, lines: &[String], first: usize) -> Option<(Self, usize)> {
        let places = body(lines, first, &[]);
        let is_boxed = lines.get(first)?.trim_start().starts_with('|');
        let mut table = Self {
            rows: Vec::new(),
            is_continued: true,
            header: self.header.clone(),
            columns: self.columns.clone(),
        };
        let opening = lines.get(first).map(|line| unbarred(line))?;
        if let Some(columns) = &self.columns {
            let chunks = chunks(&opening);
            let is_in_line = |(chunk, column): (&Span, &Column)| {
                chunk.distance(&column.heading) == 0 && !chunk.text.ends_with(':')
            };
            (chunks.len() == columns.len() && chunks.iter().zip(columns).all(is_in_line)).then_some(())?;
        }
        table.fill(lines, &places, is_boxed);
        let sorts = |row: &Row| row.cells.iter().map(|cell| Sort::of(cell)).collect::<Vec<_>>();
        let own = sorts(table.rows.first()?);
        let is_alike =
            own.iter().any(|sort| *sort != Sort::Other) && self.rows.iter().any(|row| sorts(row) == own);
        is_alike.then_some((table, places.last()? + 1))
    }

    fn fill(&mut self, lines: &[String], places: &[usize], is_boxed: bool) {
        for (place, line) in places.iter().filter_map(|place| Some((place, lines.get(*place)?))) {
            let cells = match &self.columns {
                Some(columns) => cells_of(&unbarred(line), columns),
                None => Some(piped(line, is_boxed)).filter(|cells| cells.len() == self.header.len()),
            };
            let cells = cells.unwrap_or_default();
            // A long cell runs on to a line that has no name.
            let runs_on = |above: &&mut Row| {
                let is_text = |(cell, above): (&String, &String)| {
                    cell.is_empty() || !above.is_empty() && Sort::of(above) == Sort::Other
                };
                let name =
                    above.cells.iter().position(|cell| cell.contains(char::is_alphabetic)).unwrap_or(0);
                cells.len() == above.cells.len()
                    && cells.iter().take(name + 1).all(String::is_empty)
                    && cells.iter().zip(&above.cells).all(is_text)
            };
            match self.rows.last_mut().filter(runs_on).filter(|_| !cells.is_empty()) {
                Some(above) => {
                    for (above, more) in
                        above.cells.iter_mut().zip(&cells).filter(|(_, more)| !more.is_empty())
                    {
                        *above += &format!(" {more}");
                    }
                }
                None => self.rows.push(Row { line: place + 1, cells }),
            }
        }
    }
}

/// The places of a table's rows, without its ruled lines and repeats of its header.
fn body(lines: &[String], first: usize, header: &[String]) -> Vec<usize> {
    let (mut places, mut is_below_rule, mut has_figures) = (Vec::new(), false, false);
    for (place, line) in lines.iter().enumerate().skip(first) {
        let cells = cut(line);
        if cells == header && places.is_empty() {
            break;
        } else if is_rule(line) || !header.is_empty() && cells == header {
            is_below_rule = true;
            continue;
        }
        let is_figure = |cell: &String| Sort::of(cell) != Sort::Other;
        let is_alone = cells.len() < 2;
        let ends_in_figure = line.rsplit(' ').next().is_some_and(|word| Sort::of(word) != Sort::Other);
        let is_sentence = !line.starts_with("    ") && line.split(' ').count() > 5 && !ends_in_figure;
        let is_label = line.trim_end_matches(['|', ' ']).ends_with(':');
        let is_heading = lines.get(place + 1).is_some_and(|next| is_rule(next)) && line.contains('|');
        if line.is_empty()
            || is_alone
                && (is_label
                    || is_heading
                    || is_sentence && !is_runover(lines, place)
                    || notes::opening(line).is_some())
            || is_alone && is_below_rule && !ends_in_figure
            || has_figures && starts_table(lines, place)
        {
            break;
        }
        has_figures |= cells.iter().any(is_figure);
        is_below_rule = false;
        places.push(place);
    }
    places
}

/// Whether a line with no gaps has rows below it, and so is a row itself.
fn is_runover(lines: &[String], place: usize) -> bool {
    lines.get(place + 1).is_some_and(|next| !is_rule(next) && cut(next).len() > 1)
}

/// Whether a line is the first word of one column's heading, and no title.
fn is_atop_column(line: &str, header: &str) -> bool {
    let is_in_line = |word: &Span| {
        chunks(header).iter().skip(1).any(|head| head.start == word.start || head.end == word.end)
    };
    matches!(columns::words(line).as_slice(), [word] if is_in_line(word))
}

fn starts_table(lines: &[String], place: usize) -> bool {
    let cells = lines.get(place).map(|line| cut(line)).unwrap_or_default();
    is_header(&cells)
        && cells.iter().all(|cell| !cell.is_empty())
        && lines.get(place + 1).is_some_and(|next| is_rule(next))
}

fn headings(top: &str, bottom: &str, rule: Option<&str>) -> Vec<Span> {
    let is_tall = !std::ptr::eq(top, bottom);
    if has_only_bars(bottom) {
        let is_boxed = bottom.trim_start().starts_with('|');
        let above = if is_tall { piped(top, is_boxed) } else { Vec::new() };
        let joined = |(place, cell): (usize, String)| {
            let text = format!("{} {cell}", above.get(place).map_or("", String::as_str)).trim().into();
            Span { text, ..Span::default() }
        };
        return piped(bottom, is_boxed).into_iter().enumerate().map(joined).collect();
    }
    let bottom = unbarred(bottom);
    let mut places = Vec::new();
    for chunk in chunks(&bottom) {
        // The columns of a matrix may be as close as "0 1 2".
        let words = columns::words(&bottom).into_iter().filter(|word| word.distance(&chunk) == 0);
        let words: Vec<Span> = words.collect();
        let is_codes = words.iter().filter(|word| word.text.len() <= 2).count() >= 3.max(words.len() - 1);
        places.extend(if is_codes { words } else { vec![chunk] });
    }
    let segments = rule.map(|rule| columns::words(&rule.replace(['+', '|'], " "))).unwrap_or_default();
    let mut words = if is_tall { columns::words(&unbarred(top)) } else { Vec::new() };
    words.extend(columns::words(&bottom));
    if segments.len() > 1 && segments.len() >= places.len() {
        places = segments;
    } else if places.first().is_some_and(|first| first.start > 3) && places.len() > 1 && !has_corner(&places)
    {
        places.insert(
            0,
            Span { text: String::new(), start: 0, end: places.first().map_or(0, |first| first.start - 2) },
        );
    }
    gathered(&places, &words)
}

/// Whether a header says what its rows are. That of a matrix may leave its corner blank.
fn has_corner(heads: &[Span]) -> bool {
    heads.first().is_some_and(|first| first.start < 10 && Sort::of(&first.text) == Sort::Other)
}

fn is_header(cells: &[String]) -> bool {
    let is_label = |cell: &String| cell.ends_with(':');
    let is_word = |cell: &String| {
        Sort::of(cell) == Sort::Other
            && cell.split(' ').count() <= 5
            && !cell.contains(['@', '{', '}'])
            && !cell.contains(": ")
            // A spreadsheet's cells, a sentence, or a heading's tag.
            && !cell.ends_with([',', ';'])
            && !cell.starts_with(['(', '['])
    };
    cells.len() > 1
        && cells.iter().all(is_word)
        && cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count()
            > usize::from(cells.iter().all(|cell| !cell.is_empty()))
        && (cells.iter().all(is_label) || !cells.iter().any(is_label))
}

/// "Player 0 1 2 3". A row of counts is hardly ever a run of four.
fn is_matrix_head(cells: &[String]) -> bool {
    let numbers: Vec<u64> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    numbers.len() >= 4
        && numbers
            .array_windows()
            .all(|[one, next]| *next == one.saturating_add(1) || (*one, *next) == (9, 0))
}

fn sorted<'a>(heads: Vec<Span>, lines: impl Iterator<Item = &'a str>) -> Vec<Column> {
    let mut sorts = vec![Vec::new(); heads.len()];
    for line in lines {
        let line = unbarred(line);
        let (chunks, words) = (chunks(&line), columns::words(&line));
        let cells = match [chunks, words].into_iter().find(|cells| cells.len() == heads.len()) {
            Some(cells) => cells,
            None => gathered(&heads, &columns::words(&line)),
        };
        for (sorts, cell) in
            sorts.iter_mut().zip(cells).filter(|(_, cell)| cell.text.contains(char::is_alphanumeric))
        {
            sorts.push(Sort::of(&cell.text));
        }
    }
    let column = |(heading, sorts): (Span, Vec<Sort>)| {
        let is_usual = |sort: &Sort| sorts.iter().filter(|own| *own == sort).count() * 2 > sorts.len();
        Column { heading, sort: [Sort::Number, Sort::Date].into_iter().find(is_usual).unwrap_or(Sort::Other) }
    };
    heads.into_iter().zip(sorts).map(column).collect()
}

/// Whether bars, and not spaces as well, part a header's cells.
fn has_only_bars(line: &str) -> bool {
    let cells = piped(line, line.trim_start().starts_with('|'));
    let is_one =
        |cell: &&str| chunks(cell).len() < 2 && cell.split(' ').filter(|word| word.len() == 1).count() < 3;
    cells.len() > 1 && line.split('|').all(|cell| is_one(&cell.trim()))
}

fn unbarred(line: &str) -> String {
    line.replace('|', " ")
}

fn piped(line: &str, is_boxed: bool) -> Vec<String> {
    let line = line.trim().replace("||", "|");
    let inside = line.strip_prefix('|').filter(|_| is_boxed).unwrap_or(&line);
    let inside = inside.strip_suffix('|').filter(|_| is_boxed).unwrap_or(inside);
    inside.split('|').map(crate::words::text::one_line).collect()
}

/// A line's cells, as far as it shows them by itself.
pub(super) fn cut(line: &str) -> Vec<String> {
    match has_only_bars(line) {
        true => piped(line, line.trim_start().starts_with('|')),
        false => chunks(&line.replace('|', "  ")).into_iter().map(|chunk| chunk.text).collect(),
    }
}
