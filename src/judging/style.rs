use crate::records::Format;

/// What a command writes for each record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// How records are written.
    pub format: Format,
    /// Add the reason for each result.
    pub explain: bool,
    /// Write nothing, and only count.
    pub totals_only: bool,
}

impl Style {
    /// Whether it writes more than the bare result.
    pub(super) fn is_wordy(self) -> bool {
        !self.totals_only && (self.format != Format::Text || self.explain)
    }
}
