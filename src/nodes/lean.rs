//! Leaning into acceleration.

use anim::Pose;
use glam::{Vec2, Vec3};

use super::layering::{add, additives, sample};
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::math::{Spring, damp, forward, lerp, right};
use crate::rig::HIPS;
use crate::script::Hook;
use crate::trace::Signal;

/// The bound on a learner's spring, which may run away.
const FURTHEST: f32 = 3.0;
/// Two performers were measured in starts, stops and bends. They are in full balance against this many m/s².
const HUMAN_EFFORT: f32 = 4.5;
/// In full balance the hips are this many metres further ahead, further aside and lower than the poses put them.
const HIPS_AHEAD: f32 = 0.06;
const HIPS_ASIDE: f32 = 0.09;
const HIPS_DOWN: f32 = 0.05;
const BALANCE_HALF_LIFE: f32 = 0.08;

settings! {
    LeanNode {
        enabled: Condition = "stage.lean", "Off, it still follows the acceleration, unseen.";
        weight: Number = "lean.gain" [0.0..=3.0, "×"], "Scales the lean.";
        half_life: Number = "lean.half_life" [0.0..=5.0, "s"], "Smooths it.";
        balances: Condition = false, "When no clip acts out the effort, so that the body also sinks and leans as far as a person would.";
        world_axes: Condition = "lean.naive_world_axes", "The mistake of not turning the acceleration into the body's frame.";
    }
}

impl PoseNode for LeanNode {
    const KIND: Kind = Kind::layer("lean", "Leans the body into its acceleration.").drawn(&["lean", "sum", "tilt"]);

    type State = Lean;

    fn start(&self, _: &Setup) -> Lean {
        Lean::default()
    }

    fn evaluate(&self, lean: &mut Lean, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let gain = self.weight.get(cx);
        let shown = lean.update(self, gain, cx);
        if self.enabled.holds(cx) {
            lean.apply(shown, gain, pose, cx);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lean {
    /// `[right, forward]`, from -1 to 1.
    signal: Spring<Vec2>,
    /// The gait's share of a run's acceleration. A walker at its limit leans less than a runner at its.
    pace: f32,
    /// The same as `signal`, against what a person can do. A game's limit is twice that.
    balance: Spring<Vec2>,
    /// The largest lean of late.
    hardest: f32,
}

impl Lean {
    /// Returns the lean to show. It follows a spring, since a damper's step in velocity would read as a pop.
    fn update(&mut self, node: &LeanNode, gain: f32, cx: &mut Context) -> Vec2 {
        let (acceleration, limit, scripts) = (cx.motion.acceleration, cx.motion.acceleration_limit, cx.tick.scripts);
        let yaw = if node.world_axes.holds(cx) { 0.0 } else { cx.body.yaw.body };
        let (forward, right) = (forward(yaw), right(yaw));
        let learners = scripts.pair(Hook::Lean, (acceleration, limit, forward, right)).map(Vec2::from);
        let target = learners.unwrap_or_else(|| target(acceleration, limit, forward, right));
        scripts.spring(&mut self.signal, target, node.half_life.get(cx), cx.tick.dt, FURTHEST);
        self.pace = damp(self.pace, cx.motion.pace, 0.1, cx.tick.dt);
        let effort = (self.signal.value * limit / HUMAN_EFFORT).clamp_length_max(1.0);
        self.balance.step(effort * f32::from(node.balances.holds(cx)), BALANCE_HALF_LIFE, cx.tick.dt);

        let lean = self.signal.value * gain;
        self.hardest = damp(self.hardest, 0.0, 0.5, cx.tick.dt).max(lean.length() * self.pace);
        cx.tick.trace.set(Signal::LeanRight, lean.x);
        cx.tick.trace.set(Signal::LeanForward, lean.y);
        lean
    }

    fn apply(&self, lean: Vec2, gain: f32, pose: &mut Pose, cx: &mut Context) {
        let (lean, balance) = (lean * lerp(0.15, 1.0, self.pace), self.balance.value * gain.min(1.0));
        // Balance takes up what is left of a full lean. After a hard effort nothing is, or the lean would linger.
        let lean = lean + balance * (1.0 - self.hardest).max(0.0);
        for (clip, weight) in additives(cx).leans.iter().zip([lean.y, -lean.y, -lean.x, lean.x]) {
            if weight > 1e-4 {
                sample(clip, 0.0, cx);
                add(pose, weight, cx);
            }
        }
        let sunk = balance.length_squared();
        pose.translate(HIPS, Vec3::new(-HIPS_ASIDE * balance.x, -HIPS_DOWN * sunk, HIPS_AHEAD * balance.y));
    }
}

/// The acceleration in the body's frame, as `[right, forward]`.
fn target(acceleration: Vec3, limit: f32, forward: Vec3, right: Vec3) -> Vec2 {
    // Dividing by the controller's limit makes a full start read +1 and a full stop -1, whatever the settings.
    let effort = (acceleration / limit).clamp_length_max(1.0);
    Vec2::new(effort.dot(right), effort.dot(forward))
}
