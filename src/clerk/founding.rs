//! Makes a new game.

use super::{Clerk, Terms};
use crate::config::{self, Config, Forum};
use crate::contract::{Code, Source, bundled};
use crate::game::{Entry, Genesis, Order, Records};
use crate::store::{self, Store, meta};
use crate::tables::{self, Rule};
use crate::words::time::Time;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;
use std::rc::Rc;

const QUIET: &str = "shadow = true                      # only the officer gets mail";

/// What a game starts with.
#[derive(Default)]
pub struct Founding {
    /// The home nomic.
    pub name: String,
    pub fora: Vec<Forum>,
    pub contracts: Vec<Source>,
    pub rules: Vec<Rule>,
    pub at: Time,
    /// Makes its chance repeatable, for plays and the demo. A real game has none.
    pub seed: Option<String>,
    /// If it keeps only some offices, the ids of the contracts that just follow what others keep.
    pub background: Option<Vec<String>>,
    /// Its first entry after the start, and the contracts that this installs.
    pub orders: Vec<Order>,
    pub later_contracts: Vec<Source>,
}

impl Founding {
    /// One of the bundled games.
    pub fn of(game: &str, at: Time) -> Result<Self> {
        let starter = bundled::game(game)?;
        let contract = |id: &String| {
            bundled::contract(id).with_context(|| format!("no bundled contract is called {id}"))
        };
        let mut rules = Vec::new();
        for path in &starter.rules {
            let text = bundled::file(path).with_context(|| format!("there is no bundled file {path}"))?;
            rules.extend(tables::rules(text.as_bytes()).with_context(|| format!("in {path}"))?);
        }
        let contracts = starter.contracts.iter().map(contract).collect::<Result<_>>()?;
        Ok(Self { name: starter.name, fora: starter.fora, contracts, rules, at, ..Self::default() })
    }
}

impl Clerk {
    /// Fills a folder with a new game. If that fails, it leaves no game behind.
    pub fn create(folder: &Path, founding: Founding) -> Result<Self> {
        if [config::FILE, store::FILE].iter().any(|name| folder.join(name).exists()) {
            bail!("{} already holds a game; choose another folder", folder.display());
        }
        let text = config::starter(&founding.name, &founding.fora);
        let config = Config { folder: folder.into(), ..Config::parse(&text)? };
        let background = founding.background.clone();
        let draft = Self::over(config, Store::in_memory()?).found(founding)?;
        let text =
            background.map_or(Ok(text.clone()), |background| draft.for_an_office(&text, &background))?;
        make_maildirs(folder)?;
        draft.store.copy_to(&folder.join(store::FILE))?;
        fs::write(folder.join(config::FILE), text)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        Self::open(folder)
    }

    /// A game with no folder, which lasts as long as the clerk.
    pub fn in_memory(founding: Founding) -> Result<Self> {
        let config = Config::parse(&config::starter(&founding.name, &founding.fora))?;
        Self::over(config, Store::in_memory()?).found(founding)
    }

    fn found(self, founding: Founding) -> Result<Self> {
        let store = &self.store;
        for name in [meta::BEGAN, meta::CLOCK] {
            meta::set_time(store, name, founding.at)?;
        }
        for name in ["id", "sealed", "hidden"] {
            let seed =
                founding.seed.as_ref().map_or_else(meta::fresh_seed, |seed| Ok(format!("{seed}-{name}")))?;
            let length = if name == "id" { 12 } else { usize::MAX };
            meta::set(
                store,
                &format!("{}{name}", meta::SEED),
                &seed.chars().take(length).collect::<String>(),
            )?;
        }
        let mut nomics = vec![founding.name];
        for forum in &founding.fora {
            nomics.extend(Some(forum.nomic.clone()).filter(|nomic| !nomics.contains(nomic)));
        }
        let contracts =
            founding.contracts.into_iter().map(|source| self.keep_code(source)).collect::<Result<_>>()?;
        let (rules, background) = (serde_json::to_value(founding.rules)?, founding.background);
        let genesis = Entry::Genesis(Genesis { nomics, contracts, rules, background });
        self.write(|| self.enter(founding.at, &genesis))?;
        founding.later_contracts.into_iter().try_for_each(|source| self.keep_code(source).map(drop))?;
        if !founding.orders.is_empty() {
            self.order(&Terms::default(), || Ok(founding.orders))?;
        }
        Ok(self)
    }

    /// A new game's configuration, made quiet.
    fn for_an_office(&self, text: &str, background: &[String]) -> Result<String> {
        let mut text = text.replacen("\n\n[", &format!("\n{QUIET}\n\n["), 1);
        text += "\n# Other officers publish these.\n[report]\n";
        for report in &self.read(|| self.game.rulebook())?.reports {
            if background.contains(&report.by.id) {
                text += &format!("{}.every = \"never\"\n", report.name);
            }
        }
        Ok(text)
    }

    /// Examines a contract's files and stores them. Gives their digest.
    pub fn keep_code(&self, source: Source) -> Result<String> {
        let code = Code::examine(source)?;
        self.store.keep_code(&code)?;
        self.mark_if_bundled(&code)?;
        Ok(code.digest)
    }

    /// The code of a running contract, or any stored code by at least `digits` of its digest.
    pub fn code_named(&self, name: &str, digits: usize) -> Result<Rc<Code>> {
        if let Some(running) = self.game.rulebook()?.contract(name) {
            return Ok(running.code.clone());
        }
        let start = name.to_lowercase().trim_start_matches("code ").to_owned();
        let digest = self.store.digest_starting(&start)?.filter(|_| start.len() >= digits);
        self.store.code(&digest.with_context(|| {
            format!("{name} is neither a running contract nor {digits} digits of a digest")
        })?)
    }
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
