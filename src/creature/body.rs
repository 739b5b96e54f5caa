//! The body: it travels along the plane of its feet, rides above it and tilts with it.

use glam::{Mat3, Quat, Vec2, Vec3, vec3};

use super::Moment;
use super::solid::{Ball, Overlap};
use super::surroundings::Surroundings;
use crate::math::{Spring, Transform, damp, lerp, ramp, wrap, yaw_of, yaw_rotation};

/// The rigid chest that carries the hips: a capsule along the body's Z axis.
pub const CHEST_HALF_LENGTH: f32 = 0.22;
pub const CHEST_RADIUS: f32 = 0.15;
/// In degrees a second.
const FASTEST_TURN: f32 = 130.0;
/// In m/s. When its feet leave a high bar for the ground, their plane drops faster than any body could.
const FASTEST_RISE: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec3,
    /// Along the surface.
    pub velocity: Vec3,
    /// Its heading if the surface were folded down flat, and that heading's rate, in degrees.
    pub heading: f32,
    pub turning: f32,
    /// Off the plane of the feet.
    pub height: f32,
    up: Spring<Vec3>,
    rising: f32,
    /// Roll and twist, each about -1..1.
    sway: Spring<Vec2>,
}

/// A foot that bears weight.
#[derive(Clone, Copy)]
pub struct Support {
    pub point: Vec3,
    /// The unit direction to the body from the nearest point of what the foot holds.
    pub away: Vec3,
}

impl Body {
    pub fn standing_on(ground: Vec3, height: f32) -> Self {
        Self {
            position: ground + Vec3::Y * height,
            velocity: Vec3::ZERO,
            heading: 0.0,
            turning: 0.0,
            height,
            up: Spring { value: Vec3::Y, velocity: Vec3::ZERO },
            rising: 0.0,
            sway: Spring::default(),
        }
    }

    pub fn up(&self) -> Vec3 {
        self.up.value
    }

    /// The point of the feet's plane that is under the body.
    pub fn floor(&self) -> Vec3 {
        self.position - self.up() * self.height
    }

    /// Folds level directions onto the surface: toward a wall becomes up it, and away from it becomes down.
    pub fn tilt(&self) -> Quat {
        Quat::from_vec4(Vec3::Y.cross(self.up()).extend(1.0 + self.up().y)).normalize()
    }

    /// Without the sway, so that rest points keep still.
    pub fn frame(&self) -> Transform {
        Transform { rotation: self.tilt() * yaw_rotation(self.heading), translation: self.position }
    }

    pub fn chest(&self) -> Transform {
        let Vec2 { x: roll, y: twist } = self.sway.value;
        let rotation = yaw_rotation(5.0 * twist) * Quat::from_rotation_z((6.0 * roll).to_radians());
        self.frame() * Transform { rotation, translation: Vec3::X * -0.035 * roll }
    }

    /// Where it will be after `seconds`, going no further than `limit`.
    pub fn predicted(&self, seconds: f32, limit: f32) -> Self {
        let position = self.position + (self.velocity * seconds).clamp_length_max(limit.max(0.0));
        Self { position, heading: self.heading + 0.6 * self.turning * seconds, ..*self }
    }

    /// Eases toward a velocity, and turns toward `facing` if there is one. Both lie along the surface.
    pub fn travel(&mut self, velocity: Vec3, facing: Option<Vec3>, agility: f32, dt: f32) {
        let turn = facing.map_or(0.0, |facing| wrap(yaw_of(self.tilt().conjugate() * facing) - self.heading));
        self.turning = damp(self.turning, (4.0 * turn).clamp(-FASTEST_TURN, FASTEST_TURN) * agility, 0.05, dt);
        self.heading = wrap(self.heading + self.turning * dt);
        self.velocity = damp(self.velocity, velocity, 0.08, dt).reject_from_normalized(self.up());
        self.position += self.velocity * dt;
    }

