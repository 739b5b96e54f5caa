//! Puts our pose on another character.
//!
//! The character gets a skeleton with our joints and bind pose but its own bones, so a rotation means the same on
//! both. Each node of its file then rides rigidly on one of those joints.

mod arms;
mod flesh;
mod legs;
mod moves;
mod nodes;
mod physique;
mod standing;
mod steadying;
mod trunk;
mod variant;

use std::sync::Arc;

use arms::ArmFit;
use footwork_files::Model;
use glam::{Mat4, Quat, Vec3};
use legs::LegFit;
use nodes::Seating;
use physique::Physique;
use serde::{Deserialize, Serialize};
use standing::HIP_HEIGHT;
pub use standing::Standing;
pub use steadying::{Jolts, Steadying};
use trunk::TrunkFit;
pub use variant::Variant;

use super::FileRef;
use super::humanoid::{Corrections, Humanoid, SIDES};
use crate::params::RetargetParams;
use crate::rig::grip::{SWORD_HAND, in_hand};
use crate::rig::{CHEST, HIPS, JOINTS, UPPER_CHEST};
use anim::{Pose, Skeleton};

/// A short-legged character is made no taller than this, in metres,
const TALLEST: f32 = 2.2;
/// unless its hips would then be under this share of ours.
const LOWEST_HIPS: f32 = 0.55;
/// How far the mannequin's back stands behind its upper chest, and its shoulders above it, in metres.
const BACK: (f32, f32) = (0.115, 0.09);

/// A file's character in the mannequin's place, as a scenario writes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct CharacterUse {
    pub file: FileRef,
    #[serde(default)]
    pub corrections: Corrections,
    /// In metres. Without it, the character is sized to take the mannequin's steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
    /// Whether it keeps what it was modelled holding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub props: bool,
}

pub struct Retargeter {
    pub model: Arc<Model>,
    pub humanoid: Humanoid,
    /// From the file's space to ours, at the size that it is worn.
    pub root: Mat4,
    pub body: Physique,
    /// Each node in the space of the joint that carries it: with the sword hand open, and closed.
    riders: [Vec<Mat4>; 2],
    variant: Option<Variant>,
}

impl Retargeter {
    pub fn new(model: Arc<Model>, wanted: &CharacterUse) -> Result<Self, String> {
        let humanoid = Humanoid::detect(&model, &wanted.corrections)?;
        let height = humanoid.height();
        let matched = HIP_HEIGHT / humanoid.hip_height();
        let scale = match (wanted.height, wanted.corrections.unit) {
            (Some(wanted), _) => wanted / height,
            (None, Some(_)) => 1.0,
            (None, None) => (TALLEST / height).clamp(LOWEST_HIPS * matched, matched),
        };
        if !(0.3..=20.0).contains(&(scale * height)) {
            return Err(format!("it would be {:.2} m tall, and must be between 0.3 and 20", scale * height));
        }
        Ok(Self::sized(model, humanoid, scale, wanted.props))
    }

    fn sized(model: Arc<Model>, humanoid: Humanoid, scale: f32, props: bool) -> Self {
        let root = Mat4::from_scale(Vec3::splat(scale)) * humanoid.to_ours;
        let seating = Seating { model: &model, humanoid: &humanoid, root, scale };
        let riders = [false, true].map(|gripping| seating.seat_nodes(gripping, props));
        let body = Physique::new(&humanoid, scale);
        Self { model, humanoid, root, body, riders, variant: None }
    }

    /// A variant goes the way of any file: its bones and its rest pose are detected, not looked up.
    pub fn built_in(variant: Variant) -> Option<Self> {
        let model = variant.model();
        let humanoid = Humanoid::detect(&model, &Corrections::default()).ok()?;
        Some(Self { variant: Some(variant), ..Self::sized(Arc::new(model), humanoid, 1.0, false) })
    }

    pub fn is_built_in(&self) -> bool {
        self.variant.is_some()
    }

    pub fn variant(&self) -> Option<Variant> {
        self.variant
    }

