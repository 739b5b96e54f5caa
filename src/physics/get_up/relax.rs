//! Bends a whole get-up out of the scene, ahead of time.
//!
//! Pushing a limb out of a step as it arrives would be a pop. The scene stands still and the clip is known, so all
//! moments are solved together: each pass shares every push with the moments before and after, then pushes again.

use glam::Vec3;

use super::markers::{
    self, EASY_REACH, HEAD, LIMBS, MARKERS, Markers, SHOULDERS, SOCKETS, WAIST, carried_flesh, markers_of,
};
use super::tangles::Parting;
use crate::math::{Transform, ease, lerp};
use crate::physics::floor::Floor;
use crate::rig::JOINTS;
use crate::rig::flesh::BALLS;

/// The share of a push that each pass forgets, so that the body returns to the clip where nothing is in its way.
const FORGETTING: f32 = 0.03;
/// The furthest that a ball is moved out of the scene at once, in metres. The last passes are gentle, so that a limb
/// which is caught on an edge grazes it, and does not snap free.
pub const LARGEST_PUSH: f32 = 0.06;
const GENTLE_PUSH: f32 = 0.015;
/// The furthest that a resting ball is moved down onto the scene at once.
const LARGEST_SAG: f32 = 0.01;
const TRUNK_STIFFNESS: f32 = 0.3;

/// Pairs of markers that keep their distance, and how firmly. The soft ones let the back and the neck bend.
const LINKS: [(usize, usize, f32); 13] = [
    (SOCKETS[0], SHOULDERS[0], 0.5),
    (SOCKETS[1], SHOULDERS[1], 0.5),
    (SOCKETS[0], SHOULDERS[1], 0.5),
    (SOCKETS[1], SHOULDERS[0], 0.5),
    (HEAD, WAIST, 0.5),
    (HEAD, SHOULDERS[0], 1.0),
    (HEAD, SHOULDERS[1], 1.0),
    (SHOULDERS[0], SHOULDERS[1], 1.0),
    (SHOULDERS[0], WAIST, 1.0),
    (SHOULDERS[1], WAIST, 1.0),
    (SOCKETS[0], WAIST, 1.0),
    (SOCKETS[1], WAIST, 1.0),
    (SOCKETS[0], SOCKETS[1], 1.0),
];

/// The body at one instant.
pub struct Moment {
    /// Where the markers are, and where the animation would have them.
    pub at: Markers,
    pub wanted: Markers,
    /// From 0 for a pinned marker to 1 for a free one.
    pub freedom: [f32; MARKERS],
    /// For each ball of flesh: how deep it may lie, and the 0..1 weight with which it sags onto the surface.
    pub allowed: [f32; BALLS],
    pub resting: [f32; BALLS],
    /// What keeps parts of the body out of each other, where they have been found to meet.
    pub partings: Vec<Parting>,
    /// A true pose near `wanted`, which gives the lengths.
    shape: Markers,
    /// Measured from it once: the length of each of `LINKS`, the way into its trunk's frame, and its limbs.
    lengths: [f32; LINKS.len()],
    into_trunk: Transform,
    limbs: [LimbShape; 4],
    /// How far each limb spans in the animation. It may always be as straight or as folded as that.
    spans: [f32; 4],
    /// Each ball from its carrier.
    offsets: [Vec3; BALLS],
    /// Where each ball last looked at the scene, and how far it was from touching.
    looked: [(Vec3, f32); BALLS],
}

#[derive(Clone, Copy)]
struct LimbShape {
    /// The lengths of its two bones.
    bones: [f32; 2],
    /// The way that its hinge points.
    side: Vec3,
}

impl LimbShape {
    fn of(limb: usize, shape: &Markers) -> Self {
        let [root, hinge, end] = markers::of_limb(limb);
        let bones = [root, end].map(|marker| shape[marker].distance(shape[hinge]));
        Self { bones, side: bulge(limb, bones, shape).normalize_or_zero() }
    }
}

