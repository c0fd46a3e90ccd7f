//! Type-checks Luau files in strict mode. Usage: typecheck DEFINITIONS [--events] FILE...

mod events;
mod modules;

use events::Events;
use luau_analyze::{Checker, Severity};
use modules::Modules;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let (flags, paths): (Vec<PathBuf>, Vec<_>) =
        std::env::args_os().skip(1).map(PathBuf::from).partition(|path| path.as_os_str() == "--events");
    let Some((definitions, files)) = paths.split_first() else {
        eprintln!("usage: typecheck DEFINITIONS [--events] FILE...");
        return ExitCode::from(2);
    };
    let mut faults = Vec::new();
    for file in files {
        faults.extend(
            check(definitions, file, !flags.is_empty()).unwrap_or_else(|error| vec![error.to_string()]),
        );
    }
    faults.dedup();
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read(path: &Path) -> Result<String> {
    Ok(std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// The faults of one file, each as "file:line:column: message".
///
/// Only a bundled file is held to the events' types unasked: another game may use an event's name for its own.
fn check(definitions: &Path, file: &Path, types_events: bool) -> Result<Vec<String>> {
    let (declared, mut checker) = (read(definitions)?, Checker::new()?);
    let events = Events::new(&declared);
    checker
        .add_definitions(&(declared + &events.definitions()))
        .map_err(|error| format!("{}: {error}", definitions.display()))?;
    if !read(file)?.starts_with("--!strict") {
        return Err(format!("{}:1:1: the first line must be --!strict", file.display()).into());
    }
    let mut modules = Modules::new(definitions, file);
    let (mut source, mut faults) = (modules.link(file)?, Vec::new());
    let is_bundled = file.canonicalize()?.starts_with(definitions.canonicalize()?.with_file_name(""));
    if is_bundled || types_events {
        let (typed, unknown) = events.typed(&source);
        let fault = |(line, name)| format!("{}:{line}:1: `Events` has no event {name:?}", file.display());
        faults.extend(unknown.into_iter().filter(|_| is_bundled).map(fault));
        source = typed;
    }
    let above = modules.prelude.lines().count();
    let result = checker.check(&(modules.prelude + &source))?;
    // A required file's faults are reported when its own turn comes.
    let own = result
        .diagnostics
        .iter()
        .filter_map(|fault| Some(((fault.line as usize).checked_sub(above)?, fault)));
    let errors = own.filter(|(_, fault)| fault.severity == Severity::Error);
    faults.extend(errors.map(|(line, fault)| {
        format!("{}:{}:{}: {}", file.display(), line + 1, fault.col + 1, fault.message)
    }));
    Ok(faults)
}
