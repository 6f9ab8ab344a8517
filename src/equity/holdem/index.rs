//! Numbers each hand on each board, up to suit isomorphism. `docs/strength.md` gives the order.
//!
//! A row's number is the first row of its board, plus the hand's offset within that board. The offset depends only on
//! the positions of the hole cards among the cards that are not on the board, and on the board's kind: how many cards
//! it has of each suit, and which suits have the same ranks.

use std::cmp::Reverse;
use std::fmt;
use std::sync::{LazyLock, OnceLock};

use croupier_core::cards::sizes::HOLDEM_HOLE;
use croupier_core::cards::{Card, Deck, Hand};
use croupier_core::kernels::{BatchError, VectorLevel};
use croupier_core::ranking::tables::RANK_MASKS;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::equity::EquityError;
use crate::equity::exact::symmetry::Symmetry;

/// How much of a hold'em board is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Street {
    /// No board
    Preflop,
    /// Three cards
    Flop,
    /// Four cards
    Turn,
    /// Five cards
    River,
}

/// Returns the index of a hand on a board. Two hands have the same index only if they are suit-isomorphic.
///
/// The index is the hand's row in a [`Strength`](crate::Strength) table, and is the same in every release.
///
/// ```
/// use croupier::{Street, index, unindex};
///
/// let number = index("AhKh".parse()?, "QhJh2c".parse()?)?;
/// assert_eq!(index("AsKs".parse()?, "QsJs2d".parse()?)?, number);
/// assert_eq!(unindex(number, Street::Flop)?, ("AcKc".parse()?, "QcJc2d".parse()?));
/// # Ok::<(), croupier::EquityError>(())
/// ```
pub fn index(hole: Hand, board: Hand) -> Result<u32, EquityError> {
    Ok(Street::of_hand(hole, board)?.index_valid(hole, board))
}

/// Returns the hole cards and the board of one hand that has this [`index`].
pub fn unindex(number: u32, street: Street) -> Result<(Hand, Hand), EquityError> {
    if number >= street.rows() {
        return Err(EquityError::Index(number, street));
    }
    let numbering = street.numbering();
    let board = numbering.starts.partition_point(|start| start >> KIND_BITS <= number) - 1;
    let (start, kind) = numbering.start_and_kind(board);
    let board = numbering.boards[board];
    let live = Deck::Full.cards() - board;
    let card = |seat: u8| {
        let suit = Hand::from_mask(live.mask() & 0xffff << (seat & !15)).unwrap_or_default();
        suit.by_suit().nth(usize::from(seat % 16))
    };
    Ok((kind.holes[(number - start) as usize].into_iter().filter_map(card).collect(), board))
}

impl Street {
    /// All the streets, in the order of play.
    pub const ALL: [Street; 4] = [Street::Preflop, Street::Flop, Street::Turn, Street::River];

    /// Returns the number of board cards on this street.
    pub const fn cards(self) -> usize {
        [0, 3, 4, 5][self as usize]
    }

    /// Returns the street whose board has `cards` cards.
    pub fn of_board(cards: usize) -> Result<Street, EquityError> {
        Street::ALL.into_iter().find(|street| street.cards() == cards).ok_or(EquityError::Board(cards))
    }

    /// Returns the number of distinct values that [`index`] has on this street.
    pub const fn rows(self) -> u32 {
        [169, 1_286_792, 13_960_050, 123_156_254][self as usize]
    }

    /// Computes [`index`] for many rows of card [ids](Card::id). Each entry of `numbers` takes two ids from `holes` and
    /// one board of this street from `boards`. Stops at the first invalid row.
    pub fn index_all_ids(self, holes: &[u8], boards: &[u8], numbers: &mut [u32]) -> Result<(), BatchError> {
        for (ids, width) in [(holes, 2), (boards, self.cards())] {
            if ids.len() != width * numbers.len() {
                return Err(BatchError::Length { expected: width * numbers.len(), found: ids.len() });
            }
        }
        let (numbering, holes) = (self.numbering(), holes.as_chunks().0);
        VectorLevel::current().accelerate(
            #[inline(always)]
            || match self {
                Street::Preflop => numbering.number_all::<0>(holes, boards, numbers),
                Street::Flop => numbering.number_all::<3>(holes, boards, numbers),
                Street::Turn => numbering.number_all::<4>(holes, boards, numbers),
                Street::River => numbering.number_all::<5>(holes, boards, numbers),
            },
        )
    }

    /// Checks that `hole` and `board` are a valid hold'em hand and board, and returns their street.
    #[inline]
    pub(crate) fn of_hand(hole: Hand, board: Hand) -> Result<Street, EquityError> {
        match (hole & board).iter().next() {
            Some(card) => Err(EquityError::TwoPlaces(card)),
            None if HOLDEM_HOLE.allows(hole.len()) => Street::of_board(board.len()),
            None => Err(EquityError::Hole(hole.len())),
        }
    }

