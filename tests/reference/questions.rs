//! Questions as trees that print themselves, and an interpreter that follows `docs/ask.md` by brute force.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ranking::{self, CATEGORIES};
use super::{games, patterns};

pub const RANKS: &str = "23456789TJQKA";
pub const SUITS: &str = "cdhs";
pub const BOARD_STREETS: [&str; 3] = ["flop", "turn", "river"];
pub const STUD_STREETS: [&str; 5] = ["third", "fourth", "fifth", "sixth", "seventh"];

#[derive(Clone, Debug)]
pub enum Question {
    /// A name, a number or a range, as it is written.
    Word(String),
    /// A hand in quotes, and the rules that rank it.
    Quoted(String, &'static str),
    Call(&'static str, Vec<Question>),
    Not(Box<Question>),
    Binary(&'static str, Box<[Question; 2]>),
    If(Box<[Question; 3]>),
}
use Question::*;

impl Question {
    fn tightness(&self) -> u8 {
        match self {
            If(_) => 0,
            Binary("or", _) => 1,
            Binary("and", _) => 2,
            Not(_) => 3,
            Binary("+" | "-", _) => 5,
            Binary("*" | "/", _) => 6,
            Binary(..) => 4,
            _ => 7,
        }
    }

    fn word(&self) -> &str {
        if let Word(word) = self { word } else { "" }
    }
}

/// Writes only the parentheses that are needed.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = self.tightness();
        let operand = |part: &Question, least| {
            if part.tightness() < least { format!("({part})") } else { part.to_string() }
        };
        match self {
            Word(word) => write!(f, "{word}"),
            Quoted(hand, _) => write!(f, "\"{hand}\""),
            Call(name, arguments) => write!(f, "{name}({})", arguments.iter().join(", ")),
            Not(part) => write!(f, "not {}", operand(part, own)),
            Binary(sign, parts) => {
                let left = operand(&parts[0], own + u8::from(own == 4));
                write!(f, "{left} {sign} {}", operand(&parts[1], own + 1))
            }
            If(parts) => write!(f, "if {} then {} else {}", parts[0], parts[1], parts[2]),
        }
    }
}

/// As in [`ranking::Value`].
type Strength = [i8; 6];
const NO_LOW: Strength = [i8::MIN; 6];

#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// A yes is 1 and a no is 0.
    Number(f64),
    /// Only the first `known` parts of the strength count, so a category has one and a whole hand six.
    Ranked { strength: Strength, known: usize, rules: &'static str },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    DividesByZero,
    /// The last bit of a fraction would decide it.
    TooClose,
}

fn is_lowball(rules: &str) -> bool {
    matches!(rules, "ace-to-five" | "deuce-to-seven")
}

/// The categories of a high hand, from the worst.
fn order(rules: &str) -> [&'static str; 9] {
    let mut order = CATEGORIES;
    if rules == "short-deck" {
        order.swap(5, 6);
    }
    order
}

fn category(rules: &str, strength: Strength) -> &'static str {
    order(rules)[strength[0].unsigned_abs() as usize]
}

fn place(rules: &str, category: &str) -> i8 {
    let place = order(rules).iter().position(|&name| name == category).unwrap() as i8;
    if is_lowball(rules) { -place } else { place }
}

/// Fewer than five cards have only pairs, and then ranks.
fn few(rules: &str, cards: &[u8]) -> Strength {
    let face = |card: u8| if card / 4 == 12 && rules == "ace-to-five" { 1 } else { card as i8 / 4 + 2 };
    let copies = |card: u8| cards.iter().filter(|&&other| other / 4 == card / 4).count();
    let sorted = cards.iter().map(|&card| (copies(card), face(card))).sorted().rev().collect_vec();
    let category = match sorted[..] {
        [(4, _), ..] => "four_of_a_kind",
        [(3, _), ..] => "three_of_a_kind",
        [(2, _), _, (2, _), _] => "two_pairs",
        [(2, _), ..] => "pair",
        _ => "high_card",
    };
    let mut strength = [place(rules, category); 6];
    for (part, &(_, face)) in strength[1..].iter_mut().zip(&sorted) {
        *part = if is_lowball(rules) { -face } else { face };
    }
    strength
}

