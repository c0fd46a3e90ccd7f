//! Draws from either source, with a stand-in relay that serves a real round of the beacon.

use super::*;
use crate::chance::beacon::{Beacon, CHAIN};
use crate::chance::{Entropy, Proof, SeedSource};
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::Desk;
use crate::clerk::intake::Importer;
use crate::contract::Source;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;

/// Round 123 of quicknet, the first after 2023-08-23 15:15:30.
const SIGNATURE: &str =
    "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92";
const BEFORE: &str = "2023-08-23 15:10:30";
const AFTER: &str = "2023-08-23 15:20";

/// It draws five minutes after it is installed.
const SWEEPSTAKE: &str = r#"
contract { title = "Sweepstake", interface = 1, summary = "One draw." }
switch { name = "Winner", type = "text" }
on { name = "start", event = "install", run = function() schedule("draw", now() + 300) end }
timer { name = "draw", run = function()
    local drawn = draw("horse", { "Bay", "Dun", "Old Grey" })
    this().Winner = drawn.result
    announce("The winner", drawn.proof)
end }
"#;

/// Gives each answer to one request, and then the lines of those requests.
fn relay(answers: Vec<(&'static str, String)>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = move |(status, body): (&str, String)| {
        let (mut stream, _) = listener.accept().unwrap();
        let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let request = head.collect::<Vec<_>>().remove(0);
        write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        request
    };
    (url, std::thread::spawn(move || answers.into_iter().map(answer).collect()))
}

fn round(signature: &str) -> (&'static str, String) {
    ("200 OK", format!(r#"{{"round":123,"randomness":"ignored","signature":"{signature}"}}"#))
}

fn sweepstake(relays: &[&str]) -> Fixture {
    let folder = TempDir::new().unwrap();
    let founding = Founding { seed: Some("test".into()), ..Founding::of("agora", at(BEFORE)).unwrap() };
    founding.create(folder.path(), play::try_out).unwrap();
    let path = folder.path().join("nomicd.toml");
    let config = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, config.replace("\n# relays = ", &format!("\nrelays = {relays:?}\n# "))).unwrap();
    let desk =
        Fixture { books: Books::open(folder.path(), play::try_out).unwrap(), folder, notes: Cell::new(0) };
    assert_eq!(desk.books.config().chance.relays, relays);
    desk.order(Order::Chance { source: SeedSource::Drand });
    let source = Source { id: "sweepstake".into(), files: [("main.luau".into(), SWEEPSTAKE.into())].into() };
    desk.order(Order::Install {
        digest: CodeShelf::over(&desk.books).keep_code(source).unwrap(),
        founder: None,
        confined: false,
    });
    desk
}

/// The proof in the latest announcement with that subject.
fn proof_in(desk: &Fixture, subject: &str) -> Proof {
    let announced =
        desk.history().into_iter().flat_map(|step| step.remarks).rev().find_map(|remark| match remark {
            crate::game::Remark::Announce { subject: found, text } if found.contains(subject) => Some(text),
            _ => None,
        });
    Proof::all_in(&announced.unwrap()).unwrap().remove(0)
}

#[test]
fn a_draw_takes_the_first_round_after_its_deadline_from_the_first_honest_relay() {
    let (liar, lied) = relay(vec![round(&SIGNATURE.replace("b75c", "b75d"))]);
    let (honest, asked) = relay(vec![round(SIGNATURE)]);
    let desk = sweepstake(&[&liar, &honest]);
    only(&desk.run(AFTER, &[]), OFFICIAL, "The winner");
    lied.join().unwrap();
    assert_eq!(asked.join().unwrap(), [format!("GET /{CHAIN}/public/123 HTTP/1.1")]);

    let proof = proof_in(&desk, "The winner");
    proof.check().unwrap();
    assert_eq!(proof.entropy, Entropy::Drand { round: 123, signature: SIGNATURE.into() });
    assert_eq!(desk.switch("Sweepstake", "Winner"), proof.result);
    // The relays are gone, so the deep verification at the end shows that the round is stored.
}

#[test]
fn play_waits_while_the_beacon_is_out_of_reach_and_loses_no_mail() {
    let (url, asked) =
        relay(vec![("503 Down", String::new()), ("200 OK", "<html>".into()), round(SIGNATURE)]);
    let desk = sweepstake(&[&url]);
    let note = desk.note("Ada", "2023-08-23 15:16", "I register.");
    inbox::add(desk.books.store(), &Spooled { raw: note.raw(), arrived: note.time, source: "test".into() })
        .unwrap();
    for fault in ["503", "not a round of the beacon"] {
        let failure = desk.round(at(AFTER));
        let said = format!("{:#}", failure.unwrap_err());
        assert!(said.contains("play waits for round 123") && said.contains(fault), "{said}");
        assert_eq!(
            (desk.books.clock().unwrap(), desk.switch("Sweepstake", "Winner")),
            (at("2023-08-23T15:15:29Z"), Value::Null)
        );
    }
    desk.run(AFTER, &[]);
    asked.join().unwrap();
    assert!(desk.switch("Sweepstake", "Winner").is_string());
    assert_eq!(desk.acts(&note)[0].time, note.time);
}

#[test]
fn the_officer_can_give_a_draw_up_in_public() {
    let desk = sweepstake(&[]);
    desk.round(at(AFTER)).unwrap_err();
    desk.order(Order::GiveUp { round: 123 });
    let note = desk.note("Ada", "2023-08-23 15:16", "I register.");
    only(&desk.run(AFTER, std::slice::from_ref(&note)), OFFICIAL, "A draw is given up");
    assert_eq!((desk.switch("Sweepstake", "Winner"), desk.acts(&note)[0].time), (Value::Null, note.time));
}

#[test]
fn the_officer_can_enter_a_round_by_hand() {
    let desk = sweepstake(&[]);
    assert!(format!("{:#}", desk.round(at(AFTER)).unwrap_err()).contains("names no drand relay"));
    let beacon = Beacon::verified(123, SIGNATURE).unwrap();
    desk.books.write(|| desk.books.game().keep_beacon(&beacon)).unwrap();
    Importer::over(&desk.books).advance(at(AFTER)).unwrap();
    proof_in(&desk, "The winner").check().unwrap();
}

#[test]
fn drand_is_refused_to_a_game_that_is_older_than_the_beacon() {
    let desk = Fixture::new();
    let refusal = Desk::over(&desk.books)
        .order(&Terms::default(), || Ok(vec![Order::Chance { source: SeedSource::Drand }]));
    assert!(refusal.err().unwrap().to_string().contains("the beacon began at 2023-08-23"));
}

#[test]
fn a_sealed_draw_reveals_the_seed_that_the_last_report_pledged() {
    let desk = Fixture::new();
    let sent = desk.run("2009-06-08 01:00", &[]);
    let (pledged, first) = (&only(&sent, OFFICIAL, "[Grand Poobah]").text, proof_in(&desk, "The lotto"));
    desk.run("2009-06-15 01:00", &[]);
    let second = proof_in(&desk, "The lotto");
    second.check().unwrap();
    let Entropy::Sealed { commitment } = &second.entropy else { panic!("{second:?}") };
    assert!(pledged.contains(commitment) && pledged.contains(&first.seed) && !pledged.contains(&second.seed));
}
