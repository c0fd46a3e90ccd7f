//! The rules and contracts: a list of them, and one page with all their texts to search.

use super::cards::listed;
use super::{Site, merge};
use crate::words::names;
use anyhow::Result;
use serde_json::{Value, json};

impl Site<'_> {
    pub(super) fn write_library(&self, has_new_texts: bool) -> Result<()> {
        let (book, mut cards) = (self.game.rulebook()?, self.index.searched_cards()?);
        let coded: Vec<_> = book.contracts.iter().filter(|contract| !contract.status.from_text).collect();
        cards.retain(|card| !coded.iter().any(|contract| contract.title == card.name));
        cards.sort_by(|left, right| names::natural(&left.name, &right.name));
        let (mut texts, mut contracts) = (Vec::new(), Vec::new());
        for card in cards {
            let text = has_new_texts.then(|| self.index.searched_text(&card.name)).transpose()?;
            let mut card = listed(card);
            merge(&mut card, json!({ "text": text }));
            texts.push(card);
        }
        for contract in coded {
            let own = contract.code.source.text().filter(|_| has_new_texts);
            let agreed =
                has_new_texts.then(|| self.index.searched_text(&contract.title)).transpose()?.flatten();
            contracts.push(json!({
                "title": self.present().named(&contract.title)?, "summary": contract.code.declared.heading.summary,
                "suspended": contract.status.suspended.is_some(),
                "markdown": own.map(|text| self.game.with_figures(contract, text)).transpose()?,
                "text": agreed.filter(|agreed| Some(agreed.trim()) != own.map(str::trim)),
            }));
        }
        let context: Value =
            json!({ "classes": self.class_lists()?, "contracts": contracts, "texts": texts });
        if has_new_texts {
            self.page("search.html", "search", context.clone())?;
        }
        self.page("library.html", "library", context)
    }
}
