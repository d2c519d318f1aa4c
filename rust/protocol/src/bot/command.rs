//! What a bot asks its player to do.

use crate::Resource;

/// The first word of a command. It is displayed as the protocol spells it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
pub enum CommandName {
    /// See [`Command::Forward`].
    Forward,
    /// See [`Command::Right`].
    Right,
    /// See [`Command::Left`].
    Left,
    /// See [`Command::Look`].
    Look,
    /// See [`Command::Inventory`].
    Inventory,
    /// See [`Command::Broadcast`].
    Broadcast,
    /// See [`Command::ConnectNbr`].
    #[strum(serialize = "Connect_nbr")]
    ConnectNbr,
    /// See [`Command::Fork`].
    Fork,
    /// See [`Command::Eject`].
    Eject,
    /// See [`Command::Take`].
    Take,
    /// See [`Command::Set`].
    Set,
    /// See [`Command::Incantation`].
    Incantation,
}

impl CommandName {
    /// Every command, in the subject's order. `name as usize` indexes this.
    pub const ALL: [Self; 12] = [
        Self::Forward,
        Self::Right,
        Self::Left,
        Self::Look,
        Self::Inventory,
        Self::Broadcast,
        Self::ConnectNbr,
        Self::Fork,
        Self::Eject,
        Self::Take,
        Self::Set,
        Self::Incantation,
    ];
}

/// One line from a bot that has joined a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves one tile the way that the player faces.
    Forward,
    /// Makes a quarter turn clockwise.
    Right,
    /// Makes a quarter turn counter-clockwise.
    Left,
    /// Asks what is on the player's tile and on those ahead of it.
    Look,
    /// Asks what the player holds.
    Inventory,
    /// Says something to the other players. The text is whatever bytes the bot chose.
    Broadcast(Vec<u8>),
    /// Asks how many more bots could join the player's team.
    ConnectNbr,
    /// Lays an egg, from which another player of the team can join.
    Fork,
    /// Pushes the other players off the tile, and destroys its eggs.
    Eject,
    /// Picks up one of a resource from the player's tile, if there is any.
    Take(Resource),
    /// Puts one of a resource down on the player's tile, if the player holds any.
    Set(Resource),
    /// Begins a ritual with every player of the same level on the tile.
    Incantation,
}

/// Why a line is no command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    /// The line is empty, or its first word is no command's name. Case and a CR both count.
    #[error("there is no such command")]
    Unknown,
    /// An argument of this command is missing, unknown or one too many.
    #[error("the argument of {0} is missing, unknown or one too many")]
    BadArgument(CommandName),
}

impl Command {
    /// Reads a line, without its newline. Any run of spaces and tabs separates two words.
    ///
    /// A broadcast's text is all the rest of the line. Some servers also want it to be
    /// [one word](is_one_word).
    pub fn parse(line: &[u8]) -> Result<Self, BadCommand> {
        let line = trim_blanks(line);
        let name_length = line.iter().position(is_blank).unwrap_or(line.len());
        let (name, rest) = line.split_at(name_length);
        let name: CommandName = parse_word(name).ok_or(BadCommand::Unknown)?;
        Self::with_argument(name, trim_blanks(rest)).ok_or(BadCommand::BadArgument(name))
    }

    /// Returns the command's first word.
    pub fn name(&self) -> CommandName {
        match self {
            Self::Forward => CommandName::Forward,
            Self::Right => CommandName::Right,
            Self::Left => CommandName::Left,
            Self::Look => CommandName::Look,
            Self::Inventory => CommandName::Inventory,
            Self::Broadcast(_) => CommandName::Broadcast,
            Self::ConnectNbr => CommandName::ConnectNbr,
            Self::Fork => CommandName::Fork,
            Self::Eject => CommandName::Eject,
            Self::Take(_) => CommandName::Take,
            Self::Set(_) => CommandName::Set,
            Self::Incantation => CommandName::Incantation,
        }
    }

    /// Appends the command and its newline to `out`.
    pub fn write(&self, out: &mut Vec<u8>) {
        let name: &str = self.name().into();
        out.extend_from_slice(name.as_bytes());
        if let Some(argument) = self.argument() {
            out.push(b' ');
            out.extend_from_slice(argument);
        }
        out.push(b'\n');
    }

    fn argument(&self) -> Option<&[u8]> {
        match self {
            Self::Broadcast(text) => Some(text),
            Self::Take(resource) | Self::Set(resource) => Some(<&str>::from(resource).as_bytes()),
            _ => None,
        }
    }

    fn with_argument(name: CommandName, argument: &[u8]) -> Option<Self> {
        let command = match name {
            CommandName::Take => Self::Take(parse_word(argument)?),
            CommandName::Set => Self::Set(parse_word(argument)?),
            CommandName::Broadcast if argument.is_empty() => return None,
            CommandName::Broadcast => Self::Broadcast(argument.to_vec()),
            _ if !argument.is_empty() => return None,
            CommandName::Forward => Self::Forward,
            CommandName::Right => Self::Right,
            CommandName::Left => Self::Left,
            CommandName::Look => Self::Look,
            CommandName::Inventory => Self::Inventory,
            CommandName::ConnectNbr => Self::ConnectNbr,
            CommandName::Fork => Self::Fork,
            CommandName::Eject => Self::Eject,
            CommandName::Incantation => Self::Incantation,
        };
        Some(command)
    }
}

/// Returns whether the reference server takes a broadcast's text for one word, as it must be.
///
/// It is either a word with no double quote in it, or anything between one pair of them.
pub fn is_one_word(text: &[u8]) -> bool {
    match text {
        [b'"', quoted @ .., b'"'] => !quoted.contains(&b'"'),
        _ => !text.contains(&b'"') && !text.iter().any(is_blank),
    }
}

/// A CR is no blank, because the reference server takes it for a part of the word before it.
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Returns some text without the spaces and tabs at its ends.
pub fn trim_blanks(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && is_blank(first)
    {
        text = rest;
    }
    while let [rest @ .., last] = text
        && is_blank(last)
    {
        text = rest;
    }
    text
}

pub(super) fn parse_word<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}
