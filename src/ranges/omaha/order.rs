//! Orders of all Omaha hands, which give percentages their meaning.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use croupier_core::cards::{Card, Hand, Suit, binomial};
use croupier_core::quote::excerpt;
use itertools::Itertools;

use super::set::{Collector, DECK, HandSet, SUIT, number_of, packed, unpacked};
use crate::input::{Access, BadLine, FileError, Input, Uncut, lines};
use crate::run::Run;

/// The size limit of an order's file, which leaves room for the 962,988 classes of six cards.
const LONGEST: u64 = 64 << 20;
/// A class's place is the share of all hands that come before its middle, in these parts.
const PLACES: f64 = 65_536.0;

/// An order of all the Omaha hands of one size, from the best to the worst. Hands that differ only by a renaming of
/// suits form a class, which a percentage never splits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandOrder {
    /// The number of cards in a hand.
    pub(crate) cards: usize,
    pub(crate) name: String,
    /// Each class's packed hand and its place, in the order of [`classes`].
    places: Arc<[(u64, u16)]>,
}

/// Returns the hand that stands for the class of the packed `cards`. Its suits' masks ascend from clubs to spades.
#[inline]
pub(super) fn class_of(cards: u64) -> u64 {
    let mut suits = [0, 13, 26, 39].map(|shift| cards >> shift & SUIT);
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (suits[low], suits[high]) = (suits[low].min(suits[high]), suits[low].max(suits[high]));
    }
    suits[0] | suits[1] << 13 | suits[2] << 26 | suits[3] << 39
}

/// Returns the number of hands in the class that the packed `class` stands for.
pub(super) fn class_size(class: u64) -> u64 {
    let runs = unpacked(class).suits().into_iter().dedup_with_count();
    runs.fold(24, |size, (equal_suits, _)| size / [1, 1, 2, 6, 24][equal_suits])
}

fn packed_classes(cards: usize) -> Vec<u64> {
    HandSet::all(cards).packed_hands().filter(|&hand| class_of(hand) == hand).collect()
}

/// Returns one hand of each class, sorted by mask, with the number of hands in the class.
pub fn classes(cards: usize) -> Vec<(Hand, u64)> {
    packed_classes(cards).into_iter().map(|class| (unpacked(class), class_size(class))).collect()
}

