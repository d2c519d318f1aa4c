//! The viewer as a user drives it, without a window.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use app::panels::{self, Listing};
use app::*;
use demo::{Config, Dialect, Server};
use launch::Launch;
use replay::{Mode, Transport, Way};
use scenery::{Prop, Vec2};
use tempfile::TempDir;
use world::{Life, Position, TeamId};

struct Desk {
    app: App,
    home: TempDir,
}

impl Desk {
    fn new() -> Self {
        Self::at(tempfile::tempdir().unwrap())
    }

    fn at(home: TempDir) -> Self {
        let folders =
            Folders { config: Some(home.path().into()), recordings: Some(home.path().join("recordings")) };
        Self { app: App::new(&Launch::default(), folders, true), home }
    }

    /// Paused after the log's last line.
    fn with_log(log: impl AsRef<[u8]>) -> Self {
        let mut desk = Self::new();
        let path = desk.home.path().join("game.log");
        std::fs::write(&path, log).unwrap();
        desk.app.handle(Command::Open { path, game: None });
        desk.app.finish_loading();
        desk.send(Command::Transport(Transport::Line(u32::MAX)));
        desk
    }

    fn send(&mut self, command: Command) -> Changes {
        self.app.handle(command);
        self.app.update(0.0)
    }

    fn until(&mut self, done: impl Fn(&App) -> bool) {
        let started = Instant::now();
        while !done(&self.app) {
            assert!(started.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(2));
            self.app.update(0.002);
        }
    }

    fn connect(&mut self) -> TcpListener {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        self.send(Command::Connect {
            host: listener.local_addr().unwrap().to_string(),
            port: "ignored".into(),
        });
        listener
    }

    fn game(&self) -> &Game {
        self.app.game().unwrap()
    }

    fn inspector(&self) -> String {
        words(panels::inspector(self.game()))
    }
}

fn words(mut listing: Listing<'_>) -> String {
    (0..listing.len).map(|row| (listing.row)(row).text()).collect::<Vec<_>>().join("\n")
}

fn serve(listener: &TcpListener, lines: &str) -> TcpStream {
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(format!("WELCOME\n{lines}").as_bytes()).unwrap();
    stream
}

fn width(app: &App) -> Option<u16> {
    Some(app.viewing()?.world().size()?.width())
}

fn is_won(app: &App) -> bool {
    app.viewing().is_some_and(|viewing| viewing.world().winner().is_some())
}

fn demo_log() -> Vec<u8> {
    let mut log = Vec::new();
    Server::play(Config::new(12, 24, 3), Dialect::REFERENCE_2025, 20_000, |_, _, bytes| {
        log.extend_from_slice(bytes)
    });
    log
}

#[test]
fn a_new_game_replaces_the_picture_only_while_following_live() {
    let mut desk = Desk::new();
    let listener = desk.connect();
    let first = serve(&listener, "msz 5 5\ntna A\nseg A\n");
    desk.until(is_won);
    drop(first);
    let second = serve(&listener, "msz 6 6\n");
    desk.until(|app| width(app) == Some(6));

    desk.send(Command::Transport(Transport::Pause));
    drop(second);
    let _third = serve(&listener, "msz 7 7\n");
    desk.until(|app| app.control(&Command::WatchNewGame).visible);
    assert_eq!(width(&desk.app), Some(6));
    desk.send(Command::Transport(Transport::End));
    assert_eq!((width(&desk.app), desk.game().viewing.playhead().mode), (Some(7), Mode::Live));

    desk.send(Command::Present);
    assert_eq!((panels::tally(&desk.app, "A"), panels::tally(&desk.app, "B")), (Some(1), Some(0)));
    assert!(words(panels::final_standings(&desk.app, desk.game()).into()).contains("Wins"));
    assert_eq!(desk.app.settings().recent_servers, [listener.local_addr().unwrap().to_string()]);
}

