//! Writes the mannequin's baked clips, for looking at them one by one.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use super::BvhWriter;
use crate::math::Transform;
use crate::motion::{Additives, library, rig};
use crate::pose::Pose;

const FRAME_TIME: f32 = 1.0 / 60.0;

/// Writes each clip into `folder` as `NAME.bvh`, with its root's travel. Additives play over the idle pose.
pub fn export_clips(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let write = |name: &str, seconds: f32, frame: &dyn Fn(f32, &mut Pose) -> Transform| {
        let file = BufWriter::new(File::create(folder.join(format!("{name}.bvh")))?);
        let frames = (seconds / FRAME_TIME) as u32 + 1;
        let mut writer = BvhWriter::mannequin(file, frames, FRAME_TIME.into())?;
        let mut pose = rig::skeleton().bind_pose().clone();
        for index in 0..frames {
            let root = frame(index as f32 * FRAME_TIME, &mut pose);
            writer.frame((&pose, root))?;
        }
        writer.finish()
    };
    for motion in library().motions() {
        write(&motion.name, motion.duration(), &|time, pose| {
            motion.clip.sample(time, pose);
            motion.root(time)
        })?;
    }
    for (name, additive) in Additives::NAMES.into_iter().zip(library().additives.clips()) {
        write(name, additive.duration(), &|time, pose| {
            let mut delta = pose.clone();
            additive.sample(time, &mut delta);
            library().idle.clip.sample(0.0, pose);
            pose.add(&delta, 1.0);
            Transform::IDENTITY
        })?;
    }
    Ok(())
}
