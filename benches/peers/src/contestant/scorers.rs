//! Four million random hands in memory, scored into an array.

use std::hint::black_box;

use anyhow::{Result, bail};
use aya_poker::base as aya;
use croupier::{Hand, Rules, Score};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rs_poker::core::{Card as RsCard, SevenCardAccum};

use crate::timing::timed;

const HANDS: usize = 4_000_000;

fn deal<const N: usize>(rules: Rules) -> Vec<[u8; N]> {
    let mut deck: Vec<u8> = (if rules == Rules::ShortDeck { 16 } else { 0 }..52).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = |at: usize| {
        let other = at + ((u64::from(random.next_u32()) * (deck.len() - at) as u64) >> 32) as usize;
        deck.swap(at, other);
        deck[at]
    };
    (0..HANDS).map(|_| std::array::from_fn(&mut draw)).collect()
}

/// Prints a digest of how each hand compares with the next, which any right evaluator must match.
fn answer<S: Ord>(scores: &[S]) {
    let orders = scores.windows(2).map(|pair| pair[0].cmp(&pair[1]) as u64);
    println!("{}", orders.fold(0u64, |digest, order| digest.wrapping_mul(1_000_003).wrapping_add(order)));
}

#[inline(always)]
fn each<H, S: Ord + Clone>(hands: &[H], times: usize, score: impl Fn(&H) -> S) {
    let mut scores = vec![score(&hands[0]); hands.len()];
    timed(times, || {
        black_box(&mut scores).iter_mut().zip(hands).for_each(|(place, hand)| *place = score(hand))
    });
    answer(&scores);
}

fn batch(times: usize, score: impl Fn(&mut [Score]) -> Result<(), croupier::BatchError>) -> Result<()> {
    let mut scores = vec![Score::default(); HANDS];
    timed(times, || score(black_box(&mut scores)))?;
    answer(&scores);
    Ok(())
}

/// The peers check nothing, and their tables are padded so that they need no bounds checks either.
pub fn hands<const N: usize>(who: &str, rules: Rules) -> Result<()> {
    let rows = deal::<N>(rules);
    let pokers_cards: [_; 256] = std::array::from_fn(|id| pokers::CARDS[id % 52]);
    let aya_cards: [_; 256] = std::array::from_fn(|id| aya::CARDS[id % 52]);
    let pokers = |row: &[u8; N]| {
        row.iter().fold(pokers::Hand::default(), |hand, &id| hand + pokers_cards[usize::from(id)])
    };
    let aya = |row: &[u8; N]| aya_hand(row, &aya_cards);
    let rs_poker = |row: &[u8; N]| {
        let mut hand = SevenCardAccum::new();
        row.iter().for_each(|id| hand.add(RsCard::from(id % 4 * 13 + id / 4)));
        hand
    };
    match who {
        "croupier-ids" => batch(5, |scores| rules.score_all_ids(rows.as_flattened(), N, scores))?,
        "croupier-masks" => {
            let hands = rows.iter().map(|row| Hand::from_ids(row)).collect::<Result<Vec<_>, _>>()?;
            batch(5, |scores| rules.score_all(&hands, scores))?;
        }
        "croupier-one" if rules == Rules::Standard => {
            each(&rows, 5, |row| Rules::Standard.score_ids(row).unwrap_or_default())
        }
        "croupier-one" => each(&rows, 5, |row| rules.score_ids(row).unwrap_or_default()),
        "pokers-ids" => each(&rows, 5, |row| pokers(row).evaluate()),
        "pokers-prebuilt" => each(&rows.iter().map(pokers).collect::<Vec<_>>(), 5, pokers::Hand::evaluate),
        "rs_poker-prebuilt" => each(&rows.iter().map(rs_poker).collect::<Vec<_>>(), 5, SevenCardAccum::rank),
        "aya-ids" => each(&rows, 5, |row| aya_poker::short_deck_rank(&aya(row))),
        "aya-prebuilt" => each(&rows.iter().map(aya).collect::<Vec<_>>(), 5, aya_poker::short_deck_rank),
        _ => bail!("no scorer is called {who}"),
    }
    Ok(())
}

#[inline(always)]
pub fn aya_hand(ids: &[u8], cards: &[aya::Card; 256]) -> aya::Hand {
    let mut hand = aya::Hand::new();
    ids.iter().for_each(|&id| hand.insert_unchecked(&cards[usize::from(id)]));
    hand
}

pub fn omaha(who: &str) -> Result<()> {
    let (rows, cards) = (deal::<9>(Rules::Standard), std::array::from_fn(|id| aya::CARDS[id % 52]));
    match who {
        "croupier" => {
            batch(3, |scores| Rules::Standard.score_all_omaha_ids(rows.as_flattened(), 4, 5, scores))?
        }
        _ => each(&rows, 1, |row| {
            aya_poker::omaha_rank(&aya_hand(&row[..4], &cards), &aya_hand(&row[4..], &cards))
        }),
    }
    Ok(())
}
