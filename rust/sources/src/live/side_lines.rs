//! What reaches a live game beside the server's lines: the bots' traffic, and their drawings.

use std::time::{Duration, Instant};

use files::Channel;
use history::{GameConsumer, Record};
use network::QueuedStep;

use super::{Destination, LiveHandler};

impl<D: Destination> LiveHandler<D> {
    /// Takes in what has passed the tap and what has been drawn, in the order in which it came.
    ///
    /// `at` is the present time on the connection's clock.
    pub(super) fn take_side_lines(&mut self, at: Duration) {
        let now = Instant::now();
        let mut steps = Vec::new();
        // Drawings wait in their queue until there is a board to draw on.
        if self.has_begun
            && let Some(queue) = &self.drawings
        {
            steps.extend(queue.take());
        }
        let mut steps = steps.into_iter().peekable();

        if let Some(mut tap) = self.tap.take() {
            tap.take(|passed_at, line| {
                let millis = self.millis_in_order(at.saturating_sub(now - passed_at));
                while let Some(step) = steps.next_if(|step| step.came_at <= passed_at) {
                    self.take_step(step, millis);
                }
                self.overhear(line, millis);
            });
            self.tap = Some(tap);
        }
        let millis = self.millis_in_order(at);
        for step in steps {
            self.take_step(step, millis);
        }

        let tick = self.games.tick_at(millis);
        let world = self.games.current.world();
        self.bot_drawings.bots.advance(tick, world, &mut ());
        for step in self.bot_drawings.take_placed(world, millis) {
            self.draw(&step.to_json(), millis);
        }
    }

    /// Records one line of the bots' traffic.
    pub(super) fn overhear(&mut self, line: &[u8], millis: u64) {
        self.recording.add(millis, Channel::Overheard, line);
        self.push(Record::Overheard { line, millis }, &mut ());
        // Following the bots a second time is worth it only if they can draw.
        if self.drawings.as_ref().is_some_and(|queue| queue.has_port()) {
            let tick = self.games.tick_at(millis);
            let world = self.games.current.world();
            self.bot_drawings.bots.hear(line, tick, world, &mut ());
        }
    }

    /// Converts a time to the recording's clock, but never to before the latest line.
    fn millis_in_order(&self, at: Duration) -> u64 {
        self.millis(at).max(self.recording.latest_millis())
    }

    fn take_step(&mut self, step: QueuedStep, millis: u64) {
        if !step.is_from_bot {
            self.draw(&step.line, millis);
        } else if let Ok(step) = serde_json::from_slice(&step.line) {
            self.bot_drawings.add(step, millis);
        }
    }

    fn draw(&mut self, line: &[u8], millis: u64) {
        self.recording.add(millis, Channel::Drawn, line);
        self.push(Record::Drawn { line, millis }, &mut ());
    }
}
