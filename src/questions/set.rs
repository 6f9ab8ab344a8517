use super::AskError;
use super::error::Mistake;
use super::language::{self, Expression, MOST_VALUES};

const MOST_QUESTIONS: usize = 100;
/// The most counts that the answers of all groups may need, which bounds a tally's memory.
const MOST_COUNTS: f64 = 1e6;

/// A question's text, and its tree.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub expression: Expression,
}

impl Question {
    fn parse(text: &str, check: impl Fn(&Expression) -> Result<(), Mistake>) -> Result<Question, AskError> {
        let checked = language::parse(text).and_then(|expression| check(&expression).map(|()| expression));
        Ok(Question {
            text: text.to_owned(),
            expression: checked.map_err(|mistake| mistake.in_question(text))?,
        })
    }
}

/// Questions about a deal, whose syntax and types have been checked. The manual's page on `ask` has the language.
///
/// Ask them of a table with an [`Asker`](super::Asker), of files with [`Corpus::ask`](crate::Corpus::ask), or of an
/// array with [`Questions::features`].
///
/// ```
/// let mistake = croupier::Questions::new(["catgory(p1) = flush"]).unwrap_err();
/// assert!(mistake.to_string().contains("did you mean category?"));
/// ```
#[derive(Clone, Debug)]
pub struct Questions {
    pub(super) asked: Vec<Question>,
    pub(super) given: Option<Question>,
    pub(super) by: Option<Question>,
}

impl Questions {
    /// Parses one to a hundred questions.
    pub fn new(questions: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Questions, AskError> {
        let parsed = questions.into_iter().map(|text| Question::parse(text.as_ref(), |_| Ok(())));
        let asked = parsed.take(MOST_QUESTIONS + 1).collect::<Result<Vec<_>, _>>()?;
        if !(1..=MOST_QUESTIONS).contains(&asked.len()) {
            return Err(AskError::Request("ask from 1 to 100 questions at once"));
        }
        Ok(Questions { asked, given: None, by: None })
    }

    /// Keeps only the deals in which `condition` holds.
    pub fn given(self, condition: &str) -> Result<Questions, AskError> {
        Ok(Questions { given: Some(Question::parse(condition, Expression::expect_truth)?), ..self })
    }

    /// Also answers for each value of `grouping`, which may not be a fraction.
    pub fn by(self, grouping: &str) -> Result<Questions, AskError> {
        let counts: f64 = self.asked.iter().map(|question| question.expression.type_of.values()).sum();
        let check = |grouping: &Expression| {
            let cause = if grouping.type_of.is_fraction() {
                format!(
                    "this could make over {MOST_VALUES} groups; compare it with a number, or round it as in \
                     floor(10 * share(p1))"
                )
            } else if grouping.type_of.values() * counts > MOST_COUNTS {
                "these groups could have over a million values in all; group by less, or ask less".to_owned()
            } else {
                return Ok(());
            };
            Err(Mistake::new(grouping.at, cause))
        };
        Ok(Questions { by: Some(Question::parse(grouping, check)?), ..self })
    }

    /// Returns the number of seats that the questions need: that of the last one named, or 1.
    pub fn seats(&self) -> usize {
        self.last_seat().max(1)
    }

    /// Returns the number of the last seat that is named, or 0 if none is.
    pub(super) fn last_seat(&self) -> usize {
        let all = self.asked.iter().chain(&self.given).chain(&self.by);
        all.map(|question| question.expression.last_seat()).fold(0, usize::max)
    }
}
