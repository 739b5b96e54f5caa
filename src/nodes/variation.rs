//! Variation: a loop repeats exactly, and a person never does.
//!
//! About once a stride it draws a few small differences from the seed, and eases over to them. It belongs above
//! `foot_goals`, so that the trunk wanders over feet that stay planted.

use anim::Pose;
use glam::{Vec3, Vec4, vec3, vec4};

use super::layering::{little_turn, turn_a_little};
use crate::graph::{Condition, Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::math::{Random, Spring, Transform, ease, lerp};
use crate::rig::{self, HIPS, NECK, SPINE, UPPER_CHEST};
use crate::trace::Side;

/// Seconds from one draw to the next.
const SECONDS: [f32; 2] = [0.5, 0.9];
/// Each draw keeps this share of the last, so that a carriage drifts over several strides.
const KEPT: f32 = 0.5;
/// The most degrees about X, Y and Z: by which a stride differs, against the joint below, and by which a person always
/// does, against the way that they are going.
const TRUNK: [(usize, Vec3, Vec3); 4] = [
    (HIPS, vec3(2.0, 2.5, 1.6), vec3(2.0, 3.5, 1.3)),
    (SPINE, vec3(2.2, 1.5, 2.0), vec3(2.5, 1.0, 1.6)),
    (UPPER_CHEST, vec3(1.5, 2.5, 2.2), vec3(3.0, 1.5, 4.5)),
    (NECK, vec3(4.0, 3.5, 4.0), vec3(5.0, 0.0, 4.0)),
];
const UPPER_ARM: [Vec3; 2] = [vec3(5.0, 8.0, 2.5), vec3(2.0, 10.0, 1.5)];
/// The same for how much further out a knee points, and for the share by which an elbow bends more.
const KNEE: [f32; 2] = [4.0, 2.5];
const ELBOW: [f32; 2] = [0.2, 0.2];
/// An arm's swing differs by up to this share from stride to stride, and one arm's is always this much the larger.
const SWING: f32 = 0.12;
const HANDEDNESS: f32 = 0.085;
/// The freer arm is carried this many degrees further forward, and the other as far back.
const CARRIED: f32 = 5.0;
/// In metres: the most that the hips wander, and that a foot lands further out.
const WANDER: [Vec3; 2] = [vec3(0.014, 0.004, 0.006), vec3(0.014, 0.0, 0.0)];
const WIDER: f32 = 0.024;
/// And that it lands further ahead or behind: in a stride, and in a stop, which ends with the feet staggered.
const LONGER: f32 = 0.03;
const STAGGER: f32 = 0.06;
/// The most degrees by which a foot points further out: in a step, and always.
const TOE_OUT: [f32; 2] = [4.5, 3.5];
/// The hips turn toward the rear foot by this many degrees for each metre between the two.
const OPENING: f32 = 40.0;
/// The share by which a heel kicks lower, of its ankle's rise through these metres and above. A knee has less room to
/// kick it higher.
const HEEL_KICK: f32 = 0.2;
const KICKING: [f32; 2] = [0.24, 0.5];

settings! {
    VariationNode {
        when: Condition = "motion.driving", "When it is on the move.";
        step_length: Condition = "!motion.near_blocks", "When a foot may land further ahead or behind than the clips have it.";
        stopping: Condition = false, "When its steps are the last before it stands.";
        weight: Number = "life.variation" [0.0..=3.0, "×"], "Scales the differences.";
    }
}

impl PoseNode for VariationNode {
    const KIND: Kind = Kind::layer("variation", "Makes each stride, and each arm, a little unlike the last.");

    type State = Variation;

    fn start(&self, setup: &Setup) -> Self::State {
        let mut random = setup.random(4);
        let larger_arm = Side::BOTH[random.below(2)];
        let ([habit, draws @ ..], (time, seconds, moving, has_stopped, prints)) =
            ([(); 3].map(|()| draw(&mut random)), Default::default());
        let habit = habit.map(|amounts| amounts.signum() * (amounts.abs() + 1.0) / 2.0);
        Variation { random, larger_arm, habit, draws, time, seconds, moving, has_stopped, prints }
    }

    fn evaluate(&self, variation: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let (is_moving, is_stopping) = (self.when.holds(cx), self.stopping.holds(cx));
        variation.has_stopped = if is_moving { is_stopping } else { variation.has_stopped };
        // A roll or a blow needs its hands in place at once, and a body that has stopped straightens up slowly.
        let half_life = match cx.motion.montage {
            Some(_) => 0.05,
            None if variation.has_stopped && !is_moving => 0.5,
            None => 0.12,
        };
        variation.moving.step(f32::from(is_moving), half_life, cx.tick.dt);
        let (now, weight) = (variation.advance(cx.tick.dt), variation.moving.value * self.weight.get(cx));
        let ahead = if self.step_length.holds(cx) { variation.ahead(&now, is_stopping) } else { [0.0; 2] };
        variation.vary_steps(&now, ahead, weight, cx);
        variation.open_hips(pose);
        if weight < 1e-4 {
            return;
        }
        let habit = &variation.habit;
        let mut below = Vec3::ZERO;
        for (i, &(joint, by_stride, by_habit)) in TRUNK.iter().enumerate() {
            let carried = by_habit * habit[i];
            turn_a_little(
                pose,
                joint,
                (by_stride * now[i] + carried - std::mem::replace(&mut below, carried)) * weight,
            );
        }
        pose.translate(HIPS, (WANDER[0] * now[HIPS_PLACE] + WANDER[1] * habit[HIPS_PLACE]) * weight);
        for side in Side::BOTH {
            let out = KNEE[0] * now[KNEES][side as usize].abs() + KNEE[1] * habit[KNEES][side as usize].max(0.0);
            turn_a_little(pose, rig::joints(side).leg.upper, Vec3::NEG_Y * side.sign() * out * weight);
        }
        let is_empty = [!cx.arms.shielded, !cx.arms.sword.in_hand];
        for side in Side::BOTH.into_iter().filter(|&side| is_empty[side as usize]) {
            variation.vary_arm(side, &now, weight, pose);
        }
    }

    fn notice(variation: &mut Self::State, notice: Notice) {
        // A get-up ends on the clips' own footprints.
        if let Notice::Placed = notice {
            variation.prints = [Vec4::ZERO; 2];
        }
    }
}

/// Numbers from about -1 to 1: for the trunk's joints, the hips' place, each upper arm, the rest of each side, the knees, and
/// the width, heading and length of each foot's steps.
type Draw = [Vec3; 12];
const HIPS_PLACE: usize = 4;
const UPPER_ARMS: usize = 5;
const SIDES: usize = 7;
const KNEES: usize = 9;
const STEPS: usize = 10;

fn draw(random: &mut Random) -> Draw {
    std::array::from_fn(|_| Vec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0))))
}

