//! Plain logs as people keep them: with prefixes, from terminals, compressed, and cut short.

mod common;

use std::io::Write;

use common::read;

const GAME: [&str; 5] = [
    "WELCOME",
    "msz 10 10",
    "tna A",
    "pnw #1 2 2 1 1 A",
    "pbc #1 [INFO] Received: pdi #1",
];

/// Returns the game with each line in a form, where `{}` is the line and `%` is its index.
fn logged(form: &str) -> String {
    let mut log = String::new();
    for (index, line) in GAME.iter().enumerate() {
        log += &form.replace('%', &index.to_string()).replace("{}", line);
        log.push('\n');
    }
    log
}

fn times_of(stamps: &[&str]) -> Vec<Option<u64>> {
    let lines: Vec<_> = stamps
        .iter()
        .map(|stamp| format!("{stamp} msz 5 5\n"))
        .collect();
    read(lines.concat()).times
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn timestamps_are_taken_off_and_used_as_the_clock() {
    for (form, step) in [
        ("[14:02:11.%20] {}", 100),
        ("[14:02:11.%20] {}\r", 100),
        ("[14:02:11:%20]{}", 100),
        ("2027-01-02T14:02:1%.120+01:00 {}", 1000),
        ("2027-01-02 14:02:11,%20 - gui - INFO - {}", 100),
        ("Jan 02 14:02:1% {}", 1000),
        ("Jan 02 14:02:1% pie zappy[4242]: {}", 1000),
        ("gui-1  | 2027-01-02T14:02:11.%23456789Z {}", 100),
        ("I0102 14:02:11.%23456 7f3a client.cpp:4%] << {}", 100),
        ("179876160% {}", 1000),
        ("1798761600.%23456 {}", 100),
        ("1798761600%23\t{}", 100),
        ("[   12.%45678] 127.0.0.1:4242 {}", 100),
        ("[1%0ms] {}", 10),
        (
            "\x1b[2m14:02:11.%20\x1b[0m \x1b[32mINFO\x1b[0m \x1b[1m{}\x1b[0m",
            100,
        ),
    ] {
        let reading = read(logged(form));
        assert_eq!(reading.lines, GAME, "{form}");
        assert_eq!(reading.times, [0, 1, 2, 3, 4].map(|n| Some(n * step)));
        assert_eq!(reading.note, None);
    }
}

#[test]
fn a_prefix_without_a_time_gives_no_clock() {
    for form in [
        "[INFO] Received: {}",
        "Received message: {}",
        "     %\t{}",
        "gui-1.2  | {}",
        "[127.0.0.1:4242] < {}",
        "recv \"{}\\n\"",
        "← [{}]",
        "\x1b[36m{}\x1b[0m",
    ] {
        let reading = read(logged(form));
        assert_eq!(reading.lines, GAME, "{form}");
        assert_eq!(reading.times, [None; 5], "{form}");
    }
}

#[test]
fn the_clock_runs_on_through_midnight_noon_and_the_end_of_summer_time() {
    for stamps in [
        ["Dec 31 23:59:59.5", "Jan  1 00:00:00", "Jan  1 00:00:00.5"],
        ["12:59:59.5 PM", "1:00:00.0 PM", "1:00:00.5 PM"],
    ] {
        assert_eq!(times_of(&stamps), [0, 500, 1000].map(Some));
    }
    let set_back = ["02:59:59.0", "02:00:00.0", "02:00:00.5"];
    assert_eq!(times_of(&set_back), [0, 0, 500].map(Some));
    let out_of_order = ["10:00:00.2", "10:00:00.1", "10:00:00.3"];
    assert_eq!(times_of(&out_of_order), [0, 0, 100].map(Some));
}

#[test]
fn stamps_in_whole_seconds_leave_the_lines_between_to_the_rules() {
    let times = times_of(&["10:00:00", "10:00:00", "10:00:02", "10:00:02"]);
    assert_eq!(times, [Some(0), None, Some(2000), None]);
}

#[test]
fn the_loggers_other_lines_keep_their_numbers_and_say_nothing() {
    let reading = read(
        "[INFO ] Handshake: WELCOME\n[INFO ] Sent: GRAPHIC\n[DEBUG] Received: msz 5 5\ntna A\n\
         [DEBUG] Sent: sst 20\n[WARN ] Received: suc\n[INFO ] Bye\n",
    );
    let expected = ["WELCOME", "", "msz 5 5", "tna A", "", "suc", ""];
    assert_eq!(reading.lines, expected);
    assert_eq!(reading.note, None);
}

#[test]
fn a_message_behind_another_prefix_is_left_out_with_a_word() {
    let reading = read("Received: msz 5 5\nPlayer 1 says: pdi #2\nPlayer 1 says: msz 9 9\n");
    assert_eq!(reading.lines, ["msz 5 5", "", ""]);
    assert!(
        reading
            .note
            .unwrap()
            .contains("2 in all, the first on line 2")
    );
}

#[test]
fn a_broadcast_never_forges_a_line() {
    let words = [
        "msz 9 9",
        "WELCOME",
        "x\rmsz 9 9",
        "\x1b[2K\r[10:00:00.0] msz 9 9",
        "[10:00:00.0] msz 9 9",
        "\"] msz 9 9",
    ];
    let forms = [
        "pbc #1 {}",
        "pbc 3f-a1 {}",
        "[10:00:00.0] pbc #1 {}",
        "[10:00:00.0] pbc 3f-a1 {}",
        "[10:00:00.0] client 4: Broadcast {}",
        "[10:00:00.0] to 5: message 3, {}",
    ];
    for start in ["", "msz 5 5\n", "[10:00:00.0] msz 5 5\n"] {
        for form in forms {
            for said in words {
                let log = format!("{start}{}\nend\n", form.replace("{}", said));
                let line = read(log.clone()).lines.swap_remove(start.lines().count());
                let message = protocol::parse(line.as_bytes()).map(|parsed| parsed.message);
                let is_harmless =
                    matches!(message, Err(_) | Ok(protocol::Message::Broadcast { .. }));
                assert!(is_harmless, "{log:?} gives {line:?}");
            }
        }
    }
}

#[test]
fn a_capture_by_script_keeps_each_greeting_and_drops_what_the_shell_prints() {
    let session = "\x1b[?2004hme$ nc host 1\r\n\x1b[?2004l\rWELCOME\r\nGRAPHIC\r\n\
        msz 5 5\r\nok\r\n^C\r\nme$ ls\r\nfiles\r\n";
    let reading = read(format!("{session}{session}\nScript done on Monday\n"));
    let game = [
        "",
        "WELCOME\r",
        "GRAPHIC\r",
        "msz 5 5\r",
        "ok\r",
        "",
        "",
        "",
    ];
    assert_eq!(reading.lines, [&game[..], &game, &["", ""]].concat());
}

#[test]
fn a_log_reads_the_same_however_it_is_compressed() {
    let text = logged("{}");
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let (first, second) = text.as_bytes().split_at(12);

    // `pzstd` puts a skippable frame, which holds the next frame's length, before each frame.
    let mut parallel = Vec::new();
    for part in [first, second] {
        let frame = zstd::encode_all(part, 1).unwrap();
        parallel.extend(b"\x50\x2a\x4d\x18\x04\0\0\0");
        parallel.extend((frame.len() as u32).to_le_bytes());
        parallel.extend(frame);
    }
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).unwrap();
    long.write_all(text.as_bytes()).unwrap();

    for saved in [
        gzip(text.as_bytes()),
        [gzip(first), gzip(second)].concat(),
        gzip(&utf16),
        zstd::encode_all(&utf16[..], 1).unwrap(),
        parallel,
        long.finish().unwrap(),
    ] {
        let reading = read(saved);
        assert_eq!(reading.lines, GAME);
        assert_eq!(reading.note, None);
    }
}

