//! Works out from a table's header which fields belong to each seat and to the board.

use croupier_core::quote::excerpt;
use itertools::Itertools;

const BOARD_WORDS: [&str; 7] = ["board", "boardcard", "boardcards", "community", "flop", "turn", "river"];
/// Stud hands have these streets too, so these words alone do not imply a board.
const LATER_STREETS: [&str; 2] = ["turn", "river"];
const OUT_OF_PLAY: [&str; 4] = ["burn", "dead", "discard", "discards"];
/// If the seats are numbered, a field whose name begins with one of these words also belongs to the board.
const SHORT_BOARD_WORDS: [&str; 8] = ["b", "f", "t", "r", "comm", "common", "shared", "table"];
/// Words that name a seat when a number follows them.
const SEAT_WORDS: [&str; 8] = ["seat", "player", "hand", "cards", "side", "bot", "p", "h"];
/// Words that name a seat that may be a range.
const RANGE_WORDS: [&str; 9] =
    ["range", "hero", "villain", "opponent", "against", "vs", "versus", "ip", "oop"];
/// Words that mean 1 and 2 when they follow a word for a seat.
const NUMBER_WORDS: [[&str; 3]; 2] = [["one", "a", "i"], ["two", "b", "ii"]];
/// Words that name the first seat and the second seat on their own.
const PLACE_WORDS: [[&str; 6]; 2] = [
    ["first", "st", "left", "playera", "handa", "playerone"],
    ["second", "nd", "right", "playerb", "handb", "playertwo"],
];

/// The fields of each seat and of the board, as indices into the selected fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub seats: Vec<Vec<usize>>,
    pub board: Vec<usize>,
    /// Whether the seats have numbers or colours, rather than just people's names.
    pub are_seats_numbered: bool,
    /// The name of a field that belongs to neither a seat nor the board.
    pub stray: Option<String>,
    /// Whether the header names a flop and a river, but no turn.
    pub lacks_turn: bool,
    names: Vec<String>,
}

impl Grouping {
    /// Builds a grouping from the fields' names. Returns `None` unless they name a board or dead cards, or
    /// assign every field to a numbered seat.
    pub fn of(names: &[&str]) -> Option<Grouping> {
        // pandas adds `.1` to a second run of `hand_1` to `hand_5`. The numbers then count cards, not seats.
        if names.iter().any(|name| name.strip_suffix(".1").is_some_and(|stem| names.contains(&stem))) {
            return None;
        }
        let words = names.iter().map(|name| words(name)).collect_vec();
        let begins =
            |field: usize, with: &[&str]| words[field].first().is_some_and(|first| with.contains(&&**first));
        let has_colours = (0..names.len()).any(|field| begins(field, &["w"]));
        let by_initial = |field: usize| {
            (1..=2).find(|&seat| has_colours && begins(field, &[["b", "w"][seat as usize - 1]]))
        };
        let seat = |field: usize| seats_named(&words[field]).next().or_else(|| by_initial(field));
        let has_seats = (0..names.len()).filter_map(seat).unique().count() > 1;
        let is_board = |&field: &usize| {
            let is_named = words[field].iter().any(|word| BOARD_WORDS.contains(&&**word));
            seat(field).is_none() && (is_named || has_seats && begins(field, &SHORT_BOARD_WORDS))
        };
        let has = |field: usize, any: &[&str]| words[field].iter().any(|word| any.contains(&&**word));
        let (board, held): (Vec<_>, Vec<_>) = (0..names.len()).partition(is_board);
        let has_board =
            board.iter().any(|&field| !has(field, &LATER_STREETS) || has(field, &BOARD_WORDS[..5]));
        // Where no seat is numbered, `alice1` and `alice2` still belong together, as do `hole1a` and `hole1b`.
        let owner = |field: usize| {
            seat(field).ok_or(match &words[field][..] {
                all @ [_, number, _, ..] if number.parse::<u8>().is_ok() => &all[..2],
                all => &all[..all.len().min(1)],
            })
        };
        let owners = held.iter().map(|&field| owner(field)).unique().collect_vec();
        let are_seats_numbered = owners.iter().all(Result::is_ok);
        let is_stray = |&field: &usize| {
            has(field, &OUT_OF_PLAY) || has_seats && held.contains(&field) && seat(field).is_none()
        };
        let stray = (0..names.len()).find(is_stray).map(|field| excerpt(names[field].as_bytes()));
        let has_dead = (0..names.len()).any(|field| has(field, &OUT_OF_PLAY));
        let has_street = |street: &str| (0..names.len()).any(|field| has(field, &[street]));
        let fields_of = |wanted| held.iter().copied().filter(|&field| owner(field) == wanted).collect();
        (has_seats && are_seats_numbered || (has_board || has_dead) && !held.is_empty()).then(|| Grouping {
            seats: owners.into_iter().map(fields_of).collect(),
            board,
            are_seats_numbered,
            stray,
            lacks_turn: has_street("flop") && has_street("river") && !has_street("turn"),
            names: owned(names),
        })
    }

