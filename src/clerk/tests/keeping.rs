use super::*;
use crate::clerk::books::{CodeShelf, History};
use crate::clerk::desk::Desk;
use crate::contract::Source;
use crate::export;
use std::path::Path;

const SECRETS: &str = r#"
contract { title = "Secrets", interface = 1, summary = "Each player keeps a word." }
switch { name = "Word", of = "player", private = true }
action {
    name = "hide", says = { "whisper <word: name>" }, forum = "private",
    act = function(player, said) player.Word = said.word; tell(player, said.word) end,
}
"#;

/// A game with a draw, a ruling, a private act and a line that an mbox must escape.
fn eventful() -> Fixture {
    let desk = Fixture::new();
    let source = Source { id: "secrets".into(), files: [("main.luau".into(), SECRETS.into())].into() };
    desk.order(Order::Install {
        digest: CodeShelf::over(&desk.books).keep_code(source).unwrap(),
        founder: None,
        confined: false,
    });
    let act = desk.say("Ada", "2009-06-02", "From here I go on.\n\nI move north. I move east.");
    desk.say("Di", "2009-06-02", "I register as \"=1+1\".");
    desk.run("2009-06-09", &[desk.note("Bo", "2009-06-03", "I whisper Rumpelstiltskin.").to(None)]);
    desk.rule(Decision::Void(act));
    assert_eq!(desk.switch("Bo", "Word"), "Rumpelstiltskin");
    desk
}

fn all_text(folder: &Path) -> String {
    std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect()
}

fn rebuilt(desk: &Fixture, private: bool) -> (String, Fixture) {
    let (exported, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    export::export(&desk.books, exported.path(), private).unwrap();
    export::rebuild(exported.path(), folder.path()).unwrap();
    (
        all_text(exported.path()),
        Fixture { books: Books::open(folder.path(), play::try_out).unwrap(), folder, notes: Cell::new(1000) },
    )
}

#[test]
fn a_private_export_gives_the_same_game_which_goes_on_the_same_way() {
    let desk = eventful();
    let (_, copy) = rebuilt(&desk, true);
    for game in [&desk, &copy] {
        game.run("2009-07-20", &[]);
    }
    assert_eq!(copy.history(), desk.history());
    let raw = |desk: &Fixture| crate::store::mail::raw(desk.books.store(), 8).unwrap();
    assert!(raw(&copy) == raw(&desk) && String::from_utf8(raw(&copy)).unwrap().contains("\nFrom here"));
}

#[test]
fn a_public_export_has_no_secret_and_still_gives_a_game() {
    let desk = eventful();
    let (text, copy) = rebuilt(&desk, false);
    let seed =
        |name: &str| crate::store::meta::get(desk.books.store(), &format!("seed {name}")).unwrap().unwrap();
    for secret in ["Rumpelstiltskin".into(), seed("sealed"), seed("hidden")] {
        assert!(!text.contains(&secret), "{secret}");
    }
    assert!(text.contains("\"'=1+1\""));
    assert_eq!([copy.switch("Ada", "Square"), copy.switch("Bo", "Word")], ["(51, 50)".into(), Value::Null]);
}

#[test]
fn a_damaged_export_is_refused_by_file_and_leaves_no_game() {
    let (desk, scratch) = (eventful(), TempDir::new().unwrap());
    let (exported, folder) = (scratch.path().join("export"), scratch.path().join("game"));
    export::export(&desk.books, &exported, true).unwrap();
    let history = std::fs::read_to_string(exported.join("history.jsonl")).unwrap();
    std::fs::write(exported.join("history.jsonl"), history.split_once('\n').unwrap().1).unwrap();
    assert!(format!("{:#}", export::rebuild(&exported, &folder).unwrap_err()).contains("history.jsonl"));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_backup_taken_during_a_write_holds_the_game_before_it() {
    let (desk, folder) = (Fixture::new(), TempDir::new().unwrap());
    let other = Books::open(desk.folder.path(), play::try_out).unwrap();
    let grant = Order::Grant { owner: "Ada".into(), count: 1, asset: "C Note".into() };
    desk.books
        .write(|| {
            Desk::over(&desk.books)
                .order(&Terms::default(), || Ok(vec![grant]))
                .and_then(|_| export::backup(&other, folder.path(), None))
        })
        .unwrap();
    let copy =
        Fixture { books: Books::open(folder.path(), play::try_out).unwrap(), folder, notes: Cell::new(0) };
    assert_eq!([desk.count("Ada", "C Note"), copy.count("Ada", "C Note")], [1, 0]);
}

#[test]
fn a_backup_replaces_only_an_earlier_backup_and_only_when_asked() {
    let (desk, other, scratch) = (Fixture::new(), Fixture::new(), TempDir::new().unwrap());
    let folder = scratch.path().join("Mon");
    export::backup(&desk.books, &folder, Some(3)).unwrap();
    desk.grant("Ada", 1, "C Note");
    assert!(export::backup(&desk.books, &folder, None).is_err());
    assert!(export::backup(&desk.books, other.folder.path(), Some(3)).is_err());
    export::backup(&desk.books, &folder, Some(3)).unwrap();
    assert_eq!(
        Fixture { books: Books::open(&folder, play::try_out).unwrap(), folder: scratch, notes: Cell::new(0) }
            .count("Ada", "C Note"),
        1
    );
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let (desk, folder) = (Fixture::new(), TempDir::new().unwrap());
    export::backup(&desk.books, folder.path(), None).unwrap();
    let path = folder.path().join(crate::store::FILE);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(Books::open(folder.path(), play::try_out).err().unwrap().to_string().contains("newer nomicd"));
    assert!(std::fs::read(&path).unwrap() == before);
}

#[test]
fn verify_names_a_row_that_was_changed_behind_the_journals_back() {
    let desk = Fixture::new();
    let tampered = desk.books.rehearse(|| {
        desk.books
            .store()
            .conn()
            .execute("UPDATE state SET value = '7' WHERE holder = 'Ada' AND name = 'White Ribbon'", [])?;
        History::over(&desk.books).verify(false)
    });
    assert!(tampered.unwrap_err().to_string().contains("Ada's White Ribbon"));
}
