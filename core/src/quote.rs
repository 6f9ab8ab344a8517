//! Escapes and shortens user input so that it is safe to quote in a message.

/// Returns the start of `text` for use in a message. Invalid UTF-8, control characters and invisible
/// characters are escaped, so that a terminal does not interpret them.
pub fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 40;
    let mut pieces = text.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(printable_char);
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    });
    let shown: String = pieces.by_ref().take(LONGEST).collect();
    if pieces.next().is_some() { shown + "..." } else { shown }
}

/// Returns all of `text`, with control and invisible characters escaped.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

fn printable_char(c: char) -> String {
    if is_unseen(c) { c.escape_default().to_string() } else { c.to_string() }
}

/// Returns true if `c` is a control character or an invisible character.
pub fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}')
        || matches!(c, '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}
