//! Takes in each tick of a run, and keeps the totals that its metrics are made of.

use std::sync::Arc;

use glam::Vec3;

use super::feet::{Foot, Marks, Sole, Totals};
use super::glide::Glide;
use super::response::Response;
use super::sighting::Sighting;
use super::trunk::{Hips, Tilt, depth_in_walls};
use super::{Metrics, Peak, Worst, creature};
use crate::character::Activity;
use crate::creature::Creature;
use crate::math::{Recent, origin_near};
use crate::physics::visit_overlaps;
use crate::retarget::retargeter::Retargeter;
use crate::rig;
use crate::trace::{Event, Side, Signal, Trace};
use anim::{Skeleton, WorldPose};

const TRACKED: usize = 16;
/// In metres.
const SAME_PLACE: f32 = 0.001;

/// Lengths are in metres.
#[derive(Clone, Default)]
pub struct Meter {
    /// In the creature's scene it takes the place of all the rest, with the share of the course that is done.
    creature: Option<Box<(creature::Meter, f32)>>,
    /// Whose pose it was last shown, if not the mannequin's.
    retargeter: Option<Arc<Retargeter>>,
    /// Where places are counted from, so that rounding is not taken for motion; and room for a pose counted so.
    origin: Vec3,
    nearby: Option<WorldPose>,
    feet: [Foot; 2],
    glide: Glide,
    totals: Totals,
    pub marks: Marks,
    joints: Recent<[Vec3; TRACKED]>,
    pop: Peak,
    hips: Hips,
    tilt: Tilt,
    response: Response,
    /// On the last tick, and the deepest.
    in_wall: f32,
    worst_wall: Peak,
    overlap: Peak,
    /// On the last tick.
    jolt: f32,
    sunk: f32,
    facing_up: f32,
    /// The figures that are only counted, or that arrive ready.
    counts: Metrics,
}

impl Meter {
    pub fn observe(&mut self, seen: &Sighting) {
        seen.trace.events().iter().for_each(|event| self.count(event));
        let (in_wall, joint) = depth_in_walls(seen.world_pose, |joint| seen.end_site(joint), seen.world);
        self.in_wall = in_wall;
        self.worst_wall.note(in_wall, seen.time, rig::name(joint));
        if !seen.is_down() {
            let reported = |signal| seen.trace.get(signal).unwrap_or(0.0);
            self.counts.lock_pull_cm = self.counts.lock_pull_cm.max(reported(Signal::LockPull));
            self.counts.forced_steps += reported(Signal::LockSteps) as u32;
        }

        let retargeter = seen.worn.map(|(retargeter, _)| retargeter);
        let mut jumped = seen.teleported;
        if retargeter.map(Arc::as_ptr) != self.retargeter.as_ref().map(Arc::as_ptr) {
            let before = std::mem::replace(&mut self.retargeter, retargeter.cloned());
            jumped |= differ_in_size(before.as_deref().map_or(rig::skeleton(), Retargeter::skeleton), seen.skeleton());
        }
        if jumped {
            (self.joints, self.feet) = Default::default();
        }
        let origin = origin_near(seen.root.translation);
        if origin != self.origin {
            self.joints.shift(self.origin - origin);
            self.origin = origin;
        }
        if origin == Vec3::ZERO {
            return self.observe_pose(seen.world_pose, seen);
        }
        let mut nearby = self.nearby.take().unwrap_or_else(|| seen.world_pose.clone());
        seen.pose.to_world(seen.root.seen_from(origin), &mut nearby);
        self.observe_pose(&nearby, seen);
        self.nearby = Some(nearby);
    }

    /// The pose is counted from the origin.
    fn observe_pose(&mut self, pose: &WorldPose, seen: &Sighting) {
        self.joints.push(tracked_joints().map(|joint| pose.position(joint)), seen.dt);
        (self.jolt, self.facing_up) = (0.0, pose.matrix(rig::HIPS).z_axis.y);
        for (pop, joint) in self.joints.pops().into_iter().zip(tracked_joints()) {
            self.jolt = self.jolt.max(pop);
            self.pop.note(pop, seen.time, rig::name(joint));
        }
        // The ragdoll's shapes fit only the mannequin.
        visit_overlaps(seen.worn.map_or(pose, |(_, mannequin)| mannequin), self.overlap.metres, |overlap| {
            self.overlap.note(overlap.depth, seen.time, rig::name(overlap.joints[1]));
        });

        let standing = seen.skeleton().bind_pose().get(rig::HIPS).translation.y;
        let step = self.hips.observe(pose, self.origin, standing, seen);
        match step.filter(|_| !seen.is_down() && seen.activity != Activity::Rolling) {
            Some(step) => self.tilt.observe(pose, step / seen.dt, seen.dt),
            None => self.tilt.pause(),
        }
        if seen.time <= f64::from(seen.dt) * 1.5 {
            self.response.begin();
        }
        match seen.stick.filter(|_| matches!(seen.activity, Activity::OnFoot | Activity::InAir)) {
            Some(stick) => self.response.observe(stick, step.unwrap_or_default() / seen.dt, seen.dt),
            None => self.response.pause(),
        }
        self.observe_feet(pose, step.unwrap_or_default(), seen);
    }