fn quoted(text: &str, rules: &'static str) -> Value {
    let suits = text.chars().filter_map(|letter| SUITS.find(letter)).chain((0..4).cycle());
    let ranks = text.chars().filter_map(|letter| RANKS.find(letter));
    let cards = ranks.zip(suits).map(|(rank, suit)| (4 * rank + suit) as u8).collect_vec();
    let strength = if cards.len() == 5 { ranking::five(rules, &cards).strength } else { few(rules, &cards) };
    Value::Ranked { strength, known: 1 + cards.len(), rules }
}

impl Value {
    /// The number itself, a category's place in [`CATEGORIES`], or a hand's score as `docs/rules.md` lays it out.
    pub fn figure(self) -> f64 {
        let (strength, known, rules) = match self {
            Value::Number(number) => return number,
            Value::Ranked { strength: NO_LOW, .. } => return 0.0,
            Value::Ranked { strength, known, rules } => (strength, known, rules),
        };
        let name = category(rules, strength);
        let index = CATEGORIES.iter().position(|&other| other == name).unwrap() as u32;
        if known == 1 {
            return index.into();
        }
        let tier = match (name, rules) {
            ("flush", "short-deck") => 8,
            _ => index + 1 + u32::from(index >= 7) + 16 * u32::from(rules == "ace-to-five"),
        };
        let faces = &strength[1..if name.starts_with("straight") { 2 } else { 6 }];
        let copies = |face: i8| faces.iter().filter(|&&other| other == face).count();
        let score = faces.iter().fold(tier << 26, |score, &face| {
            let is_grouped = copies(face) > 1 && copies(face) == copies(faces[0]);
            score | 1 << (face.abs() - 2 + i8::from(rules == "ace-to-five") + 13 * i8::from(is_grouped))
        });
        (if is_lowball(rules) { !score } else { score }).into()
    }

    fn compare(self, other: Value) -> Result<Ordering, NoValue> {
        match (self, other) {
            (Value::Ranked { strength: a, known: m, .. }, Value::Ranked { strength: b, known: n, .. }) => {
                Ok(a[..m.min(n)].cmp(&b[..m.min(n)]))
            }
            _ => {
                let (a, b) = (self.figure(), other.figure());
                let is_doubtful = (a - b).abs() < 1e-9 && (a != b || (a * 1024.0).fract() != 0.0);
                if is_doubtful { Err(NoValue::TooClose) } else { Ok(a.partial_cmp(&b).unwrap()) }
            }
        }
    }
}

/// The weight that a range gives to some cards. It knows only the plainest terms of each notation.
pub fn weight(range: &str, cards: &[u8], is_holdem_seat: bool) -> f64 {
    let holdem_term = |term: &str| {
        let (high, low) = (usize::from(cards[0].max(cards[1])), usize::from(cards[0].min(cards[1])));
        let ranks = term.chars().filter_map(|letter| RANKS.find(letter)).collect_vec();
        let suits = term.chars().filter_map(|letter| SUITS.find(letter)).collect_vec();
        let suits_fit = match suits[..] {
            [a, b] => [4 * ranks[0] + a, 4 * ranks[1] + b].iter().all(|&card| card == high || card == low),
            [_] => high % 4 == low % 4,
            _ => !term.contains('o') || high % 4 != low % 4,
        };
        let (high, low) = (high / 4, low / 4);
        suits_fit
            && match term.ends_with('+') {
                true if ranks[0] == ranks[1] => high == low && low >= ranks[1],
                true => high == ranks[0] && (ranks[1]..high).contains(&low),
                false => [high, low] == ranks[..],
            }
    };
    let pattern = |term: &str| {
        let mut parts: Vec<patterns::Card> = Vec::new();
        for letter in term.chars() {
            match parts.last_mut() {
                Some([Some(_), suit @ None]) if letter.is_lowercase() => *suit = Some(letter),
                _ if letter.is_lowercase() => parts.push([None, Some(letter)]),
                _ => parts.push([(letter != '*').then_some(letter), None]),
            }
        }
        patterns::matches(&[vec![parts]], cards)
    };
    let weights = range.trim_matches('"').rsplit(',').map(str::trim).find_map(|term| {
        let (term, percent) = term.split_once('@').unwrap_or((term, "100"));
        let holds = match term.split_once('!') {
            _ if is_holdem_seat => holdem_term(term),
            Some((term, but_not)) => pattern(term) && !pattern(but_not),
            None => pattern(term),
        };
        holds.then(|| percent.parse::<f64>().unwrap() / 100.0)
    });
    weights.unwrap_or(0.0)
}

