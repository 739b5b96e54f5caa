use glam::{Vec3, vec3};

use super::*;
use crate::math::forward;
use crate::scenes::Scene;

const TICK: f32 = 1.0 / 60.0;

fn playground() -> World {
    Scene::Playground.world()
}

/// Walks without falling: each move is followed by a step up or down.
fn walk(world: &World, mut foot: Vec3, travel: Vec3, moves: usize) -> Vec3 {
    for _ in 0..moves {
        foot += world.slide_capsule(foot, travel, TICK);
        foot.y = world.support_under(foot);
    }
    foot
}

#[test]
fn open_ground_changes_nothing() {
    let travel = vec3(0.0123, 0.0, -0.0771);
    let lane = (-5..5).flat_map(|z| [-5.0, 0.0, 5.0].map(|x| (playground(), vec3(x, 0.0, z as f32))));
    for (world, foot) in lane.chain([(Scene::Flat.world(), vec3(1e6, 0.0, -1e6))]) {
        assert_eq!(world.slide_capsule(foot, travel, TICK), travel);
        assert_eq!((world.support_under(foot), world.ground_below(foot + Vec3::Y)), (0.0, 0.0));
    }
}

#[test]
fn a_ledge_carries_at_exactly_its_height_until_just_past_its_edge() {
    let world = playground();
    for x in [8.9, 7.123, 5.5, 5.45] {
        assert_eq!(world.support_under(vec3(x, 0.82, 4.0)), 0.82);
    }
    assert_eq!(world.support_under(vec3(5.4, 0.82, 4.0)), 0.0);
    assert_eq!(world.ground_below(vec3(7.0, 0.82, 4.0)), 0.82);
    assert_eq!(world.ground_below(vec3(5.45, 9.0, 4.0)), 0.0);
}

#[test]
fn steps_and_the_ramp_can_be_walked_up_but_a_terrace_cannot() {
    for stride in [0.01, 0.1, 1.3] {
        let moves = (40.0 / stride) as usize;
        let stopped = walk(&playground(), vec3(7.0, 0.0, -3.0), Vec3::Z * stride, moves);
        assert!(stopped.distance(vec3(7.0, 0.82, 6.0 - CAPSULE_RADIUS)) < 1e-3, "{stopped}");
        let deck = walk(&playground(), vec3(-7.0, 0.0, 0.0), Vec3::Z * stride, (14.0 / stride) as usize);
        assert_eq!(deck.y, 2.0, "{deck}");
    }
}

#[test]
fn the_wall_stops_the_fastest_sprint_at_the_lowest_rate_and_lets_it_slide() {
    for heading in (55..=125).step_by(5) {
        let travel = forward(heading as f32) * 1.3;
        let end = walk(&playground(), vec3(-5.0, 0.0, -5.0), travel, 4);
        assert!(end.distance(vec3(-6.0 + CAPSULE_RADIUS, 0.0, -5.0 + 4.0 * travel.z)) < 1e-3, "{heading}: {end}");
    }
}

#[test]
fn a_capsule_inside_something_is_eased_out() {
    let world = playground();
    for (inside, free) in [(vec3(5.41, 0.0, 7.0), 5.2), (vec3(-6.1, 0.0, -5.0), -5.7), (vec3(6.0, 0.0, 17.0), 5.2)] {
        assert!(world.slide_capsule(inside, Vec3::ZERO, TICK).length() < 0.021);
        assert!(walk(&world, inside, Vec3::ZERO, 60).distance(inside.with_x(free)) < 1e-3);
    }
}

#[test]
fn the_ramp_tilts_the_normal_and_smooth_ground_banks_up_to_a_step() {
    let world = playground();
    let on_ramp = vec3(-7.0, world.ground_below(vec3(-7.0, 9.0, 6.5)), 6.5);
    assert!((on_ramp.y - 1.0).abs() < 1e-4);
    assert!(world.ground_normal(on_ramp).distance(vec3(0.0, 9.0, -2.0).normalize()) < 1e-4);
    assert_eq!(world.ground_normal(vec3(7.0, 0.82, 4.0)), Vec3::Y);
    for height in [-0.2, 0.0, 0.5] {
        assert!((world.smooth_ground(on_ramp + Vec3::Y * height, 2.0) - on_ramp.y).abs() < 1e-4, "{height}");
    }
    for (z, height) in [(-1.3, 0.0), (-1.1, 0.1), (-0.8, 0.2), (7.0, 0.0)] {
        assert!((world.smooth_ground(vec3(7.0, 0.0, z), 0.3) - height).abs() < 1e-4, "{z}");
    }
}

#[test]
fn a_ball_in_the_side_of_a_flight_is_as_deep_between_two_stairs_as_in_one() {
    for z in [12.45, 12.59, 12.6, 12.61] {
        let way = playground().way_out(vec3(-1.43, 1.08, z), 0.03, super::Tops::All);
        assert!(way.distance(vec3(-0.1, 0.0, 0.0)) < 1e-3, "{z}: {way}");
    }
}
