//! Streams that contradict themselves. Each test has a wrong stream, the line to blame, and the
//! right stream.
//!
//! Lines are parted by `|`. One that starts with `@TICK ` arrives then; without any, the log has no
//! clock.

use world::{Code, Findings, Referee, When, WorldState};

const OPENING: &str = "msz 10 12|sgt 100|tna A|tna B";

/// Player 1 walks onto the tile (2, 5) with 9 food, a linemate and a deraumere. The tile has 9
/// linemates.
const WALKER: &str =
    "pnw #1 2 7 1 1 A|pin #1 2 7 9 1 1 0 0 0 0|bct 2 5 0 9 0 0 0 0 0|ppo #1 2 6 1|ppo #1 2 5 1";

fn referee_after(lines: &str) -> Referee {
    let mut world = WorldState::default();
    let mut referee = Referee::default();
    let mut when = When::Estimated;
    if lines.contains('@') {
        when = When::Tick(0.0);
    }
    for mut line in lines.split('|') {
        if let Some(timed) = line.strip_prefix('@') {
            let (tick, text) = timed.split_once(' ').unwrap();
            when = When::Tick(tick.parse().unwrap());
            line = text;
        }
        referee.apply(&mut world, line.as_bytes(), when, &mut ());
    }
    referee
}

fn findings_of(lines: &str) -> Findings {
    referee_after(lines).into_findings()
}

/// Asserts that the stream gets `code`, with the number and the text of the line `culprit`.
#[track_caller]
fn assert_blames(lines: &str, code: Code, culprit: &str) {
    let findings = findings_of(lines);
    let Some(finding) = findings.get(code) else {
        panic!("no {code} among {:?}", findings.sorted());
    };
    assert_eq!(finding.text, culprit);
    let numbered_line = lines.split('|').nth(finding.line as usize - 1).unwrap();
    assert!(numbered_line.ends_with(culprit), "{numbered_line}");
}

#[track_caller]
fn assert_clean(lines: &str) {
    let findings = findings_of(lines);
    assert!(findings.sorted().is_empty(), "{:?}", findings.sorted());
}

#[track_caller]
fn assert_innocent(lines: &str, code: Code) {
    assert_eq!(findings_of(lines).get(code), None);
}

/// Asserts that `right` is clean, and that it gets `code` once each pair in `edits` has been
/// replaced in it.
#[track_caller]
fn assert_edit_blames(right: &str, edits: &[[&str; 2]], code: Code, culprit: &str) {
    assert_clean(right);
    let mut wrong = right.to_owned();
    for [from, to] in edits {
        assert!(wrong.contains(from), "{from}");
        wrong = wrong.replace(from, to);
    }
    assert_blames(&wrong, code, culprit);
}

/// The walker takes six linemates.
fn takes() -> String {
    let mut lines = format!("{OPENING}|{WALKER}");
    for taken in 1..=6 {
        let held = 1 + taken;
        let left = 9 - taken;
        lines += &format!("|pgt #1 1|pin #1 2 5 9 {held} 1 0 0 0 0|bct 2 5 0 {left} 0 0 0 0 0");
    }
    lines
}

/// The walker drops its two stones.
fn drops() -> String {
    format!(
        "{OPENING}|{WALKER}|pdr #1 1|pin #1 2 5 9 0 1 0 0 0 0|bct 2 5 0 10 0 0 0 0 0\
         |pdr #1 2|pin #1 2 5 9 0 0 0 0 0 0|bct 2 5 0 10 1 0 0 0 0"
    )
}

/// Rewrites each line that starts with `verb`.
fn rewrite(lines: &str, verb: &str, change: impl Fn(Vec<&str>) -> Vec<&str>) -> String {
    let mut rewritten = Vec::new();
    for line in lines.split('|') {
        if line.starts_with(verb) {
            rewritten.push(change(line.split(' ').collect()).join(" "));
        } else {
            rewritten.push(line.to_owned());
        }
    }
    rewritten.join("|")
}

/// Swaps two words of each line that starts with `verb`.
fn swap(lines: &str, verb: &str, first: usize, second: usize) -> String {
    rewrite(lines, verb, |mut words| {
        words.swap(first, second);
        words
    })
}

