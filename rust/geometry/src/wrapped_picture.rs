//! The picture in the views that wrap.
//!
//! Everything is built as for the flat island, once for each copy of the map on screen. Each
//! instance is then moved to where that view draws it. So no builder knows of these views, and the
//! island's own view pays nothing for them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use history::History;
use world::Tiles;

use crate::camera::Fold;
use crate::terrain::at_height;
use crate::{
    BoardInstances, Camera, Guides, Instance, PictureInputs, PileLists, Prop, Props, Terrain, piles,
};

/// A riding camera that is lower than this is among the players, and one could cover its view.
const TALLEST_PLAYER: f32 = 2.4;
/// It then leaves out whatever stands within this distance, its own player included.
const ELBOW_ROOM: f32 = 0.95;
/// A crowd can spill over its tile, and reach this far from the tile's middle.
const CROWD_RADIUS: f32 = 1.6;
/// On the torus, this share of a sign's height over the ground goes up the screen instead.
const SIGN_SHARE_ON_SCREEN: f32 = 0.55;
/// Things have shrunk away by when the haze leaves this share of the ground under them.
const LEAST_CLEARNESS: f32 = 0.25;
/// What is dimmed by more than this has no badge.
const MOST_DIMNESS_OF_LABELLED: f32 = 0.1;

/// What must be done to move an instance.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It is turned with the ground, and has the shader of solid models.
    Model,
    /// It is a model that rises into a rider's view.
    Ghost,
    /// It is a model of a resource.
    Pile,
    /// It is turned with the ground.
    Beam,
    /// Its shader lays it on the ground, however that is bent.
    Mark,
    /// It faces the camera, keeps its size on screen, and is drawn over everything.
    Sign,
}

impl Kind {
    fn of(prop: Prop) -> Self {
        match prop {
            Prop::Shadows | Prop::Patches | Prop::Rings => Self::Mark,
            Prop::Badges | Prop::Labels => Self::Sign,
            Prop::Ghosts => Self::Ghost,
            Prop::Beams => Self::Beam,
            _ => Self::Model,
        }
    }
}

impl BoardInstances {
    /// Does what [`Self::build`] does, for any view.
    ///
    /// The figures' feet stay in the flat world, where a player may stand on several copies of the map.
    pub fn build_for_view(
        &mut self,
        inputs: &PictureInputs<'_>,
        history: &History,
        guides: &Guides,
    ) {
        if !inputs.camera.wraps() {
            self.build(inputs, history, guides);
            return;
        }
        let mut props = Props::default();
        let mut figures = Vec::new();
        for copy in inputs.camera.map_copies() {
            let inputs_of_copy = PictureInputs {
                camera: &copy.camera,
                ..*inputs
            };
            self.build(&inputs_of_copy, history, guides);
            let placer = Placer {
                camera: inputs.camera,
                terrain: inputs.terrain,
                offset: copy.offset,
            };
            for &prop in Prop::ALL {
                for &instance in &self.props[prop] {
                    props[prop].extend(placer.place(instance, Kind::of(prop)));
                }
            }
            for mut figure in self.figures.drain(..) {
                figure.feet += at_height(copy.offset, 0.0);
                figures.push(figure);
            }
        }
        self.props = props;
        self.figures = figures;
    }
}

/// Does what [`piles()`] does, for any view.
pub fn piles_for_view(tiles: &Tiles, terrain: &Terrain, camera: &Camera, lists: &mut PileLists) {
    if !camera.wraps() {
        piles(tiles, terrain, camera, lists);
        return;
    }
    for list in lists.iter_mut() {
        list.clear();
    }
    let mut of_copy = PileLists::default();
    for copy in camera.map_copies() {
        piles(tiles, terrain, &copy.camera, &mut of_copy);
        let placer = Placer {
            camera,
            terrain,
            offset: copy.offset,
        };
        for (list, pieces) in lists.iter_mut().zip(&of_copy) {
            for &piece in pieces {
                list.extend(placer.place(piece, Kind::Pile));
            }
        }
    }
}

