//! Level badges, thinned out so that they never cover each other or the board.

use foldhash::{HashMap, HashSet};
use glam::{IVec2, Vec2, Vec3};
use world::{Level, Life};

use super::HEIGHT;
use crate::guides::ACCENT;
use crate::symbols::{BLANK, QUESTION};
use crate::{BoardInstances, Figure, Stage, TeamLook};

/// The diamond among the teams' shapes.
const TAIL_SHAPE: u8 = 2;
/// How high each level's hat reaches.
const TOPS: [f32; Level::COUNT] = [1.5, 1.68, 1.68, 1.62, 1.68, 1.9, 1.68, 1.75];
/// Below this size in pixels a tile, a tile has one badge for each team and level on it.
const OWN_BADGE_PIXELS: f32 = 170.0;
/// In a crowd, only the highest level has badges, and only while it is this rare.
const MOST_LEADERS: usize = 12;

impl BoardInstances {
    pub(crate) fn add_badges(&mut self, stage: &Stage<'_>, selected: Option<Life>) {
        let (pixels, players) = (stage.tile_pixels(), stage.world.players());
        let roomy = players.len() as f32 * 1500.0
            < pixels * pixels * stage.terrain.size.area() as f32
            || pixels >= 44.0;
        let top = players
            .clone()
            .filter_map(|player| player.level)
            .max()
            .filter(|top| {
                *top > Level::FIRST
                    && players.filter(|player| player.level == Some(*top)).count() <= MOST_LEADERS
            });
        let is_labelled = |figure: &Figure| {
            stage.labels
                && stage.won_at.is_none()
                && !stage.is_dimmed(figure.team)
                && (roomy || top.is_some() && figure.level == top)
        };
        let wanted = self
            .figures
            .iter()
            .filter(|figure| selected == Some(figure.life) || is_labelled(figure));
        let mut wanted: Vec<_> = wanted
            .map(|figure| (stage.camera.project(figure.over_head()), figure))
            .collect();
        // From the back, where a group's badge covers none of its faces.
        wanted.sort_by_key(|(at, figure)| (selected != Some(figure.life), at.y as i32));

        let size = (pixels * 0.34).clamp(16.0, 26.0);
        let (mut given, mut placed) = (HashSet::default(), HashMap::<IVec2, Vec2>::default());
        for (at, figure) in wanted {
            let cell = (at / size).floor().as_ivec2();
            let mut near = (0..9)
                .filter_map(|step| placed.get(&(cell + IVec2::new(step % 3 - 1, step / 3 - 1))));
            let is_clear = near.all(|other| (*other - at).abs().max_element() >= size);
            if is_clear
                && (given.insert((figure.tile, figure.team, figure.level))
                    || pixels >= OWN_BADGE_PIXELS)
            {
                placed.insert(cell, at);
                let symbol = figure.level.map_or(QUESTION, |level| level.index() as u8);
                let (size, look) = (size / stage.camera.scale(), stage.look(figure.team));
                if selected == Some(figure.life) {
                    let halo = TeamLook {
                        color: ACCENT,
                        ..look
                    };
                    self.props.badge(
                        figure.over_head() - Vec3::Y * size * 0.15,
                        size * 1.55,
                        halo,
                        BLANK,
                    );
                }
                // A tail says whose it is, when it lies over another player.
                self.props.badge(
                    figure.over_head() - Vec3::Y * size * 0.1,
                    size * 0.42,
                    TeamLook {
                        shape: TAIL_SHAPE,
                        ..look
                    },
                    BLANK,
                );
                self.props.badge(
                    figure.over_head() + Vec3::Y * size * 0.12,
                    size,
                    look,
                    symbol,
                );
            }
        }
    }
}

impl Figure {
    fn over_head(&self) -> Vec3 {
        self.feet + Vec3::Y * self.height * TOPS[self.level.map_or(0, Level::index)] / HEIGHT
    }
}
