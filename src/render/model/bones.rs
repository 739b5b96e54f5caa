//! A rig that has no mesh, drawn as its bones.

use footwork_files::Model;
use glam::{Mat4, Quat, Vec3};

use super::Bounds;
use crate::math::Transform;
use crate::render::palette::{BARE_BONE, BARE_JOINT};
use crate::render::{Finish, Props};

/// More would be a thicket, and slow to build for every picture.
const MOST_BONES: usize = 1024;

/// Returns their bounds. `nodes` are the world matrices.
pub fn build(props: &mut Props, model: &Model, nodes: &[Mat4]) -> Bounds {
    let bounds = Bounds::of(bones(model, nodes).flatten());
    let size = bounds.size().max_element();
    props.clear();
    for [from, to] in bones(model, nodes) {
        let (axis, length) = (to - from).normalize_and_length();
        let place = Transform { rotation: Quat::from_rotation_arc(Vec3::Y, axis), translation: from };
        // A bone is widest near the joint that moves it.
        let width = (0.14 * length).min(0.024 * size);
        let profile = [(0.0, 0.0), (0.2 * length, width), (length, 0.25 * width), (length, 0.0)];
        props.lathe(place, &profile, 6, Finish { colour: BARE_BONE, gloss: 0.35 });
        let ball = [(-1.0, 0.0), (-0.7, 0.7), (0.0, 1.0), (0.7, 0.7), (1.0, 0.0)];
        let radius = if length > 0.0 { 0.75 * width } else { 0.02 * size.max(1.0) };
        props.lathe(place, &ball.map(|(y, r)| (y * radius, r * radius)), 8, Finish { colour: BARE_JOINT, gloss: 0.25 });
    }
    bounds
}

/// Each bone's two ends. Where there is a skin, the nodes outside it are cameras, lights and groups.
fn bones<'a>(model: &'a Model, nodes: &'a [Mat4]) -> impl Iterator<Item = [Vec3; 2]> {
    let is_joint = |node: &usize| model.skins.is_empty() || model.skins.iter().any(|skin| skin.joints.contains(node));
    let at = |node: usize| nodes[node].w_axis.truncate();
    (0..nodes.len().min(2 * MOST_BONES)).filter(is_joint).take(MOST_BONES).flat_map(move |index| {
        let node = &model.nodes[index];
        let from_parent = node.parent.filter(is_joint).map(|parent| [at(parent), at(index)]);
        let to_tip = node.tip.map(|tip| [at(index), nodes[index].transform_point3(tip)]);
        // A lone node is a ball.
        let alone = (nodes.len() == 1).then_some([at(index); 2]);
        [from_parent, to_tip].into_iter().flatten().filter(|[from, to]| from != to).chain(alone)
    })
}
