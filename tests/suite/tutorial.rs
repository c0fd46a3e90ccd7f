//! Follows docs/authors/tutorial.md as a reader would.

use std::fs;
use std::path::Path;
use std::process::Command;

const TUTORIAL: &str = include_str!("../../docs/authors/tutorial.md");

/// Runs each command of a console block, which must succeed and print what is shown below it.
fn run_console(folder: &Path, block: &str) -> usize {
    let commands: Vec<&str> = block.split("$ nomicd ").skip(1).collect();
    for command in &commands {
        let (line, shown) = command.split_once('\n').unwrap();
        let mut nomicd = Command::new(env!("CARGO_BIN_EXE_nomicd"));
        let output = nomicd.args(shlex::split(line).unwrap()).current_dir(folder).output().unwrap();
        let (printed, remarks) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "nomicd {line}: {printed}{remarks}");
        assert!(shown.is_empty() || printed == shown, "nomicd {line} printed {printed}");
    }
    commands.len()
}

#[test]
fn the_tutorial_works_and_its_game_is_under_fifty_lines() {
    let scratch = tempfile::tempdir().unwrap();
    let parts: Vec<&str> = TUTORIAL.split("```").collect();
    let (mut commands, mut lines_of_code) = (0, 0);
    for pair in parts.chunks_exact(2) {
        let (prose, (language, block)) = (pair[0], pair[1].split_once('\n').unwrap());
        if language == "console" {
            commands += run_console(scratch.path(), block);
        } else {
            let file = prose.rsplit('`').nth(1).unwrap();
            fs::write(scratch.path().join(file), block).unwrap();
            lines_of_code += if language == "luau" { block.lines().count() } else { 0 };
        }
    }
    assert_eq!(commands, TUTORIAL.matches("\n$ nomicd").count());
    assert!((1..50).contains(&lines_of_code), "it has {lines_of_code} lines");
}
