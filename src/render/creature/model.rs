//! The creature's skin: plates, bones and a mask, turned on a lathe around its final pose.

use glam::{Quat, Vec3, vec3};

use crate::creature::{Ball, Figure, HIP_RADIUS, KNEE_RADIUS, LimbPose};
use crate::math::{Transform, cos, lerp, sin};
use crate::render::props::{Finish, Props};

#[derive(Clone, Copy)]
pub struct Hide {
    pub shell: Finish,
    pub flesh: Finish,
    pub bone: Finish,
    pub eye: Finish,
}

pub fn build(props: &mut Props, figure: &Figure, hide: Hide) {
    trunk(props, figure, hide);
    head(props, Transform { rotation: figure.head, translation: figure.spine[0].centre }, hide);
    figure.limbs().iter().for_each(|pose| limb(props, pose, hide));
}

/// Overlapping plates along a curve through the vertebrae, with raw flesh between them and a thorn on each.
fn trunk(props: &mut Props, figure: &Figure, hide: Hide) {
    let (spine, up) = (&figure.spine, figure.rotation * Vec3::Y);
    // The skin keeps inside the balls that collide, and is pinched at the neck and the waist.
    let girth = [0.36, 0.62, 0.92, 0.97, 0.72, 1.0, 0.98, 0.9];
    let at = |along: f32| {
        let (index, share) = (along as usize, along.fract());
        let ball = |i: usize| Ball { radius: spine[i].radius * girth[i], ..spine[i] };
        let [a, b, c, d] = [index.max(1) - 1, index, index + 1, index + 2].map(|i| ball(i.min(spine.len() - 1)));
        let centre =
            crate::math::hermite(b.centre, (c.centre - a.centre) / 2.0, c.centre, (d.centre - b.centre) / 2.0, share);
        (centre, lerp(b.radius, c.radius, lerp(share, crate::math::ease(0.0, 1.0, share), 0.7)))
    };
    let plates = 3 * (spine.len() - 1);
    for plate in 0..plates {
        let [(from, near), (to, far)] = [plate, plate + 1].map(|i| at(i as f32 / 3.0));
        let is_neck = plate < 5;
        let skin = [
            (-0.35, 0.0),
            (-0.3, 0.7 * near),
            (0.1, 0.93 * near),
            (0.6, lerp(near, far, 0.6)),
            (0.88, far),
            (0.9, 0.6 * far),
        ];
        turn(props, from, to, &skin, 14, if is_neck { hide.bone } else { hide.shell });
        turn(props, from, to, &[(0.6, 0.0), (0.7, 0.88 * far), (1.25, 0.88 * far), (1.3, 0.0)], 12, hide.flesh);
        if !is_neck {
            let out = up.reject_from(to - from).normalize_or(up);
            let root = from.midpoint(to) + out * 0.4 * (near + far);
            thorn(props, root, root + out * (0.02 + 0.3 * near) + (to - from) * 0.9, 0.006 + 0.09 * near, hide.bone);
        }
    }
    let (root, tip) = (at(6.6).0, spine[spine.len() - 1].centre);
    thorn(props, root, tip + (tip - root) * 0.2, 0.03, hide.bone);
}

/// A pale, long skull with too many eyes, and hooked jaws.
fn head(props: &mut Props, place: Transform, hide: Hide) {
    let at = |x: f32, y: f32, z: f32| place.point(vec3(x, y, z));
    let skull =
        [(0.0, 0.0), (0.05, 0.04), (0.2, 0.078), (0.42, 0.094), (0.62, 0.086), (0.8, 0.06), (0.94, 0.032), (1.0, 0.0)];
    turn(props, at(0.0, 0.045, -0.14), at(0.0, -0.035, 0.125), &skull, 16, hide.bone);
    ball(props, at(0.0, -0.05, 0.055), 0.045, hide.flesh);
    for side in [1.0, -1.0] {
        for (x, y, z, size) in [
            (0.036, 0.032, 0.056, 0.03),
            (0.066, 0.034, 0.012, 0.022),
            (0.022, 0.07, 0.022, 0.016),
            (0.054, 0.072, -0.02, 0.013),
        ] {
            ball(props, at(side * x, y, z), size, hide.eye);
        }
        let jaw = [at(side * 0.045, -0.04, 0.03), at(side * 0.07, -0.075, 0.095), at(side * 0.012, -0.095, 0.145)];
        turn(props, jaw[0], jaw[1], &[(0.0, 0.014), (0.5, 0.021), (1.0, 0.015), (1.15, 0.0)], 7, hide.shell);
        thorn(props, jaw[1], jaw[2], 0.015, hide.shell);
    }
}

/// A muscled thigh, a knuckle with a spur, and a shin that thins to a black needle.
fn limb(props: &mut Props, &LimbPose { hip, knee, foot }: &LimbPose, hide: Hide) {
    let (thick, thin) = (HIP_RADIUS, KNEE_RADIUS);
    ball(props, hip, 1.1 * thick, hide.flesh);
    let thigh = [
        (0.04, 0.0),
        (0.06, 0.8 * thick),
        (0.2, thick),
        (0.45, 0.75 * thick),
        (0.78, 0.5 * thin),
        (0.93, 0.85 * thin),
        (0.97, 0.0),
    ];
    turn(props, hip, knee, &thigh, 9, hide.shell);
    ball(props, knee, 0.92 * thin, hide.flesh);
    let shin = [
        (0.02, 0.0),
        (0.04, 0.9 * thin),
        (0.12, 0.78 * thin),
        (0.3, 0.5 * thin),
        (0.56, 0.34 * thin),
        (0.62, 0.5 * thin),
        (0.66, 0.0),
    ];
    turn(props, knee, foot, &shin, 8, hide.bone);
    turn(props, knee, foot, &[(0.62, 0.0), (0.65, 0.44 * thin), (0.8, 0.28 * thin), (1.0, 0.002)], 7, hide.shell);
    let spur = ((knee - foot).normalize_or_zero() + 0.4 * (knee - hip).normalize_or_zero()).normalize_or_zero();
    thorn(props, knee, knee + spur * 0.075, 0.5 * thin, hide.bone);
}

/// The profile is `(share of the way from one point to the other, radius)`.
pub fn turn(props: &mut Props, from: Vec3, to: Vec3, profile: &[(f32, f32)], sides: u8, finish: Finish) {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    let profile: Vec<_> = profile.iter().map(|&(share, radius)| (share * from.distance(to), radius)).collect();
    props.lathe(Transform { rotation, translation: from }, &profile, sides, finish);
}

fn thorn(props: &mut Props, root: Vec3, tip: Vec3, radius: f32, finish: Finish) {
    turn(props, root, tip, &[(0.0, radius), (0.45, 0.55 * radius), (1.0, 0.0)], 5, finish);
}

fn ball(props: &mut Props, centre: Vec3, radius: f32, finish: Finish) {
    let profile = [0.0, 36.0, 72.0, 108.0, 144.0, 180.0].map(|angle| (-radius * cos(angle), radius * sin(angle)));
    props.lathe(Transform { translation: centre, ..Transform::IDENTITY }, &profile, 9, finish);
}
