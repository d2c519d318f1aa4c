//! What bots are found to do wrong, and what they are not.

use crate::games::{Knowledge, Mind, as_tapped, forager, play};
use crate::{follow, follow_script};

/// Returns the codes that are found in a bot that plays beside two that call.
fn codes_of(mind: Mind) -> Vec<String> {
    let caller: Mind =
        |knowledge, random| [vec!["Broadcast here"], forager(knowledge, random)].concat();
    let journal = play(&[mind, caller, caller], 5000, 3);
    let followed = follow(&as_tapped(&journal, 4.0));
    let findings = followed.bots.iter().flat_map(|bot| &bot.findings);
    findings.map(|finding| finding.code.to_string()).collect()
}

/// Turns by the latest sound, and then forages.
fn listen(
    knowledge: &mut Knowledge,
    to_left: &'static str,
    to_right: &'static str,
) -> Vec<&'static str> {
    let mut plan = match knowledge.heard.take() {
        Some(2..=4) => vec![to_left],
        Some(6..=8) => vec![to_right],
        _ => Vec::new(),
    };
    if knowledge.own_tile.contains("food") {
        plan.push("Take food");
    }
    plan.extend(["Forward", "Look"]);
    plan
}

#[test]
fn bots_that_play_well_get_no_finding() {
    assert_eq!(codes_of(forager), [""; 0]);
    let follower: Mind = |knowledge, _| listen(knowledge, "Left", "Right");
    assert!(!codes_of(follower).contains(&"misread-sound".to_owned()));
    let left_turner: Mind = |knowledge, _| listen(knowledge, "Left", "Left");
    assert!(!codes_of(left_turner).contains(&"misread-sound".to_owned()));
}

#[test]
fn each_planted_fault_is_found_and_nothing_else() {
    fn with(
        extra: &[&'static str],
        knowledge: &mut Knowledge,
        random: &mut fastrand::Rng,
    ) -> Vec<&'static str> {
        [forager(knowledge, random), extra.to_vec()].concat()
    }
    let faults: [(Mind, &str); 8] = [
        (
            |knowledge, random| with(&["forward"], knowledge, random),
            "unknown-command",
        ),
        (
            |knowledge, random| with(&["Right\r"], knowledge, random),
            "unknown-command",
        ),
        (
            |knowledge, random| with(&["Take fod"], knowledge, random),
            "bad-argument",
        ),
        (
            |knowledge, random| with(&["Broadcast a b"], knowledge, random),
            "bad-argument",
        ),
        (
            |knowledge, random| with(&["Set thystame"], knowledge, random),
            "repeated-refusal",
        ),
        (
            |knowledge, _| listen(knowledge, "Right", "Left"),
            "misread-sound",
        ),
        (|_, _| vec!["Forward"], "starved-near-food"),
        (|_, _| Vec::new(), "stalled"),
    ];
    for (mind, code) in faults {
        assert_eq!(codes_of(mind), [code]);
    }
}

#[test]
fn a_stall_is_dated_from_the_last_command_and_is_taken_back_if_the_bot_goes_on() {
    let silence = "10 > Left\n17 < ok\n900 gui pin #0 5 5 1 0 0 0 0 0 0\n950 < message 1, a\n";
    let stalled = follow_script(silence);
    assert_eq!(stalled.findings(0), ["stalled x1"]);
    assert_eq!(stalled.bots[0].findings[0].tick, 10.0);
    assert!(
        follow_script(&format!("{silence}960 > Left\n"))
            .findings(0)
            .is_empty()
    );

    let well_fed = follow_script("900 gui pin #0 5 5 9 0 0 0 0 0 0\n950 < message 1, a\n");
    assert!(well_fed.findings(0).is_empty());
}

#[test]
fn a_death_is_blamed_on_what_the_bot_was_doing() {
    let food = "0 gui bct 5 6 1 0 0 0 0 0 0\n";
    let death = "200 gui pdi #0\n200 < dead\n";
    let found = |before: &str| follow_script(&format!("{food}{before}{death}")).findings(0);
    assert_eq!(found("100 > Left\n107 < ok\n"), ["starved-near-food x1"]);
    assert_eq!(
        found("100 < Elevation underway\n"),
        ["starved-in-ritual x1"]
    );
    // It has given its food to its team.
    assert!(found("100 > Set food\n107 < ok\n").is_empty());
    assert!(found("100 - bot\n").is_empty());
}

#[test]
fn a_broadcast_of_two_words_is_no_mistake_where_the_server_takes_it() {
    assert!(
        follow_script("0 > Broadcast a b\n7 < ok\n")
            .findings(0)
            .is_empty()
    );
}

#[test]
fn a_missing_newline_is_found() {
    assert_eq!(
        follow_script("90 < dead\n90 ~ Look\n90 - server\n").findings(0),
        ["missing-newline x1"]
    );
}
