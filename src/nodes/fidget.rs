//! Fidgeting: a person who stands rests on one leg, changes it now and then, looks about, and begins to slouch.
//!
//! When and where are drawn from the seed. It belongs above `foot_goals`, so that the feet stay planted.

use anim::Pose;
use glam::{Vec2, Vec3, vec2, vec3};

use super::layering::turn_a_little;
use crate::graph::{Condition, Context, Inputs, Kind, Number, PoseNode, Setup};
use crate::math::{Random, Spring, wrap};
use crate::rig::{self, CHEST, HEAD, HIPS, NECK, SPINE, UPPER_CHEST};
use crate::trace::Side;

/// The least and the most seconds for which a stance is held, and a glance.
const STANCE_SECONDS: [f32; 2] = [3.5, 8.0];
const GLANCE_SECONDS: [f32; 2] = [1.2, 3.5];
/// Resting fully on the left leg: the hips' move in metres, and joints' degrees about X, Y and Z. The free hip drops,
/// the shoulders tilt against it, and the head stays level.
const OVER_THE_LEG: Vec3 = vec3(0.045, -0.004, 0.0);
const CONTRAPPOSTO: [(usize, Vec3); 4] = [
    (HIPS, vec3(0.0, 4.0, 4.5)),
    (SPINE, vec3(0.0, -1.5, -3.5)),
    (CHEST, vec3(0.0, -1.0, -3.5)),
    (NECK, vec3(0.0, -1.0, 2.0)),
];
/// After the first of these seconds with nothing to watch, a body slouches, with the second as its half-life.
/// It then rests on its leg by this share more.
const SLOUCHING: [f32; 2] = [1.5, 0.4];
const HEAVIER: f32 = 0.3;
/// The hips go forward, the trunk leans back from them, and the head is carried ahead of it.
const SWAYBACK: Vec3 = vec3(0.0, 0.0, 0.018);
const SLOUCH: [(usize, Vec3); 4] = [
    (SPINE, vec3(-6.0, 0.0, 0.0)),
    (UPPER_CHEST, vec3(5.0, 0.0, 0.0)),
    (NECK, vec3(9.0, 0.0, 0.0)),
    (HEAD, vec3(-8.0, 0.0, 0.0)),
];
/// For one who carries the left shoulder high.
const LOPSIDED: [(usize, Vec3); 3] =
    [(SPINE, vec3(0.0, 1.5, -2.0)), (UPPER_CHEST, vec3(0.0, 1.5, 4.5)), (NECK, vec3(0.0, -3.0, -2.5))];
/// The furthest glance, in degrees to the left and down, and each joint's share of it.
const FURTHEST: Vec2 = vec2(32.0, 7.0);
const GAZE: [(usize, f32); 3] = [(CHEST, 0.15), (NECK, 0.35), (HEAD, 0.5)];
/// With the camera turned further than this many degrees, the eyes go with it instead.
const WATCHING: f32 = 25.0;

settings! {
    FidgetNode {
        when: Condition = "!motion.driving", "When it is standing.";
        weight_shift: Number = "life.weight_shift" [0.0..=2.0, "×"], "Scales the shift onto one leg, and the slouch.";
        glances: Number = "life.glances" [0.0..=2.0, "×"], "Scales the glances.";
    }
}

impl PoseNode for FidgetNode {
    const KIND: Kind = Kind::layer("fidget", "Shifts a standing body's weight, and has it look about.");

    type State = Fidget;

    fn start(&self, setup: &Setup) -> Self::State {
        let habit = setup.random(2).between(-0.5, 0.5);
        Fidget { random: setup.random(1), lopsided: habit + 0.5 * habit.signum(), ..Fidget::default() }
    }

    fn evaluate(&self, fidget: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        // Someone on guard stands square, and one who faces something keeps their eyes on it.
        let intent = cx.motion.intent;
        let is_at_ease = self.when.holds(cx) && !intent.guard && !cx.arms.sword.in_hand;
        if !is_at_ease && fidget.is_spent() {
            return;
        }
        let is_watching = wrap(intent.look - cx.body.yaw.body).abs().max(intent.pitch.abs()) > WATCHING;
        fidget.update(is_at_ease, is_watching || cx.motion.strafing, cx.tick.dt);
        fidget.relax(is_at_ease && !is_watching, cx.tick.dt);
        fidget.settle(pose, self.weight_shift.get(cx));
        let gaze = fidget.gaze.value * FURTHEST * self.glances.get(cx);
        GAZE.into_iter().for_each(|(joint, share)| turn_a_little(pose, joint, vec3(gaze.y, gaze.x, 0.0) * share));
    }
}

