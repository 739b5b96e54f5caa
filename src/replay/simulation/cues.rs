//! From a scenario's cues to what a character is asked to do.

use glam::{DVec2, DVec3};

use crate::authoring::library;
use crate::formats::{Cue, Verb};
use crate::input::{Action, Handling, Intent};
use crate::math::wrap;
use crate::rig;

pub(super) fn steered(intent: Intent, cue: &Cue) -> Intent {
    Intent {
        stick: cue.stick.map_or(intent.stick, |stick| DVec2::from(stick).as_vec2()),
        look: cue.look.map_or(intent.look, |look| wrap(look as f32)),
        pitch: cue.pitch.map_or(intent.pitch, |pitch| pitch as f32),
        gait: cue.gait.unwrap_or(intent.gait),
        mode: cue.mode.unwrap_or(intent.mode),
        ..intent
    }
}

pub(super) fn action(verb: &Verb) -> Action {
    let index = |joint| rig::skeleton().find(joint).expect("a cue holds only the skeleton's names");
    let vector = |parts| DVec3::from(parts).as_vec3();
    match *verb {
        Verb::Jump => Action::Jump,
        Verb::Roll => Action::Roll,
        Verb::Equip => Action::Equip,
        Verb::Unequip => Action::Unequip,
        Verb::Attack => Action::Attack,
        Verb::LongAttack => Action::LongAttack,
        Verb::Kick => Action::Kick,
        Verb::Dodge => Action::Dodge,
        Verb::Gesture { name } => {
            Action::Gesture(library().gestures.iter().position(|clip| clip.name == name).expect("a checked name"))
        }
        Verb::Drop { height } => Action::Drop { height: height as f32 },
        Verb::Shove { joint, impulse } => Action::Shove { joint: index(joint), impulse: vector(impulse) },
        Verb::Throw { from, velocity, mass } => {
            Action::Throw { from: vector(from), velocity: vector(velocity), mass: mass as f32 }
        }
        Verb::Grab { joint } => Action::Grab { joint: index(joint) },
        Verb::Drag { to } => Action::Drag { to: vector(to) },
        Verb::Release => Action::Release,
        Verb::PickUp { item, slot } => Action::Handle(Handling::PickUp { item, slot }),
        Verb::PutDown { item, to } => Action::Handle(Handling::PutDown { item, to: DVec3::from(to).as_vec3() }),
        Verb::Drink { item } => Action::Handle(Handling::Drink { item }),
        Verb::Goal { to } => Action::Goal { to: to.map(vector) },
        Verb::MoveBox { index, to } => Action::MoveBox { index: index as usize, to: vector(to) },
    }
}
