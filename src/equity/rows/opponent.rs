//! Computes the equity of any hand against one fixed range.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::Game;
use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::flops::{FIRST_WHOLE_FLOP, Flops};
use super::memo::Cache;
use super::weighted::Weighted;
use crate::dealing::{Combo, scale_weights};
use crate::equity::exact::symmetry::Symmetry;
use crate::equity::holdem::random::RandomHand;
use crate::equity::spot::BOARD;
use crate::equity::{EquityError, Matchup, Street};
use crate::ranges::HandRange;
use crate::ranges::holdem::holes;
use crate::run::Run;

// The times below are rough nanoseconds. They only choose between methods that give the same integer result.
/// The time to play one hand on one river. Each hand of the range adds one more nanosecond.
const ONE_ON_A_RIVER: usize = 150;
/// The time to play all 1,326 hands on one river.
const ALL_ON_A_RIVER: usize = 10_000;
/// The time of a duel, which plays one hand against another on every board.
const DUEL_TIME: usize = 500_000;
/// The number of distinct duels, up to suit isomorphism and the order of the two hands.
const ALL_DUELS: usize = 47_008;

/// A hold'em range that many hands are played against, each on its own board.
///
/// It caches the work that its queries have in common, in up to 150 MiB. Threads may share it. An equity is always
/// exact, and never depends on earlier queries.
///
/// ```
/// use croupier::{Opponent, Rules};
///
/// let anyone = Opponent::new(Rules::Standard, "random".parse()?)?;
/// assert_eq!(anyone.equity("AhKh".parse()?, "QhJhTh".parse()?)?, 1.0);
/// assert_eq!((anyone.equity("AcAd".parse()?, "".parse()?)? * 1e4).round(), 8520.0);
/// # Ok::<(), croupier::EquityError>(())
/// ```
pub struct Opponent {
    rules: Rules,
    range: HandRange,
    run: Run,
    way: OpponentMethod,
    shared: Arc<Shared>,
}

enum OpponentMethod {
    Random(&'static RandomHand),
    Listed(ListedRange),
}

struct ListedRange {
    /// Distinguishes this range from the others that share the caches.
    id: u64,
    combos: Vec<Combo>,
    weighted: Weighted,
    symmetry: OnceLock<Symmetry>,
}

impl ListedRange {
    fn symmetry(&self) -> &Symmetry {
        self.symmetry
            .get_or_init(|| Symmetry::of(std::slice::from_ref(&self.combos), Hand::EMPTY, Hand::EMPTY))
    }
}

/// The caches that all the opponents of one job share, so that one limit bounds their memory.
struct Shared {
    /// The results against a random hand. Each slot has a row's key in its high 32 bits and its points in the low 32.
    rows: OnceLock<Box<[AtomicU64]>>,
    /// A small cache like `rows` for the first results, and how many have been put in it.
    first_rows: OnceLock<Box<[AtomicU64]>>,
    first_hands: AtomicU32,
    /// The flops that are played whole against a random hand.
    flops: OnceLock<Flops>,
    /// The cached work for each board, keyed by opponent id and board.
    boards: Cache<(u64, Hand), Arc<BoardCache>>,
    /// The preflop points of a hand, keyed by opponent id and hand.
    starts: Cache<(u64, Hand), u128>,
    /// The preflop points of one hand against another, keyed by the two hands.
    duels: Cache<[Hand; 2], u32>,
    any_renaming: OnceLock<Symmetry>,
}

impl Shared {
    fn new() -> Arc<Shared> {
        Arc::new(Shared {
            rows: OnceLock::new(),
            first_rows: OnceLock::new(),
            first_hands: AtomicU32::new(0),
            flops: OnceLock::new(),
            // This holds every flop up to suit isomorphism, even when the shards fill unevenly.
            boards: Cache::new(3 << 10),
            starts: Cache::new(1 << 16),
            duels: Cache::new(1 << 16),
            any_renaming: OnceLock::new(),
        })
    }
}

#[derive(Default)]
struct BoardCache {
    rows: AtomicUsize,
    points_of_all: OnceLock<Vec<u128>>,
}

impl Opponent {
    /// Creates an opponent that holds `range`. Fails if `range` is a seat of a game other than hold'em.
    pub fn new(rules: Rules, range: HandRange) -> Result<Opponent, EquityError> {
        Opponent::sharing(Shared::new(), rules, range, Run::new().threads(1))
    }

    /// Sets the run that can cancel queries, and clears the caches. Each equity is computed on the calling thread.
    #[must_use]
    pub fn run(self, run: &Run) -> Opponent {
        Opponent { run: run.unwatched().threads(1), shared: Shared::new(), ..self }
    }

