//! Holds `emit` and `on` to the `Events` and `Answers` of the definitions.
//!
//! Luau cannot choose a type by a string's value and still accept any other string. So each event gets an `emit`
//! and an `on` of its own, and the source is rewritten to call those.

const EMIT: &str = "emit(";
const ON: &str = "on {";
const DECLARATIVE: &str = "applies: Formula?, requires: { { that: Formula, otherwise: Formula } }?, \
    times: Formula?, limit: Formula?, costs: { [string]: Formula }?, payee: Formula?, each: Formula?, \
    takes: { [string]: Formula }?, gives: { [string]: Formula }?, sets: { [string]: Formula }?, \
    does: { Formula }?";

pub struct Events {
    names: Vec<String>,
    answered: Vec<String>,
}

impl Events {
    pub fn new(definitions: &str) -> Self {
        Self { names: keys_of("Events", definitions), answered: keys_of("Answers", definitions) }
    }

    /// To go after the definitions that they come from.
    pub fn definitions(&self) -> String {
        let mut text = String::from("declare _events: Events\ndeclare _answers: Answers\n");
        for (number, name) in self.names.iter().enumerate() {
            let details = format!("typeof(_events[{name:?}])");
            let answer = format!("typeof(_answers[{name:?}])");
            let (answers, returned) = match self.answered.contains(name) {
                true => (format!("{{ {answer} }}"), format!("{answer}?")),
                false => ("()".into(), "()".into()),
            };
            text += &format!(
                "declare function _emit{number}(event: string, details: {details}): {answers}\n\
                 declare function _on{number}(declared: {{ name: string, event: string, own: boolean?, \
                 order: number?, rule: string?, {DECLARATIVE}, run: (({details}) -> {returned})? }}): ()\n"
            );
        }
        text
    }

    /// The source with each known event's own functions, and the line and name of each other event in it.
    pub fn typed(&self, source: &str) -> (String, Vec<(usize, String)>) {
        let (mut typed, mut unknown, mut copied) = (String::new(), Vec::new(), 0);
        for (at, _) in source.char_indices() {
            let (before, rest) = source.split_at(at);
            let Some((function, name)) = event_call(rest).filter(|_| starts_a_name(before)) else { continue };
            match self.names.iter().position(|known| known == name) {
                Some(number) => {
                    typed += &format!("{}_{function}{number}", &source[copied..at]);
                    copied = at + function.len();
                }
                None => unknown.push((before.matches('\n').count() + 1, name.into())),
            }
        }
        (typed + &source[copied..], unknown)
    }
}

/// The function that is called at the start of the code, and the event that it names, as written.
fn event_call(code: &str) -> Option<(&'static str, &str)> {
    let (function, name) = match code.strip_prefix(EMIT) {
        Some(arguments) => ("emit", arguments),
        None => ("on", code.strip_prefix(ON)?.split_once("event =")?.1),
    };
    Some((function, name.split([',', '}']).next()?.trim().trim_matches('"')))
}

/// Whether what follows this code is outside a comment, and is not the end of a longer name.
fn starts_a_name(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    !line.contains("--") && !line.ends_with(|c: char| c.is_alphanumeric() || "_.:".contains(c))
}

/// The `["name"]` that starts each line of a table type.
fn keys_of(table: &str, definitions: &str) -> Vec<String> {
    let head = format!("export type {table} = {{");
    let lines = definitions.lines().skip_while(|line| *line != head).take_while(|line| *line != "}");
    lines.filter_map(|line| Some(line.trim().strip_prefix("[\"")?.split_once('"')?.0.into())).collect()
}