impl Moment {
    /// `frames` is a pose that lies on or near `wanted`.
    pub fn new(wanted: Markers, frames: &[Transform; JOINTS]) -> Self {
        let shape = markers_of(frames);
        Self {
            at: wanted,
            wanted,
            freedom: [1.0; MARKERS],
            allowed: [0.0; BALLS],
            resting: [0.0; BALLS],
            partings: Vec::new(),
            shape,
            lengths: LINKS.map(|(a, b, _)| shape[a].distance(shape[b])),
            into_trunk: markers::trunk_frame(&shape).inverse(),
            limbs: [0, 1, 2, 3].map(|limb| LimbShape::of(limb, &shape)),
            spans: spans(&shape),
            offsets: carried_flesh().map(|flesh| flesh.centre(frames) - flesh.carrier(&shape)),
            looked: [(Vec3::ZERO, 0.0); BALLS],
        }
    }

    /// Takes the limbs' spans from the pose as it was before its ends were moved.
    pub fn reaching_like(self, animated: &Markers) -> Self {
        Self { spans: spans(animated), ..self }
    }

    pub fn pushes(&self) -> Markers {
        std::array::from_fn(|marker| self.at[marker] - self.wanted[marker])
    }

    /// One round of position-based dynamics: out of itself, out of the scene, then back into a body's shape.
    pub fn settle(&mut self, floor: &Floor, largest_push: f32) {
        (0..self.partings.len()).for_each(|parting| self.part(self.partings[parting], largest_push));
        (0..BALLS).for_each(|ball| self.push_out(ball, floor, largest_push));
        self.stiffen_trunk();
        for (link, &(a, b, firmness)) in LINKS.iter().enumerate() {
            self.hold_apart(a, b, self.lengths[link], firmness);
        }
        (0..LIMBS.len()).for_each(|limb| self.keep_limb(limb));
    }

    /// The most metres by which a pose is deeper in the scene than is allowed, or off a pinned marker.
    pub fn unmet(&self, frames: &[Transform; JOINTS], floor: &Floor) -> f32 {
        let (depths, shown) = (depths(frames, floor), markers_of(frames));
        let inside = (0..BALLS).map(|ball| depths[ball] - self.allowed[ball].max(0.0));
        let off = (0..MARKERS).map(|marker| shown[marker].distance(self.wanted[marker]) * (1.0 - self.freedom[marker]));
        inside.chain(off.map(|metres| 2.0 * metres)).fold(0.0, f32::max)
    }

    fn part(&mut self, parting: Parting, largest_push: f32) {
        let push = parting.normal * parting.lacking(&self.at).clamp(0.0, largest_push);
        for (carrier, push) in parting.carriers.into_iter().zip([push * parting.yields[0], -push * parting.yields[1]]) {
            self.push_between(carrier.between, carrier.share, push);
        }
    }

    /// Distances alone would let a nearly straight back buckle. This draws it toward its shape, wherever it now is.
    fn stiffen_trunk(&mut self) {
        let moved = markers::trunk_frame(&self.at) * self.into_trunk;
        for marker in markers::TRUNK {
            self.at[marker] = lerp(self.at[marker], moved.point(self.shape[marker]), TRUNK_STIFFNESS);
        }
    }

    fn push_out(&mut self, ball: usize, floor: &Floor, largest_push: f32) {
        let flesh = &carried_flesh()[ball];
        let (centre, (from, room)) = (flesh.carrier(&self.at) + self.offsets[ball], self.looked[ball]);
        if self.resting[ball] == 0.0 && centre.distance(from) < room {
            return;
        }
        let surface = floor.nearest(centre, home(&self.at));
        let gap = surface.distance - flesh.ball.radius + self.allowed[ball];
        self.looked[ball] = (centre, gap);
        let push = if gap < 0.0 {
            surface.normal * (-gap).min(largest_push)
        } else {
            Vec3::NEG_Y * gap.min(LARGEST_SAG) * self.resting[ball]
        };
        self.push_between(flesh.between, flesh.share, push);
    }

