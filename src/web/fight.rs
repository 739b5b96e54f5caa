//! What the fight's HUD shows, and what its controls do.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cameras::Spot;
use super::sandbox::Sandbox;
use crate::combat::pattern::PIECES;
use crate::combat::{Item, Place, Potion, REACH};
use crate::fight::{Actor, PLAYER};
use crate::formats::Verb;
use crate::gameplay::MoveKind;
use crate::math::{forward, right};
use crate::render::{FLASK_MIDDLE, Sight};

#[derive(Serialize, Tsify)]
pub struct FightStatus {
    /// The player's, from 0 to 100.
    health: f32,
    stamina: f32,
    /// How many attacks of the present combo have begun.
    combo: u8,
    opponents: Vec<Opponent>,
    items: Vec<ItemStatus>,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Tsify)]
pub struct Opponent {
    name: &'static str,
    health: f32,
    shield: Option<ShieldStatus>,
}

#[derive(Serialize, Tsify)]
pub struct ShieldStatus {
    left: usize,
    pieces: usize,
}

#[derive(Serialize, Tsify)]
pub struct ItemStatus {
    potion: Potion,
    slot: Option<usize>,
    /// On the ground, and within reach.
    lies_near: bool,
    /// Whether drinking it now would give anything back.
    helps: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Victory,
    Defeat,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Equip,
    Unequip,
    Attack,
    LongAttack,
    Kick,
    Dodge,
}

impl Opponent {
    fn of(foe: &Actor) -> Self {
        let shield = foe.shield.as_ref().map(|shield| ShieldStatus { left: shield.pieces_left(), pieces: PIECES });
        Self { name: foe.name, health: foe.health, shield }
    }
}

#[wasm_bindgen]
pub fn make_move(sandbox: &mut Sandbox, wanted: Ts<Move>) -> Result<(), JsError> {
    let verb = match wanted.to_rust()? {
        Move::Equip => Verb::Equip,
        Move::Unequip => Verb::Unequip,
        Move::Attack => Verb::Attack,
        Move::LongAttack => Verb::LongAttack,
        Move::Kick => Verb::Kick,
        Move::Dodge => Verb::Dodge,
    };
    sandbox.playback.edit(|simulation| simulation.record_verb(verb));
    Ok(())
}

#[wasm_bindgen]
pub fn pick_up(sandbox: &mut Sandbox, item: usize, slot: Option<usize>) {
    sandbox.playback.edit(|simulation| simulation.pick_up(item, slot));
}

/// On whatever is at a spot of the picture, or else a step ahead and to the right, where it can be seen.
#[wasm_bindgen]
pub fn put_down(sandbox: &mut Sandbox, item: usize, spot: Option<Spot>) {
    let (feet, yaw) = (feet(sandbox), sandbox.cameras.yaw());
    let aimed = spot.and_then(|spot| {
        let (camera, _, Spot { at, size }) = sandbox.half_with(spot);
        // Looking from that much lower leaves the flask's middle under the pointer, and not its foot.
        let sight = Sight::new(camera, at, size).map(|sight| Sight { eye: sight.eye - FLASK_MIDDLE, ..sight })?;
        let beyond_reach = sight.eye.distance(feet) + REACH;
        Some(sight.at(sight.to_scene(sandbox.simulation().world().blocks()).unwrap_or(beyond_reach)))
    });
    // Each item has a place of its own there, so that none hides another.
    let beside = feet + right(yaw) * (0.6 + 0.25 * item as f32) + forward(yaw) * 0.4;
    sandbox.playback.edit(|simulation| simulation.put_down(item, aimed.unwrap_or(beside)));
}

#[wasm_bindgen]
pub fn drink_item(sandbox: &mut Sandbox, item: usize) {
    sandbox.playback.edit(|simulation| simulation.drink(item));
}

/// Where an item that lies on the ground is in a picture of this size, if it is in it.
#[wasm_bindgen]
pub fn item_spot(sandbox: &Sandbox, item: usize, width: f32, height: f32) -> Option<Vec<f32>> {
    let Place::Ground(at) = sandbox.simulation().fight().inventory.as_ref()?.items().get(item)?.place else {
        return None;
    };
    sandbox.cameras.spot_of(&sandbox.playback, at + FLASK_MIDDLE, Vec2::new(width, height))
}

/// Nothing in a scene without a fight.
pub(super) fn fight_status(sandbox: &Sandbox) -> Option<FightStatus> {
    let describe = |item: &Item| ItemStatus {
        potion: item.potion,
        slot: if let Place::Slot(slot) = item.place { Some(slot) } else { None },
        lies_near: matches!(item.place, Place::Ground(_)) && item.is_at_hand(feet(sandbox)),
        helps: sandbox.simulation().fight().actors[PLAYER].is_helped_by(item.potion),
    };
    let fight = sandbox.simulation().fight();
    let (items, player) = (fight.inventory.as_ref()?.items().iter().map(describe).collect(), &fight.actors[PLAYER]);
    let combo = match player.character.arms.moves.combo.count() {
        // The counter starts again as the finisher begins.
        0 if player.character.capsule().current_move().is_some_and(|it| it.kind == MoveKind::Attack) => 3,
        count => count,
    };
    Some(FightStatus {
        health: player.health,
        stamina: 100.0 - player.character.stamina().exhaustion(),
        combo,
        opponents: fight.foes().iter().map(Opponent::of).collect(),
        items,
        outcome: player
            .is_beaten()
            .then_some(Outcome::Defeat)
            .or(sandbox.simulation().is_won().then_some(Outcome::Victory)),
    })
}

fn feet(sandbox: &Sandbox) -> Vec3 {
    sandbox.simulation().player().capsule().position
}
