//! The commands that show the game and change nothing.

use crate::clerk::Books;
use crate::clerk::books::History;
use crate::clerk::desk::Rulings;
use crate::clerk::publishing::Reporter;
use crate::cli::{Context, output};
use crate::contract::Stop;
use crate::game::{Outcome, Profile, Step, StepKind, written};
use crate::report::{self, Described};
use crate::store::steps;
use crate::words::names::{counted, fold};
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Shows a person's or thing's switches and assets
    Show {
        name: String,
        #[command(flatten)]
        moment: Moment,
    },
    /// Lists every act and its outcome, oldest first
    Log(Filter),
    /// Lists every intent, oldest first
    Intents {
        /// Only those that are pending or ready
        #[arg(long)]
        open: bool,
        #[command(flatten)]
        moment: Moment,
    },
    /// Prints a report as of the game clock, or lists the reports
    Report {
        name: Option<String>,
        #[command(flatten)]
        moment: Moment,
    },
    /// Rebuilds the state from the journal, and fails unless that gives the stored state
    Verify {
        /// Also play every entry again
        #[arg(long)]
        deep: bool,
    },
}

#[derive(clap::Args)]
pub struct Moment {
    /// As the game stood then
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    as_of: Option<Time>,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only this person's acts
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    #[arg(long, value_delimiter = ',')]
    outcome: Vec<Outcome>,
    /// Only acts under this contract
    #[arg(long, value_name = "NAME")]
    contract: Option<String>,
    /// Only the acts of one message, by its Message-ID or the id of one of its acts
    #[arg(long, value_name = "ID")]
    message: Option<String>,
    /// Only acts whose text holds these words
    #[arg(long, value_name = "WORDS")]
    text: Option<String>,
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    since: Option<Time>,
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    until: Option<Time>,
    /// Only the last N
    #[arg(long, value_name = "N")]
    last: Option<usize>,
    /// Duties and publications too
    #[arg(long)]
    all: bool,
    /// With each act's effects
    #[arg(long)]
    effects: bool,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let game = books.game();
        match self {
            Self::Show { name, moment } => context.show(
                &books.as_of(moment.as_of, || game.profile(&name, true).map_err(Stop::into_error))?,
                profile,
            ),
            Self::Log(filter) => {
                context.show(&books.read(|| filter.apply(&books))?, |acts| log(acts, filter.effects))
            }
            Self::Intents { open, moment } => context.show(
                &books.as_of(moment.as_of, || game.intents(open).map_err(Stop::into_error))?,
                |intents| {
                    let rows = intents.iter().map(|intent| {
                        let tally = format!("{}:{}", intent.supporters.len(), intent.objectors.len());
                        let (status, action) = (
                            written(&serde_json::json!(intent.status)),
                            format!("{}, {}", intent.text, intent.terms),
                        );
                        vec![
                            intent.number.to_string(),
                            intent.by.clone(),
                            status,
                            tally,
                            time::spoken(intent.opens),
                            time::spoken(intent.closes),
                            action,
                        ]
                    });
                    output::table(
                        &["#", "By", "Status", "For:against", "From", "To", "Action"],
                        rows,
                        "There are no intents.",
                    )
                },
            ),
            Self::Report { name: Some(name), moment } => context.show(
                &books.as_of(moment.as_of, || {
                    Reporter::over(&books).issue(&name, Reporter::over(&books).note(&name)?)
                })?,
                |issue| output::report(&issue.body),
            ),
            Self::Report { name: None, moment } => {
                let book = books.as_of(moment.as_of, || game.rulebook())?;
                let rows = || {
                    book.reports
                        .iter()
                        .map(|report| vec![report.name.clone(), report.office.clone(), report.title.clone()])
                };
                let listed = book.reports.iter().map(|report| serde_json::json!({ "name": report.name, "office": report.office, "title": report.title }));
                context.show(&listed.collect::<Vec<_>>(), |_| {
                    output::table(&["Name", "Office", "Title"], rows(), "There are no reports.")
                })
            }
            Self::Verify { deep } => context.show(&History::over(&books).verify(deep)?, |verified| {
                format!(
                    "The journal's {} give the stored state of {}.",
                    counted(verified.steps, "step"),
                    counted(verified.rows, "row")
                )
            }),
        }
    }
}

impl Filter {
    fn apply(&self, books: &Books) -> Result<Vec<Described>> {
        let game = books.game();
        let actor = self
            .actor
            .as_ref()
            .map(|name| game.member(name, "holder").map_err(Stop::into_error))
            .transpose()?;
        let contract = self
            .contract
            .as_ref()
            .map(|name| game.contract_called(name).map_err(Stop::into_error))
            .transpose()?;
        let message = self.message.as_ref().map(|name| Rulings::over(books).mail_named(name)).transpose()?;
        let words = self.text.as_deref().map(fold);
        let passes = |step: &Step| {
            (self.all
                || step.outcome == Outcome::Held
                || !matches!(step.kind, StepKind::Duty | StepKind::Record))
                && (self.outcome.is_empty() || self.outcome.contains(&step.outcome))
                && (actor.is_none() || step.actor == actor)
                && contract.as_ref().is_none_or(|contract| step.contract.as_ref() == Some(&contract.id))
                && message.as_ref().is_none_or(|mail| step.message_id.as_ref() == Some(&mail.message_id))
                && words.as_ref().is_none_or(|words| fold(&step.text).contains(words))
        };
        let mut acts = Vec::new();
        steps::each_between(
            books.store(),
            self.since.unwrap_or_default(),
            self.until.unwrap_or(game.now()),
            |step| {
                if passes(&step) {
                    acts.extend(report::described(game, std::slice::from_ref(&step), step.actor.as_deref())?);
                }
                Ok(())
            },
        )?;
        Ok(acts.split_off(acts.len().saturating_sub(self.last.unwrap_or(usize::MAX))))
    }
}

fn profile(profile: &Profile) -> String {
    let switches =
        profile.switches.iter().map(|(name, value)| vec![String::new(), name.clone(), written(value)]);
    let assets =
        profile.assets.iter().map(|(asset, count)| vec![String::new(), asset.clone(), count.to_string()]);
    let section = |title: &str, rows: Vec<Vec<String>>| {
        if rows.is_empty() {
            String::new()
        } else {
            format!("\n{}\n{}\n", output::heading(title), text::table(&rows))
        }
    };
    format!(
        "{}\n{}{}",
        output::heading(&text::printable(&profile.name)),
        section("Switches", switches.collect()),
        section("Assets", assets.collect())
    )
}

pub fn log(acts: &[Described], with_effects: bool) -> String {
    let rows = acts.iter().flat_map(|act| {
        let actor = act.actor.clone().unwrap_or_else(|| {
            format!("({})", if act.kind == StepKind::Act { "stranger" } else { act.kind.name() })
        });
        let row =
            vec![act.id.clone(), time::spoken(act.time), actor, act.outcome.name().into(), act.wording()];
        let details = act
            .reason
            .iter()
            .chain(act.effects.iter().chain(&act.remarks).chain(&act.notes).filter(move |_| with_effects));
        [row]
            .into_iter()
            .chain(details.map(|line| [vec![String::new(); 4], vec![format!("  {line}")]].concat()))
    });
    output::table(&["Act", "Time", "By", "Outcome", "Text"], rows, "There are no such acts.")
}
