//! Fits a performer's pace to the controller's. A person takes about three times as long to stop as the capsule does,
//! so the difference is shared out: some to playing faster, and the rest to longer steps.

use super::{Role, Study};
use crate::authoring::{Path, library};
use crate::clips::Roles;
use crate::input::Gait;
use crate::math::series::{most, smooth};
use crate::math::{ease, lerp, ramp};

/// Seconds between the keys of a start, a stop or a pivot.
pub const INTERVAL: f32 = 1.0 / 60.0;
/// Outside these play rates a transition looks like a film at the wrong speed.
const SLOWEST: f32 = 0.85;
const FASTEST: f32 = 1.65;
/// Added to both speeds before they are compared, in m/s, so that the ratio means something near rest.
const CREEP: f32 = 0.4;
/// A stopping body comes to rest this many times later than its capsule, which it trails by a few centimetres.
const TRAILING: f32 = 1.5;

/// One key of a transition.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Seconds in the take.
    pub time: f32,
    /// Metres along the path since the marker, for the root and for the body.
    pub root: f32,
    pub body: f32,
}

pub struct Timing {
    pub moments: Vec<Moment>,
    /// The keys at which braking begins, and at which the root is at rest.
    pub marker: usize,
    pub standstill: usize,
}

/// The play rate for going `pace` times as fast. A step shortens more readily than it lengthens.
pub fn rate_for(pace: f32) -> f32 {
    libm::powf(pace, if pace > 1.0 { 0.65 } else { 0.5 })
}

/// What the controller does in this role at its default settings.
fn controller(study: &Study, gait: Gait) -> Path {
    let speed = library().gaits[gait as usize].speed;
    match study.wanted.role {
        Role::Start(_) => Path { speed_out: speed, ..Path::default() },
        Role::Stop(_) => Path { speed_in: speed, ..Path::default() },
        _ => Path { speed_in: speed, speed_out: speed, heading_out: 180.0, ..Path::default() },
    }
}

/// The play rate at a time in the take, while the body is `seconds` past the marker.
fn rate(study: &Study, path: &Path, seconds: f32, time: f32) -> f32 {
    let wanted = (body_distance(path, seconds + INTERVAL) - body_distance(path, seconds)) / INTERVAL;
    let own = study.take.read(&study.speeds, time) * study.speed_scale();
    rate_for((wanted + CREEP) / (own + CREEP)).clamp(SLOWEST, FASTEST)
}

/// The take's times from the marker to the body's rest, found by playing backward from the standstill.
fn braking(study: &Study, path: &Path) -> Vec<f32> {
    let mut times = vec![study.markers.standstill; (body_rest(path) / INTERVAL).round() as usize + 1];
    for key in (1..times.len()).rev() {
        times[key - 1] = times[key] - rate(study, path, (key - 1) as f32 * INTERVAL, times[key]) * INTERVAL;
    }
    times
}

/// The time in the take that suits the moment when the capsule brakes.
pub(super) fn braking_begins(study: &Study, gait: Gait) -> f32 {
    if !study.keeps_own_pace() {
        return braking(study, &controller(study, gait))[0].max(0.0);
    }
    let before = study.take.between([study.markers.standstill - 3.0, study.markers.standstill]);
    let top = most(study.speeds[before.clone()].iter().copied());
    study.take.time(before.clone().rfind(|&key| study.speeds[key] >= 0.92 * top).unwrap_or(before.start))
}

/// Plays the take from `marker` to the end of its range, after `run_in` seconds of what comes before.
pub(super) fn timing(study: &Study, gait: Gait, roles: &Roles, marker: f32, run_in: f32) -> Timing {
    if study.keeps_own_pace() {
        return own_timing(study, marker, run_in);
    }
    let (path, end) = (controller(study, gait), study.markers.range[1]);
    let mut times = braking(study, &path);
    let (ideal, rest) = (times[0], study.markers.standstill);
    times.iter_mut().for_each(|time| *time = lerp(marker, rest, ramp(ideal, rest, *time)));
    times[0] = marker;
    // By the time it hands over to the cycle it must step as often, or a planted foot would be dragged.
    let phase = study.phase();
    let last_steps = [end - 0.65, end - 0.05].map(|time| phase.at(time));
    let in_step = (0.6 / (last_steps[1] - last_steps[0]) / roles.gaits[gait as usize].period()).clamp(0.75, FASTEST);
    while let Some(&last) = times.last().filter(|&&last| last < end || times.len() < 8) {
        let seconds = (times.len() - 1) as f32 * INTERVAL;
        let rate = lerp(rate(study, &path, seconds, last), in_step, ease(end - 0.75, end - 0.3, last));
        times.push(last + INTERVAL * if path.speed_out == 0.0 { 1.0 } else { rate });
    }
    let step = (times[1] - times[0]).max(SLOWEST * INTERVAL);
    let before = (run_in / INTERVAL) as usize;
    times.splice(..0, (1..=before).rev().map(|keys| marker - keys as f32 * step));

    let moments = smooth(&times, 3.0).into_iter().enumerate().map(|(key, time)| {
        let seconds = (key as f32 - before as f32) * INTERVAL;
        Moment { time, root: path.distance(seconds), body: body_distance(&path, seconds) }
    });
    Timing {
        moments: moments.collect(),
        marker: before,
        standstill: before + (path.standstill() / INTERVAL).round() as usize,
    }
}

fn own_timing(study: &Study, marker: f32, run_in: f32) -> Timing {
    let keys = |seconds: f32| (seconds / INTERVAL).round() as usize;
    let (before, rest) = (keys(run_in.min(marker)), study.markers.standstill);
    let (stops, scale) = (matches!(study.wanted.role, Role::Stop(_)), study.speed_scale());
    let mut distance = 0.0;
    let moment = |key: usize| {
        let (time, here) = (marker + (key as f32 - before as f32) * INTERVAL, distance);
        distance += study.take.read(&study.speeds, time) * scale * INTERVAL * f32::from(!stops || time < rest);
        Moment { time, root: here, body: here }
    };
    let moments: Vec<_> = (0..=before + keys(study.markers.range[1] - marker).max(8)).map(moment).collect();
    let braking = if matches!(study.wanted.role, Role::Start(_)) { 0 } else { keys(rest - marker).max(1) };
    Timing { standstill: (before + braking).min(moments.len() - 1), moments, marker: before }
}

fn body_rest(path: &Path) -> f32 {
    path.standstill() * if path.speed_out == 0.0 { TRAILING } else { 1.0 }
}

/// A body that is stopping eases in to where its capsule already is. Any other keeps up with it.
fn body_distance(path: &Path, seconds: f32) -> f32 {
    if path.speed_out > 0.0 || seconds < 0.0 {
        return path.distance(seconds);
    }
    let left = ramp(body_rest(path), 0.0, seconds);
    path.distance(path.standstill()) * (1.0 - left * left * left)
}
