//! Keeps the contents of an element equal to a description of them.
//!
//! A panel describes all that it says, each time. Only what differs is then changed, so that the
//! selected text, the keyboard's focus and a click that is under way all outlast a refresh.

use std::cell::RefCell;
use std::rc::Rc;

use app::Command;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent};

use super::{append, create, listen, set_attribute, target_of, window};
use crate::commands;

/// The description of one element. It has a text or children, and not both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    tag: &'static str,
    attributes: Vec<Attribute>,
    text: String,
    children: Vec<Node>,
    on_click: Option<Command>,
    on_right_click: Option<Command>,
}

#[derive(Clone, Debug, PartialEq)]
struct Attribute {
    name: &'static str,
    value: String,
}

impl Node {
    /// Describes an empty element.
    pub fn new(tag: &'static str) -> Self {
        Self {
            tag,
            ..Self::default()
        }
    }

    /// Gives it an attribute.
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        let value = value.to_string();
        self.attributes.push(Attribute { name, value });
        self
    }

    /// Gives it its classes.
    pub fn class(self, classes: impl ToString) -> Self {
        self.with("class", classes)
    }

    /// Gives it a text, which is never taken for markup.
    pub fn text(mut self, text: impl ToString) -> Self {
        self.text = text.to_string();
        self
    }

    /// Adds children.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Has a click or Enter send a command.
    pub fn on_click(mut self, command: Command) -> Self {
        self.on_click = Some(command);
        self.with("tabindex", 0)
    }

    /// Has the right button send a command.
    pub fn on_right_click(mut self, command: Command) -> Self {
        self.on_right_click = Some(command);
        self
    }
}

/// An element whose contents are described by [`Node`]s.
#[derive(Clone)]
pub struct View {
    root: Element,
    shown: Rc<RefCell<Vec<Node>>>,
}

impl View {
    /// Takes over an empty element.
    pub fn new(root: &Element) -> Self {
        let view = Self {
            root: root.clone(),
            shown: Rc::default(),
        };
        let on_click = view.clone();
        listen(root, "click", move |event: &MouseEvent| {
            // The end of a drag that selects text is a click too.
            if !has_selected_text() {
                on_click.send(event, |node| &node.on_click);
            }
        });
        let on_key = view.clone();
        listen(root, "keydown", move |event: &KeyboardEvent| {
            if event.key() == "Enter" {
                on_key.send(event, |node| &node.on_click);
            }
        });
        let on_menu = view.clone();
        listen(root, "contextmenu", move |event: &PointerEvent| {
            // A long touch, or a click on selected text, is after the browser's own menu.
            if event.button() == crate::input::RIGHT_BUTTON && !has_selected_text() {
                on_menu.send(event, |node| &node.on_right_click);
            }
        });
        view
    }

    /// Makes the element hold these.
    pub fn show(&self, nodes: Vec<Node>) {
        update_children(&self.root, &self.shown.borrow(), &nodes);
        self.shown.replace(nodes);
    }

    /// Sends the command of the innermost node that has one, among those that an event is in.
    fn send(&self, event: &Event, command_of: fn(&Node) -> &Option<Command>) {
        let shown = self.shown.borrow();
        let mut nodes = &shown[..];
        let mut command = None;
        for place in self.path_to(target_of(event)) {
            let Some(node) = nodes.get(place) else {
                break;
            };
            command = command_of(node).as_ref().or(command);
            nodes = &node.children;
        }
        if let Some(command) = command {
            event.prevent_default();
            commands::send(command.clone());
        }
    }

    /// Returns which child to take at each step from the root down to an element.
    fn path_to(&self, mut next: Option<Element>) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(element) = next
            && element != self.root
        {
            let earlier = std::iter::successors(
                element.previous_element_sibling(),
                Element::previous_element_sibling,
            );
            path.insert(0, earlier.count());
            next = element.parent_element();
        }
        path
    }
}

fn has_selected_text() -> bool {
    let selection = window().get_selection().ok().flatten();
    selection.is_some_and(|selection| !selection.is_collapsed())
}

fn update_children(parent: &Element, old: &[Node], new: &[Node]) {
    let elements = parent.children();
    for (place, node) in new.iter().enumerate() {
        if old.get(place) == Some(node) {
            continue;
        }
        let Some(element) = elements.item(place as u32) else {
            append(parent, &build(node));
            continue;
        };
        let old_node = &old[place];
        if old_node.tag == node.tag && old_node.children.is_empty() == node.children.is_empty() {
            update(&element, old_node, node);
        } else {
            element
                .replace_with_with_node_1(&build(node))
                .expect("the element has a parent");
        }
    }
    for _ in new.len()..old.len() {
        if let Some(last) = parent.last_element_child() {
            last.remove();
        }
    }
}

fn build(node: &Node) -> Element {
    let element = create(node.tag);
    update(&element, &Node::default(), node);
    element
}

fn update(element: &Element, old: &Node, new: &Node) {
    for attribute in &old.attributes {
        if !new
            .attributes
            .iter()
            .any(|kept| kept.name == attribute.name)
        {
            element
                .remove_attribute(attribute.name)
                .expect("the name is valid");
        }
    }
    for attribute in &new.attributes {
        if !old.attributes.contains(attribute) {
            set_attribute(element, attribute.name, &attribute.value);
        }
    }
    if old.text != new.text {
        element.set_text_content(Some(&new.text));
    }
    update_children(element, &old.children, &new.children);
}
