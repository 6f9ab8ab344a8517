//! Splits a question into numbers, names, quoted texts and marks.

use crate::questions::error::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'t> {
    Number(f64),
    Name(&'t str),
    Quoted(&'t str),
    Mark(&'static str),
    End,
}

/// Each spelling of a mark and the mark that it means. A spelling comes before any that it begins with.
#[rustfmt::skip]
const MARKS: &[(&str, &str)] = &[
    ("==", "="), ("!=", "!="), ("<>", "!="), ("≠", "!="), ("<=", "<="), ("≤", "<="), (">=", ">="), ("≥", ">="),
    ("=", "="), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("(", "("), (")", ")"), (",", ","),
];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Returns each token with its byte offset. The last token is [`Token::End`].
pub fn split(text: &str) -> Result<Vec<(usize, Token<'_>)>, Mistake> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let at = text.len() - rest.len();
        let (token, after) = next(rest).map_err(|cause| Mistake::new(at, cause))?;
        tokens.push((at, token));
        rest = after.trim_start();
    }
    tokens.push((text.trim_end().len(), Token::End));
    Ok(tokens)
}

/// Returns the token that `text` begins with, and the text after it.
fn next(text: &str) -> Result<(Token<'_>, &str), &'static str> {
    let is_of_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let mut after_word = text.trim_start_matches(is_of_word);
    // A number goes on after the sign of its exponent, as in `1e-3`.
    let mantissa = text[..text.len() - after_word.len()].strip_suffix(['e', 'E']);
    if mantissa.is_some_and(|mantissa| mantissa.parse::<f64>().is_ok()) && after_word.starts_with(['+', '-'])
    {
        after_word = after_word[1..].trim_start_matches(is_of_word);
    }
    let word = &text[..text.len() - after_word.len()];
    if let Some(inside) = text.strip_prefix(QUOTES) {
        let (quoted, rest) = inside.split_once(QUOTES).ok_or("this quote is not closed")?;
        Ok((Token::Quoted(quoted), rest))
    } else if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') && word.parse::<f64>().is_ok() {
        // The parser scales a percentage, since dividing it would round twice.
        let (number, rest) = match after_word.strip_prefix('%') {
            Some(rest) => (format!("{word}e-2").parse(), rest),
            None => (word.parse(), after_word),
        };
        Ok((Token::Number(number.or(Err("this is not a number"))?), rest))
    } else if !word.is_empty() {
        Ok((Token::Name(word), after_word))
    } else if let Some((spelling, mark)) = MARKS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        Ok((Token::Mark(mark), &text[spelling.len()..]))
    } else {
        Err(match text.as_bytes()[0] {
            b'&' => "write the word \"and\"",
            b'|' => "write the word \"or\"",
            b'!' => "write the word \"not\"",
            _ => "this character has no meaning in a question",
        })
    }
}
