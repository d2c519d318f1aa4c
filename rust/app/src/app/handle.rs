//! The one handler of commands.

use std::sync::Arc;

use geometry::{Terrain, Vec2};
use history::{Direction, MarkerKind, Mode, Transport};
use world::rules::MAX_TIME_UNIT;

use super::{App, Changes, Request, ShownGame};
use crate::watch::{Watch, typed_address};
use crate::{CameraMove, Command, Menu, Selection, Tab};

/// How close the camera comes to something that the user jumps to, in pixels a tile.
const REVEAL_PIXELS: f32 = 76.0;

impl App {
    pub fn handle(&mut self, command: Command) {
        self.changes |= match command {
            Command::Hover(_) | Command::Camera(_) | Command::Screen { .. } => Changes::empty(),
            Command::Refresh => Changes::PANELS,
            _ => Changes::PANELS | Changes::CONTROLS | Changes::PICTURE,
        };
        if !matches!(
            command,
            Command::Hover(_) | Command::Screen { .. } | Command::Refresh | Command::Present
        ) && self.game.is_some()
        {
            self.director.yield_to_user(self.clock);
        }
        let settings = self
            .changes
            .contains(Changes::CONTROLS)
            .then(|| self.settings.clone());
        self.handle_anywhere(command);
        if settings.is_some_and(|before| before != self.settings) {
            self.save_settings();
        }
    }

    fn handle_anywhere(&mut self, command: Command) {
        match command {
            Command::Connect { host, port } => match typed_address(&host, &port) {
                Ok(address) => self.start(|options| Watch::server(address, options)),
                Err(cause) => self.start(|_| Err(cause.to_owned())),
            },
            Command::Demo(demo) => self.start(|options| Watch::demo(demo, options)),
            Command::Open { path, game } => self.start(|_| Ok(Watch::file(path, game))),
            Command::StepGame(way) => self.step_game(way),
            Command::WatchNewGame => self
                .offered
                .take()
                .into_iter()
                .for_each(|history| self.adopt(history)),
            Command::Transport(Transport::End) if self.offered.is_some() => {
                self.handle(Command::WatchNewGame)
            }
            Command::Leave => self.leave(),
            Command::Quit => self.requests.push(Request::Quit),

            Command::Menu(menu) if self.menu() == Some(menu) => drop(self.menus.pop()),
            Command::Menu(menu) => self.menus.push(menu),
            Command::Back => self.back(),
            Command::Present => {
                self.presenting ^= true;
                self.director.take_charge();
                self.menus.clear();
            }
            Command::Fullscreen => self.fullscreen ^= true,
            Command::Set(setting) => self.settings.change(setting),
            Command::Tab(tab) => {
                self.settings.tab = (self.tab() != Some(tab)).then_some(tab);
                self.dismiss_end();
            }
            Command::Search if self.shows_tools() && self.shows_zappy() => {
                self.settings.tab = Some(Tab::Log);
                self.dismiss_end();
                self.requests.push(Request::FocusSearch);
            }
            Command::DismissEnd => self.dismiss_end(),
            Command::Chart(chart) => self.settings.chart = chart,
            Command::Copy(text) => {
                self.requests.push(Request::Copy(text));
                self.notice = Some(("Copied".into(), self.clock + 1.5));
            }

            Command::Notify(notice) => self.notify(notice),

            Command::ChooseFile => self.requests.push(Request::ChooseFile),
            Command::PickRecording(_) | Command::OpenRecording | Command::DeleteRecording => {
                self.handle_library(command)
            }
            Command::SaveCopy => self.ask_for_copy_path(),
            Command::SaveCopyTo(chosen) => self.save_copy(chosen),

            Command::SetTimeUnit(typed) => self.set_time_unit(typed.trim().parse().ok()),
            Command::StepTimeUnit(way) => {
                let now = self
                    .server_time_unit()
                    .unwrap_or(world::rules::DEFAULT_TIME_UNIT);
                self.set_time_unit(Some(
                    if way == Direction::Back {
                        now.div_ceil(2)
                    } else {
                        now.saturating_mul(2)
                    }
                    .min(MAX_TIME_UNIT),
                ));
            }

            Command::Screen { size, free } => {
                if size != self.camera.screen().size() {
                    self.changes |= Changes::CONTROLS;
                }
                self.camera.set_screen(size, free);
                self.changes |= Changes::CAMERA | Changes::PICTURE;
            }
            Command::Hover(pointer) => self.pointer = pointer,
            Command::Hills(hills) if hills == self.hills => {}
            Command::Hills(hills) => {
                self.hills = hills;
                for terrain in self
                    .game
                    .iter_mut()
                    .chain(&mut self.backdrop)
                    .filter_map(|game| game.terrain.as_mut())
                {
                    *terrain = Arc::new(Terrain::new(terrain.size, hills));
                    self.changes = Changes::all();
                }
            }
            Command::Refresh => {}
            command => {
                if let Some(mut game) = self.game.take() {
                    self.handle_in_game(&mut game, command);
                    self.game = Some(game);
                }
            }
        }
    }

