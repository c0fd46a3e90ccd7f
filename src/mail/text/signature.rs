//! Signatures and list footers, in which nothing is an act.

use super::{Text, UNMARKED, braced, english, footer, next_filled, remove_lines, signs};

/// The most lines that a signature has when its "-- " has lost the space.
const LONGEST: usize = 10;

pub fn remove(text: &mut Text) {
    let lines = &text.lines;
    let braced = braced(lines);
    let mut unwanted = vec![false; lines.len()];
    // The depth of the signature or footer that is being passed over.
    let mut cutting = None;
    let (mut signed_off, mut has_own_words, mut in_block) = (false, false, false);
    let (mut introduced, mut follows_quotation, mut follows_blank) = (false, false, false);
    // The signature may then be the quoted writer's, with the sender's answer below it.
    let is_unclear = text.doubt == Some(UNMARKED);
    for (place, (line, unwanted)) in lines.iter().zip(&mut unwanted).enumerate() {
        cutting = cutting.filter(|&depth| line.depth == depth || line.is_blank());
        let is_own = line.depth == 0;
        if signed_off && is_own && follows_quotation && follows_blank && english::begins_answer(&line.text) {
            signed_off = false;
            text.doubt = text.doubt.or(Some("some of its text is below its signature"));
        }
        if is_own && english::begins_postscript(&line.text) {
            (cutting, signed_off) = (None, false);
        }
        follows_blank = line.is_blank();
        follows_quotation = !is_own || (follows_quotation && follows_blank);
        let free =
            cutting.is_none() && braced.get(place) != Some(&true) && !(is_own && (signed_off || is_unclear));
        let begins = free
            && match line.text.as_str() {
                "-- " => true,
                "--" if line.depth > 0 => true,
                _ if footer::begins_at(lines, place) => true,
                // Players also set text off between two such lines.
                "--" if in_block || introduced => {
                    in_block = !in_block;
                    false
                }
                "--" => {
                    let own = lines.iter().skip(place + 1).take(200).filter(|line| line.depth == 0);
                    let tail: Vec<_> = own
                        .take_while(|line| line.text.len() < 20 || !signs::is_rule(&line.text))
                        .filter(|line| !line.is_blank())
                        .collect();
                    // A signature starts right below its line; after a gap, it may only divide the sender's acts.
                    let divides = next_filled(lines, place + 1).is_some_and(|(next, line)| {
                        next > place + 1
                            && (line.depth > 0 && !tail.is_empty() || english::begins_answer(&line.text))
                    });
                    let short =
                        !divides && tail.len() <= LONGEST && !tail.iter().any(|line| line.text == "--");
                    if !short {
                        in_block = true;
                        text.doubt = text.doubt.or(Some("the text below its \"--\" line may be a signature"));
                    }
                    short
                }
                _ => false,
            };
        if begins {
            cutting = Some(line.depth);
            // Phones put the signature on top, above the quotation that the sender then answers.
            signed_off |= line.depth == 0 && has_own_words;
        }
        *unwanted = cutting.is_some() || (signed_off && line.depth == 0);
        if !*unwanted && line.depth == 0 && !line.is_blank() {
            has_own_words = true;
            introduced = line.text.trim_end().ends_with(':');
        }
    }
    remove_lines(&mut text.lines, &unwanted);
}
