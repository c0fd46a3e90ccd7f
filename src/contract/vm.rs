//! Runs contracts' functions.
//!
//! One VM serves a whole process, since making one costs more than most acts. No state survives in it:
//! its globals are frozen, and `forget` makes each step run a contract's files afresh, unless they are known to keep nothing.
//!
//! A holder is its name, and strings' metatable turns `knight.HP` into a call on the host. So holders
//! compare, sort and key tables alike on every machine, which addresses would not.

use super::bridge::{Unloader, to_luau};
use super::code::MAIN;
use super::errors::{explain, failure, is_out_of_memory, place};
use super::{Attempt, Code, Exhaustion, Measure, Meter, Place, Source, Stop, bundled, sandbox};
use crate::words::time::{DAY, HOUR, WEEK};
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaString, MultiValue, Table, Value as Luau};
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

const DECLARING: [&str; 15] = [
    "contract",
    "class",
    "words",
    "switch",
    "setting",
    "asset",
    "action",
    "instruction",
    "duty",
    "timer",
    "standing",
    "on",
    "offer",
    "override",
    "report",
];
/// Makes a declaring function. It is Luau because each step declares everything anew, and a call into Rust is slow.
const DECLARER: &str = r#"
local name, loading, note = ...
local error, type = error, type
return function(declared)
    local list = loading.list
    if not list then error("`" .. name .. "` belongs at the top level of a file", 2) end
    if type(declared) ~= "table" then error("`" .. name .. "` takes a table of named fields", 2) end
    if note then note() end
    list[#list + 1] = declared
end"#;
const DEEPEST_CALL: usize = 24;
const STEPS_A_SERVICE: usize = 10;
const WORK_A_CALL: usize = 200;
const BYTES_A_WORK: usize = 64;
const BYTES_A_VALUES_WORK: usize = 8;
const GARBAGE_BYTES: usize = 2 << 20;

/// The game, as a contract sees it.
pub trait Host {
    /// Does one of the global functions, or "get" or "set" for a holder's field, for the contract of that id.
    fn serve(&self, contract: &str, function: &str, args: &[Value]) -> Attempt<Value>;
}

/// What one call may use, with all the calls that it makes.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: u64,
    bytes: usize,
    /// Nobody but its parties has agreed to trust the code.
    pub is_confined: bool,
}

impl Budget {
    pub const ACT: Self = Self { steps: 2_000_000, bytes: 32 << 20, is_confined: false };
    pub const DUTY: Self = Self { steps: 50_000_000, bytes: 128 << 20, is_confined: false };

    pub fn times(self, factor: u8) -> Self {
        Self { steps: self.steps * u64::from(factor), bytes: self.bytes * usize::from(factor), ..self }
    }
}

/// A contract's files as they have run in this step.
struct Instance {
    source: Source,
    chunks: RefCell<BTreeMap<String, Function>>,
    running: Cell<bool>,
    ready: Cell<bool>,
    /// It is this nomicd's own code, which changes no variable of a file once that has run.
    is_stateless: bool,
    /// What running its files cost, in steps and in other work. Each step pays that, whether or not it runs them.
    cost: Cell<Option<(usize, usize)>>,
    /// The list of its declarations' tables.
    declared: RefCell<Option<Table>>,
    modules: RefCell<BTreeMap<String, Luau>>,
}

