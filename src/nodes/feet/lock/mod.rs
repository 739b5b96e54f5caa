//! The foot lock: a planted foot stays where it landed, whatever the clips and the capsule do.
//!
//! The plain form is three steps, which `FootPin::place` and `FootLock::apply` hold.
//!
//! 1. While the clip has a foot down, hold it where it was on the last tick. That leaves an offset from the clip's foot.
//! 2. Once it lifts, let the offset decay, so that the foot is back with the clip before it lands again.
//! 3. Bend the leg to the result with two-bone IK.
//!
//! Each refinement cures one fault of that.
//!
//! | Fault | Refinement | In |
//! |---|---|---|
//! | A foot drags as it lifts and lands | It is on the ground and still, or clear of it and moving | `pin.rs` |
//! | The clip turns or walks away from a pinned foot | The foot takes a step of its own | `let_go` |
//! | The leg runs out of length | The heel rises, then the hips sink, and only then it steps | `reach.rs` |
//! | The swinging foot goes through the pinned leg, or a wall | It goes round | `avoid.rs` |
//! | It lands across the edge of a stair | It picks a foothold, and steers for it | `foothold.rs` |

mod avoid;
mod foothold;
mod learners;
mod pin;
mod reach;

use anim::Pose;
use foothold::Foothold;
use glam::Vec3;
pub use pin::Detour;
use pin::{FootPin, TOUCHING, Wish};
use reach::Reach;

use super::FootGoals;
use crate::gameplay::MotionState;
use crate::graph::{Condition, Context, Inputs, Kind, Mix, Notice, Number, PoseNode, Setup};
use crate::math::{Transform, ease, origin_near, planar};
use crate::nodes::two_bone_ik;
use crate::rig::{self, Foot, soft_reach};
use crate::script::{Hook, Memory};
use crate::trace::{Side, Signal};
use crate::world::Tick;

/// A foot reacts this many seconds before it would have to.
const FORESIGHT: f32 = 0.04;
/// A pinned foot steps at these shares of the release distance and twist. At rest it tidies itself early, and with the
/// other foot in the air it holds on for longer.
const STEPS_AT_REST: f32 = 0.35;
const STEPS_MOVING: f32 = 1.0;
const STEPS_ON_ONE_FOOT: f32 = 1.15;
/// People stand with one foot ahead, so at rest this share of the distance along the facing is overlooked.
const STAGGERED: f32 = 0.25;

settings! {
    FootLockNode {
        enabled: Condition = "stage.foot_lock", "Off, the feet go where the layers beneath leave them.";
        weight: Number = "foot_lock.weight" [0.0..=1.0, "weight"],
            "The share of the lock's result that is shown. It runs in full at any weight.";
    }
}

impl PoseNode for FootLockNode {
    const KIND: Kind = Kind {
        is_ik: true,
        needs: Some("foot_goals"),
        ..Kind::layer("foot_lock", "Pins planted feet, and solves the legs to them.")
            .drawn(&["pins"])
            .updating()
            .reading(&["foot_lock"])
    };

    type State = FootLock;

    fn start(&self, _: &Setup) -> Self::State {
        Default::default()
    }

    fn update(&self, lock: &mut Self::State, inputs: &mut Inputs, cx: &mut Context, mix: &mut Mix) {
        inputs.update(0, cx, mix);
        cx.body.nudge = lock.footholds[0].nudge.midpoint(lock.footholds[1].nudge) * self.weight.get(cx);
    }

    fn evaluate(&self, lock: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        if !self.enabled.holds(cx) {
            *lock = FootLock::default();
            return cx.body.feet.show_shortened_steps(pose);
        }
        let (weight, goals) = (self.weight.get(cx), &mut cx.body.feet);
        if cx.tick.scripts.has(Hook::FootLock) {
            return learners::lock(&mut lock.learners, pose, goals, weight, &mut cx.tick);
        }
        lock.choose_footholds(goals, cx.motion, &cx.tick);
        lock.pins.iter_mut().zip(cx.body.feet_pushed).for_each(|(pin, by)| pin.give_way(by));
        lock.apply(pose, goals, weight, &mut cx.tick);
        let half_life = cx.tick.params.foot_lock.half_life;
        goals.detours = Some([0, 1].map(|i| lock.pins[i].detour(&lock.footholds[i], half_life, weight)));
    }

