//! One update of the creature: feel the space, move the body, step, and solve the limbs.

use glam::{Vec2, Vec3};

use super::Moment;
use super::body::{Body, Support};
use super::figure::{Figure, MAX_LIMBS};
use super::gait::{spare_braces, start_steps};
use super::limb::{Limb, Solved};
use super::pilot::{Halt, Pilot};
use super::space::Space;
use super::spine::Spine;
use super::surroundings::Surroundings;
use crate::math::{damp, ease, lerp, ramp};
use crate::params::Params;

/// The fastest that a hand drags the body, in m/s.
const DRAG_SPEED: f32 = 2.5;
/// Limbs and solids move the body no faster than this, in m/s. A foot that needs more lets go.
const FASTEST_TUG: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Walker {
    pub body: Body,
    pub limbs: Vec<Limb>,
    pub pilot: Pilot,
    pub space: Space,
    pub figure: Figure,
    /// Where the learner is pulling the body to.
    pub dragged: Option<Vec3>,
    /// The limbs' length, which eases toward its slider.
    length: f32,
    held_up: f32,
    spine: Spine,
    seed: u32,
}

impl Walker {
    pub fn new(ground: Vec3, seed: u32, params: &Params, around: Surroundings) -> Self {
        let length = params.creature.limb_length;
        let body = Body::standing_on(ground, params.creature.height.min(0.6 * length));
        let mut walker = Self {
            body,
            limbs: Vec::new(),
            pilot: Pilot::default(),
            space: Space::feel(&body, Vec3::Z, params, around),
            figure: Figure::default(),
            dragged: None,
            length,
            held_up: 0.0,
            spine: Spine::new(seed),
            seed,
        };
        walker.grow_limbs(&walker.moment(Vec3::ZERO, params, around, 0.0));
        walker.pose(Vec3::Z, around, 1.0);
        walker
    }

    pub fn update(&mut self, params: &Params, around: Surroundings, dt: f32) {
        self.length += (params.creature.limb_length - self.length).clamp(-0.5 * dt, 0.5 * dt);
        let around = around.around(self.body.position, self.length + 2.2);
        let wish = self.pilot.wish(&self.body, around);
        let way = wish.normalize_or(self.body.frame().rotation * Vec3::Z);
        self.space = Space::feel(&self.body, way, params, around);
        let trying = self.dragged.is_none() && (wish == Vec3::ZERO || wish.length() * params.creature.speed > 0.12);
        self.pilot.watch(&self.body, &self.space, trying.then_some(wish), self.hindrance(params), dt);
        let wish = if self.pilot.halt.is_some() { Vec3::ZERO } else { wish };

        let now = self.moment(wish, params, around, dt);
        self.grow_limbs(&now);
        let moved = self.moved_body(wish, &now);
        start_steps(&mut self.limbs, &self.body, &now);
        let now = Moment { spare_braces: spare_braces(&self.limbs), ..now };
        self.limbs.iter_mut().for_each(|limb| limb.swing(&moved, &now));
        self.settle(moved, wish, &now);
        self.pose(self.gaze(way), around, dt);
    }

    fn moment<'a>(&self, wish: Vec3, params: &'a Params, around: Surroundings<'a>, dt: f32) -> Moment<'a> {
        let way = wish.normalize_or_zero();
        // A wall that it only brushes is no obstacle.
        let obstacle = self.space.obstacle.filter(|hit| hit.normal.dot(way) < -0.45);
        let (space, length, held_up) = (self.space, self.length, self.held_up);
        let spare_braces = if self.limbs.is_empty() { 0 } else { spare_braces(&self.limbs) };
        Moment { params, around, space, way, obstacle, length, held_up, spare_braces, dt }
    }

    fn grow_limbs(&mut self, now: &Moment) {
        let count = 2 * now.params.creature.pairs as usize;
        if self.limbs.len() != count {
            let now = Moment { spare_braces: 0, ..*now };
            self.limbs = (0..count).map(|index| Limb::new(index, count, self.seed, &self.body, &now)).collect();
        }
    }

    /// Where the body would like to be after this update.
    fn moved_body(&self, wish: Vec3, now: &Moment) -> Body {
        let (mut body, creature) = (self.body, &now.params.creature);
        let mut height = self.space.height + 0.008 * self.spine.breath();
        if let Some(hand) = self.dragged {
            let pull = (hand - body.position).reject_from_normalized(body.up());
            let velocity = (5.0 * pull).clamp_length_max(DRAG_SPEED);
            body.travel(velocity * self.pace(velocity.normalize_or_zero(), now), None, 0.0, now.dt);
            height = (hand - body.floor()).dot(body.up()).clamp(0.2, 0.75 * self.length);
        } else {
            let (way, rotation) = (wish.try_normalize(), body.frame().rotation);
            let pace = way.map_or(1.0, |way| self.pace(way, now));
            // It turns before it sets off, and keeps to the middle between two walls.
            let facing = way.map_or(0.0, |way| lerp(0.1, 1.0, ramp(0.2, 0.9, way.dot(rotation * Vec3::Z))));
            let [left, right] = self.space.sides.map(|side| (0.62 * self.length - side).max(0.0));
            let centring =
                rotation * Vec3::X * 3.0 * (right - left) * f32::from(self.space.width.is_some() || way.is_some());
            body.travel((wish * creature.speed * facing + centring) * pace, way, pace.max(0.4), now.dt);
        }
        let mut feet = [Support { point: Vec3::ZERO, away: Vec3::ZERO }; MAX_LIMBS];
        let supports = self.limbs.iter().filter_map(|limb| limb.support(&self.body, now.around));
        let count = feet.iter_mut().zip(supports).map(|(slot, support)| *slot = support).count();
        let climbable = now.obstacle.filter(|_| now.params.foothold.sideways && now.params.foothold.down);
        let rear = climbable.map_or(Vec3::ZERO, |wall| wall.normal * 1.2 * ramp(1.05, 0.45, wall.distance));
        body.ride(&feet[..count], height, rear, now);
        let sway: Vec2 = self.limbs.iter().map(|limb| limb.sway(now.params.step.variation)).sum();
        body.sway(sway.clamp_length_max(1.3) * creature.sway, now.dt);
        body
    }

