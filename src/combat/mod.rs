//! Sword fighting: what one character does with its weapon, and the casts that find what it hits.
//!
//! Nothing here changes another character. It reports contacts, which `sim` applies.

mod aiming;
mod arms;
mod combo;
mod hurt;
mod moves;
mod reaction;
mod stance;
mod sweep;
mod sword;
mod trail;

pub use aiming::soft_lock;
pub use arms::Arms;
pub use hurt::{Contact, Volumes};
pub use moves::{knocked_back, recoil};
pub use sweep::{Cast, Sweep};
pub use sword::Sword;
