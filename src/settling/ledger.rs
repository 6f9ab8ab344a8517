//! A hand's bets as pots, and what each seat takes from them: by the rules, and by the log.

use std::fmt::Display;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::Status;
use crate::cards::Hand;
use crate::formats::histories::{Amount, History, MOST_SEATS, Stated, known};
use crate::game::{Game, Pots, Stake};

/// Where a format cannot state a fee, a shortfall of up to this percentage of the pot is taken for one.
const MODEST_PERCENT: i64 = 15;

/// One for each seat.
pub type Amounts = ArrayVec<Amount, MOST_SEATS>;

/// Why a hand does not simply agree.
pub struct Halt(pub Status, pub String);

pub fn differs(reason: impl Display) -> Halt {
    Halt(Status::Differs, reason.to_string())
}

pub fn unsettled(reason: impl Display) -> Halt {
    Halt(Status::Unsettled, reason.to_string())
}

/// A hand whose bets have been made into pots.
pub struct Ledger<'a> {
    pub hand: &'a History,
    /// Before fees, in millionths.
    pub pots: Pots,
    pub fees: Amount,
}

/// The cards that decide a hand. A seat has none unless it contests a pot.
pub struct Shown {
    pub holes: ArrayVec<Hand, MOST_SEATS>,
    pub boards: Vec<Hand>,
}

/// What each seat should take from the pots.
pub struct Owed {
    /// In whole chips, unless the hand splits them.
    pub after_fees: Amounts,
    /// Before fees.
    pub in_chips: Amounts,
    /// Before fees, and with no odd chips.
    pub exactly: Amounts,
    pub chip: Amount,
}

impl<'a> Ledger<'a> {
    pub fn new(hand: &'a History) -> Result<Ledger<'a>, Halt> {
        Ledger::after_mucks(hand, &hand.mucked)
    }

    pub fn after_mucks(hand: &'a History, mucked: &[usize]) -> Result<Ledger<'a>, Halt> {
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
        // To muck is to fold, but for a pot that no other seat is left in.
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

    pub fn uncalled(&self, seat: usize) -> Amount {
        self.pots.uncalled().filter(|&(own, _)| own == seat).map_or(Amount::ZERO, |(_, chips)| amount(chips))
    }

    /// What each seat takes from the pots by the log, if that has a result.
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

    /// What each seat wins or loses if it takes so much from the pots.
    pub fn net(&self, taken: &[Amount]) -> Amounts {
        let seats = self.hand.seats.iter().zip(taken).enumerate();
        seats
            .map(|(number, (seat, &taken))| {
                let taken = seat.cashed_out.map_or(taken, |cash| cash + seat.stated);
                taken + seat.insurance + self.uncalled(number) - seat.put_in()
            })
            .collect()
    }

    pub fn find_fee(&mut self, paid: &[Amount]) {
        let pot = amount(self.pots.total());
        let shortfall = pot - paid.iter().copied().sum();
        if self.hand.fees.is_none()
            && shortfall > self.rounding()
            && shortfall.0 <= pot.0 / 100 * MODEST_PERCENT
        {
            self.fees = shortfall;
        }
    }

    /// What rounding to six decimals can come to, over all the seats.
    pub fn rounding(&self) -> Amount {
        Amount(self.hand.seats.len() as i64)
    }

    pub fn shown(&self, game: Game) -> Result<Shown, Halt> {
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

    pub fn owed(&self, game: Game, Shown { holes, boards }: &Shown) -> Result<Owed, Halt> {
        let divide = |pots: &Pots| -> Result<Amounts, Halt> {
            Ok(pots.divide(game, holes, boards).map_err(differs)?.into_iter().map(amount).collect())
        };
        let exactly = divide(&self.pots)?;
        // With one winner there is nothing odd to place.
        if let Ok(winner) = exactly.iter().positions(|&won| won > Amount::ZERO).exactly_one() {
            let mut after_fees = exactly.clone();
            after_fees[winner] = (exactly[winner] - self.fees).max(Amount::ZERO);
            return Ok(Owed { after_fees, in_chips: exactly.clone(), exactly, chip: Amount::ZERO });
        }
        let chip = self.smallest_chip();
        let in_chips = self.pots.clone().chip(chips(chip));
        let after_fees =
            if self.hand.splits_chips { &self.pots } else { &in_chips }.clone().less_fee(chips(self.fees));
        Ok(Owed { after_fees: divide(&after_fees)?, in_chips: divide(&in_chips)?, exactly, chip })
    }

    /// A cent where there is a currency or any fraction, unless some amount is finer than that.
    fn smallest_chip(&self) -> Amount {
        let History { seats, currency, .. } = self.hand;
        let amounts =
            seats.iter().flat_map(|seat| [seat.stack.unwrap_or_default(), seat.put_in(), seat.stated]);
        let whole = currency.is_empty().then_some(Amount::ONE);
        let sizes = whole.into_iter().chain([Amount::CENT, Amount(1000), Amount(100), Amount(10)]);
        let mut fitting =
            sizes.filter(|chip| amounts.clone().chain([self.fees]).all(|amount| amount.0 % chip.0 == 0));
        fitting.next().unwrap_or(Amount(1))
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
