//! A progress bar on standard error. It shows only on a terminal, and only once the work has proved long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::Once;
use std::time::Duration;

const QUICK: Duration = Duration::from_millis(300);
const LAYOUT: &str = "{prefix} [{wide_bar}] {human_pos}/{human_len}, {eta} left";

pub struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Progress {
    pub fn new(doing: &'static str, total: usize) -> Self {
        let style = ProgressStyle::with_template(LAYOUT).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style.progress_chars("=> ")).with_prefix(doing), shown: Once::new() }
    }

    pub fn step(&self) {
        if self.bar.elapsed() > QUICK {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