#[derive(Default)]
struct Shared {
    host: Option<Weak<dyn Host>>,
    meter: Rc<Meter>,
    frames: RefCell<Vec<Rc<Instance>>>,
    /// Carries a stop past Luau, which sees only an error.
    stop: RefCell<Option<Stop>>,
    /// With no host: the function and place of each declaration.
    places: RefCell<Vec<(&'static str, Place)>>,
}

pub struct Vm {
    lua: Lua,
    shared: Rc<Shared>,
    instances: RefCell<BTreeMap<String, Rc<Instance>>>,
    kept_bytes: Cell<usize>,
    /// The depth at which a call gets a budget of its own, and does not share its caller's.
    ground: Cell<usize>,
    /// While a contract's files run, its `list` takes their declarations.
    loading: Table,
}

impl Vm {
    /// `services` are the global functions that `host` serves.
    pub fn new(
        host: Option<Weak<dyn Host>>,
        services: &[&'static str],
        meter: Rc<Meter>,
    ) -> anyhow::Result<Self> {
        let shared = Rc::new(Shared { host, meter, ..Shared::default() });
        let (lua, loading) =
            furnish(&shared, services).map_err(|error| anyhow::anyhow!("cannot start Luau: {error}"))?;
        Ok(Self {
            kept_bytes: Cell::new(lua.used_memory()),
            lua,
            loading,
            shared,
            instances: RefCell::default(),
            ground: Cell::new(0),
        })
    }

    /// Each declaration that the files make: its function, place and fields.
    pub(super) fn declarations(code: &Code) -> Attempt<Vec<(&'static str, Place, Value)>> {
        let vm = Self::new(None, &[], Rc::default())?;
        vm.enter(code, Budget::ACT, |instance| {
            vm.start(instance)?;
            let convert = |(function, place): (_, Place)| {
                let fields = Unloader { declaring: true, bytes: 0 }
                    .json(&Luau::Table(instance.declaration(place.index)?));
                let fields = fields.map_err(|error| mlua::Error::runtime(format!("{place}: {error}")))?;
                Ok((function, place, fields))
            };
            vm.shared.places.take().into_iter().map(convert).collect()
        })
    }

    /// Calls the function in the `field` of the declaration at `place`.
    pub fn call(
        &self,
        code: &Code,
        place: &Place,
        field: &str,
        args: &[Value],
        budget: Budget,
    ) -> Attempt<Value> {
        self.enter(code, budget, |instance| {
            self.start(instance)?;
            let declaration = instance.declaration(place.index)?;
            let (meter, mut unloader) = (&self.shared.meter, Unloader::default());
            let (function, args): (Function, MultiValue) = meter.unrationed(&self.lua, || {
                let args = args.iter().map(|arg| to_luau(&self.lua, arg));
                Ok((declaration.raw_get(field)?, args.collect::<mlua::Result<_>>()?))
            })?;
            let result = unloader.json(&function.call(args)?);
            meter.count(Measure::Work, unloader.bytes / BYTES_A_VALUES_WORK);
            result
                .map_err(|error| mlua::Error::runtime(format!("{place}: in what `{field}` returns, {error}")))
        })
    }

    /// Runs `work` as if it were a function of the contract, under the same limits.
    pub fn on_behalf<T>(&self, code: &Code, budget: Budget, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.enter(code, budget, |_| {
            work().map_err(|stop| {
                self.shared.stop.replace(Some(stop));
                mlua::Error::runtime("stopped")
            })
        })
    }

    /// Makes such work pay for some steps, and stops it if it cannot.
    pub fn spend(&self, steps: usize) -> Attempt<()> {
        let meter = &self.shared.meter;
        let spent = meter.charge(steps).and_then(|()| meter.check_budget());
        spent.map_err(|error| Stop::broken(explain(&error, "")))
    }

    fn start(&self, instance: &Instance) -> mlua::Result<()> {
        instance.start(&self.lua, &self.shared.meter, &self.loading)
    }

    /// The names that contracts can use, with the members of some libraries as "math.floor".
    pub fn globals(&self, libraries: &[&str]) -> anyhow::Result<BTreeSet<String>> {
        let names = || {
            // The sandbox keeps them behind a proxy.
            let globals: Table = self
                .lua
                .globals()
                .metatable()
                .map_or(Ok(self.lua.globals()), |proxy| proxy.raw_get("__index"))?;
            let mut names = BTreeSet::new();
            for (name, value) in globals.pairs::<String, Luau>().collect::<mlua::Result<Vec<_>>>()? {
                if let Some(library) = value.as_table().filter(|_| libraries.contains(&name.as_str())) {
                    names.extend(
                        library
                            .pairs::<String, Luau>()
                            .flatten()
                            .map(|(member, _)| format!("{name}.{member}")),
                    );
                }
                names.insert(name);
            }
            Ok(names)
        };
        names().map_err(failure)
    }

    /// The id of the contract that called the running one.
    pub fn caller(&self) -> Option<String> {
        self.shared.frames.borrow().iter().rev().nth(1).map(|instance| instance.source.id.clone())
    }

    /// Makes the running call pay for a service's work. If it cannot, it stops at its next step.
    pub fn charge(&self, steps: usize) {
        drop(self.shared.meter.charge(steps));
    }

    /// Drops whatever contracts keep in their variables. Unless `is_strict`, it spares those that keep nothing.
    pub fn forget(&self, is_strict: bool) {
        for instance in self.instances.borrow().values().filter(|instance| !instance.running.get()) {
            instance.ready.set(false);
            if is_strict || !instance.is_stateless {
                (_, _, _) = (instance.declared.take(), instance.modules.take(), instance.cost.take());
            }
        }
    }

    /// Runs `work` so that the calls which it makes cost the running call nothing.
    pub fn apart<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        let (meter, depth) = (&self.shared.meter, self.shared.frames.borrow().len());
        if depth == 0 {
            return work();
        }
        let (steps, room, ground) = (meter.steps.get(), self.room(), self.ground.replace(depth));
        let result = work();
        self.ground.set(ground);
        self.allot(steps, room).map_err(failure)?;
        result
    }

