//! A rapier world that holds the scene, steps at a fixed rate and can be cloned.

use std::ops::{Deref, DerefMut};

use glam::Vec3;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, Pose, SharedShape,
};

use crate::math::Transform;
use crate::world::World;

/// Seconds in one physics step, whatever the tick rate.
pub const STEP: f32 = 1.0 / 120.0;
pub const FRICTION: f32 = 0.8;
/// Contacts are looked for this many metres ahead of a moving body, which is more than it can go in one step.
pub const LOOK_AHEAD: f32 = 0.5;
/// In m/s: about as fast as a person can fall.
const TOP_SPEED: f32 = 55.0;
/// Blocks reach twice this far underground, or a foot inside one would be pushed out through its underside.
const FOUNDATION: f32 = 1.0;

pub const SCENERY: Group = Group::GROUP_1;
pub const FLESH: Group = Group::GROUP_2;

pub fn groups(member_of: Group, touches: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, touches, InteractionTestMode::And)
}

pub fn to_rapier(transform: Transform) -> Pose {
    Pose::from_parts(transform.translation, transform.rotation.normalize())
}

pub struct Physics(PhysicsWorld);

impl Physics {
    /// The scene as seen from `origin`, a point in the world.
    pub fn new(scene: &World, origin: Vec3) -> Self {
        let mut world = PhysicsWorld::new();
        let settings = &mut world.integration_parameters;
        settings.dt = STEP;
        // With rapier's defaults, limbs come to rest far past their limits.
        settings.num_internal_pgs_iterations = 2;
        settings.num_internal_stabilization_iterations = 2;
        settings.normalized_max_corrective_velocity = 10.0;
        settings.contact_recycling = false;
        settings.normalized_max_linear_velocity = TOP_SPEED;
        // Swept collision would stop one body short and tear its joints; looking ahead does not.
        settings.max_ccd_substeps = 0;

        let ground = ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y * -origin.y);
        let blocks = scene.blocks().iter().map(|block| {
            let centre = block.pose().prepend_translation(Vec3::NEG_Y * FOUNDATION).append_translation(-origin);
            ColliderBuilder::cuboid(block.half_size.x, block.half_size.y + FOUNDATION, block.half_size.z)
                .position(centre)
        });
        for solid in blocks.chain([ground]) {
            world.insert_collider(solid.friction(FRICTION).collision_groups(groups(SCENERY, FLESH)), None);
        }
        Self(world)
    }

    /// Whether any body rests on or presses against the scene.
    pub fn touches_scenery(&self) -> bool {
        let is_scenery = |collider: ColliderHandle| self.colliders[collider].parent().is_none();
        (self.narrow_phase.contact_pairs())
            .filter(|pair| is_scenery(pair.collider1) || is_scenery(pair.collider2))
            .any(|pair| pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < 0.01))
    }
}

/// The pipelines hold only scratch space, so a copy with fresh ones replays bit for bit.
impl Clone for Physics {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..PhysicsWorld::new()
        })
    }
}

impl Deref for Physics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
