//! Thrown balls. They are rigid bodies in a world of their own, because a character has none until it is hit.
//! A ball meets the figure on screen, and what momentum it loses there goes to the character as a shove.

use glam::{Mat4, Vec3};
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::Segment as Line;
use rapier3d::prelude::{CoefficientCombineRule, ColliderBuilder, RigidBody, RigidBodyBuilder, RigidBodyHandle};

use super::body::between;
use super::engine::{FLESH, FRICTION, LOOK_AHEAD, Physics, SCENERY, STEP, TOP_SPEED, groups};
use super::segments::{BODY_MASS, Region, segments};
use super::view::{Capsule, capsules};
use crate::input::Action;
use crate::math::{Transform, ease, planar};
use crate::rig::JOINTS;
use crate::world::Tick;
use anim::WorldPose;

/// A further ball takes the place of the oldest.
const MOST: usize = 6;
/// Seconds that a ball lasts, and the last of them, in which it shrinks away.
const LIFETIME: f32 = 8.0;
const SHRINKING: f32 = 0.4;
/// In kg/m³: a medicine ball of 5 kg is 24 cm across.
const DENSITY: f32 = 700.0;
/// The share of the closing speed that a bounce gives back: off the scene, and off flesh.
const BOUNCE: f32 = 0.45;
const THUD: f32 = 0.08;
/// A touch of fewer N·s than this, as of a ball lying on the body, is not felt.
const LIGHTEST_HIT: f32 = 4.0;
/// A ball that is inside the figure is eased out at this many m/s.
const EASE_OUT: f32 = 0.5;

#[derive(Clone)]
struct Ball {
    handle: RigidBodyHandle,
    radius: f32,
    age: f32,
    /// Before the latest step, and at the last two ticks. The last two are in world space.
    previous: Transform,
    shown: [Transform; 2],
    /// What it has given the character in this tick, and the joint that it touched first.
    given: Option<(usize, Vec3)>,
}

#[derive(Clone)]
struct Flight {
    physics: Physics,
    balls: Vec<Ball>,
    /// The figure's capsules at the last tick, each with its velocity.
    figure: Vec<(Capsule, Vec3)>,
    /// Seconds by which physics has run past the tick, less than one step.
    ahead: f32,
}

/// Holds nothing while there is no ball.
#[derive(Clone, Default)]
pub struct Balls(Option<Box<Flight>>);

impl Balls {
    /// Throws the balls that `actions` ask for, moves them all, and adds a shove to `actions` for each hit on `figure`.
    pub fn update(&mut self, actions: &mut Vec<Action>, figure: &WorldPose, tick: &Tick) {
        for action in actions.iter() {
            if let Action::Throw { from, velocity, mass } = *action {
                self.0.get_or_insert_with(|| Box::new(Flight::new(planar(from)))).throw(from, velocity, mass);
            }
        }
        let Some(flight) = &mut self.0 else { return };
        flight.watch(figure, tick.dt);
        flight.advance(tick);
        let hits = flight.balls.iter_mut().filter_map(|ball| ball.given.take());
        actions.extend(
            hits.filter(|hit| hit.1.length() >= LIGHTEST_HIT).map(|(joint, impulse)| Action::Shove { joint, impulse }),
        );
        while flight.balls.first().is_some_and(|oldest| oldest.age >= LIFETIME) {
            flight.remove_oldest();
        }
        self.0.take_if(|flight| flight.balls.is_empty());
    }

    /// Each ball's place and radius, `blend` of the way from the tick before the last to the last.
    pub fn shown(&self, blend: f32) -> impl Iterator<Item = (Transform, f32)> {
        self.0.iter().flat_map(|flight| &flight.balls).map(move |ball| {
            (between(ball.shown[0], ball.shown[1], blend), ball.radius * ease(0.0, SHRINKING, LIFETIME - ball.age))
        })
    }

    pub fn hidden_state(&self, visit: &mut dyn FnMut(f32)) {
        let bodies =
            self.0.iter().flat_map(|flight| flight.balls.iter().map(|ball| &flight.physics.bodies[ball.handle]));
        let vectors = bodies.flat_map(|body| [body.translation(), body.linvel(), body.angvel()]);
        vectors.flat_map(|vector| vector.to_array()).for_each(visit);
    }
}

impl Flight {
    fn new(origin: Vec3) -> Self {
        Self { physics: Physics::new(origin), balls: Vec::new(), figure: Vec::new(), ahead: 0.0 }
    }

