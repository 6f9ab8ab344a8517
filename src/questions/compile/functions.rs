//! Compiles calls: checks that the game has the function, and notes what it costs and which cards it depends on.

use croupier_core::cards::binomial;
use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::game::{Choice, Seating, Stage};
use croupier_core::ranking::{Category, Rules, TIER_SHIFT};
use itertools::Itertools;

use super::streets::has_flop;
use super::{Compiled, Compiler};
use crate::questions::error::Mistake;
use crate::questions::exact::Dependence;
use crate::questions::holds::Membership;
use crate::questions::language::{Comparison, Expression, Form, Function, Measure};
use crate::questions::plan::{Id, Operation, Places, Source};
use crate::ranges::is_omaha;

impl<'q> Compiler<'q> {
    pub(super) fn call(&mut self, call: &'q Expression, name: &str, function: Function) -> Compiled {
        let (first, others) = (&call.operands[0], &call.operands[1..]);
        let stage = self.stage(others)?;
        let street = others.iter().find(|argument| matches!(argument.form, Form::Street(_)));
        match function {
            Function::Holds | Function::Measure(_)
                if let Some(street) = street.filter(|_| has_flop(self.plan.seating.game)) =>
            {
                Err(Mistake::new(
                    street.at,
                    format!("{name} takes a street only in stud; join cards as in p1 + flop"),
                ))
            }
            Function::Floor if first.type_of.is_fraction() => {
                let fraction = self.value(first)?;
                Ok(self.add(Operation::Floor { is_fraction: call.type_of.is_fraction() }, &[fraction], 1.0))
            }
            Function::Floor => self.number(first, call.type_of.is_fraction()),
            Function::Holds => self.holds(first, &others[0], stage),
            Function::Measure(measure) => {
                let dependence = match measure {
                    Measure::Suits | Measure::MostOfASuit => Dependence::Suits,
                    Measure::LowRanks => Dependence::LowRanks,
                    _ => Dependence::Ranks,
                };
                let cards = self.read(self.places(first, stage)?, dependence);
                Ok(self.add(Operation::Measure(measure), &[cards], 1.0))
            }
            Function::Share if self.source == Source::Histories => {
                Ok(self.cheap(Operation::PlayedShare(self.seat(first)?), &[]))
            }
            Function::Wins if self.source == Source::Histories => {
                Ok(self.cheap(Operation::PlayedWins(self.seat(first)?), &[]))
            }
            _ => match self.lack(function, stage) {
                Some(lack) => Err(Mistake::new(call.at, format!("{name} {lack}"))),
                None => self.of_seat(call, function, self.seat(first)?, stage),
            },
        }
    }

    /// Returns the reason why `function` has no value in this game at this stage, if there is one.
    fn lack(&self, function: Function, stage: Stage) -> Option<String> {
        use Function::*;
        let Seating { game, seats, .. } = self.plan.seating;
        Some(match function {
            HasLow | Low if !game.is_hi_lo() => {
                format!("needs a hi-lo game, not {game}; in lowball, use hand")
            }
            Hand | HasLow | Low | Plays if stage.hole + stage.board < HAND.fewest => {
                "needs five cards; before fifth street, use category".to_owned()
            }
            Set | Overpair | TopPair | Nuts | Equity if !has_flop(game) => {
                format!("needs hold'em or Omaha, not {game}")
            }
            Strength | PositivePotential | NegativePotential if !has_flop(game) || is_omaha(game) => {
                format!("needs hold'em, not {game}")
            }
            StraightOuts | FlushOuts if game.rules() == Rules::AceToFive => {
                "has no meaning under ace-to-five rules, where straights and flushes do not count".to_owned()
            }
            StraightOuts | FlushOuts | Outs | PositivePotential | NegativePotential
                if self.next_stage(stage).is_none() =>
            {
                match (has_flop(game), game.is_stud()) {
                    (true, _) => "needs a card to come; name the flop or the turn".to_owned(),
                    (_, true) => "needs a card to come; name a street before seventh".to_owned(),
                    _ => format!("needs a card to come, and {game} has no streets"),
                }
            }
            Equity if seats * stage.hole + BOARD.most > self.plan.live.len() => {
                "needs enough cards in the deck to finish the board".to_owned()
            }
            _ => return None,
        })
    }

