//! Finds the person in a file: its units, its axes, which node is which joint, and how each lies against ours.

mod axes;
mod ends;
mod fit;
mod flesh;
mod map;
mod names;
mod proportions;
mod relink;
mod rest;
mod shape;
mod survey;

pub use axes::Axis;
use footwork_files::Model;
use glam::{Mat3, Mat4, Quat, Vec3};
pub use map::Bones;
pub use proportions::Hull;
use serde::{Deserialize, Serialize};
use survey::Survey;

use crate::math::Transform;
use crate::rig::{self, HEAD, JOINTS};
use crate::trace::Side;

pub(super) const SIDES: [rig::Joints; 2] = [rig::joints(Side::Left), rig::joints(Side::Right)];

/// What the user has set in place of what was detected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Corrections {
    /// Metres in one of the file's units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<Axis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Axis>,
    /// Our joint's name, then its node: a name, `#` and an index, or nothing to leave the joint out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bones: Vec<(String, String)>,
    /// Whether the map is used even if the mesh seems not to follow it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub trusted: bool,
}

/// A file's skeleton, seen as ours. Lists by joint are in the order of our rig, and lengths are in metres.
#[derive(Clone, Debug)]
pub struct Humanoid {
    pub bones: Bones,
    /// What the map was found from.
    pub scheme: &'static str,
    pub rest_pose: &'static str,
    /// Metres in one of the file's units.
    pub unit: f32,
    pub up: Axis,
    pub facing: Axis,
    /// From the file's world to metres, with Y up and the rest pose facing +Z.
    pub to_ours: Mat4,
    /// Every node's world matrix in the pose that the rest of this was measured in.
    pub reference: Vec<Mat4>,
    /// Each joint's left, up and forward in our bind pose, in the space of its node.
    joint_axes: [Mat3; JOINTS],
    /// Each joint from its parent, in our bind pose. The hips' is from the ground, and toes and heels lie on the sole.
    pub offsets: [Vec3; JOINTS],
    /// The crown, the fingertips and the tips of the toes, each from its joint.
    pub ends: [Vec3; JOINTS],
    pub hulls: [Hull; JOINTS],
    /// For each node, the joint that it moves with.
    pub carriers: Vec<Option<usize>>,
    /// For each hand, the first node of its thumb and then of each finger.
    pub digits: [Vec<usize>; 2],
}

impl Humanoid {
    /// The error says why the model is no humanoid, or which correction is wrong.
    pub fn detect(model: &Model, corrections: &Corrections) -> Result<Self, String> {
        let mut survey = Survey::new(model);
        let (mut bones, scheme) = map::find(&mut survey, corrections);
        map::correct(&mut bones, model, corrections)?;
        ends::add_stand_ins(&mut bones, &mut survey);
        map::check(&bones, &survey)?;
        fit::check(&bones, &survey).or_else(|fault| if corrections.trusted { Ok(()) } else { Err(fault) })?;

        let stance = axes::stance(&mut survey, &bones);
        let found = axes::find(&survey, &bones, stance.as_ref());
        let chosen = found.corrected(corrections)?;
        let turn = chosen.basis() * found.basis().transpose();
        let stance = stance.map(|stance| stance.turned(turn));
        let joint_axes = rest::joint_axes(&survey, &bones, stance.as_ref(), chosen.up.vector());
        let mut humanoid = Self {
            bones,
            scheme,
            rest_pose: rest::describe(&survey, &bones, stance.as_ref()),
            unit: chosen.unit,
            up: chosen.up,
            facing: chosen.facing,
            to_ours: Mat4::from_mat3(chosen.basis().transpose() * chosen.unit),
            reference: survey.rest.clone(),
            joint_axes,
            offsets: [Vec3::ZERO; JOINTS],
            ends: [Vec3::ZERO; JOINTS],
            hulls: Default::default(),
            carriers: map::carriers(&survey, &bones),
            digits: SIDES
                .map(|side| bones[side.arm.end].map_or(Vec::new(), |hand| rest::digits(&survey, &survey.rest, hand))),
        };
        humanoid.measure(&survey);
        ends::forget_stand_ins(&mut humanoid.bones, &survey);
        humanoid.reference.truncate(model.nodes.len());
        humanoid.carriers.truncate(model.nodes.len());
        if !humanoid.offsets.iter().all(|offset| offset.is_finite()) || !(1e-3..1e3).contains(&humanoid.leg()) {
            return Err("its size cannot be measured".into());
        }
        Ok(humanoid)
    }

    /// As much of the bone map as can be found, even in a model that is no humanoid.
    pub fn guess(model: &Model, corrections: &Corrections) -> Bones {
        let mut survey = Survey::new(model);
        let (mut bones, _) = map::find(&mut survey, corrections);
        ends::forget_stand_ins(&mut bones, &survey);
        map::correct(&mut bones, model, corrections).map_or([None; JOINTS], |()| bones)
    }

    /// Our joints in our world, given every node's matrix in the file's. A joint with no node follows its parent.
    pub fn joints(&self, world: &[Mat4]) -> [Transform; JOINTS] {
        let mut joints = [Transform::IDENTITY; JOINTS];
        for joint in 0..JOINTS {
            let parent = rig::skeleton().parent(joint).map_or(Transform::IDENTITY, |parent| joints[parent]);
            joints[joint] = Transform { translation: parent.point(self.offsets[joint]), ..parent };
            let Some(node) = self.bones[joint] else { continue };
            let matrix = self.to_ours * world[node];
            let axes = Mat3::from_mat4(matrix) * self.joint_axes[joint];
            joints[joint].rotation = Quat::from_mat3(&frame(axes.y_axis, axes.x_axis)).normalize();
            if SIDES.iter().all(|side| side.toes != joint) {
                joints[joint].translation = matrix.w_axis.truncate();
            }
        }
        joints
    }

    /// Each joint that has a node, with that node.
    pub fn mapped(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.bones.into_iter().enumerate().filter_map(|(joint, node)| Some((rig::name(joint), node?)))
    }

    /// How a joint is turned against its node.
    pub fn against_node(&self, joint: usize) -> Quat {
        Quat::from_mat3(&frame(self.joint_axes[joint].y_axis, self.joint_axes[joint].x_axis)).normalize()
    }

    /// The thigh and the shank together, as the mean of both sides.
    pub fn leg(&self) -> f32 {
        SIDES
            .iter()
            .map(|side| self.offsets[side.leg.lower].length() + self.offsets[side.leg.end].length())
            .sum::<f32>()
            / 2.0
    }

    /// The hip sockets' height on straight legs.
    pub fn hip_height(&self) -> f32 {
        self.leg() - SIDES.iter().map(|side| self.offsets[side.heel].y).sum::<f32>() / 2.0
    }

    /// To the top of its head, or to its hips if it stoops lower than those.
    pub fn height(&self) -> f32 {
        (self.offsets[..=HEAD].iter().map(|offset| offset.y).sum::<f32>() + self.ends[HEAD].y).max(self.hip_height())
    }
}

/// Left, up and forward at right angles: `up` exactly, and `left` as nearly as it can be.
fn frame(up: Vec3, left: Vec3) -> Mat3 {
    let up = up.normalize_or(Vec3::Y);
    let across = left.normalize_or_zero().cross(up);
    let forward = if across.length_squared() > 1e-8 { across.normalize() } else { up.any_orthonormal_vector() };
    Mat3::from_cols(up.cross(forward), up, forward)
}
