//! The picture of the run, with its twin as a ghost or beside it.

use glam::UVec2;
use wasm_bindgen::prelude::*;

use super::Painter;
use crate::formats::Overlay;
use crate::nodes::ChainView;
use crate::render::{CreatureView, Extras, Figure, Frame, foe_figures, shields_and_items, weapon};
use crate::replay::{Playback, Recording};
use crate::rig;
use crate::web::sandbox::Sandbox;

#[wasm_bindgen]
impl Painter {
    /// The second step of a picture: sends the crowd's poses to the GPU.
    pub fn pack(&mut self, sandbox: &Sandbox) {
        self.crowd.pack(sandbox.playback.crowd(), &sandbox.cameras.run, self.viewport(sandbox), self.quality);
        self.renderer.load_crowd(&self.crowd);
    }

    /// The last step.
    pub fn draw(&mut self, sandbox: &Sandbox) -> Option<String> {
        self.exhibit = None;
        let drawn = self.draw_half(sandbox, sandbox.playback.run(), 0);
        let drawn = drawn.and_then(|()| {
            sandbox.cameras.beside(&sandbox.playback).map_or(Ok(()), |twin| self.draw_half(sandbox, twin, 1))
        });
        self.tally = self.renderer.finish();
        drawn.err()
    }
}

impl Painter {
    fn viewport(&self, sandbox: &Sandbox) -> UVec2 {
        if sandbox.cameras.beside(&sandbox.playback).is_some() {
            self.size.with_x(self.size.x.div_ceil(2))
        } else {
            self.size
        }
    }

    /// `half` is 0 for the run, which may have the whole canvas, and 1 for a twin beside it.
    fn draw_half(&mut self, sandbox: &Sandbox, recording: &Recording, half: usize) -> Result<(), String> {
        let (playback, simulation, viewport) = (&sandbox.playback, recording.simulation(), self.viewport(sandbox));
        let (shown, foes) = (playback.shown(recording), playback.shown_foes(recording));
        let twin = sandbox.cameras.ghost(playback);
        let creature = creature_view(playback, recording, twin, shown.blend);
        let physics = simulation.physics_view(shown.joints[rig::HIPS].w_axis.truncate(), shown.blend);

        self.props.clear();
        if let Some(view) = &creature {
            view.add_to(&mut self.props, self.theme);
        } else {
            let carrier =
                |joint| simulation.retargeter().map_or(shown.joints[joint], |it| it.carrier(&shown.joints, joint));
            weapon(&mut self.props, shown.readout.sword, carrier);
            foes.iter().for_each(|foe| weapon(&mut self.props, foe.readout.sword, |joint| foe.joints[joint]));
        }
        shields_and_items(&mut self.props, simulation.fight(), shown.blend, &self.overlays);

        // There is one ghost. The node that is chosen in the graph editor has the first claim to it, and then a twin.
        let chosen = sandbox.chosen.as_ref().filter(|_| half == 0).and_then(|chosen| chosen.joints(simulation, &shown));
        let (twin, bare) = (twin.filter(|_| chosen.is_none()).map(|twin| playback.shown(twin)), ChainView::default());
        let ghost = match (&twin, &physics.target) {
            _ if creature.is_some() => None,
            _ if chosen.is_some() => chosen.as_ref().map(|joints| (joints, &bare, None)),
            (Some(twin), _) => Some((&twin.joints, &twin.readout.chains, self.worn[1].as_ref())),
            (None, Some(joints)) if self.overlays.contains(&Overlay::Target) => Some((joints, &bare, None)),
            _ => None,
        };
        let matching = self.overlays.contains(&Overlay::Matching).then(|| simulation.matching()).flatten();
        let frame = Frame {
            matching: matching.as_ref(),
            joints: &shown.joints,
            readout: shown.readout,
            physics: &physics,
            fight: Some(simulation.fight()),
            creature: creature.as_ref(),
            blocks: creature.as_ref().map_or(simulation.world().blocks(), |view| &view.blocks),
            markings: simulation.world().markings(),
            marks: simulation.marks(),
            time: simulation.time(),
            overlays: &self.overlays,
            theme: self.theme,
            camera: [&sandbox.cameras.run, &sandbox.cameras.twin][half],
            viewport,
            quality: self.quality,
        };
        let extras = Extras {
            worn: self.worn[half].as_ref(),
            ghost: ghost.map(|(joints, chains, worn)| Figure {
                joints,
                chains,
                fists: twin.as_ref().map_or([0.0; 2], |twin| twin.readout.fists),
                tint: None,
                worn,
            }),
            others: &foe_figures(simulation.fight().foes(), &foes),
            crowd: (half == 0).then_some(&self.crowd),
            props: &self.props,
        };
        let is_on_the_right =
            sandbox.cameras.beside(&sandbox.playback).is_some() && (half == 1) != sandbox.cameras.twin_leads;
        self.renderer.draw(&frame, &extras, u32::from(is_on_the_right) * (self.size.x / 2))
    }
}

fn creature_view<'a>(
    playback: &Playback,
    recording: &'a Recording,
    ghost: Option<&Recording>,
    blend: f32,
) -> Option<CreatureView<'a>> {
    let (figure, ghost) = (playback.shown_creature(recording)?, ghost.and_then(|twin| playback.shown_creature(twin)));
    Some(CreatureView::new(recording.simulation().creature()?, figure, ghost, blend))
}
