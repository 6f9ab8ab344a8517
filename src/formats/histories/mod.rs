//! Parses hand histories into a [`History`]. The formats are PHH, PokerStars and GGPoker text, and ACPC logs.

mod acpc;
mod action;
mod amount;
mod betting;
mod cards;
mod copies;
mod hand;
mod phh;
mod positions;
mod sites;
mod spanning;
mod time;
mod unread;

use std::io::Read;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

pub use acpc::{AcpcGame, LoggedShowdown, open as open_acpc};
pub use action::{Action, ActionKind, Draw, FixedLimit, Limit, STREETS};
pub use amount::{Amount, AmountError};
pub use cards::cards_text;
pub use copies::{CopyStatus, Fingerprint, SeenHands};
pub use hand::{CashOut, DealtCards, History, MOST_SEATS, Seat, Stated, known};
pub use phh::{NotPhh, read_phh, write_phh};
pub use time::Moment;

use super::{HistoryPart, OpenedInput, Request, is_empty_or_comment};
use crate::input::{FileError, Uncut, lines};

/// The number of bytes that are examined to detect an input's format, and to infer the game of an ACPC log.
pub const SURVEYED: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryFormat {
    Phh,
    /// The text format of PokerStars, GGPoker and the apps that imitate them.
    Site,
    Acpc,
    /// The format of an unsupported site, with the site's name.
    Foreign(&'static str),
}

impl HistoryFormat {
    /// Detects the format from an input's first bytes. The last line of `head` may be truncated.
    pub fn of(head: &[u8]) -> Option<HistoryFormat> {
        match head {
            _ if phh::begins(head) => Some(HistoryFormat::Phh),
            _ if sites::begins(head) => Some(HistoryFormat::Site),
            // ACPC is tested after the sites, because a player on a site may be named STATE.
            _ if acpc::begins(head) => Some(HistoryFormat::Acpc),
            _ => lines::split(head).find_map(unread::site_of).map(HistoryFormat::Foreign),
        }
    }

    /// Returns the error message for a job that does not read this format.
    pub fn refusal(self) -> String {
        let advice = "not lines of cards: settle reads it";
        match self {
            HistoryFormat::Acpc => "this is an ACPC log, which settle, showdown and audit read".to_owned(),
            HistoryFormat::Phh => format!("this is a hand history in PHH, {advice}"),
            HistoryFormat::Site => format!("this is a hand history of PokerStars or GGPoker, {advice}"),
            HistoryFormat::Foreign(site) => {
                format!("this is a hand history of {site}, which is not read; {READ}")
            }
        }
    }
}

/// Returns the currency code for a symbol such as `$`, or the symbol itself if it is not known.
fn currency_of(sign: &str) -> &str {
    match sign {
        "$" => "USD",
        "€" => "EUR",
        "£" => "GBP",
        "¥" => "CNY",
        "₹" | "Rs" | "Rs." => "INR",
        other => other,
    }
}

const READ: &str =
    "the histories that are read are PHH, the text of PokerStars and GGPoker in English, and ACPC logs";

/// Opens a hand history. `in_folder` says that the file was found in a folder, so it may not be a history at all.
pub fn open(mut input: Uncut, request: &Request<'_>, in_folder: bool) -> Result<OpenedInput, FileError> {
    input.peek(SURVEYED);
    request.has_histories.store(true, Relaxed);
    // A README may quote a hand of any format, but does not begin with one.
    let stem = Path::new(input.name()).file_stem().unwrap_or_default();
    let first_line = lines::first(input.head().trim_ascii_start()).0;
    let is_readme =
        in_folder && stem.eq_ignore_ascii_case("readme") && HistoryFormat::of(first_line).is_none();
    let is_empty = || input.head().len() < SURVEYED && lines::split(input.head()).all(is_empty_or_comment);
    match HistoryFormat::of(input.head()).filter(|_| !is_readme) {
        Some(HistoryFormat::Phh) => spanning::open::<phh::PhhReader>(input),
        Some(HistoryFormat::Site) => spanning::open::<sites::SiteReader>(input),
        Some(HistoryFormat::Acpc) => acpc::open(input, request, HistoryPart::Whole),
        Some(kind @ HistoryFormat::Foreign(_)) => Err(input.refuse(kind.refusal(), true)),
        // An input of only blank lines and comments has no hands, so any reader will do.
        None if is_empty() => spanning::open::<sites::SiteReader>(input),
        None if !is_readme && may_hold_hands(&mut input)? => Err(input
            .refuse(format!("this looks like a hand history, but its format is not known; {READ}"), true)),
        None => Err(input.refuse(format!("this is no hand history; {READ}"), false)),
    }
}

/// Returns whether a text may contain hands. It searches the whole text, because any amount of notes may come first.
fn may_hold_hands(input: &mut Uncut) -> Result<bool, FileError> {
    let mut window = Vec::new();
    loop {
        window.drain(..window.len() / 2);
        let read = input
            .by_ref()
            .take(SURVEYED as u64)
            .read_to_end(&mut window)
            .map_err(|cause| input.read_error(cause))?;
        let has_hands = HistoryFormat::of(&window).is_some() || unread::may_be_history(&window);
        if has_hands || read < SURVEYED || window.contains(&0) {
            return Ok(has_hands);
        }
    }
}
