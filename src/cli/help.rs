//! `nomicd --help`: the commands by task. clap has no headings for them.

use clap::Command;
use clap::builder::styling::Styles;
use std::fmt::Write;

const GROUPS: [(&str, &str); 9] = [
    ("Start here", "demo init setup invite run status held"),
    ("Look at the game", "show report log intents why mail read site"),
    ("Rule on acts", "restate dismiss accept admit void add move undo rule rulings teach taught deputy"),
    ("Change the records", "grant revoke transfer set address load apply reconcile import advance"),
    ("Publish reports", "publish note publications approve withhold claims deny revise chance"),
    ("Contracts", "install suspend resume code stage upgrade contract test"),
    ("Mail and the daemon", "doctor inbox outbox members subscribers accept-clock"),
    ("Keep the game safe", "verify backup export rebuild"),
    // It also takes any command that no group names.
    ("Other", "completions man"),
];
const COLUMNS: usize = 80;
const MARGIN: usize = 16;

pub fn grouped(command: Command) -> Command {
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut left: Vec<&Command> = command.get_subcommands().filter(|own| !own.is_hide_set()).collect();
    let mut listing = String::new();
    for (position, (title, names)) in (1..).zip(GROUPS) {
        let take = |name| left.iter().position(|own| own.get_name() == name).map(|at| left.remove(at));
        let mut group: Vec<&Command> = names.split(' ').filter_map(take).collect();
        if position == GROUPS.len() {
            group.append(&mut left);
        }
        // Writing to a string cannot fail.
        let _ = writeln!(listing, "{header}{title}:{header:#}");
        for own in group {
            let (about, indent) =
                (own.get_about().map(ToString::to_string).unwrap_or_default(), " ".repeat(MARGIN));
            let about = crate::words::text::fill(&about, &indent, &indent, COLUMNS).join("\n");
            let name = crate::words::text::pad(own.get_name(), MARGIN - 3);
            let _ = writeln!(listing, "  {literal}{name}{literal:#} {}", about.trim_start());
        }
        listing.push('\n');
    }
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{listing}{header}Options:{header:#}\n{{options}}\n\n\
         `nomicd help COMMAND` tells more of one.{{after-help}}"
    ))
}

#[test]
fn help_opens_with_a_newcomers_commands_and_lists_each_once_in_a_short_group() {
    use clap::CommandFactory;
    let help = grouped(super::Cli::command()).render_help().to_string();
    let is_command =
        |line: &&str| line.strip_prefix("  ").is_some_and(|rest| rest.starts_with(char::is_lowercase));
    let groups: Vec<Vec<&str>> = help
        .split("\n\n")
        .map(|group| {
            group.lines().filter(is_command).filter_map(|line| line.split_whitespace().next()).collect()
        })
        .collect();
    assert!(
        groups.iter().all(|group| group.len() <= 14)
            && groups.concat().starts_with(&["demo", "init", "setup"])
    );
    let (mut listed, command) = (groups.concat(), super::Cli::command());
    let mut all: Vec<&str> =
        command.get_subcommands().filter(|own| !own.is_hide_set()).map(Command::get_name).collect();
    listed.sort_unstable();
    all.sort_unstable();
    assert_eq!(listed, all);
}
