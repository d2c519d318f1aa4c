//! The time of a log's lines, from the timestamps in their prefixes.

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
/// Times of day are compared on a dial of twelve hours, which passes midnight, and noon on a clock
/// with AM and PM, without looking at any date.
const DIAL: i64 = 12 * HOUR;
/// A clock is set back by less than this, as when summer time ends. A longer step back is a step on.
const LONGEST_STEP_BACK: i64 = 2 * HOUR;
/// A stamp that is earlier than the one before by less than this is only out of order.
const LONGEST_DISORDER: i64 = MINUTE;

/// How many digits the seconds since 1970 have. Finer units add three, six or nine.
const EPOCH_SECONDS_DIGITS: usize = 10;
const MILLIS_DIGITS: usize = 3;

/// Adds up the time that passes from one timestamp to the next.
#[derive(Debug, Default)]
pub(super) struct LogClock {
    /// The latest prefix, whose time need not be read again.
    prefix: Vec<u8>,
    latest_stamp: Option<Stamp>,
    elapsed_millis: u64,
    /// Whether any stamp has been finer than whole seconds.
    is_fine: bool,
}

/// A timestamp, in milliseconds from a start of its own.
#[derive(Clone, Copy, Debug)]
struct Stamp {
    millis: i64,
    kind: StampKind,
    has_fraction: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum StampKind {
    /// It reads like `14:02:11.120`, with a date before it or not.
    TimeOfDay,
    /// It counts from 1970, or from when the logger started.
    Counter,
}

impl LogClock {
    /// Returns the milliseconds from the first stamp to the one in a prefix.
    ///
    /// A second is too long for the steps of a game. So with stamps in whole seconds only each
    /// second's first line gets a time, and those after it are paced by the rules, as in a bare log.
    pub fn time_of(&mut self, prefix: &[u8]) -> Option<u64> {
        let mut is_new = false;
        if prefix != self.prefix {
            self.prefix.clear();
            self.prefix.extend_from_slice(prefix);
            is_new = self.advance_to(Stamp::find(prefix)?);
        }
        if is_new || self.is_fine {
            return Some(self.elapsed_millis);
        }
        None
    }

    /// Returns whether the stamp is the first, or later than the one before.
    fn advance_to(&mut self, stamp: Stamp) -> bool {
        self.is_fine |= stamp.has_fraction;
        let Some(latest) = self.latest_stamp else {
            self.latest_stamp = Some(stamp);
            return true;
        };
        let step = stamp.millis_since(latest);
        if step > 0 {
            self.elapsed_millis = self.elapsed_millis.saturating_add(step.unsigned_abs());
        }
        // Once a clock has been set back, time is counted on from its new reading.
        if !(-LONGEST_DISORDER..=0).contains(&step) {
            self.latest_stamp = Some(stamp);
        }
        step > 0
    }
}

impl Stamp {
    /// Finds the timestamp in a prefix. A time of day wins over any other number.
    fn find(prefix: &[u8]) -> Option<Self> {
        let mut counter = None;
        let mut place = 0;
        while place < prefix.len() {
            let (before, text) = prefix.split_at(place);
            let digits = leading_digits(text).len();
            if digits > 0 {
                if let Some(stamp) = Self::time_of_day(text) {
                    return Some(stamp);
                }
                if counter.is_none() && may_precede_a_counter(before) {
                    counter = Self::counter(text);
                }
            }
            place += digits.max(1);
        }
        counter
    }

    fn time_of_day(text: &[u8]) -> Option<Self> {
        let mut rest = text;
        let hours = take_clock_field(&mut rest)?;
        rest = rest.strip_prefix(b":")?;
        let minutes = take_clock_field(&mut rest)?;
        rest = rest.strip_prefix(b":")?;
        let seconds = take_clock_field(&mut rest)?;
        let fraction = match rest {
            [b'.' | b',' | b':', after @ ..] => leading_digits(after),
            _ => &[],
        };
        Some(Self {
            millis: hours * HOUR + minutes * MINUTE + seconds * SECOND + millis_of(fraction),
            kind: StampKind::TimeOfDay,
            has_fraction: !fraction.is_empty(),
        })
    }

    /// Reads `1798761600`, the same in a finer unit, `12.345` or `12345ms`.
    fn counter(text: &[u8]) -> Option<Self> {
        let digits = leading_digits(text);
        let (seconds, fraction) = match &text[digits.len()..] {
            [b'.' | b',', after @ ..] => {
                let fraction = leading_digits(after);
                // An address such as 127.0.0.1 is no time.
                if fraction.is_empty() || after[fraction.len()..].starts_with(b".") {
                    return None;
                }
                (digits, fraction)
            }
            [b'm', b's', ..] => return Some(Self::counted(value_of(digits)?, true)),
            _ => digits.split_at_checked(EPOCH_SECONDS_DIGITS)?,
        };
        let millis = value_of(seconds)? * SECOND + millis_of(fraction);
        Some(Self::counted(millis, !fraction.is_empty()))
    }

    fn counted(millis: i64, has_fraction: bool) -> Self {
        Self {
            millis,
            kind: StampKind::Counter,
            has_fraction,
        }
    }

    fn millis_since(self, earlier: Self) -> i64 {
        let step = self.millis - earlier.millis;
        match self.kind {
            StampKind::Counter => step,
            StampKind::TimeOfDay => (step + LONGEST_STEP_BACK).rem_euclid(DIAL) - LONGEST_STEP_BACK,
        }
    }
}

/// A number that is part of a name, as in `gui-1.2`, is no time.
fn may_precede_a_counter(before: &[u8]) -> bool {
    matches!(
        before.last(),
        None | Some(b' ' | b'\t' | b'[' | b'(' | b'=' | b'+')
    )
}

fn take_clock_field(rest: &mut &[u8]) -> Option<i64> {
    let digits = leading_digits(rest);
    if !(1..=2).contains(&digits.len()) {
        return None;
    }
    *rest = &rest[digits.len()..];
    value_of(digits)
}

fn leading_digits(text: &[u8]) -> &[u8] {
    let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    &text[..count]
}

/// Returns `None` for a number that is too long to be a time.
fn value_of(digits: &[u8]) -> Option<i64> {
    if digits.len() > EPOCH_SECONDS_DIGITS + MILLIS_DIGITS {
        return None;
    }
    let mut value = 0;
    for digit in digits {
        value = value * 10 + i64::from(digit - b'0');
    }
    Some(value)
}

/// Returns the milliseconds in the digits after a second's point.
fn millis_of(fraction: &[u8]) -> i64 {
    let mut millis = 0;
    for place in 0..MILLIS_DIGITS {
        let digit = fraction.get(place).map_or(0, |digit| digit - b'0');
        millis = millis * 10 + i64::from(digit);
    }
    millis
}
