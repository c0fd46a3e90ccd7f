use super::beacon::{self, Beacon};
use super::*;
use crate::words::time;

/// Round 123 of quicknet, as the beacon published it at 2023-08-23 15:15:33.
const SIGNATURE: &str =
    "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92";
const SEED: &str = "fb8f7bc29bf24db51871ec8c79f3a1e4bd0557bc0dfcee9ed1d924e69d1c60dc";

/// The result was worked out in Python, by the formula in docs/players/chance.md.
fn by_beacon() -> Proof {
    Proof {
        label: "example|luck/draw@2023-08-23T15:15:30Z|lotto|1".into(),
        entropy: Entropy::Drand { round: 123, signature: SIGNATURE.into() },
        seed: SEED.into(),
        candidates: Candidates::Listed((101..=235).map(|number| number.to_string()).collect()),
        result: "102".into(),
    }
}

fn by_secret() -> Proof {
    let candidates: Vec<String> = ["Rule 1", "(2, 3)", "Bo's", "Seed: x"].map(String::from).into();
    let result = candidates[pick(SEED, "a label", 4) as usize].clone();
    let entropy = Entropy::Sealed { commitment: sha256(SEED) };
    Proof {
        label: "a label".into(),
        entropy,
        seed: SEED.into(),
        candidates: Candidates::Listed(candidates),
        result,
    }
}

fn complaint(proof: Proof) -> String {
    proof.check().unwrap_err().to_string()
}

#[test]
fn the_round_is_the_first_strictly_after_the_deadline() {
    let round = |text| beacon::round_after(time::parse(text).unwrap());
    assert_eq!(time::stamp(beacon::time_of(123)), "2023-08-23T15:15:33Z");
    assert_eq!([round("2023-08-23 15:15:30"), round("2023-08-23 15:15:32")], [Some(123); 2]);
    assert_eq!(round("2023-08-23 15:15:33"), Some(124));
    assert_eq!(round("2009-06-01"), None);
}

#[test]
fn a_signature_fits_one_round_only() {
    assert_eq!(beacon::seed_of(&Beacon::verified(123, SIGNATURE).unwrap().signature()).unwrap(), SEED);
    for (round, signature) in [(124, SIGNATURE), (123, SEED), (123, ""), (123, "soon")] {
        assert!(Beacon::verified(round, signature).is_err());
    }
}

#[test]
fn a_proof_survives_being_mailed_and_quoted() {
    let roll = Proof { candidates: Candidates::Sides(135), result: "2".into(), ..by_beacon() };
    let proofs = [by_secret(), by_beacon(), roll];
    let mail = format!("Result: none yet\n\n{}\n-- \nAda", Proof::listed(&proofs));
    assert_eq!(mail.matches("Round:").count(), 2);
    assert!(mail.lines().all(|line| line.len() <= 72));
    let quoted: String = mail.lines().map(|line| format!("> > {line}\r\n")).collect();
    for text in [mail, quoted] {
        assert_eq!(Proof::all_in(&text).unwrap(), proofs);
    }
    proofs.iter().for_each(|proof| proof.check().unwrap());
}

#[test]
fn any_one_proof_survives_being_copied_from_a_report_or_a_page() {
    let (label, names) = (
        format!("game|{}@2009-06-08T00:00:00Z|roll for Ada Lovelace|1", "income/".repeat(12)),
        ["Ada", "Ada Lovelace", "a Result: b"],
    );
    let candidates = Candidates::Listed(names.map(String::from).into());
    let long = Proof { label, candidates, result: "Ada Lovelace".into(), ..by_secret() };
    let proofs = [by_secret(), long];
    let listed = crate::words::text::indented(&Proof::listed(&proofs), 0);
    for (text, proof) in listed.split("\n\n").zip(proofs) {
        let flat = format!("See {} and so on", text.split_whitespace().collect::<Vec<_>>().join(" "));
        let narrow = flat.replace(' ', "\n").replace("Result:\nAda\nLovelace", "Result: Ada Lovelace");
        for copy in [text.to_owned(), text.replace(' ', "\u{a0}"), flat, narrow] {
            assert_eq!(Proof::all_in(&copy).unwrap(), std::slice::from_ref(&proof), "{copy}");
        }
    }
    let older = Proof::listed(&[by_secret()]) + "\n\nLabel: x\nSides: 6\nResult: 1";
    assert_eq!(Proof::all_in(&older).unwrap()[1].seed, by_secret().seed);
}

#[test]
fn each_false_part_of_a_proof_is_named() {
    assert_eq!(complaint(Proof { result: "103".into(), ..by_beacon() }), "the formula gives 102, not 103");
    assert!(complaint(Proof { seed: sha256("chosen"), ..by_beacon() }).contains("SHA-256 of the signature"));
    assert!(complaint(Proof { seed: sha256("chosen"), ..by_secret() }).contains("not the commitment"));
    assert!(complaint(Proof { candidates: Candidates::Sides(0), ..by_secret() }).contains("no candidates"));
    let label = "example|luck/draw@2023-08-28T00:00:00Z|lotto|1".into();
    assert!(complaint(Proof { label, ..by_beacon() }).contains("the first round after the deadline"));
}

/// Pearson's test, with 200 draws expected of each of 135 rules. With 134 degrees of freedom,
/// a uniform draw falls outside these bounds one time in 500.
#[test]
fn the_draw_is_uniform() {
    let mut tallies = [0.0_f64; 135];
    for week in 0..135 * 200 {
        tallies[pick(&sha256(&format!("week {week}")), "lotto", 135) as usize] += 1.0;
    }
    let statistic: f64 = tallies.iter().map(|tally| (tally - 200.0).powi(2) / 200.0).sum();
    assert!((89.0..190.0).contains(&statistic), "{statistic}");
}

/// With this many candidates, a bare remainder would give the lowest third half of the draws.
#[test]
fn low_results_are_not_favoured() {
    let third = 1 << 62;
    let low = (0..3000).filter(|label| pick(SEED, &label.to_string(), 3 * third) < third).count();
    assert!((900..1100).contains(&low), "{low}");
}
