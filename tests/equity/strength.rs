//! The numbering of hands, and the tables of their equities.

use std::cmp::Reverse;

use croupier::{
    BatchError, Card, CardError, EquityError, Hand, Opponent, Rules, Run, Street, Strength, index, unindex,
};
use fastrand::Rng;
use itertools::Itertools;

use super::hand;
use crate::common::{self, Folder};

fn suits(hand: Hand) -> [u16; 4] {
    [0, 16, 32, 48].map(|shift| (hand.mask() >> shift) as u16)
}

/// The manual's words: the hand that stands for all its renamings, as the key that rows are sorted by.
fn key(hole: Hand, board: Hand) -> ([(u32, u16); 4], u64) {
    let mut both: [_; 4] = std::array::from_fn(|suit| (suits(board)[suit], suits(hole)[suit]));
    both.sort_by_key(|&(board, hole)| Reverse((board.count_ones(), board, hole)));
    (
        both.map(|(board, _)| (board.count_ones(), board)),
        both.iter().rev().fold(0, |mask, suit| mask << 16 | u64::from(suit.1)),
    )
}

/// Each number's hand is its own key's, and the keys rise: so no two numbers are one class, and the order is as written.
#[test]
fn rows_are_in_the_documented_order() {
    for street in Street::ALL {
        let step = if street == Street::River { 97 } else { 1 };
        let keys = (0..street.rows()).step_by(step).chain([street.rows() - 1]).dedup().map(|number| {
            let (hole, board) = unindex(number, street).unwrap();
            let key = key(hole, board);
            assert_eq!(
                (index(hole, board), key.0.map(|suit| suit.1), key.1),
                (Ok(number), suits(board), hole.mask())
            );
            key
        });
        assert!(keys.is_sorted_by(|earlier, later| earlier < later));
        assert_eq!(unindex(street.rows(), street), Err(EquityError::Index(street.rows(), street)));
    }
}

/// Every hand on every board up to the turn, and on some rivers: renaming its suits never changes its number.
#[test]
#[ignore = "exhaustive"]
fn every_hand_has_the_number_of_its_class() {
    let renamed = |id: u8, names: &[u8]| id / 4 * 4 + names[usize::from(id % 4)];
    for street in Street::ALL {
        let boards =
            (0..52).combinations(street.cards()).step_by(if street == Street::River { 101 } else { 1 });
        Run::new()
            .for_each(boards, |board| {
                let by_suit = suits(hand(&board));
                let order = (0..4)
                    .sorted_by_key(|&suit| Reverse((by_suit[suit].count_ones(), by_suit[suit])))
                    .collect_vec();
                let names =
                    (0..4).map(|suit| order.iter().position(|&old| old == suit).unwrap() as u8).collect_vec();
                let live = (0..52).filter(|id| !board.contains(id));
                let holes = live.array_combinations::<2>().flatten().collect_vec();
                let numbers = |names: &[u8]| {
                    let [holes, board] =
                        [&holes, &board].map(|ids| ids.iter().map(|&id| renamed(id, names)).collect_vec());
                    let mut numbers = vec![0; holes.len() / 2];
                    street.index_all_ids(&holes, &board.repeat(numbers.len()), &mut numbers).unwrap();
                    numbers
                };
                let own = numbers(&[0, 1, 2, 3]);
                if names.is_sorted() {
                    for (hole, number) in holes.chunks(2).zip(own) {
                        let (first_hole, first_board) = unindex(number, street).unwrap();
                        assert_eq!(key(first_hole, first_board), key(hand(hole), hand(&board)));
                    }
                } else {
                    assert_eq!(own, numbers(&names));
                }
                Ok::<_, croupier::Cancelled>(())
            })
            .unwrap();
    }
}

/// Users store these.
#[test]
fn numbers_never_change() {
    let number = |board: &str| index("AhKs".parse().unwrap(), board.parse().unwrap()).unwrap();
    assert_eq!(
        ["", "Qh Jh 2c", "Qh Jh 2c 7s", "Qh Jh 2c 7s 7d"].map(number),
        [167, 964_027, 7_773_016, 43_235_433]
    );
}

