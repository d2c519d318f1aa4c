//! What the app says for a few seconds, and then stops saying.

const NOTICE_SECONDS: f64 = 8.0;
const CONFIRMATION_SECONDS: f64 = 1.5;

/// The messages on show. Every `clock` is the app's, in seconds.
#[derive(Debug, Default)]
pub(crate) struct Messages {
    notice: Option<Expiring>,
}

#[derive(Debug)]
struct Expiring {
    value: String,
    expires_at: f64,
}

impl Messages {
    /// Returns the notice or the confirmation on show. They share one place, so the latest wins.
    pub fn notice(&self) -> Option<&str> {
        Some(&self.notice.as_ref()?.value)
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

    /// Takes the notice or the confirmation away before its time is up.
    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// Removes the message if its time is up. Returns whether it did.
    pub fn remove_expired(&mut self, clock: f64) -> bool {
        let notice = self.notice.take_if(|notice| notice.expires_at <= clock);
        notice.is_some()
    }
}
