//! The chains' limits and colliders.

use super::Layers;
use crate::render::Frame;

pub fn draw(_: &mut Layers, _: &Frame) {}
