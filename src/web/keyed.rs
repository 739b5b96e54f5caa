//! A keyed clip, as the clip editor sees and poses it. Each edit gives a new clip's JSON, and leaves this one as it is.

use glam::{Vec2, Vec3};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cameras::Spot;
use super::sandbox::Sandbox;
use super::viewer::Painter;
use crate::clips::{NamedClip, Repeat};
use crate::formats::parse;
use crate::json::Located;
use crate::keyed::{Channel, HANDLES, KeyedClip, handle_place};
use crate::math::Transform;
use crate::render::{Camera, Orbit, Sight, bones, projected};
use crate::retarget::takes::{ClipUse, RoleKind, examine};
use crate::rig;

/// The camera takes in a raised hand. In metres.
const FOCUS: Vec3 = Vec3::new(0.0, 1.08, 0.0);
const DISTANCE: f32 = 4.1;

/// What never changes: each channel's id and how far from zero it may go, and the joints that have handles.
#[derive(Serialize, Tsify)]
pub struct Channels {
    channels: Vec<(String, f64)>,
    handles: Vec<&'static str>,
}

#[wasm_bindgen]
pub fn keyed_channels() -> Result<Ts<Channels>, JsError> {
    let channels = Channel::all().map(|channel| (channel.id(), channel.limit())).collect();
    Ok(Channels { channels, handles: HANDLES.map(rig::name).into() }.into_ts()?)
}

#[wasm_bindgen]
pub struct ClipDesk(KeyedClip);

#[wasm_bindgen]
impl ClipDesk {
    /// Nothing if it is no clip.
    pub fn read(json: &str) -> Option<Self> {
        KeyedClip::read(&Located::new(&parse(json, "clip").ok()?, "clip")).map(Self).ok()
    }

    /// A channel's value at each time.
    pub fn values(&self, channel: &str, times: &[f32]) -> Vec<f32> {
        Channel::named(channel).map_or_else(Vec::new, |it| times.iter().map(|&time| self.0.value(it, time)).collect())
    }

    pub fn slopes(&self, channel: &str) -> Vec<f32> {
        Channel::named(channel).map_or_else(Vec::new, |channel| self.0.slopes(channel))
    }

    /// `yaw` is the heading that the camera looks along, here and below. Returns any failure.
    pub fn draw(&self, painter: &mut Painter, time: f32, yaw: f32) -> Option<String> {
        painter.draw_mannequin(&rig::matrices(&self.0.pose(time), Transform::IDENTITY), false, &camera(yaw))
    }

    /// The x and y of both ends of each bone, in a picture of this size.
    pub fn bones(&self, time: f32, yaw: f32, width: f32, height: f32) -> Vec<f32> {
        let joints = rig::matrices(&self.0.pose(time), Transform::IDENTITY);
        spots(bones(&joints).flat_map(|(_, from, to)| [from, to]), yaw, Vec2::new(width, height))
    }

    /// The same for each handle.
    pub fn handles(&self, time: f32, yaw: f32, width: f32, height: f32) -> Vec<f32> {
        let pose = self.0.pose(time);
        spots(HANDLES.iter().map(|&joint| handle_place(&pose, joint)), yaw, Vec2::new(width, height))
    }

    /// With a handle dragged to a spot, in the plane through it that faces the camera.
    pub fn dragged(&self, time: f32, yaw: f32, handle: usize, spot: Spot, ik: bool) -> String {
        let (camera, joint) = (camera(yaw), HANDLES[handle % HANDLES.len()]);
        let to = Sight::level_with(handle_place(&self.0.pose(time), joint), &camera, spot.at, spot.size);
        self.with(|clip| to.into_iter().for_each(|to| clip.drag(time, joint, to, ik)))
    }

    pub fn keyed(&self, channel: &str, time: f32, value: f32) -> String {
        self.with(|clip| Channel::named(channel).into_iter().for_each(|channel| clip.set_key(channel, time, value)))
    }

    /// With left and right swapped at one time, or with only the side of the joint `from` copied across.
    pub fn pose_mirrored(&self, time: f32, from: Option<String>) -> String {
        self.with(|clip| clip.mirror_pose(time, from.and_then(|name| rig::skeleton().find(&name))))
    }

    pub fn mirrored(&self) -> String {
        self.with(KeyedClip::mirror)
    }

    /// With its contacts marked where the soles are on the ground.
    pub fn with_found_contacts(&self) -> String {
        self.with(|clip| clip.contacts = Some(clip.found_contacts()))
    }

    fn with(&self, edit: impl FnOnce(&mut KeyedClip)) -> String {
        let mut clip = self.0.clone();
        edit(&mut clip);
        clip.to_json().to_string()
    }
}

/// A keyed copy of one of ours, or of the clip that plays in its place.
#[wasm_bindgen]
pub fn keyed_copy(sandbox: &Sandbox, name: &str) -> Option<String> {
    let named = NamedClip::find(name)?;
    let motion = named.in_set(sandbox.simulation().clips());
    let down = |time| motion.contact.each_ref().map(|contact| contact.at(time) > 0.0);
    let at = |time| (motion.clip.pose(time), motion.root.at(time), down(time));
    Some(KeyedClip::copy(motion.duration(), motion.repeat != Repeat::Once, at).to_json().to_string())
}

/// A keyed copy of the stretch of a file's clip that would play in a role. Nothing if it cannot be retargeted.
#[wasm_bindgen]
pub fn keyed_copy_of_file(sandbox: &Sandbox, wanted: Ts<ClipUse>) -> Option<String> {
    let wanted = wanted.to_rust().ok()?;
    let study = examine(&wanted, &sandbox.assets).ok()?;
    let (begins, seconds, down) = study.stretch();
    let origin = study.pose(begins).1.inverse();
    let at = |time| {
        let (pose, root) = study.pose(begins + time);
        (pose, origin * root, down(begins + time))
    };
    let looped = matches!(wanted.role.kind(), RoleKind::Cycle | RoleKind::Idle);
    Some(KeyedClip::copy(seconds, looped, at).to_json().to_string())
}

fn camera(yaw: f32) -> Camera {
    Camera::fixed(Orbit { yaw, pitch: 4.0, distance: DISTANCE }, FOCUS, 1.0)
}

fn spots(points: impl Iterator<Item = Vec3>, yaw: f32, size: Vec2) -> Vec<f32> {
    let camera = camera(yaw);
    points.flat_map(|point| projected(&camera, point, size.max(Vec2::ONE)).unwrap_or_default().to_array()).collect()
}
