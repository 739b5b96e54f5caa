//! What the tests of shoves, falls and get-ups share.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Run, run};

pub const HIT: f64 = 0.5;

pub fn shove(at: f64, joint: &str, impulse: Vec3) -> Value {
    json!({"at": at, "do": "shove", "joint": joint, "impulse": impulse.to_array()})
}

/// A standing character, shoved once.
pub fn shoved(joint: &str, impulse: Vec3, seconds: f64, params: Value) -> Run {
    run(json!({"seconds": seconds, "params": params, "input": [shove(HIT, joint, impulse)]}))
}

/// The furthest that a joint gets from where it is in another take, from `from` seconds on.
pub fn furthest(take: &Run, other: &Run, joint: &str, from: f64) -> f32 {
    let gaps = take.joint(joint).iter().zip(other.joint(joint)).map(|(a, b)| a.distance(*b));
    gaps.skip(take.index(from)).fold(0.0, f32::max)
}

/// The tick in which physics hands over to the last get-up, and the side that it starts from.
pub fn hand_over(take: &Run) -> (usize, &str) {
    let event = *take.events_of("get_up").last().expect("a get-up");
    let rising = |tick: usize| take.state_at(take.times[tick]) == "get_up";
    let tick = (1..take.times.len()).rfind(|&tick| rising(tick) && !rising(tick - 1)).unwrap();
    (tick, event["from"].as_str().unwrap())
}

pub fn is_standing(take: &Run) -> bool {
    let end = *take.times.last().unwrap();
    take.state_at(end) == "idle" && take.joint_at("head", end).y - take.joint_at("leftHeel", end).y > 1.4
}

pub fn turned(degrees: f32, vector: Vec3) -> Vec3 {
    Quat::from_rotation_y(-degrees.to_radians()) * vector
}

pub fn any_joint() -> impl Strategy<Value = &'static str> {
    prop::sample::select(footwork::joint_names().collect::<Vec<_>>())
}

pub fn any_direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1.0f32..1.0).prop_map(|parts| Vec3::from(parts).normalize_or(Vec3::Z))
}
