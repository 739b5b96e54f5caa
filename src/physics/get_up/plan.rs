//! A whole get-up, worked out at the hand-over: the clip, laid on its site and its holds, and bent out of the scene.

use glam::{Quat, Vec3};

use super::clips::{Support, TOUCHING};
use super::holds::{Hold, HoldFinder};
use super::markers::{self, ANKLES, LIMBS, MARKERS, Markers, carried_flesh, markers_of};
use super::relax::{Moment, depths, relax};
use super::site::{Opening, Site};
use super::tangles::partings;
use crate::math::{Transform, ease, hermite, lerp, ramp};
use crate::physics::floor::Floor;
use crate::physics::hand_over::HandOver;
use crate::physics::history::joint_frames;
use crate::physics::{Overlap, visit_overlaps};
use crate::rig::flesh::{BALLS, TRUNK_BALLS};
use crate::rig::{self, HIPS, JOINTS};
use crate::world::World;
use anim::{Pose, WorldPose};

/// Seconds between the moments that are solved.
const INTERVAL: f32 = 0.04;
/// A clip that is entered at its start lies still for about this long before anything has to bear weight.
const LYING_STILL: f32 = 0.3;
/// Physics may leave flesh a little inside the scene. It comes out over these seconds.
const EMERGING: f32 = 0.4;
/// Flesh that is off the ground in the clip keeps up to these metres from the scene, so that it does not scrape along.
const CLEARANCE: f32 = 0.025;
/// A foot this many metres from its hold is not on it, and takes these seconds to get there.
const HANGING: f32 = 0.025;
const LANDING: f32 = 0.2;
/// A joint of the clips strays this many metres from a straight course between moments. Each one more is this strain.
const USUAL_BEND: f32 = 0.07;
const JOLT_STRAIN: f32 = 0.3;
/// The same for a limb that goes into another, or into the trunk.
const GLANCING: f32 = 0.05;
const TANGLE_STRAIN: f32 = 0.2;
/// A plan is bent again, up to so many times, while flesh is over these metres into flesh.
const UNTANGLINGS: usize = 3;
const TANGLED: f32 = 0.04;
/// It then has so many moments to ease back to the plan as it was.
const EASING_BACK: usize = 8;

/// How a plan plays.
#[derive(Default)]
struct Rehearsal {
    /// For each moment.
    path: Vec<Markers>,
    overlaps: Vec<Vec<Overlap>>,
    /// The most metres by which it is in the scene or off a hold, and by which flesh is in flesh.
    unmet: f32,
    tangle: f32,
}

/// Times are seconds since the hand-over.
pub struct Plan {
    pub site: Site,
    pub hand_over: HandOver,
    /// How long the clip waits for the limbs to gather.
    wait: f32,
    holds: Vec<Hold>,
    /// For each moment, how far the markers are pushed.
    pushes: Vec<Markers>,
}

impl Plan {
    /// The clip on its site, as yet blind to the scene. `fallen` is in world space.
    pub fn new(site: Site, fallen: &Pose, blend: f32) -> Self {
        let (Opening { clip, entry }, mut lying) = (site.take.clone(), fallen.clone());
        lying.set(HIPS, site.ground.inverse() * fallen.get(HIPS));
        let hand_over = HandOver::new(lying, clip.pose(entry), blend);
        let grace = if entry == 0.0 { LYING_STILL } else { 0.0 };
        let late =
            |support: &Support| hand_over.arrival(support.marker / 3) - (support.during.start - entry).max(grace);
        let needed = clip.supports.iter().filter(|support| support.during.end > entry + grace + 0.1);
        let wait = needed.map(late).fold(0.5 * (LYING_STILL - grace), f32::max);
        Self { site, hand_over, wait, holds: Vec::new(), pushes: Vec::new() }
    }

