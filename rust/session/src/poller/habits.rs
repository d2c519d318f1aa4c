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
    pub pushes_turns: bool,
    pub pushes_levels: bool,
    /// Only with this is `ppo` ever sent: it crashes the 2024 reference server.
    pub withholds_ppo: bool,
    top_ups: Sightings,
    hunger: Sightings,
    last_deed: u32,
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
            Message::PlayerPosition {
                id,
                position,
                facing,
            } if !(asked || self.pushes_moves && self.pushes_turns) => {
                let Some((at, faced)) = world
                    .player(id)
                    .and_then(|it| Some((it.position?, it.facing)))
                else {
                    return;
                };
                self.pushes_moves |= at != position;
                self.pushes_turns |= at == position && faced != facing;
            }
            Message::PlayerLevel { id, level } if !self.pushes_levels && !asked => {
                self.pushes_levels = world
                    .player(id)
                    .and_then(|player| player.level)
                    .is_some_and(|held| held < level);
            }
            Message::Inventory { id, stock, .. }
                if !owed && (asked || self.hunger.wants_more(now)) =>
            {
                let player = world
                    .player(id)
                    .filter(|player| player.joined_at + 1.0 < world.now().tick);
                let has_less = player
                    .and_then(|it| it.inventory)
                    .is_some_and(|held| held[Resource::Food] > stock[Resource::Food]);
                match (has_less, asked) {
                    (true, false) => self.hunger.add(now),
                    (true, true) => self.hunger = Sightings::default(),
                    (false, _) => {}
                }
            }
            Message::Tile { position, stock } if !owed && world.now().line > self.last_deed + 2 => {
                match world.tile(position) {
                    Some(known) if asked && *known != stock => self.top_ups = Sightings::default(),
                    Some(known)
                        if !asked
                            && self.top_ups.wants_more(now)
                            && stock.covers(known)
                            && world.players_on(position).next().is_none() =>
                    {
                        self.top_ups.add(now);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// A tile that comes right after a player's deed is about that deed, wherever the player seems to be.
    #[inline]
    pub fn note_deed(&mut self, world: &WorldState) {
        self.last_deed = world.now().line.min(u32::MAX - 2);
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
