//! The programs that croupier is timed against, one to a subcommand.

mod dealers;
mod equity;
mod games;
mod holdem;
mod judges;
mod questions;
mod scorers;
mod words;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["pokers-judge", "read", file] => judges::read(file, judges::pokers()),
        ["pokers-judge", "map", file] => judges::map(file, judges::pokers()),
        ["sorting-judge", file] => judges::read(file, judges::sorting),
        ["pokers-showdown", file] => holdem::settle(file, false),
        ["pokers-log", file] => holdem::settle(file, true),
        ["score", "5", who, rules] => scorers::hands::<5>(who, rules),
        ["score", "7", who, rules] => scorers::hands::<7>(who, rules),
        ["omaha"] => scorers::omaha(),
        ["equity", ref seats @ ..] => equity::exact(seats, ""),
        ["equity-on", board, ref seats @ ..] => equity::exact(seats, board),
        ["equity-rows", board] => equity::rows(board.parse()?),
        ["six-random-seats"] => equity::sampled(),
        ["aya-showdown", game, file] => games::settle(game, file),
        ["exact-equity", game, first, second] => games::exact(game, [first, second]),
        ["sampled-equity", game, deals, first, second] => {
            games::sampled(game, deals.parse()?, [first, second])
        }
        ["omaha-ranges", deals, first, second] => games::ranges(deals.parse()?, [first, second]),
        ["select", trials, ref query @ ..] => questions::select(trials.parse()?, &query.join(" ")),
        ["words"] => words::plain_memo(),
        ["pokers-sample", "5", deals] => dealers::sample::<5>(deals.parse()?),
        ["pokers-sample", "7", deals] => dealers::sample::<7>(deals.parse()?),
        ["pokers-nine-seats", deals] => dealers::nine_seats(deals.parse()?),
        ["pokers-every-hand"] => dealers::every_hand(),
        _ => bail!("unknown contestant; scripts/compare runs these"),
    }
}