    /// Gives every support a hold, then bends the rest of the body round the scene. Returns the strain that is
    /// left: the most metres by which flesh is inside the scene, supports are off their holds or slide, a joint jolts
    /// or a limb is tangled.
    pub fn fit(&mut self, world: &World, floor: &Floor, passes: u32) -> f32 {
        let (Opening { clip, entry }, finder) = (self.site.take.clone(), HoldFinder { site: &self.site, world, floor });
        for support in &clip.supports {
            let [start, end] = [support.during.start, support.during.end].map(|time| self.time_of(time));
            let during = start.max(self.hand_over.arrival(support.marker / 3))..end;
            if during.end - during.start > 0.1 && support.during.end - entry > self.wait.min(LYING_STILL) {
                let frame = finder.find(support, &self.holds);
                self.holds.push(Hold { support: support.clone(), during, frame });
            }
        }
        let fallen = depths(&self.frames(0.0), floor);
        let mut moments = self.bend_round(floor, &fallen, passes);
        if self.land_hanging_feet_late() {
            moments = self.bend_round(floor, &fallen, passes);
        }
        let Rehearsal { path, unmet, tangle, .. } = self.untangle(&mut moments, floor, passes / 2);
        let bends = path.windows(3).flat_map(|at| (0..MARKERS).map(|i| at[0][i] - 2.0 * at[1][i] + at[2][i]));
        let slid = |(pair, at): (&[Moment], &[Markers])| {
            let held = (0..MARKERS).filter(|&i| pair.iter().all(|moment| moment.freedom[i] == 0.0));
            held.map(|i| (at[1][i] - pair[1].wanted[i]).distance(at[0][i] - pair[0].wanted[i])).fold(0.0, f32::max)
        };
        let slide: f32 = moments.windows(2).zip(path.windows(2)).map(slid).sum();
        let jolts = bends.map(|bend| JOLT_STRAIN * (bend.length() - USUAL_BEND));
        jolts.fold(unmet.max(slide).max(TANGLE_STRAIN * (tangle - GLANCING)), f32::max)
    }

    /// Bends the limbs round the rest of the body. That may press one into the ground, so it keeps the best of its tries.
    fn untangle(&mut self, moments: &mut [Moment], floor: &Floor, passes: u32) -> Rehearsal {
        let mut tries = vec![(self.rehearse(moments, floor), self.pushes.clone())];
        for latest in 0..UNTANGLINGS {
            let overlaps = &tries[latest].0.overlaps;
            let Some(last) = overlaps.iter().rposition(|found| found.iter().any(|it| it.depth > TANGLED)) else {
                break;
            };
            for (now, moment) in moments.iter_mut().enumerate() {
                moment.partings.extend(partings(overlaps, now, &moment.at));
            }
            self.relax(moments, last + EASING_BACK, floor, passes);
            tries.push((self.rehearse(moments, floor), self.pushes.clone()));
        }
        let fault = |tried: &Rehearsal| tried.unmet + tried.tangle;
        let (best, pushes) = tries.into_iter().min_by(|a, b| fault(&a.0).total_cmp(&fault(&b.0))).expect("one try");
        self.pushes = pushes;
        best
    }

    fn rehearse(&self, moments: &[Moment], floor: &Floor) -> Rehearsal {
        let (mut pose, mut posed) = (self.site.take.clip.pose(0.0), WorldPose::new(rig::skeleton()));
        let mut found = Rehearsal::default();
        for (now, moment) in moments.iter().enumerate() {
            self.sample(now as f32 * INTERVAL, &mut pose);
            let (frames, mut overlaps) = (joint_frames(&pose, Transform::IDENTITY), Vec::new());
            // The first pose is the physics' own.
            if now > 0 {
                pose.to_world(Transform::IDENTITY, &mut posed);
                visit_overlaps(&posed, 0.0, |overlap| overlaps.push(overlap));
            }
            found.unmet = found.unmet.max(moment.unmet(&frames, floor));
            found.tangle = overlaps.iter().map(|it| it.depth).fold(found.tangle, f32::max);
            found.path.push(markers_of(&frames));
            found.overlaps.push(overlaps);
        }
        found
    }

    fn relax(&mut self, moments: &mut [Moment], until: usize, floor: &Floor, passes: u32) {
        relax(moments, until, floor, passes);
        self.pushes = moments.iter().map(Moment::pushes).collect();
    }

