//! Hand histories: PHH, the text of PokerStars and GGPoker, and ACPC logs, each read into a [`History`].

mod acpc;
mod amount;
mod betting;
mod cards;
mod hand;
mod phh;
mod sites;
mod spanning;

use std::sync::atomic::Ordering::Relaxed;

pub use acpc::{AcpcGame, open_with_play};
pub use amount::{Amount, AmountError};
pub use hand::{Cards, History, MOST_SEATS, Seat, Stated, known};

use super::{Begun, Request, is_passed_over};
use crate::input::{FileError, Uncut, lines};

/// So much of an input is looked at to tell what it is, and what an ACPC log leaves unsaid.
pub const SURVEYED: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Phh,
    /// PokerStars, GGPoker, or an app that writes as they do.
    Site,
    Acpc,
    /// The history of a site that is not read, by its name.
    Foreign(&'static str),
}

impl Kind {
    /// From an input's first bytes, whose last line may be cut short.
    pub fn of(head: &[u8]) -> Option<Kind> {
        match head {
            _ if phh::begins(head) => Some(Kind::Phh),
            _ if sites::begins(head) => Some(Kind::Site),
            // Last, since a site's player may be named STATE.
            _ if acpc::begins(head) => Some(Kind::Acpc),
            _ => sites::foreign(head).map(Kind::Foreign),
        }
    }

    /// Why a job that reads lines of cards does not read it. It does read an ACPC log.
    pub fn refusal(self) -> Option<String> {
        let advice = "not lines of cards: settle reads it";
        match self {
            Kind::Acpc => None,
            Kind::Phh => Some(format!("this is a hand history in PHH, {advice}")),
            Kind::Site => Some(format!("this is a hand history of PokerStars or GGPoker, {advice}")),
            Kind::Foreign(site) => {
                Some(format!("this is a hand history of {site}, which is not read; {READ}"))
            }
        }
    }
}

/// The usual code for a sign such as `$`, or else the sign itself.
fn currency_of(sign: &str) -> &str {
    match sign {
        "$" => "USD",
        "€" => "EUR",
        "£" => "GBP",
        "¥" => "CNY",
        "₹" => "INR",
        other => other,
    }
}

const READ: &str =
    "the histories that are read are PHH, the text of PokerStars and GGPoker in English, and ACPC logs";

pub fn open(mut input: Uncut, request: &Request<'_>) -> Result<Begun, FileError> {
    input.peek(SURVEYED);
    request.has_histories.store(true, Relaxed);
    match Kind::of(input.head()) {
        Some(Kind::Phh) => spanning::open::<phh::Reader>(input),
        Some(Kind::Site) => spanning::open::<sites::Reader>(input),
        Some(Kind::Acpc) => acpc::open(input, request),
        // Nothing but blank lines and comments is no hand, in any format.
        None if lines::split(input.head()).all(is_passed_over) => spanning::open::<sites::Reader>(input),
        kind => {
            Err(input
                .refuse(kind.and_then(Kind::refusal).unwrap_or(format!("this is no hand history; {READ}"))))
        }
    }
}
