//! What the page reads of the creature, and what the pointer and the arrow keys do to it.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::cameras::Spot;
use super::sandbox::Sandbox;
use crate::creature::{Creature, Kind};
use crate::math::{forward, right};
use crate::render::Sight;

/// A click on the sky or the far distance sets no goal.
const FURTHEST_GOAL: f32 = 60.0;
/// A drag pulls toward a point at most this many metres from what it holds.
const LONGEST_PULL: f32 = 5.0;

/// Something that the learner can move.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Handle {
    Goal,
    Body,
    Box { index: usize },
}

#[derive(Serialize, Tsify)]
pub struct CreatureStatus {
    activity: &'static str,
    /// Why it has stopped short, if it has.
    why: Option<String>,
    limbs: Vec<LimbStatus>,
}

#[derive(Serialize, Tsify)]
pub struct LimbStatus {
    doing: &'static str,
    /// As a percentage of the limb's length.
    reach: f32,
    /// Metres from the rest point, along the surface.
    strayed: f32,
}

impl CreatureStatus {
    pub(super) fn of(creature: &Creature) -> Self {
        let (walker, around) = (&creature.walker, creature.course.surroundings());
        let limbs = walker.limbs.iter().map(|limb| LimbStatus {
            doing: match limb.step {
                Some(step) if step.to.solid.is_none() => "reaching",
                Some(_) => "stepping",
                None if limb.foothold.brace => "bracing",
                None => "planted",
            },
            reach: 100.0 * limb.extension(walker.figure.limb_length),
            strayed: limb.foothold.distance_along(limb.rest, walker.body.up(), around),
        });
        Self {
            activity: creature.activity(),
            why: walker.pilot.halt.map(|halt| halt.explain()),
            limbs: limbs.collect(),
        }
    }
}

/// The body or the box at a spot, if either is there.
#[wasm_bindgen]
pub fn handle_at(sandbox: &Sandbox, spot: Spot) -> Result<Option<Ts<Handle>>, JsError> {
    let handle = sight_of_creature(sandbox, spot).and_then(|(sight, creature)| {
        // Fatter than the body, because it is a moving target.
        let is_near = |point: Vec3| (point - sight.eye).reject_from_normalized(sight.direction).length() < 0.28;
        if creature.walker.figure.spine.iter().any(|ball| is_near(ball.centre)) {
            return Some(Handle::Body);
        }
        let (solid, _) = seen(sight, creature)?;
        Some(Handle::Box { index: creature.course.crates().iter().position(|&(each, _)| each == solid)? })
    });
    Ok(handle.map(|handle| handle.into_ts()).transpose()?)
}

/// Moves a handle to a spot: a goal onto what is seen there, and the body or a box along its own surface.
#[wasm_bindgen]
pub fn move_handle_to(sandbox: &mut Sandbox, handle: Ts<Handle>, spot: Spot) -> Result<(), JsError> {
    let handle = handle.to_rust()?;
    let to = sight_of_creature(sandbox, spot).and_then(|(sight, creature)| {
        let (from, up) = match handle {
            Handle::Goal => return Some(seen(sight, creature)?.1),
            Handle::Body => (creature.walker.body.position, creature.walker.body.up()),
            Handle::Box { index } => (creature.course.solids()[creature.course.crates().get(index)?.0].centre, Vec3::Y),
        };
        let distance = (from - sight.eye).dot(up) / sight.direction.dot(up);
        // Above the horizon, the line of sight never meets the surface.
        let point = sight.at(if distance > 0.0 { distance.min(FURTHEST_GOAL) } else { FURTHEST_GOAL });
        Some(from + (point - from).reject_from_normalized(up).clamp_length_max(LONGEST_PULL))
    });
    to.into_iter().for_each(|to| place(sandbox, handle, to));
    Ok(())
}

/// Moves a handle by so many metres to the right in the picture, and away from the viewer.
#[wasm_bindgen]
pub fn nudge_handle(sandbox: &mut Sandbox, handle: Ts<Handle>, across: f32, away: f32) -> Result<(), JsError> {
    let (handle, yaw) = (handle.to_rust()?, sandbox.cameras.yaw());
    let by = right(yaw) * across + forward(yaw) * away;
    let to = sandbox.simulation().creature().and_then(|creature| {
        let (walker, around) = (&creature.walker, creature.course.surroundings());
        match handle {
            Handle::Goal => {
                let moved = creature.chosen_goal().unwrap_or(walker.body.floor()) + by;
                Some(around.trace(moved.with_y(FURTHEST_GOAL), Vec3::NEG_Y, f32::MAX)?.point)
            }
            Handle::Body => Some(walker.dragged.unwrap_or(walker.body.position) + walker.body.tilt() * by),
            Handle::Box { index } => Some(creature.course.crates().get(index)?.1 + by),
        }
    });
    to.into_iter().for_each(|to| place(sandbox, handle, to));
    Ok(())
}

#[wasm_bindgen]
pub fn walk_course(sandbox: &mut Sandbox) {
    sandbox.playback.edit(|simulation| simulation.set_goal(None));
}

fn sight_of_creature(sandbox: &Sandbox, spot: Spot) -> Option<(Sight, &Creature)> {
    let (camera, recording, Spot { at, size }) = sandbox.half_with(spot);
    Sight::new(camera, at, size).zip(recording.simulation().creature())
}

fn place(sandbox: &mut Sandbox, handle: Handle, to: Vec3) {
    sandbox.playback.edit(|simulation| match handle {
        Handle::Goal => simulation.set_goal(Some(to)),
        Handle::Body => simulation.drag_creature(to),
        Handle::Box { index } => simulation.move_box(index, to),
    });
}

/// The first solid on a line of sight that is not glass, and the point of it.
fn seen(sight: Sight, creature: &Creature) -> Option<(usize, Vec3)> {
    let opaque = creature.course.surroundings().without(Kind::Pane);
    opaque.trace(sight.eye, sight.direction, FURTHEST_GOAL).map(|hit| (hit.solid, hit.point))
}
