//! A wooden shield that chips, collapses and bursts.

mod debris;
pub mod pattern;

use debris::{Debris, Launch};
use glam::{Vec2, Vec3, Vec3Swizzles};
pub use pattern::RADIUS;
use pattern::{PIECES, nearest, pieces, polar};

use crate::math::Transform;
use crate::params::ShieldParams;
use crate::physics::between;
use crate::trace::{Breakage, Event};
use crate::world::Tick;

/// A hit this near to the middle, in metres, has no side of its own.
const DEAD_CENTRE: f32 = 0.03;
/// How fast a piece tumbles, in rad/s for each m/s at which it is thrown.
const TUMBLE: f32 = 5.0;

/// Where a blow landed and where it counted, on the disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub landed: Vec2,
    pub counted: Vec2,
}

#[derive(Clone)]
pub struct Shield {
    /// For each piece still in place, the share of its strength that it has lost.
    wear: [Option<f32>; PIECES],
    hits: u32,
    last_hit: Option<Hit>,
    /// In world space, at the last two ticks.
    places: [Transform; 2],
    velocity: Vec3,
    debris: Debris,
}

/// What the viewer draws of a shield.
#[derive(Clone, Copy, Debug)]
pub struct ShieldView {
    pub place: Transform,
    pub wear: [Option<f32>; PIECES],
    /// The world place and scale of each loose piece.
    pub loose: [Option<(Transform, f32)>; PIECES],
    pub last_hit: Option<Hit>,
}

impl Shield {
    /// A whole one, at a place in the world.
    pub fn new(place: Transform) -> Self {
        let (wear, debris) = ([Some(0.0); PIECES], Debris::default());
        Self { wear, hits: 0, last_hit: None, places: [place; 2], velocity: Vec3::ZERO, debris }
    }

    /// Moves the shield to where its owner holds it, and lets its debris fall.
    pub fn update(&mut self, place: Transform, velocity: Vec3, tick: &Tick) {
        self.places = [self.places[1], place];
        self.velocity = velocity;
        self.debris.update(tick);
    }

    pub fn place(&self) -> Transform {
        self.places[1]
    }

    pub fn blocks(&self) -> bool {
        self.pieces_left() > 0
    }

    pub fn pieces_left(&self) -> usize {
        self.attached().count()
    }

    pub fn last_hit(&self) -> Option<Hit> {
        self.last_hit
    }

    /// The rigid bodies of its debris.
    pub fn bodies(&self) -> usize {
        self.debris.bodies()
    }

    /// Takes a blade at `point` that moves along `swing`, both in world space. Only a shield that blocks is struck.
    pub fn strike(&mut self, point: Vec3, swing: Vec3, damage: f32, params: &ShieldParams) -> Event {
        let (landed, swing) = self.on_disc(point, swing);
        let counted = if params.redirect { redirect(landed, swing.xy(), params.redirect_to) } else { landed };
        (self.hits, self.last_hit) = (self.hits + 1, Some(Hit { landed, counted }));
        if self.hits >= params.hits {
            return self.break_up(Breakage::Hits, swing, params.burst_speed);
        }
        let Some(struck) = self.piece_at(counted, params) else { return Event::ShieldChip { pieces: 0 } };
        self.wear[struck] = Some(1.0);
        self.spread(struck, damage * params.spread, params);
        if self.attached().any(|piece| pieces()[piece].is_support && self.is_spent(piece)) {
            // Nothing throws the pieces: they have only lost what held them.
            return self.break_up(Breakage::Support, swing, 0.3 * params.burst_speed);
        }
        Event::ShieldChip { pieces: self.shed(swing, 0.8 * params.burst_speed) }
    }

    /// Flies apart under a kick at `point` along `push`, both in world space.
    pub fn burst(&mut self, point: Vec3, push: Vec3, params: &ShieldParams) -> Event {
        let (landed, push) = self.on_disc(point, push);
        self.last_hit = Some(Hit { landed, counted: landed });
        self.break_up(Breakage::Kick, push, params.burst_speed)
    }

    /// A blade first touches the rim, but cuts right across. This is where that line passes nearest to the middle.
    pub fn middle_of_cut(&self, point: Vec3, swing: Vec3) -> Vec3 {
        let (touched, swing) = self.on_disc(point, swing);
        // A thrust hardly moves across the face, and so stays where it touched.
        let across = if swing.xy().length() > 0.3 { swing.xy().normalize() } else { Vec2::ZERO };
        self.place().point((touched - across * touched.dot(across)).extend(0.0))
    }

