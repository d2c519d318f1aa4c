//! Hands the templates that are defined outside any step to the steps that need them.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{Step, Templates};

/// Templates are private to a sender, so the first step of each sender defines the shared ones.
#[derive(Debug, Default)]
pub(super) struct TemplateSupply {
    pub templates: Templates,
    supplied_senders: HashSet<Option<Arc<str>>>,
}

impl TemplateSupply {
    /// Makes a supply for a game that is played from its start.
    pub fn new(templates: Templates) -> Self {
        Self {
            templates,
            supplied_senders: HashSet::new(),
        }
    }

    /// Returns the game's next step, with the templates if it needs them. Its own take precedence.
    pub fn added_to(&mut self, mut step: Step) -> Step {
        if !self.templates.is_empty() && self.supplied_senders.insert(step.sender.clone()) {
            let own = std::mem::replace(&mut step.templates, self.templates.clone());
            step.templates.extend(own);
        }
        step
    }
}
