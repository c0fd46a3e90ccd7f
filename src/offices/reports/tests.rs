use super::cells::{addresses_in, date};
use super::*;
use proptest::prelude::*;

fn layout(text: &str) -> Layout {
    Layout::of(Page::of_file(text.as_bytes()).unwrap())
}

/// Each table's header and rows, with bars between the cells.
fn tables(text: &str) -> Vec<String> {
    let layout = layout(text);
    let rows = layout
        .tables()
        .flat_map(|table| [&table.header].into_iter().chain(table.rows.iter().map(|row| &row.cells)));
    rows.map(|cells| cells.join("|")).collect()
}

#[test]
fn a_table_is_the_same_in_every_frame() {
    let frames = [
        "Name     Old Coins\n-------  ---------\nAda Li           5\nBo              12",
        "Name     Old Coins\nAda Li   5\nBo       12",
        "Name\tOld Coins\nAda Li\t5\nBo\t12",
        "         Old\nName     Coins\n---------------\n\nAda Li   5\nBo       12\n---------------",
        "| Name | Old Coins |\n|:--|--:|\n| Ada Li | 5 |\n| Bo | 12 |",
        "Name   | Old Coins\n-------+----------\nAda Li | 5\nBo     | 12",
        "╔════════╦═══════════╗\n║ Name   ║ Old Coins ║\n╠════════╬═══════════╣\n║ Ada Li ║ 5         ║\n╟────────╫───────────╢\n║ Bo     ║ 12        ║\n╚════════╩═══════════╝",
    ];
    for frame in frames {
        assert_eq!(tables(frame), ["Name|Old Coins", "Ada Li|5", "Bo|12"], "{frame}");
    }
}

#[test]
fn a_cell_may_be_blank_long_wide_or_wrapped() {
    let text = "Name     Coins  Gems  Motto\n-------  -----  ----  -----\nAda                4  Onward and\n                      upward\n\
                Bo the Bolder 7    1  Hi\n小狐狸       2\nCy   [1]     3     5";
    assert_eq!(
        tables(text).get(1..).unwrap(),
        ["Ada||4|Onward and upward", "Bo the Bolder|7|1|Hi", "小狐狸|2||", "Cy [1]|3|5|"]
    );
}

#[test]
fn a_number_between_two_columns_is_given_to_neither() {
    let text =
        "Name   Coins         Gems\nAda        1            2\nBo              3\nCy         1            2";
    assert_eq!(tables(text), ["Name|Coins|Gems", "Ada|1|2", "", "Cy|1|2"]);
    // Under Gems if a wide character takes two columns, and under Coins if its writer counted one.
    assert_eq!(tables("Name     Coins  Gems\nAda          1     2\n小狐狸          3").last().unwrap(), "");
}

#[test]
fn dates_and_addresses_are_read_as_people_write_them() {
    for written in ["2026-03-01", "01 Mar 26", "1st March 2026", "Sun, March 1, 2026", "2026 Mar 01"] {
        assert_eq!(date(written).unwrap().to_string(), "2026-03-01", "{written}");
    }
    assert_eq!(date("Sun, 1 Mar 2026 19:30:00 +0100").unwrap().to_string(), "2026-03-01 18:30");
    assert_eq!([date("01/03/2026"), date("30 Feb 2026"), date("2026 March")], [None; 3]);
    let found = addresses_in("A.b at example dot org, c(at)example.net; at 3.5, or at example.org/page", "_");
    assert_eq!(found.0, ["a.b@example.org", "c@example.net"]);
    assert_eq!(found.1, "_, _; at 3.5, or at example.org/page");
}

#[test]
fn a_spreadsheets_file_is_no_report() {
    let is_report = |text: &str| matches!(Records::of(text.as_bytes()), Ok(Records::Report(_)));
    for text in [
        "owner,  asset,  count\nAda,  Coin,  x",
        "Report\n\nowner\tCoins\nAda\tx",
        "| owner | Coins |\n|---|---|\n| Ada | 1 |",
        "a,b\n1,2",
    ] {
        assert!(!is_report(text), "{text}");
    }
    assert!(is_report("Owner  Coins\nAda    1") && is_report("Ada: 1\nBo: 2"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_line_is_lost_from_any_text(text in "x\n(Ada|Player|小|12|-|---|===|\\||\\[1\\]|\\*|: |:| |   |\n|\n|\n\n|\\(|\\)|1\\. |2026-03-01){0,80}") {
        let layout = layout(&text);
        for (number, line) in (1..).zip(&layout.page.lines).filter(|(_, line)| !line.is_empty() && !layout::is_rule(line)) {
            let is_placed = layout.blocks.iter().any(|block| block.lines.contains(&number)) || layout.headings.iter().any(|heading| heading.line == number);
            prop_assert!(is_placed, "{line}");
        }
    }
}