    fn handle_in_game(&mut self, game: &mut ShownGame, command: Command) {
        match command {
            Command::Transport(transport) => self.transport(game, transport),
            Command::Replay => {
                self.transport(game, Transport::Start);
                self.transport(game, Transport::Play(Direction::Forward));
            }
            Command::Reveal {
                line,
                selection,
                inspect,
            } => {
                self.transport(game, Transport::Line(line));
                if selection.is_some() {
                    self.reveal(game, selection, inspect);
                }
            }
            Command::RevealRaw(line) => {
                self.transport(game, Transport::Line(line));
                game.filter_log(|filter| (filter.raw, filter.text) = (true, String::new()));
                self.settings.tab = Some(Tab::Log);
            }

            Command::Camera(movement) => self.move_camera(game, movement),
            Command::Follow => game.following = !game.following && game.selected_life().is_some(),
            Command::Pick(pixel) => self.pick(game, pixel),
            Command::Select(None) => game.select(None),
            Command::Select(selection) => self.reveal(game, selection, true),
            Command::StepPlayer(way) => {
                let lives = game.playback.world().players().map(|player| player.life);
                let next = match (way, game.selected_life()) {
                    (Direction::Forward, now) => lives
                        .clone()
                        .filter(|life| Some(*life) > now)
                        .min()
                        .or(lives.min()),
                    (Direction::Back, now) => lives
                        .clone()
                        .filter(|life| Some(*life) < now)
                        .max()
                        .or(lives.max()),
                };
                self.reveal(game, next.map(Selection::Player), true);
            }
            Command::FocusTeam(team) => {
                game.focus = (game.focus != Some(team)).then_some(team);
                game.filter_log(|_| {});
            }
            Command::Heat(heat) => {
                (game.heat, game.tint_stale, game.tint_due) =
                    (heat.filter(|_| game.heat != heat), true, 0.0)
            }
            Command::ToggleSender(sender) => toggle(&mut game.hidden_senders, sender),

            Command::LogTopic(topic) => game.filter_log(|filter| toggle(&mut filter.topics, topic)),
            Command::LogRaw => game.filter_log(|filter| filter.raw ^= true),
            Command::LogSearch(text) => game.filter_log(|filter| filter.text = text),
            Command::LogSelection => {
                game.log_keeps_to_selection ^= true;
                game.filter_log(|_| {});
            }
            _ => {}
        }
    }

    fn transport(&mut self, game: &mut ShownGame, transport: Transport) {
        let marker = game.playback.command(transport);
        // The end of a game whose server has gone is still where the next game will be waited for.
        if transport == Transport::End && self.connection().is_some() {
            game.playback.follow_end();
        }
        game.touched = game.playback.playhead().mode != Mode::Live;
        self.changes |= Changes::SEEK | Changes::TILES;
        if let Some(marker) = marker {
            self.reveal(game, Selection::of(marker.kind), false);
        }
    }

