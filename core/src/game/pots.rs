//! From what each seat put in, to who gets what.

use std::cmp::Reverse;
use std::fmt;

use super::showdown::seats_of;
use super::{Game, GameError};
use crate::cards::sizes::MOST_SEATS_ON_A_LINE;
use crate::cards::{Card, Hand};
use crate::ranking::Score;

/// What one seat put in over a whole hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stake {
    /// Its blinds, bets and calls. It wins no more than this from any other seat's. Antes belong here too, if
    /// one that is short may win only its match.
    pub bet: u64,
    /// Chips that nobody has to match, such as a dead blind. They go to the main pot.
    pub dead: u64,
    /// Whether it gave up the hand.
    pub folded: bool,
}

/// Chips that the same seats contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pot {
    chips: u64,
    /// A bit for each.
    seats: u32,
}

impl Pot {
    /// How much it holds.
    pub fn chips(self) -> u64 {
        self.chips
    }

    /// The seats that can win it, counted from 0.
    pub fn seats(self) -> impl Iterator<Item = usize> + Clone {
        seats_of(self.seats)
    }

    /// Whether more than one seat can win it.
    pub fn is_contested(self) -> bool {
        !self.seats.is_power_of_two()
    }
}

/// Why pots cannot be made or divided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PotError {
    /// Every seat folded, or there is none.
    NobodyLeft,
    /// Over 32 seats.
    Seats(usize),
    /// More chips than a `u64` holds.
    Overflow,
    /// A pot is contested, but none of its seats shows a hand.
    NoHand,
    /// Cards that are no deal of the game.
    Cards(GameError),
}

impl fmt::Display for PotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PotError::NobodyLeft => f.write_str("every seat has folded"),
            PotError::Seats(seats) => {
                write!(f, "a hand has {MOST_SEATS_ON_A_LINE} seats at most, found {seats}")
            }
            PotError::Overflow => f.write_str("there are more chips than can be counted"),
            PotError::NoHand => f.write_str("no seat that contests a pot shows a hand"),
            PotError::Cards(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PotError {}

/// The main pot and the side pots of a hand whose betting is over.
///
/// ```
/// use croupier_core::{Game, Pots, Stake};
///
/// let pots = Pots::new(&[10, 30, 45].map(|bet| Stake { bet, ..Stake::default() }))?;
/// assert_eq!(pots.uncalled(), Some((2, 15)));
/// let holes = ["AcAd".parse()?, "KcKd".parse()?, "QcQd".parse()?];
/// assert_eq!(pots.divide(Game::HOLDEM, &holes, &["9h7s3d4hJs".parse()?])?, [30, 40, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pots {
    pots: Vec<Pot>,
    uncalled: Option<(usize, u64)>,
    seats: usize,
    button: usize,
    chip: u64,
}

impl Pots {
    /// Sets aside any bet that nobody called, and makes the pots. Seats go clockwise, and the last has the button.
    pub fn new(stakes: &[Stake]) -> Result<Pots, PotError> {
        if stakes.len() > MOST_SEATS_ON_A_LINE {
            return Err(PotError::Seats(stakes.len()));
        }
        let add = |sum: u64, stake: &Stake| sum.checked_add(stake.bet)?.checked_add(stake.dead);
        let total = stakes.iter().try_fold(0, add).ok_or(PotError::Overflow)?;
        let (top, highest) =
            stakes.iter().enumerate().max_by_key(|(_, stake)| stake.bet).ok_or(PotError::NobodyLeft)?;
        let others = stakes.iter().enumerate().filter(|&(seat, _)| seat != top);
        let called = others.map(|(_, stake)| stake.bet).max().unwrap_or(0);
        let uncalled = highest.bet - called;

        // Each seat still in marks a level, and a pot holds what was bet between one level and the next.
        let (mut pots, mut taken, mut least) = (Vec::new(), 0, 0);
        let still_in = || stakes.iter().enumerate().filter(|(_, stake)| !stake.folded);
        let levels = || still_in().map(|(seat, stake)| (seat, stake.bet.min(called)));
        while let Some(level) = levels().map(|(_, level)| level).filter(|&level| level >= least).min() {
            let below: u64 = stakes.iter().map(|stake| stake.dead + stake.bet.min(level)).sum();
            let seats = levels().map(|(seat, own)| u32::from(own >= level) << seat).sum();
            pots.push(Pot { chips: below - taken, seats });
            (taken, least) = (below, level + 1);
        }
        // Seats that folded may have bet more than any that is left.
        pots.last_mut().ok_or(PotError::NobodyLeft)?.chips += total - uncalled - taken;
        let uncalled = (uncalled > 0).then_some((top, uncalled));
        Ok(Pots { pots, uncalled, seats: stakes.len(), button: stakes.len() - 1, chip: 1 })
    }

