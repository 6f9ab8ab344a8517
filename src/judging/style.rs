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
    pub(super) fn is_bare_text(self) -> bool {
        self.format == Format::Text && !self.explain
    }
}
