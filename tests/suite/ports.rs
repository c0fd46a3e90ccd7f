//! Ports on loopback for the servers that tests start as programs.

use std::fs::File;
use std::net::TcpListener;

pub fn is_free(port: u16) -> bool {
    TcpListener::bind(("127.0.0.1", port)).is_ok()
}

/// The first of ten ports, which are the caller's while the file is open. They lie below the ephemeral
/// range, so that no connection takes one before its server starts, or while it restarts.
pub fn reserve() -> (u16, File) {
    let reserve = |base: u16| {
        let lock = File::create(format!("/tmp/nomicd-test-ports-{base}.lock")).ok()?;
        (lock.try_lock().is_ok() && (base..base + 10).all(is_free)).then_some((base, lock))
    };
    (24_000..30_000).step_by(10).find_map(reserve).unwrap()
}
