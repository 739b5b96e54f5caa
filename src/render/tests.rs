use glam::{Mat4, Quat, UVec2, Vec2, Vec3};

use super::light::block_opacity;
use super::mannequin::{Mannequin, Material, Vertex, skin_matrices};
use super::overlay::{Layers, Sketch};
use super::*;
use crate::character::Readout;
use crate::formats::Overlay;
use crate::metrics::{Footprint, Marks};
use crate::replay::Simulation;
use crate::rig;
use crate::scenes::Scene;
use crate::trace::Side;
use crate::world::{Block, World};
use anim::WorldPose;

fn matrices(pose: &WorldPose) -> Vec<Mat4> {
    (0..rig::JOINTS).map(|joint| pose.matrix(joint)).collect()
}

fn standing() -> Vec<Mat4> {
    matrices(&WorldPose::new(rig::skeleton()))
}

fn camera_on(joints: &[Mat4], yaw: f32, pitch: f32) -> Camera {
    let mut camera = Camera::new(Orbit { yaw, pitch, ..Orbit::default() });
    camera.settle(joints);
    camera
}

fn skinned(vertex: &Vertex, skin: &[Mat4]) -> Vec3 {
    let [first, second] = [6, 7].map(|i| skin[vertex[i] as usize].transform_point3(Vec3::from_slice(vertex)));
    first.lerp(second, vertex[8])
}

#[test]
fn the_figure_is_as_tall_as_the_rig_and_stands_on_its_soles() {
    let points: Vec<Vec3> = Mannequin::build().vertices.iter().map(|vertex| Vec3::from_slice(vertex)).collect();
    let top = points.iter().map(|point| point.y).fold(0.0, f32::max);
    assert!((top - 1.8).abs() < 0.002, "{top}");
    assert!(points.iter().all(|point| point.y > -1e-5));

    let sole = points.iter().filter(|point| point.y < 1e-5).map(|point| point.z);
    let (heel, tip) = sole.fold((0.0f32, 0.0f32), |(heel, tip), z| (heel.min(z), tip.max(z)));
    assert!((heel - rig::HEEL.z).abs() < 0.005, "{heel}");
    assert!((tip - rig::BALL.z - rig::TIP.z).abs() < 0.005, "{tip}");
}

#[test]
fn both_sides_face_outward_and_have_their_own_tint() {
    let figure = Mannequin::build();
    let volume = |material: Material| -> f32 {
        let triangles = figure.triangles.iter().map(|triangle| triangle.map(|i| figure.vertices[usize::from(i)]));
        (triangles.filter(|corners| corners[0][9] as usize == material as usize))
            .map(|corners| corners.map(|vertex| Vec3::from_slice(&vertex)))
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum()
    };
    assert!(volume(Material::Left) > 0.005);
    assert!((volume(Material::Left) - volume(Material::Right)).abs() < 1e-5);
    assert!(figure.vertices.iter().all(|vertex| vertex[9] as usize != Material::Left as usize || vertex[0] > 0.0));
}

#[test]
fn the_camera_keeps_the_whole_figure_in_view_from_above_the_ground() {
    let scenario = r#"{"version": 1, "seconds": 13, "input": [
        {"at": 0.2, "move": [0, 1], "gait": "sprint"}, {"at": 2, "do": "jump"}, {"at": 3.2, "move": [0, -1]},
        {"at": 4.5, "move": [0, 0]}, {"at": 5.5, "do": "drop", "height": 4},
        {"at": 7.5, "do": "shove", "joint": "chest", "impulse": [0, 0, 600]}]}"#;
    let mut sim = Simulation::from_json(scenario).unwrap();
    let figure = Mannequin::build();
    let mut cameras =
        [(0.0, 15.0), (90.0, -20.0), (200.0, 85.0)].map(|(yaw, pitch)| camera_on(&standing(), yaw, pitch));
    while !sim.finished() {
        sim.step();
        let joints = matrices(sim.player().world_pose());
        let skin = skin_matrices(&joints);
        let points: Vec<Vec3> = figure.vertices.iter().step_by(23).map(|vertex| skinned(vertex, &skin)).collect();
        for (camera, aspect) in cameras.iter_mut().zip([2.5, 0.45, 1.0]) {
            camera.follow(&joints, sim.dt());
            let to_clip = camera.view_projection(aspect);
            let seen = |point: &Vec3| to_clip.project_point3(*point).abs().max_element() < 1.0;
            assert!(points.iter().all(seen), "out of view at {} s, aspect {aspect}", sim.time());
            assert!(camera.eye().y > 0.1);
        }
    }
}

