//! Loose pieces, as rigid bodies in a physics world that exists only while there are any.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, MassProperties, RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape};

use super::pattern::{PIECES, Piece, THICKNESS, area, pieces, surface};
use crate::math::{Transform, ease, planar};
use crate::physics::{FLESH, LOOK_AHEAD, Physics, SCENERY, STEP, between, groups, to_rapier};
use crate::world::Tick;

/// Of limewood, in kg/m³.
const DENSITY: f32 = 500.0;
const FRICTION: f32 = 0.6;
const BOUNCE: f32 = 0.5;
/// A collider is this much smaller than its piece, so that neighbours are not born touching.
const FIT: f32 = 0.94;
/// No piece reaches further than this from its middle, in metres.
const REACH: f32 = 0.2;
/// The last seconds of a piece, in which it shrinks away.
const SHRINKING: f32 = 0.4;

/// How a piece sets off, in world space: m/s and rad/s.
pub struct Launch {
    pub place: Transform,
    pub velocity: Vec3,
    pub spin: Vec3,
}

#[derive(Clone)]
struct Shard {
    piece: usize,
    handle: RigidBodyHandle,
    age: f32,
    /// 1, until it shrinks away.
    scale: f32,
    /// Before the latest step.
    previous: Transform,
    /// In world space, at the last two ticks.
    shown: [Transform; 2],
}

#[derive(Clone)]
struct Heap {
    physics: Physics,
    shards: Vec<Shard>,
    /// Seconds by which physics has run past the tick, less than one step.
    ahead: f32,
}

#[derive(Clone, Default)]
pub struct Debris(Option<Box<Heap>>);

impl Debris {
    pub fn add(&mut self, piece: usize, launch: Launch) {
        let Launch { place, velocity, spin } = launch;
        let new = || Heap { physics: Physics::new(planar(place.translation)), shards: Vec::new(), ahead: 0.0 };
        let Heap { physics, shards, .. } = &mut **self.0.get_or_insert_with(|| Box::new(new()));
        let previous = Transform { translation: place.translation - physics.origin, ..place };
        let body = RigidBodyBuilder::dynamic().pose(to_rapier(previous)).linvel(velocity).angvel(spin);
        // A flat piece of wood meets a good deal of air.
        let body = body.linear_damping(0.3).angular_damping(1.0).soft_ccd_prediction(LOOK_AHEAD);
        let (handle, _) = physics.insert(body, collider(piece));
        shards.push(Shard { piece, handle, age: 0.0, scale: 1.0, previous, shown: [place; 2] });
    }

    /// Lets the pieces fall, and clears away those whose time is up.
    pub fn update(&mut self, tick: &Tick) {
        let Some(heap) = &mut self.0 else { return };
        heap.advance(tick);
        let Heap { physics, shards, .. } = &mut **heap;
        for shard in shards.iter_mut() {
            shard.age += tick.dt;
            shard.scale = ease(0.0, SHRINKING, tick.params.shield.debris_time - shard.age);
        }
        for shard in shards.extract_if(.., |shard| shard.scale == 0.0) {
            physics.remove_body(shard.handle);
        }
        self.0.take_if(|heap| heap.shards.is_empty());
    }

    /// The rigid bodies that exist.
    pub fn bodies(&self) -> usize {
        self.0.as_ref().map_or(0, |heap| heap.physics.bodies.len())
    }

    /// Each piece with its place and scale, `blend` of the way from the tick before the last to the last.
    pub fn shown(&self, blend: f32) -> impl Iterator<Item = (usize, Transform, f32)> {
        let shards = self.0.iter().flat_map(|heap| &heap.shards);
        shards.map(move |shard| (shard.piece, between(shard.shown[0], shard.shown[1], blend), shard.scale))
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        let bodies = self.0.iter().flat_map(|heap| heap.shards.iter().map(|shard| &heap.physics.bodies[shard.handle]));
        let vectors = bodies.flat_map(|body| [body.translation(), body.linvel(), body.angvel()]);
        vectors.flat_map(|vector| vector.to_array()).for_each(visit);
    }
}

impl Heap {
    fn advance(&mut self, tick: &Tick) {
        let Self { physics, shards, ahead } = self;
        physics.gravity = Vec3::NEG_Y * tick.params.jump.gravity;
        for shard in shards.iter() {
            let reach = REACH + physics.bodies[shard.handle].linvel().length() * tick.dt;
            physics.gather(tick.world, shard.shown[1].translation, reach);
        }
        while *ahead < tick.dt - 1e-6 {
            shards.iter_mut().for_each(|shard| shard.previous = place(&physics.bodies[shard.handle]));
            physics.step();
            *ahead += STEP;
        }
        *ahead = (*ahead - tick.dt).max(0.0);
        for shard in shards {
            let mut now = between(place(&physics.bodies[shard.handle]), shard.previous, *ahead / STEP);
            now.translation += physics.origin;
            shard.shown = [shard.shown[1], now];
        }
    }
}

fn place(body: &RigidBody) -> Transform {
    Transform { rotation: *body.rotation(), translation: body.translation() }
}

fn collider(index: usize) -> ColliderBuilder {
    static SLABS: LazyLock<[SharedShape; PIECES]> = LazyLock::new(|| pieces().each_ref().map(slab));
    // A square plate of the same area. parry would find the true axes, but with the platform's trigonometry.
    let area = pieces()[index].area;
    let mass = area * THICKNESS * DENSITY;
    let inertia = Vec3::new(1.0, 1.0, 2.0) * mass * area / 12.0;
    ColliderBuilder::new(SLABS[index].clone())
        .mass_properties(MassProperties::new(Vec3::ZERO, mass, inertia))
        .friction(FRICTION)
        .restitution(BOUNCE)
        .collision_groups(groups(FLESH, SCENERY | FLESH))
}

/// A flat slab with four corners, in the piece's own space. parry rests a face on only four, so more would rock.
fn slab(piece: &Piece) -> SharedShape {
    let corners = four_corners(&piece.outline).map(|corner| piece.frame.inverse().point(surface(corner).0) * FIT);
    // Thick enough to hold the piece's curve.
    let points = [-0.7, 0.7].into_iter().flat_map(|side| corners.map(|corner| corner.with_z(side * THICKNESS)));
    let faces = [[3, 2, 1, 0], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    SharedShape::convex_mesh(points.collect(), triangles.as_flattened()).expect("a piece is convex")
}

/// Cuts off the least corner until four are left.
fn four_corners(outline: &[Vec2]) -> [Vec2; 4] {
    let mut corners = outline.to_vec();
    while corners.len() > 4 {
        let loss = |&at: &usize| area(&[corners.len() - 1, 0, 1].map(|step| corners[(at + step) % corners.len()]));
        let least = (0..corners.len()).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        corners.remove(least.unwrap_or(0));
    }
    corners.try_into().expect("a piece has at least four corners")
}
