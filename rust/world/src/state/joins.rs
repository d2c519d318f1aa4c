//! The messages about players who join (`pnw`) and leave (`pdi`).

use protocol::{Facing, Level, PlayerId, Position};

use super::WorldState;
use crate::{Code, Event, Motion, Observer, TeamId};

/// What a `pnw` says.
#[derive(Clone, Copy)]
pub(super) struct JoinMessage<'a> {
    pub id: PlayerId,
    pub position: Position,
    pub facing: Option<Facing>,
    pub level: Level,
    pub team_name: &'a [u8],
}

impl WorldState {
    /// Handles a `pnw`. Its player may be known already, from an earlier one or from other lines.
    pub(super) fn join(&mut self, told: JoinMessage<'_>, observer: &mut impl Observer) {
        let is_on_map = self.check_on_map(told.position, observer);
        let team = if self.teams.is_cut_short(told.team_name) {
            // The player is there all the same, with its team unknown.
            observer.finding(Code::NameCutShort);
            None
        } else {
            let Some(team) = self.playing_team(told.team_name, observer) else {
                return;
            };
            self.teams.get_mut(team).has_played = true;
            Some(team)
        };
        self.dialect.sends_pnw = true;
        self.note_change();
        let facing = told
            .facing
            .map(|facing| self.read_join_facing(facing, observer));
        self.free_id(told.id, team, observer);

        let known_index = self.players.index_of(told.id);
        let Some(index) = known_index.or_else(|| self.add_player(told.id, observer)) else {
            return;
        };
        let player = &mut self.players[index];
        let is_team_new = player.team.is_none() && team.is_some();
        player.team = team.or(player.team);
        player.level = Some(told.level);
        if is_on_map {
            player.position = Some(told.position);
        }
        player.facing = facing.or(player.facing);
        player.motion = Motion::default();
        player.tracking.join_facing = told.facing;
        self.ejects.confirm_position(player);

        if known_index.is_none() {
            self.pair_with_hatched_egg(index);
            observer.event(self, Event::Joined(&self.players[index]));
            self.hatch_unnamed_egg(index, observer);
        } else if is_team_new {
            observer.event(self, Event::Announced(&self.players[index]));
        }
    }

    /// Handles a `pdi`.
    pub(super) fn die(&mut self, id: PlayerId, observer: &mut impl Observer) {
        if let Some(player) = self.players.remove(id) {
            self.player_ids.add_dead(id);
            self.note_change();
            observer.event(self, Event::Died(&player));
            return;
        }
        self.player_ids.remove_unknown(id);
        if self.is_known_dead(id) {
            observer.finding(Code::RepeatedDeath);
        } else {
            observer.finding(Code::UnknownPlayer);
            self.player_ids.add_dead(id);
        }
    }

    /// Deals with an announced id that is, or was, another player's.
    fn free_id(&mut self, id: PlayerId, team: Option<TeamId>, observer: &mut impl Observer) {
        if let Some(known_team) = self.player(id).and_then(|player| player.team) {
            observer.finding(Code::RepeatedPlayer);
            // Nobody changes teams, so the id's former owner must have left unannounced.
            if team.is_some_and(|team| team != known_team) {
                self.die(id, observer);
            }
        } else if self.is_known_dead(id) {
            observer.finding(Code::ReusedId);
            self.dialect.reuses_player_ids = true;
            self.player_ids.remove_dead(id);
        }
    }
}
