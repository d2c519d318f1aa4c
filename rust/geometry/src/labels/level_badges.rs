//! The badges that show players' levels, thinned out to hide neither each other nor the board.

use std::cmp::Reverse;

use foldhash::HashSet;
use glam::{Vec2, Vec3};
use world::{Level, Life, WorldState};

use super::{Labeller, rect_around};
use crate::curves::Interval;
use crate::figures::{Crowds, MODEL_HEIGHT, shown_level};
use crate::props::{Badge, Symbol, shape};
use crate::{Figure, PictureInputs, Props, TeamLook, detail, palette};

/// How high the hat of each level reaches, on a figure of size 1.
const HAT_HEIGHTS: [f32; Level::COUNT] = [1.5, 1.68, 1.68, 1.62, 1.68, 1.9, 1.68, 1.75];

/// A badge is this share of a tile wide, within the limits of [`BADGE_PIXELS`].
const BADGE_SHARE_OF_TILE: f32 = 0.34;
const BADGE_PIXELS: Interval = Interval::new(16.0, 26.0);

/// A badge's shape covers this share of its width and height.
const COVERED_SHARE: f32 = 0.8;

/// How far above the hat a badge is tried, in badge heights.
const RISES: [f32; 5] = [0.0, 0.5, 1.0, 1.5, 2.0];

/// The board is crowded when it has no more than this many square pixels for each player.
const CROWDED_AREA_PIXELS: f32 = 1500.0;
/// On a crowded board only the highest level has badges, and only while so few have reached it.
const MOST_LEADERS: usize = 12;

/// One of the shapes that a level badge is made of. Both fields are shares of the badge's size.
struct Part {
    /// How far above the hat it is.
    lift: f32,
    size: f32,
}

/// The shape that holds the digit.
const FACE: Part = Part {
    lift: 0.12,
    size: 1.0,
};
/// The tip under the face, which shows whose badge it is when it lies over another player.
const TIP: Part = Part {
    lift: -0.1,
    size: 0.42,
};
/// The border behind the badge of the selected player.
const SELECTED_BORDER: Part = Part {
    lift: -0.15,
    size: 1.55,
};

/// A figure that is to get a badge if there is room.
struct Candidate<'a> {
    figure: &'a Figure,
    /// The point that the badge rests on, which is usually the top of the hat.
    foot: Vec3,
    is_selected: bool,
}

impl Labeller<'_> {
    /// Adds the level badges. The selected player always gets one.
    pub(super) fn add_level_badges(
        &mut self,
        figures: &[Figure],
        crowds: &Crowds,
        selected: Option<Life>,
    ) {
        let inputs = self.inputs;
        let mut candidates = candidates(inputs, figures, selected);
        // The first to ask for a place gets it: the selected player, and then the highest levels.
        candidates
            .sort_by_key(|candidate| (!candidate.is_selected, Reverse(candidate.figure.level)));

        let size_pixels = BADGE_PIXELS.clamp(inputs.tile_pixels() * BADGE_SHARE_OF_TILE);
        let size = inputs.camera.pixels_to_world(size_pixels);
        let is_one_for_each = inputs.tile_pixels() >= detail::BADGE_FOR_EACH_PLAYER;
        let mut already_shown = HashSet::default();
        let mut tiles_with_badge = HashSet::default();
        for mut candidate in candidates {
            let figure = candidate.figure;
            let equals = (figure.tile, figure.team, figure.level);
            if already_shown.contains(&equals) && !is_one_for_each {
                continue;
            }
            // The highest level of a crowd matters most, so its badge rises until it is clear of the faces.
            let is_in_crowd = figure.tile.is_some_and(|tile| crowds.is_crowded(tile));
            let may_rise = is_in_crowd && !tiles_with_badge.contains(&figure.tile);
            let rises = if may_rise { &RISES[..] } else { &RISES[..1] };

            let area_at = |foot: Vec3| {
                let middle = inputs.camera.project(foot) - Vec2::Y * size_pixels / 2.0;
                rect_around(middle, Vec2::splat(size_pixels * COVERED_SHARE))
            };
            let mut feet = rises
                .iter()
                .map(|rise| candidate.foot + Vec3::Y * size * *rise);
            let free_foot = feet.find(|foot| self.taken.is_free(area_at(*foot)));
            if free_foot.is_none() && !candidate.is_selected {
                continue;
            }
            candidate.foot = free_foot.unwrap_or(candidate.foot);
            already_shown.insert(equals);
            tiles_with_badge.insert(figure.tile);
            self.taken.take(area_at(candidate.foot));
            add_parts(self.props, &candidate, inputs.look(figure.team), size);
        }
    }
}