#[derive(Clone, Default)]
pub struct Fidget {
    random: Random,
    /// From -1 for one whose right shoulder is high, to 1 for the left.
    lopsided: f32,
    seconds_idle: f32,
    /// From 0 to 1.
    slouch: Spring<f32>,
    /// From -1 on the right leg to 1 on the left.
    stance: Spring<f32>,
    /// Shares of the furthest glance.
    gaze: Spring<Vec2>,
    /// What each is making for, and the seconds until it changes.
    wanted_stance: (f32, f32),
    wanted_gaze: (Vec2, f32),
}

impl Fidget {
    fn update(&mut self, is_at_ease: bool, is_watching: bool, dt: f32) {
        let (random, (stance, stance_left), (gaze, gaze_left)) =
            (&mut self.random, self.wanted_stance, self.wanted_gaze);
        self.wanted_stance = match stance_left - dt {
            _ if !is_at_ease => (0.0, 0.3),
            left if left > 0.0 => (stance, left),
            _ => {
                let side = if stance == 0.0 { random.between(-1.0, 1.0).signum() } else { -stance.signum() };
                (side * random.between(0.5, 1.0), random.between(STANCE_SECONDS[0], STANCE_SECONDS[1]))
            }
        };
        self.wanted_gaze = match gaze_left - dt {
            _ if !is_at_ease || is_watching => (Vec2::ZERO, GLANCE_SECONDS[0]),
            left if left > 0.0 => (gaze, left),
            _ => {
                // Every other glance comes back near the front.
                let reach = if gaze.x.abs() > 0.3 { 0.2 } else { 1.0 };
                let next = vec2(random.between(-reach, reach), random.between(-0.6, 1.0));
                (next, random.between(GLANCE_SECONDS[0], GLANCE_SECONDS[1]))
            }
        };
        self.stance.step(self.wanted_stance.0, if is_at_ease { 0.45 } else { 0.12 }, dt);
        self.gaze.step(self.wanted_gaze.0, if is_at_ease { 0.16 } else { 0.08 }, dt);
    }

    fn relax(&mut self, is_idle: bool, dt: f32) {
        self.seconds_idle = if is_idle { self.seconds_idle + dt } else { 0.0 };
        let is_slouching = self.seconds_idle > SLOUCHING[0];
        self.slouch.step(f32::from(is_slouching), if is_slouching { SLOUCHING[1] } else { 0.1 }, dt);
    }

    fn is_spent(&self) -> bool {
        self.slouch.value + self.stance.value.abs() + self.gaze.value.length() < 1e-4 && self.wanted_stance.0 == 0.0
    }

    fn settle(&self, pose: &mut Pose, weight: f32) {
        let (slouch, stance) =
            (self.slouch.value * weight, self.stance.value * (1.0 + HEAVIER * self.slouch.value) * weight);
        let lopsided = self.lopsided * slouch;
        pose.translate(HIPS, SWAYBACK * slouch + OVER_THE_LEG * vec3(stance, stance * stance, 0.0));
        for (turns, amount) in [(&CONTRAPPOSTO[..], stance), (&SLOUCH, slouch), (&LOPSIDED, lopsided)] {
            turns.iter().for_each(|&(joint, degrees)| turn_a_little(pose, joint, degrees * amount));
        }
        // The arms keep hanging and clear the hip that is out, one a little ahead of the other and more bent.
        for side in Side::BOTH {
            let arm = rig::joints(side).arm;
            turn_a_little(pose, arm.upper, vec3(5.0 * side.sign(), 0.0, 3.5) * stance - Vec3::Z * 2.5 * lopsided);
            turn_a_little(pose, arm.lower, Vec3::X * 5.0 * (slouch + side.sign() * lopsided));
        }
    }
}
