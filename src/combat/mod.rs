//! Sword fighting: what one character does with its weapon, and the casts that find what it hits.
//!
//! Nothing here changes another character. It reports contacts, which `sim` applies.

mod aiming;
mod combo;
mod hurt;
mod moves;
mod reaction;
mod stance;
mod sweep;
mod sword;

pub use aiming::soft_lock;
pub use hurt::{Contact, Volumes};
pub use moves::{Fighter, Moves, knocked_back, recoil};
pub use reaction::Reaction;
pub use stance::Stance;
pub use sweep::{Cast, Sweep};
pub use sword::Sword;
