//! Checking another program's winning seats.

use croupier_core::game::{Game, Showdown};
use croupier_core::ranking::{Rules, Score};

use super::answers::{AnswerReader, Answers};
use super::findings::{Compared, Comparison};
use super::kept::{KeepStep, KeptLines, Referee};
use super::kinds::{Example, Mistake};
use super::vocabulary::{VerdictParser, WinnersParser};
use crate::formats::OnError;
use crate::input::FileError;
use crate::judging::{GamesSeen, Winners};
use crate::output::Records;
use crate::pipeline::{Corpus, LeftOut};

impl Corpus<'_> {
    /// Like [`Corpus::expect`], but checks winning seats as [`Corpus::showdown`] writes them. For two seats, verdicts
    /// are also accepted.
    pub fn expect_showdown(mut self, winners: impl Into<Answers>) -> Result<Compared, FileError> {
        let (game, marks_errors, winners) =
            (self.reading.game, self.reading.on_error == OnError::Mark, winners.into());
        let verdicts = VerdictParser {
            own: winners.verdicts.clone(),
            setting: (self.reading.spell_setting)("verdicts"),
        };
        let (mut reader, mut theirs) =
            (AnswerReader::open(winners, WinnersParser(verdicts), &mut self)?, Vec::new());
        let (mut comparison, mut games) = (Comparison::default(), GamesSeen::new(game));
        let mut referee = Referee::new(self.reading.level);
        let LeftOut { errors, .. } =
            self.pass(&KeepStep::<false>, Records::none(), &mut |origin, kept| {
                for (line, lines) in &kept {
                    comparison.evidence.checked += lines.count() as u64;
                    reader.take_all(lines.count(), origin, &mut theirs)?;
                    for (other, ruled_out) in comparison.other_rules(game) {
                        *ruled_out =
                            referee.wrong_rows(lines, other, &theirs).is_none_or(|rows| !rows.is_empty());
                    }
                    comparison.evidence.unchecked +=
                        u64::from(matches!((lines, &theirs[..]), (KeptLines::Bad, [Some(_)])));
                    games.extend(lines.games(game));
                    for row in referee.wrong_rows(lines, game, &theirs).unwrap_or_default() {
                        let showdown = referee.showdown(lines, game, row);
                        comparison.add(mistake(game.rules(), &showdown, theirs[row]), 1, origin.file, || {
                            Example {
                                cards: lines.cards(row),
                                reason: format!("{} {showdown}", Winners(showdown.winner_bits())),
                                expected: theirs[row]
                                    .map_or("Error.".to_owned(), |winners| winners.to_string()),
                                lines: vec![origin.line_offset + line + row as u64],
                            }
                        });
                    }
                }
                Ok(())
            })?;
        let answers = reader.finish(comparison.evidence.checked, if marks_errors { errors } else { 0 })?;
        Ok(comparison.conclude(game.rules(), games.only(), answers, errors))
    }
}

impl Referee {
    /// Returns the rows whose answer is wrong, or `None` if the lines cannot be dealt from the game's deck.
    fn wrong_rows(
        &mut self,
        lines: &KeptLines,
        game: Game,
        theirs: &[Option<Winners>],
    ) -> Option<Vec<usize>> {
        let wrong = |ours: &dyn Fn(usize) -> [u32; 2]| {
            (0..theirs.len()).filter(|&row| theirs[row] != Some(Winners(ours(row)))).collect()
        };
        match lines {
            KeptLines::Deals(deals) => {
                let showdowns = self.play(deals, game)?;
                Some(wrong(&|row| [showdowns.winners()[row], showdowns.low_winners()[row]]))
            }
            KeptLines::Logged(hand) => game
                .rules()
                .deck()
                .holds(hand.all_cards())
                .then(|| wrong(&|_| hand.showdown(game).winner_bits())),
            KeptLines::Bad => Some(Vec::new()),
        }
    }

    fn showdown(&self, lines: &KeptLines, game: Game, row: usize) -> Showdown {
        if let KeptLines::Logged(hand) = lines { hand.showdown(game) } else { self.showdowns.of_row(row) }
    }
}

fn mistake(rules: Rules, showdown: &Showdown, theirs: Option<Winners>) -> Mistake {
    let (Some(Winners([high, low])), [right_high, right_low]) = (theirs, showdown.winner_bits()) else {
        return Mistake::NoAnswer;
    };
    // Finds the best score among the seats that the program wrongly pays, or if there are none, the true winners.
    let rival = |scores: &mut dyn Iterator<Item = Option<Score>>, paid: u32, due: u32| {
        let seats = if paid & !due == 0 { due } else { paid & !due };
        scores.enumerate().filter(|(seat, _)| seats >> seat & 1 == 1).filter_map(|(_, score)| score).max()
    };
    if high != right_high {
        let pair = showdown.scores().flatten().max().zip(rival(&mut showdown.scores(), high, right_high));
        return pair.map_or(Mistake::NoSuchSeat, |pair| Mistake::between(rules, pair.into()));
    }
    match rival(&mut showdown.low_scores(), low, right_low) {
        _ if low == 0 => Mistake::LowOverlooked,
        None => Mistake::LowImagined,
        best if best == showdown.low_scores().flatten().max() => Mistake::LowTie,
        Some(_) => Mistake::LowOrder,
    }
}
