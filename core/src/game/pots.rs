//! Builds the main pot and side pots from each seat's bets, and divides them among the winners.

use std::cmp::Reverse;
use std::fmt;

use super::showdown::seats_of;
use super::{Game, GameError};
use crate::cards::sizes::MOST_SEATS_ON_A_LINE;
use crate::cards::{Card, Hand};
use crate::ranking::Score;

/// The chips that one seat put in over a whole hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stake {
    /// The total of the seat's blinds, bets and calls. The seat can win at most this much of each other
    /// seat's `bet`. Include antes here if a seat that posts a short ante may win only the amount that it
    /// matched.
    pub bet: u64,
    /// Chips that nobody has to match, such as a dead blind. They go to the main pot.
    pub dead: u64,
    /// Whether the seat folded.
    pub folded: bool,
}

/// A main pot or side pot: an amount of chips, and the seats that can win it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pot {
    chips: u64,
    /// A bit mask of the seats that can win this pot.
    seats: u32,
}

impl Pot {
    /// Returns the number of chips in the pot.
    pub fn chips(self) -> u64 {
        self.chips
    }

    /// Returns the seats that can win the pot, counted from 0.
    pub fn seats(self) -> impl Iterator<Item = usize> + Clone {
        seats_of(self.seats)
    }

    /// Returns true if more than one seat can win the pot.
    pub fn is_contested(self) -> bool {
        !self.seats.is_power_of_two()
    }
}

/// An error from building or dividing pots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PotError {
    /// Every seat folded, or there are no seats.
    NobodyLeft,
    /// There are more than 32 seats.
    Seats(usize),
    /// The total number of chips overflows a `u64`.
    Overflow,
    /// A pot is contested, but none of its seats shows a hand.
    NoHand,
    /// The cards are not a valid deal for the game.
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
#[must_use]
pub struct Pots {
    pots: Vec<Pot>,
    uncalled: Option<(usize, u64)>,
    seats: usize,
    button: usize,
    chip: u64,
}

impl Pots {
    /// Builds the pots from each seat's stake, after setting aside any uncalled bet. Seats are in clockwise
    /// order, and the last seat has the button.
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

        // The bet of each seat that has not folded sets a level. Each pot holds the chips bet between one
        // level and the next.
        let (mut pots, mut taken, mut least) = (Vec::new(), 0, 0);
        let still_in = || stakes.iter().enumerate().filter(|(_, stake)| !stake.folded);
        let levels = || still_in().map(|(seat, stake)| (seat, stake.bet.min(called)));
        while let Some(level) = levels().map(|(_, level)| level).filter(|&level| level >= least).min() {
            let below: u64 = stakes.iter().map(|stake| stake.dead + stake.bet.min(level)).sum();
            let seats = levels().map(|(seat, own)| u32::from(own >= level) << seat).sum();
            pots.push(Pot { chips: below - taken, seats });
            (taken, least) = (below, level + 1);
        }
        // A seat that folded may have bet more than every remaining seat. The excess goes to the last pot.
        pots.last_mut().ok_or(PotError::NobodyLeft)?.chips += total - uncalled - taken;
        let uncalled = (uncalled > 0).then_some((top, uncalled));
        Ok(Pots { pots, uncalled, seats: stakes.len(), button: stakes.len() - 1, chip: 1 })
    }

    /// Puts the button at `seat`, counted from 0. Odd chips go to the winners one each, starting left of the button.
    pub fn button(self, seat: usize) -> Pots {
        Pots { button: seat % self.seats, ..self }
    }

    /// Sets the smallest chip in play, which is never split. By default it is 1.
    pub fn chip(self, chip: u64) -> Pots {
        Pots { chip: chip.max(1), ..self }
    }

    /// Adds bonus chips from the house to the main pot.
    pub fn with_bonus(mut self, chips: u64) -> Result<Pots, PotError> {
        self.total().checked_add(chips).ok_or(PotError::Overflow)?;
        self.pots[0].chips += chips;
        Ok(self)
    }

    /// Deducts the house's fee (the rake) from the pots in proportion to their sizes, rounded down to whole
    /// chips. The remainder of the fee comes from the main pot first.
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

    /// Returns the seat whose bet was not called in full, and the chips returned to it. These chips are not in any pot.
    pub fn uncalled(&self) -> Option<(usize, u64)> {
        self.uncalled
    }

    /// Returns an iterator over the main pot and then each side pot.
    pub fn iter(&self) -> impl Iterator<Item = Pot> + Clone {
        self.pots.iter().copied()
    }

    /// Returns each pot as its own `Pots`, so that it can be divided separately.
    pub fn each(&self) -> impl Iterator<Item = Pots> {
        self.iter().map(|pot| Pots { pots: vec![pot], uncalled: None, ..*self })
    }

    /// Returns the total number of chips in all the pots.
    pub fn total(&self) -> u64 {
        self.iter().map(Pot::chips).sum()
    }

    /// Divides the pots, and returns the chips that each seat wins.
    ///
    /// A seat with no cards in `holes` can only win an uncontested pot. Each pot is split equally among the
    /// `boards`, and any odd chip goes to the first board. In stud and draw, `boards` may be empty.
    ///
    /// In hi-lo, each board's share is then halved if a seat that can win the pot has a low, and any odd chip
    /// goes to the high hand.
    ///
    /// Other odd chips go to the winners one each, starting left of the button. In stud they go in order of
    /// each winner's highest card, or lowest card for a low, with suits breaking ties.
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

    /// Splits `chips` into `parts` shares and returns the share at index `place`. The shares are as equal as
    /// whole chips allow, and the larger ones come first.
    fn part(&self, chips: u64, parts: usize, place: usize) -> u64 {
        if parts == 1 {
            return chips;
        }
        let even = chips / self.chip / parts as u64 * self.chip;
        let odd = (chips - even * parts as u64).saturating_sub(self.chip.saturating_mul(place as u64));
        even + odd.min(self.chip)
    }

    /// Splits `chips` among `winners` and adds the shares to `won`. Odd chips go first to the seat with the
    /// greatest `claim`, and ties are broken clockwise from the left of the button.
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

/// The hands shown at showdown, scored against one board.
struct Showing<'a> {
    game: Game,
    holes: &'a [Hand],
    /// Each seat's score, indexed by `HIGH` or `LOW` and then by seat.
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

    /// Returns a bit mask of the seats in `pot` that have the best hand for `half`, or 0 if none has a hand.
    fn best(&self, half: usize, pot: Pot) -> u32 {
        let scores = &self.scores[half];
        let best = pot.seats().filter_map(|seat| scores[seat].if_any()).max();
        pot.seats().map(|seat| u32::from(Some(scores[seat]) == best) << seat).sum()
    }

    /// Returns a function that gives each seat's priority for an odd chip, based on its cards. In a game with
    /// a button, every seat's priority is 0.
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
