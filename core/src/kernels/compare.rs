//! Compares two five-card hands in SIMD byte lanes, without computing either score.

use seq_macro::seq;

use super::column::{row_of, vectors};
use super::lookahead::Lookahead;
use super::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use super::{Column, ROWS, RowSet};
use crate::cards::Rank;
use crate::ranking::tables::PAIR_PATTERNS;
use crate::ranking::{Category, Rules, digest};

/// The results of a batch of two-hand showdowns. A row that neither side wins is a tie.
#[derive(Clone, Copy, Debug, Default)]
pub struct VerdictRows {
    pub black: RowSet,
    pub white: RowSet,
    /// Under [`Rules::AceHigh`], the rows in which a hand is A-2-3-4-5.
    pub wheels: RowSet,
}

/// Compares the hands in the first `rows` rows. Black's cards are the first five columns, and White's the next five.
/// Memory would be idle meanwhile, so this also prefetches the `upcoming` text.
pub fn compare(
    level: VectorLevel,
    rules: Rules,
    columns: &[Column],
    rows: usize,
    upcoming: &[u8],
) -> VerdictRows {
    let columns = &columns[..10];
    dispatch!(level, simd => {
        let mut outcomes = match rules.is_ace_low() {
            true => compare_rows::<_, true>(simd, rules, columns, rows, upcoming),
            false => compare_rows::<_, false>(simd, rules, columns, rows, upcoming),
        };
        if rules.is_lowball() {
            std::mem::swap(&mut outcomes.black, &mut outcomes.white);
        }
        outcomes
    }, else match rules {
        // Passing the common rule sets as constants lets the compiler specialize for them.
        Rules::AceHigh => one_at_a_time(Rules::AceHigh, columns, rows),
        Rules::Standard => one_at_a_time(Rules::Standard, columns, rows),
        _ => one_at_a_time(rules, columns, rows),
    })
}

#[inline(always)]
fn one_at_a_time(rules: Rules, columns: &[Column], rows: usize) -> VerdictRows {
    let mut outcomes = VerdictRows::default();
    // These are the scores of A-2-3-4-5, unsuited and suited.
    let wheels =
        [[48, 0, 4, 8, 13], [48, 0, 4, 8, 12]].map(|ids| digest::score_checked(Rules::AceHigh, || ids));
    for word in 0..rows.min(ROWS).div_ceil(64) {
        let (mut black_wins, mut white_wins) = (0, 0);
        for row in (64 * word..rows.min(64 * word + 64)).rev() {
            let black = digest::score_checked::<5>(rules, move || row_of(&columns[..5], row));
            let white = digest::score_checked::<5>(rules, move || row_of(&columns[5..], row));
            (black_wins, white_wins) =
                (2 * black_wins + u64::from(black > white), 2 * white_wins + u64::from(white > black));
            if rules == Rules::AceHigh && (wheels.contains(&black) || wheels.contains(&white)) {
                outcomes.wheels.0[word] |= 1 << (row % 64);
            }
        }
        (outcomes.black.0[word], outcomes.white.0[word]) = (black_wins, white_wins);
    }
    outcomes
}

/// The bytes of upcoming text to prefetch for each row. That is a good third of a contest line.
const PREFETCH_PER_ROW: usize = 12;

/// The distance between adjacent ranks. Ranks stay multiplied by four, as they are in card ids, which saves a shift.
const STEP: u8 = 4;
const ACE: u8 = STEP * Rank::Ace as u8;

/// `STRAIGHT` and `FLUSH` are the bits of an index into `by_run_and_suit`.
const STRAIGHT: u8 = 1;
const FLUSH: u8 = 2;

/// Lookup tables of one rule set's tiers. Each table fits in a SIMD register.
struct Tables {
    by_pattern: [u8; SEGMENT],
    by_run_and_suit: [u8; SEGMENT],
}

static TABLES: [Tables; Rules::ALL.len()] = {
    let mut all =
        [const { Tables { by_pattern: [0; SEGMENT], by_run_and_suit: [0; SEGMENT] } }; Rules::ALL.len()];
    let mut index = 0;
    while index < all.len() {
        let rules = Rules::ALL[index];
        let tables = &mut all[rules as usize];
        let mut pattern = 0;
        while pattern < SEGMENT {
            tables.by_pattern[pattern] = rules.tier(PAIR_PATTERNS[pattern]);
            pattern += 1;
        }
        tables.by_run_and_suit[STRAIGHT as usize] = rules.tier(Category::Straight);
        tables.by_run_and_suit[FLUSH as usize] = rules.tier(Category::Flush);
        tables.by_run_and_suit[(STRAIGHT | FLUSH) as usize] = rules.tier(Category::StraightFlush);
        index += 1;
    }
    all
};

