use super::*;
use crate::reading::Method;
use proptest::prelude::*;

fn sheet(file: &[u8]) -> anyhow::Result<Sheet> {
    Ok(sheet_and_spare(file)?.0)
}

fn balances(file: impl AsRef<[u8]>) -> Vec<String> {
    let Sheet::Balances(rows) = sheet(file.as_ref()).unwrap() else { panic!("not balances") };
    rows.iter().map(|b| format!("{} {}/{}/{}", b.row, b.owner, b.asset, b.count)).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    format!("{:#}", sheet(file.as_ref()).unwrap_err())
}

#[test]
fn balances_read_alike_however_they_were_saved() {
    for file in [
        "owner,asset,count\nZoë,Coin,1200\n",
        "\u{feff}OWNER;Asset;Count\r\nZoë;Coin;1.200\r\n",
        "count\towner\tasset\r1 200\tZoë\tCoin",
        "owner, asset, count\nZoe\u{308}, Coin, \"1,200\"\n",
        "| Player | Currency | Amount (net) |\n| Zoë | Coin | 1'200 |\n",
        ",owner,asset,count,remark,\n,Zoë,Coin,1200.00,paid late,\n,,,,,\n",
        "owner,name,asset,count\nZoë,Zoë Example,Coin,1200\nTotal,,,1200\n\x1a",
    ] {
        assert_eq!(balances(file), ["2 Zoë/Coin/1200"], "{file:?}");
    }
}

#[test]
fn any_charset_is_read() {
    let file = "owner\tasset\tcount\nZoë\tCoin\t5\n";
    let little: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = file.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1252.encode(file).0.to_vec();
    for bytes in [[b"\xff\xfe", &little[..]].concat(), [b"\xfe\xff", &big[..]].concat(), legacy] {
        assert_eq!(balances(bytes), ["2 Zoë/Coin/5"]);
    }
    assert!(sheet(&little).unwrap_err().to_string().contains("UTF-16 without a byte order mark"));
}

#[test]
fn rows_keep_the_numbers_that_a_spreadsheet_shows() {
    let file = "sep=;\nHoldings, June\n\nowner;asset;count;note\nAda;Coin;1;\"two\nlines\"\n\n;;\nowner;asset;count;note\nBo;Coin;2\n";
    assert_eq!(balances(file), ["5 Ada/Coin/1", "9 Bo/Coin/2"]);
}

#[test]
fn a_matrix_gives_a_balance_for_each_filled_cell() {
    let wanted = ["3 Ada/Coin/5", "3 Ada/F# Note/0", "4 Bo/F# Note/2"];
    assert_eq!(balances("Player, holdings\nPlayer,Coin,F# Note\nAda,5,0\nBo,-,2\n"), wanted);
    assert_eq!(balances("June\n,Coin,F# Note,Total\nAda,5,0,5\nBo,,2,2\nTotal,5,2,7\n"), wanted);
    assert_eq!(balances("Coin,Owner,Remarks\n5,Ada,checked\n```"), ["2 Ada/Coin/5"]);
    assert_eq!(balances("Asset,Ada,Bo\nCoin,5,6\n"), ["2 Ada/Coin/5", "2 Bo/Coin/6"]);
    assert_eq!(balances("owner,Coin,Notes\nAda,,\nBo,1,away\n"), ["3 Bo/Coin/1"]);
}

#[test]
fn numbers_are_whole_and_unambiguous() {
    for (cell, number) in [("1,234,567", 1_234_567), ("1.234.567", 1_234_567), ("12,34,567", 1_234_567)] {
        assert_eq!(cells::whole(cell, b',').unwrap(), number);
    }
    for (cell, number) in [
        ("1,234.00", 1234),
        ("1.234,0", 1234),
        ("１２", 12),
        ("007", 7),
        ("1.200E+03", 1200),
        ("1\u{202f}000", 1000),
    ] {
        assert_eq!(cells::whole(cell, b',').unwrap(), number);
    }
    for cell in
        ["1.200", "1.5", "1,5", "0,500", "12 34", "1,20,0", "1,234.567", "-1", "(1)", "1E+06", "5²", "1½"]
    {
        assert!(cells::whole(cell, b',').is_err(), "{cell}");
    }
}

