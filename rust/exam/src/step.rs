//! How a step of a script ends when the script cannot go on.

use std::fmt::Display;

/// The result of a step of a script.
pub(crate) type Step<T = ()> = Result<T, Stop>;

/// Why a check, or a whole play, ends early.
#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// The server broke the rule that is being checked.
    Wrong { expected: String, got: String },
    /// The situation could not be made, for this reason. Another play may succeed.
    Unprepared(String),
    /// The check cannot be run on this server, for this reason.
    NotApplicable(String),
    /// The server has crashed, hung or dropped the observer, as this says.
    ServerLost(String),
    /// The whole exam cannot be held, for this reason.
    Refused(String),
}

impl Stop {
    /// Makes the failure of the check that is running.
    pub fn wrong(expected: impl Display, got: impl Display) -> Self {
        Self::Wrong {
            expected: expected.to_string(),
            got: got.to_string(),
        }
    }

    /// Takes the blame off the running check, for a fault in what only leads up to it.
    pub fn while_preparing(self) -> Self {
        match self {
            Self::Wrong { expected, got } => {
                Self::Unprepared(format!("expected {expected}, and got {got}"))
            }
            other => other,
        }
    }
}

/// Fails the running check unless `is_right`.
pub(crate) fn ensure(is_right: bool, expected: impl Display, got: impl Display) -> Step {
    if is_right {
        Ok(())
    } else {
        Err(Stop::wrong(expected, got))
    }
}
