//! Recovery: choosing a get-up, lining it up with the fallen body, and blending from physics through it to idle.

use glam::{Quat, Vec3};

use super::Placement;
use super::floor::{self, Floor};
use super::history::Shown;
use crate::math::{Transform, atan2, damp, ease, planar, wrap, yaw_of, yaw_rotation};
use crate::motion::library;
use crate::motion::rig::{HIPS, HIPS_HEIGHT};
use crate::pose::{Clip, Pose};
use crate::trace::{Event, Lying};
use crate::world::{STEP_HEIGHT, Tick};

/// The last seconds of the clip, which ease into the idle pose.
const EXIT_BLEND: f32 = 0.35;
/// Smooths the climb when the get-up crosses a step.
const STEP_HALF_LIFE: f32 = 0.06;

#[derive(Clone)]
pub struct GetUp {
    from: Lying,
    /// Stays under the hips, following the clip's travel.
    placement: Placement,
    /// The clip's hips over the ground at the last tick, in the clip's space.
    travelled: Vec3,
    /// The tilt of the ground in model space, and the share of it that the body now has.
    slope: Quat,
    tilt: Quat,
    /// The pose in which physics left the body, and how low it reaches, both against the sloping ground.
    fallen: Pose,
    floor: Floor,
    /// Seconds into the clip; none before its first tick.
    time: Option<f32>,
    /// The clip's 0..1 share of the pose.
    handed_over: f32,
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

fn clip(from: Lying) -> &'static Clip {
    if from == Lying::Back { &library().get_up_back.clip } else { &library().get_up_front.clip }
}

/// Moves a whole pose by moving its hips.
fn carry(pose: &mut Pose, by: Transform) {
    pose.set(HIPS, by * pose.get(HIPS));
}

fn turned(rotation: Quat) -> Transform {
    Transform { rotation, translation: Vec3::ZERO }
}

impl GetUp {
    /// Moves and turns the capsule to the pelvis, and takes the fallen pose relative to it, so that nothing moves.
    pub fn new(fallen: &Shown, tick: &mut Tick) -> Self {
        let (params, pelvis) = (&tick.params.get_up, fallen.root * fallen.pose.get(HIPS));
        let from = if params.side_test { lying_side(pelvis.rotation) } else { Lying::Back };
        tick.trace.emit(Event::GetUp { from });

        // From its back a body gets up toward its feet, and from its front toward its head.
        let yaw = wrap(head_heading(pelvis.rotation) + if from == Lying::Back { 180.0 } else { 0.0 });
        let under = |point: Vec3| point.with_y(tick.world.support_under(point - Vec3::Y * STEP_HEIGHT));
        let at_pelvis = Placement { position: under(pelvis.translation), yaw };
        let left_behind = Placement {
            position: under(fallen.root.translation + Vec3::Y * STEP_HEIGHT),
            yaw: yaw_of(fallen.root.rotation * Vec3::Z),
        };
        let placement = if params.move_capsule { at_pelvis } else { left_behind };
        let slope = floor::slope(tick.world, placement.root());

        let mut pose = fallen.pose.clone();
        clip(from).sample(0.0, &mut pose);
        let travelled = planar(pose.get(HIPS).translation);
        pose.copy_from(&fallen.pose);
        pose.set(HIPS, turned(slope.conjugate()) * at_pelvis.root().inverse() * pelvis);
        let floor = Floor::under(&pose);
        Self { from, placement, travelled, slope, tilt: slope, fallen: pose, floor, time: None, handed_over: 0.0 }
    }

    /// Takes the idle pose, replaces it, and returns the placement that the new pose is relative to.
    pub fn apply(&mut self, pose: &mut Pose, tick: &Tick) -> Placement {
        let (clip, idle) = (clip(self.from), pose.clone());
        let time = self.time.map_or(0.0, |time| time + tick.dt);
        clip.sample(time, pose);
        let hips = pose.get(HIPS).translation;
        if self.time.replace(time).is_some() {
            self.travel(planar(hips), tick);
        }
        carry(pose, Transform { translation: -planar(hips), ..Transform::IDENTITY });

        self.handed_over = ease(0.0, tick.params.get_up.blend, time);
        pose.blend(&self.fallen, 1.0 - self.handed_over);
        self.tilt = self.slope.lerp(Quat::IDENTITY, ease(0.5 * HIPS_HEIGHT, 0.95 * HIPS_HEIGHT, hips.y));
        carry(pose, turned(self.tilt));
        pose.blend(&idle, ease(clip.duration() - EXIT_BLEND, clip.duration(), time));
        self.placement
    }

    /// Root motion: the capsule goes where the clip's hips go, unless a wall or a drop is in the way.
    fn travel(&mut self, to: Vec3, tick: &Tick) {
        let Placement { position, yaw } = self.placement;
        let wanted = yaw_rotation(yaw) * (to - std::mem::replace(&mut self.travelled, to));
        let moved = position + tick.world.slide_capsule(position, wanted);
        let ground = tick.world.support_under(moved);
        if ground > position.y - STEP_HEIGHT {
            self.placement.position = moved.with_y(damp(position.y, ground, STEP_HALF_LIFE, tick.dt));
        }
    }

    /// A blend of two poses that are both above the ground may still pass through it.
    pub fn keep_above_floor(&self, pose: &mut Pose) {
        self.floor.lift(pose, turned(self.tilt.conjugate()), self.handed_over);
    }

    pub fn physics_weight(&self) -> f32 {
        1.0 - self.handed_over
    }

    pub fn is_over(&self) -> bool {
        self.time.is_some_and(|time| time >= clip(self.from).duration())
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.time.unwrap_or(0.0));
    }
}
