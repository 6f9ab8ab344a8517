//! Finds the seats, streets and cards that a question names, in the layout of a deal.

use croupier_core::game::{Game, Seating, Stage};

use super::Compiler;
use crate::output::counted;
use crate::questions::error::Mistake;
use crate::questions::language::{Expression, Form, Street};
use crate::questions::plan::{Places, places_of};

/// Returns whether the game is hold'em or Omaha.
pub fn has_flop(game: Game) -> bool {
    game.whole_board(game.usual_hole(0)) > 1
}

impl Compiler<'_> {
    pub(super) fn seat(&self, seat: &Expression) -> Result<usize, Mistake> {
        let seats = self.plan.seating.seats;
        match seat.form {
            Form::Seat(Some(named)) if named < seats => Ok(named),
            Form::Seat(None) => Ok(self.p),
            _ => Err(Mistake::new(seat.at, format!("the deal has only {}", counted(seats as u64, "seat")))),
        }
    }

    /// Returns the stage of the street among `arguments`, or the last stage if there is none.
    pub(super) fn stage(&self, arguments: &[Expression]) -> Result<Stage, Mistake> {
        let seating @ Seating { game, hole, board, .. } = self.plan.seating;
        let named = arguments.iter().find_map(|argument| match argument.form {
            Form::Street(street) => Some((argument.at, street)),
            _ => None,
        });
        let Some((at, street)) = named else { return Ok(seating.last_stage()) };
        let cause = match street {
            Street::Board if board > 0 => return Ok(seating.last_stage()),
            Street::Shared(cards) if has_flop(game) && cards <= board => {
                return Ok(Stage { hole, board: cards });
            }
            Street::Stud(cards) if game.is_stud() && cards <= hole + board => {
                return Ok(Stage { hole: hole.min(cards), board: cards.saturating_sub(hole) });
            }
            Street::Shared(_) if has_flop(game) => format!("the board does not reach the {}", street.name()),
            Street::Stud(_) if game.is_stud() => format!("the deal does not reach {} street", street.name()),
            Street::Stud(_) if has_flop(game) => format!("the streets of {game} are flop, turn and river"),
            _ if game.is_stud() => {
                format!("{game} has no {}; its streets are third to seventh", street.name())
            }
            _ => format!("{game} has no board and no streets"),
        };
        Err(Mistake::new(at, cause))
    }

    /// Returns the stage after one more card, if the game deals one.
    pub(super) fn next_stage(&self, Stage { hole, board }: Stage) -> Option<Stage> {
        let game = self.plan.seating.game;
        let has_more =
            if has_flop(game) { board < game.whole_board(hole) } else { game.is_stud() && hole + board < 7 };
        has_more.then_some(Stage { hole, board: board + 1 })
    }

    /// Returns the positions of a seat's own cards, and those of the board.
    pub(super) fn hand_places(&self, seat: usize, stage: Stage) -> [Places; 2] {
        [self.plan.seating.hole_at(seat, stage), self.plan.seating.board_at(stage)].map(places_of)
    }

    /// Returns the positions of the cards that `cards` names, of those that are dealt by `stage`.
    pub(super) fn places(&self, cards: &Expression, stage: Stage) -> Result<Places, Mistake> {
        match cards.form {
            Form::Seat(_) => Ok(self.hand_places(self.seat(cards)?, stage)[0]),
            Form::Street(_) => {
                let board = self.stage(std::slice::from_ref(cards))?.board.min(stage.board);
                let places = self.hand_places(0, Stage { board, ..stage })[1];
                if places == 0 {
                    Err(Mistake::new(cards.at, "there is no board by then"))
                } else {
                    Ok(places)
                }
            }
            _ => cards.operands.iter().try_fold(0, |all, part| Ok(all | self.places(part, stage)?)),
        }
    }
}
