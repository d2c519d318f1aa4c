//! The scenes, in the order in which they are played. Each is a script that reads from top to bottom.
//!
//! To add a check, give it a row in `catalogue.rs`, run it in a script with
//! [`Stage::check`], and list it with its scene here, after all that it needs.

mod edges;
mod eggs;
mod ejecting;
mod handling;
mod hunger;
mod joining;
mod looking;
mod moving;
mod program;
mod requests;
mod ritual_steps;
mod rituals;
mod sound;
mod stones;
mod timing;
mod wire;

use crate::Check::{self, *};
use crate::stage::Stage;
use crate::step::Step;

/// Why the checks of the server's program are skipped when the user has started it.
pub(crate) const NOT_STARTED_BY_US: &str = "the exam did not start the server";

/// A script, and the checks that it runs.
pub(crate) struct Scene {
    pub name: &'static str,
    /// About how many ticks a play takes, for the progress bar.
    pub ticks: u32,
    pub script: fn(&mut Stage<'_>) -> Step,
    pub checks: &'static [Check],
}

const fn scene(
    name: &'static str,
    ticks: u32,
    script: fn(&mut Stage<'_>) -> Step,
    checks: &'static [Check],
) -> Scene {
    Scene {
        name,
        ticks,
        script,
        checks,
    }
}

/// All the scenes. Those that may leave a running server unusable come last.
#[rustfmt::skip]
pub(crate) const SCENES: &[Scene] = &[
    scene("first contact", 60, joining::first_contact, &[Starts, Greeting, ObserverJoins, FlagSize, FlagTeams, FlagFrequency, Densities]),
    scene("joining", 30, joining::joining, &[JoinReply, JoinTold, JoinEgg, Slots, ConnectNbr, UnknownTeam]),
    scene("first commands", 50, handling::first_commands, &[Inventory, StartingInventory, Look, LookSize, UnknownCommand, Disconnection]),
    scene("an observer's requests", 100, requests::requests, &[Requests, RequestsInOne, UnknownRequest]),
    scene("turning and walking", 130, moving::turning_and_walking, &[Right, Left, Forward, Orientation]),
    scene("walking off the map", 110, edges::walking_off, &[Wrap]),
    scene("dropping and taking", 130, handling::dropping_and_taking, &[Set, SetTold, LookOwnTile, RightPlayer, SetRefused, Take, TakeTold, TakeRefused, UnknownResource]),
    scene("broadcasting", 30, sound::broadcasting, &[Broadcast, BroadcastTold, BroadcastWords, BroadcastLong]),
    scene("laying an egg", 50, eggs::laying, &[Fork, ForkTold, ForkSlot]),
    scene("ejecting", 210, ejecting::ejecting, &[Eject, EjectTold, EjectMessage, EjectDirection, EjectAlone, EjectEggs]),
    scene("the cost of each command", 300, timing::costs, &[Clock, CostInventory, CostConnectNbr, CostRight, CostLeft, CostForward, CostLook, CostBroadcast, CostSet, CostTake, CostEject, CostFork]),
    scene("looking round", 160, looking::looking_round, &[LookOrder, LookPlayers]),
    scene("sound from all sides", 300, sound::from_all_sides, &[SoundSameTile, SoundDirections, SoundFacing]),
    scene("across the edge", 220, edges::across, &[EjectEdge, SoundEdge, LookEdge]),
    scene("the six stones", 350, stones::six_stones, &[Stones, TopUp, StonesTold]),
    scene("starving", 510, hunger::starving, &[Hunger, Death, DeathTold]),
    scene("a ritual alone", 450, rituals::alone, &[RitualStart, RitualStartTold, Ritual, CostIncantation, RitualTold, RitualUsesStones, LookHigherLevel]),
    scene("rituals that lack a stone", 420, rituals::lacking_a_stone, &[RitualWithoutStones, RitualStoneLeaves, RitualFailureTold]),
    scene("rituals of two", 1400, rituals::of_two, &[RitualWithoutPlayers, RitualPair, RitualFrozen, RitualPlayerLeaves]),
    scene("packets", 100, wire::packets, &[SplitCommand, SeparateBuffers, SeveralInOne, OneAtATime]),
    scene("the queue", 400, wire::queue, &[QueueOfTen]),
    scene("a full team", 60, eggs::full_team, &[FullTeam, ForkHatch]),
    scene("an idle server", 220, program::idling, &[IdleCpu]),
    scene("the command line", 40, program::command_line, &[Help, BadFlags]),
    scene("no time unit", 10, program::no_time_unit, &[DefaultFrequency]),
    scene("a bot that never reads", 260, wire::deaf_bot, &[DeafBot]),
    scene("bad input", 150, wire::bad_input, &[MissingArgument, EmptyLine, BinaryBytes, LongLine, QuitWhileBusy]),
    scene("risky requests", 120, requests::risky_requests, &[RiskyRequests]),
    scene("quitting a ritual", 900, rituals::quitting, &[RitualPlayerQuits]),
    scene("to level 8", 4500, rituals::to_the_win, &[AllLevels, Win]),
];

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::{Check, SCENES};
    use crate::findings::OF_ALL_SCENES;

    #[test]
    fn each_check_is_in_one_scene_after_all_that_it_needs() {
        let mut earlier: Vec<Check> = Vec::new();
        for &check in SCENES
            .iter()
            .flat_map(|scene| scene.checks)
            .chain(&OF_ALL_SCENES)
        {
            assert!(!earlier.contains(&check), "{check} is listed twice");
            for need in check.needs() {
                assert!(earlier.contains(need), "{check} comes before {need}");
            }
            earlier.push(check);
        }
        assert_eq!(earlier.len(), Check::VARIANTS.len());
    }
}
