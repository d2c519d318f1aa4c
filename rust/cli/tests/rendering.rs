//! The command's half of `render`. A script stands in for the engine, and sends it prepared frames.

#![cfg(target_os = "linux")]

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use launch::{Launch, RenderCamera, Report, Source};
use tempfile::TempDir;

const GAME: &str = "msz 2 1\ntna A\n";

/// It keeps its launch and the file that it was to open, and then prints the prepared frames.
const ENGINE: &str = r#"printf %s "$ZAPPY_LAUNCH" >launch.json
for copy in "$TMPDIR"/.tmp*/input; do [ -f "$copy" ] && cat "$copy" >seen.log; done
exec cat frames"#;

/// Like Xvfb 1.20, it refuses a delay after `-terminate`.
const OLD_XVFB: &str = r#"case "$*" in *"-terminate "[0-9]*) exit 1 ;; esac
echo 77
exec sleep 60"#;

/// A folder that holds the command, its stand-ins and a game.
struct Desk {
    folder: TempDir,
}

struct Outcome {
    status: i32,
    errors: String,
}

impl Desk {
    /// `ending` is what the engine reports after the frames.
    fn new(frames: &[&[u8]], ending: Option<Report>) -> Self {
        // A hard link needs the same disk as the command, which looks for the engine beside itself.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let desk = Self { folder };
        fs::hard_link(env!("CARGO_BIN_EXE_zappy_gui"), desk.path("zappy_gui")).unwrap();
        desk.add_program("zappy_gui.x86_64", ENGINE);
        desk.add_program("zappy_gui.arm64", ENGINE);
        desk.add_program("Xvfb", OLD_XVFB);
        fs::write(desk.path("game.log"), GAME).unwrap();
        fs::create_dir(desk.path("out")).unwrap();
        fs::create_dir(desk.path("tmp")).unwrap();

        let mut printed = b"a line of the engine's own\nand half of one".to_vec();
        for frame in frames {
            Report::send_frame(frame, 0.5, &mut printed).unwrap();
        }
        if let Some(ending) = ending {
            ending.send(&mut printed).unwrap();
        }
        fs::write(desk.path("frames"), printed).unwrap();
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn add_program(&self, name: &str, script: &str) {
        // A child writes it. A file that this process had open for writing could be inherited by
        // another test's child, and would then be too busy to run.
        let text = format!("#!/bin/sh\n{script}\n");
        let written = Command::new("sh")
            .args(["-c", r#"printf %s "$1" >"$2""#, "sh", &text])
            .arg(self.path(name))
            .status();
        assert!(written.unwrap().success());
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn run(&self, shell_line: impl AsRef<OsStr>) -> Outcome {
        let own_path = std::env::var("PATH").unwrap();
        let output = Command::new("bash")
            .arg("-c")
            .arg(shell_line)
            .current_dir(&self.folder)
            .env(
                "PATH",
                format!("{}:{own_path}", self.folder.path().display()),
            )
            .env("TMPDIR", self.path("tmp"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            errors: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    fn succeed(&self, shell_line: impl AsRef<OsStr>) {
        let outcome = self.run(shell_line);
        assert_eq!(outcome.status, 0, "{}", outcome.errors);
    }

    /// Checks that the command fails with a cause, and leaves no file behind.
    #[track_caller]
    fn fail(&self, shell_line: &str, cause: &str) {
        let outcome = self.run(shell_line);
        assert_eq!(outcome.status, 84, "{}", outcome.errors);
        assert!(outcome.errors.contains(cause), "{}", outcome.errors);
        assert_eq!(self.path("out").read_dir().unwrap().count(), 0);
        assert_eq!(self.path("tmp").read_dir().unwrap().count(), 0);
    }
}

fn word_at(bytes: &[u8], offset: usize) -> usize {
    u32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap()) as usize
}

fn offset_of(bytes: &[u8], name: &[u8; 4]) -> usize {
    bytes.windows(4).position(|window| window == name).unwrap()
}

#[test]
fn any_name_will_do_for_the_output_and_its_folder() {
    let picture = b"a picture\nzappy-report \"Done\"\n";
    let desk = Desk::new(&[picture], Some(Report::Done));
    for name in [b"a%20b".as_slice(), b"a\\b", b"caf\xe9"] {
        let line = [
            b"name='",
            name,
            br#"'; mkdir "$name"; zappy_gui render game.log -o "$name/$name.png""#,
        ];
        desk.succeed(OsStr::from_bytes(&line.concat()));
        let name = Path::new(OsStr::from_bytes(name));
        let output = desk.path(name).join(name.with_extension("png"));
        assert_eq!(fs::read(output).unwrap(), picture);
        assert_eq!(desk.path(name).read_dir().unwrap().count(), 1);
    }
}

#[test]
fn the_camera_and_the_presentation_reach_the_engine() {
    let desk = Desk::new(&[b"a picture"], Some(Report::Done));
    let mistake = "a camera is overview, director, repeated, torus, a player's id";
    desk.fail(
        "zappy_gui render game.log -o out/a.png --camera red",
        mistake,
    );

    for (options, camera) in [
        ("", RenderCamera::Overview),
        ("--present", RenderCamera::Director),
        ("--camera torus", RenderCamera::Torus),
        ("--camera repeated", RenderCamera::Repeated),
        ("--camera eyes:12", RenderCamera::Eyes(12)),
        ("--present --camera overview", RenderCamera::Overview),
        ("--camera '#12'", RenderCamera::Player(12)),
    ] {
        desk.succeed(format!(
            "zappy_gui render game.log -o out/a.png --force {options}"
        ));
        let json = fs::read(desk.path("launch.json")).unwrap();
        let launch: Launch = serde_json::from_slice(&json).unwrap();
        assert_eq!(launch.present, options.contains("--present"));
        assert_eq!(launch.render.unwrap().camera, camera);
    }
}

#[test]
fn an_avi_holds_each_frame_where_its_index_says() {
    let frames: [&[u8]; 3] = [b"odd", b"even", b"the last"];
    let desk = Desk::new(&frames, Some(Report::Done));
    desk.add_program("ffmpeg", "exit 1");
    desk.succeed("zappy_gui render game.log -o out/a.avi --resolution 320x200");

    let avi = fs::read(desk.path("out/a.avi")).unwrap();
    assert_eq!(word_at(&avi, 4), avi.len() - 8);
    let header = offset_of(&avi, b"avih") + 8;
    assert_eq!(
        [16, 32, 36].map(|field| word_at(&avi, header + field)),
        [3, 320, 200]
    );

    let frames_list = offset_of(&avi, b"movi");
    let index = frames_list + word_at(&avi, frames_list - 4);
    assert_eq!(&avi[index..index + 4], b"idx1");
    for (number, frame) in frames.into_iter().enumerate() {
        let entry = index + 8 + 16 * number;
        let start = frames_list + word_at(&avi, entry + 8) + 8;
        assert_eq!(&avi[start..start + word_at(&avi, entry + 12)], frame);
    }
}

#[test]
fn a_write_that_fails_is_a_failure_and_spares_the_old_file() {
    // Past this limit on a file's size, a write fails as it does on a full disk.
    let small_disk = "trap '' XFSZ; ulimit -f 4; zappy_gui render game.log";
    for frame_bytes in [5_000, 100_000] {
        let desk = Desk::new(&[&vec![0; frame_bytes]], Some(Report::Done));
        desk.fail(
            &format!("{small_disk} -o out/a.png"),
            "out/a.png: File too large",
        );
        desk.fail(
            &format!("{small_disk} -o out/a.avi"),
            "out/a.avi: File too large",
        );

        fs::write(desk.path("old.png"), "old").unwrap();
        desk.fail(
            &format!("{small_disk} -o old.png --force"),
            "File too large",
        );
        assert_eq!(fs::read(desk.path("old.png")).unwrap(), b"old");
    }
}

#[test]
fn an_error_of_ffmpeg_is_a_failure_even_when_it_exits_with_0() {
    let desk = Desk::new(&[&vec![0; 200_000]], Some(Report::Done));
    let complaint = "echo '[mp4 @ 0x1] [error] No space left on device' >&2";
    for script in [
        format!("cat >/dev/null; {complaint}"),
        format!("{complaint}; exit 1"),
    ] {
        desk.add_program("ffmpeg", &script);
        desk.fail(
            "zappy_gui render game.log -o out/a.mp4",
            "ffmpeg failed: No space left",
        );
        desk.fail(
            "zappy_gui render game.log -o out/a.gif",
            "ffmpeg failed: No space left",
        );
    }
}

#[test]
fn frames_reach_ffmpeg_through_a_pipe() {
    let desk = Desk::new(&[b"one", b"two"], Some(Report::Done));
    desk.add_program(
        "ffmpeg",
        r#"for last; do :; done; [ "$1" = -version ] || cat >"${last#file:}""#,
    );
    desk.succeed("zappy_gui render game.log -o out/a.mp4");
    assert_eq!(fs::read(desk.path("out/a.mp4")).unwrap(), b"onetwo");
}

#[test]
fn an_engine_that_stops_early_leaves_no_file() {
    let command = "zappy_gui render game.log -o out/a.avi";
    Desk::new(&[b"one"], None).fail(command, "the engine stopped");
    Desk::new(&[b"one"], Some(Report::Failed("no luck".into()))).fail(command, "no luck");
}

#[test]
fn standard_input_and_pipes_are_rendered_from_a_copy() {
    for line in [
        "cat game.log | zappy_gui render - -o out/a.png",
        "zappy_gui render <(cat game.log) -o out/a.png --line 2",
        "zappy_gui render /dev/stdin -o out/a.png <game.log",
    ] {
        let desk = Desk::new(&[b"picture"], Some(Report::Done));
        desk.succeed(line);
        let launch: Launch =
            serde_json::from_slice(&fs::read(desk.path("launch.json")).unwrap()).unwrap();
        let Some(Source::File { path, .. }) = launch.source else {
            panic!("the engine was given no file");
        };
        assert!(Path::new(&path).starts_with(desk.path("tmp")));
        assert_eq!(fs::read_to_string(desk.path("seen.log")).unwrap(), GAME);
        assert!(!Path::new(&path).exists());
    }
    let desk = Desk::new(&[], None);
    desk.fail(
        "true | zappy_gui render - -o out/a.png",
        "zappy_gui: -: the file is empty",
    );
}

#[test]
fn a_stale_display_gets_one_line() {
    let desk = Desk::new(&[], None);
    for variable in [
        "DISPLAY=",
        "DISPLAY=:59876",
        "WAYLAND_DISPLAY=gone XDG_RUNTIME_DIR=$PWD",
    ] {
        desk.fail(
            &format!("{variable} zappy_gui game.log"),
            "no display to open a window on",
        );
    }
}

#[test]
fn a_long_grid_game_takes_little_memory() {
    let desk = Desk::new(&[], None);
    let changes = [r#"{"id":1}"#; 100].join(",");
    let step = format!("{{\"changes\":[{changes}]}}\n");
    fs::write(desk.path("long.json"), step.repeat(10_000)).unwrap();
    // A million changes take 150 MB when they are all in memory.
    desk.succeed("ulimit -v 80000; zappy_gui state long.json | grep -q '\"id\":1'");
}

#[test]
fn a_doubt_of_the_engine_has_the_file_checked_before_any_frame_is_taken() {
    let desk = Desk::new(&[b"picture"], Some(Report::Done));
    let mut printed = Vec::new();
    Report::FileInDoubt.send(&mut printed).unwrap();
    printed.extend(fs::read(desk.path("frames")).unwrap());
    fs::write(desk.path("frames"), printed).unwrap();

    let render = "zappy_gui render game.log -o out/a.png";
    desk.fail(
        &format!("{render} --line 3"),
        "there is no line 3: the last is 2",
    );
    desk.succeed(format!("{render} --line 2"));
}

#[test]
fn a_fault_of_the_file_is_named_in_place_of_the_failure_that_it_causes() {
    let desk = Desk::new(&[], Some(Report::Failed("no such player".to_owned())));
    let render = "zappy_gui render game.log -o out/a.png";
    desk.fail(&format!("{render} --line 2"), "no such player");
    desk.fail(&format!("{render} --line 3"), "there is no line 3");
    desk.fail(&format!("{render} --game 2"), "there is no game 2");
}
