//! Writes the mannequin's baked clips, for looking at them one by one.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use super::BvhWriter;
use crate::authoring::library;
use crate::clips::{Additives, Preview, motions};

const FRAME_TIME: f32 = 1.0 / 60.0;

/// Writes each clip into `folder` as `NAME.bvh`, with its root's travel. Additives play over the idle.
pub fn export_clips(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let clips = motions().map(|motion| (motion.name.as_str(), motion.name.as_str(), motion.duration()));
    let additives = Additives::NAMES.into_iter().zip(library().additives.clips());
    for (name, clip, seconds) in clips.chain(additives.map(|(name, additive)| (name, "idle", additive.duration()))) {
        let preview = Preview::new(clip, name, 1.0).expect("the names are the library's own");
        let file = BufWriter::new(File::create(folder.join(format!("{name}.bvh")))?);
        let frames = (seconds / FRAME_TIME) as u32 + 1;
        let mut writer = BvhWriter::mannequin(file, frames, FRAME_TIME.into())?;
        for frame in 0..frames {
            let (pose, root) = preview.at(frame as f32 * FRAME_TIME);
            writer.frame((&pose, root))?;
        }
        writer.finish()?;
    }
    Ok(())
}
