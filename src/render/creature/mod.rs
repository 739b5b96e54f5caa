//! The creature and its course, as blocks and props.

mod model;

use glam::Vec3;
use model::Hide;

use super::Theme;
use super::props::{Finish, Props};
use crate::creature::{Creature, Figure, Kind, Solid};
use crate::world::Block;

const PANE_OPACITY: f32 = 0.2;

/// The creature's scene between two ticks.
pub struct CreatureView<'a> {
    /// On the later tick, for the overlays.
    pub creature: &'a Creature,
    pub figure: Figure,
    pub ghost: Option<Figure>,
    /// The solids that cast shadows, and those that are glass so that the creature can be watched inside.
    pub blocks: Vec<Block>,
    pub panes: Vec<Block>,
}

impl<'a> CreatureView<'a> {
    /// `blend` is how far the picture is from the tick before the last (0) to the last (1).
    pub fn new(creature: &'a Creature, figure: Figure, ghost: Option<Figure>, blend: f32) -> Self {
        let block = |&Solid { centre, half_size, rotation, moved, .. }: &Solid| {
            Block::new(centre - moved * (1.0 - blend), half_size, rotation)
        };
        let all = |kinds: &[Kind]| -> Vec<Block> {
            creature.course.solids().iter().filter(|solid| kinds.contains(&solid.kind)).map(block).collect()
        };
        Self { creature, figure, ghost, blocks: all(&[Kind::Block, Kind::Crate]), panes: all(&[Kind::Pane]) }
    }

    /// Each with its opacity, and furthest first, so that each shows through the next.
    pub fn panes_from(&self, eye: Vec3) -> impl Iterator<Item = (&Block, f32)> {
        let distance =
            |pane: &Block| eye.distance(eye.clamp(pane.centre - pane.half_size, pane.centre + pane.half_size));
        let mut panes: Vec<_> = self.panes.iter().collect();
        panes.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        panes.into_iter().map(|pane| (pane, PANE_OPACITY))
    }

    pub fn add_to(&self, props: &mut Props, theme: Theme) {
        let finish = |colour, gloss| Finish { colour, gloss };
        let shell = finish(if theme == Theme::Light { 0x2a2433 } else { 0x5a4f6b }, 0.8);
        let hide =
            Hide { shell, flesh: finish(0xa3283a, 0.55), bone: finish(0xe6dcc4, 0.35), eye: finish(0x07060a, 1.0) };
        model::build(props, &self.figure, hide);
        for bar in self.creature.course.solids().iter().filter(|solid| solid.kind == Kind::Bar) {
            let (half, radius) = (bar.rotation * bar.half_size, bar.radius);
            let profile = [(0.0, 0.0), (0.0, radius), (0.02, radius), (0.98, radius), (1.0, radius), (1.0, 0.0)];
            model::turn(props, bar.centre - half, bar.centre + half, &profile, 8, finish(0x3f8fa8, 0.6));
        }
    }
}