    /// The share of its speed that it can keep: it waits for a trailing foot, and slows before a wall.
    fn pace(&self, way: Vec3, now: &Moment) -> f32 {
        let planted = self.limbs.iter().filter(|limb| limb.step.is_none());
        let trailing = planted.filter(|limb| (limb.pose.foot - limb.pose.hip).dot(way) < 0.0);
        let straightest = trailing.map(|limb| limb.extension(self.length)).fold(0.0, f32::max);
        let ahead = now.around.trace(self.body.position, way, 1.2).map_or(1.2, |hit| hit.distance);
        let lost =
            self.limbs.iter().filter(|limb| if limb.step.is_some() { limb.at_a_loss } else { limb.cramped }).count();
        lerp(1.0, 0.15, ease(0.9, 0.98, straightest)) * ramp(0.42, 1.1, ahead) / (1 + 2 * lost) as f32
    }

    /// Takes as much of the body's move as leaves every limb within reach and outside everything, and the chest no more wedged.
    fn settle(&mut self, mut moved: Body, wish: Vec3, now: &Moment) {
        let mut solved = [Solved::default(); MAX_LIMBS];
        let mut hindered = [false; MAX_LIMBS];
        let (proposed, wedged) = (moved, self.body.wedging(now.around));
        let mut shove = Vec3::ZERO;
        for share in [1.0, 1.0, 0.4, 0.0, 0.0] {
            moved = proposed.since(&self.body, share);
            moved.position += shove;
            moved = self.tethered(moved, now);
            for ((limb, solved), hindered) in self.limbs.iter().zip(&mut solved).zip(&mut hindered) {
                *solved = limb.solve(&moved, now);
                *hindered |= !solved.is_clear(now);
            }
            if solved.iter().all(|solved| solved.is_clear(now)) && moved.wedging(now.around) <= wedged {
                break;
            }
            // A limb that is pressed against something pushes the body away, or else holds it back.
            let pressed = solved.iter().map(|solved| solved.shove).sum::<Vec3>().clamp_length_max(1.2 * now.dt);
            shove = if shove == Vec3::ZERO && share != 0.4 { pressed } else { Vec3::ZERO };
        }
        // What was tugged away is not speed that the feet should lead by.
        let lost = ((moved.position - proposed.position) / now.dt).reject_from_normalized(moved.up());
        moved.velocity += damp(Vec3::ZERO, lost.clamp_length_max(moved.velocity.length()), 0.03, now.dt);
        let slow = ramp(0.4, 0.15, moved.velocity.length() / (wish.length() * now.params.creature.speed).max(1e-3));
        self.held_up = damp(self.held_up, if wish == Vec3::ZERO { 0.0 } else { slow }, 0.2, now.dt);
        self.body = moved;
        for ((limb, solved), hindered) in self.limbs.iter_mut().zip(solved).zip(hindered) {
            let snagged = !solved.is_clear(now) && limb.step.is_some();
            let held = snagged.then(|| limb.solve_in_place(&moved, now)).filter(|held| held.depth < solved.depth);
            limb.adopt(held.unwrap_or(solved), snagged, &moved, now);
            limb.cramped |= hindered;
        }
    }

    /// Planted feet do not give, so the body does.
    fn tethered(&self, mut body: Body, now: &Moment) -> Body {
        let free = body.position;
        for _ in 0..4 {
            for limb in &self.limbs {
                body.position += limb.tug(&body, now);
            }
            body.keep_out(now.around);
        }
        body.position = free + (body.position - free).clamp_length_max(FASTEST_TUG * now.dt);
        body
    }

    /// The likeliest reason, should it turn out to be stuck.
    fn hindrance(&self, params: &Params) -> Halt {
        match self.space.obstacle {
            _ if !params.step.enabled => Halt::OutOfReach,
            Some(obstacle) if obstacle.distance < 0.9 => Halt::Wall,
            _ => Halt::NoFoothold,
        }
    }

    /// It looks where it is going, up a wall that it is coming to, and at a hand that drags it.
    fn gaze(&self, way: Vec3) -> Vec3 {
        let climb = self.space.obstacle.map_or(0.0, |obstacle| ramp(1.6, 0.6, obstacle.distance));
        let to_hand = self.dragged.map_or(Vec3::ZERO, |hand| 3.0 * (hand - self.body.position));
        (way + self.body.up() * climb + to_hand).normalize_or(way)
    }

    fn pose(&mut self, gaze: Vec3, around: Surroundings, dt: f32) {
        let (spine, head) = self.spine.pose(&self.body, gaze, around, dt);
        let limbs = std::array::from_fn(|i| self.limbs.get(i).map(|limb| limb.pose).unwrap_or_default());
        let (rotation, limb_count) = (self.body.chest().rotation, self.limbs.len());
        self.figure = Figure { spine, rotation, head, limbs, limb_count, limb_length: self.length };
    }
}
