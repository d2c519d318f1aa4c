//! Prints a whole demo game as a plain log.
//!
//!     cargo run -p demo --example log -- SIDE PLAYERS SEED [TICKS]

use std::io::Write;

use demo::{Config, Dialect, Server};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut numbers: Vec<u32> = Vec::new();
    for word in std::env::args().skip(1) {
        numbers.push(word.parse()?);
    }
    let [side, players, seed, ..] = numbers[..] else {
        return Err("usage: log SIDE PLAYERS SEED [TICKS]".into());
    };
    let last_tick = numbers.get(3).copied().unwrap_or(u32::MAX);
    let config = Config::new(side.try_into()?, players, seed.into());

    // Nobody is there to ask for the resources that grow back, so they are pushed.
    let dialect = Dialect::TELLS_ALL;
    let mut log = Vec::new();
    Server::play(config, dialect, last_tick, |_, _, bytes| {
        log.extend_from_slice(bytes);
    });
    std::io::stdout().write_all(&log)?;
    Ok(())
}
