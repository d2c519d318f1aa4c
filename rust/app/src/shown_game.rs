//! One game on show, with all that the user has picked in it.
//!
//! Nothing of a game is kept anywhere else, so replacing this leaves nothing of the old one.

mod ground_tint;
mod logs;
mod selected_bot;
mod selection;
mod win_replay;

use std::sync::Arc;

use analysis::{Death, LogView, RefusalStory, RitualStory};
use geometry::{
    BoardStyle, Bounds, Color, Heat, KnownLook, TeamLook, Terrain, Tint, Vec2, team_looks_after,
};
use history::{History, Mode, Playback, Transport};
use overlay::Renderable;
use world::{Compass, Life, Player, Position, TeamId};

use crate::app::Ride;
use crate::{Selection, SourcedGame};
use ground_tint::TintSchedule;
use logs::LogTopics;
use selected_bot::SelectedBot;
pub(crate) use win_replay::Repeat;
use win_replay::WinReplay;

/// A game with its playhead, its board and the user's selection.
#[derive(Debug)]
pub struct ShownGame {
    /// The playhead, and the state there.
    pub playback: Playback,
    /// The shape of the island. A grid game has none.
    pub terrain: Option<Arc<Terrain>>,
    /// Each team's colour and shape, indexed by [`TeamId`].
    pub looks: Vec<TeamLook>,
    /// What the inspector describes.
    pub selection: Option<Selection>,
    /// Whether the camera follows the selected player.
    pub is_following: bool,
    /// The tile under the pointer.
    pub hovered: Option<Position>,
    /// The place under the pointer in a grid game, in tiles.
    pub pointed_place: Option<Vec2>,
    /// The team that the user has singled out. The others are dimmed.
    pub focus: Option<TeamId>,
    /// What the heat map shows, while there is one.
    pub heat: Option<Heat>,
    /// The colours laid over the ground: the heat map, or from afar the resources.
    pub tint: Tint,
    /// The names of the bots whose drawings the user has switched off.
    pub hidden_senders: Vec<Arc<str>>,

    pub(crate) sourced: SourcedGame,
    /// The player with whom the camera is to ride.
    pub(crate) ride: Option<Ride>,
    /// How many images a grid game had when it was last drawn.
    pub(crate) known_images: usize,
    /// The rows of the Log tab.
    pub(crate) log: LogView,
    /// Whether those rows keep to the selected player or tile.
    pub(crate) log_keeps_to_selection: bool,
    /// The selected player's or tile's own events, which the inspector lists.
    pub(crate) own_log: LogView,
    /// How the selected player dies, even if that is still to come.
    pub(crate) death: Option<Death>,
    /// What happened in the selected ritual.
    pub(crate) story: Option<RitualStory>,
    /// Why the selected ritual was refused.
    pub(crate) refusal_story: Option<RefusalStory>,
    pub(crate) bot: SelectedBot,
    pub(crate) is_end_screen_dismissed: bool,
    /// Whether the user has moved or paused the playhead, so that no newer game may replace this.
    pub(crate) has_user_taken_playhead: bool,
    /// When a live game's result was counted, on the app's clock.
    pub(crate) result_counted_at: Option<f64>,
    /// The looks of the teams of earlier games.
    pub(crate) known_looks: Vec<KnownLook>,

    log_topics: LogTopics,
    win_replay: WinReplay,

    compass: Compass,
    /// The colours that the style gives the first teams.
    chosen_colors: Vec<Color>,

    tint_schedule: TintSchedule,
}

impl ShownGame {
    pub(crate) fn new(sourced: SourcedGame, mode: Mode, style: &BoardStyle) -> Self {
        let size = sourced.history.index().size;
        let mut game = Self {
            playback: Playback::new(Arc::clone(&sourced.history), mode),
            terrain: size.map(|size| Arc::new(Terrain::styled(size, style))),
            looks: Vec::new(),
            selection: None,
            is_following: false,
            hovered: None,
            pointed_place: None,
            focus: None,
            heat: None,
            tint: size.map(Tint::new).unwrap_or_default(),
            hidden_senders: Vec::new(),
            sourced,
            ride: None,
            known_images: 0,
            log: LogView::default(),
            log_keeps_to_selection: false,
            own_log: LogView::default(),
            death: None,
            story: None,
            refusal_story: None,
            bot: SelectedBot::default(),
            is_end_screen_dismissed: false,
            has_user_taken_playhead: false,
            result_counted_at: None,
            known_looks: Vec::new(),
            log_topics: LogTopics::default(),
            win_replay: WinReplay::default(),
            compass: Compass::default(),
            chosen_colors: style.team_colors.clone(),
            tint_schedule: TintSchedule::default(),
        };
        game.refilter_log();
        game
    }

    /// Returns the whole game, past and future.
    pub fn history(&self) -> &History {
        self.playback.history()
    }

