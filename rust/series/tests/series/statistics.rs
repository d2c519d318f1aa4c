//! Plays thousands of seeded series whose truth is known.

use fastrand::Rng;
use series::{PlayedGame, Summary};

use crate::{game, team};

const SERIES: usize = 2000;
/// The claimed 5%, and two standard errors of an estimate from that many series.
const MOST_ERRORS: f64 = 0.06;

/// How the two games on one seed depend on each other.
#[derive(Clone, Copy, Debug)]
enum Pairs {
    Independent,
    /// The map suits one bot, which wins both.
    SameWinner,
    /// The map suits one side, whichever bot has it.
    SameSide,
    /// A third of the games are drawn.
    OftenDrawn,
}

/// Returns a pair of games in which `new` takes the share `truth` of the points on average.
fn play_pair(random: &mut Rng, seed: u64, truth: f64, pairs: Pairs) -> [PlayedGame; 2] {
    let first_luck = random.f64();
    let second_luck = match pairs {
        Pairs::Independent | Pairs::OftenDrawn => random.f64(),
        Pairs::SameWinner => first_luck,
        Pairs::SameSide => 1.0 - first_luck,
    };
    let half_of_draws = match pairs {
        Pairs::OftenDrawn => (1.0 - truth).min(1.0 / 6.0),
        _ => 0.0,
    };
    [first_luck, second_luck].map(|luck| {
        let mut winner = None;
        if luck < truth - half_of_draws {
            winner = Some("new");
        } else if luck >= truth + half_of_draws {
            winner = Some("old");
        }
        game(Some(seed), vec![team("new"), team("old")], winner)
    })
}

fn covers(summary: &Summary, truth: f64) -> bool {
    let team = summary.teams.iter().find(|team| team.name == "new");
    let interval = team.unwrap().interval;
    (interval.low..=interval.high).contains(&truth)
}

fn share_of_misses(seeds: u64, truth: f64, pairs: Pairs) -> f64 {
    let mut random = Rng::with_seed(seeds);
    let mut misses = 0;
    for _ in 0..SERIES {
        let mut games = Vec::new();
        for seed in 0..seeds {
            games.extend(play_pair(&mut random, seed, truth, pairs));
        }
        misses += usize::from(!covers(&Summary::of(&games), truth));
    }
    misses as f64 / SERIES as f64
}

/// Looks at the summary after every pair, as a series that may stop early does.
fn play_until_settled(random: &mut Rng, most_seeds: u64, truth: f64) -> Summary {
    let mut games = Vec::new();
    for seed in 0..most_seeds {
        games.extend(play_pair(random, seed, truth, Pairs::Independent));
        if Summary::of(&games).is_settled {
            break;
        }
    }
    Summary::of(&games)
}

#[test]
fn the_interval_covers_the_truth_however_a_pairs_games_depend_on_each_other() {
    use Pairs::{Independent, OftenDrawn, SameSide, SameWinner};
    for pairs in [Independent, SameWinner, SameSide, OftenDrawn] {
        for seeds in [5, 20, 100] {
            for truth in [0.5, 0.65, 0.95] {
                let misses = share_of_misses(seeds, truth, pairs);
                println!("{pairs:?}, {seeds} seeds, {truth}: {misses}");
                assert!(
                    misses <= MOST_ERRORS,
                    "{pairs:?}, {seeds}, {truth}: {misses}"
                );
            }
        }
    }
}

#[test]
fn the_interval_is_no_wider_than_it_need_be() {
    assert!(share_of_misses(100, 0.5, Pairs::Independent) > 0.025);
}

#[test]
fn looking_after_every_pair_does_not_find_a_difference_between_equals() {
    let mut random = Rng::with_seed(1);
    let mut early_stops = 0;
    let mut verdicts = 0;
    for _ in 0..SERIES {
        let summary = play_until_settled(&mut random, 50, 0.5);
        early_stops += usize::from(summary.is_settled);
        verdicts += usize::from(summary.best.is_some());
    }
    println!("{early_stops} early stops, {verdicts} verdicts");
    assert!(early_stops as f64 / SERIES as f64 <= 0.005);
    assert!(verdicts as f64 / SERIES as f64 <= MOST_ERRORS);
}

#[test]
fn a_clear_difference_stops_the_series_early_and_its_interval_still_holds() {
    let mut random = Rng::with_seed(2);
    for truth in [0.7, 0.8, 0.9] {
        let series = SERIES / 2;
        let mut games = 0;
        let mut misses = 0;
        for _ in 0..series {
            let summary = play_until_settled(&mut random, 500, truth);
            assert_eq!(summary.verdict, "new beats old");
            games += summary.games;
            misses += usize::from(!covers(&summary, truth));
        }
        println!("{truth}: {} games, {misses} misses", games / series);
        assert!(games / series < 150);
        assert!(misses as f64 / series as f64 <= MOST_ERRORS);
    }
}

#[test]
fn among_many_equals_a_false_verdict_is_as_rare_as_between_two() {
    let names = ["a", "b", "c", "d"];
    let mut random = Rng::with_seed(3);
    let mut wrong_series = 0;
    for _ in 0..SERIES {
        let mut games = Vec::new();
        for (place, first) in names.iter().enumerate() {
            for second in &names[place + 1..] {
                for _ in 0..40 {
                    let winner = random.choice([*first, *second]);
                    games.push(game(None, vec![team(first), team(second)], winner));
                }
            }
        }
        let matchups = Summary::of(&games).matchups;
        wrong_series += usize::from(matchups.iter().any(|matchup| matchup.better.is_some()));
    }
    assert!(wrong_series as f64 / SERIES as f64 <= MOST_ERRORS);
}

#[test]
fn ratings_recover_the_strengths_of_teams_that_never_met() {
    // Each team takes three points in four from the next, which is 191 Elo.
    let mut games = Vec::new();
    for [stronger, weaker] in [["a", "b"], ["b", "c"]] {
        for number in 0..1000 {
            let winner = if number % 4 == 0 { weaker } else { stronger };
            games.push(game(None, vec![team(stronger), team(weaker)], Some(winner)));
        }
    }
    let summary = Summary::of(&games);
    let ratings: Vec<_> = summary
        .teams
        .iter()
        .map(|team| team.rating.round())
        .collect();
    assert_eq!(ratings, [191.0, 0.0, -191.0]);
    assert_eq!(summary.best, None);
}
