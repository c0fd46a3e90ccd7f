//! How names are compared, ordered and listed.

use std::cmp::Ordering;

/// What two spellings of one name have in common.
pub fn fold(name: &str) -> String {
    if is_plain(name) {
        return name.to_ascii_lowercase();
    }
    let bare = name.trim().trim_matches(['"', '“', '”']).trim_end_matches('.').to_lowercase();
    let mut words: Vec<&str> =
        bare.split_whitespace().map(|word| if word == "&" { "and" } else { word }).collect();
    if words.len() > 1 && words.first() == Some(&"the") {
        words.remove(0);
    }
    if words.is_empty() { name.trim().into() } else { words.join(" ") }
}

pub fn folds_to(name: &str, folded: &str) -> bool {
    if is_plain(name) {
        name.len() == folded.len() && name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(folded.bytes())
    } else {
        fold(name) == folded
    }
}

/// Whether folding changes only the case of its letters.
fn is_plain(name: &str) -> bool {
    let last = name.bytes().try_fold(b' ', |last, byte| match byte {
        b' ' if last != b' ' => Some(byte),
        b'!' | b'#'..=b'%' | b'\''..=b'~' => Some(byte),
        _ => None,
    });
    let has_article = name.as_bytes().get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"the "));
    !has_article && last.is_some_and(|last| last != b' ' && last != b'.')
}

/// Whether `word` is `noun` or its plural. Both are folded.
pub fn is_form_of(word: &str, noun: &str) -> bool {
    match word.strip_prefix(noun) {
        Some(ending) => matches!(ending, "" | "s" | "es"),
        None => word.strip_suffix("ies").is_some_and(|stem| noun.strip_suffix('y') == Some(stem)),
    }
}

/// Puts "Rule 9" before "Rule 10", and ignores case first.
pub fn natural(left: &str, right: &str) -> Ordering {
    fn parts(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| match run.first() {
            Some(byte) if byte.is_ascii_digit() => (run.len(), run),
            _ => (usize::MAX, run),
        })
    }
    parts(&left.to_lowercase()).cmp(parts(&right.to_lowercase())).then_with(|| left.cmp(right))
}

/// "; did you mean Ada?", or nothing if no candidate is near.
pub fn suggestion<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let written: String = fold(written).chars().take(100).collect();
    let allowed = (written.chars().count() / 3).clamp(1, 4);
    // Most names are ruled out by the letters that they lack, which costs far less than measuring them.
    let wanted = letters_in(&written.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    let lacking =
        candidates.into_iter().map(|name| ((wanted & !letters_in(name)).count_ones() as usize, name));
    let mut hopeful: Vec<_> = lacking.filter(|(lacked, _)| *lacked <= allowed).collect();
    hopeful.sort_by_key(|(lacked, _)| *lacked);
    let mut nearest = None;
    for (lacked, name) in hopeful {
        let is_nearer = |distance| distance <= allowed && nearest.is_none_or(|best| (distance, name) < best);
        let Some(folded) = is_nearer(lacked).then(|| fold(name)) else { continue };
        let parts @ [own, others] = differing_parts(&written, &folded);
        // One edit spans at most two letters.
        let may_be_one = parts.iter().all(|part| part.chars().nth(2).is_none());
        let distance = (may_be_one || is_nearer(2)).then(|| strsim::osa_distance(own, others));
        nearest =
            distance.filter(|distance| is_nearer(*distance)).map(|distance| (distance, name)).or(nearest);
    }
    nearest.map(|(_, name)| format!("; did you mean {name}?")).unwrap_or_default()
}

/// Two names without the beginning and the end that they share.
fn differing_parts<'a>(one: &'a str, other: &'a str) -> [&'a str; 2] {
    let alike = |(own, others): (char, char)| (own == others).then_some(own.len_utf8());
    let start = one.chars().zip(other.chars()).map_while(alike).sum();
    let [one, other] = [one, other].map(|name| name.get(start..).unwrap_or_default());
    let end: usize = one.chars().rev().zip(other.chars().rev()).map_while(alike).sum();
    [one, other].map(|name| name.get(..name.len() - end).unwrap_or_default())
}

/// A bit for each ASCII letter and digit that a name has once it is folded, and perhaps for others.
fn letters_in(name: &str) -> u64 {
    // The two cases of a letter have the same last five bits.
    let bits = name.bytes().fold(0, |bits, byte| bits | 1 << if byte < 64 { byte } else { byte % 32 });
    if bits & 1 << b'&' == 0 { bits } else { bits | letters_in("and") }
}

/// "a, b and c".
pub fn listed<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    match items.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.as_ref().into(),
        Some((last, rest)) => {
            let rest: Vec<&str> = rest.iter().map(AsRef::as_ref).collect();
            format!("{} {conjunction} {}", rest.join(", "), last.as_ref())
        }
    }
}

/// "1 objection", "2 objections".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// "a player", "an office".
pub fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        assert_eq!(fold("the  Lost & Found."), fold("Lost and Found"));
        assert_eq!(fold("ÉOWYN"), fold("éowyn"));
        assert_ne!(fold("F#"), fold("F"));
        assert_eq!((fold("The").as_str(), fold("...").as_str()), ("the", "..."));
    }

    proptest::proptest! {
        #[test]
        fn a_plain_name_folds_as_it_would_in_quotation_marks(name in "(The )?[ -~]{0,3}[ &.\"a-bA-B]{0,4}") {
            if is_plain(&name) {
                assert_eq!(fold(&name), fold(&format!("\"{name}\"")));
            }
            assert!(folds_to(&name, &fold(&name)));
        }

        #[test]
        fn the_nearest_name_is_suggested(written in "[abé1]{1,7}", names in proptest::collection::vec("[aAbÉ1& ]{1,7}", 1..6)) {
            let allowed = (written.chars().count() / 3).max(1);
            let measured = names.iter().map(|name| (strsim::osa_distance(&written, &fold(name)), name));
            let nearest = measured.filter(|(distance, _)| *distance <= allowed).min();
            let expected = nearest.map(|(_, name)| format!("; did you mean {name}?")).unwrap_or_default();
            assert_eq!(suggestion(&written, names.iter().map(String::as_str)), expected);
        }
    }

    #[test]
    fn numbers_in_names_sort_as_numbers() {
        let mut names = ["Rule 10", "bo", "Rule 9", "Ada"];
        names.sort_by(|a, b| natural(a, b));
        assert_eq!(names, ["Ada", "bo", "Rule 9", "Rule 10"]);
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(suggestion("Adda", ["Bo", "Ada"]), "; did you mean Ada?");
        assert_eq!(suggestion("Zebedee", ["Bo", "Ada"]), "");
    }
}