    /// Puts the button at this seat, counted from 0. Odd chips go one each from its left.
    #[must_use]
    pub fn button(self, seat: usize) -> Pots {
        Pots { button: seat % self.seats, ..self }
    }

    /// Sets the smallest chip in play, which is never split. By default it is 1.
    #[must_use]
    pub fn chip(self, chip: u64) -> Pots {
        Pots { chip: chip.max(1), ..self }
    }

    /// Adds chips of the house's to the main pot.
    pub fn with_bonus(mut self, chips: u64) -> Result<Pots, PotError> {
        self.total().checked_add(chips).ok_or(PotError::Overflow)?;
        self.pots[0].chips += chips;
        Ok(self)
    }

    /// Takes the house's fee from the pots in proportion, in whole chips. What is left of it comes from the main pot first.
    #[must_use]
    pub fn less_fee(mut self, fee: u64) -> Pots {
        let (total, fee) = (self.total(), fee.min(self.total()));
        let mut owed = fee;
        for pot in self.pots.iter_mut().filter(|_| fee > 0) {
            let part =
                (u128::from(pot.chips) * u128::from(fee) / u128::from(total)) as u64 / self.chip * self.chip;
            (pot.chips, owed) = (pot.chips - part, owed - part);
        }
        for pot in &mut self.pots {
            let part = owed.min(pot.chips);
            (pot.chips, owed) = (pot.chips - part, owed - part);
        }
        self
    }

    /// The seat whose bet nobody called in full, and what goes back to it. That is in no pot.
    pub fn uncalled(&self) -> Option<(usize, u64)> {
        self.uncalled
    }

    /// The main pot, and then each side pot.
    pub fn iter(&self) -> impl Iterator<Item = Pot> + Clone {
        self.pots.iter().copied()
    }

    /// Each pot by itself, to be divided apart from the others.
    pub fn each(&self) -> impl Iterator<Item = Pots> {
        self.iter().map(|pot| Pots { pots: vec![pot], uncalled: None, ..*self })
    }

    /// The chips in all of them.
    pub fn total(&self) -> u64 {
        self.iter().map(Pot::chips).sum()
    }

    /// What each seat takes from the pots.
    ///
    /// A seat with no cards in `holes` wins only a pot that nobody contests. Each pot is parted equally among the
    /// `boards`, with any odd chip for the first; in stud and draw there need be none. In hi-lo, a part is then
    /// halved if one of the pot's own seats has a low, with any odd chip for the high hand. Other odd chips go one
    /// each from the button's left, or in stud by the highest card by suit, and for a low by the lowest.
    pub fn divide(&self, game: Game, holes: &[Hand], boards: &[Hand]) -> Result<Vec<u64>, PotError> {
        let mut won = vec![0; self.seats];
        let contesting = self.iter().filter(|pot| pot.is_contested()).fold(0, |seats, pot| seats | pot.seats);
        let boards = if boards.is_empty() { &[Hand::EMPTY] } else { boards };
        for (run, &board) in boards.iter().enumerate() {
            let showing = Showing::new(game, holes, board, contesting).map_err(PotError::Cards)?;
            for pot in self.iter().filter(|pot| pot.chips > 0) {
                let chips = self.part(pot.chips, boards.len(), run);
                let high = if pot.is_contested() { showing.best(HIGH, pot) } else { pot.seats };
                match showing.best(LOW, pot) {
                    _ if high == 0 => return Err(PotError::NoHand),
                    low if low == 0 || low == high || !pot.is_contested() => {
                        self.share(chips, high, showing.claims(HIGH), &mut won)
                    }
                    low => {
                        self.share(self.part(chips, 2, HIGH), high, showing.claims(HIGH), &mut won);
                        self.share(self.part(chips, 2, LOW), low, showing.claims(LOW), &mut won);
                    }
                }
            }
        }
        Ok(won)
    }

