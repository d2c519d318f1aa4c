//! What a demo game starts from.

use bots::Bots;
use protocol::MapSize;
use server::{Dialect, Options, Server};
use simulation::rules::WINNING_PLAYERS;
use simulation::{Game, Rules, Setup};

/// The demo's ticks a second: slow enough to follow each step, yet a game ends in a few minutes.
pub const TIME_UNIT: u32 = 30;

const TEAM_NAMES: [&str; 4] = ["Otters", "Sparks", "Moths", "Comets"];
const FEWEST_TEAMS: usize = 2;

/// Which demo game to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    /// The map's size.
    pub size: MapSize,
    /// How many bots start, over all teams.
    pub players: u32,
    /// The same seed plays the same game.
    pub seed: u64,
    /// Whether nobody ever wins, for benchmarks that need a long game.
    pub endless: bool,
}

impl Config {
    /// Describes a game on a square map that ends with a win.
    pub fn new(side: u16, players: u32, seed: u64) -> Self {
        let side = u32::from(side.clamp(1, MapSize::MAX_SIDE));
        Self {
            size: MapSize::new(side, side).expect("the side was clamped"),
            players,
            seed,
            endless: false,
        }
    }

    /// Makes the server, with an egg for each starting bot.
    pub(crate) fn new_server(&self, dialect: Dialect) -> Server {
        // There are as many teams as can each start with enough players to win.
        let players = self.players as usize;
        let team_count = (players / WINNING_PLAYERS).clamp(FEWEST_TEAMS, TEAM_NAMES.len());
        let names = TEAM_NAMES.into_iter().take(team_count);

        let mut game = Game::new(Setup {
            size: self.size,
            teams: names.map(String::from).collect(),
            seed: self.seed,
            // The rituals are the subject's, which are those that a newcomer has read about.
            rules: Rules {
                rituals: Rules::SUBJECT.rituals,
                ..Rules::REFERENCE
            },
            is_endless: self.endless,
        });
        let mut bots = Bots::new(self.seed);
        for player in 0..players {
            game.add_egg(player % team_count);
            bots.add_starter(player % team_count);
        }

        let options = Options {
            time_unit: TIME_UNIT,
            dialect,
            ..Options::default()
        };
        let mut server = Server::new(game, options);
        server.add_built_in_bots(bots);
        server
    }
}
