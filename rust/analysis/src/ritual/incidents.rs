//! Notes all that could have harmed a ritual. Which of it did is known only at the ritual's end.

use history::RitualRecord;
use world::rules::{ACTION_TICKS, Needs};
use world::{
    DeathCause, Event, Life, Moment, Observer, Outcome, Player, PlayerId, RitualId, Stock,
    WorldState,
};

use super::{Cause, CauseKind, Presence, is_present};

/// Some servers tell an eject just after the moves that it causes, but no later than this.
const LATEST_EJECT_TICKS: f64 = 2.0 * ACTION_TICKS as f64;

/// What a ritual lacked at one moment.
#[derive(Clone, Copy)]
pub(super) struct Shortfall {
    lacks_players: bool,
    /// A tile that the server has not told is taken to lack nothing.
    stones: Stock,
}

impl Shortfall {
    /// Compares what a ritual needs with what is on its tile, and keeps what is missing.
    pub fn of(needs: Needs, presence: Presence) -> Self {
        let missing_stones = presence.stones.map(|stones| needs.stones.beyond(&stones));
        Self {
            lacks_players: presence.players < needs.players,
            stones: missing_stones.unwrap_or_default(),
        }
    }
}

/// Watches the replay of one ritual.
pub(super) struct Incidents<'a> {
    ritual: RitualId,
    record: &'a RitualRecord,
    are_times_estimated: bool,
    /// In order of time.
    incidents: Vec<Incident>,
    ejects: Vec<Eject>,
}

struct Incident {
    cause: Cause,
    /// The player whom it took out of the ritual, if it was not about stones.
    lost_player: Option<Life>,
}

/// An eject on the ritual's tile, or by one of its players.
struct Eject {
    at: Moment,
    pusher: PlayerId,
    was_pusher_on_tile: bool,
}

impl<'a> Incidents<'a> {
    /// Starts with no incidents, ready to observe a replay of the ritual that `record` describes.
    pub fn new(ritual: RitualId, record: &'a RitualRecord, are_times_estimated: bool) -> Self {
        Self {
            ritual,
            record,
            are_times_estimated,
            incidents: Vec::new(),
            ejects: Vec::new(),
        }
    }

    /// Picks the incidents that explain what the ritual lacked at its end, when the state was `world`.
    pub fn causes(&self, world: &WorldState, at_start: Shortfall, at_end: Shortfall) -> Vec<Cause> {
        let mut unexplained_stones = at_end.stones;
        let mut explained_players = Vec::new();
        let mut causes = Vec::new();

        // It goes from the end back, since the last takes are the ones that left too few stones.
        for incident in self.incidents.iter().rev() {
            let is_a_cause = match incident.lost_player {
                Some(life) => {
                    // Only a player's last going counts, and only if it never came back.
                    let is_last_going = !explained_players.contains(&life);
                    explained_players.push(life);
                    at_end.lacks_players && is_last_going && !self.is_back(world, life)
                }
                None => explain_stones(&incident.cause.kind, &mut unexplained_stones),
            };
            if is_a_cause {
                causes.push(self.with_eject(&incident.cause));
            }
        }

        let from_the_start = |kind| Cause {
            at: self.record.started,
            kind,
        };
        if unexplained_stones != Stock::default() && at_start.stones.covers(&unexplained_stones) {
            causes.push(from_the_start(CauseKind::NeverHadStones(
                unexplained_stones,
            )));
        }
        if at_start.lacks_players && at_end.lacks_players {
            causes.push(from_the_start(CauseKind::NeverHadPlayers));
        }
        causes.reverse();
        causes
    }

    fn is_back(&self, world: &WorldState, life: Life) -> bool {
        let mut players = world.players();
        players.any(|player| player.life == life && is_present(player, self.record))
    }

    /// Turns "left the tile" into "was ejected", if there is an eject to account for it.
    ///
    /// An eject may be told long before the moves that it caused come to light, so the nearest
    /// one is taken however early it was.
    fn with_eject(&self, cause: &Cause) -> Cause {
        let CauseKind::Left(player) = cause.kind else {
            return cause.clone();
        };
        let latest_tick = cause.at.tick + LATEST_EJECT_TICKS;
        let possible = self
            .ejects
            .iter()
            .filter(|eject| eject.at.tick <= latest_tick);
        let Some(eject) = possible.min_by_key(|eject| eject.at.line.abs_diff(cause.at.line)) else {
            return cause.clone();
        };

        // Where `pex` names the victim, the pusher is not known.
        let is_pusher_known = eject.pusher != player && eject.was_pusher_on_tile;
        let by = is_pusher_known.then_some(eject.pusher);
        Cause {
            at: eject.at,
            kind: CauseKind::Ejected { player, by },
        }
    }

    fn takes_part(&self, player: &Player) -> bool {
        self.record.players.contains(&player.life)
    }

    fn note(&mut self, at: Moment, kind: CauseKind, lost_player: Option<Life>) {
        self.incidents.push(Incident {
            cause: Cause { at, kind },
            lost_player,
        });
    }
}

/// Takes what an incident accounts for out of `unexplained`. Returns whether that was anything.
fn explain_stones(incident: &CauseKind, unexplained: &mut Stock) -> bool {
    let before = *unexplained;
    if let CauseKind::StoneTaken { stone, .. } = *incident {
        unexplained[stone] = unexplained[stone].saturating_sub(1);
    } else if *incident == CauseKind::StonesUsedByAnother {
        *unexplained = Stock::default();
    }
    *unexplained != before
}

impl Observer for Incidents<'_> {
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        let now = world.now();
        if self.record.ended.is_some_and(|end| now.line >= end.at.line) {
            return;
        }
        let tile = self.record.position;
        match event {
            Event::Took { player, resource } if player.position == Some(tile) => {
                self.note(
                    now,
                    CauseKind::StoneTaken {
                        by: player.id,
                        stone: resource,
                    },
                    None,
                );
            }
            Event::RitualEnded {
                ritual,
                outcome: Outcome::Succeeded,
            } if ritual.position == tile && ritual.id != self.ritual => {
                self.note(now, CauseKind::StonesUsedByAnother, None);
            }
            Event::Moved { player, from } if from == tile && self.takes_part(player) => {
                self.note(now, CauseKind::Left(player.id), Some(player.life));
            }
            Event::Died(player) if is_present(player, self.record) => {
                let cause = DeathCause::of(world, player, self.are_times_estimated);
                self.note(now, CauseKind::Died(player.id, cause), Some(player.life));
            }
            Event::Ejected { pusher } => {
                let was_pusher_on_tile = pusher.position == Some(tile);
                if was_pusher_on_tile || self.takes_part(pusher) {
                    self.ejects.push(Eject {
                        at: now,
                        pusher: pusher.id,
                        was_pusher_on_tile,
                    });
                }
            }
            _ => {}
        }
    }
}
