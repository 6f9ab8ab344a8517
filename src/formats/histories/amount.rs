//! Chips and money, as exact decimals.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};
use std::str::FromStr;

use croupier_core::quote::excerpt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const DECIMALS: usize = 6;
const ONE: i64 = 10i64.pow(DECIMALS as u32);
/// A number longer than this is a printed float, such as `0.30000000000000004`, so its extra decimals are rounded.
const FLOAT_DIGITS: usize = 15;

/// An exact number of chips or of money, to six decimals. It displays as a plain decimal, such as `-12.5`.
///
/// Serde serializes a whole amount as an integer, and any other amount as the nearest float.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(pub(crate) i64);

/// The error for text that is not a valid [`Amount`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\" {problem}")]
pub struct AmountError {
    text: String,
    problem: &'static str,
}

impl Amount {
    /// An amount of zero.
    pub const ZERO: Amount = Amount(0);
    pub(crate) const ONE: Amount = Amount(ONE);
    pub(crate) const CENT: Amount = Amount(ONE / 100);
    /// The largest amount that is parsed, or that a hand's seats may put in together. A sum of a few dozen such
    /// amounts cannot overflow.
    pub(crate) const MOST: Amount = Amount(250_000_000_000 * ONE);

    /// Returns the amount multiplied by one million.
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// Returns the nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    /// Parses a decimal number with an optional sign, decimal point and commas as thousands separators.
    #[inline]
    pub(crate) fn read(text: &[u8]) -> Result<Amount, AmountError> {
        let (is_negative, digits) = match text {
            [b'-', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        match millionths(digits) {
            Ok(size) => Ok(Amount(if is_negative { -size } else { size })),
            Err(problem) => Err(AmountError { text: excerpt(text), problem }),
        }
    }

    /// Parses an amount that may have an exponent, such as `1.5e3`. Only floats are written that way, so such
    /// an amount is parsed as a float.
    #[inline]
    pub(crate) fn read_scaled(text: &[u8]) -> Result<Amount, AmountError> {
        Amount::read(text).or_else(|error| {
            let float = str::from_utf8(text).ok().filter(|text| text.contains(['e', 'E']));
            let float = float.and_then(|text| text.parse::<f64>().ok());
            float.and_then(|float| float.to_string().parse().ok()).ok_or(error)
        })
    }
}

#[inline]
fn millionths(text: &[u8]) -> Result<i64, &'static str> {
    const NO_NUMBER: &str = "is not an amount";
    const TOO_MUCH: &str = "is over 250,000,000,000, the most that an amount may be";
    let is_group = |rest: &[u8]| rest.iter().take_while(|digit| digit.is_ascii_digit()).count() == 3;
    let (mut whole, mut rest) = (0, text);
    while let [byte @ (b'0'..=b'9' | b','), later @ ..] = rest {
        match byte {
            b',' if whole == 0 || !is_group(later) => return Err(NO_NUMBER),
            b',' => {}
            digit => whole = 10 * whole + i64::from(digit - b'0'),
        }
        if whole > Amount::MOST.0 / ONE {
            return Err(TOO_MUCH);
        }
        rest = later;
    }
    let fraction = match rest {
        [] if !text.is_empty() => return Ok(whole * ONE),
        [b'.', fraction @ ..] if text.len() > 1 && fraction.iter().all(u8::is_ascii_digit) => fraction,
        _ => return Err(NO_NUMBER),
    };
    if let [tenths, hundredths] = *fraction {
        return Ok(whole * ONE + i64::from(10 * (tenths - b'0') + (hundredths - b'0')) * Amount::CENT.0);
    }
    let digit = |place| fraction.get(place).map_or(0, |digit| i64::from(digit - b'0'));
    if text.len() <= FLOAT_DIGITS && (DECIMALS..fraction.len()).any(|place| digit(place) != 0) {
        return Err("has more than six decimals");
    }
    Ok((0..DECIMALS).fold(whole, |sum, place| 10 * sum + digit(place)) + i64::from(digit(DECIMALS) >= 5))
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Amount, AmountError> {
        Amount::read(text.as_bytes())
    }
}

/// The decimal text of an amount.
pub struct Figures {
    text: [u8; 22],
    start: usize,
}

impl Figures {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.text[self.start..]
    }
}

impl Amount {
    /// Returns the text that `Display` writes, without the cost of a formatter.
    #[inline]
    pub(crate) fn figures(self) -> Figures {
        // The digits are written from right to left, without the fraction's trailing zeros.
        let (mut text, size) = ([0; 22], self.0.unsigned_abs());
        let (mut start, mut whole, mut fraction) = (text.len(), size / ONE as u64, size % ONE as u64);
        let mut put = |byte| {
            start -= 1;
            text[start] = byte;
        };
        if fraction > 0 {
            let mut places = DECIMALS;
            while fraction.is_multiple_of(100) {
                (fraction, places) = (fraction / 100, places - 2);
            }
            if fraction.is_multiple_of(10) {
                (fraction, places) = (fraction / 10, places - 1);
            }
            for _ in 0..places {
                put(b'0' + (fraction % 10) as u8);
                fraction /= 10;
            }
            put(b'.');
        }
        loop {
            put(b'0' + (whole % 10) as u8);
            whole /= 10;
            if whole == 0 {
                break;
            }
        }
        if self.0 < 0 {
            put(b'-');
        }
        Figures { text, start }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = self.figures();
        let text = str::from_utf8(figures.bytes()).map_err(|_| fmt::Error)?;
        f.pad_integral(self.0 >= 0, "", text.trim_start_matches('-'))
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % ONE == 0 {
            serializer.serialize_i64(self.0 / ONE)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Amount, D::Error> {
        Ok(Amount((f64::deserialize(deserializer)? * ONE as f64).round() as i64))
    }
}

/// Addition saturates at about ±9.2 × 10^12.
impl Add for Amount {
    type Output = Amount;

    #[inline]
    fn add(self, other: Amount) -> Amount {
        Amount(self.0.saturating_add(other.0))
    }
}

/// Subtraction saturates at about ±9.2 × 10^12.
impl Sub for Amount {
    type Output = Amount;

    #[inline]
    fn sub(self, other: Amount) -> Amount {
        Amount(self.0.saturating_sub(other.0))
    }
}

impl Neg for Amount {
    type Output = Amount;

    #[inline]
    fn neg(self) -> Amount {
        Amount::ZERO - self
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Amount) {
        *self = *self + other;
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Amount>>(amounts: I) -> Amount {
        amounts.fold(Amount::ZERO, Add::add)
    }
}
