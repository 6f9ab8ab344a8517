//! Tests whether some cards are in a range.

use std::error::Error;
use std::sync::Arc;

use croupier_core::cards::Hand;
use croupier_core::game::Game;

use crate::ranges::omaha::{Matcher, OmahaHands, Pattern};
use crate::ranges::{HandRange, RangeError, is_omaha};

const NO_WEIGHTS: &str = "cards are in a range or they are not, so this range can have no weights";

#[derive(Debug)]
pub enum Membership {
    /// For each bit of a card mask, the cards that make a hand of the range with that card.
    Holdem(Box<[Hand; 64]>, HandRange),
    Omaha(Arc<OmahaHands>),
    Pattern(Matcher),
}

impl Membership {
    /// Reads the range of a seat that has `cards` cards, in hold'em or Omaha.
    pub fn of_seat(game: Game, text: &str, cards: usize) -> Result<Membership, Box<dyn Error>> {
        let range = HandRange::parse_for(game, text)?;
        if is_omaha(game) {
            // A short pattern is quick to test, and shows which cards it cannot tell apart without listing its hands.
            if let Ok(short) = Membership::of_cards(text, cards)
                && short.cost() <= 80.0
                && game.rules().deck().holds(range.named)
            {
                return Ok(short);
            }
            let hands = range.omaha_hands(game, cards)?;
            let has_weights = hands.0.iter().any(|&(weight, _)| weight != 1.0);
            return if has_weights { Err(NO_WEIGHTS.into()) } else { Ok(Membership::Omaha(hands)) };
        }
        game.rules().deck().check(range.named)?;
        if range.hands().any(|(_, weight)| weight != 1.0) {
            return Err(NO_WEIGHTS.into());
        } else if range.known_cards().is_some_and(|known| known.len() == 1 && range.unknown <= 1) {
            return Membership::of_cards(&range.named.to_string(), cards);
        } else if !range.is_holdem() {
            return Err(RangeError::NotHoldem.into());
        }
        let mut partners = Box::new([Hand::EMPTY; 64]);
        for (hand, _) in range.hands() {
            let partners = &mut partners[hand.mask().trailing_zeros() as usize];
            *partners = *partners | hand;
        }
        Ok(Membership::Holdem(partners, range))
    }

    /// Reads a pattern for any `cards` cards.
    pub fn of_cards(text: &str, cards: usize) -> Result<Membership, Box<dyn Error>> {
        let range = HandRange::parse_for(Game::OMAHA, text)?;
        let pattern: &Pattern = range.pattern()?;
        if pattern.has_weights() {
            return Err(NO_WEIGHTS.into());
        }
        Ok(Membership::Pattern(Matcher::new(pattern, cards)?))
    }

    #[inline(always)]
    pub fn holds(&self, cards: Hand) -> bool {
        match self {
            Membership::Holdem(partners, _) => {
                (cards - partners[cards.mask().trailing_zeros() as usize % 64]).is_empty()
            }
            Membership::Omaha(hands) => hands.weight_of(cards).is_some(),
            Membership::Pattern(matcher) => matcher.matches(cards),
        }
    }

    /// Returns the nanoseconds that one test takes, roughly.
    pub fn cost(&self) -> f64 {
        match self {
            Membership::Holdem(..) => 1.5,
            Membership::Omaha(_) => 40.0,
            Membership::Pattern(matcher) => 20.0 * matcher.alternatives() as f64,
        }
    }
}
