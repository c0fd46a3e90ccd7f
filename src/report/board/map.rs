//! A board in plain text.

use super::{Board, CROWD, Point, Spot};
use crate::words::text::{self, COLUMNS, pad, pad_left, width};
use std::collections::BTreeMap;

const BETWEEN_MAPS: &str = "   ";

impl Board {
    pub(in crate::report) fn text(&self) -> String {
        let (windows, spots) = (self.windows(), self.spots());
        let maps =
            windows.iter().flat_map(|window| self.maps(&window.columns(self), &window.rows(self), &spots));
        let mut parts = side_by_side(maps);
        parts.extend((!windows.is_empty()).then(|| self.key(&spots)));
        parts.extend(self.left_out());
        parts.join("\n\n")
    }

    /// One map, or several if its labels make it wider than the page.
    fn maps(&self, columns: &[i64], rows: &[i64], spots: &BTreeMap<Point, Spot>) -> Vec<Vec<String>> {
        let ground = self.kind(self.ground.as_ref()).map_or(".", |kind| &kind.mark);
        let mark = |x: i64, y: i64| match spots.get(&(x, y)) {
            Some(spot) => format!("{}{}", spot.kind.map_or("", |kind| &kind.mark), spot.piece_mark()),
            None => ground.into(),
        };
        let marks = columns.iter().flat_map(|x| rows.iter().map(|y| mark(*x, *y)).chain([self.x.label(*x)]));
        let cell = marks.map(|mark| width(&mark)).max().unwrap_or(0).max(2) + 1;
        let margin = rows.iter().map(|y| width(&self.y.label(*y))).max().unwrap_or(0);
        let map = |columns: &[i64]| {
            let across = |of: &dyn Fn(i64) -> String| -> String {
                columns.iter().map(|x| pad_left(&of(*x), cell)).collect()
            };
            let edge = format!("{} +{}-+", " ".repeat(margin), "-".repeat(cell * columns.len()));
            let row =
                |y: &i64| format!("{} |{} |", pad_left(&self.y.label(*y), margin), across(&|x| mark(x, *y)));
            let axis = format!("{}  {}", " ".repeat(margin), across(&|x| self.x.label(x)));
            [axis, edge.clone()].into_iter().chain(rows.iter().map(row)).chain([edge]).collect()
        };
        columns.chunks((COLUMNS.saturating_sub(margin + 4) / cell).max(1)).map(map).collect()
    }

    fn key(&self, spots: &BTreeMap<Point, Spot>) -> String {
        let entry = |mark: &str, meaning: &str| text::wrap(meaning, &format!("  {} ", pad(mark, 2)), "     ");
        let pieces = self.pieces.iter().map(|piece| {
            entry(&piece.mark, &text::one_line(&format!("{}: {}", piece.name, self.particulars(piece))))
        });
        let crowd = spots.values().any(|spot| spot.pieces.len() > 1).then(|| entry(CROWD, "several of them"));
        let kinds = self.kinds_shown().map(|kind| entry(&kind.mark, &text::one_line(&kind.name)));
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
