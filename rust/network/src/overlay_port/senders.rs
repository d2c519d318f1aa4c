//! The names under which bots draw, and the templates that each has defined.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use overlay::{StateNames, Step, Templates, parse_bot_line_after};

use crate::StepSender;

const MAX_NAME_CHARS: usize = 40;
const MOST_TEMPLATES: usize = 10_000;

/// Checks each step against what its sender has defined, and queues it.
pub(super) struct Senders {
    queue: StepSender,
    connected: HashSet<Arc<str>>,
    /// What each sender has defined. It outlives a connection, as it does in the scene.
    definitions: HashMap<Arc<str>, Definitions>,
    /// What a sender has before it defines anything.
    first_definitions: Definitions,
    /// The templates of the templates file, which every sender may use.
    shared: Templates,
}

#[derive(Clone, Default)]
struct Definitions {
    /// The names of the sender's own templates.
    templates: HashSet<String>,
    state_names: StateNames,
}

impl Senders {
    /// Starts with no names. The steps that pass the checks go to `queue`.
    pub fn new(queue: StepSender, shared: Templates) -> Self {
        let mut first_definitions = Definitions::default();
        shared.declare_state(&mut first_definitions.state_names);
        Self {
            queue,
            connected: HashSet::new(),
            definitions: HashMap::new(),
            first_definitions,
            shared,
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

    /// Reads a line of the sender with this name, or of a bot that has none yet.
    pub fn parse(&self, name: Option<&str>, line: &[u8]) -> Result<Step, String> {
        parse_bot_line_after(line, &self.definitions_of(name).state_names)
    }

    /// Queues a step under a sender's name. The error is for that bot to read.
    pub fn send(&mut self, name: &Arc<str>, mut step: Step) -> Result<(), String> {
        let own_templates = step.templates.clone();
        let known = &self.definitions_of(Some(name)).templates;
        // A shared template travels with each step that names it, so every new game has it too.
        for change in &step.changes {
            if let Some(template) = change.asset_path.as_deref()
                && !known.contains(template)
            {
                step.templates.borrow_from(&self.shared, template);
            }
        }
        check_templates(&step, known)?;
        step.sender = Some(Arc::clone(name));
        self.queue.send(step)?;

        if !own_templates.is_empty() {
            let definitions = self
                .definitions
                .entry(Arc::clone(name))
                .or_insert_with(|| self.first_definitions.clone());
            definitions
                .templates
                .extend(own_templates.names().map(str::to_owned));
            own_templates.declare_state(&mut definitions.state_names);
        }
        Ok(())
    }

    fn definitions_of(&self, name: Option<&str>) -> &Definitions {
        let own = name.and_then(|name| self.definitions.get(name));
        own.unwrap_or(&self.first_definitions)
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
            return Err(Templates::unknown_name(name));
        }
    }
    Ok(())
}