#[test]
fn a_gzipped_log_that_is_cut_or_damaged_says_so() {
    let whole = gzip(logged("{}").as_bytes());
    let cut = read(&whole[..whole.len() - 12]);
    assert_eq!(cut.lines, GAME[..4]);
    assert!(cut.note.unwrap().contains("cut off"));

    let mut damaged = whole;
    *damaged.last_mut().unwrap() ^= 1;
    let damaged = read(damaged);
    assert_eq!(damaged.lines, GAME);
    assert!(damaged.note.unwrap().contains("could not be verified"));
}

#[test]
fn a_last_line_that_is_surely_whole_counts_without_a_word() {
    for last in ["ppo #1 2 1 1", "plv #1 2", "pdi #1\r", "me$ "] {
        let reading = read(format!("msz 5 5\n{last}"));
        assert_eq!(reading.lines[1], last);
        assert_eq!(reading.note, None);
    }
}

#[test]
fn a_last_line_cut_anywhere_gets_a_word() {
    for prefix in ["", "[10:00:00.0] "] {
        for whole in [
            "pdi #12",
            "ppo #1 2 13 4",
            "pin #1 2 3 4 5 6 7 8 9 10",
            "pic 1 1 2 #1 #12",
            "sst 100",
            "seg red",
        ] {
            for cut in 1..whole.len() {
                let reading = read(format!("{prefix}msz 5 5\n{prefix}{}", &whole[..cut]));
                assert!(reading.note.unwrap().contains("cut short"));
            }
        }
    }
    // A message that lacks a field is left out, and one that may be whole counts.
    assert_eq!(read("msz 5 5\nppo #1 2 1").lines[1], "");
    assert_eq!(read("msz 5 5\npdi #1").lines[1], "pdi #1");
}
