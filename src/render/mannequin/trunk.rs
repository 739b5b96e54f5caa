//! Pelvis, waist, chest, neck and head, in centimetres. A ring is `[y, x, z, half width, half depth]`.

use glam::Vec3;

use super::surface::{Finish, Surface};
use super::{Chain, Mannequin, Material};
use crate::rig;

const BROAD: Finish = Finish { sides: 36, passes: 2, squareness: 2.35 };
const ROUND: Finish = Finish { sides: 28, passes: 2, squareness: 2.1 };

pub fn build(figure: &mut Mannequin) {
    let back: Chain = &[(rig::HIPS, 104.0), (rig::SPINE, 117.0), (rig::CHEST, 130.0), (rig::UPPER_CHEST, 143.0)];
    let nape: Chain = &[(rig::UPPER_CHEST, 151.0), (rig::NECK, 157.0), (rig::HEAD, 164.0)];
    figure.add(&pelvis(), Vec3::ZERO, back, Material::Joint);
    figure.add(&waist(), Vec3::ZERO, back, Material::Shell);
    figure.add(&chest(), Vec3::ZERO, back, Material::Shell);
    figure.add(&neck(), Vec3::ZERO, nape, Material::Joint);
    figure.attach(&head(), rig::HEAD, Material::Shell);
    figure.attach(&visor(), rig::HEAD, Material::Visor);
}

fn pelvis() -> Surface {
    let rings = [
        [108.4, 0.0, 0.2, 13.0, 9.0],
        [108.0, 0.0, 0.2, 14.4, 10.0],
        [104.0, 0.0, -0.2, 15.4, 10.3],
        [99.0, 0.0, -0.8, 16.2, 10.8],
        [94.0, 0.0, -1.2, 14.6, 10.4],
        [90.0, 0.0, -1.0, 7.0, 8.8],
        [87.0, 0.0, -0.6, 3.0, 4.6],
    ];
    Surface::loft(&rings, BROAD)
        // Buttocks, and a belt line that dips at the front.
        .swell([7.0, 96.0, -10.0], [6.0, 6.5, 6.0], [0.6, -1.2, -1.5])
        .swell([0.0, 110.0, 10.0], [9.0, 7.0, 8.0], [0.0, -2.0, 0.0])
}

fn waist() -> Surface {
    let rings = [
        [130.0, 0.0, 0.8, 13.0, 9.6],
        [123.0, 0.0, 0.9, 12.6, 9.3],
        [115.0, 0.0, 1.2, 12.3, 9.0],
        [107.0, 0.0, 0.4, 14.0, 9.6],
        [102.0, 0.0, 0.0, 12.6, 8.8],
    ];
    Surface::loft(&rings, Finish { sides: 28, ..BROAD })
}

fn chest() -> Surface {
    let rings = [
        [156.0, 0.0, -2.8, 5.4, 4.6],
        [153.2, 0.0, -2.3, 9.5, 6.2],
        [150.2, 0.0, -1.6, 18.6, 7.4],
        [145.0, 0.0, -0.8, 18.6, 10.0],
        [139.0, 0.0, 0.2, 16.6, 11.6],
        [132.0, 0.0, 0.6, 15.6, 11.8],
        [125.0, 0.0, 0.8, 14.2, 10.9],
        [119.0, 0.0, 0.8, 13.2, 10.0],
        [118.4, 0.0, 0.8, 12.0, 8.8],
    ];
    Surface::loft(&rings, BROAD)
        // The breast, the shoulder blades, the furrow of the spine, the throat and the arch of the ribs.
        .swell([7.5, 138.5, 11.0], [6.0, 5.0, 6.0], [0.0, -0.6, 1.1])
        .swell([8.5, 141.0, -10.0], [5.0, 7.0, 6.0], [0.0, 0.0, -1.2])
        .swell([0.0, 134.0, -11.0], [2.5, 14.0, 5.0], [0.0, 0.0, 0.6])
        .swell([0.0, 155.0, 3.0], [6.0, 5.0, 5.0], [0.0, -2.8, 0.3])
        .swell([0.0, 118.0, 10.5], [7.0, 8.0, 7.0], [0.0, 5.5, 0.7])
}

fn neck() -> Surface {
    let rings = [
        [166.0, 0.0, -0.4, 4.6, 4.8],
        [160.0, 0.0, -0.6, 5.0, 5.2],
        [155.0, 0.0, -1.4, 5.3, 5.4],
        [149.0, 0.0, -1.4, 6.8, 6.2],
    ];
    Surface::loft(&rings, Finish { sides: 18, ..ROUND })
}

pub(super) fn head() -> Surface {
    let rings = [
        [18.0, 0.0, 0.2, 2.4, 3.0],
        [16.3, 0.0, 0.3, 5.8, 7.3],
        [12.2, 0.0, 0.6, 8.1, 10.1],
        [8.6, 0.0, 0.8, 8.0, 10.1],
        [5.4, 0.0, 1.2, 7.7, 9.7],
        [1.0, 0.0, 2.4, 7.1, 8.4],
        [-2.6, 0.0, 4.4, 5.5, 5.9],
        [-4.9, 0.0, 6.6, 2.7, 3.0],
    ];
    Surface::loft(&rings, ROUND)
}

/// A band from temple to temple, mostly buried in the head.
fn visor() -> Surface {
    let rings = [
        [10.0, 0.0, 2.4, 7.2, 7.6],
        [9.8, 0.0, 2.5, 8.4, 8.9],
        [7.6, 0.0, 2.6, 8.5, 9.1],
        [5.8, 0.0, 2.7, 8.2, 8.9],
        [5.6, 0.0, 2.6, 7.0, 7.4],
    ];
    // Cut off at the temples, and deeper over the cheeks.
    Surface::loft(&rings, ROUND).warp(|point| point.with_z(point.z.max(1.6))).swell(
        [0.0, 5.6, 11.0],
        [9.0, 2.5, 7.0],
        [0.0, -1.8, 0.0],
    )
}
