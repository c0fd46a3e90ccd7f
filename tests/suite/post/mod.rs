//! The daemon and its mail: rehearsed on Maildirs, and run against real servers.

pub mod mail;
pub mod office;
mod proxy;
mod scripted;
pub mod stack;

mod certificates;
mod commands;
mod desk;
mod endurance;
mod imap;
mod imap_hosts;
mod lists;
mod loops;
mod operating;
mod smtp;
mod smtp_hosts;
mod subscribing;
mod trust;
mod whole_game;

use std::path::Path;
use std::time::{Duration, Instant};

/// Long enough for a machine that is busy with other work.
const PATIENCE: Duration = Duration::from_secs(180);

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep((began.elapsed() / 8).clamp(Duration::from_millis(5), Duration::from_millis(250)));
    }
}

fn tail(log: &Path) -> String {
    let text = std::fs::read_to_string(log).unwrap_or_default();
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(25)..].join("\n")
}
mod weekly;
