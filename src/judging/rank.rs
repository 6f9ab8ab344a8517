//! The `rank` job, which scores one hand on each line.

use std::io::{Seek, Write};

use croupier_core::cards::Hand;
use croupier_core::cards::text::Spaced;
use croupier_core::game::Game;
use croupier_core::kernels::{Showdowns, VectorLevel, score};
use croupier_core::ranking::{Category, CategoryCounts, Rules, Score};
use itertools::Itertools;
use serde::Serialize;

use super::games::GamesSeen;
use crate::formats::{OnError, Record, Refusal, Schema, Unwanted, npy};
use crate::input::FileError;
use crate::output::{Format, Item, Name, Page, Records};
use crate::pipeline::{Corpus, LeftOut, Step};

/// The result of [`Corpus::rank`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The rules in force.
    pub rules: Rules,
    /// The number of lines ranked.
    pub hands: u64,
    /// The number of bad lines that were skipped.
    pub errors: u64,
    /// The counts of all nine categories, best first.
    pub categories: Vec<CategoryCount>,
    /// The game that was named, or that all lines belong to, as in [`Wins`](super::Wins).
    pub game: Option<Game>,
}

/// One category's row of [`Ranked`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CategoryCount {
    /// The hand category.
    pub category: Category,
    /// The number of hands in the category.
    pub count: u64,
}

impl Corpus<'_> {
    /// Names and scores each line: five to seven cards, or `HOLE / BOARD`.
    pub fn rank(self, records: Records<'_>) -> Result<Ranked, FileError> {
        // Records always describe the hand, even in text format.
        self.rank_writing(records.explain(true), false)
    }

    /// Like [`Corpus::rank`], but writes a `.npy` array of `uint32` scores. A marked bad line scores 0. In
    /// hi-lo, the scores are those of the high hands.
    pub fn rank_to_array(self, out: impl Write + Seek + Send) -> Result<Ranked, FileError> {
        let marks_errors = self.reading.on_error == OnError::Mark;
        npy::write_counted(out, "<u4", "scores", |out| {
            let ranked = self.rank_writing(Records::new(out, Format::Text), true)?;
            Ok((ranked.hands + if marks_errors { ranked.errors } else { 0 }, ranked))
        })
    }

    fn rank_writing(self, records: Records<'_>, is_array: bool) -> Result<Ranked, FileError> {
        let (rules, mut counts) = (self.reading.rules(), CategoryCounts::default());
        let mut games = GamesSeen::new(self.reading.game);
        let step = RankStep { rules, level: self.reading.level, is_array };
        let LeftOut { errors, .. } = self.pass(&step, records, &mut |_, tally| {
            counts += tally.counts;
            games.join(tally.games);
            Ok(())
        })?;
        let categories =
            rules.categories().map(|category| CategoryCount { category, count: counts[category] });
        Ok(Ranked {
            rules,
            hands: counts.total(),
            errors,
            categories: categories.to_vec(),
            game: games.only(),
        })
    }
}

struct RankStep {
    rules: Rules,
    level: VectorLevel,
    is_array: bool,
}

#[derive(Default)]
struct RankTally {
    counts: CategoryCounts,
    games: GamesSeen,
    showdowns: Showdowns,
}

impl Step for RankStep {
    type Tally = RankTally;

    const SCHEMA: Schema = Schema::ONE_HAND;
    const FIELDS: &[&str] = &["category", "score", "class", "best", "description", "error", "low_score"];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut RankTally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::Deals(batch) => {
                let (game, scores) = (batch.seating.game, tally.showdowns.score(batch).scores(0));
                tally.games.extend([game]);
                self.rank(line, game, scores, |row| batch.cards_in_row(0, row), &mut tally.counts, page);
            }
            Record::Masks { masks, scores } => {
                let cards = |row: usize| {
                    [Hand::from_mask(u64::from_le_bytes(masks[row])).unwrap_or_default(), Hand::EMPTY]
                };
                let game = |row| Game::from(self.rules).fitted(cards(row)[0].len(), 0).ok();
                // Five cards mean draw and more mean stud, so the smallest and largest hands cover every game here.
                let sizes = (0..scores.len()).minmax_by_key(|&row| cards(row)[0].len()).into_option();
                tally.games.extend(sizes.into_iter().flat_map(<[usize; 2]>::from).filter_map(game));
                self.rank(
                    line,
                    Game::OWN_CARDS.ranked_by(self.rules),
                    scores,
                    cards,
                    &mut tally.counts,
                    page,
                );
            }
            Record::Bad(_) if self.is_array => page.out.push(bytemuck::bytes_of(&Score::default())),
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

impl RankStep {
    /// Counts `scores` and writes their records. `cards` returns a row's hole cards and board.
    fn rank(
        &self,
        first_line: u64,
        game: Game,
        scores: &[Score],
        cards: impl Fn(usize) -> [Hand; 2],
        counts: &mut CategoryCounts,
        page: &mut Page<'_>,
    ) {
        score::count_categories(self.level, self.rules, scores, counts);
        if self.is_array {
            page.out.push(bytemuck::cast_slice(scores));
            return;
        }
        let best = |row: usize| {
            let [hole, board] = cards(row);
            Spaced(game.five_that_make(scores[row], hole, board))
        };
        let low = |row: usize| {
            let [hole, board] = cards(row);
            game.low_valid(hole, board).if_any()
        };
        if page.is_text() {
            for (row, score) in scores.iter().enumerate() {
                page.out.push_display(format_args!("{score}: {}", best(row)));
                match game.is_hi_lo().then(|| (low(row), cards(row))) {
                    Some((Some(low), [hole, board])) => page.out.push_display(format_args!(
                        ". {low}: {}\n",
                        Spaced(game.five_that_make_low(low, hole, board))
                    )),
                    Some((None, _)) => page.out.push(b". No low\n"),
                    None => page.out.push(b"\n"),
                }
            }
        } else if page.layout.format.is_some() {
            page.write(first_line, scores.len(), |row, record| {
                let score = scores[row];
                record.name("category", Name::of(score.category()));
                record.number("score", u32::from(score));
                record.number("class", self.rules.class(score).unwrap_or_default());
                record.words("best", best(row));
                record.words("description", score);
                record.no_error();
                if game.is_hi_lo() {
                    record.value("low_score", low(row).map(|low| Item::Number(low.into())));
                }
            });
        }
    }
}
