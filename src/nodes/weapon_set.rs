//! Weapon sets: each state's clip is finished by the set in use, which leaves the legs' timing alone.

use glam::Vec4;

use crate::clips::Hold;
use crate::graph::{Condition, Context, Inputs, Kind, PoseNode, Setup};
use crate::math::{Spring, cos, ease, ramp};
use crate::rig;
use crate::rig::{grip, over_the_feet};
use crate::trace::Side;
use anim::Pose;

/// A calm character stays on guard for this many seconds after a move.
const ALERT: f32 = 0.9;
/// The sword starts down these seconds before a roll ends. Any later, and the offset of that cut would turn with the arm,
/// and carry it through the trunk.
const RISING: f32 = 0.25;
/// Between these m/s the guard is given up, since a sprinter's hand is at the chin already.
const SPRINTING: [f32; 2] = [4.5, 6.5];

settings! {
    WeaponSetNode {
        standing: Condition = "!motion.driving", "When the whole guard is taken, feet and all.";
        moving: Condition = "motion.driving", "When the sword is held as on the move.";
        airborne: Condition = {"any": ["motion.airborne", "motion.dodging"]}, "When it is held as in the air.";
    }
}

impl PoseNode for WeaponSetNode {
    const KIND: Kind = Kind::layer("weapon_set", "Holds the sword and the shield, and crouches on guard.");

    type State = WeaponSet;

    fn start(&self, _: &Setup) -> Self::State {
        Default::default()
    }

    fn evaluate(&self, set: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        set.update(self, cx);
        set.apply(self, pose, cx);
    }
}

#[derive(Clone, Debug, Default)]
pub struct WeaponSet {
    /// `None` while the set has no grips.
    grip: Option<Spring<Vec4>>,
    /// The weight with which the right arm takes that grip.
    holding: Spring<f32>,
    /// The weight of the fighting stance.
    guard: Spring<f32>,
    /// The weight with which the left arm carries a shield.
    bearing: Spring<f32>,
    /// The weight of a roll, in which our grip keeps the blade off the ground whoever made the others.
    tumbling: Spring<f32>,
    alert: f32,
}

impl WeaponSet {
    fn update(&mut self, node: &WeaponSetNode, cx: &Context) {
        let (capsule, armed, dt) = (cx.motion, cx.arms.sword.in_hand, cx.tick.dt);
        self.alert = if capsule.current_move().is_some() { ALERT } else { (self.alert - dt).max(0.0) };
        let aggressive = self.alert > 0.0 || capsule.intent.guard || (armed && capsule.strafing);
        self.guard.step(f32::from(aggressive), 0.09, dt);
        self.bearing.step(f32::from(cx.arms.shielded), 0.1, dt);
        if !armed && self.grip.is_none() {
            return;
        }
        self.tumbling.step(f32::from(capsule.roll().is_some()), 0.06, dt);
        let set = &cx.tick.clips.weapons().sets[if armed { "sword" } else { "unarmed" }];
        let grips = if aggressive { &set.aggressive } else { &set.calm };
        // The arm lets go gradually, or inertialization would take the cut for its velocity.
        self.holding.step(f32::from(grips.is_some()), 0.04, dt);
        let last = self.grip.filter(|_| self.holding.value > 1e-3);
        self.grip = grips
            .as_ref()
            .map(|grips| {
                let held = match () {
                    () if capsule.roll().is_some_and(|roll| roll.time < roll.duration - RISING) => grips.tumbling,
                    () if capsule.roll().is_some() || node.airborne.holds(cx) => grips.airborne,
                    () if node.moving.holds(cx) => grips.moving,
                    () => grips.standing,
                };
                // The arm swings against its own leg, which is the right one, and less than an empty one would.
                let swing = grips.sway * ease(0.2, 2.0, capsule.speed()) * cos(360.0 * (cx.body.mix.phase() + 0.08));
                let wanted =
                    Vec4::from(held) + Vec4::new(swing, 0.0, -0.7 * swing, 0.0) * f32::from(capsule.montage.is_none());
                let mut grip = self.grip.unwrap_or(Spring { value: wanted, velocity: Vec4::ZERO });
                grip.step(wanted, 0.06, dt);
                grip
            })
            .or(last);
    }

    /// It belongs beneath inertialization, which then hides its changes between states.
    fn apply(&self, node: &WeaponSetNode, pose: &mut Pose, cx: &mut Context) {
        let (playing, clips) = (cx.motion.current_move(), cx.tick.clips);
        match playing {
            Some(playing) if playing.leap() > 0.0 => {
                let [from, to] = playing.shift.during;
                let leap = clips.delta(clips.weapons().additive("leap"));
                leap.sample(ramp(from, to, playing.time), &mut cx.poses.scratch);
                pose.add(&cx.poses.scratch, playing.leap());
            }
            // Moves are made in the stance already.
            _ if cx.motion.montage.is_some() || self.guard.value < 1e-3 => {}
            _ if node.standing.holds(cx) => pose.add(clips.guard(), self.guard.value),
            _ => {
                let share = 0.4 * ease(SPRINTING[1], SPRINTING[0], cx.motion.speed());
                over_the_feet(pose, |pose| pose.add(clips.guard(), share * self.guard.value));
            }
        }
        if let Some(grip) = self.grip.filter(|_| !playing.is_some_and(|playing| playing.clip.swings)) {
            let arm = rig::joints(Side::Right).arm;
            let empty = [arm.upper, arm.lower, arm.end].map(|joint| (joint, pose.get(joint).rotation));
            grip::hold(pose, grip.value);
            self.take_users_grips(pose, cx);
            for (joint, rotation) in empty {
                pose.set_rotation(joint, rotation.lerp(pose.get(joint).rotation, self.holding.value));
            }
        }
        if self.bearing.value > 1e-3 {
            self.carry_shield(pose, cx);
        }
    }

    fn take_users_grips(&self, pose: &mut Pose, cx: &Context) {
        let grips = [Hold::SwordCarried, Hold::Guard].map(|hold| cx.tick.clips.hold(hold));
        if grips.iter().all(Option::is_none) {
            return;
        }
        let arm = rig::joints(Side::Right).arm;
        for joint in [arm.upper, arm.lower, arm.end] {
            let ours = pose.get(joint).rotation;
            let [calm, on_guard] = grips.map(|held| held.map_or(ours, |held| held.get(joint).rotation));
            pose.set_rotation(joint, calm.lerp(on_guard, self.guard.value).lerp(ours, self.tumbling.value));
        }
    }

    fn carry_shield(&self, pose: &mut Pose, cx: &Context) {
        let (left, [lowered, raised]) = (rig::joints(Side::Left), cx.tick.clips.shield());
        for joint in left.shoulder..=left.arm.end {
            let carried = lowered.get(joint).rotation.lerp(raised.get(joint).rotation, cx.arms.shield_raised.value);
            pose.set_rotation(joint, pose.get(joint).rotation.lerp(carried, self.bearing.value));
        }
    }
}
