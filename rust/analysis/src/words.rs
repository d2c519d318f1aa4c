//! Events and figures in plain words.

use history::{Entry, EntryKind, Index};
use protocol::{Stock, printable};
use world::rules::SiburRule;
use world::{DeathCause, Level, Life, Outcome, Resource, TeamId};

const NAME_CHARS: usize = 80;

/// Such as `0:42.3` or `1:02:03`. A fast game is over in seconds, hence the tenths.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds.max(0.0) * 10.0) as u64;
    let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else {
        format!("{minutes}:{seconds:02}.{}", tenths % 10)
    }
}

/// At most four characters, for an axis or a narrow column.
pub fn short(value: f32) -> String {
    match value {
        ..1e3 => format!("{value:.0}"),
        ..9950.0 => format!("{:.1}k", value / 1e3),
        ..999_500.0 => format!("{:.0}k", value / 1e3),
        ..999_500_000.0 => format!("{:.0}M", value / 1e6),
        _ => format!("{:.0}G", value / 1e9),
    }
}

pub fn team_name(index: &Index, team: Option<TeamId>) -> String {
    let name = team.and_then(|team| index.teams.get(usize::from(team.0)));
    name.map_or_else(
        || "unknown team".to_owned(),
        |name| printable(name.as_bytes(), NAME_CHARS),
    )
}

/// Such as `2 linemate, 1 sibur`; empty for an empty stock.
pub fn list_stock(stock: &Stock) -> String {
    let held = stock.iter().filter(|(_, count)| *count > 0);
    held.map(|(resource, count)| format!("{count} {resource}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Says how this server stands on the one ritual on which servers differ. Returns `None` for the
/// rituals from other levels.
pub fn sibur_note(level: Level, rule: SiburRule) -> Option<&'static str> {
    if !SiburRule::applies_to(level) {
        return None;
    }
    Some(match rule {
        SiburRule::Unknown => {
            "The sibur may not be needed. The subject asks for it, the reference servers do not, and this server has not shown which it follows."
        }
        SiburRule::Needed => {
            "This server uses up a sibur, as the subject says. The reference servers need none."
        }
        SiburRule::NotNeeded => {
            "Like the reference servers, this one needs no sibur. The subject asks for one."
        }
    })
}

pub fn cause_of_death(index: &Index, life: Option<Life>) -> DeathCause {
    life.and_then(|life| index.life(life)?.died)
        .map_or(DeathCause::Unknown, |death| death.cause)
}

pub(crate) fn one(resource: Resource) -> String {
    if resource == Resource::Food {
        resource.to_string()
    } else {
        format!("a {resource}")
    }
}

/// One event as a sentence. `text` is its broadcast or server message, of which `max_chars` are kept.
pub fn describe(entry: &Entry, index: &Index, text: &[u8], max_chars: usize) -> String {
    let who = entry
        .player()
        .map_or_else(String::new, |actor| actor.id.to_string());
    let what = entry.resource().map_or_else(String::new, one);
    let egg = entry.egg().map_or(0, |egg| egg.0);
    let ritual = entry.ritual().and_then(|ritual| index.ritual(ritual));
    let aim = ritual.map_or(0, |ritual| ritual.level.get() + 1);
    match entry.kind() {
        EntryKind::Took => format!("{who} took {what}"),
        EntryKind::Dropped => format!("{who} dropped {what}"),
        EntryKind::Broadcast => format!("{who}: {}", printable(text, max_chars)),
        EntryKind::ServerText => format!("Server: {}", printable(text, max_chars)),
        EntryKind::Joined => format!("{who} joined {}", team_name(index, entry.team())),
        EntryKind::Forked => format!("{who} began laying an egg"),
        EntryKind::EggLaid if who.is_empty() => format!("Egg {egg} appeared"),
        EntryKind::EggLaid => format!("{who} laid egg {egg}"),
        EntryKind::EggHatched => format!("Egg {egg} hatched"),
        EntryKind::EggDied => format!("Egg {egg} was destroyed"),
        EntryKind::Ejected => format!("{who} ejected the others"),
        EntryKind::RitualStarted => match ritual.map_or(0, |ritual| ritual.players.len()) {
            0 => format!("A level {aim} ritual began"),
            1 => format!("{who} began a level {aim} ritual"),
            players => format!("{who} began a level {aim} ritual of {players}"),
        },
        EntryKind::RitualEnded => {
            let result = match ritual.and_then(|ritual| ritual.outcome()) {
                Some(Outcome::Succeeded) => "succeeded",
                Some(Outcome::Failed) => "failed",
                _ => "got no result",
            };
            let whose = if who.is_empty() {
                "A".to_owned()
            } else {
                format!("{who}'s")
            };
            format!("{whose} level {aim} ritual {result}")
        }
        EntryKind::Leveled => format!(
            "{who} reached level {}",
            entry.level().map_or(0, |level| level.get())
        ),
        EntryKind::Died => format!("{who} {}", cause_of_death(index, entry.life())),
        EntryKind::GameOver => format!("{} won", team_name(index, entry.team())),
    }
}
