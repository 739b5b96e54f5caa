//! Where a get-up takes place: as near as there is room to how the body lies.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::clips::GetUpClip;
use super::markers::{HEAD, Markers, SHOULDERS, SOCKETS, TRUNK, WAIST, markers_of, swing};
use crate::math::{Transform, ease, forward, lerp, planar, yaw_rotation};
use crate::physics::Placement;
use crate::physics::floor::Floor;
use crate::physics::history::joint_frames;
use crate::rig::HIPS;
use crate::world::{STEP_HEIGHT, World};
use anim::Pose;

/// The times at which a clip may be entered. Later ones suit a body that came to rest sitting or on its knees.
const ENTRIES: [f32; 4] = [0.0, 0.5, 0.68, 0.85];
/// The turns, in degrees, and the shares of the furthest shuffle that are tried.
const TURNS: [f32; 9] = [0.0, -15.0, 15.0, -35.0, 35.0, -60.0, 60.0, -90.0, 90.0];
const SHUFFLES: [f32; 4] = [0.12, 0.3, 0.6, 1.0];
/// The steepest ground that a body can lie along, as rise over run.
const STEEPEST: f32 = 0.75;
/// The most points at which a clip is tried against the ground.
const MOST_FOOTPRINT: usize = 12;

/// A clip, from the time at which it is entered.
#[derive(Clone)]
pub struct Opening {
    pub clip: Arc<GetUpClip>,
    pub entry: f32,
}

#[derive(Clone)]
pub struct Site {
    pub take: Opening,
    /// Lays the clip along the ground.
    pub ground: Transform,
    /// Where the get-up ends.
    pub stand: Placement,
}

/// What the search for a site knows.
pub struct Survey<'a> {
    /// In world space.
    pub fallen: &'a Pose,
    lying: Markers,
    /// The heading of a get-up that starts just as the body lies.
    yaw: f32,
    pub world: &'a World,
    pub floor: &'a Floor,
}

/// A take, with what every site for it needs.
struct Candidate {
    take: Opening,
    /// The point under its hips at the entry, and other points that it needs ground at.
    seat: Vec3,
    footprint: Vec<Vec3>,
    /// From the entry to the end.
    poses: [Markers; 6],
}

impl Candidate {
    fn new(take: Opening) -> Self {
        let (clip, entry) = (&take.clip, take.entry);
        let poses = [0.0, 0.2, 0.35, 0.5, 0.7, 1.0].map(|share| clip.markers(lerp(entry, clip.duration(), share)));
        let seat = planar(clip.frames(entry)[HIPS].translation);
        let supports =
            clip.supports.iter().filter(|support| support.during.end > entry + 0.3).map(|support| support.point);
        let trunk = [SHOULDERS[0], SHOULDERS[1], SOCKETS[0], SOCKETS[1]].map(|marker| poses[0][marker]);
        let lying = trunk.into_iter().filter(|at| at.y < 0.25).map(planar);
        let mut footprint: Vec<_> = supports.chain(lying).take(MOST_FOOTPRINT).collect();
        footprint.extend(footprint.is_empty().then_some(seat));
        Self { take, seat, footprint, poses }
    }
}

impl Site {
    fn is_like(&self, other: &Self) -> bool {
        let (own, other) = (self.stand, other.stand);
        own.position.distance(other.position) < 0.09 && (own.yaw - other.yaw).abs() < 10.0
    }

    /// Carries the trunk at a moment of the clip. A body lies along the slope, but stands upright on it.
    pub fn trunk(&self, clip: &Markers, share: f32) -> Transform {
        let (upright, hips) = (share * ease(0.75, 1.4, clip[HEAD].y), (clip[SOCKETS[0]] + clip[SOCKETS[1]]) / 2.0);
        let stand = self.stand.root();
        let rotation = self.ground.rotation.lerp(stand.rotation, upright);
        Transform { rotation, translation: lerp(self.ground.point(hips), stand.point(hips), upright) - rotation * hips }
    }
}

