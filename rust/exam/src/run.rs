//! Plays the scenes in turn, and plays one again while a check of it is not settled.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalogue::Kind;
use crate::findings::{self, Sightings};
use crate::scenes::{SCENES, Scene};
use crate::stage::{Learnt, Stage, Verdict};
use crate::step::Stop;
use crate::{Check, Options, Outcome, Results, System, Target};

/// How many plays a check gets in which to pass or fail.
const MOST_PLAYS: u32 = 3;
/// In how many plays a check of [`Kind::Repeated`] must fail before the server is accused.
const FAILURES_TO_ACCUSE: u32 = 2;

/// Why an exam could not be held at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

/// How far an exam has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The name of the scene that is about to be played.
    pub scene: &'static str,
    /// About how many ticks the scenes before it take.
    pub ticks_done: u32,
    /// About how many ticks all the scenes take.
    pub ticks_in_all: u32,
    /// The server's time unit, once that is known.
    pub time_unit: Option<u32>,
    /// The outcomes so far.
    pub results: &'a Results,
}

/// Holds an exam, and calls `on_progress` before each scene.
///
/// The results are those of the chosen checks, and of any other that failed on the way to them.
pub fn run(
    system: &mut dyn System,
    options: &Options,
    mut on_progress: impl FnMut(Progress<'_>),
) -> Result<Results, Refusal> {
    let mut exam = Exam::new(options);
    let scenes: Vec<&Scene> = SCENES
        .iter()
        .filter(|scene| exam.has_work_in(scene))
        .collect();
    let ticks_in_all = scenes.iter().map(|scene| scene.ticks).sum();

    let mut ticks_done = 0;
    for scene in scenes {
        on_progress(Progress {
            scene: scene.name,
            ticks_done,
            ticks_in_all,
            time_unit: exam.learnt.time_unit,
            results: &exam.results,
        });
        exam.settle(scene, system)?;
        ticks_done += scene.ticks;
    }
    Ok(exam.conclude())
}

/// What is kept from one play to the next.
struct Exam<'a> {
    options: &'a Options,
    /// The chosen checks, and all that they need.
    wanted: BTreeSet<Check>,
    results: Results,
    learnt: Learnt,
    sightings: Sightings,
    /// In how many plays each check of [`Kind::Repeated`] has failed.
    failed_plays: BTreeMap<Check, u32>,
    /// In how many plays each check could not be prepared.
    unprepared_plays: BTreeMap<Check, u32>,
}

impl<'a> Exam<'a> {
    fn new(options: &'a Options) -> Self {
        let chosen = options.chosen_checks();
        // Every scene begins as these checks do, so their outcome decides how it can be played.
        let mut wanted = BTreeSet::new();
        Check::ObserverJoins.add_with_needs(&mut wanted);
        Check::JoinTold.add_with_needs(&mut wanted);
        for check in &chosen {
            check.add_with_needs(&mut wanted);
        }
        if findings::OF_ALL_SCENES
            .iter()
            .any(|check| chosen.contains(check))
        {
            wanted.extend(SCENES.iter().flat_map(|scene| scene.checks));
        }

        let mut results = Results::default();
        for &check in &wanted {
            let is_allowed = match check.kind() {
                Kind::Risky => options.is_risky,
                Kind::Long => options.is_long,
                Kind::Sure | Kind::Repeated => true,
            };
            if !is_allowed && let Some(flag) = check.flag() {
                results
                    .outcomes
                    .insert(check, Outcome::Skip(format!("run only with {flag}")));
            }
        }
        Self {
            options,
            wanted,
            results,
            learnt: Learnt::default(),
            sightings: Sightings::default(),
            failed_plays: BTreeMap::new(),
            unprepared_plays: BTreeMap::new(),
        }
    }

    fn is_open(&self, check: Check) -> bool {
        self.wanted.contains(&check) && !self.results.outcomes.contains_key(&check)
    }

    fn has_work_in(&self, scene: &Scene) -> bool {
        scene.checks.iter().any(|check| self.is_open(*check))
    }

    /// Plays a scene until each of its checks has an outcome.
    fn settle(&mut self, scene: &Scene, system: &mut dyn System) -> Result<(), Refusal> {
        loop {
            let due = self.due_checks(scene);
            if due.is_empty() {
                return Ok(());
            }
            self.play(scene, due, system)?;
        }
    }