    /// `step` is the hips', over the ground.
    fn observe_feet(&mut self, pose: &WorldPose, step: Vec3, seen: &Sighting) {
        let tip = |side| seen.end_site(rig::joints(side).toes);
        let soles = Side::BOTH.map(|side| Sole::of(side, pose, self.origin, tip(side), seen.world));
        self.sunk = (-soles[0].lowest()).max(-soles[1].lowest()).max(0.0);
        for (foot, sole) in self.feet.iter_mut().zip(soles) {
            self.totals.sink.note(-sole.lowest(), seen.time, sole.joint());
            if seen.is_down() {
                foot.pass_over(sole);
                continue;
            }
            let floating = foot.floating(&sole, seen.dt);
            self.totals.float = self.totals.float.max(if seen.is_on_its_feet() { floating } else { 0.0 });
            let carried = foot.carried(&sole, if seen.goes_on_foot() { step } else { Vec3::ZERO }, seen.dt);
            self.totals.worst_skim = self.totals.worst_skim.max(carried);
            foot.observe(sole, seen.time, &mut self.totals, &mut self.marks);
        }
        if seen.goes_on_foot() {
            let (supported, highest) = (self.feet.iter().any(Foot::is_down), soles[0].lowest().max(soles[1].lowest()));
            self.glide.observe(supported, highest, step.length(), seen, &mut self.totals);
        } else {
            self.glide = Glide::default();
        }
    }

    pub fn observe_arms(&mut self, error: f32) {
        self.counts.arm_error_deg = self.counts.arm_error_deg.max(error);
    }

    pub fn observe_creature(&mut self, creature: &Creature, time: f64, dt: f32) {
        let (meter, done) = &mut **self.creature.get_or_insert_default();
        meter.observe(creature, time, dt);
        *done = creature.course.done();
    }

    /// Writes the signals that are measured from the final pose.
    pub fn report(&self, trace: &mut Trace) {
        if let Some((meter, _)) = self.creature.as_deref() {
            return meter.report(trace);
        }
        trace.set(Signal::WallPenetration, 100.0 * self.in_wall);
        trace.set(Signal::JointJolt, 100.0 * self.jolt);
        trace.set(Signal::FootSlide, 100.0 * self.totals.slide as f32);
        trace.set(Signal::PelvisUp, self.facing_up);
        trace.set(Signal::FootSink, 100.0 * self.sunk);
        if let Some(height) = self.hips.height() {
            trace.set(Signal::BodyHeight, height);
        }
    }

    fn count(&mut self, event: &Event) {
        let counts = &mut self.counts;
        match *event {
            Event::Pivot { turn, side, .. } => {
                counts.pivots += 1;
                counts.crossed_pivots += u32::from(turn * side.sign() < 0.0);
            }
            Event::State { .. } => counts.state_changes += 1,
            Event::Attack { .. } => counts.attacks += 1,
            Event::Hit { .. } => counts.hits += 1,
            Event::Socket { jump, .. } => counts.socket_jump_cm = counts.socket_jump_cm.max(jump),
            _ => {}
        }
    }

    /// Takes an event that is not about the player.
    pub fn observe_foe(&mut self, event: &Event) {
        if let Event::ShieldChip { pieces } | Event::ShieldBreak { pieces, .. } = *event {
            self.counts.pieces_lost += pieces;
        }
    }

    /// Whether the left and the right sole are on the ground.
    pub fn contacts(&self) -> [bool; 2] {
        match self.creature.as_deref() {
            Some((meter, _)) => [0, 1].map(|limb| meter.touches(limb)),
            None => self.feet.each_ref().map(Foot::is_down),
        }
    }

    pub fn worst(&self) -> Worst {
        let [pop_cm, slide_worst_cm, sink_cm, wall_cm, self_cm] = match self.creature.as_deref() {
            Some((meter, _)) => [meter.pop, meter.worst_slide, meter.sink, meter.inside, Peak::default()],
            None => [self.pop, self.totals.worst_slide, self.totals.sink, self.worst_wall, self.overlap],
        }
        .map(|peak| peak.moment);
        Worst { pop_cm, slide_worst_cm, sink_cm, wall_cm, self_cm }
    }

    pub fn metrics(&self) -> Metrics {
        if let Some((meter, course_done)) = self.creature.as_deref() {
            return Metrics::of_creature(meter, *course_done);
        }
        let Totals { plants, slide, worst_slide, worst_skim, sink, float } = self.totals;
        Metrics {
            slide_mean_cm: (100.0 * slide / f64::from(plants.max(1))) as f32,
            slide_worst_cm: worst_slide.centimetres(),
            sink_cm: sink.centimetres(),
            pop_cm: self.pop.centimetres(),
            skim_cm: 100.0 * worst_skim,
            float_cm: 100.0 * float,
            wall_cm: self.worst_wall.centimetres(),
            plants,
            spin_deg: self.hips.spin,
            dip_cm: 100.0 * self.hips.dip,
            lean_deg: self.tilt.mean(),
            self_cm: self.overlap.centimetres(),
            travel_m: self.hips.travel as f32,
            path_error_cm: 100.0 * self.hips.path_error(),
            response_ms: 1000.0 * self.response.start_seconds,
            stop_ms: 1000.0 * self.response.stop_seconds,
            stop_m: self.response.stop_metres,
            turn_ms: 1000.0 * self.response.turn_seconds,
            ..self.counts
        }
    }
}

/// Changing one such body for the other puts its joints elsewhere, as a teleport does.
fn differ_in_size(one: &Skeleton, other: &Skeleton) -> bool {
    let bone = |skeleton: &Skeleton, joint| skeleton.bind_pose().get(joint).translation;
    (0..rig::JOINTS).any(|joint| !bone(one, joint).abs_diff_eq(bone(other, joint), SAME_PLACE))
}

/// The joints whose pops count.
fn tracked_joints() -> [usize; TRACKED] {
    bytemuck::cast([(Side::Left, rig::HIPS), (Side::Right, rig::HEAD)].map(|(side, middle)| {
        let rig::Joints { arm, leg, toes, .. } = rig::joints(side);
        [middle, leg.upper, leg.lower, leg.end, toes, arm.upper, arm.lower, arm.end]
    }))
}
