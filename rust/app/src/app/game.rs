//! One game on show, with all that the user has picked in it. Replacing it leaves nothing of the old one.

use std::sync::Arc;
use std::time::Duration;

use analysis::{Death, Filter, LogView, RitualStory};
use geometry::{Bounds, Guides, Heat, Hills, TeamLook, Terrain, Tint, Vec2, team_looks};
use history::{History, Mode, Playback};
use world::{Compass, Life, Player, Position, TeamId};

use crate::{Selection, Tab};

/// Each frame's share for filtering a long log.
const SCAN_BUDGET: Duration = Duration::from_millis(3);

#[derive(Debug)]
pub struct ShownGame {
    pub playback: Playback,
    /// `None` for a grid game.
    pub terrain: Option<Arc<Terrain>>,
    pub looks: Vec<TeamLook>,
    pub selection: Option<Selection>,
    pub hovered: Option<Position>,
    pub focus: Option<TeamId>,
    pub heat: Option<Heat>,
    pub tint: Tint,
    pub hidden_senders: Vec<Arc<str>>,
    pub following: bool,
    pub(crate) log: LogView,
    pub(crate) log_keeps_to_selection: bool,
    /// The selected player's or tile's own events.
    pub(crate) own_log: LogView,
    pub(crate) death: Option<Death>,
    pub(crate) story: Option<RitualStory>,
    pub(super) compass: Compass,
    pub(super) end_dismissed: bool,
    /// The user has taken the playhead, so a newer game in the same file must not replace this one.
    pub(crate) touched: bool,
    /// When a live game's winner was counted, on the app's clock.
    pub(crate) tallied_at: Option<f64>,
    pub(super) tint_due: f64,
    pub(super) tint_stale: bool,
}

impl ShownGame {
    pub(super) fn new(history: Arc<History>, mode: Mode, hills: Hills) -> Self {
        let size = history.index().size;
        Self {
            playback: Playback::new(history, mode),
            terrain: size.map(|size| Arc::new(Terrain::new(size, hills))),
            looks: Vec::new(),
            selection: None,
            hovered: None,
            focus: None,
            heat: None,
            tint: size.map(Tint::new).unwrap_or_default(),
            hidden_senders: Vec::new(),
            following: false,
            log: LogView::default(),
            log_keeps_to_selection: false,
            own_log: LogView::default(),
            death: None,
            story: None,
            compass: Compass::default(),
            end_dismissed: false,
            touched: false,
            tallied_at: None,
            tint_due: 0.0,
            tint_stale: true,
        }
    }

    pub fn history(&self) -> &History {
        self.playback.history()
    }

    pub fn look(&self, team: Option<TeamId>) -> TeamLook {
        TeamLook::of(&self.looks, team)
    }

    /// With no team focused, all are.
    pub fn is_in_focus(&self, team: Option<TeamId>) -> bool {
        self.focus.is_none() || self.focus == team
    }

    /// The selected player's death, once the playhead has passed it.
    pub(crate) fn past_death(&self) -> Option<&Death> {
        self.death
            .as_ref()
            .filter(|death| death.at.line <= self.playback.now().line)
    }

    /// Game time at the playhead.
    pub fn seconds(&self) -> f64 {
        self.history()
            .index()
            .time_scale
            .seconds_at(self.playback.now().tick)
    }

    /// The same as a clock shows it, which stops at the game's end.
    pub(crate) fn clock(&self) -> String {
        let index = self.history().index();
        analysis::clock(
            index
                .time_scale
                .seconds_at(index.within_game(self.playback.now().tick)),
        )
    }

    /// The selected player, while it lives.
    pub fn selected_player(&self) -> Option<&Player> {
        self.player(self.selected_life()?)
    }

    pub(crate) fn player(&self, life: Life) -> Option<&Player> {
        let id = self.history().index().life(life)?.id;
        self.playback
            .world()
            .player(id)
            .filter(|player| player.life == life)
    }

    pub(crate) fn compass(&self) -> &Compass {
        &self.compass
    }

    pub(super) fn selected_life(&self) -> Option<Life> {
        if let Some(Selection::Player(life)) = self.selection {
            Some(life)
        } else {
            None
        }
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.terrain.as_deref().map(Bounds::of).or_else(|| {
            self.history()
                .board
                .as_ref()
                .map(|board| Bounds::flat(board.whole))
        })
    }

