//! The capsule that stands in for a character: what carries it, and what stops it.

use glam::Vec3;

use super::World;

/// The capsule's size, in metres.
pub const CAPSULE_RADIUS: f32 = 0.3;
pub const CAPSULE_HEIGHT: f32 = 1.8;
/// The capsule passes over anything lower than this, and follows the ground down as far.
pub const STEP_HEIGHT: f32 = 0.25;

/// How far past an edge the centre is still carried, as the heels would carry it.
const EDGE_GRIP: f32 = 0.08;
/// The longest move between two looks at the scene. No wall is too thin for it, and no stair too short.
const STRIDE: f32 = 0.08;
/// How fast the capsule is eased out of something it began inside, in m/s.
const EASE_OUT: f32 = 1.2;

impl World {
    /// The height of whatever would carry a capsule standing at `foot`, looking down from a step above it.
    pub fn support_under(&self, foot: Vec3) -> f32 {
        self.highest_top(foot + Vec3::Y * STEP_HEIGHT, EDGE_GRIP)
    }

    /// Moves a capsule standing at `foot` by the level `travel`, sliding along walls. Returns the travel it made.
    ///
    /// A capsule that begins inside something, as when it drops past the face of a ledge, goes no deeper and is
    /// eased out for `dt` seconds. That push is part of the result, so a caller must not keep it as velocity.
    pub fn slide_capsule(&self, foot: Vec3, travel: Vec3, dt: f32) -> Vec3 {
        let eased = EASE_OUT * dt;
        // Nothing overhangs, so the capsule's lowest ball touches whatever the rest of it would.
        let start = foot + Vec3::Y * (STEP_HEIGHT + CAPSULE_RADIUS);
        let reach = travel.length() + CAPSULE_RADIUS + eased;
        if self.is_open(start, reach) {
            return travel;
        }
        let strides = (travel.length() / STRIDE).ceil().max(1.0);
        let mut pushed = Vec3::ZERO;
        for stride in 1..=strides as u32 {
            let unhindered = start + travel * (stride as f32 / strides);
            // The second pass settles a corner, where one wall pushes into the other.
            for block in self.near(start, reach).chain(self.near(start, reach)) {
                let (out, depth) = block.way_out(unhindered + pushed, CAPSULE_RADIUS);
                if depth <= 0.0 {
                    continue;
                }
                let allowed = (block.way_out(start, CAPSULE_RADIUS).1 - eased).max(0.0);
                pushed += out * (depth - allowed).clamp(0.0, STRIDE + eased);
            }
        }
        if pushed == Vec3::ZERO { travel } else { travel + pushed }
    }

    /// Like [`Self::slide_capsule`], and steps up and down with the ground on the way, so that no speed or tick rate
    /// takes the capsule off a slope. Over a drop it keeps its height.
    pub fn walk_capsule(&self, foot: Vec3, travel: Vec3, dt: f32) -> Vec3 {
        if self.is_open(foot, travel.length() + 2.0 * CAPSULE_RADIUS) {
            return travel;
        }
        let strides = (travel.length() / STRIDE).ceil().max(1.0);
        let (stride, mut aside) = (travel / strides, Vec3::ZERO);
        for done in 0..strides as u32 {
            aside += self.slide_capsule(foot + stride * done as f32 + aside, stride, dt / strides) - stride;
            let reached = foot + stride * (done + 1) as f32 + aside;
            let step = self.support_under(reached) - reached.y;
            if step >= -STEP_HEIGHT {
                aside.y += step;
            }
        }
        travel + aside
    }
}
