//! Renders and writes pages on a second thread, in order, while the first gathers what the next ones show.

use super::folder::Folder;
use crate::report::at_fault;
use anyhow::{Result, anyhow};
use minijinja::{Environment, Value};
use std::sync::mpsc::{self, SyncSender};
use std::{panic, thread};

const JOBS_AHEAD: usize = 8;
/// As the main thread has, for deeply nested templates.
const STACK_BYTES: usize = 8 << 20;

pub enum Job {
    Render { path: String, template: String, context: Value },
    Write { path: String, text: String },
    Remove { path: String },
}

pub struct Press(SyncSender<Job>);

impl Press {
    /// Returns once all the jobs that `work` gave are done. With its result comes why the first page that failed did so.
    pub fn run<T>(
        folder: &Folder,
        templates: &Environment,
        work: impl FnOnce(Self) -> Result<T>,
    ) -> Result<(T, Option<String>)> {
        let (sender, jobs) = mpsc::sync_channel(JOBS_AHEAD);
        thread::scope(|scope| {
            let printer = thread::Builder::new().stack_size(STACK_BYTES);
            let printer = printer.spawn_scoped(scope, || print(jobs, folder, templates))?;
            let result = work(Self(sender));
            // If both failed, this is the cause.
            let fault = printer.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
            Ok((result?, fault))
        })
    }

    pub fn give(&self, job: Job) -> Result<()> {
        self.0.send(job).map_err(|_| anyhow!("pages are no longer being written"))
    }
}

fn print(jobs: mpsc::Receiver<Job>, folder: &Folder, templates: &Environment) -> Result<Option<String>> {
    let mut fault = None;
    for job in jobs {
        match job {
            Job::Render { path, template, context } => {
                let text = templates.get_template(&template).and_then(|template| template.render(context));
                let text = text.map_err(at_fault).unwrap_or_else(|error| {
                    fault.get_or_insert_with(|| {
                        format!("the other pages are written, but not {path}: {error}")
                    });
                    "This page could not be written.\n".into()
                });
                // Escaped slashes are needless, and defeat link checkers.
                folder.write(&path, &text.replace("&#x2f;", "/"))?;
            }
            Job::Write { path, text } => folder.write(&path, &text)?,
            Job::Remove { path } => folder.remove(&path)?,
        }
    }
    Ok(fault)
}
