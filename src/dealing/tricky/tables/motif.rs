//! The patterns of cards at which hand-written evaluators go wrong.

use croupier_core::cards::Card;
use croupier_core::random::Words;

use super::pack::{ANY, CardMask, RemainingCards, of_suit};

#[derive(Clone, Copy, Debug)]
pub enum Motif {
    /// Groups of cards of one rank each, with these sizes.
    Groups(&'static [usize]),
    /// Like `Groups`, with the ranks in descending order.
    Descending(&'static [usize]),
    /// Like `Groups`, but without two ranks, one of which every straight needs.
    Unconnected(&'static [usize]),
    /// This many cards of one suit.
    Suited(usize),
    /// `length` consecutive ranks, `suited` of them in one suit, followed by the `extras`.
    Run { length: usize, suited: usize, extras: &'static [Extra] },
    /// `ranks` distinct ranks from among the lowest `of`, followed by `repeats` cards that repeat some of them.
    Low { ranks: usize, of: usize, repeats: usize },
}

#[derive(Clone, Copy, Debug)]
pub enum Extra {
    /// A card that repeats a rank in the run.
    Repeat,
    /// A card of the run's suit, with a rank outside the run.
    InSuit,
    /// A card of the rank above the run, in another suit.
    Above,
}

const fn run(length: usize, suited: usize, extras: &'static [Extra]) -> Motif {
    Motif::Run { length, suited, extras }
}

const fn low(ranks: usize, of: usize, repeats: usize) -> Motif {
    Motif::Low { ranks, of, repeats }
}

pub const HIGH: &[Motif] = {
    use Extra::*;
    use Motif::*;
    &[
        // The weakest hands have the most kickers to get wrong.
        Groups(&[1; 7]),
        Unconnected(&[1; 7]),
        Unconnected(&[1; 9]),
        Unconnected(&[1; 9]),
        Groups(&[2, 1, 1, 1, 1, 1]),
        Unconnected(&[2, 1, 1, 1, 1, 1, 1, 1]),
        Groups(&[2, 2, 1]),
        Groups(&[2, 2, 1, 1, 1]),
        Unconnected(&[2, 2, 1, 1, 1, 1, 1]),
        Groups(&[2, 2, 2]),
        Descending(&[2, 2, 2, 1]), // the third pair is the kicker
        Descending(&[2, 2, 2, 1]),
        Descending(&[2, 2, 1, 2]), // and here it is not
        Groups(&[3, 1, 1]),
        Groups(&[3, 1, 1, 1, 1]),
        Groups(&[3, 2]),
        Groups(&[3, 3]), // a full house with no pair
        Groups(&[3, 2, 2]),
        Groups(&[3, 2, 2]),
        Groups(&[4, 1]),
        Groups(&[4, 2]), // the kicker may be single, or one of a group
        Groups(&[4, 2]),
        Groups(&[4, 3]),
        Suited(4),
        Suited(5),
        Suited(5),
        Suited(6),
        Suited(6),
        Suited(7),
        run(4, 0, &[Repeat]),
        run(5, 0, &[]),
        run(5, 0, &[Repeat]),
        run(5, 0, &[Repeat, Repeat]),
        run(6, 0, &[]),
        run(7, 0, &[]),
        run(5, 4, &[InSuit]), // a straight and a flush, but no straight flush
        run(5, 3, &[InSuit, InSuit]),
        run(5, 5, &[]),
        run(5, 5, &[InSuit]), // perhaps under higher cards of its suit
        run(5, 5, &[InSuit, InSuit]),
        run(5, 5, &[Above]), // the best straight is not the suited one
        run(5, 5, &[Repeat, Repeat]),
        run(6, 6, &[]),
    ]
};

/// The motifs for low hands: lows with just enough ranks or too few, lows with a nine, and counterfeited lows.
pub const LOW: &[Motif] = &[
    low(5, 5, 0),
    low(5, 6, 1),
    low(5, 8, 0),
    low(5, 8, 1),
    low(5, 8, 2),
    low(5, 9, 0),
    low(6, 8, 1),
    low(7, 9, 0),
    low(4, 8, 1),
    low(4, 8, 3),
    low(3, 8, 4),
];

impl Motif {
    /// Deals at most `most` of the motif's cards, the most important first.
    pub fn take(self, pack: &mut RemainingCards, most: usize) -> Vec<Card> {
        let wishes = self.wishes(pack);
        wishes.iter().take(most).map(|wishes| pack.take(wishes)).collect()
    }

    fn wishes(self, pack: &mut RemainingCards) -> Vec<[CardMask; 2]> {
        let suit = of_suit(pack.below(4));
        match self {
            Motif::Groups(sizes) | Motif::Descending(sizes) | Motif::Unconnected(sizes) => {
                let mut ranks = shuffled_ranks(pack, pack.ranks());
                if matches!(self, Motif::Descending(_)) {
                    ranks[..sizes.len()].sort_by(|a, b| b.cmp(a));
                } else if matches!(self, Motif::Unconnected(_)) {
                    ranks.retain(|&rank| rank != pack.of_rank(4) && rank != pack.of_rank(pack.ranks() - 4));
                }
                sizes
                    .iter()
                    .zip(ranks)
                    .flat_map(|(&size, rank)| std::iter::repeat_n([rank, ANY], size))
                    .collect()
            }
            Motif::Suited(count) => vec![[suit, ANY]; count],
            Motif::Run { length, suited, extras } => {
                // Half of the runs start at the ace, end at it or wrap around it. The other half start anywhere.
                let (ranks, anywhere) = (pack.ranks(), pack.below(pack.ranks()));
                let corner = ranks - 1 - pack.below(3);
                let from =
                    pack.one_of(&[0, 0, ranks + 1 - length, corner, anywhere, anywhere, anywhere, anywhere]);
                let mut run: Vec<_> = (from..from + length).map(|rank| [pack.of_rank(rank), ANY]).collect();
                let (inside, above) =
                    (run.iter().fold(0, |all, [rank, _]| all | rank), pack.of_rank(from + length));
                pack.draws.shuffle(&mut run);
                if suited > 0 {
                    run.iter_mut()
                        .enumerate()
                        .for_each(|(at, wish)| wish[1] = if at < suited { suit } else { !suit });
                }
                run.extend(extras.iter().map(|extra| match extra {
                    Extra::Repeat => [inside, ANY],
                    Extra::InSuit => [suit, !inside],
                    Extra::Above => [above, !suit],
                }));
                run
            }
            Motif::Low { ranks, of, repeats } => {
                let suit = if pack.one_in(6) { suit } else { ANY };
                let ranks = &shuffled_ranks(pack, of)[..ranks];
                let inside = ranks.iter().fold(0, |all, rank| all | rank);
                ranks
                    .iter()
                    .map(|&rank| [rank, suit])
                    .chain(std::iter::repeat_n([inside, ANY], repeats))
                    .collect()
            }
        }
    }
}

fn shuffled_ranks(pack: &mut RemainingCards, lowest: usize) -> Vec<CardMask> {
    let mut ranks: Vec<_> = (0..lowest).map(|rank| pack.of_rank(rank)).collect();
    pack.draws.shuffle(&mut ranks);
    ranks
}
