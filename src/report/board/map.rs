//! A board in plain text.

use super::frame::Line;
use super::{Board, CROWD, Point, Spot};
use crate::words::text::{self, COLUMNS, pad, pad_left, width};
use std::collections::BTreeMap;

const BETWEEN_MAPS: &str = "   ";
/// Stands for the columns or rows that are left out.
const GAP: &str = ":";

impl Board {
    pub(in crate::report) fn text(&self) -> String {
        let (frame, spots) = (self.frame(), self.spots());
        let mut parts = self.maps(&frame.columns(self), &frame.rows(self), &spots);
        parts.extend((!frame.is_empty()).then(|| self.key(&spots, frame.has_gaps())));
        parts.extend(self.left_out());
        parts.join("\n\n")
    }

    /// One map, or several if it is wider than the page.
    fn maps(&self, columns: &[Line], rows: &[Line], spots: &BTreeMap<Point, Spot>) -> Vec<String> {
        let ground = self.kind(self.ground.as_ref()).map_or(".", |kind| &kind.mark);
        let mark = |x: i64, y: i64| match spots.get(&(x, y)) {
            Some(spot) => format!("{}{}", spot.kind.map_or("", |kind| &kind.mark), spot.piece_mark()),
            None => ground.into(),
        };
        let marks_in = |x: i64| rows.iter().flatten().map(move |y| mark(x, *y)).chain([self.x.label(x)]);
        let marks = columns.iter().flatten().flat_map(|x| marks_in(*x));
        let cell = marks.map(|mark| width(&mark)).max().unwrap_or(0).max(2) + 1;
        let span = |column: &Line| if column.is_some() { cell } else { 2 };
        let margin = rows.iter().flatten().map(|y| width(&self.y.label(*y))).max().unwrap_or(0);
        let map = |columns: &[Line]| {
            let across = |of: &dyn Fn(i64) -> String, gap: &str| -> String {
                columns.iter().map(|x| pad_left(&x.map_or(gap.into(), of), span(x))).collect()
            };
            let edge = format!("{} +{}-+", " ".repeat(margin), "-".repeat(columns.iter().map(span).sum()));
            let row = |y: &Line| match *y {
                Some(y) => {
                    format!("{} |{} |", pad_left(&self.y.label(y), margin), across(&|x| mark(x, y), ""))
                }
                None => format!("{} |{} |", pad_left(GAP, margin), across(&|_| String::new(), "")),
            };
            let axis = format!("{}  {}", " ".repeat(margin), across(&|x| self.x.label(x), GAP));
            let lines = [axis, edge.clone()].into_iter().chain(rows.iter().map(row)).chain([edge]);
            lines.collect::<Vec<_>>().join("\n")
        };
        let (room, mut used) = (COLUMNS.saturating_sub(margin + 4), columns.first().map_or(0, span));
        let fits = |_: &Line, next: &Line| {
            let fits = used + span(next) <= room;
            used = if fits { used } else { 0 } + span(next);
            fits
        };
        columns.chunk_by(fits).map(map).collect()
    }

    fn key(&self, spots: &BTreeMap<Point, Spot>, has_gaps: bool) -> String {
        let entry = |mark: &str, meaning: &str| text::wrap(meaning, &format!("  {} ", pad(mark, 2)), "     ");
        let pieces = self.pieces.iter().map(|piece| {
            entry(&piece.mark, &text::one_line(&format!("{}: {}", piece.name, self.particulars(piece))))
        });
        let crowded = spots.iter().filter(|(_, spot)| spot.pieces.len() > 1);
        let crowd = crowded.map(|(point, spot)| entry(CROWD, &self.company(*point, spot)));
        let kinds = self.kinds_shown().map(|kind| entry(&kind.mark, &text::one_line(&kind.name)));
        let kinds = kinds.chain(has_gaps.then(|| entry(GAP, "columns or rows left out")));
        let kinds = side_by_side(kinds.map(|entry| entry.lines().map(String::from).collect()));
        pieces.chain(crowd).chain(kinds).collect::<Vec<_>>().join("\n")
    }
}

/// Sets as many boxes in each band as fit the page.
fn side_by_side(boxes: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let widest = |lines: &[String]| lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let mut bands: Vec<Vec<String>> = Vec::new();
    for lines in boxes {
        match bands.last_mut().filter(|band| widest(band) + BETWEEN_MAPS.len() + widest(&lines) <= COLUMNS) {
            Some(band) => {
                let margin = widest(band);
                band.resize(band.len().max(lines.len()), String::new());
                band.iter_mut()
                    .zip(lines)
                    .for_each(|(left, right)| *left = pad(left, margin) + BETWEEN_MAPS + &right);
            }
            None => bands.push(lines),
        }
    }
    bands.iter().map(|band| band.join("\n")).collect()
}
