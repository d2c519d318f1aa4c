//! The description of every model.

mod gear;
mod life;
mod marks;
mod player;
mod resources;
mod scenery;

use crate::part::Model;

/// Builds every model of `assets/meshes`.
pub fn all() -> Vec<Model> {
    let mut models = player::models();
    models.extend(gear::models());
    models.extend(life::models());
    models.extend(resources::models());
    models.extend(scenery::models());
    models.extend(marks::models());
    models
}
