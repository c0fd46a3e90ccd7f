//! Makes a new game.

mod starts;

use super::Books;
use super::books::CodeShelf;
use super::desk::{self, Desk, Loader, Terms, TryOut};
use crate::config::{self, Config, Forum};
use crate::contract::{Source, bundled};
use crate::game::{Entry, Genesis, Order};
use crate::offices::reports::{self, Dated, Records, Use};
use crate::offices::tables::{self, Rule};
use crate::store::{self, Store, meta};
use crate::words::time::Time;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;

const BRIEF: &str = "weekly_mail = \"brief\"              # one short mail on Monday, or else \"reports\"";
const QUIET: &str = "shadow = true                      # only the officer gets mail";

/// What a game starts with.
#[derive(Default)]
pub struct Founding {
    /// The home nomic.
    pub name: String,
    pub fora: Vec<Forum>,
    pub contracts: Vec<Source>,
    pub rules: Vec<Rule>,
    pub layout: Option<tables::RulesetLayout>,
    pub at: Time,
    /// Makes its chance repeatable, for plays and the demo. A real game has none.
    pub seed: Option<String>,
    /// If it keeps only some offices, the ids of the contracts that just follow what others keep.
    pub background: Option<Vec<String>>,
    /// Its first entry after the start, and the contracts that this installs.
    pub orders: Vec<Order>,
    pub later_contracts: Vec<Source>,
    /// What `found_by` adds to it.
    pub founders_start: Option<String>,
    pub is_among_friends: bool,
    /// What `narrow_to` keeps of it.
    pub offices_start: Option<String>,
    /// Which rules its offices play by, for someone who named no game.
    pub rules_note: Option<String>,
}

impl Founding {
    /// One of the bundled games.
    pub fn of(game: &str, at: Time) -> Result<Self> {
        let starter = bundled::game(game)?;
        let mut rules = Vec::new();
        for path in &starter.rules {
            let text = bundled::file(path).with_context(|| format!("there is no bundled file {path}"))?;
            rules.extend(tables::rules(text.as_bytes()).with_context(|| format!("in {path}"))?);
        }
        let contracts = starter.contracts.iter().map(|id| starts::contract(id)).collect::<Result<_>>()?;
        Ok(Self {
            name: starter.name,
            fora: starter.fora,
            contracts,
            rules,
            at,
            orders: starts::settings(&starter.set, ""),
            founders_start: starter.founder,
            offices_start: starter.office,
            ..Self::default()
        })
    }

    /// Fills a folder with a new game. If that fails, it leaves no game behind.
    pub fn create(self, folder: &Path, try_out: TryOut) -> Result<Books> {
        Ok(self.create_from(Vec::new(), folder, try_out)?.0)
    }

    /// As `create`, with the officer's records loaded at the start. Gives what was made of each.
    pub fn create_from(
        self,
        records: Vec<(String, Records)>,
        folder: &Path,
        try_out: TryOut,
    ) -> Result<(Books, Vec<desk::Source>)> {
        if [config::FILE, store::FILE].iter().any(|name| folder.join(name).exists()) {
            bail!("{} already holds a game; choose another folder", folder.display());
        }
        let mut text = config::starter(&self.name, &self.fora);
        if self.is_among_friends {
            text = text.replacen("\n\n[", &format!("\n{BRIEF}\n\n["), 1);
        }
        let config = Config { folder: folder.into(), ..Config::parse(&text)? };
        let background = self.background.clone();
        let draft = self.found(config, try_out)?;
        let sources = match records.is_empty() {
            true => Vec::new(),
            false => Loader::over(&draft).load(records, &Terms::default())?.1,
        };
        let text =
            background.map_or(Ok(text.clone()), |background| for_an_office(&draft, &text, &background))?;
        make_maildirs(folder)?;
        draft.store().copy_to(&folder.join(store::FILE))?;
        fs::write(folder.join(config::FILE), text)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok((Books::open(folder, try_out)?, sources))
    }

    /// The date of the latest of some reports that is of an office which the game will keep.
    pub fn date_of_own(self, records: &[(String, Records)], try_out: TryOut) -> Result<Option<Dated>> {
        let (books, mut dates) = (self.in_memory(try_out)?, Vec::new());
        books.read(|| {
            let (book, remit) = (books.game().rulebook()?, books.game().remit()?);
            for (_, records) in records {
                let Records::Report(layout) = records else { continue };
                let account = reports::read(layout, books.game(), None, Use::Load)?;
                let report = account.report.as_ref().and_then(|name| book.report(name));
                let is_kept =
                    report.is_some_and(|report| remit.as_ref().is_none_or(|remit| remit.covers(&report.by)));
                dates.extend(account.date.filter(|_| is_kept));
            }
            Ok(dates.into_iter().max_by_key(|date| date.last))
        })
    }

    /// A game with no folder, which lasts as long as its books.
    pub fn in_memory(self, try_out: TryOut) -> Result<Books> {
        let config = Config::parse(&config::starter(&self.name, &self.fora))?;
        self.found(config, try_out)
    }

    fn found(self, config: Config, try_out: TryOut) -> Result<Books> {
        let books = Books::new(config, Store::in_memory()?, try_out);
        let (store, shelf) = (books.store(), CodeShelf::over(&books));
        for name in [meta::BEGAN, meta::CLOCK] {
            meta::set_time(store, name, self.at)?;
        }
        for name in ["id", "sealed", "hidden"] {
            let seed =
                self.seed.as_ref().map_or_else(meta::fresh_seed, |seed| Ok(format!("{seed}-{name}")))?;
            let length = if name == "id" { 12 } else { usize::MAX };
            meta::set(
                store,
                &format!("{}{name}", meta::SEED),
                &seed.chars().take(length).collect::<String>(),
            )?;
        }
        let mut nomics = vec![self.name];
        for forum in &self.fora {
            nomics.extend(Some(forum.nomic.clone()).filter(|nomic| !nomics.contains(nomic)));
        }
        let contracts =
            self.contracts.into_iter().map(|source| shelf.keep_code(source)).collect::<Result<_>>()?;
        let (rules, background) = (serde_json::to_value(self.rules)?, self.background);
        let genesis = Entry::Genesis(Genesis {
            nomics,
            contracts,
            rules,
            layout: serde_json::to_value(self.layout)?,
            background,
        });
        books.write(|| books.enter(self.at, &genesis))?;
        self.later_contracts.into_iter().try_for_each(|source| shelf.keep_code(source).map(drop))?;
        if !self.orders.is_empty() {
            Desk::over(&books).order(&Terms::default(), || Ok(self.orders))?;
        }
        Ok(books)
    }
}

/// A new game's configuration, made quiet.
fn for_an_office(books: &Books, text: &str, background: &[String]) -> Result<String> {
    let mut text = text.replacen("\n\n[", &format!("\n{QUIET}\n\n["), 1);
    text += "\n# Other officers publish these.\n[report]\n";
    for report in &books.read(|| books.game().rulebook())?.reports {
        if background.contains(&report.by.id) {
            text += &format!("{}.every = \"never\"\n", report.name);
        }
    }
    Ok(text)
}

pub fn make_maildirs(folder: &Path) -> Result<()> {
    for maildir in ["inbox", "outbox"] {
        for part in ["cur", "new", "tmp"] {
            let path = folder.join(maildir).join(part);
            fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        }
    }
    Ok(())
}
