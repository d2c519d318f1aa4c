//! Makes a recording smaller, with no more of the slow kind of compression than that takes.

use std::io::{self, Write};
use std::num::NonZero;
use std::thread;

use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, Strategy};

/// These settings make a frame a sixth smaller than the usual ones do, and are seven times slower.
///
/// What pays on a game's short lines is weighing every way to encode them. A deep search for
/// repeats, which zstd's own high levels add to that, doubles the time for next to nothing.
const TIGHT_PARAMETERS: [CParameter; 6] = [
    CParameter::Strategy(Strategy::ZSTD_btultra),
    CParameter::MinMatch(6),
    CParameter::TargetLength(48),
    CParameter::SearchLog(3),
    CParameter::ChainLog(16),
    CParameter::HashLog(17),
];

/// The zstd frames of a recording, each of which can be compressed again by itself.
#[derive(Debug, Default)]
pub(super) struct Frames(Vec<Vec<u8>>);

impl Frames {
    /// Compresses frames again, from the first on, until all together fit `wanted_bytes` or none is left.
    ///
    /// It uses every core, and the result does not depend on how many there are.
    pub fn shrink_to(&mut self, wanted_bytes: u64) -> io::Result<()> {
        let mut total_bytes: u64 = self.0.iter().map(|frame| frame.len() as u64).sum();
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        for batch in self.0.chunks_mut(cores) {
            if total_bytes <= wanted_bytes {
                break;
            }
            let tight_frames = tighten_each(batch)?;
            for (frame, tight_frame) in batch.iter_mut().zip(tight_frames) {
                if total_bytes > wanted_bytes && tight_frame.len() < frame.len() {
                    total_bytes -= (frame.len() - tight_frame.len()) as u64;
                    *frame = tight_frame;
                }
            }
        }
        Ok(())
    }

    /// Returns the whole recording.
    pub fn joined(&self) -> Vec<u8> {
        self.0.concat()
    }
}

/// Each write must be one whole frame, as those of a recorder are.
impl Write for Frames {
    fn write(&mut self, frame: &[u8]) -> io::Result<usize> {
        self.0.push(frame.to_vec());
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        // Nothing is held back here.
        Ok(())
    }
}

/// Compresses each frame again, on a thread of its own.
fn tighten_each(frames: &[Vec<u8>]) -> io::Result<Vec<Vec<u8>>> {
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for frame in frames {
            workers.push(scope.spawn(|| tighten(frame)));
        }
        let mut tight_frames = Vec::new();
        for worker in workers {
            tight_frames.push(worker.join().expect("compressing does not panic")?);
        }
        Ok(tight_frames)
    })
}

fn tighten(frame: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = Compressor::default();
    for parameter in TIGHT_PARAMETERS {
        compressor.set_parameter(parameter)?;
    }
    compressor.include_checksum(true)?;
    compressor.compress(&zstd::decode_all(frame)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loose_frames() -> Frames {
        let mut random = fastrand::Rng::with_seed(1);
        let mut frames = Frames::default();
        for _ in 0..5 {
            let mut text = Vec::new();
            for _ in 0..2_000 {
                writeln!(text, "ppo #{} {} 3 1", random.u8(..40), random.u8(..20)).unwrap();
            }
            frames.0.push(zstd::bulk::compress(&text, 1).unwrap());
        }
        frames
    }

    #[test]
    fn only_as_many_frames_are_compressed_again_as_the_size_asks_for() {
        let loose = loose_frames();
        let loose_bytes = loose.joined().len() as u64;
        let text = zstd::decode_all(&loose.joined()[..]).unwrap();
        for (wanted_bytes, changed_frames) in [(loose_bytes, 0), (loose_bytes - 1, 1), (0, 5)] {
            let mut frames = loose_frames();
            frames.shrink_to(wanted_bytes).unwrap();
            for (place, frame) in frames.0.iter().enumerate() {
                assert_eq!(frame.len() < loose.0[place].len(), place < changed_frames);
            }
            assert_eq!(zstd::decode_all(&frames.joined()[..]).unwrap(), text);
        }
    }
}