#[derive(Clone)]
pub struct Variation {
    random: Random,
    larger_arm: Side,
    /// How this person always differs from the clips.
    habit: Draw,
    /// It is `time` of `seconds` from the first of these to the second.
    draws: [Draw; 2],
    time: f32,
    seconds: f32,
    moving: Spring<f32>,
    /// Whether its last motion was a stop.
    has_stopped: bool,
    /// The way to each foot from where the clips have it, in model space, and as `w` the degrees that it is turned left.
    prints: [Vec4; 2],
}

impl Variation {
    fn advance(&mut self, dt: f32) -> Draw {
        self.time += dt;
        while self.time >= self.seconds {
            let (last, fresh) = (self.draws[1], draw(&mut self.random));
            self.draws = [last, std::array::from_fn(|i| KEPT * last[i] + fresh[i])];
            (self.time, self.seconds) = (self.time - self.seconds, self.random.between(SECONDS[0], SECONDS[1]));
        }
        let ([from, to], share) = (&self.draws, ease(0.0, self.seconds, self.time));
        std::array::from_fn(|i| lerp(from[i], to[i], share))
    }

    /// The swing and the elbow's bend are scaled, so they keep in step with whatever clip is playing.
    fn vary_arm(&self, side: Side, now: &Draw, weight: f32, pose: &mut Pose) {
        let (arm, own) = (rig::joints(side).arm, now[SIDES + side as usize]);
        let degrees = |joint: usize| {
            let rotation = pose.get(joint).rotation;
            (2.0 * rotation.x * rotation.w).to_degrees()
        };
        let freer = if side == self.larger_arm { 1.0 } else { -1.0 };
        let swing = degrees(arm.upper) * (SWING * own.x + HANDEDNESS * freer) - CARRIED * freer;
        // The arm that is held back bends more, which leaves both hands about as far forward.
        let bent = ELBOW[0] * own.y + ELBOW[1] * self.habit[SIDES + side as usize].y;
        let bend = degrees(arm.lower) * bent + 0.6 * CARRIED * freer;
        let [by_stride, by_habit] = [now, &self.habit].map(|draw| draw[UPPER_ARMS + side as usize]);
        // It goes further out and twists further in, more than the reverse, to pass the thigh with a hanging forearm.
        let sided = |amounts: Vec3| amounts.max(vec3(-1.0, -0.3, -0.2)) * vec3(1.0, side.sign(), -side.sign());
        // It hangs, however the chest is carried.
        let hanging = -(TRUNK[2].2 * self.habit[2]).with_y(0.0);
        let turn = UPPER_ARM[0] * sided(by_stride) + UPPER_ARM[1] * sided(by_habit) + hanging + Vec3::X * swing;
        turn_a_little(pose, arm.upper, turn * weight);
        turn_a_little(pose, arm.lower, Vec3::X * bend * weight);
    }

