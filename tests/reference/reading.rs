//! Showdown lines read by rewriting strings. It knows nothing of headings, `--columns` or other labels.

use itertools::Itertools;

#[derive(Debug, PartialEq)]
pub enum Line {
    Nothing,
    Bad,
    Cards(Vec<u8>),
}

/// Whether a line may have labels other than `Black:` and then `White:`.
pub fn has_other_labels(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).to_lowercase().split(['\n', '\r']).any(|line| {
        let names = line.split(':').map(|part| part.trim_end().rsplit(' ').next().unwrap()).collect_vec();
        names.len() > 1 && !["black", "white"].ends_with(&names[..names.len() - 1])
    })
}

pub fn lines(bytes: &[u8], multi_deck: bool) -> Vec<Line> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
    text.split_terminator('\n').map(|text| line(text, multi_deck)).collect()
}

fn line(text: &str, multi_deck: bool) -> Line {
    let start = text.strip_prefix('\u{feff}').unwrap_or(text).trim_ascii_start();
    let start = start.strip_prefix('"').unwrap_or(start);
    if start == "#" || ["# ", "#\t", "##", "#-"].iter().any(|mark| start.starts_with(mark)) {
        return Line::Nothing;
    }
    let Some((marks, cards)) = marks_and_cards(text) else { return Line::Bad };
    if cards.is_empty() && !marks.contains(['B', 'W']) {
        let is_space = |c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c);
        return if ["", "[", "]"].contains(&text.trim_matches(is_space)) { Line::Nothing } else { Line::Bad };
    }
    let is_distinct = if multi_deck {
        cards.chunks(5).all(|hand| hand.iter().all_unique())
    } else {
        cards.iter().all_unique()
    };
    let (gaps, marks): (String, String) = (marks.clone(), marks.replace(GAPS, ""));
    let is_good = cards.len() == 10 && is_distinct && is_two_hands(&marks, &gaps);
    if is_good { Line::Cards(cards) } else { Line::Bad }
}

/// The line with each card as `c`, the labels as `B` and `W`, and other white space as spaces.
fn marks_and_cards(text: &str) -> Option<(String, Vec<u8>)> {
    let mut text = text.to_ascii_lowercase().replace("10", "t");
    for (symbols, letter) in [("♣♧", "c"), ("♦♢", "d"), ("♥♡", "h"), ("♠♤", "s")] {
        for symbol in symbols.chars() {
            text = text.replace(&format!("{symbol}\u{fe0f}"), letter).replace(symbol, &letter.to_uppercase());
        }
    }
    let (mut rest, mut marks, mut cards) = (text.as_str(), String::new(), Vec::new());
    'tokens: while let Some(first) = rest.chars().next() {
        for (label, mark) in [("black", 'B'), ("white", 'W')] {
            if let Some(after) =
                rest.strip_prefix(label).and_then(|after| after.trim_ascii_start().strip_prefix(':'))
            {
                marks.push(mark);
                rest = after;
                continue 'tokens;
            }
        }
        rest = &rest[first.len_utf8()..];
        match first {
            '[' | '(' | '{' => marks.push('('),
            ']' | ')' | '}' => marks.push(')'),
            '"' | '\'' | '|' | '\t' | ',' | ';' => marks.push(first),
            _ if first.is_whitespace() || first == '\u{feff}' => marks.push(' '),
            _ => {
                let suit = "cdhs".find(rest.chars().next()?.to_ascii_lowercase())?;
                cards.push((4 * "23456789tjqka".find(first)? + suit) as u8);
                marks.push('c');
                rest = &rest[1..];
            }
        }
    }
    Some((marks, cards))
}

/// The most telling first.
const GAPS: [char; 4] = [';', ',', '\t', ' '];

/// Whether the gaps between ten cards make groups, none of which begins with the sixth card.
fn gaps_disagree(marks: &str) -> bool {
    let gaps = marks.split('c').map(|gap| GAPS.into_iter().find(|&mark| gap.contains(mark))).collect_vec();
    let mut starts = (1..10).filter(|&card| gaps[card].is_some() && gaps[card] != gaps[1]).collect_vec();
    let edges = [&[0], &starts[..], &[10]].concat();
    if starts.is_empty() || edges.windows(2).any(|group| group[1] - group[0] == 1) {
        starts = (1..10).filter(|&card| gaps[card].is_some_and(|gap| gap != ' ')).collect();
        if starts.len() > 1 && starts[0] == 1 {
            starts.clear();
        }
    }
    !starts.is_empty() && !starts.contains(&5)
}

fn is_two_hands(marks: &str, with_gaps: &str) -> bool {
    let cards_before = |at: usize| marks[..at].matches('c').count();
    let places = |mark| marks.match_indices(mark).map(|(at, _)| cards_before(at)).collect_vec();
    let (mut spans, mut open): (_, Vec<(char, usize)>) = (Vec::new(), Vec::new());
    for (at, mark) in marks.char_indices().filter(|(_, mark)| "()\"'".contains(*mark)) {
        if mark == ')' || mark != '(' && open.last().is_some_and(|last| last.0 == mark) {
            spans.push((open.pop().map_or(0, |last| last.1), cards_before(at)));
        } else {
            open.push((mark, cards_before(at)));
        }
    }
    spans.extend(open.iter().map(|&(_, start)| (start, 10)));
    let bars = places('|');
    let is_marked = spans.iter().any(|&(start, end)| (2..10).contains(&(end - start)))
        || bars.contains(&5) && !(1..10).all(|place| bars.contains(&place))
        || marks.contains('W');
    (is_marked || !gaps_disagree(with_gaps))
        && spans.iter().all(|&(start, end)| end - start < 2 || start % 5 == 0 && end % 5 == 0)
        && (bars.iter().all(|place| place % 5 == 0) || (1..10).all(|place| bars.contains(&place)))
        && places('B').iter().all(|&place| place == 0)
        && places('W').iter().all(|&place| place == 5)
}
