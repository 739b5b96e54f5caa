//! From the character's joints to the nodes of its file.

use glam::{Mat4, Quat, Vec3};

use super::{Retargeter, SIDES};
use crate::math::atan2;
use crate::rig::grip::{SWORD_HAND, in_hand};
use crate::rig::{CHEST, JOINTS, UPPER_CHEST};

/// How far each bone of a finger points from the line of the hand toward the palm, in degrees: at ease, and in a fist.
const CURLS: [[f32; 3]; 2] = [[18.0, 48.0, 66.0], [62.0, 140.0, 185.0]];
/// How far the thumb swings across the palm.
const THUMB: [f32; 2] = [10.0, 35.0];
/// How far the mannequin's back stands behind its upper chest, and its shoulders above it, in metres.
const BACK: (f32, f32) = (0.115, 0.09);

impl Retargeter {
    /// Every node's matrix in our world, given the character's joints there. `gripping` closes the sword hand.
    pub fn nodes(&self, joints: &[Mat4; JOINTS], gripping: bool, out: &mut Vec<Mat4>) {
        let riders = self.riders[usize::from(gripping)].iter().zip(&self.humanoid.carriers);
        out.clear();
        out.extend(riders.map(|(&rider, carrier)| carrier.map_or(rider, |joint| joints[joint] * rider)));
    }

    /// What a socket of the mannequin's hangs on instead of `joints[joint]`: in this palm, or on this back.
    pub fn carrier(&self, joints: &[Mat4; JOINTS], joint: usize) -> Mat4 {
        let shift = if joint == SWORD_HAND {
            Vec3::Y * (self.ends[joint].y / 2.0 - in_hand().translation.y)
        } else {
            let back = (CHEST..=UPPER_CHEST).filter_map(|joint| self.flesh.reach(joint, Vec3::NEG_Z)).reduce(f32::max);
            let shoulders = self.offset(SIDES[0].shoulder).y + self.offset(SIDES[0].arm.upper).y;
            Vec3::new(0.0, shoulders - BACK.1, (BACK.0 - back.unwrap_or(BACK.0)).min(0.0))
        };
        joints[joint] * Mat4::from_translation(shift)
    }

    /// Each node in the space of the joint that carries it.
    pub(super) fn seat_nodes(&self, scale: f32, gripping: bool, props: bool) -> Vec<Mat4> {
        let humanoid = &self.humanoid;
        let into_joint = humanoid.joints(&humanoid.reference).map(|joint| {
            Mat4::from_rotation_translation(joint.rotation, joint.translation * scale).inverse() * self.root
        });
        let seat = |(node, &rest): (usize, &Mat4)| {
            let seated = humanoid.carriers[node].map_or(self.root, |joint| into_joint[joint]) * rest;
            // Too small to see, and still a transform that any file format can hold.
            let hidden = !props && humanoid.is_prop(&self.model, node);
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
        let (inward, length) = ([-1.0, 1.0][side], self.ends[SIDES[side].arm.end].length());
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
