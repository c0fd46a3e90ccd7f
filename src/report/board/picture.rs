//! A board as shapes. Every colour comes with a mark, so that none is told by its hue alone.

use super::frame::Line;
use super::{Board, Kind, Spot};
use crate::words::text;
use serde::Serialize;

/// A square's side, and its side where there are more than `FEW` columns.
const SQUARE: f32 = 40.0;
const SMALL_SQUARE: f32 = 30.0;
const FEW: usize = 8;
/// Where columns or rows are left out.
const GAP: f32 = 8.0;
const BORDER: f32 = 8.0;
const LABEL: f32 = 12.0;
/// A monospaced letter's width, for each unit of its size.
const LETTER: f32 = 0.62;

const PAPER: Colour = Colour([0xf4, 0xf0, 0xe6]);
const LINE: Colour = Colour([0xd5, 0xce, 0xbe]);
const FAINT: Colour = Colour([0x5f, 0x5a, 0x50]);
const INK: Colour = Colour([0x14, 0x14, 0x14]);
const WHITE: Colour = Colour([0xff; 3]);
/// For kinds with no colour of their own: Okabe and Ito's, which stay apart for the colour-blind.
const PALETTE: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Colour(pub [u8; 3]);

/// Positions are from the top left. A disc's and a label's is its centre.
pub(super) enum Shape {
    Tile { x: f32, y: f32, width: f32, height: f32, colour: Colour },
    Disc { x: f32, y: f32, radius: f32, colour: Colour },
    Label { x: f32, y: f32, size: f32, bold: bool, text: String, colour: Colour },
}

pub struct Picture {
    pub width: f32,
    pub height: f32,
    /// For those who cannot see it.
    pub description: String,
    /// Each with the class by which a style sheet may colour it anew, if it has one.
    pub(super) shapes: Vec<(Shape, &'static str)>,
}

/// One line of the key.
#[derive(Serialize)]
pub struct Legend {
    pub name: String,
    pub is_piece: bool,
    is_ground: bool,
    mark: String,
    detail: Option<String>,
    colour: String,
    ink: String,
}

impl Colour {
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self(hex::decode(text.strip_prefix('#')?).ok()?.try_into().ok()?))
    }

    pub fn hex(self) -> String {
        format!("#{}", hex::encode(self.0))
    }

    /// Whichever of dark and white contrasts more with it, by WCAG's luminance.
    fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(|part| (f32::from(part) / 255.0).powf(2.2));
        if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 { INK } else { WHITE }
    }
}

impl Board {
    pub fn legends(&self) -> Vec<Legend> {
        let legend = |name: &str, mark: &str, detail: Option<String>, colour: Colour| Legend {
            name: name.into(),
            is_piece: detail.is_some(),
            is_ground: mark.is_empty(),
            mark: mark.into(),
            detail,
            colour: colour.hex(),
            ink: colour.ink().hex(),
        };
        let pieces = self.pieces.iter().map(|piece| {
            let colour = self.colour(self.kind(piece.kind.as_ref()));
            legend(&piece.name, &piece.mark, Some(self.particulars(piece)), colour)
        });
        let crowded = self.spots().into_iter().filter(|(_, spot)| spot.pieces.len() > 1);
        let crowd = crowded.map(|(point, spot)| {
            legend(&self.company(point, &spot), &spot.crowd_mark(), Some(String::new()), FAINT)
        });
        let kinds = self.kinds_shown().map(|kind| {
            let mark = if Some(&kind.name) == self.ground.as_ref() { "" } else { &kind.mark };
            legend(&kind.name, mark, None, self.colour(Some(kind)))
        });
        pieces.chain(crowd).chain(kinds).collect()
    }

    fn colour(&self, kind: Option<&Kind>) -> Colour {
        let Some(kind) = kind else { return WHITE };
        let by_place = || {
            let place = self.kinds.iter().position(|other| other == kind)?;
            let [_, parts @ ..] = PALETTE.get(place % PALETTE.len())?.to_be_bytes();
            (Some(&kind.name) != self.ground.as_ref()).then_some(Colour(parts))
        };
        kind.colour.as_deref().and_then(Colour::parse).or_else(by_place).unwrap_or(WHITE)
    }

