//! `equity --file`.

use anyhow::Context;
use croupier::text::counted;
use croupier::{Effort, Records, Spots};

use super::Arguments;
use crate::cli::{Status, console, files, range};

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { dead, against, exact, count, seed, played, order, results, files, .. } = arguments;
    let is_against_given = against.is_some();
    let (game, inputs, against) =
        (played.game()?, files.named_inputs(), against.as_deref().unwrap_or("random"));
    let chosen = seed.or_chosen_quietly()?;
    let hand_order = order.read()?;
    let spots =
        Spots::new(range::read(game, &hand_order, against).context("--against")?, chosen).order(hand_order);
    let spots = spots.dead(dead.unwrap_or_default()).sparing(results.output.clone());
    let spots = spots.effort(Effort::new(exact.then_some(true), count));
    let mut output =
        results.open_text_or_array(inputs.iter().chain(&range::file(against)).chain(&order.file()))?;
    let console = files::console(&inputs, &output, true);
    let done = files.read(game, inputs, console, |corpus| match output.is_array() {
        true => corpus.equity_to_array(&spots, &mut output),
        false => corpus.equity(&spots, Records::new(&mut output, results.format())),
    })?;
    if is_against_given && done.single_seat < done.spots {
        let others = counted(done.spots - done.single_seat, "line");
        console::say(format_args!("note: --against was not used for {others} of several seats"));
    }
    if done.sampled > 0 {
        let sampled = counted(done.sampled, "spot");
        console::say(format_args!(
            "note: {sampled} sampled, with seed {chosen} (--seed {chosen} repeats this run)"
        ));
    }
    console::total_bad_lines(done.errors, files.reading.on_error);
    output.finish("")?;
    Ok(Status::Done)
}
