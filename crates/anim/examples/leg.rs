//! One leg, through a whole pipeline: a blend space, a cut hidden by inertialization, and IK that keeps the foot out of
//! the ground. It prints the ankle's path.

use footwork_anim::glam::{Quat, Vec3};
use footwork_anim::math::{Spring, sin, wrap_phase};
use footwork_anim::{Clip, Inertializer, Limb, Pose, Skeleton, Transform, WorldPose, blend_space};

const LEG: Limb = Limb { upper: 1, lower: 2, end: 3, hinge: Vec3::X };
const DT: f32 = 1.0 / 60.0;
/// The speeds that the two cycles were made for, in m/s.
const SPEEDS: [f32; 2] = [1.4, 4.5];
/// The ground is this much higher than the clips expect, in metres.
const GROUND: f32 = 0.16;

/// One stride in a second, in which the thigh swings this many degrees each way.
fn cycle(skeleton: &Skeleton, swing: f32) -> Clip {
    let key = |index: u8| -> Pose {
        let (mut pose, angle) = (skeleton.bind_pose().clone(), 12.0 * f32::from(index));
        pose.set_rotation(LEG.upper, Quat::from_rotation_x((-swing * sin(angle)).to_radians()));
        pose.set_rotation(LEG.lower, Quat::from_rotation_x((swing * (1.2 + sin(angle + 90.0))).to_radians()));
        pose
    };
    Clip::new(1.0, &(0..=30).map(key).collect::<Vec<_>>())
}

fn main() {
    let up = |metres| Transform::upright(Vec3::Y * metres, 0.0);
    let skeleton = Skeleton::new(&[
        ("hips", None, up(1.0)),
        ("thigh", Some(0), up(-0.06)),
        ("shank", Some(1), up(-0.44)),
        ("ankle", Some(2), up(-0.44)),
    ]);
    let (walk, run) = (cycle(&skeleton, 20.0), cycle(&skeleton, 40.0));

    // Everything is made once. The loop allocates nothing.
    let (mut pose, mut scratch) = (skeleton.bind_pose().clone(), skeleton.bind_pose().clone());
    let (mut inertializer, mut world) = (Inertializer::new(&pose), WorldPose::new(&skeleton));
    let (mut speed, mut phase, mut weights) = (Spring::<f32>::default(), 0.0, [0.0; 2]);

    for frame in 0..120 {
        speed.step(4.0, 0.4, DT);
        blend_space::on_line(&SPEEDS, speed.value, &mut weights);
        phase = wrap_phase(phase + DT);
        if frame == 90 {
            // Gameplay cuts to another part of the stride.
            phase = wrap_phase(phase + 0.4);
            inertializer.transition(0.2);
        }
        walk.sample(phase, &mut pose);
        run.sample(phase, &mut scratch);
        pose.blend(&scratch, weights[1]);
        inertializer.apply(&mut pose, DT);

        let ankle = pose.model(LEG.end).translation;
        LEG.reach(&mut pose, ankle.with_y(ankle.y.max(GROUND)));
        pose.to_world(Transform::IDENTITY, &mut world);

        let ankle = world.position(LEG.end);
        assert!(ankle.y > GROUND - 1e-3, "the ankle is in the ground");
        if frame % 10 == 0 {
            println!("{:.2} s  run {:3.0}%  ankle at {ankle:.2}", frame as f32 * DT, 100.0 * weights[1]);
        }
    }
}