    fn enter<T>(
        &self,
        code: &Code,
        budget: Budget,
        work: impl FnOnce(&Instance) -> mlua::Result<T>,
    ) -> Attempt<T> {
        let (meter, depth, id) = (&self.shared.meter, self.shared.frames.borrow().len(), &code.source.id);
        let has_own_budget = depth == self.ground.get();
        if depth >= DEEPEST_CALL {
            return Err(Stop::broken("contracts call each other too deeply"));
        } else if has_own_budget {
            self.allot(budget.steps, budget.bytes).map_err(failure)?;
        }
        let steps = meter.steps.get();
        let result = self.in_frame(self.instance(code, budget.is_confined), budget.is_confined, work);
        let allocated = if has_own_budget { budget.bytes.saturating_sub(self.room()) } else { 0 };
        meter.count(Measure::Work, WORK_A_CALL + allocated / BYTES_A_WORK);
        let cause = match result {
            Ok(value) => return Ok(value),
            Err(cause) => cause,
        };
        let stop = self.shared.stop.take().unwrap_or_else(|| Stop::broken(explain(&cause, id)));
        let Stop::Broken { contract, error } = stop else { return Err(stop) };
        let has_blown_fuse = meter.has_blown.take();
        if has_blown_fuse || meter.steps.get() == 0 || is_out_of_memory(&cause) {
            let exhaustion = Exhaustion { contract: id.clone(), error: error.clone(), has_blown_fuse };
            meter.tab.borrow_mut().exhaustion.get_or_insert(exhaustion);
        }
        // The caller may go on without the broken contract, and should not pay for it.
        meter.steps.set(steps);
        self.collect();
        Err(Stop::Broken { contract: contract.or_else(|| Some(id.clone())), error })
    }

    fn in_frame<T>(
        &self,
        instance: Rc<Instance>,
        is_confined: bool,
        work: impl FnOnce(&Instance) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let (meter, frames) = (&self.shared.meter, &self.shared.frames);
        let outer = frames.borrow().last().filter(|_| meter.is_confined.get()).cloned();
        frames.borrow_mut().push(instance.clone());
        meter.turn_to(is_confined.then_some(&instance.source.id));
        let result = meter.ration_memory(&self.lua).and_then(|()| work(&instance));
        frames.borrow_mut().pop();
        meter.turn_to(outer.as_ref().map(|outer| outer.source.id.as_str()));
        self.lua.set_memory_limit(meter.memory_end.get()).and(result)
    }

    /// The memory left to the running call.
    fn room(&self) -> usize {
        self.shared.meter.memory_end.get().saturating_sub(self.lua.used_memory())
    }

