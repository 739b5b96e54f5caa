//! The roles that go nowhere: the idle, a held pose, a turn on the spot and a gesture.

use glam::Vec3;

use super::fitted::check_upright;
use super::role::GESTURES;
use super::staging::{Beat, Staging};
use super::take::Key;
use super::{Result, Role, Study};
use crate::authoring::{Route, library};
use crate::clips::{Hold, Motion, Roles, SharedMotion};
use crate::math::series::smooth;
use crate::math::{Transform, ramp};

/// An idle drifts no faster than this, in m/s.
const FASTEST_IDLE: f32 = 0.25;
/// In degrees.
const SMALLEST_TURN: f32 = 25.0;

pub(super) fn cast_idle(study: &Study, roles: &mut Roles) -> Result<String> {
    if study.markers.speed > FASTEST_IDLE {
        return Err(format!("an idle stays where it is, and this travels at {:.1} m/s", study.markers.speed));
    }
    let range = &study.take.keys[study.take.between(study.markers.range)];
    let centre = range.iter().map(Key::between_feet).sum::<Vec3>() / range.len() as f32;
    let keys = study.looped_range(|_| centre).into_iter().zip(study.times(study.range_seconds()));
    let keys: Vec<_> = keys.map(|(key, time)| (key, study.is_down(time))).collect();
    roles.idle = SharedMotion::counted(Staging::looped(study.name.clone(), &keys, study.range_seconds(), 0.0));
    Ok(format!("It loops every {:.2} s.", study.range_seconds()))
}

pub(super) fn cast_hold(study: &Study, hold: Hold, roles: &mut Roles) -> Result<String> {
    let time = study.markers.range[0];
    let pose = study.against(study.take.at(time).between_feet(), time).solved();
    if hold == Hold::Guard {
        check_upright(study, "a guard")?;
        roles.guard.insert(pose.clone()).subtract(&Key::of(&roles.idle.clip, 0.0).pose);
    }
    roles.holds[hold as usize] = Some(pose);
    Ok("The pose at the start of the range is held.".into())
}

pub(super) fn cast_gesture(study: &Study, gesture: usize, roles: &mut Roles) -> Result<String> {
    let ours = library().gestures.iter().find(|clip| clip.name == GESTURES[gesture]).expect("it is one of ours");
    let (centre, seconds) = (study.take.at(study.markers.range[0]).between_feet(), study.range_seconds());
    let beats = study.times(seconds).map(|time| Beat::still(study.against(centre, time), study.is_down(time)));
    let staging = Staging { beats: beats.collect(), interval: Motion::keys_for(seconds).1, ends: [None; 2] };
    roles.replace(ours, staging.bake(study.name.clone(), Route::default()));
    Ok(format!("It lasts {seconds:.2} s."))
}

/// From a little before the body begins to turn, until the feet have followed.
pub(super) fn find_turn(study: &mut Study) {
    let (take, keys) = (&study.take, 0..study.take.keys.len());
    let share = |key: usize| ramp(study.facing(0.0), study.facing(take.seconds), study.facing(take.time(key)));
    let begins = keys.clone().find(|&key| share(key) > 0.05).unwrap_or(0);
    let ends = keys.clone().find(|&key| share(key) > 0.95).unwrap_or(keys.end - 1);
    study.markers.range = [(take.time(begins) - 0.25).max(0.0), take.time(ends) + 0.45];
}

/// One turn serves for every angle, either way, with its steps spread round a wider or a narrower arc.
pub(super) fn cast_turns(study: &Study, roles: &mut Roles) -> Result<String> {
    let [from, to] = study.markers.range;
    let own = study.facing(to) - study.facing(from);
    if own.abs() < SMALLEST_TURN {
        return Err(format!("a turn needs {SMALLEST_TURN}° or more, and this makes {:.0}°", own.abs()));
    }
    let is_half = study.wanted.role == Role::HalfTurn;
    for ours in library().turns.iter().filter(|ours| !is_half || ours.turn.abs() > 90.0) {
        let name = format!("{} ({}°)", study.name, ours.turn);
        let turn = turn(study, ours.turn.abs().copysign(own), name.clone(), roles);
        let turn = if ours.turn * own < 0.0 { turn.mirrored(name) } else { turn };
        if is_half { roles.replace(ours, turn) } else { roles.offer(ours, turn) }
    }
    Ok(format!("It turns {:.0}° in {:.2} s.", own.abs(), to - from))
}

fn turn(study: &Study, degrees: f32, name: String, roles: &Roles) -> Motion {
    let ([from, to], mut done) = (study.markers.range, 0.0);
    let times: Vec<f32> = study.times(study.range_seconds()).collect();
    let shares = times.iter().map(|&time| {
        done = ramp(study.facing(from), study.facing(to), study.facing(time)).max(done);
        done
    });
    let shares = smooth(&shares.collect::<Vec<_>>(), 3.0);
    let beat = |(&time, turned): (&f32, f32)| {
        let root = Transform::upright(Vec3::ZERO, degrees * turned);
        let key = study.against(study.take.read(&study.path, time), time).transformed(root);
        Beat { root, turned, ..Beat::still(key, study.is_down(time)) }
    };
    let standing = Key::of(&roles.idle.clip, 0.0);
    let ends = [0.0, degrees].map(|yaw| Some(standing.clone().transformed(Transform::upright(Vec3::ZERO, yaw)).feet));
    let (beats, interval) = (times.iter().zip(shares).map(beat).collect(), Motion::keys_for(to - from).1);
    Staging { beats, interval, ends }.bake(name, Route::along(degrees))
}
