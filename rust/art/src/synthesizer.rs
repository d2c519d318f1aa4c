//! Plays notes on an instrument like a marimba, and writes the result in the WAV format.

use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

const SAMPLES_PER_SECOND: u32 = 22_050;
const MS_PER_SECOND: u32 = 1_000;

/// The instrument is tuned to the A of this octave.
const TUNING_OCTAVE: i32 = 4;
const TUNING_HERTZ: f64 = 440.0;
const KEYS_PER_OCTAVE: f64 = 12.0;

/// A note swells for this long, since a sudden start would click.
const ATTACK_SECONDS: f64 = 0.006;
/// A sound fades out for this long at its end, since a sudden stop would click too.
const FADE_OUT_SECONDS: f64 = 0.02;

/// The sine waves that make up each note.
const PARTIALS: [Partial; 3] = [
    // The pitch that is heard.
    Partial {
        multiple: 1.0,
        strength: 1.0,
        decay: Decay::PerNote(5.5),
    },
    // The octave above it, which makes the start of the note brighter.
    Partial {
        multiple: 2.0,
        strength: 0.22,
        decay: Decay::PerNote(14.0),
    },
    // The knock of the mallet.
    Partial {
        multiple: 4.0,
        strength: 0.06,
        decay: Decay::PerSecond(40.0),
    },
];

/// One sine wave of a note.
struct Partial {
    /// Its frequency, as a multiple of the note's.
    multiple: f64,
    strength: f64,
    decay: Decay,
}

/// How fast a partial dies away. Each variant holds a count of the times that the partial's
/// strength is divided by e, about 2.7. A count of 5 leaves less than 1% of it.
enum Decay {
    /// The count is over the length of the note, so a longer note rings for longer.
    PerNote(f64),
    /// The count is over one second, whatever the note.
    PerSecond(f64),
}

/// The twelve keys of an octave, from the lowest.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "a sound may use any key")]
pub enum Key {
    C,
    CSharp,
    D,
    DSharp,
    E,
    F,
    FSharp,
    G,
    GSharp,
    A,
    ASharp,
    B,
}

/// One stroke of the instrument.
pub struct Note {
    /// The key that is struck.
    pub key: Key,
    /// The octave of the key. Middle C is in octave 4.
    pub octave: i32,
    /// The time from the start of the sound to the stroke, in milliseconds.
    pub start_ms: u32,
    /// The time that the note takes to die away, in milliseconds.
    pub length_ms: u32,
    /// How loud the note is beside the other notes of its sound.
    pub strength: f64,
}

impl Note {
    fn hertz(&self) -> f64 {
        let keys_above_a = f64::from(self.key as i32 - Key::A as i32);
        let octaves = f64::from(self.octave - TUNING_OCTAVE) + keys_above_a / KEYS_PER_OCTAVE;
        TUNING_HERTZ * octaves.exp2()
    }

    /// Returns the note's signal at a time, in seconds from the start of its sound.
    fn signal_at(&self, time: f64) -> f64 {
        let age = time - seconds(self.start_ms);
        if age <= 0.0 {
            return 0.0;
        }
        let phase = TAU * self.hertz() * age;
        let mut signal = 0.0;
        for partial in PARTIALS {
            let decay_per_second = match partial.decay {
                Decay::PerNote(count) => count / seconds(self.length_ms),
                Decay::PerSecond(count) => count,
            };
            let share_left = (-decay_per_second * age).exp();
            let wave = (partial.multiple * phase).sin();
            signal += partial.strength * share_left * wave;
        }
        let attack = (age / ATTACK_SECONDS).min(1.0);
        self.strength * attack * signal
    }
}

/// One file of `assets/sounds`. It lasts until its last note has died away.
pub struct Sound {
    /// The name of the file, without its extension.
    pub name: &'static str,
    /// The level of the loudest sample, from 0 to 1.
    pub peak: f64,
    /// The notes, in any order.
    pub notes: &'static [Note],
}

impl Sound {
    /// Returns the bytes of the sound's file.
    pub fn to_wav(&self) -> hound::Result<Vec<u8>> {
        let format = WavSpec {
            channels: 1,
            sample_rate: SAMPLES_PER_SECOND,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let signal = self.signal();
        let loudest = signal.iter().map(|value| value.abs()).fold(0.0, f64::max);
        let gain = self.peak * f64::from(i16::MAX) / loudest;

        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, format)?;
        for value in signal {
            writer.write_sample((value * gain) as i16)?;
        }
        writer.finalize()?;
        Ok(file.into_inner())
    }

    /// Returns the sum of the notes at each sample.
    fn signal(&self) -> Vec<f64> {
        let note_ends = self.notes.iter().map(|note| note.start_ms + note.length_ms);
        let length_ms = note_ends.max().unwrap_or(0);
        let sample_count = length_ms * SAMPLES_PER_SECOND / MS_PER_SECOND;

        let mut signal = Vec::new();
        for sample in 0..sample_count {
            let time = f64::from(sample) / f64::from(SAMPLES_PER_SECOND);
            let sum: f64 = self.notes.iter().map(|note| note.signal_at(time)).sum();
            let time_left = seconds(length_ms) - time;
            let fade_out = (time_left / FADE_OUT_SECONDS).min(1.0);
            signal.push(sum * fade_out);
        }
        signal
    }
}

fn seconds(ms: u32) -> f64 {
    f64::from(ms) / f64::from(MS_PER_SECOND)
}
