//! Recovery: choosing a get-up, lining it up with the fallen body, and blending from physics through it to idle.

mod clips;
mod holds;
pub(super) mod markers;
mod plan;
mod relax;
mod search;
mod site;
mod tangles;

use std::sync::Arc;

use clips::GetUpClip;
use glam::{Quat, Vec3};
use markers::{LIMBS, markers_of};
use relax::{LARGEST_PUSH, Moment, depths};
use search::Search;
use site::Survey;

use super::Placement;
use super::floor::Floor;
use super::history::{Shown, joint_frames};
use crate::math::{atan2, ease, lerp, wrap, yaw_of};
use crate::rig::HIPS;
use crate::trace::{Event, Lying, Signal};
use crate::world::{Tick, World};
use anim::Pose;

/// The last seconds of the clip, which ease into the idle pose.
const EXIT_BLEND: f32 = 0.3;
/// A stagger lets go of a support, and takes hold of it, over these seconds.
const GRIP_TIME: f32 = 0.15;
const STAGGER_PASSES: u32 = 12;
/// The seconds that a limb is given to get free of the body, before it has to bear weight.
const NOTICE: f32 = 0.55;

#[derive(Clone)]
pub struct GetUp {
    search: Search,
    /// As the body lay, in world space. Snapshots share these.
    fallen: Arc<Pose>,
    floor: Arc<Floor>,
    /// Where the capsule was then, and where it is.
    lay: Placement,
    placement: Placement,
    /// Seconds into the plan, which stay at 0 while it is being made; none before the first tick.
    elapsed: Option<f32>,
    /// The last tick's pose.
    planned: Pose,
}

/// A pelvis that faces the sky belongs to a body on its back.
fn lying_side(pelvis: Quat) -> Lying {
    if (pelvis * Vec3::Z).dot(Vec3::Y) > 0.0 { Lying::Back } else { Lying::Front }
}

/// The heading along which the head lies. Taken from the whole rotation, it holds for a body on its side or sitting.
fn head_heading(pelvis: Quat) -> f32 {
    let (pitch, to_head): (f32, f32) = if lying_side(pelvis) == Lying::Back { (-90.0, 180.0) } else { (90.0, 0.0) };
    let turn = pelvis * Quat::from_rotation_x(-pitch.to_radians());
    to_head - 2.0 * atan2(turn.y, turn.w)
}

/// From its back a body gets up toward its feet, and from its front toward its head.
fn rising_heading(pelvis: Quat, from: Lying) -> f32 {
    wrap(head_heading(pelvis) + if from == Lying::Back { 180.0 } else { 0.0 })
}

impl GetUp {
    /// Moves and turns the capsule to the pelvis, and takes a snapshot of the fallen pose, so that nothing moves.
    pub fn new(fallen: &Shown, tick: &mut Tick) -> Self {
        let (params, world, pelvis) = (&tick.params.get_up, tick.world, fallen.root * fallen.pose.get(HIPS));
        let from = if params.side_test { lying_side(pelvis.rotation) } else { Lying::Back };
        tick.trace.emit(Event::GetUp { from });

        let position = pelvis.translation.with_y(world.ground_below(pelvis.translation));
        let at_pelvis = Placement { position, yaw: rising_heading(pelvis.rotation, from) };
        let left_behind = Placement { position: fallen.root.translation, yaw: yaw_of(fallen.root.rotation * Vec3::Z) };
        let placement = if params.move_capsule { at_pelvis } else { left_behind };
        let mut snapshot = fallen.pose.clone();
        snapshot.set(HIPS, placement.root() * (at_pelvis.root().inverse() * pelvis));

        let floor = Floor::round(snapshot.get(HIPS).translation, world);
        let survey = Survey::new(&snapshot, placement.yaw, world, &floor);
        let search = Search::new(GetUpClip::pair(from, tick.clips), &survey, params);
        let fallen = snapshot.clone().into();
        Self { search, fallen, floor: floor.into(), lay: placement, placement, elapsed: None, planned: snapshot }
    }

