//! One segment as a rigid body: its capsules, and its mass.

use glam::Vec3;
use rapier3d::prelude::{ColliderBuilder, Group, MassProperties, RigidBodyBuilder, RigidBodyHandle};

use super::engine::{FLESH, FRICTION, LOOK_AHEAD, Physics, groups, to_rapier};
use super::segments::Segment;
use crate::math::Transform;
use crate::rig::JOINTS;

/// In kg·m². Lighter bodies between heavy ones make the solver jitter.
const LEAST_INERTIA: f32 = 0.05;

/// Adds one segment's rigid body, with its capsules where the pose has them.
pub fn add_part(
    physics: &mut Physics,
    segment: &Segment,
    joints: &[Transform; JOINTS],
    touches: Group,
) -> RigidBodyHandle {
    let frame = joints[segment.joint];
    let capsules = segment.flesh.iter().map(|flesh| {
        let [from, to] = flesh.ends.map(|end| (frame.inverse() * joints[flesh.joint]).point(end));
        ColliderBuilder::capsule_from_endpoints(from, to, flesh.radius)
    });
    let capsules: Vec<ColliderBuilder> = capsules.collect();
    let mass = mass_properties(&capsules, segment.mass);

    let part = RigidBodyBuilder::dynamic().pose(to_rapier(frame)).additional_mass_properties(mass);
    let handle = physics.insert_body(part.soft_ccd_prediction(LOOK_AHEAD));
    for capsule in capsules {
        let capsule = capsule
            .mass_properties(MassProperties::default())
            .friction(FRICTION)
            .collision_groups(groups(FLESH, touches));
        physics.insert_collider(capsule, Some(handle));
    }
    let world = &mut **physics;
    world.bodies[handle].recompute_mass_properties_from_colliders(&world.colliders);
    handle
}

/// `mass` kilograms spread through the capsules, with the segment's own axes as the principal ones. Adding up
/// parry's mass properties would find the true axes, but with the platform's trigonometry, and replays would differ.
fn mass_properties(capsules: &[ColliderBuilder], mass: f32) -> MassProperties {
    let solids = || capsules.iter().map(|capsule| capsule.shape.mass_properties(1.0));
    let volume: f32 = solids().map(|solid| solid.mass()).sum();
    let centre = solids().map(|solid| solid.local_com * solid.mass()).sum::<Vec3>() / volume;
    let about_centre = |solid: MassProperties| {
        let (own, arm) = (solid.reconstruct_inertia_matrix(), solid.local_com - centre);
        Vec3::new(own.x_axis.x, own.y_axis.y, own.z_axis.z) + (arm.length_squared() - arm * arm) * solid.mass()
    };
    let inertia = solids().map(about_centre).sum::<Vec3>() * (mass / volume);
    MassProperties::new(centre, mass, inertia.max(Vec3::splat(LEAST_INERTIA)))
}
