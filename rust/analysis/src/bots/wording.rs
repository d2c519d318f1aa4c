//! A bot's mistakes in plain words.

use history::{History, Index, RefusalId};
use protocol::bot::{BadCommand, Closer, Command, CommandName, trim_blanks};
use protocol::{Resource, printable};
use transcript::{Activity, BotCode, BotFinding, BotId, BotRecord, Fate, Identity};
use words::tr;

use super::RefusalStory;
use crate::{Death, clock};

/// How much of a bot's line a sentence quotes.
const QUOTED_CHARS: usize = 40;

/// A misspelt word is taken for another if no more edits than this lie between them.
const MOST_TYPOS: usize = 2;

/// How many of an uncertain bot's possible players are named.
const MOST_NAMED_CANDIDATES: usize = 3;

/// Names a bot by its player, such as `#3`, or else by its connection.
pub fn bot_name(index: &Index, bot: BotId) -> String {
    let id_of = |life| index.life(life).map(|record| record.id.to_string());
    let number = bot.number();
    match index.bot(bot).map(|record| &record.identity) {
        Some(Identity::Player(life)) => id_of(*life).unwrap_or_default(),
        Some(Identity::Uncertain(lives)) if !lives.is_empty() => {
            let named = lives.iter().take(MOST_NAMED_CANDIDATES);
            let mut ids: Vec<String> = named.filter_map(|life| id_of(*life)).collect();
            if lives.len() > MOST_NAMED_CANDIDATES {
                ids.push("…".to_owned());
            }
            tr!("bot-uncertain", number = number, ids = ids.join(", "))
        }
        _ => tr!("bot-without-player", number = number),
    }
}

/// Names something that a bot spends time on.
pub fn activity_name(activity: Activity) -> String {
    match activity {
        Activity::Moving => tr!("activity-moving"),
        Activity::Looking => tr!("activity-looking"),
        Activity::Carrying => tr!("activity-carrying"),
        Activity::Rituals => tr!("activity-rituals"),
        Activity::Other => tr!("activity-other"),
        Activity::Refused => tr!("activity-refused"),
        Activity::Thinking => tr!("activity-thinking"),
    }
}

/// Says what came of a command that got no reply. One that did gives an empty text.
pub fn fate_word(fate: Fate) -> String {
    match fate {
        Fate::Answered | Fate::Refused | Fate::RitualFailed => String::new(),
        Fate::Dropped => tr!("fate-dropped"),
        Fate::Unanswered => tr!("fate-unanswered"),
    }
}

/// Says what a kind of mistake is, whichever bot makes it.
pub fn finding_meaning(code: BotCode) -> String {
    match code {
        BotCode::TeamRefused => tr!("meaning-team-refused"),
        BotCode::RefusedRitual => tr!("meaning-refused-ritual"),
        BotCode::QueueOverflow => tr!("meaning-queue-overflow"),
        BotCode::UnknownCommand => tr!("meaning-unknown-command"),
        BotCode::BadArgument => tr!("meaning-bad-argument"),
        BotCode::MissingNewline => tr!("meaning-missing-newline"),
        BotCode::RepeatedRefusal => tr!("meaning-repeated-refusal"),
        BotCode::MisreadSound => tr!("meaning-misread-sound"),
        BotCode::Stalled => tr!("meaning-stalled"),
        BotCode::StarvedNearFood => tr!("meaning-starved-near-food"),
        BotCode::StarvedInRitual => tr!("meaning-starved-in-ritual"),
    }
}

/// Says what one bot did the first time that it made a mistake.
pub fn explain_finding(history: &History, record: &BotRecord, finding: &BotFinding) -> String {
    let line = printable(&finding.quote, QUOTED_CHARS);
    match finding.code {
        BotCode::TeamRefused => explain_team(&history.index(), finding),
        BotCode::RefusedRitual => explain_refusal(history, record),
        BotCode::QueueOverflow if record.dropped == 0 => tr!("finding-queue-ran"),
        BotCode::QueueOverflow => tr!("finding-queue-dropped", dropped = dropped(record)),
        BotCode::UnknownCommand => explain_unknown_command(&finding.quote),
        BotCode::BadArgument => explain_bad_argument(&finding.quote),
        BotCode::MissingNewline => tr!("finding-missing-newline", line = line),
        BotCode::RepeatedRefusal => tr!("finding-repeated-refusal", line = line),
        BotCode::MisreadSound => tr!("finding-misread-sound"),
        BotCode::Stalled => {
            let facts = before_the_end(&history.index(), record).unwrap_or_default();
            tr!("finding-stalled", facts = facts)
        }
        BotCode::StarvedNearFood => explain_starving(history, record),
        BotCode::StarvedInRitual => tr!("finding-starved-in-ritual"),
    }
}

