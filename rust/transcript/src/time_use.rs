//! Where a bot's time goes.

use protocol::bot::CommandName;

/// Something that a bot spends time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Activity {
    /// `Forward`, `Left` and `Right`.
    Moving,
    /// `Look`, `Inventory` and `Connect_nbr`.
    Looking,
    /// `Take` and `Set`.
    Carrying,
    /// Being in a ritual, its own or another's.
    Rituals,
    /// `Broadcast`, `Fork` and `Eject`.
    Other,
    /// Commands that the server answered with `ko`.
    Refused,
    /// Having no command under way.
    Thinking,
}

impl Activity {
    /// Every activity, in the order in which they are shown.
    pub const ALL: [Self; 7] = [
        Self::Moving,
        Self::Looking,
        Self::Carrying,
        Self::Rituals,
        Self::Other,
        Self::Refused,
        Self::Thinking,
    ];

    pub(crate) fn of(command: CommandName) -> Self {
        match command {
            CommandName::Forward | CommandName::Left | CommandName::Right => Self::Moving,
            CommandName::Look | CommandName::Inventory | CommandName::ConnectNbr => Self::Looking,
            CommandName::Take | CommandName::Set => Self::Carrying,
            CommandName::Incantation => Self::Rituals,
            CommandName::Broadcast | CommandName::Fork | CommandName::Eject => Self::Other,
        }
    }
}

/// The ticks spent on each [`Activity`].
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct TimeUse([f64; Activity::ALL.len()]);

impl TimeUse {
    /// Returns the ticks spent on one activity.
    pub fn ticks(&self, activity: Activity) -> f64 {
        self.0[activity as usize]
    }

    /// Returns the share of all the time that went to one activity, from 0 to 1.
    pub fn share(&self, activity: Activity) -> f64 {
        let total: f64 = self.0.iter().sum();
        if total == 0.0 {
            return 0.0;
        }
        self.ticks(activity) / total
    }

    /// Adds ticks to one activity.
    pub fn add(&mut self, activity: Activity, ticks: f64) {
        self.0[activity as usize] += ticks.max(0.0);
    }

    /// Adds all of another bot's time.
    pub fn add_all(&mut self, other: &Self) {
        for activity in Activity::ALL {
            self.add(activity, other.ticks(activity));
        }
    }
}
