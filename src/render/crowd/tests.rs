use glam::{Quat, Vec2};

use super::*;
use crate::render::mannequin::Mannequin;
use crate::render::{Orbit, in_picture};

fn volume(figure: &Mannequin) -> f32 {
    let corners = |triangle: &[u16; 3]| triangle.map(|index| Vec3::from_slice(&figure.vertices[usize::from(index)]));
    figure.triangles.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn each_level_has_far_fewer_triangles_and_keeps_the_figures_shape() {
    let full = Mannequin::build();
    let mut before = full.triangles.len();
    for &error in &LEVELS[1..] {
        let coarse = coarsened(&full, error);
        let (count, share) = (coarse.triangles.len(), volume(&coarse) / volume(&full));
        println!("{error} m: {count} triangles, {share} of the volume");
        assert!(3 * count < 2 * before, "{error}: {count} after {before}");
        // A part that was turned inside out would take its volume away twice.
        assert!((share - 1.0).abs() < 0.02 + 10.0 * error, "{error}: {share}");
        for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let reach = |figure: &Mannequin| {
                figure.vertices.iter().map(|vertex| Vec3::from_slice(vertex).dot(way)).fold(f32::MIN, f32::max)
            };
            assert!((reach(&coarse) - reach(&full)).abs() < 3.0 * error, "{error} along {way}");
        }
        before = count;
    }
    assert!(before < 500);
}

#[test]
fn everyone_in_view_is_packed_and_the_far_are_coarser() {
    let places: Vec<Vec3> =
        (0..900).map(|i| Vec3::new((i % 30) as f32 - 14.5, 0.4, (i / 30) as f32 - 10.0) * 2.5).collect();
    let (camera, size) = (Camera::new(Orbit::default()), UVec2::new(1200, 700));
    let mut crowd = Crowd::default();
    let members = places.iter().map(|&translation| [Transform { translation, rotation: Quat::IDENTITY }; JOINTS]);
    crowd.pack(members, &camera, size, Quality::FULL);

    let hips = |row: &Row| Vec3::from_slice(&row[1]) + Vec3::Y * rig::HIPS_HEIGHT;
    let packed: Vec<Vec3> = crowd.levels.iter().flatten().map(hips).collect();
    let seen = places.iter().filter(|&&place| in_picture(&camera, place, Vec2::new(1200.0, 700.0)).is_some());
    assert!(seen.clone().count() > 200 && packed.len() < 500, "{}", packed.len());
    assert!(seen.into_iter().all(|place| packed.iter().any(|hips| hips.distance(*place) < 1e-3)));

    let (mut furthest, mut rows_before) = (0.0, 0);
    for (_, first_row, rows) in crowd.batches() {
        let distances = || rows.iter().map(|row| hips(row).distance(camera.eye()));
        assert!(first_row == rows_before && distances().all(|distance| distance >= furthest));
        (furthest, rows_before) = (distances().fold(0.0, f32::max), first_row + rows.len());
    }
    assert!(crowd.batches().count() >= 3);
}
