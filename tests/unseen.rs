//! The nuts, equity, hand strength and hand potential, against trying every card.

use std::cmp::Ordering;

use croupier::internal::{Unseen, VectorLevel};
use croupier::{Game, Hand, Rules};
use itertools::Itertools;

use crate::reference::games;

fn hand(ids: &[u8]) -> Hand {
    Hand::from_ids(ids).unwrap()
}

fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// Each of `games` under all the rules that it allows.
fn under_all_rules(games: &[Game]) -> Vec<Game> {
    games.iter().cartesian_product(Rules::ALL).filter_map(|(game, &rules)| game.under(rules).ok()).collect()
}

#[derive(Debug)]
struct Deal {
    game: Game,
    holes: Vec<Vec<u8>>,
    board: Vec<u8>,
    /// The cards that are neither dealt nor dead.
    left: Vec<u8>,
}

impl Deal {
    /// Most seeds favour some suits or some ranks, so that flushes, straights, paired boards and ties are common.
    fn new(game: Game, seed: u64, seats: usize, board: usize, most_left: usize) -> Deal {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut deck = game.rules().deck().ids().collect_vec();
        let (suit, rank) = (random.u8(0..4), random.u8(0..13));
        let is_favoured = |id: u8| match seed % 5 {
            0 => true,
            1 => id % 4 == suit,
            2 => id % 4 / 2 == suit / 2,
            3 => (id / 4 + rank) % 13 < 3,
            _ => id % 4 == suit && (id / 4 + rank) % 13 < 7,
        };
        deck.sort_by_cached_key(|&id| random.u32(0..if is_favoured(id) { 1000 } else { 8000 }));
        let hole = if game.name() == "holdem" { 2 } else { random.usize(4..=6) };
        let seats = seats.min((deck.len() - 5) / hole);
        random.shuffle(&mut deck[..board + hole * seats]);
        let board = deck.drain(..board).collect();
        let holes = (0..seats).map(|_| deck.drain(..hole).collect()).collect();
        if seed.is_multiple_of(2) {
            random.shuffle(&mut deck);
        }
        deck.truncate(most_left);
        Deal { game, holes, board, left: deck }
    }

    fn at_every_level(&self) -> impl Iterator<Item = Unseen> {
        let live = hand(&[self.holes.concat(), self.board.clone(), self.left.clone()].concat());
        VectorLevel::available().map(move |level| Unseen::new(self.game, live, level))
    }

    /// The plain ranking of `hole` on the board and the `drawn` cards.
    fn high(&self, hole: &[u8], drawn: &[u8]) -> impl Ord + use<> {
        games::high(self.game.name(), self.game.rules().name(), hole, &[&self.board, drawn].concat())
    }

    fn pairs(&self) -> impl Iterator<Item = Vec<u8>> {
        self.left.iter().copied().combinations(2)
    }

    fn runouts(&self) -> impl Iterator<Item = Vec<u8>> {
        self.left.iter().copied().combinations(5 - self.board.len())
    }

    /// Billings's potentials, by his table of how the first seat stands now and on the river.
    fn potential<T: Ord>(&self, value: impl Fn(&[u8], &[u8]) -> T) -> [f64; 2] {
        let place = |order: Ordering| (order as i8 + 1) as usize;
        let own = value(&self.holes[0], &[]);
        let opponents = self.pairs().map(|two| (place(own.cmp(&value(&two, &[]))), two)).collect_vec();
        let mut table = [[0u64; 3]; 3];
        for drawn in self.runouts() {
            let own = value(&self.holes[0], &drawn);
            for (now, two) in opponents.iter().filter(|(_, two)| !two.iter().any(|id| drawn.contains(id))) {
                table[*now][place(own.cmp(&value(two, &drawn)))] += 1;
            }
        }
        let ([behind, tied, ahead], total) = ([0, 1, 2], table.map(|row| row.iter().sum::<u64>()));
        [(behind, ahead), (ahead, behind)].map(|(from, to)| {
            ratio(2 * table[from][to] + table[from][tied] + table[tied][to], 2 * total[from] + total[tied])
        })
    }

    fn check_potential(&self, expected: [f64; 2]) {
        for mut unseen in self.at_every_level() {
            assert_eq!(unseen.potential(hand(&self.holes[0]), hand(&self.board)), expected, "{self:?}");
        }
    }
}

#[test]
fn billings_example_comes_out() {
    fn assert_send(_: &impl Send) {}
    let mut unseen = Unseen::new(Game::HOLDEM, Rules::Standard.deck().cards(), VectorLevel::current());
    assert_send(&unseen);
    let (hole, board) = ("AdQc".parse().unwrap(), "3h4cJh".parse().unwrap());
    let [positive, negative] = unseen.potential(hole, board);
    let figures = [unseen.strength(hole, board), positive, negative];
    assert_eq!(figures.map(|figure| (1000.0 * figure).round()), [585.0, 208.0, 274.0]);
}