    pub(super) fn select(&mut self, selection: Option<Selection>) {
        if std::mem::replace(&mut self.selection, selection) != selection {
            (self.death, self.story) = (None, None);
            self.following &= self.selected_life().is_some();
            self.own_log = LogView::new(self.selection_filter());
            self.filter_log(|_| {});
        }
    }

    /// Changes the log's filter, which also keeps to the focused team and, if asked, to the selection.
    pub(super) fn filter_log(&mut self, change: impl FnOnce(&mut Filter)) {
        let Filter { player, tile, .. } = if self.log_keeps_to_selection {
            self.selection_filter()
        } else {
            Filter::default()
        };
        let mut filter = Filter {
            player,
            tile,
            team: self.focus,
            ..self.log.filter().clone()
        };
        change(&mut filter);
        if filter != *self.log.filter() {
            self.log = LogView::new(filter);
        }
    }

    /// Where on the board the selection is.
    pub(super) fn selection_place(&self) -> Option<Vec2> {
        let tile = match self.selection? {
            Selection::Player(life) => {
                self.player(life)
                    .or(self.death.as_ref().map(|death| &death.player))?
                    .position
            }
            Selection::Tile(tile) => Some(tile),
            Selection::Ritual(ritual) => self
                .history()
                .index()
                .ritual(ritual)
                .map(|record| record.position),
            Selection::Broadcast(entry) => entry.position(),
        };
        tile.map(Terrain::center_of)
    }

    pub(super) fn guides(&self) -> Guides {
        let guides = Guides {
            hovered: self.hovered,
            ..Guides::default()
        };
        match self.selection {
            Some(Selection::Player(life)) if self.player(life).is_some() => Guides {
                player: Some(life),
                ..guides
            },
            Some(Selection::Player(_)) => Guides {
                pinned: self.past_death().and_then(|death| death.player.position),
                ..guides
            },
            Some(Selection::Tile(tile)) => Guides {
                pinned: Some(tile),
                ..guides
            },
            Some(Selection::Ritual(_)) => Guides {
                pinned: self.story.as_ref().map(|story| story.record.position),
                ..guides
            },
            // Players move on, so the directions hold only at the broadcast's own moment.
            Some(Selection::Broadcast(entry)) if entry.line == self.playback.now().line => Guides {
                heard: entry.life().zip(entry.position()),
                ..guides
            },
            Some(Selection::Broadcast(_)) | None => guides,
        }
    }

    /// Takes in what the index has learnt. Returns whether the picture is affected.
    pub(super) fn read_index(&mut self) -> bool {
        let index = self.playback.history().index();
        self.compass.clone_from(&index.compass);
        let grown = index.teams.len() != self.looks.len();
        if grown {
            self.looks = team_looks(&index.teams);
        }
        grown
    }

    /// Works out the selection's explanation, once for each state of its record.
    pub(super) fn explain(&mut self) {
        let history = Arc::clone(self.playback.history());
        match self.selection {
            Some(Selection::Player(life)) if self.death.is_none() => {
                self.death = Death::of(&history, life)
            }
            Some(Selection::Ritual(ritual))
                if self.story.as_ref().map(|it| &it.record) != {
                    history.index().ritual(ritual).cloned()
                }
                .as_ref() =>
            {
                self.story = RitualStory::of(&history, ritual);
            }
            _ => {}
        }
    }

    /// Filters the open tab's rows a little further. Returns whether there are more than before.
    pub(super) fn scan(&mut self, tab: Option<Tab>) -> bool {
        let log = match (tab, self.selection) {
            (Some(Tab::Log), _) => &mut self.log,
            (Some(Tab::Inspect), Some(Selection::Player(_) | Selection::Tile(_))) => {
                &mut self.own_log
            }
            _ => return false,
        };
        let before = log.len();
        !log.scan(self.playback.history(), SCAN_BUDGET) || log.len() != before
    }

    fn selection_filter(&self) -> Filter {
        let tile = if let Some(Selection::Tile(tile)) = self.selection {
            Some(tile)
        } else {
            None
        };
        Filter {
            player: self.selected_life(),
            tile,
            ..Filter::default()
        }
    }
}
