//! Users' characters and clips: finding the humanoid in a file, putting our motion on it, and its motion on our rig.

mod asset_library;
pub mod humanoid;
pub mod retargeter;
pub mod takes;

pub use asset_library::{AssetLibrary, FileRef};
