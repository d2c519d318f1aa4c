//! Events and figures in plain words.

use history::{Entry, EntryKind, Index, RitualRecord};
use protocol::{Stock, printable};
use words::tr;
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
        None => tr!("unknown-team"),
    }
}

/// Lists what a stock holds, such as `2 linemate, 1 sibur`. An empty stock gives an empty text.
pub fn list_stock(stock: &Stock) -> String {
    let mut parts = Vec::new();
    for resource in Resource::ALL {
        if stock[resource] > 0 {
            parts.push(amount_of(resource, stock[resource]));
        }
    }
    parts.join(", ")
}

/// Says how this server stands on the one ritual on which servers differ. Returns `None` for the
/// rituals from other levels.
pub fn sibur_note(level: Level, rule: SiburRule) -> Option<String> {
    if !SiburRule::applies_to(level) {
        return None;
    }
    Some(match rule {
        SiburRule::Unknown => {
            tr!("sibur-unknown")
        }
        SiburRule::Needed => {
            tr!("sibur-needed")
        }
        SiburRule::NotNeeded => {
            tr!("sibur-not-needed")
        }
    })
}

/// Returns what a player dies of.
pub fn cause_of_death(index: &Index, life: Option<Life>) -> DeathCause {
    let death = life.and_then(|life| index.life(life)?.died);
    death.map_or(DeathCause::Unknown, |death| death.cause)
}

/// Says in a word what a player dies of, for a column.
pub fn death_word(cause: DeathCause) -> String {
    match cause {
        DeathCause::Starved => tr!("death-word-starved"),
        DeathCause::Disconnected => tr!("death-word-disconnected"),
        DeathCause::Unknown => tr!("death-word-unknown"),
    }
}

/// Says that somebody has died, and of what.
pub fn death_sentence(who: &str, cause: DeathCause) -> String {
    match cause {
        DeathCause::Starved => tr!("event-starved", who = who),
        DeathCause::Disconnected => tr!("event-disconnected", who = who),
        DeathCause::Unknown => tr!("event-died", who = who),
    }
}

/// Names a resource. The stones have the same names in every language.
pub fn resource_name(resource: Resource) -> String {
    match resource {
        Resource::Food => tr!("food"),
        stone => stone.to_string(),
    }
}

fn amount_of(resource: Resource, count: u32) -> String {
    match resource {
        Resource::Food => tr!("food-amount", count = count),
        stone => format!("{count} {stone}"),
    }
}

/// Names one unit of a resource: "food", or "a linemate".
pub(crate) fn one_of(resource: Resource) -> String {
    match resource {
        Resource::Food => tr!("some-food"),
        stone => tr!("one-stone", stone = stone.to_string()),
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
        EntryKind::Took => tr!("event-took", who = who, what = resource()),
        EntryKind::Dropped => tr!("event-dropped", who = who, what = resource()),
        EntryKind::Broadcast => tr!(
            "event-broadcast",
            who = who,
            text = printable(text, max_chars)
        ),
        EntryKind::ServerText => tr!("event-server-text", text = printable(text, max_chars)),
        EntryKind::Drawn if who.is_empty() => tr!("event-drawn", text = printable(text, max_chars)),
        EntryKind::Drawn => tr!("event-note", who = who, text = printable(text, max_chars)),
        EntryKind::Joined => tr!("event-joined", who = who, team = team()),
        EntryKind::Forked => tr!("event-forked", who = who),
        EntryKind::EggLaid if who.is_empty() => tr!("event-egg-appeared", egg = egg),
        EntryKind::EggLaid => tr!("event-egg-laid", who = who, egg = egg),
        EntryKind::EggHatched => tr!("event-egg-hatched", egg = egg),
        EntryKind::EggDied => tr!("event-egg-died", egg = egg),
        EntryKind::Ejected => tr!("event-ejected", who = who),
        EntryKind::RitualStarted => describe_ritual_start(&who, ritual),
        EntryKind::RitualEnded => describe_ritual_end(&who, ritual),
        EntryKind::Leveled => tr!(
            "event-leveled",
            who = who,
            level = entry.level().map_or(0, Level::get)
        ),
        EntryKind::Died => death_sentence(&who, cause_of_death(index, entry.life())),
        EntryKind::GameOver => tr!("event-won", team = team()),
    }
}

fn describe_ritual_start(leader: &str, ritual: Option<&RitualRecord>) -> String {
    // A ritual past the index's limit has no record.
    let Some(ritual) = ritual else {
        return tr!("event-ritual-began");
    };
    let level = ritual.level.get() + 1;
    match ritual.players.len() {
        0 => tr!("event-ritual-of-nobody", level = level),
        1 => tr!("event-ritual-of-one", leader = leader, level = level),
        players => tr!(
            "event-ritual-of-several",
            leader = leader,
            level = level,
            players = players
        ),
    }
}

fn describe_ritual_end(leader: &str, ritual: Option<&RitualRecord>) -> String {
    let Some(ritual) = ritual else {
        return tr!("event-ritual-ended");
    };
    let level = ritual.level.get() + 1;
    let result = match ritual.outcome() {
        Some(Outcome::Succeeded) => tr!("ritual-succeeded"),
        Some(Outcome::Failed) => tr!("ritual-failed"),
        Some(Outcome::TimedOut) | None => tr!("ritual-no-result"),
    };
    if leader.is_empty() {
        tr!("event-ritual-result", level = level, result = result)
    } else {
        tr!(
            "event-ritual-result-of",
            leader = leader,
            level = level,
            result = result
        )
    }
}
