//! The rigid bodies: built from a pose, struck, stepped, and read back into a pose.

use glam::Vec3;
use rapier3d::prelude::{Group, RigidBody, RigidBodyHandle};

use super::drives::Drive;
use super::drives::spin;
use super::engine::{Physics, STEP};
use super::grab::{Grab, Tie};
use super::history::{History, Shown, joint_frames};
use super::part::add_part;
use super::segments::Frames;
use super::segments::{BODY_MASS, PELVIS, SEGMENTS, Segment, segment_of, segments};
use crate::math::{Transform, planar};
use crate::params::RagdollParams;
use crate::rig::{HIPS, JOINTS};
use crate::trace::{Signal, Trace};
use crate::world::Tick;
use anim::Pose;

/// No part of the body is further than this from the pelvis, in metres.
const SPAN: f32 = 1.3;
/// A harder blow counts as this many N·s, which already throws the body at 20 m/s.
const HARDEST_BLOW: f32 = 1400.0;
/// Faster than this, in rad/s and in m/s against the pelvis, a limb's last move was a cut and not a motion.
const FASTEST_SPIN: f32 = 25.0;
const FASTEST_LIMB: f32 = 15.0;

#[derive(Clone, Copy)]
pub struct Blow {
    pub segment: usize,
    pub direction: Vec3,
    /// N·s.
    pub size: f32,
}

impl Blow {
    /// Nothing, if the impulse is zero.
    pub fn new(joint: usize, impulse: Vec3) -> Option<Self> {
        // Squaring a large f32 would overflow.
        let impulse = impulse.as_dvec3();
        let size = (impulse.length() as f32).min(f32::MAX);
        Some(Self { segment: segment_of(joint), direction: impulse.try_normalize()?.as_vec3(), size })
    }

    pub fn fells(&self, params: &RagdollParams) -> bool {
        // The allowance is for an impulse of exactly the threshold, whose length may round down.
        self.size >= params.threshold - 1e-3
    }
}

/// `share` of the way between two transforms, or beyond them.
pub fn between(from: Transform, to: Transform, share: f32) -> Transform {
    Transform {
        rotation: from.rotation.lerp(to.rotation, share),
        translation: from.translation.lerp(to.translation, share),
    }
}

#[derive(Clone)]
pub struct Body {
    pub physics: Physics,
    pub parts: [RigidBodyHandle; SEGMENTS],
    pub drives: Vec<Drive>,
    /// Present while a joint is being dragged.
    pub tie: Option<Tie>,
    /// The segments before the latest step.
    previous: Frames,
    /// Seconds by which physics has run past the tick, less than one step.
    ahead: f32,
}

impl Body {
    /// In the pose last shown, with `momentum` of its velocity. `touches` says what each segment collides with.
    pub fn new(history: &History, momentum: f32, touches: impl Fn(&Segment) -> Group) -> Self {
        let (last, (before, seconds)) = (history.last(), history.before());
        let origin = planar(last.root.translation);
        let [now, earlier] = [last, before].map(|shown| joint_frames(&shown.pose, seen_from(origin, shown.root)));
        let carried = (now[HIPS].translation - earlier[HIPS].translation) / seconds;

        let mut physics = Physics::new(origin);
        let parts = std::array::from_fn(|index| {
            let segment = &segments()[index];
            let (frame, was) = (now[segment.joint], earlier[segment.joint]);
            let handle = add_part(&mut physics, segment, &now, touches(segment));
            let part = &mut physics.bodies[handle];
            let centre = part.local_center_of_mass();
            let velocity = (frame.point(centre) - was.point(centre)) / seconds;
            part.set_linvel((carried + (velocity - carried).clamp_length_max(FASTEST_LIMB)) * momentum, true);
            part.set_angvel(
                spin(was.rotation, frame.rotation, seconds).clamp_length_max(FASTEST_SPIN) * momentum,
                true,
            );
            handle
        });
        let drives = (0..SEGMENTS).filter_map(|segment| Drive::new(&mut physics, &parts, segment, &now)).collect();
        Self { physics, parts, drives, tie: None, previous: of_segments(&now), ahead: 0.0 }
    }

    /// The struck part takes what it can of the impulse, up to `part_speed`. The rest is spread by mass.
    pub fn strike(&mut self, blow: &Blow, part_speed: f32) {
        let (impulse, mass) = (blow.size.min(HARDEST_BLOW), segments()[blow.segment].mass);
        // However low the cap, the struck part keeps up with the body that it is pushing.
        let struck_speed = (impulse / mass).min(part_speed).max(impulse / BODY_MASS);
        let spread_speed = (impulse - struck_speed * mass) / (BODY_MASS - mass);
        for (segment, &handle) in self.parts.iter().enumerate() {
            let part = &mut self.physics.bodies[handle];
            let gained = if segment == blow.segment { struck_speed } else { spread_speed };
            part.set_linvel(part.linvel() + blow.direction * gained, true);
        }
    }

