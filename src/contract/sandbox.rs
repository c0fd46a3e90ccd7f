//! The part of Luau's library that contracts may use, with every costly function metered.

use super::Meter;
use mlua::chunk::Compiler;
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value, VmState};
use std::rc::Rc;

/// No `pcall`, which could swallow a limit, and no `tostring`, which prints addresses.
const GLOBALS: &[&str] =
    &["assert", "error", "ipairs", "math", "next", "pairs", "select", "string", "table", "tonumber", "type"];
pub const STRING: &[&str] = &[
    "byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "split",
    "sub", "upper",
];
const TABLE: &[&str] = &["clone", "concat", "find", "insert", "remove", "sort", "unpack"];
/// Only what gives the same result on every machine.
const MATH: &[&str] = &["abs", "ceil", "clamp", "floor", "huge", "max", "min", "round", "sign"];

/// A VM with the library alone. Add to its globals, then `seal` it.
pub fn open(meter: &Rc<Meter>) -> mlua::Result<Lua> {
    let lua = Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH, LuaOptions::new())?;
    let globals = lua.globals();
    let (string, table): (Table, Table) = (globals.get("string")?, globals.get("table")?);
    keep_only(&string, STRING)?;
    keep_only(&table, TABLE)?;
    keep_only(&globals.get("math")?, MATH)?;
    keep_only(&globals, GLOBALS)?;
    for name in ["find", "gmatch", "gsub", "match", "split"] {
        wrap(&lua, &string, name, meter, |args| Ok(size(args.front()) * size(args.get(1)).max(16) / 256))?;
    }
    for name in ["byte", "lower", "reverse", "sub", "upper"] {
        wrap(&lua, &string, name, meter, |args| Ok(size(args.front()) / 256))?;
    }
    wrap(&lua, &globals, "tonumber", meter, |args| Ok(size(args.front()) / 16))?;
    wrap(&lua, &table, "sort", meter, |args| Ok(size(args.front()) * 4))?;
    for name in ["clone", "concat", "find", "remove", "unpack"] {
        wrap(&lua, &table, name, meter, |args| Ok(size(args.front()) / 16))?;
    }
    wrap(&lua, &table, "insert", meter, |args| Ok(if args.len() > 2 { size(args.front()) / 16 } else { 0 }))?;
    // `{x}` in a string compiles to `format`, which would print a table's address.
    wrap(&lua, &string, "format", meter, |args| {
        match args.iter().any(|arg| arg.is_table() || arg.is_function()) {
            true => Err(mlua::Error::runtime("a table or function cannot be put in text")),
            false => Ok(0),
        }
    })?;
    Ok(lua)
}

pub fn seal(lua: &Lua, meter: &Rc<Meter>) -> mlua::Result<()> {
    // At level 2 the compiler itself calls built-ins, even those that have been removed.
    lua.set_compiler(Compiler::new().set_optimization_level(1));
    lua.sandbox(true)?;
    lua.globals().set_readonly(true);
    // In a "safe" environment the VM would call built-ins directly, past their removal and their meters.
    lua.globals().set_safeenv(false);
    // The collector is paced by the wall clock, so it runs only between calls.
    lua.gc_stop();
    let meter = meter.clone();
    lua.set_interrupt(move |lua| meter.step(lua).map(|()| VmState::Continue));
    Ok(())
}

fn keep_only(table: &Table, kept: &[&str]) -> mlua::Result<()> {
    for (name, _) in table.pairs::<String, Value>().collect::<mlua::Result<Vec<_>>>()? {
        if !kept.contains(&name.as_str()) {
            table.raw_set(name, Value::Nil)?;
        }
    }
    Ok(())
}

fn size(value: Option<&Value>) -> usize {
    match value {
        Some(Value::String(text)) => text.as_bytes().len(),
        Some(Value::Table(table)) => table.raw_len(),
        _ => 0,
    }
}

/// Luau counts calls and turns of loops, not the work that its library does.
fn wrap(
    lua: &Lua,
    library: &Table,
    name: &str,
    meter: &Rc<Meter>,
    cost: fn(&MultiValue) -> mlua::Result<usize>,
) -> mlua::Result<()> {
    let (inner, meter): (Function, _) = (library.get(name)?, meter.clone());
    let metered = move |_: &Lua, args: MultiValue| {
        meter.charge(cost(&args)?)?;
        inner.call::<MultiValue>(args)
    };
    library.set(name, lua.create_function(metered)?)
}