#[test]
fn an_error_names_the_row_and_the_remedy() {
    for (rows, wanted) in [
        ("Ada,Coin,1\n\nBo,Coin,many", "row 4: \"many\" is not a number; write a whole"),
        ("Ada,Coin,1,200", "row 2: \"200\" is under no column; put quotation marks"),
        ("Ada,,1", "row 2: the asset is blank; fill it in"),
        ("Ada,Coin,1\nADA,coin,2", "row 3: ADA's coin is also in row 2; make them one row"),
        ("Ada,\"Coin,1\nBo,Coin,2", "row 2: a quotation mark is not closed"),
        ("Ada,Coin,99999999999999999999", "row 2: \"99999999999999999999\" is too large"),
        ("Ada,Coin,1\nTotal,Coin,3", "row 3: the total 3 is not the sum, 1"),
        ("", "row 1: there are no rows below"),
    ] {
        let said = refusal(format!("owner,asset,count\n{rows}"));
        assert!(said.starts_with(wanted), "{said}");
    }
    assert!(refusal("owner,asset,cnt\nAda,Coin,1").starts_with("row 1: no column is named count"));
    assert!(refusal("owner,asset,count,Count\nAda,Coin,1,2").starts_with("row 1: more than one column"));
    assert!(refusal("owner,Coin,Gem\nAda,1,x").starts_with("row 2: under Gem, \"x\""));
    assert!(refusal("Ada,Coin,1\nBo,Coin,2").starts_with("no row is a header"));
    assert!(refusal(b"PK\x03\x04").contains("save the sheet as CSV"));
}

#[test]
fn switches_and_next_numbers_are_read() {
    let value = SwitchValue {
        row: 2,
        holder: "Ada".into(),
        switch: "Square".into(),
        value: "(1, 2)".into(),
        separator: b',',
    };
    assert_eq!(sheet(b"Holder,Switch,Value\nAda,Square,\"(1, 2)\"").unwrap(), Sheet::Switches(vec![value]));
    let next = NextNumber { row: 2, series: "CFJ".into(), next: 4100 };
    assert_eq!(sheet(b"series\tnext\nCFJ\t4,100").unwrap(), Sheet::NextNumbers(vec![next]));
}

#[test]
fn a_roster_has_aliases_and_several_addresses() {
    let file = "Name,Aliases,E-mail 1,E-mail 2\nAda,\"A. L.; Countess\",Ada <ADA@example.org>,a at example.net; b@example.net\nBo";
    let Sheet::Roster(members) = sheet(file.as_bytes()).unwrap() else { panic!("not a roster") };
    assert_eq!(members[0].aliases, ["A. L.", "Countess"]);
    assert_eq!(members[0].addresses, ["ada@example.org", "a@example.net", "b@example.net"]);
    assert_eq!(
        members[1],
        Member { row: 3, name: "Bo".into(), aliases: vec![], addresses: vec![], standing: None }
    );
    assert!(
        refusal("name,address\nAda,a@x.org\nBo,A@x.org")
            .starts_with("row 3: the address a@x.org is also in row 2")
    );
    assert!(refusal("name,address\nAda,nowhere").starts_with("row 2: \"nowhere\" is not an address"));
}

#[test]
fn open_intents_are_read() {
    let header = "by,action,method,n,time,objectors,supporters\n";
    let file = format!("{header}Ada,paint the town,without 3 objections,,2009-06-01 10:00,\"Bo, Cy\",");
    let Sheet::Intents(intents) = sheet(file.as_bytes()).unwrap() else { panic!("not intents") };
    assert_eq!((intents[0].method, intents[0].n), (Method::Objection, Some(3.0)));
    assert_eq!((intents[0].objectors.len(), intents[0].supporters.len()), (2, 0));
    assert!(refusal(format!("{header}Ada,win,by luck,,2009-06-01,,")).contains("is not a method"));
    assert!(
        refusal(format!("{header}Ada,win,support,1.5,2009-06-01,,"))
            .contains("whole for objections and support")
    );
}

#[test]
fn times_are_read_unless_day_and_month_could_be_swapped() {
    for cell in [
        "2009-06-21 14:00",
        "2009-06-21T16:00:00+02:00",
        "2009-06-21T14:00Z",
        "6/21/2009 2:00 PM",
        "21/06/2009 14:00:00",
        "21.06.2009 14:00",
        "21 Jun 2009 14:00 UTC",
        "June 21, 2009, 14:00",
    ] {
        assert_eq!(cells::time(cell).unwrap().to_rfc3339(), "2009-06-21T14:00:00+00:00", "{cell}");
    }
    assert!(cells::time("01/06/2009").unwrap_err().to_string().contains("the day or the month first"));
    assert!(cells::time("21/06/09").is_err());
}

