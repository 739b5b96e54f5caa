//! The ground, steps and walls round a fallen body, as one distance field.

use glam::{Mat3, Vec3};

use crate::world::World;

/// No get-up reaches further than this from where the pelvis lay, in metres.
const REACH: f32 = 2.2;

/// A block, in the form that is quickest to measure from.
struct Solid {
    centre: Vec3,
    half_size: Vec3,
    axes: Mat3,
    /// Half the size of the level box that holds it.
    bounds: Vec3,
}

impl Solid {
    fn local(&self, point: Vec3) -> Vec3 {
        self.axes.transpose() * (point - self.centre)
    }

    /// From the nearest point of the block to `point`, in the block's space; zero inside it.
    fn offset(&self, point: Vec3) -> Vec3 {
        let local = self.local(point);
        local - local.clamp(-self.half_size, self.half_size)
    }
}

/// The nearest surface to a point.
#[derive(Clone, Copy)]
pub struct Surface {
    /// Negative from inside.
    pub distance: f32,
    /// The way out.
    pub normal: Vec3,
}

pub struct Floor {
    solids: Vec<Solid>,
}

impl Floor {
    pub fn round(pelvis: Vec3, world: &World) -> Self {
        let solids = world.blocks().iter().map(|block| {
            let axes = Mat3::from_quat(block.rotation);
            Solid { centre: block.centre, half_size: block.half_size, axes, bounds: axes.abs() * block.half_size }
        });
        Self { solids: solids.filter(|solid| solid.offset(pelvis).length() < REACH).collect() }
    }

    /// `home` is a point in the open. From inside a wall, the way out is toward it and not through to the far side.
    pub fn nearest(&self, point: Vec3, home: Vec3) -> Surface {
        let mut nearest = Surface { distance: point.y, normal: Vec3::Y };
        for solid in &self.solids {
            if ((point - solid.centre).abs() - solid.bounds).max_element() > nearest.distance.max(0.0) {
                continue;
            }
            let offset = solid.offset(point);
            let surface = match offset.try_normalize() {
                Some(out) => Surface { distance: offset.length(), normal: solid.axes * out },
                None => self.way_out(solid, point, home),
            };
            if surface.distance < nearest.distance {
                nearest = surface;
            }
        }
        nearest
    }

    /// Leaves a block by its top or a side, but not by a side that another block covers.
    fn way_out(&self, solid: &Solid, point: Vec3, home: Vec3) -> Surface {
        let exits = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|face| {
            let behind = |point: Vec3| solid.half_size.dot(face.abs()) - solid.local(point).dot(face);
            let (depth, normal) = (behind(point), solid.axes * face);
            let outside = point + normal * (depth + 0.01);
            let covered = face != Vec3::Y && self.solids.iter().any(|other| other.offset(outside) == Vec3::ZERO);
            let cost = depth + behind(home).max(0.0) + f32::from(covered);
            (cost, Surface { distance: -depth, normal })
        });
        exits.into_iter().fold(exits[0], |best, exit| if exit.0 < best.0 { exit } else { best }).1
    }
}