    fn reveal(&mut self, game: &mut ShownGame, selection: Option<Selection>, inspect: bool) {
        game.select(selection);
        game.explain();
        self.director.leave_podium();
        match (selection, game.selection_place()) {
            // Everyone hears it.
            (Some(Selection::Broadcast(_)), _) => self.camera.frame(),
            (_, Some(place)) => self.camera.look_at(place, REVEAL_PIXELS),
            (_, None) => {}
        }
        if inspect && selection.is_some() {
            self.settings.tab = Some(Tab::Inspect);
        }
    }

    fn pick(&mut self, game: &mut ShownGame, pixel: Vec2) {
        // Only a click on the same spot goes round a crowd; any other means who it hits.
        let again = self
            .last_pick
            .replace(pixel)
            .is_some_and(|last| last.distance(pixel) < 4.0);
        let figure = self
            .cast
            .pick(&self.camera, pixel, game.selected_life().filter(|_| again))
            .copied();
        let tile = game
            .terrain
            .as_deref()
            .and_then(|terrain| self.camera.tile_under(pixel, terrain));
        game.select(
            figure
                .map(|figure| Selection::Player(figure.life))
                .or(tile.map(Selection::Tile)),
        );
        self.requests
            .push(Request::Picked(figure.map(|figure| figure.id)));
        if game.selection.is_some() && !self.presenting {
            (self.settings.tab, game.end_dismissed) = (Some(Tab::Inspect), true);
        }
    }

    fn move_camera(&mut self, game: &mut ShownGame, movement: CameraMove) {
        self.director.leave_podium();
        game.following &= matches!(movement, CameraMove::Zoom { .. } | CameraMove::Turn(_));
        match movement {
            CameraMove::Pan(pixels) => self.camera.pan(pixels),
            CameraMove::Zoom { factor, pointer } => self
                .camera
                .zoom(factor, pointer.filter(|_| !game.following)),
            CameraMove::Turn(radians) if game.terrain.is_some() => self.camera.turn(radians),
            CameraMove::Turn(_) => {}
            CameraMove::GoTo(share) => game.terrain.iter().for_each(|it| {
                self.camera
                    .look_at(share * it.extent(), REVEAL_PIXELS * 0.4)
            }),
            CameraMove::Frame => self.camera.frame(),
        }
        self.changes |= Changes::CAMERA | Changes::PICTURE;
    }

    fn dismiss_end(&mut self) {
        let is_shown = self.shows_end_screen();
        self.game
            .iter_mut()
            .for_each(|game| game.end_dismissed |= is_shown);
    }

    fn back(&mut self) {
        if self.menus.pop().is_some() {
        } else if self.presenting {
            self.presenting = false;
        } else if self.shows_end_screen() {
            self.dismiss_end();
        } else if self.game.is_some() {
            self.menus.push(Menu::Pause);
        } else {
            self.leave();
        }
    }

    fn set_time_unit(&mut self, time_unit: Option<u32>) {
        match (
            time_unit.filter(|it| (1..=MAX_TIME_UNIT).contains(it)),
            self.watch.as_ref().and_then(Watch::link),
        ) {
            (Some(time_unit), Some(link)) if self.can_set_time_unit() => {
                link.set_time_unit(time_unit);
                self.notice = None;
            }
            (Some(_), _) => {}
            (None, _) => self.notify(format!(
                "The time unit is a whole number from 1 to {MAX_TIME_UNIT}."
            )),
        }
    }
}

impl Selection {
    /// What explains a marker.
    pub fn of(marker: MarkerKind) -> Option<Self> {
        match marker {
            MarkerKind::FirstAtLevel { life, .. } | MarkerKind::Death(life) => {
                Some(Self::Player(life))
            }
            MarkerKind::FailedRitual(ritual) => Some(Self::Ritual(ritual)),
            MarkerKind::Win(_) => None,
        }
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|held| *held == item) {
        Some(index) => drop(list.remove(index)),
        None => list.push(item),
    }
}
