//! The shield, its debris, and the overlay that shows how it breaks.

mod model;

use glam::{Quat, Vec2, Vec3};

use super::{Finish, Props};
use crate::combat::pattern::{Piece, pieces};
use crate::combat::{Hit, ShieldView};
use crate::math::Transform;

const SUPPORT: u32 = 0x2f8fff;
/// A piece that is sound, a little worn, and nearly spent.
const WEAR: [u32; 3] = [0xf2f0ea, 0xf7b23b, 0xe8492f];
const HIT: Finish = Finish { colour: 0x14171f, gloss: 0.3 };

/// `explained` paints each piece by its part and its wear, and marks the last hit.
pub fn add_shield(props: &mut Props, shield: &ShieldView, explained: bool) {
    for (index, piece) in pieces().iter().enumerate() {
        let size = |wear: f32| if explained { 0.94 } else { 1.0 - 0.06 * wear };
        let held = shield.wear[index].map(|wear| (shield.place * loosened(piece, wear), size(wear)));
        let Some((place, scale)) = held.or(shield.loose[index]) else { continue };
        let code = explained.then(|| colour_code(piece, shield.wear[index].unwrap_or(1.0)));
        for corner in model::of(index) {
            let finish = code.unwrap_or(corner.finish);
            props.vertex(place.point(corner.position * scale), place.rotation * corner.normal, finish);
        }
    }
    if let Some(hit) = shield.last_hit.filter(|_| explained && shield.wear.iter().any(Option::is_some)) {
        mark(props, shield.place, hit);
    }
}

/// A damaged piece is knocked back a little at its outer edge, so that its cracks show.
fn loosened(piece: &Piece, wear: f32) -> Transform {
    let tilt = Quat::from_scaled_axis(Vec3::Z.cross(piece.centre.extend(0.0)) * 0.35 * wear);
    piece.frame * Transform { rotation: tilt, translation: Vec3::NEG_Z * 0.004 * wear }
}

fn colour_code(piece: &Piece, wear: f32) -> Finish {
    let colour = if piece.is_support { SUPPORT } else { WEAR[usize::from(wear > 0.0) + usize::from(wear > 0.75)] };
    Finish { colour, gloss: 0.15 }
}

/// A ball where the hit landed, and an arrow to where it counted.
fn mark(props: &mut Props, shield: Transform, hit: Hit) {
    let above = |at: Vec2| shield.point(model::front(at) + Vec3::Z * 0.025);
    let (from, (along, length)) = (above(hit.landed), (above(hit.counted) - above(hit.landed)).normalize_and_length());
    let ball = [(-0.028, 0.0), (-0.02, 0.02), (0.0, 0.028), (0.02, 0.02), (0.028, 0.0)];
    props.lathe(Transform::upright(from, 0.0), &ball, 10, HIT);
    if length > 0.03 {
        let (place, neck) =
            (Transform { rotation: Quat::from_rotation_arc(Vec3::Y, along), translation: from }, length - 0.07);
        props.lathe(place, &[(0.0, 0.011), (neck.max(0.0), 0.011), (neck.max(0.0), 0.034), (length, 0.0)], 10, HIT);
    }
}
