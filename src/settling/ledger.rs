//! Builds a hand's pots from its bets, and finds what each seat takes from them by the rules and by the log.

use std::fmt::Display;

use arrayvec::ArrayVec;
use croupier_core::cards::Hand;
use croupier_core::game::{Game, Pots, Stake};
use itertools::Itertools;

use super::Status;
use super::fees::FeeLimit;
use crate::formats::histories::{Amount, History, MOST_SEATS, Seat, Stated, known};

/// The currencies whose smallest coin is a whole unit.
const WITHOUT_CENTS: [&str; 6] = ["JPY", "KRW", "VND", "CLP", "ISK", "PYG"];

/// An amount for each seat.
pub type Amounts = ArrayVec<Amount, MOST_SEATS>;

/// The status and reason that stop a hand's settlement early, because the hand differs or is unsettled.
pub struct SettleFailure(pub Status, pub String);

pub fn differs(reason: impl Display) -> SettleFailure {
    SettleFailure(Status::Differs, reason.to_string())
}

pub fn unsettled(reason: impl Display) -> SettleFailure {
    SettleFailure(Status::Unsettled, reason.to_string())
}

/// A hand whose bets have been made into pots.
pub struct Ledger<'a> {
    pub hand: &'a History,
    /// The pots before fees, in millionths of a currency unit or chip.
    pub pots: Pots,
    pub fees: Amount,
}

/// The cards that decide a hand. A seat's hole cards are empty unless it contests a pot.
pub struct Shown {
    pub holes: ArrayVec<Hand, MOST_SEATS>,
    pub boards: Vec<Hand>,
}

/// What each seat should take from the pots.
pub struct Owed {
    /// The shares after fees. They are in whole chips, unless the hand allows fractions of a chip.
    pub after_fees: Amounts,
    /// The shares before fees, in whole chips.
    pub in_chips: Amounts,
    /// The exact shares before fees, not rounded to whole chips.
    pub exactly: Amounts,
    pub chip: Amount,
}

