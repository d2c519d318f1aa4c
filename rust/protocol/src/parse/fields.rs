//! A cursor over one line's fields.

use std::hint::select_unpredictable;

use super::{ParseError, Quirks, opens_with_verb, position};
use crate::{Facing, Level, Message, PlayerId, Position, Resource, Stock};

#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    rest: &'a [u8],
    pub quirks: Quirks,
}

#[inline]
const fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0)
}

/// One or two digits before a space, as nearly every number of a game is. Which of the two cannot be
/// predicted, so it is told without a branch.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let &[first, second, third] = text.first_chunk()?;
    let [tens, units] = [first, second].map(|byte| u32::from(byte.wrapping_sub(b'0')));
    let (value, after, length) =
        select_unpredictable(units < 10, (tens * 10 + units, third, 2), (tens, second, 1));
    ((tens < 10) & (after == b' ')).then(|| (value, &text[length..]))
}

fn trim_start(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| is_gap(byte)).count()..]
}

pub(super) fn trim(text: &[u8]) -> &[u8] {
    let text = trim_start(text);
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is_gap(byte)).count()]
}

impl<'a> Fields<'a> {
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

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The line's first word, if it has three letters.
    #[inline]
    pub fn verb(&mut self) -> Option<&'a [u8; 3]> {
        if self.rest.first().is_some_and(|&byte| is_gap(byte)) {
            self.skip_odd_gap();
        }
        let (verb, rest) = self.rest.split_first_chunk()?;
        rest.first().is_none_or(|&byte| is_gap(byte)).then(|| {
            self.rest = rest;
            verb
        })
    }

    #[cold]
    pub fn greeting(&mut self) -> Result<Message<'a>, ParseError> {
        match trim(std::mem::take(&mut self.rest)) {
            b"WELCOME" => {}
            b"BIENVENUE" => self.quirks |= Quirks::OLD_GREETING,
            b"" => return Err(ParseError::Blank),
            _ => return Err(ParseError::UnknownMessage),
        }
        Ok(Message::Greeting)
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<u32, ParseError> {
        if let [b' ', rest @ ..] = self.rest
            && let Some((value, rest)) = short_number(rest)
        {
            self.rest = rest;
            return Ok(value);
        }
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

    #[inline(always)]
    pub fn id(&mut self) -> Result<u32, ParseError> {
        if let [b' ', b'#', rest @ ..] = self.rest
            && let Some((value, rest)) = short_number(rest)
        {
            self.rest = rest;
            return Ok(value);
        }
        self.skip_to_id()?;
        self.digits()
    }

    #[inline(always)]
    pub fn player(&mut self) -> Result<PlayerId, ParseError> {
        self.id().map(PlayerId)
    }

    /// A starting egg has a negative parent, or that number printed as unsigned.
    pub fn parent(&mut self) -> Result<Option<PlayerId>, ParseError> {
        self.skip_to_id()?;
        let sign = usize::from(self.rest.starts_with(b"-"));
        let length = sign
            + self.rest[sign..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
        match self.digits() {
            Ok(id) => Ok((id != u32::MAX).then_some(PlayerId(id))),
            Err(_) if length > sign => {
                self.rest = &self.rest[length..];
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    #[inline(always)]
    pub fn position(&mut self) -> Result<Position, ParseError> {
        position(self.number()?, self.number()?)
    }

    #[inline(always)]
    pub fn facing(&mut self) -> Result<Option<Facing>, ParseError> {
        if !self.number_follows() {
            self.quirks |= Quirks::MISSING_FIELD;
            return Ok(None);
        }
        Facing::new(self.number()?)
            .map(Some)
            .ok_or(ParseError::BadOrientation)
    }

    #[inline]
    pub fn level(&mut self) -> Result<Level, ParseError> {
        Level::new(self.number()?).ok_or(ParseError::BadLevel)
    }

    #[inline(always)]
    pub fn resource(&mut self) -> Result<Resource, ParseError> {
        Resource::new(self.number()?).ok_or(ParseError::BadResource)
    }

    #[inline(always)]
    pub fn stock(&mut self) -> Result<Stock, ParseError> {
        let mut stock = Stock::default();
        for count in &mut stock.0 {
            *count = self.number()?;
        }
        Ok(stock)
    }

    pub fn decimal(&mut self) -> Result<&'a [u8], ParseError> {
        self.skip_gap()?;
        let length = self
            .rest
            .iter()
            .take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
            .count();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(word)
    }

    /// Everything after the one space that follows the last field.
    #[inline]
    pub fn text(&mut self) -> &'a [u8] {
        match std::mem::take(&mut self.rest) {
            [gap, text @ ..] if is_gap(*gap) => text,
            text => text,
        }
    }

    pub fn name(&mut self) -> Result<&'a [u8], ParseError> {
        let text = self.text();
        let name = trim(text);
        if name.len() != text.len() {
            self.quirks |= Quirks::ODD_SPACING;
        }
        if name.is_empty() {
            Err(ParseError::MissingField)
        } else {
            Ok(name)
        }
    }

    #[inline(always)]
    pub fn number_follows(&self) -> bool {
        matches!(self.rest, [b' ', b'0'..=b'9', ..])
            || matches!(trim_start(self.rest), [b'0'..=b'9' | b'#', ..])
    }

    pub fn word_follows(&self) -> bool {
        self.rest.first().is_some_and(|&byte| is_gap(byte)) && !trim_start(self.rest).is_empty()
    }

    /// Returns what is left over, if that is another message.
    #[inline]
    pub fn finish(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            None
        } else {
            self.leftover()
        }
    }

    #[cold]
    fn leftover(&mut self) -> Option<&'a [u8]> {
        let rest = trim_start(self.rest);
        if opens_with_verb(rest) {
            return Some(rest);
        }
        self.quirks |= if rest.is_empty() {
            Quirks::ODD_SPACING
        } else {
            Quirks::EXTRA_FIELD
        };
        None
    }

    #[inline(always)]
    fn skip_to_id(&mut self) -> Result<(), ParseError> {
        self.skip_gap()?;
        match self.rest {
            [b'#', rest @ ..] => self.rest = rest,
            _ => self.quirks |= Quirks::BARE_ID,
        }
        Ok(())
    }

    /// Leaves the cursor where it was on an error.
    #[inline(always)]
    fn digits(&mut self) -> Result<u32, ParseError> {
        let (mut value, mut rest) = (0u64, self.rest);
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            value = value * 10 + u64::from(digit - b'0');
            if value > u64::from(u32::MAX) {
                return Err(ParseError::BadNumber);
            }
            rest = tail;
        }
        // "1.5" and "1,000" must not pass for 1.
        if rest.len() == self.rest.len() || matches!(rest, [b'.' | b',', ..]) {
            return Err(ParseError::BadNumber);
        }
        self.rest = rest;
        Ok(value as u32)
    }

    #[inline(always)]
    fn skip_gap(&mut self) -> Result<(), ParseError> {
        match *self.rest {
            [b' ', next, ..] if next > b' ' => self.rest = &self.rest[1..],
            _ => self.skip_odd_gap(),
        }
        if self.rest.is_empty() {
            Err(ParseError::MissingField)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn skip_odd_gap(&mut self) {
        self.rest = trim_start(self.rest);
        self.quirks |= Quirks::ODD_SPACING;
    }
}