/// A player turns on the spot for about this many ticks.
fn turns(player_and_tile: &str, ticks: usize) -> String {
    format!("|ppo {player_and_tile} 2|pbc #1 x|ppo {player_and_tile} 1|pbc #1 x")
        .repeat(ticks / 28 + 1)
}

/// Three players come out of the starting eggs.
fn hatchings() -> String {
    format!(
        "{OPENING}|enw #4 #-1 2 3|enw #5 #-1 4 6|enw #6 #-1 7 1|pnw #1 2 3 1 1 A|ebo #4|ppo #1 2 2 1\
         |pnw #2 4 6 1 1 A|ebo #5|ppo #2 4 5 1|pnw #3 7 1 1 1 B|ebo #6|ppo #3 7 0 1"
    )
}

/// The walker lays three eggs.
fn forks() -> String {
    let wait = turns("#1 2 5", 56);
    format!(
        "{OPENING}|{WALKER}{wait}|pfk #1|enw #7 #1 2 5{wait}|pfk #1|enw #8 #1 2 5{wait}|pfk #1|enw #9 #1 2 5{wait}"
    )
}

/// The walker and a second player rise from level 2, with the stones that the subject asks for.
fn ritual() -> String {
    format!(
        "{OPENING}|pnw #1 2 6 1 2 A|pnw #2 2 5 3 2 A|ppo #1 2 5 1|bct 2 5 0 1 1 1 0 0 0\
         |pic 2 5 2 #1 #2|plv #1 3|plv #2 3|pie 2 5 1|bct 2 5 0 0 0 0 0 0 0"
    )
}

/// Three players rise from level 1, one after the other.
fn three_rituals() -> String {
    let mut lines = OPENING.to_owned();
    for id in 1..=3 {
        let start = id * 1000;
        let end = start + 300;
        lines += &format!(
            "|@{start} pnw #{id} {id} 8 1 1 A|ppo #{id} {id} 7 1|bct {id} 7 0 1 0 0 0 0 0|pic {id} 7 1 #{id}\
             |@{end} plv #{id} 2|pie {id} 7 1|bct {id} 7 0 0 0 0 0 0 0"
        );
    }
    lines
}

#[test]
fn teams_without_a_newline() {
    for glued in [
        "tna redtna blue",
        "tna redtna bluesgt 100",
        "tna redmsz 10 12",
    ] {
        assert_blames(&format!("msz 10 12|{glued}"), Code::GluedText, glued);
    }
    let join = "pnw #1 2 2 1 1 Aebo #3";
    assert_blames(&format!("{OPENING}|{join}"), Code::GluedText, join);
    assert_clean("msz 10 12|tna red team 1|tna the tna club|pnw #1 2 2 1 1 red team 1");
}

#[test]
fn teams_on_one_line() {
    let right = "msz 10 12|tna red|tna blue|pnw #1 2 2 1 1 red";
    assert_edit_blames(
        right,
        &[["red|tna", "red"]],
        Code::TeamsOnOneLine,
        "tna red blue",
    );
    assert_clean("msz 10 12|tna red team|tna red|pnw #1 2 2 1 1 red");
}

#[test]
fn map_sides_or_tile_coordinates_swapped() {
    let mut right = "msz 2 3|tna A".to_owned();
    for tile in ["0 0", "1 0", "0 1", "1 1", "0 2", "1 2"] {
        right += &format!("|bct {tile} 0 0 0 0 0 0 0");
    }
    assert_blames(&swap(&right, "msz", 1, 2), Code::MapSidesSwapped, "msz 3 2");
    right += "|pnw #1 0 2 1 1 A";
    assert_edit_blames(
        &right,
        &[["msz 2 3", "msz 3 2"]],
        Code::MapSidesSwapped,
        "msz 3 2",
    );

    let tiles_swapped = swap(&right, "bct", 1, 2);
    assert_blames(
        &tiles_swapped,
        Code::CoordinatesSwapped,
        "bct 2 0 0 0 0 0 0 0 0",
    );
    assert_innocent(&tiles_swapped, Code::MapSidesSwapped);
}

