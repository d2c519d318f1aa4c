//! The fields of each message, in the order that they have in the line.

use super::fields::{Fields, to_position};
use super::gaps::trim;
use super::{ParseError, Quirks};
use crate::{Facing, Ids, Level, Message, RitualReport, Stock};

/// How the words begin that servers use for a ritual that succeeded.
const SUCCESS_WORDS: [&str; 7] = ["ok", "true", "succe", "succè", "yes", "won", "win"];

/// How the words begin that servers use for a ritual that failed.
const FAILURE_WORDS: [&str; 8] = ["ko", "false", "fail", "no", "lost", "echec", "échec", "-1"];

/// Reads the message that `verb` begins.
///
/// Rust evaluates a struct's fields in the order written, so each arm reads from left to right.
/// Unless this is inlined, each message is written to memory here and copied again by the caller.
#[inline(always)]
pub(super) fn read_message<'a>(
    verb: &[u8; 3],
    fields: &mut Fields<'a>,
) -> Result<Message<'a>, ParseError> {
    let message = match verb {
        b"ppo" => Message::PlayerPosition {
            id: fields.player()?,
            position: fields.position()?,
            facing: fields.facing()?,
        },
        b"bct" => Message::Tile {
            position: fields.position()?,
            stock: fields.stock()?,
        },
        b"pin" => read_inventory(fields)?,
        b"pgt" => Message::Take {
            id: fields.player()?,
            resource: fields.resource()?,
        },
        b"pdr" => Message::Drop {
            id: fields.player()?,
            resource: fields.resource()?,
        },
        b"pbc" => Message::Broadcast {
            id: fields.player()?,
            text: fields.text(),
        },
        b"plv" => Message::PlayerLevel {
            id: fields.player()?,
            level: fields.level()?,
        },
        b"pnw" => read_joined_player(fields)?,
        b"pex" => Message::Eject {
            id: fields.player()?,
        },
        b"pfk" => Message::Fork {
            id: fields.player()?,
        },
        b"pdi" => Message::Death {
            id: fields.player()?,
        },
        b"pic" => Message::RitualStarted {
            position: fields.position()?,
            level: fields.level()?,
            ids: read_ids(fields)?,
        },
        b"pie" => Message::RitualEnded {
            position: fields.position()?,
            report: read_report(fields),
        },
        b"enw" => Message::EggLaid {
            egg: fields.egg()?,
            parent: fields.parent()?,
            position: fields.position()?,
        },
        b"eht" => Message::EggRipe { egg: fields.egg()? },
        b"ebo" => Message::EggUsed { egg: fields.egg()? },
        b"edi" => Message::EggDied { egg: fields.egg()? },
        b"msz" => Message::MapSize {
            width: fields.number()?,
            height: fields.number()?,
        },
        b"tna" => Message::Team {
            name: fields.name()?,
        },
        b"sgt" => Message::TimeUnit {
            ticks_per_second: read_time_unit(fields)?,
        },
        b"sst" => Message::TimeUnitSet {
            ticks_per_second: read_time_unit(fields)?,
        },
        b"seg" => Message::GameOver {
            winner: fields.name()?,
        },
        b"smg" => Message::ServerText {
            text: fields.text(),
        },
        b"suc" => Message::UnknownCommand,
        b"sbp" => Message::BadParameter,
        b"sdp" => {
            fields.quirks |= Quirks::MISSPELT;
            Message::BadParameter
        }
        _ => return Err(ParseError::UnknownMessage),
    };
    Ok(message)
}

/// Reads a line that has no verb. Only a greeting is a message then.
#[cold]
pub(super) fn read_greeting<'a>(fields: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    match trim(fields.text()) {
        b"WELCOME" => Ok(Message::Greeting),
        b"BIENVENUE" => {
            fields.quirks |= Quirks::OLD_GREETING;
            Ok(Message::Greeting)
        }
        b"" => Err(ParseError::Blank),
        _ => Err(ParseError::UnknownMessage),
    }
}