impl<'a> Ledger<'a> {
    pub fn new(hand: &'a History) -> Result<Ledger<'a>, SettleFailure> {
        Ledger::after_mucks(hand, &hand.mucked)
    }

    pub fn after_mucks(hand: &'a History, mucked: &[usize]) -> Result<Ledger<'a>, SettleFailure> {
        if hand.seats.iter().map(|seat| seat.put_in()).sum::<Amount>() > Amount::MOST {
            return Err(differs(format_args!("the pot is over {}", Amount::MOST)));
        }
        let has_short_ante = || hand.seats.iter().any(|seat| seat.bet == Amount::ZERO && seat.is_all_in());
        let are_antes_matched = hand.trims_antes && has_short_ante();
        let stakes = hand.seats.iter().map(|seat| {
            let bet = if are_antes_matched { seat.bet + seat.ante } else { seat.bet };
            Stake { bet: chips(bet), dead: chips(seat.put_in() - bet), folded: seat.folded }
        });
        let mut stakes: ArrayVec<_, MOST_SEATS> = stakes.collect();
        // A muck counts as a fold, unless that would leave a pot with no seat in it.
        for &seat in mucked {
            let covers = |(other, stake): (usize, &Stake)| {
                other != seat && !stake.folded && stake.bet >= stakes[seat].bet
            };
            stakes[seat].folded = stakes.iter().enumerate().any(covers);
        }
        let pots = Pots::new(&stakes).and_then(|pots| pots.with_bonus(chips(hand.bonus))).map_err(differs)?;
        let pots = pots.button(hand.button.unwrap_or(stakes.len() - 1));
        Ok(Ledger { hand, pots, fees: hand.fees.unwrap_or_default() })
    }

    pub fn is_contested(&self) -> bool {
        self.pots.iter().any(|pot| pot.is_contested())
    }

    /// Whether the log stops while a seat could still bet or fold.
    pub fn is_betting(&self) -> bool {
        self.is_contested() && !self.hand.has_showdown && !self.hand.is_street_over()
    }

    pub fn uncalled(&self, seat: usize) -> Amount {
        self.pots.uncalled().filter(|&(own, _)| own == seat).map_or(Amount::ZERO, |(_, chips)| amount(chips))
    }

    /// Returns what each seat takes from the pots according to the log, or `None` if the log states no result.
    pub fn paid(&self) -> Option<Amounts> {
        let History { seats, result, fees, .. } = self.hand;
        // Some logs leave out the uncalled bet, and some count it as collected.
        let is_return_stated = || {
            let collected: Amount = seats.iter().map(|seat| seat.stated).sum();
            let put_in: Amount = seats.iter().map(|seat| seat.put_in()).sum();
            seats.iter().any(|seat| seat.returned != Amount::ZERO)
                || collected + fees.unwrap_or_default() == put_in
        };
        let is_return_stated = *result == Stated::Collected && is_return_stated();
        let paid = seats.iter().enumerate().map(|(number, seat)| match result {
            Stated::Net => seat.stated + seat.put_in() - self.uncalled(number),
            _ if is_return_stated => seat.stated + seat.returned - self.uncalled(number),
            _ => seat.stated,
        });
        (*result != Stated::Nothing).then(|| paid.collect())
    }

    /// Returns each seat's net win or loss, given the amounts `taken` from the pots.
    pub fn net(&self, taken: &[Amount]) -> Amounts {
        let seats = self.hand.seats.iter().zip(taken).enumerate();
        seats
            .map(|(number, (seat, &taken))| {
                seat.after_cash_out(taken) + seat.insurance + self.uncalled(number) - seat.put_in()
            })
            .collect()
    }

    /// Treats a shortfall in the payouts as the fee, if the log states no fee and the game may have one.
    pub fn find_fee(&mut self, paid: &[Amount], limit: FeeLimit) {
        let (hand, pot) = (self.hand, amount(self.pots.total()));
        let shortfall = pot - paid.iter().copied().sum();
        if hand.fees.is_none()
            && limit.allows_unstated(hand)
            && !hand.seats.iter().any(Seat::has_sold_its_share)
            && shortfall > self.rounding()
            && limit.allows(shortfall, pot)
        {
            self.fees = shortfall;
        }
    }

    /// Returns the largest total error from rounding every seat's amount to six decimals.
    pub fn rounding(&self) -> Amount {
        Amount(self.hand.seats.len() as i64)
    }

    pub fn shown(&self, game: Game) -> Result<Shown, SettleFailure> {
        let (hand, mut holes) = (self.hand, ArrayVec::from_iter(self.hand.seats.iter().map(|_| Hand::EMPTY)));
        let Some(main) = self.pots.iter().find(|pot| pot.is_contested()) else {
            return Ok(Shown { holes, boards: Vec::new() });
        };
        let shared = hand.board_size();
        let hole = game.usual_hole(shared);
        let board = game.whole_board(hole);
        if shared < board || hand.boards.iter().any(|cards| cards.len() < board) {
            return Err(unsettled("the hand stops before the board is complete"));
        }
        if hand.boards.iter().any(|cards| cards.contains(&None)) {
            return Err(unsettled("a card of the board is not shown"));
        }
        for seat in main.seats().filter(|seat| !hand.mucked.contains(seat)) {
            holes[seat] = known(&hand.seats[seat].hole);
            if holes[seat].len() < hole {
                return Err(unsettled(format_args!("the cards of {} are not all shown", hand.name(seat))));
            }
        }
        Ok(Shown { holes, boards: hand.boards.iter().map(|cards| known(cards)).collect() })
    }

    /// Works out what each seat is owed. If `paid` matches a split made with a larger chip than the hand's amounts
    /// imply, that split is used.
    pub fn owed(&self, game: Game, shown: &Shown, paid: Option<&[Amount]>) -> Result<Owed, SettleFailure> {
        let divide = |pots: &Pots| shown.divide(game, pots);
        let exactly = divide(&self.pots)?;
        // With one winner, there are no odd chips to assign.
        if let Ok(winner) = exactly.iter().positions(|&won| won > Amount::ZERO).exactly_one() {
            let mut after_fees = exactly.clone();
            after_fees[winner] = (exactly[winner] - self.fees).max(Amount::ZERO);
            return Ok(Owed { after_fees, in_chips: exactly.clone(), exactly, chip: Amount::ZERO });
        }
        let (chip, fees) = (self.smallest_chip(), chips(self.fees));
        let in_chips = |chip: Amount| self.pots.clone().chip(chips(chip));
        let mut after_fees =
            divide(&if self.hand.splits_chips { self.pots.clone() } else { in_chips(chip) }.less_fee(fees))?;
        if let Some(paid) = paid.filter(|&paid| *paid != *after_fees && !self.hand.splits_chips) {
            let mut others = self.larger_chips(chip).flat_map(|chip| divide(&in_chips(chip).less_fee(fees)));
            after_fees = others.find(|shares| **shares == *paid).unwrap_or(after_fees);
        }
        Ok(Owed { after_fees, in_chips: divide(&in_chips(chip))?, exactly, chip })
    }

    /// Returns whether every amount in the hand is a multiple of `chip`.
    fn can_be_played_with(&self, chip: Amount) -> bool {
        let of_seat =
            |seat: &Seat| [seat.stack.unwrap_or_default(), seat.ante, seat.blind, seat.put_in(), seat.stated];
        self.hand.seats.iter().flat_map(of_seat).chain([self.fees]).all(|amount| amount.0 % chip.0 == 0)
    }

    /// Infers the table's smallest chip. It is a cent if the currency has cents or any amount has a fraction, and a
    /// whole unit otherwise. It is a smaller power of ten if some amount is finer than a cent.
    fn smallest_chip(&self) -> Amount {
        let currency = self.hand.currency.as_str();
        let whole = (currency.is_empty() || WITHOUT_CENTS.contains(&currency)).then_some(Amount::ONE);
        let mut sizes = whole.into_iter().chain([Amount::CENT, Amount(1000), Amount(100), Amount(10)]);
        sizes.find(|&chip| self.can_be_played_with(chip)).unwrap_or(Amount(1))
    }

    /// Returns the usual denominations (1, 5 or 25 times a power of ten) that the hand could have been played with,
    /// above `smallest` and up to the big blind.
    fn larger_chips(&self, smallest: Amount) -> impl Iterator<Item = Amount> {
        let powers = (0..16).map(|power| 10i64.pow(power));
        let denominations = powers.flat_map(|power| [1, 5, 25].map(|digits| Amount(digits * power)));
        denominations.filter(move |&chip| {
            chip > smallest && chip <= self.hand.big_blind && self.can_be_played_with(chip)
        })
    }
}

impl Shown {
    /// Returns what each seat takes from `pots`.
    pub fn divide(&self, game: Game, pots: &Pots) -> Result<Amounts, SettleFailure> {
        Ok(pots.divide(game, &self.holes, &self.boards).map_err(differs)?.into_iter().map(amount).collect())
    }
}

pub fn chips(amount: Amount) -> u64 {
    amount.0.max(0) as u64
}

pub fn amount(chips: u64) -> Amount {
    Amount(chips as i64)
}

pub fn apart(first: Amount, second: Amount) -> Amount {
    (first - second).max(second - first)
}
