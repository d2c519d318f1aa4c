//! The code and the message files agree with each other.

use std::collections::BTreeSet;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use words::Language;

use crate::messages::{Area, Arguments, areas_of};
use crate::{files_in, in_project, read};

/// The code computes the ids that begin so, and the viewer's behaviour tests go through them.
const COMPUTED_IDS: [&str; 5] = ["action-", "fault-", "key-", "label-", "reference-"];

/// One call of a macro.
struct Call {
    name: String,
    /// The string literals between its brackets. In `tr!` and `text!`, the first is the id.
    strings: Vec<String>,
    /// The names that stand before an `=`.
    arguments: Arguments,
}

fn calls_in_crate(sources: &Path) -> Vec<Call> {
    let mut calls = Vec::new();
    for path in files_in(sources, "rs") {
        add_calls(read(&path).parse().unwrap(), &mut calls);
    }
    calls
}

fn add_calls(code: TokenStream, calls: &mut Vec<Call>) {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    for three in tokens.windows(3) {
        if let [
            TokenTree::Ident(name),
            TokenTree::Punct(mark),
            TokenTree::Group(inside),
        ] = three
            && mark.as_char() == '!'
        {
            calls.push(read_call(name.to_string(), inside.stream()));
        }
    }
    for token in tokens {
        if let TokenTree::Group(inside) = token {
            add_calls(inside.stream(), calls);
        }
    }
}

fn read_call(name: String, inside: TokenStream) -> Call {
    let tokens: Vec<String> = inside.into_iter().map(|token| token.to_string()).collect();
    let mut strings = Vec::new();
    for token in &tokens {
        if token.starts_with('"') {
            strings.push(token.trim_matches('"').to_owned());
        }
    }
    let mut arguments = Arguments::new();
    for three in tokens.windows(3) {
        if three[0] == "," && three[2] == "=" {
            arguments.insert(three[1].clone());
        }
    }
    Call {
        name,
        strings,
        arguments,
    }
}

/// Checks that each call has its message and its arguments, and that each message is called.
fn check_calls(calls: &[Call], catalog: &Area) {
    let mut used = BTreeSet::new();
    for call in calls {
        if call.name == "tr" || call.name == "text" {
            let id = &call.strings[0];
            assert_eq!(
                catalog.get(id),
                Some(&call.arguments),
                "the arguments of {id}"
            );
            used.insert(id);
        }
    }
    for id in catalog.keys() {
        let is_computed = COMPUTED_IDS.iter().any(|start| id.starts_with(start));
        assert!(is_computed || used.contains(id), "{id} is never used");
    }
}

#[test]
fn each_crate_uses_exactly_the_messages_of_its_areas() {
    let mut areas = areas_of(Language::English);
    for entry in in_project("rust").read_dir().unwrap() {
        let folder = entry.unwrap().path();
        let sources = folder.join("src");
        if !sources.is_dir() || folder.ends_with("words") {
            continue;
        }
        let calls = calls_in_crate(&sources);
        let mut catalog = Area::new();
        for call in calls.iter().filter(|call| call.name == "messages") {
            for name in &call.strings {
                let area = areas.remove(name).expect("an area belongs to one crate");
                for (id, arguments) in area {
                    assert!(!catalog.contains_key(&id), "{id} is in two areas");
                    catalog.insert(id, arguments);
                }
            }
        }
        check_calls(&calls, &catalog);
    }
    assert!(areas.is_empty(), "no crate has {:?}", areas.keys());
}
