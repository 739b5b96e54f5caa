//! What there is to go on: a model's hierarchy, its rest pose, a few frames of its motion, and its skin.

use footwork_files::{Format, Model};
use glam::{Mat3, Mat4, Vec3};

use super::{Bones, SIDES};

const FRAMES: usize = 120;
/// A denser mesh is thinned to about this many points, and a larger skeleton gets fewer frames.
const MOST_POINTS: usize = 100_000;

pub struct Survey<'a> {
    pub model: &'a Model,
    /// Every node's world matrix.
    pub rest: Vec<Mat4>,
    /// The same at even times through the first clip. A skin settles how a body rests, so a skinned model has none.
    pub frames: Vec<Vec<Mat4>>,
    /// Each node's children, without props and controls.
    pub children: Vec<Vec<usize>>,
    /// Vertices at rest, each with the node that moves it most.
    pub points: Vec<(usize, Vec3)>,
}

impl<'a> Survey<'a> {
    pub fn new(model: &'a Model) -> Self {
        let world = |clip: Option<usize>, seconds: f32| {
            let (mut pose, mut world) = (Vec::new(), Vec::new());
            model.pose(clip, seconds, &mut pose);
            model.to_world(&pose, &mut world);
            world
        };
        let count = (MOST_POINTS / model.nodes.len().max(1)).clamp(2, FRAMES);
        let clip = model.clips.first().filter(|_| model.format == Format::Bvh || model.skins.is_empty());
        let times = clip.iter().flat_map(|clip| (0..count).map(|at| clip.seconds * at as f32 / (count - 1) as f32));
        let mut frames: Vec<_> = times.map(|seconds| world(Some(0), seconds)).collect();

        // Some files leave every offset at zero, and give the bones their lengths in the motion.
        let size = |pose: &[Mat4]| pose.iter().map(|node| node.w_axis.distance(pose[0].w_axis)).fold(0.0, f32::max);
        let rest = world(None, 0.0);
        let rest = frames.first().filter(|first| size(&rest) < 0.05 * size(first)).cloned().unwrap_or(rest);
        // Others do the opposite, and their frames show nothing.
        frames.retain(|frame| size(frame) > 0.5 * size(&rest));
        let points = points(model, &rest);
        Self { model, children: children(model, &points), rest, frames, points }
    }

    /// The frames, or failing them the rest pose.
    pub fn poses(&self) -> &[Vec<Mat4>] {
        if self.frames.is_empty() { std::slice::from_ref(&self.rest) } else { &self.frames }
    }

    /// A node, its parent, and so on up.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + use<'a> {
        let nodes = &self.model.nodes;
        std::iter::successors(Some(node), move |&node| nodes[node].parent)
    }

    pub fn common_ancestor(&self, a: usize, b: usize) -> Option<usize> {
        let above_b: Vec<_> = self.lineage(b).collect();
        self.lineage(a).find(|node| above_b.contains(node))
    }

    /// The nodes below `top` down to `bottom`, or none if it is not above it.
    pub fn path(&self, top: usize, bottom: usize) -> Vec<usize> {
        let mut path: Vec<_> = self.lineage(bottom).collect();
        path.truncate(path.iter().position(|&node| node == top).unwrap_or(0));
        path.reverse();
        path
    }

    /// Where a foot's toes end. A heel, which is its shorter branch, is left out.
    pub fn toe_end(&self, pose: &[Mat4], foot: usize) -> Vec3 {
        let [a, b] = self.children[foot][..] else { return self.far_end(pose, foot) };
        let [a, b] = [a, b].map(|branch| self.far_end(pose, branch));
        if a.distance(place(pose, foot)) > b.distance(place(pose, foot)) { a } else { b }
    }

    /// Where the chain that starts at a node ends. Where it forks, the mean of the branches.
    pub fn far_end(&self, pose: &[Mat4], node: usize) -> Vec3 {
        match &self.children[node][..] {
            [] => pose[node].transform_point3(self.model.nodes[node].tip.unwrap_or_default()),
            children => children.iter().map(|&child| self.far_end(pose, child)).sum::<Vec3>() / children.len() as f32,
        }
    }
}

pub fn place(pose: &[Mat4], node: usize) -> Vec3 {
    pose[node].w_axis.truncate()
}

