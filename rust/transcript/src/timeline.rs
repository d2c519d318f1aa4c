//! The latest values of something that changes.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// A stretch of game time, in ticks.
pub(crate) type Window = RangeInclusive<f64>;

/// Values in order of time. Each holds from its tick until the next one's.
#[derive(Clone, Debug)]
pub(crate) struct Timeline<T> {
    changes: VecDeque<Change<T>>,
}

#[derive(Clone, Debug)]
struct Change<T> {
    tick: f64,
    value: T,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self {
            changes: VecDeque::new(),
        }
    }
}

impl<T: Copy + PartialEq> Timeline<T> {
    /// Notes the value from a tick on, unless it has that already.
    pub fn set(&mut self, tick: f64, value: T, forget_before: f64) {
        if self.latest() != Some(value) {
            self.push(tick, value, forget_before);
        }
    }

    /// Adds a value, and drops those that had ceased to hold before `forget_before`.
    pub fn push(&mut self, tick: f64, value: T, forget_before: f64) {
        self.changes.push_back(Change { tick, value });
        while self
            .changes
            .get(1)
            .is_some_and(|second| second.tick < forget_before)
        {
            self.changes.pop_front();
        }
    }

    pub fn latest(&self) -> Option<T> {
        self.changes.back().map(|change| change.value)
    }

    /// Returns the value at the end of a tick. Before the first change, that is the first value.
    pub fn at(&self, tick: f64) -> Option<T> {
        let count = self.changes.partition_point(|change| change.tick <= tick);
        Some(self.changes.get(count.saturating_sub(1))?.value)
    }

    /// Goes through every value that held at some moment of a window.
    pub fn during(&self, window: &Window) -> impl Iterator<Item = T> {
        let first = self.count_before(*window.start()).saturating_sub(1);
        self.values_from(first, *window.end())
    }

    /// Goes through the values that were set within a window.
    pub fn set_during(&self, window: &Window) -> impl Iterator<Item = T> {
        self.values_from(self.count_before(*window.start()), *window.end())
    }

    fn count_before(&self, tick: f64) -> usize {
        self.changes.partition_point(|change| change.tick < tick)
    }

    fn values_from(&self, first: usize, last_tick: f64) -> impl Iterator<Item = T> {
        let changes = self.changes.range(first..);
        changes
            .take_while(move |change| change.tick <= last_tick)
            .map(|change| change.value)
    }
}
