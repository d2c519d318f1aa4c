//! One line to one message, forgiving what can be understood and noting that it did.

mod fields;

use bitflags::bitflags;

use crate::{
    EggId, Facing, Ids, Level, MAX_LINE_BYTES, Message, PlayerId, Position, RitualReport, Stock,
};
use fields::{Fields, trim};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parsed<'a> {
    pub message: Message<'a>,
    pub quirks: Quirks,
    /// The next message, when the server forgot a newline after a numeric field.
    pub glued: Option<&'a [u8]>,
}

bitflags! {
    /// The ways in which an understood line differs from the 2025 reference server's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Quirks: u16 {
        const BARE_ID = 1;
        const MISSING_FIELD = 1 << 1;
        const EXTRA_FIELD = 1 << 2;
        /// Doubled, leading or trailing spaces, tabs, or NUL bytes.
        const ODD_SPACING = 1 << 3;
        const CARRIAGE_RETURN = 1 << 4;
        const FRACTIONAL_TIME_UNIT = 1 << 5;
        const OLD_GREETING = 1 << 6;
        /// `sdp` for `sbp`.
        const MISSPELT = 1 << 7;
        /// A `#` before something that is not an id.
        const STRAY_HASH = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("the line is blank")]
    Blank,
    #[error("the line is longer than 64 KiB")]
    TooLong,
    #[error("not a message of the protocol")]
    UnknownMessage,
    #[error("a field is missing")]
    MissingField,
    #[error("a field is not a whole number from 0 to 4294967295")]
    BadNumber,
    #[error("the position is outside any map")]
    BadPosition,
    #[error("the level is not from 1 to 8")]
    BadLevel,
    #[error("the orientation is not from 1 to 4")]
    BadOrientation,
    #[error("the resource is not from 0 to 6")]
    BadResource,
    #[error("the time unit is not a positive number")]
    BadTimeUnit,
}

/// Parses a line given without its newline. Never allocates.
///
/// Free text runs to the end of the line and is never split, so a bot cannot forge a message.
#[inline]
pub fn parse(line: &[u8]) -> Result<Parsed<'_>, ParseError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(ParseError::TooLong);
    }
    let mut fields = Fields::new(line);
    let message = match fields.verb() {
        Some(verb) => message(verb, &mut fields)?,
        None => fields.greeting()?,
    };
    let glued = fields.finish();
    Ok(Parsed {
        message,
        quirks: fields.quirks,
        glued,
    })
}

#[inline]
fn message<'a>(verb: &[u8; 3], f: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    Ok(match verb {
        b"ppo" => Message::PlayerPosition {
            id: f.player()?,
            position: f.position()?,
            facing: f.facing()?,
        },
        b"bct" => Message::Tile {
            position: f.position()?,
            stock: f.stock()?,
        },
        b"pin" => inventory(f)?,
        b"pgt" => Message::Take {
            id: f.player()?,
            resource: f.resource()?,
        },
        b"pdr" => Message::Drop {
            id: f.player()?,
            resource: f.resource()?,
        },
        b"pbc" => Message::Broadcast {
            id: f.player()?,
            text: f.text(),
        },
        b"plv" => Message::PlayerLevel {
            id: f.player()?,
            level: f.level()?,
        },
        b"pnw" => joined(f)?,
        b"pex" => Message::Eject { id: f.player()? },
        b"pfk" => Message::Fork { id: f.player()? },
        b"pdi" => Message::Death { id: f.player()? },
        b"pic" => Message::RitualStarted {
            position: f.position()?,
            level: f.level()?,
            ids: ids(f)?,
        },
        b"pie" => Message::RitualEnded {
            position: f.position()?,
            report: report(f),
        },
        b"enw" => Message::EggLaid {
            egg: EggId(f.id()?),
            parent: f.parent()?,
            position: f.position()?,
        },
        b"eht" => Message::EggRipe {
            egg: EggId(f.id()?),
        },
        b"ebo" => Message::EggUsed {
            egg: EggId(f.id()?),
        },
        b"edi" => Message::EggDied {
            egg: EggId(f.id()?),
        },
        b"msz" => Message::MapSize {
            width: f.number()?,
            height: f.number()?,
        },
        b"tna" => Message::Team { name: f.name()? },
        b"sgt" => Message::TimeUnit {
            ticks_per_second: time_unit(f)?,
        },
        b"sst" => Message::TimeUnitSet {
            ticks_per_second: time_unit(f)?,
        },
        b"seg" => Message::GameOver { winner: f.name()? },
        b"smg" => Message::ServerText { text: f.text() },
        b"suc" => Message::UnknownCommand,
        b"sbp" => Message::BadParameter,
        b"sdp" => {
            f.quirks |= Quirks::MISSPELT;
            Message::BadParameter
        }
        _ => return Err(ParseError::UnknownMessage),
    })
}

