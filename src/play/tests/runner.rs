use crate::contract::{Source, bundled};
use crate::play::{DEFAULT_SEED, Played, Stage, mistakes, run, run_own};

const START: &str = "game jenga\nat 2024-01-01 10:00\nplayers Ada Bo\n";

fn played(lines: &str) -> Played {
    run(
        "test",
        &format!("{START}{lines}"),
        Stage { contract: None, folder: None, seed: DEFAULT_SEED, trial: None },
    )
}

fn jenga_with(file: &str, change: impl Fn(&str) -> String, play: &str) -> Source {
    let mut source = bundled::contract("jenga").unwrap();
    source.files.retain(|path, _| !path.ends_with(".play"));
    source.files.insert(file.into(), change(&source.files[file]));
    source.files.insert("own.play".into(), format!("{START}{play}"));
    source
}

#[test]
fn each_kind_of_check_can_fall_short() {
    let cases = [
        ("Ada: I mine.\n= failed", "got done"),
        ("Ada: I mine. I mine.\n= done", "got done, failed ("),
        ("Ada: Hello.\n= done", "got nothing"),
        ("Ada as dig: I mine.\n$ void {dig}\n? mail dig is done", "got void"),
        ("? Ada has 1..2 Stone", "it is 0"),
        ("? Ada's Focus is 499", "it is 500"),
        ("? Ada's Height is 2", "Ada has no switch Height"),
        ("? intent 1 is ready", "0 intents"),
        ("? report site omits Ada", "it does not"),
        ("? report site says Cy", "it does not"),
        ("Ada: I build with block 1.\n? Bo is told Ada rolls", "Bo was told []"),
        ("Ada: I build with block 1.\n? Ada is not told Ada rolls", "Ada was told"),
        ("Ada: I build with block 1.\nBo: I mine.\n? Ada is told Ada rolls", "Ada was told []"),
        ("! grant Ada 1 Stone", "it was not refused"),
        ("! (too heavy) grant Ada 1 Unicorn", "for another reason: no asset is called"),
        ("Ada: I mine. I mine.\n= done, failed (too heavy)", "got done, failed ("),
        ("Ada: I mine.\n= done (too heavy)", "got done"),
        ("= failed (too heavy", "bracket is not closed"),
        ("= failed (too heavy) done", "a comma must follow"),
        ("! () grant Ada 1 Unicorn", "name no reason"),
        ("! grant Ada", "the commands are in"),
        ("$ grant Ada 1 Unicorn", "no asset is called"),
        ("Ada to nowhere: I mine.", "no forum nowhere"),
        ("Ada re ghost: I mine.", "no mail is named ghost"),
        ("at 2023-01-01", "never runs backwards"),
        ("at 2124-01-01", "at most"),
        ("game agora", "before the first `at`"),
    ];
    for (lines, reason) in cases {
        let played = played(lines);
        assert_eq!(played.line, Some(3 + lines.lines().count()), "{lines}: {played}");
        assert!(played.to_string().contains(reason), "{lines}: {played}");
    }
}

#[test]
fn a_reason_may_hold_commas_and_brackets() {
    let refusing = jenga_with(
        "guilds.luau",
        |code| code.replace("roll(2, engineer.name)", r#"fail("the pit at (1, 2) is dry, alas")"#),
        "Ada: I mine. I mine. I mine.\n= 2 failed (at (1, 2) is dry, alas), held|failed (pit)\n\
         ! (no asset is called) grant Ada 1 '(Unicorn)'",
    );
    let played = run_own(&refusing, DEFAULT_SEED, None).next().unwrap();
    assert!(played.passed, "{played}");
}

#[test]
fn a_play_that_never_begins_does_not_pass() {
    assert!(
        !run(
            "empty",
            "# Nothing.\n",
            Stage { contract: None, folder: None, seed: DEFAULT_SEED, trial: None }
        )
        .passed
    );
}

#[test]
fn a_contract_is_played_in_place_of_the_bundled_one() {
    let richer = jenga_with("dynasty.luau", |code| code.replace("720", "900"), "? Quarry has 900 Stone");
    let played = run_own(&richer, DEFAULT_SEED, None).collect::<Vec<_>>();
    assert!(matches!(played.as_slice(), [only] if only.passed), "{played:?}");
}

#[test]
fn an_error_in_the_code_ends_a_play_that_asks_nothing() {
    for (mistake, play) in [("roll(2, engineer.name)", "Ada: I mine."), ("EROSION,", "at 2024-01-02")] {
        let broken = jenga_with(
            "guilds.luau",
            |code| code.replace(mistake, &format!("nothing.here + {mistake}")),
            play,
        );
        let played = run_own(&broken, DEFAULT_SEED, None).next().unwrap();
        assert!(played.to_string().contains("jenga/guilds.luau:"), "{played}");
    }
}

#[test]
fn a_contracts_own_plays_read_nothing_from_the_disk() {
    for play in
        ["Ada: I mine.\n    < Cargo.toml", "$ load Cargo.toml", "$ install contracts/blognomic/atomica"]
    {
        let played =
            run_own(&jenga_with("main.luau", str::to_owned, play), DEFAULT_SEED, None).next().unwrap();
        let reason = played.reason.unwrap();
        assert!(reason.contains("has no file") || reason.contains("neither this contract"), "{reason}");
    }
}

#[test]
fn malformed_lines_are_found_without_playing() {
    let text = "at noon\nAda I mine\n= fine\n? what\nplayers \"Ada\n? Ada has 1 Stone\n    more\nAda: Fine.\n    more\n";
    assert_eq!(mistakes(text).iter().map(|(line, _)| *line).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
}
