//! Which sound, if any, goes with what the playhead has just passed.

use history::{Entry, EntryKind, History, Index};
use world::Outcome;

/// No two sounds come closer together than this.
const SECONDS_BETWEEN_SOUNDS: f64 = 0.25;

/// No sound follows itself sooner than this.
const SECONDS_BETWEEN_REPEATS: f64 = 1.2;

/// At high speed a frame passes thousands of events, of which only the latest are looked at.
const MOST_EVENTS: usize = 256;

/// The sounds, from the least important to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    /// A player comes out of an egg.
    Hatch,
    /// A player dies.
    Death,
    /// A ritual fails.
    RitualFailed,
    /// A player rises a level.
    LevelUp,
    /// A team wins.
    Win,
}

const SOUND_COUNT: usize = Sound::Win as usize + 1;

/// Picks sounds sparingly, so that a busy game is no din. Its times are on the app's clock.
#[derive(Debug, Default)]
pub(crate) struct SoundPicker {
    next_sound_at: f64,
    /// When each sound may come again, indexed by [`Sound`].
    next_repeat_at: [f64; SOUND_COUNT],
}

impl SoundPicker {
    /// Returns the most important sound that is allowed for the events between two lines.
    pub fn pick(
        &mut self,
        history: &History,
        after_line: u32,
        until_line: u32,
        clock: f64,
    ) -> Option<Sound> {
        let index = history.index();
        let entries = history
            .rare_entries
            .between(after_line, until_line, MOST_EVENTS);
        let sounds = entries.filter_map(|entry| sound_of(&entry, &index));
        let sound = sounds.filter(|sound| self.allows(*sound, clock)).max()?;

        self.next_sound_at = clock + SECONDS_BETWEEN_SOUNDS;
        self.next_repeat_at[sound as usize] = clock + SECONDS_BETWEEN_REPEATS;
        Some(sound)
    }

    fn allows(&self, sound: Sound, clock: f64) -> bool {
        // A win always comes just after a level-up, and must be heard all the same.
        if sound == Sound::Win {
            return true;
        }
        clock >= self.next_sound_at && clock >= self.next_repeat_at[sound as usize]
    }
}

fn sound_of(entry: &Entry, index: &Index) -> Option<Sound> {
    match entry.kind() {
        EntryKind::EggHatched => Some(Sound::Hatch),
        EntryKind::Died => Some(Sound::Death),
        EntryKind::Leveled => Some(Sound::LevelUp),
        EntryKind::GameOver => Some(Sound::Win),
        EntryKind::RitualEnded => {
            let outcome = index.ritual(entry.ritual()?)?.outcome()?;
            (outcome == Outcome::Failed).then_some(Sound::RitualFailed)
        }
        _ => None,
    }
}