    /// Creates an opponent for another range that shares this one's caches.
    pub(super) fn sibling(&self, range: HandRange) -> Result<Opponent, EquityError> {
        Opponent::sharing(self.shared.clone(), self.rules, range, self.run.clone())
    }

    fn sharing(
        shared: Arc<Shared>,
        rules: Rules,
        range: HandRange,
        run: Run,
    ) -> Result<Opponent, EquityError> {
        let way = match RandomHand::under(rules).filter(|_| range.is_random()) {
            Some(tables) => OpponentMethod::Random(tables),
            None if !range.is_holdem() => return Err(crate::ranges::RangeError::NotHoldem.into()),
            None => {
                let in_deck = range.hands().filter(|&(hand, _)| rules.deck().holds(hand));
                let mut combos = in_deck.map(|(hand, weight)| Combo { hand, weight }).collect_vec();
                scale_weights(&mut combos);
                let weighted = Weighted::new(Game::HOLDEM.ranked_by(rules), &combos);
                static MADE: AtomicU64 = AtomicU64::new(0);
                let id = MADE.fetch_add(1, Relaxed);
                OpponentMethod::Listed(ListedRange { id, combos, weighted, symmetry: OnceLock::new() })
            }
        };
        rules.deck().check(range.named)?;
        Ok(Opponent { rules, range, run, way, shared })
    }

    /// Returns the share of the pot that two hole cards win against the range, on a board of 0, 3, 4 or 5 cards.
    pub fn equity(&self, hole: Hand, board: Hand) -> Result<f64, EquityError> {
        Ok(self.equities(hole, board)?[0])
    }

    /// Looks over the hole cards and boards that [`Opponent::equity`] will be asked about, to plan the fastest way.
    ///
    /// It changes no result and ignores invalid hands. It reads only as many as it needs, which may be none.
    pub fn foresee(&self, spots: impl ExactSizeIterator<Item = (Hand, Hand)>) {
        /// More spots than this would seldom change the plan.
        const ENOUGH: usize = 1 << 18;
        /// If this many spots in a row are not flops, the rest are unlikely to be.
        const PATIENCE: usize = 256;
        let OpponentMethod::Random(tables) = self.way else { return };
        if spots.len() < FIRST_WHOLE_FLOP as usize {
            return;
        }
        let mut spots = spots.take(ENOUGH);
        let next_flop = || {
            let is_flop = |&(hole, board): &_| Street::of_hand(hole, board) == Ok(Street::Flop);
            spots.by_ref().take(PATIENCE).find(is_flop).map(|(hole, board)| Street::Flop.locate(hole, board))
        };
        let mut hands = std::iter::from_fn(next_flop).peekable();
        if hands.peek().is_some() {
            self.shared.flops.get_or_init(|| Flops::new(tables)).foresee(hands);
        }
    }

    /// Returns the equity of `hole`, and then that of the range.
    pub(super) fn equities(&self, hole: Hand, board: Hand) -> Result<[f64; 2], EquityError> {
        let street = Street::of_hand(hole, board)?;
        self.rules.deck().check(hole | board)?;
        self.run.check()?;
        match &self.way {
            OpponentMethod::Random(tables) => {
                let (points, most) =
                    (self.against_random(tables, hole, board, street), tables.most_points(board.len()));
                Ok([points, most - points].map(|points| f64::from(points) / f64::from(most)))
            }
            OpponentMethod::Listed(listed) => match listed.weighted.most_points(hole, board) {
                Some(most) => {
                    let points = self.against_range(listed, hole, board)?;
                    Ok([points, most - points].map(|points| points as f64 / most as f64))
                }
                None => self.alone(hole, &self.range, board),
            },
        }
    }

