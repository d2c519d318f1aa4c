//! Recording live games, and saving copies of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use history::History;
use session::LineHandler;
use sources::{Background, Feed, LiveHandler, Loader, Original, WindowDestination};
use tempfile::TempDir;
use world::{Code, Ending};

const OPENING: &str = "WELCOME\nmsz 10 10\ntna A\npnw #1 2 2 1 1 A";

/// A window's side of a connection, fed by hand.
struct Watcher {
    home: TempDir,
    feed: Feed,
    handler: LiveHandler<WindowDestination>,
    now: Duration,
    games: Vec<Arc<History>>,
}

impl Watcher {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let feed = Feed::default();
        let destination = WindowDestination::new(feed.clone(), Some(home.path().join("games")));
        // The name must not lead a recording out of its folder.
        let mut handler = LiveHandler::new(destination, "../x:1".into(), None);
        handler.opened(Duration::ZERO);
        Self {
            home,
            feed,
            handler,
            now: Duration::ZERO,
            games: Vec::new(),
        }
    }

    fn hear(&mut self, lines: &str) {
        for line in lines.split('\n') {
            self.now += Duration::from_millis(70);
            self.handler.received(line.as_bytes(), self.now, &mut ());
            self.handler.caught_up(self.now);
            self.games.extend(self.feed.take_game());
        }
    }

    fn original(&self) -> Original {
        self.feed.original_of(&self.games[0]).unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Returns the recordings, the oldest first.
    fn recordings(&self) -> Vec<PathBuf> {
        let entries = self.path("games").read_dir().unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    }
}

/// Opens a recording that must be whole.
fn replay(path: &Path) -> Arc<History> {
    let feed = Feed::default();
    Loader::start(path.to_owned(), None, feed.clone()).finish();
    assert_eq!(feed.take_failure(), None);
    assert_eq!(feed.take_notices(), []);
    feed.take_game().unwrap()
}

fn text_of(recording: &Path) -> String {
    let bytes = std::fs::read(recording).unwrap();
    String::from_utf8(zstd::decode_all(&bytes[..]).unwrap()).unwrap()
}

#[test]
fn each_game_of_a_connection_gets_a_file_that_replays_to_the_same_state_and_ending() {
    let mut watcher = Watcher::new();
    watcher.hear(&format!("{OPENING}\nseg A\n{OPENING}\n{OPENING}"));
    watcher.hear("pbc #1 \u{1b}\r \0\n");
    watcher.handler.closed(Ending::ConnectionLost, watcher.now);

    let endings = [Ending::Won, Ending::Restarted, Ending::ConnectionLost];
    let recordings = watcher.recordings();
    assert_eq!(recordings.len(), endings.len());
    for (number, ending) in endings.into_iter().enumerate() {
        let live = &watcher.games[number];
        let replayed = replay(&recordings[number]);
        assert_eq!(replayed.world_after(u32::MAX), live.world_after(u32::MAX));
        assert_eq!(live.index().ending, Some(ending));
        assert_eq!(replayed.index().ending, Some(ending));
    }
}

#[test]
fn only_the_servers_own_close_is_a_finding_live_and_in_the_replay() {
    for ending in [
        Ending::ClosedByServer,
        Ending::StoppedByUser,
        Ending::ConnectionLost,
    ] {
        let mut watcher = Watcher::new();
        watcher.hear(OPENING);
        watcher.handler.closed(ending, watcher.now);
        for history in [&watcher.games[0], &replay(&watcher.recordings()[0])] {
            let is_blamed = history.index().findings.get(Code::ClosedMidGame).is_some();
            assert_eq!(is_blamed, ending == Ending::ClosedByServer);
        }
    }
}

#[test]
fn a_copy_of_a_finished_game_is_exact_even_when_its_recording_is_gone() {
    let mut watcher = Watcher::new();
    watcher.hear(OPENING);
    watcher.handler.closed(Ending::StoppedByUser, watcher.now);
    let recorded = std::fs::read(&watcher.recordings()[0]).unwrap();
    std::fs::remove_dir_all(watcher.path("games")).unwrap();

    let copy = watcher.original().save_copy(&watcher.path("copy")).unwrap();
    assert_eq!(std::fs::read(copy).unwrap(), recorded);
}

