//! How much of a scene's room is taken, and its limits.

use words::tr;

use super::Scene;

const MIB: usize = 1 << 20;

/// The room in a whole scene.
pub(super) const SCENE_ROOM: Usage = Usage {
    renderables: Scene::MOST_RENDERABLES,
    text_bytes: 64 * MIB,
};

/// The room of one named sender, so that one bot cannot crowd out the others.
pub(super) const SENDER_ROOM: Usage = Usage {
    renderables: Scene::MOST_PER_SENDER,
    text_bytes: 16 * MIB,
};

/// The limit that kept something out of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Overflow {
    /// There were too many renderables.
    #[error("{}", tr!("grid-too-many", most = SCENE_ROOM.renderables, each = SENDER_ROOM.renderables))]
    Renderables,
    /// Names, texts and templates took too much memory.
    #[error("{}", tr!("grid-too-much-text", most = SCENE_ROOM.text_bytes / MIB, each = SENDER_ROOM.text_bytes / MIB))]
    Text,
}

/// An amount of room in a scene.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub renderables: usize,
    /// The memory of names, texts and templates.
    pub text_bytes: usize,
}

impl Usage {
    /// Returns the room of something that takes memory but is no renderable, such as a template.
    pub fn of_text(text_bytes: usize) -> Self {
        Self {
            renderables: 0,
            text_bytes,
        }
    }

    /// Returns the usage once `old` has made way for `new`, if that fits in `room`.
    pub fn exchanged(self, old: Self, new: Self, room: Self) -> Result<Self, Overflow> {
        let mut after = self;
        after.release(old);
        after.renderables += new.renderables;
        after.text_bytes += new.text_bytes;
        if after.renderables > room.renderables {
            return Err(Overflow::Renderables);
        }
        if after.text_bytes > room.text_bytes {
            return Err(Overflow::Text);
        }
        Ok(after)
    }

    /// Gives back room. The amount must have been counted in before, or the subtraction overflows.
    pub fn release(&mut self, amount: Self) {
        self.renderables -= amount.renderables;
        self.text_bytes -= amount.text_bytes;
    }
}
