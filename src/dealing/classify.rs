//! The classic interactive exercise that reads cards one at a time and names each hand of five.

use std::fmt;
use std::io::Write;

use croupier_core::cards::Hand;
use croupier_core::ranking::{Category, Rules};
use serde::{Deserialize, Serialize};

use crate::formats::Event;
use crate::input::{Access, BadLine, Cut, FileError, Input, Uncut, lines};
use crate::run::Run;

/// The definition of a full house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FullHouse {
    /// Three of one rank and two of another
    #[default]
    Ranks,
    /// Three of one suit and two of another, as one wording of the exercise has it
    Suits,
}

/// The reply to one line of input.
enum Reply {
    Bad,
    Duplicate,
    Hand { category: Category, is_wheel_ace_high: bool },
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Bad => f.write_str("Bad card; ignored."),
            Reply::Duplicate => f.write_str("Duplicate card; ignored."),
            Reply::Hand { category: Category::ThreeOfAKind, .. } => f.write_str("Three-of-a-kind"),
            Reply::Hand { category: Category::FourOfAKind, .. } => f.write_str("Four-of-a-kind"),
            Reply::Hand { category, .. } => category.fmt(f),
        }
    }
}

/// Takes cards one at a time, and names each hand of five.
///
/// ```
/// use croupier::{Classifier, FullHouse, Input, Rules};
///
/// let (cards, mut answers) = (Input::Typed(b"2s\n5s\n5s\n4s\n3s\n6s\nAh\n".to_vec()), Vec::new());
/// let left = Classifier::new(Rules::AceHigh, FullHouse::Ranks).converse(cards, &mut answers, |_| {})?;
/// assert_eq!(answers, b"Duplicate card; ignored.\nStraight flush\n");
/// assert_eq!(left.to_string(), "Ah");
/// # Ok::<(), croupier::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Classifier {
    rules: Rules,
    full_house: FullHouse,
    run: Run,
}

impl Classifier {
    /// Creates a classifier that names hands by `rules`.
    pub fn new(rules: Rules, full_house: FullHouse) -> Classifier {
        Classifier { rules, full_house, run: Run::new() }
    }

    /// Sets the run whose cancellation ends the dialogue.
    #[must_use]
    pub fn run(self, run: &Run) -> Classifier {
        Classifier { run: run.clone(), ..self }
    }

    /// Answers each line as it arrives, until a line `0` or the end of the input, and returns the cards of the
    /// unfinished hand. `prompt` is called with the cards held so far before each wait for more input.
    pub fn converse(
        &self,
        cards: impl Into<Input>,
        answers: impl Write,
        prompt: impl FnMut(Hand),
    ) -> Result<Hand, FileError> {
        self.converse_with_events(cards, answers, prompt, |_| {})
    }

    /// Like [`Classifier::converse`], and tells `listener` of the first [`Event::Wheel`].
    pub fn converse_with_events(
        &self,
        cards: impl Into<Input>,
        mut answers: impl Write,
        mut prompt: impl FnMut(Hand),
        mut listener: impl FnMut(Event<'_>),
    ) -> Result<Hand, FileError> {
        let (mut held, mut number, mut has_met_wheel) = (Hand::EMPTY, 0, false);
        prompt(held);
        let mut source =
            Uncut::open(cards.into(), &Access::new(&self.run.clone().threads(1)))?.cut(Cut::LINES)?;
        while let Some(chunk) = source.wait_for_next()? {
            for line in lines::split(&chunk) {
                number += 1;
                lines::check_length(line).map_err(|too_long| BadLine::new(&source.name, number, too_long))?;
                let reply = match String::from_utf8_lossy(line)
                    .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                {
                    "" => None,
                    "0" => return Ok(held),
                    card => self.take(card, &mut held),
                };
                if let Some(Reply::Hand { is_wheel_ace_high: true, .. }) = reply
                    && !std::mem::replace(&mut has_met_wheel, true)
                {
                    listener(Event::Wheel { file: &source.name, line: number });
                }
                if let Some(reply) = reply {
                    answers.write_all(format!("{reply}\n").as_bytes()).map_err(FileError::Write)?;
                }
            }
            answers.flush().map_err(FileError::Write)?;
            prompt(held);
        }
        Ok(held)
    }

    fn take(&self, text: &str, held: &mut Hand) -> Option<Reply> {
        match text.parse::<Hand>() {
            Ok(card) if card.len() == 1 && !(*held & card).is_empty() => Some(Reply::Duplicate),
            Ok(card) if card.len() == 1 && self.rules.deck().holds(card) => {
                *held = *held | card;
                let (category, hand) = (self.rules.score(*held).ok()?.category(), std::mem::take(held));
                // These two rule sets differ in nothing but A-2-3-4-5.
                let is_wheel_ace_high =
                    self.rules == Rules::AceHigh && Rules::Standard.score(hand).ok()?.category() != category;
                Some(Reply::Hand { category: self.apply_full_house_rule(category, hand), is_wheel_ace_high })
            }
            _ => Some(Reply::Bad),
        }
    }

    fn apply_full_house_rule(&self, category: Category, hand: Hand) -> Category {
        let suit_sizes = hand.suits().map(u16::count_ones);
        match self.full_house {
            // No hand that beats a full house has three cards of one suit and two of another.
            FullHouse::Suits if suit_sizes.contains(&3) && suit_sizes.contains(&2) => Category::FullHouse,
            FullHouse::Suits if category == Category::FullHouse => Category::ThreeOfAKind,
            _ => category,
        }
    }
}
