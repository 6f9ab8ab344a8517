//! Seeded questions that are well typed.

use croupier::{Rules, Seating};
use itertools::Itertools;

use super::{COSTLY, Kind, OF_A_SEAT, OF_CARDS, binary, call, categories, has, streets, word};
use crate::common::{deck, rich_cards};
use crate::reference::questions::{Question, RANKS, SUITS};
use crate::reference::ranking;

pub struct Writer {
    pub random: fastrand::Rng,
    pub table: Seating,
    /// The streets that questions may name. The empty one stands for the end of the deal.
    pub streets: Vec<&'static str>,
    /// The cards of which ranges and quoted hands are made.
    pub cards: Vec<u8>,
    pub may_be_costly: bool,
    pub may_divide_by_zero: bool,
    /// The innermost quantifier around what is being written.
    quantifier: Option<&'static str>,
}

pub fn rank(card: u8) -> char {
    RANKS.as_bytes()[usize::from(card / 4)].into()
}

fn suit(card: u8) -> char {
    SUITS.as_bytes()[usize::from(card % 4)].into()
}

impl Writer {
    pub fn new(table: Seating, seed: u64) -> Writer {
        Writer {
            random: fastrand::Rng::with_seed(seed),
            table,
            streets: [streets(table), &[""]].concat(),
            cards: deck(table.game.rules()).collect(),
            may_be_costly: false,
            may_divide_by_zero: false,
            quantifier: None,
        }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.choice(choices).unwrap().clone()
    }

    fn is_omaha(&self) -> bool {
        self.table.game.name().starts_with("omaha")
    }

    pub fn any_kind(&mut self) -> Kind {
        use Kind::*;
        let kind = self.pick(&[Truth, Truth, Truth, Whole, Whole, Number, Category, Hand, Low]);
        if matches!(kind, Truth | Whole) || self.of_a_seat(kind).is_some() { kind } else { self.any_kind() }
    }

    pub fn question(&mut self, kind: Kind, depth: u32) -> Question {
        if depth == 0 {
            return self.leaf(kind);
        }
        let depth = self.random.u32(depth / 2..depth);
        match (kind, self.random.u8(..10)) {
            (_, 0) => {
                Question::If(Box::new([Kind::Truth, kind, kind].map(|kind| self.question(kind, depth))))
            }
            (Kind::Truth, 1) => Question::Not(Box::new(self.question(kind, depth))),
            (Kind::Truth, 2) => self.quantified(&["any", "all"], kind, depth),
            (Kind::Truth, 3..=5) => {
                binary(self.question(kind, depth), self.pick(&["and", "or"]), self.question(kind, depth))
            }
            (Kind::Truth, _) => self.comparison(depth),
            (_, 1 | 2) => self.quantified(&["min", "max"], kind, depth),
            (Kind::Whole, 3 | 4) => self.quantified(&["count"], Kind::Truth, depth),
            (Kind::Whole, 5) => call("floor", self.quotient(depth), &[]),
            (Kind::Number, 3..=5) => self.quotient(depth),
            (Kind::Whole | Kind::Number, _) => {
                let other = self.pick(&[kind, Kind::Whole, Kind::Truth]);
                binary(self.question(kind, depth), self.pick(&["+", "-", "*"]), self.question(other, depth))
            }
            _ => self.leaf(kind),
        }
    }

