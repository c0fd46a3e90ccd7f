//! A board that a contract describes, drawn as a map in text or as a picture.

mod formats;
mod frame;
mod map;
mod picture;

pub use picture::{Legend, Picture};

use crate::words::{names, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const WIDEST_MARK: usize = 2;
const WIDEST_LABEL: usize = 6;
/// Stands for several pieces on one square.
const CROWD: &str = "*";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub title: String,
    x: Axis,
    y: Axis,
    /// The kind of every square that is not listed.
    ground: Option<String>,
    #[serde(default)]
    kinds: Vec<Kind>,
    #[serde(default)]
    squares: Vec<Square>,
    #[serde(default)]
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Axis {
    min: i32,
    max: i32,
    /// From `min` up. Without them the axis is numbered.
    #[serde(default)]
    labels: Vec<String>,
    /// It runs leftwards, or downwards.
    #[serde(default)]
    reversed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kind {
    name: String,
    #[serde(default)]
    mark: String,
    /// "#c0392b".
    colour: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Square {
    x: i32,
    y: i32,
    kind: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    x: i32,
    y: i32,
    name: String,
    #[serde(default)]
    mark: String,
    /// It takes this kind's colour.
    kind: Option<String>,
    note: Option<String>,
}

/// What is on one square.
#[derive(Default)]
struct Spot<'a> {
    kind: Option<&'a Kind>,
    pieces: Vec<&'a Piece>,
}

type Point = (i64, i64);

impl Board {
    /// Checks a contract's description, and gives a mark to whatever has none.
    pub(super) fn completed(mut self) -> Result<Self, String> {
        if let Some(point) = self.points().find(|(x, y)| !self.x.has(*x) || !self.y.has(*y)) {
            return Err(format!("{point:?} is off the board {}", self.title));
        }
        if self.x.min > self.x.max || self.y.min > self.y.max {
            return Err(format!("an axis of the board {} has its min above its max", self.title));
        }
        let mut colours = self.kinds.iter().filter_map(|kind| kind.colour.as_deref());
        if let Some(colour) = colours.find(|colour| picture::Colour::parse(colour).is_none()) {
            return Err(format!("{colour:?} is not a colour; write one like \"#c0392b\""));
        }
        let of_pieces = self.pieces.iter().filter_map(|piece| piece.kind.as_ref());
        let used = self.ground.iter().chain(self.squares.iter().map(|square| &square.kind)).chain(of_pieces);
        for name in used {
            if !self.kinds.iter().any(|kind| kind.name == *name) {
                self.kinds.push(Kind { name: name.clone(), mark: String::new(), colour: None });
            }
        }
        let is_ground = |kind: &&mut Kind| Some(&kind.name) == self.ground.as_ref() && kind.mark.is_empty();
        self.kinds.iter_mut().filter(is_ground).for_each(|kind| kind.mark = ".".into());
        give_marks(self.kinds.iter_mut().map(|kind| (&kind.name, &mut kind.mark)).collect(), 'a'..='z');
        give_marks(self.pieces.iter_mut().map(|piece| (&piece.name, &mut piece.mark)).collect(), 'A'..='Z');
        Ok(self)
    }

    /// Where the pieces are, and then the listed squares.
    fn points(&self) -> impl Iterator<Item = Point> {
        let squares = self.squares.iter().map(|square| (square.x.into(), square.y.into()));
        self.pieces.iter().map(Piece::point).chain(squares)
    }

    fn kind(&self, name: Option<&String>) -> Option<&Kind> {
        self.kinds.iter().find(|kind| Some(&kind.name) == name)
    }

    fn spots(&self) -> BTreeMap<Point, Spot<'_>> {
        let mut spots: BTreeMap<Point, Spot> = BTreeMap::new();
        for square in self.squares.iter().filter(|square| Some(&square.kind) != self.ground.as_ref()) {
            spots.entry((square.x.into(), square.y.into())).or_default().kind = self.kind(Some(&square.kind));
        }
        self.pieces.iter().for_each(|piece| spots.entry(piece.point()).or_default().pieces.push(piece));
        spots
    }

    /// The kinds that some square has.
    fn kinds_shown(&self) -> impl Iterator<Item = &Kind> {
        let used: BTreeSet<&String> =
            self.squares.iter().map(|square| &square.kind).chain(&self.ground).collect();
        self.kinds.iter().filter(move |kind| used.contains(&kind.name))
    }

    /// "(50, 51)", or "G2" where an axis has letters.
    fn place(&self, (x, y): Point) -> String {
        let (across, up) = (self.x.label(x), self.y.label(y));
        match [&across, &up].map(|label| label.starts_with(char::is_alphabetic)) {
            [true, _] => across + &up,
            [false, true] => up + &across,
            [false, false] => format!("({across}, {up})"),
        }
    }

    /// "Ada and Bo share (50, 51)".
    fn company(&self, point: Point, spot: &Spot) -> String {
        let mut sharers: Vec<&str> = spot.pieces.iter().map(|piece| piece.name.as_str()).collect();
        if sharers.len() > frame::MOST_COUNTED {
            sharers.truncate(frame::MOST_COUNTED);
            sharers.push("others");
        }
        text::one_line(&format!("{} share {}", names::listed(&sharers, "and"), self.place(point)))
    }

    /// "(50, 51), Red, 8 HP".
    fn particulars(&self, piece: &Piece) -> String {
        let parts = [Some(self.place(piece.point())), piece.kind.clone(), piece.note.clone()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Axis {
    fn has(&self, position: i64) -> bool {
        (self.min.into()..=self.max.into()).contains(&position)
    }

    fn label(&self, position: i64) -> String {
        let given =
            usize::try_from(position - i64::from(self.min)).ok().and_then(|index| self.labels.get(index));
        given.map_or_else(
            || position.to_string(),
            |label| text::start(&text::one_line(label), WIDEST_LABEL).into(),
        )
    }
}

impl Piece {
    fn point(&self) -> Point {
        (self.x.into(), self.y.into())
    }
}

impl Spot<'_> {
    fn piece_mark(&self) -> &str {
        match self.pieces.as_slice() {
            [] => "",
            [piece] => &piece.mark,
            _ => CROWD,
        }
    }

    /// In a picture there is room for two marks, or a count.
    fn crowd_mark(&self) -> String {
        match self.pieces.as_slice() {
            [one, other] if one.mark.len() + other.mark.len() == 2 => format!("{}{}", one.mark, other.mark),
            pieces if pieces.len() > frame::MOST_COUNTED => format!("{}+", frame::MOST_COUNTED),
            pieces => format!("x{}", pieces.len()),
        }
    }
}

/// Each takes its initial if that is free, else another of its letters, else any, else a number.
fn give_marks(mut things: Vec<(&String, &mut String)>, alphabet: std::ops::RangeInclusive<char>) {
    for (_, mark) in &mut things {
        **mark = text::start(&text::one_line(mark), WIDEST_MARK).into();
    }
    let mut taken: BTreeSet<String> = things.iter().map(|(_, mark)| mark.to_string()).collect();
    for initials_only in [true, false] {
        for (name, mark) in things.iter_mut().filter(|(_, mark)| mark.is_empty()) {
            let own =
                name.chars().filter_map(|c| alphabet.clone().find(|letter| letter.eq_ignore_ascii_case(&c)));
            let choices =
                own.chain(alphabet.clone()).map(String::from).chain((1..100).map(|n| n.to_string()));
            match choices
                .take(if initials_only { 1 } else { usize::MAX })
                .find(|choice| !taken.contains(choice))
            {
                Some(choice) => **mark = choice,
                None if initials_only => continue,
                None => **mark = "?".into(),
            }
            taken.insert(mark.to_string());
        }
    }
}
