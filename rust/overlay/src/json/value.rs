//! The small values that a field can hold: numbers, strings and pairs.

use std::fmt::{self, Display};

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Any;

/// Past this, a number with a fraction part no longer stands for exactly one whole number.
const LARGEST_EXACT_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// How much of a string an error quotes.
const QUOTED_CHARS: usize = 40;

/// A field's value as it was written. Whatever is too large for any field is only named.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    Pair([f64; 2]),
    /// A list of more or fewer than two numbers.
    ListOfOtherLength,
    ListWithNull,
    Object,
}

impl Value<'_> {
    /// Returns a number, whole or not. Anything else gives `None`, even a string of digits.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Returns a whole number, however it is spelt. Many programs write `17.0` for 17.
    pub fn whole_number(self) -> Option<i64> {
        match self {
            Self::Integer(integer) => Some(integer),
            Self::Number(number)
                if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_WHOLE =>
            {
                Some(number as i64)
            }
            _ => None,
        }
    }
}

impl Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(formatter, "{flag}"),
            Self::Integer(integer) => write!(formatter, "{integer}"),
            Self::Number(number) => write!(formatter, "{}", spelt(*number)),
            Self::Text(text) => write!(formatter, "{:?}", shortened(text)),
            Self::Pair([x, y]) => write!(formatter, "[{}, {}]", spelt(*x), spelt(*y)),
            Self::ListOfOtherLength => formatter.write_str("a list of that length"),
            Self::ListWithNull => formatter.write_str("a list with null in it"),
            Self::Object => formatter.write_str("an object"),
        }
    }
}

/// Spells a number as people do: `-1` and `1e30`.
fn spelt(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

/// Returns as much of a string as an error quotes.
pub(super) fn shortened(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}

/// Reads one [`Value`] and converts it. `null` gives `None`, as a key that is left out does.
pub(super) struct ValueVisitor<'a, F> {
    pub key: &'static str,
    /// What the value must be, for the error.
    pub wanted: &'a dyn Display,
    /// Returns `None` for a value that is not what is wanted.
    pub convert: F,
}

impl<T, F: FnOnce(Value<'_>) -> Option<T>> ValueVisitor<'_, F> {
    fn take<E: Error>(self, value: Value<'_>) -> Result<Option<T>, E> {
        match (self.convert)(value) {
            Some(converted) => Ok(Some(converted)),
            None => Err(E::custom(format_args!(
                "`{}` must be {}, not {value}",
                self.key, self.wanted
            ))),
        }
    }
}

impl<'de, T, F: FnOnce(Value<'_>) -> Option<T>> Visitor<'de> for ValueVisitor<'_, F> {
    type Value = Option<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wanted.fmt(formatter)
    }

    fn visit_unit<E: Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Option<T>, E> {
        self.take(Value::Flag(flag))
    }

    fn visit_i64<E: Error>(self, integer: i64) -> Result<Option<T>, E> {
        self.take(Value::Integer(integer))
    }

    fn visit_u64<E: Error>(self, integer: u64) -> Result<Option<T>, E> {
        match i64::try_from(integer) {
            Ok(integer) => self.take(Value::Integer(integer)),
            Err(_) => self.take(Value::Number(integer as f64)),
        }
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Option<T>, E> {
        self.take(Value::Number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Option<T>, E> {
        self.take(Value::Text(text))
    }

    fn visit_map<A: MapAccess<'de>>(self, _object: A) -> Result<Option<T>, A::Error> {
        self.take(Value::Object)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Option<T>, A::Error> {
        let mut pair = [0.0; 2];
        for number in &mut pair {
            let item = ValueVisitor {
                key: self.key,
                wanted: self.wanted,
                convert: number_in_pair,
            };
            match list.next_element_seed(Any(item))? {
                Some(Some(item)) => *number = item,
                Some(None) => return self.take(Value::ListWithNull),
                None => return self.take(Value::ListOfOtherLength),
            }
        }
        if list.next_element::<IgnoredAny>()?.is_some() {
            return self.take(Value::ListOfOtherLength);
        }
        self.take(Value::Pair(pair))
    }
}

fn number_in_pair(item: Value<'_>) -> Option<f64> {
    item.number()
}
