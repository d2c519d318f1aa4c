//! A cursor over one line's fields.
//!
//! Each reader takes the gap before its field and the field itself, and leaves the cursor just
//! after the field. The readers of numbers first try the exact spelling that nearly every line
//! has. Only if that fails do they take the general path, which accepts more and notes quirks.

use std::hint::select_unpredictable;

use super::gaps::{is_gap, starts_with_gap, trim, trim_start};
use super::{ParseError, Quirks};
use crate::{EggId, Facing, Level, PlayerId, Position, Resource, Stock};

/// The id -1, as a server prints it that holds ids in an unsigned 32-bit number.
const UNSIGNED_MINUS_ONE: u32 = u32::MAX;

/// A place in a line. It is `Copy`, so that a reader can look ahead with a copy.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    /// The part of the line that has not been read.
    rest: &'a [u8],
    /// What has been forgiven so far.
    pub quirks: Quirks,
}

impl<'a> Fields<'a> {
    /// Puts a cursor at the start of a line.
    #[inline]
    pub fn new(line: &'a [u8]) -> Self {
        match line {
            [rest @ .., b'\r'] => Self {
                rest,
                quirks: Quirks::CARRIAGE_RETURN,
            },
            rest => Self {
                rest,
                quirks: Quirks::empty(),
            },
        }
    }

    /// Returns the part of the line that has not been read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Reads the line's first word, if it has three bytes as every verb does.
    #[inline]
    pub fn verb(&mut self) -> Option<&'a [u8; 3]> {
        if starts_with_gap(self.rest) {
            self.skip_odd_gap();
        }
        let (verb, rest) = self.rest.split_first_chunk()?;
        if !rest.is_empty() && !starts_with_gap(rest) {
            return None;
        }
        self.rest = rest;
        Some(verb)
    }

    /// Reads a whole number that is not an id.
    #[inline(always)]
    pub fn number(&mut self) -> Result<u32, ParseError> {
        if let [b' ', text @ ..] = self.rest
            && let Some(number) = short_number(text)
        {
            self.rest = &text[number.length..];
            return Ok(number.value);
        }
        // `short_number` needs a space after the number, so it never reads a line's last field.
        // That is nearly always one digit, such as an orientation or a count of thystame.
        if let [b' ', digit @ b'0'..=b'9'] = *self.rest {
            self.rest = &[];
            return Ok(u32::from(digit - b'0'));
        }

        self.skip_gap()?;
        if let [b'#', rest @ ..] = self.rest {
            self.rest = rest;
            self.quirks |= Quirks::STRAY_HASH;
        }
        self.digits()
    }

    /// Reads a player's id.
    #[inline(always)]
    pub fn player(&mut self) -> Result<PlayerId, ParseError> {
        self.id().map(PlayerId)
    }

    /// Reads an egg's id.
    #[inline(always)]
    pub fn egg(&mut self) -> Result<EggId, ParseError> {
        self.id().map(EggId)
    }

    /// Reads the id of an egg's parent.
    ///
    /// The eggs that a game starts with have none. Servers write that as a negative number, or as
    /// such a number printed as an unsigned one of 32 or 64 bits.
    pub fn parent(&mut self) -> Result<Option<PlayerId>, ParseError> {
        self.skip_to_id()?;
        match self.digits() {
            Ok(UNSIGNED_MINUS_ONE) => Ok(None),
            Ok(id) => Ok(Some(PlayerId(id))),
            Err(error) => {
                // The number is negative or too large for an id, unless it has no digit at all.
                let unsigned = self.rest.strip_prefix(b"-").unwrap_or(self.rest);
                let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit());
                let digit_count = digits.count();
                if digit_count == 0 {
                    return Err(error);
                }
                self.rest = &unsigned[digit_count..];
                Ok(None)
            }
        }
    }

    /// Reads an x and a y.
    #[inline(always)]
    pub fn position(&mut self) -> Result<Position, ParseError> {
        let x = self.number()?;
        let y = self.number()?;
        to_position(x, y)
    }

    /// Reads an orientation, unless the server has left it out.
    #[inline(always)]
    pub fn facing(&mut self) -> Result<Option<Facing>, ParseError> {
        if !self.number_follows() {
            self.quirks |= Quirks::MISSING_FIELD;
            return Ok(None);
        }
        let facing = Facing::new(self.number()?).ok_or(ParseError::BadOrientation)?;
        Ok(Some(facing))
    }

    /// Reads a level.
    #[inline]
    pub fn level(&mut self) -> Result<Level, ParseError> {
        Level::new(self.number()?).ok_or(ParseError::BadLevel)
    }

    /// Reads the number of a resource.
    #[inline(always)]
    pub fn resource(&mut self) -> Result<Resource, ParseError> {
        Resource::new(self.number()?).ok_or(ParseError::BadResource)
    }

    /// Reads a count for each resource.
    #[inline(always)]
    pub fn stock(&mut self) -> Result<Stock, ParseError> {
        let mut stock = Stock::default();
        for count in &mut stock.0 {
            *count = self.number()?;
        }
        Ok(stock)
    }

    /// Reads the text of a number that may have a sign and a decimal point.
    pub fn decimal(&mut self) -> Result<&'a [u8], ParseError> {
        self.skip_gap()?;
        let is_part_of_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
        let length = self.rest.iter().take_while(is_part_of_number).count();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(word)
    }

    /// Reads the rest of the line as free text. Only the first byte of a gap is left out of it.
    #[inline]
    pub fn text(&mut self) -> &'a [u8] {
        match std::mem::take(&mut self.rest) {
            [first, text @ ..] if is_gap(*first) => text,
            text => text,
        }
    }

    /// Reads the rest of the line as a team's name, which may have spaces inside it.
    pub fn name(&mut self) -> Result<&'a [u8], ParseError> {
        let text = self.text();
        let name = trim(text);
        if name.is_empty() {
            return Err(ParseError::MissingField);
        }
        if name.len() != text.len() {
            self.quirks |= Quirks::ODD_SPACING;
        }
        Ok(name)
    }

    /// Returns whether the next field is a number or an id.
    #[inline(always)]
    pub fn number_follows(&self) -> bool {
        // The second test covers the first, which only spares the usual line a call.
        matches!(self.rest, [b' ', b'0'..=b'9', ..])
            || matches!(trim_start(self.rest), [b'0'..=b'9' | b'#', ..])
    }

    /// Returns whether a gap comes next, with anything after it.
    pub fn word_follows(&self) -> bool {
        starts_with_gap(self.rest) && !trim_start(self.rest).is_empty()
    }

    /// Reads the number of an id, with or without its `#`.
    #[inline(always)]
    fn id(&mut self) -> Result<u32, ParseError> {
        if let [b' ', b'#', text @ ..] = self.rest
            && let Some(number) = short_number(text)
        {
            self.rest = &text[number.length..];
            return Ok(number.value);
        }
        self.skip_to_id()?;
        self.digits()
    }

    /// Moves to the first digit of an id.
    #[inline(always)]
    fn skip_to_id(&mut self) -> Result<(), ParseError> {
        self.skip_gap()?;
        match self.rest {
            [b'#', rest @ ..] => self.rest = rest,
            _ => self.quirks |= Quirks::BARE_ID,
        }
        Ok(())
    }

    /// Reads the digits at the cursor. On an error the cursor stays where it was.
    ///
    /// A letter may follow them at once, as it does where the server forgot a newline.
    #[inline(always)]
    fn digits(&mut self) -> Result<u32, ParseError> {
        // The sum is kept in 64 bits, so that one comparison for each digit finds an overflow.
        let mut value = 0_u64;
        let mut rest = self.rest;
        while let [digit @ b'0'..=b'9', after_digit @ ..] = rest {
            value = value * 10 + u64::from(digit - b'0');
            if value > u64::from(u32::MAX) {
                return Err(ParseError::BadNumber);
            }
            rest = after_digit;
        }

        let has_no_digit = rest.len() == self.rest.len();
        // "1.5" and "1,000" must not pass for 1.
        if has_no_digit || matches!(rest, [b'.' | b',', ..]) {
            return Err(ParseError::BadNumber);
        }
        self.rest = rest;
        Ok(value as u32)
    }

    /// Moves to the start of the next field, which must exist.
    #[inline(always)]
    fn skip_gap(&mut self) -> Result<(), ParseError> {
        match *self.rest {
            // No byte of a gap is above the space, so one comparison shows that this gap has ended.
            [b' ', next, ..] if next > b' ' => self.rest = &self.rest[1..],
            _ => self.skip_odd_gap(),
        }
        if self.rest.is_empty() {
            return Err(ParseError::MissingField);
        }
        Ok(())
    }

    /// Moves past a gap that is anything but one space.
    #[cold]
    fn skip_odd_gap(&mut self) {
        self.rest = trim_start(self.rest);
        self.quirks |= Quirks::ODD_SPACING;
    }
}

