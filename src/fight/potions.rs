//! What the player does with the inventory, and what a potion does for them.

use super::{FULL_HEALTH, Fight, PLAYER};
use crate::combat::{Place, Potion};
use crate::input::{Action, Handling};
use crate::trace::Signal;
use crate::world::Tick;

/// The points that a health potion gives back.
const HEALING: f32 = 50.0;

pub(super) fn handle_items(fight: &mut Fight, actions: &[Action], tick: &mut Tick) {
    let (Some(inventory), player) = (&mut fight.inventory, &mut fight.actors[PLAYER]) else { return };
    for action in actions {
        if let (Action::Handle(handling), false) = (*action, player.is_beaten()) {
            if matches!(handling, Handling::Drink { item } if !player.is_helped_by(inventory.items()[item].potion)) {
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
