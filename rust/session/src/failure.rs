//! Why a connection failed or ended, in words for the user.

use world::Limit;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("unknown host")]
    UnknownHost,
    #[error("connection refused: nothing is listening on this port")]
    Refused,
    #[error("cannot be reached: {0}")]
    Unreachable(String),
    #[error("no greeting: it accepted the connection but did not say WELCOME")]
    NoGreeting,
    #[error("not a Zappy server: it said \"{0}\" in place of WELCOME")]
    NotZappy(String),
    #[error("it does not accept observers: it answered GRAPHIC with \"{0}\"")]
    ObserverRefused(String),
    #[error("it greeted, but does not tell the map's size")]
    NoMap,
    #[error("the server closed the connection")]
    Closed,
    #[error("{0}")]
    TooLarge(Limit),
}

impl Failure {
    /// Whether trying again cannot help.
    pub fn is_final(&self) -> bool {
        matches!(
            self,
            Self::UnknownHost | Self::NotZappy(_) | Self::ObserverRefused(_) | Self::TooLarge(_)
        )
    }
}