#[test]
fn the_camera_backs_off_until_a_ghost_is_in_view_too() {
    let figure = standing();
    for (offset, yaw) in
        [(Vec3::X, 0.0), (Vec3::X * 13.0, 0.0), (Vec3::Z * -9.0, 0.0), (Vec3::new(4.0, 3.0, 4.0), 120.0)]
    {
        let ghost: Vec<Mat4> = figure.iter().map(|joint| Mat4::from_translation(offset) * *joint).collect();
        let mut camera = camera_on(&figure, yaw, 15.0);
        camera.include(Some(&ghost), 10.0);
        for joint in figure.iter().chain(&ghost) {
            let seen = camera.view_projection(1.0).project_point3(joint.w_axis.truncate());
            assert!(seen.abs().max_element() < 1.0, "{offset}: {seen}");
        }
    }
}

#[test]
fn the_camera_glides_through_a_sprint_a_jump_and_a_pivot() {
    let scenario = r#"{"version": 1, "seconds": 9, "input": [{"at": 0.2, "move": [0, 1], "gait": "sprint"},
        {"at": 2, "do": "jump"}, {"at": 4, "move": [0, -1]}, {"at": 7, "move": [0, 0]}]}"#;
    let mut sim = Simulation::from_json(scenario).unwrap();
    let mut camera = camera_on(&matrices(sim.player().world_pose()), 90.0, 15.0);
    let mut path = Vec::new();
    while !sim.finished() {
        sim.step();
        camera.follow(&matrices(sim.player().world_pose()), sim.dt());
        path.push(camera.eye());
    }
    let jolts = path.windows(3).map(|eyes| (eyes[0] - 2.0 * eyes[1] + eyes[2]).length() / (sim.dt() * sim.dt()));
    let worst = jolts.fold(0.0, f32::max);
    // The take-off itself is 270 m/s²: 4.5 m/s in one tick.
    assert!(worst < 60.0, "{worst} m/s²");
}

#[test]
fn the_camera_turns_the_short_way_and_survives_nonsense() {
    let joints = standing();
    let mut camera = camera_on(&joints, 170.0, 15.0);
    camera.set_orbit(Orbit { yaw: -170.0, ..camera.orbit() });
    for _ in 0..60 {
        camera.follow(&joints, 1.0 / 60.0);
        assert!(camera.eye().z > 4.5);
    }
    assert!(camera.eye().distance(camera_on(&joints, -170.0, 15.0).eye()) < 0.01);

    camera.set_orbit(Orbit { yaw: f32::NAN, pitch: f32::INFINITY, distance: 0.0 });
    camera.follow(&joints, 1000.0);
    assert!(camera.view_projection(1.0).is_finite());
}

#[test]
fn the_camera_stays_out_of_the_blocks_and_comes_to_see_the_figure() {
    let world = Scene::Playground.world();
    // By the wall, in its corner, under the highest ledge, and at the foot of each flight.
    for place in [[-5.7, -5.0], [-5.7, -8.7], [3.0, 17.0], [5.2, 17.0], [0.0, 5.5], [0.0, 15.5]] {
        let at = Mat4::from_translation(Vec3::new(place[0], 0.0, place[1]));
        let joints: Vec<Mat4> = standing().into_iter().map(|joint| at * joint).collect();
        let mut camera = camera_on(&joints, 0.0, 5.0);
        for frame in 0..8 * 60 {
            camera.set_orbit(Orbit { yaw: 45.0 * (frame / 60) as f32, ..camera.orbit() });
            camera.follow(&joints, 1.0 / 60.0);
            camera.avoid(world.blocks(), 1.0 / 60.0);
            let eye = camera.eye();
            assert!(eye.y > world.height_at(eye, 0.0), "{place:?}, frame {frame}: {eye}");
            if frame % 60 == 59 {
                let (sight, length) = (joints[rig::HEAD].w_axis.truncate() - eye).normalize_and_length();
                let hides = |block: &Block| block.distance_along(eye, sight, 0.0).is_some_and(|hit| hit < length);
                assert!(!world.blocks().iter().filter(|block| block.half_size.x > 0.1).any(hides), "{place:?}: {eye}");
            }
        }
    }
}