#[test]
fn a_copy_of_a_running_game_has_its_newest_line_its_times_and_its_requests() {
    let mut watcher = Watcher::new();
    watcher.hear(OPENING);
    watcher.handler.sent(b"pin #1", watcher.now);
    watcher.hear("ppo #1 2 1 1");

    let copy = watcher.original().save_copy(&watcher.path("copy")).unwrap();
    assert!(text_of(&copy).contains("280 > pin #1\n350 < ppo #1 2 1 1\n"));
    let replayed = replay(&copy);
    assert_eq!(replayed.index().ending, Some(Ending::SavedMidGame));
    assert_eq!(
        replayed.world_after(u32::MAX),
        watcher.games[0].world_after(u32::MAX)
    );
    // Nothing is left behind but the folder of recordings and the copy.
    assert_eq!(watcher.home.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_copy_replaces_only_the_very_name_that_the_dialog_asked_about() {
    let mut watcher = Watcher::new();
    watcher.hear(OPENING);
    let original = watcher.original();
    let precious = watcher.path("final.v2.zappy");
    std::fs::write(&precious, "precious").unwrap();

    let copy = original.save_copy(&watcher.path("final.v2")).unwrap();
    assert_eq!(copy, watcher.path("final.v2_2.zappy"));
    assert_eq!(std::fs::read(&precious).unwrap(), b"precious");

    assert_eq!(original.save_copy(&precious).unwrap(), precious);
    assert!(text_of(&precious).contains("msz 10 10"));

    let refusal = original.save_copy(&watcher.recordings()[0]).unwrap_err();
    assert!(refusal.to_string().contains("being recorded"));
}

#[test]
fn a_copy_of_a_cut_off_file_is_as_cut_off_as_the_file() {
    let mut watcher = Watcher::new();
    watcher.hear(OPENING);
    watcher.handler.closed(Ending::StoppedByUser, watcher.now);
    let mut bytes = std::fs::read(&watcher.recordings()[0]).unwrap();
    bytes.truncate(bytes.len() - 5);
    std::fs::write(watcher.path("cut.zappy"), &bytes).unwrap();

    let original = Original::of_file(watcher.path("cut.zappy"));
    let copy = original.save_copy(&watcher.path("copy")).unwrap();
    assert_eq!(std::fs::read(copy).unwrap(), bytes);
}

/// Its drop lasts until the channel's sender is gone.
struct SlowToDrop(Receiver<()>);

impl Drop for SlowToDrop {
    fn drop(&mut self) {
        assert!(self.0.recv().is_err());
    }
}

#[test]
fn discarding_does_not_wait_for_the_drop() {
    let mut background = Background::default();
    let (release, receiver) = channel();
    background.discard(SlowToDrop(receiver));
    assert!(background.is_discarding());
    drop(release);
}

/// Keeps what the visitors of a web page would get in a file.
struct FilePublisher(PathBuf);

impl sources::Publisher for FilePublisher {
    fn begin_game(&self) -> Box<dyn std::io::Write + Send> {
        Box::new(std::fs::File::create(&self.0).unwrap())
    }
}

#[test]
fn a_live_games_transcripts_are_recorded_and_reach_visitors_only_if_asked() {
    for is_asked in [false, true] {
        let mut watcher = Watcher::new();
        let public = watcher.path("public.zappy");
        watcher.handler.expect_bots();
        watcher.handler.publish_to(FilePublisher(public.clone()));
        if is_asked {
            watcher.handler.publish_transcripts();
        }
        watcher.hear("WELCOME\nmsz 5 5");
        watcher.handler.overheard(b"1 > secret", Duration::ZERO);
        watcher
            .handler
            .closed(Ending::StoppedByUser, Duration::ZERO);

        let own = text_of(&watcher.recordings()[0]);
        assert!(own.starts_with("zappy-recording 4 ") && own.contains("b 1 > secret"));
        assert_eq!(text_of(&public).contains("secret"), is_asked);
    }
}