#[test]
fn a_presentation_hides_the_hosts_business_before_and_between_games() {
    let mut desk = Desk::new();
    desk.send(Command::Present);
    let listener = desk.connect();
    desk.app.update(5.0);
    assert!(!desk.app.shows_start_menu() && desk.app.on_board().is_some());
    assert_eq!(panels::milestone(&desk.app).unwrap().1, "The game begins soon");

    drop(serve(&listener, "msz 5 5\ntna A\nseg A\n"));
    desk.until(|app| app.shows_end_screen() && app.trouble().is_some());
    assert_eq!(
        (panels::banner(&desk.app), panels::milestone(&desk.app).unwrap().1.as_str()),
        (None, "Next game soon")
    );
    assert!(panels::heading(&desk.app).unwrap().1.starts_with("Game 1 "));
}

#[test]
fn recordings_are_listed_copied_and_deleted_only_when_asked_twice() {
    let mut desk = Desk::new();
    let _server = serve(&desk.connect(), "msz 5 5\ntna A\ntna B\nseg B\n");
    desk.until(is_won);
    desk.send(Command::Leave);
    desk.until(|app| words(panels::recordings(app)).contains("A v B  B won"));

    let copy = desk.home.path().join("copy.zappy");
    desk.send(Command::SaveCopyTo(copy.clone()));
    let recordings = || desk.home.path().join("recordings").read_dir().unwrap().count();
    desk.app.handle(Command::DeleteRecording);
    assert_eq!(recordings(), 1);
    desk.app.handle(Command::DeleteRecording);
    assert_eq!(recordings(), 0);
    desk.send(Command::Open { path: copy, game: None });
    desk.until(|app| width(app) == Some(5));
}

#[test]
fn settings_are_kept_and_a_broken_file_is_set_aside() {
    let mut desk = Desk::new();
    let file = desk.home.path().join("settings.json");
    desk.send(Command::Set(Setting::Grid));
    let desk = Desk::at(desk.home);
    assert!(!desk.app.settings().grid && desk.app.quality() == Quality::Low);

    std::fs::write(
        &file,
        "\u{feff}{\"version\": 1, \"volume\": 7, \"quality\": \"high\", \"from_the_future\": 1}",
    )
    .unwrap();
    let mut desk = Desk::at(desk.home);
    assert_eq!((desk.app.settings().volume, desk.app.quality()), (1.0, Quality::High));
    desk.send(Command::Set(Setting::Muted));
    assert!(std::fs::read_to_string(&file).unwrap().contains("from_the_future"));

    std::fs::write(&file, "{\"grid\": tru").unwrap();
    let mut desk = Desk::at(desk.home);
    assert!(panels::banner(&desk.app).unwrap().text.contains("settings.broken-1.json"));
    desk.send(Command::Set(Setting::Muted));
    assert_eq!(
        std::fs::read_to_string(desk.home.path().join("settings.broken-1.json")).unwrap(),
        "{\"grid\": tru"
    );
}

#[test]
fn a_mirror_of_the_signals_agrees_through_play_and_seeks() {
    let (mut desk, mut announcer, mut mirror) =
        (Desk::with_log(demo_log()), Announcer::default(), Mirror::default());
    let script = [
        Transport::Start,
        Transport::Play(Way::Forward),
        Transport::Speed(32.0),
        Transport::Line(9000),
        Transport::Play(Way::Back),
        Transport::End,
    ];
    for transport in script {
        desk.app.handle(Command::Transport(transport));
        for _ in 0..20 {
            desk.app.update(0.05);
            for signal in announcer.announce(desk.app.viewing(), || Listeners {
                tiles: true,
                entities: true,
                texts: true,
            }) {
                assert!(mirror.hear(signal.clone()), "{signal:?}");
            }
            assert!(mirror == Mirror::of(desk.game().viewing.world()), "after {transport:?}");
        }
    }
    desk.send(Command::Leave);
    assert_eq!(announcer.announce(desk.app.viewing(), Listeners::default), [Signal::WorldReset]);
}

