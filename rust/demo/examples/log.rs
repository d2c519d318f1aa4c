//! Prints a whole demo game as a plain log: `cargo run -p demo --example log -- SIDE PLAYERS SEED [TICKS]`.

use std::io::Write;

use demo::{Config, Dialect, Server};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args()
        .skip(1)
        .map(|word| word.parse())
        .collect::<Result<Vec<u32>, _>>()?;
    let [side, players, seed, ref rest @ ..] = numbers[..] else {
        return Err("usage: log SIDE PLAYERS SEED [TICKS]".into());
    };
    let (config, mut log) = (
        Config::new(side.try_into()?, players, seed.into()),
        Vec::new(),
    );
    // Nobody is there to ask for top-ups.
    let dialect = Dialect {
        pushes_top_ups: true,
        ..Dialect::REFERENCE_2025
    };
    Server::play(
        config,
        dialect,
        rest.first().copied().unwrap_or(u32::MAX),
        |_, _, bytes| log.extend_from_slice(bytes),
    );
    Ok(std::io::stdout().write_all(&log)?)
}
