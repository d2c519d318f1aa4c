//! Reads the theme, and offers it to the page's styles as CSS variables.

use std::fmt::Write;
use std::path::Path;

use page_assets::Assets;

use crate::godot_file::{GodotFile, Section, between, numbers_of};
use crate::{Result, assets, files_in, name_of};

/// Adds the theme's colours and constants to the assets.
pub fn read_into(assets: &mut Assets, path: &Path) -> Result<()> {
    for property in &GodotFile::read(path)?.section("resource")?.properties {
        let name = property.name.clone();
        match numbers_of(&property.value).as_deref() {
            Some(&[red, green, blue, alpha]) => {
                assets.colors.insert(name, [red, green, blue, alpha]);
            }
            Some(&[number]) => {
                assets.constants.insert(name, number);
            }
            _ => {}
        }
    }
    Ok(())
}

/// Returns the CSS that declares every variable of the project which `styles` uses.
///
/// | Variable | Is |
/// |---|---|
/// | `--Ink-accent` | The theme's `Ink/colors/accent`. Constants go by the same rule. |
/// | `--Ink-small-size` | Its `Ink/font_sizes/small` |
/// | `--Button-hover-fill` | The background of its box `Button/styles/hover`. There is `-border` too. |
/// | `--icon-play` | `assets/icons/play.svg` |
/// | `--badges` | `assets/badges.svg` |
pub fn css_variables(root: &Path, styles: &str) -> Result<String> {
    let mut css = String::new();
    let mut declare = |name: String, value: String| {
        if styles.contains(&format!("var(--{name})")) {
            // Writing to a string cannot fail.
            let _ = write!(css, "--{name}:{value};");
        }
    };

    let folder = root.join("assets");
    let theme = GodotFile::read(&folder.join("theme.tres"))?;
    for property in &theme.section("resource")?.properties {
        let parts: Vec<&str> = property.name.split('/').collect();
        let [kind, category, item] = parts[..] else {
            continue;
        };
        let name = match category {
            "font_sizes" if item != "font_size" => format!("{kind}-{item}-size"),
            _ => format!("{kind}-{item}"),
        };
        if let Some(value) = css_value(&property.value) {
            declare(name, value);
        } else if let Some(style_box) = style_box(&theme, &property.value) {
            for (part, field) in [("fill", "bg_color"), ("border", "border_color")] {
                if let Some(color) = style_box.value(field).and_then(css_value) {
                    declare(format!("{name}-{part}"), color);
                }
            }
        }
    }

    let url = |path: &Path| assets::svg_url(path).map(|url| format!("url({url})"));
    for path in files_in(&folder.join("icons"), "svg")? {
        declare(format!("icon-{}", name_of(&path)), url(&path)?);
    }
    declare("badges".to_owned(), url(&folder.join("badges.svg"))?);
    check_all_declared(styles, &css)?;
    Ok(format!(":root{{{css}}}"))
}

fn style_box<'a>(theme: &'a GodotFile, value: &str) -> Option<&'a Section> {
    let id = between(value, "SubResource(\"", "\"")?;
    theme
        .sections
        .iter()
        .find(|section| section.attribute("id") == Some(id))
}

fn css_value(value: &str) -> Option<String> {
    match numbers_of(value)?[..] {
        [red, green, blue, alpha] => Some(format!("color(srgb {red} {green} {blue}/{alpha})")),
        [pixels] => Some(format!("{pixels}px")),
        _ => None,
    }
}

/// A browser passes over an unknown variable in silence, so a renamed item must fail the build.
fn check_all_declared(styles: &str, css: &str) -> Result<()> {
    for rest in styles.split("var(--").skip(1) {
        let name = rest.split([')', ',']).next().unwrap_or_default();
        let is_of_project = name.starts_with(char::is_uppercase) || name.starts_with("icon-");
        if is_of_project && !css.contains(&format!("--{name}:")) {
            return Err(format!("the styles use --{name}, which the project does not have").into());
        }
    }
    Ok(())
}
