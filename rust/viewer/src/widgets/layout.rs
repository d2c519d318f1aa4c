//! Lets a control that draws itself take its measures from the theme.

use godot::classes::Control;
use godot::prelude::*;

/// Returns a function that gives the constants of a type of a control's theme, by name.
pub fn theme_constants(node: &Gd<Node>, theme_type: &'static str) -> impl Fn(&str) -> f32 + use<> {
    let control = node.clone().cast::<Control>();
    move |name| {
        control
            .get_theme_constant_ex(name)
            .theme_type(theme_type)
            .done() as f32
    }
}

/// Declares a struct of lengths in pixels. Each field is read from the theme's constant of the same name.
///
/// The text after `in` is the theme's type that holds those constants.
macro_rules! theme_layout {
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident in $theme_type:literal {
            $($(#[$about_field:meta])* $field:ident,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        $visibility struct $name {
            $($(#[$about_field])* pub $field: f32,)*
        }

        impl $name {
            /// Reads the theme that applies to a control.
            $visibility fn of(node: &godot::obj::Gd<godot::classes::Node>) -> Self {
                let read = $crate::widgets::theme_constants(node, $theme_type);
                Self {
                    $($field: read(stringify!($field)),)*
                }
            }
        }
    };
}

pub(crate) use theme_layout;
