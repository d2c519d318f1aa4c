//! Which reply belongs to which command.

use transcript::{Activity, Fate};

use crate::follow_script;

/// Returns the lines that send a command so many times at a tick, with the mark of each.
fn sends(tick: u32, first_mark: char, later_mark: char, command: &str, count: usize) -> String {
    let later = format!("{tick} {later_mark} {command}\n").repeat(count - 1);
    format!("{tick} {first_mark} {command}\n{later}")
}

fn oks(count: u32) -> String {
    (1..=count)
        .map(|place| format!("{} < ok\n", 7 * place))
        .collect()
}

#[test]
fn replies_are_paired_in_order_past_all_that_answers_nothing() {
    let followed = follow_script(
        "0 > Look\n0 & Take food\n0 & Connect_nbr\n0 & Right\n3 < message 2, ok\n7 < [ player,,, ]\n\
         9 < eject: 1\n14 < ko\n14 < 3\n15 < Elevation underway\n315 < ko\n321 < ok\n",
    );
    let expected = [
        "Look: [ player,,, ]",
        "Take food: ko",
        "Connect_nbr: 3",
        "Right: ok",
    ];
    assert_eq!(followed.pairs(), expected);
    assert!(followed.findings(0).is_empty());

    let time = followed.bots[0].time_use;
    let ticks = [
        Activity::Looking,
        Activity::Refused,
        Activity::Rituals,
        Activity::Moving,
    ];
    assert_eq!(
        ticks.map(|activity| time.ticks(activity)),
        [7.0, 7.0, 300.0, 7.0]
    );
}

#[test]
fn commands_past_a_full_queue_are_dropped_or_run_as_each_server_has_it() {
    let cases = [
        // The reference drops separate writes, and runs one whole write.
        ('>', 10, 5),
        ('&', 15, 0),
        // The subject drops both, and some servers have no limit.
        ('&', 10, 5),
        ('>', 15, 0),
    ];
    for (mark, answered, dropped) in cases {
        let script = sends(0, '>', mark, "Forward", 15)
            + &oks(answered)
            + "300 > Look\n307 < [ player,,, ]\n";
        let followed = follow_script(&script);
        assert_eq!(
            followed.count_of(Fate::Dropped),
            dropped,
            "{mark} {answered}"
        );
        assert_eq!(followed.bots[0].dropped, dropped as u64);
        assert_eq!(followed.findings(0), ["queue-overflow x5"]);
        assert_eq!(followed.pairs()[15], "Look: [ player,,, ]");
    }
}

#[test]
fn a_bot_that_goes_on_after_an_overflow_has_its_later_commands_paired_rightly() {
    for mark in ['>', '&'] {
        let script = sends(0, '>', mark, "Forward", 12)
            + &oks(9)
            + "64 > Look\n64 > Left\n70 < ok\n77 < [ player,,, ]\n84 < ok\n";
        let pairs = follow_script(&script).pairs();
        let expected = [
            "Forward: ok",
            "Forward: dropped",
            "Forward: dropped",
            "Look: [ player,,, ]",
            "Left: ok",
        ];
        assert_eq!(pairs[9..], expected, "{mark}");
    }
}

#[test]
fn ten_commands_at_once_are_no_overflow_however_slow_the_server_is() {
    let followed = follow_script(&(sends(0, '>', '>', "Left", 10) + &"900 < ok\n".repeat(10)));
    assert_eq!(followed.count_of(Fate::Answered), 10);
    assert!(followed.findings(0).is_empty());
}

#[test]
fn an_incantation_is_refused_or_fails_or_waits_through_anothers_ritual() {
    let refused = follow_script("0 > Incantation\n0 < ko\n");
    assert_eq!(refused.findings(0), ["refused-ritual x1"]);

    let failed = follow_script("0 > Incantation\n0 < Elevation underway\n300 < ko\n");
    assert_eq!(failed.count_of(Fate::RitualFailed), 1);
    assert!(failed.findings(0).is_empty());

    // Two bots ask together. Both are told the same, and only what follows shows who began it.
    let ritual = "0 > Incantation\n0 < Elevation underway\n300 < Current level: 2\n";
    let pairs_with = |rest: &str| follow_script(&format!("{ritual}{rest}")).pairs();
    let began = "Incantation: Current level: 2";
    assert_eq!(pairs_with(""), [began]);
    assert_eq!(
        pairs_with("300 > Take food\n307 < ko\n"),
        [began, "Take food: ko"]
    );
    assert_eq!(
        pairs_with("300 > Incantation\n300 < ko\n"),
        [began, "Incantation: ko"]
    );
    assert_eq!(pairs_with("300 < ko\n"), ["Incantation: ko"]);
    assert_eq!(
        pairs_with("300 > Take food\n301 < ko\n307 < ok\n"),
        ["Incantation: ko", "Take food: ok"]
    );
}

#[test]
fn a_running_ritual_takes_no_place_in_the_queue() {
    let script = format!(
        "0 > Incantation\n0 < Elevation underway\n{}",
        sends(1, '>', '>', "Left", 10)
    );
    assert!(follow_script(&script).findings(0).is_empty());
}

#[test]
fn commands_that_wait_through_a_pause_are_not_taken_for_dropped() {
    let script = sends(0, '>', '&', "Left", 15) + &oks(10) + &"900 < ok\n".repeat(5);
    assert_eq!(follow_script(&script).count_of(Fate::Answered), 15);
}

#[test]
fn lines_after_a_refused_team_are_no_commands() {
    let script = "0 gui msz 9 9\n0 + 1\n0 > green\n0 & Left\n0 < ko\n0 > red\n0 < ko\n0 < 3\n0 < 9 9\n1 > Right\n8 < ok\n";
    let followed = crate::follow_whole_script(script);
    assert_eq!(followed.pairs().last().unwrap(), "Right: ok");
    assert!(followed.bots[0].has_named("red") && followed.findings(0).is_empty());
}

#[test]
fn a_garbled_or_stray_reply_does_not_shift_the_later_ones() {
    let followed = follow_script(
        "0 > Look\n0 > Inventory\n0 > Left\n7 < [player;gold]\n9 < hello\n15 < ok\n16 > Look\n17 < ko\n23 < [ player,,, ]\n",
    );
    assert_eq!(
        followed.pairs(),
        [
            "Look: [player;gold]",
            "Inventory: hello",
            "Left: ok",
            "Look: [ player,,, ]"
        ]
    );
}

#[test]
fn a_reply_that_is_left_out_does_not_shift_the_later_ones() {
    let followed = follow_script("0 > Inventory\n0 > Left\n8 < ok\n");
    assert_eq!(followed.pairs(), ["Inventory: unanswered", "Left: ok"]);
    assert_eq!(followed.bots[0].dropped, 0);
}
