//! Elo ratings that fit all results at once, by the Bradley-Terry model.

/// A team that is rated this much higher takes ten points for each one of its opponent's.
const TENFOLD_RATING: f64 = 400.0;

/// The fit stops when no strength changes by more than this share, or after so many steps.
const TOLERANCE: f64 = 1e-7;
const MOST_STEPS: usize = 2000;

/// What two teams, given by their places in a list, took from their games against each other.
pub(crate) struct Meeting {
    pub teams: [usize; 2],
    pub points: [f64; 2],
}

/// Returns a rating for each team. Their mean is 0. Every team must be in a meeting.
pub(crate) fn ratings(teams: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![1.0; teams];
    for _ in 0..MOST_STEPS {
        if improve(&mut strengths, meetings) < TOLERANCE {
            break;
        }
    }
    let rating = |strength: &f64| TENFOLD_RATING * strength.log10();
    let mean = strengths.iter().map(rating).sum::<f64>() / teams as f64;
    strengths
        .iter()
        .map(|strength| rating(strength) - mean)
        .collect()
}

/// Moves each strength towards the one at which the team would be expected to take the points that
/// it took. Returns the largest change, as a share.
fn improve(strengths: &mut [f64], meetings: &[Meeting]) -> f64 {
    let mut taken = vec![0.0; strengths.len()];
    let mut expected = vec![0.0; strengths.len()];
    for meeting in meetings {
        // One draw is added, or a team that won every game would be infinitely strong.
        let points = meeting.points.map(|points| points + 0.5);
        let games: f64 = points.iter().sum();
        let both_strengths: f64 = meeting.teams.iter().map(|team| strengths[*team]).sum();
        for (team, points) in meeting.teams.into_iter().zip(points) {
            taken[team] += points;
            expected[team] += games * strengths[team] / both_strengths;
        }
    }

    let mut largest_change: f64 = 0.0;
    for (team, strength) in strengths.iter_mut().enumerate() {
        let factor = taken[team] / expected[team];
        *strength *= factor;
        largest_change = largest_change.max((factor - 1.0).abs());
    }
    largest_change
}