impl HandOrder {
    /// Returns the order by equity against one random hand, which `scripts/omaha_order.rs` makes for four and five cards.
    pub(crate) fn built_in(cards: usize, is_hi_lo: bool) -> Option<&'static HandOrder> {
        static PLACES: [[&[u8]; 2]; 2] = [
            [include_bytes!("orders/high-4.bin"), include_bytes!("orders/hi-lo-4.bin")],
            [include_bytes!("orders/high-5.bin"), include_bytes!("orders/hi-lo-5.bin")],
        ];
        static ORDERS: [[OnceLock<HandOrder>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
        let (size, half) = (cards.checked_sub(4).filter(|&size| size < 2)?, usize::from(is_hi_lo));
        Some(ORDERS[size][half].get_or_init(|| {
            let places = PLACES[size][half].as_chunks().0.iter().copied().map(u16::from_le_bytes);
            let name = format!("equity against one random hand, {}", if is_hi_lo { "hi-lo" } else { "high" });
            HandOrder { cards, name, places: packed_classes(cards).into_iter().zip(places).collect() }
        }))
    }

    /// Reads an order from a file with one hand of every class, the best first. A hand is the first word of its line,
    /// and is written `AsAhKsKh` or `(AK)(AK)`, where brackets enclose the cards of one suit.
    pub fn read(input: impl Into<Input>) -> Result<HandOrder, FileError> {
        let input = input.into();
        let (name, mut input, mut bytes) =
            (input.name(), Uncut::open(input, &Access::new(&Run::new()))?, Vec::new());
        input.by_ref().take(LONGEST + 1).read_to_end(&mut bytes).map_err(|cause| input.read_error(cause))?;
        if bytes.len() as u64 > LONGEST {
            return Err(input.refuse("this is longer than the 64 MiB that an order may be".to_owned(), true));
        }
        let (mut listed, mut cards, mut before) = (Vec::new(), 0, 0);
        for (line, number) in lines::split(&bytes).map(String::from_utf8_lossy).zip(1..) {
            let word =
                line.trim_start().split([',', ';', ' ', '\t']).next().unwrap_or_default().trim_matches('"');
            if line.trim().is_empty()
                || word.starts_with('#')
                || listed.is_empty() && word.eq_ignore_ascii_case("hand")
            {
                continue;
            }
            let hand = word.parse().ok().or_else(|| bracketed_hand(word));
            let Some(hand) =
                hand.filter(|hand| hand.len() == cards || cards == 0 && (4..=6).contains(&hand.len()))
            else {
                let size = if cards == 0 { "4 to 6".to_owned() } else { cards.to_string() };
                let cause = format!(
                    "\"{}\" is not a hand of {size} cards, such as AsAhKsKh or (AK)(AK)",
                    excerpt(word.as_bytes())
                );
                return Err(BadLine::new(&name, number, cause).into());
            };
            let (class, size) = (class_of(packed(hand)), class_size(class_of(packed(hand))));
            cards = hand.len();
            let middle = (before as f64 + size as f64 / 2.0) / binomial(DECK, cards) as f64;
            listed.push((class, number, (middle * PLACES) as u16));
            before += size;
        }
        listed.sort_unstable();
        if let Some((earlier, later)) =
            listed.iter().tuple_windows().filter(|(a, b)| a.0 == b.0).min_by_key(|(_, later)| later.1)
        {
            let cause = format!("this is the hand of line {} with its suits renamed", earlier.1);
            return Err(BadLine::new(&name, later.1, cause).into());
        }
        let all = binomial(DECK, cards.max(4));
        if before < all {
            return Err(
                input.refuse(format!("its classes hold {before} hands, and an order needs all {all}"), true)
            );
        }
        Ok(HandOrder {
            cards,
            name,
            places: listed.into_iter().map(|(class, _, place)| (class, place)).collect(),
        })
    }

    /// Estimates the nanoseconds that [`HandOrder::add_between`] takes.
    pub(super) fn steps_between(&self, from: f64, to: f64) -> usize {
        (self.places.len() as f64 * (2.0 + 200.0 * (to - from))) as usize
    }

    /// Adds the classes whose middles lie between the shares `from` and `to`.
    pub(super) fn add_between(&self, from: f64, to: f64, collector: &mut Collector) {
        let renamings = (0..4u32).permutations(4).collect_vec();
        for &(class, _) in
            self.places.iter().filter(|(_, place)| (from..to).contains(&((f64::from(*place) + 0.5) / PLACES)))
        {
            for renaming in &renamings {
                let renamed =
                    renaming.iter().zip(0u32..).map(|(to, from)| (class >> (13 * from) & SUIT) << (13 * to));
                collector.add(number_of(renamed.sum()));
            }
        }
    }
}

/// Parses a hand such as `(AK)QJ`, in which each bracket and each rank outside brackets has a suit of its own.
fn bracketed_hand(word: &str) -> Option<Hand> {
    let (mut hand, mut suits, mut open) = (Hand::EMPTY, Suit::ALL.into_iter(), None);
    for letter in word.chars() {
        match (letter, open) {
            ('(', None) => open = Some(suits.next()?),
            (')', Some(_)) => open = None,
            _ => {
                let rank = format!("{letter}c").parse::<Card>().ok()?.rank();
                let card = Card::new(rank, open.or_else(|| suits.next())?);
                hand = (!hand.contains(card)).then_some(hand | card.into())?;
            }
        }
    }
    open.is_none().then_some(hand)
}