    fn of_seat(&mut self, call: &Expression, function: Function, seat: usize, stage: Stage) -> Compiled {
        let Seating { game, seats, .. } = self.plan.seating;
        let (to_come, score) = (BOARD.most.saturating_sub(stage.board), self.scoring_cost(stage));
        // Any hand that a seat cannot see may add two cards to a suit of the board.
        let board = self.hand_places(seat, stage)[1];
        let anyones_flush = |to_come: usize| Dependence::Flush(vec![(board, 3 - to_come)]);
        if matches!(function, Function::Ahead | Function::Share | Function::Wins | Function::Equity) {
            self.compare_seats(call);
        }
        if matches!(function, Function::Share | Function::Wins) && self.next_stage(stage).is_some() {
            let mistake = Mistake::new(
                call.at,
                "the deal stops before its last card, which share and wins need; use ahead or equity",
            );
            self.plan.lacks_river.get_or_insert(mistake.in_question(self.question));
        }
        Ok(match function {
            Function::Hand => self.high(seat, stage),
            Function::Category => self.category(seat, stage),
            Function::Low => self.low(seat, stage),
            Function::HasLow => {
                let low = self.low(seat, stage);
                self.compare(low, Comparison::Greater, 0)
            }
            Function::Plays if is_omaha(game) => self.whole(2),
            Function::Plays => {
                self.of_hand(Operation::Plays, seat, stage, self.own_flush(seat, stage, 0), 80.0)
            }
            Function::Set => self.of_hand(Operation::Set, seat, stage, Dependence::Ranks, 0.7),
            Function::Overpair | Function::TopPair => {
                let (category, pair) = (self.category(seat, stage), self.floor_of(call.at, Category::Pair)?);
                let holds = if function == Function::Overpair {
                    Operation::HoldsOverpair
                } else {
                    Operation::HoldsTopRank
                };
                let parts = vec![
                    self.of_hand(holds, seat, stage, Dependence::Ranks, 0.7),
                    self.compare(category, Comparison::Equal, pair >> TIER_SHIFT),
                ];
                self.logic(true, parts)
            }
            Function::StraightOuts => {
                self.of_hand(Operation::StraightOuts, seat, stage, Dependence::Ranks, 3.0)
            }
            Function::FlushOuts => {
                self.of_hand(Operation::FlushOuts, seat, stage, self.own_flush(seat, stage, 1), 2.0)
            }
            Function::Outs => self.outs(call, seat, stage)?,
            Function::Nuts => {
                let [hole, board] =
                    self.hand_places(seat, stage).map(|places| self.read(places, anyones_flush(0)));
                let own = self.high(seat, stage);
                self.add(Operation::Nuts, &[hole, board, own], 50.0 * score)
            }
            Function::Strength => {
                self.of_hand(Operation::Strength, seat, stage, anyones_flush(0), 300.0 * score)
            }
            Function::PositivePotential | Function::NegativePotential => {
                let cost = score * if to_come == 1 { 8_000.0 } else { 80_000.0 };
                let both = self.of_hand(Operation::Potential, seat, stage, anyones_flush(to_come), cost);
                self.cheap(Operation::Column(usize::from(function == Function::NegativePotential)), &[both])
            }
            Function::Equity if to_come == 0 => self.of_winners(Operation::Share(seat), stage),
            Function::Equity => {
                let holes = (0..seats).map(|seat| self.hand_places(seat, stage)[0]).collect_vec();
                let all = std::iter::once(board).chain(holes);
                let inputs = all.map(|places| self.read(places, anyones_flush(to_come))).collect_vec();
                let cost = [0.0, 40.0, 160.0][to_come]
                    * seats as f64
                    * (2.0 + self.scoring_cost(Stage { board: BOARD.most, ..stage }));
                let all = self.add(Operation::Equities, &inputs, cost);
                self.cheap(Operation::Column(seat), &[all])
            }
            Function::Ahead => self.of_winners(Operation::Ahead(seat), stage),
            Function::Share => self.of_winners(Operation::Share(seat), stage),
            Function::Wins => self.of_winners(Operation::Wins(seat), stage),
            Function::Holds | Function::Measure(_) | Function::Floor => {
                return Err(call.is_not("a function of a seat"));
            }
        })
    }

    fn depend_on(&mut self, places: Places, dependence: Dependence) {
        let entry = (places, dependence);
        if places != 0 && !self.plan.dependences.contains(&entry) {
            self.plan.dependences.push(entry);
        }
    }

    /// Returns the node of the cards at `places`, for a function that depends on them in this way.
    fn read(&mut self, places: Places, dependence: Dependence) -> Id {
        self.depend_on(places, dependence);
        self.cards(places)
    }

