//! One field of an object, and the ways in which its value can be read.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::{MapAccess, Visitor};

use super::value::{Value, ValueVisitor};
use super::{Any, Object, ObjectOrNull, ObjectReader, Origin};
use crate::Color;

/// The farthest that anything may lie from the origin, and the largest size, in tiles.
pub(super) const REACH: f64 = 100_000.0;
pub(super) const PLACES: RangeInclusive<f64> = -REACH..=REACH;
pub(super) const LENGTHS: RangeInclusive<f64> = 0.0..=REACH;

/// A key whose value the parser is about to read. Each way to read it gives `None` for `null`.
pub(crate) struct Field<'a, A> {
    key: &'static str,
    object: &'a mut A,
    pub origin: Origin,
}

impl<'a, 'de, A: MapAccess<'de>> Field<'a, A> {
    pub(super) fn new(key: &'static str, object: &'a mut A, origin: Origin) -> Self {
        Self {
            key,
            object,
            origin,
        }
    }

    /// Reads a value that holds objects of its own.
    pub fn nested<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        self.object.next_value_seed(Any(visitor))
    }

    /// Reads a value of any kind.
    pub fn any(self) -> Result<serde_json::Value, A::Error> {
        self.object.next_value()
    }

    /// Reads an object with the reader `R`.
    pub fn object<R: ObjectReader + Default>(self) -> Result<Option<R::Output>, A::Error> {
        let object = Object::<R>::new(self.origin);
        self.nested(ObjectOrNull(object))
    }

    /// Reads a small value. When `convert` returns `None`, the error says what is `wanted`.
    pub fn value<T>(
        self,
        wanted: impl Display,
        convert: impl FnOnce(Value<'_>) -> Option<T>,
    ) -> Result<Option<T>, A::Error> {
        let key = self.key;
        self.nested(ValueVisitor {
            key,
            wanted: &wanted,
            convert,
        })
    }

    /// Reads `true` or `false`. No number or string stands in for them.
    pub fn flag(self) -> Result<Option<bool>, A::Error> {
        self.value("true or false", |value| match value {
            Value::Flag(flag) => Some(flag),
            _ => None,
        })
    }

    /// Reads a string. Anything else is an error, even a number.
    pub fn text(self) -> Result<Option<Arc<str>>, A::Error> {
        self.value("a string", |value| match value {
            Value::Text(text) => Some(text.into()),
            _ => None,
        })
    }

    /// Reads a string that names a colour, such as `"red"` or `"#ff8800"`.
    pub fn color(self) -> Result<Option<Color>, A::Error> {
        self.value(
            "a colour such as \"red\" or \"#ff8800\"",
            |value| match value {
                Value::Text(text) => Color::parse(text),
                _ => None,
            },
        )
    }

    /// Reads a number, which must lie in `range` unless this program stored it.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<Option<f32>, A::Error> {
        let origin = self.origin;
        let wanted = format_args!("a number from {} to {}", range.start(), range.end());
        self.value(wanted, |value| origin.checked(value.number()?, &range))
    }

    /// Reads a list of two numbers, which must both lie in `range` unless this program stored them.
    pub fn pair(self, range: RangeInclusive<f64>) -> Result<Option<[f32; 2]>, A::Error> {
        let origin = self.origin;
        let wanted = format_args!("two numbers from {} to {}", range.start(), range.end());
        self.value(wanted, |value| match value {
            Value::Pair([x, y]) => Some([origin.checked(x, &range)?, origin.checked(y, &range)?]),
            _ => None,
        })
    }

    /// Reads a whole number, which must lie in `range` whoever wrote it. `17.0` counts as 17.
    pub fn whole_number<T: Whole>(self, range: RangeInclusive<T>) -> Result<Option<T>, A::Error> {
        let wanted = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.value(wanted, |value| whole_within(value, &range))
    }

    /// Reads a list of two whole numbers, which must both lie in `range` whoever wrote them.
    pub fn whole_pair<T: Whole>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<Option<[T; 2]>, A::Error> {
        let wanted = format_args!(
            "two whole numbers from {} to {}",
            range.start(),
            range.end()
        );
        let whole = |number| whole_within(Value::Number(number), &range);
        self.value(wanted, |value| match value {
            Value::Pair([x, y]) => Some([whole(x)?, whole(y)?]),
            _ => None,
        })
    }
}

/// An integer type.
pub(crate) trait Whole: TryFrom<i64> + PartialOrd + Display {}

impl<T: TryFrom<i64> + PartialOrd + Display> Whole for T {}

fn whole_within<T: Whole>(value: Value<'_>, range: &RangeInclusive<T>) -> Option<T> {
    let number = T::try_from(value.whole_number()?).ok()?;
    range.contains(&number).then_some(number)
}

impl Origin {
    /// Returns a number if it lies in its range, or need not.
    fn checked(self, number: f64, range: &RangeInclusive<f64>) -> Option<f32> {
        let is_allowed = self == Self::Stored || range.contains(&number);
        is_allowed.then_some(number as f32)
    }
}
