//! The commands for published reports and the claims of error against them.

use crate::clerk::Books;
use crate::clerk::publishing::{Publisher, Ratifier, Reporter};
use crate::cli::{Context, output};
use crate::game::ClaimStatus;
use crate::store::publications::{self, Published};
use crate::words::time;
use anyhow::Result;
use serde_json::{Value, json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Sends reports to the list now
    Publish {
        #[arg(required = true, value_name = "REPORT")]
        reports: Vec<String>,
    },
    /// Puts a note of yours at the top of a report's next issue
    Note {
        report: String,
        /// Leave it out to remove the note
        text: Option<String>,
    },
    /// Lists the published reports, or prints one
    Publications { number: Option<i64> },
    /// Sends a report that waits for approval
    Approve {
        /// From `publications`
        number: i64,
    },
    /// Drops a report that waits for approval
    Withhold {
        /// From `publications`
        number: i64,
    },
    /// Lists the claims of error
    Claims,
    /// Denies a claim of error, in public
    Deny {
        /// From `claims`
        claim: u64,
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Publishes a report again as of its own time, which answers its claims of error
    Revise {
        /// From `publications`, or "all" for each that a ruling has made wrong
        #[arg(value_name = "NUMBER", value_parser = number_or_all)]
        number: std::option::Option<i64>,
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
}

/// Its field's type is spelt in full, so that clap takes `None` as a value and still requires one.
fn number_or_all(text: &str) -> Result<Option<i64>, std::num::ParseIntError> {
    if text.eq_ignore_ascii_case("all") { Ok(None) } else { text.parse().map(Some) }
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let queued = |batch: &[Published]| {
            let data: Vec<Value> = batch
                .iter()
                .map(|published| json!({ "number": published.entry, "subject": published.subject }))
                .collect();
            context.show(&data, |_| {
                batch
                    .iter()
                    .map(|published| {
                        format!(
                            "Report {} is queued for `nomicd run` to send: {}\n",
                            published.entry, published.subject
                        )
                    })
                    .collect()
            })
        };
        match self {
            Self::Publish { reports } => queued(&Publisher::over(&books).publish(&reports)?),
            Self::Note { report, text } => Reporter::over(&books).set_note(&report, text.as_deref()),
            Self::Approve { number } => queued(&[Publisher::over(&books).approve(number, true)?]),
            Self::Withhold { number } => Publisher::over(&books).approve(number, false).map(drop),
            Self::Deny { claim, why } => {
                Publisher::over(&books).answer_claim(claim, ClaimStatus::Denied, why)
            }
            Self::Revise { number, why } => {
                queued(&Publisher::over(&books).revise_each(number.as_slice(), why)?)
            }
            Self::Publications { number: None } => books.read(|| list(context, &books)),
            Self::Publications { number: Some(number) } => {
                let published = publications::get(books.store(), number)?
                    .ok_or_else(|| anyhow::anyhow!("no report has the number {number}"))?;
                context.show(&json!({ "subject": published.subject, "body": published.body }), |_| {
                    output::report(&published.body)
                })
            }
            Self::Claims => context.show(&books.read(|| books.game().claims())?, |claims| {
                let rows = claims.iter().map(|claim| {
                    let against = format!("{} ({})", claim.publication, claim.report);
                    vec![
                        claim.number.to_string(),
                        time::spoken(claim.time),
                        claim.by.clone(),
                        against,
                        claim.status.name().into(),
                        claim.text.clone(),
                    ]
                });
                output::table(
                    &["#", "Time", "By", "Report", "Status", "Claim"],
                    rows,
                    "There are no claims of error.",
                )
            }),
        }
    }
}

fn list(context: &Context, books: &Books) -> Result<()> {
    let (mut data, mut rows) = (Vec::new(), Vec::new());
    for published in publications::after(books.store(), 0)? {
        let ratification = Ratifier::over(books).ratification_of(published.entry)?;
        let status = Ratifier::over(books).standing_of(&published)?;
        let by = ratification.map(|ruling| format!(" (ruling {ruling})")).unwrap_or_default();
        rows.push(vec![
            published.entry.to_string(),
            published.report.clone(),
            time::spoken(published.time),
            format!("{status}{by}"),
        ]);
        data.push(json!({ "number": published.entry, "report": published.report, "as_of": published.time, "status": status, "ratification": ratification }));
    }
    context.show(&data, |_| {
        output::table(&["#", "Report", "As of", "Status"], rows, "No report has been published.")
    })
}
