//! Recovery: choosing a get-up, lining it up with the fallen body, and blending from physics through it to idle.

use glam::{Quat, Vec3};

use super::Placement;
use super::floor::Floor;
use super::hand_over::HandOver;
use super::history::{Shown, joint_frames};
use crate::math::{Transform, atan2, damp, ease, planar, wrap, yaw_of, yaw_rotation};
use crate::motion::library;
use crate::motion::rig::{self, HIPS, HIPS_HEIGHT};
use crate::pose::{Clip, Pose};
use crate::trace::{Event, Lying};
use crate::world::{STEP_HEIGHT, Tick, World};

/// The times at which a clip may be entered. Later ones suit a body that came to rest sitting or on its knees.
const ENTRIES: [f32; 5] = [0.0, 0.45, 0.6, 0.75, 0.9];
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
    /// The tilt of the ground in model space.
    slope: Quat,
    /// The pose in which physics left the body.
    fallen: Shown,
    hand_over: HandOver,
    /// When the clip was entered, and the seconds since; none before the first tick.
    entry: f32,
    elapsed: Option<f32>,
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
    &library().get_ups[from as usize].clip
}

/// Samples a clip with its hips over the root, and returns where in the clip's space they were.
fn sample_in_place(clip: &Clip, time: f32, pose: &mut Pose) -> Vec3 {
    clip.sample(time, pose);
    let hips = pose.get(HIPS);
    pose.set(HIPS, Transform { translation: hips.translation * Vec3::Y, ..hips });
    hips.translation
}

/// The entry at which the clip's trunk is nearest the fallen one.
fn best_entry(clip: &Clip, fallen: &Pose) -> f32 {
    let (mut pose, lying) = (fallen.clone(), joint_frames(fallen, Transform::IDENTITY));
    let misses = ENTRIES.map(|time| {
        sample_in_place(clip, time, &mut pose);
        let posed = joint_frames(&pose, Transform::IDENTITY);
        (time, (HIPS..=rig::HEAD).map(|joint| posed[joint].translation.distance(lying[joint].translation)).sum::<f32>())
    });
    misses.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(time, _)| time)
}

/// Turns a whole pose about its root.
fn tip(pose: &mut Pose, rotation: Quat) {
    pose.set(HIPS, Transform { rotation, translation: Vec3::ZERO } * pose.get(HIPS));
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
        let to_model = placement.root().rotation.conjugate();
        let slope = Quat::from_rotation_arc(Vec3::Y, to_model * tick.world.ground_normal(placement.position));

        // From here on the ground is level: the slope is taken out now and put back after the blend.
        let (mut lying, mut first) = (fallen.pose.clone(), fallen.pose.clone());
        lying.set(HIPS, at_pelvis.root().inverse() * pelvis);
        tip(&mut lying, slope.conjugate());
        let entry = best_entry(clip(from), &lying);
        let travelled = planar(sample_in_place(clip(from), entry, &mut first));
        let hand_over = HandOver::new(lying, &first);
        let fallen = fallen.clone();
        Self { from, placement, travelled, slope, fallen, hand_over, entry, elapsed: None, handed_over: 0.0 }
    }

    /// Takes the idle pose, replaces it, and returns the placement that the new pose is relative to.
    pub fn apply(&mut self, pose: &mut Pose, tick: &Tick) -> Placement {
        let (clip, idle) = (clip(self.from), pose.clone());
        let elapsed = self.elapsed.map_or(0.0, |elapsed| elapsed + tick.dt);
        let hips = sample_in_place(clip, self.entry + elapsed, pose);
        if self.elapsed.replace(elapsed).is_some() {
            self.travel(planar(hips), tick);
        }
        self.handed_over = ease(0.0, tick.params.get_up.blend, elapsed);
        if self.handed_over < 1.0 {
            self.hand_over.blend(pose, self.handed_over);
        }
        // A body lies along the slope, but stands upright on it.
        tip(
            pose,
            self.slope.lerp(Quat::IDENTITY, self.handed_over * ease(0.5 * HIPS_HEIGHT, 0.95 * HIPS_HEIGHT, hips.y)),
        );
        pose.blend(&idle, ease(EXIT_BLEND, 0.0, self.time_left()));
        self.placement
    }

    /// Root motion: the capsule goes where the clip's hips go, unless a wall or a drop is in the way.
    fn travel(&mut self, to: Vec3, tick: &Tick) {
        let Placement { position, yaw } = self.placement;
        let wanted = yaw_rotation(yaw) * (to - std::mem::replace(&mut self.travelled, to));
        let moved = position + tick.world.slide_capsule(position, wanted, tick.dt);
        let ground = tick.world.support_under(moved);
        if ground > position.y - STEP_HEIGHT {
            self.placement.position = moved.with_y(damp(position.y, ground, STEP_HALF_LIFE, tick.dt));
        }
    }

    /// Comes last, because a stagger over the get-up may push a limb down too.
    pub fn keep_above_ground(&self, pose: &mut Pose, world: &World) {
        // The idle pose has its own footing.
        let weight = ease(0.0, EXIT_BLEND, self.time_left());
        Floor { world, root: self.placement.root(), fallen: &self.fallen, share: self.handed_over, weight }.lift(pose);
    }

    pub fn physics_weight(&self) -> f32 {
        1.0 - self.handed_over
    }

    pub fn is_over(&self) -> bool {
        self.time_left() <= 0.0
    }

    fn time_left(&self) -> f32 {
        clip(self.from).duration() - self.entry - self.elapsed.unwrap_or(0.0)
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        visit(self.time_left());
    }
}
