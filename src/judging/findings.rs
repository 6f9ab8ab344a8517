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
    /// Likewise, with the two players changing places.
    pub(super) ruled_out_swapped: [bool; RULE_SETS],
}

impl<D> Default for Findings<D> {
    fn default() -> Self {
        Findings {
            checked: 0,
            errors: 0,
            differences: 0,
            first: Vec::new(),
            ruled_out: [false; _],
            ruled_out_swapped: [true; _],
        }
    }
}

/// What would make every result right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub rules: Rules,
    /// Whether the two players would change places.
    pub is_swapped: bool,
}

impl<D> Findings<D> {
    /// The likeliest, for results that were checked under `rules`. Lowball looks like swapped players, but is rarer.
    pub fn explanation(&self, rules: Rules) -> Option<Explanation> {
        let fitting = |is_swapped: bool, ruled_out: [bool; RULE_SETS]| {
            let fitting = Rules::ALL.iter().filter(move |&&rules| !ruled_out[rules as usize]);
            fitting.map(move |&rules| Explanation { rules, is_swapped })
        };
        let found = fitting(false, self.ruled_out).chain(fitting(true, self.ruled_out_swapped));
        found.filter(|_| self.differences > 0).min_by_key(|found| {
            (found.rules.is_lowball() != rules.is_lowball(), found.is_swapped, found.rules != rules)
        })
    }
}
