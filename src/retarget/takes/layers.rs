//! Additives: a new one that loops over everything, or one in the place of ours.

use glam::Vec3;

use super::examine::examine;
use super::role::is_lean;
use super::staging::close_loop;
use super::take::Key;
use super::{Base, ClipUse, Edits, Result, Role, Study};
use crate::clips::{Additive, LAYERS, Motion, Overlay, Roles, layer};
use crate::math::ease;
use crate::retarget::AssetLibrary;
use anim::{Clip, Pose};

/// The seconds over which one that plays once grows from nothing, and dies away.
const FADES: [f32; 2] = [0.06, 0.12];

pub(super) fn cast_additive(study: &Study, roles: &mut Roles, assets: &AssetLibrary) -> Result<String> {
    let base = base(study, Base::Own(study.start + study.markers.range[0]), roles, assets)?;
    let poses: Vec<Pose> = study.looped_range(|time| spot(study, time)).into_iter().map(Key::solved).collect();
    let additive = Additive::between(&Clip::new(study.range_seconds(), &poses), &base);
    roles.overlays.push(Overlay {
        name: study.name.clone(),
        additive,
        weight: study.wanted.edits.weight.unwrap_or(1.0),
    });
    Ok(format!("It loops every {:.2} s over whatever else plays.", study.range_seconds()))
}

/// The range plays in the time that ours takes, since the nodes keep time by that.
pub(super) fn cast_layer(study: &Study, index: usize, roles: &mut Roles, assets: &AssetLibrary) -> Result<String> {
    let ((local, mesh), [from, to]) = (layer(LAYERS[index]), study.markers.range);
    let usual = if is_lean(index) { Base::Idle } else { Base::Own(study.start + to) };
    let (base, seconds) = (base(study, usual, roles, assets)?, local.duration());
    let times = study.times(seconds).map(|time| if is_lean(index) { from } else { time });
    let mut keys: Vec<Key> = times.map(|time| study.against(spot(study, time), time)).collect();
    let fades = !is_lean(index) && !study.wanted.role.loops();
    if !fades {
        close_loop(&mut keys);
    }
    let pose = |(index, key): (usize, Key)| {
        let (time, mut delta, mut pose) = (index as f32 * Motion::keys_for(seconds).1, key.solved(), base.clone());
        let fade = if fades { ease(0.0, FADES[0], time) * ease(seconds, seconds - FADES[1], time) } else { 1.0 };
        delta.subtract(&base);
        pose.add(&delta, fade * study.wanted.edits.weight.unwrap_or(1.0));
        pose
    };
    let poses: Vec<Pose> = keys.into_iter().enumerate().map(pose).collect();
    let additive = Additive::between(&Clip::new(seconds, &poses), &base);
    roles.deltas.extend([(local, additive.local)].into_iter().chain(mesh.zip(Some(additive.mesh))));
    Ok(if is_lean(index) {
        "The pose at the start of the range is the full lean.".into()
    } else {
        format!("It plays at {:.2}×, to last as long as ours.", (to - from) / seconds)
    })
}

/// The pose that it is a difference from: the user's choice, or else the `usual`.
fn base(study: &Study, usual: Base, roles: &Roles, assets: &AssetLibrary) -> Result<Pose> {
    Ok(match study.wanted.edits.base.clone().unwrap_or(usual) {
        Base::Own(time) => pose_on_the_spot(study, time),
        Base::Idle => Key::of(&roles.idle.clip, 0.0).pose,
        Base::Other { file, clip, time } => {
            let corrections =
                if file == study.wanted.file { study.wanted.corrections.clone() } else { Default::default() };
            let other = ClipUse { file, clip, corrections, role: Role::Additive, edits: Edits::default() };
            pose_on_the_spot(&examine(&other, assets).map_err(|cause| format!("its base: {cause}"))?, time)
        }
    })
}

/// The root of an additive, which keeps its sway and loses its travel.
fn spot(study: &Study, time: f32) -> Vec3 {
    let travels = study.path.iter().any(|at| at.distance(study.path[0]) > 0.6);
    if travels { study.take.read(&study.path, time) } else { study.path[0] }
}

/// At a time of the file's clip.
fn pose_on_the_spot(study: &Study, time: f32) -> Pose {
    study.against(spot(study, time - study.start), time - study.start).solved()
}