    fn quantified(&mut self, names: &[&'static str], kind: Kind, depth: u32) -> Question {
        let name = self.pick(names);
        let outer = self.quantifier.replace(name);
        let body = self.question(kind, depth);
        self.quantifier = outer;
        call(name, body, &[])
    }

    fn comparison(&mut self, depth: u32) -> Question {
        let (kind, rules) = (self.any_kind(), self.table.game.rules());
        let right = match (kind, self.random.u8(..8)) {
            (Kind::Category, ..5) | (Kind::Hand, 0) => word(self.pick(&categories(rules))),
            (Kind::Hand, 1) if rules != Rules::AceToFive && self.random.bool() => word("royal_flush"),
            (Kind::Hand, 2..6) => {
                let cards = self.random.choose_multiple(self.cards.iter().copied(), 5);
                let rich = rich_cards(&mut self.random, rules, 5);
                let five = self.pick(&[cards, rich]);
                self.quoted(&five, rules)
            }
            (Kind::Low, ..5) => {
                let five = self.random.choose_multiple([0, 5, 10, 15, 16, 21, 26, 51], 5);
                self.quoted(&five, Rules::AceToFive)
            }
            (Kind::Whole | Kind::Number, ..4) => self.number(kind),
            _ => self.question(kind, depth),
        };
        let (left, sign) = (self.question(kind, depth), self.pick(&["=", "!=", "<", "<=", ">", ">="]));
        if self.random.u8(..4) == 0 { binary(right, sign, left) } else { binary(left, sign, right) }
    }

    /// Spells a hand, or the groups with which it begins.
    pub fn quoted(&mut self, five: &[u8], rules: Rules) -> Question {
        let copies = |card: u8| five.iter().filter(|&other| other / 4 == card / 4).count();
        let face = |card: u8| if rules == Rules::AceToFive { (card / 4 + 1) % 13 } else { card / 4 };
        let five = five.iter().copied().sorted_by_key(|&card| (copies(card), face(card))).rev().collect_vec();
        let text = match ranking::five(rules.name(), &five).category {
            "flush" | "straight_flush" => five.iter().flat_map(|&card| [rank(card), suit(card)]).collect(),
            "straight" => five.into_iter().map(rank).collect(),
            _ => {
                let groups = five.chunk_by(|a, b| a / 4 == b / 4).take(self.random.usize(1..=5));
                groups.flatten().copied().map(rank).collect()
            }
        };
        Question::Quoted(text, rules.name())
    }

    fn quotient(&mut self, depth: u32) -> Question {
        let kind = self.pick(&[Kind::Whole, Kind::Number]);
        let dividend = self.question(kind, depth);
        let divisor = binary(self.of_cards(), "-", word(self.random.u8(1..4)));
        let compared = |sign| binary(divisor.clone(), sign, word(0));
        let quotient = binary(dividend.clone(), "/", divisor.clone());
        let is_large = binary(quotient.clone(), ">", word(1));
        match self.random.u8(..6) {
            // The manual does not say whether a quantifier stops at the seat that decides it.
            0 | 1 if self.may_divide_by_zero && self.quantifier.is_none() => quotient,
            2 => Question::If(Box::new([compared("="), word(7), quotient])),
            3 => binary(binary(compared("!="), "and", is_large), "/", word(2)),
            4 => binary(binary(compared("="), "or", is_large), "/", word(2)),
            _ => binary(dividend, "/", word(self.pick(&["2", "3", "0.5", "K"]))),
        }
    }

    fn number(&mut self, kind: Kind) -> Question {
        word(match kind {
            Kind::Whole => {
                self.pick(&["0", "1", "1", "2", "2", "3", "3", "4", "8", "12", "T", "J", "Q", "K", "A"])
            }
            _ => self.pick(&["0.5", "0.25", "50%", "12.5%", "1.0", "0.7", "2.5"]),
        })
    }

    fn leaf(&mut self, kind: Kind) -> Question {
        let (of_a_seat, is_omaha) = (self.of_a_seat(kind), self.is_omaha());
        match (kind, self.random.u8(..6)) {
            // Directly within `all`, `p != p1` is refused as a likely slip.
            (Kind::Truth, 0) if self.quantifier == Some("all") => binary(word("p"), "=", self.seat()),
            (Kind::Truth, 0) if self.quantifier.is_some() => {
                binary(word("p"), self.pick(&["!=", "="]), self.seat())
            }
            // The ranges of Omaha seats are slow to expand, the more so with five cards.
            (Kind::Truth, ..2)
                if !is_omaha
                    || of_a_seat.is_none()
                    || self.random.usize(..if self.table.hole == 4 { 3 } else { 40 }) == 0 =>
            {
                let (cards, street) = self.some_cards();
                let is_seat = matches!(&cards, Question::Word(name) if name.starts_with('p'));
                let range = self.range(is_seat && self.table.game.name() == "holdem", &[""]);
                call("holds", cards, &[&format!("\"{range}\""), street])
            }
            (Kind::Truth, _) => of_a_seat.unwrap_or_else(|| self.comparison(0)),
            (Kind::Whole | Kind::Number, 0) => self.number(kind),
            (Kind::Whole, ..4) => self.of_cards(),
            _ => of_a_seat.unwrap_or_else(|| self.of_cards()),
        }
    }

    fn seat(&mut self) -> Question {
        match self.random.usize(..self.table.seats) {
            _ if self.quantifier.is_some() && self.random.u8(..4) > 0 => word("p"),
            seat => word(format!("p{}", seat + 1)),
        }
    }

    fn of_a_seat(&mut self, kind: Kind) -> Option<Question> {
        let functions = OF_A_SEAT.iter().find(|functions| functions.0 == kind)?.1;
        let choices = functions.iter().copied().cartesian_product(self.streets.clone());
        let choices = choices.filter(|(function, street)| {
            has(self.table, function, street) && (self.may_be_costly || !COSTLY.contains(function))
        });
        let (function, street) = self.random.choice(choices.collect_vec())?;
        let goal = if function == "outs" { self.pick(&categories(self.table.game.rules())) } else { "" };
        Some(call(function, self.seat(), &[street, goal]))
    }

    fn of_cards(&mut self) -> Question {
        let (cards, street) = self.some_cards();
        call(self.pick(&OF_CARDS), cards, &[street])
    }

    /// Returns cards, and the street that follows them in stud.
    fn some_cards(&mut self) -> (Question, &'static str) {
        let (street, seat) = (self.random.choice(self.streets.clone()), self.seat());
        let board = street.filter(|_| self.table.board >= 3);
        let cards = match (
            board.map(|street| word(if street.is_empty() { "board" } else { street })),
            self.random.u8(..6),
        ) {
            (Some(board), ..2) => board,
            (Some(board), 2) => binary(seat, "+", board),
            (_, 3) if self.table.seats > 1 && self.table.hole == 2 => binary(word("p1"), "+", word("p2")),
            _ => seat,
        };
        (cards, street.filter(|_| self.table.game.is_stud()).unwrap_or(""))
    }

    /// Returns a few terms, each with one of the `weights`.
    pub fn range(&mut self, is_holdem: bool, weights: &[&str]) -> String {
        let terms = self.random.usize(1..=4);
        let term = |_| {
            let mut two = self.random.choose_multiple(self.cards.iter().copied(), 2);
            two.sort();
            let (a, b, s, t) = (rank(two[1]), rank(two[0]), suit(two[1]), suit(two[0]));
            let shapes: &[&str] = match is_holdem {
                true if a == b => &["11", "11+", "1324"],
                true => &["12", "12", "12s", "12o", "11", "22+", "1324"],
                false if self.is_omaha() && self.random.u8(..20) > 0 => {
                    &["11", "132", "1324*", "1xRx", "11!24"]
                }
                false => {
                    &["1*", "11", "12", "132", "1324*", "33*", "RR", "xxy", "RxOx", "1*!22", "*!RR", "3*!44"]
                }
            };
            let letter = |mark: char| mark.to_digit(5).map_or(mark, |at| [a, b, s, t][at as usize - 1]);
            self.pick(shapes).chars().map(letter).collect::<String>() + self.pick(weights)
        };
        (0..terms).map(term).unique().join(", ")
    }
}
