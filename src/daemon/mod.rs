//! The daemon: it fetches mail, has the clerk play it, and sends what that queued.
//!
//! All of it runs on one thread. The intake and the sending wait for their servers side by side.

mod beacon;
mod clock;
mod fetching;
pub mod logging;
mod queue;
mod sending;
mod service;
mod site;
mod trials;
mod trouble;

pub use beacon::{supply_beacon, with_beacon};
pub use clock::{accept_clock, check_clock};

use crate::clerk::Books;
use crate::config::{Config, Outbox};
use crate::play;
use crate::post::{Clock, Draft};
use crate::store::health::Part;
use crate::store::{Store, lock};
use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};
use fetching::Fetching;
use sd_notify::NotifyState;
use sending::Sending;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;
use tokio::sync::Notify;

/// How long a message on its way out may delay a stop.
const FINISHING: Duration = Duration::from_secs(3);

pub struct Daemon {
    books: Books,
    config: Config,
    clock: Clock,
    /// Wakes the sending.
    queued: Notify,
    /// Wakes the writing of the site.
    played: Notify,
    stopping: Cell<bool>,
    trials: Rc<trials::Trials>,
    /// The errors last logged, so that a long outage is one line.
    failing: RefCell<BTreeMap<Part, String>>,
    /// An alert that the database cannot hold.
    urgent: Cell<Option<Draft>>,
    disk_alarm_raised: Cell<Option<DateTime<Utc>>>,
    _lock: lock::Lock,
}

impl Daemon {
    pub fn open(folder: &Path, clock: Clock) -> Result<Self> {
        let mut books = Books::open(folder, play::try_out)?;

        let config = books.config().clone();
        config.check_trust()?;
        // Before anything is noted at the pretended time.
        if clock != Clock::Wall {
            ensure!(
                matches!(config.outbox, Outbox::Maildir(_)),
                "a rehearsal must not send real mail; make [outbox] a Maildir, or leave out --at"
            );
            books.check_not_live("a rehearsal with `run --at`")?;
        }
        let lock = lock::Lock::take(folder)?;
        books.keep_vigil(service::heartbeat)?;
        Ok(Self {
            _lock: lock,
            trials: Rc::default(),
            books,
            config,
            clock,
            queued: Notify::new(),
            played: Notify::new(),
            stopping: Cell::new(false),
            failing: RefCell::default(),
            urgent: Cell::new(None),
            disk_alarm_raised: Cell::new(None),
        })
    }

    /// One round. Mail that is already queued goes out even if the round fails.
    pub fn once(&self) -> Result<()> {
        block_on(async {
            service::survive_file_size_limit()?;
            let played = Fetching::new(self)?.catch_up().await;
            let sent = Sending::new(self).once().await;
            played.and(sent).and(self.update_site().await)
        })
    }

    pub fn until_stopped(mut self) -> Result<()> {
        let trials = self.trials.clone();
        self.books.try_out = Box::new(move |trial| trials.try_out(trial));
        self.serve()
    }

    fn serve(&self) -> Result<()> {
        block_on(async {
            service::survive_file_size_limit()?;
            let mut signals = service::Signals::listen()?;
            let fetching = Fetching::new(self)?;
            let mut sending = std::pin::pin!(Sending::new(self).until_stopped());
            tracing::info!("keeping {} as {}", self.config.name, self.config.address);
            service::notify(NotifyState::Status("Playing"));
            service::notify(NotifyState::Ready);
            // The intake can be dropped at any wait, since it holds no transaction across one.
            tokio::select! {
                () = signals.stop() => {}
                () = fetching.for_ever() => {}
                () = self.keep_site_fresh() => {}
                () = service::feed_watchdog() => {}
                () = &mut sending => return Ok(()),
            }
            service::notify(NotifyState::Stopping);
            self.stopping.set(true);
            self.queued.notify_one();
            if tokio::time::timeout(FINISHING, sending).await.is_err() {
                tracing::warn!("a message was on its way out; it will be sent again at the next start");
            }
            tracing::info!("stopped");
            Ok(())
        })
    }

    fn store(&self) -> &Store {
        self.books.store()
    }

    fn time_until(&self, time: DateTime<Utc>) -> Duration {
        (time - Utc::now()).to_std().unwrap_or_default()
    }
}

pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(work);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

/// Pauses of 1, 2, 4... seconds, up to a minute.
#[derive(Default)]
struct Backoff(Duration);

impl Backoff {
    fn next(&mut self) -> Duration {
        self.0 = (self.0 * 2).clamp(Duration::from_secs(1), Duration::from_secs(60));
        self.0
    }
}
