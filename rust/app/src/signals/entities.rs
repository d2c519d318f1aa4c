//! The signals about players, eggs and rituals.

use history::Playback;
use world::{Outcome, Player, WorldState};

use super::{Signal, counts};

/// What `egg_laid` gives as the parent of a starting egg.
const NO_PARENT: i64 = -1;

/// Adds the differences between the state that was `told` and the one at the playhead.
///
/// What has ended comes before what has begun, so that an id or a tile can be used again.
pub(super) fn add_entity_signals(
    told: &WorldState,
    playback: &Playback,
    signals: &mut Vec<Signal>,
) {
    let world = playback.world();
    add_ended_rituals(told, playback, signals);
    for player in told.players() {
        if same_player_in(world, player).is_none() {
            signals.push(Signal::PlayerDied(player.id.0.into()));
        }
    }
    for player in world.players() {
        add_player_signals(told, world, player, signals);
    }
    add_egg_signals(told, world, signals);
    add_started_rituals(told, world, signals);
}

/// No signal changes a player's team, so one whose team comes to light is told of as a new player.
fn same_player_in<'a>(world: &'a WorldState, player: &Player) -> Option<&'a Player> {
    let other = world.player(player.id)?;
    (other.life == player.life && other.team == player.team).then_some(other)
}

fn orientation_of(player: &Player, world: &WorldState) -> i64 {
    match player.facing {
        Some(facing) => world.compass().orientation(facing).into(),
        None => 0,
    }
}

fn add_player_signals(
    told: &WorldState,
    world: &WorldState,
    player: &Player,
    signals: &mut Vec<Signal>,
) {
    let id = player.id.0.into();
    let at = player.position.into();
    let orientation = orientation_of(player, world);
    let level = player.level.map_or(0, |level| level.get().into());

    let before = same_player_in(told, player);
    if let Some(before) = before {
        if before.position != player.position || orientation_of(before, told) != orientation {
            signals.push(Signal::PlayerMoved {
                id,
                at,
                orientation,
            });
        }
        if before.level != player.level {
            signals.push(Signal::PlayerLeveled { id, level });
        }
    } else {
        let team = player.team.map(|team| world.team(team).name.to_string());
        signals.push(Signal::PlayerSpawned {
            id,
            at,
            orientation,
            level,
            team: team.unwrap_or_default(),
        });
    }

    let told_inventory = before.and_then(|before| before.inventory);
    if let Some(inventory) = player.inventory
        && told_inventory != Some(inventory)
    {
        signals.push(Signal::PlayerInventoryUpdated {
            id,
            at,
            stock: counts(&inventory),
        });
    }
}

fn add_egg_signals(told: &WorldState, world: &WorldState, signals: &mut Vec<Signal>) {
    // A game may have thousands of eggs, and in most frames none has changed.
    if told.revisions().eggs == world.revisions().eggs {
        return;
    }
    for egg in told.eggs() {
        if world.egg(egg.id) != Some(egg) {
            signals.push(Signal::EggRemoved(egg.id.0.into()));
        }
    }
    for egg in world.eggs() {
        if told.egg(egg.id) != Some(egg) {
            signals.push(Signal::EggLaid {
                egg: egg.id.0.into(),
                parent: egg.parent.map_or(NO_PARENT, |parent| parent.0.into()),
                at: egg.position.into(),
            });
        }
    }
}

fn add_ended_rituals(told: &WorldState, playback: &Playback, signals: &mut Vec<Signal>) {
    let index = playback.history().index();
    for ritual in told.rituals() {
        if playback.world().ritual(ritual.id).is_none() {
            let outcome = index.ritual(ritual.id).and_then(|record| record.outcome());
            signals.push(Signal::IncantationEnded {
                at: ritual.position.into(),
                success: outcome == Some(Outcome::Succeeded),
            });
        }
    }
}

fn add_started_rituals(told: &WorldState, world: &WorldState, signals: &mut Vec<Signal>) {
    for ritual in world.rituals() {
        if told.ritual(ritual.id).is_none() {
            signals.push(Signal::IncantationStarted {
                at: ritual.position.into(),
                level: ritual.level.get().into(),
                ids: ritual.players.iter().map(|id| id.0.into()).collect(),
            });
        }
    }
}