    /// Takes the idle pose, replaces it, and returns the placement that the new pose is relative to.
    pub fn apply(&mut self, pose: &mut Pose, tick: &mut Tick) -> Placement {
        let time = if self.search.is_over() {
            self.elapsed.map_or(0.0, |elapsed| elapsed + tick.dt)
        } else {
            self.search.attempt(&Survey::new(&self.fallen, self.lay.yaw, tick.world, &self.floor));
            0.0
        };
        self.elapsed = Some(time);
        self.search.plan.sample(time, &mut self.planned);
        self.follow(time);
        self.planned.set(HIPS, self.placement.root().inverse() * self.planned.get(HIPS));
        self.planned.blend(pose, ease(EXIT_BLEND, 0.0, self.time_left()));
        pose.copy_from(&self.planned);

        let deepest = depths(&joint_frames(pose, self.placement.root()), &self.floor).into_iter().fold(0.0, f32::max);
        tick.trace.set(Signal::GetUpInside, 100.0 * deepest);
        tick.trace.set(Signal::GetUpSupports, self.search.plan.bearing(time));
        self.placement
    }

    /// The capsule stays under the hips, and is where the get-up ends by the time that the idle pose is needed.
    fn follow(&mut self, time: f32) {
        let (stand, settled) = (self.search.plan.site.stand, self.search.plan.duration() - 2.0 * EXIT_BLEND);
        let under_hips = self.planned.get(HIPS).translation.with_y(self.lay.position.y);
        let position = lerp(under_hips, stand.position, ease(0.4 * settled, settled, time));
        let yaw =
            wrap(stand.yaw + wrap(self.placement.yaw - stand.yaw) * (1.0 - self.search.plan.hand_over.share(time)));
        self.placement = if time < settled { Placement { position, yaw } } else { stand };
    }

    /// Comes after a stagger, which knows nothing of the scene. Puts the supports back, and the rest out of it.
    pub fn keep_above_ground(&self, pose: &mut Pose, _: &World) {
        if *pose == self.planned {
            return;
        }
        let root = self.placement.root();
        let [planned, staggered] = [&self.planned, pose].map(|pose| joint_frames(pose, root));
        let grip = self.search.plan.grip(self.elapsed.unwrap_or(0.0), GRIP_TIME);
        let [held, free] = [planned, staggered].map(|frames| markers_of(&frames));
        let mut moment = Moment::new(std::array::from_fn(|i| lerp(free[i], held[i], grip[i])), &staggered);
        (moment.freedom, moment.allowed) = (grip.map(|grip| 1.0 - grip), depths(&planned, &self.floor));
        (0..STAGGER_PASSES).for_each(|_| moment.settle(&self.floor, LARGEST_PUSH));

        let ends = std::array::from_fn(|limb| {
            let joint = LIMBS[limb].end;
            staggered[joint].rotation.lerp(planned[joint].rotation, grip[markers::of_limb(limb)[2]])
        });
        pose.set(HIPS, root * pose.get(HIPS));
        markers::shape(pose, &moment.at, ends);
        pose.set(HIPS, root.inverse() * pose.get(HIPS));
    }

    /// For each limb, from 0 to 1: how near it is to bearing weight.
    pub fn limbs_needed(&self) -> [f32; 4] {
        let grip = self.search.plan.grip(self.elapsed.unwrap_or(0.0), NOTICE);
        std::array::from_fn(|limb| markers::of_limb(limb).map(|marker| grip[marker]).into_iter().fold(0.0, f32::max))
    }

    pub fn physics_weight(&self) -> f32 {
        1.0 - self.search.plan.hand_over.share(self.elapsed.unwrap_or(0.0))
    }

    /// Whether the last tick worked on its plan.
    pub fn was_planning(&self) -> bool {
        self.elapsed == Some(0.0)
    }

    pub fn has_just_begun(&self) -> bool {
        self.was_planning() && self.search.attempts() <= 1
    }

    pub fn is_over(&self) -> bool {
        self.time_left() <= 0.0
    }

    fn time_left(&self) -> f32 {
        self.search.plan.duration() - self.elapsed.unwrap_or(0.0)
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.time_left());
    }
}
