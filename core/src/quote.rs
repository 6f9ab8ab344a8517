//! Users' text, made fit for a message.

/// Users' text for a message: short, and with nothing that a terminal would act on.
pub fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 40;
    let mut pieces = text.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(printable_char);
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    });
    let shown: String = pieces.by_ref().take(LONGEST).collect();
    if pieces.next().is_some() { shown + "..." } else { shown }
}

/// All of `text`, with control and invisible characters escaped.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

fn printable_char(c: char) -> String {
    if is_unseen(c) { c.escape_default().to_string() } else { c.to_string() }
}

/// Whether it is a control character or an invisible one.
pub fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}')
        || matches!(c, '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}
