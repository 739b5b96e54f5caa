//! Fingers: a hand hangs half closed, makes a fist to run or to hold something, and opens to take weight or to wave.
//!
//! The rig has no finger joints. Each hand gets one number, by which the mannequin's fingers are curled as it is drawn.

use anim::Pose;

use crate::graph::{Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::math::{Spring, ease, lerp};
use crate::physics::Down;
use crate::trace::{Side, Signal};

/// A runner's hands close between these speeds, in m/s, and this far.
const SPEEDS: [f32; 2] = [1.6, 5.0];
const RUNNING: f32 = 0.8;
const HALF_LIFE: f32 = 0.06;

settings! {
    FingersNode {
        weight: Number = "life.hands" [0.0..=1.0, "weight"], "Scales the opening and closing.";
    }
}

impl PoseNode for FingersNode {
    const KIND: Kind = Kind::layer("fingers", "Closes and opens the hands.");

    /// From -1, flat, through 0, at ease, to 1, a fist.
    type State = [Spring<f32>; 2];

    fn start(&self, _: &Setup) -> Self::State {
        Default::default()
    }

    fn evaluate(&self, fists: &mut Self::State, _: &mut Inputs, cx: &mut Context, _: &mut Pose) {
        for side in Side::BOTH {
            fists[side as usize].step(wanted(side, cx) * self.weight.get(cx), HALF_LIFE, cx.tick.dt);
        }
    }
}

fn wanted(side: Side, cx: &Context) -> f32 {
    let holds = if side == Side::Left { cx.arms.shielded } else { cx.arms.sword.in_hand };
    let weight = |signal: Signal| cx.tick.trace.get(signal).unwrap_or(0.0).min(1.0);
    match cx.ragdoll.state() {
        _ if holds => 1.0,
        Some(Down::Limp) => 0.0,
        Some(_) => -1.0,
        None if cx.motion.roll().is_some() => -1.0,
        None => {
            let running = RUNNING * ease(SPEEDS[0], SPEEDS[1], cx.motion.speed());
            let reaching = weight(Signal::BodyBrace).max(weight(Signal::SlotArm) * f32::from(side == Side::Right));
            lerp(lerp(running, 1.0, weight(Signal::SlotUpper)), -1.0, reaching)
        }
    }
}
