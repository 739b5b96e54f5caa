//! The aim offset: the spine and the head turn to look where the camera does.

use glam::{Quat, Vec2, Vec3};

use crate::gameplay::MotionState;
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::input::Mode;
use crate::math::{Spring, Transform, ease, lerp, wrap, yaw_rotation};
use crate::params::AimParams;
use crate::rig;
use crate::rig::{CHEST, HEAD, HIPS, JOINTS, NECK, SPINE, UPPER_CHEST, over_the_feet};
use crate::trace::{Side, Signal};
use crate::world::Tick;
use anim::Pose;

/// Past the let-go angle, the gaze returns to the front over this many more degrees.
const LETTING_GO: f32 = 40.0;
/// A glance of about this many degrees is the head's alone.
const GLANCE: f32 = 20.0;
/// The chest's half-life against the head's: the head leads.
const CHEST_LAG: f32 = 1.8;
/// A turn of fewer degrees moves the face by under 0.1 mm.
const UNSEEN: f32 = 0.02;
/// Seconds after a stop in which the eyes come off the path.
const SETTLING: f32 = 0.8;

settings! {
    AimNode {
        enabled: Condition = "stage.aim", "Off, it still follows the camera, unseen.";
        weight: Number = "aim.weight" [0.0..=1.0, "weight"], "Scales the turn.";
    }
}

impl PoseNode for AimNode {
    const KIND: Kind = Kind::layer("aim", "Turns the spine and the head toward the camera's view, or the target.")
        .drawn(&["aim"])
        .reading(&["aim"]);

    type State = Aim;

    fn start(&self, _: &Setup) -> Self::State {
        Aim::default()
    }

    fn evaluate(&self, aim: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let weight = self.weight.get(cx);
        aim.update(cx.motion, cx.body.yaw.body, weight, &mut cx.tick);
        if self.enabled.holds(cx) {
            aim.apply(pose, &mut cx.poses.scratch, weight);
        }
    }
}

/// Angles are `[right, up]` of the body's facing, in degrees.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    gaze: Spring<Vec2>,
    chest: Spring<Vec2>,
    /// From 1 while the character watches its path, down to 0.
    busy: f32,
    body_yaw: f32,
}

impl Aim {
    /// A runner's gaze lets go of the camera early: nobody runs with their head turned 90°.
    fn update(&mut self, capsule: &MotionState, body_yaw: f32, weight: f32, tick: &mut Tick) {
        let (params, intent) = (&tick.params.aim, capsule.intent);
        let travelling = intent.mode == Mode::Orient && (capsule.driving || capsule.speed() > 0.5);
        self.busy = if travelling { 1.0 } else { (self.busy - tick.dt / SETTLING).max(0.0) };
        let reach = lerp(1.0, params.moving, ease(0.0, 0.6, self.busy));

        // A spring trails by 1.2 half-lives. Allowing for that holds the gaze still while the body turns under it.
        let turn_rate = wrap(body_yaw - std::mem::replace(&mut self.body_yaw, body_yaw)) / tick.dt;
        let foreseen = (1.2 * params.half_life * turn_rate).clamp(-45.0, 45.0);
        let pitch = if intent.target.is_some() { 0.0 } else { intent.pitch };
        let look = Vec2::new(wrap(intent.facing(capsule.position) - body_yaw - foreseen), pitch);
        let tumbling = capsule.montage.is_some() || capsule.down;
        let target = if tumbling { Vec2::ZERO } else { within_reach(look, reach, params) };

        tick.scripts.spring(&mut self.gaze, target, params.half_life, tick.dt, 180.0);
        let large = target.map(|angle| angle * angle.abs() / (angle.abs() + GLANCE));
        self.chest.step(large * params.spine, CHEST_LAG * params.half_life, tick.dt);
        tick.trace.set(Signal::AimLook, wrap(intent.look - body_yaw));
        tick.trace.set(Signal::AimYaw, self.gaze.value.x * weight);
        tick.trace.set(Signal::AimPitch, self.gaze.value.y * weight);
    }

    /// An additive in mesh space, so that the horizon stays level however the trunk leans.
    fn apply(&self, pose: &mut Pose, scratch: &mut Pose, weight: f32) {
        let (mut gaze, chest) = (self.gaze.value * weight, self.chest.value * weight);
        if gaze.abs().max(chest.abs()).max_element() < UNSEEN {
            return;
        }
        // A quick turn of the head dips in the middle: it moves in an arc.
        let haste = self.gaze.velocity.x * self.gaze.velocity.x;
        gaze.y -= 8.0 * weight * haste / (haste + 300.0 * 300.0);
        // The joints of an arm all turn alike, and so do those of a leg.
        let mut last = (Vec2::ZERO, Quat::IDENTITY);
        for joint in 0..JOINTS {
            let turn = turn_of(joint, chest, gaze);
            if turn != last.0 && turn != Vec2::ZERO {
                last = (turn, yaw_rotation(turn.x) * Quat::from_rotation_x(-turn.y.to_radians()));
            }
            let rotation = if turn == Vec2::ZERO { Quat::IDENTITY } else { last.1 };
            // The hips go the other way to the chest, which keeps the weight over the feet.
            let translation = if joint == HIPS { Vec3::Z * 0.0012 * chest.y } else { Vec3::ZERO };
            scratch.set(joint, Transform { rotation, translation });
        }
        over_the_feet(pose, |pose| pose.add_in_mesh_space(scratch, 1.0));
    }
}

/// Clamps the look, and gives up on one that is too far behind. `reach` narrows both, from 1 down to 0.
fn within_reach(look: Vec2, reach: f32, params: &AimParams) -> Vec2 {
    let limits = Vec2::new(params.max_yaw * reach, params.max_pitch * lerp(0.4, 1.0, reach));
    let let_go = params.let_go * reach;
    look.clamp(-limits, limits) * ease(let_go + LETTING_GO, let_go, look.x.abs())
}

/// How far a joint turns in mesh space. The arms go round with the chest, but keep hanging when it tips.
fn turn_of(joint: usize, chest: Vec2, gaze: Vec2) -> Vec2 {
    let sides = Side::BOTH.map(rig::joints);
    match joint {
        HIPS => chest * Vec2::new(0.22, 0.0),
        SPINE => chest * Vec2::new(0.42, 0.2),
        CHEST => chest * Vec2::new(0.72, 0.45),
        UPPER_CHEST => chest * Vec2::new(1.0, 0.75),
        NECK => lerp(chest, gaze, 0.4),
        HEAD => gaze,
        _ if sides.iter().any(|side| side.shoulder == joint) => chest * Vec2::new(1.1, 0.75),
        _ if sides.iter().any(|side| (side.arm.upper..=side.arm.end).contains(&joint)) => chest * Vec2::new(0.8, 0.0),
        _ => Vec2::ZERO,
    }
}
