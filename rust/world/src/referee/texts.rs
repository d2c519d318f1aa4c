//! Names and texts that hold more than they should. They are never split, but they are pointed out.

use protocol::{Message, Quirks, Verb};

use super::context::Context;
use super::quote::Quote;
use crate::{Code, Limit};

/// The letters in a message's type, such as `ppo`.
const VERB_LETTERS: usize = 3;

/// No message made of numbers has more fields, which keeps the search quick on long texts.
const MOST_FIELDS: usize = 12;

/// A name of several words that `tna` listed.
#[derive(Debug)]
struct LongName {
    name: Vec<u8>,
    quote: Quote,
}

/// Checks the names of teams, and the server's own texts.
#[derive(Debug, Default)]
pub(super) struct Texts {
    long_names: Vec<LongName>,
    /// Every name that `tna` listed.
    listed: Vec<Vec<u8>>,
}

impl Texts {
    /// Looks for a message glued to a team's name or an `smg`, and for several teams in one `tna`.
    pub fn message(&mut self, message: &Message<'_>, context: &mut Context<'_>) {
        match *message {
            Message::Team { name } if is_glued_name(name) => context.report(Code::GluedText),
            Message::Team { name } => self.list(name, context),
            Message::PlayerJoined { team, .. } | Message::GameOver { winner: team } => {
                self.judge_team(team, context);
            }
            Message::ServerText { text } => judge_free_text(text, context),
            _ => {}
        }
    }

    fn list(&mut self, name: &[u8], context: &Context<'_>) {
        if self.listed.len() == Limit::TEAMS || self.is_listed(name) {
            return;
        }
        self.listed.push(name.to_vec());
        if name.contains(&b' ') {
            self.long_names.push(LongName {
                name: name.to_vec(),
                quote: context.quote(),
            });
        }
    }

    /// Judges the team of a player or of the winner.
    fn judge_team(&mut self, team: &[u8], context: &mut Context<'_>) {
        if self.is_listed(team) {
            return;
        }
        if is_glued_name(team) {
            context.report(Code::GluedText);
            return;
        }
        // A winner's name may have been cut short where it has a space, so only a player's team
        // counts.
        if context.verb != Some(Verb::Pnw) {
            return;
        }
        let has_team = |long: &LongName| {
            long.name
                .split(|byte| *byte == b' ')
                .any(|word| word == team)
        };
        if let Some(index) = self.long_names.iter().position(has_team) {
            let long = self.long_names.remove(index);
            long.quote
                .report(Code::TeamsOnOneLine, &mut context.notes.findings);
        }
    }

    fn is_listed(&self, name: &[u8]) -> bool {
        self.listed.iter().any(|listed| listed == name)
    }
}

/// Judges the text of a `pbc` or an `smg`.
#[inline]
pub(super) fn judge_free_text(text: &[u8], context: &mut Context<'_>) {
    // Prose is full of words that end like `tna` or `smg`, so only messages about players, tiles
    // and eggs count.
    if ends_in_message(text, b"pbe") {
        context.report(Code::GluedText);
    }
}

fn is_glued_name(name: &[u8]) -> bool {
    ends_in_message(name, b"pbemst")
}

/// Whether a whole message, whose type starts with one of `initials`, starts in the middle of a
/// word of `text`.
#[inline]
fn ends_in_message(text: &[u8], initials: &[u8]) -> bool {
    for space in memchr::memrchr_iter(b' ', text).take(MOST_FIELDS) {
        if space <= VERB_LETTERS {
            break;
        }
        let start = space - VERB_LETTERS;
        let is_inside_word = text[start - 1] != b' ';
        if is_inside_word
            && initials.contains(&text[start])
            && let Ok(parsed) = protocol::parse(&text[start..])
            && (parsed.quirks - Quirks::BARE_ID).is_empty()
        {
            return true;
        }
    }
    false
}
