//! Secondary chains: a ponytail and a cape that swing from the final pose. They add no joint to the rig.

mod colliders;
mod link;
mod node;
mod strand;
mod view;

use std::sync::OnceLock;

pub use colliders::Colliders;
use colliders::Plane;
use glam::{Mat3, Vec3};
use link::Link;
pub use node::ChainsNode;
pub use strand::{LINKS, STRANDS, Strand};
pub use view::ChainView;

use crate::clips::AnimationSet;
use crate::math::{Transform, atan2, cos, decay, planar, sin, wrap_phase};
use crate::params::ChainParams;
use crate::rig;
use crate::trace::Signal;
use crate::world::{Block, Tick};
use anim::WorldPose;

const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
/// A longer tick is divided, so that a swing takes the same time at any tick rate.
const STEPS_A_SECOND: f32 = 60.0;
/// A cut in the animation is not a real motion. These cap what is passed on, in m/s², m/s and radians a second.
const HARDEST_PULL: f32 = 120.0;
const STRONGEST_WIND: f32 = 10.0;
const FASTEST_SWING: f32 = 20.0;
/// The spring between neighbouring strands of the cape, in m/s² for each metre, and its length in each row.
const TIE_STIFFNESS: f32 = 500.0;
const TIE_LENGTHS: [f32; LINKS] = [0.106, 0.113, 0.12, 0.127];
/// Metres of air between one ripple of the cape and the next.
const RIPPLE: f32 = 1.1;
/// No link gets further than this from the upper chest, in metres.
const REACH: f32 = 0.75;

type Points = [Vec3; LINKS + 1];

/// A strand as it moves, in world space.
#[derive(Clone, Copy, Debug)]
struct Chain {
    root: Vec3,
    velocity: Vec3,
    links: [Link; LINKS],
}

impl Chain {
    /// From the root.
    fn points(&self, strand: &Strand) -> Points {
        let mut points = [Vec3::ZERO; LINKS + 1];
        (0..LINKS).for_each(|i| points[i + 1] = points[i] + self.links[i].direction * strand.link);
        points
    }
}

/// What every link of one strand is handed for one step.
struct Step<'a> {
    dt: f32,
    params: &'a ChainParams,
    /// The share of a swing's speed that is kept, and the cosine of the joint limit.
    damping: f32,
    limit: f32,
    colliders: &'a Colliders,
    blocks: &'a [Block],
}

#[derive(Clone, Debug)]
pub struct Chains {
    chains: [Chain; STRANDS.len()],
    /// From 0 to 1 as a ripple passes.
    ripple: f32,
    view: ChainView,
    /// The blocks within reach. The list is kept only to reuse its memory.
    near: Vec<Block>,
}

/// The chains at rest on the standing pose, which is also their shape when they are rigid.
fn hanging(clips: &AnimationSet) -> &'static Chains {
    // No set replaces the standing pose, so they are hung once.
    static HANGING: OnceLock<Chains> = OnceLock::new();
    HANGING.get_or_init(|| {
        let (mut pose, params) = (WorldPose::new(clips.rig()), ChainParams::default());
        clips.standing().to_world(Transform::IDENTITY, &mut pose);
        let chains = STRANDS.map(|strand| Chain {
            root: pose.matrix(strand.anchor).transform_point3(strand.root),
            velocity: Vec3::ZERO,
            links: [Link::at_rest(strand.axis); LINKS],
        });
        let mut hanging = Chains { chains, ripple: 0.0, view: ChainView::default(), near: Vec::new() };
        hanging.simulate(&pose, &params, 5.0);
        hanging.show(&pose, &params);
        hanging
    })
}

impl Chains {
    fn update(&mut self, pose: &WorldPose, weight: f32, tick: &mut Tick) {
        let params = &tick.params.chains;
        if weight > 0.0 && (params.ponytail || params.cape) {
            self.find_blocks(pose.position(rig::UPPER_CHEST), tick.world.blocks());
            self.simulate(pose, params, tick.dt);
        }
        self.show(pose, params);
        self.stiffen(weight, &hanging(tick.clips).view);
        self.report(pose, tick);
    }

    pub fn view(&self) -> ChainView {
        self.view
    }

