//! What the player does with the inventory, and what a potion does for them.

use super::{Actor, FULL_HEALTH, Fight, PLAYER};
use crate::combat::{Place, Potion};
use crate::input::{Action, Handling};
use crate::trace::Signal;
use crate::world::Tick;

/// The points that a health potion gives back.
const HEALING: f32 = 50.0;

impl Actor {
    /// A potion that would give nothing back is kept.
    pub fn is_helped_by(&self, potion: Potion) -> bool {
        match potion {
            Potion::Health => self.health < FULL_HEALTH,
            Potion::Stamina => !self.character.stamina().is_full(),
        }
    }
}

impl Fight {
    pub(super) fn handle_items(&mut self, actions: &[Action], tick: &mut Tick) {
        let (Some(inventory), player) = (&mut self.inventory, &mut self.actors[PLAYER]) else { return };
        for action in actions {
            if let (Action::Handle(handling), false) = (*action, player.is_beaten()) {
                if matches!(handling, Handling::Drink { item } if !player.is_helped_by(inventory.items()[item].potion))
                {
                    continue;
                }
                match inventory.handle(handling, player.position(), tick.world) {
                    Some(Potion::Health) => player.health = (player.health + HEALING).min(FULL_HEALTH),
                    Some(Potion::Stamina) => player.character.catch_breath(),
                    None => {}
                }
            }
        }
        let count = |wanted: fn(Place) -> bool| inventory.items().iter().filter(|item| wanted(item.place)).count();
        tick.trace.set(Signal::ItemsCarried, count(|place| matches!(place, Place::Slot(_))) as f32);
        tick.trace.set(Signal::ItemsLying, count(|place| matches!(place, Place::Ground(_))) as f32);
    }
}
