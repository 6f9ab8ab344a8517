//! The library's side of the races that are timed in process, on one thread unless a job says otherwise.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, bail};
use croupier::word::{Player, Solver};
use croupier::{
    Asker, BatchError, Dealer, Each, Feature, Game, Hand, HandRange, Matchup, Opponent, Questions, Rules,
    Run, Sample, Score, Table,
};
use croupier_peers::{
    HANDS, answer, answer_equities, deal, each, equity_rows, gap_words, random_words, solve_each, timed,
};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let solver = Solver::new().run(&Run::new().threads(1));
    let first_wins = |word: &[u8]| solver.winner(word).expect("the word is settled in time") == Player::First;
    let pair = Solver::new().run(&Run::new().threads(2));
    let on_two_threads =
        |word: &[u8]| pair.winner(word).expect("the word is settled in time") == Player::First;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["score", "5", form, rules] => score::<5>(form, rules.parse()?)?,
        ["score", "7", form, rules] => score::<7>(form, rules.parse()?)?,
        ["omaha"] => {
            let rows = deal::<9>("standard");
            batch(|scores| Rules::Standard.score_all_omaha_ids(rows.as_flattened(), 4, 5, scores))?;
        }
        ["score-dealt", output] => {
            let (mut ids, rows) = (vec![0; 70_000_000], 10_000_000);
            Dealer::seeded(Rules::Standard, 7, 1)?.fill(0, &mut ids)?;
            let mut scores = vec![Score::default(); rows];
            timed(5, || {
                if output == "new" {
                    scores = vec![Score::default(); rows];
                }
                Rules::Standard.score_all_ids(&ids, 7, black_box(&mut scores))
            })?;
            println!("{}", scores.iter().map(|&score| u64::from(u32::from(score))).sum::<u64>());
        }
        ["equity", ref seats @ ..] => {
            let matchup = matchup(seats)?;
            println!("{:.6}", timed(1, || matchup.exact())?.seats[0].equity);
        }
        ["equity-on", board, ref seats @ ..] => {
            let matchup = matchup(seats)?.board(board.parse()?);
            println!("{:.6}", timed(1, || matchup.exact())?.seats[0].equity);
        }
        ["each-hand", board, ref seats @ ..] => parts(matchup(seats)?.each(Each::Hand), board)?,
        ["each-card", board, ref seats @ ..] => parts(matchup(seats)?.each(Each::Card), board)?,
        ["equity-rows", board] => {
            let (rows, anyone) =
                (equity_rows(board.parse()?), Opponent::new(Rules::Standard, "random".parse()?)?);
            let equity =
                |row: &Vec<u8>| Ok(anyone.equity(Hand::from_ids(&row[..2])?, Hand::from_ids(&row[2..])?)?);
            answer_equities(&timed(1, || rows.iter().map(equity).collect::<Result<Vec<_>>>())?);
        }
        ["six-random-seats"] => {
            let matchup = matchup(&["random"; 6])?;
            println!("{:.2}", timed(1, || matchup.sample(Sample::of(5_000_000).seed(1)))?.seats[0].equity);
        }
        ["exact-equity", game, ref seats @ ..] => {
            let matchup = matchup(seats)?.game(game.parse()?);
            println!("{:.6}", timed(1, || matchup.exact())?.seats[0].equity);
        }
        ["sampled-equity", game, deals, ref seats @ ..] => {
            let (matchup, deals) = (matchup(seats)?.game(game.parse()?), deals.parse()?);
            println!("{:.2}", timed(1, || matchup.sample(Sample::of(deals).seed(1)))?.seats[0].equity);
        }
        ["omaha-exact", board, ref seats @ ..] => {
            let matchup = matchup(seats)?.game(Game::OMAHA).board(board.trim_matches('-').parse()?);
            println!("{:.3}", timed(1, || matchup.exact())?.seats[0].equity);
        }
        ["ask", places, deals, seats, holds, ref question @ ..] => {
            let mut holds = holds.split('|').filter(|&hold| hold != "-");
            let table = holds.try_fold(Table::new(Game::HOLDEM).seats(seats.parse()?), |table, hold| {
                table.hold_text(hold, None)
            })?;
            let (questions, sample) =
                (Questions::new([question.join(" ")])?, Sample::of(deals.parse()?).seed(1));
            let asked = timed(1, || {
                Asker::new(&questions, table.clone())?.run(&Run::new().threads(1)).sample(sample)
            })?;
            println!("{:.*}", places.parse()?, asked.answers[0].mean.unwrap_or(f64::NAN));
        }
        ["potentials"] => {
            let (ids, flop) = (equity_rows(3).concat(), Game::HOLDEM.seating(1, Some(3))?);
            let questions = Questions::new(["hs(p1) * (1 - npot(p1)) + (1 - hs(p1)) * ppot(p1)"])?;
            let [Feature::Number(equities)] =
                &timed(1, || questions.features(flop, &ids, &Run::new().threads(1)))?[..]
            else {
                bail!("potentials are numbers")
            };
            // An equity is a whole number of half-pots over the deals, which undoes the rounding of this sum.
            const HALF_POTS: f64 = 2.0 * 1081.0 * 990.0;
            answer_equities(
                &equities.iter().map(|equity| (equity * HALF_POTS).round() / HALF_POTS).collect::<Vec<_>>(),
            );
        }
        ["read-range", text] => {
            println!("{}", timed(1, || text.parse().map(|range: HandRange| range.hands().count()))?)
        }
        ["words"] => solve_each(&random_words(3, 26), false, first_wins),
        ["long-words"] => solve_each(&random_words(3, 1_000_000), false, first_wins),
        ["gap-words"] => solve_each(&gap_words(20, 32), true, first_wins),
        ["widest-gap-words"] => {
            // One of them is beyond the solver, and the median does not need it.
            let hasty = pair.clone().time_limit(Duration::from_secs(1));
            solve_each(&gap_words(20, 64), false, |word| {
                hasty.winner(word).ok().map(|winner| winner == Player::First)
            });
        }
        ["listed-words", file, length] => {
            let (text, length) = (std::fs::read_to_string(file)?, length.parse::<usize>()?);
            solve_each(
                &text.lines().filter(|word| word.len() == length).map(Vec::from).collect::<Vec<_>>(),
                true,
                on_two_threads,
            );
        }
        _ => bail!("unknown job; scripts/compare runs these"),
    }
    Ok(())
}

