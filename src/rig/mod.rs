//! The mannequin's skeleton: 1.80 m tall, with VRM joint names.
//!
//! In the bind pose every rotation is the identity: it stands straight, arms hanging, palms to the thighs.

pub mod flesh;
mod foot;
pub mod grip;
mod masks;
pub mod soft_reach;

use std::sync::LazyLock;

pub use foot::{Foot, lowest_of, over_the_feet};
pub use masks::masks;

use glam::{Mat4, Vec3};

use crate::math::Transform;
use crate::trace::Side;
use anim::{Limb, Pose, Skeleton, WorldPose};

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const UPPER_CHEST: usize = 3;
pub const NECK: usize = 4;
pub const HEAD: usize = 5;
pub const JOINTS: usize = 24;

/// The length of the thigh, and of the shank.
pub const LEG_BONE: f32 = 0.44;
/// Points on the sole: the first two from the ankle, the tip from the ball.
pub const HEEL: Vec3 = Vec3::new(0.0, -0.08, -0.06);
pub const BALL: Vec3 = Vec3::new(0.0, -0.08, 0.14);
pub const TIP: Vec3 = Vec3::new(0.0, 0.0, 0.065);
/// The middle of the head, from its joint.
pub const SKULL: Vec3 = Vec3::new(0.0, 0.081, 0.0);
/// The left hip joint, from the hips.
pub const HIP_SOCKET: Vec3 = Vec3::new(0.09, -0.06, 0.0);
/// The height of the hips with straight legs.
pub const HIPS_HEIGHT: f32 = 2.0 * LEG_BONE - HEEL.y - HIP_SOCKET.y;

/// The joints of one side of the body.
#[derive(Clone, Copy, Debug)]
pub struct Joints {
    pub shoulder: usize,
    /// Upper arm, lower arm and hand.
    pub arm: Limb,
    /// Upper leg, lower leg and foot.
    pub leg: Limb,
    pub toes: usize,
    pub heel: usize,
}

const JOINTS_A_SIDE: usize = 9;

/// The same joint on the other side of the body.
pub fn opposite(joint: usize) -> usize {
    if joint <= HEAD { joint } else { HEAD + 1 + (joint - HEAD - 1 + JOINTS_A_SIDE) % (2 * JOINTS_A_SIDE) }
}

pub const fn joints(side: Side) -> Joints {
    let first = HEAD + 1 + JOINTS_A_SIDE * side as usize;
    Joints {
        shoulder: first,
        arm: Limb { upper: first + 1, lower: first + 2, end: first + 3, hinge: Vec3::NEG_X },
        leg: Limb { upper: first + 4, lower: first + 5, end: first + 6, hinge: Vec3::X },
        toes: first + 7,
        heel: first + 8,
    }
}

pub fn name(joint: usize) -> &'static str {
    skeleton().name(joint)
}

/// Where the bone of a joint without children ends, in that joint's space.
pub fn end_site(joint: usize) -> Vec3 {
    match joint {
        HEAD => Vec3::new(0.0, 0.18, 0.0),
        _ if Side::BOTH.iter().any(|&side| joints(side).toes == joint) => TIP,
        _ if Side::BOTH.iter().any(|&side| joints(side).arm.end == joint) => Vec3::new(0.0, -0.17, 0.0),
        _ => Vec3::ZERO,
    }
}

/// Each joint's world matrix, for a pose that stands at `root`.
pub fn matrices(pose: &Pose, root: Transform) -> [Mat4; JOINTS] {
    let mut world = WorldPose::new(skeleton());
    pose.to_world(root, &mut world);
    std::array::from_fn(|joint| world.matrix(joint))
}

/// Joints are listed depth first.
pub fn skeleton() -> &'static Skeleton {
    static SKELETON: LazyLock<Skeleton> = LazyLock::new(build);
    &SKELETON
}

fn build() -> Skeleton {
    let mut list: Vec<(String, Option<usize>, Vec3)> = vec![
        ("hips".into(), None, Vec3::new(0.0, HIPS_HEIGHT, 0.0)),
        ("spine".into(), Some(HIPS), Vec3::new(0.0, 0.09, -0.005)),
        ("chest".into(), Some(SPINE), Vec3::new(0.0, 0.13, 0.0)),
        ("upperChest".into(), Some(CHEST), Vec3::new(0.0, 0.13, -0.005)),
        ("neck".into(), Some(UPPER_CHEST), Vec3::new(0.0, 0.155, -0.005)),
        ("head".into(), Some(NECK), Vec3::new(0.0, 0.095, 0.015)),
    ];
    for (side, prefix) in [(Side::Left, "left"), (Side::Right, "right")] {
        let Joints { shoulder, arm, leg, .. } = joints(side);
        let bones = [
            ("Shoulder", UPPER_CHEST, Vec3::new(0.03, 0.105, 0.0)),
            ("UpperArm", shoulder, Vec3::new(0.16, -0.015, 0.0)),
            ("LowerArm", arm.upper, Vec3::new(0.0, -0.29, 0.0)),
            ("Hand", arm.lower, Vec3::new(0.0, -0.26, 0.0)),
            ("UpperLeg", HIPS, HIP_SOCKET),
            ("LowerLeg", leg.upper, Vec3::new(0.0, -LEG_BONE, 0.0)),
            ("Foot", leg.lower, Vec3::new(0.0, -LEG_BONE, 0.0)),
            ("Toes", leg.end, BALL),
            ("Heel", leg.end, HEEL),
        ];
        let mirror = Vec3::new(-side.sign(), 1.0, 1.0);
        list.extend(bones.map(|(name, parent, offset)| (format!("{prefix}{name}"), Some(parent), offset * mirror)));
    }
    let at = |translation: Vec3| Transform { translation, ..Transform::IDENTITY };
    Skeleton::new(&list.iter().map(|(name, parent, offset)| (name.as_str(), *parent, at(*offset))).collect::<Vec<_>>())
}