    fn notice(lock: &mut Self::State, notice: Notice) {
        let Notice::Pushed(by) = notice else { return *lock = FootLock::default() };
        // A stumble places its own steps, so the feet take no notice of it.
        lock.footholds.iter_mut().for_each(|foothold| foothold.shift(by));
        lock.pins.iter_mut().for_each(|pin| pin.shift(by));
    }
}

#[derive(Clone, Debug, Default)]
pub struct FootLock {
    pins: [FootPin; 2],
    footholds: [Foothold; 2],
    reach: Reach,
    /// Where the pins count from. An hour's run ends 16 km out, where rounding would make a pinned foot creep.
    origin: Vec3,
    learners: [Memory; 2],
}

impl FootLock {
    fn apply(&mut self, pose: &mut Pose, goals: &mut FootGoals, weight: f32, tick: &mut Tick) {
        let root = self.count_from_near(goals.level.root);
        self.pins.iter_mut().for_each(|pin| pin.shift(Vec3::NEG_Y * goals.level.jumped));
        self.let_go(goals, tick);

        // Each pin holds its foot, or lets it go back to the clip.
        let wishes = Side::BOTH.map(|side| self.wish(side, pose, root, goals, tick));
        let placed = [0, 1].map(|i| self.pins[i].place(&wishes[i], tick.params.foot_lock.half_life, tick.dt));

        // The body makes that reachable, and a foot that is still too far gives way.
        let to_model = root.inverse();
        let mut feet = placed.map(|(foot, _)| foot.transformed(to_model));
        let legs = reach::Legs { feet: &feet, heights: placed.map(|(_, height)| height), to_model, goals };
        let lengths = self.reach.sink_hips(pose, &legs, &mut self.pins, tick.dt);
        for side in Side::BOTH {
            let (i, hip) = (side as usize, soft_reach::hip(pose, side));
            let ankle = &mut feet[i].ankle.translation;
            let shortest = soft_reach::FOLDED.min(goals.extension[i]) * ease(0.0, 0.1, placed[i].1);
            *ankle = hip + (*ankle - hip).clamp_length_max(lengths[i]).clamp_length_min(shortest);
            self.pins[i].shown_at(&feet[i].transformed(root), tick.dt);
        }

        // Two-bone IK bends each leg to its foot.
        self.reach.show_only(weight, pose);
        let pulls = Side::BOTH.map(|side| {
            let animated = &goals.feet[side as usize];
            let shown = animated.lerp(&feet[side as usize], weight);
            two_bone_ik::reach(rig::joints(side).leg, pose, shown.ankle.translation, tick.scripts);
            shown.orient(pose, side);
            shown.ankle.translation.distance(animated.ankle.translation)
        });
        goals.carried_at = placed.map(|(_, height)| (height >= TOUCHING).then_some(height * weight));
        self.report(pulls[0].max(pulls[1]), weight, tick);
    }

    fn choose_footholds(&mut self, goals: &FootGoals, capsule: &MotionState, tick: &Tick) {
        let on_foot = !capsule.vertical.in_air && capsule.roll().is_none();
        if !(tick.params.foot_lock.footholds && on_foot && capsule.vertical.near_blocks) {
            return self.footholds = Default::default();
        }
        let strikes = goals.strikes.map(|strike| strike.foot.transformed(goals.level.root));
        for side in Side::BOTH {
            let (this, other) = (side as usize, side.other() as usize);
            let taken = strikes[other].print() + self.footholds[other].nudge;
            self.footholds[this].choose(&strikes[this], side, taken, capsule, tick);
            if let Some(foot) = self.pins[this].shown().filter(|_| self.pins[this].pinned) {
                self.footholds[this].feel_under(&foot.transformed(Transform::upright(self.origin, 0.0)), tick.world);
            }
        }
    }

