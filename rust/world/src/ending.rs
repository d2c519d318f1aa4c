//! How the stream of a game came to its end.

/// Why there are no more lines of a game. A recording stores it by its name in kebab case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// A team won.
    Won,
    /// The server closed the connection before any team had won, as one that crashes does.
    ClosedByServer,
    /// The user stopped watching or recording before any team had won.
    StoppedByUser,
}
