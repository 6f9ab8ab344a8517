use crate::ranking::Rules;

/// How many differences a check shows one by one.
pub const SHOWN_DIFFERENCES: usize = 20;
pub const RULE_SETS: usize = Rules::ALL.len();

/// What came of checking another program's results.
#[derive(Clone, Debug)]
pub struct Findings<D> {
    /// The lines that call for a result.
    pub checked: u64,
    /// The bad lines passed over.
    pub errors: u64,
    pub differences: u64,
    pub first: Vec<D>,
    /// For each rule set, whether some result is wrong under it.
    pub(super) ruled_out: [bool; RULE_SETS],
}

impl<D> Default for Findings<D> {
    fn default() -> Self {
        Findings { checked: 0, errors: 0, differences: 0, first: Vec::new(), ruled_out: [false; _] }
    }
}

impl<D> Findings<D> {
    /// Another rule set, under which every result is right.
    pub fn explained_by(&self) -> Option<Rules> {
        Rules::ALL.iter().copied().find(|&rules| self.differences > 0 && !self.ruled_out[rules as usize])
    }
}