    /// Where a foot would go if it were not pinned: the clip's place, and each refinement's change to that.
    fn wish(&mut self, side: Side, pose: &Pose, root: Transform, goals: &FootGoals, tick: &Tick) -> Wish {
        let (pin, hold) = (&self.pins[side as usize], &self.footholds[side as usize]);
        let mut foot = self.reach.pushing_off(side, pin, pose, root, goals, tick.dt).transformed(root);
        let pushed = avoid::clear_of_walls(&foot, pin, self.origin, goals.level, tick.world);
        if pushed != Vec3::ZERO {
            foot.ankle.translation +=
                pushed + avoid::swung_down(&foot, pushed, root.point(soft_reach::hip(pose, side)));
        }
        let detour = avoid::round_other_leg(side, &self.pins, &self.footholds, root, goals) + hold.nudge;
        let lands_in = goals.strikes[side as usize].seconds.max(pin.step_left());
        let (contact, deadline) = (goals.contact[side as usize], hold.is_chosen().then_some(lands_in));
        Wish { foot, contact, detour, deadline, is_perched: hold.is_perched }
    }

    /// Starts a step with the pinned foot that the clip has left further behind, if that is too far.
    fn let_go(&mut self, goals: &FootGoals, tick: &Tick) {
        let (at_rest, params) = (goals.at_rest, &tick.params.foot_lock);
        let (origin, facing) = (Transform::upright(self.origin, 0.0), goals.level.root.rotation * Vec3::Z);
        let in_level_space = |foot: &Foot| foot.transformed(origin);
        // 1 at the release distance or twist, or on a place that is unfit to stand on.
        let strains = [0, 1].map(|i| {
            let (pin, hold) = (&self.pins[i], &self.footholds[i]);
            let astray = planar(pin.offset_in(FORESIGHT) - hold.nudge);
            let distance = (astray - facing * astray.dot(facing) * if at_rest { STAGGERED } else { 0.0 }).length();
            let missed =
                at_rest && pin.shown().is_some_and(|foot| hold.is_missed_by(&in_level_space(foot), tick.world));
            let strain = (distance / params.max_distance).max(pin.twist() / params.max_twist).max(f32::from(missed));
            if pin.pinned { strain } else { 0.0 }
        });
        let worse = usize::from(strains[1] > strains[0]);
        let tolerance = match (self.pins[1 - worse].pinned, at_rest) {
            (true, true) => STEPS_AT_REST,
            (true, false) => STEPS_MOVING,
            (false, _) => STEPS_ON_ONE_FOOT,
        };
        if strains[worse] > tolerance {
            self.pins[worse].take_step();
        }
        // Nobody stands on air, even on one foot.
        for ((pin, hold), contact) in self.pins.iter_mut().zip(&self.footholds).zip(goals.contact) {
            if contact >= 0.0
                && pin.shown().is_some_and(|foot| hold.has_nothing_under(&in_level_space(foot), tick.world))
            {
                pin.take_step();
            }
        }
    }

    /// Moves the origin near the root, and returns the root as seen from it.
    fn count_from_near(&mut self, root: Transform) -> Transform {
        let origin = origin_near(root.translation);
        let moved = std::mem::replace(&mut self.origin, origin) - origin;
        self.pins.iter_mut().for_each(|pin| pin.shift(moved));
        root.seen_from(origin)
    }

    fn report(&mut self, pull: f32, weight: f32, tick: &mut Tick) {
        let [left, right] = self.pins.each_ref().map(|pin| planar(pin.offset_in(0.0)).length());
        tick.trace.set(Signal::LeftPlanted, self.pins[0].pinned && weight > 0.0);
        tick.trace.set(Signal::RightPlanted, self.pins[1].pinned && weight > 0.0);
        tick.trace.set(Signal::LockOffset, 100.0 * weight * left.max(right));
        tick.trace.set(Signal::LockPull, 100.0 * pull);
        let steps: u8 = self.pins.iter_mut().map(|pin| std::mem::take(&mut pin.steps_begun)).sum();
        tick.trace.set(Signal::LockSteps, if weight > 0.0 { steps } else { 0 });
    }
}