    fn bend_round(&mut self, floor: &Floor, fallen: &[f32; BALLS], passes: u32) -> Vec<Moment> {
        let times = (0..=(self.duration() / INTERVAL).ceil() as u32).map(|moment| moment as f32 * INTERVAL);
        let mut moments: Vec<_> = times.map(|time| self.moment(time, fallen)).collect();
        self.relax(&mut moments, usize::MAX, floor, passes);
        moments
    }

    /// A shin on the edge of a stair keeps its foot off its hold, and the foot would snap down as the knee lifts. It is
    /// given time to land instead. Returns whether any was.
    fn land_hanging_feet_late(&mut self) -> bool {
        let knees = self.holds.iter().filter(|hold| ANKLES.contains(&(hold.support.marker + 1)));
        let lifts = knees.map(|hold| (hold.support.marker + 1, hold.during.end));
        let hanging: Vec<_> = lifts.filter(|&(ankle, time)| self.push(ankle, time).length() > HANGING).collect();
        for &(ankle, lift) in &hanging {
            let behind =
                self.holds.iter_mut().filter(|hold| hold.support.marker == ankle && hold.during.contains(&lift));
            behind.for_each(|hold| hold.during.start = lift + LANDING);
        }
        self.holds.retain(|hold| !hold.during.is_empty());
        !hanging.is_empty()
    }

    pub fn duration(&self) -> f32 {
        self.site.take.clip.duration() - self.site.take.entry + self.wait
    }

    /// The clip gathers speed over twice the wait, which leaves it one wait behind.
    fn clip_time(&self, time: f32) -> f32 {
        let (span, share) = (2.0 * self.wait, ramp(0.0, 2.0 * self.wait, time));
        self.site.take.entry + span * share * share * share * (1.0 - share / 2.0) + (time - span).max(0.0)
    }

    /// When the clip reaches a time of its own.
    fn time_of(&self, clip_time: f32) -> f32 {
        let halve = |[early, late]: [f32; 2], _| match early.midpoint(late) {
            middle if self.clip_time(middle) < clip_time => [middle, late],
            middle => [early, middle],
        };
        (0..16).fold([0.0, self.duration()], halve)[1]
    }

    /// The pose in world space.
    pub fn sample(&self, time: f32, pose: &mut Pose) {
        let (mut markers, ends) = self.draft(time, pose);
        markers.iter_mut().enumerate().for_each(|(marker, at)| *at += self.push(marker, time));
        markers::shape(pose, &markers, ends);
        markers::kneel(pose, &markers, &self.grip(time, LANDING));
    }

    /// How firmly each marker is held, from 0 to 1, easing over `margin` seconds before and after its holds.
    pub fn grip(&self, time: f32, margin: f32) -> [f32; MARKERS] {
        let mut grip = [0.0f32; MARKERS];
        for Hold { support, during, .. } in &self.holds {
            let outside = (during.start - time).max(time - during.end);
            grip[support.marker] = grip[support.marker].max(ease(margin, 0.0, outside.max(0.0)));
        }
        grip
    }

    /// How many hands, knees and feet bear weight. The foot behind a knee bears little, and does not count.
    pub fn bearing(&self, time: f32) -> f32 {
        let grip = self.grip(time, INTERVAL).map(f32::floor);
        (0..LIMBS.len()).map(markers::of_limb).map(|[_, hinge, end]| grip[hinge].max(grip[end])).sum()
    }

