//! Inertia: the one blend that every change of what drives a limb passes through.
//!
//! A state machine announces its cuts, and inertialization hides them. Nothing announces the moment at which a stumble
//! takes a leg from a jump, or a wall stops the capsule. So this node finds such moments for itself.
//!
//! 1. Carry each joint on from the last two ticks. The pose may differ from that only by what muscle could do.
//! 2. If a part of the body differs by more, let it coast instead, and keep the difference as an offset.
//! 3. Spring the offset back to nothing.
//! 4. If a late limb is caught on something, or makes no headway, search for a way out.
//! 5. If a limb is flung straight and has nothing left to give, let it drag the trunk.
//!
//! It changes nothing while the motion is possible. `inertia.absorbed` shows what it takes out.

use anim::Pose;
use glam::{Quat, Vec3};

use super::catching_up::{Lag, get_free, reconcile};
use super::contacts::{self, Planting};
use super::momentum::{Course, Momentum, TRUNK_SHARE};
use super::part::{Offsets, Part, Shoulders};
use crate::graph::{Condition, Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::math::{ease, planar};
use crate::physics::Down;
use crate::rig::{Foot, HIPS, JOINTS, soft_reach};
use crate::trace::{Side, Signal};
use crate::world::STEP_HEIGHT;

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
/// A coasting limb that gains less than this share of the limit on the animation is stuck.
const HEADWAY: f32 = 0.1;
/// One that is seen these metres inside something is caught.
const CAUGHT: f32 = 0.002;
/// It is left where it is once a get-up's need of it is over this.
const WEIGHTED: f32 = 0.9;
/// Limbs may pull different ways, so they take at most this many turns to drag the trunk.
const DRAGS: u32 = 8;
/// Body limits may have failed to free a contact of more centimetres.
const PRESSED: f32 = 1.0;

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
        let is_pressed = cx.tick.trace.get(Signal::BodyContact).is_some_and(|cm| cm > PRESSED);
        if is_jolted || is_pressed || inertia.offsets.are_on() {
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
        let (feet, shoulders) = (Side::BOTH.map(|side| Foot::of(pose, side)), Shoulders::of(pose));
        // The arms are last, since they give way to the legs.
        let lags = [0, 3, 4, 1, 2].map(|index| {
            let part = Part::ALL[index];
            let foot = if let Part::Leg(side) = part { Some(feet[side as usize]) } else { None };
            match (part, self.offsets.each()[0].is_on) {
                (Part::Leg(side), true) => stay_on(feet[side as usize], side, pose),
                (Part::Arm(side), true) => shoulders.leave_hand(side, pose, cx),
                _ => {}
            }
            let animated = part.read(pose);
            let mut lag = Lag { animated, sprung: animated, foot, is_stuck: false };
            let was_on = self.spring_back(index, pose, course, half_life, &lag, cx);
            lag.sprung = part.read(pose);
            let absorbed = self.hold_to_course(index, pose, course, was_on, &mut lag, cx);
            (index, lag, absorbed)
        });
        // Each limb was freed before the next one was made late, so two may have met since. Arms give way first.
        lags[1..].iter().rev().for_each(|(index, lag, _)| self.unstick(*index, pose, course, lag, cx));
        if cx.ragdoll.state().is_none() && drag_trunk(pose, course, cx) {
            Part::Trunk.keep_near(FURTHEST_LAG, &lags[0].1.animated, pose);
            self.offsets.each()[0].measure(Part::Trunk, &lags[0].1.animated, pose);
        }
        lags.iter().map(|(_, _, absorbed)| *absorbed).fold(0.0, f32::max)
    }

    /// Adds what is left of a part's offset to the pose. Returns whether it had one.
    fn spring_back(
        &mut self,
        index: usize,
        pose: &mut Pose,
        course: &Course,
        half_life: f32,
        lag: &Lag,
        cx: &Context,
    ) -> bool {
        let (part, offset) = (Part::ALL[index], &mut self.offsets.each()[index]);
        let (was_on, braking) = (offset.is_on, course.braking(offset.reach(part), cx.tick.dt));
        // One that a get-up is about to put weight on has to hurry.
        offset.apply(part, pose, half_life.max(braking) * (1.0 - 0.75 * part.need(cx)), cx.tick.dt);
        if offset.is_on {
            keep_above_ground(lag, part, pose, cx);
        }
        was_on
    }

    /// Lets a part coast if it would be jolted. Returns the metres that this took out.
    fn hold_to_course(
        &mut self,
        index: usize,
        pose: &mut Pose,
        course: &Course,
        was_late: bool,
        lag: &mut Lag,
        cx: &mut Context,
    ) -> f32 {
        let part = Part::ALL[index];
        // A part that is late may be somewhere that the animation is not.
        let give = give_for(part, cx).filter(|_| self.offsets.are_on());
        let is_touching = give.is_some_and(|give| {
            contacts::free(pose, |other| other == part, give, &mut Planting::of(pose, cx), cx)[index] > 0.0
        });
        let (miss, most) = (course.miss(part, pose), most_for(course, part, is_touching, cx));
        if miss <= most && !is_touching {
            return 0.0;
        }
        lag.sprung = part.read(pose);
        if miss > most {
            // The larger a jolt, the more surely it is a cut, and the less of it is let through. But a late leg must be
            // back before it lands. An arm that was hurried as much would whip straight.
            let is_hurried = is_touching || was_late && !matches!(part, Part::Arm(_));
            let (share, aim) = (most / miss * if is_hurried { 1.0 } else { most / miss }, part.places(pose));
            self.momentum.coast_toward_animation(part, pose, course, [share, most], cx.tick.dt);
            part.keep_near(FURTHEST_LAG, &lag.animated, pose);
            pick_up_toes(lag, part, pose, cx);
            if part.need(cx) == 0.0 {
                reconcile(course, part, pose, most * (1.0 + LEEWAY), cx);
            }
            lag.is_stuck = course.gain(part, pose, &aim) < HEADWAY * most || course.miss(part, pose) > course.utmost;
            self.offsets.each()[index].slow_to(most / miss);
        }
        self.offsets.each()[index].measure(part, &lag.animated, pose);
        miss - course.miss(part, pose)
    }

    /// Gets a limb out of what it is seen in, or going again, with the utmost effort.
    fn unstick(&mut self, index: usize, pose: &mut Pose, course: &Course, lag: &Lag, cx: &mut Context) {
        let part = Part::ALL[index];
        // With the node off or the body limp, only a limb that it has left late is its business.
        let is_ours = course.most.is_finite() || self.offsets.each()[index].is_on;
        let Some(give) = cx.body.give.filter(|_| is_ours && part.need(cx) <= WEIGHTED) else { return };
        if !lag.is_stuck && contacts::shows(part, pose, give, cx) <= CAUGHT {
            return;
        }
        if is_sudden(part, cx) {
            part.write(pose, &lag.animated);
            get_free(course, part, pose, &Lag { sprung: lag.animated, ..*lag }, f32::INFINITY, cx);
        } else {
            get_free(course, part, pose, lag, course.utmost, cx);
        }
        self.offsets.each()[index].measure(part, &lag.animated, pose);
    }
}