impl<'a> Survey<'a> {
    pub fn new(fallen: &'a Pose, yaw: f32, world: &'a World, floor: &'a Floor) -> Self {
        Self { fallen, lying: markers_of(&joint_frames(fallen, Transform::IDENTITY)), yaw, world, floor }
    }

    /// The site of a get-up that takes the ground to be level, and to be clear all round.
    pub fn level_site(&self, clips: &[Arc<GetUpClip>]) -> Site {
        let sites = self.candidates(clips).map(|candidate| {
            let ground =
                Transform::upright(self.ground_at(Vec3::ZERO), self.yaw) * Transform::upright(-candidate.seat, 0.0);
            let site = Site {
                take: candidate.take.clone(),
                ground,
                stand: Placement { position: ground.translation, yaw: self.yaw },
            };
            (self.effort(&site, &candidate), site)
        });
        sites.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are clips").1
    }

    /// Tries each take, turned and shuffled by up to `shuffle` metres. Returns the cheapest site that is not much
    /// like one that has been `tried`, and its cost.
    pub fn best_site(&self, clips: &[Arc<GetUpClip>], shuffle: f32, tried: &[Site]) -> Option<(f32, Site)> {
        let candidates: Vec<_> = self.candidates(clips).collect();
        let ring = |share: f32| (0..8).map(move |eighth| forward(self.yaw + 45.0 * eighth as f32) * share * shuffle);
        let shifts = [Vec3::ZERO].into_iter().chain(SHUFFLES.into_iter().flat_map(ring));
        let (mut least, mut best) = (f32::INFINITY, None);
        for (shift, turn) in shifts.flat_map(|shift| TURNS.map(|turn| (shift, turn * ease(0.0, 0.3, shuffle)))) {
            let moving = 3.0 * shift.length_squared() + 0.2 * shift.length() + (turn / 75.0) * (turn / 75.0);
            for candidate in &candidates {
                if moving >= least {
                    break;
                }
                let (site, unevenness) = self.lay(candidate, shift, self.yaw + turn);
                let mut cost = moving + unevenness + self.effort(&site, candidate);
                if cost < least && !tried.iter().any(|other| other.is_like(&site)) {
                    cost += self.crowding(&site, candidate) + self.unsteadiness(&site);
                    (least, best) = if cost < least { (cost, Some((cost, site))) } else { (least, best) };
                }
            }
        }
        best
    }

    /// Each clip at the entry whose trunk is most like the fallen one, and from its start too.
    fn candidates(&self, clips: &[Arc<GetUpClip>]) -> impl Iterator<Item = Candidate> {
        let trunk =
            |at: &Markers| (at[SHOULDERS[0]] + at[SHOULDERS[1]] - at[SOCKETS[0]] - at[SOCKETS[1]]).normalize_or_zero();
        let miss = |entry: f32| (yaw_rotation(self.yaw) * trunk(&clips[0].markers(entry))).distance(trunk(&self.lying));
        let nearest = ENTRIES.into_iter().min_by(|&a, &b| miss(a).total_cmp(&miss(b))).filter(|&entry| entry > 0.0);
        let entries = [0.0].into_iter().chain(nearest);
        entries
            .flat_map(move |entry| clips.iter().map(move |clip| Candidate::new(Opening { clip: clip.clone(), entry })))
    }

    /// The ground this far from the pelvis.
    fn ground_at(&self, shift: Vec3) -> Vec3 {
        let point = self.fallen.get(HIPS).translation + shift;
        point.with_y(self.world.ground_below(point + Vec3::Y * (0.1 + 0.5 * shift.length())))
    }