/// Carries the instances of the flat map over to one copy of it.
struct Placer<'a> {
    camera: &'a Camera,
    terrain: &'a Terrain,
    /// How far that copy lies from the map itself.
    offset: Vec2,
}

impl Placer<'_> {
    /// Moves an instance to where it is drawn, unless it is not drawn at all.
    fn place(&self, instance: Instance, kind: Kind) -> Option<Instance> {
        let origin = instance.origin() + at_height(self.offset, 0.0);
        if kind == Kind::Sign && self.is_sign_hidden(origin) {
            return None;
        }
        match self.camera.fold() {
            Some(fold) => Some(self.place_on_torus(instance, kind, fold)),
            None => self.place_on_plain(instance.moved_to(origin), kind),
        }
    }

    /// A sign goes with what it stands over, even if it would itself reach round the torus.
    fn is_sign_hidden(&self, origin: Vec3) -> bool {
        let foot = self.terrain.on_ground(origin.xz());
        [origin, foot]
            .into_iter()
            .any(|point| self.camera.project(point) == Camera::HIDDEN)
    }

    fn place_on_torus(&self, instance: Instance, kind: Kind, fold: &Fold) -> Instance {
        let origin = instance.origin();
        let upright = || {
            instance
                .moved_to(fold.bend(origin))
                .rotated(fold.rotation_at(origin.xz()))
        };
        match kind {
            Kind::Model | Kind::Ghost | Kind::Beam => upright(),
            // On tiles that are stretched, piles of the usual size would be specks.
            Kind::Pile => upright().enlarged(fold.ring_stretch().sqrt()),
            Kind::Mark => instance,
            Kind::Sign => {
                // Seen from over its head, a player would be covered by its own badge.
                let lift = (origin.y - self.terrain.height_at(origin.xz())) * SIGN_SHARE_ON_SCREEN;
                instance.moved_to(fold.bend(origin - Vec3::Y * lift) + self.camera.up() * lift)
            }
        }
    }

    /// Dims an instance of the repeated map, and lets it vanish into the haze.
    fn place_on_plain(&self, instance: Instance, kind: Kind) -> Option<Instance> {
        let origin = instance.origin();
        let clearness = self.camera.clearness_at(origin.xz());
        if clearness <= LEAST_CLEARNESS || self.blocks_view(origin, kind) {
            return None;
        }
        let size = (clearness - LEAST_CLEARNESS) / (1.0 - LEAST_CLEARNESS);
        let mut dimness = self.camera.dimness_at(origin.xz());
        if kind != Kind::Pile && self.is_with_rider(origin) {
            dimness = 0.0;
        }
        match kind {
            Kind::Model | Kind::Ghost | Kind::Pile => Some(instance.enlarged(size).dimmed(dimness)),
            Kind::Beam | Kind::Mark => Some(instance.enlarged(size)),
            // Only what is lit is labelled: each thing once, and for a rider only what it sees.
            Kind::Sign if dimness > MOST_DIMNESS_OF_LABELLED => None,
            Kind::Sign => {
                Some(instance.enlarged(self.camera.scale() / self.camera.scale_at(origin)))
            }
        }
    }

    fn is_with_rider(&self, origin: Vec3) -> bool {
        let eyes = self.camera.eyes();
        eyes.is_some_and(|eyes| eyes.cone.apex.distance(origin.xz()) < CROWD_RADIUS)
    }

    fn blocks_view(&self, origin: Vec3, kind: Kind) -> bool {
        let Some(eyes) = self.camera.eyes() else {
            return false;
        };
        match kind {
            Kind::Mark => false,
            Kind::Ghost => self.is_with_rider(origin),
            _ => {
                let is_low = eyes.position.y - origin.y < TALLEST_PLAYER;
                is_low && origin.xz().distance(eyes.position.xz()) < ELBOW_ROOM
            }
        }
    }
}