    fn throw(&mut self, from: Vec3, velocity: Vec3, mass: f32) {
        if self.balls.len() == MOST {
            self.remove_oldest();
        }
        let radius = libm::cbrtf(mass / DENSITY * 0.75 / std::f32::consts::PI);
        let from = from.with_y(from.y.max(radius));
        let body = RigidBodyBuilder::dynamic()
            .translation(from - self.physics.origin)
            .linvel(velocity.clamp_length_max(TOP_SPEED));
        // The angular drag stands in for rolling resistance.
        let body = body.angular_damping(2.0).soft_ccd_prediction(LOOK_AHEAD);
        let skin = ColliderBuilder::ball(radius)
            .mass(mass)
            .friction(FRICTION)
            .collision_groups(groups(FLESH, SCENERY | FLESH));
        let (handle, _) =
            self.physics.insert(body, skin.restitution(BOUNCE).restitution_combine_rule(CoefficientCombineRule::Max));
        let previous = place(&self.physics.bodies[handle]);
        self.balls.push(Ball {
            handle,
            radius,
            age: 0.0,
            previous,
            shown: [Transform::upright(from, 0.0); 2],
            given: None,
        });
    }

    fn remove_oldest(&mut self) {
        let oldest = self.balls.remove(0);
        self.physics.remove_body(oldest.handle);
    }

    /// Notes where the figure's capsules are, and how fast they got there.
    fn watch(&mut self, figure: &WorldPose, dt: f32) {
        let joints: [Mat4; JOINTS] = std::array::from_fn(|joint| figure.matrix(joint));
        for (index, capsule) in capsules(&joints).enumerate() {
            match self.figure.get_mut(index) {
                // The limit keeps a teleport from being taken for a swing.
                Some(last) => *last = (capsule, ((capsule.centre() - last.0.centre()) / dt).clamp_length_max(12.0)),
                None => self.figure.push((capsule, Vec3::ZERO)),
            }
        }
    }

    fn advance(&mut self, tick: &Tick) {
        let Self { physics, balls, figure, ahead } = self;
        physics.gravity = Vec3::NEG_Y * tick.params.jump.gravity;
        for ball in balls.iter() {
            let reach = ball.radius + physics.bodies[ball.handle].linvel().length() * tick.dt;
            physics.gather(tick.world, ball.shown[1].translation, reach);
        }
        while *ahead < tick.dt - 1e-6 {
            for ball in balls.iter_mut() {
                ball.previous = place(&physics.bodies[ball.handle]);
                ball.meet(figure, physics, *ahead);
            }
            physics.step();
            *ahead += STEP;
        }
        *ahead = (*ahead - tick.dt).max(0.0);
        for ball in balls {
            let mut now = between(place(&physics.bodies[ball.handle]), ball.previous, *ahead / STEP);
            now.translation += physics.origin;
            (ball.shown, ball.age) = ([ball.shown[1], now], ball.age + tick.dt);
        }
    }
}

/// How a ball stands to one capsule: the way out of it, the metres between them, and the m/s at which they close.
struct Approach {
    segment: usize,
    normal: Vec3,
    gap: f32,
    closing: f32,
}

impl Ball {
    /// Bounces off the first capsule that it would reach in the next step, `seconds` after the figure was seen.
    fn meet(&mut self, figure: &mut [(Capsule, Vec3)], physics: &mut Physics, seconds: f32) {
        let centre = self.previous.translation + physics.origin;
        let body = &mut physics.bodies[self.handle];
        let approaches = figure.iter().map(|&(capsule, velocity)| {
            let [from, to] = capsule.ends.map(|end| end + velocity * seconds - centre);
            let nearest = Line::new(from, to).project_local_point(Vec3::ZERO, true).point;
            let normal = (-nearest).normalize_or(Vec3::Y);
            let gap = nearest.length() - capsule.radius - self.radius;
            Approach { segment: capsule.segment, normal, gap, closing: (velocity - body.linvel()).dot(normal) }
        });
        let touches = |each: &Approach| each.gap < each.closing.max(0.0) * STEP && each.closing > -EASE_OUT;
        let Some(hit) = approaches.filter(touches).min_by(|a, b| a.gap.total_cmp(&b.gap)) else { return };
        if hit.closing > 0.0 {
            self.bounce(&hit, body, figure);
        } else if hit.gap < -0.01 {
            body.set_linvel(body.linvel() + hit.normal * (EASE_OUT + hit.closing), true);
        }
    }

    /// The ball and the figure get equal and opposite impulses.
    fn bounce(&mut self, hit: &Approach, body: &mut RigidBody, figure: &mut [(Capsule, Vec3)]) {
        let struck = &segments()[hit.segment];
        // The trunk has the whole body behind it, while a limb is knocked aside.
        let is_limb = matches!(struck.region, Region::Arm(_) | Region::Leg(_));
        let mass = if is_limb { 3.0 * struck.mass } else { BODY_MASS };
        let impulse = hit.normal * (1.0 + THUD) * hit.closing / (1.0 / body.mass() + 1.0 / mass);
        body.apply_impulse(impulse, true);
        self.given.get_or_insert((struck.joint, Vec3::ZERO)).1 -= impulse;
        // The pose answers only once the tick has run, and until then the ball must not hit the same part again.
        let moved =
            figure.iter_mut().filter(|(other, _)| !is_limb || segments()[other.segment].region == struck.region);
        moved.for_each(|(_, velocity)| *velocity -= impulse / mass);
    }
}

fn place(body: &RigidBody) -> Transform {
    Transform { rotation: *body.rotation(), translation: body.translation() }
}