#[test]
fn coordinates_swapped_in_each_message() {
    let code = Code::CoordinatesSwapped;
    assert_blames(
        &swap(&takes(), "pin", 2, 3),
        code,
        "pin #1 5 2 9 2 1 0 0 0 0",
    );
    assert_blames(&swap(&takes(), "bct", 1, 2), code, "bct 5 2 0 8 0 0 0 0 0");
    assert_blames(&swap(&forks(), "enw", 3, 4), code, "enw #7 #1 5 2");
    assert_blames(&swap(&ritual(), "pic", 1, 2), code, "pic 5 2 2 #1 #2");
    assert_blames(&swap(&three_rituals(), "pie", 1, 2), code, "pie 7 1 1");
    assert_blames(&swap(&hatchings(), "pnw", 2, 3), code, "pnw #2 6 4 1 1 A");
}

#[test]
fn ppo_is_blamed_when_its_own_steps_are_mirrored() {
    let right = format!(
        "{OPENING}|pnw #1 1 8 1 1 A|ppo #1 1 7 1|ppo #1 1 6 1|ppo #1 1 5 1|ppo #1 1 4 1|pic 1 4 1 #1"
    );
    assert_clean(&right);
    assert_blames(
        &swap(&right, "ppo", 2, 3),
        Code::CoordinatesSwapped,
        "ppo #1 6 1 1",
    );
}

#[test]
fn level_and_orientation_swapped() {
    for next in ["plv #1 1", "ppo #1 2 3 3"] {
        assert_edit_blames(
            &format!("{OPENING}|pnw #1 2 2 3 1 A|{next}"),
            &[["3 1 A", "1 3 A"]],
            Code::LevelAndOrientationSwapped,
            "pnw #1 2 2 1 3 A",
        );
    }
    assert_clean(&format!("{OPENING}|pnw #1 2 2 1 3 A|plv #1 3|ppo #1 2 1 1"));
}

#[test]
fn inventory_is_the_tile() {
    let right = format!(
        "{OPENING}|bct 3 4 1 0 2 0 0 0 0|bct 3 3 0 3 0 0 1 0 0|pnw #1 3 4 1 1 A\
         |pin #1 3 4 9 0 0 0 0 0 0|ppo #1 3 3 1|pin #1 3 3 8 0 0 0 0 0 0"
    );
    let edits = [
        ["4 9 0 0 0 0", "4 1 0 2 0 0"],
        ["3 8 0 0 0 0", "3 0 3 0 0 1"],
    ];
    assert_edit_blames(
        &right,
        &edits,
        Code::InventoryIsTile,
        "pin #1 3 4 1 0 2 0 0 0 0",
    );
}

#[test]
fn tile_is_the_inventory() {
    let mut right = format!("{OPENING}|pnw #1 2 6 1 1 A|pin #1 2 6 20 0 0 0 0 0 0");
    let mut wrong = right.clone();
    for step in 1..=3 {
        let y = 6 - step;
        let food = 20 + step;
        let take = format!(
            "|bct 2 {y} 1 0 0 0 0 0 0|ppo #1 2 {y} 1|pgt #1 0|pin #1 2 {y} {food} 0 0 0 0 0 0"
        );
        right += &format!("{take}|bct 2 {y} 0 0 0 0 0 0 0");
        wrong += &format!("{take}|bct 2 {y} {food} 0 0 0 0 0 0");
    }
    assert_clean(&right);
    assert_blames(&wrong, Code::TileIsInventory, "bct 2 5 21 0 0 0 0 0 0");
    assert_innocent(&wrong, Code::InventoryIsTile);
}

#[test]
fn take_and_drop_swapped() {
    assert_edit_blames(
        &takes(),
        &[["pgt", "pdr"]],
        Code::TakeAndDropSwapped,
        "pdr #1 1",
    );
    assert_edit_blames(
        &drops(),
        &[["pdr", "pgt"]],
        Code::TakeAndDropSwapped,
        "pgt #1 1",
    );
}

