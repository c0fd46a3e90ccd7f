//! The machine's game: the one that the systemd unit runs, as a user of its own. Root's commands on it act as that user.

use crate::config;
use anyhow::{Context, Result, bail, ensure};
use rustix::fs::Access;
use rustix::process::{Gid, Uid, geteuid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::env;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

pub const FOLDER: &str = "/var/lib/nomicd";
/// The unit's ProtectHome and PrivateTmp.
const HIDDEN_FROM_THE_DAEMON: [&str; 5] = ["/home", "/root", "/run/user", "/tmp", "/var/tmp"];

pub fn keeps(folder: &Path) -> bool {
    let identity = |path: &Path| path.metadata().ok().map(|found| (found.dev(), found.ino()));
    identity(Path::new(FOLDER)).is_some_and(|own| identity(folder) == Some(own))
}

/// Whether a command with no `-C` means this game.
pub fn is_meant() -> bool {
    let holds_a_game = [config::FILE, crate::store::FILE].iter().any(|name| Path::new(name).exists());
    !holds_a_game && Path::new(FOLDER).is_dir()
}

pub fn check_begun() -> Result<()> {
    let is_begun = Path::new(FOLDER).join(config::FILE).exists();
    ensure!(
        is_begun,
        "{FOLDER} holds no game yet; make one with `nomicd setup`, or name another folder with -C"
    );
    Ok(())
}

pub fn hides(path: &Path) -> bool {
    HIDDEN_FROM_THE_DAEMON.iter().any(|folder| path.starts_with(folder))
}

/// Root becomes the folder's owner, so that the daemon can open whatever is written. Until `leave_roots_files`, it can
/// still open any file, such as a table in /root. No process that it starts can. Call this before any thread begins.
pub fn enter() -> Result<()> {
    if !geteuid().is_root() {
        let is_open = rustix::fs::access(FOLDER, Access::READ_OK | Access::EXEC_OK).is_ok();
        ensure!(
            is_open,
            "only root can open this machine's game, in {FOLDER}; use sudo, or name another game with -C"
        );
        return Ok(());
    }
    let folder = Path::new(FOLDER).metadata()?;
    let (user, group) = (folder.uid(), folder.gid());
    if user == 0 {
        return Ok(());
    }
    // A `password_command` must find its files where it will under systemd.
    if env::var_os("HOME").is_none_or(|home| home != FOLDER) {
        bail!(Command::new(env::current_exe()?).args(env::args_os().skip(1)).env("HOME", FOLDER).exec());
    }
    // As the unit does at each start. If that fails, the file is named when it is needed.
    let _ = Command::new("chown").args(["-Rh", &format!("{user}:{group}"), FOLDER]).output();
    become_user(user, group).with_context(|| format!("cannot act as the owner of {FOLDER}"))
}

fn become_user(user: u32, group: u32) -> Result<()> {
    let listed = Command::new("id").args(["-G", &user.to_string()]).output()?.stdout;
    let groups: Vec<Gid> =
        String::from_utf8(listed)?.split_whitespace().flat_map(str::parse).map(Gid::from_raw).collect();
    let reach = thread::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    thread::set_keep_capabilities(true)?;
    thread::set_thread_groups(&groups)?;
    thread::set_thread_gid(Gid::from_raw(group))?;
    thread::set_thread_uid(Uid::from_raw(user))?;
    keep_only(reach)
}

/// From here on, a file that the daemon could not open is closed to this command too.
pub fn leave_roots_files() -> Result<()> {
    // A credential is root's to read, and systemd hands the daemon a copy.
    if geteuid().is_root() || env::var_os("CREDENTIALS_DIRECTORY").is_some() {
        return Ok(());
    }
    keep_only(CapabilitySet::empty())
}

fn keep_only(kept: CapabilitySet) -> Result<()> {
    // The unit forbids the call, and gives the daemon nothing to drop.
    if thread::capabilities(None)?.permitted != kept {
        let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
        thread::set_capabilities(None, sets)?;
    }
    Ok(())
}
