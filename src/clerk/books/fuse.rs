//! Times private code, for the work that no meter sees, such as comparing long strings.

use crate::apart::SLOWNESS;
use crate::contract::Fuse;
use rustix::time::{ClockId, clock_gettime};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Several times what a step of Luau takes.
const NANOSECONDS_A_WORK: u64 = 500;
const MOST_DEBT: Duration = Duration::from_secs(2);
const REPLAY_FACTOR: u32 = 4;
const FORGIVEN_AFTER: Duration = Duration::from_secs(3600);
/// The processor's clock is slow to read.
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);

/// A contract's debt is the processor's time that its counted work does not explain.
pub struct Stopwatch {
    debts: BTreeMap<String, Duration>,
    /// Those of the step that is being played again, if one is.
    replay_debts: Option<BTreeMap<String, Duration>>,
    /// The contract that is running, and the processor's time and the work when its debt was last reckoned.
    running: Option<(String, Duration, u64)>,
    forgiven: Instant,
    next_look: Instant,
}

impl Stopwatch {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { debts: BTreeMap::new(), replay_debts: None, running: None, forgiven: now, next_look: now }
    }

    /// Gives the debt of the running contract.
    fn reckon(&mut self, work: u64) -> Duration {
        let Some((contract, since, counted)) = &mut self.running else { return Duration::ZERO };
        let (now, debts) = (processor_time(), self.replay_debts.as_mut().unwrap_or(&mut self.debts));
        let explained =
            Duration::from_nanos(work.saturating_sub(*counted).saturating_mul(NANOSECONDS_A_WORK));
        let debt = debts.entry(contract.clone()).or_default();
        *debt = (*debt + now.saturating_sub(*since) / SLOWNESS).saturating_sub(explained);
        (*since, *counted) = (now, work);
        *debt
    }
}

impl Fuse for Stopwatch {
    fn begin(&mut self, is_replay: bool) {
        self.replay_debts = is_replay.then(BTreeMap::new);
        if !self.debts.is_empty() && self.forgiven.elapsed() > FORGIVEN_AFTER {
            (self.debts, self.forgiven) = (BTreeMap::new(), Instant::now());
        }
    }

    fn turn_to(&mut self, contract: Option<&str>, work: u64) {
        self.reckon(work);
        self.running = contract.map(|contract| (contract.into(), processor_time(), work));
    }

    fn has_blown(&mut self, work: u64) -> bool {
        if Instant::now() < self.next_look {
            return false;
        }
        let factor = if self.replay_debts.is_some() { REPLAY_FACTOR } else { 1 };
        let has_blown = self.reckon(work) > MOST_DEBT * factor;
        self.next_look = Instant::now() + if has_blown { Duration::ZERO } else { BETWEEN_LOOKS };
        has_blown
    }
}

fn processor_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
