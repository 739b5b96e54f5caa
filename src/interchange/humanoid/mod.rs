//! Finds the person in a file: its units, its axes and which node is which joint.

use serde::{Deserialize, Serialize};

/// What the user has set in place of what was detected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Corrections {}
