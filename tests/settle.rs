//! `croupier settle`, and `audit` on the same files.

mod acpc;
mod archives;
mod audit;
mod betting;
mod conversion;
mod copies;
mod dialects;
mod expectation;
mod other_sites;
mod phh;
mod players;
mod reading;
mod real;
mod rows;
mod sites;
mod verdicts;

use croupier::{Amount, Corpus, FileError, Input, Rules, SettledHand, Settler, Status};
use itertools::Itertools;

use crate::common::bytes;

const CASH: &str = include_str!("../data/histories/cash.txt");
const SERVER: &str = include_str!("../data/histories/server.phhs");

/// Most tests repeat a few hands, so copies are kept.
fn corpus(input: impl Into<Input>) -> Corpus<'static> {
    Corpus::new(Rules::Standard, [input]).keep_copies(true)
}

fn hands_of(settler: Settler<'_>) -> Result<Vec<SettledHand>, FileError> {
    let mut hands = Vec::new();
    settler.for_each(|hand| hands.push(hand)).map(|_| hands)
}

#[track_caller]
fn hands(text: impl AsRef<[u8]>) -> Vec<SettledHand> {
    hands_of(Settler::new(corpus(bytes(text))).ev(true)).unwrap()
}

#[track_caller]
fn first(text: impl AsRef<[u8]>) -> SettledHand {
    hands(text).remove(0)
}

fn error(text: impl AsRef<[u8]>) -> String {
    hands_of(Settler::new(corpus(bytes(text)))).unwrap_err().to_string()
}

fn spaced(amounts: &Option<Vec<Amount>>) -> String {
    amounts.iter().flatten().join(" ")
}

/// With every `from` changed, of which there must be one.
#[track_caller]
fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "no {from:?} to change");
        text.replace(from, to)
    })
}

#[track_caller]
fn assert_agrees(text: &str, net: &str) {
    let hand = first(text);
    assert_eq!((hand.status, &*spaced(&hand.net)), (Status::Agrees, net), "{:?}", hand.reason);
}

#[track_caller]
fn assert_is(status: Status, text: &str, reason: &str) {
    let hand = first(text);
    assert!(
        hand.status == status && hand.reason.as_ref().is_some_and(|own| own.contains(reason)),
        "{hand:?}"
    );
}
