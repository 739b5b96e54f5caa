//! The left arm and leg, each part in centimetres about its joint. A ring is `[y, x, z, half width, half depth]`.

use glam::{Quat, Vec3};

use super::surface::{Finish, Surface};
use super::{Mannequin, Material};
use crate::math::{cos, lerp, sin};
use crate::rig;
use crate::trace::Side;

const LIMB: Finish = Finish { sides: 18, passes: 2, squareness: 2.0 };
const SMALL: Finish = Finish { sides: 16, passes: 2, squareness: 2.6 };
const DIGIT: Finish = Finish { sides: 8, passes: 1, squareness: 2.0 };

pub fn build(figure: &mut Mannequin, side: Side) {
    let rig::Joints { arm, leg, toes, .. } = rig::joints(side);
    let shells = [
        (upper_arm(), arm.upper),
        (forearm(), arm.lower),
        (palm(), arm.end),
        (thigh(), leg.upper),
        (shank(), leg.lower),
        (foot(), leg.end),
        (toe_cap(), toes),
    ];
    let dark = [
        (shorts(), leg.upper),
        (ball([3.7, 3.9, 3.9]), arm.lower),
        (ball([2.1, 2.6, 2.6]), arm.end),
        (ball([5.0, 5.4, 5.4]), leg.lower),
        (ball([3.4, 3.7, 3.7]), leg.end),
        (toe_hinge(), toes),
    ];
    shells.into_iter().for_each(|(part, joint)| attach(figure, part, joint, side, tint(side)));
    dark.into_iter().for_each(|(part, joint)| attach(figure, part, joint, side, Material::Joint));
}

pub fn build_fingers(figure: &mut Mannequin, side: Side, fist: f32) {
    for part in fingers(fist).into_iter().chain([thumb(fist)]) {
        attach(figure, part, rig::joints(side).arm.end, side, tint(side));
    }
}

fn tint(side: Side) -> Material {
    if side == Side::Left { Material::Left } else { Material::Right }
}

fn attach(figure: &mut Mannequin, left: Surface, joint: usize, side: Side, material: Material) {
    figure.attach(&if side == Side::Left { left } else { left.mirrored() }, joint, material);
}

/// Degrees of curl, between a flat hand's, one's at ease, and a fist's.
fn curled([flat, at_ease, closed]: [f32; 3], fist: f32) -> f32 {
    lerp(at_ease, if fist < 0.0 { flat } else { closed }, fist.abs())
}

fn ball(radii: [f32; 3]) -> Surface {
    let rings = [(4.0, 2.0), (2.0, 4.0), (-2.0, 4.0), (-4.0, 2.0)].map(|(y, radius)| [y, 0.0, 0.0, radius, radius]);
    Surface::loft(&rings, LIMB).warp(|point| point.normalize() * Vec3::from(radii))
}

fn upper_arm() -> Surface {
    let rings = [
        [4.8, -1.6, 0.0, 2.6, 2.8],
        [2.4, -0.6, 0.0, 5.6, 5.8],
        [-3.6, 0.3, 0.0, 6.1, 6.5],
        [-10.5, 0.3, -0.1, 4.4, 5.0],
        [-16.0, 0.0, 0.2, 4.5, 5.5],
        [-23.0, 0.0, 0.1, 3.9, 4.3],
        [-27.2, 0.0, 0.0, 3.8, 3.8],
        [-27.6, 0.0, 0.0, 3.0, 3.0],
    ];
    Surface::loft(&rings, LIMB)
}

fn forearm() -> Surface {
    let rings = [
        [-1.2, 0.0, 0.0, 3.0, 3.0],
        [-1.6, 0.0, 0.0, 3.8, 3.9],
        [-7.0, 0.2, 0.1, 4.3, 4.7],
        [-14.0, 0.1, 0.0, 3.2, 3.7],
        [-21.0, 0.0, 0.0, 2.2, 2.8],
        [-24.6, 0.0, 0.0, 2.1, 2.8],
        [-24.9, 0.0, 0.0, 1.6, 2.1],
    ];
    Surface::loft(&rings, LIMB)
}

fn palm() -> Surface {
    let rings = [
        [-0.9, 0.0, 0.0, 1.6, 2.3],
        [-2.6, -0.1, 0.2, 2.1, 3.5],
        [-6.0, 0.1, 0.2, 1.8, 4.3],
        [-9.4, 0.0, 0.1, 1.4, 4.3],
        [-10.4, -0.1, 0.1, 1.0, 3.7],
    ];
    Surface::loft(&rings, SMALL)
}

/// Hangs from the origin, and curls toward -X by `curl` degrees.
fn digit(length: f32, radius: f32, curl: f32) -> Surface {
    let profile = [(-0.1, 0.8), (0.05, 1.05), (0.3, 1.0), (0.55, 0.95), (0.75, 0.88), (0.94, 0.84), (1.0, 0.5)];
    let rings = profile.map(|(along, girth)| [-along * length, 0.0, 0.0, girth * radius, girth * radius]);
    let bend_radius = length / curl.to_radians();
    Surface::loft(&rings, DIGIT).warp(|point| {
        let (angle, from_axis) = (curl * point.y / length, bend_radius + point.x);
        Vec3::new(from_axis * cos(angle) - bend_radius, from_axis * sin(angle), point.z)
    })
}

