//! Describes the records that a job accepts. This is data, so that no format has to know which job it serves.

/// The form of the records that a job takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schema {
    /// The number of seats in each record, if it is fixed. Two seats means two five-card hands with no board.
    pub seats: Option<usize>,
    /// Whether a seat may be a range or only some of its cards, and the board may be incomplete.
    pub has_ranges: bool,
    /// Whether records are cards in the order dealt. Every record must then have the shape of the first, but
    /// that shape need not match any game.
    pub is_as_dealt: bool,
    /// Whether a record that is not a table of seats is read as one seat's hand.
    pub takes_one_hand: bool,
    pub histories: HistoryPart,
}

/// The part of a hand history that becomes a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryPart {
    /// Histories are refused.
    Nothing,
    /// Each hand of an ACPC log is a showdown.
    Showdown,
    /// Each hand of an ACPC log gives its hole cards, and a hand of any other history is passed whole.
    Cards,
    /// Each hand is passed whole, for the cards that it shows.
    Shown,
    /// Each hand is passed whole, and inputs that are not hand histories are refused.
    Whole,
}

impl Schema {
    const SEATS: Schema = Schema {
        seats: None,
        has_ranges: false,
        is_as_dealt: false,
        takes_one_hand: false,
        histories: HistoryPart::Nothing,
    };
    pub const ONE_HAND: Schema = Schema { seats: Some(1), ..Schema::SEATS };
    pub const TWO_HANDS: Schema = Schema { seats: Some(2), ..Schema::SEATS };
    pub const SHOWDOWN: Schema = Schema { histories: HistoryPart::Showdown, ..Schema::SEATS };
    pub const ANY_SEATS: Schema = Schema { takes_one_hand: true, ..Schema::SEATS };
    pub const ANY_CARDS: Schema = Schema { histories: HistoryPart::Shown, ..Schema::ANY_SEATS };
    pub const SPOT: Schema = Schema { has_ranges: true, ..Schema::SEATS };
    pub const DEAL: Schema = Schema { is_as_dealt: true, histories: HistoryPart::Cards, ..Schema::SEATS };
    pub const HISTORY: Schema = Schema { histories: HistoryPart::Whole, ..Schema::SEATS };

    /// Returns whether the job accepts a folder as input, and reads the hand histories in it.
    pub fn takes_folders(self) -> bool {
        matches!(self.histories, HistoryPart::Cards | HistoryPart::Shown | HistoryPart::Whole)
    }
}
