//! How often does some seat hold aces when the first of nine holds kings, and how often do the kings still win?
//!
//! A new job writes only its tally. The dealer gives it batches of deals, and `Showdowns` plays them.

use croupier::{Batch, Game, Hand, Rank, Showdowns, Table};

const SEATS: usize = 9;
const DEALS: u64 = 10_000_000;

#[derive(Default)]
struct Tally {
    showdowns: Showdowns,
    against_aces: u64,
    kings_win: u64,
}

fn count(batch: &Batch<'_>, tally: &mut Tally) {
    let is_aces = |hole: Hand| hole.iter().all(|card| card.rank() == Rank::Ace);
    let mut has_aces = vec![false; batch.deals()];
    for seat in 1..SEATS {
        has_aces.iter_mut().zip(batch.holes(seat)).for_each(|(has, hole)| *has |= is_aces(hole));
    }
    for (&winners, has_aces) in tally.showdowns.play(batch).winners().iter().zip(has_aces) {
        tally.against_aces += u64::from(has_aces);
        tally.kings_win += u64::from(has_aces && winners == 1);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dealer = Table::new(Game::HOLDEM).seats(SEATS).range("KK".parse()?).seeded(1)?;
    let (mut met, mut won) = (0, 0);
    dealer.tally(0..DEALS, count, |part| (met, won) = (met + part.against_aces, won + part.kings_win))?;
    println!("Kings meet aces in {:.2}% of deals,", 100.0 * met as f64 / DEALS as f64);
    println!("and win {:.1}% of those.", 100.0 * won as f64 / met as f64);
    Ok(())
}
