//! Conversions between the logic crates' vectors and the engine's.

use app::shading::UniformValue;
use geometry::{Vec2, Vec3, Vec4};
use godot::prelude::*;

/// Converts a 2D vector from the engine's type.
pub fn vec2(Vector2 { x, y }: Vector2) -> Vec2 {
    Vec2::new(x, y)
}

/// Converts a 2D vector to the engine's type.
pub fn vector2(Vec2 { x, y }: Vec2) -> Vector2 {
    Vector2::new(x, y)
}

/// Converts a 3D vector to the engine's type.
pub fn vector3(Vec3 { x, y, z }: Vec3) -> Vector3 {
    Vector3::new(x, y, z)
}

/// Converts red, green, blue and alpha to the engine's colour.
pub fn color(rgba: Vec4) -> Color {
    Color::from_rgba(rgba.x, rgba.y, rgba.z, rgba.w)
}

/// Converts text to the engine's string. That would end at a NUL, so each is replaced.
pub fn text(text: &str) -> GString {
    if text.contains('\0') {
        text.replace('\0', "\u{fffd}").as_str().into()
    } else {
        text.into()
    }
}

/// Converts a colour from the engine's type to red, green, blue and alpha.
pub fn vec4(color: Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, color.a)
}

/// Converts a 3D vector from the engine's type.
pub fn vec3(Vector3 { x, y, z }: Vector3) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Converts the value of a shader's uniform to the engine's type.
pub fn variant(value: UniformValue) -> Variant {
    match value {
        UniformValue::Float(number) => number.to_variant(),
        UniformValue::Vec2(vector) => vector2(vector).to_variant(),
        UniformValue::Vec3(vector) => vector3(vector).to_variant(),
        UniformValue::Vec4(vector) => Vector4::from_array(vector.into()).to_variant(),
    }
}
