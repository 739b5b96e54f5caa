//! What the pointer does to the character: shoves, thrown balls and grabs.

use glam::{Vec2, Vec3};
use wasm_bindgen::prelude::*;

use super::cameras::Spot;
use super::sandbox::Sandbox;
use crate::math::{forward, planar, right};
use crate::render::{Sight, pick_joint};
use crate::rig;

/// A ball sets off this many metres short of its mark, and this far to the side, so that its flight can be seen.
const THROW: f32 = 3.0;
const THROW_ASIDE: f32 = 0.9;
/// A ball that is thrown at the sky or the far distance is aimed this many metres from the eye.
const FURTHEST_MARK: f32 = 14.0;

/// Shoves the part of the body at a spot, if any, away from the viewer. `impulse` is in N·s.
#[wasm_bindgen]
pub fn shove_at(sandbox: &mut Sandbox, spot: Spot, impulse: f32) {
    let (camera, recording, Spot { at, size }) = sandbox.half_with(spot);
    if let Some(pick) = pick_joint(camera, &sandbox.playback.shown(recording).joints, at, size) {
        let away = planar(pick.direction).normalize_or(forward(sandbox.cameras.yaw()));
        sandbox.playback.edit(|simulation| simulation.shove(pick.joint, away * impulse));
    }
}

/// Shoves the chest towards `bearing`, in degrees to the right of the camera's heading.
#[wasm_bindgen]
pub fn shove_chest(sandbox: &mut Sandbox, bearing: f32, impulse: f32) {
    let impulse = forward(sandbox.cameras.yaw() + bearing) * impulse;
    sandbox.playback.edit(|simulation| simulation.shove(rig::CHEST, impulse));
}

/// Throws a ball with `momentum` N·s at whatever is at a spot.
#[wasm_bindgen]
pub fn throw_at(sandbox: &mut Sandbox, spot: Spot, momentum: f32) {
    let (camera, recording, Spot { at, size }) = sandbox.half_with(spot);
    let Some(sight) = Sight::new(camera, at, size) else { return };
    let (shown, scene) = (sandbox.playback.shown(recording), recording.simulation().world().blocks());
    let (mark, velocity) = match pick_joint(camera, &shown.joints, at, size) {
        Some(pick) => (pick.point + pick.direction * 0.1, shown.readout.velocity),
        None => (sight.at(sight.to_scene(scene).unwrap_or(FURTHEST_MARK).min(FURTHEST_MARK)), Vec3::ZERO),
    };
    let from = mark.move_towards(sight.eye, THROW) + right(camera.orbit().yaw) * THROW_ASIDE;
    sandbox.playback.edit(|simulation| simulation.throw(from, mark, velocity, momentum));
}

/// Throws a ball at the chest, towards `bearing` as for `shove`.
#[wasm_bindgen]
pub fn throw_ball(sandbox: &mut Sandbox, bearing: f32, momentum: f32) {
    let (mark, velocity) =
        (joint_position(sandbox, rig::CHEST), sandbox.simulation().player().capsule().ground_velocity());
    let from = mark - forward(sandbox.cameras.yaw() + bearing) * THROW + Vec3::Y * 0.3;
    sandbox.playback.edit(|simulation| simulation.throw(from, mark + Vec3::Y * 0.1, velocity, momentum));
}

/// The joint that a grab at a spot would hold, if the body is there: the nearer end of the bone.
#[wasm_bindgen]
pub fn joint_at(sandbox: &Sandbox, spot: Spot) -> Option<usize> {
    let (camera, recording, Spot { at, size }) = sandbox.half_with(spot);
    let joints = sandbox.playback.shown(recording).joints;
    let pick = pick_joint(camera, &joints, at, size)?;
    let ends =
        (0..rig::JOINTS).filter(|&joint| joint == pick.joint || rig::skeleton().parent(joint) == Some(pick.joint));
    let distance = |&joint: &usize| joints[joint].w_axis.truncate().distance(pick.point);
    ends.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Takes hold of a joint, or else of the hand that is further right in the picture. Returns where it is.
#[wasm_bindgen]
pub fn grab_joint(sandbox: &mut Sandbox, joint: Option<usize>) -> Vec<f32> {
    let [left, other] = crate::trace::Side::BOTH.map(|side| rig::joints(side).arm.end);
    let across = (joint_position(sandbox, left) - joint_position(sandbox, other)).dot(right(sandbox.cameras.yaw()));
    let joint = joint.filter(|&joint| joint < rig::JOINTS).unwrap_or(if across > 0.0 { left } else { other });
    sandbox.playback.edit(|simulation| simulation.grab(joint));
    joint_position(sandbox, joint).to_array().to_vec()
}

/// Drags the held joint to a spot, in the plane through `anchor` that faces the camera.
#[wasm_bindgen]
pub fn drag_to(sandbox: &mut Sandbox, spot: Spot, anchor: &[f32]) {
    let (camera, _, Spot { at, size }) = sandbox.half_with(spot);
    // A pointer that has left the picture could otherwise look along the plane.
    let at = at.clamp(Vec2::ZERO, size.max(Vec2::ZERO));
    if let &[x, y, z] = anchor
        && let Some(to) = Sight::level_with(Vec3::new(x, y, z), camera, at, size)
    {
        sandbox.playback.edit(|simulation| simulation.drag(to));
    }
}

/// Drags the held joint to so many metres right of `anchor` in the picture, and above it.
#[wasm_bindgen]
pub fn drag_by(sandbox: &mut Sandbox, across: f32, up: f32, anchor: &[f32]) {
    if let &[x, y, z] = anchor {
        let to = Vec3::new(x, y + up, z) + right(sandbox.cameras.yaw()) * across;
        sandbox.playback.edit(|simulation| simulation.drag(to));
    }
}

#[wasm_bindgen]
pub fn release_joint(sandbox: &mut Sandbox) {
    sandbox.playback.edit(|simulation| simulation.release());
}

fn joint_position(sandbox: &Sandbox, joint: usize) -> Vec3 {
    sandbox.simulation().player().world_pose().position(joint)
}
