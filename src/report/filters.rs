//! What templates can call. docs/authors/templates.md is the reference.

use super::board::Board;
use super::document::{Block, fenced, unfenced};
use super::table::{Cell, Figure, Item, Table};
use crate::game::ANY;
use crate::words::names;
use crate::words::names::plural;
use crate::words::text::{self, COLUMNS};
use crate::words::time::{self, Time};
use minijinja::value::{Kwargs, Rest, Serde, Value, ValueKind};
use minijinja::{Environment, Error, ErrorKind};
use serde::de::DeserializeOwned;

pub(super) fn add_to(environment: &mut Environment) {
    add_words(environment);
    add_blocks(environment);
}

fn add_words(environment: &mut Environment) {
    environment.add_filter("wrap", |text: String, first: Option<String>, rest: Option<String>| {
        let first = first.unwrap_or_default();
        text::wrap(&text, &first, &rest.unwrap_or_else(|| " ".repeat(text::width(&first))))
    });
    environment.add_filter("quote", |text: String| text::wrap(&text, "> ", "> "));
    environment.add_filter("pad", |text: String, columns: usize| text::pad(&text, columns.min(COLUMNS)));
    environment.add_filter("shorten", |text: String, columns: usize| text::shorten(&text, columns));
    environment.add_filter("date", |value: Value| time_of(&value).map(time::spoken));
    environment
        .add_filter("day", |value: Value| time_of(&value).map(|time| time.format("%Y-%m-%d").to_string()));
    environment.add_filter("when", |value: Value| {
        time_of(&value).map(|time| time.format("%a %d %b %H:%M").to_string())
    });
    environment.add_filter("counted", |count: Value, noun: String, plural: Option<String>| match plural {
        Some(plural) if count.as_i64() != Some(1) => format!("{count} {plural}"),
        _ => names::counted(count, &noun),
    });
    environment.add_filter("listed", |items: Value, conjunction: Option<String>| {
        let items: Vec<String> = items.try_iter()?.map(|item| item.to_string()).collect();
        Ok::<_, Error>(names::listed(&items, conjunction.as_deref().unwrap_or("and")))
    });
    environment.add_filter("seconds", |value: Value| time_of(&value).map(|time| time.timestamp()));
    environment.add_filter("percent", percent);
    environment.add_filter("plural", |noun: String| plural(&noun));
    environment.add_filter("sentence", |text: String| {
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
}

fn add_blocks(environment: &mut Environment) {
    environment.add_function("heading", |text: String, options: Kwargs| {
        let ratifies = options.get("ratifies")?;
        options.assert_all_used()?;
        Ok::<_, Error>(fenced(&Block::Heading { text: text::one_line(&text), ratifies, minor: false }))
    });
    environment.add_function("subheading", |text: String| {
        fenced(&Block::Heading { text: text::one_line(&text), ratifies: None, minor: true })
    });
    environment.add_function("banner", |title: String, lines: Rest<String>| {
        fenced(&Block::Banner { title, lines: lines.0.into_iter().filter(|line| !line.is_empty()).collect() })
    });
    environment.add_function("row", |cells: Rest<Value>| row(&cells.0).map(|row| fenced(&row)));
    environment.add_filter("figure", figure);
    environment.add_filter("names", |text: String, holder: String| {
        Value::from(Serde(Item { text, stands_for: Some(holder), figure: None }))
    });
    environment.add_filter("table", |rows: Value, header: Rest<String>, options: Kwargs| {
        tabulate(&rows, header.0, &options, Block::Table)
    });
    environment.add_filter("facts", |rows: Value, options: Kwargs| {
        tabulate(&rows, Vec::new(), &options, Block::Facts)
    });
    environment.add_filter("summary", |text: String| {
        unless_empty(text::one_line(&text), |text| Block::Summary { text })
    });
    environment.add_filter("footer", |text: String| {
        unless_empty(text::one_line(&text), |text| Block::Footer { text })
    });
    environment.add_filter(
        "verbatim",
        |text: Option<String>, indent: Option<usize>, is_exact: Option<bool>| {
            let text = text.unwrap_or_default().trim_end().trim_start_matches('\n').into();
            unless_empty(text, |text| Block::Verbatim {
                text,
                indent: indent.unwrap_or(0).min(COLUMNS / 2),
                is_exact: is_exact.unwrap_or(false),
            })
        },
    );
    environment.add_filter("board", |board: Value| {
        Ok::<_, Error>(fenced(&Block::Board(read::<Board>(&board)?.completed().map_err(fault)?)))
    });
    environment.add_filter("blocks", |blocks: Value| {
        read::<Vec<Block>>(&blocks).map(|blocks| blocks.iter().map(fenced).collect::<String>())
    });
    environment.add_filter("history", |events: Value| {
        read(&events).map(|events| fenced(&Block::History { events }))
    });
}

fn fault(reason: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, reason.to_string())
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    serde_json::to_value(value).and_then(serde_json::from_value).map_err(fault)
}

fn unless_empty(text: String, block: impl FnOnce(String) -> Block) -> String {
    if text.is_empty() { text } else { fenced(&block(text)) }
}

/// Takes seconds, as contracts give times, or a written time.
fn time_of(value: &Value) -> Result<Time, Error> {
    let time = value.as_i64().map(time::from_seconds).or_else(|| time::parse(value.as_str()?).ok());
    time.ok_or_else(|| fault(format!("{value} is not a time")))
}

/// Only the impossible shows as 0%, and only the certain as 100%.
fn percent(part: f64, whole: Option<f64>) -> String {
    match 100.0 * part / whole.unwrap_or(1.0) {
        share if !share.is_finite() => "-".into(),
        share if share == 0.0 || share == 100.0 => format!("{share}%"),
        share if (0.0..100.0).contains(&share) => format!("{:.1}%", share.clamp(0.1, 99.9)),
        share => format!("{share:.1}%"),
    }
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// Lists within the list are flattened, so that each item can be a `figure`.
fn cell(value: &Value) -> Result<Cell, Error> {
    let plain = |text: String| Cell(vec![Item { text, ..Item::default() }]);
    Ok(match value.kind() {
        ValueKind::None | ValueKind::Undefined => Cell::default(),
        ValueKind::Map => Cell(vec![read(value)?]),
        ValueKind::Bool => plain(if value.is_true() { "yes" } else { "no" }.into()),
        _ if is_list(value) => {
            Cell(row(&value.try_iter()?.collect::<Vec<_>>())?.into_iter().flat_map(|cell| cell.0).collect())
        }
        _ => plain(value.to_string()),
    })
}

fn figure(value: Value, names: Value, of: Option<Value>, options: Kwargs) -> Result<Value, Error> {
    let holders = match options.get("anyone")? {
        Some(true) => vec![ANY.into()],
        _ => of.as_ref().map_or(Ok(Vec::new()), one_or_many)?,
    };
    let figure = Figure { names: one_or_many(&names)?, holders, by: options.get("by")? };
    options.assert_all_used()?;
    let stating = |item: Item| Item { figure: Some(figure.clone()), ..item };
    Ok(Value::from(Serde(cell(&value)?.0.into_iter().map(stating).collect::<Vec<_>>())))
}

fn one_or_many(texts: &Value) -> Result<Vec<String>, Error> {
    Ok(if is_list(texts) {
        texts.try_iter()?.map(|text| text.to_string()).collect()
    } else {
        vec![texts.to_string()]
    })
}

fn row(cells: &[Value]) -> Result<Vec<Cell>, Error> {
    cells.iter().map(cell).collect()
}

/// `rows` is a list of lists, or the output of some calls of `row`.
fn tabulate(
    rows: &Value,
    header: Vec<String>,
    options: &Kwargs,
    block: fn(Table) -> Block,
) -> Result<String, Error> {
    let rows: Vec<Vec<Cell>> = match rows.as_str() {
        Some(output) => unfenced(output).map_err(fault)?.into_iter().filter_map(|(_, row)| row).collect(),
        None => rows
            .try_iter()?
            .map(|cells| row(&cells.try_iter()?.collect::<Vec<_>>()))
            .collect::<Result<_, _>>()?,
    };
    let wrap = options.get::<Option<Value>>("wrap")?.as_ref().map_or(Ok(Vec::new()), one_or_many)?;
    let (of, empty) = (options.get("of")?, options.get::<Option<String>>("empty")?);
    options.assert_all_used()?;
    Ok(match rows.is_empty() {
        true => unless_empty(empty.unwrap_or_default(), |text| Block::Prose { text }),
        false => fenced(&block(Table { header, rows, wrap, of })),
    })
}