#[test]
fn resources_numbered_from_one() {
    assert_edit_blames(
        &takes(),
        &[["pgt #1 1", "pgt #1 2"]],
        Code::WrongResource,
        "pgt #1 2",
    );
    assert_innocent(&takes().replace("pgt #1 1", "pgt #1 2"), Code::IdleTake);
}

#[test]
fn resources_in_another_order() {
    let code = Code::ResourceOrder;
    assert_blames(
        &swap(&takes(), "pin", 5, 7),
        code,
        "pin #1 2 5 9 0 1 2 0 0 0",
    );
    assert_blames(&swap(&takes(), "bct", 4, 6), code, "bct 2 5 0 0 0 8 0 0 0");
}

#[test]
fn an_update_that_never_shows_the_take() {
    let same_inventory = rewrite(&takes(), "pin", |mut words| {
        words[5] = "1";
        words
    });
    assert_blames(
        &same_inventory,
        Code::InventoryUnchanged,
        "pin #1 2 5 9 1 1 0 0 0 0",
    );
    let same_tile = rewrite(&takes(), "bct", |mut words| {
        words[4] = "9";
        words
    });
    assert_blames(&same_tile, Code::TileUnchanged, "bct 2 5 0 9 0 0 0 0 0");
}

#[test]
fn a_drop_of_what_is_not_held() {
    let wrong =
        format!("{OPENING}|{WALKER}|pdr #1 6|pin #1 2 5 9 1 1 0 0 0 0|bct 2 5 0 9 0 0 0 0 1");
    assert_blames(&wrong, Code::DropNotHeld, "pdr #1 6");
    let taken_untold = format!(
        "{OPENING}|{WALKER}|pgt #1 6|bct 2 5 0 9 0 0 0 0 0|pdr #1 6|bct 2 5 0 9 0 0 0 0 1|pin #1 2 5 9 1 1 0 0 0 0"
    );
    assert_innocent(&taken_untold, Code::DropNotHeld);
    assert_innocent(&taken_untold, Code::IdleTake);
}

#[test]
fn takes_and_drops_never_told() {
    assert_edit_blames(
        &takes(),
        &[["|pgt #1 1", ""]],
        Code::UntoldTake,
        "pin #1 2 5 9 2 1 0 0 0 0",
    );
    let edits = [["|pdr #1 1", ""], ["|pdr #1 2", ""]];
    assert_edit_blames(
        &drops(),
        &edits,
        Code::UntoldDrop,
        "pin #1 2 5 9 0 1 0 0 0 0",
    );
}

#[test]
fn a_take_of_food_that_hunger_hides_is_not_idle() {
    let start = format!("{OPENING}|{WALKER}|bct 2 5 1 0 0 0 0 0 0|@100 pgt #1 0");
    assert_clean(&format!(
        "{start}|bct 2 5 0 0 0 0 0 0 0|pin #1 2 5 9 1 1 0 0 0 0"
    ));
    assert_clean(&format!(
        "{start}|pin #1 2 5 9 1 1 0 0 0 0|bct 2 5 0 0 0 0 0 0 0"
    ));
    let from_bare_tile =
        format!("{OPENING}|{WALKER}|@1 pgt #1 0|bct 2 5 0 9 0 0 0 0 0|pin #1 2 5 9 1 1 0 0 0 0");
    assert_blames(&from_bare_tile, Code::IdleTake, "pgt #1 0");
}

#[test]
fn updates_may_come_before_their_take() {
    let mut lines = format!("{OPENING}|{WALKER}");
    for taken in 1..=3 {
        let held = 1 + taken;
        let left = 9 - taken;
        lines += &format!("|pin #1 2 5 9 {held} 1 0 0 0 0|pgt #1 1|bct 2 5 0 {left} 0 0 0 0 0");
    }
    assert_clean(&lines);
}

#[test]
fn ejects_never_told() {
    let mut right = format!("{OPENING}|pnw #1 2 5 2 1 A|pnw #2 2 5 1 1 B|pnw #3 6 11 1 1 B");
    for y in (0..11).rev() {
        right += &format!("|ppo #3 6 {y} 1");
    }
    for x in 3..=5 {
        right += &format!("|ppo #2 {x} 5 1|pex #1|ppo #1 {x} 5 2");
    }
    assert_edit_blames(
        &right,
        &[["|pex #1", ""]],
        Code::UntoldEject,
        "ppo #2 3 5 1",
    );
}

