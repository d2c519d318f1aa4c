//! What is at stake: who leads and by what, and the ritual that would win the game.

use world::rules::WINNING_PLAYERS;
use world::{Level, Player, Ritual, TeamId, WorldState};

use crate::Standing;

/// How the top of the standings looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// No team has a living player.
    Nobody,
    /// The first team is the only one in the game.
    Alone,
    /// The first team is ahead of the second.
    Ahead(Margin),
    /// So many teams, from the first on, are equal.
    Tie(usize),
}

/// What puts one team ahead of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// Its best six players have risen so many more levels between them.
    Levels(u32),
    /// Both have risen as many levels, but its best players are higher.
    BestPlayers,
    /// Both have the same players above level 1, but it has more of the six that a win needs.
    MorePlayers,
}

impl Lead {
    /// Reads it from [`standings`](crate::standings), which has the leader first.
    pub fn of(standings: &[Standing]) -> Self {
        if standings.iter().all(|standing| standing.players == 0) {
            return Self::Nobody;
        }
        let [first, second, ..] = standings else {
            return Self::Alone;
        };
        if first.best != second.best {
            return Self::Ahead(Margin::between(first, second));
        }
        let equals = standings
            .iter()
            .take_while(|other| other.best == first.best);
        Self::Tie(equals.count())
    }
}

impl Margin {
    fn between(first: &Standing, second: &Standing) -> Self {
        let levels = first
            .levels_climbed()
            .saturating_sub(second.levels_climbed());
        if levels > 0 {
            return Self::Levels(levels);
        }
        // An empty place holds 0. This counts it as a player who has not risen.
        let with_six_players = |standing: &Standing| standing.best.map(|level| level.max(1));
        if with_six_players(first) == with_six_players(second) {
            Self::MorePlayers
        } else {
            Self::BestPlayers
        }
    }
}

/// A ritual under way whose success would end the game.
#[derive(Clone, Copy, Debug)]
pub struct WinningRitual<'a> {
    /// The ritual.
    pub ritual: &'a Ritual,
    /// The team that would win.
    pub team: TeamId,
}

/// Finds the first ritual to end that would leave a team with six players at the last level.
///
/// Players who have died or left the tile no longer count. Those of a ritual that ends earlier do.
pub fn winning_ritual(world: &WorldState) -> Option<WinningRitual<'_>> {
    if world.winner().is_some() {
        return None;
    }
    let mut rituals = world
        .rituals()
        .filter(|ritual| is_for_last_level(ritual))
        .peekable();
    // Most of the time there is no such ritual, and the players need not be counted.
    rituals.peek()?;

    let census = world.census();
    let mut at_last_level: Vec<u32> = census
        .iter()
        .map(|levels| levels[Level::LAST.index()])
        .collect();
    for ritual in rituals {
        for team in ritual_players(world, ritual).filter_map(|player| player.team) {
            let count = &mut at_last_level[usize::from(team.0)];
            *count += 1;
            if *count >= WINNING_PLAYERS {
                return Some(WinningRitual { ritual, team });
            }
        }
    }
    None
}

/// Goes through the players whom a ritual would raise if it succeeded now.
pub fn ritual_players<'a>(
    world: &'a WorldState,
    ritual: &'a Ritual,
) -> impl Iterator<Item = &'a Player> {
    let living = ritual.players.iter().filter_map(|id| world.player(*id));
    living.filter(|player| {
        let has_left = player.position.is_some_and(|tile| tile != ritual.position);
        let has_risen = player.level.is_some_and(|level| level > ritual.level);
        player.ritual == Some(ritual.id) && !has_left && !has_risen
    })
}

fn is_for_last_level(ritual: &Ritual) -> bool {
    ritual.level.get() + 1 == Level::LAST.get()
}