#[test]
fn a_click_picks_the_part_under_it() {
    let (joints, size) = (standing(), Vec2::new(900.0, 500.0));
    let camera = camera_on(&joints, 180.0, 10.0);
    let pick = |point: Vec3| {
        let clip = camera.view_projection(size.x / size.y).project_point3(point);
        pick_joint(&camera, &joints, Vec2::new(1.0 + clip.x, 1.0 - clip.y) / 2.0 * size, size)
    };
    let joint_at = |x: f32, y: f32| pick(Vec3::new(x, y, 0.0)).map(|pick| pick.joint);
    assert_eq!(joint_at(0.0, 1.72), Some(rig::HEAD));
    assert_eq!(joint_at(0.0, 1.28), Some(rig::CHEST));
    assert_eq!(joint_at(0.2, 1.05), Some(rig::joints(Side::Left).arm.lower));
    assert_eq!(joint_at(-0.09, 0.3), Some(rig::joints(Side::Right).leg.lower));
    assert_eq!(joint_at(0.6, 1.0), None);
    assert!(pick(Vec3::Y).unwrap().direction.z < -0.95);
    assert!(pick_joint(&camera, &joints, Vec2::ZERO, Vec2::ZERO).is_none());
}

#[test]
fn only_a_block_in_the_way_turns_to_glass() {
    let joints = standing();
    let eye = camera_on(&joints, 0.0, 15.0).eye();
    let opacity = |centre: [f32; 3], half_size: [f32; 3]| {
        block_opacity(&Block::new(centre.into(), half_size.into(), Quat::IDENTITY), eye, &joints)
    };
    assert!(opacity([0.0, 1.2, -2.0], [3.0, 1.2, 0.2]) < 0.3);
    assert_eq!(opacity([0.0, 1.2, 2.0], [3.0, 1.2, 0.2]), 1.0);
    assert_eq!(opacity([0.0, -1.0, 0.0], [9.0, 1.0, 9.0]), 1.0);
}

fn layers(overlays: &[Overlay], readout: Readout, marks: &Marks, blocks: &[Block], time: f64) -> Layers {
    let (joints, camera) = (&standing(), &Camera::new(Orbit::default()));
    let mut layers = Layers::default();
    layers.redraw(&Frame {
        matching: None,
        joints,
        readout,
        blocks,
        markings: &[],
        marks,
        time,
        overlays,
        theme: Theme::Light,
        camera,
        viewport: UVec2::ONE,
        physics: &Default::default(),
        fight: None,
        creature: None,
        quality: Quality::FULL,
    });
    layers
}

/// How far along `direction` the geometry in a quantity's hue reaches.
fn reach(sketch: &Sketch, quantity: Quantity, direction: Vec3) -> Option<f32> {
    let hue = quantity.colour(Theme::Light).normalize();
    let painted = sketch.vertices.iter().filter(|vertex| Vec3::from_slice(&vertex[3..]).normalize().dot(hue) > 0.9999);
    painted.map(|vertex| Vec3::from_slice(vertex).dot(direction)).reduce(f32::max)
}

#[test]
fn an_arrow_grows_with_its_quantity_and_is_absent_at_zero() {
    let arrows = |speed: f32| {
        let readout = Readout { velocity: Vec3::X * speed, body_yaw: 90.0, ..Readout::default() };
        layers(&[Overlay::Arrows], readout, &Marks::default(), &[], 0.0).solids
    };
    let tips = [1.0, 3.0, 5.0].map(|speed| reach(&arrows(speed), Quantity::Velocity, Vec3::X).unwrap());
    assert!((tips[1] - tips[0] - 0.4).abs() < 1e-4 && (tips[2] - tips[1] - 0.4).abs() < 1e-4, "{tips:?}");
    assert_eq!(reach(&arrows(0.0), Quantity::Velocity, Vec3::X), None);
    assert!(reach(&arrows(0.0), Quantity::Facing, Vec3::NEG_X) > reach(&arrows(0.0), Quantity::Facing, Vec3::X));
}

#[test]
fn a_footprint_lies_in_a_ramp_and_fades_away() {
    let ramp = Block::new(Vec3::ZERO, Vec3::ONE, Quat::from_rotation_x(-0.3));
    let up = ramp.rotation * Vec3::Y;
    let footprints = [Footprint { side: Side::Left, position: up, yaw: 20.0, time: 0.0 }].into();
    let marks = Marks { footprints, ..Marks::default() };
    let decals = |time: f64| layers(&[Overlay::Footprints], Readout::default(), &marks, &[ramp], time).decals.vertices;
    assert!(decals(1.0).iter().all(|vertex| (Vec3::from_slice(vertex).dot(up) - 1.0).abs() < 1e-4));
    assert!(decals(8.0)[0][6] < decals(1.0)[0][6]);
    assert!(decals(60.0).is_empty());
}
