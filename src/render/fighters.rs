//! What a fight adds to a picture: the foes, and everyone's weapons.

use super::{Figure, Props, sword};
use crate::sim::{Actor, Mind, Shown};

const DUMMY: u32 = 0xcdb07c;

pub fn foe_figures<'a>(foes: &[Actor], shown: &'a [Shown]) -> Vec<Figure<'a>> {
    let figure = |(foe, shown): (&Actor, &'a Shown)| {
        let tint = match foe.mind {
            Mind::Player | Mind::Dummy(_) => DUMMY,
        };
        Figure { joints: &shown.joints, chains: &shown.readout.chains, tint }
    };
    foes.iter().zip(shown).map(figure).collect()
}

pub fn weapons<'a>(props: &mut Props, bodies: impl Iterator<Item = &'a Shown>) {
    for body in bodies {
        if let Some((joint, socket)) = body.readout.sword {
            sword::build(props, body.joints[joint], socket);
        }
    }
}
