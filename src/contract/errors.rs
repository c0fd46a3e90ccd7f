//! Luau's errors, in words for a contract's author.

use super::Place;
use mlua::Lua;

/// The line of a contract that is running now.
pub fn place(lua: &Lua, index: usize) -> Place {
    let at = |frame: &mlua::debug::Debug| {
        Some(Place { file: frame.source().short_src?.into_owned(), line: frame.current_line()?, index })
    };
    (1..5)
        .find_map(|level| lua.inspect_stack(level, at).flatten().filter(|place| place.file != "nomicd"))
        .unwrap_or_default()
}

/// One line, which starts with the file and line where they are known.
pub fn explain(error: &mlua::Error, id: &str) -> String {
    let (text, trace) = match error {
        mlua::Error::CallbackError { cause, traceback } => (explain(cause, id), traceback.as_str()),
        mlua::Error::RuntimeError(text) => (text.clone(), text.as_str()),
        mlua::Error::SyntaxError { message, .. } => (message.clone(), ""),
        mlua::Error::MemoryError(_) => ("it took too much memory".into(), ""),
        other => (other.to_string(), ""),
    };
    let first = text.lines().next().unwrap_or_default();
    // An address would differ from run to run.
    let first = if first.contains(": 0x") { "it raised an error that is not text" } else { first };
    let prefix = format!("{id}/");
    match trace.lines().map(str::trim).find(|line| line.starts_with(&prefix)) {
        Some(line) if !first.starts_with(&prefix) => {
            format!("{}: {first}", line.split(':').take(2).collect::<Vec<_>>().join(":"))
        }
        _ => first.chars().take(300).collect(),
    }
}

pub fn is_out_of_memory(error: &mlua::Error) -> bool {
    match error {
        mlua::Error::CallbackError { cause, .. } => is_out_of_memory(cause),
        other => matches!(other, mlua::Error::MemoryError(_)),
    }
}

/// An error that is no contract's doing.
pub fn failure(error: mlua::Error) -> anyhow::Error {
    anyhow::anyhow!("Luau failed: {error}")
}