/// Says what a bot's own lines show to have led to its end, such as "sent nothing after 0:08.8".
pub fn before_the_end(index: &Index, record: &BotRecord) -> Option<String> {
    let time = |tick| clock(index.time_scale.seconds_at(tick));
    let mut facts = Vec::new();
    if record.finding(BotCode::Stalled).is_some() {
        facts.push(match record.last_sent_at {
            Some(tick) => tr!("end-sent-nothing-after", time = time(tick)),
            None => tr!("end-sent-nothing"),
        });
    }
    if let Some(finding) = record.finding(BotCode::MissingNewline) {
        let line = printable(&finding.quote, QUOTED_CHARS);
        facts.push(tr!("end-no-newline", line = line));
    }
    if record.dropped > 0 {
        facts.push(dropped(record));
    }
    if record.refused_rituals() > 0 {
        facts.push(tr!("end-refused-rituals", count = record.refused_rituals()));
    }
    if record.finding(BotCode::StarvedInRitual).is_some() {
        facts.push(tr!("end-in-ritual"));
    }
    match record.end.map(|end| (end.closer, end.tick)) {
        Some((Closer::Bot, _)) => facts.push(tr!("end-closed-by-bot")),
        Some((Closer::Lost, tick)) => facts.push(tr!("end-record-lost", time = time(tick))),
        Some((Closer::Server, _)) | None => {}
    }
    let separator = format!("{} ", tr!("end-separator"));
    (!facts.is_empty()).then(|| facts.join(&separator))
}

fn dropped(record: &BotRecord) -> String {
    tr!("end-dropped", count = record.dropped)
}

fn explain_team(index: &Index, finding: &BotFinding) -> String {
    let team = printable(&finding.quote, QUOTED_CHARS);
    if index
        .teams
        .iter()
        .any(|name| name.as_bytes() == &*finding.quote)
    {
        tr!("finding-team-full", team = team)
    } else {
        tr!("finding-team-unknown", team = team)
    }
}

fn explain_refusal(history: &History, record: &BotRecord) -> String {
    let story = record
        .first_refusal
        .and_then(|place| RefusalStory::of(history, RefusalId(place)));
    let causes = story.iter().flat_map(|story| &story.causes);
    let sentences: Vec<String> = causes.map(|cause| format!("{}.", cause.kind)).collect();
    if sentences.is_empty() {
        return tr!("finding-refused-unexplained");
    }
    tr!("finding-refused", causes = sentences.join(" "))
}

fn explain_unknown_command(quote: &[u8]) -> String {
    let line = printable(quote, QUOTED_CHARS);
    if quote.ends_with(b"\r") {
        return tr!("finding-carriage-return", line = line);
    }
    let text = String::from_utf8_lossy(quote);
    let Some(word) = text.split_whitespace().next() else {
        return tr!("finding-empty-line");
    };
    match nearest_word(word, CommandName::ALL.map(<&str>::from)) {
        Some(meant) => tr!("finding-misspelt", line = line, meant = meant),
        None => tr!("finding-no-command", line = line),
    }
}

fn explain_bad_argument(quote: &[u8]) -> String {
    let line = printable(quote, QUOTED_CHARS);
    if quote.ends_with(b"\r") {
        return tr!("finding-carriage-return", line = line);
    }
    let Err(BadCommand::BadArgument(name)) = Command::parse(quote) else {
        return tr!("finding-two-words", line = line);
    };
    let command = name.to_string();
    match name {
        CommandName::Broadcast => tr!("finding-no-text"),
        CommandName::Take | CommandName::Set => {
            let argument = String::from_utf8_lossy(&trim_blanks(quote)[command.len()..]);
            match nearest_word(argument.trim(), Resource::ALL.map(<&str>::from)) {
                Some(meant) => tr!("finding-misspelt", line = line, meant = meant),
                None => tr!("finding-no-resource", line = line, command = command),
            }
        }
        _ => tr!("finding-extra-argument", line = line, command = command),
    }
}

fn explain_starving(history: &History, record: &BotRecord) -> String {
    let death = record.life().and_then(|life| Death::of(history, life));
    match death.and_then(|death| death.nearest_food) {
        Some(food) if food.steps > 0 => tr!(
            "finding-food-near",
            steps = food.steps,
            tile = food.tile.to_string()
        ),
        _ => tr!("finding-food-here"),
    }
}

/// Returns the word that a misspelt or miscased one was most likely meant to be.
fn nearest_word<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let typos = |known: &&str| strsim::osa_distance(&word, &known.to_ascii_lowercase());
    let nearest = known.into_iter().min_by_key(typos)?;
    (typos(&nearest) <= MOST_TYPOS).then_some(nearest)
}
