//! From the character's joints to the nodes of its file.

use footwork_files::Model;
use glam::{Mat4, Quat, Vec3};

use crate::math::atan2;
use crate::retarget::humanoid::{Humanoid, SIDES};
use crate::rig::grip::SWORD_HAND;

/// How far each bone of a finger points from the line of the hand toward the palm, in degrees: at ease, and in a fist.
const CURLS: [[f32; 3]; 2] = [[18.0, 48.0, 66.0], [62.0, 140.0, 185.0]];
/// How far the thumb swings across the palm.
const THUMB: [f32; 2] = [10.0, 35.0];

/// A file's nodes, at the size that it is worn.
pub struct Seating<'a> {
    pub model: &'a Model,
    pub humanoid: &'a Humanoid,
    /// From the file's space to ours, and the scale in that.
    pub root: Mat4,
    pub scale: f32,
}

impl Seating<'_> {
    /// Each node in the space of the joint that carries it.
    pub fn seat_nodes(&self, gripping: bool, props: bool) -> Vec<Mat4> {
        let Self { humanoid, scale, .. } = *self;
        let into_joint = humanoid.joints(&humanoid.reference).map(|joint| {
            Mat4::from_rotation_translation(joint.rotation, joint.translation * scale).inverse() * self.root
        });
        let seat = |(node, &rest): (usize, &Mat4)| {
            let seated = humanoid.carriers[node].map_or(self.root, |joint| into_joint[joint]) * rest;
            // Too small to see, and still a transform that any file format can hold.
            let hidden = !props && humanoid.is_prop(self.model, node);
            if hidden { seated * Mat4::from_scale(Vec3::splat(1e-4)) } else { seated }
        };
        let mut riders: Vec<_> = humanoid.reference.iter().enumerate().map(seat).collect();
        for (side, joints) in SIDES.iter().enumerate() {
            self.curl_fingers(side, usize::from(gripping && joints.arm.end == SWORD_HAND), &mut riders);
        }
        riders
    }

    /// Most hands are modelled flat, which no moving person's is.
    fn curl_fingers(&self, side: usize, closed: usize, riders: &mut [Mat4]) {
        let digits = &self.humanoid.digits[side];
        if digits.len() < 2 {
            return;
        }
        // In the hand's space the fingers hang down, and the palm faces the midline.
        let (inward, length) = ([-1.0, 1.0][side], (self.humanoid.ends[SIDES[side].arm.end] * self.scale).length());
        self.turn_branch(digits[0], Quat::from_rotation_y((inward * THUMB[closed]).to_radians()), riders);
        let next = |node: &usize| self.model.nodes.iter().position(|child| child.parent == Some(*node));
        for &finger in &digits[1..] {
            let chain: Vec<_> = std::iter::successors(Some(finger), next).take(5).collect();
            let knuckle =
                chain.iter().take_while(|&&node| riders[node].w_axis.truncate().length() < 0.3 * length).count();
            let mut bent = 0.0;
            for (at, wanted) in (knuckle..chain.len()).zip(CURLS[closed]) {
                let bone = chain.get(at + 1).map(|&next| riders[next].w_axis - riders[chain[at]].w_axis);
                bent = bone.map_or(bent, |bone| atan2(inward * bone.x, -bone.y));
                self.turn_branch(chain[at], Quat::from_rotation_z((inward * (wanted - bent)).to_radians()), riders);
                bent = wanted;
            }
        }
    }

    /// Turns a node about itself, with everything below it.
    fn turn_branch(&self, top: usize, turn: Quat, riders: &mut [Mat4]) {
        let pivot = riders[top].w_axis.truncate();
        let change = Mat4::from_rotation_translation(turn, pivot - turn * pivot);
        let mut below = vec![false; riders.len()];
        for &node in &self.model.order {
            below[node] = node == top || self.model.nodes[node].parent.is_some_and(|parent| below[parent]);
            if below[node] {
                riders[node] = change * riders[node];
            }
        }
    }
}
