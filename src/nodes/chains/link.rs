//! One link: a box hinged at its top. It has a direction and no position, so it cannot stretch.

use glam::Vec3;

/// In world space.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// A unit vector, from the hinge to the free end.
    pub direction: Vec3,
    /// The change of `direction` in a second.
    pub swing: Vec3,
}

impl Link {
    pub fn at_rest(direction: Vec3) -> Self {
        Self { direction, swing: Vec3::ZERO }
    }

    /// Swings under `pull`, the acceleration that is felt at the hinge. `length` is of all that hangs from it.
    pub fn swing(&mut self, pull: Vec3, length: f32, box_size: f32, damping: f32, dt: f32) {
        // For a unit of mass: a box's inertia about its end, and the lever that its weight has.
        let inertia = length * length / 3.0 + box_size * box_size / 12.0;
        self.swing = self.swing * damping + pull * (length / 2.0 / inertia * dt);
        self.direction = (self.direction + self.swing * dt).normalize_or(self.direction);
    }

    /// Turns by the least that brings it into a cone about the unit vector `axis`. A joint limit is such a cone, and
    /// so are the directions that a plane or a sphere leaves free.
    pub fn keep_within(&mut self, axis: Vec3, cosine: f32) {
        let (along, cosine) = (self.direction.dot(axis), cosine.min(1.0));
        if along < cosine && cosine > -1.0 {
            let across =
                (self.direction - axis * along).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
            self.direction = (axis * cosine + across * (1.0 - cosine * cosine).sqrt()).normalize_or(axis);
        }
    }

    /// Keeps the free end out of a sphere, whose centre is given from the hinge.
    pub fn keep_outside(&mut self, centre: Vec3, radius: f32, length: f32) {
        if (self.direction * length).distance_squared(centre) < radius * radius {
            let (away, distance) = (-centre.normalize_or(Vec3::NEG_Y), centre.length().max(1e-4));
            // The law of cosines gives the angle at which the end just touches.
            self.keep_within(
                away,
                (radius * radius - distance * distance - length * length) / (2.0 * distance * length),
            );
        }
    }
}
