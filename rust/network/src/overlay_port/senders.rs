//! The names under which bots draw, and the templates that each has defined.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use overlay::Step;

use crate::StepSender;

const MAX_NAME_CHARS: usize = 40;
const MOST_TEMPLATES: usize = 10_000;

/// Checks each step against what its sender has defined, and queues it.
pub(super) struct Senders {
    queue: StepSender,
    connected: HashSet<Arc<str>>,
    /// The names of each sender's templates. They outlive a connection, as they do in the scene.
    templates: HashMap<Arc<str>, HashSet<String>>,
}

impl Senders {
    /// Starts with no names and no templates. The steps that pass the checks go to `queue`.
    pub fn new(queue: StepSender) -> Self {
        Self {
            queue,
            connected: HashSet::new(),
            templates: HashMap::new(),
        }
    }

    /// Gives a bot the name that it wants, with a number if it has no wish or the name is taken.
    ///
    /// No two connections share a name, which keeps their ids apart.
    pub fn connect(&mut self, wanted: Option<&str>, mut number: usize) -> Arc<str> {
        let stem: String = wanted
            .unwrap_or("bot")
            .chars()
            .take(MAX_NAME_CHARS)
            .collect();
        let mut name = match wanted {
            Some(_) => stem.clone(),
            None => format!("{stem} {number}"),
        };
        while self.connected.contains(name.as_str()) {
            name = format!("{stem} {number}");
            number += 1;
        }
        let name: Arc<str> = name.into();
        self.connected.insert(Arc::clone(&name));
        name
    }

    /// Frees a name for the next bot that wants it.
    pub fn disconnect(&mut self, name: &str) {
        self.connected.remove(name);
    }

    /// Queues a step under a sender's name. The error is for that bot to read.
    pub fn send(&mut self, name: &Arc<str>, mut step: Step) -> Result<(), String> {
        let none = HashSet::new();
        check_templates(&step, self.templates.get(name).unwrap_or(&none))?;
        step.sender = Some(Arc::clone(name));
        self.queue.send(&step)?;

        for template in step.templates.names() {
            let known = self.templates.entry(Arc::clone(name)).or_default();
            known.insert(template.to_owned());
        }
        Ok(())
    }
}

/// Fails if a step uses a template that does not exist, or defines too many.
fn check_templates(step: &Step, known: &HashSet<String>) -> Result<(), String> {
    let new_templates = step.templates.names().filter(|name| !known.contains(*name));
    if known.len() + new_templates.count() > MOST_TEMPLATES {
        return Err(format!(
            "dropped: a sender may define up to {MOST_TEMPLATES} templates"
        ));
    }
    for change in &step.changes {
        if let Some(name) = change.asset_path.as_deref()
            && !known.contains(name)
            && step.templates.get(name).is_none()
        {
            return Err(format!(
                "no template is named {name:?}: use dot, line, tile or label, or define it first"
            ));
        }
    }
    Ok(())
}
