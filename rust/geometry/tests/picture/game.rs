//! A game that a test tells line by line, and the pictures of it.

use geometry::{
    BoardInstances, Bounds, Camera, Guides, Hills, PictureInputs, Rect, TeamLook, Terrain, Vec2,
    team_looks,
};
use history::{GameConsumer, History, HistoryOptions, HistoryWriter};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use world::{MapSize, Position, TeamId, When, WorldState};

pub const SCREEN: Vec2 = Vec2::new(1600.0, 900.0);
/// The ticks of a second, in every game here.
pub const RATE: f64 = 100.0;
/// By this many ticks after an event, nothing that it started is moving any more.
pub const SETTLING_TICKS: f64 = 1000.0;

/// A game of the teams "red" and "blue", and the settings with which it is shown.
pub struct Game {
    pub world: WorldState,
    pub terrain: Terrain,
    pub camera: Camera,
    pub looks: Vec<TeamLook>,
    pub guides: Guides,
    pub focus: Option<TeamId>,
    pub reduced_motion: bool,
    writer: HistoryWriter,
}

impl Game {
    /// Starts a game on an empty map, which the camera shows whole.
    pub fn new(width: u32, height: u32) -> Self {
        let terrain = terrain(MapSize::new(width, height).unwrap());
        let mut game = Self {
            world: WorldState::default(),
            camera: framed_camera(&terrain),
            terrain,
            looks: team_looks(&["red", "blue"]),
            guides: Guides::default(),
            focus: None,
            reduced_motion: false,
            writer: HistoryWriter::new(HistoryOptions::default()),
        };
        game.tell(0.0, &format!("msz {width} {height}"));
        game.tell(0.0, &format!("sgt {RATE}\ntna red\ntna blue"));
        game
    }

    /// Applies some lines of a server.
    pub fn tell(&mut self, tick: f64, lines: &str) {
        for line in lines.lines() {
            let line = line.trim().as_bytes();
            self.writer.received(line, When::Tick(tick), &mut ());
            self.world.apply(line, When::Tick(tick), &mut ());
        }
        self.writer.publish();
    }

    pub fn history(&self) -> &History {
        self.writer.history()
    }

    /// Puts the camera over a tile, close enough for every detail.
    pub fn zoom_in_on(&mut self, x: u16, y: u16) {
        self.camera.look_at(center_of(x, y), 200.0);
        self.camera.arrive();
    }

    pub fn inputs(&self, tick: f64) -> PictureInputs<'_> {
        PictureInputs {
            world: &self.world,
            compass: self.world.compass(),
            terrain: &self.terrain,
            camera: &self.camera,
            looks: &self.looks,
            tick,
            rate: RATE,
            speed: 1.0,
            won_at: self.history().index().end().map(|end| end.tick),
            focus: self.focus,
            labels: true,
            reduced_motion: self.reduced_motion,
        }
    }

    pub fn picture(&self, tick: f64) -> BoardInstances {
        let mut picture = BoardInstances::default();
        picture.build(&self.inputs(tick), self.history(), &self.guides);
        picture
    }
}

pub fn terrain(size: MapSize) -> Terrain {
    Terrain::new(size, Hills::default())
}

pub fn framed_camera(terrain: &Terrain) -> Camera {
    let mut camera = Camera::default();
    camera.set_screen(SCREEN, Rect::from_size(SCREEN));
    camera.show(Bounds::of(terrain));
    camera
}

pub fn center_of(x: u16, y: u16) -> Vec2 {
    Terrain::center_of(Position::new(x, y))
}

/// Gives maps of every size, with the smallest, the largest and the narrowest among them.
pub fn any_map() -> impl Strategy<Value = MapSize> {
    let side = || prop_oneof![Just(1), 2..40_u32, 40..1024_u32, Just(1024)];
    (side(), side()).prop_map(|(width, height)| MapSize::new(width, height).unwrap())
}

/// Returns the settings of a property test that tries the same cases in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
