//! Inertia: the one blend that every change of what drives a limb passes through.
//!
//! A state machine announces its cuts, and inertialization hides them. Nothing announces the moment at which a stumble
//! takes a leg from a jump, or a wall stops the capsule. So this node finds such moments for itself.
//!
//! 1. Carry each joint on from the last two ticks. The pose may differ from that only by what muscle could do.
//! 2. If a part of the body differs by more, let it coast instead, and keep the difference as an offset.
//! 3. Spring the offset back to nothing.
//!
//! It changes nothing while the motion is possible. `inertia.absorbed` shows what it takes out.

use anim::Pose;
use glam::{Quat, Vec3};

use super::contacts::{self, Planting};
use super::part::{Offsets, Part, Posture, Shoulders};
use crate::gameplay::Move;
use crate::graph::{Condition, Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::math::{Transform, ease, planar};
use crate::physics::{Down, Shown, clearance};
use crate::rig::{self, Foot, HEAD, HIPS, JOINTS, soft_reach};
use crate::trace::{Side, Signal};

/// In seconds. On a shorter tick the same change of velocity is allowed, since it looks the same.
const FRAME: f32 = 1.0 / 60.0;
/// The trunk is heavy, and gets this share of a limb's acceleration.
const TRUNK_SHARE: f32 = 0.85;
/// A body that is getting up moves slowly, and gets this share.
const RISING_SHARE: f32 = 0.45;
/// One that nothing disturbs needs no more than this.
const EASY_SHARE: f32 = 0.72;
/// A body on its feet may have this share, to keep a part from being seen to pass through something.
const UTMOST_SHARE: f32 = 1.2;
/// However low the limit, the trunk is left no more than these metres behind.
const FURTHEST_LAG: f32 = 0.5;
/// To stay out of something, a limb may exceed the limit by this share.
const LEEWAY: f32 = 0.1;
/// A coasting limb reaches out to this share of its length.
const STRAIGHTEST: f32 = 0.88;
/// How high a late foot is carried, in metres.
const STEP: f32 = 0.02;

settings! {
    InertiaNode {
        enabled: Condition = "stage.inertia", "Off, every jolt is shown.";
        limit: Number = "inertia.limit" [10.0..=5000.0, "m/s²"], "The most that a limb's joint is accelerated.";
        easy: Condition = false, "When nothing should disturb the body, so that a smaller jolt is already a fault.";
        half_life: Number = "inertia.half_life" [0.0..=1.0, "s"], "How fast a part goes back to the animation.";
    }
}

impl PoseNode for InertiaNode {
    const KIND: Kind = Kind {
        switch: Some("stage.inertia"),
        ..Kind::layer("inertia", "Finds jolts that no limb could make, and blends through them.")
    };

    type State = Inertia;

    fn start(&self, setup: &Setup) -> Self::State {
        let shown = Shown { pose: setup.clips.standing().clone(), root: Transform::IDENTITY };
        let (points, ticks, interval) = Default::default();
        Inertia { shown: [shown.clone(), shown], points, ticks, interval, offsets: Offsets::at_rest() }
    }

    fn evaluate(&self, inertia: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let dt = cx.tick.dt;
        let share = match cx.ragdoll.state() {
            Some(Down::GettingUp) => RISING_SHARE,
            None if self.easy.holds(cx) => EASY_SHARE,
            _ => 1.0,
        };
        let full = self.limit.get(cx) * dt * dt.max(FRAME);
        let most = share * full;
        let (expected, mut points) = (inertia.expected(dt), points_of(pose, cx));
        let slack = TRUNK_SHARE * most;
        let is_jolted = points.iter().zip(&expected).any(|(at, to)| at.distance_squared(*to) > slack * slack);
        let mut absorbed = 0.0;
        if is_jolted || inertia.offsets.are_on() {
            // A limp body is the physics' own.
            let is_on = inertia.ticks == 2 && self.enabled.holds(cx) && cx.ragdoll.state() != Some(Down::Limp);
            let utmost = if cx.ragdoll.state().is_some() { most * (1.0 + LEEWAY) } else { full * UTMOST_SHARE };
            let [most, utmost] = [most, utmost].map(|it| if is_on { it } else { f32::INFINITY });
            let course = Course { expected, root: cx.body.root, most, utmost };
            absorbed = inertia.absorb(pose, &course, self.half_life.get(cx), cx);
            points = points_of(pose, cx);
        }
        inertia.record(pose, cx.body.root, points, dt);
        cx.tick.trace.set(Signal::InertiaAbsorbed, 100.0 * absorbed);
    }

    fn notice(inertia: &mut Self::State, notice: Notice) {
        if let Notice::Lifted(height) = notice {
            inertia.points.as_flattened_mut().iter_mut().for_each(|point| point.y += height);
        }
    }

    fn oldest_pose(inertia: &Self::State) -> Option<&Pose> {
        Some(&inertia.shown[1].pose)
    }
}

#[derive(Clone)]
pub struct Inertia {
    /// The last two ticks, latest first, and their joints in the world.
    shown: [Shown; 2],
    points: [[Vec3; JOINTS]; 2],
    /// How many of those two there have been, and the seconds between them.
    ticks: u8,
    interval: f32,
    offsets: Offsets,
}

/// Where the joints are heading on this tick, in the world, and the metres by which they may miss that.
struct Course {
    expected: [Vec3; JOINTS],
    root: Transform,
    most: f32,
    /// The same, for a limb that would otherwise be seen to pass through another.
    utmost: f32,
}

impl Inertia {
    fn expected(&self, dt: f32) -> [Vec3; JOINTS] {
        let ([last, before], onward) = (&self.points, self.onward(dt));
        std::array::from_fn(|joint| last[joint] + (last[joint] - before[joint]) * onward)
    }

    /// This tick's length against the last one's.
    fn onward(&self, dt: f32) -> f32 {
        if self.ticks == 2 { dt / self.interval } else { 0.0 }
    }

    /// Returns the largest jolt that it took out, in metres.
    fn absorb(&mut self, pose: &mut Pose, course: &Course, half_life: f32, cx: &mut Context) -> f32 {
        let (feet, mut absorbed) = (Side::BOTH.map(|side| Foot::of(pose, side)), 0.0_f32);
        let (mut postures, shoulders) = (Part::ALL.map(|part| part.read(pose)), Shoulders::of(pose));
        // The arms are last, since they give way to the legs.
        for (index, part) in [0, 3, 4, 1, 2].map(|index| (index, Part::ALL[index])) {
            match (part, self.offsets.each()[0].is_on) {
                (Part::Leg(side), true) => stay_on(feet[side as usize], side, pose),
                (Part::Arm(side), true) => shoulders.leave_hand(side, pose, cx),
                _ => {}
            }
            postures[index] = part.read(pose);
            let offset = &mut self.offsets.each()[index];
            // From far away it comes back slowly enough to stop in time. Within the limit, that takes this long.
            let braking = 2.0 * (offset.reach(part) / course.most * cx.tick.dt * cx.tick.dt.max(FRAME)).sqrt();
            // One that a get-up is about to put weight on has to hurry, and cannot wait for what is in its way.
            let need = part.need(cx);
            // A late leg must be back before it lands. An arm that was hurried as much would whip straight.
            let was_late = offset.is_on && !matches!(part, Part::Arm(_));
            offset.apply(part, pose, half_life.max(braking) * (1.0 - 0.75 * need), cx.tick.dt);
            if let Part::Leg(side) = part
                && self.offsets.each()[index].is_on
            {
                keep_above_ground(&feet[side as usize], side, pose, cx);
            }
            // A part that is late may be somewhere that the animation is not.
            let give = cx.body.give.filter(|_| self.offsets.are_on() && need == 0.0);
            let is_touching = give.is_some_and(|give| {
                contacts::free(pose, |other| other == part, give, &mut Planting::of(pose, cx), cx)[index] > 0.0
            });
            let (miss, most) = (course.miss(part, pose), course.most_for(part, is_touching, cx));
            if miss > most {
                // The larger a jolt, the more surely it is a cut, and the less of it is let through.
                let share = most / miss * if is_touching || was_late { 1.0 } else { most / miss };
                self.coast_toward_animation(part, pose, course, [share, most], cx.tick.dt);
                part.keep_near(FURTHEST_LAG, &postures[index], pose);
                if need == 0.0 {
                    course.reconcile(part, pose, most * (1.0 + LEEWAY), cx);
                }
                self.offsets.each()[index].slow_to(most / miss);
            }
            if miss > most || is_touching {
                self.offsets.each()[index].measure(part, &postures[index], pose);
                absorbed = absorbed.max(miss - course.miss(part, pose));
            }
        }
        // Each limb was freed before the next one was made late, so two may have met since. And a late limb may have been
        // left in a wall.
        let Some(give) = cx.body.give else { return absorbed };
        for (index, part) in [3, 4, 1, 2].map(|index| (index, Part::ALL[index])) {
            if part.need(cx) == 0.0 && contacts::shows(part, pose, give, cx) > 0.0 {
                course.hurry(part, pose, &postures[index], cx);
                self.offsets.each()[index].measure(part, &postures[index], pose);
            }
        }
        absorbed
    }

    /// Goes `share` of the way from coasting to the pose, or less if a joint would then miss its course by over `most`.
    fn coast_toward_animation(
        &self,
        part: Part,
        pose: &mut Pose,
        course: &Course,
        [mut share, most]: [f32; 2],
        dt: f32,
    ) {
        let wanted = part.read(pose);
        self.coast(part, pose, course, dt);
        let coasting = part.read(pose);
        let fastest = self.whirl(part, pose, course).max(most / 2.0);
        for _ in 0..6 {
            part.blend(pose, &coasting, &wanted, share);
            if course.miss(part, pose) <= most && self.whirl(part, pose, course) <= fastest {
                return;
            }
            share *= 0.7;
        }
        part.write(pose, &coasting);
    }

    /// By how many metres a limb will leave its course on the next tick, only from going round its hip or shoulder as
    /// fast as this. Nothing can take that out, so a limb that is catching up must not build it up.
    fn whirl(&self, part: Part, pose: &Pose, course: &Course) -> f32 {
        let Some(limb) = part.limb() else { return 0.0 };
        let (base, last) = (pose.model(limb.upper).translation, &self.points[0]);
        let [hinge, end] = [limb.lower, limb.end].map(|joint| {
            let spoke = course.root.rotation * (pose.model(joint).translation - base);
            spoke.distance_squared(last[joint] - last[limb.upper]) / spoke.length()
        });
        hinge.max(end)
    }

    /// Poses a part as it would be if each of its joints went on turning as it was.
    fn coast(&self, part: Part, pose: &mut Pose, course: &Course, dt: f32) {
        let carry_on = |[last, before]: [Quat; 2]| before.lerp(last, 1.0 + self.onward(dt));
        for &joint in part.joints() {
            pose.set_rotation(joint, carry_on(self.shown.each_ref().map(|it| it.pose.get(joint).rotation)));
        }
        // Its first joint goes on in the world, whatever has happened to what carries it.
        let (first, to_model) = (part.joints()[0], course.root.inverse());
        let in_world = self.shown.each_ref().map(|it| it.root.rotation * it.pose.model(first).rotation);
        pose.set_model_rotation(first, to_model.rotation * carry_on(in_world));
        let Some(limb) = part.limb() else { return part.place(pose, to_model.point(course.expected[HIPS])) };
        part.bend(pose, 0.0);

        // A limb that whirls, or whose trunk has swerved, does better to send its end on in a straight line.
        let (turning, miss) = (part.read(pose), course.miss(part, pose));
        let end = pose.model(limb.end).rotation;
        // It straightens only part of the way, since a straight limb has nothing left to give on the next tick.
        let [base, now] = [limb.upper, limb.end].map(|joint| pose.model(joint).translation);
        let straight = pose.get(limb.lower).translation.length() + pose.get(limb.end).translation.length();
        let longest = base.distance(now).max(STRAIGHTEST * straight);
        limb.reach(pose, base + (to_model.point(course.expected[limb.end]) - base).clamp_length_max(longest));
        pose.set_model_rotation(limb.end, end);
        part.bend(pose, 0.0);
        let reaching = part.read(pose);
        let miss_at = |share: f32, pose: &mut Pose| {
            part.blend(pose, &turning, &reaching, share);
            (course.miss(part, pose), share)
        };
        let tried = [0.5, 1.0].map(|share| miss_at(share, pose));
        miss_at(tried.into_iter().fold((miss, 0.0), |best, next| if next.0 < best.0 { next } else { best }).1, pose);
    }

    fn record(&mut self, pose: &Pose, root: Transform, points: [Vec3; JOINTS], dt: f32) {
        self.shown.swap(0, 1);
        self.shown[0].pose.copy_from(pose);
        (self.shown[0].root, self.points) = (root, [points, self.points[0]]);
        (self.ticks, self.interval) = (2.min(self.ticks + 1), dt);
    }
}

impl Course {
    /// The furthest that a part has put one of the joints that it carries from where that was heading.
    fn miss(&self, part: Part, pose: &Pose) -> f32 {
        self.worst_miss(part, pose).1.length()
    }

    /// That joint, and the way from it to there, in the world.
    fn worst_miss(&self, part: Part, pose: &Pose) -> (usize, Vec3) {
        let [left, right] = Side::BOTH.map(rig::joints);
        let trunk = [HIPS, HEAD, left.arm.upper, right.arm.upper, left.leg.upper, right.leg.upper];
        let (carried, heel) = match part {
            Part::Trunk => (&trunk[..], None),
            Part::Arm(_) => (&part.joints()[1..], None),
            Part::Leg(side) => (&part.joints()[1..], Some(rig::joints(side).heel)),
        };
        let miss = |&joint: &usize| (joint, self.expected[joint] - self.root.point(pose.model(joint).translation));
        let worst = carried.iter().chain(&heel).map(miss).max_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        worst.unwrap_or_default()
    }

    /// Looks for a posture that is both free of contacts and within `most` of the course, by putting each right in turn.
    /// The course has the last word.
    fn reconcile(&self, part: Part, pose: &mut Pose, most: f32, cx: &mut Context) {
        let Some(limb) = part.limb() else { return };
        let mut best = (self.faults(part, pose, most, cx), part.read(pose));
        for _ in 0..4 {
            let mut planting = Planting::loose(pose, cx);
            if let Part::Leg(side) = part {
                planting.keep_level(side, pose);
                contacts::stub_toe(side, pose, cx);
            }
            let is_touching = cx.body.give.is_some_and(|give| {
                contacts::free(pose, |other| other == part, give, &mut planting, cx).iter().any(|&depth| depth > 0.0)
            });
            for _ in 0..20 {
                let (joint, way) = self.worst_miss(part, pose);
                if way.length() <= most {
                    break;
                }
                let push = self.root.rotation.conjugate() * way.move_towards(Vec3::ZERO, 0.95 * most);
                let bone = if joint == limb.lower { limb.upper } else { limb.lower };
                if joint > limb.end {
                    // A heel or a toe is put right partly by the ankle.
                    let ankle = pose.model(limb.end);
                    let lever = pose.model(joint).translation - ankle.translation;
                    let turn = Quat::from_scaled_axis(0.5 * lever.cross(push) / lever.length_squared());
                    pose.set_model_rotation(limb.end, turn * ankle.rotation);
                }
                contacts::pull(bone, pose.model(joint).translation, push, pose, &planting);
            }
            let found = self.faults(part, pose, most, cx);
            if found <= best.0 {
                best = (found, part.read(pose));
            }
            if !is_touching && found.0 <= most {
                break;
            }
        }
        part.write(pose, &best.1);
    }

    /// Gets a limb out of what it is seen in, with the utmost effort: from where it is, or from nearer to the `animated`
    /// posture, which is free.
    fn hurry(&self, part: Part, pose: &mut Pose, animated: &Posture, cx: &mut Context) {
        let late = part.read(pose);
        let mut best = (self.faults(part, pose, self.utmost, cx), late);
        for share in [0.0, 0.3, 1.0] {
            part.blend(pose, &late, animated, share);
            self.reconcile(part, pose, self.utmost, cx);
            let found = self.faults(part, pose, self.utmost, cx);
            if found < best.0 {
                best = (found, part.read(pose));
            }
            if best.0 <= (self.utmost, 0.0) {
                break;
            }
        }
        part.write(pose, &best.1);
    }

    /// For comparing postures: first by how far past `most` they miss, and then by how deep they are in something.
    fn faults(&self, part: Part, pose: &Pose, most: f32, cx: &mut Context) -> (f32, f32) {
        (self.miss(part, pose).max(most), cx.body.give.map_or(0.0, |give| contacts::shows(part, pose, give, cx)))
    }

    fn most_for(&self, part: Part, is_touching: bool, cx: &Context) -> f32 {
        match part {
            Part::Trunk if is_touching => self.utmost * TRUNK_SHARE,
            Part::Trunk => self.most * TRUNK_SHARE,
            // A blade is meant to be sudden.
            Part::Arm(Side::Right) if cx.motion.current_move().is_some_and(Move::is_striking) => f32::INFINITY,
            _ => self.most,
        }
    }
}

fn points_of(pose: &Pose, cx: &mut Context) -> [Vec3; JOINTS] {
    pose.to_world(cx.body.root, &mut cx.poses.world);
    std::array::from_fn(|joint| cx.poses.world.position(joint))
}

/// The trunk moves over its feet.
fn stay_on(mut foot: Foot, side: Side, pose: &mut Pose) {
    foot.ankle.translation = soft_reach::limit(pose, side, foot.ankle.translation, soft_reach::extension(pose, side));
    foot.reach(pose, side);
    Part::Leg(side).bend(pose, 0.0);
}

/// A leg that is late keeps its foot out of the ground, and clear of it until it is back, so that it steps and does not slide.
fn keep_above_ground(animated: &Foot, side: Side, pose: &mut Pose, cx: &Context) {
    let mut foot = Foot::of(pose, side);
    let [wanted, shown] = [animated, &foot].map(|foot| clearance(foot, cx.body.root, cx.tick.world));
    let astray = planar(foot.ankle.translation - animated.ankle.translation).length();
    let least = (wanted.min(0.0) + STEP * ease(0.005, 0.04, astray)).max(wanted.min(STEP));
    if shown < least {
        foot.ankle.translation.y += least - shown;
        foot.reach(pose, side);
        Part::Leg(side).bend(pose, 0.0);
    }
}
