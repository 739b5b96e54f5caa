//! The crowd, packed for instancing: those in view, each with the coarsest mesh that its distance hides.

mod coarse;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use coarse::coarsened;
use glam::{Mat4, UVec2, Vec3, Vec4};

use super::palette::{CROWD, rgb};
use super::{Camera, Quality};
use crate::math::Transform;
use crate::rig::{self, JOINTS};

/// How far each level's surface may stray from the full mannequin's, in metres.
pub const LEVELS: [f32; 5] = [0.0, 0.0015, 0.004, 0.012, 0.03];
/// A ball of this radius about the hips holds a member and its shadow.
const REACH: f32 = 1.8;

/// A member's row of the texture that member.glsl reads.
pub const CELLS: usize = 2 * JOINTS;
type Row = [[f32; 4]; CELLS];

#[derive(Default)]
pub struct Crowd {
    levels: [Vec<Row>; LEVELS.len()],
}

impl Crowd {
    /// Takes each member's joints in world space, in an order that never changes, since it chooses their tints.
    pub fn pack(
        &mut self,
        members: impl ExactSizeIterator<Item = [Transform; JOINTS]>,
        camera: &Camera,
        viewport: UVec2,
        quality: Quality,
    ) {
        self.levels.iter_mut().for_each(Vec::clear);
        let (eye, sides) = (camera.eye(), sides(camera.view_projection_in(viewport)));
        // A throng hides its own faults, and it is where the triangles mount up.
        let pixels = 0.4 * (1.0 + f32::from(quality.coarseness)) * (1.0 + members.len() as f32 / 300.0);
        let allowed_a_metre = pixels * camera.pixel_angle(viewport);
        for (index, joints) in members.enumerate() {
            let hips = joints[rig::HIPS].translation;
            if sides.iter().all(|side| side.dot(hips.extend(1.0)) > -REACH) {
                let allowed = allowed_a_metre * hips.distance(eye);
                let level = LEVELS.iter().rposition(|&error| error <= allowed).unwrap_or(0);
                self.levels[level].push(row(&joints, tint(index)));
            }
        }
    }

    pub fn in_view(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    /// Each level that has members, nearest first: its number, the rows before it, and its own rows.
    pub(super) fn batches(&self) -> impl Iterator<Item = (usize, usize, &[Row])> {
        let before = |level: usize| self.levels[..level].iter().map(Vec::len).sum();
        let levels = self.levels.iter().enumerate().filter(|(_, rows)| !rows.is_empty());
        levels.map(move |(level, rows)| (level, before(level), &rows[..]))
    }
}

/// The four planes through the edges of the picture. A point's dot product with each is its distance inside.
fn sides(to_clip: Mat4) -> [Vec4; 4] {
    let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
    [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length())
}

fn row(joints: &[Transform; JOINTS], tint: Vec3) -> Row {
    static BOUND: LazyLock<[Vec3; JOINTS]> =
        LazyLock::new(|| std::array::from_fn(|joint| rig::skeleton().bind_pose().model(joint).translation));
    let mut row = [[0.0; 4]; CELLS];
    for ((cells, joint), &bound) in row.chunks_exact_mut(2).zip(joints).zip(&*BOUND) {
        cells[0] = joint.rotation.to_array();
        cells[1] = joint.point(-bound).extend(0.0).to_array();
    }
    [row[1][3], row[3][3], row[5][3]] = tint.to_array();
    row
}

/// Scrambled, so that no row or column of the crowd shares a colour.
fn tint(index: usize) -> Vec3 {
    let scrambled = (index as u32).wrapping_mul(0x9e37_79b9) >> 16;
    rgb(CROWD[scrambled as usize % CROWD.len()]) * (0.85 + 0.05 * (scrambled >> 14) as f32)
}
