//! Each stage alone, on data that fits in the cache, and the whole pipeline on a file.
//! The comparison with other programs is in `peers/`.

use std::hint::black_box;
use std::io::{self, Write};

use criterion::{BenchmarkId, Criterion, Throughput};
use croupier::internal::{self, Column, Deck, Decoder, Distinct, ROWS, Template, VectorLevel};
use croupier::{Corpus, Dealer, Format, Hand, Records, Rules, Run, Score, Seating};

fn showdowns(count: usize) -> Vec<u8> {
    let (dealer, mut text) = (Dealer::seeded(Rules::Standard, 10, 1).unwrap(), Vec::new());
    dealer.write(0, count as u64, Seating::TWO_HANDS, Format::Text, &mut text).unwrap();
    text
}

fn dealt<const CARDS: usize>() -> [Column; CARDS] {
    let mut columns = [Column::default(); CARDS];
    internal::deal(VectorLevel::current(), Deck::Full, 1, 0, &mut columns);
    columns
}

fn hand(columns: &[Column], row: usize) -> Hand {
    Hand::from_ids(&columns.iter().map(|column| column[row]).collect::<Vec<_>>()).unwrap()
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernels");
    group.throughput(Throughput::Elements(ROWS as u64));
    let (text, deals) = (showdowns(2 * ROWS), dealt::<10>());
    let template = Template { line: text[..30].to_vec(), cards: (0..30).step_by(3).collect() };
    let score = |row, cards: std::ops::Range<usize>| Rules::Standard.score(hand(&deals[cards], row)).unwrap();
    let black_wins = (0..ROWS).filter(|&row| score(row, 0..5) > score(row, 5..10)).count() as u64;

    for level in VectorLevel::available() {
        let (mut decoder, mut columns) = (Decoder::new(level, Deck::Full), [Column::default(); 10]);
        decoder.learn(&template, Distinct::All);
        group.bench_function(BenchmarkId::new("decode", level), |bencher| {
            bencher.iter(|| assert_eq!(decoder.decode(black_box(&text), &mut columns), ROWS));
            assert_eq!(columns.map(|column| *column), deals.map(|column| *column));
        });
        group.bench_function(BenchmarkId::new("compare", level), |bencher| {
            let compare = || internal::compare(level, Rules::Standard, black_box(&deals), ROWS, &[]);
            assert_eq!(compare().black.count(), black_wins);
            bencher.iter(compare);
        });
        group.bench_function(BenchmarkId::new("deal", level), |bencher| {
            bencher.iter(|| internal::deal(level, Deck::Full, black_box(1), 0, &mut columns));
            assert_eq!(columns.map(|column| *column), deals.map(|column| *column));
        });
    }
}

fn scoring(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scoring");
    group.throughput(Throughput::Elements(ROWS as u64));
    let deals = dealt::<7>();
    for cards in [5, 7] {
        let hands: Vec<_> = (0..ROWS).map(|row| hand(&deals[..cards], row)).collect();
        let ids: Vec<_> = hands.iter().flat_map(|hand| hand.iter().map(|card| card.id())).collect();
        let expected: Vec<_> = hands.iter().map(|&hand| Rules::Standard.score(hand).unwrap()).collect();
        for level in VectorLevel::available() {
            let mut scores = vec![Score::default(); ROWS];
            group.bench_function(BenchmarkId::new(format!("masks, {level}"), cards), |bencher| {
                bencher
                    .iter(|| level.score_masks(Rules::Standard, bytemuck::cast_slice(&hands), &mut scores));
                assert_eq!(scores, expected);
            });
            group.bench_function(BenchmarkId::new(format!("ids, {level}"), cards), |bencher| {
                bencher.iter(|| level.score_ids(Rules::Standard, &ids, cards, None, &mut scores));
                assert_eq!(scores, expected);
            });
        }
        group.bench_function(BenchmarkId::new("one at a time", cards), |bencher| {
            bencher.iter(|| black_box(&hands).iter().map(|&hand| Rules::Standard.score(hand).unwrap()).max());
        });
    }
}

fn pipeline(criterion: &mut Criterion) {
    const LINES: usize = 2_000_000;
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&showdowns(LINES)).unwrap();
    let mut group = criterion.benchmark_group("pipeline");
    group.throughput(Throughput::Bytes(30 * LINES as u64)).sample_size(20);
    let mut totals = None;
    for level in VectorLevel::available() {
        for (way, map, threads) in [("mapped", true, 1), ("read", false, 1), ("mapped, two threads", true, 2)]
        {
            let run = Run::new().threads(threads);
            group.bench_function(BenchmarkId::new(way, level), |bencher| {
                bencher.iter(|| {
                    let corpus = Corpus::new(Rules::Standard, [file.path()]).map_files(map).run(&run);
                    let judged =
                        internal::tuned(corpus, level, 1 << 20).judge(Records::new(io::sink(), Format::Text));
                    let summary = judged.unwrap().summary;
                    assert_eq!((summary, summary.showdowns), (*totals.get_or_insert(summary), LINES as u64));
                });
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    kernels(&mut criterion);
    scoring(&mut criterion);
    pipeline(&mut criterion);
    criterion.final_summary();
}