/// Returns the position with these coordinates, if they are small enough for one.
#[inline(always)]
pub(super) fn to_position(x: u32, y: u32) -> Result<Position, ParseError> {
    let x = u16::try_from(x).or(Err(ParseError::BadPosition))?;
    let y = u16::try_from(y).or(Err(ParseError::BadPosition))?;
    Ok(Position { x, y })
}

/// A number of one or two digits.
struct ShortNumber {
    value: u32,
    /// How many digits it has.
    length: usize,
    /// The byte that follows its last digit.
    next_byte: u8,
}

/// Reads one or two digits before a space, which is what nearly every number of a game is.
///
/// A loop over the digits would branch on whether there is a second one. The processor cannot
/// predict that, and each wrong guess costs more than reading the number. So both readings are
/// worked out, and `select_unpredictable` picks one without a branch.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<ShortNumber> {
    let &[first, second, third] = text.first_chunk()?;
    // A byte below `0` wraps round to a large value, so any byte but a digit gives 10 or more.
    let first_digit = u32::from(first.wrapping_sub(b'0'));
    let second_digit = u32::from(second.wrapping_sub(b'0'));

    let has_two_digits = second_digit < 10;
    let as_two_digits = ShortNumber {
        value: first_digit * 10 + second_digit,
        length: 2,
        next_byte: third,
    };
    let as_one_digit = ShortNumber {
        value: first_digit,
        length: 1,
        next_byte: second,
    };
    let number = select_unpredictable(has_two_digits, as_two_digits, as_one_digit);

    // Unlike `&&`, `&` needs no branch between its two sides.
    let is_valid = (first_digit < 10) & (number.next_byte == b' ');
    if is_valid { Some(number) } else { None }
}
