//! Hit detection, three ways: a trace at an event, one cast a frame, and a sweep between resampled poses.

use glam::{Quat, Vec3};
use rapier3d::math::Pose as Placement;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::parry::query::details::cast_shapes_support_map_support_map as cast_shapes;
use rapier3d::parry::shape::{Ball, Cuboid, SupportMap};

use crate::gameplay::{Controller, Move, MoveKind};
use crate::math::{Transform, acos, forward, lerp};
use crate::rig::grip::BLADE;
use crate::rig::{CHEST, grip};
use crate::trace::Signal;
use crate::world::{Tick, World};
use anim::Pose;

/// Half of the size of each of the three boxes along the blade, in metres.
const BOX: Vec3 = Vec3::new(0.015, 0.03, (BLADE[1] - BLADE[0]) / 6.0);
/// The blade is looked at this often, in seconds, to find where it has turned by the resampling step.
const FINEST: f32 = 0.002;
/// A block lower than this above the feet is ground, and stops no swing.
const LOWEST_WALL: f32 = 0.6;

/// Where a cast first touched something.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// In the attack's clip, in seconds.
    pub time: f32,
    pub point: Vec3,
    /// The way that the weapon was going, 1 long.
    pub direction: Vec3,
    /// The part of the body, if it is one.
    pub joint: usize,
}

/// A shape moved in a straight line without turning, in world space.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub from: Transform,
    pub travel: Vec3,
    /// A box's half size, or with `round`, a sphere's radius in each part.
    pub half_size: Vec3,
    pub round: bool,
    /// The clip's times at its two ends.
    pub times: [f32; 2],
}

impl Cast {
    pub fn against(&self, placement: &Placement, shape: &dyn SupportMap) -> Option<Contact> {
        let (ball, cuboid) = (Ball::new(self.half_size.x), Cuboid::new(self.half_size));
        let own: &dyn SupportMap = if self.round { &ball } else { &cuboid };
        let start = Placement::from_parts(self.from.translation, self.from.rotation);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let approach = start.rotation.inverse() * -self.travel;
        let hit = cast_shapes(&start.inv_mul(placement), approach, own, shape, options)?;
        let point = self.from.point(hit.witness1) + self.travel * hit.time_of_impact;
        let direction = self.travel.normalize_or(Vec3::NEG_Y);
        Some(Contact { time: lerp(self.times[0], self.times[1], hit.time_of_impact), point, direction, joint: CHEST })
    }

    /// The first wall in its way, for a character whose feet are at the height `floor`.
    pub fn against_walls(&self, world: &World, floor: f32) -> Option<Contact> {
        let blocks = world.near(self.from.translation, self.travel.length() + self.half_size.length());
        let contacts = blocks.filter_map(|block| self.against(&block.pose(), &Cuboid::new(block.half_size)));
        contacts.filter(|contact| contact.point.y > floor + LOWEST_WALL).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

/// The casts of the latest move. They are kept after it, to be drawn.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    pub casts: Vec<Cast>,
    /// The first of this tick's.
    fresh: usize,
    /// Seconds since the last one.
    pub age: f32,
    /// Where the capsule was on the tick before.
    last_position: Vec3,
}

impl Sweep {
    pub fn this_tick(&self) -> &[Cast] {
        &self.casts[self.fresh..]
    }

    pub fn update(&mut self, capsule: &Controller, scratch: &mut Pose, tick: &mut Tick) {
        if capsule.current_move().is_some_and(|held| held.is_new() && held.kind != MoveKind::Recoil) {
            self.casts.clear();
        }
        (self.fresh, self.age) = (self.casts.len(), self.age + tick.dt);
        let moved = [std::mem::replace(&mut self.last_position, capsule.position), capsule.position];
        let Some(held) = capsule.current_move() else { return };
        let (params, mut swing) = (&tick.params.sweep, Swing { held, moved, scratch });
        let [from, to] = [held.previous_time.max(held.clip.strike[0]), held.time.min(held.clip.strike[1])];
        match held.kind {
            MoveKind::Kick => self.trace(&swing, 1.0, 0.85, 0.15),
            MoveKind::Bash => self.trace(&swing, 1.2, 0.6, 0.3),
            MoveKind::Attack if params.event => self.trace(&swing, 1.25, 1.4, params.event_radius),
            MoveKind::Attack if from < to && params.naive => {
                self.cast_boxes(&mut swing, [held.previous_time, held.time])
            }
            MoveKind::Attack if from < to => self.resample(&mut swing, [from, to], params.step),
            _ => {}
        }
        self.age *= f32::from(self.this_tick().is_empty());
        tick.trace.set(Signal::AttackStriking, held.kind == MoveKind::Attack && from < to);
        tick.trace.set(Signal::SweepCasts, self.this_tick().len() as f32);
    }

    /// One sphere, straight ahead, on the tick that crosses the clip's event. Testing for equality would never fire.
    fn trace(&mut self, swing: &Swing, height: f32, length: f32, radius: f32) {
        let event = swing.held.clip.event;
        if swing.held.crossed(event) {
            let from =
                Transform { rotation: Quat::IDENTITY, translation: swing.root(event).translation + Vec3::Y * height };
            let travel = forward(swing.held.yaw(event)) * length;
            self.casts.push(Cast {
                from,
                travel,
                half_size: Vec3::splat(radius.max(0.002)),
                round: true,
                times: [event; 2],
            });
        }
    }

    /// Samples the clip again between this tick and the last, so that no cast spans more than `step` degrees.
    fn resample(&mut self, swing: &mut Swing, [from, to]: [f32; 2], step: f32) {
        let (mut start, mut began_along) = (from, swing.sword(from).rotation * Vec3::Z);
        let looks = ((to - from) / FINEST).ceil();
        let time = |look: f32| lerp(from, to, look / looks);
        for look in (1..looks as u32).map(|look| look as f32) {
            if acos(began_along.dot(swing.sword(time(look + 1.0)).rotation * Vec3::Z)) > step {
                self.cast_boxes(swing, [start, time(look)]);
                (start, began_along) = (time(look), swing.sword(time(look)).rotation * Vec3::Z);
            }
        }
        self.cast_boxes(swing, [start, to]);
    }

    /// A cast cannot turn, so each box slides along the chord of its arc.
    fn cast_boxes(&mut self, swing: &mut Swing, times: [f32; 2]) {
        let [before, after] = times.map(|time| swing.sword(time));
        for third in [1.0, 3.0, 5.0] {
            let centre = Vec3::Z * (BLADE[0] + third * BOX.z);
            let from = Transform { translation: before.point(centre), ..before };
            self.casts.push(Cast {
                from,
                travel: after.point(centre) - from.translation,
                half_size: BOX,
                round: false,
                times,
            });
        }
    }
}

/// One tick of a move, which can be asked about any moment within it.
struct Swing<'a> {
    held: &'a Move,
    /// The capsule before and after the tick.
    moved: [Vec3; 2],
    scratch: &'a mut Pose,
}

impl Swing<'_> {
    fn root(&self, time: f32) -> Transform {
        let (held, [before, after]) = (self.held, self.moved);
        let share = (time - held.previous_time) / (held.time - held.previous_time);
        // The move's own path bends within a long tick. Whatever a wall took from it is spread evenly.
        let own = |time: f32| held.travelled(time) - held.travelled(held.previous_time);
        Transform::upright(before + own(time) + (after - before - own(held.time)) * share, held.yaw(time))
    }

    fn sword(&mut self, time: f32) -> Transform {
        self.held.clip.motion.clip.sample(time, self.scratch);
        self.root(time) * grip::held(self.scratch)
    }
}
