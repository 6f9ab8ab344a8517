//! Checking another program's categories or numbers.

use std::sync::Arc;

use croupier_core::game::Game;
use croupier_core::ranking::{Reason, Score};
use itertools::Itertools;

use super::answers::{AnswerReader, Answers};
use super::findings::{Compared, Comparison, RULE_SETS};
use super::kept::{KeepStep, KeptDeals, KeptLines, Referee};
use super::kinds::{Example, Mistake};
use super::numbering::{AnswerOrder, Pair};
use super::vocabulary::{HandValueParser, Worth};
use crate::formats::OnError;
use crate::input::FileError;
use crate::judging::GamesSeen;
use crate::output::Records;
use crate::pipeline::{Corpus, LeftOut};

impl Corpus<'_> {
    /// Like [`Corpus::expect`], but checks the value of each hand of [`Corpus::rank`], given as a category or a number.
    /// Numbers may use any scale and either direction, but must order and tie the hands as the rules do. In hi-lo
    /// games, they are the values of the high hands.
    pub fn expect_rank(mut self, worths: impl Into<Answers>) -> Result<Compared, FileError> {
        let (game, marks_errors) = (self.reading.game, self.reading.on_error == OnError::Mark);
        let (mut reader, mut theirs) =
            (AnswerReader::open(worths.into(), HandValueParser, &mut self)?, Vec::new());
        let mut check = RankCheck {
            game,
            scorer: Referee::new(self.reading.level),
            comparison: Comparison::default(),
            numbering: AnswerOrder::default(),
            others: Default::default(),
            are_numbers: None,
        };
        let mut games = GamesSeen::new(game);
        let LeftOut { errors, .. } = self.pass(&KeepStep::<true>, Records::none(), &mut |origin, kept| {
            let file = Arc::from(origin.file);
            for (line, lines) in &kept {
                check.comparison.evidence.checked += lines.count() as u64;
                reader.take_all(lines.count(), origin, &mut theirs)?;
                games.extend(lines.games(game));
                if let KeptLines::Deals(deals) = lines {
                    check.mark_strays(&mut theirs);
                    check.try_other_rules(deals, &theirs);
                    check.take(deals, &theirs, &file, origin.line_offset + line);
                } else if theirs.iter().any(|worth| !matches!(worth, Worth::Error)) {
                    check.comparison.evidence.unchecked += 1;
                }
            }
            Ok(())
        })?;
        let answers =
            reader.finish(check.comparison.evidence.checked, if marks_errors { errors } else { 0 })?;
        let are_categories = check.are_numbers == Some(false);
        let untested =
            [(are_categories, "kickers and ranks within a category"), (game.is_hi_lo(), "the low half")];
        let untested = untested.into_iter().filter_map(|(is_so, what)| is_so.then_some(what)).collect();
        let better = check.compare_numbers();
        Ok(Compared {
            untested,
            better,
            ..check.comparison.conclude(game.rules(), games.only(), answers, errors)
        })
    }
}

/// A hand, with the file and line that it came from.
struct Placed {
    file: Arc<str>,
    line: u64,
    cards: KeptDeals,
}

struct RankCheck {
    game: Game,
    scorer: Referee,
    comparison: Comparison,
    numbering: AnswerOrder<Placed>,
    /// The program's numbers paired with the scores under each other rule set.
    others: [AnswerOrder<()>; RULE_SETS],
    /// Whether the answers are numbers rather than categories. The first answer decides.
    are_numbers: Option<bool>,
}

impl RankCheck {
    fn mark_strays(&mut self, theirs: &mut [Worth]) {
        for worth in theirs.iter_mut().filter(|worth| !matches!(worth, Worth::Error)) {
            let is_number = matches!(worth, Worth::Number(_));
            if *self.are_numbers.get_or_insert(is_number) != is_number {
                *worth = Worth::Stray;
            }
        }
    }

    fn take(&mut self, deals: &KeptDeals, theirs: &[Worth], file: &Arc<str>, first_line: u64) {
        let (rules, scores) = (
            self.game.rules(),
            self.scorer.play(deals, self.game).map(|played| played.scores(0)).unwrap_or_default(),
        );
        for (row, (&score, &worth)) in scores.iter().zip(theirs).enumerate() {
            let line = first_line + row as u64;
            let (mistake, said) = match worth {
                Worth::Number(number) => {
                    self.numbering.add(score, number, || Placed {
                        file: file.clone(),
                        line,
                        cards: deals.row(row),
                    });
                    continue;
                }
                Worth::Category(named) if named == score.category() => continue,
                Worth::Category(named) if score.is_ace_low_run(rules) => {
                    (Mistake::AceLowRun, named.to_string())
                }
                Worth::Category(named) => (Mistake::Misnamed(score.category(), named), named.to_string()),
                Worth::Stray if self.are_numbers == Some(true) => (Mistake::Stray, "A category.".to_owned()),
                Worth::Stray => (Mistake::Stray, "A number.".to_owned()),
                Worth::Error => (Mistake::NoAnswer, "Error.".to_owned()),
            };
            self.comparison.add(mistake, 1, file, || Example {
                cards: deals.row(row).to_string(),
                reason: score.to_string(),
                expected: said.clone(),
                lines: vec![line],
            });
        }
    }

    fn try_other_rules(&mut self, deals: &KeptDeals, theirs: &[Worth]) {
        for (game, ruled_out) in self.comparison.other_rules(self.game) {
            let numbering = &mut self.others[game.rules() as usize];
            let fits = |(&score, &worth): (&Score, &Worth)| match worth {
                Worth::Category(named) => named == score.category(),
                Worth::Number(number) => numbering.add(score, number, || ()),
                Worth::Stray | Worth::Error => false,
            };
            *ruled_out = !self
                .scorer
                .play(deals, game)
                .map(|played| played.scores(0))
                .is_some_and(|scores| scores.iter().zip(theirs).all(fits));
        }
    }

    /// Records the numbers that contradict the order of the hands. Returns whether `greater` or `lesser` numbers stand
    /// for better hands, if the answers show it.
    fn compare_numbers(&mut self) -> Option<&'static str> {
        for (game, ruled_out) in self.comparison.other_rules(self.game) {
            *ruled_out = !self.others[game.rules() as usize].contradictions().1.is_empty();
        }
        let (better, contradictions) = self.numbering.contradictions();
        for [wrong, other] in contradictions.into_iter().sorted_by_key(|[wrong, _]| wrong.first.line) {
            // The other hand is numbered correctly, so blame the wheel only if the misnumbered hand is one.
            let (rules, scores) = (self.game.rules(), [wrong.score, other.score]);
            let mistake = if wrong.score.is_ace_low_run(rules) {
                Mistake::between(rules, scores)
            } else {
                Mistake::of_ranks(scores)
            };
            self.comparison.add(mistake, wrong.hands, &wrong.first.file, || example(wrong, other));
        }
        better
    }
}

fn example(first: &Pair<Placed>, second: &Pair<Placed>) -> Example {
    let outcome = ["The second is better", "They tie", "The first is better"]
        [(first.score.cmp(&second.score) as i8 + 1) as usize];
    Example {
        cards: format!("{} against {}", first.first.cards, second.first.cards),
        reason: format!("{outcome}. {}", Reason(first.score, second.score)),
        expected: format!("{} against {}", first.number, second.number),
        lines: vec![first.first.line, second.first.line],
    }
}
