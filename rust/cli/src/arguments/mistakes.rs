//! Notices a mistyped command, which clap would take for the name of a file.

use std::ffi::OsStr;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, CommandFactory, Subcommand};

use super::{Arguments, Verb};

/// Fails if the first word of the command line seems meant as a command, and is none.
///
/// `is_refused` says whether clap has found fault with the command line.
pub(super) fn check_first_word(word: &OsStr, is_refused: bool) -> Result<(), clap::Error> {
    let text = word.to_string_lossy();
    if text.starts_with('-') || Verb::has_subcommand(&text) || Path::new(word).exists() {
        return Ok(());
    }
    let mut message = format!("`{text}` is neither a command nor a file");
    let looks_like_a_file = text.contains(['.', '/', '\\']);
    if !looks_like_a_file && let Some(verb) = similar_verb(word) {
        message += &format!("; did you mean `{verb}`?");
    } else if !is_refused || word == "help" {
        // This is a file that is missing, which opening it will say.
        return Ok(());
    }
    Err(Arguments::command().error(ErrorKind::InvalidSubcommand, message))
}

/// Asks clap what it would suggest if the first word could only be a command.
fn similar_verb(word: &OsStr) -> Option<String> {
    let only_verbs = Verb::augment_subcommands(Command::new("zappy_gui")).no_binary_name(true);
    let error = only_verbs.try_get_matches_from([word]).err()?;
    match error.get(ContextKind::SuggestedSubcommand)? {
        // The likeliest comes last.
        ContextValue::Strings(verbs) => verbs.last().cloned(),
        _ => None,
    }
}
