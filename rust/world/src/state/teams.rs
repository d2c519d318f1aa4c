//! The messages about teams: their names (`tna`) and the winner (`seg`).

use super::WorldState;
use crate::{Code, Event, Limit, Observer, Team, TeamId};

/// The name that an observer gives in place of a team's. Some servers list it as a team.
pub(super) const OBSERVER_TEAM: &[u8] = b"GRAPHIC";

/// The teams that have been named.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Teams {
    /// The teams, indexed by [`TeamId`].
    pub all: Vec<Team>,
    pub winner: Option<TeamId>,
}

impl Teams {
    /// Returns a team for changing. It panics if the id is not one of this game's.
    pub fn get_mut(&mut self, id: TeamId) -> &mut Team {
        &mut self.all[usize::from(id.0)]
    }

    /// Returns whether a team has exactly this name.
    pub fn has_name(&self, name: &[u8]) -> bool {
        self.all.iter().any(|team| team.name.as_bytes() == name)
    }

    /// Returns whether any `tna` has named a team.
    pub fn is_any_listed(&self) -> bool {
        self.all.iter().any(|team| team.listed)
    }

    /// Returns whether a name is no team's, but the start of a listed one. A server that dies in
    /// the middle of a line leaves such a name.
    pub fn is_cut_short(&self, name: &[u8]) -> bool {
        let starts_with_name = |team: &Team| team.listed && team.name.as_bytes().starts_with(name);
        !self.has_name(name) && self.all.iter().any(starts_with_name)
    }
}

impl WorldState {
    /// Handles a `tna`.
    pub(super) fn list_team(&mut self, name: &[u8], observer: &mut impl Observer) {
        if name == OBSERVER_TEAM {
            self.dialect.lists_internal_teams = true;
            observer.finding(Code::InternalTeam);
        } else if let Some(team) = self.find_or_add_team(name, observer) {
            self.teams.get_mut(team).listed = true;
        }
    }

    /// Handles a `seg`.
    pub(super) fn end_game(&mut self, winner: &[u8], observer: &mut impl Observer) {
        if self.winner().is_some() {
            observer.finding(Code::RepeatedEnd);
            return;
        }
        if self.teams.is_cut_short(winner) {
            observer.finding(Code::NameCutShort);
            return;
        }
        self.note_change();
        self.infer_all_levels(observer);
        if let Some(team) = self.playing_team(winner, observer) {
            self.teams.winner = Some(team);
            observer.event(self, Event::GameOver);
        }
    }

    /// Returns the team of a player or of a winner, and reports it if `tna` has left it out.
    pub(super) fn playing_team(
        &mut self,
        name: &[u8],
        observer: &mut impl Observer,
    ) -> Option<TeamId> {
        let team = self.find_or_add_team(name, observer)?;
        if !self.team(team).listed && self.teams.is_any_listed() {
            observer.finding(Code::UnlistedTeam);
        }
        Some(team)
    }

    /// Returns the team of this name, or `None` if it would be one too many.
    fn find_or_add_team(&mut self, name: &[u8], observer: &mut impl Observer) -> Option<TeamId> {
        let name = String::from_utf8_lossy(name);
        if let Some(index) = self.teams().iter().position(|team| *team.name == name) {
            return Some(TeamId(index as u8));
        }
        let index = self.teams().len();
        if index == Limit::TEAMS {
            self.exceed(Limit::Teams, observer);
            return None;
        }
        self.teams.all.push(Team {
            name: name.into(),
            listed: false,
            has_played: false,
        });
        Some(TeamId(index as u8))
    }
}
