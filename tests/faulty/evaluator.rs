//! An evaluator as people write them, with one fault switched on by its name. With none, it is right.

use itertools::Itertools;

use crate::reference::games;

/// The greater wins.
pub type Worth = Vec<i32>;

pub struct Evaluator<'a> {
    pub game: &'a str,
    pub fault: &'a str,
}

fn face(card: u8) -> i32 {
    i32::from(card / 4) + 2
}

fn faces(cards: impl IntoIterator<Item = u8>) -> Vec<i32> {
    cards.into_iter().map(face).sorted().rev().collect()
}

impl Evaluator<'_> {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    pub fn high(&self, hole: &[u8], board: &[u8]) -> Worth {
        let all = [hole, board].concat();
        let with = |held: &[usize]| {
            let fives = held.iter().filter(|&&held| 5 - held <= board.len()).flat_map(|&held| {
                hole.iter()
                    .copied()
                    .combinations(held)
                    .cartesian_product(board.iter().copied().combinations(5 - held))
            });
            fives.map(|(own, shared)| self.best(&[own, shared].concat(), hole)).max().unwrap()
        };
        match (self.game, self.fault) {
            ("razz", _) => self.razz(&all),
            (_, "the board cannot play") => with(&[1, 2]),
            (_, "one hole card may play") => with(&[1, 2]),
            (_, "three hole cards may play") => with(&[2, 3]),
            (_, "four hole cards may play") => with(&[2, 4]),
            (_, "the board may play") => with(&[0, 2]),
            (_, "one hole card makes a flush") => {
                Some(with(&[1])).filter(|one| one[0] == 5).max(Some(with(&[2]))).unwrap()
            }
            (_, "the last hole card is forgotten") => {
                Evaluator { fault: "", ..*self }.high(&hole[..hole.len() - 1], board)
            }
            (_, "unused hole cards break ties") => {
                [Evaluator { fault: "", ..*self }.high(hole, board), faces(hole.iter().copied())].concat()
            }
            ("omaha" | "omaha-hi-lo", _) => with(&[2]),
            _ => self.best(&all, hole),
        }
    }

    fn straight(&self, cards: &[i32]) -> Option<i32> {
        let holds = |face: i32| match face {
            1 => cards.contains(&14) && !self.has("no wheel"),
            ..1 => cards.contains(&(face + 13)) && self.has("round the corner"),
            14 if self.has("no broadway") => false,
            _ => cards.contains(&face),
        };
        let unbroken = |top: i32| {
            !self.has("a pair breaks a straight")
                || cards.windows(5).any(|run| run[0] == top && run[4] == top - 4 && run.iter().all_unique())
                || top == 5
        };
        let mut tops = (2..=14).filter(|&top| (top - 4..=top).all(holds) && unbroken(top));
        let top = if self.has("the lowest of a long straight") { tops.next() } else { tops.next_back() };
        let spans_four = || {
            cards
                .windows(5)
                .find(|run| run[0] - run[4] == 4 && self.has("a span of four is a straight"))
                .map(|run| run[0])
        };
        top.map(|top| if top == 5 && self.has("the wheel is ace high") { 14 } else { top })
            .or_else(spans_four)
    }

    fn best(&self, cards: &[u8], hole: &[u8]) -> Worth {
        let all = faces(cards.iter().copied());
        let of = |copies: usize| {
            all.iter()
                .copied()
                .dedup_with_count()
                .filter(|group| group.0 == copies)
                .map(|group| group.1)
                .collect_vec()
        };
        let kickers = |used: &[i32], count: usize| {
            let pool = if self.has("kickers come from the hole") {
                faces(hole.iter().copied())
            } else {
                all.clone()
            };
            pool.into_iter().filter(|face| !used.contains(face)).take(count).collect_vec()
        };
        let suited = (0..4)
            .map(|suit| faces(cards.iter().copied().filter(|card| card % 4 == suit)))
            .max_by_key(Vec::len)
            .unwrap();
        let is_flush = if self.has("a flush is just five") {
            suited.len() == 5
        } else {
            suited.len() >= 5 - usize::from(self.has("four make a flush"))
        };
        let (quads, sets, pairs, singles, straight) = (of(4), of(3), of(2), of(1), self.straight(&all));

        let straight_flush = match self.fault {
            _ if !is_flush => None,
            "a straight and a flush" => straight,
            "only the top five suited" => self.straight(&suited[..5]),
            "only the best straight is suited" => self.straight(&suited).filter(|&top| Some(top) == straight),
            "the top of any straight" => self.straight(&suited).and(straight),
            "no steel wheel" => self.straight(&suited).filter(|&top| top > 5),
            "straight flushes all tie" => self.straight(&suited).map(|_| 0),
            _ => self.straight(&suited),
        };
        let full = sets.first().and_then(|&set| match self.fault {
            "two sets are no full house" => Some([set, *pairs.first()?]),
            "the lower of two sets" if sets.len() > 1 => Some([sets[1], set]),
            "the lower pair fills" => Some([set, *sets.get(1).or(pairs.last())?]),
            "two pairs beside a set" if pairs.len() > 1 => None,
            "the pair of a full house first" => Some([*sets.get(1).or(pairs.first())?, set]),
            _ => Some([set, *sets.get(1).or(pairs.first())?]),
        });
        let unless = |fault: &str, count: usize| count - usize::from(self.has(fault));
        let (category, ranks) = match (straight_flush, &quads[..], full, straight) {
            (Some(top), ..) => (if self.has("quads beat a straight flush") { 6 } else { 8 }, vec![top, 99]),
            (_, &[four], ..) if self.has("the kicker of quads is single") => {
                (7, vec![four, singles.first().copied().unwrap_or(0)])
            }
            (_, &[four], ..) if self.has("the kicker of quads is the next group") => (
                7,
                vec![
                    four,
                    *sets
                        .first()
                        .or(pairs.first())
                        .unwrap_or(&all.iter().copied().find(|&face| face != four).unwrap()),
                ],
            ),
            (_, &[four], ..) => (7, [vec![four], kickers(&[four], unless("no kicker of quads", 1))].concat()),
            (_, _, Some(full), _) => (6, full[..unless("no pair of a full house", 2)].to_vec()),
            (.., Some(top)) if !is_flush || self.has("a straight is found before a flush") => (4, vec![top]),
            _ if is_flush => (
                5,
                match self.fault {
                    "a flush is its top card" => suited[..1].to_vec(),
                    "every suited card counts" => suited,
                    "the lowest five suited" => suited[suited.len() - 5..].to_vec(),
                    "a flush takes any high cards" => all[..5].to_vec(),
                    _ => suited.into_iter().take(unless("four cards of a flush", 5)).collect(),
                },
            ),
            _ if !sets.is_empty() => {
                (3, [vec![sets[0]], kickers(&sets[..1], unless("one kicker of a set", 2))].concat())
            }
            _ if pairs.len() > 2 && self.has("three pairs are one") => {
                (1, [vec![pairs[0]], kickers(&pairs[..1], 3)].concat())
            }
            _ if pairs.len() > 1 => (
                2,
                match self.fault {
                    "the third pair is no kicker" => vec![pairs[0], pairs[1], singles[0]],
                    "the third pair is the kicker" => {
                        vec![pairs[0], pairs[1], *pairs.get(2).unwrap_or(&singles[0])]
                    }
                    "the lowest two of three pairs" => {
                        [&pairs[pairs.len() - 2..], &kickers(&pairs[pairs.len() - 2..], 1)].concat()
                    }
                    "the lower pair first" => [vec![pairs[1], pairs[0]], kickers(&pairs[..2], 1)].concat(),
                    _ => [&pairs[..2], &kickers(&pairs[..2], unless("no kicker of two pairs", 1))].concat(),
                },
            ),
            _ if pairs.len() == 1 => (
                1,
                [
                    pairs.clone(),
                    kickers(
                        &pairs,
                        unless("two kickers of a pair", 3) + usize::from(self.has("four kickers of a pair")),
                    ),
                ]
                .concat(),
            ),
            _ => (0, kickers(&[], unless("four high cards", 5) + usize::from(self.has("six high cards")))),
        };
        let ranks = if self.has("ranks are summed") { vec![ranks[0], ranks.iter().sum()] } else { ranks };
        [vec![category], ranks].concat()
    }

    fn low_face(&self, card: u8) -> i32 {
        if face(card) == 14 && !self.has("the ace is high in a low") { 1 } else { face(card) }
    }

    fn razz(&self, cards: &[u8]) -> Worth {
        let value = |five: Vec<u8>| {
            let groups = five
                .iter()
                .map(|&card| self.low_face(card))
                .sorted()
                .dedup_with_count()
                .sorted()
                .rev()
                .collect_vec();
            let (mut shape, mut ranks): (Vec<_>, Vec<_>) =
                groups.iter().map(|&(copies, face)| (copies as i32, face)).unzip();
            match self.fault {
                "a flush spoils a low" if five.iter().map(|card| card % 4).all_equal() => shape = vec![3, 2],
                "a straight spoils a low" if ranks.len() == 5 && ranks[0] - ranks[4] == 4 => {
                    shape = vec![3, 2]
                }
                "a pair is compared by its top card" => ranks.sort_by(|a, b| b.cmp(a)),
                "a set beats two pairs" if shape == [3, 1, 1] => shape = vec![2, 2, 0],
                "lows are compared from the bottom" => ranks.reverse(),
                _ => {}
            }
            shape.into_iter().chain(ranks).map(|part| -part).collect_vec()
        };
        let lowest = cards
            .iter()
            .copied()
            .sorted_by_key(|&card| self.low_face(card))
            .take(if self.has("the five lowest cards play") { 5 } else { 7 });
        lowest.combinations(5).map(value).max().unwrap()
    }

    pub fn low(&self, hole: &[u8], board: &[u8]) -> Option<Worth> {
        let (all, limit) = (
            [hole, board].concat(),
            8 + i32::from(self.has("a nine qualifies")) - i32::from(self.has("an eight does not qualify")),
        );
        let lowest = |cards: &[u8], count| {
            cards
                .iter()
                .copied()
                .sorted_by_key(|&card| self.low_face(card))
                .unique_by(|card| card / 4)
                .take(count)
                .collect_vec()
        };
        let fives = match self.fault {
            _ if !self.game.ends_with("hi-lo") => Vec::new(),
            "any five make a low" => games::fives("stud", hole, board),
            "the two lowest hole cards play" => games::fives(self.game, &lowest(hole, 2), board),
            "the three lowest of the board play" => games::fives(self.game, hole, &lowest(board, 3)),
            "the five lowest cards play" => {
                vec![all.iter().copied().sorted_by_key(|&card| self.low_face(card)).take(5).collect()]
            }
            "the high hand's cards play" => Vec::from_iter(
                games::fives(self.game, hole, board).into_iter().max_by_key(|five| self.best(five, hole)),
            ),
            _ => games::fives(self.game, hole, board),
        };
        let value = |five: &Vec<u8>| {
            let mut ranks = five.iter().map(|&card| -self.low_face(card)).sorted().collect_vec();
            let is_spoilt = self.has("a flush spoils a low") && five.iter().map(|card| card % 4).all_equal()
                || self.has("a straight spoils a low") && ranks[4] - ranks[0] == 4;
            let qualifies = -ranks[0] <= limit
                && (ranks.iter().all_unique() || self.has("a pair qualifies"))
                && !is_spoilt;
            match self.fault {
                "lows are compared from the bottom" => ranks.reverse(),
                "lows are summed" => ranks = vec![ranks.iter().sum()],
                "four cards of a low" => ranks.truncate(4),
                _ => {}
            }
            qualifies.then_some(ranks)
        };
        fives.iter().filter_map(value).max()
    }

    pub fn winners(&self, holes: &[&[u8]], board: &[u8]) -> [Vec<usize>; 2] {
        let mut high = games::best(&holes.iter().map(|hole| Some(self.high(hole, board))).collect_vec());
        let mut low = games::best(&holes.iter().map(|hole| self.low(hole, board)).collect_vec());
        match self.fault {
            "the first of equals wins" => high.truncate(1),
            "a pot splits two ways at most" => high.truncate(2),
            "no quartering" => low.truncate(1),
            "a winner of the high takes no low" => low.retain(|seat| !high.contains(seat)),
            _ => {}
        }
        [high, low]
    }
}
