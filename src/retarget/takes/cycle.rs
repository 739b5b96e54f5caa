//! Makes a gait's cycles, or a strafe, from one stride of a take.

use glam::Vec3;

use super::staging::{Staging, close_loop};
use super::take::{Key, Take};
use super::timing::rate_for;
use super::{Result, Role, Study};
use crate::authoring::library;
use crate::clips::{Motion, Repeat, Roles, SharedMotion};
use crate::input::Gait;
use crate::math::{Transform, cos, forward, lerp, planar, ramp, wrap, wrap_phase, yaw_of};

/// A clip may be this many times faster or slower than its gait.
const MOST_PACE: f32 = 3.0;
/// It may travel this many degrees off the line of its role.
const MOST_VEER: f32 = 60.0;
/// How far a turning cycle's pelvis, chest and head each look into the turn, in degrees.
const LOOKING: [f32; 3] = [14.0, 18.0, 22.0];

pub(super) fn cast_cycle(study: &Study, gait: Gait, roles: &mut Roles) -> Result<String> {
    let (range, speed) = (study.markers.range, study.markers.speed);
    check_steps(study, range)?;
    check_pace(speed, gait)?;
    check_faces_travel(study, range)?;
    let (cycle, note) = cycle(study, library().gaits[gait as usize].speed, 0.0);
    let [left, right] = [(-1.0, "left"), (1.0, "right")].map(|(turn, side)| turning(&cycle, turn, side));
    roles.gaits[gait as usize].cycles = [left, cycle, right].map(SharedMotion::counted);
    Ok(note)
}

/// Its mirror image serves for the other side.
pub(super) fn cast_strafe(study: &Study, gait: Gait, way: usize, roles: &mut Roles) -> Result<String> {
    let (ours, heading) = (our_strafe(gait, way), wrap(45.0 * way as f32));
    let ([from, to], speed) = (study.markers.range, study.markers.speed);
    check_steps(study, [from, to])?;
    if way == 0 {
        if speed > 0.3 {
            return Err(format!("it should step on the spot, and travels at {speed:.1} m/s"));
        }
        let seconds = study.range_seconds();
        let steps = Staging::looped(study.name.clone(), &stride(study, seconds, 0.0), seconds, 0.0);
        roles.replace(ours, Motion { repeat: Repeat::Stride, ..steps });
        return Ok(format!("It takes two steps in {seconds:.2} s."));
    }
    check_speed(speed, ours.speed(), "strafe")?;
    let travel = study.direction();
    if wrap(travel - heading).abs() > MOST_VEER {
        return Err(format!("it travels {}, and this role goes {}", in_words(travel), in_words(heading)));
    }
    let (cycle, note) = cycle(study, ours.speed(), heading);
    let strafe = cycle.yawed(heading);
    if way != 4 {
        roles.offer(our_strafe(gait, 8 - way), strafe.mirrored(format!("{} (mirrored)", study.name)));
    }
    roles.replace(ours, strafe);
    Ok(note)
}

/// The stride at our speed, along +Z, on a body that faces `heading` degrees left of that. And what was done to it.
fn cycle(study: &Study, ours: f32, heading: f32) -> (Motion, String) {
    let speed = study.markers.speed;
    let wanted = if study.keeps_own_pace() { speed } else { ours };
    let rate = rate_for(wanted / speed);
    let seconds = study.range_seconds() / rate;
    let note = format!(
        "Made at {speed:.2} m/s. At {wanted:.2} m/s it plays at {rate:.2}× with steps {:.2}× as long.",
        wanted / speed / rate
    );
    (Staging::looped(study.name.clone(), &stride(study, seconds, heading), seconds, wanted * seconds), note)
}

