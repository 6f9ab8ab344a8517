//! Two ranges on a flop, given up if it takes too long: `cargo run --example range_equity`.

use std::time::Duration;

use croupier::{HandRange, Matchup, Rules, Run};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ranges: [HandRange; 2] = ["QQ+, AKs".parse()?, "22+, A2s+, KTs+, AJo+".parse()?];

    let run = Run::new().threads(4);
    let matchup = Matchup::new(Rules::Standard, ranges.clone()).board("Jh 9h 2c".parse()?).run(&run);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(10));
        run.cancel();
    });

    for (range, seat) in ranges.iter().zip(matchup.exact()?.seats) {
        println!("{:5.2}%  {range}", 100.0 * seat.equity);
    }
    Ok(())
}
