//! Reads the text format of Godot's scenes, resources and project file.
//!
//! Such a file is a list of sections. Each has a heading such as `[node name="Trees"]`, and then
//! properties such as `mesh = ExtResource("tree")`.

use std::path::{Path, PathBuf};

use crate::{Result, read_text};

/// The sections of one file.
pub struct GodotFile {
    pub sections: Vec<Section>,
}

/// A heading with the properties under it.
pub struct Section {
    /// What stands between the brackets.
    heading: String,
    pub properties: Vec<Property>,
}

/// A name with its value, as the file spells it.
pub struct Property {
    pub name: String,
    pub value: String,
}

impl GodotFile {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self> {
        let mut sections: Vec<Section> = Vec::new();
        for line in read_text(path)?.lines() {
            if let Some(heading) = line.strip_prefix('[') {
                sections.push(Section {
                    heading: heading.trim_end_matches(']').to_owned(),
                    properties: Vec::new(),
                });
            } else if let Some(section) = sections.last_mut() {
                section.add_line(line);
            }
        }
        Ok(Self { sections })
    }

    /// Returns the section whose heading is this one word.
    pub fn section(&self, heading: &str) -> Result<&Section> {
        let found = self
            .sections
            .iter()
            .find(|section| section.heading == heading);
        found.ok_or_else(|| format!("there is no section [{heading}]").into())
    }

    /// Returns the files that a value names with `ExtResource`, from the project's root.
    pub fn files_named_by(&self, value: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for section in &self.sections {
            if let Some(id) = section.attribute("id")
                && let Some(path) = section.attribute("path")
                && value.contains(&format!("ExtResource(\"{id}\")"))
            {
                paths.push(path.trim_start_matches("res://").into());
            }
        }
        paths
    }

    /// Returns the file that a property of a section names, if it names one.
    pub fn file_of(&self, section: &Section, property: &str) -> Option<PathBuf> {
        self.files_named_by(section.value(property)?).pop()
    }
}

impl Section {
    /// Returns a quoted attribute of the heading, such as `name`.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        between(&self.heading, &format!(" {name}=\""), "\"")
    }

    /// Returns a property's value.
    pub fn value(&self, name: &str) -> Option<&str> {
        let property = self
            .properties
            .iter()
            .find(|property| property.name == name)?;
        Some(&property.value)
    }

    /// Returns a property that is a string, without its quotes.
    pub fn text(&self, name: &str) -> Option<String> {
        serde_json::from_str(self.value(name)?.trim_start_matches('&')).ok()
    }

    fn add_line(&mut self, line: &str) {
        let starts_property = line.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        if starts_property && let Some((name, value)) = line.split_once('=') {
            self.properties.push(Property {
                name: name.trim().to_owned(),
                value: value.trim().to_owned(),
            });
        } else if let Some(property) = self.properties.last_mut() {
            // A value may go on over several lines.
            property.value.push_str(line);
        }
    }
}

/// Returns what stands between the first `opening` and the `closing` after it.
pub fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(opening)?;
    Some(rest.split_once(closing)?.0)
}

/// Reads a value such as `0.5`, `true` or `Color(1, 1, 1, 0.5)` as a list of numbers.
pub fn numbers_of(value: &str) -> Option<Vec<f32>> {
    let mut numbers = Vec::new();
    for word in between(value, "(", ")").unwrap_or(value).split(',') {
        numbers.push(match word.trim() {
            "true" => 1.0,
            "false" => 0.0,
            number => number.parse().ok()?,
        });
    }
    Some(numbers)
}
