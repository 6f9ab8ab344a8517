//! Compiles questions into a plan for one layout of cards. Equal parts become one node, and the parts of an `and` or an
//! `or` are put in order of cost.

mod functions;
mod streets;

use std::sync::Arc;

use croupier_core::cards::Hand;
use croupier_core::game::Seating;
use croupier_core::ranking::Category;
use croupier_core::ranking::{Rules, Score, TIER_SHIFT};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::error::Mistake;
use super::language::{Arithmetic, Comparison, Expression, Form, LARGEST, Operator, Quantifier, Type};
use super::plan::{Id, Node, Operation, Places, Plan, Source};
use super::set::Question;
use super::{AskError, Questions};
use crate::stats::LeastHand;

/// The most nodes in a plan. Each takes 4 KiB on every thread.
const MOST_NODES: usize = 5_000;
/// The nanoseconds that one row takes in a node that the compiler vectorizes.
const CHEAP: f64 = 0.15;

type Compiled = Result<Id, Mistake>;

impl Questions {
    /// Compiles the questions for rows that are given, to which no seat or card can be added.
    pub(super) fn compile_for_rows(&self, seating: Seating, source: Source) -> Result<Arc<Plan>, AskError> {
        let plan = self.compile(seating, Hand::EMPTY, source)?;
        plan.lacks_opponent.clone().or(plan.lacks_river.clone()).map_or(Ok(Arc::new(plan)), Err)
    }

    /// Compiles the questions for deals with this `seating`, whose game must be definite.
    pub(super) fn compile(&self, seating: Seating, dead: Hand, source: Source) -> Result<Plan, AskError> {
        let plan = Plan {
            seating,
            live: seating.game.rules().deck().cards() - dead,
            nodes: Vec::new(),
            memberships: Vec::new(),
            dependences: Vec::new(),
            answers: Vec::new(),
            given: None,
            by: None,
            lacks_opponent: None,
            lacks_river: None,
        };
        let mut compiler = Compiler {
            plan,
            source,
            question: "",
            p: 0,
            nodes: FxHashMap::default(),
            ranges: FxHashMap::default(),
            of_all_seats: FxHashMap::default(),
        };
        let given = self.given.as_ref().map(|given| compiler.question(given)).transpose()?;
        let by = self.by.as_ref().map(|by| compiler.question(by)).transpose()?;
        let answers = self.asked.iter().map(|question| compiler.question(question)).try_collect()?;
        Ok(Plan { answers, given, by, ..compiler.plan })
    }
}

struct Compiler<'q> {
    plan: Plan,
    source: Source,
    question: &'q str,
    /// The seat that `p` stands for.
    p: usize,
    nodes: FxHashMap<(Operation, Vec<Id>), Id>,
    /// The index of each membership, by its text, its number of cards and whether they are one seat's.
    ranges: FxHashMap<(&'q str, usize, bool), usize>,
    /// The node of each quantifier of this question, by its offset. An inner one cannot see the outer `p`, so it is
    /// compiled only once.
    of_all_seats: FxHashMap<usize, Id>,
}

impl<'q> Compiler<'q> {
    fn question(&mut self, question: &'q Question) -> Result<Id, AskError> {
        self.question = &question.text;
        self.of_all_seats.clear();
        self.value(&question.expression).map_err(|mistake| mistake.in_question(&question.text))
    }

    fn add(&mut self, operation: Operation, inputs: &[Id], cost: f64) -> Id {
        let nodes = &mut self.plan.nodes;
        *self.nodes.entry((operation, inputs.to_vec())).or_insert_with(|| {
            let full_cost = cost + inputs.iter().map(|&input| nodes[input].full_cost).sum::<f64>();
            let may_fail = inputs.iter().any(|&input| nodes[input].may_fail);
            nodes.push(Node { operation, inputs: inputs.to_vec(), cost, full_cost, failure: None, may_fail });
            nodes.len() - 1
        })
    }

    fn cheap(&mut self, operation: Operation, inputs: &[Id]) -> Id {
        self.add(operation, inputs, CHEAP * inputs.len() as f64)
    }

    fn whole(&mut self, constant: i32) -> Id {
        self.cheap(Operation::Whole(constant), &[])
    }

