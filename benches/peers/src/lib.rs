//! What the timed programs share: their input, their clock and the form of their answers.

use std::hint::black_box;
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub const HANDS: usize = 4_000_000;

pub fn deal<const N: usize>(rules: &str) -> Vec<[u8; N]> {
    let mut deck: Vec<u8> = (if rules == "short-deck" { 16 } else { 0 }..52).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = |at: usize| {
        let other = at + ((u64::from(random.next_u32()) * (deck.len() - at) as u64) >> 32) as usize;
        deck.swap(at, other);
        deck[at]
    };
    (0..HANDS).map(|_| std::array::from_fn(&mut draw)).collect()
}

/// Prints a digest of how each hand compares with the next, which any right evaluator must match.
pub fn answer<S: Ord>(scores: &[S]) {
    let orders = scores.windows(2).map(|pair| pair[0].cmp(&pair[1]) as u64);
    println!("{}", orders.fold(0u64, |digest, order| digest.wrapping_mul(1_000_003).wrapping_add(order)));
}

#[inline(always)]
pub fn each<H, S: Ord + Clone>(hands: &[H], times: usize, score: impl Fn(&H) -> S) {
    let mut scores = vec![score(&hands[0]); hands.len()];
    timed(times, || {
        black_box(&mut scores).iter_mut().zip(hands).for_each(|(place, hand)| *place = score(hand))
    });
    answer(&scores);
}

/// How often to do a job: as `COMPARE_TIMES` says, where instructions are being counted.
pub fn times_or(usual: usize) -> usize {
    std::env::var("COMPARE_TIMES").ok().and_then(|times| times.parse().ok()).unwrap_or(usual)
}

/// Runs `work` an odd number of `times`, and reports the median to the race.
pub fn timed<R>(times: usize, mut work: impl FnMut() -> R) -> R {
    let (times, mut result) = (times_or(times), None);
    let mut seconds: Vec<f64> = (0..times)
        .map(|_| {
            let started = Instant::now();
            result = Some(black_box(work()));
            started.elapsed().as_secs_f64()
        })
        .collect();
    seconds.sort_by(f64::total_cmp);
    eprintln!("seconds {}", seconds[times / 2]);
    result.expect("it ran at least once")
}

/// Rows of two hole cards and a board of so many, as many as a plain loop plays in a second or two.
pub fn equity_rows(board: usize) -> Vec<Vec<u8>> {
    let count = [1_000, 20_000, 500_000][board - 3];
    deal::<7>("standard").iter().take(count).map(|row| row[..2 + board].to_vec()).collect()
}

/// Prints a digest of equities, which are whole numbers of half-pots over the deals.
pub fn answer_equities(equities: &[f64]) {
    println!(
        "{}",
        equities.iter().fold(0u64, |digest, equity| digest.wrapping_mul(1_000_003) ^ equity.to_bits())
    );
}

/// Words of random letters, the same for every contestant.
pub fn random_words(count: usize, length: usize) -> Vec<Vec<u8>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(|_| (0..length).map(|_| b'a' + (random.next_u64() % 26) as u8).collect()).collect()
}

/// Words that L and D alone do not settle: a falling run of just under half the letters, among noise.
pub fn gap_words(count: usize, length: usize) -> Vec<Vec<u8>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = move |bound: usize| random.next_u64() as usize % bound;
    let candidates = std::iter::repeat_with(|| {
        let mut word: Vec<u8> = (0..length / 2 - 3).map(|_| b'a' + below(26) as u8).collect();
        word.sort_by(|a, b| b.cmp(a));
        while word.len() < length {
            word.insert(below(word.len() + 1), b'a' + below(26) as u8);
        }
        word
    });
    let longest = |word: &[u8], may_follow: fn(&u8, &u8) -> bool| {
        let mut ending: Vec<usize> = Vec::new();
        for letter in word {
            ending.push(
                1 + word
                    .iter()
                    .zip(&ending)
                    .filter(|(earlier, _)| may_follow(letter, earlier))
                    .map(|pair| *pair.1)
                    .max()
                    .unwrap_or(0),
            );
        }
        ending.into_iter().max().unwrap_or(0)
    };
    let threshold = length + 2 + length % 2;
    let is_in_the_gap = |word: &Vec<u8>| {
        (2 * longest(word, u8::le) + 1..2 * longest(word, u8::le) + longest(word, u8::gt))
            .contains(&threshold)
    };
    candidates.filter(is_in_the_gap).take(count).collect()
}

/// Solves each word once, prints who wins, and reports the median time or the worst. A word that is given up is the slowest.
pub fn solve_each<W: Into<Option<bool>>>(
    words: &[Vec<u8>],
    worst: bool,
    mut first_wins: impl FnMut(&[u8]) -> W,
) {
    let time = |word: &Vec<u8>| {
        let started = Instant::now();
        let wins = black_box(first_wins(word)).into();
        (wins.map_or(f64::INFINITY, |_| started.elapsed().as_secs_f64()), wins)
    };
    let (mut seconds, winners): (Vec<_>, Vec<_>) = words.iter().map(time).unzip();
    winners.into_iter().for_each(|wins| {
        println!("{}", wins.map_or("unknown", |wins| if wins { "first" } else { "second" }))
    });
    seconds.sort_by(f64::total_cmp);
    eprintln!("seconds {}", seconds[if worst { seconds.len() - 1 } else { seconds.len() / 2 }]);
}
