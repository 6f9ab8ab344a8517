//! Parses the text of an Omaha range.
//!
//! ```text
//! range  = chain [weight] {"," chain [weight]}
//! chain  = atom {(":" | "!") atom}
//! atom   = ("(" chain {"," chain} ")" | shares | term) {filter macro}
//! term   = span | {run | "[" span {"," span} "]" | card macro}
//! span   = run ["+" | "-" | "-" run]
//! ```

mod terms;

use itertools::Itertools;
use terms::RANK_VARIABLES;

use super::macros;
use super::pattern::{Expression, Pattern};
use crate::ranges::RangeError;

/// The length limit of a range in bytes, which leaves room to list 100,000 hands.
const LONGEST: usize = 1 << 20;
const DEEPEST: usize = 16;

/// The headers and placeholders of tables whose letters happen to make a term.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "NA", "NAN", "NIL", "NONE", "NULL", "VOID", "ERROR", "FALSE", "TRUE", "TBD", "FOLD", "FOLDED", "MUCK", "MUCKED",
    "BOARD", "HAND", "HERO", "RANGE", "SEAT", "CARDS", "FLOP", "TURN", "RIVER",
];

type Parsed<T> = Result<T, RangeError>;

impl Pattern {
    pub fn parse(text: &str) -> Parsed<Pattern> {
        let mut parser = Parser::new(text);
        if text.len() > LONGEST {
            return Err(parser.error("a range may be at most 1 MiB long"));
        }
        if text.trim().is_empty() {
            return Err(RangeError::EmptyRange(String::new()));
        }
        if WORDS.iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
            return Err(parser.error("this is a word; if it is meant as cards, write them in another order"));
        }
        if text.trim() == "XX" {
            return Err(parser.ambiguous(0, "random for any hand, or xx for two cards of a suit".to_owned()));
        }
        parser.range()?;
        Ok(parser.pattern)
    }
}

