use croupier_core::game::Game;

use crate::formats::histories::{AcpcGame, SeenHands};
use crate::formats::{self, Columns, Event, Notation, OnError, Reading, Request, Schema, Survey};
use crate::input::{Access, FileError, Input};
use crate::run::Run;

/// A list of inputs that are read in order, with the settings for reading them. Its methods run jobs on them.
///
/// ```
/// use croupier::{Corpus, Format, Input, Records, Rules};
///
/// let deals = Input::Reader(Box::new("AhKs|7d2c/Jc9s2h5dQh\nAhKs|AdKc/2c3d4h\n".as_bytes()));
/// let mut winners = Vec::new();
/// let totals = Corpus::new(Rules::Standard, [deals]).showdown(Records::new(&mut winners, Format::Text))?;
/// assert_eq!((totals.wins, totals.splits, &winners[..]), (vec![0, 1], 1, &b"2\n1,2\n"[..]));
/// # Ok::<(), croupier::FileError>(())
/// ```
#[must_use]
pub struct Corpus<'a> {
    pub(crate) inputs: Vec<Input>,
    pub(crate) reading: Reading,
    pub(crate) access: Access,
    pub(super) listener: Box<dyn Fn(Event<'_>) + Send + Sync + 'a>,
}

impl<'a> Corpus<'a> {
    /// Creates a corpus with the default settings: it parses whole lines, assumes one deck, uses every core and
    /// stops at the first bad line. If `game` is just [`Rules`](crate::Rules), each line's game is inferred
    /// from its numbers of cards. Jobs that have no choice of game use only the rules of `game`.
    pub fn new(game: impl Into<Game>, inputs: impl IntoIterator<Item = impl Into<Input>>) -> Corpus<'a> {
        let inputs = inputs.into_iter().map(Into::into).collect();
        Corpus {
            inputs,
            reading: Reading { seen_hands: Some(SeenHands::new()), ..Reading::new(game) },
            access: Access::new(&Run::new()),
            listener: Box::new(|_| {}),
        }
    }

    /// Sets the threads, cancellation and progress callback. Progress is measured in bytes.
    pub fn run(mut self, run: &Run) -> Self {
        self.access.run = run.clone();
        self
    }

    /// Reads cards from only these fields of a table.
    pub fn columns(mut self, columns: Option<Columns>) -> Self {
        self.reading.columns = columns;
        self
    }

    /// Sets the field delimiter of a table. By default it is detected from the first lines.
    pub fn delimiter(mut self, delimiter: Option<u8>) -> Self {
        self.reading.delimiter = delimiter;
        self
    }

    /// Skips the first `count` lines of each input, whatever they hold. This turns off header detection.
    pub fn skip_lines(mut self, count: impl Into<Option<u64>>) -> Self {
        self.reading.skip_lines = count.into();
        self
    }

    /// Lets a card be in two hands of one deal.
    pub fn multi_deck(mut self, allowed: bool) -> Self {
        self.reading.multi_deck = allowed;
        self
    }

    /// Sets how cards are written.
    pub fn notation(mut self, notation: Notation) -> Self {
        self.reading.notation = notation;
        self
    }

    /// Sets the game of any ACPC log. Without it, the competition's order of play and equal stacks are assumed,
    /// and the blinds are worked out from the log.
    pub fn acpc_game(mut self, game: Option<AcpcGame>) -> Self {
        self.reading.acpc_game = game;
        self
    }

    /// Counts every hand of a history, even one with the same site and number as an earlier hand.
    pub fn keep_copies(mut self, keep: bool) -> Self {
        self.reading.seen_hands = (!keep).then(|| self.reading.seen_hands.unwrap_or_default());
        self
    }

    /// Treats the hands in `seen` as already read, and adds each hand that is read to `seen`.
    pub fn seen_hands(mut self, seen: &SeenHands) -> Self {
        self.reading.seen_hands = Some(seen.clone());
        self
    }

    /// Sets what to do about a bad line. For hand histories, this also applies to a file that cannot be read.
    pub fn on_error(mut self, on_error: OnError) -> Self {
        self.reading.on_error = on_error;
        self
    }

    /// Maps files into memory, which is faster. It is off by default, because the system ends a
    /// process with SIGBUS if a file that it has mapped shrinks.
    pub fn map_files(mut self, map: bool) -> Self {
        self.access.map = map;
        self
    }

    /// Sets a callback for events such as headers and bad lines. It receives them one at a time, in input order.
    pub fn on_event(self, hear: impl Fn(Event<'_>) + Send + Sync + 'a) -> Self {
        Corpus { listener: Box::new(hear), ..self }
    }

    /// Sets how errors name a setting that they suggest, such as `multi_deck` or `notation=ids`. `spell`
    /// returns the name by which your users know the setting.
    pub fn spell_settings(mut self, spell: fn(&str) -> String) -> Self {
        self.reading.spell_setting = spell;
        self
    }

    /// Returns how the first input can be judged in [parts](Input::Part), or `None` if it must be read whole.
    pub fn survey(self) -> Result<Option<Survey>, FileError> {
        let request = Request::new(Schema::TWO_HANDS, &self.reading, &*self.listener);
        let access = Access::new(&self.access.run.threads(1));
        self.inputs.into_iter().next().map_or(Ok(None), |input| formats::survey(input, &access, &request))
    }
}
