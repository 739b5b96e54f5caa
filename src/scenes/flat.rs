//! Endless level ground.

use super::{Description, Plain};
use crate::world::Layout;

pub const SCENE: Description =
    Description { layout: Layout::default, camera: None, features: &[], begin: Plain::begin };
