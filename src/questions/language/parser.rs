//! Parses a question by precedence climbing.

use croupier_core::cards::Rank;
use croupier_core::quote::excerpt;

use super::expression::{ANSWER, DEEPEST, too_deep};
use super::names::{self, FUNCTIONS, QUANTIFIERS, STREETS};
use super::tokens::{self, Token};
use super::{Arithmetic, Comparison, Expression, Form, Operator};
use crate::questions::error::Mistake;
use crate::ranges::HandRange;
use crate::stats::LeastHand;

/// The length limit of a question in bytes, which leaves room for a long range.
const LONGEST: usize = 16 << 10;

/// How tightly an operator binds, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Loosest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

const OPERATORS: [(&str, Operator, Precedence); 12] = [
    ("or", Operator::Or, Precedence::Or),
    ("and", Operator::And, Precedence::And),
    ("=", Operator::Compare(Comparison::Equal), Precedence::Comparison),
    ("!=", Operator::Compare(Comparison::Unequal), Precedence::Comparison),
    ("<", Operator::Compare(Comparison::Less), Precedence::Comparison),
    ("<=", Operator::Compare(Comparison::AtMost), Precedence::Comparison),
    (">", Operator::Compare(Comparison::Greater), Precedence::Comparison),
    (">=", Operator::Compare(Comparison::AtLeast), Precedence::Comparison),
    ("+", Operator::Calculate(Arithmetic::Add), Precedence::Sum),
    ("-", Operator::Calculate(Arithmetic::Subtract), Precedence::Sum),
    ("*", Operator::Calculate(Arithmetic::Multiply), Precedence::Product),
    ("/", Operator::Calculate(Arithmetic::Divide), Precedence::Product),
];

type Parsed = Result<Expression, Mistake>;

pub fn parse(text: &str) -> Parsed {
    if text.len() > LONGEST {
        return Err(Mistake::new(0, "a question may be at most 16 KiB long"));
    }
    let mut parser = Parser { tokens: tokens::split(text)?, next: 0, depth: 0, has_p: false };
    let question = parser.expression(Precedence::Loosest)?;
    match parser.peek() {
        Token::End if question.type_of.is_answer() => Ok(question),
        Token::End => Err(question.is_not(ANSWER)),
        _ => Err(parser.unexpected("an operator such as and, or the end")),
    }
}