    /// Leaves the clip on its site in `pose`. Returns where the markers belong, and how hands and feet are turned.
    fn draft(&self, time: f32, pose: &mut Pose) -> (Markers, [Quat; 4]) {
        self.site.take.clip.sample(self.clip_time(time), pose);
        self.hand_over.blend(pose, time);
        let frames = joint_frames(pose, Transform::IDENTITY);
        let keyed = markers_of(&frames);
        let trunk = self.site.trunk(&keyed, self.hand_over.share(time));
        pose.set(HIPS, trunk * pose.get(HIPS));

        let mut markers = keyed.map(|at| trunk.point(at));
        let ends = std::array::from_fn(|limb| {
            let [_, hinge, end] = markers::of_limb(limb);
            let [keyed_hinge, keyed_end] = [LIMBS[limb].lower, LIMBS[limb].end].map(|joint| frames[joint]);
            let mut placed = self.held(end, keyed_end, trunk * keyed_end, time);
            placed.translation.y += self.hand_over.lift(limb, time);
            let mut carried = trunk * keyed_hinge;
            carried.translation += (placed.translation - markers[end]) / 2.0;
            (markers[hinge], markers[end]) =
                (self.held(hinge, keyed_hinge, carried, time).translation, placed.translation);
            placed.rotation
        });
        (markers, ends)
    }

    /// Draws a joint from where it would be `free` to where its holds put it.
    fn held(&self, marker: usize, keyed: Transform, free: Transform, time: f32) -> Transform {
        self.holds.iter().filter(|hold| hold.support.marker == marker).fold(free, |from, hold| {
            let (to, share) = (hold.frame * keyed, hold.weight(time));
            Transform {
                rotation: from.rotation.lerp(to.rotation, share),
                translation: lerp(from.translation, to.translation, share),
            }
        })
    }

    fn frames(&self, time: f32) -> [Transform; JOINTS] {
        let mut pose = self.site.take.clip.pose(0.0);
        self.sample(time, &mut pose);
        joint_frames(&pose, Transform::IDENTITY)
    }

    /// `fallen` is how deep physics left each ball.
    fn moment(&self, time: f32, fallen: &[f32; BALLS]) -> Moment {
        let keyed = self.site.take.clip.frames(self.clip_time(time));
        let mut pose = self.site.take.clip.pose(0.0);
        let (wanted, ends) = self.draft(time, &mut pose);
        let lengths = markers_of(&joint_frames(&pose, Transform::IDENTITY));
        markers::shape(&mut pose, &wanted, ends);
        let mut moment = Moment::new(wanted, &joint_frames(&pose, Transform::IDENTITY)).reaching_like(&lengths);
        let grip = self.grip(time, INTERVAL).map(f32::ceil);
        moment.freedom = grip.map(|grip| 1.0 - grip);
        for ankle in ANKLES {
            // Under a kneeling leg the foot bears little, and may make way for the shin.
            moment.freedom[ankle] = moment.freedom[ankle].max(grip[ankle - 1]);
        }
        moment.allowed = std::array::from_fn(|ball| {
            let flesh = carried_flesh()[ball];
            let (limb, keyed_gap) = (flesh.between[0] / 3, flesh.centre(&keyed).y - flesh.ball.radius);
            let lifted = if ball < TRUNK_BALLS { 0.0 } else { self.hand_over.lift(limb, time) };
            let clearance = (keyed_gap * self.hand_over.share(time)).max(lifted).clamp(0.0, CLEARANCE);
            lerp(-clearance, fallen[ball], ease(EMERGING, 0.0, time))
        });
        moment.resting = carried_flesh().map(|flesh| {
            let touching = ease(3.0 * TOUCHING, TOUCHING, flesh.centre(&keyed).y - flesh.ball.radius);
            f32::from(flesh.ball.joint == HIPS) * touching * self.hand_over.share(time)
        });
        moment
    }

    /// A curve through the pushes. It is flat at every peak, so a pinned marker's push stays zero between moments.
    fn push(&self, marker: usize, time: f32) -> Vec3 {
        let Some(last) = self.pushes.len().checked_sub(1) else { return Vec3::ZERO };
        let now = (time / INTERVAL) as usize;
        let [a, b, c, d] =
            [now.saturating_sub(1), now, now + 1, now + 2].map(|moment| self.pushes[moment.min(last)][marker]);
        let slope = |before: Vec3, at: Vec3, after: Vec3| if at == Vec3::ZERO { at } else { (after - before) / 2.0 };
        hermite(b, slope(a, b, c), c, slope(b, c, d), time / INTERVAL - now as f32)
    }
}
