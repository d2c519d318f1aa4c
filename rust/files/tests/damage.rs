//! Recordings that are damaged or cut off: what can be trusted is kept, and the rest is named.

mod common;

use std::io::Write;

use common::{Reading, read, try_read};
use files::{Channel, Header, Recorder};
use world::Ending;

/// A frame holds fewer of the test game's lines than this.
const LINES_IN_A_FRAME: usize = 1700;
const HEADER_OF_FORMAT_1: &str =
    "zappy-recording 1 {\"started\":\"2027-01-01T00:00:00Z\",\"server\":\"s\"}\n";

fn game(moves: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let start = ["WELCOME", "msz 30 30", "tna red", "pnw #1 0 0 1 1 red"];
    let mut lines = start.map(str::to_owned).to_vec();
    for _ in 0..moves {
        let x = random.u8(..30);
        let y = random.u8(..30);
        lines.push(format!("ppo #1 {x} {y} {}", random.u8(1..=4)));
    }
    lines.push("seg red".to_owned());
    lines
}

fn record(lines: &[String], ending: Option<Ending>) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::new(&Header {
        bots: false,
        game: files::GameKind::Zappy,
        started: jiff::Timestamp::UNIX_EPOCH,
        server: "s".into(),
    });
    for (millis, line) in (0..).zip(lines) {
        recorder.add(millis, Channel::Received, line.as_bytes());
    }
    if let Some(ending) = ending {
        let millis = lines.len() as u64;
        recorder.add(millis, Channel::Ended, ending.to_string().as_bytes());
    }
    recorder.start(file.reopen().unwrap(), |error| panic!("{error}"));
    drop(recorder);
    std::fs::read(file.path()).unwrap()
}

fn record_in_format_1(lines: &[String]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(HEADER_OF_FORMAT_1.as_bytes()).unwrap();
    for (millis, line) in lines.iter().enumerate() {
        writeln!(encoder, "{millis} < {line}").unwrap();
    }
    encoder.finish().unwrap()
}

/// Returns where each frame ends.
fn frame_ends(recording: &[u8]) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut end = 0;
    while end < recording.len() {
        end += zstd::zstd_safe::find_frame_compressed_size(&recording[end..]).unwrap();
        ends.push(end);
    }
    ends
}

/// Returns every place near a frame's edge, and a sample of the others.
fn places_to_try(recording: &[u8]) -> Vec<usize> {
    let ends = frame_ends(recording);
    let is_near_an_edge = |place: usize| ends.iter().any(|end| end.abs_diff(place) < 16);
    (0..recording.len())
        .filter(|place| *place < 100 || place % 53 == 0 || is_near_an_edge(*place))
        .collect()
}

/// Checks that each line is the right one for its number or blank. Returns how many are not there.
#[track_caller]
fn count_lost(reading: &Reading, lines: &[String]) -> usize {
    assert!(reading.lines.len() <= lines.len());
    let mut kept = 0;
    for (got, expected) in reading.lines.iter().zip(lines) {
        if got == expected {
            kept += 1;
        } else {
            assert!(["", "msz 30 30"].contains(&got.as_str()), "{got}");
        }
    }
    lines.len() - kept
}

#[test]
fn a_recording_is_standard_zstd_and_reads_back_whole() {
    let lines = game(5000);
    let recording = record(&lines, Some(Ending::Won));
    let text = zstd::decode_all(&recording[..]).unwrap();
    assert!(text.starts_with(b"zappy-recording 2 {"));
    assert!(text.ends_with(b"5004 < seg red\n5005 # 5005 msz 30 30\n5005 ! won\n"));

    let repacked = zstd::encode_all(&text[..], 3).unwrap();
    let packed_twice = zstd::encode_all(&recording[..], 3).unwrap();
    for saved in [recording, text, repacked, packed_twice] {
        let reading = read(saved);
        assert_eq!(reading.lines, lines);
        assert_eq!(reading.ending, Some(Ending::Won));
        assert_eq!(reading.note, None);
    }
}

#[test]
fn small_frames_cost_little_room() {
    let lines = game(50_000);
    let size = record(&lines, None).len() as f64;
    assert!(size < 1.1 * record_in_format_1(&lines).len() as f64);
}

#[test]
fn a_flipped_bit_costs_one_frame_at_most_and_is_named() {
    let lines = game(5000);
    let recording = record(&lines, None);
    let mut random = fastrand::Rng::with_seed(2);
    for place in places_to_try(&recording) {
        let mut damaged = recording.clone();
        damaged[place] ^= 1 << random.u8(..8);
        let reading = read(damaged);
        let lost = count_lost(&reading, &lines);
        assert!(lost < LINES_IN_A_FRAME, "byte {place} costs {lost} lines");
        assert_eq!(reading.lines.len(), lines.len(), "byte {place}");
        assert!(reading.lines.contains(&"msz 30 30".to_owned()));
        if lost > 0 {
            let note = reading.note.unwrap();
            assert!(note.contains("are missing"), "byte {place}: {note}");
        }
    }
}

