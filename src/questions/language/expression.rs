//! The tree of a question. A node can only be built if its operands have the right types.

use croupier_core::ranking::Category;

use super::names::{Parameter, Signature};
use super::{Bounds, Function, LARGEST, Quantifier, Street, Type};
use crate::questions::error::Mistake;

/// The most levels that a question's tree may have. It bounds every recursion over a question.
pub const DEEPEST: usize = 100;
/// The most seats that one deck can serve.
const LARGEST_COUNT: i32 = 26;

#[derive(Clone, Debug)]
pub struct Expression {
    pub form: Form,
    pub operands: Vec<Expression>,
    pub type_of: Type,
    /// The byte offset that an error about this node points at.
    pub at: usize,
    depth: usize,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    /// A seat counted from 0, or `None` for `p`.
    Seat(Option<usize>),
    Street(Street),
    Category(Category),
    Quoted(String),
    Not,
    Binary(Operator),
    If,
    EachSeat(Quantifier),
    Call(&'static Signature),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Compare(Comparison),
    Calculate(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// Returns the comparison that means the same once its operands are swapped.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Greater => Comparison::Less,
            Comparison::AtLeast => Comparison::AtMost,
            symmetric => symmetric,
        }
    }

    pub fn holds(self, left: usize, right: usize) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Arithmetic {
    #[inline(always)]
    pub fn of_fractions(self, left: f64, right: f64) -> f64 {
        match self {
            Arithmetic::Add => left + right,
            Arithmetic::Subtract => left - right,
            Arithmetic::Multiply => left * right,
            Arithmetic::Divide => left / right,
            Arithmetic::Min => left.min(right),
            Arithmetic::Max => left.max(right),
        }
    }
}

impl Expression {
    pub fn new(at: usize, form: Form, operands: Vec<Expression>) -> Result<Expression, Mistake> {
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        if depth > DEEPEST {
            return Err(too_deep(at));
        }
        Ok(Expression { type_of: type_of(at, &form, &operands)?, form, operands, at, depth })
    }

    /// Returns the number of the last seat that is named, counted from 1, or 0 if none is.
    pub fn last_seat(&self) -> usize {
        match self.form {
            Form::Seat(Some(seat)) => seat + 1,
            _ => self.operands.iter().map(Expression::last_seat).max().unwrap_or(0),
        }
    }

    /// Returns whether this is a constant that stands for some hands.
    pub fn names_hands(&self) -> bool {
        matches!(self.form, Form::Category(_) | Form::Quoted(_))
    }

    /// Returns the mistake of finding this node where `wanted` should be.
    pub fn is_not(&self, wanted: &str) -> Mistake {
        Mistake::new(self.at, format!("expected {wanted}, but this is {}", self.type_of.name()))
    }

    pub fn expect_truth(&self) -> Result<(), Mistake> {
        match self.type_of {
            Type::Truth => Ok(()),
            _ => Err(self.is_not("a yes or no, such as a comparison")),
        }
    }

    fn expect_number(&self) -> Result<Bounds, Mistake> {
        self.type_of.bounds().ok_or_else(|| self.is_not("a number"))
    }