    /// Builds a grouping with one seat per field, if any field's name refers to cards or a range.
    pub fn of_seats(names: &[&str]) -> Option<Grouping> {
        names.iter().any(|name| names_cards(name) || names_range(name)).then(|| Grouping {
            seats: (0..names.len()).map(|field| vec![field]).collect(),
            board: Vec::new(),
            are_seats_numbered: false,
            stray: None,
            lacks_turn: false,
            names: owned(names),
        })
    }

    pub fn name(&self, field: usize) -> String {
        excerpt(self.names[field].as_bytes())
    }

    /// Whether a field's name ends with a word for a seat, as `my_hand` and `villain_2` do and `hand_id` does not.
    pub fn may_be_range(&self, field: usize) -> bool {
        let words = words(&self.names[field]);
        let is_number =
            |word: &String| word.parse::<u8>().is_ok() || NUMBER_WORDS.as_flattened().contains(&&**word);
        let ending = words[words.iter().rposition(|word| !is_number(word)).unwrap_or(0)..].join(" ");
        names_cards(&ending) || names_range(&ending)
    }

    /// Whether the names of these fields differ only by their numbers.
    pub fn are_numbered_alike(&self, fields: &[usize]) -> bool {
        fields.iter().map(|&field| self.names[field].replace(|c: char| !c.is_alphabetic(), "")).all_equal()
    }

    pub fn fields(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().flatten().chain(&self.board).copied()
    }

