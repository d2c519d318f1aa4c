//! A list that follows the playhead, with the field in which it is searched.

use app::panels::Listing;
use app::{Changes, Command};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::row_list::RowList;
use crate::{commands, dom};

/// The log, or a bot's transcript.
pub struct SearchedList {
    list: RowList,
    field: HtmlInputElement,
}

impl SearchedList {
    /// Finds the two elements by their ids. What is typed is sent as the command `search`.
    pub fn new(list_id: &'static str, field_id: &str, search: fn(String) -> Command) -> Self {
        let field: HtmlInputElement = dom::by_id(field_id).unchecked_into();
        let typed_into = field.clone();
        dom::listen(&field, "input", move |_: &Event| {
            commands::send(search(typed_into.value()));
        });
        Self {
            list: RowList::new(list_id),
            field,
        }
    }

    /// Shows the rows, and the text that they were searched for.
    pub fn show(&mut self, listing: Listing<'_>, searched: &str, changes: Changes) {
        // A command has been given, such as a seek or another filter.
        if changes.contains(Changes::CONTROLS) {
            self.list.jump_to_current(listing);
        } else {
            self.list.show(listing);
        }
        if !dom::matches(&self.field, ":focus") {
            self.field.set_value(searched);
        }
    }
}