struct Parser<'t> {
    rest: &'t str,
    depth: usize,
    /// The number of cards in the first term that names a whole hand with its suits.
    listed_size: Option<usize>,
    pattern: Pattern,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Parser<'t> {
        Parser {
            rest: text,
            depth: 0,
            listed_size: None,
            pattern: Pattern { text: text.to_owned(), ..Pattern::default() },
        }
    }

    fn at(&self) -> usize {
        self.pattern.text.len() - self.rest.len()
    }

    fn since(&self, start: usize) -> &str {
        &self.pattern.text[start..self.at()]
    }

    fn error(&self, cause: impl Into<String>) -> RangeError {
        self.pattern.error(self.at(), cause)
    }

    fn ambiguous(&self, start: usize, choices: String) -> RangeError {
        self.pattern.error(start, format!("this is ambiguous: write {choices}"))
    }

    /// Skips `word`, in either case, if it comes next.
    fn eat(&mut self, word: &str) -> bool {
        let found =
            self.rest.split_at_checked(word.len()).filter(|(next, _)| next.eq_ignore_ascii_case(word));
        found.inspect(|(_, rest)| self.rest = rest).is_some()
    }

    /// Skips white space and then `mark`, or skips nothing if the mark does not follow.
    fn eat_mark(&mut self, marks: &[char]) -> bool {
        self.rest.trim_start().strip_prefix(marks).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Skips the commas, semicolons and line ends between two alternatives.
    fn eat_separators(&mut self) -> bool {
        let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let separates = self.rest[..self.rest.len() - rest.len()].contains([',', ';', '\n']);
        self.rest = rest;
        separates
    }

    fn range(&mut self) -> Parsed<()> {
        self.eat("\u{feff}");
        self.eat_separators();
        let is_braced = self.eat_mark(&['{']);
        loop {
            let item = (self.chain(self.pattern.items.is_empty())?, self.weight()?);
            self.pattern.items.push(item);
            let (end, is_separated) = (self.at(), self.eat_separators());
            if self.rest.trim_end() == if is_braced { "}" } else { "" } {
                return Ok(());
            } else if !is_separated || self.rest.is_empty() {
                return Err(self.unexpected(end, if is_braced { "a comma or }" } else { "a comma" }));
            }
        }
    }

    /// Returns the error for what follows the expression that ended at `end`.
    fn unexpected(&self, end: usize, expected: &str) -> RangeError {
        match self.rest.chars().next() {
            Some('@' | ':') if self.depth > 0 => {
                self.error("a weight goes outside all brackets, as in (AA,KK)@50")
            }
            Some(next) if self.at() > end && (next.is_alphanumeric() || next == '*') => self.error(
                "a space is ambiguous here: write a comma for \"or\", or nothing for more cards of one hand",
            ),
            Some(next)
                if RANK_VARIABLES.contains(&(next.to_ascii_uppercase() as u8))
                    && next.is_ascii_lowercase() =>
            {
                self.error(format!("expected {expected}; a variable for a rank is a capital letter"))
            }
            _ => self.error(format!("expected {expected}")),
        }
    }

    fn number(&mut self) -> Option<&'t str> {
        let length = self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        let number;
        (number, self.rest) = self.rest.split_at(length);
        number.parse::<f64>().is_ok().then_some(number)
    }

    /// Returns whether a colon and then a weight, such as `0.5`, come next. No term begins with such a number.
    fn is_at_weight(&self) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(':').map(str::trim_start) else { return false };
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = &rest[..rest.len() - after.len()];
        (number.contains('.') || ["0", "1"].contains(&number)) && !after.starts_with(['%', '-'])
    }

    fn weight(&mut self) -> Parsed<f64> {
        let (start, is_fraction) = (self.at(), self.is_at_weight());
        if !self.eat_mark(&[if is_fraction { ':' } else { '@' }]) {
            return Ok(1.0);
        }
        let number = self.number().unwrap_or_default();
        let has_sign = self.eat("%");
        let digits =
            self.rest.strip_prefix(',').map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count());
        // A comma before one or two digits that end a word could be a decimal comma.
        if let Some(digits @ 1..=2) = digits.filter(|_| !has_sign && !number.contains('.'))
            && !self.rest[1 + digits..].starts_with(|c: char| c.is_alphabetic() || c == '*')
        {
            let decimals = &self.rest[1..=digits];
            return Err(self.ambiguous(
                start,
                format!("{number}.{decimals} for one weight, or a space after the comma"),
            ));
        }
        match format!("{number}{}", if is_fraction { "" } else { "e-2" }).parse::<f64>() {
            Ok(weight) if !is_fraction && !has_sign && weight > 0.0 && weight <= 0.01 => {
                Err(self.ambiguous(start, format!(":{number} or @{number}%")))
            }
            Ok(weight @ 0.0..=1.0) => Ok(weight),
            _ => Err(self.pattern.error(start, "a weight is from :0 to :1.0, or from @0 to @100")),
        }
    }

    fn chain(&mut self, is_first: bool) -> Parsed<Expression> {
        let start = self.at();
        let first = match self.rest.starts_with('!') {
            true if is_first => Expression::Term(Vec::new()),
            true => {
                return Err(self
                    .ambiguous(start, "(AA,KK)!QQ to take hands out, or *!QQ for all but them".to_owned()));
            }
            false => self.atom(true)?,
        };
        let mut operands = vec![(true, first)];
        // A line end is "or", so an operator cannot join its line to the one before.
        while !self.is_at_weight() && !self.rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            let keeps = self.eat_mark(&[':']);
            if !keeps && !self.eat_mark(&['!']) {
                break;
            }
            operands.push((keeps, self.atom(keeps)?));
        }
        Ok(intersection(operands))
    }

    /// Parses an operand. `keeps` is false after a `!`.
    fn atom(&mut self, keeps: bool) -> Parsed<Expression> {
        let start = self.at();
        let mut operands = Vec::new();
        if self.eat("(") {
            operands.push((true, self.group()?));
        } else if let Some(shares) = self.shares()? {
            operands.push((true, shares));
        } else if !macros::FILTERS
            .iter()
            .any(|(name, _)| self.rest.get(..3).is_some_and(|next| next.eq_ignore_ascii_case(name)))
        {
            operands.push((true, self.term()?));
        }
        while let Some(&(name, meaning)) = macros::FILTERS.iter().find(|(name, _)| self.eat(name)) {
            if !keeps && !operands.is_empty() {
                let (before, whole) = (&self.pattern.text[start..self.at() - name.len()], self.since(start));
                return Err(self.ambiguous(start, format!("!({whole}) or !{before}:{name}")));
            }
            operands.push((true, self.expand(name, meaning, |parser| parser.group_items())?));
        }
        Ok(intersection(operands))
    }

    /// Parses what a macro stands for, and notes its use.
    fn expand<T>(
        &mut self,
        name: &'static str,
        meaning: &'static str,
        parse: impl Fn(&mut Parser<'_>) -> Parsed<T>,
    ) -> Parsed<T> {
        if !self.pattern.macros.contains(&(name, meaning)) {
            self.pattern.macros.push((name, meaning));
        }
        parse(&mut Parser::new(meaning))
    }

    fn group(&mut self) -> Parsed<Expression> {
        if self.depth == DEEPEST {
            return Err(self.error(format!("brackets may nest at most {DEEPEST} deep")));
        }
        (self.depth, self.rest) = (self.depth + 1, self.rest.trim_start());
        let items = self.group_items()?;
        if !self.eat(")") {
            return Err(self.unexpected(self.pattern.text[..self.at()].trim_end().len(), "a comma or )"));
        }
        self.depth -= 1;
        Ok(items)
    }

    fn group_items(&mut self) -> Parsed<Expression> {
        let mut items = vec![self.chain(true)?];
        while self.eat_separators() && !self.rest.starts_with(')') {
            items.push(self.chain(false)?);
        }
        Ok(items.into_iter().exactly_one().unwrap_or_else(|items| Expression::Union(items.collect())))
    }

    /// Parses `15%`, `5%-10%` or `5-10%`.
    fn shares(&mut self) -> Parsed<Option<Expression>> {
        let (at, text) = (self.at(), self.rest);
        let (first, mut is_share) = (self.number(), self.eat("%"));
        let mut bounds = [Some("0"), first];
        if first.is_some() && self.eat("-") {
            (bounds, is_share) = ([first, self.number()], self.eat("%") || is_share);
        }
        if !is_share || first.is_none() {
            self.rest = text;
            return Ok(None);
        }
        let before = self.pattern.text[..at]
            .strip_suffix(',')
            .and_then(|text| text.rsplit([',', ':', '!', '(', ' ', '\n']).next());
        if let Some(whole) = before.filter(|whole| whole.len() <= 2 && whole.parse::<u8>().is_ok()) {
            return Err(self.ambiguous(
                at,
                format!("{whole}.{} for one share, or a space after the comma", self.since(at)),
            ));
        }
        self.pattern.has_percentages = true;
        match bounds.map(|percent| percent?.parse::<f64>().ok()) {
            [Some(from), Some(to)] if from < to && to <= 100.0 => {
                Ok(Some(Expression::Shares { from: from / 100.0, to: to / 100.0, at }))
            }
            _ => {
                Err(self.pattern.error(at, "percentages go up from 0% to at most 100%, as in 15% or 5%-10%"))
            }
        }
    }
}

fn intersection(operands: Vec<(bool, Expression)>) -> Expression {
    operands
        .into_iter()
        .exactly_one()
        .map_or_else(|operands| Expression::Intersection(operands.collect()), |(_, only)| only)
}
