//! The moment and the view that a picture is built for, and what follows directly from them.

use glam::Vec2;
use protocol::Facing;
use world::rules::ACTION_TICKS;
use world::{Compass, Heading, Player, Ritual, TeamId, WorldState};

use crate::curves::ease_in_out;
use crate::figures::MODEL_HEIGHT;

use crate::{Camera, TeamLook, Terrain, palette};

/// However slow the game is, a step is shown as done this long after the server told of it.
const LONGEST_STEP_SECONDS: f64 = 0.24;

/// The share of the way to grey that the colours of teams without the focus go.
const DIMMING: f32 = 0.88;

/// As the camera moves away, players are enlarged to stay this tall on screen, up to a limit.
const PREFERRED_PLAYER_PIXELS: f32 = 34.0;
/// That limit: the most that players can be enlarged and still fit their tile.
const MOST_ENLARGEMENT_WITHIN_TILE: f32 = 1.4;
/// A player is never shorter than this on screen, even if it then outgrows its tile.
const LEAST_PLAYER_PIXELS: f32 = 8.5;

/// A hill can lift a thing onto the screen. This many times the nominal height is allowed for that.
const HILL_ALLOWANCE: f32 = 2.0;
/// Things this far off screen are still built, because their badge may reach onto it.
const SCREEN_MARGIN_PIXELS: f32 = 24.0;

/// Everything that one frame's picture is a function of.
#[derive(Clone, Copy)]
pub struct PictureInputs<'a> {
    /// The state of the game at the moment shown.
    pub world: &'a WorldState,
    /// Which way the server's orientations point on the map.
    pub compass: &'a Compass,
    /// The shape of the board.
    pub terrain: &'a Terrain,
    /// The view.
    pub camera: &'a Camera,
    /// The look of each team, from [`team_looks`](crate::team_looks()).
    pub looks: &'a [TeamLook],
    /// The moment shown. Its fraction decides how far moves and effects have got.
    pub tick: f64,
    /// How many ticks make a second of the game.
    pub rate: f64,
    /// How many times faster than real time the game is played back.
    pub speed: f64,
    /// The tick of the win, once the game has got there.
    pub won_at: Option<f64>,
    /// The team that the user has singled out. The others are dimmed.
    pub focus: Option<TeamId>,
    /// Whether players have a badge that shows their level.
    pub labels: bool,
    /// Whether motion that is only decoration is left out.
    pub reduced_motion: bool,
}

/// How something that is new grows to its full size or strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FadeIn {
    /// How long growing from nothing would take.
    pub seconds: f64,
    /// The share of that time which is skipped, so that it can be seen at its very first tick.
    pub head_start: f32,
}

/// A length in the world that grows when it would be too small to see.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VisibleLength {
    /// The length from close by.
    pub world_units: f32,
    /// The least that it measures on screen.
    pub least_pixels: f32,
}

// Teams and players.
impl<'a> PictureInputs<'a> {
    /// Returns whether another team has the focus.
    #[inline]
    pub(crate) fn is_dimmed(&self, team: Option<TeamId>) -> bool {
        self.focus.is_some() && self.focus != team
    }

    /// Returns a team's look, dimmed if another team has the focus.
    #[inline]
    pub(crate) fn look(&self, team: Option<TeamId>) -> TeamLook {
        let mut look = TeamLook::of(self.looks, team);
        if self.is_dimmed(team) {
            look.color = look.color.lerp(palette::team::DIMMED, DIMMING);
        }
        look
    }

    /// Returns whether the game is over and the player's team has won it.
    #[inline]
    pub(crate) fn has_won(&self, player: &Player) -> bool {
        self.won_at.is_some() && player.team == self.world.winner()
    }

    /// Returns the ritual in which a player takes part.
    #[inline]
    pub(crate) fn ritual_of(&self, player: &Player) -> Option<&'a Ritual> {
        self.world.ritual(player.ritual?)
    }

    /// Returns the way that a facing points on the map. An unknown one points at the viewer.
    #[inline]
    pub(crate) fn heading(&self, facing: Option<Facing>) -> Heading {
        match facing {
            Some(facing) => self.compass.heading(facing),
            None => Heading::PlusY,
        }
    }
}

// Time.
impl PictureInputs<'_> {
    /// Returns how far along something is that lasts some seconds. It goes on past 1.
    #[inline]
    pub(crate) fn progress(&self, start_tick: f64, seconds: f64) -> f32 {
        self.progress_in_ticks(start_tick, seconds * self.rate)
    }

    /// Returns how far along something is that lasts some ticks. It goes on past 1.
    #[inline]
    pub(crate) fn progress_in_ticks(&self, start_tick: f64, ticks: f64) -> f32 {
        ((self.tick - start_tick) / ticks) as f32
    }

    /// Returns how far along a step or a turn is, from 0 to 1.
    #[inline]
    pub(crate) fn step_progress(&self, start_tick: f64) -> f32 {
        let ticks = f64::from(ACTION_TICKS).min(LONGEST_STEP_SECONDS * self.rate);
        self.progress_in_ticks(start_tick, ticks).clamp(0.0, 1.0)
    }

    /// Returns how much shows of something that began at a tick, from 0 to 1.
    #[inline]
    pub(crate) fn faded_in(&self, start_tick: f64, fade_in: FadeIn) -> f32 {
        ease_in_out(self.progress(start_tick, fade_in.seconds) + fade_in.head_start)
    }

    /// Returns the share of its size that a new player or egg has grown to.
    ///
    /// What was there when the viewer arrived, at tick 0, is not new and has its full size.
    #[inline]
    pub(crate) fn grown_share(&self, created_tick: f64, fade_in: FadeIn) -> f32 {
        if created_tick > 0.0 {
            self.faded_in(created_tick, fade_in)
        } else {
            1.0
        }
    }
}

// The view.
impl PictureInputs<'_> {
    /// Returns how many pixels wide a tile is.
    #[inline]
    pub(crate) fn tile_pixels(&self) -> f32 {
        self.camera.tile_pixels()
    }

    /// Returns how long something has to be in the world, at this zoom.
    #[inline]
    pub(crate) fn length(&self, length: VisibleLength) -> f32 {
        let least = self.camera.pixels_to_world(length.least_pixels);
        least.max(length.world_units)
    }

    /// Returns how many times players are enlarged, so that they never become specks.
    #[inline]
    pub(crate) fn figure_enlargement(&self) -> f32 {
        let natural_pixels = MODEL_HEIGHT * self.camera.scale();
        let preferred = PREFERRED_PLAYER_PIXELS / natural_pixels;
        let least = LEAST_PLAYER_PIXELS / natural_pixels;
        let within_tile = preferred.clamp(1.0, MOST_ENLARGEMENT_WITHIN_TILE);
        (within_tile * self.terrain.model_scale).max(least)
    }

    /// Returns how many times groups and rings are enlarged.
    ///
    /// It is 1 until players outgrow their tile. From then on, groups grow along with them.
    #[inline]
    pub(crate) fn group_enlargement(&self) -> f32 {
        (self.figure_enlargement() / MOST_ENLARGEMENT_WITHIN_TILE).max(1.0)
    }

    /// Returns whether anything within `reach` of a point on the ground can be on screen.
    #[inline]
    pub(crate) fn may_be_on_screen(&self, point: Vec2, reach: f32) -> bool {
        // An allowance for the hills is cheaper than looking up the real height.
        let margin = reach + HILL_ALLOWANCE * self.terrain.hills.height;
        self.camera.may_show(point, margin, SCREEN_MARGIN_PIXELS)
    }
}
