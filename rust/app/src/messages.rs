//! What the app says for a few seconds, and then stops saying.

use world::{Level, TeamId};

const NOTICE_SECONDS: f64 = 8.0;
const CONFIRMATION_SECONDS: f64 = 1.5;
const MILESTONE_SECONDS: f64 = 3.5;

/// A team's first time at a level, which a presentation announces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Milestone {
    pub team: TeamId,
    pub level: Level,
}

/// The messages on show. Every `clock` is the app's, in seconds.
#[derive(Debug, Default)]
pub(crate) struct Messages {
    notice: Option<Expiring<String>>,
    milestone: Option<Expiring<Milestone>>,
}

#[derive(Debug)]
struct Expiring<T> {
    value: T,
    expires_at: f64,
}

impl Messages {
    /// Returns the notice or the confirmation on show. They share one place, so the latest wins.
    pub fn notice(&self) -> Option<&str> {
        Some(&self.notice.as_ref()?.value)
    }

    /// Returns the milestone that is being announced, if there is one.
    pub fn milestone(&self) -> Option<Milestone> {
        Some(self.milestone.as_ref()?.value)
    }

    /// Shows a notice for long enough to read a sentence or two.
    pub fn notify(&mut self, text: String, clock: f64) {
        self.notice = Some(Expiring {
            value: text,
            expires_at: clock + NOTICE_SECONDS,
        });
    }

    /// Shows a word for just long enough to see that something was done.
    pub fn confirm(&mut self, word: &str, clock: f64) {
        self.notice = Some(Expiring {
            value: word.to_owned(),
            expires_at: clock + CONFIRMATION_SECONDS,
        });
    }

    /// Shows a milestone for a few seconds, in place of any earlier one.
    pub fn announce(&mut self, milestone: Milestone, clock: f64) {
        self.milestone = Some(Expiring {
            value: milestone,
            expires_at: clock + MILESTONE_SECONDS,
        });
    }

    /// Takes the notice or the confirmation away before its time is up.
    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// Takes the milestone away before its time is up.
    pub fn clear_milestone(&mut self) {
        self.milestone = None;
    }

    /// Removes the messages whose time is up. Returns whether there were any.
    pub fn remove_expired(&mut self, clock: f64) -> bool {
        let notice = self.notice.take_if(|notice| notice.expires_at <= clock);
        let milestone = self
            .milestone
            .take_if(|milestone| milestone.expires_at <= clock);
        notice.is_some() || milestone.is_some()
    }
}
