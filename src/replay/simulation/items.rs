//! The inventory's actions as live input. One that names no item or slot is not recorded.

use glam::Vec3;

use super::Simulation;
use super::tools::in_centimetres;
use crate::formats::Verb;
use crate::input::{ITEMS, SLOTS};

impl Simulation {
    /// Into a slot, or else into the first that is free.
    pub fn pick_up(&mut self, item: usize, slot: Option<usize>) {
        if item < ITEMS && slot.is_none_or(|slot| slot < SLOTS) {
            self.record_verb(Verb::PickUp { item, slot });
        }
    }

    /// As near to a point in the world as it can get.
    pub fn put_down(&mut self, item: usize, to: Vec3) {
        if item < ITEMS {
            self.record_verb(Verb::PutDown { item, to: in_centimetres(to) });
        }
    }

    pub fn drink(&mut self, item: usize) {
        if item < ITEMS {
            self.record_verb(Verb::Drink { item });
        }
    }
}