fn candidates<'a>(
    inputs: &PictureInputs<'_>,
    figures: &'a [Figure],
    selected: Option<Life>,
) -> Vec<Candidate<'a>> {
    let shown_levels = ShownLevels::for_view(inputs);
    let mut candidates = Vec::new();
    for figure in figures {
        let is_selected = selected == Some(figure.life);
        let is_labelled = shown_levels.includes(figure.level) && !inputs.is_dimmed(figure.team);
        if is_selected || is_labelled {
            candidates.push(Candidate {
                figure,
                foot: top_of_hat(figure),
                is_selected,
            });
        }
    }
    candidates
}

/// Adds the parts of one badge, from the back to the front.
fn add_parts(props: &mut Props, candidate: &Candidate<'_>, look: TeamLook, size: f32) {
    let mut add_part = |part: Part, look: TeamLook, symbol: Symbol| {
        props.add_badge(Badge {
            foot: candidate.foot + Vec3::Y * size * part.lift,
            size: size * part.size,
            look,
            symbol,
        });
    };

    if candidate.is_selected {
        let border_look = TeamLook {
            color: palette::guide::SELECTED,
            shape: look.shape,
        };
        add_part(SELECTED_BORDER, border_look, Symbol::Blank);
    }
    let tip_look = TeamLook {
        color: look.color,
        shape: shape::DIAMOND,
    };
    add_part(TIP, tip_look, Symbol::Blank);
    let symbol = match candidate.figure.level {
        Some(level) => Symbol::Digit(level.get()),
        None => Symbol::QuestionMark,
    };
    add_part(FACE, look, symbol);
}

pub(super) fn top_of_hat(figure: &Figure) -> Vec3 {
    let hat_height = HAT_HEIGHTS[shown_level(figure.level).index()];
    figure.feet + Vec3::Y * figure.height * hat_height / MODEL_HEIGHT
}

/// The levels whose players get a badge.
#[derive(Clone, Copy)]
enum ShownLevels {
    All,
    Only(Level),
    None,
}

impl ShownLevels {
    fn for_view(inputs: &PictureInputs<'_>) -> Self {
        if !inputs.labels || inputs.won_at.is_some() {
            return Self::None;
        }
        let tile_pixels = inputs.tile_pixels();
        let board_area = tile_pixels * tile_pixels * inputs.terrain.size.area() as f32;
        let is_crowded = board_area <= inputs.world.players().len() as f32 * CROWDED_AREA_PIXELS;
        if !is_crowded || tile_pixels >= detail::BADGES_FOR_ALL_LEVELS {
            return Self::All;
        }
        match level_of_leaders(inputs.world) {
            Some(level) => Self::Only(level),
            None => Self::None,
        }
    }

    fn includes(self, level: Option<Level>) -> bool {
        match self {
            Self::All => true,
            Self::Only(shown) => level == Some(shown),
            Self::None => false,
        }
    }
}

/// Returns the highest level in the game, if it is above the first and few have reached it.
fn level_of_leaders(world: &WorldState) -> Option<Level> {
    let levels = world.players().filter_map(|player| player.level);
    let highest = levels.clone().max()?;
    let leaders = levels.filter(|level| *level == highest).count();
    (highest > Level::FIRST && leaders <= MOST_LEADERS).then_some(highest)
}
