use croupier_core::game::Game;

/// Tracks whether all lines so far are of the same game.
#[derive(Clone, Copy, Default)]
pub struct GamesSeen {
    first: Option<Game>,
    are_mixed: bool,
}

impl GamesSeen {
    /// Creates the initial state for a job whose requested game is `asked`.
    pub fn new(asked: Game) -> GamesSeen {
        GamesSeen { first: (!asked.is_guessed()).then_some(asked), are_mixed: false }
    }

    pub fn extend(&mut self, games: impl IntoIterator<Item = Game>) {
        games
            .into_iter()
            .for_each(|game| self.are_mixed |= self.first.get_or_insert(game).name() != game.name());
    }

    pub fn join(&mut self, other: GamesSeen) {
        self.extend(other.first);
        self.are_mixed |= other.are_mixed;
    }

    pub fn only(self) -> Option<Game> {
        self.first.filter(|_| !self.are_mixed)
    }
}
