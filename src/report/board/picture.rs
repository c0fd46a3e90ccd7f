//! A board as shapes. Every colour comes with a mark, so that none is told by its hue alone.

use super::windows::Window;
use super::{Board, Kind, Point, Spot};
use crate::words::text;
use serde::Serialize;
use std::collections::BTreeMap;

const SQUARE: f32 = 40.0;
const BORDER: f32 = 12.0;
const LABEL: f32 = 12.0;
/// A monospaced letter's width, for each unit of its size.
const LETTER: f32 = 0.62;
const LOCATOR: f32 = 132.0;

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
    pub(super) shapes: Vec<Shape>,
}

/// One line of the key.
#[derive(Serialize)]
pub struct Legend {
    pub name: String,
    pub is_piece: bool,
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
    /// One for each window, and one of where they lie if the board is cropped.
    pub fn pictures(&self) -> Vec<Picture> {
        let (windows, spots) = (self.windows(), self.spots());
        let is_cropped = windows.first().is_some_and(|window| *window != self.whole());
        let pictures = windows.iter().map(|window| self.picture(window, &spots));
        pictures.chain(is_cropped.then(|| self.locator(&windows))).collect()
    }

    pub fn legends(&self) -> Vec<Legend> {
        let legend = |name: &str, mark: &str, detail: Option<String>, colour: Colour| Legend {
            name: name.into(),
            is_piece: detail.is_some(),
            mark: mark.into(),
            detail,
            colour: colour.hex(),
            ink: colour.ink().hex(),
        };
        let pieces = self.pieces.iter().map(|piece| {
            let colour = self.colour(self.kind(piece.kind.as_ref()));
            legend(&piece.name, &piece.mark, Some(self.particulars(piece)), colour)
        });
        let is_crowded = self.spots().values().any(|spot| spot.pieces.len() > 1);
        let crowd = is_crowded.then(|| legend("Several of them", super::CROWD, Some(String::new()), FAINT));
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

    fn picture(&self, window: &Window, spots: &BTreeMap<Point, Spot>) -> Picture {
        let (columns, rows) = (window.columns(self), window.rows(self));
        let widest = rows.iter().map(|y| text::width(&self.y.label(*y))).max().unwrap_or(0);
        let margin = widest as f32 * LABEL * LETTER;
        let (left, top) = ((BORDER + margin + 6.0).round(), BORDER + LABEL + 6.0);
        let (across, down) = (columns.len() as f32 * SQUARE, rows.len() as f32 * SQUARE);
        let corner = |x: Option<&i64>, y: Option<&i64>| self.place((*x.unwrap_or(&0), *y.unwrap_or(&0)));
        let (from, to) = (corner(columns.first(), rows.last()), corner(columns.last(), rows.first()));
        let mut picture = Picture::blank(
            left + across + BORDER,
            top + down + BORDER,
            format!("{}, from {from} to {to}", self.title),
        );
        picture.tile(left - 1.0, top - 1.0, across + 1.0, down + 1.0, LINE);
        let places = |start: f32| (0u16..).map(move |index| start + f32::from(index) * SQUARE);
        for (x, column) in places(left).zip(&columns) {
            picture.label(x + SQUARE / 2.0, BORDER + LABEL / 2.0, LABEL, self.x.label(*column), FAINT);
        }
        for (y, row) in places(top).zip(&rows) {
            picture.label(BORDER + margin / 2.0, y + SQUARE / 2.0, LABEL, self.y.label(*row), FAINT);
            for (x, column) in places(left).zip(&columns) {
                self.draw_square(&mut picture, x, y, spots.get(&(*column, *row)).unwrap_or(&Spot::default()));
            }
        }
        picture
    }

    fn draw_square(&self, picture: &mut Picture, left: f32, top: f32, spot: &Spot) {
        let colour = self.colour(spot.kind.or(self.kind(self.ground.as_ref())));
        picture.tile(left, top, SQUARE - 1.0, SQUARE - 1.0, colour);
        let (x, y) = (left + SQUARE / 2.0 - 0.5, top + SQUARE / 2.0 - 0.5);
        let mark = spot.kind.map(|kind| kind.mark.clone()).unwrap_or_default();
        let piece_colour = match spot.pieces.as_slice() {
            [] => return picture.label(x, y, LABEL + 2.0, mark, colour.ink()),
            [piece] => self.colour(self.kind(piece.kind.as_ref())),
            _ => FAINT,
        };
        // It stands aside from the square's own mark.
        let shift = if mark.is_empty() { 0.0 } else { 3.5 };
        let (x, y) = (x + shift, y + shift);
        picture.label(left + 6.5, top + 6.5, LABEL - 1.0, mark, colour.ink());
        for (radius, colour) in [(15.0, INK), (13.75, WHITE), (12.0, piece_colour)] {
            picture.shapes.push(Shape::Disc { x, y, radius, colour });
        }
        let (text, colour) = (spot.piece_mark().into(), piece_colour.ink());
        picture.shapes.push(Shape::Label { x, y, size: 16.0, bold: true, text, colour });
    }

    fn locator(&self, windows: &[Window]) -> Picture {
        let (side, top) = (LOCATOR + 2.0 * BORDER, BORDER + LABEL + 6.0);
        let mut picture =
            Picture::blank(side, top + LOCATOR + BORDER, format!("Where these lie on {}", self.title));
        picture.label(side / 2.0, BORDER + LABEL / 2.0, LABEL, "The whole board".into(), FAINT);
        picture.tile(BORDER - 1.0, top - 1.0, LOCATOR + 2.0, LOCATOR + 2.0, LINE);
        picture.tile(BORDER, top, LOCATOR, LOCATOR, WHITE);
        for window in windows {
            let [(x, width), (y, height)] =
                window.shares(self).map(|(from, span)| (from * LOCATOR, (span * LOCATOR).max(3.0)));
            picture.tile(BORDER + x, top + y, width, height, FAINT);
        }
        picture
    }
}

impl Picture {
    fn blank(width: f32, height: f32, description: String) -> Self {
        let mut picture = Self { width, height, description, shapes: Vec::new() };
        picture.tile(0.0, 0.0, width, height, PAPER);
        picture
    }

    fn tile(&mut self, x: f32, y: f32, width: f32, height: f32, colour: Colour) {
        self.shapes.push(Shape::Tile { x, y, width, height, colour });
    }

    fn label(&mut self, x: f32, y: f32, size: f32, text: String, colour: Colour) {
        self.shapes.extend((!text.is_empty()).then_some(Shape::Label {
            x,
            y,
            size,
            bold: false,
            text,
            colour,
        }));
    }
}
