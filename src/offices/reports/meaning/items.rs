//! Offers contracts the rows and labelled texts that are no switch or asset, such as a pool's proposals.

use super::Reader;
use crate::game::{Item, Opening, Order};
use crate::offices::reports::account::{Remark, Statement};
use crate::offices::reports::layout::{Block, Shape, is_rule, unmarked};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The label and value of each line that has them, with labels in lower case.
fn fields_of(items: &[(usize, String)]) -> BTreeMap<String, String> {
    let field = |(_, text): &(usize, String)| {
        text.split_once(':')
            .map(|(label, value)| (label.trim().to_lowercase(), crate::words::text::one_line(value)))
    };
    items.iter().filter_map(field).collect()
}

impl Reader<'_> {
    /// Finds each text that the report gives in full, below lines such as "Title: ...". Gives their lines.
    pub(super) fn take_texts(&mut self) -> Result<BTreeSet<usize>> {
        let (layout, mut lines) = (self.layout, BTreeSet::new());
        let is_head = |block: &&Block| matches!(&block.shape, Shape::Items(items) if fields_of(items).len() > 1 && fields_of(items).contains_key("title"));
        let heads: Vec<&Block> = layout.blocks.iter().filter(is_head).collect();
        for (place, head) in heads.iter().enumerate() {
            let first = *head.lines.start();
            let next = heads.get(place + 1).map_or(layout.page.lines.len() + 1, |next| *next.lines.start());
            let opening = (1..first)
                .rev()
                .map(|line| layout.line(line))
                .find(|line| !line.is_empty())
                .filter(|line| is_rule(line));
            let end = (first..next).find(|line| Some(layout.line(*line)) == opening).unwrap_or(next);
            let body = (first..end).find(|line| layout.line(*line).is_empty()).unwrap_or(end);
            let mut labelled: Vec<(usize, String)> = Vec::new();
            for (line, text) in (first..body).map(|line| (line, layout.line(line))) {
                match labelled.last_mut().filter(|_| !text.contains(':') || text.starts_with("  ")) {
                    Some((_, above)) => *above += &format!(" {text}"),
                    None => labelled.push((line, text.into())),
                }
            }
            let text = (body..end).map(|line| layout.line(line)).collect::<Vec<_>>().join("\n");
            let fields = fields_of(&labelled);
            let title = fields.get("title").cloned().unwrap_or_default();
            self.offer_item(head, first, fields, text.trim_matches('\n'));
            self.account.left_out.push(Remark::on(first..=end - 1, format!("the text titled \"{title}\"")));
            lines.extend(first..end);
        }
        self.account.own_lines.extend(&lines);
        Ok(lines)
    }

    /// Offers each row of a table, or else all the text under the block's heading.
    pub(super) fn offer(&mut self, block: &Block) {
        if let Shape::Table(table) = &block.shape {
            for row in table.rows.iter().filter(|row| !row.cells.is_empty()) {
                let labels = table.header.iter().map(|heading| unmarked(heading).0.to_lowercase());
                let cells = row.cells.iter().map(|cell| self.in_full(row.line, cell)).collect::<Vec<_>>();
                self.offer_item(block, row.line, labels.zip(cells).collect(), "");
            }
        }
        for heading in block
            .headings
            .iter()
            .filter(|heading| !heading.is_label())
            .map(Some)
            .chain(block.headings.is_empty().then_some(None))
        {
            let line = heading.map_or(1, |heading| heading.line);
            if self.offered.insert(line) {
                let above = Block {
                    headings: block.headings.iter().filter(|own| own.line <= line).cloned().collect(),
                    shape: Shape::Notes,
                    lines: line..=line,
                };
                self.offer_item(&above, line, BTreeMap::new(), &self.layout.text_under(heading));
            }
        }
    }

    fn offer_item(&mut self, block: &Block, line: usize, fields: BTreeMap<String, String>, text: &str) {
        let headings = block
            .headings
            .iter()
            .map(|heading| crate::words::text::one_line(self.layout.line(heading.line)))
            .collect();
        let item = Item { office: String::new(), headings, fields, text: text.into() };
        self.account.statements.push(Statement {
            is_new: false,
            line,
            order: Order::Open(Opening::Item(item)),
            keeper: None,
        });
    }
}
