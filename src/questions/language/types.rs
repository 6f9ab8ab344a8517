//! The types of values. A number's type includes its bounds, which size its tally and its confidence interval.

use itertools::Itertools;

use super::Arithmetic;

/// The largest magnitude of any number. It keeps sums exact in fixed point.
pub const LARGEST: f64 = 1e12;
/// The most values that a report lists for one question. A whole number that may take more counts as a fraction.
pub const MOST_VALUES: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Truth,
    Whole(Bounds),
    Number(Bounds),
    Category,
    Hand,
    Low,
    Seat,
    Cards,
    /// A street of stud. The other streets are also cards, and have that type.
    Street,
    Quoted,
}

/// The least and greatest value of a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    /// The most values that it can take, if it is whole.
    values: f64,
}

impl Bounds {
    pub const SHARE: Bounds = Bounds::between(0.0, 1.0);

    pub const fn between(low: f64, high: f64) -> Bounds {
        Bounds { low, high, values: high - low + 1.0 }
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn allows_zero(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    fn around(corners: impl IntoIterator<Item = f64>, values: f64) -> Bounds {
        let clamped = corners.into_iter().map(|corner| corner.clamp(-LARGEST, LARGEST));
        let (low, high) = clamped.minmax().into_option().unwrap_or_default();
        Bounds { low, high, values: values.min(high - low + 1.0) }
    }
}

impl Type {
    pub const fn whole(low: i32, high: i32) -> Type {
        Type::Whole(Bounds::between(low as f64, high as f64))
    }

    /// Returns the type of a number, which is whole only if it fits in 32 bits and has few enough values.
    pub fn number(bounds: Bounds, is_whole: bool) -> Type {
        let fits = bounds.magnitude() <= f64::from(i32::MAX) && bounds.values <= MOST_VALUES;
        if is_whole && fits { Type::Whole(bounds) } else { Type::Number(bounds) }
    }

    /// Returns the bounds, or `None` if this type is not numeric. A yes counts as 1 and a no as 0.
    pub fn bounds(self) -> Option<Bounds> {
        match self {
            Type::Truth => Some(Bounds::SHARE),
            Type::Whole(bounds) | Type::Number(bounds) => Some(bounds),
            _ => None,
        }
    }

    pub fn is_fraction(self) -> bool {
        matches!(self, Type::Number(_))
    }

    /// Returns whether a question may have this type.
    pub fn is_answer(self) -> bool {
        self.bounds().is_some() || matches!(self, Type::Category | Type::Hand | Type::Low)
    }

    /// Returns the most values that a tally keeps apart. A fraction is only summed.
    pub fn values(self) -> f64 {
        match self {
            Type::Truth => 2.0,
            Type::Whole(bounds) => bounds.values,
            Type::Category => 9.0,
            Type::Hand => 7462.0,
            Type::Low => 57.0,
            _ => 1.0,
        }
    }

    /// Returns the type of a value that is either `self` or `other`, if there is one.
    pub fn either(self, other: Type) -> Option<Type> {
        if self == other {
            return self.is_answer().then_some(self);
        }
        let (a, b) = self.bounds().zip(other.bounds())?;
        let bounds = Bounds::around([a.low, a.high, b.low, b.high], a.values + b.values);
        Some(Type::number(bounds, !self.is_fraction() && !other.is_fraction()))
    }

    /// Returns the type of `self operation other`, if both are numeric.
    pub fn after(self, operation: Arithmetic, other: Type) -> Option<Type> {
        let (a, b) = self.bounds().zip(other.bounds())?;
        let values = a.values * b.values;
        let bounds = if operation != Arithmetic::Divide || !b.allows_zero() {
            let corners = [a.low, a.high].into_iter().cartesian_product([b.low, b.high]);
            Bounds::around(corners.map(|(a, b)| operation.of_fractions(a, b)), values)
        } else {
            // A whole divisor that is not zero is at least one.
            let most = if other.is_fraction() { LARGEST } else { a.magnitude() };
            Bounds::around([if a.low >= 0.0 && b.low >= 0.0 { 0.0 } else { -most }, most], values)
        };
        Some(Type::number(
            bounds,
            operation != Arithmetic::Divide && !self.is_fraction() && !other.is_fraction(),
        ))
    }

    /// Returns the type's name as an error message uses it.
    pub fn name(self) -> &'static str {
        match self {
            Type::Truth => "a yes or no",
            Type::Whole(_) | Type::Number(_) => "a number",
            Type::Category => "a category",
            Type::Hand => "a high hand",
            Type::Low => "a low hand",
            Type::Seat => "a seat",
            Type::Cards => "cards",
            Type::Street => "a street",
            Type::Quoted => "a written hand or range",
        }
    }
}