/// Moves the trunk by what is left of the limbs' jolts. Returns whether it had to.
fn drag_trunk(pose: &mut Pose, course: &Course, cx: &Context) -> bool {
    for pass in 0..DRAGS {
        let limbs = Part::ALL[1..].iter().filter(|&&part| !is_sudden(part, cx));
        let misses = limbs.map(|&part| (part, course.worst_miss(part, pose).1));
        let worst = misses.max_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        let Some((part, way)) = worst.filter(|(_, way)| way.length() > course.utmost + CAUGHT) else { return pass > 0 };
        let others = Side::BOTH.map(|side| (part != Part::Leg(side)).then(|| (Foot::of(pose, side), side)));
        let excess = course.root.rotation.conjugate() * way.move_towards(Vec3::ZERO, course.utmost);
        Part::Trunk.place(pose, pose.get(HIPS).translation + excess);
        others.into_iter().flatten().for_each(|(foot, side)| stay_on(foot, side, pose));
    }
    true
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
        _ if is_sudden(part, cx) => f32::INFINITY,
        _ => most,
    }
}

/// A blade is meant to be sudden, and what stops it stops its hand as suddenly.
fn is_sudden(part: Part, cx: &Context) -> bool {
    part == Part::Arm(Side::Right) && cx.motion.current_move().is_some_and(|it| it.is_striking() || it.is_struck_back())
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

/// A leg that is late keeps its foot out of the ground. A foot that would be left up on a ledge slides off it.
fn keep_above_ground(lag: &Lag, part: Part, pose: &mut Pose, cx: &Context) {
    let lacking = lag.lacking(part, pose, cx);
    if let (Part::Leg(side), Some(animated)) = (part, lag.foot)
        && lacking > 0.0
    {
        let mut foot = Foot::of(pose, side);
        let home = animated.ankle.translation - foot.ankle.translation;
        let perched = ease(STEP_HEIGHT / 2.0, STEP_HEIGHT, lacking - home.y);
        foot.ankle.translation += planar(home).clamp_length_max(lacking * perched).with_y(lacking);
        foot.reach(pose, side);
        Part::Leg(side).bend(pose, 0.0);
    }
}

/// A foot that has coasted toes first into the ground turns up at the ankle. Lifting it would jolt the knee after all.
fn pick_up_toes(lag: &Lag, part: Part, pose: &mut Pose, cx: &Context) {
    let Part::Leg(side) = part else { return };
    let mut foot = Foot::of(pose, side);
    let [heel, _, tip] = foot.sole();
    let rise = lag.lacking(part, pose, cx).min(heel.y - tip.y);
    if rise > 0.0 {
        let (along, length) = (tip - heel).normalize_and_length();
        foot.ankle.rotation = Quat::from_scaled_axis(along.cross(Vec3::Y) * rise / length) * foot.ankle.rotation;
        foot.orient(pose, side);
    }
}
