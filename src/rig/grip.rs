//! The sword arm, posed as a swordsman thinks of it: a plane of cut, and where the arm and the blade lie in it.

use glam::{Mat3, Quat, Vec3, Vec4};

use super::UPPER_CHEST;
use crate::math::{Transform, cos, planar, sin};
use crate::trace::Side;
use anim::Pose;

/// The blade leaves the fist this many degrees from the line of the knuckles, toward the thumb.
const SLANT: f32 = 50.0;
/// A level cut passes this far below the shoulder, in metres.
const DROOP: f32 = 0.13;
/// From the middle of the fist along the sword, in metres.
pub const BLADE: [f32; 2] = [0.07, 1.27];
pub const SWORD_HAND: usize = super::joints(Side::Right).arm.end;

/// The sword in the hand's space. Its own Z runs along the blade, and its edges face along Y.
pub fn in_hand() -> Transform {
    Transform {
        rotation: Quat::from_rotation_x((90.0 - SLANT).to_radians()),
        translation: Vec3::new(0.012, -0.085, 0.0),
    }
}

/// The sword of a pose that holds one, in model space.
pub fn held(pose: &Pose) -> Transform {
    pose.model(SWORD_HAND) * in_hand()
}

/// The same against the upper chest, which carries the socket on the back.
pub fn against_chest(pose: &Pose) -> Transform {
    pose.model(UPPER_CHEST).inverse() * held(pose)
}

/// Poses the right arm by `[angle, reach, cock, tilt]`.
///
/// The plane holds the root's forward, and is tilted about it: 0 for a forehand, 90 for a downward cut, 180 for a
/// backhand. The wrist is `reach` metres from the shoulder and `angle` back from forward, and the blade `cock` further.
pub fn hold(pose: &mut Pose, grip: Vec4) {
    let ([angle, reach, cock, tilt], arm) = (grip.to_array(), super::joints(Side::Right).arm);
    let wound_back = Vec3::NEG_X * cos(tilt) + Vec3::Y * sin(tilt);
    let along = |angle: f32| Vec3::Z * cos(angle) + wound_back * sin(angle);
    let (knuckles, thumb) = (along(angle + cock - SLANT), along(angle + cock - SLANT + 90.0));
    let hand = Mat3::from_cols(thumb.cross(knuckles), -knuckles, thumb);

    let level = cos(tilt) * cos(tilt);
    let span = (along(angle) * reach - Vec3::Y * DROOP * level).clamp_length_max(0.54);
    arm.reach(pose, pose.model(arm.upper).translation + span);
    // The elbow lies in the plane of the cut, but never gives up hanging down.
    arm.aim_hinge(pose, 2.4 * level * planar(span).cross(Vec3::Y) - hand.x_axis);
    pose.set_model_rotation(arm.end, Quat::from_mat3(&hand));
}
