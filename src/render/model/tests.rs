use footwork_files::{Animation, Interpolation, Mesh, Node, Property, Skin, Track, Trs};
use glam::{Quat, Vec2};

use super::*;
use crate::render::{Camera, Orbit, in_picture};
use crate::rig;
use anim::WorldPose;

const PICTURE: Vec2 = Vec2::new(600.0, 400.0);

fn node(parent: Option<usize>, translation: Vec3, scale: Vec3) -> Node {
    Node { parent, rest: Trs { translation, scale, ..Trs::default() }, ..Node::default() }
}

/// A cube of side 2 on each node that has a mesh. With a skin, its top follows the second joint.
fn model(nodes: Vec<Node>, skins: Vec<Skin>) -> Model {
    let positions: Vec<[f32; 3]> = (0..8).map(|i| [1, 2, 4].map(|bit| if i & bit > 0 { 1.0 } else { -1.0 })).collect();
    let joints = positions.iter().map(|position| [u16::from(position[1] > 0.0), 0, 0, 0]).collect();
    let weights = vec![[1.0, 0.0, 0.0, 0.0]; 8];
    let cube = Primitive { positions, joints, weights, indices: vec![0, 1, 2], ..Primitive::default() };
    let meshes = vec![Mesh { primitives: vec![cube], ..Mesh::default() }];
    Model { order: (0..nodes.len()).collect(), nodes, skins, meshes, ..Model::default() }
}

fn at_rest(model: Model) -> Puppet {
    let (mut pose, mut nodes) = (Vec::new(), Vec::new());
    model.pose(None, 0.0, &mut pose);
    model.to_world(&pose, &mut nodes);
    let mut puppet = Puppet::new(model.into());
    puppet.pose(&nodes);
    puppet
}

fn corners(puppet: &Puppet) -> impl Iterator<Item = Vec3> {
    puppet.parts.iter().flat_map(move |part| (0..8).map(move |vertex| puppet.point(part, vertex)))
}

#[test]
fn a_rigid_mesh_follows_its_node_and_a_skinned_one_only_its_own_skin() {
    let far = Vec3::splat(100.0);
    let nodes = vec![
        node(None, Vec3::ZERO, Vec3::ONE),
        node(Some(0), Vec3::Y * 3.0, Vec3::ONE),
        Node { mesh: Some(0), ..node(Some(1), Vec3::X * 5.0, Vec3::new(-2.0, 1.0, 1.0)) },
        Node { mesh: Some(0), skin: Some(1), ..node(None, far, -Vec3::ONE) },
    ];
    let skin = |joints: [usize; 2]| Skin { joints: joints.into(), inverse_binds: vec![Mat4::IDENTITY; 2] };
    let puppet = at_rest(model(nodes, vec![skin([3, 3]), skin([0, 1])]));
    let Bounds { low, high } = puppet.bounds();
    assert_eq!([low, high], [Vec3::splat(-1.0), Vec3::new(7.0, 4.0, 1.0)]);
    assert_eq!(puppet.parts.iter().map(|part| puppet.is_mirrored(part)).collect::<Vec<_>>(), [true, false]);
    assert!(puppet.bones.vertices.is_empty());
}

#[test]
fn a_rig_with_no_mesh_is_drawn_as_bones_out_to_its_tips() {
    let tip = Node { tip: Some(Vec3::Z), ..node(Some(0), Vec3::Y, Vec3::splat(2.0)) };
    let puppet = at_rest(model(vec![node(None, Vec3::ZERO, Vec3::ONE), tip], Vec::new()));
    assert_eq!(puppet.bounds().high, Vec3::new(0.0, 1.0, 2.0));
    let drawn = Bounds::of(puppet.bones.vertices.iter().map(|vertex| Vec3::from_slice(vertex)));
    assert!(drawn.high.distance(puppet.bounds().high) < 0.1 && drawn.low.length() < 0.1, "{drawn:?}");
}

#[test]
fn an_exhibit_of_any_size_is_on_the_ground_and_in_view_however_far_it_goes() {
    for (size, travel) in
        [(1e-3, Vec3::ZERO), (1.0, Vec3::X), (500.0, Vec3::new(40.0, -1.0, 9.0)), (1.0, Vec3::Y * 30.0)]
    {
        let mut model = model(vec![Node { mesh: Some(0), ..node(None, Vec3::ZERO, Vec3::splat(size)) }], Vec::new());
        let start = Vec3::new(7.0, -20.0, 3.0) * size;
        let values = [start, start + travel * size].map(|key| key.to_array()).concat();
        let (property, interpolation) = (Property::Translation, Interpolation::Linear);
        let track = Track { node: 0, property, interpolation, times: [0.0, 2.0].into(), values };
        model.clips.push(Animation { seconds: 2.0, tracks: vec![track], ..Animation::default() });
        let mut exhibit = Exhibit::new(model.into(), Quat::IDENTITY, Some(0));
        let mut lowest = f32::MAX;
        for time in [0.0, 0.7, 2.0, 3.1] {
            exhibit.show(Some(0), time);
            let (bounds, camera) = (exhibit.puppet.bounds(), exhibit.camera(Orbit { yaw: 135.0, ..Orbit::default() }));
            assert!((bounds.size().y - 1.8).abs() < 0.01, "{size}: {bounds:?}");
            assert!(corners(&exhibit.puppet).all(|corner| in_picture(&camera, corner, PICTURE).is_some()), "{travel}");
            lowest = lowest.min(bounds.low.y);
        }
        assert!((0.0..0.01).contains(&lowest), "{size}: {lowest}");
    }
}

#[test]
fn an_empty_model_or_one_with_no_size_can_be_shown() {
    let point = Node { mesh: Some(0), ..node(None, Vec3::ONE, Vec3::ZERO) };
    for model in [Model::default(), model(vec![point], Vec::new()), model(vec![Node::default()], Vec::new())] {
        let mut exhibit = Exhibit::new(model.into(), Quat::IDENTITY, Some(3));
        exhibit.show(Some(3), 1.0);
        assert!(exhibit.camera(Orbit::default()).view_projection(1.0).is_finite());
        assert!(exhibit.puppet.bones.vertices.as_flattened().iter().all(|number| number.is_finite()));
    }
}

#[test]
fn the_camera_frames_a_worn_model_of_any_height() {
    let standing = WorldPose::new(rig::skeleton());
    for height in [0.3, 1.8, 9.0] {
        // Its hips are low, as a cartoon's are.
        let shrunk = Mat4::from_scale(Vec3::splat(height / 4.0));
        let joints: [Mat4; rig::JOINTS] = std::array::from_fn(|joint| shrunk * standing.matrix(joint));
        let body = node(None, Vec3::Y * height / 2.0, Vec3::new(0.25, 0.5, 0.2) * height);
        let puppet = at_rest(model(vec![Node { mesh: Some(0), ..body }], Vec::new()));
        let mut camera = Camera::new(Orbit::default());
        camera.fit(&joints, height / 1.8, Some(puppet.bounds().ball()));
        let spots = corners(&puppet).map(|corner| in_picture(&camera, corner, PICTURE).unwrap().extend(0.0));
        assert!(Bounds::of(spots).size().y > PICTURE.y / 2.0, "{height}");
    }
}
