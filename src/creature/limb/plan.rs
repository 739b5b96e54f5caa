//! When a limb wants to step, and where to.

use glam::{Vec3, vec3};

use super::Limb;
use crate::creature::Moment;
use crate::creature::body::Body;
use crate::creature::foothold::{Search, WARY};
use crate::creature::footing::Foothold;
use crate::creature::ik::FOLDED;
use crate::creature::solid::Ball;
use crate::creature::step::{Lift, Step, vary};

/// A step shorter than this is not worth taking.
const SHORTEST_STEP: f32 = 0.07;
/// Seconds that a foot stays down before it steps by choice.
const SETTLED: f32 = 0.25;

impl Limb {
    /// The rest point plus the velocity times the lead, both as they will be when the foot lands.
    fn predict(&self, landing: &Body, now: &Moment) -> Vec3 {
        let step = &now.params.step;
        let scatter = self.quirk.placement * step.trigger * step.variation / 100.0;
        let target = self.rest_point(&landing.predicted(step.lead, f32::MAX), now)
            + landing.frame().rotation * vec3(scatter.x, 0.0, scatter.y);

        let (hip, reach) = (self.hip(landing), now.length * (step.reach / 100.0 - 0.025));
        let below = (target - hip).project_onto_normalized(landing.up());
        let furthest = (reach * reach - below.length_squared()).max(0.04).sqrt();
        hip + below + (target - hip - below).clamp_length_max(furthest)
    }