    fn against_random(&self, tables: &'static RandomHand, hole: Hand, board: Hand, street: Street) -> u32 {
        /// The cache has enough slots for every preflop and flop hand.
        const SLOTS: usize = 1 << 21;
        /// Clearing that cache takes as long as playing tens of hands, so this many go into a small one first.
        const FIRST_HANDS: u32 = 512;
        const FIRST_SLOTS: usize = 1 << 12;
        // A river is faster to compute than to look up.
        if street == Street::River {
            return tables.points(hole, board);
        }
        let Shared { rows, first_rows, first_hands, flops, .. } = &*self.shared;
        let (location, is_flop) = (street.locate(hole, board), street == Street::Flop);
        if let Some(points) = flops.get().filter(|_| is_flop).and_then(|flops| flops.points(location)) {
            return points;
        }
        let earlier =
            Street::ALL.iter().take_while(|&&earlier| earlier != street).map(|street| street.rows());
        let row = u64::from(1 + earlier.sum::<u32>() + location.row);
        let known = |slot: &AtomicU64| Some(slot.load(Relaxed)).filter(|known| known >> 32 == row);
        let first_slot =
            &first_rows.get_or_init(|| bytemuck::zeroed_slice_box(FIRST_SLOTS))[row as usize % FIRST_SLOTS];
        let is_early = first_hands.load(Relaxed) < FIRST_HANDS;
        let slot = match is_early {
            true => first_slot,
            false => &rows.get_or_init(|| bytemuck::zeroed_slice_box(SLOTS))[row as usize % SLOTS],
        };
        if let Some(known) = known(first_slot).or_else(|| known(slot)) {
            return known as u32;
        }
        if is_early {
            first_hands.fetch_add(1, Relaxed);
        } else if is_flop {
            flops.get_or_init(|| Flops::new(tables)).count_played_alone(location);
        }
        let points = tables.points(hole, board);
        slot.store(row << 32 | u64::from(points), Relaxed);
        points
    }

    fn against_range(&self, listed: &ListedRange, hole: Hand, board: Hand) -> Result<u128, EquityError> {
        let ListedRange { id, combos, weighted, .. } = listed;
        let is_expensive = board.len() < BOARD && combos.len() > 1;
        let [board, hole] = if is_expensive { listed.symmetry().least([board, hole]) } else { [board, hole] };
        // Play hands one by one until this board has cost about as much as playing all hands at once would.
        let points_if_shared = |break_even: usize, symmetry: &Symmetry| {
            let known = self.shared.boards.get((*id, board), Arc::default);
            let points = (known.rows.fetch_add(1, Relaxed) >= break_even).then(|| {
                known.points_of_all.get_or_init(|| weighted.points_of_all(board, symmetry, &self.run))
                    [holes::number(hole)]
            });
            // Cancellation can leave partial points in the cache. They are never read, since a run stays cancelled.
            self.run.check().map(|()| points)
        };
        if !board.is_empty() {
            let shared =
                points_if_shared(ALL_ON_A_RIVER / (ONE_ON_A_RIVER + combos.len()), &Symmetry::default())?;
            return Ok(shared.unwrap_or_else(|| weighted.points(hole, board)));
        }
        self.shared.starts.try_get((*id, hole), || {
            let boards = binomial(self.rules.deck().size(), BOARD) / listed.symmetry().size();
            let worth_in_duels = boards as usize / (DUEL_TIME / ALL_ON_A_RIVER);
            // Duels are cached and limited in number, so an expensive table would never pay for itself.
            let break_even =
                if worth_in_duels < ALL_DUELS / 4 { worth_in_duels / combos.len() } else { usize::MAX };
            if let Some(points) = points_if_shared(break_even, listed.symmetry())? {
                return Ok(points);
            }
            let possible = weighted.hands().filter(|&(hand, _)| (hand & hole).is_empty());
            possible.map(|(hand, weight)| Ok(u128::from(weight) * u128::from(self.duel(hole, hand)?))).sum()
        })
    }

    /// Returns the preflop points of one hand against another.
    fn duel(&self, ours: Hand, theirs: Hand) -> Result<u32, EquityError> {
        let symmetry = self.shared.any_renaming.get_or_init(|| Symmetry::of(&[], Hand::EMPTY, Hand::EMPTY));
        let [straight, swapped] = [[ours, theirs], [theirs, ours]].map(|hands| symmetry.least(hands));
        let most = 2 * binomial(self.rules.deck().size() - 4, BOARD) as u32;
        let points = |[hole, other]: [Hand; 2]| {
            self.shared.duels.try_get([hole, other], || {
                let [equity, _] = self.alone(hole, &HandRange::of_hand(other), Hand::EMPTY)?;
                Ok((equity * f64::from(most)).round() as u32)
            })
        };
        match straight.map(Hand::mask) <= swapped.map(Hand::mask) {
            true => points(straight),
            false => points(swapped).map(|points| most - points),
        }
    }

    /// Plays one hand against any range as a separate `Matchup`, which also gives the error if no deal is possible.
    fn alone(&self, hole: Hand, range: &HandRange, board: Hand) -> Result<[f64; 2], EquityError> {
        let matchup = Matchup::new(self.rules, [HandRange::of_hand(hole), range.clone()]);
        let seats = matchup.board(board).run(&self.run).exact()?.seats;
        Ok([seats[0].equity, seats[1].equity])
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("rules", &self.rules)
            .field("range", &self.range)
            .finish_non_exhaustive()
    }
}
