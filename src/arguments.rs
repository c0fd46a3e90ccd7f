//! The officer's instructions as words, which the command line and plays both take.

use crate::clerk::desk::Teaching;
use crate::clerk::desk::{Decision, Instruction, Terms, Written};
use crate::contract::Source;
use crate::game::Order;
use crate::mail::{charset, normalised};
use crate::offices::reports::Records;
use crate::offices::tables;
use crate::words::text::one_line;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Where the files and contracts that a command names are found.
pub trait Files {
    /// "-" is the command's input.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
    fn contract(&self, name: &str) -> Result<Source>;
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Creates assets in someone's possession
    Grant(Amount),
    /// Destroys assets in someone's possession
    Revoke(Amount),
    /// Moves assets from one owner to another, even fixed ones
    Transfer {
        from: String,
        to: String,
        #[arg(allow_negative_numbers = true)]
        count: i64,
        #[arg(required = true)]
        asset: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Sets a switch; "nothing" puts it back to its default
    Set {
        holder: String,
        switch: String,
        #[arg(allow_negative_numbers = true)]
        value: String,
        #[command(flatten)]
        flags: Flags,
    },
    /// Stops a contract's code from running; its acts are held
    Suspend(Named),
    /// Lets a suspended contract run again
    Resume(Named),
    /// Adds an address to a person's, or removes one
    Address {
        person: String,
        address: lettre::Address,
        #[arg(long)]
        remove: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Starts a bundled contract by name, or by path one in a folder or an office in a .toml file
    Install {
        contract: String,
        /// Its first party
        #[arg(long, value_name = "NAME")]
        founder: Option<String>,
        /// Without the rules' authority, as when its own parties adopt code
        #[arg(long)]
        confined: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Enters officers' reports, or tables of balances, switches, players, open intents or next numbers
    Load {
        /// A report in plain text, or CSV or TSV whose header says what it holds: "owner, asset, count" for balances
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Carries out a text that was adopted elsewhere, or your own changes to the ruleset
    Apply {
        /// The text; "-" is standard input
        file: PathBuf,
        /// What the history names as the cause: "Proposal 9400"
        #[arg(long = "as", value_name = "NAME")]
        name: String,
        /// Its adoption index, which gives its power
        #[arg(long, value_name = "N", default_value_t = 1.0)]
        ai: f64,
        /// Its title, for a new rule that has none
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Rules that acts did nothing, and replays history from there
    Void(Acts),
    /// Rules that an act meant TEXT, and replays history from there
    Restate {
        /// An id from `log`
        act: String,
        text: String,
        /// Also teach that its words mean TEXT from now on
        #[arg(long)]
        always: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Teaches that a wording means a sentence from now on; --dry-run only shows its effect on past mail
    Teach {
        /// With a <word> for each slot: "I yeet <what> at <whom>"
        #[arg(value_name = "PATTERN")]
        wording: String,
        /// What it means, with the same slots: "I transfer <what> to <whom>."
        #[arg(value_name = "SENTENCE", required_unless_present = "talk")]
        meaning: Option<String>,
        /// It is no act
        #[arg(long, conflicts_with = "meaning")]
        talk: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Rules that held sentences were no acts
    Dismiss(Acts),
    /// Rules that held acts work; you then enter their effects with grant, revoke, transfer and set
    Accept(Acts),
    /// Rules that messages in doubt are real, and count
    Admit(Acts),
    /// Adds an act that was overlooked in a message
    Add {
        /// Its Message-ID, or the id of one of its acts
        message: String,
        text: String,
        #[command(flatten)]
        flags: Flags,
    },
    /// Moves a late message to its true time
    Move {
        /// Its Message-ID, or the id of one of its acts
        message: String,
        /// [default: its stamp]
        #[arg(value_name = "TIME", value_parser = time::parse)]
        to: Option<Time>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Takes back rulings, ratifications or taught wordings
    Undo {
        #[arg(required = true, value_name = "RULING")]
        rulings: Vec<i64>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Makes one ruling of a file of decisions, one to a line: "void 12.1", "restate 14.2 TEXT"
    Rule {
        file: PathBuf,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(clap::Args)]
pub struct Amount {
    owner: String,
    #[arg(allow_negative_numbers = true)]
    count: i64,
    #[arg(required = true)]
    asset: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Named {
    contract: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Acts {
    /// An id from `log`, or the number before its dot for all of a message's acts
    #[arg(required = true, value_name = "ACT")]
    acts: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Flags {
    /// When it takes effect [default: the game clock]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    at: Option<Time>,
    /// The reason, for the journal and the next report
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Replay history even if this version of nomicd plays it differently
    #[arg(long)]
    force: bool,
}

impl From<Flags> for Terms {
    fn from(Flags { at, why, dry_run, force }: Flags) -> Self {
        Self { at, why, dry_run, force, deputy: None }
    }
}

impl Command {
    pub fn instruction(self, place: &impl Files) -> Result<(Instruction, Terms)> {
        let order = |order, flags: Flags| (Instruction::Order(order), flags.into());
        let rule = |decisions, flags: Flags| (Instruction::Rule(decisions), flags.into());
        let each = |Acts { acts, flags }, decide: fn(String) -> Decision| {
            rule(acts.into_iter().map(decide).collect(), flags)
        };
        Ok(match self {
            Self::Grant(Amount { owner, count, asset, flags }) => {
                order(Order::Grant { owner, count, asset: asset.join(" ") }, flags)
            }
            Self::Revoke(Amount { owner, count, asset, flags }) => {
                order(Order::Revoke { owner, count, asset: asset.join(" ") }, flags)
            }
            Self::Transfer { from, to, count, asset, flags } => {
                order(Order::Transfer { from, to, count, asset: asset.join(" ") }, flags)
            }
            Self::Set { holder, switch, value, flags } => order(Order::Set { holder, switch, value }, flags),
            Self::Suspend(Named { contract, flags }) => order(Order::Suspend { contract }, flags),
            Self::Resume(Named { contract, flags }) => order(Order::Resume { contract }, flags),
            Self::Address { person, address, remove, flags } => {
                let address = address.to_string().to_lowercase();
                match remove {
                    true => order(Order::RemoveAddress { person, address }, flags),
                    false => order(Order::AddAddress { person, address }, flags),
                }
            }
            Self::Install { contract, founder, confined, flags } => {
                (Instruction::Install { source: place.contract(&contract)?, founder, confined }, flags.into())
            }
            Self::Load { files, flags } => {
                let named = |file: &PathBuf| Ok((file.display().to_string(), records_in(file, place)?));
                (Instruction::Load(files.iter().map(named).collect::<Result<_>>()?), flags.into())
            }
            Self::Apply { file, name, ai, title, flags } => {
                let text =
                    tables::decoded(&place.read(&file)?).with_context(|| format!("in {}", file.display()))?;
                ensure!(ai.is_finite() && ai > 0.0, "an adoption index is a number above 0, not {ai}");
                ensure!(!name.trim().is_empty(), "`--as` needs a name, such as \"Proposal 9400\"");
                order(
                    Order::Apply { name: one_line(&name), text: normalised(&text).into(), ai, title },
                    flags,
                )
            }
            Self::Void(acts) => each(acts, Decision::Void),
            Self::Dismiss(acts) => each(acts, Decision::Dismiss),
            Self::Accept(acts) => each(acts, Decision::Accept),
            Self::Admit(acts) => each(acts, Decision::Admit),
            Self::Teach { wording, meaning, flags, .. } => {
                (Instruction::Teach(Teaching { wording, meaning }), flags.into())
            }
            Self::Restate { act, text, always: true, flags } => {
                (Instruction::RestateAlways { act, text }, flags.into())
            }
            Self::Restate { act, text, flags, .. } => rule(vec![Decision::Restate { act, text }], flags),
            Self::Add { message, text, flags } => rule(vec![Decision::Add { message, text }], flags),
            Self::Move { message, to, flags } => rule(vec![Decision::Move { message, to }], flags),
            Self::Undo { rulings, flags } => rule(rulings.into_iter().map(Decision::Undo).collect(), flags),
            Self::Rule { file, flags } => {
                let written =
                    decisions_in(&place.read(&file)?).with_context(|| format!("in {}", file.display()))?;
                rule(written.decisions, Flags { why: flags.why.or(written.why), ..flags })
            }
        })
    }
}

fn records_in(file: &Path, place: &impl Files) -> Result<Records> {
    Records::of(&place.read(file)?).with_context(|| format!("in {}", file.display()))
}

fn decisions_in(bytes: &[u8]) -> Result<Written> {
    let written = Written::parse(&charset::unlabelled(bytes))?;
    if let Some(line) = written.stray_lines.first() {
        bail!(
            "line {line} does not start with void, restate, dismiss, accept, admit, add, move, undo, why or #"
        );
    }
    ensure!(!written.decisions.is_empty(), "there is no decision");
    Ok(written)
}