    fn instance(&self, code: &Code, is_confined: bool) -> Rc<Instance> {
        let mut instances = self.instances.borrow_mut();
        if let Some(instance) = instances.get(&code.digest) {
            return instance.clone();
        }
        let instance = Rc::new(Instance {
            source: code.source.clone(),
            chunks: RefCell::default(),
            running: Cell::new(false),
            ready: Cell::new(false),
            is_stateless: bundled::keeps_nothing(&code.source, is_confined),
            cost: Cell::new(None),
            declared: RefCell::default(),
            modules: RefCell::default(),
        });
        instances.insert(code.digest.clone(), instance.clone());
        instance
    }

    fn allot(&self, steps: u64, bytes: usize) -> mlua::Result<()> {
        if self.lua.used_memory() > self.kept_bytes.get() + GARBAGE_BYTES {
            self.collect();
        }
        let meter = &self.shared.meter;
        meter.steps.set(steps);
        meter.memory_end.set(self.lua.used_memory() + bytes);
        self.lua.set_memory_limit(meter.memory_end.get()).map(drop)
    }

    fn collect(&self) {
        if self.lua.gc_collect().is_ok() {
            self.kept_bytes.set(self.lua.used_memory());
        }
        self.lua.gc_stop();
    }
}

impl Instance {
    fn declaration(&self, index: usize) -> mlua::Result<Table> {
        let table: Option<Table> =
            self.declared.borrow().as_ref().map_or(Ok(None), |list| list.raw_get(index + 1))?;
        table.ok_or_else(|| mlua::Error::runtime("`contract { ... }` must come first"))
    }

    fn start(&self, lua: &Lua, meter: &Meter, loading: &Table) -> mlua::Result<()> {
        if self.ready.get() {
            return Ok(());
        } else if let Some((steps, work)) = self.cost.get() {
            self.ready.set(true);
            meter.count(Measure::Work, work);
            return meter.charge(steps);
        }
        let (steps, memory, list) = (meter.steps.get(), lua.used_memory(), lua.create_table()?);
        loading.raw_set("list", &list)?;
        self.declared.replace(Some(list));
        self.modules.borrow_mut().clear();
        self.running.set(true);
        let result = self.run_file(lua, meter, MAIN);
        self.running.set(false);
        loading.raw_set("list", false)?;
        self.ready.set(result.is_ok());
        result?;
        let (steps, bytes) =
            (steps.saturating_sub(meter.steps.get()), lua.used_memory().saturating_sub(memory));
        self.cost.set(Some((steps as usize, bytes / BYTES_A_WORK)));
        Ok(())
    }

    fn run_file(&self, lua: &Lua, meter: &Meter, path: &str) -> mlua::Result<Luau> {
        if let Some(module) = self.modules.borrow().get(path) {
            return Ok(module.clone());
        }
        if !self.running.get() {
            return Err(mlua::Error::runtime("`require` belongs at the top level of a file"));
        }
        let compiled = self.chunks.borrow().get(path).cloned();
        let chunk = match (compiled, self.source.files.get(path)) {
            (Some(chunk), _) => chunk,
            (None, Some(text)) => {
                let name = format!("={}/{path}", self.source.id);
                meter.unrationed(lua, || {
                    lua.load(text.as_str()).set_name(name).set_mode(ChunkMode::Text).into_function()
                })?
            }
            (None, None) => return Err(mlua::Error::runtime(format!("the contract has no file {path}"))),
        };
        self.chunks.borrow_mut().insert(path.into(), chunk.clone());
        // Files that require each other then meet a nil, not an endless loop.
        self.modules.borrow_mut().insert(path.into(), Luau::Nil);
        let module: Luau = chunk.call(())?;
        self.modules.borrow_mut().insert(path.into(), module.clone());
        Ok(module)
    }
}

impl Shared {
    fn current(&self) -> mlua::Result<Rc<Instance>> {
        self.frames.borrow().last().cloned().ok_or_else(|| mlua::Error::runtime("no contract is running"))
    }