    pub(crate) fn index_valid(self, hole: Hand, board: Hand) -> u32 {
        self.locate(hole, board).row
    }

    /// Returns this street's canonical boards, in row order.
    pub(crate) fn boards(self) -> &'static [Hand] {
        &self.numbering().boards
    }

    /// Like [`Street::index_valid`], but also tells which board the row is on.
    pub(crate) fn locate(self, hole: Hand, board: Hand) -> Location {
        self.numbering()
            .locate(hole.by_suit().map(Card::id).collect_array().unwrap_or_default(), board.mask())
    }

    /// Returns the card ids of one hand for each row of a board, in row order. `board` is an index into
    /// the street's [boards](Street::boards).
    pub(crate) fn holes(self, board: usize) -> Vec<[u8; 2]> {
        let (numbering, mut ids) = (self.numbering(), [0; 64]);
        let board_cards = numbering.boards[board];
        for card in (Deck::Full.cards() - board_cards).by_suit() {
            ids[seat(card.id(), board_cards.mask(), card.suit() as usize)] = card.id();
        }
        numbering
            .start_and_kind(board)
            .1
            .holes
            .iter()
            .map(|seats| seats.map(|seat| ids[usize::from(seat)]))
            .collect()
    }

    fn numbering(self) -> &'static StreetIndex {
        static NUMBERINGS: [OnceLock<StreetIndex>; 4] = [const { OnceLock::new() }; _];
        NUMBERINGS[self as usize].get_or_init(|| StreetIndex::new(self.cards()))
    }
}

/// Where a hand is among the rows of its street.
#[derive(Clone, Copy)]
pub struct Location {
    pub row: u32,
    /// An index into the street's [boards](Street::boards).
    pub board: usize,
    /// The row's offset from the first row of its board.
    pub offset: usize,
}

impl fmt::Display for Street {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["preflop", "flop", "turn", "river"][*self as usize])
    }
}

/// Returns a card's position once its suit is renamed to `suit`. That is `16 * suit`, plus the number of lower cards of
/// its own suit that are not on the board.
#[inline(always)]
fn seat(id: u8, board: u64, suit: usize) -> usize {
    let lower_ranks = (1 << (id / 4 % 16)) - 1;
    16 * suit + (lower_ranks & !(board >> (16 * (id % 4)))).count_ones() as usize
}

/// The numbering of hands that all boards of one kind share.
struct HandPattern {
    /// A hand's offset within its board, indexed by the [seats](seat) (positions) of its cards in either order.
    places: [[u16; 64]; 64],
    /// The card positions of the canonical hand at each offset.
    holes: Vec<[u8; 2]>,
}

impl HandPattern {
    fn of(board: Hand) -> HandPattern {
        let (symmetry, live) = (Symmetry::of(&[], board, Hand::EMPTY), Deck::Full.cards() - board);
        let mut kind = HandPattern { places: [[0; _]; _], holes: Vec::new() };
        let seats = |hole: Hand| -> [usize; 2] {
            let seats = hole.by_suit().map(|card| seat(card.id(), board.mask(), card.suit() as usize));
            seats.collect_array().unwrap_or_default()
        };
        let hands = live.by_suit().collect_vec().into_iter().array_combinations::<2>().map(Hand::from_iter);
        for hole in
            hands.filter(|&hole| symmetry.orbit_size(&[hole]).is_some()).sorted_by_key(|hole| hole.mask())
        {
            for [low, high] in symmetry.renamings_of(hole).map(seats) {
                [kind.places[low][high], kind.places[high][low]] = [kind.holes.len() as u16; 2];
            }
            kind.holes.push(seats(hole).map(|seat| seat as u8));
        }
        kind
    }
}

/// Every rank mask that one suit can have, sorted by number of cards and then by value.
static SUITS: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..RANK_MASKS as u16).sorted_by_key(|ranks| ranks.count_ones()).collect());
/// The number of rank masks with at most one card. `UP_TO_TWO` is the number with at most two.
const UP_TO_ONE: usize = 1 + 13;
const UP_TO_TWO: usize = UP_TO_ONE + 78;

/// The bits that hold a board's kind in `starts`. A street has at most 11 kinds, and fewer than 2^27 rows.
const KIND_BITS: u32 = 5;

struct StreetIndex {
    /// The order of each rank mask, which is its index in [`SUITS`].
    orders: Box<[u16; RANK_MASKS]>,
    /// The index of the first board that has a given first suit, indexed by that suit's order.
    heads: Box<[u32; RANK_MASKS]>,
    /// A board's offset among those with the same first suit, indexed by the orders of the other three suits.
    tails: Vec<u16>,
    boards: Vec<Hand>,
    /// For each board, its first row in the high bits and its kind in the low `KIND_BITS` bits.
    starts: Vec<u32>,
    kinds: Vec<HandPattern>,
}

