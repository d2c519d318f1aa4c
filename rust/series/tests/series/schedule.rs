use series::{Fixture, Schedule, Shard};

#[test]
fn every_two_teams_play_each_seed_from_both_sides() {
    let fixtures = Schedule::new(3, 12, 7).unwrap().fixtures(Shard::WHOLE);
    let sides: Vec<_> = fixtures.iter().map(|fixture| fixture.teams).collect();
    let round = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
    assert_eq!(sides, [round, round].concat());
    let seeds: Vec<_> = fixtures.iter().map(|fixture| fixture.seed).collect();
    assert_eq!(seeds, [[7; 6], [8; 6]].concat());
    assert!(Schedule::new(1, 12, 7).is_none());
}

#[test]
fn shards_hold_every_game_once_and_keep_pairs_together() {
    let schedule = Schedule::new(4, 101, 1).unwrap();
    let mut gathered = Vec::new();
    for number in 1..=7 {
        let fixtures = schedule.fixtures(format!("{number}/7").parse().unwrap());
        for pair in fixtures.chunks_exact(2) {
            assert_eq!(pair[0].seed, pair[1].seed);
            assert_eq!(pair[0].teams, [pair[1].teams[1], pair[1].teams[0]]);
        }
        gathered.extend(fixtures);
    }
    gathered.sort_by_key(|fixture| fixture.index);
    assert_eq!(gathered, schedule.fixtures(Shard::WHOLE));

    for wrong in ["0/4", "5/4", "1/0", "2", "a/b"] {
        assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
    }
}

#[test]
fn a_recordings_name_tells_its_seed() {
    let fixture = Schedule::new(2, 4, 41).unwrap().fixtures(Shard::WHOLE)[3];
    assert_eq!(fixture.file_stem(), "game-00004-seed-42");
    assert_eq!(Fixture::seed_in("game-00004-seed-42.zappy.gz"), Some(42));
    assert_eq!(Fixture::seed_in("final.zappy"), None);
}
