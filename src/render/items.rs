//! The potions that lie in the world. Each kind has its own shape as well as its own colour.

use glam::Vec3;

use super::{Finish, Props};
use crate::combat::{Inventory, Place, Potion};
use crate::math::Transform;

/// Heights and radii in metres, from the bottom up. They are larger than life, to be seen and pointed at.
const ROUND: &[(f32, f32)] =
    &[(0.0, 0.0), (0.0, 0.04), (0.025, 0.072), (0.075, 0.09), (0.125, 0.074), (0.155, 0.04), (0.17, 0.026)];
const CONE: &[(f32, f32)] = &[(0.0, 0.0), (0.0, 0.075), (0.012, 0.088), (0.03, 0.084), (0.15, 0.03), (0.17, 0.026)];
const NECK: &[(f32, f32)] = &[(0.168, 0.026), (0.21, 0.025), (0.215, 0.034), (0.228, 0.034), (0.23, 0.0)];
const CORK: &[(f32, f32)] = &[(0.225, 0.02), (0.258, 0.025), (0.262, 0.021), (0.262, 0.0)];

/// From the ground to the middle of a flask.
pub const FLASK_MIDDLE: Vec3 = Vec3::new(0.0, 0.12, 0.0);

pub fn add_items(props: &mut Props, inventory: &Inventory) {
    for item in inventory.items() {
        let Place::Ground(at) = item.place else { continue };
        let (belly, colour) = match item.potion {
            Potion::Health => (ROUND, 0xe5333d),
            Potion::Stamina => (CONE, 0x2fb565),
        };
        for (profile, colour, gloss) in [(belly, colour, 1.0), (NECK, 0xcfe3ea, 1.0), (CORK, 0xa87b4c, 0.05)] {
            props.lathe(Transform::upright(at, 0.0), profile, 16, Finish { colour, gloss });
        }
    }
}
