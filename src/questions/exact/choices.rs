//! The ways to deal one group of cards, when some cards are interchangeable and some suits can swap.
//!
//! Interchangeable cards form a class. A hand that takes the first cards of each class stands for all the hands that
//! take as many. Of the hands that differ by swapping suits, the one whose suits are in descending order stands for all.

use arrayvec::ArrayVec;
use croupier_core::cards::Hand;
use croupier_core::kernels::WideDraws;
use croupier_core::random::Words;

use crate::questions::masks::{EVERY_SUIT, hand};
use crate::ranges::omaha::ones;

/// One card of the deck, in an order that keeps each class together.
#[derive(Clone, Copy)]
struct Slot {
    card: Hand,
    /// Taking this card after the earlier ones of its class multiplies the ways by `left` over `taken`.
    left: f64,
    taken: f64,
    next_class: usize,
}

pub struct Choices {
    deck: Hand,
    /// The cards that are each in a class of their own.
    distinct: Hand,
    /// For each rank, the ranks that share a class with it.
    ranks: [u16; 13],
    /// The pairs of suits that can swap, with the earlier suit first.
    twins: ArrayVec<[usize; 2], 6>,
}

impl Choices {
    /// `suits` has, for each suit, a mask of the suits that it can swap with.
    pub fn new(deck: Hand, distinct: Hand, ranks: [u16; 13], suits: [u8; 4]) -> Choices {
        let pairs = (1..4).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let can_swap =
            |&[earlier, later]: &[usize; 2]| suits[later] >> earlier & 1 == 1 && distinct.suits()[later] != 0;
        Choices { deck, distinct, ranks, twins: pairs.filter(can_swap).collect() }
    }

    /// Returns the suits that can still swap once `cards` are dealt.
    pub fn suits_after(&self, cards: Hand) -> [u8; 4] {
        let (held, mut suits) = ((cards & self.distinct).suits(), [0; 4]);
        for &[earlier, later] in &self.twins {
            suits[later] |= u8::from(held[earlier] == held[later]) << earlier;
        }
        suits
    }

    #[inline]
    fn class_of(&self, bit: usize) -> u64 {
        match self.distinct.mask() >> bit & 1 {
            1 => 1 << bit,
            _ => (self.deck - self.distinct).mask() & (u64::from(self.ranks[bit % 16]) * EVERY_SUIT),
        }
    }

    fn classes(&self) -> impl Iterator<Item = u64> {
        let mut rest = self.deck.mask();
        std::iter::from_fn(move || {
            let class = self.class_of(ones(rest).next()?);
            rest ^= class;
            Some(class)
        })
    }

    /// Returns how many hands differ from `cards` by swapping suits, and whether `cards` stands for them.
    #[inline]
    fn renamings(&self, cards: Hand) -> (f64, bool) {
        if self.twins.is_empty() {
            return (1.0, true);
        }
        let (held, mut swaps, mut equals, mut is_sorted) =
            ((cards & self.distinct).suits(), [1; 4], [1; 4], true);
        for &[earlier, later] in &self.twins {
            swaps[later] += 1;
            equals[later] += u32::from(held[earlier] == held[later]);
            is_sorted &= held[earlier] >= held[later];
        }
        (f64::from(swaps.iter().product::<u32>()) / f64::from(equals.iter().product::<u32>()), is_sorted)
    }

    /// Returns how many hands are like `cards`, and whether it stands for them. Its cards must be in the deck.
    #[inline]
    pub fn likes_of(&self, cards: Hand) -> (f64, bool) {
        let (mut ways, mut is_first) = self.renamings(cards);
        for bit in ones((cards - self.distinct).mask()) {
            let class = self.class_of(bit);
            let earlier = class & ((1 << bit) - 1);
            let taken = (earlier & cards.mask()).count_ones();
            ways = ways * f64::from(class.count_ones() - taken) / f64::from(taken + 1);
            is_first &= earlier & !cards.mask() == 0;
        }
        (ways, is_first)
    }

    /// Visits each hand of `size` cards that stands for others, with their number. `is_wanted` is asked in turn about
    /// each way to begin a hand, so that several jobs can share the hands.
    #[inline]
    pub fn each(&self, size: usize, mut is_wanted: impl FnMut() -> bool, mut visit: impl FnMut(Hand, f64)) {
        let mut slots = ArrayVec::<Slot, 52>::new();
        for class in self.classes() {
            let (members, start) = (class.count_ones(), slots.len());
            slots.extend(ones(class).zip(0..).map(|(bit, earlier)| Slot {
                card: hand(1 << bit),
                left: f64::from(members - earlier),
                taken: f64::from(earlier + 1),
                next_class: start + members as usize,
            }));
        }
        let beginning = size.min(2);
        choose(&slots, beginning, (0, Hand::EMPTY, 1.0), &mut |begun| {
            if is_wanted() {
                choose(&slots, size - beginning, begun, &mut |(_, cards, ways)| {
                    if let (renamings, true) = self.renamings(cards) {
                        visit(cards, ways * renamings);
                    }
                });
            }
        });
    }

    /// Draws evenly from the hands that [`Choices::each`] tries, and also returns their number.
    pub fn draw(&self, size: usize, draws: &mut WideDraws) -> (Hand, f64) {
        let classes: ArrayVec<u64, 52> = self.classes().collect();
        let most = |class: u64, wanted: usize| wanted.min(class.count_ones() as usize);
        // `hands[first][wanted]` counts the ways to take that many cards from the classes from `first` on.
        let mut hands = vec![vec![0; size + 1]; classes.len() + 1];
        hands[classes.len()][0] = 1;
        for (first, &class) in classes.iter().enumerate().rev() {
            for wanted in 0..=size {
                hands[first][wanted] = hands[first + 1][wanted - most(class, wanted)..=wanted].iter().sum();
            }
        }
        let (mut number, mut cards) = (draws.below(hands[0][size]), Hand::EMPTY);
        for (&class, later) in classes.iter().zip(&hands[1..]) {
            for bit in ones(class) {
                let Some(rest) = number.checked_sub(later[size - cards.len()]) else { break };
                (number, cards) = (rest, cards | hand(1 << bit));
            }
        }
        (cards, hands[0][size] as f64)
    }

    /// Returns the share of the hands like `cards` that stand for others, apart from classes.
    pub fn share_of_sorted(&self, cards: Hand) -> f64 {
        1.0 / self.renamings(cards).0
    }
}

/// The first slot that may still be taken, the cards so far, and the number of hands that they stand for.
type Chosen = (usize, Hand, f64);

#[inline]
fn choose(
    slots: &[Slot],
    wanted: usize,
    chosen @ (mut at, cards, ways): Chosen,
    visit: &mut impl FnMut(Chosen),
) {
    if wanted == 0 {
        return visit(chosen);
    }
    while at + wanted <= slots.len() {
        let Slot { card, left, taken, next_class } = slots[at];
        let more = (at + 1, cards | card, ways * left / taken);
        if wanted == 1 {
            visit(more)
        } else {
            choose(slots, wanted - 1, more, visit)
        }
        at = next_class;
    }
}
