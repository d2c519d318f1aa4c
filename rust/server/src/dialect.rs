//! The ways in which real servers differ.

use protocol::IdForm;
use simulation::News;

/// How a server writes the result of a ritual in `pie`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultSpelling {
    /// As 1 or 0.
    Flag,
    /// As `ok` or `ko`.
    Words,
    /// As the level that the players have afterwards.
    LevelAfterwards,
    /// As 1, with no `pie` at all on failure.
    SuccessOnly,
}

/// One server's ways. To "push" a message is to send it unasked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    /// Its first line.
    pub greeting: &'static str,
    /// Whether ids have a `#`.
    pub ids: IdForm,
    /// The number for each [`Heading`](protocol::Heading), in that type's order.
    pub orientations: [u8; 4],
    /// How `pie` gives the result.
    pub results: ResultSpelling,
    /// Whether `pic` gives the level aimed at, in place of the players' own.
    pub ritual_names_target_level: bool,
    /// Whether `pin` has the player's X and Y.
    pub pin_has_position: bool,
    /// Whether it pushes the map and the teams to a new observer.
    pub opens_with_map: bool,
    /// Whether it pushes `ppo` when a player moves or turns.
    pub pushes_moves: bool,
    /// Whether it also does so for the victims of an eject.
    pub pushes_ejected: bool,
    /// Whether it pushes `plv`.
    pub pushes_levels: bool,
    /// Whether it pushes `pin` as food runs down.
    pub pushes_hunger: bool,
    /// Whether it pushes the inventory and the tile after a take, a drop or a ritual.
    pub pushes_handling: bool,
    /// Whether it pushes `bct` as resources grow back.
    pub pushes_top_ups: bool,
    /// Whether it answers `mct`.
    pub knows_mct: bool,
    /// How many requests of one write it serves.
    pub requests_per_write: usize,
    /// Whether a `ppo` request would crash it.
    pub crashes_on_ppo: bool,
}

impl Dialect {
    /// The school's reference server of 2025.
    pub const REFERENCE_2025: Self = Self {
        greeting: "WELCOME",
        ids: IdForm::Hash,
        orientations: [1, 2, 3, 4],
        results: ResultSpelling::Flag,
        ritual_names_target_level: false,
        pin_has_position: true,
        opens_with_map: true,
        pushes_moves: true,
        pushes_ejected: true,
        pushes_levels: true,
        pushes_hunger: true,
        pushes_handling: true,
        pushes_top_ups: false,
        knows_mct: true,
        requests_per_write: usize::MAX,
        crashes_on_ppo: false,
    };

    /// Our own server, which unlike the reference also pushes resources as they grow back.
    pub const TELLS_ALL: Self = Self {
        pushes_top_ups: true,
        ..Self::REFERENCE_2025
    };

    /// The school's reference server of 2024, whose north is at y+1.
    pub const REFERENCE_2024: Self = Self {
        ids: IdForm::Bare,
        orientations: [3, 2, 1, 4],
        pushes_top_ups: true,
        crashes_on_ppo: true,
        ..Self::REFERENCE_2025
    };

    /// Returns whether an observer is told this without asking.
    pub(crate) fn pushes(&self, news: &News) -> bool {
        match news {
            News::Moved { pushed: true, .. } => self.pushes_moves && self.pushes_ejected,
            News::Moved { .. } => self.pushes_moves,
            News::Inventory { hunger: true, .. } => self.pushes_hunger,
            News::Tile { top_up: true, .. } => self.pushes_top_ups,
            News::Inventory { .. } | News::Tile { .. } => self.pushes_handling,
            News::Leveled { .. } => self.pushes_levels,
            News::RitualEnded { success: false, .. } => self.results != ResultSpelling::SuccessOnly,
            _ => true,
        }
    }
}
