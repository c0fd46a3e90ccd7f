//! `nomicd init`.

use crate::clerk::founding::Founding;
use crate::cli::{Context, output};
use crate::game::Entrant;
use crate::offices::{declared, tables};
use crate::play;
use crate::words::names::listed;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result, ensure};
use std::path::PathBuf;

const AGORA: &str = "agora";

/// Makes a new game
#[derive(clap::Args)]
pub struct Init {
    /// The folder to make it in
    dir: PathBuf,
    /// agora (as in 2009), agora-2026, suber, cycle13, atomica, jenga or runners
    #[arg(long, value_name = "NAME", default_value = AGORA)]
    game: String,
    /// Keep just this office of a running nomic: one of the game's, treasuror, a .toml file that declares one, or a contract's folder
    #[arg(long, value_name = "NAME", conflicts_with = "founder")]
    office: Vec<String>,
    /// Begin among friends, with this first player (in agora, with The Grid and a kit for each): Ada, or "Ada <ada@example.org>"
    #[arg(long, value_name = "NAME", value_parser = founder)]
    founder: Option<Entrant>,
    /// What the nomic is called [default: as its game has it]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// A logical ruleset, or a table of number, title, power and text, in place of the starter rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// When the game begins; earlier mail never acts [default: now]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    at: Option<Time>,
}

fn founder(text: &str) -> Result<Entrant, String> {
    if !text.contains(['<', '@']) {
        return Ok(Entrant { name: text.into(), awaited: true, ..Entrant::default() });
    }
    let mailbox: lettre::message::Mailbox =
        text.parse().map_err(|_| "write it as \"Ada <ada@example.org>\"")?;
    let name = mailbox.name.unwrap_or_else(|| mailbox.email.user().into());
    Ok(Entrant { name, addresses: vec![mailbox.email.to_string().to_lowercase()], ..Entrant::default() })
}

impl Init {
    pub fn run(self, context: &Context) -> Result<()> {
        let founding = self.founding()?;
        let (name, began) = (founding.name.clone(), time::spoken(founding.at));
        let (folder, dir) = (context.folder.join(&self.dir), self.dir.display());
        let declarations: Vec<_> = founding.contracts.iter().flat_map(declared::files_of).collect();
        founding.create(&folder, play::try_out)?;
        output::remark(format_args!("{name} begins at {began} UTC."));
        let mut written = Vec::new();
        for (file, text) in declarations {
            if !folder.join(&file).exists() {
                std::fs::write(folder.join(&file), text)
                    .with_context(|| format!("cannot write {dir}/{file}"))?;
                written.extend(file.ends_with(".toml").then(|| format!("{dir}/{file}")));
            }
        }
        if !written.is_empty() {
            let (which, files) = (if written.len() == 1 { "the" } else { "an" }, listed(&written, "or"));
            output::remark(format_args!("To change {which} office, edit {files} and `install` it."));
        }
        if !self.office.is_empty() {
            output::remark(format_args!(
                "Enter the roster and the balances with `nomicd -C {dir} load`. \
                 While {dir}/nomicd.toml has `shadow = true`, only you get mail."
            ));
        }
        if let Some(Entrant { name, awaited: true, .. }) = &self.founder {
            output::remark(format_args!(
                "{name} gets an address from the first mail in that name, such as \"I register as {name}.\""
            ));
        }
        output::remark(format_args!(
            "Connect a mailbox with `nomicd -C {dir} setup`, then start `nomicd -C {dir} run`."
        ));
        Ok(())
    }

    fn founding(&self) -> Result<Founding> {
        let mut founding = Founding::of(&self.game, self.at.unwrap_or_else(time::wall_clock))?;
        if !self.office.is_empty() {
            founding.narrow_to(&self.office, self.rules.is_some())?;
        }
        if let Some(founder) = &self.founder {
            founding.found_by(founder.clone())?;
        }
        if let Some(name) = self.name.as_deref().map(str::trim) {
            let is_sister = founding
                .fora
                .iter()
                .any(|forum| forum.nomic != founding.name && forum.nomic.eq_ignore_ascii_case(name));
            ensure!(
                !name.is_empty() && !is_sister,
                "the nomic needs a name of its own, which {name:?} is not"
            );
            founding.rename(name);
        }
        if let Some(path) = &self.rules {
            let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            founding.rules = tables::rules(&bytes).with_context(|| format!("in {}", path.display()))?;
            founding.layout = tables::ruleset_layout(&bytes)?;
        }
        Ok(founding)
    }
}
