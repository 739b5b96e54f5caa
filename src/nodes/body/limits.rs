//! Body limits: no limb goes through the body, another limb or the scene, and no knee or elbow leaves its range.
//!
//! Clips are made one at a time on an empty floor, so their blends know nothing of any of that.
//!
//! 1. For each part of the body, find its deepest contact.
//! 2. Turn its joints by the least that frees that point. Repeat, since it may now touch something else.
//! 3. Keep the result as an offset that fades. A limb then stays on the side that it came from, and slides round.

use anim::Pose;
use glam::Vec3;

use super::contacts::{self, Planting};
use super::part::{Offsets, Part, Shoulders};
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::physics::Down;
use crate::trace::{Side, Signal};

const HALF_LIFE: f32 = 0.05;
/// Limbs that bear weight in a fall or a get-up are better pressed together, by these further metres, than moved.
const KNEELING: f32 = 0.013;
/// A limb that is caught behind the body is drawn through to where a get-up needs it. At first it may be these metres
/// from there. Once it bears weight it is exactly there.
const LEASH: f32 = 0.6;
/// A limb that is trapped behind a post would push the trunk away without end. It goes no more than these metres.
const TRUNK_LEASH: f32 = 0.35;
/// A leg has little leverage on a contact near its hip or its planted foot, so a graze could fling its knee. In a tick
/// it gives way by at most this many times the depth, and these metres more.
const YIELDING: [f32; 2] = [1.3, 0.005];

settings! {
    BodyLimitsNode {
        enabled: Condition = "stage.body_limits", "Off, limbs go wherever the layers beneath put them.";
        give: Number = "body.give" [0.0..=0.3, "m"], "How far flesh may sink into flesh.";
    }
}

impl PoseNode for BodyLimitsNode {
    const KIND: Kind = Kind::layer(
        "body_limits",
        "Keeps limbs out of each other and out of the scene, and hinges within their range.",
    );

    type State = Offsets;

    fn start(&self, _: &Setup) -> Self::State {
        Offsets::at_rest()
    }

    fn evaluate(&self, offsets: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        // A limp body is the physics' own, but for an arm that its weight has squeezed into something.
        let (is_enabled, is_limp) = (self.enabled.holds(cx), cx.ragdoll.state() == Some(Down::Limp));
        let (is_on, kneeling) = (is_enabled && !is_limp, if cx.ragdoll.state().is_some() { KNEELING } else { 0.0 });
        let (give, mut deepest) = (self.give.get(cx) + kneeling, 0.0_f32);
        let shows = |side: &Side| contacts::shows(Part::Arm(*side), pose, give, cx) > 0.0;
        let is_squeezed = is_enabled && is_limp && Side::BOTH.iter().any(shows);
        let moves = |part: Part| is_on || is_enabled && matches!(part, Part::Arm(_));
        cx.body.give = is_enabled.then_some(give);
        if is_on {
            Part::ALL.iter().for_each(|part| part.keep_in_range(pose));
        } else if is_enabled && cx.tick.params.ragdoll.limits {
            // The solver's limits give a little under a hard landing.
            Part::ALL.iter().for_each(|part| part.bend(pose, 0.0));
        }
        let is_physical = cx.ragdoll.places_feet();
        let mut pushed = Side::BOTH.map(|side| contacts::stub_toe(side, pose, cx));
        if offsets.are_on() || is_squeezed || is_on && contacts::any(pose, give, cx) {
            let (offsets, shoulders) = (offsets.each(), Shoulders::of(pose));
            let (animated, mut planting) = (Part::ALL.map(|part| part.read(pose)), Planting::of(pose, cx));
            for (offset, part) in offsets.iter_mut().zip(Part::ALL) {
                offset.apply(part, pose, HALF_LIFE, cx.tick.dt);
            }
            planting.restore(pose, is_physical);

            let touching = Part::ALL.map(|part| part.read(pose));
            let depths = contacts::free(pose, moves, give, &mut planting, cx);
            if depths[0] > 0.0 {
                // A get-up starts exactly where physics left the trunk.
                let fallen = cx.ragdoll.state().and(cx.tick.trace.get(Signal::PhysicsWeight)).unwrap_or(0.0);
                Part::Trunk.keep_near(TRUNK_LEASH * (1.0 - fallen), &animated[0], pose);
            }
            for (index, part) in Part::ALL.into_iter().enumerate() {
                let (depth, need, is_leg) = (depths[index], part.need(cx), matches!(part, Part::Leg(_)));
                if is_leg && depth > 0.0 && depths[0] == 0.0 && !is_physical {
                    let freed = part.read(pose);
                    if part.keep_within(YIELDING[0] * depth + YIELDING[1], &touching[index], pose)
                        && contacts::shows(part, pose, give, cx) > 0.0
                    {
                        part.write(pose, &freed);
                    }
                }
                let leash = LEASH * (1.0 - need);
                let is_drawn = need > 0.0 && part.keep_within(leash, &animated[index], pose);
                if depth > 0.0 || is_drawn {
                    deepest = deepest.max(depth);
                    offsets[index].measure(part, &animated[index], pose);
                    offsets[index].slow_to(0.0);
                }
            }
            for side in Side::BOTH {
                if offsets[0].is_on {
                    shoulders.leave_hand(side, pose, cx);
                }
                pushed[side as usize] +=
                    cx.body.root.rotation * planting.moved(side, pose) + contacts::stub_toe(side, pose, cx);
            }
        }
        cx.body.feet_pushed = if is_physical { [Vec3::ZERO; 2] } else { pushed };
        cx.tick.trace.set(Signal::BodyContact, 100.0 * deepest);
    }
}
