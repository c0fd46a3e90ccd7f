use super::*;
use serde_json::{Value, json};
use std::rc::{Rc, Weak};

struct Echo;

impl Host for Echo {
    fn serve(&self, _: &str, function: &str, args: &[Value]) -> Attempt<Value> {
        Ok(json!({ "function": function, "args": args }))
    }
}

fn examine(body: &str) -> anyhow::Result<Code> {
    let main = format!("contract {{ title = 'T', interface = 1, summary = 'S' }}\n{body}");
    Code::examine(Source { id: "t".into(), files: [("main.luau".into(), main)].into() })
}

/// What an offer with this body returns in each of two steps.
fn twice(body: &str) -> Vec<Result<Value, String>> {
    let code =
        examine(&format!("local kept = 0\noffer {{ name = 'o', run = function() {body} end }}")).unwrap();
    let host = Rc::new(Echo);
    let vm = Vm::new(Some(Rc::downgrade(&host) as Weak<dyn Host>), &["say"], Rc::default()).unwrap();
    let step = |_| {
        vm.forget(true);
        let result = vm.call(&code, &code.declared.offers[0].place, "run", &[], Budget::ACT);
        result.map_err(|stop| stop.into_error().to_string())
    };
    (0..2).map(step).collect()
}

#[test]
fn no_state_lasts_from_one_step_to_the_next() {
    assert_eq!(twice("kept += 1; return kept"), [Ok(json!(1)), Ok(json!(1))]);
    for write in ["leak = 1", "string.leak = 1", "math.floor = nil"] {
        assert!(twice(write)[0].as_ref().unwrap_err().contains("readonly"), "{write}");
    }
}

#[test]
fn a_holders_fields_go_to_the_host_and_methods_do_not() {
    assert_eq!(twice("return ('Ada').HP")[0], Ok(json!({ "function": "get", "args": ["Ada", "HP"] })));
    assert_eq!(twice("return `{('Ada').name:upper()}!`")[0], Ok(json!("ADA!")));
}

#[test]
fn runaway_code_is_stopped_with_a_reason() {
    for (body, reason) in [
        ("while true do end", "too many steps"),
        ("return (('a'):rep(1e6)):find(('a'):rep(5e5) .. 'b', 1, true)", "too many steps"),
        (
            "local t = {} while true do t = { t, ('x'):rep(1e5) .. #t, ('y'):rep(1e6) .. math.huge } t[4] = t[3]:rep(40) end",
            "too much memory",
        ),
        ("local list = { (('x'):rep(99)):byte(1, 99) } while true do say(list) end", "too much memory"),
        ("local function f() return 1 + f() end return f()", "stack overflow"),
        ("local t = {} for _ = 1, 20 do t = { t, t, t, t } end say(t)", "too large"),
        ("return `{kept}{table}`", "cannot be put in text"),
        ("error({})", "not text"),
    ] {
        for result in twice(body) {
            assert!(result.as_ref().unwrap_err().contains(reason), "{body}: {result:?}");
        }
    }
}

#[test]
fn nothing_reaches_the_clock_the_disk_or_chance() {
    let reach = "return { os, io, debug, pcall, tostring, loadstring, getfenv, setmetatable, math.random }";
    assert_eq!(twice(reach)[0], Ok(json!([])));
}

#[test]
fn a_removed_built_in_cannot_be_called_by_its_name() {
    for call in
        ["math.sin(1)", "tostring(kept)", "rawlen({})", "typeof(1)", "getmetatable('')", "bit32.bnot(1)"]
    {
        for result in twice(&format!("local value = {call} return value")) {
            assert!(result.as_ref().is_err_and(|error| error.contains("nil")), "{call}: {result:?}");
        }
    }
}

#[test]
fn a_built_in_cannot_slip_past_its_meter() {
    let work = "local text = ('1'):rep(1e6) for _ = 1, 1000 do local number = tonumber(text) end";
    assert!(twice(work)[0].as_ref().unwrap_err().contains("too many steps"));
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for (body, wanted) in [
        ("asset { name = 'Coin', fixt = true }", "t/main.luau:2: in `asset`: unknown field `fixt`"),
        ("\naction { name = 'a', says = { 'go' } }", "t/main.luau:3: in `action`: missing field `act`"),
        ("local x = = 1", "t/main.luau:2:"),
        ("require('./gone')", "t/main.luau:2: the contract has no file gone.luau"),
    ] {
        let error = examine(body).unwrap_err().to_string();
        assert!(error.starts_with(wanted), "{error}");
    }
}