    /// Returns whether the grouping is just two hands of equal size, in order and with no board.
    pub fn is_two_hands(&self) -> bool {
        matches!(&self.seats[..], [black, white] if black.len() == white.len())
            && self.board.is_empty()
            && self.fields().is_sorted()
    }
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

fn names_range(name: &str) -> bool {
    words(name).iter().any(|word| RANGE_WORDS.contains(&&**word))
}

/// Whether a field's name says that it holds cards.
fn names_cards(name: &str) -> bool {
    let words = words(name);
    let is_of_cards = |word: &String| {
        BOARD_WORDS.contains(&&**word) || ["hand", "card", "cards", "hole"].contains(&&**word)
    };
    seats_named(&words).next().is_some() || words.iter().any(is_of_cards)
}

/// Returns whether a name says that it holds cards and has no unrelated word, such as the `no` in `no hand`.
pub fn only_names_cards(name: &str) -> bool {
    names_cards(name) && words(name).iter().all(|word| is_usual(word))
}

fn is_usual(word: &str) -> bool {
    let others = ["vs", "v", "card", "c", "hole", "black", "white"];
    let lists =
        [&SEAT_WORDS[..], &BOARD_WORDS, NUMBER_WORDS.as_flattened(), PLACE_WORDS.as_flattened(), &others];
    word.parse::<u32>().is_ok() || lists.iter().any(|list| list.contains(&word))
}

/// Returns the index of a field whose name shows that it holds no cards. In a table of ids, only the name can
/// tell such a field from a card.
pub fn stray_among_ids(names: &[&str]) -> Option<usize> {
    const OTHERS: [&str; 9] = ["id", "index", "row", "number", "label", "class", "score", "rank", "winner"];
    let is_other = |name: &&str| {
        let words = words(name);
        words.last().is_none_or(|last| OTHERS.contains(&&**last)) || words[0] == "unnamed"
    };
    let is_card = |name: &&str| names_cards(name) || name.contains(|c: char| c.is_ascii_digit());
    let are_most_cards = 2 * names.iter().copied().filter(is_card).count() > names.len();
    names.iter().position(|name| {
        is_other(name) && !name.to_lowercase().contains("card") || are_most_cards && !is_card(name)
    })
}

/// Whether a heading names a seat before an earlier one, as `White,Black` and `p2,p1` do.
pub fn has_seats_out_of_order(heading: &str) -> bool {
    let all = words(heading);
    let is_before = |first: &dyn Fn(&String) -> bool, second: &dyn Fn(&String) -> bool| {
        all.iter()
            .position(first)
            .zip(all.iter().position(second))
            .is_some_and(|(first, second)| first < second)
    };
    let fields =
        heading.split([',', ';', '\t', '|']).map(words).filter(|field| !field.is_empty()).collect_vec();
    // Detect a countdown in any language, as in `Spieler 2,Spieler 1`.
    let counts_down = matches!(&fields[..], [first, second] if [("2", "1"), ("b", "a")].iter().any(|&(later, earlier)| {
        first.iter().zip(second).filter(|(first, second)| first != second).map(|(first, second)| (&**first, &**second)).eq([(later, earlier)])
    }));
    is_before(&|word| word.contains("white"), &|word| word.contains("black"))
        || is_before(&|word| word == "w", &|word| word == "b")
        || counts_down
        || !seats_named(&all).unique().is_sorted() && !is_sentence(&fields)
}

/// Returns the seat number that `label` names, given `all` the labels on its line. A colour counts only as a
/// whole word, because a player may be named Whitehead.
pub fn seat_of_label(label: &str, all: &[String]) -> Option<u32> {
    let mut own = words(label);
    own.retain(|word| ["black", "white"].iter().all(|colour| word == colour || !word.contains(colour)));
    // Labels that differ only in a number are numbered seats in any language, as in `Spieler 2:` and `Spieler 1:`.
    let stem = |label: &str| label.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let is_numbered = all.iter().all(|other| stem(other) == stem(label));
    let number = label[stem(label).len()..].parse().ok().filter(|_| is_numbered);
    let initial = ["b", "w"]
        .iter()
        .position(|&colour| colour == label)
        .filter(|_| all.iter().any(|other| other == "w"));
    seats_named(&own).next().or(number).or(initial.map(|seat| seat as u32 + 1))
}

/// Returns whether a heading is prose, such as `Second round, first table`. In a real header, the seats' fields
/// are named alike.
fn is_sentence(fields: &[Vec<String>]) -> bool {
    let seats = fields.iter().filter(|field| seats_named(field).next().is_some());
    let others = seats.map(|field| field.iter().filter(|word| !is_usual(word)).collect_vec()).collect_vec();
    !others.iter().all_equal() || matches!(&others[..], [only] if !only.is_empty())
}

/// Splits `text` into runs of letters and runs of digits, in lower case.
fn words(text: &str) -> Vec<String> {
    let runs = text.chars().chunk_by(|c| (c.is_alphabetic(), c.is_ascii_digit()));
    let words = runs.into_iter().filter(|&((is_letters, is_digits), _)| is_letters || is_digits);
    words.map(|(_, run)| run.flat_map(char::to_lowercase).collect()).collect()
}

/// Returns the number of each seat that `words` name.
fn seats_named(words: &[String]) -> impl Iterator<Item = u32> {
    fn number<const N: usize>(lists: [[&str; N]; 2], word: &str) -> Option<u32> {
        (1..).zip(lists).find_map(|(number, list)| list.contains(&word).then_some(number))
    }
    let next_words = words.iter().skip(1).map(String::as_str).chain([""]);
    words.iter().zip(next_words).filter_map(|(word, next)| match word.as_str() {
        word if SEAT_WORDS.contains(&word) => number(NUMBER_WORDS, next).or(next.parse().ok()),
        word if word.contains("black") => Some(1),
        word if word.contains("white") => Some(2),
        word => number(PLACE_WORDS, word).filter(|_| next != "card"),
    })
}
