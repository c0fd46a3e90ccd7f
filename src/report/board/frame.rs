//! Fits a large board into one picture, by leaving out the columns and rows where nothing is.

use super::{Axis, Board, Point, Square};
use std::collections::BTreeSet;

/// A board no larger than this is shown whole.
const WHOLE: (i64, i64) = (20, 60);
/// The empty lines kept around pieces and around squares, from the best. The first that is `ROOMY` is taken.
const MARGINS: [(i64, i64); 4] = [(2, 2), (2, 0), (1, 0), (0, 0)];
/// Columns and rows that a phone shows well.
const ROOMY: (usize, usize) = (13, 20);
const MOST: (usize, usize) = (24, 40);
/// How far a piece's own map reaches.
const SIGHT: i64 = 2;
/// More pieces than this on a square are neither counted nor named there.
pub(super) const MOST_COUNTED: usize = 9;

#[derive(Default)]
pub(super) struct Frame {
    x: BTreeSet<i64>,
    y: BTreeSet<i64>,
}

/// A column or row, or nothing where some are left out.
pub(super) type Line = Option<i64>;

impl Frame {
    pub fn is_empty(&self) -> bool {
        self.x.is_empty()
    }

    pub fn holds(&self, (x, y): Point) -> bool {
        self.x.contains(&x) && self.y.contains(&y)
    }

    /// From left to right.
    pub fn columns(&self, board: &Board) -> Vec<Line> {
        lines(&self.x, board.x.reversed)
    }

    /// From top to bottom.
    pub fn rows(&self, board: &Board) -> Vec<Line> {
        lines(&self.y, !board.y.reversed)
    }

    pub fn has_gaps(&self) -> bool {
        [&self.x, &self.y].iter().any(|shown| lines(shown, false).contains(&None))
    }

    fn add(&mut self, board: &Board, (x, y): Point, margin: i64) {
        self.x.extend(board.x.around(x, margin));
        self.y.extend(board.y.around(y, margin));
    }
}

impl Board {
    /// A large board with nothing on it has an empty one.
    pub(super) fn frame(&self) -> Frame {
        let (x, y) = (self.x.range(), self.y.range());
        if x.end() - x.start() < WHOLE.0 && y.end() - y.start() < WHOLE.1 {
            return Frame { x: x.collect(), y: y.collect() };
        }
        let with_margins = |(of_pieces, of_squares): (i64, i64)| {
            let mut frame = Frame::default();
            for (point, index) in self.points().zip(0..) {
                frame.add(self, point, if index < self.pieces.len() { of_pieces } else { of_squares });
                if frame.x.len() > ROOMY.0 || frame.y.len() > ROOMY.1 {
                    return None;
                }
            }
            Some(frame)
        };
        let mut frame = MARGINS.into_iter().find_map(with_margins).unwrap_or_else(|| self.tightest_frame());
        // The mark of a gap takes nearly the room of one line.
        for shown in [&mut frame.x, &mut frame.y] {
            let lone: Vec<i64> =
                shown.iter().filter(|line| shown.contains(&(*line + 2))).map(|line| line + 1).collect();
            shown.extend(lone);
        }
        frame
    }

    /// The pieces come first, and then the squares that are nearest to one.
    fn tightest_frame(&self) -> Frame {
        let mut points: Vec<Point> = self.points().collect();
        let near: Vec<Point> = points.iter().take(self.pieces.len().min(MOST.0)).copied().collect();
        if let Some(squares) = points.get_mut(self.pieces.len()..) {
            squares.sort_by_cached_key(|(x, y)| {
                near.iter().map(|to| (x - to.0).abs().max((y - to.1).abs())).min()
            });
        }
        let mut frame = Frame::default();
        for (x, y) in points {
            if (frame.x.len() < MOST.0 || frame.x.contains(&x))
                && (frame.y.len() < MOST.1 || frame.y.contains(&y))
            {
                frame.add(self, (x, y), 0);
            }
        }
        frame
    }

    /// What to say of all that the map does not show.
    pub fn left_out(&self) -> Option<String> {
        let frame = self.frame();
        match self.spots().into_keys().filter(|point| !frame.holds(*point)).count() {
            0 if frame.is_empty() => Some("There is nothing on the board.".into()),
            0 => None,
            1 => Some("One more square is in use, outside this map.".into()),
            count => Some(format!("{count} more squares are in use, outside this map.")),
        }
    }

    /// What a picture needs said under it.
    pub fn caption(&self) -> Option<String> {
        self.left_out().or_else(|| {
            self.frame().has_gaps().then(|| "Empty columns and rows are left out at the gaps.".into())
        })
    }

    /// Each piece's name and place, with the part of the board around it.
    pub fn neighbourhoods(&self) -> Vec<(&str, String, Self)> {
        let (spots, mut all) = (self.spots(), Vec::new());
        for piece in &self.pieces {
            let (across, up) = (self.x.around(piece.x.into(), SIGHT), self.y.around(piece.y.into(), SIGHT));
            let mut near = Self {
                title: self.title.clone(),
                x: self.x.part(&across),
                y: self.y.part(&up),
                ground: self.ground.clone(),
                kinds: self.kinds.clone(),
                squares: Vec::new(),
                pieces: vec![piece.clone()],
            };
            for ((x, y), spot) in across.flat_map(|x| spots.range((x, *up.start())..=(x, *up.end()))) {
                let square =
                    |kind: &super::Kind| Square { x: *x as i32, y: *y as i32, kind: kind.name.clone() };
                near.squares.extend(spot.kind.map(square));
                let others = spot.pieces.iter().filter(|other| other.name != piece.name);
                // Their notes change often, and are on their own pages.
                near.pieces.extend(
                    others
                        .take(MOST_COUNTED + 1)
                        .map(|other| super::Piece { note: None, ..(*other).clone() }),
                );
            }
            all.push((piece.name.as_str(), self.place(piece.point()), near));
        }
        all
    }
}

type Range = std::ops::RangeInclusive<i64>;

impl Axis {
    fn range(&self) -> Range {
        self.min.into()..=self.max.into()
    }

    /// At an edge it reaches further inwards, so that it is no smaller there.
    fn around(&self, position: i64, margin: i64) -> Range {
        let (min, max) = self.range().into_inner();
        let from = (position - margin).min(max - 2 * margin).max(min);
        from..=(from + 2 * margin).min(max)
    }

    fn part(&self, range: &Range) -> Self {
        let labels = range.clone().filter(|_| !self.labels.is_empty()).map(|position| self.label(position));
        Self {
            min: *range.start() as i32,
            max: *range.end() as i32,
            labels: labels.collect(),
            reversed: self.reversed,
        }
    }
}

fn lines(shown: &BTreeSet<i64>, backwards: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for line in shown {
        lines.extend((!lines.is_empty() && !shown.contains(&(line - 1))).then_some(None));
        lines.push(Some(*line));
    }
    if backwards {
        lines.reverse();
    }
    lines
}
