//! Parses the ACPC server's `.game` files.

use croupier_core::cards::sizes::{BOARD, HOLDEM_HOLE, SEATS};
use croupier_core::quote::excerpt;

use super::super::spanning::decoded;
use super::super::{Amount, FixedLimit, Limit, STREETS};
use crate::input::{Access, BadLine, FileError, Input, Uncut, lines};
use crate::run::Run;

const MOST_SEATS: usize = SEATS.most;
pub const ROUNDS: usize = 4;
/// The maximum length of a game definition in bytes.
const LONGEST: usize = 64 << 10;

/// The ACPC server's definition of a game: its blinds, stacks, raises and order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AcpcGame {
    /// The number of seats, or `None` for the competition's game, which allows any number.
    pub(super) seats: Option<usize>,
    /// Each seat's blind. In the competition's game, these are the small blind and then the big blind.
    pub(super) blinds: [Amount; MOST_SEATS],
    /// The small and the big blind.
    pub(super) stakes: [Amount; 2],
    pub(super) stacks: [Option<Amount>; MOST_SEATS],
    pub(super) limit: Limit,
    /// The most bets and raises in each round.
    caps: [u8; STREETS],
    /// The size of a raise that states no amount, for each round.
    pub(super) raises: [Amount; STREETS],
    /// The seat that acts first in each round, counted from 0.
    pub(super) openers: [usize; ROUNDS],
    /// Whether the game has the deck, hole cards and board of hold'em.
    pub(super) is_holdem: bool,
}

impl AcpcGame {
    const EMPTY: AcpcGame = AcpcGame {
        seats: None,
        blinds: [Amount::ZERO; _],
        stakes: [Amount::ZERO; _],
        stacks: [None; _],
        limit: Limit::Unknown,
        caps: [u8::MAX; _],
        raises: [Amount::ZERO; _],
        openers: [0; _],
        is_holdem: true,
    };

    pub(super) fn competition(small: Amount, big: Amount, is_fixed_limit: bool) -> AcpcGame {
        let fixed = FixedLimit::online([big, big + big], 2, true);
        let limit = if is_fixed_limit { Limit::Fixed(fixed) } else { Limit::No };
        let mut game = AcpcGame { raises: fixed.bets, stakes: [small, big], limit, ..AcpcGame::EMPTY };
        [game.blinds[0], game.blinds[1]] = [small, big];
        game
    }

    /// Returns the blind that `seat` posts. Heads-up, the competition's game reverses the blinds.
    pub(super) fn blind(&self, seat: usize, seats: usize) -> Amount {
        self.blinds[if self.seats.is_none() && seats == 2 { 1 - seat } else { seat }]
    }

    /// Returns the seat that acts first in `round`. Preflop in the competition's game, that is the seat after
    /// the big blind.
    pub(super) fn opener(&self, round: usize, seats: usize) -> usize {
        if self.seats.is_none() && round == 0 { (seats - 1).min(2) } else { self.openers[round] }
    }

    /// Reads a `.game` file.
    pub fn read(input: impl Into<Input>) -> Result<AcpcGame, FileError> {
        let input = input.into();
        let (file, mut input) = (input.name(), Uncut::open(input, &Access::new(&Run::new()))?);
        input.peek(LONGEST);
        let (mut game, mut number) = (AcpcGame::EMPTY, 0);
        for line in lines::split(input.head()) {
            number += 1;
            let quoted = |cause| BadLine::new(&file, number, format_args!("{cause}: \"{}\"", excerpt(line)));
            let line = decoded(line).trim().to_ascii_lowercase();
            if line.starts_with("end gamedef") {
                break;
            }
            game.set(&line).map_err(quoted)?;
        }
        let big = game.blinds.into_iter().max().unwrap_or_default();
        game.stakes = [game.blinds.into_iter().filter(|&blind| blind < big).max().unwrap_or_default(), big];
        // The server plays fixed limit unless the definition says otherwise.
        if game.limit != Limit::No && game.raises[0] > Amount::ZERO {
            game.limit = Limit::Fixed(FixedLimit { bets: game.raises, caps: game.caps });
        }
        match game.seats {
            Some(seats) if game.openers.iter().all(|&opener| opener < seats) => Ok(game),
            Some(_) => {
                Err(BadLine::new(&file, number, "firstPlayer names a seat that the game does not have")
                    .into())
            }
            None => {
                Err(BadLine::new(&file, number.max(1), "this is not a game definition: it has no numPlayers")
                    .into())
            }
        }
    }

    fn set(&mut self, line: &str) -> Result<(), &'static str> {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let (key, values) =
            line.split_at(line.find(|mark: char| !mark.is_ascii_alphabetic()).unwrap_or(line.len()));
        let values = values.split([' ', '\t', '=']).filter(|value| !value.is_empty());
        let numbers: Vec<u32> = values
            .map(str::parse)
            .collect::<Result<_, _>>()
            .or(Err("expected a name, = and whole numbers"))?;
        let amounts = numbers.iter().map(|&chips| Amount(i64::from(chips) * Amount::ONE.0));
        let count = numbers.iter().map(|&count| count as usize).sum::<usize>();
        match key {
            "" | "gamedef" | "limit" | "numrounds" => {}
            "nolimit" => self.limit = Limit::No,
            "maxraises" => self
                .caps
                .iter_mut()
                .zip(numbers)
                .for_each(|(cap, most)| *cap = most.try_into().unwrap_or(u8::MAX)),
            "numplayers" if SEATS.allows(count) => self.seats = Some(count),
            "numplayers" => return Err("a game has 2 to 10 players"),
            "blind" => self.blinds.iter_mut().zip(amounts).for_each(|(blind, chips)| *blind = chips),
            "stack" => self.stacks.iter_mut().zip(amounts).for_each(|(stack, chips)| *stack = Some(chips)),
            "raisesize" => self.raises.iter_mut().zip(amounts).for_each(|(raise, chips)| *raise = chips),
            "firstplayer" if numbers.contains(&0) => return Err("players count from 1"),
            "firstplayer" => {
                self.openers.iter_mut().zip(numbers).for_each(|(opener, seat)| *opener = seat as usize - 1)
            }
            "numsuits" => self.is_holdem &= count == 4,
            "numranks" => self.is_holdem &= count == 13,
            "numholecards" => self.is_holdem &= HOLDEM_HOLE.allows(count),
            "numboardcards" => self.is_holdem &= count == BOARD.most,
            _ => return Err("this is not part of a game definition"),
        }
        Ok(())
    }
}
