//! One frame: time passes, the playhead and the camera move, and the picture is built if it changed.

use geometry::{Stage, Tint};
use history::{MarkerKind, Mode};
use network::Area;

use super::{App, Changes, Request, ShownGame};
use crate::watch::Watch;

const PANELS_EVERY: f64 = 0.1;
const MILESTONE_SECONDS: f64 = 3.5;
/// How quickly the camera closes on its goal, for the user and for the director.
const HASTE: (f32, f32) = (12.0, 2.2);
/// Repainting the tint takes about this long a tile, counting its upload, and gets a small share of the time.
const TINT_SECONDS_A_TILE: f64 = 4e-7;
const HEAT_EVERY: f64 = 0.1;

impl App {
    /// Lets `seconds` of real time pass.
    pub fn update(&mut self, seconds: f64) -> Changes {
        self.clock += seconds;
        self.follow_watch();
        self.follow_saving();
        self.follow_start_menu();
        let (tab, is_backdrop, is_over) =
            (self.tab(), self.game.is_none(), self.shows_end_screen());
        let slot = |app: &mut Self, game| {
            std::mem::replace(
                if is_backdrop {
                    &mut app.backdrop
                } else {
                    &mut app.game
                },
                game,
            )
        };
        match slot(self, None) {
            Some(mut game) => {
                self.play(&mut game, seconds);
                self.move_view(&mut game, seconds, is_over || is_backdrop);
                self.panels_stale |= game.scan(tab);
                self.build_picture(&mut game);
                slot(self, Some(game));
            }
            None => self.cast.clear(),
        }
        self.refresh_panels();
        std::mem::take(&mut self.changes)
    }

    fn play(&mut self, game: &mut ShownGame, seconds: f64) {
        let playback = &mut game.playback;
        let (before, span, steps, tiles) = (
            playback.now(),
            playback.span(),
            playback.steps(),
            playback.world().revisions().tiles,
        );
        playback.advance(if self.menus.is_empty() { seconds } else { 0.0 });
        let now = playback.now();
        if now != before || playback.steps() != steps {
            self.changes |= Changes::PICTURE;
        }
        if playback.world().revisions().tiles != tiles {
            self.changes |= Changes::TILES;
        }
        self.panels_stale |= now != before || playback.span() != span;
        game.end_dismissed &= playback.world().winner().is_some();

        let played_through =
            now.line > before.line && before.line > 0 && !self.changes.contains(Changes::SEEK);
        if played_through {
            let index = playback.history().index();
            let latest_first = index.markers.first_levels.back_from(now.line).next();
            if let Some(MarkerKind::FirstAtLevel { team, level, .. }) = latest_first
                .filter(|it| it.at.line > before.line)
                .map(|it| it.kind)
            {
                self.milestone = Some((team, level, self.clock + MILESTONE_SECONDS));
            }
            let cue = self
                .cues
                .for_lines(playback.history(), before.line, now.line, self.clock);
            self.requests.extend(
                cue.filter(|_| !self.settings.muted && !self.rendering)
                    .map(Request::Play),
            );
        }
        if game.read_index() {
            self.changes |= Changes::PICTURE | Changes::PANELS;
        }
    }

    /// `is_over` also holds for the backdrop, where there is nothing to direct.
    fn move_view(&mut self, game: &mut ShownGame, seconds: f64, is_over: bool) {
        let at_podium = self.director.show_winners(
            game.playback.world(),
            is_over,
            &mut self.camera,
            self.presenting,
        );
        let directed = self.presenting
            && self.director.is_in_charge(self.clock)
            && !game.following
            && !self.settings.reduced_motion;
        if directed && !is_over {
            self.director
                .direct(game.playback.world(), &mut self.camera, self.clock);
        }
        let followed = game
            .selected_player()
            .filter(|_| game.following)
            .and_then(|player| self.stage(game)?.walk(player));
        if let Some((place, _)) = followed {
            self.camera.look_at(place, 0.0);
        }
        if self.camera.is_moving() {
            match self.settings.reduced_motion || self.rendering {
                true => self.camera.arrive(),
                false => self.camera.glide(
                    seconds as f32,
                    if directed || at_podium {
                        HASTE.1
                    } else {
                        HASTE.0
                    },
                ),
            }
            self.changes |= Changes::CAMERA | Changes::PICTURE;
        }
        let Some(terrain) = game.terrain.as_deref() else {
            return;
        };
        let hovered = self
            .pointer
            .filter(|_| self.watch.is_some() && !self.presenting)
            .and_then(|it| self.camera.tile_under(it, terrain));
        if std::mem::replace(&mut game.hovered, hovered) != hovered {
            (self.changes, self.panels_stale) = (self.changes | Changes::PICTURE, true);
        }
        if self.changes.contains(Changes::CAMERA) {
            let (from, to) = self.camera.visible_tiles(terrain);
            self.watch
                .iter()
                .filter_map(Watch::link)
                .for_each(|link| link.focus(Area { from, to }));
            self.panels_stale = true;
        }
    }