    pub fn add_velocity(&mut self, change: Vec3) {
        for handle in self.parts {
            let part = &mut self.physics.bodies[handle];
            part.set_linvel(part.linvel() + change, true);
        }
    }

    /// Runs the steps that cover the tick. Before each, `control` is told how far into the tick it starts.
    pub fn advance(&mut self, tick: &Tick, mut control: impl FnMut(&mut Self, f32)) {
        let dt = tick.dt;
        self.physics.gather(tick.world, self.in_world(PELVIS).translation, SPAN + self.speed() * dt);
        // The allowance keeps rounding from costing a step when the tick is a whole number of them.
        while self.ahead < dt - 1e-6 {
            self.previous = self.frames();
            control(self, self.ahead);
            self.physics.step();
            self.ahead += STEP;
        }
        self.ahead = (self.ahead - dt).max(0.0);
    }

    /// Where the segments would be in a pose.
    pub fn frames_of(&self, shown: &Shown) -> Frames {
        of_segments(&joint_frames(&shown.pose, seen_from(self.physics.origin, shown.root)))
    }

    /// A segment in the world at the time of the tick, which may lie between two steps.
    pub fn in_world(&self, segment: usize) -> Transform {
        seen_from(-self.physics.origin, self.at_tick(segment))
    }

    /// Poses the simulated joints of a pose that stands at `root`. Only the hips move, so no bone stretches.
    pub fn write(&self, pose: &mut Pose, root: Transform) {
        let to_model = seen_from(self.physics.origin, root).inverse();
        pose.set(HIPS, to_model * self.at_tick(PELVIS));
        for (index, segment) in segments().iter().enumerate() {
            pose.set_model_rotation(segment.joint, to_model.rotation * self.at_tick(index).rotation);
        }
    }

    pub fn shift(&mut self, by: Vec3) {
        self.previous.iter_mut().for_each(|frame| frame.translation += by);
        for (_, part) in self.physics.bodies.iter_mut().filter(|(_, part)| !part.is_fixed()) {
            part.set_translation(part.translation() + by, true);
        }
    }

    /// The speed of the fastest segment, in m/s.
    pub fn speed(&self) -> f32 {
        self.rigid_bodies().map(|part| part.linvel().length()).fold(0.0, f32::max)
    }

    /// The velocity of one segment's centre of mass.
    pub fn velocity_of(&self, segment: usize) -> Vec3 {
        self.physics.bodies[self.parts[segment]].linvel()
    }

    /// The velocity of the whole body's centre of mass.
    pub fn velocity(&self) -> Vec3 {
        self.rigid_bodies().map(|part| part.linvel() * part.mass()).sum::<Vec3>() / BODY_MASS
    }

    /// Reports how well the solver is holding the joints.
    pub fn report(&self, trace: &mut Trace) {
        let (frames, mut gap, mut past) = (self.frames(), 0.0_f32, 0.0_f32);
        for drive in &self.drives {
            let bend = drive.bend(&frames);
            gap = gap.max(bend.translation.length());
            past = past.max(segments()[drive.segment].past_limit(bend.rotation));
        }
        trace.set(Signal::PhysicsJointGap, 100.0 * gap);
        trace.set(Signal::PhysicsPastLimit, past);
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        let vectors = self.rigid_bodies().flat_map(|part| [part.translation(), part.linvel(), part.angvel()]);
        vectors.flat_map(|vector| vector.to_array()).chain([self.ahead]).for_each(visit);
    }

    fn rigid_bodies(&self) -> impl Iterator<Item = &RigidBody> {
        self.parts.iter().map(|&handle| &self.physics.bodies[handle])
    }

    fn frame(&self, segment: usize) -> Transform {
        let part = &self.physics.bodies[self.parts[segment]];
        Transform { rotation: *part.rotation(), translation: part.translation() }
    }

    fn frames(&self) -> Frames {
        std::array::from_fn(|segment| self.frame(segment))
    }

    fn at_tick(&self, segment: usize) -> Transform {
        between(self.frame(segment), self.previous[segment], self.ahead / STEP)
    }

    /// Pulls the grabbed joint toward the hand with at most `force` newtons along each axis, or lets go of it.
    pub fn hold(&mut self, grab: Option<&Grab>, shown: &Shown, force: f32) {
        if let Some(tie) = self.tie.take_if(|tie| grab.is_none_or(|grab| grab.joint != tie.joint)) {
            self.physics.remove_body(tie.anchor);
        }
        let Some(grab) = grab else { return };
        let tie = self.tie.get_or_insert_with(|| Tie::new(grab, shown, self.parts[grab.segment()], &mut self.physics));
        tie.pull(grab, force, &mut self.physics);
    }
}

fn seen_from(origin: Vec3, transform: Transform) -> Transform {
    Transform { translation: transform.translation - origin, ..transform }
}

fn of_segments(joints: &[Transform; JOINTS]) -> Frames {
    std::array::from_fn(|segment| joints[segments()[segment].joint])
}
