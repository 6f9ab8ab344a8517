//! One hand at a time: every entry of the table, every flush, and ids that are no hand.

use croupier::{CardError, Hand, Rules};
use itertools::{Itertools, iproduct};

use crate::common::{deck, rich_cards};
use crate::reference::ranking as reference;

/// Sorted by the reference, the hands must be sorted by score too, and tie just where it says.
fn assert_ordered_as_by_the_reference(rules: Rules, hands: impl Iterator<Item = Vec<u8>>) {
    let ranked = hands.map(|ids| {
        let score = rules.score_ids(&ids).unwrap();
        assert_eq!(rules.score(Hand::from_ids(&ids).unwrap()), Ok(score), "{ids:?} under {rules}");
        let value = reference::seat(rules.name(), &ids, &[]);
        assert_eq!(score.category().name(), value.category, "{ids:?} under {rules}");
        (value, score, ids)
    });
    for (lower, higher) in ranked.sorted().tuple_windows() {
        assert_eq!(lower.0.cmp(&higher.0), lower.1.cmp(&higher.1), "{lower:?} {higher:?} under {rules}");
    }
}

#[test]
fn every_way_for_the_ranks_to_fall() {
    for rules in [Rules::Standard, Rules::AceHigh, Rules::ShortDeck] {
        let clubs = (5..=7).flat_map(|cards| deck(rules).step_by(4).combinations_with_replacement(cards));
        // With the suits taking turns there is no flush, and only five of a rank repeat a card.
        let hands = clubs.map(|clubs| clubs.iter().zip(0..).map(|(club, at)| club + at % 4).collect_vec());
        assert_ordered_as_by_the_reference(rules, hands.filter(|ids| ids.iter().all_unique()));
    }
}

#[test]
fn every_flush() {
    let mut random = fastrand::Rng::with_seed(40);
    for (rules, suit) in iproduct!([Rules::Standard, Rules::AceHigh, Rules::ShortDeck], 0..4) {
        let (suited, mut others): (Vec<_>, Vec<_>) = deck(rules).partition(|id| id % 4 == suit);
        let hands = (5..=7).flat_map(|cards| suited.iter().copied().combinations(cards)).map(|mut ids| {
            random.shuffle(&mut others);
            ids.extend(&others[..random.usize(..=7 - ids.len())]);
            random.shuffle(&mut ids);
            ids
        });
        assert_ordered_as_by_the_reference(rules, hands);
    }
}

#[test]
fn a_byte_that_is_no_id_is_named_wherever_it_stands() {
    let mut random = fastrand::Rng::with_seed(41);
    for (&rules, cards, bad, _) in iproduct!(Rules::ALL, 5..=7, 52..=255, 0..20) {
        let mut ids = rich_cards(&mut random, rules, cards);
        ids[..random.usize(1..=cards)].fill(bad);
        random.shuffle(&mut ids);
        assert_eq!(rules.score_ids(&ids), Err(CardError::BadId(bad)), "{ids:?}");
    }
}
