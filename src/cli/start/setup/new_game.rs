//! The machine's game is made by its first `setup`, which runs `init` with the officer's answers.

use super::asking::ask;
use crate::cli::output;
use anyhow::{Context, Result, ensure};
use lettre::Address;
use lettre::message::Mailbox;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

#[derive(Default)]
pub struct NewGame {
    flags: Vec<String>,
    founder: Option<String>,
}

impl NewGame {
    /// A script is asked nothing, so that its answers are the same with or without a game. It can run `init` itself.
    pub fn ask() -> Result<Self> {
        let mut game = Self::default();
        if io::stdin().is_terminal() {
            let games = "Which game: agora (as in 2009), agora-2026, suber, cycle13, atomica, jenga or runners? [agora]";
            for (flag, question) in
                [("--game", games), ("--name", "What is it called? [the game's own name]")]
            {
                let answer = game.choose(flag, question)?;
                game.flags.extend(answer.map(|answer| format!("{flag}={answer}")));
            }
            let founder = "To begin among friends, give your name as its first player: [no founder]";
            game.founder = game.choose("--founder", founder)?;
        }
        Ok(game)
    }

    /// Each answer is tried at once, on a game that is thrown away.
    fn choose(&self, flag: &str, question: &str) -> Result<Option<String>> {
        ask(question, &format!("{flag} to `nomicd init`"), |answer| {
            if answer.is_empty() {
                return anyhow::Ok(None);
            }
            self.init(tempfile::tempdir()?.path(), Some(format!("{flag}={answer}")))?;
            Ok(Some(answer.to_owned()))
        })
    }

    pub fn make(&self, folder: &Path, officer: &Address) -> Result<()> {
        let founder = self.founder.clone().map(|name| match name.contains('@') {
            true => format!("--founder={name}"),
            false => format!("--founder={}", Mailbox::new(Some(name), officer.clone())),
        });
        self.init(folder, founder)?;
        output::remark(format_args!("The game begins now, in {}.", folder.display()));
        Ok(())
    }

    fn init(&self, folder: &Path, last_flag: Option<String>) -> Result<()> {
        let mut command = Command::new(crate::apart::own_program()?);
        command.arg("init").arg(folder).args(&self.flags).args(last_flag);
        let ended = command.output().context("cannot start `nomicd init`")?;
        let said = String::from_utf8_lossy(&ended.stderr);
        let why = said.lines().next().unwrap_or("`nomicd init` failed");
        ensure!(
            ended.status.success(),
            "{}",
            why.trim_start_matches("nomicd: ").trim_start_matches("error: ")
        );
        Ok(())
    }
}
