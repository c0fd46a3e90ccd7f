//! When and how reports go out.

use super::Config;
use crate::words::time::Period;
use serde::Deserialize;

/// `[reports]`: for all of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reports {
    /// Those due at one time go to the list as one mail.
    pub together: bool,
    /// Each waits for the officer's approval.
    pub approve: bool,
}

/// `[report.NAME]`: for one of them.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schedule {
    pub every: Option<Every>,
    pub approve: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Every {
    Day,
    Week,
    Month,
    Never,
}

impl Every {
    pub fn period(self) -> Option<Period> {
        match self {
            Self::Day => Some(Period::Day),
            Self::Week => Some(Period::Week),
            Self::Month => Some(Period::Month),
            Self::Never => None,
        }
    }
}

impl Config {
    pub fn schedule_of(&self, report: &str) -> Schedule {
        self.schedules.get(report).copied().unwrap_or_default()
    }

    pub fn needs_approval(&self, report: &str) -> bool {
        self.schedule_of(report).approve.unwrap_or(self.reports.approve)
    }
}