/// Whether `text` opens with a message's name, as the second half of a glued line does.
fn opens_with_verb(text: &[u8]) -> bool {
    let mut fields = Fields::new(text);
    fields.verb().is_some_and(|verb| {
        let mut nothing = Fields::new(b"");
        message(verb, &mut nothing) != Err(ParseError::UnknownMessage)
    })
}

/// Seven numbers are a bare inventory; nine have the position in front.
#[inline(always)]
fn inventory<'a>(f: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    let id = f.player()?;
    let first = f.stock()?;
    if !f.number_follows() {
        f.quirks |= Quirks::MISSING_FIELD;
        return Ok(Message::Inventory {
            id,
            position: None,
            stock: first,
        });
    }
    let [x, y, q0, q1, q2, q3, q4] = first.0;
    let stock = Stock([q0, q1, q2, q3, q4, f.number()?, f.number()?]);
    Ok(Message::Inventory {
        id,
        position: Some(position(x, y)?),
        stock,
    })
}

/// A lone number before the team is the level. A team's name may itself be a number.
fn joined<'a>(f: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    let (id, position, first) = (f.player()?, f.position()?, f.number()?);
    let mut ahead = *f;
    let (facing, level) = match ahead.number() {
        Ok(level) if ahead.word_follows() => {
            *f = ahead;
            (
                Some(Facing::new(first).ok_or(ParseError::BadOrientation)?),
                level,
            )
        }
        _ => {
            f.quirks |= Quirks::MISSING_FIELD;
            (None, first)
        }
    };
    let level = Level::new(level).ok_or(ParseError::BadLevel)?;
    Ok(Message::PlayerJoined {
        id,
        position,
        facing,
        level,
        team: f.name()?,
    })
}

fn ids<'a>(f: &mut Fields<'a>) -> Result<Ids<'a>, ParseError> {
    let start = f.rest();
    if !f.number_follows() {
        f.quirks |= Quirks::MISSING_FIELD;
    }
    while f.number_follows() {
        f.id()?;
    }
    Ok(Ids(&start[..start.len() - f.rest().len()]))
}

pub(crate) fn next_id(list: &mut &[u8]) -> Option<PlayerId> {
    let mut fields = Fields::new(list);
    let id = fields.player().ok()?;
    *list = fields.rest();
    Some(id)
}

fn report(f: &mut Fields<'_>) -> RitualReport {
    const SUCCESS: [&str; 7] = ["ok", "true", "succe", "succè", "yes", "won", "win"];
    const FAILURE: [&str; 8] = ["ko", "false", "fail", "no", "lost", "echec", "échec", "-1"];
    if f.number_follows() {
        return f
            .number()
            .map_or(RitualReport::Unreadable, RitualReport::Number);
    }
    let word = trim(f.text());
    let opens = |known: &&str| {
        word.get(..known.len())
            .is_some_and(|w| w.eq_ignore_ascii_case(known.as_bytes()))
    };
    if word.is_empty() {
        f.quirks |= Quirks::MISSING_FIELD;
    }
    match (SUCCESS.iter().any(opens), FAILURE.iter().any(opens)) {
        (false, false) => RitualReport::Unreadable,
        (success, _) => RitualReport::Word { success },
    }
}

/// A value under 1 is the length of a tick in seconds.
fn time_unit(f: &mut Fields<'_>) -> Result<u32, ParseError> {
    let word = f.decimal()?;
    let value = str::from_utf8(word)
        .ok()
        .and_then(|word| word.parse::<f64>().ok());
    let value = value
        .filter(|value| *value > 0.0)
        .ok_or(ParseError::BadTimeUnit)?;
    if word.contains(&b'.') {
        f.quirks |= Quirks::FRACTIONAL_TIME_UNIT;
    }
    let frequency = value.max(value.recip()).round();
    if frequency > f64::from(u32::MAX) {
        Err(ParseError::BadTimeUnit)
    } else {
        Ok(frequency as u32)
    }
}

#[inline(always)]
fn position(x: u32, y: u32) -> Result<Position, ParseError> {
    let along = |at| u16::try_from(at).map_err(|_| ParseError::BadPosition);
    Ok(Position {
        x: along(x)?,
        y: along(y)?,
    })
}
