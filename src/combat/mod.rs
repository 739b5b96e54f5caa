//! Sword fighting: what one character does with its weapon, and the casts that find what it hits.
//!
//! Nothing here changes another character. It reports contacts, which `fight` applies.

mod aiming;
mod arms;
mod combo;
mod hurt;
mod inventory;
mod moves;
mod shield;
mod sweep;
mod sword;
mod trail;

pub use aiming::soft_lock;
pub use arms::Arms;
pub use hurt::Volumes;
pub use inventory::{Inventory, Place, Potion};
#[cfg(target_arch = "wasm32")]
pub use inventory::{Item, REACH};
pub use moves::{knocked_back, recoil};
pub use shield::{Hit, RADIUS as SHIELD_RADIUS, Shield, ShieldView, pattern};
pub use sweep::{Cast, Contact, Sweep};
pub use sword::Sword;
