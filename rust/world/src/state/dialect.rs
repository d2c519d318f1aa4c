//! The ways in which one server differs from others, as far as its lines have shown them.

use super::numbering::Numbering;
use super::pushers::EjectNaming;
use super::sibur::SiburEvidence;
use crate::Compass;

/// What has been learnt of a server. Each flag is false until a line shows otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Dialect {
    /// A `pnw` has come, so this server announces its players.
    pub sends_pnw: bool,
    /// A `ppo` has come, so this server tells where its players are.
    pub sends_ppo: bool,
    /// A `pgt` or a `pdr` has come, so this server tells takes and drops.
    pub tells_takes: bool,
    /// A `plv` has come with a ritual's success.
    pub tells_levels: bool,
    /// A player has played on after a ritual's success, and no `plv` came.
    pub withholds_levels: bool,

    /// The position in a `pin` has contradicted `ppo`.
    pub pin_misplaces: bool,
    /// The food in `pin` is a number of ticks left to live.
    pub counts_food_in_ticks: bool,
    /// The level in `pic` is the one aimed at, and not the one that the players have.
    pub ritual_names_target: bool,
    /// The number in `pie` is the players' level afterwards, and not 0 or 1.
    pub result_is_level: bool,
    /// `tna` also lists teams that are the server's own, such as `GRAPHIC`.
    pub lists_internal_teams: bool,
    /// A dead player's id has been given to a new one.
    pub reuses_player_ids: bool,
    /// Whom `pex` names.
    pub eject_naming: EjectNaming,
    /// From which number `pnw` and `ppo` count orientations.
    pub numbering: Numbering,
    /// Which direction each orientation means.
    pub compass: Compass,

    /// A player has acted with no food.
    pub lives_without_food: bool,
    /// A player has lost food during a ritual. Some servers spare it that.
    pub hungers_in_rituals: bool,
    /// Whether the ritual from level 2 needs a sibur.
    pub sibur: SiburEvidence,
}
