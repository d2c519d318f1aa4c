//! Sends bots out for food and stones, all at the same time, and has them put the stones down.

use protocol::bot::Command;
use protocol::{Position, Resource, Stock};

use super::walking::Order;
use super::{Bot, Stage};
use crate::step::{Step, Stop};

/// The map is asked for again after this many rounds of commands.
const ROUNDS_BETWEEN_SURVEYS: u32 = 12;
/// Gathering is given up after this many rounds.
const MOST_ROUNDS: u32 = 300;

/// Something to pick up.
#[derive(Clone, Copy)]
pub(crate) struct Find {
    pub position: Position,
    pub resource: Resource,
}

/// A bot that gathers, and how much more food it wants.
struct Gatherer {
    bot: Bot,
    food_wanted: u32,
}

impl Stage<'_> {
    /// Gathers until the bots hold these stones between them, and each has had this much food.
    pub fn gather(&mut self, bots: &[Bot], stones: Stock, food: u32) -> Step {
        self.prepare(|stage| {
            let mut gatherers = Vec::new();
            for &bot in bots {
                let food_wanted = food.saturating_sub(stage.inventory(bot)?[Resource::Food]);
                gatherers.push(Gatherer { bot, food_wanted });
            }
            let mut ground = Vec::new();
            for round in 0..MOST_ROUNDS {
                let missing = stage.missing_stones(bots, stones);
                let are_all_fed = gatherers.iter().all(|gatherer| gatherer.food_wanted == 0);
                if are_all_fed && missing == Stock::default() {
                    return Ok(());
                }
                if round % ROUNDS_BETWEEN_SURVEYS == 0 {
                    ground = stage.survey()?;
                }
                stage.gather_one_round(&mut gatherers, missing, &mut ground)?;
            }
            Err(Stop::Unprepared(
                "the bots do not find the stones and the food".to_owned(),
            ))
        })
    }

    fn missing_stones(&self, bots: &[Bot], stones: Stock) -> Stock {
        let mut missing = stones;
        for &bot in bots {
            missing = missing.beyond(&self.client(bot).stones);
        }
        missing
    }

    fn gather_one_round(
        &mut self,
        gatherers: &mut [Gatherer],
        missing: Stock,
        ground: &mut [Stock],
    ) -> Step {
        let orders = self.plan_round(gatherers, missing, ground.to_vec())?;
        if orders.is_empty() {
            return Err(Stop::Unprepared(
                "the map lacks the stones or the food".to_owned(),
            ));
        }
        let successes = self.carry_out(&orders)?;
        for (order, has_succeeded) in orders.iter().zip(successes) {
            let Command::Take(resource) = order.command else {
                continue;
            };
            let tile = self.size()?.index(self.position(order.bot)?);
            ground[tile][resource] -= 1;
            if !has_succeeded {
                continue;
            }
            if resource != Resource::Food {
                self.clients[order.bot.0].stones[resource] += 1;
            } else if let Some(eater) = gatherers.iter_mut().find(|other| other.bot == order.bot) {
                eater.food_wanted = eater.food_wanted.saturating_sub(1);
            }
        }
        Ok(())
    }

    /// Gives each bot its next command. What one heads for is taken off the lists of the others.
    fn plan_round(
        &mut self,
        gatherers: &[Gatherer],
        mut missing: Stock,
        mut ground: Vec<Stock>,
    ) -> Step<Vec<Order>> {
        let mut orders = Vec::new();
        for gatherer in gatherers {
            let mut wanted = missing;
            // A bot with nothing else to do eats too, since the others may take long.
            if gatherer.food_wanted > 0 || missing == Stock::default() {
                wanted[Resource::Food] = 1;
            }
            let Some(find) = self.nearest(gatherer.bot, wanted, &ground)? else {
                continue;
            };
            ground[self.size()?.index(find.position)][find.resource] -= 1;
            missing[find.resource] = missing[find.resource].saturating_sub(1);
            let step = self.next_move(gatherer.bot, find.position)?;
            orders.push(Order {
                bot: gatherer.bot,
                command: step.unwrap_or(Command::Take(find.resource)),
            });
        }
        Ok(orders)
    }

    /// Returns the nearest thing on the ground that is among those wanted.
    pub fn nearest(&self, bot: Bot, wanted: Stock, ground: &[Stock]) -> Step<Option<Find>> {
        let from = self.position(bot)?;
        let mut nearest = None;
        let mut fewest_steps = u32::MAX;
        for (position, stock) in self.size()?.positions().zip(ground) {
            let way = self.way(from, position)?;
            let steps = way.x.unsigned_abs() + way.y.unsigned_abs();
            for (resource, count) in stock.iter() {
                if count > 0 && wanted[resource] > 0 && steps < fewest_steps {
                    fewest_steps = steps;
                    nearest = Some(Find { position, resource });
                }
            }
        }
        Ok(nearest)
    }

    /// Has the bots put down all the stones that they have gathered.
    pub fn put_stones_down(&mut self, bots: &[Bot]) -> Step {
        self.prepare(|stage| {
            loop {
                let mut orders = Vec::new();
                for &bot in bots {
                    let stones = &mut stage.clients[bot.0].stones;
                    if let Some(stone) = Resource::stones().find(|stone| stones[*stone] > 0) {
                        stones[stone] -= 1;
                        let command = Command::Set(stone);
                        orders.push(Order { bot, command });
                    }
                }
                if orders.is_empty() {
                    return Ok(());
                }
                stage.carry_out(&orders)?;
            }
        })
    }
}
