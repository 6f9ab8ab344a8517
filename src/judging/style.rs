use std::io::Write;

use crate::records::{Error, Format, Layout, OnError};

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
    /// Lays out records with these fields, and writes what comes before the first.
    pub(super) fn begin(
        self,
        fields: &[&'static str],
        on_error: OnError,
        out: &mut dyn Write,
    ) -> Result<Layout, Error> {
        let fields = fields.iter().copied().chain(self.explain.then_some("reason"));
        let layout =
            if self.totals_only { Layout::silent() } else { Layout::new(self.format, fields, on_error) };
        out.write_all(layout.header().as_bytes()).map_err(Error::Write)?;
        Ok(layout)
    }

    /// Whether it writes more than the bare result.
    pub(super) fn is_wordy(self) -> bool {
        !self.totals_only && (self.format != Format::Text || self.explain)
    }
}