    fn of_hand(
        &mut self,
        operation: Operation,
        seat: usize,
        stage: Stage,
        dependence: Dependence,
        cost: f64,
    ) -> Id {
        let inputs = self.hand_places(seat, stage).map(|places| self.read(places, dependence.clone()));
        self.add(operation, &inputs, cost)
    }

    /// Returns the dependence of a function that needs suits only for this seat's flush, with `more` cards to come.
    fn own_flush(&self, seat: usize, stage: Stage, more: usize) -> Dependence {
        let (game, [hole, board]) = (self.plan.seating.game, self.hand_places(seat, stage));
        match game.rules() {
            Rules::AceToFive => Dependence::Ranks,
            _ if is_omaha(game) => Dependence::Flush(vec![(hole, 2), (board, 3 - more)]),
            _ => Dependence::Flush(vec![(hole | board, 5 - more)]),
        }
    }

    /// Returns the nanoseconds that scoring one hand takes, as measured with AVX2.
    fn scoring_cost(&self, Stage { hole, board }: Stage) -> f64 {
        let fives = match self.plan.seating.game.choice() {
            _ if hole + board < HAND.fewest => return 15.0,
            Choice::Strongest | Choice::Lowest => 0,
            Choice::AnyFive => binomial(hole + board, 5),
            Choice::TwoAndThree => binomial(hole, 2) * binomial(board, 3),
        };
        1.5 + 0.4 * fives as f64
    }

    fn depend_on_hand(&mut self, seat: usize, stage: Stage, dependence: &Dependence) {
        self.hand_places(seat, stage)
            .into_iter()
            .for_each(|places| self.depend_on(places, dependence.clone()));
    }

    fn high(&mut self, seat: usize, stage: Stage) -> Id {
        self.depend_on_hand(seat, stage, &self.own_flush(seat, stage, 0));
        self.add(Operation::High(seat, stage), &[], self.scoring_cost(stage))
    }

    fn low(&mut self, seat: usize, stage: Stage) -> Id {
        self.depend_on_hand(seat, stage, &Dependence::LowRanks);
        self.add(Operation::Low(seat, stage), &[], 1.5)
    }

    fn category(&mut self, seat: usize, stage: Stage) -> Id {
        let high = self.high(seat, stage);
        self.cheap(Operation::Category, &[high])
    }

    fn of_winners(&mut self, operation: Operation, stage: Stage) -> Id {
        let Seating { game, seats, .. } = self.plan.seating;
        let mut scores = (0..seats).map(|seat| self.high(seat, stage)).collect_vec();
        if game.is_hi_lo() && !matches!(operation, Operation::Ahead(_)) {
            scores.extend((0..seats).map(|seat| self.low(seat, stage)));
        }
        let winners = self.cheap(Operation::Winners, &scores);
        self.add(operation, &[winners], 0.5)
    }

    fn outs(&mut self, call: &Expression, seat: usize, stage: Stage) -> Compiled {
        let (Some(&Expression { form: Form::Category(category), at, .. }), Some(next)) =
            (call.operands.last(), self.next_stage(stage))
        else {
            return Err(call.is_not("a category and a card to come"));
        };
        let (floor, now) = (self.floor_of(at, category)?, self.high(seat, stage));
        self.depend_on_hand(seat, stage, &self.own_flush(seat, stage, 1));
        let outs = self.add(Operation::Outs(seat, next, floor), &[], 52.0 * self.scoring_cost(next));
        let inputs = [self.compare(now, Comparison::Less, floor), outs, self.whole(0)];
        Ok(self.cheap(Operation::If { is_fraction: false }, &inputs))
    }

    fn holds(&mut self, cards: &Expression, range: &'q Expression, stage: Stage) -> Compiled {
        let Form::Quoted(text) = &range.form else { return Err(range.is_not("a range in quotes")) };
        let (places, game) = (self.places(cards, stage)?, self.plan.seating.game);
        let key @ (_, size, is_seat) = (
            text.as_str(),
            places.count_ones() as usize,
            matches!(cards.form, Form::Seat(_)) && has_flop(game),
        );
        if !self.ranges.contains_key(&key) {
            let membership = if is_seat {
                Membership::of_seat(game, text, size)
            } else {
                Membership::of_cards(text, size)
            };
            self.ranges.insert(key, self.plan.memberships.len());
            self.plan.memberships.push(membership.map_err(|cause| Mistake::new(range.at, cause))?);
        }
        let index = self.ranges[&key];
        let cards = self.read(places, Dependence::Membership(index));
        Ok(self.add(Operation::Holds(index), &[cards], self.plan.memberships[index].cost()))
    }
}
