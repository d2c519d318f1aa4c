//! The bots as `bots --json` prints them.

use std::collections::BTreeMap;

use analysis::{GameStats, explain_finding};
use history::History;
use protocol::bot::CommandName;
use serde::Serialize;
use transcript::{Activity, BotCode, BotId, BotRecord, CommandCount, Fate, Identity, LineKind};

use super::{Chosen, player_of};

#[derive(Serialize)]
pub(super) struct Bot {
    connection: u32,
    player: Option<u32>,
    /// The players of whom it is one, if it has joined and nothing tells which.
    possible_players: Vec<u32>,
    team: String,
    commands: BTreeMap<String, CommandCount>,
    dropped: u64,
    ticks_spent: BTreeMap<String, u64>,
    findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<Vec<Line>>,
}

#[derive(Serialize)]
struct Finding {
    code: BotCode,
    count: u64,
    tick: u64,
    seconds: f64,
    message: String,
}

#[derive(Serialize)]
struct Line {
    tick: f64,
    kind: String,
    text: String,
    #[serde(flatten)]
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    result: String,
    reply: Option<String>,
    waited: Option<f64>,
}

pub(super) fn list(chosen: &Chosen<'_>) -> Vec<Bot> {
    let bots = chosen.bots.iter();
    bots.map(|(bot, record)| describe(chosen, *bot, record))
        .collect()
}

fn describe(chosen: &Chosen<'_>, bot: BotId, record: &BotRecord) -> Bot {
    let index = chosen.index;
    let mut possible_players = Vec::new();
    if let Identity::Uncertain(lives) = &record.identity {
        let players = lives.iter().filter_map(|life| index.life(*life));
        possible_players.extend(players.map(|player| player.id.0));
    }

    let names = CommandName::ALL.map(|name| name.to_string());
    let mut commands = BTreeMap::from_iter(names.into_iter().zip(record.commands));
    commands.insert("unknown".to_owned(), record.unknown_commands);
    commands.retain(|_, count| count.sent > 0);

    let ticks_on = |activity| record.time_use.ticks(activity).round() as u64;
    let ticks_spent = Activity::ALL.map(|activity| (activity.to_string(), ticks_on(activity)));
    let findings = record.findings.iter().map(|finding| Finding {
        code: finding.code,
        count: finding.count,
        tick: finding.tick as u64,
        seconds: GameStats::seconds_at(&index.time_scale, finding.tick),
        message: explain_finding(chosen.history, record, finding),
    });
    Bot {
        connection: bot.number(),
        player: player_of(index, record).map(|id| id.0),
        possible_players,
        team: as_text(record.team.as_deref().unwrap_or_default()),
        commands,
        dropped: record.dropped,
        ticks_spent: ticks_spent.into(),
        findings: findings.collect(),
        transcript: chosen
            .with_transcripts
            .then(|| lines_of(chosen.history, bot)),
    }
}

fn lines_of(history: &History, bot: BotId) -> Vec<Line> {
    let mut lines = Vec::new();
    analysis::read_transcript(history, bot, |exchange| {
        let sent_at = exchange.line.standing.tick;
        let mut outcome = None;
        if exchange.line.kind() == LineKind::Command {
            let fate = exchange
                .outcome
                .map_or(Fate::Unanswered, |outcome| outcome.fate());
            outcome = Some(Outcome {
                result: fate.to_string(),
                reply: exchange.waited().map(|_| as_text(exchange.reply)),
                waited: exchange.waited().map(to_tenths),
            });
        }
        lines.push(Line {
            tick: to_tenths(sent_at),
            kind: exchange.line.kind().to_string(),
            text: as_text(exchange.text),
            outcome,
        });
    });
    lines
}

fn as_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn to_tenths(ticks: f64) -> f64 {
    (ticks * 10.0).round() / 10.0
}
