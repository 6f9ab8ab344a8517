//! Parses the weights of a range, which apply to one word or to a group of words.

use croupier_core::quote::excerpt;

use crate::ranges::RangeError;

/// An error, and the slice of a range's text that holds it.
pub type Located<'a> = (&'a str, RangeError);

/// Parses a number from 0 to 1.
fn fraction(number: &str) -> Option<f64> {
    number.parse().ok().filter(|weight| (0.0..=1.0).contains(weight))
}

/// Parses a percentage. The decimal point is shifted in the text, so that `33.3%` equals `0.333` exactly.
fn percentage(number: &str) -> Option<f64> {
    fraction(&format!("{number}e-2"))
}

/// Parses a weight such as `0.5` or `50%`.
fn weight(text: &str) -> Option<f64> {
    text.strip_suffix('%').map_or_else(|| fraction(text), percentage)
}

/// Returns `number` with `%` appended, if it looks like a percentage that lacks the sign.
pub fn as_percentage(number: &str) -> Option<String> {
    percentage(number).filter(|&weight| weight >= 0.02).map(|_| format!("{number}%"))
}

/// Splits a word into its hands and its optional weight, as in `AA:0.5`, `AA:50%` or `AA@50`.
pub fn of_word(word: &str) -> Result<(&str, Option<f64>), RangeError> {
    let (hands, weight) = match (word.split_once(':'), word.split_once('@')) {
        (Some((hands, text)), _) => (hands, weight(text)),
        (_, Some((hands, text))) if fraction(text).is_some_and(|number| number > 0.0) => {
            return Err(RangeError::ambiguous(word, format!("{hands}:{text} or {hands}:{text}%")));
        }
        (_, Some((hands, text))) if !hands.is_empty() => (hands, percentage(text.trim_end_matches('%'))),
        _ => return Ok((word, None)),
    };
    weight.map(|weight| (hands, Some(weight))).ok_or_else(|| RangeError::Weight(excerpt(word.as_bytes())))
}

/// Splits `text` into parts. A part has a weight if it is a group: `[50]AA,KK[/50]`, `0.5(AA,KK)` or `50%(AA,KK)`.
pub fn groups(text: &str) -> Result<Vec<(&str, Option<f64>)>, Located<'_>> {
    let (mut parts, mut from) = (Vec::new(), 0);
    for (at, mark) in text.match_indices(['[', '(']) {
        let Some(before) = text.get(from..at) else { continue };
        let rest = &text[at + 1..];
        let group = if mark == "[" { tagged(before, rest) } else { multiplied(before, rest) };
        if let Some(WeightGroup { before, weight, words, after }) =
            group.transpose().map_err(|error| (mark, error))?
        {
            parts.extend([(before, None), (words, Some(weight))]);
            from = text.len() - after.len();
        }
    }
    parts.push((&text[from..], None));
    Ok(parts)
}

struct WeightGroup<'a> {
    before: &'a str,
    weight: f64,
    words: &'a str,
    after: &'a str,
}

/// Parses a group such as `[50]AA[/50]`. `rest` is the text after the `[`. A comma within a tag is a decimal comma.
fn tagged<'a>(before: &'a str, rest: &'a str) -> Option<Result<WeightGroup<'a>, RangeError>> {
    let weight_of = |tag: &str| percentage(tag.trim().trim_end_matches('%').replace(',', ".").as_str());
    let length = rest.find(|mark| !matches!(mark, '0'..='9' | '.' | ',' | '%' | ' '))?;
    let (tag, rest) = (&rest[..length], rest[length..].strip_prefix(']')?);
    let weight = weight_of(tag)?;
    let group = rest.split_once("[/").and_then(|(words, rest)| {
        let (closing, after) = rest.split_once(']')?;
        (weight_of(closing)? == weight).then_some(WeightGroup { before, weight, words, after })
    });
    Some(group.ok_or_else(|| RangeError::Unclosed(format!("[{tag}]"), format!("[/{tag}]"))))
}

/// Parses a group such as `0.5(AA,KK)`. `before` and `rest` are the text on either side of the `(`.
fn multiplied<'a>(before: &'a str, rest: &'a str) -> Option<Result<WeightGroup<'a>, RangeError>> {
    let (before, number) =
        before.split_at(before.trim_end_matches(|mark| matches!(mark, '0'..='9' | '.' | '%')).len());
    if number.is_empty() || before.ends_with(|mark: char| !mark.is_whitespace() && !matches!(mark, ',' | ';'))
    {
        return None;
    }
    let opening = excerpt(format!("{number}(").as_bytes());
    Some(match (weight(number), rest.split_once(')')) {
        _ if let Some(whole) =
            before.strip_suffix(',').and_then(|before| before.rsplit([',', ';', ' ', '\n']).next())
            && whole.parse::<u8>().is_ok()
            && weight(&format!("{whole}.{number}")).is_some() =>
        {
            Err(RangeError::Weight(excerpt(format!("{whole},{number}").as_bytes())))
        }
        (_, Some((words, _))) if words.contains('(') => {
            Err(RangeError::ambiguous(&format!("{number}({words})"), "no ( inside a group".to_owned()))
        }
        (Some(weight), Some((words, after))) => Ok(WeightGroup { before, weight, words, after }),
        (None, _) => Err(RangeError::Weight(opening)),
        (_, None) => Err(RangeError::Unclosed(opening, ")".to_owned())),
    })
}
