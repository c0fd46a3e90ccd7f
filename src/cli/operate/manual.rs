//! The manual page: one page for all the commands, made from their declarations.

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

const SECTIONS: [(&str, &[(&str, &str)]); 3] = [
    (
        "FILES",
        &[
            (
                "/var/lib/nomicd/",
                "The game that nomicd.service runs. Root's commands on it act as its owner.",
            ),
            ("nomicd.toml", "The game's configuration, in its folder."),
            ("game.sqlite", "The mail, the journal and the state. Copy it only with nomicd backup."),
            ("templates/", "The game's own templates, which override the built-in ones."),
        ],
    ),
    (
        "ENVIRONMENT",
        &[
            ("NOMICD_LOG", "The level of the log: error, warn, info or debug."),
            ("CREDENTIALS_DIRECTORY", "Where password_credential is found. systemd sets it."),
        ],
    ),
    ("EXIT STATUS", &[("0", "Done."), ("1", "Refused or failed."), ("2", "Bad usage.")]),
];

pub fn page(command: Command) -> Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    roff.text(command.get_after_help().map(|text| roman(text.to_string())).as_slice());
    command.get_subcommands_mut().for_each(|command| describe(command, &mut roff));
    for (title, entries) in SECTIONS {
        roff.control("SH", [title]);
        for (name, meaning) in entries {
            roff.control("TP", []).text([italic(*name)]).text([roman(*meaning)]);
        }
    }
    roff.to_writer(&mut page)?;
    Ok(String::from_utf8(page)?)
}

fn describe(command: &mut Command, roff: &mut Roff) {
    let words =
        |text: Option<&clap::builder::StyledStr>| [roman(text.map(ToString::to_string).unwrap_or_default())];
    let usage = command.render_usage().to_string();
    roff.control("SS", [usage.lines().next().unwrap_or_default().trim_start_matches("Usage: ")]);
    roff.text(words(command.get_about()));
    let own = command
        .get_arguments()
        .filter(|arg| !arg.is_global_set() && !arg.is_hide_set() && arg.get_id() != "help");
    for argument in own.filter(|arg| arg.get_help().is_some() || !arg.is_positional()) {
        roff.control("TP", []).text([bold(argument.to_string())]).text(words(argument.get_help()));
    }
    command.get_subcommands_mut().for_each(|command| describe(command, roff));
}
