//! The bodies between two ticks, as they are drawn.

use glam::{Mat4, Vec3};

use super::Simulation;
use crate::character::{Character, Readout};
use crate::creature::Figure;
use crate::formats::Clock;
use crate::nodes::{ChainView, ChainsNode};
use crate::rig;

/// A body between two ticks.
pub struct Shown {
    pub joints: [Mat4; rig::JOINTS],
    /// The later tick's, moved to stay with the joints.
    pub readout: Readout,
    /// How far it is from the tick before the last (0) to the last (1).
    pub blend: f32,
}

impl Shown {
    /// The creature has no joints, so these are points along its trunk, for a camera to follow and keep in sight.
    pub(crate) fn along(figure: &Figure, blend: f32) -> Self {
        let point = |joint: usize| {
            if joint == rig::HIPS { figure.centre() } else { figure.spine[joint % figure.spine.len()].centre }
        };
        let readout = Readout { position: figure.centre(), ..Readout::default() };
        Self { joints: std::array::from_fn(|joint| Mat4::from_translation(point(joint))), readout, blend }
    }
}

/// Where everyone was on one tick.
#[derive(Clone)]
pub(crate) struct Placed {
    pub clock: Clock,
    pub player: Body,
    pub foes: Vec<Body>,
    pub creature: Option<Box<Figure>>,
}

#[derive(Clone)]
pub(crate) struct Body {
    joints: [Mat4; rig::JOINTS],
    capsule: Vec3,
    chains: ChainView,
}

impl Placed {
    pub fn of(simulation: &Simulation) -> Self {
        let foes = simulation.fight().foes().iter().map(|foe| Body::of(&foe.character, simulation)).collect();
        let creature = simulation.creature().map(|creature| creature.walker.figure.into());
        let player = Body { joints: simulation.shown_joints(), ..Body::of(simulation.player(), simulation) };
        Self { clock: simulation.clock(), player, foes, creature }
    }

    /// The player, or whoever is worn in its place, `blend` of the way from here to where it is now.
    pub fn shown_player(&self, simulation: &Simulation, blend: f32) -> Shown {
        let mut shown = self.player.toward(simulation.player(), simulation, blend);
        // What is worn changes at once, even while paused. The hair and the cape fit only the plain mannequin.
        let (chains, plain) = (simulation.params().chains, simulation.retargeter().is_none());
        let plain = plain && simulation.player().graph().has::<ChainsNode>();
        (shown.readout.chains.ponytail, shown.readout.chains.cape) = (chains.ponytail && plain, chains.cape && plain);
        if let Some(retargeter) = simulation.retargeter() {
            shown.joints = between(&self.player.joints, &simulation.shown_joints(), blend);
            retargeter.stretch(&mut shown.joints);
        }
        shown
    }
}

impl Body {
    fn of(character: &Character, simulation: &Simulation) -> Self {
        let (joints, readout) =
            (std::array::from_fn(|joint| character.world_pose().matrix(joint)), character.readout(simulation.clips()));
        Self { joints, capsule: readout.position, chains: readout.chains }
    }

    /// The character, `blend` of the way from here to where it is now.
    pub fn toward(&self, character: &Character, simulation: &Simulation, blend: f32) -> Shown {
        let now = Self::of(character, simulation);
        let joints = between(&self.joints, &now.joints, blend);
        let (position, chains) = (self.capsule.lerp(now.capsule, blend), now.chains.since(&self.chains, blend));
        Shown { joints, blend, readout: Readout { position, chains, ..character.readout(simulation.clips()) } }
    }
}

fn between(before: &[Mat4; rig::JOINTS], now: &[Mat4; rig::JOINTS], blend: f32) -> [Mat4; rig::JOINTS] {
    std::array::from_fn(|joint| {
        let (_, from_rotation, from) = before[joint].to_scale_rotation_translation();
        let (_, to_rotation, to) = now[joint].to_scale_rotation_translation();
        let rotation = from_rotation.normalize().lerp(to_rotation.normalize(), blend);
        Mat4::from_rotation_translation(rotation, from.lerp(to, blend))
    })
}
