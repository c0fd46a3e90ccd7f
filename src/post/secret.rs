//! Passwords and OAuth2 tokens. They are read afresh for each connection, so that they can change.

use crate::config::SecretSource;
use anyhow::{Context, Result, anyhow, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

/// Has no `Debug` or `Display`, so that it cannot reach a log.
pub struct Secret(String);

impl Secret {
    pub async fn read(source: &SecretSource, folder: &Path, timeout: Duration) -> Result<Self> {
        let (key, bytes) = match source {
            SecretSource::File(path) => ("password_file", read_file(&folder.join(path))),
            SecretSource::Command(command) => ("password_command", run(command, folder, timeout).await),
            SecretSource::Credential(name) => ("password_credential", read_credential(name)),
        };
        let bytes = bytes.with_context(|| format!("`{key}` gives no password"))?;
        let text = String::from_utf8(bytes)
            .map_err(|_| anyhow!("what `{key}` gives is not UTF-8; save the password as plain UTF-8 text"))?;
        let line = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        ensure!(!line.is_empty(), "`{key}` gives nothing; the password must be on its first line");
        Ok(Self(line.into()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// For SASL's PLAIN (RFC 4616).
    pub fn plain(&self, user: &str) -> String {
        STANDARD.encode(format!("\0{user}\0{}", self.0))
    }

    /// For SASL's XOAUTH2, which Google defined and Microsoft and Yahoo follow.
    pub fn xoauth2(&self, user: &str) -> String {
        STANDARD.encode(format!("user={user}\x01auth=Bearer {}\x01\x01", self.0))
    }

    /// A server's words without the secret, in case it repeats what it was sent.
    pub fn redact(&self, text: &str) -> String {
        let encoded = |word: &str| {
            let word = word.trim_matches(|c: char| !c.is_ascii_alphanumeric());
            let base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
            word.len() >= 12 && word.bytes().all(base64) && word.bytes().any(|byte| byte.is_ascii_digit())
        };
        let text = text.replace(&self.0, "[hidden]");
        text.split(' ')
            .map(|word| if encoded(word) { "[hidden]" } else { word })
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_credential(name: &str) -> Result<Vec<u8>> {
    let folder = std::env::var_os("CREDENTIALS_DIRECTORY").with_context(|| {
        format!(
            "systemd has passed no credentials; add `LoadCredential={name}:FILE` to the unit, \
             or outside it set CREDENTIALS_DIRECTORY to the folder that holds {name}"
        )
    })?;
    read_file(&Path::new(&folder).join(name))
}

/// Neither the command nor its output is quoted in an error, since either may hold the secret.
async fn run(command: &str, folder: &Path, timeout: Duration) -> Result<Vec<u8>> {
    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    let output = tokio::time::timeout(timeout, shell.output())
        .await
        .map_err(|_| anyhow!("it ran for over {} s; it must not wait for input", timeout.as_secs()))?
        .context("cannot start sh")?;
    ensure!(output.status.success(), "it failed ({}); run it in the game's folder to see why", output.status);
    Ok(output.stdout)
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn from_command(command: &str) -> Result<Secret> {
        Secret::read(&SecretSource::Command(command.into()), Path::new("."), Duration::from_secs(60)).await
    }

    #[tokio::test]
    async fn the_secret_is_the_first_line_with_its_spaces() {
        let secret = from_command(r"printf '\357\273\277 pass word\r\nurl: x\n'").await.unwrap();
        assert_eq!(secret.reveal(), " pass word");
    }

    #[tokio::test]
    async fn no_error_repeats_the_secret() {
        let error = from_command("echo hunter2; echo hunter2 >&2; exit 3").await.err().unwrap();
        let error = format!("{error:#}");
        assert!(error.contains("exit status: 3") && !error.contains("hunter2"), "{error}");
        let echo = Secret("hunter2".into()).redact("535 bad login hunter2 (AGJvdABodW50ZXIy)");
        assert_eq!(echo, "535 bad login [hidden] [hidden]");
    }
}
