//! One hand a line.

use std::io::{Seek, SeekFrom, Write};

use serde::Serialize;

use crate::cards::Hand;
use crate::cards::text::Spaced;
use crate::formats::{OnError, Record, Unwanted, Wanted, npy};
use crate::game::Game;
use crate::input::FileError;
use crate::kernels::VectorLevel;
use crate::kernels::score::{self, Scores};
use crate::output::{Format, Name, Page, Records};
use crate::pipeline::{Corpus, Step};
use crate::ranking::{Category, CategoryCounts, Rules, Score};

/// The result of [`Corpus::rank`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The rules in force.
    pub rules: Rules,
    /// The lines ranked.
    pub hands: u64,
    /// The bad lines passed over.
    pub errors: u64,
    /// All nine, the best first.
    pub categories: Vec<CategoryCount>,
}

/// One category's row of [`Ranked`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CategoryCount {
    /// Which category.
    pub category: Category,
    /// How many hands were in it.
    pub count: u64,
}

impl Corpus<'_> {
    /// Names and scores each line: five to seven cards, or `HOLE / BOARD`.
    pub fn rank(self, records: Records<'_>) -> Result<Ranked, FileError> {
        // Even in text, its record says what the hand is.
        self.rank_writing(records.explain(true), false)
    }

    /// As [`Corpus::rank`], writing a `.npy` array of `uint32` scores. A marked bad line scores 0.
    pub fn rank_to_array(self, mut out: impl Write + Seek + Send) -> Result<Ranked, FileError> {
        let cause = "scores need a regular .npy file, not compressed, since its header is written once they are counted";
        let start = out.stream_position().map_err(|_| FileError::impossible(cause))?;
        out.write_all(&npy::header("<u4", 0, None)).map_err(FileError::Write)?;
        let marks_errors = self.reading.on_error == OnError::Mark;
        let ranked = self.rank_writing(Records::new(&mut out, Format::Text), true)?;
        let header = npy::header("<u4", ranked.hands + if marks_errors { ranked.errors } else { 0 }, None);
        out.seek(SeekFrom::Start(start))
            .and_then(|_| out.write_all(&header))
            .and_then(|()| out.flush())
            .map_err(FileError::Write)?;
        Ok(ranked)
    }

    fn rank_writing(self, records: Records<'_>, is_array: bool) -> Result<Ranked, FileError> {
        let (rules, mut counts) = (self.reading.rules, CategoryCounts::default());
        let step = Ranking { rules, level: self.reading.level, is_array };
        let errors = self.pass(&step, records, &mut |_, tally| {
            counts += tally;
            Ok(())
        })?;
        let categories =
            rules.categories().map(|category| CategoryCount { category, count: counts[category] });
        Ok(Ranked { rules, hands: counts.total(), errors, categories: categories.to_vec() })
    }
}

struct Ranking {
    rules: Rules,
    level: VectorLevel,
    is_array: bool,
}

impl Step for Ranking {
    type Tally = CategoryCounts;

    const WANTED: Wanted = Wanted::OneHand;
    const FIELDS: &[&str] = &["category", "score", "class", "best", "description", "error"];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut CategoryCounts,
        page: &mut Page<'_>,
    ) -> Result<(), Unwanted> {
        match record {
            Record::Deals(batch) => {
                let (seat, mut scores) = (batch.seats().next().ok_or(Unwanted)?, Scores::default());
                seat.score(batch.level, batch.columns, batch.rows, &mut scores);
                self.rank(
                    line,
                    seat.game,
                    &scores.0[..batch.rows],
                    |row| seat.cards(batch.columns, row),
                    tally,
                    page,
                );
            }
            Record::Masks { masks, scores } => {
                let cards = |row: usize| {
                    [Hand::from_mask(u64::from_le_bytes(masks[row])).unwrap_or_default(), Hand::EMPTY]
                };
                self.rank(line, Game::OWN_CARDS.under(self.rules), scores, cards, tally, page);
            }
            Record::Bad(_) if self.is_array => page.out.push(bytemuck::bytes_of(&Score::default())),
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

impl Ranking {
    /// `cards` gives a row's hole cards and board.
    fn rank(
        &self,
        first_line: u64,
        game: Game,
        scores: &[Score],
        cards: impl Fn(usize) -> [Hand; 2],
        tally: &mut CategoryCounts,
        page: &mut Page<'_>,
    ) {
        score::count_categories(self.level, self.rules, scores, tally);
        if self.is_array {
            page.out.push(bytemuck::cast_slice(scores));
            return;
        }
        let best = |row: usize| {
            let [hole, board] = cards(row);
            Spaced(game.five_that_make(scores[row], hole, board))
        };
        if page.is_text() {
            scores
                .iter()
                .enumerate()
                .for_each(|(row, score)| page.out.push_display(format_args!("{score}: {}\n", best(row))));
        } else if page.layout.format.is_some() {
            page.write(first_line, scores.len(), |row, record| {
                let score = scores[row];
                record.name("category", Name::of(score.category()));
                record.number("score", u32::from(score));
                record.number("class", self.rules.class(score).unwrap_or_default());
                record.words("best", best(row));
                record.words("description", score);
                record.no_error();
            });
        }
    }
}
