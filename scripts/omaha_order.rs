//! Makes the built-in orders of Omaha hands, by their equity against one random hand. `docs/ranges.md` has the method.
//!
//! Run `cargo run --release --example omaha_order` in the project's root. The files are the same on every machine.

use std::error::Error;

use croupier::internal::omaha_classes;
use croupier::{Card, Dealer, Hand, Rules, Run, Score};
use itertools::Itertools;

/// The number of hole cards, and of random boards to play.
const SIZES: [(usize, u64); 2] = [(4, 400_000), (5, 100_000)];
/// The number of random hands on each board. Each class plays all those that share no card with it.
const OPPONENTS: usize = 16;
const BOARDS_PER_JOB: u64 = 1_000;

/// The best high and the best low that each pair of card ids makes on one board. No low is 0.
type PairScores = [[u32; 2]; 52 * 52];

struct Holding {
    mask: u64,
    pairs: Vec<u16>,
}

impl Holding {
    fn new(hand: Hand) -> Holding {
        let ids = hand.iter().map(|card| u16::from(card.id())).collect_vec();
        Holding {
            mask: hand.mask(),
            pairs: ids.iter().array_combinations().map(|[high, low]| 52 * high + low).collect(),
        }
    }

    fn scores(&self, pairs: &PairScores) -> [u32; 2] {
        self.pairs
            .iter()
            .map(|&pair| pairs[usize::from(pair)])
            .fold([0; 2], |[high, low], pair| [high.max(pair[0]), low.max(pair[1])])
    }
}

fn score_pairs(board: &[u8]) -> Result<PairScores, Box<dyn Error>> {
    let pairs = (0..52).filter(|id| !board.contains(id)).array_combinations::<2>().collect_vec();
    let triples = board.iter().copied().array_combinations::<3>().collect_vec();
    let fives = pairs
        .iter()
        .cartesian_product(&triples)
        .flat_map(|(&[a, b], &[c, d, e])| [a, b, c, d, e])
        .collect_vec();
    let (mut table, mut scores) = ([[0; 2]; 52 * 52], vec![Score::default(); fives.len() / 5]);
    let worst_low = Rules::AceToFive.score("8c 7d 6h 5s 4c".parse()?)?;
    for (half, rules, least) in [(0, Rules::Standard, Score::default()), (1, Rules::AceToFive, worst_low)] {
        rules.score_all_ids(&fives, 5, &mut scores)?;
        for (&[low, high], scores) in pairs.iter().zip(scores.chunks(triples.len())) {
            let best = scores.iter().copied().max().filter(|&best| best >= least).unwrap_or_default();
            table[52 * usize::from(high) + usize::from(low)][half] = best.into();
        }
    }
    Ok(table)
}

/// Adds one board to each class's counts: its deals, and the quarters of the pot that it won in Omaha and in hi-lo.
fn play(
    classes: &[Holding],
    cards: usize,
    number: u64,
    counts: &mut [[u32; 3]],
) -> Result<(), Box<dyn Error>> {
    let board = Dealer::seeded(Rules::Standard, 5, 1)?.run(&Run::new().threads(1)).deal(number)?;
    let (pairs, board) =
        (score_pairs(&board.iter().map(|card| card.id()).collect_vec())?, Hand::from_iter(board));
    let mut random = fastrand::Rng::with_seed(number);
    let mut rest =
        (0..52).map(Card::from_id).filter_ok(|&card| !board.contains(card)).collect::<Result<Vec<_>, _>>()?;
    let (mut masks, mut highs, mut lows) = ([[0; OPPONENTS]; 2], [0; OPPONENTS], [0; OPPONENTS]);
    for at in 0..OPPONENTS {
        (0..cards as u32).for_each(|card| rest.swap(card as usize, random.u32(card..47) as usize));
        let opponent = Holding::new(rest[..cards].iter().copied().collect());
        [masks[0][at], masks[1][at]] = [opponent.mask as u32, (opponent.mask >> 32) as u32];
        [highs[at], lows[at]] = opponent.scores(&pairs);
    }
    for (class, counts) in classes.iter().zip(counts).filter(|(class, _)| class.mask & board.mask() == 0) {
        let ([high, low], mut sums) = (class.scores(&pairs), [0; 3]);
        for at in 0..OPPONENTS {
            let is_dealt = masks[0][at] & class.mask as u32 | masks[1][at] & (class.mask >> 32) as u32 == 0;
            let halves = |ours: u32, theirs: u32| u32::from(ours >= theirs) + u32::from(ours > theirs);
            let for_high = halves(high, highs[at]);
            let for_low = if low | lows[at] == 0 { for_high } else { halves(low, lows[at]) };
            let won = [1, 2 * for_high, for_high + for_low];
            (0..3).for_each(|count| sums[count] += if is_dealt { won[count] } else { 0 });
        }
        (0..3).for_each(|count| counts[count] += sums[count]);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (cards, boards) in SIZES {
        let (hands, sizes): (Vec<_>, Vec<_>) = omaha_classes(cards).into_iter().unzip();
        let classes = hands.iter().copied().map(Holding::new).collect_vec();
        // The even jobs and the odd ones are counted apart, since their difference shows the sampling error.
        let halves = std::sync::Mutex::new([(); 2].map(|()| vec![[0u32; 3]; classes.len()]));
        Run::new().for_each(0..boards / BOARDS_PER_JOB, |job| {
            let mut counts = vec![[0; 3]; classes.len()];
            for number in job * BOARDS_PER_JOB..(job + 1) * BOARDS_PER_JOB {
                play(&classes, cards, number, &mut counts).expect("the cards are valid");
            }
            let totals = &mut halves.lock().expect("no job panics")[job as usize % 2];
            totals
                .as_flattened_mut()
                .iter_mut()
                .zip(counts.as_flattened())
                .for_each(|(total, count)| *total += count);
            Ok::<_, croupier::Cancelled>(())
        })?;
        let [even, odd] = halves.into_inner()?;
        for (game, name) in [(1, "high"), (2, "hi-lo")] {
            let equity = |counts: &[u32; 3]| f64::from(counts[game]) / f64::from(4 * counts[0]);
            let mean = |class: usize| (equity(&even[class]) + equity(&odd[class])) / 2.0;
            let squares: f64 =
                even.iter().zip(&odd).map(|(even, odd)| (equity(even) - equity(odd)).powi(2)).sum();
            let order = (0..classes.len()).sorted_by(|&a, &b| mean(b).total_cmp(&mean(a))).collect_vec();
            let (mut places, mut before, all) = (vec![[0; 2]; classes.len()], 0, sizes.iter().sum::<u64>());
            for &class in &order {
                places[class] = ((((2 * before + sizes[class]) << 15) / all) as u16).to_le_bytes();
                before += sizes[class];
            }
            std::fs::write(format!("src/ranges/omaha/orders/{name}-{cards}.bin"), places.as_flattened())?;
            let (error, best) = (100.0 * (squares / classes.len() as f64).sqrt() / 2.0, order[0]);
            println!(
                "{name}, {cards} cards: standard error {error:.3}%; the best is {} with {:.4}",
                hands[best],
                mean(best)
            );
        }
    }
    Ok(())
}
