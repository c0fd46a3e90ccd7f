use super::*;

/// An opening, and a piece whose repetition would make a careless rule look at every pair of tokens.
#[rustfmt::skip]
const SHAPES: &[(&str, &str)] = &[
    ("", "if so but "),
    ("", "I dig\nTea time\n"), ("", "*a "), ("", "Thanks,\n- a\n> b\n"), ("", "I pledge to go. "), ("FOR:\n", "7001\n"),
    ("", "how "),
    ("7001\n", "a: "), ("I vote FOR.\n", "7001 "), ("I propose {a}\n", "AI 2 "), ("", "so late I pay and "), ("", "(AI 2) a\n"),
    ("CFJ: tea ", "(hot) "),
    ("7001 FOR\n", "and that is a long enough line for a mail program to wrap it\n"),
    ("", "I "), ("", "I think and "), ("", "I, "), ("", "if I "), ("", "I think, "), ("", "(I "), ("", "\"a\n\n"), ("", "'a "),
    ("", "a. "), ("", "G. "), ("", "a: "), ("", "said: "), ("", "said:\n a\n"), ("", "a\n"), ("", "---\na\n"), ("", "> a\nb\n"),
    ("", "{a} "), ("", "(i think) "), ("", "suppose. "), ("", "if a: "), ("", "I do the following: "), ("", "FOR "),
    ("", "Draft:\n---\n"), ("", "I think so. "), ("", "I agree.\n> a\n"), ("", "me too\n> I think.\n"), ("", "and "),
    ("I give Bo ", "1 Coin, "), ("I give ", "to "), ("I move ", "north and "), ("I move north ", "(a) "), ("I vote ", "FOR 1 "),
    ("I vote FOR ", "1, "), ("I vote:\n", "a. "), ("I intend ", "with "), ("I intend to ", "a, "), ("I support ", "the "),
    ("I ", "hereby "), ("I ", ", "), ("I submit a proposal ", "AI "), ("I submit a proposal:\n", "Title: a\n"),
    ("I submit a proposal ", "coauthors "), ("I think ", "and wait "), ("I object ", "because "), ("I destroy ", "for "),
    ("If ", "a and "), ("For each of ", "Bo, "), ("I CFJ on these statements: ", "a "), ("I object ", "after "),
    ("I pledge to ", "go and I "), ("I register ", "on behalf of "), ("", "so I think "), ("I object", " and"), ("a", "'s"),
];

/// Nanoseconds that this thread has run, which other work on the machine does not add to.
fn processor_time() -> u64 {
    std::thread::yield_now();
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    figures.split(' ').next().unwrap().parse().unwrap()
}

fn time_to_read(opening: &str, piece: &str, bytes: usize) -> u64 {
    let body = Body::from_text(&format!("{opening}{} I register.", piece.repeat(bytes / piece.len())));
    let start = processor_time();
    std::hint::black_box(read(&body, &GAME).is_ok());
    processor_time() - start
}

/// Sixteen times the text may take 64 times as long, where a quadratic rule takes 256.
#[test]
#[cfg(target_os = "linux")]
fn cost_is_linear_in_the_length() {
    let is_linear = |(opening, piece): &&(&str, &str)| {
        let time = |bytes| time_to_read(opening, piece, bytes);
        (0..3).any(|_| time(6400) < time(400) * 64 + 10_000_000)
    };
    let slow: Vec<_> = SHAPES.iter().filter(|shape| !is_linear(shape)).collect();
    assert!(slow.is_empty(), "{slow:?}");
}

#[test]
fn a_message_past_a_limit_is_refused_with_the_limit() {
    let refusal = |text: String| read(&Body::from_text(&text), &GAME).unwrap_err();
    assert!(refusal("I dig. ".repeat(2001)).contains("2,000 acts"));
    assert!(refusal("I dig 1000 times. ".repeat(3)).contains("2,000 acts"));
    assert!(refusal("I do the following 99999999999 times: {I dig. I dig.}".into()).contains("2,000 acts"));
    assert!(refusal("A long line.\n".repeat(90_000)).contains("1 MB"));
    assert!(refusal("{".repeat(65)).contains("64 deep"));
    assert_eq!(acts_in(&"I dig. ".repeat(2000), &GAME).len(), 2000);
}

#[test]
fn a_repeated_list_is_kept_once_and_done_in_order() {
    let inner =
        |way| format!("I do the following: {{ I do the following twice: {{ I dig. I move {way}. }} }}");
    let text = format!(
        "I do the following 3 times: {{ {}\n\n{} }}\n\nI do so again.",
        inner("north"),
        inner("east")
    );
    let kept = read(&Body::from_text(&text), &GAME).unwrap();
    let initial = |act: &&Reading| act.phrase.split(' ').next_back().unwrap().chars().next().unwrap();
    assert_eq!(kept.len(), 5);
    assert_eq!(unrolled(&kept).iter().map(initial).collect::<String>(), "dndndede".repeat(3) + "e");
}

#[test]
fn one_text_cannot_be_multiplied() {
    let text =
        format!("I decree {{ {} }}\n\n{}", "Tea is good.\n".repeat(9000), "I do so again.\n".repeat(900));
    assert!(read(&Body::from_text(&text), &GAME).unwrap_err().contains("repeat over 8 MB"));
}
