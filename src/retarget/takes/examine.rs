//! From a file's clip to a study: it is retargeted, stood on the ground, searched for markers, and given the user's edits.

use super::clip_use::{MOST_MARKERS, MOST_SPEED, MOST_YAW};
use super::detect::detect;
use super::study::{Markers, SHORTEST, SURGE, Study};
use super::take::{Key, Take};
use super::{ClipUse, Result, Role, RoleKind, loops, retarget};
use crate::math::series::rates;
use crate::retarget::AssetLibrary;

pub fn examine(wanted: &ClipUse, assets: &AssetLibrary) -> Result<Study> {
    wanted.edits.check()?;
    let model = assets.get(&wanted.file).ok_or("the file is not at hand")?;
    let clip = retarget::clip_of(model, wanted.clip)?;
    let (humanoid, role) = (assets.humanoid(&wanted.file, &wanted.corrections)?, wanted.role);
    let (take, mut notes) = (retarget::take(model, wanted.clip, &humanoid, role.loops())?, Vec::new());
    if clip.seconds - clip.start() > retarget::LONGEST {
        notes.push(format!("Only its first {} s are used.", retarget::LONGEST));
    }
    let name = retarget::name_of(&wanted.file, model, wanted.clip);
    Ok(examine_take(wanted, &name, take, clip.start(), notes))
}

pub(super) fn examine_take(wanted: &ClipUse, name: &str, mut take: Take, start: f32, mut notes: Vec<String>) -> Study {
    let role = wanted.role;
    if role.kind() == RoleKind::Attack && take.strikes_with_other_side(role) {
        take.keys.iter_mut().for_each(Key::mirror);
        notes.push("It is mirrored, to strike with the side that ours does.".into());
    }
    let in_place = restore_travel(&mut take, wanted);
    let (seconds, loops) = (take.seconds, role.loops() && take.loops() && take.seconds <= role.longest());
    if loops {
        take = take.three_laps();
    }
    if role != Role::Fall {
        take.level_soles();
    }
    let mut path = take.path(SURGE);
    let mut velocities = rates(&path, take.interval());
    let mut contacts = [0, 1].map(|side| take.contacts(side, &velocities, in_place));
    take.stand_on(&contacts);
    if loops {
        take = Take { keys: loops::middle_lap(&take.keys), seconds };
        (path, velocities) = (loops::middle_lap(&path), loops::middle_lap(&velocities));
        contacts = contacts.map(|spans| loops::middle_contacts(&spans, seconds));
    }

    let mut study = Study {
        wanted: wanted.clone(),
        name: name.to_owned(),
        take,
        start,
        path,
        speeds: velocities.iter().map(|velocity| velocity.length()).collect(),
        heading: 0.0,
        markers: Markers { in_place, contacts, ..Markers::default() },
        notes,
    };
    detect(&mut study);
    apply_edits(&mut study);
    study
}

/// Any edit may have been made for another clip, so each is brought within this one.
fn apply_edits(study: &mut Study) {
    let (edits, seconds) = (study.wanted.edits.clone(), study.take.seconds);
    let within = |[from, to]: [f32; 2], [first, last]: [f32; 2], longest: f32| {
        let from = from.min(last - SHORTEST).max(first);
        [from, to.min(last).min(from + longest).max(from + SHORTEST)]
    };
    let mut markers = study.markers.clone().later_by(study.start);
    markers.range = edits.range.unwrap_or(markers.range);
    markers.strike = edits.strike.unwrap_or(markers.strike);
    markers.standstill = edits.standstill.unwrap_or(markers.standstill);
    markers.contacts = edits.contacts.unwrap_or(markers.contacts);
    markers.sync = edits.sync.unwrap_or(markers.sync);
    markers.yaw = edits.yaw.unwrap_or(markers.yaw);
    study.markers = markers.later_by(-study.start);
    let markers = &mut study.markers;
    markers.range = within(markers.range, [0.0, seconds], study.wanted.role.longest());
    markers.strike = within(markers.strike, markers.range, seconds);
    markers.standstill = within([0.0, markers.standstill], markers.range, seconds)[1];
    markers.yaw.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    // What was detected must be fit to come back as an edit.
    markers.yaw.iter_mut().for_each(|key| key[1] = key[1].clamp(-MOST_YAW, MOST_YAW));
    markers.contacts.iter_mut().for_each(|list| list.truncate(MOST_MARKERS));
    markers.sync.iter_mut().for_each(|list| list.truncate(MOST_MARKERS));
    study.markers.speed = edits.speed.unwrap_or(study.measured_speed().min(MOST_SPEED));
}

/// Gives a clip that is played in place its travel back, and says whether it was one.
fn restore_travel(take: &mut Take, wanted: &ClipUse) -> bool {
    let may_be = take.stays_put() && wanted.role.travels();
    if !wanted.edits.in_place.unwrap_or(may_be) {
        return false;
    }
    let velocities = take.velocity_by_feet(wanted.role.loops());
    let in_place = wanted.edits.in_place.unwrap_or(velocities.iter().any(|velocity| velocity.length() > 0.2));
    if in_place {
        take.carry(&velocities);
    }
    in_place
}