    /// Returns the `p != p1` among a chain of `and`s, if there is one.
    fn seat_filter(&self) -> Option<&Expression> {
        match (&self.form, &self.operands[..]) {
            (Form::Binary(Operator::And), both) => both.iter().find_map(Expression::seat_filter),
            (Form::Binary(Operator::Compare(Comparison::Unequal)), [left, right]) => {
                let is_p = |seat: &Expression| matches!(seat.form, Form::Seat(None));
                (is_p(left) != is_p(right)).then_some(self)
            }
            _ => None,
        }
    }
}

pub fn too_deep(at: usize) -> Mistake {
    Mistake::new(at, format!("a question may nest or chain at most {DEEPEST} operations"))
}

fn type_of(at: usize, form: &Form, operands: &[Expression]) -> Result<Type, Mistake> {
    Ok(match *form {
        Form::Number(LARGEST..) => return Err(Mistake::new(at, "a number must be below a trillion")),
        Form::Number(number) => Type::number(Bounds::between(number, number), number.fract() == 0.0),
        Form::Seat(_) => Type::Seat,
        Form::Street(Street::Stud(_)) => Type::Street,
        Form::Street(_) => Type::Cards,
        Form::Category(_) => Type::Category,
        Form::Quoted(_) => Type::Quoted,
        Form::Not | Form::Binary(Operator::And | Operator::Or) => {
            operands.iter().try_for_each(Expression::expect_truth).map(|()| Type::Truth)?
        }
        Form::Binary(Operator::Compare(_)) => check_comparison(at, &operands[0], &operands[1])?,
        Form::Binary(Operator::Calculate(operation)) => {
            let [left, right] = [&operands[0], &operands[1]];
            match (is_cards(left), is_cards(right)) {
                (true, true) if operation == Arithmetic::Add => Type::Cards,
                (true, false) if operation == Arithmetic::Add => return Err(right.is_not("more cards")),
                _ => {
                    left.expect_number()?;
                    left.type_of.after(operation, right.type_of).ok_or_else(|| right.is_not("a number"))?
                }
            }
        }
        Form::If => {
            operands[0].expect_truth()?;
            let [then, otherwise] = [&operands[1], &operands[2]];
            match then.type_of.either(otherwise.type_of) {
                Some(either) => either,
                None if then.type_of.is_answer() => return Err(otherwise.is_not(then.type_of.name())),
                None => return Err(then.is_not(ANSWER)),
            }
        }
        Form::EachSeat(quantifier) => check_each_seat(at, quantifier, operands)?,
        Form::Call(signature) => check_call(at, signature, operands)?,
    })
}

pub const ANSWER: &str = "a yes or no, a number, a category or a hand";

fn is_cards(expression: &Expression) -> bool {
    matches!(expression.type_of, Type::Seat | Type::Cards)
}

fn check_comparison(at: usize, left: &Expression, right: &Expression) -> Result<Type, Mistake> {
    let is_hand_and_name = |hand: &Expression, name: &Expression| {
        matches!(hand.type_of, Type::Hand | Type::Low) && name.names_hands()
    };
    let [a, b] = [left.type_of, right.type_of];
    if a.either(b).is_some()
        || [a, b] == [Type::Seat; 2]
        || is_hand_and_name(left, right)
        || is_hand_and_name(right, left)
    {
        return Ok(Type::Truth);
    }
    let advice = match (a, b) {
        (Type::Seat | Type::Cards, Type::Quoted) => "; write holds(p1, \"AA\") to test cards",
        (Type::Category, Type::Quoted) => {
            "; write hand(p1) = royal_flush, hand(p1) >= \"JJ\" or category(p1) = flush"
        }
        (Type::Whole(_), Type::Quoted) => "; write a rank without quotes, as in top(p1) = A",
        (Type::Seat, _) => "; compare hand(p1) or category(p1)",
        _ => "",
    };
    Err(Mistake::new(at, format!("{} cannot be compared with {}{advice}", a.name(), b.name())))
}

fn check_each_seat(at: usize, quantifier: Quantifier, operands: &[Expression]) -> Result<Type, Mistake> {
    let [body] = operands else {
        return Err(Mistake::new(at, "this takes one question about each seat p, as in max(top(p))"));
    };
    match (quantifier, body.seat_filter()) {
        (Quantifier::Min | Quantifier::Max, _) if body.type_of.is_answer() => Ok(body.type_of),
        (Quantifier::Min | Quantifier::Max, _) => Err(body.is_not(ANSWER)),
        (Quantifier::All, Some(filter)) => Err(Mistake::new(
            filter.at,
            "this is false for one seat, so it cannot hold for all; to leave that seat out, write all(p = p1 or …)",
        )),
        (Quantifier::Count, _) => body.expect_truth().map(|()| Type::whole(0, LARGEST_COUNT)),
        _ => body.expect_truth().map(|()| Type::Truth),
    }
}

fn check_call(at: usize, signature: &Signature, operands: &[Expression]) -> Result<Type, Mistake> {
    let advised = |mistake: Mistake| {
        Mistake::new(mistake.at, format!("{}; write for example {}", mistake.cause, signature.example()))
    };
    let mut rest = operands.iter().peekable();
    for &parameter in signature.parameters {
        let (wanted, fits): (_, fn(&Expression) -> bool) = match parameter {
            Parameter::Seat => ("a seat", |found| found.type_of == Type::Seat),
            Parameter::Cards => ("cards", is_cards),
            Parameter::Street => ("a street", |found| matches!(found.form, Form::Street(_))),
            Parameter::Range => ("a range in quotes", |found| found.type_of == Type::Quoted),
            Parameter::Category => {
                ("the name of a category", |found| matches!(found.form, Form::Category(_)))
            }
            Parameter::Number => ("a number", |found| found.type_of.bounds().is_some()),
        };
        let may_skip = parameter == Parameter::Street && signature.parameters.last() != Some(&parameter);
        match rest.peek() {
            Some(found) if fits(found) => drop(rest.next()),
            Some(_) if may_skip => {}
            Some(found) => return Err(advised(found.is_not(wanted))),
            None if parameter == Parameter::Street => {}
            None => return Err(advised(Mistake::new(at, format!("{} needs {wanted}", signature.name)))),
        }
    }
    match (rest.next(), signature.function) {
        (Some(extra), _) => Err(advised(Mistake::new(extra.at, "this is one argument too many"))),
        (None, Function::Floor) => {
            let Bounds { low, high, .. } = operands[0].expect_number()?;
            Ok(Type::number(Bounds::between(low.floor(), high.floor()), true))
        }
        (None, _) => Ok(signature.result),
    }
}
