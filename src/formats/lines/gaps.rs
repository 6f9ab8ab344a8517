//! Tracks the separators between cards. A change of separator, as in `Ah Ks,7d 2c`, divides the cards into groups.

/// The separators of one line, as bit masks. Bit `i` of each mask is the position before card `i`.
#[derive(Clone, Copy, Default)]
pub struct Gaps {
    /// For each of [`GAP_BYTES`], the positions where it occurs.
    once: [u64; 4],
    /// For each separator, the positions where it occurs twice or more.
    twice: [u64; 4],
}

/// The separators, from weakest to strongest. A gap that holds several of them counts as the strongest.
const GAP_BYTES: [u8; 4] = *b" \t,;";
const SPACE: usize = 0;

impl Gaps {
    /// Records the separator `byte` before card `place`. Any other white space counts as a space.
    #[inline(always)]
    pub fn add(&mut self, byte: u8, place: usize) {
        let kind = GAP_BYTES.iter().position(|&gap| gap == byte).unwrap_or(SPACE);
        self.twice[kind] |= self.once[kind] & 1 << place;
        self.once[kind] |= 1 << place;
    }

    /// Returns the positions where groups begin among the first `cards` cards.
    ///
    /// A group begins at each gap that differs from the first gap, unless that leaves a group of one card.
    /// Otherwise groups begin at the delimiters, if there is only one or the first gap has none.
    #[inline]
    pub fn cuts(&self, cards: usize) -> u64 {
        let [spaces, tabs, commas, semicolons] = self.once.map(|places| places & between(cards));
        let delimiters = tabs | commas | semicolons;
        let named = [semicolons, commas & !semicolons, tabs & !commas & !semicolons, spaces & !delimiters];
        let like_the_first = named.into_iter().find(|places| places & 1 << 1 != 0).unwrap_or(0);
        match unless_one_is_alone((spaces | delimiters) & !like_the_first, cards) {
            0 if (delimiters.is_power_of_two() || delimiters & 1 << 1 == 0) && cards > 2 => delimiters,
            cuts => cuts,
        }
    }

    /// Like [`Gaps::cuts`], but splits at runs of spaces. They are weaker evidence, because they also pad columns.
    pub fn wide_cuts(&self, cards: usize) -> u64 {
        unless_one_is_alone(self.twice[SPACE] & between(cards), cards)
    }

    /// Returns the positions where the gap is wider than the first gap, even if that leaves groups of one card.
    pub fn loose_cuts(&self, cards: usize) -> u64 {
        let gaps = self.once.iter().fold(0, |all, places| all | places) & between(cards);
        let wide = self.twice[SPACE] & between(cards);
        [gaps, wide].into_iter().find(|places| places & 1 << 1 == 0).unwrap_or(0)
    }

    /// Returns the subset of `cuts` that has the strongest kind of separator found among them.
    pub fn strongest(&self, cuts: u64) -> u64 {
        let [_, tabs, commas, semicolons] = self.once;
        let kinds = [semicolons, commas, tabs, self.twice[SPACE]].map(|places| places & cuts);
        kinds.into_iter().find(|&places| places != 0).unwrap_or(cuts)
    }

    /// Whether a cell is empty before or between the groups that begin at `cuts`.
    pub fn has_empty_cell(&self, cuts: u64) -> bool {
        let mut delimiters = self.once.iter().zip(self.twice).skip(SPACE + 1);
        delimiters.any(|(once, twice)| twice & cuts != 0 || once & cuts != 0 && once & 1 != 0)
    }
}

/// Returns a bit mask of the positions that have a card on both sides.
#[inline]
pub fn between(cards: usize) -> u64 {
    ((1 << cards) - 1) & !1
}

#[inline]
fn unless_one_is_alone(cuts: u64, cards: usize) -> u64 {
    let edges = cuts | 1 | 1 << cards;
    if edges & edges >> 1 == 0 { cuts } else { 0 }
}