#[inline(always)]
fn tail([second, third, fourth]: [usize; 3]) -> usize {
    (second * UP_TO_ONE + third) * UP_TO_ONE + fourth
}

impl StreetIndex {
    fn new(cards: usize) -> StreetIndex {
        let mut numbering = StreetIndex {
            orders: bytemuck::zeroed_box(),
            heads: bytemuck::zeroed_box(),
            tails: vec![0; tail([UP_TO_TWO, 0, 0])],
            boards: Vec::new(),
            starts: Vec::new(),
            kinds: Vec::new(),
        };
        (0..).zip(&*SUITS).for_each(|(order, &ranks)| numbering.orders[usize::from(ranks)] = order);
        let size = |order: usize| SUITS[order].count_ones() as usize;
        let tails = itertools::iproduct!(0..UP_TO_TWO, 0..UP_TO_ONE, 0..UP_TO_ONE).map(<[usize; 3]>::from);
        let tails = tails.filter(|orders| orders.is_sorted_by_key(Reverse));
        let tails = tails.into_group_map_by(|orders| orders.map(size).iter().sum::<usize>());
        let (mut shapes, mut rows) = (Vec::new(), 0);
        for first in (0..RANK_MASKS).take_while(|&first| size(first) <= cards) {
            numbering.heads[first] = numbering.boards.len() as u32;
            let fitting = tails.get(&(cards - size(first))).into_iter().flatten();
            for (place, &rest) in (0..).zip(fitting.take_while(|rest| rest[0] <= first)) {
                let orders = [first, rest[0], rest[1], rest[2]];
                let board =
                    Hand::from_mask(bytemuck::cast(orders.map(|order| SUITS[order]))).unwrap_or_default();
                let shape = (orders.map(size), [0, 1, 2].map(|suit| orders[suit] == orders[suit + 1]));
                let kind = shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
                    shapes.push(shape);
                    numbering.kinds.push(HandPattern::of(board));
                    shapes.len() - 1
                });
                numbering.tails[tail(rest)] = place;
                numbering.boards.push(board);
                numbering.starts.push(rows << KIND_BITS | kind as u32);
                rows += numbering.kinds[kind].holes.len() as u32;
            }
        }
        numbering
    }

    #[inline(always)]
    fn start_and_kind(&self, board: usize) -> (u32, &HandPattern) {
        let start = self.starts[board];
        (start >> KIND_BITS, &self.kinds[start as usize % (1 << KIND_BITS)])
    }

    #[inline(always)]
    fn locate(&self, hole: [u8; 2], board: u64) -> Location {
        // Suits with the same ranks may be sorted in either order, so the suit number breaks the tie.
        let key =
            |suit: usize| 4 * usize::from(self.orders[(board >> (16 * suit)) as usize % RANK_MASKS]) + suit;
        let mut sorted = [key(0), key(1), key(2), key(3)];
        for (earlier, later) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (sorted[earlier], sorted[later]) =
                (sorted[earlier].max(sorted[later]), sorted[earlier].min(sorted[later]));
        }
        let [first, rest @ ..] = sorted.map(|key| key / 4);
        let canonical = self.heads[first % RANK_MASKS] as usize + usize::from(self.tails[tail(rest)]);
        let (start, kind) = self.start_and_kind(canonical);
        let new_names = (1..4).fold(0, |names, place| names | place << (2 * (sorted[place] % 4)));
        let [one, other] = hole.map(|id| seat(id, board, new_names >> (2 * (id % 4)) & 3) % 64);
        let offset = kind.places[one][other];
        Location { row: start + u32::from(offset), board: canonical, offset: offset.into() }
    }

    #[inline(always)]
    fn number_all<const CARDS: usize>(
        &self,
        holes: &[[u8; 2]],
        boards: &[u8],
        numbers: &mut [u32],
    ) -> Result<(), BatchError> {
        /// The mask bit of each card id, or 0 for an invalid id.
        static BITS: [u64; 256] = {
            let (mut bits, mut id) = ([0; 256], 0);
            while id < 52 {
                bits[id] = 1 << (16 * (id % 4) + id / 4);
                id += 1;
            }
            bits
        };
        let with = |mask: u64, ids: &[u8]| ids.iter().fold(mask, |mask, &id| mask | BITS[usize::from(id)]);
        for (row, (hole, number)) in holes.iter().zip(numbers).enumerate() {
            let ids = &boards[row * CARDS..][..CARDS];
            let board = with(0, ids);
            if with(board, hole).count_ones() as usize != 2 + CARDS {
                let cause = Hand::from_ids(&[hole, ids].concat()).expect_err("only a bad id adds no card");
                return Err(BatchError::Row { row, cause });
            }
            *number = self.locate(*hole, board).row;
        }
        Ok(())
    }
}
