//! The names of the language: its functions, their parameters, and the streets.

use croupier_core::ranking::Category;

use super::{Bounds, Type};

/// A street. `Board` is the last one that has been dealt, in a game with a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Street {
    /// The street on which the board has this many cards.
    Shared(usize),
    /// The street of stud on which a seat can play this many cards.
    Stud(usize),
    Board,
}

pub const STREETS: [(&str, Street); 9] = [
    ("flop", Street::Shared(3)),
    ("turn", Street::Shared(4)),
    ("river", Street::Shared(5)),
    ("board", Street::Board),
    ("third", Street::Stud(3)),
    ("fourth", Street::Stud(4)),
    ("fifth", Street::Stud(5)),
    ("sixth", Street::Stud(6)),
    ("seventh", Street::Stud(7)),
];

impl Street {
    pub fn name(self) -> &'static str {
        STREETS.iter().find(|(_, street)| *street == self).map_or("", |(name, _)| name)
    }
}

/// A function that works its argument out for each seat in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
    Count,
    Min,
    Max,
}

pub const QUANTIFIERS: [(&str, Quantifier); 5] = [
    ("any", Quantifier::Any),
    ("all", Quantifier::All),
    ("count", Quantifier::Count),
    ("min", Quantifier::Min),
    ("max", Quantifier::Max),
];

/// A number that describes a set of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Ranks,
    Suits,
    LowRanks,
    MostOfARank,
    MostOfASuit,
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Holds,
    Measure(Measure),
    Category,
    Hand,
    HasLow,
    Low,
    Plays,
    Set,
    Overpair,
    TopPair,
    StraightOuts,
    FlushOuts,
    Outs,
    Nuts,
    Ahead,
    Share,
    Wins,
    Equity,
    Strength,
    PositivePotential,
    NegativePotential,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Seat,
    Cards,
    /// A street, which may be left out.
    Street,
    Range,
    Category,
    Number,
}

#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    pub parameters: &'static [Parameter],
    pub result: Type,
}

pub const FUNCTIONS: &[Signature] = {
    use Parameter as P;
    const fn of(name: &'static str, function: Function, parameters: &'static [P], result: Type) -> Signature {
        Signature { name, function, parameters, result }
    }
    const fn measure(name: &'static str, measure: Measure, low: i32, high: i32) -> Signature {
        of(name, Function::Measure(measure), &[P::Cards, P::Street], Type::whole(low, high))
    }
    const fn of_seat(name: &'static str, function: Function, result: Type) -> Signature {
        of(name, function, &[P::Seat, P::Street], result)
    }
    const OUTS: Type = Type::whole(0, 49);
    const SHARE: Type = Type::Number(Bounds::SHARE);
    &[
        of("holds", Function::Holds, &[P::Cards, P::Range, P::Street], Type::Truth),
        measure("ranks", Measure::Ranks, 1, 13),
        measure("suits", Measure::Suits, 1, 4),
        measure("low_ranks", Measure::LowRanks, 0, 8),
        measure("most_of_a_rank", Measure::MostOfARank, 1, 4),
        measure("most_of_a_suit", Measure::MostOfASuit, 1, 13),
        measure("top", Measure::Top, 2, 14),
        measure("bottom", Measure::Bottom, 2, 14),
        of_seat("category", Function::Category, Type::Category),
        of_seat("hand", Function::Hand, Type::Hand),
        of_seat("has_low", Function::HasLow, Type::Truth),
        of_seat("low", Function::Low, Type::Low),
        of_seat("plays", Function::Plays, Type::whole(0, 5)),
        of_seat("set", Function::Set, Type::Truth),
        of_seat("overpair", Function::Overpair, Type::Truth),
        of_seat("top_pair", Function::TopPair, Type::Truth),
        of_seat("straight_outs", Function::StraightOuts, OUTS),
        of_seat("flush_outs", Function::FlushOuts, OUTS),
        of("outs", Function::Outs, &[P::Seat, P::Street, P::Category], OUTS),
        of_seat("nuts", Function::Nuts, Type::Truth),
        of_seat("ahead", Function::Ahead, Type::Truth),
        of("share", Function::Share, &[P::Seat], SHARE),
        of("wins", Function::Wins, &[P::Seat], Type::Truth),
        of_seat("equity", Function::Equity, SHARE),
        of_seat("hs", Function::Strength, SHARE),
        of_seat("ppot", Function::PositivePotential, SHARE),
        of_seat("npot", Function::NegativePotential, SHARE),
        of("floor", Function::Floor, &[P::Number], Type::whole(0, 0)),
    ]
};

impl Signature {
    /// Returns a call that shows how the function is used.
    pub fn example(&self) -> String {
        let arguments = self.parameters.iter().filter_map(|parameter| match parameter {
            Parameter::Street if self.parameters[0] == Parameter::Cards => None,
            Parameter::Seat | Parameter::Cards => Some("p1"),
            Parameter::Street => Some("flop"),
            Parameter::Range => Some("\"AA\""),
            Parameter::Category => Some("flush"),
            Parameter::Number => Some("10 * share(p1)"),
        });
        format!("{}({})", self.name, itertools::join(arguments, ", "))
    }
}

/// Returns the known name that is most like `name`, if any is close.
pub fn nearest(name: &str) -> Option<&'static str> {
    let known = itertools::chain!(
        FUNCTIONS.iter().map(|signature| signature.name),
        QUANTIFIERS.map(|(name, _)| name),
        STREETS.map(|(name, _)| name),
        Category::ALL.map(Category::name),
        ["royal_flush", "and", "or", "not", "if", "then", "else"],
    );
    let likeness = known.map(|known| (strsim::jaro_winkler(name, known), known));
    likeness
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}
