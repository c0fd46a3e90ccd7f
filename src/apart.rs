//! Runs untrusted work in a process of its own, under the system's limits on time and memory.

use anyhow::{Context, Result, anyhow, bail};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

/// The hidden command that does a job.
pub const COMMAND: &str = "apart";
/// How many times slower this build is than a release.
pub const SLOWNESS: u32 = if cfg!(debug_assertions) { 10 } else { 1 };

/// The limits hold already. A unit test's program could not do a job.
static IS_APART: AtomicBool = AtomicBool::new(cfg!(test));

pub trait Job: Serialize + DeserializeOwned {
    const NAME: &str;
    /// Of the processor's time.
    const SECONDS: u32;
    const MEGABYTES: u64;
    type Output: Serialize + DeserializeOwned;

    fn work(self) -> Result<Self::Output>;
}

/// This very program, even if an upgrade has since replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let image = Path::new("/proc/self/exe");
    if image.exists() { Ok(image.into()) } else { std::env::current_exe() }
}

pub fn run<J: Job>(job: J) -> Result<J::Output> {
    if IS_APART.load(Ordering::Relaxed) {
        return job.work();
    }
    let mut command = Command::new(own_program()?);
    // In KiB. The allocator would otherwise take a gigabyte before the limit is set.
    command.args([COMMAND, J::NAME]).env("MIMALLOC_ARENA_RESERVE", "32768");
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.with_context(|| format!("cannot start a process for the {}", J::NAME))?;
    if let Some(mut input) = child.stdin.take() {
        // If it stops reading, the way in which it ended says why.
        let _ = input.write_all(&serde_json::to_vec(&job)?);
    }
    let ended = child.wait_with_output()?;
    match (serde_json::from_slice::<Result<J::Output, String>>(&ended.stdout), ended.status.signal()) {
        (Ok(outcome), _) => outcome.map_err(|error| anyhow!(error)),
        (_, Some(libc::SIGKILL | libc::SIGXCPU)) => bail!("the {} took over {} seconds", J::NAME, J::SECONDS),
        _ => {
            bail!("the {} crashed, as it does past {} MB of memory ({})", J::NAME, J::MEGABYTES, ended.status)
        }
    }
}

/// The other end of `run`.
pub fn serve<J: Job>() -> Result<()> {
    IS_APART.store(true, Ordering::Relaxed);
    let seconds = u64::from(J::SECONDS * SLOWNESS);
    for (resource, most) in
        [(Resource::Cpu, seconds), (Resource::Data, J::MEGABYTES << 20), (Resource::Core, 0)]
    {
        let most = Some(getrlimit(resource).current.map_or(most, |inherited| inherited.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    let job: J = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let outcome = job.work().map_err(|error| format!("{error:#}"));
    Ok(io::stdout().write_all(&serde_json::to_vec(&outcome)?)?)
}
