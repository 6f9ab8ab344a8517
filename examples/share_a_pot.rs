//! What a game server does at the end of a hand: `cargo run --example share_a_pot`.

use croupier::{Game, Hand};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seats: [Hand; 3] = ["Ah Ks".parse()?, "Ad Kc".parse()?, "Qh Qd".parse()?];
    let board = "As 9d 7c 4h 2s".parse()?;

    let showdown = Game::HOLDEM.showdown(&seats, board)?;
    println!("{showdown}");
    for (hole, share) in seats.iter().zip(showdown.shares()) {
        println!("{hole} takes {:.0}% of the pot", 100.0 * share);
    }
    Ok(())
}
