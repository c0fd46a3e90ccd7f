//! Questions, for what no flag has said.

use anyhow::{Result, bail};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::Command;

fn line(question: &str, flag: &str) -> Result<String> {
    write!(io::stderr(), "{question} ")?;
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        writeln!(io::stderr())?;
        bail!("there was no answer, and nothing has changed; give {flag}");
    }
    Ok(answer.trim_end_matches(['\r', '\n']).into())
}

/// Asks until `understand` takes the answer. A script gets no second try, since its later answers would slip.
pub fn ask<T, E: Display>(
    question: &str,
    flag: &str,
    understand: impl Fn(&str) -> Result<T, E>,
) -> Result<T> {
    loop {
        match understand(line(question, flag)?.trim()) {
            Ok(value) => return Ok(value),
            Err(why) if io::stdin().is_terminal() => writeln!(io::stderr(), "That will not do: {why}.")?,
            Err(why) => bail!("the answer for {flag} will not do: {why}"),
        }
    }
}

/// A terminal does not show the answer.
pub fn ask_secret(question: &str, flag: &str) -> Result<String> {
    let stty = |mode: &str| Command::new("stty").arg(mode).status().is_ok_and(|status| status.success());
    let is_hidden = io::stdin().is_terminal() && stty("-echo");
    let answer = line(question, flag);
    if is_hidden {
        stty("echo");
        writeln!(io::stderr())?;
    }
    match answer? {
        empty if empty.is_empty() => bail!("the password is empty, and nothing has changed"),
        secret => Ok(secret),
    }
}