fn matchup(seats: &[&str]) -> Result<Matchup> {
    Ok(Matchup::new(
        Rules::Standard,
        seats.iter().map(|seat| seat.parse()).collect::<Result<Vec<HandRange>, _>>()?,
    )
    .run(&Run::new().threads(1)))
}

/// Prints the total, which for each hand is made up from the parts. A board of `-` is none.
fn parts(matchup: Matchup, board: &str) -> Result<()> {
    let matchup = matchup.board(board.trim_matches('-').parse()?);
    let equity = timed(1, || matchup.exact())?;
    let of_hands = equity.hands.map(|hands| hands.iter().map(|part| part.frequency * part.equity).sum());
    println!("{:.6}", of_hands.unwrap_or(equity.seats[0].equity));
    Ok(())
}

fn batch(score: impl Fn(&mut [Score]) -> Result<(), BatchError>) -> Result<()> {
    let mut scores = vec![Score::default(); HANDS];
    timed(5, || score(black_box(&mut scores)))?;
    answer(&scores);
    Ok(())
}

fn score<const N: usize>(form: &str, rules: Rules) -> Result<()> {
    let rows = deal::<N>(rules.name());
    match form {
        "ids" => batch(|scores| rules.score_all_ids(rows.as_flattened(), N, scores))?,
        "masks" => {
            let hands = rows.iter().map(|row| Hand::from_ids(row)).collect::<Result<Vec<_>, _>>()?;
            batch(|scores| rules.score_all(&hands, scores))?;
        }
        "one-hand" => each(
            &rows.iter().map(|row| Hand::from_ids(row)).collect::<Result<Vec<_>, _>>()?,
            5,
            #[inline(always)]
            |&hand| Rules::Standard.score(hand).unwrap_or_default(),
        ),
        _ if rules == Rules::Standard => each(
            &rows,
            5,
            #[inline(always)]
            |row| Rules::Standard.score_ids(row).unwrap_or_default(),
        ),
        _ => each(&rows, 5, |row| rules.score_ids(row).unwrap_or_default()),
    }
    Ok(())
}
