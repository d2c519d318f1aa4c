//! What is selected in a game, and the explanation that goes with it.

use analysis::{Death, RefusalStory, RitualStory};
use geometry::{BroadcastSource, Guides};
use history::Direction;
use world::{Life, Player, Position};

use crate::{Selection, ShownGame};

impl ShownGame {
    /// Returns the selected player, while it lives.
    pub fn selected_player(&self) -> Option<&Player> {
        self.player(self.selected_life()?)
    }

    pub(crate) fn selected_life(&self) -> Option<Life> {
        match self.selection {
            Some(Selection::Player(life)) => Some(life),
            _ => None,
        }
    }

    /// Returns the selected player's death, once the playhead has passed it.
    pub(crate) fn past_death(&self) -> Option<&Death> {
        let line = self.playback.now().line;
        self.death.as_ref().filter(|death| death.at.line <= line)
    }

    /// Returns the tile on which the selection is. For a player who is not alive, where it dies.
    pub(crate) fn selected_tile(&self) -> Option<Position> {
        match self.selection? {
            Selection::Player(life) => match self.player(life) {
                Some(player) => player.position,
                None => self.death.as_ref()?.player.position,
            },
            Selection::Tile(tile) => Some(tile),
            Selection::Ritual(ritual) => Some(self.history().index().ritual(ritual)?.position),
            Selection::Broadcast(entry) => entry.position(),
            Selection::Refusal(_) => self.refusal_story.as_ref()?.tile,
            Selection::Bot(_) => None,
        }
    }

    pub(crate) fn select(&mut self, selection: Option<Selection>) {
        if selection == self.selection {
            return;
        }
        self.selection = selection;
        self.death = None;
        self.story = None;
        self.refusal_story = None;
        if self.selected_life().is_none() {
            self.is_following = false;
        }
        self.filter_logs_by_selection();
    }

    pub(crate) fn toggle_following(&mut self) {
        self.is_following = !self.is_following && self.selected_life().is_some();
    }

    /// Returns the living player who joined before or after the selected one, going round at the ends.
    pub(crate) fn neighbouring_player(&self, direction: Direction) -> Option<Life> {
        let lives = || self.playback.world().players().map(|player| player.life);
        let selected = self.selected_life();
        match direction {
            Direction::Forward => {
                let next = lives().filter(|life| Some(*life) > selected).min();
                next.or_else(|| lives().min())
            }
            Direction::Back => {
                let previous = lives().filter(|life| Some(*life) < selected).max();
                previous.or_else(|| lives().max())
            }
        }
    }

    /// Works out why the selected player dies, or how the selected ritual goes.
    ///
    /// That replays part of the game, so it is done again only when the index has learnt more.
    pub(crate) fn explain_selection(&mut self) {
        if let Some(Selection::Player(life)) = self.selection
            && self.death.is_none()
        {
            self.death = Death::of(self.history(), life);
        }
        // Its tile is known only once its bot has been matched with a player.
        if let Some(Selection::Refusal(refusal)) = self.selection
            && self.selected_tile().is_none()
        {
            self.refusal_story = RefusalStory::of(self.history(), refusal);
        }
        if let Some(Selection::Ritual(ritual)) = self.selection {
            let explained = self.story.as_ref().map(|story| &story.record);
            if explained != self.history().index().ritual(ritual) {
                self.story = RitualStory::of(self.history(), ritual);
            }
        }
    }

    /// Returns the marks that the board draws for the pointer and the selection.
    pub(crate) fn guides(&self) -> Guides {
        let mut guides = Guides {
            hovered: self.hovered,
            ..Guides::default()
        };
        match self.selection {
            None | Some(Selection::Bot(_)) => {}
            Some(Selection::Player(life)) if self.player(life).is_some() => {
                guides.player = Some(life);
                guides.hides_vision = self
                    .bot
                    .moment
                    .as_ref()
                    .is_some_and(|moment| moment.look.is_some());
            }
            Some(Selection::Player(_)) => {
                guides.pinned = self.past_death().and_then(|death| death.player.position);
            }
            Some(Selection::Tile(_) | Selection::Ritual(_) | Selection::Refusal(_)) => {
                guides.pinned = self.selected_tile();
            }
            Some(Selection::Broadcast(entry)) => {
                // Players move on, so the directions hold only at the broadcast's own moment.
                if entry.line == self.playback.now().line
                    && let Some(sender) = entry.life()
                    && let Some(tile) = entry.position()
                {
                    guides.broadcast = Some(BroadcastSource { sender, tile });
                }
            }
        }
        guides
    }
}