#[test]
fn bad_rows_are_named() {
    let numbers = |holes: &[u8]| Street::Flop.index_all_ids(holes, &[4, 5, 6, 4, 5, 6], &mut [0; 2]);
    let repeated = CardError::Repeated(Card::from_id(5).unwrap());
    assert_eq!(numbers(&[0, 1, 0, 5]), Err(BatchError::Row { row: 1, cause: repeated }));
    assert_eq!(numbers(&[52, 1, 0, 1]), Err(BatchError::Row { row: 0, cause: CardError::BadId(52) }));
    assert_eq!(numbers(&[0, 1]), Err(BatchError::Length { expected: 4, found: 2 }));
}

fn table<T: npyz::Deserialize>(strength: Strength, shape: &[u64]) -> Vec<T> {
    let mut file = Vec::new();
    strength.write_array(&mut file).unwrap();
    let array = npyz::NpyFile::new(&file[..]).unwrap();
    assert_eq!(array.shape(), shape);
    array.into_vec().unwrap()
}

/// The rows of single hands are themselves checked against brute force.
#[test]
#[ignore = "exhaustive"]
fn a_row_is_its_hands_equity() {
    let (anyone, mut random) =
        (Opponent::new(Rules::Standard, "random".parse().unwrap()).unwrap(), Rng::with_seed(194));
    for street in Street::ALL {
        let table: Vec<f32> = table(Strength::new(street), &[street.rows().into()]);
        for _ in 0..3_000 {
            let cards = common::rich_cards(&mut random, Rules::Standard, 2 + street.cards());
            let (hole, board) = (hand(&cards[..2]), hand(&cards[2..]));
            assert_eq!(
                table[index(hole, board).unwrap() as usize],
                anyone.equity(hole, board).unwrap() as f32,
                "{cards:?}"
            );
        }
    }
}

fn assert_bins_count_rivers<T: npyz::Deserialize + Into<u32> + Copy>(
    street: Street,
    bins: usize,
    rows: usize,
) {
    let table: Vec<T> =
        table(Strength::new(street).bins(bins).unwrap(), &[street.rows().into(), bins as u64]);
    let (anyone, mut random) =
        (Opponent::new(Rules::Standard, "random".parse().unwrap()).unwrap(), Rng::with_seed(195));
    for _ in 0..rows {
        let cards = common::rich_cards(&mut random, Rules::Standard, 2 + street.cards());
        let (hole, board, mut expected) = (hand(&cards[..2]), hand(&cards[2..]), vec![0; bins]);
        for drawn in (0..52).filter(|id| !cards.contains(id)).combinations(5 - street.cards()) {
            let points = (anyone.equity(hole, board | hand(&drawn)).unwrap() * 1980.0).round() as usize;
            expected[(bins * points / 1980).min(bins - 1)] += 1;
        }
        let row = &table[index(hole, board).unwrap() as usize * bins..][..bins];
        assert_eq!(row.iter().map(|&count| count.into()).collect_vec(), expected, "{cards:?}");
    }
}

#[test]
#[ignore = "exhaustive"]
fn bins_count_the_rivers_in_the_smallest_type() {
    assert_bins_count_rivers::<u32>(Street::Preflop, 1980, 1);
    assert_bins_count_rivers::<u16>(Street::Flop, 10, 300);
    assert_bins_count_rivers::<u8>(Street::Turn, 3, 3_000);
}

#[test]
#[ignore = "exhaustive"]
fn the_command_writes_only_arrays_whatever_the_threads() {
    let folder = Folder::new();
    folder.run("strength --street flop -o flop.txt").fails_with("must end in .npy");
    folder.run("strength --street flop --bins 0 -o flop.npy").fails_with("1 to 2000 bins, found 0");
    folder.run("strength --street flop --bins 2 --threads 3 -o flop.npy").done();
    let mut alone = Vec::new();
    Strength::new(Street::Flop).bins(2).unwrap().run(&Run::new().threads(1)).write_array(&mut alone).unwrap();
    assert!(folder.bytes("flop.npy") == alone);
}

#[test]
fn a_table_reports_progress_and_can_be_cancelled() {
    let run = Run::new();
    let stopper = run.clone();
    let run = run.on_progress(move |done| {
        assert!(done < 20_000);
        if done > 10_000 {
            stopper.cancel();
        }
    });
    let written = Strength::new(Street::River).bins(2).unwrap().run(&run).write_array(std::io::sink());
    assert!(matches!(written, Err(croupier::FileError::Cancelled)));
}
