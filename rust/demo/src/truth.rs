//! The game as the truth that a viewer's state is held against.

use world::WorldState;

use crate::Game;

impl Game {
    /// The first thing on which `world` differs from this game.
    pub fn difference(&self, world: &WorldState) -> Option<String> {
        let differs = |what: String, told: &dyn std::fmt::Debug, real: &dyn std::fmt::Debug| {
            let (told, real) = (format!("{told:?}"), format!("{real:?}"));
            (told != real).then(|| {
                format!(
                    "at tick {}, {what} is {told} and should be {real}",
                    self.tick()
                )
            })
        };
        let name = |team: Option<world::TeamId>| team.map(|team| world.team(team).name.to_string());
        let counts = (
            world.size(),
            world.players().len(),
            world.eggs().len(),
            name(world.winner()),
        );
        let real = (
            Some(self.size()),
            self.bots().len(),
            self.eggs().len(),
            self.winner().map(|team| self.teams()[team]),
        );
        let player = |bot: &crate::Bot| {
            let told = world.player(bot.id).map(|player| {
                let heading = player.facing.map(|facing| world.compass().heading(facing));
                (
                    name(player.team),
                    player.position,
                    heading,
                    player.level,
                    player.inventory,
                    player.ritual.is_some(),
                )
            });
            let team = Some(self.teams()[bot.team]);
            let real = (
                team,
                Some(bot.position),
                Some(bot.heading),
                Some(bot.level),
                Some(bot.inventory),
                bot.frozen,
            );
            differs(format!("player {}", bot.id), &told, &Some(real))
        };
        let egg = |egg: &crate::Egg| {
            differs(
                format!("egg {}", egg.id),
                &world.egg(egg.id).map(|it| (it.position, it.parent)),
                &Some((egg.position, egg.parent)),
            )
        };
        let stale_tile = || {
            self.size()
                .positions()
                .find(|at| world.tile(*at) != Some(self.tile(*at)))
        };
        differs("(size, players, eggs, winner)".into(), &counts, &real)
            .or_else(|| self.bots().find_map(player))
            .or_else(|| self.eggs().find_map(egg))
            .or_else(|| {
                stale_tile().and_then(|at| {
                    differs(format!("tile {at}"), &world.tile(at), &Some(self.tile(at)))
                })
            })
    }
}
