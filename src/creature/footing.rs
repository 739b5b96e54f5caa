//! Where a foot stands.

use glam::Vec3;

use super::surroundings::{Hit, Surroundings};

/// A place for a foot, kept relative to its solid so that it moves with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foothold {
    /// `None` in the air.
    pub solid: Option<usize>,
    pub(super) offset: Vec3,
    pub normal: Vec3,
    /// It pushes on a wall or a ceiling beside the way, and says nothing about where the floor is.
    pub brace: bool,
}

impl Foothold {
    pub fn on(hit: Hit, around: Surroundings) -> Self {
        let offset = hit.point - around.solid(hit.solid).centre;
        Self { solid: Some(hit.solid), offset, normal: hit.normal, brace: false }
    }

    pub fn in_air(point: Vec3, normal: Vec3) -> Self {
        Self { solid: None, offset: point, normal, brace: false }
    }

    pub fn point(&self, around: Surroundings) -> Vec3 {
        self.solid.map_or(Vec3::ZERO, |solid| around.solid(solid).centre) + self.offset
    }

    pub fn slide(&mut self, by: Vec3) {
        self.offset += by.reject_from_normalized(self.normal);
    }

    /// How far it is from `point` along the surface, for a body whose up is `up`.
    pub fn distance_along(&self, point: Vec3, up: Vec3, around: Surroundings) -> f32 {
        let apart = (self.point(around) - point).reject_from_normalized(up);
        if self.brace { apart.reject_from_normalized(self.normal) } else { apart }.length()
    }

    /// Whether something else is moving in on it, and is within `distance`.
    pub fn is_threatened(&self, distance: f32, around: Surroundings) -> bool {
        around.nearest_points(self.point(around)).any(|near| {
            let closing = around.solid(near.solid).moved.dot(near.normal) > 1e-6;
            closing && Some(near.solid) != self.solid && near.distance < distance
        })
    }
}
