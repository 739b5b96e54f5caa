//! A rig that has no mesh, drawn as its bones.

use footwork_files::{Format, Model, Node};
use glam::{Mat4, Quat, Vec3};

use super::{Bounds, Part};
use crate::math::Transform;
use crate::render::palette::{BARE_BONE, BARE_JOINT};
use crate::render::{Finish, Props};

/// More would be a thicket, and slow to build for every picture.
const MOST_BONES: usize = 1024;

/// The nodes to join with bones, in order, or none if the model's meshes show its shape.
pub fn joints(model: &Model, parts: &[Part]) -> Vec<usize> {
    // Where a skin or a VRM's table names the joints, the other nodes are cameras, lights and groups.
    let named = model.skins.iter().flat_map(|skin| &skin.joints).chain(model.humanoid.iter().map(|(_, node)| node));
    let mut joints: Vec<usize> = named.copied().collect();
    joints.sort_unstable();
    joints.dedup();
    // A figure of rigid pieces has one on most of its joints. Fewer are only labels or props.
    if parts.iter().any(|part| part.is_skinned) || !parts.is_empty() && 2 * parts.len() >= joints.len() {
        return Vec::new();
    }
    if joints.is_empty() {
        joints.extend(0..model.nodes.len());
    }
    // A game rig's root stays on the ground, and a bone from there to the hips would look like a third leg.
    let is_root = |node: &Node| node.name.to_ascii_lowercase().ends_with("root");
    if model.format != Format::Bvh && joints.len() > 2 {
        joints.retain(|&joint| !is_root(&model.nodes[joint]));
    }
    joints.truncate(MOST_BONES);
    joints
}

/// Returns their bounds. `nodes` are the world matrices.
pub fn build(props: &mut Props, model: &Model, joints: &[usize], nodes: &[Mat4]) -> Bounds {
    let bounds = Bounds::of(bones(model, joints, nodes).flatten());
    let size = bounds.size().max_element();
    props.clear();
    for [from, to] in bones(model, joints, nodes) {
        let (axis, length) = ((to - from).normalize_or(Vec3::Y), from.distance(to));
        let place = Transform { rotation: Quat::from_rotation_arc(Vec3::Y, axis), translation: from };
        // A bone is widest near the joint that moves it.
        let width = (0.18 * length).min(0.026 * size);
        let profile = [(0.0, 0.0), (0.2 * length, width), (length, 0.25 * width), (length, 0.0)];
        props.lathe(place, &profile, 6, Finish { colour: BARE_BONE, gloss: 0.35 });
        let ball = [(-1.0, 0.0), (-0.7, 0.7), (0.0, 1.0), (0.7, 0.7), (1.0, 0.0)];
        let radius = if length > 0.0 { 0.75 * width } else { 0.02 * size.max(1.0) };
        props.lathe(place, &ball.map(|(y, r)| (y * radius, r * radius)), 8, Finish { colour: BARE_JOINT, gloss: 0.25 });
    }
    bounds
}

/// Each bone's two ends.
fn bones<'a>(model: &'a Model, joints: &'a [usize], nodes: &'a [Mat4]) -> impl Iterator<Item = [Vec3; 2]> {
    let at = |node: usize| nodes[node].w_axis.truncate();
    joints.iter().flat_map(move |&joint| {
        let node = &model.nodes[joint];
        let mut ancestors = std::iter::successors(node.parent, |&above| model.nodes[above].parent);
        let from_above = ancestors.find(|above| joints.binary_search(above).is_ok()).map(|it| [at(it), at(joint)]);
        let to_tip = node.tip.map(|tip| [at(joint), nodes[joint].transform_point3(tip)]);
        // A lone joint is a ball.
        let alone = (joints.len() == 1).then_some([at(joint); 2]);
        [from_above, to_tip].into_iter().flatten().filter(|[from, to]| from != to).chain(alone)
    })
}
