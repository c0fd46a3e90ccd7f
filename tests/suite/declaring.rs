//! The declarative fields and their formulas, as docs/authors/declaring.md describes them.

use crate::post::office::NOMICD;
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HEADING: &str =
    r#"contract { title = "Urn", interface = 1, summary = "Tea." } asset { name = "Coin" }"#;
const OPENING: &str = "game blank\nat 2024-01-01 10:00\n$ install urn\nplayers Ada\n";

/// What it printed, as an error if it fell short.
#[track_caller]
fn nomicd(folder: &Path, args: &[&str]) -> Result<String, String> {
    let output = Command::new(NOMICD).current_dir(folder).args(args).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "it crashed: {printed}");
    if output.status.success() { Ok(printed) } else { Err(printed) }
}

/// Runs a command on a contract that has this code from its second line, and this play.
#[track_caller]
fn on_urn(command: &[&str], code: &str, play: &str) -> Result<String, String> {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("urn");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("main.luau"), format!("{HEADING}\n{code}")).unwrap();
    fs::write(folder.join("a.play"), format!("{OPENING}{play}\n")).unwrap();
    nomicd(scratch.path(), &[command, &["urn"]].concat())
}

fn sipping(fields: &str) -> String {
    format!(r#"action {{ name = "sip", says = {{ "sip" }}, {fields} }}"#)
}

#[test]
fn each_field_does_what_it_says() {
    let printed = nomicd(Path::new(ROOT), &["test", "tests/plays/fair"]).unwrap();
    assert!(printed.contains("3 passed"), "{printed}");
}

#[test]
fn formulas_have_their_values() {
    let cases = [
        (r#"{ "ceil", { "*", 0.1, 30 } }"#, "3"),
        (r#"{ "/", { "-", 8, 1 }, 2 }"#, "3.5"),
        (r#"{ "/", 1, 0 }"#, "0"),
        (r#"{ "list", { "floor", -1.5 }, { "round", 2.5 }, { "min", 4, 2 }, { "max" } }"#, "-2, 3, 2, 0"),
        (r#"{ "sum", { "count_to", 4 }, "tea", 5 }"#, "15"),
        (r#"{ "size", { "count_to", 1e9 } }"#, "1000"),
        (r#"{ "those", "n", { "count_to", 5 }, { "and", { ">", "$n", 1 }, { "<=", "$n", 3 } } }"#, "2, 3"),
        (r#"{ "all", "n", 7, { ">=", "$n", 7 } }"#, "true"),
        (r#"{ "or", "$missing.field", false, "$actor", { "fail", "too far" } }"#, "Ada"),
        (r#"{ "if", { "not", 0 }, { "fail", "too far" }, 1, 2 }"#, "2"),
        (r#"{ "do", { "let", "x", { a = { "list", 5, "$actor" } } }, "$x.a.2" }"#, "Ada"),
        (r#"{ "do", { "let", "x", { "list", 5 } }, { "or", "$x.0", "$x.2", "$x.a" } }"#, "nothing"),
        (r#"{ "among", { "quote", "$5" }, { "quote", { "tea", "$5" } } }"#, "true"),
        (r#"{ "all", "n", { "list", "pony", "pon" }, { "mentions", "Two Ponies!", "$n" } }"#, "true, false"),
        (r#"{ "among", { "pick", { "list", 4, 5 } }, { "list", 4, 5 } }"#, "true"),
        (r#"{ "dice", 3, 1 }"#, "3"),
        (r#"{ "list", { "gain", "$actor", "Coin", 2.9 }, { "lose", "$actor", "Coin", 5 } }"#, "2, -2"),
        (r#"{ "list", { "put", "Ada", "Coin", 4 }, { "move", "Ada", "Urn", "Coin", 9 } }"#, "4, 4"),
        (r#"{ "or", { "gain", false, "Coin", 1 }, { "move", "Urn", false, "Coin", 1 } }"#, "nothing"),
    ];
    let (mut does, mut play) = (String::new(), String::from("Ada: I sip.\n= done"));
    for (number, (formula, value)) in cases.iter().enumerate() {
        does += &format!(r#"{{ "say", {{ "text", "Case {number} is ", {formula}, "." }} }},"#);
        play += &format!("\n? Ada is told Case {number} is {value}.");
    }
    on_urn(&["test"], &sipping(&format!("does = {{ {does} }}")), &play).unwrap();
}

#[test]
fn a_wrong_declaration_is_named_with_its_line() {
    let of_actions = [
        ("", "missing field `act`"),
        ("costs = 5", "`costs` must be a table of formulas"),
        (r#"gives = { "Coin", 1 }"#, "`gives` must be a table of formulas"),
        ("requires = { { that = true } }", "`requires` must be a list of { that"),
        (r#"does = "tea""#, "`does` must be a list of formulas"),
        (r#"does = { "say", "Ah." }"#, r#"write { { "say", ... } }"#),
        (r#"does = { { "grnat", "$actor", "Coin" } }"#, "a formula has no `grnat`; did you mean grant?"),
        (r#"limit = { times = { "twice" } }"#, "a formula has no `twice`"),
        ("each = { 1, 2 }", "a formula starts with a function's name"),
        ("applies = function() end", "cannot hold a Luau function"),
        ("gives = { Coins = 1 }", r#"no asset or switch is called "Coins""#),
    ];
    let of_others = [
        (r#"duty { name = "d", every = "day", gives = { Coin = 1 } }"#, "`gives` needs `each`"),
        (r#"timer { name = "t", costs = { Coin = 1 } }"#, "no `limit` or `costs`"),
        (r#"standing { name = "s", watches = { "Coin" }, limit = { times = 1 } }"#, "no `limit` or `costs`"),
        (r#"offer { name = "o", does = { 1 } }"#, "unknown field `does`"),
    ];
    let of_actions = of_actions.map(|(fields, cause)| (sipping(fields), cause));
    for (code, cause) in of_actions.into_iter().chain(of_others.map(|(code, cause)| (code.into(), cause))) {
        let printed = on_urn(&["contract", "check"], &code, "").unwrap_err();
        assert!(printed.contains("main.luau:2") && printed.contains(cause), "{code}: {printed}");
    }
}

/// Ada's sip makes the code err at its line, for this cause.
#[track_caller]
fn errs(code: &str, cause: &str) {
    let printed = on_urn(&["test"], code, "Ada: I sip.").unwrap_err();
    assert!(printed.contains("main.luau:2") && printed.contains(cause), "{code}: {printed}");
}

#[test]
fn a_formula_that_errs_is_named_with_its_line() {
    for (fields, cause) in [
        (r#"does = { { "-", 1 } }"#, "`-` has the wrong arguments"),
        (r#"does = { { "let", 1, 2 } }"#, "`let` has the wrong arguments"),
        (r#"does = { { "grant", "$actor", "Coin", "two" } }"#, "argument 3 of `grant`"),
        (r#"does = { { "has", "$actor", "Tea" } }"#, r#"no switch is called "Tea""#),
        ("limit = 1", "`limit` must be a table"),
        (r#"limit = { per = "year" }"#, "unknown variant `year`"),
    ] {
        errs(&sipping(fields), cause);
    }
    let listener = r#"on { name = "l", event = "boiled", gives = { Coin = 1 } }"#;
    errs(&(sipping(r#"does = { { "emit", "boiled", {} } }"#) + listener), "`gives` needs an actor");
}

#[test]
fn formulas_are_metered() {
    let looping = |body: &str| format!(r#"{{ "each", "n", {{ "count_to", 1000 }}, {body} }}"#);
    let doubling = |function| looping(&format!(r#"{{ "let", "x", {{ "{function}", "$x", "$x", 1 }} }}"#));
    let daily = |formula: &str| format!(r#"duty {{ name = "d", every = "day", does = {{ {formula} }} }}"#);
    for (formula, cause) in [
        (looping(&looping(&looping("1"))), "too many steps"),
        (looping(&looping(r#"{ "has", "$actor", "Coin" }"#)), "too many steps"),
        (doubling("list"), "too many steps"),
        (looping(r#"{ "let", "x", { inner = "$x" } }"#), "too deeply nested"),
    ] {
        errs(&sipping(&format!("does = {{ {formula} }}")), cause);
    }
    // A duty has steps enough to fill the machine's memory.
    let nothings = r#"{ "all", "a", { "count_to", 1000 }, { "all", "b", { "count_to", 1000 }, {
        "all", "c", { "count_to", 9 } } } }"#;
    for formula in [&*doubling("text"), &doubling("list"), nothings] {
        let printed = on_urn(&["test"], &daily(formula), "at 2024-01-02 10:00").unwrap_err();
        assert!(printed.contains("too much memory"), "{formula}: {printed}");
    }
}

#[test]
fn deep_formulas_that_call_themselves_stop() {
    let emit = r#"{ "emit", "boiled", {} }"#;
    let deep = format!("{}{emit}{}", r#"{ "all", "x", 1, "#.repeat(58), " }".repeat(58));
    let listener = format!(r#"on {{ name = "l", event = "boiled", does = {{ {deep} }} }}"#);
    errs(&(sipping(&format!("does = {{ {emit} }}")) + &listener), "too deeply");
}

#[test]
fn a_private_contracts_formulas_have_no_more_authority_than_its_code() {
    let code = sipping(r#"does = { { "enrol", "Urn", "player" } }"#)
        + r#" action { name = "doze", says = { "doze" }, sets = { Activity = "Inactive" } }"#;
    let scratch = tempfile::tempdir().unwrap();
    let heading = HEADING.replace("interface = 1", "interface = 1, joinable = true");
    fs::create_dir(scratch.path().join("urn")).unwrap();
    fs::write(scratch.path().join("urn/main.luau"), format!("{heading}\n{code}")).unwrap();
    for verb in ["sip", "doze"] {
        let play = format!(
            "at 2024-01-01 10:00\nplayers Ada\n$ install urn --confined --founder Ada\nAda: I {verb}.\n"
        );
        fs::write(scratch.path().join("urn/a.play"), play).unwrap();
        let printed = nomicd(scratch.path(), &["test", "urn"]).unwrap_err();
        assert!(printed.contains("Urn lacks the rules' authority"), "{printed}");
    }
}

#[test]
fn the_manuals_three_spellings_pay_alike() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/authors/declaring.md")).unwrap();
    let block = |name: &str| manual.split(&format!(" {name}\n")).nth(1).unwrap().split("```").next().unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let run = |line: &str| nomicd(scratch.path(), &line.split(' ').collect::<Vec<_>>()).unwrap();
    let enactment =
        format!("Enact a new rule titled \"Pay\" with the text: {{ {} }}", block("rule.txt").trim());
    fs::create_dir(scratch.path().join("bank")).unwrap();
    for (name, text) in [
        ("proposal.txt", &*enactment),
        ("banker.toml", block("banker.toml")),
        ("bank/main.luau", block("main.luau")),
        ("roster.csv", "name,email,status\nAda,ada@example.org,\nBo,bo@example.org,inactive"),
    ] {
        fs::write(scratch.path().join(name), text).unwrap();
    }
    let spellings = ["apply proposal.txt --as Pay", "install banker.toml", "install bank"];
    for (game, command) in spellings.iter().enumerate() {
        run(&format!("init {game} --at 2024-01-29"));
        for command in ["load roster.csv", command, "run --once --at 2024-02-02"] {
            run(&format!("-C {game} {command}"));
        }
        let coins = ["Ada", "Bo"].map(|name| {
            let shown: Value = serde_json::from_str(&run(&format!("-C {game} show {name} --json"))).unwrap();
            shown["assets"]["Coin"].as_i64()
        });
        assert_eq!(coins, [Some(5), None], "{command}");
    }
}
