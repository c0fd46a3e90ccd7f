//! Messages that are quoted or forwarded without ">": all below a banner or a block of headers.

use super::{Line, braced, has_address, has_date, next_filled, remove_lines};

const FROM: &str = "from|fra|från|frá|von|van|de|da|od|от|від|από|lähettäjä|kimden|feladó|de la|差出人|送信者|发件人|寄件者|보낸 사람|מאת|من";
const DATE: &str = "date|sent|sendt|skickat|gesendet|datum|verzonden|envoyé|enviado|enviado el|enviada|enviada em|\
    fecha|data|dato|inviato|wysłano|odesláno|отправлено|дата|lähetetty|gönderildi|送信日時|日時|发送时间|寄件日期|보낸 날짜";
const SUBJECT: &str = "subject|emne|ämne|betreff|onderwerp|objet|asunto|assunto|oggetto|temat|předmět|тема|aihe|konu|\
    tárgy|件名|主题|主旨|제목|message-id";
const OTHER: &str = "to|cc|reply-to|received|return-path|delivered-to";
/// Proposals and cases have headings of the same shape.
const NOT_MAIL: &str = "title|author|name|id|caller|judge|proposal";

const BANNERS: &str = "original message|forwarded message|forwarded by|reply message|original mail|\
    ursprüngliche nachricht|weitergeleitete nachricht|original-nachricht|message d'origine|message original|\
    message transféré|mensaje original|mensaje reenviado|mensagem original|mensagem encaminhada|\
    messaggio originale|messaggio inoltrato|oorspronkelijk bericht|doorgestuurd bericht|oprindelig meddelelse|\
    opprinnelig melding|ursprungligt meddelande|исходное сообщение|пересылаемое сообщение|原始邮件|元のメッセージ";

pub fn mark(lines: &mut Vec<Line>) {
    let braced = braced(lines);
    let mut unwanted = vec![false; lines.len()];
    // For each line, how many pasted messages it is in.
    let mut extra = vec![0_u8; lines.len()];
    // The depth at which each of those began.
    let mut open: Vec<u8> = Vec::new();
    let mut place = 0;
    while let Some(line) = lines.get(place) {
        while open.last().is_some_and(|&depth| line.depth < depth) {
            open.pop();
        }
        let mut length = 0;
        if braced.get(place) == Some(&true) && open.is_empty() {
            // The reader sets embedded text aside.
        } else if is_end_banner(&line.text) && open.pop().is_some() {
            length = 1;
        } else if let Some(heading) = heading(lines, place) {
            length = heading;
            open.push(line.depth);
        }
        unwanted.iter_mut().skip(place).take(length).for_each(|unwanted| *unwanted = true);
        if let Some(extra) = extra.get_mut(place) {
            *extra = open.len().try_into().unwrap_or(u8::MAX);
        }
        place += length.max(1);
    }
    for (line, extra) in lines.iter_mut().zip(extra) {
        line.depth = line.depth.saturating_add(extra);
    }
    remove_lines(lines, &unwanted);
}

/// The number of lines at `place` that introduce a pasted message.
fn heading(lines: &[Line], place: usize) -> Option<usize> {
    let line = lines.get(place)?;
    let text = line.text.trim();
    let ruled = text.starts_with("--") || text.starts_with("____");
    let named = (ruled || text.ends_with(':')) && is_banner(text);
    if !ruled && !named {
        return header_block(lines.get(place..)?, false);
    }
    let (next, below) = next_filled(lines, place + 1)?;
    let block = header_block(lines.get(next..)?, true).filter(|_| below.depth == line.depth && text != "--");
    // Above lines that have their ">", a banner is only an attribution.
    block.map(|block| next - place + block).or((named && below.depth <= line.depth).then_some(1))
}

pub fn is_banner(text: &str) -> bool {
    if text.len() > 200 || !text.starts_with("--") && text.contains(',') {
        return false;
    }
    let words = text.trim_matches(['-', '_', ' ', ':']).to_lowercase();
    let words = words.trim_start_matches("begin ").trim_start_matches("start of ");
    match text.starts_with("--") {
        true => BANNERS.split('|').any(|banner| words.starts_with(banner)) || words.ends_with(" wrote"),
        false => BANNERS.split('|').any(|banner| words == banner),
    }
}

fn is_end_banner(text: &str) -> bool {
    text.starts_with("--") && {
        let words = text.trim_matches(['-', ' ']).to_lowercase();
        words.starts_with("end ") && (words.contains("forwarded") || words.contains("original message"))
    }
}

/// The length of the block of mail headers that `lines` begin with. In a language that is not listed,
/// the block is known by its shape: labelled lines, of which the first has an address and a later one a date.
fn header_block(lines: &[Line], under_rule: bool) -> Option<usize> {
    let first = lines.first()?;
    let mut fields = vec![field(&first.text)?];
    let mut length = 1;
    for (place, line) in lines.iter().enumerate().take(60).skip(1) {
        match field(&line.text) {
            _ if line.depth != first.depth && !line.is_blank() => break,
            Some(field) if place == length || is_known(&field.0) => {
                fields.push(field);
                length = place + 1;
            }
            None if place == length && !line.is_blank() && line.indentation() > first.indentation() => {
                length += 1
            }
            // A header may be wrapped, or set as a paragraph of its own.
            _ if place == length => {}
            _ => break,
        }
    }
    let has = |labels: &str| fields.iter().any(|(label, _)| listed(labels, label));
    let (label, value) = fields.first()?;
    let known = is_known(label) && has(FROM) && (has(SUBJECT) || has(DATE));
    let dated = || fields.iter().skip(1).any(|(_, value)| has_date(value));
    let sender = has_address(value) || listed(FROM, label) || (under_rule && is_foreign(&fields));
    let shaped = fields.len() >= 3 && sender && !has(NOT_MAIL) && dated();
    (known || shaped).then_some(length)
}

/// Outlook's four lines with no address: a name, a time of day, and then recipients and a subject.
fn is_foreign(fields: &[(String, &str)]) -> bool {
    matches!(fields, [(_, name), (_, time), _, _, ..] if !has_date(name) && has_date(time) && time.contains([':', '.']))
}

fn is_known(label: &str) -> bool {
    [FROM, DATE, SUBJECT, OTHER].iter().any(|labels| listed(labels, label))
}

fn listed(labels: &str, label: &str) -> bool {
    labels.split('|').any(|listed| listed == label)
}

/// The label in lower case and the value of a line such as "*Sent:* Monday".
fn field(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    let colon = text.bytes().take(48).position(|byte| byte == b':')?;
    let label = text.get(..colon)?.trim_matches(['*', ' ']);
    let is_label = label.starts_with(char::is_alphabetic)
        && label.split(' ').count() <= 3
        && !label.contains(|c: char| c.is_ascii_digit() || ".,\"(".contains(c));
    is_label.then_some(())?;
    Some((label.to_lowercase(), text.get(colon + 1..)?))
}