    fn search<'a>(&self, last: Foothold, seconds_to_land: f32, body: &Body, now: &Moment<'a>) -> Search<'a> {
        let ahead = now.around.trace(body.position, body.velocity.normalize_or(Vec3::Y), 2.0);
        let landing = body.predicted(seconds_to_land, ahead.map_or(2.0, |hit| hit.distance - 0.55));
        let hip = self.hip(&landing);
        Search {
            hip,
            up: body.up(),
            target: self.predict(&landing, now),
            side: landing.frame().rotation * Vec3::X * self.place.x,
            way: now.way,
            pole: self.pole(&landing),
            length: now.length,
            last,
            obstacle: now.obstacle,
            may_brace: now.spare_braces > 0 || self.is_bracing(),
            params: now.params,
            around: now.around.around(hip, 1.5 * now.length),
        }
    }

    /// A planted foot wants to step at 1 or more: too far from its rest point, nearly straight, or in trouble.
    pub fn urge(&self, body: &Body, now: &Moment) -> f32 {
        let step = &now.params.step;
        // A body that is being held up makes its feet less patient.
        let trigger = vary(step.trigger, self.quirk.trigger, step.variation) * (1.0 - 0.6 * now.held_up);
        // A foot that has landed ahead has not strayed: the rest point is on its way to it.
        let (way, lead) = (body.velocity.normalize_or_zero(), body.velocity.length() * step.lead);
        let rest = self.rest + way * (self.pose.foot - self.rest).dot(way).clamp(0.0, lead);
        let strayed = self.foothold.distance_along(rest, body.up(), now.around) / trigger;
        let over = self.extension(now.length) - step.reach / 100.0;
        let stretched = if over >= 0.0 { 1.5 + 20.0 * over } else { 0.0 };
        strayed.max(stretched).max(f32::from(self.wants_to_brace(now))).max(if self.is_in_trouble(now) {
            3.0
        } else {
            0.0
        })
    }

    /// A wall that closes in is worth pushing on before it arrives.
    fn wants_to_brace(&self, now: &Moment) -> bool {
        let side = usize::from(self.place.x < 0.0);
        let is_pressed = now.space.closing[side] && now.space.sides[side] < 0.8 * now.length;
        is_pressed && now.spare_braces > 0 && !self.foothold.brace && self.searched > SETTLED
    }

    fn is_in_trouble(&self, now: &Moment) -> bool {
        let folded = self.extension(now.length) < FOLDED + 0.08;
        now.params.foothold.down && (self.cramped || folded || self.foothold.is_threatened(WARY, now.around))
    }

    /// Lifts the foot if there is somewhere better for it. A miss keeps the last foothold.
    pub fn try_step(&mut self, body: &Body, now: &Moment) {
        let (duration, lift) = self.timing(now);
        let search = self.search(self.foothold, duration, body, now);
        let must = self.is_in_trouble(now) || self.extension(now.length) >= now.params.step.reach / 100.0;
        let to_beat = if must { 0.0 } else { 1.05 * search.score(self.foothold) };
        let found = search.choose(to_beat, lift, &mut self.candidates);
        let found = found.filter(|(to, _)| to.point(now.around).distance(self.pose.foot) > SHORTEST_STEP);
        (self.target, self.searched, self.at_a_loss) = (search.target, 0.0, found.is_none());
        self.step = found.map(|(to, lift)| Step::new(self.foothold, to, lift, duration));
        if must && self.step.is_none() && self.candidates.were_only_blocked() {
            // There is a place, but no arc to it from here, so the foot comes away first.
            let lift = Lift { height: 0.1, steep: 0.1 };
            self.step = Some(Step::new(self.foothold, self.tucked(body, now), lift, 0.8 * duration));
        }
    }

    fn timing(&self, now: &Moment) -> (f32, f32) {
        let step = &now.params.step;
        let lift = now.space.headroom.map_or(step.lift, |gap| step.lift.min(0.15 * gap.size()));
        (vary(step.duration, self.quirk.duration, step.variation), vary(lift, self.quirk.lift, step.variation))
    }

    /// Starts afresh from wherever the foot is. With nowhere to go, it draws the foot in and waits.
    pub fn step_again(&mut self, body: &Body, now: &Moment) {
        let (from, (duration, lift)) = (Foothold::in_air(self.pose.foot, body.up()), self.timing(now));
        let search = self.search(from, duration, body, now);
        let found = search.choose(0.0, 0.3 * lift, &mut self.candidates).filter(|_| !self.snagged);
        let (to, lift) = found.unwrap_or((self.tucked(body, now), Lift::default()));
        (self.target, self.searched, self.at_a_loss) = (search.target, 0.0, found.is_none());
        (self.dodge, self.snagged) = (Vec3::ZERO, false);
        self.step = Some(Step::new(from, to, lift, 0.7 * duration));
    }

    pub(super) fn tucked(&self, body: &Body, now: &Moment) -> Foothold {
        let fumble = body.frame().rotation * vec3(self.quirk.placement.x, self.quirk.lift, self.quirk.placement.y);
        // Only part of the way round toward rest, or a foot on the ceiling would pass through its own hip.
        let hip = self.hip(body);
        let way = (self.rest - hip).normalize_or_zero() + 0.7 * (self.pose.foot - hip).normalize_or_zero();
        let point = hip + way.normalize_or_zero() * 0.48 * now.length + 0.12 * fumble;
        Foothold::in_air(now.around.push_out(Ball { centre: point, radius: 0.1 }), body.up())
    }

    /// Carries a step on, and traces its target again as the body's velocity changes.
    pub fn swing(&mut self, body: &Body, now: &Moment) {
        self.searched += now.dt;
        self.rest = self.rest_point(body, now);
        let Some(mut step) = self.step else {
            self.foothold.slide(body.velocity * now.dt * (1.0 - now.params.step.lock));
            return;
        };
        step.advance(now.dt);
        let search = self.search(step.from, step.duration * (1.0 - step.progress), body, now);
        if let Some((to, lift)) = search.choose(0.0, self.timing(now).1, &mut self.candidates) {
            // Another stair or bar is too late a change of mind: the foot would jump.
            let same_face = to.solid == step.to.solid && (to.solid.is_none() || to.normal == step.to.normal);
            if same_face && lift.steep <= step.lift.steep && lift.height < step.lift.height + 0.04 {
                let correction = to.point(now.around) - step.to.point(now.around);
                step.to.slide(correction.clamp_length_max((4.5 - 3.5 * step.progress) * now.dt));
            }
        }
        (self.target, self.searched, self.step) = (search.target, 0.0, Some(step));
    }
}