struct Parser<'t> {
    tokens: Vec<(usize, Token<'t>)>,
    next: usize,
    depth: usize,
    /// Whether the parser is inside a function that gives `p` a meaning.
    has_p: bool,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Token<'t> {
        self.tokens[self.next].1
    }

    fn at(&self) -> usize {
        self.tokens[self.next].0
    }

    /// Returns whether this mark, or this word in either case, comes next.
    fn sees(&self, word: &str) -> bool {
        matches!(self.peek(), Token::Name(next) | Token::Mark(next) if next.eq_ignore_ascii_case(word))
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.sees(word);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, word: &str) -> Result<(), Mistake> {
        if self.eat(word) { Ok(()) } else { Err(self.unexpected(&format!("\"{word}\""))) }
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        Mistake::new(self.at(), format!("expected {expected}"))
    }

    /// Parses operands that are joined by operators that bind more tightly than `above`.
    fn expression(&mut self, above: Precedence) -> Parsed {
        if self.depth == DEEPEST {
            return Err(too_deep(self.at()));
        }
        self.depth += 1;
        let (mut left, mut last) = (self.operand(above)?, Precedence::Loosest);
        while let Some(&(_, operator, precedence)) =
            OPERATORS.iter().find(|&&(word, _, precedence)| precedence > above && self.sees(word))
        {
            let at = self.at();
            if [last, precedence] == [Precedence::Comparison; 2] {
                return Err(Mistake::new(at, "comparisons do not chain; write a < b and b < c"));
            }
            (self.next, last) = (self.next + 1, precedence);
            left = Expression::new(at, Form::Binary(operator), vec![left, self.expression(precedence)?])?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self, above: Precedence) -> Parsed {
        let (at, token) = self.tokens[self.next];
        let leaf = |form| Expression::new(at, form, Vec::new());
        if self.eat("(") {
            let inner = self.expression(Precedence::Loosest)?;
            return self.expect(")").map(|()| inner);
        } else if self.eat("-") {
            let operands = vec![leaf(Form::Number(0.0))?, self.expression(Precedence::Product)?];
            return Expression::new(at, Form::Binary(Operator::Calculate(Arithmetic::Subtract)), operands);
        } else if self.sees("not") && above > Precedence::And {
            return Err(Mistake::new(at, "put this not, and what it denies, in parentheses"));
        } else if self.eat("not") {
            return Expression::new(at, Form::Not, vec![self.expression(Precedence::And)?]);
        } else if self.eat("if") {
            let mut operands = vec![self.expression(Precedence::Loosest)?];
            for word in ["then", "else"] {
                self.expect(word)?;
                operands.push(self.expression(Precedence::Loosest)?);
            }
            return Expression::new(at, Form::If, operands);
        }
        let is_keyword = ["and", "or", "then", "else"].iter().any(|word| self.sees(word));
        let missing = self.unexpected("a value, such as category(p1, flop) or 2");
        self.next += 1;
        match token {
            Token::Number(number) => leaf(Form::Number(number)),
            Token::Quoted(text) => leaf(Form::Quoted(text.to_owned())),
            Token::Name(name) if !is_keyword && self.eat("(") => self.call(at, name),
            Token::Name(name) if !is_keyword => {
                leaf(self.value(name).map_err(|cause| Mistake::new(at, cause))?)
            }
            _ => Err(missing),
        }
    }

    /// Parses a call, from after its opening parenthesis.
    fn call(&mut self, at: usize, name: &str) -> Parsed {
        let form = function(name).ok_or_else(|| {
            let advice = match name.parse() {
                Ok(LeastHand::Category(category)) => format!("; write category(p1) = {}", category.name()),
                _ => suggestion(name),
            };
            Mistake::new(at, format!("\"{}\" is not a function{advice}", excerpt(name.as_bytes())))
        })?;
        let (had_p, mut operands) = (self.has_p, Vec::new());
        self.has_p |= matches!(form, Form::EachSeat(_));
        while !self.eat(")") {
            if !operands.is_empty() && !self.eat(",") {
                return Err(self.unexpected("a comma or \")\""));
            }
            operands.push(self.expression(Precedence::Loosest)?);
        }
        self.has_p = had_p;
        Expression::new(at, form, operands)
    }

    /// Returns the meaning of a name that no parenthesis follows.
    fn value(&self, written: &str) -> Result<Form, String> {
        let (name, shown) = (&written.to_ascii_lowercase(), excerpt(written.as_bytes()));
        let is_rank = |rank: &Rank| name.as_bytes() == [rank.letter().to_ascii_lowercase()];
        if let Some(rank) = Rank::ALL.into_iter().find(is_rank) {
            return Ok(Form::Number(f64::from(rank as u8 + 2)));
        } else if let Some(&(_, street)) = STREETS.iter().find(|(known, _)| known == name) {
            return Ok(Form::Street(street));
        } else if let Some(Ok(seat @ 1..)) = name.strip_prefix('p').map(str::parse::<u8>) {
            return Ok(Form::Seat(Some(usize::from(seat) - 1)));
        }
        Err(match (name.as_str(), name.parse(), function(name)) {
            ("p", ..) if self.has_p => return Ok(Form::Seat(None)),
            (_, Ok(LeastHand::Category(category)), _) => return Ok(Form::Category(category)),
            (_, Ok(LeastHand::RoyalFlush), _) => return Ok(Form::Quoted(name.clone())),
            ("p", ..) => {
                "p is a seat only inside any, all, count, min and max; write p1 for the first".to_owned()
            }
            ("p0" | "hero" | "villain", ..) => "the seats are p1, p2 and so on".to_owned(),
            ("preflop", ..) => {
                "before the flop there are only cards; write for example holds(p1, \"22+\")".to_owned()
            }
            (.., Some(Form::Call(signature))) => {
                format!("{name} is a function; write {}", signature.example())
            }
            (.., Some(_)) => format!("{name} is a function; write for example {name}(top(p) = A)"),
            (_, hand, _) if hand.is_ok() || written.parse::<HandRange>().is_ok() => format!(
                "write a hand or a range in double quotes, as in \"{shown}\", and the whole question in single quotes"
            ),
            _ => format!("\"{shown}\" is not a known name{}", suggestion(name)),
        })
    }
}

fn function(name: &str) -> Option<Form> {
    let quantifier = QUANTIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let signature = FUNCTIONS.iter().find(|signature| signature.name.eq_ignore_ascii_case(name));
    quantifier.map(|&(_, quantifier)| Form::EachSeat(quantifier)).or(signature.map(Form::Call))
}

fn suggestion(name: &str) -> String {
    let nearest =
        names::nearest(&name.to_ascii_lowercase()).filter(|known| !known.eq_ignore_ascii_case(name));
    nearest.map_or(String::new(), |known| format!("; did you mean {known}?"))
}