    /// Moves the point that is `share` of the way from one marker to another.
    fn push_between(&mut self, [a, b]: [usize; 2], share: f32, push: Vec3) {
        let (on_a, on_b) = ((1.0 - share) * self.freedom[a], share * self.freedom[b]);
        // Near a pinned marker the other has little leverage, and must not be flung.
        let leverage = (on_a * (1.0 - share) + on_b * share).max(0.3);
        self.at[a] += push * on_a / leverage;
        self.at[b] += push * on_b / leverage;
    }

    /// A limb keeps its bones, bends to the side that it did, and neither locks straight nor folds flat.
    fn keep_limb(&mut self, limb: usize) {
        let [root, hinge, end] = markers::of_limb(limb);
        let (LimbShape { bones: [upper, lower], side }, span) = (self.limbs[limb], self.spans[limb]);
        let side = markers::swing(self.shape[end] - self.shape[root], self.at[end] - self.at[root]) * side;
        self.at[hinge] -= side * bulge(limb, [upper, lower], &self.at).dot(side).min(0.0) * self.freedom[hinge];
        self.hold_apart(root, hinge, upper, 1.0);
        self.hold_apart(hinge, end, lower, 1.0);
        let (least, most) = (span.min(0.3 * (upper + lower)), span.max(EASY_REACH * (upper + lower)));
        self.hold_apart(root, end, self.at[root].distance(self.at[end]).clamp(least, most), 1.0);
    }

    #[inline(always)]
    fn hold_apart(&mut self, a: usize, b: usize, distance: f32, firmness: f32) {
        let line = self.at[b] - self.at[a];
        let error = line - line.normalize_or_zero() * distance;
        let share = error * firmness / (self.freedom[a] + self.freedom[b]).max(1.0);
        self.at[a] += share * self.freedom[a];
        self.at[b] -= share * self.freedom[b];
    }
}

/// From the line of a limb with these bones, out to its hinge.
#[inline]
fn bulge(limb: usize, [upper, lower]: [f32; 2], at: &Markers) -> Vec3 {
    let [root, hinge, end] = markers::of_limb(limb);
    at[hinge] - lerp(at[root], at[end], upper / (upper + lower))
}

fn spans(markers: &Markers) -> [f32; 4] {
    [0, 1, 2, 3].map(markers::of_limb).map(|[root, _, end]| markers[root].distance(markers[end]))
}

/// A point in the open near the body.
fn home(markers: &Markers) -> Vec3 {
    markers[WAIST] + Vec3::Y * 0.3
}

/// Pushes evenly spaced moments out of the scene, and smooths the pushes over time. The first stays as it is, and so
/// do those from the moment `until`.
pub fn relax(moments: &mut [Moment], until: usize, floor: &Floor, passes: u32) {
    for pass in 0..passes {
        let largest_push = lerp(LARGEST_PUSH, GENTLE_PUSH, ease(0.4, 0.7, pass as f32 / passes as f32));
        let pushes: Vec<Markers> = moments.iter().map(Moment::pushes).collect();
        for (now, moment) in moments.iter_mut().enumerate().take(until).skip(1) {
            let (before, after) = (&pushes[now - 1], &pushes[(now + 1).min(pushes.len() - 1)]);
            for marker in 0..MARKERS {
                let shared = (before[marker] + 2.0 * pushes[now][marker] + after[marker]) / 4.0;
                moment.at[marker] = moment.wanted[marker] + shared * (1.0 - FORGETTING) * moment.freedom[marker];
            }
            (0..2).for_each(|_| moment.settle(floor, largest_push));
        }
    }
}

/// How deep each ball of a pose is inside the scene, in metres.
pub fn depths(frames: &[Transform; JOINTS], floor: &Floor) -> [f32; BALLS] {
    let home = home(&markers_of(frames));
    carried_flesh().map(|flesh| (flesh.ball.radius - floor.nearest(flesh.centre(frames), home).distance).max(0.0))
}