    fn value(&mut self, expression: &'q Expression) -> Compiled {
        let &Expression { ref form, ref operands, type_of, at, .. } = expression;
        if self.plan.nodes.len() > MOST_NODES {
            return Err(Mistake::new(
                at,
                format!("at this table the questions have over {MOST_NODES} parts"),
            ));
        }
        let is_fraction = type_of.is_fraction();
        Ok(match *form {
            Form::Number(number) if is_fraction => self.cheap(Operation::Fraction(number.to_bits()), &[]),
            Form::Number(number) => self.whole(number as i32),
            Form::Category(category) => {
                let floor = self.floor_of(at, category)?;
                self.whole(floor >> TIER_SHIFT)
            }
            Form::Not => {
                let denied = self.value(&operands[0])?;
                self.cheap(Operation::Not, &[denied])
            }
            Form::Binary(operator @ (Operator::And | Operator::Or)) => {
                let parts = operands.iter().map(|operand| self.value(operand)).try_collect()?;
                self.logic(operator == Operator::And, parts)
            }
            Form::Binary(Operator::Compare(comparison)) => {
                self.comparison(comparison, &operands[0], &operands[1])?
            }
            Form::Binary(Operator::Calculate(arithmetic)) => self.calculation(expression, arithmetic)?,
            Form::If => {
                let condition = self.value(&operands[0])?;
                let [then, otherwise] = self.both(&operands[1], &operands[2], is_fraction)?;
                self.cheap(Operation::If { is_fraction }, &[condition, then, otherwise])
            }
            Form::EachSeat(quantifier) => self.each_seat(expression, quantifier)?,
            Form::Call(signature) => self.call(expression, signature.name, signature.function)?,
            Form::Seat(_) | Form::Street(_) | Form::Quoted(_) => return Err(expression.is_not("a value")),
        })
    }

    /// Compiles a number, and converts it to a fraction if `as_fraction` is set.
    fn number(&mut self, number: &'q Expression, as_fraction: bool) -> Compiled {
        let id = self.value(number)?;
        Ok(match self.plan.nodes[id].operation {
            _ if !as_fraction || number.type_of.is_fraction() => id,
            Operation::Whole(whole) => self.cheap(Operation::Fraction(f64::from(whole).to_bits()), &[]),
            _ => self.cheap(Operation::ToFraction, &[id]),
        })
    }

    fn both(
        &mut self,
        left: &'q Expression,
        right: &'q Expression,
        as_fractions: bool,
    ) -> Result<[Id; 2], Mistake> {
        Ok([self.number(left, as_fractions)?, self.number(right, as_fractions)?])
    }

    /// Joins `parts` with `and`, or with `or`.
    fn logic(&mut self, is_and: bool, parts: Vec<Id>) -> Id {
        let (operation, nodes) = (if is_and { Operation::All } else { Operation::Any }, &self.plan.nodes);
        let flattened = parts.into_iter().flat_map(|part| match &nodes[part] {
            node if node.operation == operation => node.inputs.clone(),
            _ => vec![part],
        });
        let mut parts = flattened.unique().collect_vec();
        // An earlier part may be there to guard a division, so nothing moves past a part that can fail.
        for safe in parts.split_mut(|&part| nodes[part].may_fail) {
            safe.sort_by(|&a, &b| nodes[a].full_cost.total_cmp(&nodes[b].full_cost));
        }
        self.cheap(operation, &parts)
    }

    fn compare(&mut self, left: Id, comparison: Comparison, constant: i32) -> Id {
        let right = self.whole(constant);
        self.cheap(Operation::Compare { comparison, is_fraction: false }, &[left, right])
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: &'q Expression,
        right: &'q Expression,
    ) -> Compiled {
        match (left.type_of, right.type_of) {
            (Type::Seat, _) => {
                let holds = comparison.holds(self.seat(left)?, self.seat(right)?);
                Ok(self.whole(holds.into()))
            }
            (Type::Hand | Type::Low, _) if right.names_hands() => {
                self.compare_with_name(comparison, left, right)
            }
            (_, Type::Hand | Type::Low) if left.names_hands() => {
                self.compare_with_name(comparison.mirrored(), right, left)
            }
            (a, b) => {
                let is_fraction = a.is_fraction() || b.is_fraction();
                let inputs = self.both(left, right, is_fraction)?;
                Ok(self.cheap(Operation::Compare { comparison, is_fraction }, &inputs))
            }
        }
    }