#[test]
fn half_a_fork_never_told() {
    assert_edit_blames(
        &forks(),
        &[["|pfk #1", ""]],
        Code::UntoldFork,
        "enw #7 #1 2 5",
    );
    let edits = [
        ["|enw #7 #1 2 5", ""],
        ["|enw #8 #1 2 5", ""],
        ["|enw #9 #1 2 5", ""],
    ];
    assert_edit_blames(&forks(), &edits, Code::UntoldEgg, "pfk #1");
    assert_clean(&format!("{OPENING}|{WALKER}|pfk #1"));
}

#[test]
fn an_egg_with_the_wrong_parent() {
    assert_blames(
        &swap(&forks(), "enw", 1, 2),
        Code::EggAndParentSwapped,
        "enw #1 #7 2 5",
    );
    assert_edit_blames(
        &forks(),
        &[["#8 #1", "#8 #3"]],
        Code::WrongParent,
        "enw #8 #3 2 5",
    );
}

#[test]
fn eggs_that_never_hatch() {
    let edits = [["|ebo #4", ""], ["|ebo #5", ""], ["|ebo #6", ""]];
    assert_edit_blames(
        &hatchings(),
        &edits,
        Code::UntoldHatching,
        "pnw #1 2 3 1 1 A",
    );
    // A late joiner is told of players who stand on the eggs that they laid.
    assert_clean(&format!(
        "{OPENING}|enw #4 #1 2 3|enw #5 #2 4 6|pnw #1 2 3 1 1 A|pnw #2 4 6 1 1 A"
    ));
}

#[test]
fn a_hatching_told_as_a_death() {
    assert_edit_blames(
        &hatchings(),
        &[["ebo", "edi"]],
        Code::HatchingAsDeath,
        "edi #4",
    );
    assert_innocent(&hatchings().replace("ebo", "edi"), Code::UntoldHatching);
}

#[test]
fn a_hatching_that_names_another_egg() {
    let spare_eggs = "tna B|enw #14 #-1 9 9|enw #15 #-1 9 9|enw #16 #-1 9 9";
    let right = hatchings().replace("tna B", spare_eggs);
    assert_edit_blames(
        &right,
        &[["ebo #", "ebo #1"]],
        Code::HatchingElsewhere,
        "ebo #14",
    );
}

#[test]
fn faults_that_the_state_notices_later_show_their_own_line() {
    let right = format!("{}|ppo #1 2 4 1", ritual());
    let edits = [["|plv #1 3|plv #2 3", ""]];
    assert_edit_blames(&right, &edits, Code::UntoldLevel, "pic 2 5 2 #1 #2");

    let right = format!("{OPENING}|pnw #1 2 2 1 1 A|pnw #2 2 2 2 1 B|pex #1|ppo #2 2 1 2");
    assert_edit_blames(
        &right,
        &[["pex #1", "pex #2"]],
        Code::EjectNamesVictim,
        "pex #2",
    );
}

#[test]
fn a_starved_player_that_never_dies() {
    let starving = "pin #2 7 7 0 0 0 0 0 0 0";
    let start = format!("{OPENING}|{WALKER}|pnw #2 7 7 1 1 B|{starving}");
    let right = format!(
        "{start}{}|pdi #2{}",
        turns("#1 2 5", 126),
        turns("#1 2 5", 900)
    );
    assert_edit_blames(&right, &[["|pdi #2", ""]], Code::UntoldDeath, starving);
    // The operator paused the game.
    assert_clean(&format!("{start}|@9000 ppo #1 2 4 1|@9007 ppo #1 2 3 1"));
}

#[test]
fn a_suspicion_is_reported_while_the_game_goes_on() {
    let lines = format!("{}{}", takes().replace("pgt", "pdr"), turns("#1 2 5", 500));
    let referee = referee_after(&lines);
    assert_eq!(
        referee
            .findings()
            .get(Code::TakeAndDropSwapped)
            .unwrap()
            .count,
        6
    );
    assert_eq!(
        referee
            .into_findings()
            .get(Code::TakeAndDropSwapped)
            .unwrap()
            .count,
        6
    );
}