#[inline(always)]
fn compare_rows<S: Simd, const ACE_LOW: bool>(
    simd: S,
    rules: Rules,
    columns: &[Column],
    rows: usize,
    upcoming: &[u8],
) -> VerdictRows {
    let (mut outcomes, mut ahead, columns) =
        (VerdictRows::default(), Lookahead::new(upcoming), &columns[..10]);
    for row in vectors(simd, rows) {
        let (black, black_wheel) = keys::<S, ACE_LOW>(simd, rules, &columns[..5], row);
        if !upcoming.is_empty() {
            ahead.fetch(PREFETCH_PER_ROW * S::BYTES);
        }
        let (white, white_wheel) = keys::<S, ACE_LOW>(simd, rules, &columns[5..], row);
        let zero = simd.splat8(0);
        let mut lead = black[7].sub8(white[7]);
        for key in (0..7).rev() {
            lead = black[key].eq8(white[key]).select8(lead, black[key].sub8(white[key]));
        }
        outcomes.black.set::<S>(row, lead.gt8(zero));
        outcomes.white.set::<S>(row, lead);
        outcomes.wheels.set::<S>(row, black_wheel | white_wheel);
    }
    [&mut outcomes.black, &mut outcomes.white, &mut outcomes.wheels]
        .into_iter()
        .for_each(|set| set.truncate(rows));
    outcomes
}

/// Returns eight key bytes that order the hands, the most significant first, and a mask of the lanes that
/// hold a wheel (A-2-3-4-5).
///
/// The keys are the tier, the ranks of up to two groups (pairs, trips or quads), and then all five ranks from
/// highest to lowest. Hands with the same groups can differ in those five ranks only by their kickers.
#[inline(always)]
fn keys<S: Simd, const ACE_LOW: bool>(
    simd: S,
    rules: Rules,
    columns: &[Column],
    row: usize,
) -> ([S::Vector; 8], S::Vector) {
    let tables = &TABLES[rules as usize];
    let zero = simd.splat8(0);
    let first = simd.load(&columns[0][row..]);
    let (mut ranks, mut unlike) = ([zero; 5], zero);
    seq!(CARD in 0..5 {
        let id = simd.load(&columns[CARD][row..]);
        let rank = id & simd.splat8(!3);
        unlike = unlike | id ^ first;
        ranks[CARD] = if ACE_LOW { rank.add8(simd.splat8(STEP)) & !rank.eq8(simd.splat8(ACE)) } else { rank };
    });
    let [a, b, c, d, e] = sorted(ranks);

    let equal = [a.eq8(b), b.eq8(c), c.eq8(d), d.eq8(e)];
    let mut pattern = zero;
    seq!(BIT in 0..4 {
        pattern = pattern.add8(equal[BIT] & simd.splat8(1 << BIT));
    });
    let tier = simd.table(&tables.by_pattern).lookup(pattern);
    // In sorted order, every group includes the second or the fourth card, and trips or quads include the middle card.
    let (upper, lower) = (b & (equal[0] | equal[1]), d & (equal[2] | equal[3]));
    let main = c.eq8(e).select8(c, upper.max8(lower));
    let second = lower & tier.eq8(simd.splat8(rules.tier(Category::TwoPairs)));
    if ACE_LOW {
        return ([tier, main, second, a, b, c, d, e], zero);
    }

    let unpaired = pattern.eq8(zero);
    let wheel = unpaired & a.eq8(simd.splat8(ACE)) & b.eq8(simd.splat8(rules.deck().lowest_id() + 3 * STEP));
    let low_straight = wheel & simd.splat8(if rules.low_straight_top().is_some() { u8::MAX } else { 0 });
    let straight = unpaired & a.sub8(e).eq8(simd.splat8(4 * STEP)) | low_straight;
    let flush = (unlike & simd.splat8(3)).eq8(zero);
    let special = simd
        .table(&tables.by_run_and_suit)
        .lookup(straight & simd.splat8(STRAIGHT) | flush & simd.splat8(FLUSH));
    ([tier.max8(special), main, second, a & !low_straight, b, c, d, e], wheel)
}

/// Sorts five ranks from highest to lowest, using an optimal sorting network.
#[inline(always)]
fn sorted<V: Vector>(mut ranks: [V; 5]) -> [V; 5] {
    for (i, j) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
        (ranks[i], ranks[j]) = (ranks[i].max8(ranks[j]), ranks[i].min8(ranks[j]));
    }
    ranks
}