#[test]
fn the_picture_depends_on_the_playhead_and_not_on_the_way_there() {
    let log = demo_log();
    let (mut direct, mut roundabout) = (Desk::with_log(&log), Desk::with_log(&log));
    for tick in (100..4000).step_by(173).map(f64::from) {
        roundabout.send(Command::Transport(Transport::Tick(tick + 900.0)));
        for desk in [&mut direct, &mut roundabout] {
            desk.send(Command::Transport(Transport::Tick(tick + 0.5)));
        }
        assert!(
            Prop::ALL.iter().all(|prop| direct.app.cast().props[*prop] == roundabout.app.cast().props[*prop]),
            "at tick {tick}"
        );
        assert_eq!(direct.app.cast().figures.len(), direct.game().viewing.world().players().len());
    }
    assert_eq!(direct.app.update(1.0), Changes::empty(), "a paused viewer has nothing to do");
}

#[test]
fn a_player_who_crosses_an_edge_leaves_on_one_side_and_enters_on_the_other() {
    let mut desk = Desk::with_log("msz 9 9\npnw #1 8 4 2 1 A\nppo #1 0 4 2\n");
    let mut x_at = |tick| {
        desk.send(Command::Transport(Transport::Tick(tick)));
        desk.app.cast().figures[0].feet.x
    };
    assert!(x_at(6.0) == 17.0 && x_at(9.0) > 17.0 && x_at(12.0) < 1.0 && x_at(14.0) == 1.0);
}

#[test]
fn clicks_reach_each_player_of_a_crowded_tile() {
    let players: String = (0..9).map(|id| format!("pnw #{id} 20 20 1 1 A\n")).collect();
    let mut desk = Desk::with_log(format!("msz 40 40\n{players}"));
    let pixel = desk.app.camera().project(desk.app.cast().figures[0].feet) - Vec2::Y * 3.0;
    let click = |_| {
        desk.send(Command::Pick(pixel));
        desk.game().selected_player().unwrap().id
    };
    assert_eq!((0..9).map(click).collect::<std::collections::HashSet<_>>().len(), 9);
    desk.send(Command::Select(Some(Selection::Tile(Position::new(20, 20)))));
    assert!((0..9).all(|id| desk.inspector().contains(&format!("#{id}  A  level 1"))));
}

#[test]
fn players_who_share_a_tile_stand_apart_and_share_their_badge() {
    for (count, in_ritual) in (2..=20).flat_map(|count| [(count, false), (count, true)]) {
        let players: String = (0..count).map(|id| format!("pnw #{id} 4 4 1 7 A\n")).collect();
        let ids: String = (0..count).map(|id| format!(" #{id}")).collect();
        let desk = Desk::with_log(format!(
            "msz 9 9\n{players}{}",
            if in_ritual { format!("pic 4 4 7{ids}\n") } else { String::new() }
        ));
        let figures = &desk.app.cast().figures;
        for (index, figure) in figures.iter().enumerate() {
            let nearest =
                figures[..index].iter().map(|other| other.feet.distance(figure.feet)).fold(9.0, f32::min);
            assert!(
                nearest >= figure.height * 0.7,
                "{count} players, {in_ritual}: {nearest} apart, {} tall",
                figure.height
            );
        }
        assert_eq!(desk.app.cast().props[Prop::Badges].len(), 1);
    }
}

#[test]
fn the_end_screen_takes_the_camera_to_the_winners_and_gives_it_back() {
    let mut desk = Desk::with_log("msz 30 30\npnw #1 3 25 1 8 A\npnw #2 20 2 1 8 B\nseg B\n");
    desk.send(Command::Transport(Transport::End));
    for _ in 0..20 {
        desk.app.update(1.0);
    }
    let (camera, winner) = (desk.app.camera(), desk.app.cast().figures.last().unwrap());
    assert!(winner.id.0 == 2 && camera.project(winner.feet).distance(camera.free_area().center()) < 60.0);
    assert!(desk.app.cast().props[Prop::Sparks].iter().filter(|paper| paper.origin().y < 1.5).count() > 100);
    assert_eq!(desk.app.update(1.0) - Changes::PANELS, Changes::empty(), "the celebration comes to rest");
    desk.send(Command::DismissEnd);
    assert!(desk.app.camera().is_framed());
}