#[test]
fn the_nuts_and_strength_match_every_opposing_hand() {
    for game in under_all_rules(&[Game::HOLDEM, Game::OMAHA, Game::OMAHA_HI_LO]) {
        for seed in 0..60 {
            let most_left = [52, 20, 9, 4, 2, 1, 0][seed as usize % 7];
            let mut deal = Deal::new(game, seed, 1, 3 + seed as usize % 3, most_left);
            // The second round swaps in the best two unseen cards, since few random hands are near the nuts.
            for _ in 0..2 {
                let own = deal.high(&deal.holes[0], &[]);
                let theirs = deal.pairs().map(|two| (deal.high(&two, &[]), two)).collect_vec();
                let orders = theirs.iter().map(|(value, _)| own.cmp(value)).collect_vec();
                let points = orders.iter().map(|&order| (order as i8 + 1) as u64).sum();
                let (hole, board) = (hand(&deal.holes[0]), hand(&deal.board));
                for mut unseen in deal.at_every_level() {
                    assert_eq!(
                        unseen.is_nuts(deal.game.score_valid(hole, board), hole, board),
                        !orders.contains(&Ordering::Less),
                        "{deal:?}"
                    );
                    if hole.len() == 2 {
                        assert_eq!(
                            unseen.strength(hole, board),
                            ratio(points, 2 * orders.len() as u64),
                            "{deal:?}"
                        );
                    }
                }
                let Some((_, best)) = theirs.into_iter().max() else { break };
                deal.left.retain(|id| !best.contains(id));
                deal.left.extend(deal.holes[0].splice(..2, best));
            }
        }
    }
}

#[test]
fn equities_match_every_runout() {
    for game in under_all_rules(&[Game::HOLDEM, Game::OMAHA, Game::OMAHA_HI_LO]) {
        for seed in 0..60 {
            let seats = [2, 3, 2, 1, 4, 2, 6, 9, 2, 5, 23][seed as usize % 11];
            let most_left = if seed < 5 { 52 } else { [12, 2, 8, 16][seed as usize % 4] };
            let deal = Deal::new(game, seed, seats, 3 + seed as usize % 3, most_left);
            let holes = deal.holes.iter().map(Vec::as_slice).collect_vec();
            // Each half of this pot divides among any number of seats.
            let pot = 2 * 16 * 9 * 5 * 7 * 11 * 13 * 17 * 19 * 23;
            let mut chips = vec![0; holes.len()];
            for drawn in deal.runouts() {
                let board = [deal.board.clone(), drawn].concat();
                let halves = games::winners(game.name(), game.rules().name(), &holes, &board);
                let stake = if halves[1].is_empty() { pot } else { pot / 2 };
                for winners in halves {
                    winners.iter().for_each(|&seat| chips[seat] += stake / winners.len() as u64);
                }
            }
            let expected = chips.iter().map(|&own| ratio(own, chips.iter().sum())).collect_vec();
            for mut unseen in deal.at_every_level() {
                let mut shares = vec![f64::NAN; holes.len()];
                unseen.equities(
                    &holes.iter().map(|hole| hand(hole)).collect_vec(),
                    hand(&deal.board),
                    &mut shares,
                );
                assert_eq!(shares, expected, "{deal:?}");
            }
        }
    }
}

#[test]
fn potential_matches_the_plain_ranking_on_short_stubs() {
    for game in under_all_rules(&[Game::HOLDEM]) {
        for seed in 0..42 {
            let most_left = [11, 9, 10, 4, 3, 2, 0][seed as usize % 7];
            let deal = Deal::new(game, seed, 1, 3 + seed as usize % 3 / 2, most_left);
            deal.check_potential(deal.potential(|hole, drawn| deal.high(hole, drawn)));
        }
    }
}

/// The plain ranking is too slow for a million deals a flop, so this scores one real hand at a time.
#[test]
fn potential_matches_every_deal_of_a_whole_deck() {
    for game in under_all_rules(&[Game::HOLDEM]) {
        for seed in 0..15 {
            let most_left = if game.rules().is_lowball() { 20 } else { 52 };
            let deal = Deal::new(game, seed, 1, 3 + seed as usize % 3 / 2, most_left);
            let board = hand(&deal.board);
            deal.check_potential(
                deal.potential(|hole, drawn| game.score(hand(hole), board | hand(drawn)).unwrap()),
            );
        }
    }
}

/// Buffers keep the rows of earlier, larger calls, which must not leak into later ones.
#[test]
fn earlier_questions_do_not_change_an_answer() {
    let new = || Unseen::new(Game::HOLDEM, Rules::Standard.deck().cards(), VectorLevel::current());
    let mut reused = new();
    for seed in 0..200 {
        let deal = Deal::new(Game::HOLDEM, seed, 1 + seed as usize % 7, 3 + seed as usize % 2, 52);
        let (holes, board) = (deal.holes.iter().map(|hole| hand(hole)).collect_vec(), hand(&deal.board));
        let mut shares = [[0.0; 7]; 2];
        reused.equities(&holes, board, &mut shares[0]);
        new().equities(&holes, board, &mut shares[1]);
        assert_eq!(shares[0], shares[1]);
        assert_eq!(reused.potential(holes[0], board), new().potential(holes[0], board));
        assert_eq!(reused.strength(holes[0], board), new().strength(holes[0], board));
    }
}
