//! Type-checks Luau files in strict mode. Usage: typecheck DEFINITIONS FILE...

mod modules;

use luau_analyze::{Checker, Severity};
use modules::Modules;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let Some((definitions, files)) = paths.split_first() else {
        eprintln!("usage: typecheck DEFINITIONS FILE...");
        return ExitCode::from(2);
    };
    let mut faults = Vec::new();
    for file in files {
        faults.extend(check(definitions, file).unwrap_or_else(|error| vec![error.to_string()]));
    }
    faults.dedup();
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read(path: &Path) -> Result<String> {
    Ok(std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// The faults of one file, each as "file:line:column: message".
fn check(definitions: &Path, file: &Path) -> Result<Vec<String>> {
    let mut checker = Checker::new()?;
    checker
        .add_definitions(&read(definitions)?)
        .map_err(|error| format!("{}: {error}", definitions.display()))?;
    if !read(file)?.starts_with("--!strict") {
        return Err(format!("{}:1:1: the first line must be --!strict", file.display()).into());
    }
    let mut modules = Modules::new(definitions, file);
    let source = modules.link(file)?;
    let above = modules.prelude.lines().count();
    let result = checker.check(&(modules.prelude + &source))?;
    // A required file's faults are reported when its own turn comes.
    let own = result
        .diagnostics
        .iter()
        .filter_map(|fault| Some(((fault.line as usize).checked_sub(above)?, fault)));
    let errors = own.filter(|(_, fault)| fault.severity == Severity::Error);
    Ok(errors
        .map(|(line, fault)| format!("{}:{}:{}: {}", file.display(), line + 1, fault.col + 1, fault.message))
        .collect())
}
