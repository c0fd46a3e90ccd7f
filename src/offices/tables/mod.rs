//! Reads the files that an officer brings from elsewhere: rulesets, and tables saved by a spreadsheet.

mod balances;
pub(super) mod cells;
mod columns;
mod grid;
mod ruleset;
mod ruleset_layout;
mod sheet;
#[cfg(test)]
mod tests;

pub use ruleset::*;
pub use ruleset_layout::*;
pub use sheet::*;

use anyhow::{Result, bail};

pub fn is_ruleset(bytes: &[u8]) -> bool {
    rules(bytes).is_ok() || matches!(ruleset_layout(bytes), Ok(Some(_)))
}

/// The text of a file in any charset, with "\n" for its line ends.
pub fn decoded(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!(
            "this is a spreadsheet's own format, or a zip file; save the sheet as CSV, or a document as plain text"
        );
    }
    let text = crate::mail::charset::unlabelled(bytes);
    // DOS ends a file with Ctrl-Z, and some exports are padded with zeros.
    let text = text.trim_end_matches(['\x1a', '\0']);
    if text.contains('\0') {
        bail!(
            "this is not a text file, or it is UTF-16 without a byte order mark; save it as CSV or plain text in UTF-8"
        );
    }
    if text.trim().is_empty() {
        bail!("the file is empty");
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}
