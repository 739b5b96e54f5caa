//! Potions, lying in the world or carried in slots. Each is in exactly one place, so none can be lost or copied.

use glam::Vec3;
use serde::Serialize;

use crate::input::{Handling, ITEMS, SLOTS};
use crate::math::planar;
use crate::world::World;

/// How far from the feet an item can be picked up or put down, in metres.
pub const REACH: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Potion {
    Health,
    Stamina,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Slot(usize),
    /// In world space.
    Ground(Vec3),
    Drunk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub potion: Potion,
    pub place: Place,
}

/// An item's index is its name in a scenario, and never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inventory([Item; ITEMS]);

impl Inventory {
    /// One potion of each kind in the slots, and three more on the ground about the origin.
    pub fn new(world: &World) -> Self {
        let lying = |x, z| Place::Ground(landing(world, Vec3::ZERO, Vec3::new(x, 0.0, z)));
        let items = [
            (Potion::Health, Place::Slot(0)),
            (Potion::Stamina, Place::Slot(1)),
            (Potion::Health, lying(1.3, 2.9)),
            (Potion::Stamina, lying(-1.5, 2.4)),
            (Potion::Health, lying(-2.4, -2.0)),
        ];
        Self(items.map(|(potion, place)| Item { potion, place }))
    }

    pub fn items(&self) -> &[Item; ITEMS] {
        &self.0
    }

    /// Does what someone standing at `feet` asks, or nothing if it cannot be done. Returns the potion that was drunk.
    pub fn handle(&mut self, handling: Handling, feet: Vec3, world: &World) -> Option<Potion> {
        match handling {
            Handling::PickUp { item, slot } if self.0[item].is_at_hand(feet) => self.pick_up(item, slot),
            Handling::PutDown { item, to } if self.0[item].is_at_hand(feet) => {
                self.0[item].place = Place::Ground(landing(world, feet, to));
            }
            Handling::Drink { item } if matches!(self.0[item].place, Place::Slot(_)) => {
                self.0[item].place = Place::Drunk;
                return Some(self.0[item].potion);
            }
            _ => {}
        }
        None
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        let numbers = |item: &Item| match item.place {
            Place::Ground(at) => at.to_array(),
            Place::Slot(slot) => [slot as f32, -1.0, 0.0],
            Place::Drunk => [0.0, -2.0, 0.0],
        };
        self.0.iter().flat_map(numbers).for_each(visit);
    }

    /// Without a slot it takes the first that is free. What a slot held moves to a free one, or else changes places.
    fn pick_up(&mut self, item: usize, slot: Option<usize>) {
        let came_from = self.0[item].place;
        let is_free = |slot: &usize| self.held_in(*slot).is_none();
        let spare = if let Place::Slot(own) = came_from { Some(own) } else { (0..SLOTS).find(is_free) };
        let Some(slot) = slot.or(spare) else { return };
        if let Some(displaced) = self.held_in(slot) {
            self.0[displaced].place = spare.map_or(came_from, Place::Slot);
        }
        self.0[item].place = Place::Slot(slot);
    }

    fn held_in(&self, slot: usize) -> Option<usize> {
        self.0.iter().position(|item| item.place == Place::Slot(slot))
    }
}

impl Item {
    /// Whether it is carried by someone standing at `feet`, or lies within their reach.
    pub fn is_at_hand(&self, feet: Vec3) -> bool {
        match self.place {
            Place::Slot(_) => true,
            Place::Ground(at) => at.distance(feet) <= REACH,
            Place::Drunk => false,
        }
    }
}

/// The place nearest to `wanted` that could be walked to in a straight line, so an item never ends up inside a wall.
fn landing(world: &World, feet: Vec3, wanted: Vec3) -> Vec3 {
    // Short of the full reach, so that what was put down can be picked up again.
    let travel = planar(wanted - feet).clamp_length_max(0.85 * REACH);
    let end = feet + world.walk_capsule(feet, travel, 0.0);
    end.with_y(world.height_at(end, 0.0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::scenes::Scene;

    fn handling() -> impl Strategy<Value = Handling> {
        (0..3, 0..ITEMS, prop::option::of(0..SLOTS), [-30.0..30.0_f32, -30.0..30.0]).prop_map(
            |(kind, item, slot, [x, z])| match kind {
                0 => Handling::PickUp { item, slot },
                1 => Handling::PutDown { item, to: Vec3::new(x, 0.0, z) },
                _ => Handling::Drink { item },
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn only_drinking_uses_an_item_up_and_no_two_share_a_slot(handlings in prop::collection::vec(handling(), 0..40)) {
            let world = Scene::Playground.world();
            let (mut inventory, mut drunk) = (Inventory::new(&world), 0);
            for handling in handlings {
                drunk += usize::from(inventory.handle(handling, Vec3::ZERO, &world).is_some());
                let at_hand = inventory.0.iter().filter(|item| item.is_at_hand(Vec3::ZERO));
                prop_assert_eq!(at_hand.count() + drunk, ITEMS);
                let holding = |slot| inventory.0.iter().filter(|item| item.place == Place::Slot(slot)).count();
                prop_assert!((0..SLOTS).all(|slot| holding(slot) <= 1));
            }
        }
    }

    #[test]
    fn nothing_is_picked_up_out_of_reach_or_into_full_slots_unless_it_changes_places() {
        let world = Scene::Flat.world();
        let mut inventory = Inventory::new(&world);
        inventory.handle(Handling::PickUp { item: 2, slot: None }, Vec3::X * 20.0, &world);
        assert_eq!(inventory, Inventory::new(&world));

        let lay = inventory.0[4].place;
        (2..ITEMS).for_each(|item| _ = inventory.handle(Handling::PickUp { item, slot: None }, Vec3::ZERO, &world));
        assert_eq!([inventory.0[3].place, inventory.0[4].place], [Place::Slot(3), lay]);
        inventory.handle(Handling::PickUp { item: 4, slot: Some(1) }, Vec3::ZERO, &world);
        assert_eq!([inventory.0[1].place, inventory.0[4].place], [lay, Place::Slot(1)]);
    }
}
