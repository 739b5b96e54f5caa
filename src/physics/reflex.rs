//! What a falling person does without thinking: the arms go out toward the ground, the head keeps away from it, and
//! the legs fold.

use glam::{Quat, Vec3, vec3};

use super::body::Body;
use super::segments::{Region, mirrored, segment_of, segments, turn};
use crate::math::{damp, ease, lerp, planar};
use crate::params::FallParams;
use crate::rig::{self, CHEST, NECK, SPINE};
use crate::trace::Side;
use anim::Pose;

/// Seconds that the muscles take to tense once the reflex has begun.
const TENSING: f32 = 0.1;
/// A body that is propped up by its limbs gives in after this many seconds.
const LONGEST_PROP: f32 = 0.8;
/// A body that drops this fast, in m/s, with nothing under it braces again.
const PLUNGE: f32 = 3.0;

#[derive(Clone)]
pub struct Reflex {
    /// Seconds since the blow, since the body first touched anything, and since the trunk landed.
    age: f32,
    propped: f32,
    landed: f32,
    /// The level direction in which the body is going down, up to 1 long.
    toward: Vec3,
    /// The leg that comes forward.
    leading: Side,
}

impl Reflex {
    pub fn new(body: &Body) -> Self {
        let [left, right] = Side::BOTH.map(|side| body.in_world(segment_of(rig::joints(side).leg.lower)).translation.y);
        Self {
            age: 0.0,
            propped: 0.0,
            landed: 0.0,
            toward: Vec3::ZERO,
            leading: if left > right { Side::Left } else { Side::Right },
        }
    }

    /// `touching` says whether any segment is on the scene, and `trunk_down` whether the trunk is.
    pub fn update(&mut self, body: &Body, touching: bool, trunk_down: bool, dt: f32) {
        let chest = segment_of(CHEST);
        let (lean, velocity) = (body.in_world(chest).rotation * Vec3::Y, body.velocity_of(chest));
        self.toward = damp(self.toward, planar(lean + velocity * 0.5).clamp_length_max(1.0), 0.05, dt);
        self.age += dt;
        self.propped += if touching { dt } else { 0.0 };
        if !touching && velocity.y < -PLUNGE {
            (self.propped, self.landed) = (0.0, 0.0);
        } else if trunk_down || self.landed > 0.0 || self.propped > LONGEST_PROP {
            self.landed += dt;
        }
    }

    /// How stiff the reflex makes a region now, in N·m/rad before each joint's own share of it.
    pub fn stiffness(&self, region: Region, params: &FallParams) -> f32 {
        // With the seconds after the trunk has landed in which it lets go. The arms and the neck hold out longest.
        let (full, letting_go) = match region {
            Region::Arm(_) => (700.0, 0.15..0.7),
            Region::Head => (450.0, 0.3..0.9),
            Region::Hips | Region::Trunk => (220.0, 0.15..0.6),
            Region::Leg(_) => (120.0, 0.0..0.25),
        };
        let tense =
            ease(0.0, TENSING, self.age - params.reaction) * ease(letting_go.end, letting_go.start, self.landed);
        full * params.reach * tense
    }

    /// Writes the pose that the muscles pull toward, for a body whose chest is turned as `chest` in the world.
    pub fn brace(&self, pose: &mut Pose, chest: Quat) {
        // The ground that is coming, as the chest sees it: +Z when falling on the face, and +X on the left side.
        let ground = chest.conjugate() * (Vec3::NEG_Y + self.toward * 0.8).normalize();
        let way = planar(ground).normalize_or(Vec3::Z);
        let on_face = ease(-0.7, 0.7, way.z);
        for joint in [SPINE, CHEST] {
            pose.set_rotation(joint, turn(vec3(lerp(20.0, 3.0, on_face), 10.0 * way.x, 8.0 * way.x)));
        }
        pose.set_rotation(NECK, turn(vec3(lerp(35.0, -35.0, on_face), 20.0 * way.x, 28.0 * way.x)));
        for side in Side::BOTH {
            reach_out(pose, side, ground, on_face);
            // The degrees of thigh forward and of knee bend, on the back and on the face.
            let [back, face] =
                if side == self.leading { [[70.0, 70.0], [22.0, 45.0]] } else { [[45.0, 60.0], [0.0, 25.0]] };
            let leg = rig::joints(side).leg;
            pose.set_rotation(leg.upper, turn(mirrored(vec3(-lerp(back[0], face[0], on_face), 5.0, 10.0), side)));
            pose.set_rotation(leg.lower, turn(Vec3::X * lerp(back[1], face[1], on_face)));
        }
    }
}

/// Points an arm at the `ground`, a little wide, with the elbow ready to give and the palm turned to meet it.
fn reach_out(pose: &mut Pose, side: Side, ground: Vec3, on_face: f32) {
    let arm = rig::joints(side).arm;
    let outward = Vec3::NEG_X * side.sign();
    // The far arm cannot go through the chest, so it comes round the front.
    let across = (-ground.dot(outward)).max(0.0);
    let direction =
        (ground + outward * (lerp(0.45, 0.4, on_face) + 0.4 * across) + Vec3::Z * across).normalize_or(outward);
    let middle = segments()[segment_of(arm.upper)].middle();
    pose.set_rotation(arm.upper, Quat::from_rotation_arc(middle * Vec3::NEG_Y, direction) * middle);
    pose.set_rotation(arm.lower, turn(Vec3::X * -lerp(8.0, 40.0, on_face)));
    pose.set_rotation(arm.end, turn(mirrored(Vec3::Y * -50.0, side)) * turn(mirrored(Vec3::Z * 55.0, side)));
}