    /// Stretches a variant's limbs, so that the mannequin's own mesh can be drawn on these joints.
    pub fn stretch(&self, joints: &mut [Mat4; JOINTS]) {
        for (joint, matrix) in joints.iter_mut().enumerate().filter(|_| self.is_built_in()) {
            matrix.y_axis *= flesh::stretch(joint, |next| self.body.offset(next));
        }
    }

    /// Our joints, under our names, with the character's own bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.body.skeleton
    }

    /// Its hips' height, as a share of the mannequin's.
    pub fn hips_share(&self) -> f32 {
        (self.body.leg - self.body.offset(SIDES[0].heel).y) / HIP_HEIGHT
    }

    /// Where the bone of a joint without children ends, in that joint's space.
    pub fn end_site(&self, joint: usize) -> Vec3 {
        self.body.ends[joint]
    }

    /// Every node's matrix in our world, given the character's joints there. `gripping` closes the sword hand.
    pub fn nodes(&self, joints: &[Mat4; JOINTS], gripping: bool, out: &mut Vec<Mat4>) {
        let riders = self.riders[usize::from(gripping)].iter().zip(&self.humanoid.carriers);
        out.clear();
        out.extend(riders.map(|(&rider, carrier)| carrier.map_or(rider, |joint| joints[joint] * rider)));
    }

    /// What a socket of the mannequin's hangs on instead of `joints[joint]`: in this palm, or on this back.
    pub fn carrier(&self, joints: &[Mat4; JOINTS], joint: usize) -> Mat4 {
        let shift = if joint == SWORD_HAND {
            Vec3::Y * (self.body.ends[joint].y / 2.0 - in_hand().translation.y)
        } else {
            let back =
                (CHEST..=UPPER_CHEST).filter_map(|joint| self.body.flesh.reach(joint, Vec3::NEG_Z)).reduce(f32::max);
            let shoulders = self.body.offset(SIDES[0].shoulder).y + self.body.offset(SIDES[0].arm.upper).y;
            Vec3::new(0.0, shoulders - BACK.1, (BACK.0 - back.unwrap_or(BACK.0)).min(0.0))
        };
        joints[joint] * Mat4::from_translation(shift)
    }

    /// Retargets one pose of ours. Nothing is remembered.
    pub fn wear(&self, standing: &Standing, params: &RetargetParams, worn: &mut Pose) {
        let body = &self.body;
        let (trunk, legs, arms) = (TrunkFit { body, standing }, LegFit { body, standing }, ArmFit { body, standing });
        self.follow(standing.pose, worn);
        legs.place_hips(params.hips, worn);
        trunk.lean_from_walls(worn);
        trunk.keep_above_ground(worn);
        trunk.keep_out_of_walls(worn);
        legs.plant(params.foot_ik, worn);
        arms.place(worn);
        if params.rest_pose < 1.0 {
            self.copy_rotations(params.rest_pose, worn);
        }
    }

    /// Takes our rotations. A joint that the character lacks stays straight, and the top of its spine turns for it.
    fn follow(&self, ours: &Pose, worn: &mut Pose) {
        let has = &self.body.has;
        let top = (HIPS + 1..=UPPER_CHEST).rev().find(|&joint| has[joint]);
        worn.copy_from(self.body.skeleton.bind_pose());
        for joint in (0..JOINTS).filter(|&joint| has[joint]) {
            let leader = if Some(joint) == top { UPPER_CHEST } else { joint };
            worn.set_model_rotation(joint, ours.model(leader).rotation);
        }
    }

    /// What happens without the rest-pose correction: each node is handed our joint's rotation as it is. The flesh on
    /// that node is then out by however the two differed at rest.
    fn copy_rotations(&self, correction: f32, worn: &mut Pose) {
        let wanted: [Quat; JOINTS] = std::array::from_fn(|joint| worn.model(joint).rotation);
        for joint in (0..JOINTS).filter(|&joint| self.body.has[joint]) {
            let rest = self.humanoid.against_node(joint);
            let left_over = rest.slerp(Quat::IDENTITY, correction);
            worn.set_model_rotation(joint, wanted[joint] * left_over);
        }
    }
}