    /// Lays a take on the plane that best fits the ground under it. Also returns what the misfit costs.
    fn lay(&self, candidate: &Candidate, shift: Vec3, yaw: f32) -> (Site, f32) {
        let (seat, turn) = (self.ground_at(shift), yaw_rotation(yaw));
        let mut samples = [Vec3::ZERO; MOST_FOOTPRINT];
        let samples = &mut samples[..candidate.footprint.len()];
        for (sample, &point) in samples.iter_mut().zip(&candidate.footprint) {
            let at = turn * (point - candidate.seat);
            let range = STEP_HEIGHT + STEEPEST * at.length();
            *sample = at.with_y((self.world.ground_below(seat + at + Vec3::Y * range) - seat.y).max(-2.0 * range));
        }
        // Only a ramp or a flight of stairs is a slope. A body must not lie across a drop as if it were one.
        let count = samples.len() as f32;
        let gradient = samples.iter().map(|&at| self.world.incline(seat + at).gradient).sum::<Vec3>() / count;
        let height = samples.iter().map(|&at| at.y - gradient.dot(at)).sum::<f32>() / count;
        let misfit = samples.iter().map(|&at| (at.y - height - gradient.dot(at)).abs());
        let unevenness = misfit.map(|metres| metres * metres + 20.0 * excess_squared(metres, 0.11)).sum();

        let rotation = swing(Vec3::Y, Vec3::Y - gradient) * turn;
        let ground = Transform { rotation, translation: seat + Vec3::Y * height - rotation * candidate.seat };
        let position = ground.translation.with_y(self.world.support_under(ground.translation + Vec3::Y * 0.1));
        (Site { take: candidate.take.clone(), ground, stand: Placement { position, yaw } }, unevenness)
    }

    /// What it costs to get from the fallen pose into the take. The trunk is the hardest to move.
    fn effort(&self, site: &Site, candidate: &Candidate) -> f32 {
        let miss = |marker: usize| site.ground.point(candidate.poses[0][marker]).distance_squared(self.lying[marker]);
        0.3 * TRUNK.into_iter().map(miss).sum::<f32>() + 0.03 * (0..self.lying.len()).map(miss).sum::<f32>()
    }

    /// What it costs that the take passes through walls and steps. A little can be bent out of the way.
    fn crowding(&self, site: &Site, candidate: &Candidate) -> f32 {
        let in_pose = |markers: &Markers| {
            let trunk = site.trunk(markers, 1.0);
            let home = trunk.point(markers[WAIST]) + Vec3::Y * 0.3;
            let depth = |marker: usize| {
                let radius = if marker >= WAIST { 0.16 } else { 0.08 };
                radius - self.floor.nearest(trunk.point(markers[marker]), home).distance
            };
            (0..markers.len()).map(|marker| excess_squared(depth(marker), 0.07)).sum::<f32>()
        };
        10.0 * candidate.poses.iter().map(in_pose).sum::<f32>()
    }

    /// What it costs that the capsule has no room at the end, or a foot has no level ground.
    fn unsteadiness(&self, site: &Site) -> f32 {
        let (root, position) = (site.stand.root(), site.stand.position);
        let height = |x: f32, z: f32| self.world.ground_below(root.point(vec3(x, 0.4, z))) - position.y;
        let straddling = [-1.0, 1.0].map(|side| {
            let middle = height(side * 0.125, 0.07);
            let across =
                |(x, z): (f32, f32)| height(side * (0.125 + x), 0.07 + z) + height(side * (0.125 - x), 0.07 - z);
            let bumps = [(0.08, 0.155), (-0.03, 0.155)].map(|corner| (across(corner) - 2.0 * middle).abs());
            4.0 * bumps[0].max(bumps[1]) + 40.0 * excess_squared(middle.abs(), 0.1)
        });
        let squeezed = self.world.slide_capsule(position, Vec3::ZERO, 1.0).length();
        straddling.iter().sum::<f32>()
            + 20.0 * squeezed
            + 10.0 * excess_squared((position - site.ground.translation).length(), 0.1)
    }
}

fn excess_squared(value: f32, allowed: f32) -> f32 {
    (value - allowed).max(0.0) * (value - allowed).max(0.0)
}
