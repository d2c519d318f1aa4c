//! The notes of every sound. `synthesizer.rs` holds the instrument that plays them.

use crate::synthesizer::{Key, Note, Sound};

/// Every sound of `assets/sounds`.
pub const ALL: &[Sound] = &[HATCH, DEATH, LEVEL_UP, RITUAL_FAILED, WIN];

/// An egg hatches: two quick notes, rising.
const HATCH: Sound = Sound {
    name: "hatch",
    peak: 0.22,
    notes: &[
        Note {
            key: Key::G,
            octave: 5,
            start_ms: 0,
            length_ms: 180,
            strength: 0.7,
        },
        Note {
            key: Key::C,
            octave: 6,
            start_ms: 50,
            length_ms: 180,
            strength: 1.0,
        },
    ],
};

/// A player dies: two low notes, falling.
const DEATH: Sound = Sound {
    name: "death",
    peak: 0.3,
    notes: &[
        Note {
            key: Key::C,
            octave: 4,
            start_ms: 0,
            length_ms: 500,
            strength: 1.0,
        },
        Note {
            key: Key::G,
            octave: 3,
            start_ms: 140,
            length_ms: 500,
            strength: 0.9,
        },
    ],
};

/// A ritual succeeds: a major chord, rising.
const LEVEL_UP: Sound = Sound {
    name: "level_up",
    peak: 0.38,
    notes: &[
        Note {
            key: Key::C,
            octave: 5,
            start_ms: 0,
            length_ms: 600,
            strength: 0.8,
        },
        Note {
            key: Key::E,
            octave: 5,
            start_ms: 70,
            length_ms: 600,
            strength: 0.8,
        },
        Note {
            key: Key::G,
            octave: 5,
            start_ms: 140,
            length_ms: 600,
            strength: 1.0,
        },
    ],
};

/// A ritual fails: three notes that clash, falling.
const RITUAL_FAILED: Sound = Sound {
    name: "ritual_failed",
    peak: 0.36,
    notes: &[
        Note {
            key: Key::G,
            octave: 4,
            start_ms: 0,
            length_ms: 500,
            strength: 1.0,
        },
        Note {
            key: Key::FSharp,
            octave: 4,
            start_ms: 110,
            length_ms: 500,
            strength: 0.9,
        },
        Note {
            key: Key::CSharp,
            octave: 4,
            start_ms: 220,
            length_ms: 500,
            strength: 1.0,
        },
    ],
};

/// A team wins: three rising notes, then a long chord.
const WIN: Sound = Sound {
    name: "win",
    peak: 0.5,
    notes: &[
        Note {
            key: Key::C,
            octave: 5,
            start_ms: 0,
            length_ms: 1400,
            strength: 0.8,
        },
        Note {
            key: Key::E,
            octave: 5,
            start_ms: 130,
            length_ms: 1400,
            strength: 0.8,
        },
        Note {
            key: Key::G,
            octave: 5,
            start_ms: 260,
            length_ms: 1400,
            strength: 0.8,
        },
        Note {
            key: Key::C,
            octave: 6,
            start_ms: 420,
            length_ms: 1400,
            strength: 1.0,
        },
        Note {
            key: Key::C,
            octave: 4,
            start_ms: 420,
            length_ms: 1400,
            strength: 0.6,
        },
        Note {
            key: Key::E,
            octave: 5,
            start_ms: 420,
            length_ms: 1400,
            strength: 0.5,
        },
    ],
};
