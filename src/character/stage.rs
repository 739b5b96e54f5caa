//! The pose stages: their order, their switches and weights, and what each did on the last tick.

use serde::Serialize;

use crate::math::{Transform, atan2};
use crate::motion::{library, rig};
use crate::params::Params;
use crate::pose::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Locomotion,
    Jumps,
    Inertialization,
    Aim,
    Slots,
    Lean,
    Landing,
    Breathing,
    FootLock,
    FootIk,
    Physics,
    /// They hang from the final pose, and move no joint of it.
    Chains,
}

use Stage::*;

impl Stage {
    #[rustfmt::skip]
    pub fn order(params: &Params) -> [Self; 12] {
        let mut order = [
            Locomotion, Jumps, Inertialization, Aim, Slots, Lean, Landing, Breathing, FootLock, FootIk, Physics, Chains,
        ];
        if params.stage.additives_last {
            // The three additives go behind the two stages of the feet.
            order[5..10].rotate_left(3);
        }
        order
    }

    /// The ids of the parameters that switch it and weigh it.
    fn controls(self) -> (&'static str, &'static str) {
        match self {
            Locomotion => ("stage.locomotion", "stage.locomotion_weight"),
            Jumps => ("stage.jumps", "stage.jumps_weight"),
            Inertialization => ("stage.inertialization", "stage.inertialization_weight"),
            Aim => ("stage.aim", "aim.weight"),
            Slots => ("stage.slots", "slots.weight"),
            Lean => ("stage.lean", "lean.gain"),
            Landing => ("stage.landing", "landing.gain"),
            Breathing => ("stage.breathing", "breath.gain"),
            FootIk => ("stage.foot_ik", "foot_ik.weight"),
            FootLock => ("stage.foot_lock", "foot_lock.weight"),
            Physics => ("stage.physics", "ragdoll.weight"),
            Chains => ("stage.chains", "chains.weight"),
        }
    }
}

/// What one stage added to one joint.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contribution {
    /// The ids of the stage's two parameters.
    pub switch: &'static str,
    pub weight: &'static str,
    /// How far it turned the joint against its parent, and how far it moved it in the world.
    pub degrees: f32,
    pub centimetres: f32,
}

/// The pose after each stage of the last tick, with its root.
#[derive(Clone)]
pub struct StageLog {
    after: [(Stage, Pose, Transform); 12],
}

impl StageLog {
    pub fn new(pose: &Pose) -> Self {
        Self { after: Stage::order(&Params::default()).map(|stage| (stage, pose.clone(), Transform::IDENTITY)) }
    }

    pub fn record(&mut self, position: usize, stage: Stage, pose: &Pose, root: Transform) {
        let entry = &mut self.after[position];
        entry.1.copy_from(pose);
        (entry.0, entry.2) = (stage, root);
    }

    /// The first stage is measured against the standing pose, which is what shows without it.
    pub fn contributions(&self, joint: usize) -> Vec<Contribution> {
        let place = |pose: &Pose, root: Transform| {
            (pose.get(joint).rotation, root.point(rig::skeleton().model(pose, joint).translation))
        };
        let mut before = place(&library().standing, self.after[0].2);
        let measure = |(stage, pose, root): &(Stage, Pose, Transform)| {
            let (after, (switch, weight)) = (place(pose, *root), stage.controls());
            let (turn, moved) = (after.0 * before.0.conjugate(), after.1.distance(before.1));
            before = after;
            Contribution {
                switch,
                weight,
                degrees: 2.0 * atan2(turn.xyz().length(), turn.w.abs()),
                centimetres: 100.0 * moved,
            }
        };
        self.after.iter().map(measure).collect()
    }
}
