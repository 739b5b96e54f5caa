//! What hangs where: the ponytail's one strand, and the cape's four.

use glam::Vec3;

use crate::rig::{HEAD, UPPER_CHEST};

pub const LINKS: usize = 4;

/// One chain of equal links.
#[derive(Clone, Copy, Debug)]
pub struct Strand {
    /// The joint that it hangs from. `root` and `axis` are in that joint's space.
    pub anchor: usize,
    pub root: Vec3,
    /// The middle of the first link's limit. Each later link is limited about the one before it.
    pub axis: Vec3,
    /// The length of a link, and half of its thickness, in metres.
    pub link: f32,
    pub radius: f32,
    /// The air's pull for each (m/s)², in m/s².
    pub drag: f32,
    /// How hard each link is drawn to the middle of its limit, in m/s². It makes tied hair stand off the head.
    pub stiffness: [f32; LINKS],
}

impl Strand {
    pub fn is_cloth(&self) -> bool {
        self.anchor == UPPER_CHEST
    }
}

const PONYTAIL: Strand = Strand {
    anchor: HEAD,
    root: Vec3::new(0.0, 0.135, -0.092),
    axis: Vec3::new(0.0, -0.1, -0.995),
    link: 0.072,
    radius: 0.022,
    drag: 0.22,
    stiffness: [13.0, 3.0, 1.5, 1.0],
};

const fn cloth(x: f32, z: f32) -> Strand {
    Strand {
        anchor: UPPER_CHEST,
        root: Vec3::new(x, 0.1, z),
        axis: Vec3::new(0.0, -0.906, -0.423),
        link: 0.098,
        radius: 0.016,
        drag: 0.5,
        stiffness: [0.6; LINKS],
    }
}

/// The ponytail, then the cape from left to right.
pub const STRANDS: [Strand; 5] =
    [PONYTAIL, cloth(0.148, -0.102), cloth(0.052, -0.122), cloth(-0.052, -0.122), cloth(-0.148, -0.102)];