/// Reads a `pin`, which has nine numbers after its id, or seven if the position is left out.
#[inline(always)]
fn read_inventory<'a>(fields: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    let id = fields.player()?;
    // Reading seven numbers before knowing what they mean spares a pass to count them.
    let first_seven = fields.stock()?;
    if !fields.number_follows() {
        fields.quirks |= Quirks::MISSING_FIELD;
        return Ok(Message::Inventory {
            id,
            position: None,
            stock: first_seven,
        });
    }

    let [x, y, food, linemate, deraumere, sibur, mendiane] = first_seven.0;
    let phiras = fields.number()?;
    let thystame = fields.number()?;
    Ok(Message::Inventory {
        id,
        position: Some(to_position(x, y)?),
        stock: Stock([food, linemate, deraumere, sibur, mendiane, phiras, thystame]),
    })
}

/// Reads a `pnw`, which ends in `O L N`, or in `L N` if the orientation is left out.
fn read_joined_player<'a>(fields: &mut Fields<'a>) -> Result<Message<'a>, ParseError> {
    let id = fields.player()?;
    let position = fields.position()?;
    let first_number = fields.number()?;

    // A team's name may itself be a number, so a second number is the level only if a word follows
    // it. A copy of the cursor looks ahead, and is kept if that is so.
    let mut ahead = *fields;
    let facing;
    let level_number;
    if let Ok(second_number) = ahead.number()
        && ahead.word_follows()
    {
        *fields = ahead;
        facing = Some(Facing::new(first_number).ok_or(ParseError::BadOrientation)?);
        level_number = second_number;
    } else {
        fields.quirks |= Quirks::MISSING_FIELD;
        facing = None;
        level_number = first_number;
    }

    Ok(Message::PlayerJoined {
        id,
        position,
        facing,
        level: Level::new(level_number).ok_or(ParseError::BadLevel)?,
        team: fields.name()?,
    })
}

/// Checks the ids of a `pic`, and returns the part of the line that holds them.
fn read_ids<'a>(fields: &mut Fields<'a>) -> Result<Ids<'a>, ParseError> {
    let from_first_id = fields.rest();
    if !fields.number_follows() {
        fields.quirks |= Quirks::MISSING_FIELD;
    }
    while fields.number_follows() {
        fields.player()?;
    }
    let length = from_first_id.len() - fields.rest().len();
    Ok(Ids(&from_first_id[..length]))
}

/// Reads the result of a `pie`. It never fails, since the ritual has ended whatever the result.
fn read_report(fields: &mut Fields<'_>) -> RitualReport {
    if fields.number_follows() {
        return match fields.number() {
            Ok(number) => RitualReport::Number(number),
            Err(_) => RitualReport::Unreadable,
        };
    }

    let word = trim(fields.text());
    if word.is_empty() {
        fields.quirks |= Quirks::MISSING_FIELD;
    }
    if starts_with_any(word, &SUCCESS_WORDS) {
        RitualReport::Word { success: true }
    } else if starts_with_any(word, &FAILURE_WORDS) {
        RitualReport::Word { success: false }
    } else {
        RitualReport::Unreadable
    }
}

/// Returns whether `word` starts with one of `prefixes`, in upper or lower case.
fn starts_with_any(word: &[u8], prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| {
        word.get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
    })
}

/// Reads a time unit, as a whole number of ticks a second.
fn read_time_unit(fields: &mut Fields<'_>) -> Result<u32, ParseError> {
    let word = str::from_utf8(fields.decimal()?).or(Err(ParseError::BadTimeUnit))?;
    let value: f64 = word.parse().or(Err(ParseError::BadTimeUnit))?;
    if value <= 0.0 {
        return Err(ParseError::BadTimeUnit);
    }
    if word.contains('.') {
        fields.quirks |= Quirks::FRACTIONAL_TIME_UNIT;
    }

    // Some servers tell the length of a tick in seconds, such as 0.05 for 20 ticks a second.
    let frequency = if value < 1.0 { value.recip() } else { value };
    let ticks_per_second = frequency.round();
    if ticks_per_second > f64::from(u32::MAX) {
        return Err(ParseError::BadTimeUnit);
    }
    Ok(ticks_per_second as u32)
}