/// From the index to the little finger, which a relaxed hand curls most.
fn fingers(fist: f32) -> [Surface; 4] {
    let knuckle = Quat::from_rotation_z(-0.6 * fist.max(0.0));
    [(3.1, -9.3, 8.4, 70.0), (1.1, -9.6, 9.2, 84.0), (-0.9, -9.3, 8.7, 95.0), (-2.8, -8.7, 7.2, 102.0)].map(
        |(z, y, length, curl)| {
            digit(length, 1.1, curled([12.0, curl, 225.0], fist)).warp(|point| knuckle * point + Vec3::new(0.0, y, z))
        },
    )
}

fn thumb(fist: f32) -> Surface {
    let turn = Quat::from_rotation_y(-0.6) * Quat::from_rotation_x(-0.8) * Quat::from_rotation_y(-1.2);
    digit(8.6, 1.4, curled([15.0, 48.0, 100.0], fist)).warp(|point| turn * point + Vec3::new(-0.6, -3.2, 2.0))
}

/// Round about the hip joint, so that it meets the pelvis in the same way at any angle.
fn shorts() -> Surface {
    let rings = [
        [7.4, -0.4, 0.0, 3.6, 3.8],
        [3.8, 0.1, 0.0, 7.7, 8.2],
        [-4.0, 0.2, 0.0, 8.6, 9.5],
        [-13.0, 0.2, 0.6, 8.5, 9.3],
        [-19.6, 0.1, 0.8, 7.9, 8.7],
        [-20.0, 0.1, 0.8, 7.0, 7.8],
    ];
    Surface::loft(&rings, LIMB)
}

fn thigh() -> Surface {
    let rings = [
        [-15.0, 0.2, 0.8, 7.6, 8.4],
        [-19.0, 0.1, 0.8, 7.6, 8.4],
        [-27.0, 0.0, 1.0, 6.8, 7.6],
        [-36.0, -0.2, 0.4, 5.4, 5.8],
        [-41.6, 0.0, 0.2, 5.2, 5.4],
        [-42.2, 0.0, 0.2, 4.2, 4.4],
    ];
    // Cut higher behind the knee, which leaves the calf room.
    Surface::loft(&rings, LIMB).swell([0.0, -42.0, -5.0], [6.0, 5.0, 5.0], [0.0, 1.8, 0.0])
}

fn shank() -> Surface {
    let rings = [
        [-1.8, 0.0, 0.0, 4.0, 4.2],
        [-2.4, 0.0, 0.0, 5.0, 5.2],
        [-7.0, 0.1, -0.5, 5.1, 5.4],
        [-14.0, 0.2, -1.5, 6.0, 6.5],
        [-24.0, 0.1, -0.8, 4.4, 4.8],
        [-35.0, 0.0, -0.2, 3.0, 3.4],
        [-41.6, 0.0, 0.0, 3.3, 3.6],
        [-42.1, 0.0, 0.0, 2.5, 2.8],
    ];
    Surface::loft(&rings, LIMB).swell([0.0, -2.0, -5.0], [6.0, 5.0, 5.0], [0.0, -1.6, 0.0])
}

/// Lofts sections `[z, x, half width, height]` from front to back, and planes them flat on the sole at y = 0.
fn on_sole(sections: &[[f32; 4]]) -> Surface {
    let rings: Vec<_> = sections.iter().map(|&[z, x, width, top]| [z, x, -0.36 * top, width, 0.64 * top]).collect();
    Surface::loft(&rings, Finish { sides: 20, ..SMALL }).warp(|point| Vec3::new(point.x, (-point.z).max(0.0), point.y))
}

fn foot() -> Surface {
    let (heel, ball) = (100.0 * rig::HEEL, 100.0 * rig::BALL);
    let sections = [
        [ball.z - 0.3, 0.1, 4.2, 3.0],
        [ball.z - 0.8, 0.1, 4.9, 3.7],
        [9.0, 0.2, 4.7, 5.1],
        [3.5, 0.1, 3.9, 7.8],
        [-1.5, 0.0, 3.8, 8.0],
        [heel.z + 0.6, 0.0, 3.6, 5.6],
        [heel.z - 1.0, 0.0, 1.9, 3.6],
    ];
    // The back of the heel curves up, so that it stays out of the ground while the foot rocks on the rig's heel.
    on_sole(&sections).warp(|point| point + Vec3::Y * (heel.y + 0.9 * (heel.z - point.z).max(0.0)))
}

fn toe_cap() -> Surface {
    let tip = 100.0 * rig::TIP.z;
    on_sole(&[
        [tip, -1.2, 2.2, 1.8],
        [tip - 1.4, -0.5, 4.1, 2.6],
        [2.4, 0.0, 4.9, 3.2],
        [0.6, 0.1, 4.9, 3.5],
        [0.2, 0.1, 4.2, 2.9],
    ])
}

fn toe_hinge() -> Surface {
    on_sole(&[[1.5, 0.1, 4.2, 2.8], [0.0, 0.1, 4.5, 3.1], [-0.6, 0.1, 4.2, 2.9]])
}
