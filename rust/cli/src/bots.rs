//! `zappy_gui bots`: what each bot did wrong, and one bot's transcript.

mod json;
mod print;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use history::{History, HistoryOptions, HistoryWriter, Index};
use transcript::{BotId, BotRecord};
use world::PlayerId;

use crate::arguments::values::from_one;
use crate::{Failure, input, print_json};

/// The arguments of `bots`.
#[derive(Debug, Args)]
pub struct Bots {
    /// A recording that was made by `play` or with --tap; - is standard input
    file: PathBuf,
    /// Only this player's bot, with its transcript
    #[arg(long, value_name = "N", value_parser = player_id, conflicts_with = "connection")]
    player: Option<PlayerId>,
    /// Only this connection, with its transcript; for a bot that has no certain player
    #[arg(long, value_name = "N", value_parser = from_one())]
    connection: Option<usize>,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", value_parser = from_one())]
    game: Option<usize>,
    /// Print JSON: a list with one object for each connection
    #[arg(long)]
    json: bool,
}

/// The bots to tell of.
struct Chosen<'a> {
    history: &'a History,
    index: &'a Index,
    bots: Vec<(BotId, &'a BotRecord)>,
    with_transcripts: bool,
}

/// Prints the bots' findings. The status is 1 if there are any.
pub fn run(options: &Bots, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let history = load(options)?;
    let index = history.index();
    let chosen =
        choose(options, &history, &index).map_err(|why| input::about(&options.file, why))?;

    let printed = if options.json {
        print_json(serde_json::to_string_pretty(&json::list(&chosen)))
    } else {
        print::print(&chosen, out).map_err(Failure::from)
    };
    let has_findings = chosen.bots.iter().any(|(_, bot)| !bot.findings.is_empty());
    crate::verdict(printed, has_findings)
}

fn load(options: &Bots) -> Result<Arc<History>, Failure> {
    let mut log = input::open_log(&options.file)?;
    let is_without_bots = log.header().is_some_and(|header| !header.bots);
    let mut history = None;
    if !is_without_bots {
        let new_game = |start| {
            HistoryWriter::new(HistoryOptions {
                start,
                ..sources::archived_on_disk()
            })
        };
        input::each_game_made_by(
            &options.file,
            &mut log,
            options.game,
            new_game,
            |_, game| {
                // The history is complete once its writer is dropped, which is at the end of this call.
                history = Some(Arc::clone(game.history()));
            },
        )?;
    }
    let history = history.filter(|game| log.header().is_some() || !game.index().bots.is_empty());
    history.ok_or_else(|| {
        let why = "this has only what an observer is told; for the bots' side, use `play`, or record with --tap PORT and connect the bots there";
        input::about(&options.file, why)
    })
}

fn choose<'a>(
    options: &Bots,
    history: &'a History,
    index: &'a Index,
) -> Result<Chosen<'a>, String> {
    let mut chosen = Chosen {
        history,
        index,
        bots: index.all_bots().collect(),
        with_transcripts: options.player.is_some() || options.connection.is_some(),
    };
    // Some servers give one id to several players in turn.
    if let Some(id) = options.player {
        chosen
            .bots
            .retain(|(_, bot)| player_of(index, bot) == Some(id));
        if chosen.bots.is_empty() {
            return Err(format!("no connection is known to be player {id}'s"));
        }
    }
    if let Some(number) = options.connection {
        chosen
            .bots
            .retain(|(bot, _)| bot.number() as usize == number);
        if chosen.bots.is_empty() {
            return Err(format!(
                "there is no connection {number}: there are {}",
                index.bots.len()
            ));
        }
    }
    Ok(chosen)
}

fn player_of(index: &Index, bot: &BotRecord) -> Option<PlayerId> {
    Some(index.life(bot.life()?)?.id)
}

fn player_id(text: &str) -> Result<PlayerId, &'static str> {
    let number = text.strip_prefix('#').unwrap_or(text).parse();
    number
        .map(PlayerId)
        .map_err(|_| "a player's id is a whole number, such as 3")
}
