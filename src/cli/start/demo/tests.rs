use super::*;

#[test]
fn the_demo_shows_its_whole_story() {
    let scratch = tempfile::tempdir().unwrap();
    let script = Script::built_in().unwrap();
    let mut stage = Stage::set(scratch.path(), &script).unwrap();
    let mut shown = String::new();
    for scene in &script.scenes {
        let exhibits = stage.play(scene).unwrap();
        let sent = exhibits.iter().filter(|exhibit| matches!(exhibit, Exhibit::Sent { .. }));
        assert_eq!(sent.count(), scene.show.len(), "at {}, the daemon sent no {:?}", scene.at, scene.show);
        shown.extend(exhibits.iter().map(Exhibit::written));
    }
    assert!(shown.contains("Bo has a winning Ticket"), "give Bo the number that is drawn:\n{shown}");

    let unmargined: String =
        shown.lines().map(|line| line.trim_start_matches("  |").trim().to_owned() + "\n").collect();
    let (_, from_the_demo) = include_str!("../../../../README.md").split_once("## From the demo").unwrap();
    let samples: Vec<&str> = from_the_demo.split("```text\n").skip(1).collect();
    assert_eq!(samples.len(), 2);
    for sample in samples {
        let lines =
            sample.lines().take_while(|line| *line != "```").map(|line| line.trim().to_owned() + "\n");
        assert!(
            unmargined.contains(&lines.collect::<String>()),
            "the demo no longer makes the README's {sample}"
        );
    }

    let books = &stage.books;
    let game = books.game();
    let value = |holder: &str, name: &str| {
        let read = || Ok(game.value(holder, &game.switch_of(holder, name)?.unwrap()).ok());
        books.read(read).unwrap().unwrap()
    };
    assert_eq!(value("The Grid", "Contestmaster"), "Wiz");
    assert_eq!(value("Proposal 1", "Status"), "Adopted");
    assert_eq!((value("Rule 115", "Revision"), value("Proposal 2", "Status")), (1.into(), "Voting".into()));
    assert_eq!(value("The Grid", "Winning Colour"), "Red");
    assert_eq!((value("Ada", "HP"), value("Bo", "HP"), value("Bo", "Luck")), (8.into(), 8.into(), 2.into()));
    for words in ["Runs: \"Players start", "Prose: \"Nobody likes", "Bo's Pie: 3 -> 0", "Bo's HP: 6 -> 8"] {
        assert!(shown.contains(words), "the rule in English is not played, for want of {words}:\n{shown}");
    }
}

#[test]
fn a_second_demo_gets_a_folder_of_its_own() {
    let scratch = tempfile::tempdir().unwrap();
    fs::create_dir(unused_folder(scratch.path())).unwrap();
    assert_eq!(unused_folder(scratch.path()), scratch.path().join("nomicd-demo-2"));
}
