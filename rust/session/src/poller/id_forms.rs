//! Learns whether a server writes its ids as `#7` or as `7`, so that it is asked in the same way.

use protocol::{IdForm, Message, Quirks};

/// The forms that a server has given its ids so far.
#[derive(Debug, Default)]
pub(crate) struct IdForms {
    /// The form in the latest `pnw`.
    in_joins: Option<IdForm>,
    /// This is set once any other message has had a bare id.
    elsewhere: Option<IdForm>,
}

impl IdForms {
    /// Returns the form to ask in. A server that mixes both is asked in the form of its `pnw`.
    pub fn of_server(&self) -> IdForm {
        self.in_joins.or(self.elsewhere).unwrap_or_default()
    }

    /// Learns from one message.
    #[inline]
    pub fn observe(&mut self, message: &Message<'_>, quirks: Quirks) {
        if matches!(message, Message::PlayerJoined { .. }) {
            self.in_joins = Some(IdForm::of(quirks));
        } else if quirks.contains(Quirks::BARE_ID) {
            self.elsewhere = Some(IdForm::Bare);
        }
    }
}
