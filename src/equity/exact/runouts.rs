//! The run-outs of a board, listed once and reused for all the hands that the seats may hold.
//!
//! Before the flop there are too many boards to list. But all that matters is a board's ranks, and which of them are in
//! a suit that appears three times or more. That leaves about 43,000 kinds of board, each with a weight.

use std::sync::LazyLock;

use croupier_core::cards::{Card, Hand, binomial};
use croupier_core::kernels::{Column, ROWS};
use itertools::Itertools;

use crate::dealing::each_choice;

/// A list of boards, stored in batches of columns.
#[derive(Default)]
pub struct Boards(pub Vec<[Column; 5]>, usize);

impl Boards {
    fn push(&mut self, ids: impl IntoIterator<Item = u8>) {
        let Boards(batches, count) = self;
        batches.resize_with(*count / ROWS + 1, Default::default);
        batches[*count / ROWS].iter_mut().zip(ids).for_each(|(column, id)| column[*count % ROWS] = id);
        *count += 1;
    }
}

/// Calls `visit` with the drawn cards of each way to complete `board` from the `live` cards.
pub fn each_runout(board: Hand, live: Hand, mut visit: impl FnMut(Hand)) {
    each_choice(&live.by_suit().map(Hand::from).collect_vec(), 5 - board.len(), Hand::EMPTY, &mut visit);
}

/// Every way to complete a flop, a turn or a river. In each board, the drawn cards come last.
pub struct ListedBoards {
    pub boards: Boards,
    drawn: Vec<Hand>,
}

impl ListedBoards {
    pub fn new(board: Hand, live: Hand) -> ListedBoards {
        let (mut boards, mut drawn) = (Boards::default(), Vec::new());
        each_runout(board, live, |cards| drawn.push(cards));
        drawn.iter().for_each(|&drawn| boards.push(board.by_suit().chain(drawn.by_suit()).map(Card::id)));
        ListedBoards { boards, drawn }
    }

    /// Sets `weights` to 1 for each board whose drawn cards are all in `left`, and to 0 for the others.
    pub fn weigh(&self, left: Hand, weights: &mut Vec<u32>) {
        weights.clear();
        weights.extend(self.drawn.iter().map(|&drawn| u32::from((drawn - left).is_empty())));
    }
}

/// A kind of board with three or more cards of one suit.
#[derive(Clone, Copy)]
pub struct SuitedKind {
    /// A bit mask of the ranks in that suit.
    pub suited: u16,
    /// The ranks of the cards of other suits, padded with [`NO_CARD`].
    pub others: [u8; 2],
    /// The index of the plain kind that has the same ranks.
    pub plain: u16,
}

pub const NO_CARD: u8 = 13;

/// Every way to choose up to two of five cards, as the number chosen and their positions. Position 5 means no card.
#[rustfmt::skip]
const OTHERS: [(usize, [usize; 2]); 16] = [
    (0, [5, 5]), (1, [0, 5]), (1, [1, 5]), (1, [2, 5]), (1, [3, 5]), (1, [4, 5]), (2, [0, 1]), (2, [0, 2]),
    (2, [0, 3]), (2, [0, 4]), (2, [1, 2]), (2, [1, 3]), (2, [1, 4]), (2, [2, 3]), (2, [2, 4]), (2, [3, 4]),
];

/// The kinds of five-card board. A plain kind allows no flush, and a suited kind does.
pub struct BoardKinds {
    /// One board for each multiset of ranks, with no three cards of a suit.
    pub plain_boards: Boards,
    /// The groups of equal rank in each of those boards, as `16 * cards + rank`, padded with 0.
    plain: Vec<[u8; 5]>,
    /// The boards with five clubs, then those with four, then three. Their other cards are diamonds.
    pub suited_boards: Boards,
    suited: Vec<SuitedKind>,
}

