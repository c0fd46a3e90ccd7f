//! Values as Luau source, for contracts that are made from data.
//!
//! A replay makes such a contract again and must get its digest, so this layout is part of the stored format.

use serde_json::Value;
use std::fmt::Write;

const WIDTH: usize = 100;
const INDENT: &str = "    ";
const KEYWORDS: [&str; 21] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub fn as_luau(value: &Value) -> String {
    printed(value, 0)
}

fn printed(value: &Value, depth: usize) -> String {
    let items: Vec<String> = match value {
        Value::Null => return "nil".into(),
        Value::String(text) => return quoted(text),
        Value::Array(items) => items.iter().map(|item| printed(item, depth + 1)).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, field)| format!("{} = {}", key(name), printed(field, depth + 1)))
            .collect(),
        plain => return plain.to_string(),
    };
    let (line, margin) = (items.join(", "), INDENT.repeat(depth));
    if margin.len() + line.len() <= WIDTH && !line.contains('\n') {
        return format!("{{ {line} }}");
    }
    format!("{{\n{margin}{INDENT}{},\n{margin}}}", items.join(&format!(",\n{margin}{INDENT}")))
}

fn key(name: &str) -> String {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    if is_word && !KEYWORDS.contains(&name) { name.into() } else { format!("[{}]", quoted(name)) }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().fold(String::new(), |mut escaped, c| {
        let _ = match c {
            '"' | '\\' => write!(escaped, "\\{c}"),
            _ if c.is_control() => write!(escaped, "\\u{{{:x}}}", u32::from(c)),
            _ => escaped.write_char(c),
        };
        escaped
    });
    format!("\"{escaped}\"")
}

#[test]
fn the_layout_stays_as_it_is() {
    let value =
        serde_json::json!({ "if": ["a\"\n", 1.5, null], "two words": {}, "long": ["é".repeat(50), true] });
    let wanted = format!(
        "{{\n    [\"if\"] = {{ \"a\\\"\\u{{a}}\", 1.5, nil }},\n    long = {{\n        \"{}\",\n        true,\n    }},\n    \
         [\"two words\"] = {{  }},\n}}",
        "é".repeat(50)
    );
    assert_eq!(as_luau(&value), wanted);
}
