//! Who may read which lines of a recording.
//!
//! Whatever `share`, `web` and `--web` hand out, from a file or live, has passed through
//! [`Audience::may_read`].

use crate::Channel;

/// Whom a recording is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// The user who records the game, and whoever that user has chosen to show the transcripts.
    Owner,
    /// Anyone who is given a page or a link.
    #[default]
    Visitors,
}

impl Audience {
    /// Returns whether the lines of a channel go into the recording.
    #[inline]
    pub(crate) fn may_read(self, channel: Channel) -> bool {
        match self {
            Self::Owner => true,
            Self::Visitors => is_public(channel),
        }
    }
}

/// Every channel is named here, so that a new one cannot become public without a decision.
fn is_public(channel: Channel) -> bool {
    match channel {
        Channel::Received | Channel::Sent | Channel::Drawn | Channel::Ended => true,
        Channel::GridSetup | Channel::GridStep | Channel::Continued => true,
        // What a bot asks and prints is its team's secret.
        Channel::Overheard => false,
    }
}