    /// Returns a team's colour and shape. An unknown team has a neutral look.
    pub fn look(&self, team: Option<TeamId>) -> TeamLook {
        TeamLook::of(&self.looks, team)
    }

    /// Returns whether a team is shown undimmed. While no team is singled out, all are.
    pub fn is_in_focus(&self, team: Option<TeamId>) -> bool {
        self.focus.is_none() || self.focus == team
    }

    /// Returns the top renderable that is drawn at a place, which is in tiles.
    pub fn renderable_at(&self, place: Vec2) -> Option<&Renderable> {
        geometry::renderable_at(
            place,
            self.playback.scene(),
            self.playback.scene_tick(),
            self.playback.picture_tick(),
            &self.hidden_senders,
        )
    }

    /// Returns how many seconds the game has run at the playhead.
    pub fn seconds(&self) -> f64 {
        let index = self.history().index();
        index.time_scale.seconds_at(self.playback.now().tick)
    }

    /// Returns the game's time as a clock shows it, which stops at the game's end.
    pub(crate) fn clock(&self) -> String {
        let index = self.history().index();
        // It stands still while a server waits for its first player.
        if self.terrain.is_some() && index.lives.is_empty() {
            return analysis::clock(0.0);
        }
        let tick = index.within_game(self.playback.now().tick);
        analysis::clock(index.time_scale.seconds_at(tick))
    }

    /// Returns the tick at which the game's clock starts.
    pub(crate) fn first_tick(&self) -> f64 {
        let first_join = self.history().index().first_join();
        first_join.map_or(0.0, |moment| moment.tick)
    }

    /// Starts a replay with its first player, unless the user has put the playhead elsewhere.
    pub(crate) fn skip_wait_for_players(&mut self) {
        if self.playback.playhead().mode != Mode::Playing || self.has_user_taken_playhead {
            return;
        }
        let first_tick = self.first_tick();
        if self.playback.now().tick < first_tick {
            self.playback.command(Transport::Tick(first_tick));
        }
    }

    /// Returns whether the game had players, and is known to have stopped before any team won.
    pub(crate) fn is_cut_short(&self) -> bool {
        let index = self.history().index();
        index.ending.is_some() && index.winner().is_none() && !index.lives.is_empty()
    }

    /// Returns whether the playhead has come to the end of a game that was cut short.
    pub(crate) fn is_at_early_end(&self) -> bool {
        let span = self.playback.span();
        span.complete && self.playback.now().tick >= span.end && self.is_cut_short()
    }

    /// Returns a player, if it is alive at the playhead.
    pub(crate) fn player(&self, life: Life) -> Option<&Player> {
        let world = self.playback.world();
        let Some(id) = self.history().index().life(life).map(|record| record.id) else {
            // A life past the index's limit has no record, and must be searched for.
            return world.players().find(|player| player.life == life);
        };
        // The id may belong to another life by now.
        world.player(id).filter(|player| player.life == life)
    }

    /// Returns what the server's orientations mean, as learnt over the whole game.
    pub(crate) fn compass(&self) -> &Compass {
        &self.compass
    }

    /// Returns the tick at which a team won, once the playhead has passed it.
    pub(crate) fn tick_of_past_win(&self) -> Option<f64> {
        tick_of_win_before(&self.playback)
    }

    /// Returns what the camera must frame to show the whole game.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        if let Some(terrain) = &self.terrain {
            return Some(Bounds::of(terrain));
        }
        let board = self.history().board.as_ref()?;
        Some(Bounds::flat(board.zones().whole))
    }

    pub(crate) fn set_style(&mut self, style: &BoardStyle) {
        self.chosen_colors.clone_from(&style.team_colors);
        // They are picked again when the index is next read.
        self.looks.clear();
        if let Some(terrain) = &mut self.terrain {
            *terrain = Arc::new(Terrain::styled(terrain.size, style));
        }
    }

    pub(crate) fn toggle_sender(&mut self, sender: Arc<str>) {
        toggle_in(&mut self.hidden_senders, sender);
    }

    /// Takes in what the index has learnt. Returns whether there are new teams.
    pub(crate) fn read_index(&mut self) -> bool {
        let index = self.history().index();
        self.compass.clone_from(&index.compass);
        let has_new_teams = index.teams.len() != self.looks.len();
        if has_new_teams {
            self.looks = team_looks_after(&self.known_looks, &index.teams);
            for (look, color) in self.looks.iter_mut().zip(&self.chosen_colors) {
                look.color = *color;
            }
        }
        has_new_teams
    }
}

/// Returns the tick at which a team won, once a playhead has passed it.
pub(crate) fn tick_of_win_before(playback: &Playback) -> Option<f64> {
    playback.world().winner()?;
    Some(playback.history().index().end()?.tick)
}

/// Removes an item from a list that has it, and adds it to one that does not.
fn toggle_in<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.contains(&item) {
        list.retain(|other| *other != item);
    } else {
        list.push(item);
    }
}