#[test]
fn the_list_of_the_dead_keeps_to_the_focused_team() {
    let mut desk = Desk::with_log("msz 9 9\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 B\npdi #1\npdi #2\n");
    desk.send(Command::FocusTeam(TeamId(1)));
    assert!(desk.inspector().ends_with("1 dead\n#2  B  died  0:00.0"), "{}", desk.inspector());
}

#[test]
fn the_inspector_says_why_a_player_died_and_what_another_lacks() {
    let mut desk = Desk::with_log(
        "msz 9 9\nsgt 10\nbct 2 4 1 0 0 0 0 0 0\npnw #1 2 2 1 1 A\npnw #2 5 5 1 2 A\npin #2 5 5 3 1 0 0 0 0 0\n\
         pgt #1 0\npin #1 2 2 0 0 0 0 0 0 0\npdi #1\n",
    );
    desk.send(Command::Select(Some(Selection::Player(Life(0)))));
    for expected in [
        "Starved at 0:00.7",
        "Last ate  0:00.7",
        "Nearest food  2 steps away, at (2, 4)",
        "#1 starved",
        "#1 took food",
    ] {
        assert!(desk.inspector().contains(expected), "{expected} is not in {}", desk.inspector());
    }
    desk.send(Command::Select(Some(Selection::Player(Life(1)))));
    for expected in ["Food lasts  49.7 s", "Players  1 of 2 on its tile", "Lacks 1 deraumere, 1 sibur"] {
        assert!(desk.inspector().contains(expected), "{expected} is not in {}", desk.inspector());
    }
}

#[test]
fn a_broadcast_in_the_log_leads_to_where_each_player_heard_it() {
    let mut desk =
        Desk::with_log("msz 9 9\npnw #1 0 0 1 1 A\npnw #2 1 0 1 1 B\npbc #1 [b]\x1b[2J\nppo #2 1 8 1\n");
    desk.send(Command::Tab(Tab::Log));
    desk.send(Command::FocusTeam(TeamId(0)));
    assert_eq!(words(panels::log(desk.game())), "0:00.0  #1 joined A\n#1: [b]\\u{1b}[2J");
    let click = (panels::log(desk.game()).row)(1).command.unwrap();
    desk.send(click);
    assert!(desk.inspector().ends_with("#2  B  3  the left"), "{}", desk.inspector());
}

#[test]
fn a_menu_pauses_a_replay_and_a_presentation_gives_nothing_away() {
    let mut desk = Desk::with_log(demo_log());
    desk.send(Command::Replay);
    desk.send(Command::Back);
    desk.app.update(1.0);
    assert_eq!((desk.app.menu(), desk.game().viewing.now().tick), (Some(Menu::Pause), 0.0));

    desk.send(Command::Present);
    let (mut close_ups, mut announcements) = (0, 0);
    while !is_won(&desk.app) {
        assert!(!desk.app.shows_tools() && !desk.app.shows_end_screen() && desk.app.tab().is_none());
        desk.app.update(0.1);
        close_ups += u32::from(!desk.app.camera().is_framed());
        announcements += u32::from(panels::milestone(&desk.app).is_some());
    }
    assert!(close_ups > 100 && announcements > 100);
    let cues = desk
        .app
        .take_requests()
        .into_iter()
        .filter(|request| matches!(request, Request::Play(_)))
        .collect::<Vec<_>>();
    assert!(cues.last() == Some(&Request::Play(Cue::Win)) && (cues.len() as f64) < desk.game().seconds());
}

#[test]
fn markers_merge_when_dense() {
    let desk = Desk::with_log(demo_log());
    let all: usize = desk.game().history().index().markers.by_kind().map(<[_]>::len).iter().sum();
    let marks = panels::marks(desk.game(), 8);
    assert!(marks.len() <= 9 && marks.iter().map(|mark| mark.count).sum::<usize>() == all);
    assert!(marks.last().unwrap().name(desk.game()).contains(" won"));
    for slots in [8, 30, 80] {
        let slot = desk.game().viewing.span().end / slots as f64;
        assert!(
            panels::marks(desk.game(), slots)
                .is_sorted_by(|a, b| b.marker.at.tick - a.marker.at.tick >= slot)
        );
    }
}
