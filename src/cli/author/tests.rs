use super::{TYPES, check, scaffold};
use crate::contract::{Source, Vm, bundled};
use crate::game::SERVICES;
use crate::play;

fn starter() -> Source {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("tea-party");
    scaffold(&folder).unwrap();
    assert!(scaffold(&folder).unwrap_err().to_string().contains("not empty"));
    Source::from_folder(&folder).unwrap()
}

#[test]
fn a_new_contract_has_no_mistake_and_passes_its_play() {
    let source = starter();
    assert_eq!(check(&source, &[]).unwrap(), []);
    let played: Vec<_> = play::run_own(&source, play::DEFAULT_SEED, None).collect();
    assert!(matches!(played.as_slice(), [only] if only.passed), "{played:?}");
}

#[test]
fn each_kind_of_mistake_is_found_with_its_file_and_line() {
    let cases = [
        ("main.luau", "+= 1", "+= )", 18, "got ')'"),
        ("main.luau", "allow(", "alow(", 17, "no `alow`; did you mean allow?"),
        ("main.luau", "+= 1", "+= math.random(6)", 18, "no `math.random`"),
        ("main.luau", "+= 1", "= os.time()", 18, "no `os.time`"),
        ("main.luau", "switch { name = \"Rings\"", "swich { name = \"Rings\"", 8, "did you mean switch?"),
        ("main.luau", "default = 0", "defualt = 0", 8, "unknown field `defualt`"),
        ("main.luau", "default = 0", "default = 0, min = 1", 8, "default does not fit"),
        ("main.luau", "\"person\"", "\"persn\"", 9, "\"persn\""),
        ("main.luau", "interface = 1", "interface = 7", 2, "interface 1, not 7"),
        ("main.luau", "interface = 1", "interface = 1, needs = { \"cake\" }", 2, "it needs cake"),
        ("main.luau", "(ring|sound)", "(ring|sound", 11, "has a ( with no )"),
        ("main.luau", "I ring the bell.", "I toll the bell.", 11, "reads its example"),
        ("main.luau", "rings = this().Rings", "rings = this().Chimes", 28, "no switch is called \"Chimes\""),
        ("tea-party.txt", "or \"nobody\"", "| shout", 2, "shout"),
        ("tea-party.play", "= done, failed", "= fine", 7, "\"fine\" is not done"),
    ];
    let sound = starter();
    for (file, right, wrong, line, words) in cases {
        let mut source = sound.clone();
        source.files.insert(file.into(), sound.files[file].replacen(right, wrong, 1));
        let mistakes = check(&source, &[]).unwrap();
        let is_found = matches!(mistakes.as_slice(), [only] if only.file == file && only.line == line && only.text.contains(words));
        assert!(is_found, "{wrong}: {mistakes:?}");
    }
}

#[test]
fn no_bundled_contract_has_a_mistake() {
    let sources = bundled::contract_ids().into_iter().filter_map(bundled::contract);
    let found = sources.map(|source| (check(&source, &[]).unwrap(), source.id));
    let faulty: Vec<_> = found.filter(|(mistakes, _)| !mistakes.is_empty()).collect();
    assert!(faulty.is_empty(), "{faulty:#?}");
}

#[test]
fn the_types_and_the_reference_have_every_function_and_no_other() {
    let declared = TYPES.lines().filter_map(|line| {
        line.strip_prefix("declare ")?.trim_start_matches("function ").split(['(', ':']).next()
    });
    let declared: Vec<&str> = declared.collect();
    let globals = Vm::new(None, SERVICES, Default::default()).unwrap().globals(&[]).unwrap();
    let reference = include_str!("../../../docs/authors/contracts.md");
    for name in &globals {
        let is_documented = ["`", "(", " {"].iter().any(|end| reference.contains(&format!("`{name}{end}")));
        assert!(
            is_documented || ["math", "table"].contains(&name.as_str()),
            "docs/authors/contracts.md lacks {name}"
        );
    }
    for name in SERVICES {
        assert!(declared.contains(name), "nomicd.d.luau lacks {name}");
    }
    for name in declared {
        assert!(globals.contains(name), "there is no global {name}");
    }
}
