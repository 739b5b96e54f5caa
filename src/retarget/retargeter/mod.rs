//! Puts our pose on another character.
//!
//! The character gets a skeleton with our joints and bind pose but its own bones, so a rotation means the same on
//! both. Each node of its file then rides rigidly on one of those joints.

mod arms;
mod flesh;
mod legs;
mod moves;
mod nodes;
mod standing;
mod steadying;
mod trunk;
mod variant;

use std::sync::Arc;

use flesh::Flesh;
use footwork_files::Model;
use glam::{Mat4, Quat, Vec3};
use serde::{Deserialize, Serialize};
pub use standing::Standing;
pub use steadying::{Jolts, Steadying};
pub use variant::Variant;

use super::FileRef;
use super::humanoid::{Corrections, Humanoid, SIDES};
use crate::math::Transform;
use crate::params::RetargetParams;
use crate::rig::{self, HIPS, JOINTS, UPPER_CHEST};
use anim::{Pose, Skeleton};

/// Our hip sockets' height on straight legs, in metres.
const HIP_HEIGHT: f32 = rig::HIPS_HEIGHT + rig::HIP_SOCKET.y;
/// A short-legged character is made no taller than this, in metres,
const TALLEST: f32 = 2.2;
/// unless its hips would then be under this share of ours.
const LOWEST_HIPS: f32 = 0.55;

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
    /// As worn, in metres, like every length below.
    pub height: f32,
    skeleton: Skeleton,
    ends: [Vec3; JOINTS],
    flesh: Flesh,
    /// The thigh and the shank together.
    leg: f32,
    /// How many degrees further out its arms must hang than ours, to clear its body.
    spread: f32,
    /// Each node in the space of the joint that carries it: with the sword hand open, and closed.
    riders: [Vec<Mat4>; 2],
    variant: Option<Variant>,
}

impl Retargeter {
    pub fn new(model: Arc<Model>, wanted: &CharacterUse) -> Result<Self, String> {
        let humanoid = Humanoid::detect(&model, &wanted.corrections)?;
        let height = humanoid.height().max(humanoid.hip_height());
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
        let joints: [_; JOINTS] = std::array::from_fn(|joint| {
            let offset = Transform { translation: humanoid.offsets[joint] * scale, ..Transform::IDENTITY };
            (rig::skeleton().name(joint), rig::skeleton().parent(joint), offset)
        });
        let mut retargeter = Self {
            root: Mat4::from_scale(Vec3::splat(scale)) * humanoid.to_ours,
            height: humanoid.height().max(humanoid.hip_height()) * scale,
            skeleton: Skeleton::new(&joints),
            ends: humanoid.ends.map(|end| end * scale),
            flesh: Flesh::new(&humanoid, scale),
            leg: humanoid.leg() * scale,
            spread: 0.0,
            riders: Default::default(),
            variant: None,
            model,
            humanoid,
        };
        retargeter.spread = retargeter.spread_needed();
        retargeter.riders = [false, true].map(|gripping| retargeter.seat_nodes(scale, gripping, props));
        retargeter
    }

    /// Our joints, under our names, with the character's own bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Its hips' height, as a share of the mannequin's.
    pub fn hips_share(&self) -> f32 {
        (self.leg - self.offset(SIDES[0].heel).y) / HIP_HEIGHT
    }

    /// Where the bone of a joint without children ends, in that joint's space.
    pub fn end_site(&self, joint: usize) -> Vec3 {
        self.ends[joint]
    }

    /// Retargets one pose of ours. Nothing is remembered.
    pub fn wear(&self, standing: &Standing, params: &RetargetParams, worn: &mut Pose) {
        self.follow(standing.pose, worn);
        self.place_hips(standing, params.hips, worn);
        self.lean_from_walls(standing, worn);
        self.keep_trunk_above_ground(standing, worn);
        self.keep_trunk_out_of_walls(standing, worn);
        self.plant(standing, params.foot_ik, worn);
        self.place_arms(standing, worn);
        if params.rest_pose < 1.0 {
            self.copy_rotations(params.rest_pose, worn);
        }
    }

    /// Takes our rotations. A joint that the character lacks stays straight, and the top of its spine turns for it.
    fn follow(&self, ours: &Pose, worn: &mut Pose) {
        let has = |joint: usize| self.humanoid.bones[joint].is_some();
        let top = (HIPS + 1..=UPPER_CHEST).rev().find(|&joint| has(joint));
        worn.copy_from(self.skeleton.bind_pose());
        for joint in (0..JOINTS).filter(|&joint| has(joint)) {
            let leader = if Some(joint) == top { UPPER_CHEST } else { joint };
            worn.set_model_rotation(joint, ours.model(leader).rotation);
        }
    }

    /// What happens without the rest-pose correction: each node is handed our joint's rotation as it is. The flesh on
    /// that node is then out by however the two differed at rest.
    fn copy_rotations(&self, correction: f32, worn: &mut Pose) {
        let wanted: [Quat; JOINTS] = std::array::from_fn(|joint| worn.model(joint).rotation);
        for joint in (0..JOINTS).filter(|&joint| self.humanoid.bones[joint].is_some()) {
            let rest = self.humanoid.against_node(joint);
            let left_over = rest.slerp(Quat::IDENTITY, correction);
            worn.set_model_rotation(joint, wanted[joint] * left_over);
        }
    }

    /// A joint from its parent, in the bind pose.
    fn offset(&self, joint: usize) -> Vec3 {
        self.skeleton.bind_pose().get(joint).translation
    }
}