/// What a seat can play.
#[derive(Clone, Copy)]
struct Playable {
    high: Strength,
    low: Strength,
    has_straight: bool,
    has_flush: bool,
}

/// Answers questions at one table. A row has each seat's cards, and then the board.
pub struct Interpreter {
    pub game: &'static str,
    pub rules: &'static str,
    pub seats: usize,
    pub hole: usize,
    /// The cards that are not dead.
    pub deck: Vec<u8>,
    seen: RefCell<FxHashMap<[u64; 2], Playable>>,
}

impl Interpreter {
    pub fn new(game: &'static str, rules: &'static str, seats: usize, hole: usize, deck: Vec<u8>) -> Self {
        Interpreter { game, rules, seats, hole, deck, seen: RefCell::default() }
    }

    pub fn answer(&self, question: &Question, row: &[u8]) -> Result<Value, NoValue> {
        self.value(question, row, usize::MAX)
    }

    fn value(&self, question: &Question, row: &[u8], p: usize) -> Result<Value, NoValue> {
        let value = |part| self.value(part, row, p);
        let number = |part| value(part).map(Value::figure);
        let ranked = |strength, known| Ok(Value::Ranked { strength, known, rules: self.rules });
        Ok(Value::Number(match question {
            Quoted(text, rules) => return Ok(quoted(text, rules)),
            Word(word) if word == "royal_flush" => return Ok(quoted("AsKsQsJsTs", self.rules)),
            Word(word) if CATEGORIES.contains(&&word[..]) => return ranked([place(self.rules, word); 6], 1),
            Word(word) => match (seat(word, p), word.strip_suffix('%'), RANKS.find(&word[..])) {
                (Some(seat), ..) => seat as f64,
                (_, Some(percent), _) => percent.parse::<f64>().unwrap() / 100.0,
                (.., Some(rank)) if word.len() == 1 => rank as f64 + 2.0,
                _ => word.parse().unwrap(),
            },
            Not(part) => 1.0 - number(part)?,
            If(parts) => return value(&parts[if number(&parts[0])? == 1.0 { 1 } else { 2 }]),
            Binary(sign, parts) => match (*sign, &parts[0], &parts[1]) {
                ("and", a, b) => (number(a)? == 1.0 && number(b)? == 1.0).into(),
                ("or", a, b) => (number(a)? == 1.0 || number(b)? == 1.0).into(),
                ("+", a, b) => number(a)? + number(b)?,
                ("-", a, b) => number(a)? - number(b)?,
                ("*", a, b) => number(a)? * number(b)?,
                ("/", _, b) if value(b)?.compare(Value::Number(0.0))?.is_eq() => {
                    return Err(NoValue::DividesByZero);
                }
                ("/", a, b) => number(a)? / number(b)?,
                ("!=", a, b) => value(a)?.compare(value(b)?)?.is_ne().into(),
                (_, a, b) => sign
                    .contains(match value(a)?.compare(value(b)?)? {
                        Ordering::Less => '<',
                        Ordering::Equal => '=',
                        Ordering::Greater => '>',
                    })
                    .into(),
            },
            Call("floor", arguments) => {
                let exact = number(&arguments[0])?;
                Value::Number(exact).compare(Value::Number(exact.round()))?;
                exact.floor()
            }
            Call(name @ ("any" | "all" | "count" | "min" | "max"), arguments) => {
                let each: Vec<_> =
                    (0..self.seats).map(|p| self.value(&arguments[0], row, p)).try_collect()?;
                let count = each.iter().filter(|value| matches!(value, Value::Number(1.0))).count();
                let order = |a: &Value, b: &Value| a.compare(*b).unwrap_or(Ordering::Equal);
                match *name {
                    "any" => (count > 0).into(),
                    "all" => (count == self.seats).into(),
                    "count" => count as f64,
                    "min" => return Ok(each.into_iter().min_by(order).unwrap()),
                    _ => return Ok(each.into_iter().max_by(order).unwrap()),
                }
            }
            Call(name, arguments) => return Ok(self.call(name, arguments, row, p)),
        }))
    }

