//! Notes what the daemon is doing, so that after a death it knows what it died of.
//!
//! The notes are outside the database, where neither a rollback nor a full disk can lose them.

use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

const FILE: &str = "nomicd.vigil";
/// Taken from the disk at the start, and then overwritten in place.
const ROOM: usize = 4096;
const MOST_DEATHS: u32 = 2;
const MOST_SUSPECTS: usize = 12;
pub const DIED_TWICE: &str = "the daemon died twice while working on it";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Reading the headers of a spooled message.
    Sorting(i64),
    Playing(i64),
    Duty(StepId),
    /// Some mail, by a name that is not used again on another day.
    Writing(String),
}

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    /// The innermost is last.
    doing: Vec<Task>,
    deaths: Vec<(Task, u32)>,
    /// Since when the database has been unwritable, and why.
    disk_fault: Option<(Time, String)>,
}

/// Outside the daemon it has no file, and so no memory.
#[derive(Default)]
pub struct Vigil {
    file: Option<File>,
    notes: RefCell<Notes>,
    heartbeat: Option<fn()>,
}

impl Vigil {
    /// Only the holder of the game's lock may call it. `heartbeat` is called as each task begins.
    pub fn keep(folder: &Path, heartbeat: fn()) -> Result<Self> {
        let (path, mut notes) = (folder.join(FILE), read(folder));
        if let Some(task) = std::mem::take(&mut notes.doing).pop() {
            tracing::warn!("the daemon last died during {}", serde_json::to_string(&task)?);
            let earlier = notes.deaths.extract_if(.., |(suspect, _)| *suspect == task).last();
            notes.deaths.insert(0, (task, earlier.map_or(1, |(_, deaths)| deaths + 1)));
            notes.deaths.truncate(MOST_SUSPECTS);
        }
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let vigil = Self { file: Some(file), notes: notes.into(), heartbeat: Some(heartbeat) };
        vigil.write(ROOM);
        Ok(vigil)
    }

    pub fn during<T>(&self, task: Task, work: impl FnOnce() -> Result<T>) -> Result<T> {
        ensure!(!self.fatal().contains(&task), DIED_TWICE);
        self.begin(task);
        let result = work();
        self.end();
        result
    }

    pub fn begin(&self, task: Task) {
        self.heartbeat.iter().for_each(|beat| beat());
        self.notes.borrow_mut().doing.push(task);
        self.write(0);
    }

    pub fn end(&self) {
        let survived = self.notes.borrow_mut().doing.pop();
        survived.iter().for_each(|task| self.forget(task));
    }

    pub fn forget(&self, task: &Task) {
        self.notes.borrow_mut().deaths.retain(|(suspect, _)| suspect != task);
        self.write(0);
    }

    /// The tasks that are not to be tried again.
    pub fn fatal(&self) -> Vec<Task> {
        let notes = self.notes.borrow();
        notes
            .deaths
            .iter()
            .filter(|(_, deaths)| *deaths >= MOST_DEATHS)
            .map(|(task, _)| task.clone())
            .collect()
    }

    /// With no fault, the database has been written again.
    pub fn note_disk(&self, now: Time, fault: Option<String>) {
        let earlier = self.notes.borrow_mut().disk_fault.take();
        let since = earlier.map_or(now, |(since, _)| since);
        self.notes.borrow_mut().disk_fault = fault.map(|fault| (since, fault));
        self.write(0);
    }

    pub fn disk_fault(folder: &Path) -> Option<(Time, String)> {
        read(folder).disk_fault
    }

    /// Play goes on without notes if it must.
    fn write(&self, length: usize) {
        let Some(file) = &self.file else { return };
        let text = serde_json::to_string(&self.notes).unwrap_or_default();
        if let Err(error) = file.write_all_at(format!("{text:length$}\n").as_bytes(), 0) {
            tracing::debug!("cannot write {FILE}: {error}");
        }
    }
}

/// What follows the first line is left from longer notes.
fn read(folder: &Path) -> Notes {
    let bytes = std::fs::read(folder.join(FILE)).unwrap_or_default();
    let line = bytes.split(|byte| *byte == b'\n').next().unwrap_or_default();
    serde_json::from_slice(line).unwrap_or_default()
}
