//! Weapon sets: each state's clip is finished by the set in use, which leaves the legs' timing alone.

use glam::Vec4;

use crate::input::Intent;
use crate::locomotion::{Controller, Machine};
use crate::math::{Spring, cos, ease, ramp};
use crate::motion::{WeaponSet, armoury, grip, over_the_feet, rig};
use crate::pose::Pose;
use crate::trace::{Side, State};

/// A calm character stays on guard for this many seconds after a move.
const ALERT: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Stance {
    /// `None` while the set has no grips.
    grip: Option<Spring<Vec4>>,
    /// The weights of the fighting stance, and of a raised shield.
    guard: Spring<f32>,
    raised: Spring<f32>,
    /// The weight with which the left arm carries a shield.
    bearing: Spring<f32>,
    alert: f32,
}

fn weapon_set(armed: bool) -> &'static WeaponSet {
    &armoury().sets[if armed { "sword" } else { "unarmed" }]
}

impl Stance {
    pub fn update(
        &mut self,
        armed: bool,
        shielded: bool,
        intent: &Intent,
        capsule: &Controller,
        machine: &Machine,
        dt: f32,
    ) {
        self.alert = if capsule.commitment.is_some() { ALERT } else { (self.alert - dt).max(0.0) };
        let aggressive = self.alert > 0.0 || intent.guard || (armed && capsule.strafing);
        self.guard.step(f32::from(aggressive), 0.09, dt);
        let swinging = machine.state() == State::Attack;
        self.raised.step(f32::from(intent.guard && !swinging || machine.state() == State::Bash), 0.06, dt);
        self.bearing.step(f32::from(shielded), 0.1, dt);
        if !armed && self.grip.is_none() {
            return;
        }
        let set = weapon_set(armed);
        self.grip = if aggressive { &set.aggressive } else { &set.calm }.as_ref().map(|grips| {
            // The arm swings against its own leg, which is the right one, and less than an empty one would.
            let swing = grips.sway * ease(0.2, 2.0, capsule.speed()) * cos(360.0 * (machine.phase() + 0.08));
            let wanted =
                grips.of(machine.state()) + Vec4::new(swing, 0.0, -0.7 * swing, 0.0) * f32::from(!capsule.is_busy());
            let mut grip = self.grip.unwrap_or(Spring { value: wanted, velocity: Vec4::ZERO });
            grip.step(wanted, 0.06, dt);
            grip
        });
    }

    /// From 0, with the shield at the side, to 1 in guard.
    pub fn shield_raised(&self) -> f32 {
        self.raised.value
    }

    /// Runs on the sampled clips, before inertialization, which hides the changes between states.
    pub fn apply(&self, pose: &mut Pose, scratch: &mut Pose, capsule: &Controller, state: State) {
        match (&capsule.commitment, state) {
            (Some(held), _) if held.leap() > 0.0 => {
                armoury().additive("leap").sample(ramp(held.shift.during[0], held.shift.during[1], held.time), scratch);
                pose.add(scratch, held.leap());
            }
            // Moves are made in the stance already.
            (Some(_), _) | (_, State::Roll) => {}
            _ if self.guard.value < 1e-3 => {}
            (_, State::Idle | State::Turn) => pose.add(&armoury().guard, self.guard.value),
            _ => {
                over_the_feet(pose, |pose| pose.add(&armoury().guard, 0.4 * self.guard.value));
            }
        }
        if let Some(grip) = self.grip.filter(|_| !capsule.held().is_some_and(|held| held.clip.swings)) {
            grip::hold(pose, grip.value);
        }
        if self.bearing.value > 1e-3 {
            self.carry_shield(pose);
        }
    }

    fn carry_shield(&self, pose: &mut Pose) {
        let (left, [lowered, raised]) = (rig::joints(Side::Left), &armoury().shield);
        for joint in left.shoulder..=left.arm.end {
            let carried = lowered.get(joint).rotation.lerp(raised.get(joint).rotation, self.raised.value);
            pose.set_rotation(joint, pose.get(joint).rotation.lerp(carried, self.bearing.value));
        }
    }
}