    /// A seat's cards and the board, on a street or else at the end.
    fn on<'a>(&self, row: &'a [u8], seat: usize, street: &str) -> (&'a [u8], &'a [u8]) {
        let (hole, board) = (&row[seat * self.hole..][..self.hole], &row[self.seats * self.hole..]);
        let size = |streets: &[&str]| streets.iter().position(|&name| name == street).map(|at| at + 3);
        match (size(&BOARD_STREETS), size(&STUD_STREETS[..4])) {
            (Some(size), _) => (hole, &board[..size]),
            (_, Some(size)) => (&hole[..size], &[]),
            _ => (hole, board),
        }
    }

    fn cards(&self, cards: &Question, row: &[u8], p: usize, street: &str) -> Vec<u8> {
        match (cards, seat(cards.word(), p)) {
            (Binary(_, parts), _) => {
                parts.iter().flat_map(|part| self.cards(part, row, p, street)).sorted().dedup().collect()
            }
            (_, Some(seat)) => self.on(row, seat, street).0.to_vec(),
            _ => self.on(row, 0, cards.word()).1.to_vec(),
        }
    }

    fn call(&self, name: &str, arguments: &[Question], row: &[u8], p: usize) -> Value {
        let is_street = |word: &&str| BOARD_STREETS.contains(word) || STUD_STREETS.contains(word);
        let street = arguments[1..].iter().map(Question::word).find(is_street).unwrap_or("");
        let (seat, cards) = (seat(arguments[0].word(), p), self.cards(&arguments[0], row, p, street));
        let (ranks, suits) = (cards.iter().map(|card| card / 4 + 2), cards.iter().map(|card| card % 4));
        let most = |values: Vec<u8>| values.into_iter().sorted().dedup_with_count().max().unwrap().0;
        Value::Number(match name {
            "holds" => weight(arguments[1].word(), &cards, self.game == "holdem" && seat.is_some()),
            "ranks" => ranks.sorted().dedup().count() as f64,
            "suits" => suits.sorted().dedup().count() as f64,
            "low_ranks" => ranks.filter(|&rank| rank <= 8 || rank == 14).sorted().dedup().count() as f64,
            "most_of_a_rank" => most(ranks.collect()) as f64,
            "most_of_a_suit" => most(suits.collect()) as f64,
            "top" => ranks.max().unwrap().into(),
            "bottom" => ranks.min().unwrap().into(),
            _ => return self.of_seat(name, row, seat.unwrap(), street, arguments.last().unwrap().word()),
        })
    }

    fn of_seat(&self, name: &str, row: &[u8], seat: usize, street: &str, goal: &str) -> Value {
        let ((hole, board), rules) = (self.on(row, seat, street), self.rules);
        let own = self.playable(hole, board);
        let holes = || (0..self.seats).map(|seat| self.on(row, seat, street).0).collect_vec();
        let unseen = || self.without(&[hole, board]);
        let outs = |has: &dyn Fn(Playable) -> bool| {
            let helps = |&card: &u8| match board {
                [] => has(self.playable(&[hole, &[card]].concat(), board)),
                _ => has(self.playable(hole, &[board, &[card]].concat())),
            };
            if has(own) { 0.0 } else { unseen().into_iter().filter(helps).count() as f64 }
        };
        let copies = |cards: &[u8], of: u8| cards.iter().filter(|&card| card / 4 == of / 4).count();
        let mut paired = hole.iter().filter(|&&card| copies(hole, card) >= 2);
        let (is_pair, top) = (category(rules, own.high) == "pair", *board.iter().max().unwrap_or(&0));
        let rivals = || unseen().into_iter().array_combinations::<2>();
        // A win is 1, a tie a half and a loss 0.
        let against = |rival: &[u8], board: &[u8]| {
            f64::from(self.playable(hole, board).high.cmp(&self.playable(rival, board).high) as i8 + 1) / 2.0
        };
        Value::Number(match name {
            "category" => return Value::Ranked { strength: own.high, known: 1, rules },
            "hand" => return Value::Ranked { strength: own.high, known: 6, rules },
            "low" => return Value::Ranked { strength: own.low, known: 6, rules: "ace-to-five" },
            "has_low" => (own.low != NO_LOW).into(),
            "plays" => {
                let fives = games::fives(self.game, hole, board).into_iter();
                let best = fives.filter(|five| ranking::five(rules, five).strength == own.high);
                best.map(|five| five.iter().filter(|card| hole.contains(card)).count()).max().unwrap() as f64
            }
            "set" => paired.any(|&card| copies(board, card) == 1).into(),
            "overpair" => (is_pair && paired.any(|card| card / 4 > top / 4)).into(),
            "top_pair" => (is_pair && copies(hole, top) > 0).into(),
            "straight_outs" => outs(&|playable| playable.has_straight),
            "flush_outs" => outs(&|playable| playable.has_flush),
            "outs" => outs(&|playable| playable.high[0] >= place(rules, goal)),
            "nuts" => rivals().all(|rival| against(&rival, board) > 0.0).into(),
            "ahead" => holes().iter().all(|rival| against(rival, board) > 0.0).into(),
            "share" => self.share(&holes(), board, seat),
            "wins" => (self.share(&holes(), board, seat) == 1.0).into(),
            "equity" => {
                let holes = holes();
                mean(self.rivers(&holes.concat(), board).map(|river| self.share(&holes, &river, seat)))
            }
            "hs" => mean(rivals().map(|rival| against(&rival, board))),
            "ppot" | "npot" => {
                // The negative potential is the rival's positive one.
                let result = |rival: &[u8], board: &[u8]| {
                    if name == "ppot" { against(rival, board) } else { 1.0 - against(rival, board) }
                };
                let (mut gained, mut behind) = (0.0, 0.0);
                for (rival, now) in rivals().map(|rival| (rival, result(&rival, board))) {
                    for river in self.rivers(&[hole, &rival].concat(), board) {
                        gained += (result(&rival, &river) - now).max(0.0);
                        behind += 1.0 - now;
                    }
                }
                if behind == 0.0 { 0.0 } else { gained / behind }
            }
            _ => panic!("{name} is no function"),
        })
    }

    fn without(&self, taken: &[&[u8]]) -> Vec<u8> {
        self.deck.iter().copied().filter(|card| !taken.iter().any(|cards| cards.contains(card))).collect()
    }

    /// Every whole board that begins with `board`.
    fn rivers(&self, held: &[u8], board: &[u8]) -> impl Iterator<Item = Vec<u8>> {
        let to_come = self.without(&[held, board]).into_iter().combinations(5 - board.len());
        to_come.map(move |cards| [board, &cards].concat())
    }

    fn share(&self, holes: &[&[u8]], board: &[u8], seat: usize) -> f64 {
        let each = holes.iter().map(|hole| self.playable(hole, board));
        let (highs, lows): (Vec<_>, Vec<_>) =
            each.map(|seat| (Some(seat.high), Some(seat.low).filter(|&low| low != NO_LOW))).unzip();
        games::parts(&[games::best(&highs), games::best(&lows)], seat).iter().sum()
    }

    fn playable(&self, hole: &[u8], board: &[u8]) -> Playable {
        let [own, shared] = [hole, board].map(|cards| cards.iter().map(|card| 1u64 << card).sum());
        let key = if self.game.starts_with("omaha") { [own, shared] } else { [own | shared, 0] };
        *self.seen.borrow_mut().entry(key).or_insert_with(|| {
            let fives = games::fives(self.game, hole, board);
            let values = fives.iter().map(|five| ranking::five(self.rules, five)).collect_vec();
            Playable {
                high: values.iter().max().map_or_else(|| few(self.rules, hole), |best| best.strength),
                low: games::low(self.game, hole, board).map_or(NO_LOW, |low| low.strength),
                has_straight: values.iter().any(|value| value.category.starts_with("straight")),
                has_flush: values.iter().any(|value| value.category.ends_with("flush")),
            }
        })
    }
}

fn seat(word: &str, p: usize) -> Option<usize> {
    if word == "p" { Some(p) } else { Some(word.strip_prefix('p')?.parse::<usize>().ok()? - 1) }
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / count
}
