//! What a record must be. A job states that as data, so no format has to know which job it serves.

/// The form of the records that a job takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schema {
    /// How many seats each record has, if that is fixed. Two seats are two hands of five with no board.
    pub seats: Option<usize>,
    /// Whether a seat may be a range or only some of its cards, and the board unfinished.
    pub has_ranges: bool,
    /// Whether records are cards in the order dealt. All have the first one's shape, which need be no game's.
    pub is_as_dealt: bool,
    pub histories: HistoryPart,
}

/// How much of a hand history makes a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryPart {
    /// Histories are refused.
    Nothing,
    /// Each hand of an ACPC log is a showdown.
    Showdown,
    /// Each hand of an ACPC log is its hole cards, and a hand of any other history is whole.
    Cards,
    /// Each hand is whole, and no other input is read.
    Whole,
}

impl Schema {
    const SEATS: Schema =
        Schema { seats: None, has_ranges: false, is_as_dealt: false, histories: HistoryPart::Nothing };
    pub const ONE_HAND: Schema = Schema { seats: Some(1), ..Schema::SEATS };
    pub const TWO_HANDS: Schema = Schema { seats: Some(2), ..Schema::SEATS };
    pub const SHOWDOWN: Schema = Schema { histories: HistoryPart::Showdown, ..Schema::SEATS };
    pub const SPOT: Schema = Schema { has_ranges: true, ..Schema::SEATS };
    pub const DEAL: Schema = Schema { is_as_dealt: true, histories: HistoryPart::Cards, ..Schema::SEATS };
    pub const HISTORY: Schema = Schema { histories: HistoryPart::Whole, ..Schema::SEATS };

    /// Whether a folder stands for the histories in it.
    pub fn takes_folders(self) -> bool {
        matches!(self.histories, HistoryPart::Cards | HistoryPart::Whole)
    }
}