    fn build_picture(&mut self, game: &mut ShownGame) {
        self.paint_tint(game);
        if !self.changes.contains(Changes::PICTURE) {
            return;
        }
        game.explain();
        let mut cast = std::mem::take(&mut self.cast);
        match self
            .stage(game)
            .filter(|stage| stage.world.size().is_some())
        {
            Some(stage) => cast.build(&stage, game.history(), &game.guides()),
            None => cast.clear(),
        }
        self.cast = cast;
    }

    fn paint_tint(&mut self, game: &mut ShownGame) {
        game.tint_stale |= self.changes.intersects(if game.heat.is_some() {
            Changes::PICTURE
        } else {
            Changes::TILES
        });
        let (Some(terrain), world) = (game.terrain.as_deref(), game.playback.world()) else {
            return;
        };
        if !game.tint_stale
            || self.clock < game.tint_due
            || game.heat.is_none() && Tint::strength(&self.camera, terrain) == 0.0
        {
            return;
        }
        match (game.heat, world.tiles()) {
            (Some(heat), _) => game.tint.paint_heat(heat, world, game.playback.history()),
            (None, Some(tiles)) => game.tint.paint_resources(tiles),
            (None, None) => return,
        }
        let rest = (terrain.size.area() as f64 * TINT_SECONDS_A_TILE).max(if game.heat.is_some() {
            HEAT_EVERY
        } else {
            0.0
        });
        (game.tint_stale, game.tint_due) = (false, self.clock + rest);
        (self.changes, self.panels_stale) = (self.changes | Changes::TINT, true);
    }

    fn stage<'a>(&'a self, game: &'a ShownGame) -> Option<Stage<'a>> {
        let (playback, playhead) = (&game.playback, game.playback.playhead());
        Some(Stage {
            world: playback.world(),
            compass: &game.compass,
            terrain: game.terrain.as_deref()?,
            camera: &self.camera,
            looks: &game.looks,
            tick: playback.picture_tick(),
            rate: playback.rate(),
            speed: if playhead.mode == Mode::Paused {
                1.0
            } else {
                playhead.speed
            },
            won_at: playback
                .world()
                .winner()
                .and_then(|_| Some(playback.history().index().end()?.tick)),
            focus: game.focus,
            labels: self.settings.labels,
            reduced_motion: self.settings.reduced_motion,
        })
    }

    fn refresh_panels(&mut self) {
        let clock = self.clock;
        let expired = self.notice.take_if(|(_, until)| *until <= clock).is_some()
            | self.milestone.take_if(|it| it.2 <= clock).is_some();
        let loading = self.loading_progress().is_some();
        let layout = (
            loading,
            self.shows_start_menu(),
            self.shows_end_screen(),
            self.playback().map(|playback| playback.playhead().mode),
        );
        if std::mem::replace(&mut self.layout, layout) != layout || expired {
            self.changes |= Changes::PANELS | Changes::CONTROLS;
        }
        if self.changes.contains(Changes::PANELS)
            || (self.panels_stale || loading) && (clock >= self.panels_due || self.rendering)
        {
            (self.changes, self.panels_stale, self.panels_due) =
                (self.changes | Changes::PANELS, false, clock + PANELS_EVERY);
        }
    }
}