    /// Compares a hand with a name, such as `"JJ"` or `flush`, that stands for a run of hands.
    fn compare_with_name(
        &mut self,
        comparison: Comparison,
        hand: &'q Expression,
        name: &Expression,
    ) -> Compiled {
        let is_low = hand.type_of == Type::Low;
        let named = match &name.form {
            Form::Quoted(text) => text.parse(),
            &Form::Category(category) => Ok(LeastHand::Category(category)),
            _ => return Err(name.is_not("a hand")),
        };
        let rules = if is_low { Rules::AceToFive } else { self.plan.seating.game.rules() };
        let scores =
            named.and_then(|named| named.scores(rules)).map_err(|cause| Mistake::new(name.at, cause))?;
        let [worst, best] = scores.map(|score| u32::from(score) as i32 & if is_low { i32::MAX } else { -1 });
        let hand = self.value(hand)?;
        Ok(match comparison {
            Comparison::Less | Comparison::AtLeast => self.compare(hand, comparison, worst),
            Comparison::Greater | Comparison::AtMost => self.compare(hand, comparison, best),
            Comparison::Equal => {
                let ends = [(Comparison::AtLeast, worst), (Comparison::AtMost, best)];
                let ends = ends.map(|(comparison, end)| self.compare(hand, comparison, end));
                self.logic(true, ends.into())
            }
            Comparison::Unequal => {
                let ends = [(Comparison::Less, worst), (Comparison::Greater, best)];
                let ends = ends.map(|(comparison, end)| self.compare(hand, comparison, end));
                self.logic(false, ends.into())
            }
        })
    }

    /// Returns a value that no hand of `category` is below, and every worse hand is.
    fn floor_of(&self, at: usize, category: Category) -> Result<i32, Mistake> {
        let rules = self.plan.seating.game.rules();
        LeastHand::Category(category).scores(rules).map_err(|cause| Mistake::new(at, cause))?;
        Ok(u32::from(Score::floor_of(rules, category)) as i32)
    }

    fn calculation(&mut self, expression: &'q Expression, arithmetic: Arithmetic) -> Compiled {
        let ([left, right], is_fraction) =
            ([0, 1].map(|at| &expression.operands[at]), expression.type_of.is_fraction());
        let inputs = self.both(left, right, is_fraction)?;
        let id = self.cheap(Operation::Calculate { arithmetic, is_fraction }, &inputs);
        let is_division = arithmetic == Arithmetic::Divide;
        let may_divide_by_zero =
            is_division && right.type_of.bounds().is_some_and(|bounds| bounds.allows_zero());
        if may_divide_by_zero
            || expression.type_of.bounds().is_some_and(|bounds| bounds.magnitude() >= LARGEST)
        {
            let cause = match is_division {
                true => "in some deal this divides by zero, or passes a trillion; guard it with if",
                false => "in some deal this passes a trillion",
            };
            let node = &mut self.plan.nodes[id];
            node.failure.get_or_insert(Mistake::new(expression.at, cause).in_question(self.question));
            node.may_fail = true;
        }
        Ok(id)
    }

    fn each_seat(&mut self, expression: &'q Expression, quantifier: Quantifier) -> Compiled {
        if let Some(&id) = self.of_all_seats.get(&expression.at) {
            return Ok(id);
        }
        // No seat can be added to a history, so one is no sign of a mistake there.
        if self.source == Source::Cards {
            self.compare_seats(expression);
        }
        let (outer, mut parts) = (self.p, Vec::new());
        for seat in 0..self.plan.seating.seats {
            self.p = seat;
            parts.push(self.value(&expression.operands[0])?);
        }
        self.p = outer;
        let is_fraction = expression.type_of.is_fraction();
        let mut fold = |arithmetic| self.cheap(Operation::Calculate { arithmetic, is_fraction }, &parts);
        let id = match quantifier {
            Quantifier::Count => fold(Arithmetic::Add),
            Quantifier::Min => fold(Arithmetic::Min),
            Quantifier::Max => fold(Arithmetic::Max),
            Quantifier::Any | Quantifier::All => self.logic(quantifier == Quantifier::All, parts),
        };
        self.of_all_seats.insert(expression.at, id);
        Ok(id)
    }

    /// Notes that `expression` needs more than one seat.
    fn compare_seats(&mut self, expression: &Expression) {
        if self.plan.seating.seats == 1 {
            let cause = match self.source {
                Source::Cards => "this compares seats, but there is only one; add seats",
                Source::Histories => "this compares seats, but only one is shown",
            };
            self.plan
                .lacks_opponent
                .get_or_insert(Mistake::new(expression.at, cause).in_question(self.question));
        }
    }

    fn cards(&mut self, places: Places) -> Id {
        self.add(Operation::Cards(places), &[], 2.0 * CHEAP * f64::from(places.count_ones()))
    }
}