const RULESET: &str = "THE FULL LOGICAL RULESET

Rule nnnn/r (Power=p)
Title of Rule

====================
Weather
      Rules about the sky.
--------------------

Rule 7/2 (Power=1.5)
Rain

      It rains on
        (a) Mondays;
      ------------
      Rule 8/0 (Power=1)

      [and Fridays].

[CFJ 1: Drizzle
counts.

So does mist.]

History:
Created by Proposal 1
Amended(2) by Proposal 3,
  1 June 2009

--------------------
Rule 9/0 (Power=3)
Sun

         \\|/
        -(_)-

Annotations:
CFJ 2: The moon
   is no sun.
--------------------

END OF THE FULL LOGICAL RULESET
";

#[test]
fn a_logical_ruleset_loses_nothing() {
    let rain = Rule {
        written_power: None,
        number: 7,
        title: "Rain".into(),
        power: 1.5,
        revision: 2,
        text: "It rains on\n  (a) Mondays;\n------------\nRule 8/0 (Power=1)\n\n[and Fridays].".into(),
        category: Some("Weather".into()),
        history: vec!["Created by Proposal 1".into(), "Amended(2) by Proposal 3, 1 June 2009".into()],
        annotations: vec!["CFJ 1: Drizzle counts. So does mist.".into()],
    };
    let read = rules(RULESET.as_bytes()).unwrap();
    assert_eq!((read.len(), &read[0]), (2, &rain));
    assert_eq!(
        (&*read[1].text, &*read[1].annotations[0]),
        ("   \\|/\n  -(_)-", "CFJ 2: The moon is no sun.")
    );
    assert_eq!(rules(RULESET.replace('\n', "\r\n").as_bytes()).unwrap(), read);
}

#[test]
fn a_damaged_ruleset_is_refused() {
    let refusal = |from, to| format!("{:#}", rules(RULESET.replace(from, to).as_bytes()).unwrap_err());
    assert!(
        refusal("9/0 (Power=3)", "9/0 (Power=high)").starts_with("line 32: \"Rule 9/0 (Power=high)\" is not")
    );
    assert!(refusal("Rule 9/0", "Rule 7/0").starts_with("line 32: rule 7 is also at line 11"));
    assert!(refusal("Sun\n", "").starts_with("line 32: rule 9 has no title"));
}

#[test]
fn a_table_of_rules_is_read() {
    let read =
        rules(b"My rules\nNumber;Title;Power;Text\n101;Rain;1,5;\"Wet.\nRule 5/0 (Power=1)\n\"\n102;Sun;3")
            .unwrap();
    assert_eq!((read[0].number, read[0].power, &*read[0].text), (101, 1.5, "Wet.\nRule 5/0 (Power=1)"));
    assert_eq!(read[1], Rule { number: 102, title: "Sun".into(), power: 3.0, ..Rule::default() });
    assert_eq!(rules(b"number\ttitle\tpower\n1\t\"Free\" Speech\t1").unwrap()[0].title, "\"Free\" Speech");
    let refusal = |file: &str| rules(file.as_bytes()).unwrap_err().to_string();
    assert!(refusal("number,title\n1,Rain").starts_with("row 1: no column is named power"));
    assert!(refusal("number,title,power\n1,Rain,1\n1,Sun,1").starts_with("row 3: rule 1 is also in row 2"));
    assert!(refusal("number,title,power\n1,Rain,NaN").starts_with("row 2: \"NaN\" is not a number"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn what_a_csv_writer_saves_is_read_back(
        value in "[a-zé\",;|\t\n ]{0,12}",
        separator in prop::sample::select(b",;\t|".to_vec()),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["holder", "switch", "value"]).unwrap();
        writer.write_record(["Ada", "Motto", &value]).unwrap();
        let wanted = SwitchValue { row: 2, holder: "Ada".into(), switch: "Motto".into(), value: value.trim().into(), separator };
        prop_assert_eq!(sheet(&writer.into_inner().unwrap()).unwrap(), Sheet::Switches(vec![wanted]));
    }
}