/// Where a joint is in a pose. It is for those that every humanoid has.
pub fn joint(pose: &[Mat4], bones: &Bones, joint: usize) -> Vec3 {
    bones[joint].map_or(Vec3::ZERO, |node| place(pose, node))
}

/// The point between the left and the right one of a pair of joints.
pub fn middle(pose: &[Mat4], bones: &Bones, pair: [usize; 2]) -> Vec3 {
    joint(pose, bones, pair[0]).midpoint(joint(pose, bones, pair[1]))
}

/// The direction from the right one of a pair to the left.
pub fn across(pose: &[Mat4], bones: &Bones, pair: [usize; 2]) -> Vec3 {
    (joint(pose, bones, pair[0]) - joint(pose, bones, pair[1])).normalize_or_zero()
}

pub const SOCKETS: [usize; 2] = [SIDES[0].leg.upper, SIDES[1].leg.upper];
pub const ANKLES: [usize; 2] = [SIDES[0].leg.end, SIDES[1].leg.end];
pub const SHOULDERS: [usize; 2] = [SIDES[0].arm.upper, SIDES[1].arm.upper];
pub const WRISTS: [usize; 2] = [SIDES[0].arm.end, SIDES[1].arm.end];

pub fn leg_length(pose: &[Mat4], bones: &Bones) -> f32 {
    let leg = SIDES[0].leg;
    let [hip, knee, ankle] = [leg.upper, leg.lower, leg.end].map(|index| joint(pose, bones, index));
    hip.distance(knee) + knee.distance(ankle)
}

/// A direction of the world, in the space of a node.
pub fn local(pose: &[Mat4], node: usize, direction: Vec3) -> Vec3 {
    let inner = Mat3::from_mat4(pose[node]).inverse() * direction;
    inner.normalize_or_zero() * direction.length()
}

fn points(model: &Model, rest: &[Mat4]) -> Vec<(usize, Vec3)> {
    let parts = || {
        let meshes = model.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.mesh?)));
        meshes.flat_map(|(node, mesh)| model.meshes[mesh].primitives.iter().map(move |part| (node, part)))
    };
    let stride = 1 + parts().map(|(_, part)| part.positions.len()).sum::<usize>() / MOST_POINTS;
    let mut points = Vec::new();
    for (node, part) in parts() {
        let skin = model.nodes[node].skin.filter(|_| !part.weights.is_empty()).map(|skin| &model.skins[skin]);
        for (vertex, &position) in part.positions.iter().enumerate().step_by(stride) {
            let Some(skin) = skin else {
                points.push((node, rest[node].transform_point3(position.into())));
                continue;
            };
            let (mut point, mut heaviest) = (Vec3::ZERO, (0.0, node));
            for (&slot, &weight) in part.joints[vertex].iter().zip(&part.weights[vertex]) {
                let Some(&bone) = skin.joints.get(usize::from(slot)) else { continue };
                let bound = skin.inverse_binds[usize::from(slot)].transform_point3(position.into());
                point += rest[bone].transform_point3(bound) * weight;
                heaviest = if weight > heaviest.0 { (weight, bone) } else { heaviest };
            }
            points.push((heaviest.1, point));
        }
    }
    points
}

/// In a skinned model, a branch from the root that moves no skin is a control, and a mesh on a bone is a prop.
fn children(model: &Model, points: &[(usize, Vec3)]) -> Vec<Vec<usize>> {
    let mut own = vec![false; model.nodes.len()];
    points.iter().filter(|(node, _)| model.nodes[*node].mesh.is_none()).for_each(|&(node, _)| own[node] = true);
    let skinned = own.contains(&true);
    let (mut holds_skin, mut under_skin) = (own.clone(), own);
    for &node in model.order.iter().rev() {
        model.nodes[node].parent.inspect(|&parent| holds_skin[parent] |= holds_skin[node]);
    }
    let mut children = vec![Vec::new(); model.nodes.len()];
    for &node in &model.order {
        let Some(parent) = model.nodes[node].parent else { continue };
        under_skin[node] |= under_skin[parent];
        if !skinned || holds_skin[node] || (under_skin[node] && model.nodes[node].mesh.is_none()) {
            children[parent].push(node);
        }
    }
    children
}
