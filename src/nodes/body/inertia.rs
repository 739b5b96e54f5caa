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
use glam::Vec3;

use super::catching_up::{hurry, reconcile};
use super::contacts::{self, Planting};
use super::momentum::{Course, Momentum, TRUNK_SHARE};
use super::part::{Offsets, Part, Shoulders};
use crate::gameplay::Move;
use crate::graph::{Condition, Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::physics::{Down, clearance, least_clearance};
use crate::rig::{Foot, JOINTS, soft_reach};
use crate::trace::{Side, Signal};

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
        Inertia { momentum: Momentum::new(setup.clips.standing()), offsets: Offsets::at_rest() }
    }

    fn evaluate(&self, inertia: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let dt = cx.tick.dt;
        let share = match cx.ragdoll.state() {
            Some(Down::GettingUp) => RISING_SHARE,
            // Plain strides must pass untouched, and on a short tick their footfalls are sharper.
            None if self.easy.holds(cx) => EASY_SHARE * Course::pile_up(dt),
            _ => 1.0,
        };
        let full = Course::miss_within(self.limit.get(cx), dt);
        let most = share * full;
        let (expected, mut points) = (inertia.momentum.expected(dt), points_of(pose, cx));
        let slack = TRUNK_SHARE * most;
        let is_jolted = points.iter().zip(&expected).any(|(at, to)| at.distance_squared(*to) > slack * slack);
        let mut absorbed = 0.0;
        if is_jolted || inertia.offsets.are_on() {
            // A limp body is the physics' own.
            let is_on = inertia.momentum.is_known() && self.enabled.holds(cx) && cx.ragdoll.state() != Some(Down::Limp);
            let utmost = if cx.ragdoll.state().is_some() { most * (1.0 + LEEWAY) } else { full * UTMOST_SHARE };
            let limits = [most, utmost].map(|it| if is_on { it } else { f32::INFINITY });
            let course = inertia.momentum.course(cx.body.root, limits, dt);
            absorbed = inertia.absorb(pose, &course, self.half_life.get(cx), cx);
            points = points_of(pose, cx);
        }
        inertia.momentum.record(pose, cx.body.root, points, dt);
        (cx.body.last_points, cx.body.has_new_points) = (Some(points), true);
        cx.tick.trace.set(Signal::InertiaAbsorbed, 100.0 * absorbed);
    }

    fn notice(inertia: &mut Self::State, notice: Notice) {
        if let Notice::Lifted(height) = notice {
            inertia.momentum.lift(height);
        }
    }

    fn oldest_pose(inertia: &Self::State) -> Option<&Pose> {
        Some(inertia.momentum.oldest_pose())
    }
}

#[derive(Clone)]
pub struct Inertia {
    momentum: Momentum,
    offsets: Offsets,
}

impl Inertia {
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
            let braking = course.braking(offset.reach(part), cx.tick.dt);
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
            let give = give_for(part, cx).filter(|_| self.offsets.are_on());
            let is_touching = give.is_some_and(|give| {
                contacts::free(pose, |other| other == part, give, &mut Planting::of(pose, cx), cx)[index] > 0.0
            });
            let (miss, most) = (course.miss(part, pose), most_for(course, part, is_touching, cx));
            if miss > most {
                // The larger a jolt, the more surely it is a cut, and the less of it is let through.
                let share = most / miss * if is_touching || was_late { 1.0 } else { most / miss };
                self.momentum.coast_toward_animation(part, pose, course, [share, most], cx.tick.dt);
                part.keep_near(FURTHEST_LAG, &postures[index], pose);
                if need == 0.0 {
                    reconcile(course, part, pose, most * (1.0 + LEEWAY), cx);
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
        for (index, part) in [3, 4, 1, 2].map(|index| (index, Part::ALL[index])) {
            if give_for(part, cx).is_some_and(|give| contacts::shows(part, pose, give, cx) > 0.0) {
                // What stops a blade stops its hand as suddenly.
                if part == Part::Arm(Side::Right) && cx.motion.current_move().is_some_and(Move::is_struck_back) {
                    part.write(pose, &postures[index]);
                } else {
                    hurry(course, part, pose, &postures[index], cx);
                }
                self.offsets.each()[index].measure(part, &postures[index], pose);
            }
        }
        absorbed
    }
}

/// How far a late part may sink into another, if it is to be kept out at all. Of a limp body, only the arms are.
fn give_for(part: Part, cx: &Context) -> Option<f32> {
    let is_limp = cx.ragdoll.state() == Some(Down::Limp) && !matches!(part, Part::Arm(_));
    cx.body.give.filter(|_| !is_limp && part.need(cx) == 0.0)
}

fn most_for(course: &Course, part: Part, is_touching: bool, cx: &Context) -> f32 {
    let [most, utmost] = course.limits(part);
    match part {
        Part::Trunk if is_touching => utmost,
        // A blade is meant to be sudden.
        Part::Arm(Side::Right) if cx.motion.current_move().is_some_and(Move::is_striking) => f32::INFINITY,
        _ => most,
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

/// A leg that is late keeps its foot out of the ground.
fn keep_above_ground(animated: &Foot, side: Side, pose: &mut Pose, cx: &Context) {
    let mut foot = Foot::of(pose, side);
    let [wanted, shown] = [animated, &foot].map(|foot| clearance(foot, cx.body.root, cx.tick.world));
    let least = least_clearance(&foot, animated, wanted);
    if shown < least {
        foot.ankle.translation.y += least - shown;
        foot.reach(pose, side);
        Part::Leg(side).bend(pose, 0.0);
    }
}