    fn serve(&self, lua: &Lua, function: &str, args: &[Luau]) -> mlua::Result<Luau> {
        let instance = self.current()?;
        let mut unloader = Unloader::default();
        let args: Result<Vec<Value>, String> = args.iter().map(|arg| unloader.json(arg)).collect();
        self.meter.count(Measure::Work, unloader.bytes / BYTES_A_VALUES_WORK);
        self.meter.charge(STEPS_A_SERVICE + unloader.bytes / 64)?;
        let host = self.host.as_ref().and_then(Weak::upgrade).filter(|_| !instance.running.get());
        let result = match (host, args) {
            (None, _) => Err(Stop::broken("the game can be read or changed only inside a function")),
            (_, Err(error)) => Err(Stop::broken(error)),
            (Some(host), Ok(args)) => host.serve(&instance.source.id, function, &args),
        };
        match result {
            Ok(value) => {
                self.meter.charge(value.as_array().map_or(0, Vec::len))?;
                self.meter.check_budget()?;
                match value {
                    Value::Null | Value::Bool(_) | Value::Number(_) => to_luau(lua, &value),
                    _ => self.meter.unrationed(lua, || to_luau(lua, &value)),
                }
            }
            Err(mut stop) => {
                if let Stop::Broken { contract: None, error } = &mut stop {
                    *error = format!("{}: {error}", place(lua, 0));
                }
                self.stop.replace(Some(stop));
                Err(mlua::Error::runtime("stopped"))
            }
        }
    }
}

fn furnish(shared: &Rc<Shared>, services: &[&'static str]) -> mlua::Result<(Lua, Table)> {
    let lua = sandbox::open(&shared.meter)?;
    let globals = lua.globals();
    for (name, seconds) in [("HOUR", HOUR), ("DAY", DAY), ("WEEK", WEEK)] {
        globals.set(name, seconds)?;
    }
    let (loading, declarer) = (lua.create_table()?, lua.load(DECLARER).set_name("=nomicd").into_function()?);
    for name in DECLARING {
        let own = shared.clone();
        let note = move |lua: &Lua, ()| {
            let mut places = own.places.borrow_mut();
            let place = place(lua, places.len());
            places.push((name, place));
            Ok(())
        };
        let note = shared.host.is_none().then(|| lua.create_function(note)).transpose()?;
        globals.set(name, declarer.call::<Function>((name, &loading, note))?)?;
    }
    for &name in services {
        let shared = shared.clone();
        let serve = move |lua: &Lua, args: MultiValue| shared.serve(lua, name, &args.into_vec());
        globals.set(name, lua.create_function(serve)?)?;
    }
    let (own, title) = (shared.clone(), lua.create_string("title")?);
    let this = move |_: &Lua, ()| own.current()?.declaration(0)?.raw_get::<Luau>(&title);
    globals.set("this", lua.create_function(this)?)?;
    let own = shared.clone();
    let require = move |lua: &Lua, name: String| {
        own.current()?.run_file(lua, &own.meter, &format!("{}.luau", name.trim_start_matches("./")))
    };
    globals.set("require", lua.create_function(require)?)?;

    // Luau keeps one copy of each string, so a name that is kept alive is known by its address.
    let (fields, name, own) = (lua.create_table()?, lua.create_string("name")?, shared.clone());
    let mut methods = foldhash::HashMap::default();
    globals.get::<Table>("string")?.for_each(|name: LuaString, method: Luau| {
        methods.insert(name.to_pointer(), method);
        Ok(())
    })?;
    let get = move |lua: &Lua, (holder, field): (Luau, Luau)| match methods.get(&field.to_pointer()) {
        Some(method) => Ok(method.clone()),
        None if field.to_pointer() == name.to_pointer() => Ok(holder),
        None => own.serve(lua, "get", &[holder, field]),
    };
    fields.set("__index", lua.create_function(get)?)?;
    let own = shared.clone();
    let set = move |lua: &Lua, args: MultiValue| own.serve(lua, "set", &args.into_vec());
    fields.set("__newindex", lua.create_function(set)?)?;
    lua.set_type_metatable::<LuaString>(Some(fields));
    sandbox::seal(&lua, &shared.meter)?;
    Ok((lua, loading))
}
