//! The ground under a get-up, and keeping limbs out of it.

use std::sync::LazyLock;

use glam::{Quat, Vec3};

use super::history::joint_frames;
use crate::math::{Transform, asin, lerp, planar};
use crate::motion::rig::{self, HEAD, NECK, SPINE, TIP};
use crate::pose::Pose;
use crate::trace::Side;
use crate::world::World;

/// A point in the space of `carrier` that must stay `clearance` metres up, and the joint that turns to lift it.
struct Probe {
    pivot: usize,
    carrier: usize,
    point: Vec3,
    clearance: f32,
}

/// From the hips outward, so that each lift builds on the last.
static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    let probe = |pivot, carrier, point, clearance| Probe { pivot, carrier, point, clearance };
    let mut probes = vec![probe(SPINE, NECK, Vec3::ZERO, 0.07), probe(NECK, HEAD, Vec3::Y * 0.085, 0.085)];
    for side in Side::BOTH {
        let rig::Joints { arm, leg, toes, heel, .. } = rig::joints(side);
        probes.extend([
            probe(arm.upper, arm.lower, Vec3::ZERO, 0.035),
            probe(arm.lower, arm.end, Vec3::ZERO, 0.02),
            probe(arm.end, arm.end, rig::end_site(arm.end), 0.01),
            probe(leg.upper, leg.lower, Vec3::ZERO, 0.045),
            probe(leg.lower, heel, Vec3::ZERO, 0.0),
            probe(leg.lower, toes, Vec3::ZERO, 0.0),
            probe(toes, toes, TIP, 0.0),
        ]);
    }
    probes
});

/// How low each probe lay when physics let go. A leg may hang over a ledge, and must not snap up from there.
#[derive(Clone)]
pub struct Floor {
    fallen: Vec<f32>,
}

impl Floor {
    pub fn under(pose: &Pose) -> Self {
        let joints = joint_frames(pose, Transform::IDENTITY);
        let lowest = |probe: &Probe| joints[probe.carrier].point(probe.point).y.min(probe.clearance);
        Self { fallen: PROBES.iter().map(lowest).collect() }
    }

    /// Swings each bone up until its probe clears the plane y = 0 of the space that `root` is given in.
    /// The floor rises from under the fallen pose to that plane as `share` runs 0..1.
    pub fn lift(&self, pose: &mut Pose, root: Transform, share: f32) {
        let skeleton = rig::skeleton();
        for (probe, &fallen) in PROBES.iter().zip(&self.fallen) {
            let (pivot, carrier) =
                (root * skeleton.model(pose, probe.pivot), root * skeleton.model(pose, probe.carrier));
            let bone = carrier.point(probe.point) - pivot.translation;
            let wanted = lerp(fallen, probe.clearance, share) - pivot.translation.y;
            if let Some(axis) = planar(bone).cross(Vec3::Y).try_normalize().filter(|_| bone.y < wanted - 1e-3) {
                let rise = asin(wanted / bone.length()) - asin(bone.y / bone.length());
                let lifted = Quat::from_axis_angle(axis, rise.to_radians()) * pivot.rotation;
                skeleton.set_model_rotation(pose, probe.pivot, root.rotation.conjugate() * lifted);
            }
        }
    }
}

/// The tilt of the ground at `root`, in its space. Steps and edges count as level.
pub fn slope(world: &World, root: Transform) -> Quat {
    const SPAN: f32 = 0.1;
    let gradient = |along: Vec3| {
        let height = |side: f32| world.ground_below(root.point(along * side * SPAN + Vec3::Y * 0.3));
        let (behind, ahead) = (height(0.0) - height(-1.0), height(1.0) - height(0.0));
        if (ahead - behind).abs() < 0.005 { ahead / SPAN } else { 0.0 }
    };
    Quat::from_rotation_arc(Vec3::Y, Vec3::new(-gradient(Vec3::X), 1.0, -gradient(Vec3::Z)).normalize())
}