    /// One of so many parts, as equal as whole chips allow, with the larger ones first.
    fn part(&self, chips: u64, parts: usize, place: usize) -> u64 {
        if parts == 1 {
            return chips;
        }
        let even = chips / self.chip / parts as u64 * self.chip;
        let odd = (chips - even * parts as u64).saturating_sub(self.chip.saturating_mul(place as u64));
        even + odd.min(self.chip)
    }

    /// Odd chips go to the greatest `claim`, and among equal ones from the button's left.
    fn share(&self, chips: u64, winners: u32, claim: impl Fn(usize) -> u8, won: &mut [u64]) {
        let precedence = |seat| (Reverse(claim(seat)), seat <= self.button, seat);
        for seat in seats_of(winners) {
            let others = seats_of(winners).filter(|&other| other != seat);
            let place = others.filter(|&other| precedence(other) < precedence(seat)).count();
            won[seat] += self.part(chips, winners.count_ones() as usize, place);
        }
    }
}

const HIGH: usize = 0;
const LOW: usize = 1;

/// The hands that are shown, on one board.
struct Showing<'a> {
    game: Game,
    holes: &'a [Hand],
    /// Of each half.
    scores: [[Score; MOST_SEATS_ON_A_LINE]; 2],
}

impl<'a> Showing<'a> {
    fn new(game: Game, holes: &'a [Hand], board: Hand, seats: u32) -> Result<Showing<'a>, GameError> {
        let (mut showing, mut dealt) =
            (Showing { game, holes, scores: [[Score::default(); _]; 2] }, Hand::EMPTY);
        for seat in seats_of(seats) {
            let Some(&hole) = holes.get(seat).filter(|hole| !hole.is_empty()) else { continue };
            if let Some(card) = (dealt & hole).iter().next() {
                return Err(GameError::Shared(card));
            }
            showing.game = game.fitted(hole.len(), board.len())?;
            showing.scores[HIGH][seat] = showing.game.score(hole, board)?;
            showing.scores[LOW][seat] = showing.game.low_valid(hole, board);
            dealt = dealt | hole;
        }
        Ok(showing)
    }

    /// A bit for each of the pot's seats that has the best hand for this half, if any has one.
    fn best(&self, half: usize, pot: Pot) -> u32 {
        let scores = &self.scores[half];
        let best = pot.seats().filter_map(|seat| scores[seat].if_any()).max();
        pot.seats().map(|seat| u32::from(Some(scores[seat]) == best) << seat).sum()
    }

    /// Each seat's claim to an odd chip by its cards, in a game that has no button.
    fn claims(&self, half: usize) -> impl Fn(usize) -> u8 {
        let rules = self.game.rules();
        let (is_ace_low, lowest_wins) =
            (half == LOW || rules.is_ace_low(), half == LOW || rules.is_lowball());
        let strength = move |card: Card| {
            let id = if is_ace_low { (card.id() + 4) % 52 } else { card.id() };
            if lowest_wins { u8::MAX - id } else { id }
        };
        move |seat| match self.holes.get(seat) {
            Some(hole) if !self.game.variant.has_button => hole.iter().map(strength).max().unwrap_or(0),
            _ => 0,
        }
    }
}
