//! What the enemy is doing: the running leaf of its behaviour tree.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Patrol,
    Watch,
    Chase,
    Search,
    Brace,
    Charge,
    Overrun,
    Guard,
    Swing,
    Bash,
    Evade,
    Recover,
}

impl Task {
    /// Indexed by `task as usize`.
    pub const NAMES: &[&str] = &[
        "patrol", "watch", "chase", "search", "brace", "charge", "overrun", "guard", "swing", "bash", "evade",
        "recover",
    ];
}
