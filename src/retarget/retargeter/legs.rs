//! The hips and the legs: at the character's own height, and on the mannequin's footprints.

use glam::{Quat, Vec3};

use super::moves::{at_most, lift, swivel};
use super::physique::Physique;
use super::standing::{CROUCHING, KNEELING, SKIMMING, Standing};
use crate::math::{Transform, asin, ease, lerp, planar, ramp, yaw_rotation};
use crate::retarget::humanoid::SIDES;
use crate::rig::{BALL, Foot, HEEL, HIPS, LEG_BONE, TIP, soft_reach};
use anim::Pose;

/// A sole this many metres up has left its print.
const LIFTED: f32 = 0.1;
/// One this high is free to suit its leg.
const SWINGING: f32 = 0.3;
/// The furthest that a heel is raised to help its leg reach, in degrees.
const HEEL_RAISE: f32 = 40.0;
/// The hips sink for a foot by at most this share of the leg.
const DEEPEST_SINK: f32 = 0.25;
/// A leg is folded to no less than this share of its length, unless ours is.
const FOLDED: f32 = 0.5;

pub struct LegFit<'a> {
    pub body: &'a Physique,
    pub standing: &'a Standing<'a>,
}

impl LegFit<'_> {
    /// Scales the hips' height by the length of the legs, so that the knees bend as ours do. Their travel over the
    /// ground is not scaled: it is the capsule's, which the whole scene depends on.
    pub fn place_hips(&self, weight: f32, worn: &mut Pose) {
        let (ratio, height) = (self.body.leg / (2.0 * LEG_BONE), self.standing.hips.y - self.standing.floor);
        // Feet do not scale with legs: a higher ankle adds height, and a longer foot sets the body back.
        let foot = self.body.offset(SIDES[0].toes).midpoint(self.body.offset(SIDES[1].toes));
        let upright = ramp(0.0, 0.5, height);
        let scaled = height * ratio + (ratio * BALL.y - foot.y) * upright;

        let hips = worn.get(HIPS);
        let back = planar(hips.rotation * Vec3::Z) * (BALL.z - foot.z) * upright;
        let wanted = self.standing.hips.with_y(self.standing.floor + lerp(height, scaled, weight)) + back;
        let sockets = self.body.offset(SIDES[0].leg.upper).midpoint(self.body.offset(SIDES[1].leg.upper));
        worn.set(HIPS, Transform { translation: wanted - hips.rotation * sockets, ..hips });
    }

    /// Solves each leg onto the mannequin's footprint. A leg that is too short raises its heel, then lowers the hips,
    /// and at last leaves the ground early: it never drags its foot.
    pub fn plant(&self, weight: f32, worn: &mut Pose) {
        let feet = [0, 1].map(|side| self.raise_heel(side, self.foot(side, worn), worn));
        self.bring_hips_to(&feet, weight, worn);
        let solve = |worn: &mut Pose| (0..2).for_each(|side| self.solve_leg(side, feet[side], weight, worn));
        solve(worn);
        // Thicker knees than ours hold the hips higher.
        let [left, right] = SIDES.map(|side| [side.leg.upper, side.leg.lower]);
        for _ in 0..2 {
            let sunk =
                self.body.deepest(self.standing, &left, worn).max(self.body.deepest(self.standing, &right, worn))
                    * self.standing.lowered_to(CROUCHING);
            if sunk <= 0.0 || weight < 1.0 {
                return;
            }
            lift(sunk, worn);
            solve(worn);
        }
    }

    /// The hips go down for a foot that is too far, and up for one that a stair has brought too near.
    fn bring_hips_to(&self, feet: &[Foot; 2], weight: f32, worn: &mut Pose) {
        let bearing = |side: usize| weight * ease(SWINGING, 0.0, self.standing.clearance(side));
        let leg = |side: usize, worn: &Pose| self.socket(side, worn) - feet[side].ankle.translation;
        let deepest = DEEPEST_SINK * self.body.leg;
        let sink =
            |side: usize| bearing(side) * at_most(deepest, soft_reach::sink_needed(leg(side, worn), self.reach(side)));
        let on_foot = 1.0 - self.standing.lowered_to(KNEELING);
        lift(-sink(0).max(sink(1)) * on_foot, worn);
        let rise = |side: usize| {
            let ours = (self.standing.hips.y - self.standing.feet[side].ankle.translation.y) / (2.0 * LEG_BONE);
            let stair = self.standing.under(side) - self.standing.under(1 - side);
            weight * (FOLDED * ours * self.body.leg - leg(side, worn).y).min(stair).max(0.0)
        };
        lift(rise(0).max(rise(1)) * on_foot, worn);
        // Hips that are low already go over the ground to the feet.
        for side in 0..2 {
            let (leg, reach) = (leg(side, worn), self.reach(side));
            let across = (reach * reach - leg.y * leg.y).max(0.25 * reach * reach).sqrt();
            let crouched = self.standing.lowered_to(CROUCHING) * (1.0 - self.standing.lying(side));
            worn.translate(HIPS, -planar(leg).move_towards(Vec3::ZERO, across) * bearing(side) * crouched);
        }
    }

    /// Where the ankle must be for the ball to be on ours, and whichever point of the sole is down to stay still.
    fn footprint(&self, side: usize) -> Transform {
        let (ours, joints) = (self.standing.feet[side], SIDES[side]);
        let ([heel_up, ball_up, _], turn) = (self.standing.clearances[side].to_array(), ours.ankle.rotation);
        let (ball, heel, toes) =
            (self.body.offset(joints.toes), self.body.offset(joints.heel), self.body.ends[joints.toes].z);
        let (place, ahead) = (ours.ankle.point(BALL), (turn * Vec3::X).cross(Vec3::Y));

        // A longer foot rocks on a heel that is further back.
        let pitch = asin(((ball_up - heel_up) / (BALL.z - HEEL.z)).min((turn * Vec3::Z).y).max(0.0));
        let rocked = turn * (Vec3::Z - Quat::from_rotation_x(pitch.to_radians()) * Vec3::Z);
        let longer = [toes - TIP.z, ball.z - heel.z - BALL.z + HEEL.z];
        let on_heel = rocked * longer[1];
        // Longer toes are drawn back from a stair, and a longer heel forward.
        let rises = |along: f32| {
            ease(0.0, 0.12, self.standing.ground_up_to(place.y + 0.3, place + ahead * along) - (place.y - ball_up))
        };
        let drawn = ahead * (rises(heel.z - ball.z) * longer[1].max(0.0) - rises(toes) * longer[0].max(0.0));
        Transform {
            rotation: turn,
            translation: place + on_heel + drawn.with_y(self.standing.climb(place, drawn)) - turn * ball,
        }
    }

    /// The foot on its print. Once it is clear of the ground, it swings as the copied angles would have it.
    fn foot(&self, side: usize, worn: &Pose) -> Foot {
        let (print, joints) = (self.flattened(side, self.footprint(side)), SIDES[side]);
        let (clearance, lying) = (self.standing.clearance(side), self.standing.lying(side));
        let aside = planar(print.rotation * Vec3::X) * self.body.flesh.foot_room(side);
        let (hip, copied) = (self.socket(side, worn), worn.model(joints.leg.end).translation + aside);
        // A print that the leg has left behind would hold the foot back, and then let it fly.
        let within_reach =
            (hip + (print.translation - hip).clamp_length_max(self.body.leg)).with_y(print.translation.y);
        let held = print.translation.lerp(within_reach, ease(0.0, LIFTED, clearance));
        let loose = ease(SKIMMING, SWINGING, clearance).max(lying);
        let mut ankle = Transform { translation: held.lerp(copied, loose), ..print };

        // It gives up only part of its clearance, and a foot that lies on its side rests on its flesh.
        let spare = 0.75 * (clearance - 2.0 * SKIMMING).max(0.0);
        ankle.translation.y = ankle.translation.y.max(print.translation.y - spare);
        ankle.translation.y += lying * self.standing.sunk(joints.leg.end, self.body.flesh.at(joints.leg.end, ankle));
        let bend =
            self.standing.toe_bend(side, self.body.ends[joints.toes].z, ankle.translation.y - print.translation.y);

        let mut foot = Foot { ankle, toes: self.standing.feet[side].toes * bend };
        foot.ankle.translation +=
            self.standing.clear_of_walls(joints.leg.end, self.sole(side, &foot).map(|it| (it, 0.0)));
        self.clear_ground(side, foot, 0.0)
    }

    /// A foot as long as its leg has no room to point down as it passes under the hip, so it swings flatter.
    fn flattened(&self, side: usize, print: Transform) -> Transform {
        let (ours, ball) = (self.standing.feet[side], self.body.offset(SIDES[side].toes));
        let large = ease(0.4, 0.75, (ball + self.body.ends[SIDES[side].toes]).length() / self.body.leg);
        let passing = ease(0.6, 0.15, planar(ours.ankle.translation - self.standing.hips).length());
        let upright = ease(0.3, 0.8, (self.standing.joints[HIPS].rotation * Vec3::Y).y);
        let share = 0.9 * large * passing * upright * ease(SKIMMING, SWINGING / 2.0, self.standing.clearance(side));
        let rotation = print.rotation.lerp(yaw_rotation(ours.yaw()), share);
        Transform { rotation, translation: print.point(ball) - rotation * ball }
    }

    /// Heel, ball and tip.
    fn sole(&self, side: usize, foot: &Foot) -> [Vec3; 3] {
        let (joints, ball) = (SIDES[side], self.body.offset(SIDES[side].toes));
        [self.body.offset(joints.heel), ball, ball + foot.toes * self.body.ends[joints.toes]]
            .map(|it| foot.ankle.point(it))
    }

    /// A foot must not scrape the ground with its heel or its toes while ours is in the air, or while it is some metres
    /// `short` of its print.
    pub fn clear_ground(&self, side: usize, mut foot: Foot, short: f32) -> Foot {
        let lifted = (self.standing.clearance(side) + 2.0 * short).min(SKIMMING);
        // Beside a step ours is in the bank too, and no higher than it needs to be.
        let wanted = lifted.min(self.standing.height_of(self.standing.feet[side].sole()) + lifted.min(2.0 * short));
        let lacking = wanted - self.standing.height_of(self.sole(side, &foot));
        foot.ankle.translation.y += lacking.max(0.0) * ease(0.0, SKIMMING, lifted);
        foot
    }

    /// Rolls a trailing foot further onto its ball, as far as that brings it within reach.
    fn raise_heel(&self, side: usize, mut foot: Foot, worn: &Pose) -> Foot {
        let (hip, ball) = (self.socket(side, worn), self.body.offset(SIDES[side].toes));
        let (pivot, leg) = (foot.ankle.point(ball), hip - foot.ankle.translation);
        let short = (leg.length() - self.reach(side)).max(0.0);
        // Metres of reach gained for each radian, which is nothing for a foot ahead of the body.
        let gain = (foot.ankle.rotation * Vec3::X.cross(-ball)).dot(leg.normalize_or_zero()).max(0.0);
        let behind = ease(0.0, 0.6 * self.body.leg, leg.dot((foot.ankle.rotation * Vec3::X).cross(Vec3::Y)));
        let angle = at_most(HEEL_RAISE.to_radians(), short * gain / (gain * gain + 1e-3));
        // A leg of nearly our length is better served by the hips: its heel would flick.
        let stubby = ease(0.1, 0.3, 1.0 - self.body.leg / (2.0 * LEG_BONE));
        let roll = Quat::from_rotation_x(angle * behind * stubby * (1.0 - self.standing.lowered_to(KNEELING)));
        foot.ankle.rotation *= roll;
        foot.ankle.translation = pivot - foot.ankle.rotation * ball;
        Foot { toes: roll.conjugate() * foot.toes, ..foot }
    }

    pub fn solve_leg(&self, side: usize, mut foot: Foot, weight: f32, worn: &mut Pose) {
        let (joints, hip, reach) = (SIDES[side], self.socket(side, worn), self.reach(side));
        let copied = worn.model(joints.leg.end);
        // Out of reach, the foot goes up before it goes along.
        let (wanted, slack) = (hip.distance(foot.ankle.translation), 0.995 * self.leg_length(side) - reach);
        let reach = reach + slack.max(0.0) * (1.0 - libm::expf((reach - wanted).min(0.0) / slack.max(1e-4)));
        let span = (foot.ankle.translation - hip).clamp_length_max(reach);
        // A swinging foot that passed close by its hip would whirl the knee round, so it goes lower and further out.
        let [outward, down] = [Vec3::X * [1.0, -1.0][side], Vec3::NEG_Y].map(|way| worn.get(HIPS).rotation * way);
        let shortest = (FOLDED * self.body.leg).min(0.9 * self.standing.straightness[side] * 2.0 * LEG_BONE);
        let cramped = (shortest - span.reject_from_normalized(outward).length()).max(0.0);
        let away = (0.6 * outward + 0.8 * down) * ease(0.0, LIFTED, self.standing.clearance(side));
        foot.ankle.translation = hip + span + away * cramped;
        let span = self.clear_ground(side, foot, (wanted - reach).max(0.0)).ankle.translation - hip;
        let target = copied.translation.lerp(hip + span.clamp_length_max(reach), weight);
        joints.leg.reach(worn, target);
        let from_walls = self.standing.clear_of_walls(joints.leg.lower, self.body.knob(joints.leg.lower, worn));
        swivel(joints.leg, from_walls + planar(outward) * from_walls.length(), worn);
        worn.set_model_rotation(joints.leg.end, copied.rotation.lerp(foot.ankle.rotation, weight));
        worn.set_rotation(joints.toes, self.standing.feet[side].toes.lerp(foot.toes, weight));
    }

    /// The longest that a leg may stretch: a little straighter than ours, so that its knee never snaps.
    fn reach(&self, side: usize) -> f32 {
        self.leg_length(side) * lerp(self.standing.straightness[side].max(0.9), 1.0, 0.6)
    }

    fn leg_length(&self, side: usize) -> f32 {
        -self.body.offset(SIDES[side].leg.lower).y - self.body.offset(SIDES[side].leg.end).y
    }

    fn socket(&self, side: usize, worn: &Pose) -> Vec3 {
        worn.get(HIPS).point(self.body.offset(SIDES[side].leg.upper))
    }
}