    /// Visits the state that the pose does not show, for the digest.
    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        self.chains.iter().flat_map(|chain| chain.links).flat_map(|link| link.direction.to_array()).for_each(visit);
    }

    fn find_blocks(&mut self, chest: Vec3, blocks: &[Block]) {
        let in_reach = |block: &&Block| {
            block.centre.distance(chest) < block.half_size.length() + REACH
                && Plane::touching(block, chest).is_none_or(|plane| plane.height_of(chest) < REACH)
        };
        self.near.clear();
        // Room is taken early, so that coming near a block allocates nothing.
        self.near.reserve(blocks.len().min(16));
        self.near.extend(blocks.iter().filter(in_reach));
    }

    fn simulate(&mut self, pose: &WorldPose, params: &ChainParams, seconds: f32) {
        let (count, colliders) = ((seconds * STEPS_A_SECOND - 1e-3).ceil(), Colliders::on(|joint| pose.matrix(joint)));
        let dt = seconds / count;
        let (damping, limit) = (decay(params.half_life, dt), cos(params.limit));
        let step = Step { dt, params, damping, limit, colliders: &colliders, blocks: &self.near };

        let roots: [_; STRANDS.len()] = std::array::from_fn(|i| {
            let (chain, anchor) = (&mut self.chains[i], pose.matrix(STRANDS[i].anchor));
            let root = anchor.transform_point3(STRANDS[i].root);
            let velocity = (root - chain.root) / seconds;
            let acceleration = (velocity - chain.velocity) / seconds;
            (chain.root, chain.velocity) = (root, velocity);
            (acceleration, anchor.transform_vector3(STRANDS[i].axis).normalize())
        });
        for _ in 0..count as u32 {
            let wind = self.chains[1].velocity.length().min(STRONGEST_WIND);
            self.ripple = wrap_phase(self.ripple + wind / RIPPLE * dt);
            let ties = ties(&self.chains);
            for (i, (acceleration, axis)) in roots.into_iter().enumerate() {
                let ripple = self.ripple + 0.17 * i as f32;
                self.chains[i].step(&STRANDS[i], acceleration, axis, ties[i], ripple, &step);
            }
        }
    }

    fn show(&mut self, pose: &WorldPose, params: &ChainParams) {
        let ChainParams { ponytail, cape, limit, collide, .. } = *params;
        let points = std::array::from_fn(|i| {
            let to_anchor = Mat3::from_mat4(pose.matrix(STRANDS[i].anchor)).transpose();
            self.chains[i].points(&STRANDS[i]).map(|point| STRANDS[i].root + to_anchor * point)
        });
        self.view = ChainView { points, ponytail, cape, limit, collide };
    }

    /// Shows only `weight` of the swing. Directions are blended, not points, so that the links keep their length.
    fn stiffen(&mut self, weight: f32, hanging: &ChainView) {
        if weight == 1.0 {
            return;
        }
        for ((points, rigid), strand) in self.view.points.iter_mut().zip(&hanging.points).zip(&STRANDS) {
            let swung = *points;
            for i in 0..LINKS {
                let link = (rigid[i + 1] - rigid[i]).lerp(swung[i + 1] - swung[i], weight);
                points[i + 1] = points[i] + link.normalize_or(strand.axis) * strand.link;
            }
        }
    }

    fn report(&self, pose: &WorldPose, tick: &mut Tick) {
        let (joint, mut inside) = (|joint| pose.matrix(joint), 0.0);
        let colliders = Colliders::on(joint);
        for (strand, points) in self.view.worn().zip(self.view.in_world(joint)) {
            inside = points[1..].iter().map(|&point| colliders.depth(point)).fold(inside, f32::max);
            if !STRANDS[strand].is_cloth() {
                let (hang, ahead) = (points[LINKS] - points[0], planar(-colliders.back.normal).normalize_or_zero());
                tick.trace.set(Signal::ChainSwing, atan2(hang.dot(ahead), -hang.y));
            }
        }
        tick.trace.set(Signal::ChainInside, 100.0 * inside);
    }
}

impl Chain {
    /// From the root to the tip: each link swings, is put back within its limits, and shakes the next one's hinge.
    fn step(
        &mut self,
        strand: &Strand,
        mut shake: Vec3,
        mut axis: Vec3,
        ties: [Vec3; LINKS],
        ripple: f32,
        step: &Step,
    ) {
        let (mut hinge, mut velocity, params) = (self.root, self.velocity, step.params);
        for (i, link) in self.links.iter_mut().enumerate() {
            let before = *link;
            let air = air(strand, velocity + link.swing * strand.link, ripple - 0.22 * i as f32) * params.drag;
            let pull = GRAVITY * params.gravity - shake + air + ties[i] + axis * strand.stiffness[i];
            let hanging = (LINKS - i) as f32 * strand.link;
            link.swing(pull.clamp_length_max(HARDEST_PULL), hanging, params.box_size, step.damping, step.dt);

            link.keep_within(axis, step.limit);
            if params.collide {
                step.colliders.push_out(link, hinge, strand);
                let ground = step.blocks.iter().filter_map(|block| Plane::touching(block, hinge));
                ground.chain([Plane::FLOOR]).for_each(|plane| plane.push_out(link, hinge, strand));
            }
            link.swing = ((link.direction - before.direction) / step.dt).clamp_length_max(FASTEST_SWING);
            shake += (link.swing - before.swing) * (strand.link / step.dt);
            velocity += link.swing * strand.link;
            hinge += link.direction * strand.link;
            axis = link.direction;
        }
    }
}

/// The air's pull on a link that moves through it, in m/s². On cloth it comes in ripples that run toward the hem.
fn air(strand: &Strand, velocity: Vec3, ripple: f32) -> Vec3 {
    let wind = -velocity.clamp_length_max(STRONGEST_WIND);
    let gust = if strand.is_cloth() { 1.0 + 0.6 * sin(360.0 * ripple) } else { 1.0 };
    wind * (wind.length() * strand.drag * gust)
}

/// The pull of each link's neighbours in the cape, in m/s².
fn ties(chains: &[Chain; STRANDS.len()]) -> [[Vec3; LINKS]; STRANDS.len()] {
    let mut pulls = [[Vec3::ZERO; LINKS]; STRANDS.len()];
    for left in 1..STRANDS.len() - 1 {
        let mut across = chains[left + 1].root - chains[left].root;
        for (row, rest) in TIE_LENGTHS.into_iter().enumerate() {
            across += (chains[left + 1].links[row].direction - chains[left].links[row].direction) * STRANDS[left].link;
            let pull = (across - across.normalize_or_zero() * rest) * TIE_STIFFNESS;
            pulls[left][row] += pull;
            pulls[left + 1][row] -= pull;
        }
    }
    pulls
}
