//! Parses the terms of an Omaha range.

use itertools::Itertools;

use super::{Parsed, Parser, intersection};
use crate::ranges::omaha::macros::{self, Macro};
use crate::ranges::omaha::pattern::{Expression, SizeRule};
use crate::ranges::omaha::term::{ANY_CARD, CardPattern, MOST_CARDS, Parts, RANK, Run, SUIT_OF_CARD, Value};

const RANKS: &[u8] = b"23456789TJQKA";
const SUITS: &[u8] = b"CDHS";
/// The letters that are neither ranks nor suits. They must be capitals, so that a misspelt word is not a pattern.
pub const RANK_VARIABLES: &[u8] = b"BEFGILMNOPRUV";
const SUIT_VARIABLES: &[u8] = b"WXYZ";

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parsed<Expression> {
        let (at, mut parts, mut ending) = (self.at(), Parts::new(), None);
        if self.eat("random") {
            return Ok(Expression::Term(parts));
        }
        self.check_has_one_reading()?;
        loop {
            let start = self.at();
            if let Some(&(name, meaning)) = macros::CARDS.iter().find(|(name, _)| self.eat(name)) {
                parts.push(self.expand(name, meaning, |parser| parser.list())?);
            } else if self.rest.starts_with('[') {
                parts.push(self.list()?);
            } else if self.rest.starts_with(|c| {
                card_value(c, RANK).or(card_value(c, SUIT_OF_CARD)).is_some() || matches!(c, '*' | '1' | '?')
            }) {
                if start > at && self.rest.starts_with(|c| card_value(c, SUIT_OF_CARD).is_some()) {
                    let choices = "the suit inside the brackets, as in [As-Ts], or before them for another card, as in s[A-T]";
                    return Err(self.ambiguous(start, choices.to_owned()));
                }
                if start > at {
                    parts.push(vec![self.without_ending(Parser::run)?]);
                    continue;
                }
                parts.push(self.span(&mut ending)?);
                if ending.is_some() || self.since(at).contains(['+', '-']) {
                    break;
                }
            } else if start > at {
                break;
            } else {
                return Err(self.unexpected(at, "cards, a percentage or a macro, such as AA, 15% or $ds"));
            }
        }
        let cards = parts.iter().map(|part| part.iter().map(Run::len).max().unwrap_or(0)).sum();
        if cards > MOST_CARDS {
            return Err(self
                .pattern
                .error(at, format!("this term has {cards} cards, and a hand holds at most {MOST_CARDS}")));
        }
        // One long hand in a list would otherwise change the game for all.
        let is_listed_hand = cards >= 4 && parts.iter().flatten().flatten().all(is_exact);
        if is_listed_hand && *self.listed_size.get_or_insert(cards) != cards {
            return Err(self
                .pattern
                .error(at, format!("this hand has {cards} cards, unlike the first; write * for any card")));
        }
        self.pattern.longest = self.pattern.longest.max(cards);
        self.refuse(0..=cards - 1, at, || {
            format!("this term has {cards} cards, which is more than a hand holds")
        });
        let mut operands = vec![(true, Expression::Term(parts))];
        if let Some((name, meaning)) = ending {
            self.refuse(cards + 1..=MOST_CARDS, at, || {
                format!("{name} follows a whole hand: add a * for each other card")
            });
            operands.push((true, self.expand(name, meaning, |parser| parser.group_items())?));
        }
        Ok(intersection(operands))
    }

    /// Notes an error for these numbers of hole cards, unless they have one already.
    fn refuse(&mut self, refuses: std::ops::RangeInclusive<usize>, at: usize, cause: impl Fn() -> String) {
        let rules = &mut self.pattern.size_rules;
        if refuses.clone().any(|size| size >= 1 && !rules.iter().any(|rule| rule.refuses.contains(&size))) {
            rules.push(SizeRule { refuses, at, cause: cause() });
        }
    }

    /// Refuses the terms that players read differently from this syntax, such as `AKs` and `AAxx`.
    fn check_has_one_reading(&mut self) -> Parsed<()> {
        let word = self
            .rest
            .split(|c: char| !c.is_ascii_alphanumeric() && !"*[$".contains(c))
            .next()
            .unwrap_or_default();
        let word = word.split_once('$').map_or(word, |(word, _)| word);
        let tail = word.trim_start_matches(|c| {
            matches!(card_value(c, RANK), Some(Value::Fixed(_))) || matches!(c, '1' | '0')
        });
        let ranks = word[..word.len() - tail.len()].replace("10", "T");
        let Some((others, last)) = ranks.split_at_checked(ranks.len().wrapping_sub(1)) else { return Ok(()) };
        let (stand_ins, ending) = tail.split_at(tail.len() - tail.trim_start_matches(['x', 'X', '*']).len());
        let is_suitedness = ["ds", "ss"].iter().any(|name| ending.eq_ignore_ascii_case(name));
        let is_whole = ranks.len() + stand_ins.len() >= 4
            && !stand_ins.contains(['x', 'X'])
            && !ending.contains(['D', 'S']);
        match (
            others.len(),
            if tail.starts_with(['s', 'S', 'o']) { tail.trim_end_matches('*') } else { tail },
        ) {
            (3.., "R") => {
                Err(self.ambiguous(self.at(), format!("{ranks}r for rainbow, or R{ranks} for one more rank")))
            }
            (1.., _) if is_suitedness && !is_whole => {
                let (stars, ending) = (
                    "*".repeat(stand_ins.len().max(4usize.saturating_sub(ranks.len()))),
                    ending.to_lowercase(),
                );
                Err(self.ambiguous(
                    self.at(),
                    format!(
                        "{ranks}{stars}{ending} for a whole hand's suitedness, or the suits before the ranks"
                    ),
                ))
            }
            (1, "s" | "S") => Err(self.ambiguous(
                self.at(),
                format!("{others}x{last}x for suited, or {last}s{others} for that spade"),
            )),
            (1, "o" | "O") => Err(self
                .ambiguous(self.at(), format!("{others}x{last}y for offsuit, or O{ranks} for a third rank"))),
            (2.., "s" | "S") => Err(self
                .ambiguous(self.at(), format!("{ranks}:xx for suited, or {last}s{others} for that spade"))),
            _ if !tail.is_empty() && tail.chars().all(|c| matches!(c, 'x' | 'X')) => {
                let (cards, stars) = (ranks.len() + tail.len(), "*".repeat(tail.len()));
                // On a flop, three cards are a whole hand.
                let is_flop = (cards, tail.len()) == (3, 2);
                if is_flop || (4..=MOST_CARDS).contains(&cards) {
                    self.pattern.longest = self.pattern.longest.max(cards);
                    self.refuse(cards..=if is_flop { cards } else { MOST_CARDS }, self.at(), || {
                        let suited = format!("{}{last}x{others}", &tail[1..]);
                        format!("this is ambiguous: write {ranks}{stars} for any other cards, or {suited} for cards in the suit of that {last}")
                    });
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn list(&mut self) -> Parsed<Vec<Run>> {
        let mut runs = Vec::new();
        while self.eat_mark(&[if runs.is_empty() { '[' } else { ',' }]) {
            self.check_has_one_reading()?;
            runs.extend(self.without_ending(Parser::span)?);
        }
        self.rest = self.rest.trim_start();
        if self.eat("]") { Ok(runs) } else { Err(self.unexpected(self.at(), "a comma or ]")) }
    }

    /// Parses a part of a term, which is not a whole hand even if it has four cards.
    fn without_ending<T>(&mut self, parse: fn(&mut Self, &mut Option<Macro>) -> Parsed<T>) -> Parsed<T> {
        let (start, mut ending) = (self.at(), None);
        let parsed = parse(self, &mut ending)?;
        ending.map_or(Ok(parsed), |_| {
            Err(self.pattern.error(start, "ds, ss and r follow a whole hand of ranks and stars"))
        })
    }

    /// Parses a run, and perhaps the runs that its ranks make as they all move together.
    fn span(&mut self, ending: &mut Option<Macro>) -> Parsed<Vec<Run>> {
        let (start, first) = (self.at(), self.run(ending)?);
        let (is_upward, is_downward) = (self.eat("+"), self.eat("-") || self.eat("–"));
        if !is_upward && !is_downward {
            return Ok(vec![first]);
        }
        let moves = |step: i8| (0..13).map_while(|times| moved(&first, step * times)).collect_vec();
        let mut runs = moves(if is_upward { 1 } else { -1 });
        if !first.iter().any(|card| matches!(card[RANK], Value::Fixed(_))) || is_upward && is_downward {
            return Err(self
                .pattern
                .error(start, "a span needs a rank and one direction, as in TT+, T987- or QQ-99"));
        }
        if is_downward && self.rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '*') {
            let (first_ending, last) = (*ending, self.run(ending)?);
            if !runs.contains(&last) {
                runs = moves(1);
            }
            let length = runs
                .iter()
                .position(|run| *run == last)
                .filter(|_| first_ending.is_none_or(|_| first_ending == *ending));
            let cause = "all the ranks of a span move together, as in KQJT-T987; to move one, write it in brackets, as in A[5-2]";
            runs.truncate(length.ok_or_else(|| self.pattern.error(start, cause))? + 1);
        }
        Ok(runs)
    }

    /// Parses one or more cards. If they are a whole hand of ranks and stars, one of [`macros::ENDINGS`] may follow.
    fn run(&mut self, ending: &mut Option<Macro>) -> Parsed<Run> {
        let (start, mut run) = (self.at(), Run::new());
        loop {
            let is_star = self.eat("*") || self.eat("??");
            let rank = if is_star {
                None
            } else if self.eat("10") {
                card_value('T', RANK)
            } else {
                self.value(RANK)
            };
            let is_plain = |card: &CardPattern| {
                !matches!(card[RANK], Value::Variable(_)) && card[SUIT_OF_CARD] == Value::Any
            };
            let so_far = [rank.unwrap_or(Value::Any), Value::Any];
            let is_whole =
                (is_star || rank.is_some()) && run.len() >= 3 && run.iter().chain([&so_far]).all(is_plain);
            let ends = |(name, _): &&(&str, &str)| {
                self.rest
                    .strip_prefix(name)
                    .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || "*[".contains(c)))
            };
            let found = macros::ENDINGS.iter().find(ends).filter(|_| is_whole);
            let card = match if is_star || found.is_some() { None } else { self.value(SUIT_OF_CARD) } {
                None if is_star => ANY_CARD,
                None if rank.is_none() && run.is_empty() => {
                    return Err(self.unexpected(start, "a card, such as A, s, As or *"));
                }
                None if rank.is_none() => return Ok(run),
                suit => [rank, suit].map(|value| value.unwrap_or(Value::Any)),
            };
            let too_long = || self.pattern.error(start, format!("a hand holds at most {MOST_CARDS} cards"));
            if is_exact(&card) && run.contains(&card) {
                return Err(self.pattern.error(start, "a card is in this hand twice"));
            }
            run.try_push(card).map_err(|_| too_long())?;
            if let Some(&found) = found {
                self.eat(found.0);
                *ending = Some(found);
                return Ok(run);
            }
        }
    }

    fn value(&mut self, aspect: usize) -> Option<Value> {
        card_value(self.rest.chars().next()?, aspect).inspect(|_| self.rest = &self.rest[1..])
    }
}

fn is_exact(card: &CardPattern) -> bool {
    card.iter().all(|value| matches!(value, Value::Fixed(_)))
}

fn card_value(letter: char, aspect: usize) -> Option<Value> {
    let (letter, capital) = u8::try_from(letter).ok().map(|letter| (letter, letter.to_ascii_uppercase()))?;
    let find =
        |letters: &[u8], letter: u8| letters.iter().position(|&known| known == letter).map(|at| at as u8);
    match aspect {
        RANK => find(RANKS, capital).map(Value::Fixed).or(find(RANK_VARIABLES, letter).map(Value::Variable)),
        _ => find(SUITS, capital).map(Value::Fixed).or(find(SUIT_VARIABLES, capital).map(Value::Variable)),
    }
}

/// Moves every rank of `run` by `steps`. Returns `None` if one would pass the ace or the two.
fn moved(run: &Run, steps: i8) -> Option<Run> {
    let moved = |&[rank, suit]: &CardPattern| match rank {
        Value::Fixed(rank) => {
            Some([Value::Fixed(rank.checked_add_signed(steps).filter(|&rank| rank < 13)?), suit])
        }
        _ => Some([rank, suit]),
    };
    run.iter().map(moved).collect()
}
