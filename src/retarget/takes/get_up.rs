//! Makes a get-up from a take, in its own time. Physics fits it to the fallen body and the scene, as it does ours.

use glam::Vec3;

use super::staging::{Beat, Staging};
use super::take::Key;
use super::{Result, Study};
use crate::authoring::{Route, library};
use crate::clips::{Motion, Roles};
use crate::math::series::{best, most};
use crate::math::{lerp, wrap, yaw_of};
use crate::rig::{HEAD, HIPS};
use crate::trace::Lying;

/// The head's height, in metres, below which a body lies and above which it stands.
const LYING: f32 = 0.6;
const STANDING: f32 = 1.2;
/// Seconds that it lies before it stirs, which the blend from the fallen pose needs, and that it takes at the least.
const LIES_FOR: f32 = 0.4;
const SHORTEST: f32 = 1.6;
/// A body that stands up facing within this many degrees of the way that it lay is left as it is.
const IN_LINE: f32 = 20.0;

/// From just before the head last leaves the ground, until it has risen all the way.
pub(super) fn find_get_up(study: &mut Study) {
    let (take, heads) = (&study.take, study.take.each(Key::head_height));
    let lowest = best(0..heads.len(), |key| -heads[key]);
    let top = most(heads[lowest..].iter().copied());
    let stands = (lowest..heads.len()).find(|&key| heads[key] > top - 0.06).unwrap_or(lowest);
    let stirs = (lowest..stands).rfind(|&key| heads[key] < heads[lowest] + 0.05).unwrap_or(lowest);
    study.markers.range = [(take.time(stirs) - LIES_FOR).max(0.0), take.time(stands) + 0.45];
}

/// Ours rise along the line that they lie on, so any turn that the performer makes on the way up is taken out.
pub(super) fn find_rising_yaw(study: &mut Study) {
    let [from, to] = study.markers.range.map(|time| time.min(study.take.seconds));
    let lying = study.take.at(from);
    let to_head = lying.pose.model(HEAD).translation - lying.hips();
    study.heading = yaw_of(study.take.at(to).facing(HEAD));
    let off = wrap(yaw_of(if lies(study) == Lying::Back { -to_head } else { to_head }) - study.heading);
    let off = if off.abs() < IN_LINE { 0.0 } else { off };
    study.markers.yaw = vec![[lerp(from, to, 0.25), off], [lerp(from, to, 0.85), 0.0]];
}

pub(super) fn lies(study: &Study) -> Lying {
    let belly = study.take.at(study.markers.range[0]).pose.get(HIPS).rotation * Vec3::Z;
    if belly.y > 0.0 { Lying::Back } else { Lying::Front }
}

pub(super) fn cast_get_up(study: &Study, from: Lying, roles: &mut Roles) -> Result<String> {
    let [first, last] = study.markers.range.map(|time| study.take.at(time));
    if first.head_height() > LYING || last.head_height() < STANDING {
        return Err("a get-up begins lying and ends standing, and this does not".into());
    }
    if lies(study) != from {
        return Err(format!("it begins on its {}", if from == Lying::Back { "front" } else { "back" }));
    }
    let seconds = study.range_seconds().max(SHORTEST);
    let beat = |time: f32| {
        let mut key = study.against(last.between_feet(), time);
        key.rest_on_ground();
        // A heel that lies on the ground is not a foot that stands on it.
        let stands = key.feet.map(|foot| (foot.ankle.rotation * Vec3::Y).y > 0.6 && key.head_height() > LYING);
        Beat::still(key, [0, 1].map(|side| stands[side] && study.is_down(time)[side]))
    };
    let (beats, interval) = (study.times(seconds).map(beat).collect(), Motion::keys_for(seconds).1);
    let ends = [None, Some(Key::of(&roles.idle.clip, 0.0).feet)];
    let get_up = Staging { beats, interval, ends }.bake(study.name.clone(), Route::default());
    let [ours, mirror] = library().get_up(from);
    roles.replace(mirror, get_up.mirrored(format!("{} (mirrored)", study.name)));
    roles.replace(ours, get_up);
    Ok(format!("It stands up in {seconds:.2} s."))
}
