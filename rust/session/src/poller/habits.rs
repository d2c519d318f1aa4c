//! What a server has shown that it pushes by itself.

use std::time::Duration;

use protocol::{IdForm, Message, Quirks, Resource};
use world::WorldState;

/// One sighting may be an operator at the console, or a late answer.
const SIGHTINGS: u8 = 3;
const BETWEEN_SIGHTINGS: Duration = Duration::from_millis(100);

#[derive(Debug, Default)]
pub(super) struct Habits {
    pub forms: IdForms,
    pub pushes_moves: bool,
    pub pushes_levels: bool,
    /// Only with this is `ppo` ever sent: it crashes the 2024 reference server.
    pub withholds_ppo: bool,
    top_ups: Sightings,
    hunger: Sightings,
}

impl Habits {
    pub fn pushes_top_ups(&self) -> bool {
        self.top_ups.count == SIGHTINGS
    }

    pub fn pushes_hunger(&self) -> bool {
        self.hunger.count == SIGHTINGS
    }

    /// `asked` is whether the message may answer a request; `owed`, whether an event called for it.
    #[inline]
    pub fn learn(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        asked: bool,
        owed: bool,
        now: Duration,
    ) {
        match *message {
            Message::PlayerPosition { id, position, .. } if !self.pushes_moves && !asked => {
                self.pushes_moves =
                    world.player(id).and_then(|player| player.position).is_some_and(|at| at != position);
            }
            Message::PlayerLevel { id, level } if !self.pushes_levels && !asked => {
                self.pushes_levels =
                    world.player(id).and_then(|player| player.level).is_some_and(|held| held < level);
            }
            Message::Inventory { id, stock, .. } if !asked && !owed && self.hunger.wants_more(now) => {
                let player = world.player(id).filter(|player| player.joined_at + 1.0 < world.now().tick);
                if player
                    .and_then(|it| it.inventory)
                    .is_some_and(|held| held[Resource::Food] > stock[Resource::Food])
                {
                    self.hunger.add(now);
                }
            }
            Message::Tile { position, stock } if !owed => match world.tile(position) {
                Some(known) if asked && *known != stock => self.top_ups = Sightings::default(),
                Some(_)
                    if !asked
                        && self.top_ups.wants_more(now)
                        && world.players_on(position).next().is_none() =>
                {
                    self.top_ups.add(now);
                }
                _ => {}
            },
            _ => {}
        }
    }
}

#[derive(Debug, Default)]
struct Sightings {
    count: u8,
    next_at: Duration,
}

impl Sightings {
    #[inline]
    fn wants_more(&self, now: Duration) -> bool {
        self.count < SIGHTINGS && now >= self.next_at
    }

    fn add(&mut self, now: Duration) {
        (self.count, self.next_at) = (self.count + 1, now + BETWEEN_SIGHTINGS);
    }
}

/// The form that a server gives its ids. One that mixes both is taken at its `pnw`.
#[derive(Debug, Default)]
pub(crate) struct IdForms {
    joins: Option<IdForm>,
    others: Option<IdForm>,
}

impl IdForms {
    pub fn of_server(&self) -> IdForm {
        self.joins.or(self.others).unwrap_or_default()
    }

    #[inline]
    pub fn observe(&mut self, message: &Message<'_>, quirks: Quirks) {
        match message {
            Message::PlayerJoined { .. } => self.joins = Some(IdForm::of(quirks)),
            _ if quirks.contains(Quirks::BARE_ID) => self.others = Some(IdForm::Bare),
            _ => {}
        }
    }
}
