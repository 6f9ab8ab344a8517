/// The look of a fixed-width line: where its cards stand, and what stands between them.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// A line of this kind, with its line end. Whatever its cards are does not matter.
    pub line: Vec<u8>,
    /// Where each card's rank stands. Its suit is the next byte.
    pub cards: Vec<usize>,
}