    /// Rides `height` off the plane of the feet, and tilts with it. `rear` tips it back from a wall ahead.
    pub fn ride(&mut self, feet: &[Support], height: f32, rear: Vec3, now: &Moment) {
        let (half_life, around, dt) = (now.params.creature.half_life, now.around, now.dt);
        let (normal, above) = fit_plane(self.frame(), feet).unwrap_or((self.up(), self.height));
        // Feet that bunch at an edge say little about the way round it, so what they hold has a say too.
        let away = feet.iter().map(|foot| foot.away).sum::<Vec3>() / feet.len().max(1) as f32;
        let wanted = (normal + 0.8 * away + rear).normalize_or(normal);
        self.up.step(wanted, half_life, dt);
        // It climbs walls, but does not hang from ceilings.
        self.up.value = self.up.value.with_y(self.up.value.y.max(-0.15)).normalize_or(Vec3::Y);

        // The plane cuts through an edge and bridges a corner, so the nearest surface below limits it.
        let below = around.nearest_points(self.position).filter(|hit| hit.normal.dot(self.up()) > 0.4);
        let clearance = below.map(|hit| hit.distance).reduce(f32::min);
        self.height = clearance.map_or(above, |clear| above.clamp(clear - 0.1 * height, clear + 0.15 * height));
        let mut spring = Spring { value: self.height, velocity: self.rising };
        spring.step(height, half_life, dt);
        // Going straight on would fling it off an edge faster than that can bring it back.
        let flung = clearance.map_or(0.0, |clear| (clear - 1.05 * height).clamp(0.0, 0.1))
            * ramp(0.0, 0.6, self.up.velocity.length());
        spring.value -= damp(0.0, flung, 0.06, dt);
        let rise = (spring.value - self.height).clamp(-FASTEST_RISE * dt, FASTEST_RISE * dt);
        self.position += self.up() * rise;
        (self.height, self.rising) = (self.height + rise, spring.velocity.clamp(-FASTEST_RISE, FASTEST_RISE));
    }

    pub fn sway(&mut self, toward: Vec2, dt: f32) {
        self.sway.step(toward, 0.07, dt);
    }

    /// Moves the chest out of whatever it is in.
    pub fn keep_out(&mut self, around: Surroundings) {
        let overlap = self.overlap(CHEST_RADIUS + 0.04, around);
        self.position += overlap.normal * overlap.depth.max(0.0);
    }

    /// How deep the chest is in anything. Tilted between a floor and a low roof, no move frees both of its ends.
    pub fn wedging(&self, around: Surroundings) -> f32 {
        self.overlap(CHEST_RADIUS, around).depth.max(0.0)
    }

    fn overlap(&self, radius: f32, around: Surroundings) -> Overlap {
        let [front, back] = [1.0, -1.0].map(|end| self.chest().point(Vec3::Z * end * CHEST_HALF_LENGTH));
        around.overlap(Ball { centre: front, radius }, Ball { centre: back, radius })
    }

    /// Only `share` of the move from `earlier`.
    pub fn since(&self, earlier: &Self, share: f32) -> Self {
        let part = |from: Spring<Vec3>, to: Spring<Vec3>| Spring {
            value: from.value.lerp(to.value, share).normalize_or(to.value),
            velocity: to.velocity * share,
        };
        Self {
            position: earlier.position.lerp(self.position, share),
            velocity: self.velocity * lerp(0.7, 1.0, share),
            heading: earlier.heading + wrap(self.heading - earlier.heading) * share,
            up: part(earlier.up, self.up),
            rising: self.rising * share,
            sway: Spring { value: earlier.sway.value.lerp(self.sway.value, share), ..self.sway },
            ..*self
        }
    }
}

/// The least-squares plane through the feet: its normal, and the height of `frame` above it.
fn fit_plane(frame: Transform, feet: &[Support]) -> Option<(Vec3, f32)> {
    // A slight preference for the present tilt settles it when the feet are in a line.
    let (mut squares, mut heights) = (Mat3::from_diagonal(vec3(0.05, 0.0, 0.05)), Vec3::ZERO);
    for foot in feet {
        let local = frame.inverse().point(foot.point);
        let row = local.with_y(1.0);
        squares += Mat3::from_cols(row * row.x, row, row * row.z);
        heights += row * local.y;
    }
    let Vec3 { x, y: offset, z } = (!feet.is_empty()).then(|| squares.inverse() * heights)?;
    let normal = vec3(-x, 1.0, -z).normalize();
    Some((frame.rotation * normal, -offset * normal.y))
}