    /// Nothing if the board is large and empty.
    pub fn picture(&self) -> Option<Picture> {
        let (frame, spots) = (self.frame(), self.spots());
        let (columns, rows) = (frame.columns(self), frame.rows(self));
        let side = if columns.len() > FEW { SMALL_SQUARE } else { SQUARE };
        let widest = rows.iter().flatten().map(|y| text::width(&self.y.label(*y))).max()?;
        let margin = widest as f32 * LABEL * LETTER;
        let ((columns, right), (rows, bottom)) = (
            laid_out(&columns, (BORDER + margin + 6.0).round(), side),
            laid_out(&rows, BORDER + LABEL + 6.0, side),
        );
        let corner = |x: Option<&(f32, Line)>, y: Option<&(f32, Line)>| Some(self.place((x?.1?, y?.1?)));
        let (from, to) = (corner(columns.first(), rows.last())?, corner(columns.last(), rows.first())?);
        let (width, height, description) =
            (right + BORDER, bottom + BORDER, format!("{}, from {from} to {to}", self.title));
        let mut picture = Picture { width, height, description, shapes: Vec::new() };
        picture.tile(0.0, 0.0, width, height, PAPER, "paper");
        for (x, column) in &columns {
            let (span, label) = column.map_or((GAP, ":".into()), |column| (side, self.x.label(column)));
            picture.label(x + span / 2.0, BORDER + LABEL / 2.0, LABEL, label, FAINT, "axis");
        }
        for (y, row) in &rows {
            let (span, label) = row.map_or((0.0, "..".into()), |row| (side, self.y.label(row)));
            picture.label(BORDER + margin / 2.0, y + span / 2.0, LABEL, label, FAINT, "axis");
        }
        // The lines between squares are what shows of a tile under each run of them.
        let runs = |lines: &[(f32, Line)]| -> Vec<(f32, f32)> {
            let run = |run: &[(f32, Line)]| Some((run.first()?.0 - 1.0, run.len() as f32 * side + 1.0));
            lines.split(|(_, line)| line.is_none()).filter_map(run).collect()
        };
        for (y, height) in runs(&rows) {
            runs(&columns)
                .into_iter()
                .for_each(|(x, width)| picture.tile(x, y, width, height, LINE, "lines"));
        }
        for ((y, row), (x, column)) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            if let Some(point) = column.zip(*row) {
                self.draw_square(&mut picture, *x, *y, side, spots.get(&point).unwrap_or(&Spot::default()));
            }
        }
        Some(picture)
    }

    fn draw_square(&self, picture: &mut Picture, left: f32, top: f32, side: f32, spot: &Spot) {
        let colour = self.colour(spot.kind.or(self.kind(self.ground.as_ref())));
        picture.tile(
            left,
            top,
            side - 1.0,
            side - 1.0,
            colour,
            if spot.kind.is_none() { "ground" } else { "kind" },
        );
        let (x, y) = (left + side / 2.0 - 0.5, top + side / 2.0 - 0.5);
        let mark = spot.kind.map(|kind| kind.mark.clone()).unwrap_or_default();
        let (text, piece_colour) = match spot.pieces.as_slice() {
            [] => return picture.label(x, y, LABEL + 2.0, mark, colour.ink(), ""),
            [piece] => (piece.mark.clone(), self.colour(self.kind(piece.kind.as_ref()))),
            _ => (spot.crowd_mark(), FAINT),
        };
        // It stands aside from the square's own mark.
        let (shift, radius) = if mark.is_empty() { (0.0, side * 0.44) } else { (side * 0.09, side * 0.375) };
        let (x, y) = (x + shift, y + shift);
        picture.label(left + side / 6.0, top + side / 6.0, LABEL - 1.0, mark, colour.ink(), "");
        for (inset, colour) in [(0.0, INK), (1.0, WHITE), (2.25, piece_colour)] {
            picture.shapes.push((Shape::Disc { x, y, radius: radius - inset, colour }, ""));
        }
        let size = if text::width(&text) > 1 && side < SQUARE { LABEL - 0.5 } else { 16.0 };
        picture.shapes.push((Shape::Label { x, y, size, bold: true, text, colour: piece_colour.ink() }, ""));
    }
}

/// Where each line begins, and where the last ends.
fn laid_out(lines: &[Line], mut at: f32, side: f32) -> (Vec<(f32, Line)>, f32) {
    let mut placed = Vec::new();
    for line in lines {
        placed.push((at, *line));
        at += if line.is_some() { side } else { GAP };
    }
    (placed, at)
}

impl Picture {
    fn tile(&mut self, x: f32, y: f32, width: f32, height: f32, colour: Colour, class: &'static str) {
        self.shapes.push((Shape::Tile { x, y, width, height, colour }, class));
    }

    fn label(&mut self, x: f32, y: f32, size: f32, text: String, colour: Colour, class: &'static str) {
        if !text.is_empty() {
            self.shapes.push((Shape::Label { x, y, size, bold: false, text, colour }, class));
        }
    }
}
