//! A rapier world that holds the scene, steps at a fixed rate and can be cloned.

use std::ops::{Deref, DerefMut};

use glam::Vec3;
use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, NarrowPhase, PhysicsWorld, Pose, RigidBodyHandle,
    SharedShape,
};

use super::convex::ConvexOnly;
use crate::math::Transform;
use crate::world::{Block, World};

/// Seconds in one physics step, whatever the tick rate.
pub const STEP: f32 = 1.0 / 120.0;
pub const FRICTION: f32 = 0.8;
/// Contacts are looked for this many metres ahead of a moving body, which is more than it can go in one step.
pub const LOOK_AHEAD: f32 = 0.5;
/// In m/s: about as fast as a person can fall.
pub const TOP_SPEED: f32 = 55.0;
/// Blocks reach twice this far underground, or a foot inside one would be pushed out through its underside.
const FOUNDATION: f32 = 1.0;
/// Surfaces nearer than this, in metres, touch.
const TOUCHING: f32 = 0.01;

pub const SCENERY: Group = Group::GROUP_1;
pub const FLESH: Group = Group::GROUP_2;

pub fn groups(member_of: Group, touches: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, touches, InteractionTestMode::And)
}

pub fn to_rapier(transform: Transform) -> Pose {
    Pose::from_parts(transform.translation, transform.rotation.normalize())
}

/// A place where a body touches the scene or another body.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// In world space. The normal points into `body`.
    pub point: Vec3,
    pub normal: Vec3,
    /// In newtons, over the last step.
    pub force: f32,
    /// Metres by which the two overlap.
    pub depth: f32,
    pub with_scenery: bool,
    pub(super) body: RigidBodyHandle,
}

pub struct Physics {
    world: PhysicsWorld,
    /// Where this world's origin is. Staying near it keeps precision anywhere on the endless plane.
    pub origin: Vec3,
    /// The indices of the scene's blocks that have colliders here.
    gathered: Vec<usize>,
}

impl Physics {
    /// The bare ground as seen from `origin`, a point in the world.
    pub fn new(origin: Vec3) -> Self {
        let mut world = empty_world();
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
        let mut physics = Self { world, origin, gathered: Vec::new() };
        physics.add_scenery(ground);
        physics
    }

    /// Adds the blocks within `reach` of a point in the world. Leaving out the rest keeps steps and snapshots small.
    pub fn gather(&mut self, scene: &World, around: Vec3, reach: f32) {
        for (index, block) in scene.blocks().iter().enumerate() {
            if distance_to(block, around) < reach + LOOK_AHEAD && !self.gathered.contains(&index) {
                self.gathered.push(index);
                let centre =
                    block.pose().prepend_translation(Vec3::NEG_Y * FOUNDATION).append_translation(-self.origin);
                let half = block.half_size;
                self.add_scenery(ColliderBuilder::cuboid(half.x, half.y + FOUNDATION, half.z).position(centre));
            }
        }
    }

    fn add_scenery(&mut self, solid: ColliderBuilder) {
        self.insert_collider(solid.friction(FRICTION).collision_groups(groups(SCENERY, FLESH)), None);
    }

    /// The deepest point of each pair of colliders that touch.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.narrow_phase.contact_pairs().filter_map(|pair| {
            let (manifold, deepest) = pair.find_deepest_contact()?;
            let force = pair.total_impulse_magnitude() / STEP;
            let (first, second) = (&self.colliders[pair.collider1], &self.colliders[pair.collider2]);
            let toward_second = first.position().rotation * manifold.local_n1;
            (deepest.dist < TOUCHING || force > 0.0).then_some(Contact {
                point: first.position().transform_point(deepest.local_p1) + self.origin,
                normal: if second.parent().is_some() { toward_second } else { -toward_second },
                force,
                depth: -deepest.dist,
                with_scenery: first.parent().is_none() || second.parent().is_none(),
                body: second.parent().or(first.parent())?,
            })
        })
    }
}

fn empty_world() -> PhysicsWorld {
    PhysicsWorld {
        gravity: Vec3::Y * -9.81,
        narrow_phase: NarrowPhase::with_query_dispatcher(ConvexOnly),
        integration_parameters: Default::default(),
        physics_pipeline: Default::default(),
        collision_pipeline: Default::default(),
        islands: Default::default(),
        broad_phase: Default::default(),
        bodies: Default::default(),
        colliders: Default::default(),
        impulse_joints: Default::default(),
        multibody_joints: Default::default(),
        soft_bodies: Default::default(),
        ccd_solver: Default::default(),
    }
}

fn distance_to(block: &Block, point: Vec3) -> f32 {
    ((block.rotation.conjugate() * (point - block.centre)).abs() - block.half_size).max(Vec3::ZERO).length()
}

/// The pipelines hold only scratch space, so a copy with fresh ones replays bit for bit.
impl Clone for Physics {
    fn clone(&self) -> Self {
        let world = PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..empty_world()
        };
        Self { world, origin: self.origin, gathered: self.gathered.clone() }
    }
}

impl Deref for Physics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.world
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.world
    }
}