/// The range as keys against the root, closed into a loop that has the left marker first and the right one half way.
fn stride(study: &Study, seconds: f32, heading: f32) -> Vec<(Key, [bool; 2])> {
    let ([from, to], count) = (study.markers.range, Motion::keys_for(seconds).0);
    let (origin, velocity) = (planar(study.take.at(from).hips()), study.mean_velocity([from, to]));
    let against_root = |share: f32| {
        let time = lerp(from, to, share);
        let line = study.facing(time) + heading;
        let root = Transform::upright(origin + velocity * (time - from), line);
        let mut key = study.take.at(time).transformed(root.inverse());
        if velocity.length() > 0.1 {
            key.redirect_steps(forward(yaw_of(velocity) - line), Vec3::Z);
        }
        key
    };
    let mut keys: Vec<Key> = (0..count).map(|key| against_root(key as f32 / (count - 1) as f32)).collect();
    close_loop(&mut keys);
    let centre = Transform::upright(-planar(keys.iter().map(Key::hips).sum()) / count as f32, 0.0);
    let stride = Take { keys, seconds: 1.0 };

    let marker = |side: usize| {
        let inside = study.markers.sync[side].iter().find(|time| (from - 0.02..=to + 0.02).contains(time));
        inside.map(|&time| ramp(from, to, time))
    };
    let left = marker(0).or(marker(1).map(|right| right + 0.5)).unwrap_or(0.0);
    let lateness = marker(1).map_or(0.0, |right| (wrap_phase(right - left) - 0.5).clamp(-0.2, 0.2));
    let in_step = |key: usize| {
        let phase = key as f32 / (count - 1) as f32;
        let share = wrap_phase(left + phase + lateness * (0.5 - 0.5 * cos(360.0 * phase)));
        (stride.at(share).transformed(centre), study.is_down(lerp(from, to, share)))
    };
    (0..count).map(in_step).collect()
}

fn check_steps(study: &Study, range: [f32; 2]) -> Result<()> {
    let downs: Vec<_> = study.take.between(range).map(|key| study.is_down(study.take.time(key))).collect();
    let steps = |side: usize| downs.iter().any(|down| down[side]) && downs.iter().any(|down| !down[side]);
    if steps(0) && steps(1) { Ok(()) } else { Err("a cycle needs a step with each foot, and none was found".into()) }
}

pub(super) fn check_pace(speed: f32, gait: Gait) -> Result<()> {
    check_speed(speed, library().gaits[gait as usize].speed, &Role::Cycle(gait).to_string())
}

pub(super) fn check_faces_travel(study: &Study, [from, to]: [f32; 2]) -> Result<()> {
    let velocity = study.mean_velocity([from, to]);
    match wrap(yaw_of(velocity) - study.facing(from.midpoint(to))).abs() {
        off if off < MOST_VEER || velocity.length() < 0.1 => Ok(()),
        off => {
            Err(format!("it travels {}, and this role goes forward", if off < 120.0 { "sideways" } else { "backward" }))
        }
    }
}

/// `way` is as in [`Role::Strafe`].
pub(super) fn our_strafe(gait: Gait, way: usize) -> &'static Motion {
    if way == 0 { library().on_the_spot(gait as usize) } else { library().sidestep(gait as usize, way) }
}

fn check_speed(speed: f32, wanted: f32, what: &str) -> Result<()> {
    if (wanted / MOST_PACE..=wanted * MOST_PACE).contains(&speed) {
        return Ok(());
    }
    let how = if speed < wanted { "slow" } else { "fast" };
    Err(format!("it travels at {speed:.1} m/s, which is too {how} for a {what} of {wanted:.1} m/s"))
}

fn in_words(heading: f32) -> &'static str {
    ["forward", "forward and right", "right", "back and right", "backward", "back and left", "left", "forward and left"]
        [((heading / 45.0).round() as i32).rem_euclid(8) as usize]
}

/// `turn` is -1 or 1. The legs run straight while the body above looks into the turn.
fn turning(cycle: &Motion, turn: f32, side: &str) -> Motion {
    let clip = cycle.clip.map(|pose| {
        let mut key = Key::standing_in(pose.clone());
        key.look_round(LOOKING.map(|degrees| degrees * turn));
        *pose = key.solved();
    });
    Motion { name: format!("{} (turning {side})", cycle.name), clip, ..cycle.clone() }.yawed(-45.0 * turn)
}
