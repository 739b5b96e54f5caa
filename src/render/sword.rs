//! The sword's shape. Its Z runs along the blade from the middle of the fist, and its edges face along Y.

use glam::{Mat4, Quat, Vec3};

use super::props::{Finish, Props};
use crate::math::Transform;
use crate::rig::grip::BLADE;

const STEEL: Finish = Finish { colour: 0x8d98a6, gloss: 1.0 };
const BRASS: Finish = Finish { colour: 0xc79a3c, gloss: 0.8 };
const LEATHER: Finish = Finish { colour: 0x4a3226, gloss: 0.15 };

/// `socket` is where the sword is against the joint that carries it.
pub fn build(props: &mut Props, carrier: Mat4, socket: Transform) {
    let (_, rotation, translation) = carrier.to_scale_rotation_translation();
    let sword = Transform { rotation, translation } * socket;
    blade(props, sword);
    let lengthwise = sword * Transform { rotation: Quat::from_rotation_arc(Vec3::Y, Vec3::Z), translation: Vec3::ZERO };
    props.lathe(lengthwise, &[(-0.1, 0.013), (-0.02, 0.017), (0.055, 0.014)], 8, LEATHER);
    props.lathe(
        lengthwise,
        &[(-0.15, 0.0), (-0.142, 0.018), (-0.124, 0.027), (-0.106, 0.02), (-0.098, 0.012)],
        10,
        BRASS,
    );
    let guard =
        [(-0.135, 0.0), (-0.125, 0.016), (-0.1, 0.009), (0.0, 0.018), (0.1, 0.009), (0.125, 0.016), (0.135, 0.0)];
    props.lathe(sword * Transform::upright(Vec3::Z * (BLADE[0] - 0.008), 0.0), &guard, 8, BRASS);
}

/// Diamond in section, so that each face catches the light on its own.
fn blade(props: &mut Props, sword: Transform) {
    let ring = |(along, width): (f32, f32)| {
        [(0.0, 1.0), (-0.24, 0.0), (0.0, -1.0), (0.24, 0.0)]
            .map(|(x, y)| sword.point(Vec3::new(x * width, y * width, along)))
    };
    let rings = [(BLADE[0], 0.033), (BLADE[1] - 0.13, 0.023), (BLADE[1], 0.0)].map(ring);
    for (pair, side) in rings.windows(2).flat_map(|pair| (0..4).map(move |side| (pair, side))) {
        let next = (side + 1) % 4;
        props.triangle([pair[0][side], pair[0][next], pair[1][next]], STEEL);
        props.triangle([pair[0][side], pair[1][next], pair[1][side]], STEEL);
    }
}
