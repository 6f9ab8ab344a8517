//! Four million random hands in memory, scored into an array.

use anyhow::{Result, bail};
use aya_poker::base as aya;
use croupier_peers::{deal, each};
use rs_poker::core::{Card as RsCard, SevenCardAccum};

/// The peers check nothing, and their tables are padded so that they need no bounds checks either.
pub fn hands<const N: usize>(who: &str, rules: &str) -> Result<()> {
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

pub fn omaha() -> Result<()> {
    let cards = std::array::from_fn(|id| aya::CARDS[id % 52]);
    each(&deal::<9>("standard"), 1, |row| {
        aya_poker::omaha_rank(&aya_hand(&row[..4], &cards), &aya_hand(&row[4..], &cards))
    });
    Ok(())
}