#[test]
fn a_win_never_told() {
    let mut rise = OPENING.to_owned();
    for id in 1..=6 {
        rise += &format!("|pnw #{id} 2 5 1 7 A");
    }
    rise += "|pic 2 5 7 #1 #2 #3 #4 #5 #6";
    for id in 1..=6 {
        rise += &format!("|plv #{id} 8");
    }
    rise += "|pie 2 5 1";
    assert_clean(&rise);
    let right = format!("{rise}|seg A{}", turns("#1 2 5", 28));
    assert_edit_blames(&right, &[["|seg A", ""]], Code::UntoldWin, "plv #6 8");
}

#[test]
fn a_ritual_with_the_wrong_players() {
    let start = "pic 2 5 2 #1 #2";
    assert_edit_blames(
        &ritual(),
        &[["#2 2 5 3", "#2 8 8 3"]],
        Code::RitualPlayerElsewhere,
        start,
    );
    assert_edit_blames(
        &ritual(),
        &[["5 3 2 A", "5 3 1 A"]],
        Code::RitualMixedLevels,
        start,
    );
    let level_one = "pic 2 5 1 #1 #2";
    assert_edit_blames(
        &ritual(),
        &[[start, level_one]],
        Code::RitualWrongLevel,
        level_one,
    );
    let starter_only = "pic 2 5 2 #1";
    assert_edit_blames(
        &ritual(),
        &[[start, starter_only]],
        Code::RitualListIncomplete,
        starter_only,
    );
    assert_innocent(
        &ritual().replace(start, starter_only),
        Code::RitualWithoutPlayers,
    );
}

#[test]
fn a_ritual_with_no_start() {
    assert_edit_blames(
        &ritual(),
        &[["|pic 2 5 2 #1 #2", ""]],
        Code::ResultWithoutRitual,
        "pie 2 5 1",
    );
}

#[test]
fn a_missing_result_shows_the_start_of_its_ritual() {
    let right = format!("{}|@900 smg later", ritual());
    assert_edit_blames(
        &right,
        &[["|pie 2 5 1", ""]],
        Code::MissingResult,
        "pic 2 5 2 #1 #2",
    );
}

#[test]
fn a_result_that_the_levels_deny() {
    let code = Code::RitualResultReversed;
    assert_edit_blames(&ritual(), &[["pie 2 5 1", "pie 2 5 0"]], code, "pie 2 5 0");
    let failure = format!("{OPENING}|{WALKER}|pic 2 5 1 #1|@300 pie 2 5 0|plv #1 1");
    assert_edit_blames(
        &failure,
        &[["pie 2 5 0", "pie 2 5 1"]],
        Code::SuccessWithoutRise,
        "pie 2 5 1",
    );
}

#[test]
fn rituals_quicker_than_the_time_unit_allows() {
    assert_edit_blames(
        &three_rituals(),
        &[["300 plv", "030 plv"]],
        Code::RitualTooQuick,
        "pie 1 7 1",
    );
}

#[test]
fn stones_not_used_up() {
    let edits = [["7 0 0 0", "7 0 1 0"]];
    assert_edit_blames(
        &three_rituals(),
        &edits,
        Code::StonesKept,
        "bct 1 7 0 1 0 0 0 0 0",
    );
}

#[test]
fn level_two_needs_no_sibur_but_needs_the_rest() {
    assert_clean(&ritual().replace("0 1 1 1", "0 1 1 0"));
    let edits = [["0 1 1 1", "0 1 0 1"]];
    assert_edit_blames(
        &ritual(),
        &edits,
        Code::RitualWithoutStones,
        "pic 2 5 2 #1 #2",
    );
}

#[test]
fn stones_may_be_used_up_at_the_start() {
    let used_up = "bct 2 5 0 0 0 0 0 0 0";
    let start = "pic 2 5 2 #1 #2";
    assert_clean(&ritual().replace(start, &format!("{used_up}|{start}")));
    assert_clean(&ritual().replace(start, &format!("{start}|{used_up}")));
}