#[test]
fn a_stretch_that_is_zeroed_or_gone_never_gives_a_wrong_line() {
    let lines = game(12_000);
    let recording = record(&lines, None);
    let mut random = fastrand::Rng::with_seed(3);
    for start in (0..recording.len()).step_by(997) {
        let end = recording.len().min(start + random.usize(8..4096));
        let mut zeroed = recording.clone();
        zeroed[start..end].fill(0);
        let shortened = [&recording[..start], &recording[end..]].concat();
        for damaged in [zeroed, shortened] {
            let reading = read(damaged);
            assert!(count_lost(&reading, &lines) < 2 * LINES_IN_A_FRAME);
            assert!(reading.note.is_some(), "bytes {start} to {end}");
        }
    }
}

#[test]
fn a_recording_cut_anywhere_keeps_its_whole_frames_and_says_so() {
    let lines = game(5000);
    let recording = record(&lines, None);
    let ends = frame_ends(&recording);
    for cut in places_to_try(&recording) {
        let Some(whole) = ends.iter().rfind(|end| **end <= cut) else {
            assert!(try_read(recording[..cut].to_vec()).is_none_or(|got| got.lines.len() <= 1));
            continue;
        };
        let text = zstd::decode_all(&recording[..*whole]).unwrap();
        let count = text.iter().filter(|byte| **byte == b'<').count();
        let reading = read(recording[..cut].to_vec());
        assert_eq!(reading.lines, lines[..count]);
        let note = reading.note.unwrap();
        assert!(note.contains("cut off") && note.ends_with(&format!("after line {count}")));
    }
}

#[test]
fn the_note_gives_the_numbers_of_the_missing_lines() {
    let lines = game(5000);
    let mut recording = record(&lines, None);
    let in_third_frame = frame_ends(&recording)[1] + 100;
    recording[in_third_frame] ^= 0xff;
    let reading = read(recording);
    let first = reading.lines.iter().position(String::is_empty).unwrap() + 1;
    let last = reading.lines.iter().rposition(String::is_empty).unwrap() + 1;
    let expected = format!("lines {first} to {last} are missing");
    assert!(reading.note.unwrap().contains(&expected));
}

#[test]
fn a_damaged_last_byte_loses_no_line_in_either_format() {
    let lines = game(12_000);
    for mut recording in [record(&lines, None), record_in_format_1(&lines)] {
        *recording.last_mut().unwrap() ^= 1;
        let reading = read(recording);
        assert_eq!(reading.lines, lines);
        assert!(reading.note.unwrap().contains("damaged"));
    }
}

#[test]
fn format_1_gives_no_wrong_state_without_a_word_even_at_an_early_line() {
    let recording = record_in_format_1(&game(12_000));
    let intact = common::state_at(recording.clone(), 3000).unwrap();
    assert_eq!(intact.note, None);
    let mut noted = 0;
    for place in (0..recording.len()).step_by(211) {
        let mut damaged = recording.clone();
        damaged[place] ^= 0x80;
        if let Some(got) = common::state_at(damaged, 3000) {
            assert!(got.note.is_some() || got.world == intact.world);
            noted += usize::from(got.note.is_some());
        }
    }
    assert!(noted > 50, "{noted}");
}

#[test]
fn an_unreadable_line_or_header_in_the_text_costs_only_itself() {
    let reading = read(format!(
        "{HEADER_OF_FORMAT_1}0 < msz 3 3\n1 tna A\n2 < tna B\n"
    ));
    assert_eq!(reading.lines, ["msz 3 3", "tna B"]);
    assert!(reading.note.unwrap().contains("damaged after line 1"));

    let reading = read("zappy-recording 1 {\"sta\n0 < msz 3 3\n");
    assert_eq!(reading.lines, ["msz 3 3"]);
    assert!(reading.note.unwrap().contains("damaged"));
}

#[test]
fn an_absurd_count_of_missing_lines_is_not_made_up_for() {
    let reading = read(format!(
        "{HEADER_OF_FORMAT_1}0 < msz 3 3\n0 # 99999999999999\n2 < tna B\n2 !\n"
    ));
    assert_eq!(reading.lines, ["msz 3 3", "tna B"]);
    assert!(reading.note.unwrap().contains("line numbers may be off"));
}

#[test]
fn recordings_joined_by_cat_read_as_one() {
    let lines = game(2000);
    let reading = read(record(&lines, None).repeat(2));
    assert_eq!(reading.lines, [&lines[..], &lines[..]].concat());
    assert_eq!(reading.note, None);
}

#[test]
fn the_longest_lines_survive() {
    let mut random = fastrand::Rng::with_seed(4);
    let noise: String = (0..1 << 20).map(|_| random.alphanumeric()).collect();
    let lines = ["msz 3 3".to_owned(), noise, "tna A".to_owned()];
    let reading = read(record(&lines, None));
    assert!(reading.lines == lines && reading.note.is_none());
}
