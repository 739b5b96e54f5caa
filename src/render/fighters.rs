//! What a fight adds to a picture: the foes, everyone's weapons, and the potions.

use glam::Mat4;

use super::items::add_items;
use super::shield::add_shield;
use super::{Figure, Props, sword};
use crate::fight::{Actor, Fight, Mind};
use crate::formats::Overlay;
use crate::math::Transform;
use crate::replay::Shown;

const DUMMY: u32 = 0xcdb07c;
const ENEMY: u32 = 0xa8484a;

pub fn foe_figures<'a>(foes: &[Actor], shown: &'a [Shown]) -> Vec<Figure<'a>> {
    let figure = |(foe, shown): (&Actor, &'a Shown)| {
        let tint = match foe.mind {
            Mind::Player | Mind::Dummy(_) => DUMMY,
            Mind::Enemy(_) => ENEMY,
        };
        Figure {
            joints: &shown.joints,
            chains: &shown.readout.chains,
            fists: shown.readout.fists,
            tint: Some(tint),
            worn: None,
        }
    };
    foes.iter().zip(shown).map(figure).collect()
}

/// `carrier` gives the matrix of the joint that holds it.
pub fn weapon(props: &mut Props, sword: Option<(usize, Transform)>, carrier: impl Fn(usize) -> Mat4) {
    if let Some((joint, socket)) = sword {
        sword::build(props, carrier(joint), socket);
    }
}

/// `blend` is the way from the tick before the last to the last.
pub fn shields_and_items(props: &mut Props, fight: &Fight, blend: f32, overlays: &[Overlay]) {
    for shield in fight.actors.iter().filter_map(|actor| actor.shield.as_ref()) {
        add_shield(props, &shield.shown(blend), overlays.contains(&Overlay::Shield));
    }
    fight.inventory.iter().for_each(|inventory| add_items(props, inventory));
}
