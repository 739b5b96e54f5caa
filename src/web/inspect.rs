//! The "Why" panel's view of the simulation, and the clip browser.

use std::sync::Arc;

use footwork_files::Model;
use glam::{Mat4, Quat};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::sandbox::Sandbox;
use super::viewer::Painter;
use crate::authoring::library;
use crate::character::Readout;
use crate::clips::{Additives, Preview, motions};
use crate::math::Transform;
use crate::metrics::Marks;
use crate::render::{Camera, Exhibit, Extras, Frame, Orbit, weapon};
use crate::replay::Explanation;
use crate::retarget::FileRef;
use crate::retarget::humanoid::Humanoid;
use crate::rig;
use crate::rig::grip;
use anim::Pose;

/// The clip browser's camera, but for its heading.
const CLOSE: Orbit = Orbit { yaw: 0.0, pitch: 8.0, distance: 4.4 };
/// The viewer's camera starts behind the run. A file on show is seen from this many degrees further round.
const TO_THE_FRONT: f32 = 145.0;

/// What never changes while the page is open.
#[derive(Serialize, Tsify)]
pub struct Anatomy {
    joints: Vec<&'static str>,
    /// Each clip's name and length in seconds.
    clips: Vec<(&'static str, f32)>,
    additives: Vec<&'static str>,
}

#[wasm_bindgen]
pub fn anatomy() -> Result<Ts<Anatomy>, JsError> {
    let anatomy = Anatomy {
        joints: crate::formats::joint_names().collect(),
        clips: motions().map(|motion| (motion.name.as_str(), motion.duration())).collect(),
        additives: Additives::NAMES.to_vec(),
    };
    Ok(anatomy.into_ts()?)
}

/// Explains the shown tick. `joint` is one of the anatomy's.
#[wasm_bindgen]
pub fn explain_tick(sandbox: &Sandbox, joint: &str) -> Result<Ts<Explanation>, JsError> {
    Ok(Explanation::of(sandbox.simulation(), joint).ok_or_else(|| JsError::new("unknown joint"))?.into_ts()?)
}

#[wasm_bindgen]
impl Painter {
    /// One of our clips. `additive` is empty for none, and `yaw` is the heading that the camera looks along.
    pub fn draw_clip(&mut self, clip: &str, additive: &str, weight: f32, time: f32, yaw: f32) -> Option<String> {
        let Some(preview) = Preview::new(clip, additive, weight) else { return Some("there is no such clip".into()) };
        let (pose, root) = preview.at(time);
        self.draw_pose(&pose, root, false, yaw)
    }

    /// A file's clip on its own rig, or its rest pose. Without a `yaw`, the camera turns with the run's.
    pub fn draw_file(
        &mut self,
        sandbox: &Sandbox,
        name: String,
        hash: String,
        clip: Option<usize>,
        time: f32,
        yaw: Option<f32>,
    ) -> Option<String> {
        let model = sandbox.assets.get(&FileRef { name, hash })?;
        let kept = self.exhibit.take().filter(|exhibit| Arc::ptr_eq(exhibit.puppet.model(), model));
        let exhibit = self.exhibit.insert(kept.unwrap_or_else(|| Exhibit::new(model.clone(), upright(model), clip)));
        exhibit.show(clip, time);
        let run = sandbox.cameras.run.orbit();
        let camera =
            exhibit.camera(yaw.map_or(Orbit { yaw: run.yaw + TO_THE_FRONT, ..run }, |yaw| Orbit { yaw, ..CLOSE }));
        self.props.clear();
        self.draw_alone(&[], &camera)
    }
}

impl Painter {
    /// The mannequin in a pose, with or without the sword in its hand.
    pub(super) fn draw_pose(&mut self, pose: &Pose, root: Transform, sword: bool, yaw: f32) -> Option<String> {
        // The camera frames the root's path, so that it does not bob with the hips.
        let mut camera = Camera::new(Orbit { yaw, ..CLOSE });
        camera.settle(&rig::matrices(&library().standing, root));
        self.draw_mannequin(&rig::matrices(pose, root), sword, &camera)
    }

    pub(super) fn draw_mannequin(&mut self, joints: &[Mat4], sword: bool, camera: &Camera) -> Option<String> {
        self.exhibit = None;
        self.props.clear();
        weapon(&mut self.props, sword.then(|| (grip::SWORD_HAND, grip::in_hand())), |joint| joints[joint]);
        self.draw_alone(joints, camera)
    }

    /// The exhibit or else the mannequin, and the props, on bare ground.
    fn draw_alone(&mut self, joints: &[Mat4], camera: &Camera) -> Option<String> {
        let frame = Frame {
            matching: None,
            joints,
            readout: Readout::default(),
            physics: &Default::default(),
            fight: None,
            creature: None,
            blocks: &[],
            markings: &[],
            marks: &Marks::default(),
            time: 0.0,
            overlays: &[],
            theme: self.theme,
            camera,
            viewport: self.size,
            quality: self.quality,
        };
        let extras = Extras { worn: self.exhibit.as_ref().map(|it| &it.puppet), ..Extras::only(&self.props) };
        let drawn = self.renderer.draw(&frame, &extras, 0);
        self.renderer.finish();
        drawn.err()
    }
}

/// A person's up and forward can be found. Anything else is taken to have Y up, as glTF says it must.
fn upright(model: &Model) -> Quat {
    let found = Humanoid::detect(model, &Default::default());
    found.map_or(Quat::IDENTITY, |humanoid| humanoid.to_ours.to_scale_rotation_translation().1)
}