    /// `blend` of the way from the tick before the last to the last.
    pub fn shown(&self, blend: f32) -> ShieldView {
        let mut loose = [None; PIECES];
        self.debris.shown(blend).for_each(|(piece, place, scale)| loose[piece] = Some((place, scale)));
        let place = between(self.places[0], self.places[1], blend);
        ShieldView { place, wear: self.wear, loose, last_hit: self.last_hit }
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        self.wear.iter().map(|wear| wear.unwrap_or(-1.0)).chain([self.hits as f32]).for_each(&mut *visit);
        self.debris.hidden_state(visit);
    }

    /// A world point as a place on the disc, and a world vector as a direction in shield space.
    fn on_disc(&self, point: Vec3, along: Vec3) -> (Vec2, Vec3) {
        let to_shield = self.place().inverse();
        (to_shield.point(point).xy().clamp_length_max(RADIUS), (to_shield.rotation * along).normalize_or_zero())
    }

    fn attached(&self) -> impl Iterator<Item = usize> {
        (0..PIECES).filter(|&piece| self.wear[piece].is_some())
    }

    fn is_spent(&self, piece: usize) -> bool {
        self.wear[piece].is_some_and(|wear| wear >= 1.0)
    }

    /// A hit on a gap takes the nearest piece. With redirection that is one on the rim, for as long as any is left.
    fn piece_at(&self, point: Vec2, params: &ShieldParams) -> Option<usize> {
        let there = nearest(point, 0..PIECES).filter(|&piece| self.wear[piece].is_some());
        let rim = self.attached().filter(|&piece| params.redirect && !pieces()[piece].is_support);
        there.or(nearest(point, rim)).or(nearest(point, self.attached()))
    }

    /// Gives each of a piece's neighbours this much damage.
    fn spread(&mut self, from: usize, damage: f32, params: &ShieldParams) {
        for &neighbour in &pieces()[from].neighbours {
            let piece = &pieces()[neighbour];
            let most = if piece.is_support && params.safe_supports { 0.99 } else { 1.0 };
            if let Some(wear) = &mut self.wear[neighbour] {
                *wear = (*wear + damage / (params.strength * piece.size())).min(most);
            }
        }
    }

    fn break_up(&mut self, why: Breakage, along: Vec3, speed: f32) -> Event {
        self.wear.iter_mut().flatten().for_each(|wear| *wear = 1.0);
        Event::ShieldBreak { why, pieces: self.shed(along, speed) }
    }

    /// Throws off every spent piece: outward, and a little `along` the blow in shield space. Returns how many.
    fn shed(&mut self, along: Vec3, speed: f32) -> u32 {
        let (place, before) = (self.place(), self.pieces_left());
        for (index, piece) in pieces().iter().enumerate() {
            if !self.is_spent(index) {
                continue;
            }
            // The golden angle gives each piece a different twist, with no random numbers to keep.
            let twist = polar(137.5 * index as f32, 1.0);
            let outward = (piece.centre / RADIUS).extend(0.0);
            // The owner stands behind the shield, so the pieces rebound off the arm and never fly through the body.
            let thrown = outward * (0.9 + 0.25 * twist.x) + 0.35 * along.with_z(0.0) + Vec3::Z * (0.35 + 0.2 * twist.y);
            let spin = (Vec3::Z.cross(outward) + 0.7 * twist.extend(twist.x)) * TUMBLE * speed;
            let velocity = self.velocity + (place.rotation * thrown + Vec3::Y * 0.45) * speed;
            self.debris.add(index, Launch { place: place * piece.frame, velocity, spin: place.rotation * spin });
            self.wear[index] = None;
        }
        (before - self.pieces_left()) as u32
    }
}

/// Moves a hit out to `share` of the radius, on its own side of the middle. From dead centre it follows the swing.
fn redirect(landed: Vec2, swing: Vec2, share: f32) -> Vec2 {
    let side = if landed.length() > DEAD_CENTRE { landed } else { swing };
    let least = share * RADIUS;
    if landed.length() >= least { landed } else { side.normalize_or(Vec2::Y) * least }
}

#[cfg(test)]
mod tests;