    /// Skips the checks of a scene that cannot be run, and returns those for the next play.
    fn due_checks(&mut self, scene: &Scene) -> BTreeSet<Check> {
        let mut due = BTreeSet::new();
        for &check in scene.checks {
            if !self.is_open(check) {
                continue;
            }
            let obstacle = self.results.obstacle_to(check);
            if let Some(reason) = obstacle.or_else(|| self.learnt.server_gone.clone()) {
                self.results.outcomes.insert(check, Outcome::Skip(reason));
            } else {
                // What a check needs is run again, since that also makes the situation for it.
                check.add_with_needs(&mut due);
            }
        }
        due
    }

    fn play(
        &mut self,
        scene: &Scene,
        due: BTreeSet<Check>,
        system: &mut dyn System,
    ) -> Result<(), Refusal> {
        let mut stage = Stage::new(system, self.options, &self.results, &mut self.learnt, due);
        let ending = (scene.script)(&mut stage);
        let play = stage.finish(ending);
        if let Some(Stop::Refused(reason)) = &play.stop {
            return Err(Refusal(reason.clone()));
        }
        self.sightings.add(&play);

        let mut has_news = false;
        let mut stop = play.stop;
        for (check, verdict) in play.verdicts {
            if !self.results.outcomes.contains_key(&check) {
                has_news |= self.take_verdict(check, verdict);
            } else if matches!(verdict, Verdict::Failed(_)) {
                let reason = format!("`{check}` passed at first, and failed when it was repeated");
                stop = Some(Stop::Unprepared(reason));
            }
        }
        if !has_news {
            self.count_as_unprepared(scene, stop);
        }
        Ok(())
    }

    /// Takes in what one play says of a check. Returns whether that brings the exam any further.
    fn take_verdict(&mut self, check: Check, verdict: Verdict) -> bool {
        let outcome = match verdict {
            Verdict::Passed => Outcome::Pass,
            Verdict::NotApplicable(reason) => Outcome::Skip(reason),
            Verdict::Crashed(failure) => Outcome::Fail(failure),
            Verdict::Failed(failure) => {
                let plays = self.failed_plays.entry(check).or_default();
                *plays += 1;
                if check.kind() == Kind::Repeated && *plays < FAILURES_TO_ACCUSE {
                    return true;
                }
                Outcome::Fail(failure)
            }
            Verdict::Unprepared(reason) => {
                self.note_unprepared(check, &reason);
                return true;
            }
        };
        self.results.outcomes.insert(check, outcome);
        true
    }

    /// Counts a play that ended before it reached any open check against all of them.
    fn count_as_unprepared(&mut self, scene: &Scene, stop: Option<Stop>) {
        let reason = match stop {
            Some(Stop::Unprepared(reason) | Stop::ServerLost(reason)) => reason,
            Some(Stop::NotApplicable(reason)) => {
                for &check in scene.checks {
                    if self.is_open(check) {
                        self.results
                            .outcomes
                            .insert(check, Outcome::Skip(reason.clone()));
                    }
                }
                return;
            }
            _ => "what leads up to it did not work again".to_owned(),
        };
        for &check in scene.checks {
            if self.is_open(check) {
                self.note_unprepared(check, &reason);
            }
        }
    }

    fn note_unprepared(&mut self, check: Check, reason: &str) {
        let plays = self.unprepared_plays.entry(check).or_default();
        *plays += 1;
        if *plays >= MOST_PLAYS {
            let reason = format!("could not be set up: {reason}");
            self.results.outcomes.insert(check, Outcome::Skip(reason));
        }
    }

    fn conclude(mut self) -> Results {
        self.sightings.judge(&mut self.results);
        if self.options.target == Target::Running && self.results.has_passed(Check::Starts) {
            let reason = crate::scenes::NOT_STARTED_BY_US.to_owned();
            self.results
                .outcomes
                .insert(Check::Starts, Outcome::Skip(reason));
        }
        let chosen = self.options.chosen_checks();
        let wanted = self.wanted;
        self.results.outcomes.retain(|check, outcome| {
            let is_in_the_way = wanted.contains(check) || *check == Check::StaysUp;
            chosen.contains(check) || (is_in_the_way && matches!(outcome, Outcome::Fail(_)))
        });
        self.results
    }
}