impl BoardKinds {
    pub fn all() -> &'static BoardKinds {
        static KINDS: LazyLock<BoardKinds> = LazyLock::new(|| BoardKinds::new(true));
        &KINDS
    }

    /// Returns the kinds that matter if no hand has two cards of a suit.
    pub fn for_unsuited_hands() -> &'static BoardKinds {
        static KINDS: LazyLock<BoardKinds> = LazyLock::new(|| BoardKinds::new(false));
        &KINDS
    }

    /// Lists the kinds, including those with exactly three clubs only if `with_threes` is set. Those are most of the
    /// work, and matter only if some hand has two cards of a suit.
    fn new(with_threes: bool) -> BoardKinds {
        let mut kinds = BoardKinds {
            plain_boards: Boards::default(),
            plain: Vec::new(),
            suited_boards: Boards::default(),
            suited: Vec::new(),
        };
        let mut by_count: [Vec<SuitedKind>; 3] = Default::default();
        for ranks in (0..17u8)
            .array_combinations::<5>()
            .map(|spread| std::array::from_fn::<_, 5, _>(|at| spread[at] - at as u8))
        {
            let plain = kinds.plain.len() as u16;
            kinds.plain_boards.push((0..5).map(|at| 4 * ranks[at] + at as u8 % 4));
            let mut groups =
                ranks.into_iter().dedup_with_count().map(|(cards, rank)| 16 * cards as u8 + rank);
            kinds.plain.push(std::array::from_fn(|_| groups.next().unwrap_or(0)));
            // Among cards of equal rank, only the first is ever a club.
            let repeats = (1..5).fold(0, |repeats, at| repeats | u32::from(ranks[at] == ranks[at - 1]) << at);
            let all = ranks.iter().fold(0, |all, rank| all | 1 << rank);
            for (count, places) in OTHERS
                .into_iter()
                .take(if with_threes { 16 } else { 6 })
                .filter(|(_, [a, b])| repeats & !(1 << a | 1 << b) == 0)
            {
                let others = places.map(|at| ranks.get(at).copied().unwrap_or(NO_CARD));
                let lost = places
                    .iter()
                    .zip(others)
                    .fold(0, |lost, (at, rank)| lost | u16::from(repeats >> at & 1 == 0) << rank);
                by_count[count].push(SuitedKind { suited: all & !lost, others, plain });
            }
        }
        kinds.suited = by_count.concat();
        for kind in &kinds.suited {
            let clubs = Hand::from_mask(kind.suited.into()).unwrap_or_default().by_suit().map(Card::id);
            kinds.suited_boards.push(clubs.chain(kind.others.map(|rank| 4 * rank + 1)));
        }
        kinds
    }

    /// Groups the suited kinds by the ranks of their other cards.
    pub fn suited_families(&self) -> Vec<Vec<SuitedKind>> {
        let mut families: Vec<Vec<SuitedKind>> = vec![Vec::new(); 256];
        for &kind in &self.suited {
            families[usize::from(16 * kind.others[0] + kind.others[1])].push(kind);
        }
        families.retain(|family| !family.is_empty());
        families
    }

    /// Sets `weights` to the number of boards with each plain kind's ranks, given the [`copies`] left of each rank.
    pub fn weigh_plain(&self, copies: [u32; 16], weights: &mut Vec<u32>) {
        let ways: [u32; 256] =
            std::array::from_fn(|group| binomial(copies[group % 16] as usize, group / 16) as u32);
        weights.clear();
        weights.extend(
            self.plain
                .iter()
                .map(|groups| groups.iter().map(|&group| ways[usize::from(group)]).product::<u32>()),
        );
    }

    /// Sets `weights` to the number of boards that can be made from the cards `left`, for each kind with at least
    /// `least` cards of `suit`. Subtracts those boards from the `plain` weights.
    pub fn weigh_suited(
        &self,
        left: Hand,
        suit: usize,
        least: u32,
        weights: &mut Vec<u32>,
        plain: &mut [u32],
    ) {
        let in_suit = left.suits()[suit];
        let mut others = copies(left);
        (0..13).for_each(|rank| others[rank] -= u32::from(in_suit >> rank & 1));
        let ways: [[u32; 16]; 16] = std::array::from_fn(|a| {
            std::array::from_fn(|b| {
                if a == b && a < 13 { binomial(others[a] as usize, 2) as u32 } else { others[a] * others[b] }
            })
        });
        let kinds = &self.suited[..self.suited.partition_point(|kind| kind.suited.count_ones() >= least)];
        weights.clear();
        weights.extend(kinds.iter().map(|kind| {
            let weight = u32::from(kind.suited & !in_suit == 0)
                * ways[usize::from(kind.others[0]) % 16][usize::from(kind.others[1]) % 16];
            plain[usize::from(kind.plain)] -= weight;
            weight
        }));
    }
}

/// Returns the number of cards of each rank. The entry for [`NO_CARD`] is 1, since there is one way to draw no card.
pub fn copies(cards: Hand) -> [u32; 16] {
    std::array::from_fn(|rank| {
        if rank < 13 { cards.suits().iter().map(|ranks| u32::from(ranks >> rank & 1)).sum() } else { 1 }
    })
}
