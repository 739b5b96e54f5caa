//! The last resort for a limb that is caught between its own momentum and what is in its way.
//!
//! Pushing it out and drawing it back to its course can go on for ever. But a limb has few degrees of freedom, so it can
//! simply be tried in many postures, each a small change to the best so far.

use anim::{Limb, Pose};
use glam::{Quat, Vec3};

use super::momentum::Course;
use super::part::Part;
use crate::math::{Random, lerp};

/// So many postures are tried. The first and the last differ from the best by up to these metres.
const TRIES: u32 = 300;
const NUDGES: [f32; 2] = [0.1, 0.01];
/// The radians by which a limb rolls, and its hand or foot turns, for each of those metres.
const TURNING: f32 = 5.0;
/// Against a metre inside something: what a metre costs of jolt, and of distance from the aim. The next tick's jolt costs half.
const JOLTING: f32 = 10.0;
const STRAYING: f32 = 0.03;
/// And of jolt that is allowed, but is more than the usual. That is worth it to get out of something, and not to be home sooner.
const STRAINING: f32 = 0.15;

/// Brings a limb's [`Part::places`] toward `aim`, while it misses its course by at most `most` and has no `depth` in
/// anything. All are in metres.
pub fn wriggle(
    course: &Course,
    part: Part,
    pose: &mut Pose,
    aim: &[Vec3; 3],
    most: f32,
    mut depth: impl FnMut(&Pose) -> f32,
) {
    let Some(limb) = part.limb() else { return };
    let mut cost = |pose: &Pose| {
        let miss = course.miss(part, pose);
        let [now, next] = [miss, course.whirl(part, pose)].map(|miss| (miss - most).max(0.0));
        let strain = if most.is_finite() { (miss - course.most).max(0.0) } else { 0.0 };
        let astray: f32 = part.places(pose).iter().zip(aim).map(|(at, to)| at.distance(*to)).sum();
        depth(pose) + JOLTING * (now + next / 2.0) + STRAINING * strain + STRAYING * astray
    };
    // The same draws every time, so that there is no state to rewind.
    let (mut best, mut random) = ((cost(pose), part.read(pose)), Random::new(0, 0));
    for attempt in 0..TRIES {
        let metres = random.between(0.0, lerp(NUDGES[0], NUDGES[1], attempt as f32 / TRIES as f32));
        nudge(limb, pose, [(); 3].map(|()| Vec3::from_array([(); 3].map(|()| random.between(-metres, metres)))));
        part.bend(pose, 0.0);
        match cost(pose) {
            found if found < best.0 => best = (found, part.read(pose)),
            _ => part.write(pose, &best.1),
        }
    }
}

/// Shifts a limb's end, rolls the limb about its line, and turns the hand or the foot.
fn nudge(limb: Limb, pose: &mut Pose, [shift, roll, turn]: [Vec3; 3]) {
    let (upper, end) = (pose.model(limb.upper), pose.model(limb.end));
    let line = (end.translation - upper.translation).normalize_or_zero();
    pose.set_model_rotation(limb.upper, Quat::from_scaled_axis(line * line.dot(roll) * TURNING) * upper.rotation);
    limb.reach(pose, end.translation + shift);
    pose.set_model_rotation(limb.end, Quat::from_scaled_axis(turn * TURNING) * end.rotation);
}
