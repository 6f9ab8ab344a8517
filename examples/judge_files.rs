//! Judges files of showdowns, going on past bad lines: `cargo run --example judge_files data/showdowns.txt`.

use croupier::{Corpus, Event, Format, OnError, Records, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corpus =
        Corpus::new(Rules::Standard, std::env::args_os().skip(1)).on_error(OnError::Skip).on_event(|event| {
            if let Event::BadLine(bad) = event {
                eprintln!("{bad}");
            }
        });

    let judged = corpus.judge(Records::new(std::io::stdout(), Format::Text).explain(true))?;
    println!("{}", serde_json::to_string(&judged)?);
    Ok(())
}
