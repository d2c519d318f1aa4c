//! Events and figures in plain words.

use history::{Entry, EntryKind, Index, RitualRecord};
use protocol::{Stock, printable};
use world::rules::SiburRule;
use world::{DeathCause, Level, Life, Outcome, Resource, TeamId};

/// How much of a team's name is shown.
const NAME_CHARS: usize = 80;

/// Writes a game's time, such as `0:42.3` or `1:02:03`. A fast game is over in seconds, hence the tenths.
pub fn clock(seconds: f64) -> String {
    let total_tenths = (seconds.max(0.0) * 10.0) as u64;
    let total_seconds = total_tenths / 10;
    let hours = total_seconds / 3600;
    let minutes = total_seconds / 60 % 60;
    let seconds = total_seconds % 60;
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else {
        format!("{minutes}:{seconds:02}.{}", total_tenths % 10)
    }
}

/// Writes a count in four characters at most, such as `1.2k`, for an axis or a narrow column.
pub fn short(value: f32) -> String {
    // Each bound is where rounding would need a fifth character.
    match value {
        ..1e3 => format!("{value:.0}"),
        ..9950.0 => format!("{:.1}k", value / 1e3),
        ..999_500.0 => format!("{:.0}k", value / 1e3),
        ..999_500_000.0 => format!("{:.0}M", value / 1e6),
        _ => format!("{:.0}G", value / 1e9),
    }
}

/// Returns a team's name, made safe to show.
pub fn team_name(index: &Index, team: Option<TeamId>) -> String {
    match team.and_then(|team| index.teams.get(usize::from(team.0))) {
        Some(name) => printable(name.as_bytes(), NAME_CHARS),
        None => "unknown team".to_owned(),
    }
}

/// Lists what a stock holds, such as `2 linemate, 1 sibur`. An empty stock gives an empty text.
pub fn list_stock(stock: &Stock) -> String {
    let mut parts = Vec::new();
    for resource in Resource::ALL {
        if stock[resource] > 0 {
            parts.push(format!("{} {resource}", stock[resource]));
        }
    }
    parts.join(", ")
}

/// Says how this server stands on the one ritual on which servers differ. Returns `None` for the
/// rituals from other levels.
pub fn sibur_note(level: Level, rule: SiburRule) -> Option<&'static str> {
    if !SiburRule::applies_to(level) {
        return None;
    }
    Some(match rule {
        SiburRule::Unknown => {
            "The sibur may not be needed. The subject asks for it, the reference servers do not, \
             and this server has not shown which it follows."
        }
        SiburRule::Needed => {
            "This server uses up a sibur, as the subject says. The reference servers need none."
        }
        SiburRule::NotNeeded => {
            "Like the reference servers, this one needs no sibur. The subject asks for one."
        }
    })
}

/// Returns what a player dies of.
pub fn cause_of_death(index: &Index, life: Option<Life>) -> DeathCause {
    let death = life.and_then(|life| index.life(life)?.died);
    death.map_or(DeathCause::Unknown, |death| death.cause)
}

/// Names one unit of a resource: "food", or "a linemate".
pub(crate) fn one_of(resource: Resource) -> String {
    match resource {
        Resource::Food => resource.to_string(),
        stone => format!("a {stone}"),
    }
}

/// Tells one event in a sentence.
///
/// `text` is what a broadcast or a server's message says. At most `max_chars` of it are kept.
pub fn describe(entry: &Entry, index: &Index, text: &[u8], max_chars: usize) -> String {
    // Each kind of event has only some of these, and its sentence uses only those.
    let who = entry
        .player()
        .map(|actor| actor.id.to_string())
        .unwrap_or_default();
    let resource = || entry.resource().map(one_of).unwrap_or_default();
    let egg = entry.egg().map_or(0, |egg| egg.0);
    let team = || team_name(index, entry.team());
    let ritual = entry.ritual().and_then(|id| index.ritual(id));

    match entry.kind() {
        EntryKind::Took => format!("{who} took {}", resource()),
        EntryKind::Dropped => format!("{who} dropped {}", resource()),
        EntryKind::Broadcast => format!("{who}: {}", printable(text, max_chars)),
        EntryKind::ServerText => format!("Server: {}", printable(text, max_chars)),
        EntryKind::Joined => format!("{who} joined {}", team()),
        EntryKind::Forked => format!("{who} began laying an egg"),
        EntryKind::EggLaid if who.is_empty() => format!("Egg {egg} appeared"),
        EntryKind::EggLaid => format!("{who} laid egg {egg}"),
        EntryKind::EggHatched => format!("Egg {egg} hatched"),
        EntryKind::EggDied => format!("Egg {egg} was destroyed"),
        EntryKind::Ejected => format!("{who} ejected the others"),
        EntryKind::RitualStarted => describe_ritual_start(&who, ritual),
        EntryKind::RitualEnded => describe_ritual_end(&who, ritual),
        EntryKind::Leveled => format!(
            "{who} reached level {}",
            entry.level().map_or(0, Level::get)
        ),
        EntryKind::Died => format!("{who} {}", cause_of_death(index, entry.life())),
        EntryKind::GameOver => format!("{} won", team()),
    }
}

fn describe_ritual_start(leader: &str, ritual: Option<&RitualRecord>) -> String {
    // A ritual past the index's limit has no record.
    let Some(ritual) = ritual else {
        return "A ritual began".to_owned();
    };
    let level = ritual.level.get() + 1;
    match ritual.players.len() {
        0 => format!("A level {level} ritual began"),
        1 => format!("{leader} began a level {level} ritual"),
        players => format!("{leader} began a level {level} ritual of {players}"),
    }
}

fn describe_ritual_end(leader: &str, ritual: Option<&RitualRecord>) -> String {
    let Some(ritual) = ritual else {
        return "A ritual ended".to_owned();
    };
    let level = ritual.level.get() + 1;
    let result = match ritual.outcome() {
        Some(Outcome::Succeeded) => "succeeded",
        Some(Outcome::Failed) => "failed",
        Some(Outcome::TimedOut) | None => "got no result",
    };
    if leader.is_empty() {
        format!("A level {level} ritual {result}")
    } else {
        format!("{leader}'s level {level} ritual {result}")
    }
}
