//! Answers about a game, worked out from its history. Where the stream does not tell, they say so.

mod bots;
mod death;
mod log;
mod names;
mod ritual;
mod sentences;
mod stakes;
mod standings;
mod stats;

pub use bots::{
    BotMoment, Exchange, Heard, LastLook, RefusalStory, SeenChange, Sender, TranscriptView,
    activity_name, before_the_end, bot_name, explain_finding, fate_word, finding_meaning,
    read_transcript,
};
pub use death::{Death, NearestFood, ticks_to_live};
pub use log::{Filter, LogView, Topic};
pub use names::fitted_name;
pub use ritual::{Cause, CauseKind, Presence, RitualStory};
pub use sentences::{
    cause_of_death, clock, death_sentence, death_word, describe, list_stock, resource_name, short,
    sibur_note, team_name,
};
pub use stakes::{Lead, Margin, WinningRitual, ritual_players, winning_ritual};
pub use standings::{Standing, standings};
pub use stats::{GameStats, StatsCounter, TeamStats};

words::messages!("bots", "events");
