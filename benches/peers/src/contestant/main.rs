//! The programs that croupier is timed against, one to a subcommand.

mod judges;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["pokers-judge", "read", file] => judges::read(file, judges::pokers()),
        ["pokers-judge", "map", file] => judges::map(file, judges::pokers()),
        ["sorting-judge", file] => judges::read(file, judges::sorting),
        _ => bail!("unknown contestant; scripts/compare runs these"),
    }
}