    /// The metres by which each foot is to land ahead of the clips'.
    fn ahead(&self, now: &Draw, is_stopping: bool) -> [f32; 2] {
        let stagger = STAGGER * self.habit[STEPS + 1].z;
        Side::BOTH.map(|side| if is_stopping { stagger * side.sign() } else { LONGER * now[STEPS + side as usize].z })
    }

    /// A foot changes its place only while it is in the air.
    fn vary_steps(&mut self, now: &Draw, ahead: [f32; 2], weight: f32, cx: &mut Context) {
        for side in Side::BOTH {
            let (foot, print) = (side as usize, &mut self.prints[side as usize]);
            let toe_out = TOE_OUT[0] * now[STEPS + foot].y + TOE_OUT[1] * self.habit[STEPS + foot].y;
            let wider = WIDER * now[STEPS + foot].x.max(-0.3);
            let wanted = vec4(-side.sign() * wider, 0.0, ahead[foot], -side.sign() * toe_out);
            let lifted = ease(-0.02, -0.1, cx.body.contact[foot]);
            *print = lerp(*print, wanted * weight, (lifted * cx.tick.dt / 0.08).min(1.0));
            let ankle = cx.body.feet.ankle(foot).y;
            let kick =
                HEEL_KICK * now[SIDES + foot].z.min(0.6) * (ankle - KICKING[0]) * ease(KICKING[0], KICKING[1], ankle);
            let rotation = little_turn(Vec3::Y * print.w).normalize();
            cx.body.feet.shift(side, Transform { translation: print.truncate().with_y(kick * weight), rotation });
        }
    }

    /// The pelvis goes with the feet, under a chest that stays as it is.
    fn open_hips(&self, pose: &mut Pose) {
        let turn = Vec3::Y * OPENING * (self.prints[1].z - self.prints[0].z);
        turn_a_little(pose, HIPS, turn);
        turn_a_little(pose, SPINE, -turn);
    }
}
