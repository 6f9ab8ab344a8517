//! Parses hand histories into a [`History`]. Each format has a folder, and a row in [`FORMATS`].

mod acpc;
mod action;
mod amount;
mod betting;
mod cards;
mod copies;
mod hand;
mod ignition;
mod ohh;
mod party;
mod phh;
mod pokernow;
mod positions;
mod spanning;
mod stars;
mod text;
mod time;
mod unread;
mod winamax;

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

use self::spanning::HandReader;
use self::text::Site;
use super::{HistoryPart, OpenedInput, Request, is_empty_or_comment};
use crate::input::{FileError, Uncut, lines};

/// The number of bytes that are examined to detect an input's format, and to infer the game of an ACPC log.
pub const SURVEYED: usize = 64 << 10;

/// A format in which a hand spans several lines.
pub struct Format {
    /// The format's name, as it follows "a hand history".
    name: &'static str,
    /// Returns whether an input's first bytes hold a hand.
    begins: fn(&[u8]) -> bool,
    open: fn(Uncut) -> Result<OpenedInput, FileError>,
}

const fn format<R: HandReader + Default>(name: &'static str, begins: fn(&[u8]) -> bool) -> Format {
    Format { name, begins, open: |input| spanning::open(input, R::default()) }
}

/// The formats in the order in which they are tried. Those with a strict syntax are first, since their strings could
/// quote a site's text.
static FORMATS: [Format; 7] = [
    format::<phh::PhhReader>("in PHH", phh::begins),
    format::<ohh::OhhReader>("in the Open Hand History format", ohh::begins),
    Format { name: "of PokerNow", begins: pokernow::begins, open: pokernow::open },
    format::<stars::StarsReader>("of PokerStars or GGPoker", stars::begins),
    format::<Site<winamax::Winamax>>("of Winamax", Site::<winamax::Winamax>::begins),
    format::<Site<ignition::Ignition>>("of Ignition or Bovada", Site::<ignition::Ignition>::begins),
    format::<Site<party::Party>>("of 888poker or partypoker", Site::<party::Party>::begins),
];

#[derive(Clone, Copy)]
pub enum HistoryFormat {
    Spanning(&'static Format),
    Acpc,
    /// The format of an unsupported site, with the site's name.
    Foreign(&'static str),
}

impl HistoryFormat {
    /// Detects the format from an input's first bytes. The last line of `head` may be truncated.
    pub fn of(head: &[u8]) -> Option<HistoryFormat> {
        match FORMATS.iter().find(|format| (format.begins)(head)) {
            Some(format) => Some(HistoryFormat::Spanning(format)),
            // ACPC is tested after the sites, because a player on a site may be named STATE.
            None if acpc::begins(head) => Some(HistoryFormat::Acpc),
            None => lines::split(head).find_map(unread::site_of).map(HistoryFormat::Foreign),
        }
    }

    /// Returns the error message for a job that does not read this format.
    pub fn refusal(self) -> String {
        match self {
            HistoryFormat::Acpc => {
                "this is an ACPC log, which settle, showdown, audit and ask read".to_owned()
            }
            HistoryFormat::Spanning(Format { name, .. }) => {
                format!("this is a hand history {name}, not lines of cards: settle reads it")
            }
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

const READ: &str = "settle reads PHH, Open Hand History, ACPC, and in English PokerStars, GGPoker, Winamax, \
    Ignition, Bovada, 888poker, partypoker and PokerNow";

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
        Some(HistoryFormat::Spanning(format)) => (format.open)(input),
        Some(HistoryFormat::Acpc) => acpc::open(input, request, HistoryPart::Whole),
        Some(kind @ HistoryFormat::Foreign(_)) => Err(input.refuse(kind.refusal(), true)),
        // An input of only blank lines and comments has no hands, so any reader will do.
        None if is_empty() => spanning::open(input, stars::StarsReader::default()),
        None if !is_readme && may_hold_hands(&mut input)? => Err(input
            .refuse(format!("this looks like a hand history, but its format is not known; {READ}"), true)),
        None if in_folder => Err(input.refuse("this is not a hand history".to_owned(), false)),
        None => Err(input.refuse(format!("this is not a hand history; {READ}"), false)),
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
