use glam::{Vec3, Vec3Swizzles};
use petgraph::algo::dijkstra;
use petgraph::graph::UnGraph;

use super::NavMesh;
use super::build::CLEARANCE;
use crate::math::Random;
use crate::scenes::{ARENA_FLOOR, Scene};
use crate::world::World;

fn arena() -> (NavMesh, World) {
    let world = Scene::Arena.world();
    (NavMesh::new(ARENA_FLOOR, world.blocks()), world)
}

impl NavMesh {
    fn contains(&self, point: Vec3) -> bool {
        self.polygons.iter().any(|polygon| polygon.contains(point.xz()))
    }
}

/// The least distance from a line to a block, by brute force and without the mesh.
fn gap(world: &World, from: Vec3, to: Vec3) -> f32 {
    let looks = (from.distance(to) / 0.05).ceil().max(1.0);
    let points = (0..=looks as u32).map(|look| from.lerp(to, look as f32 / looks));
    let gaps = points.flat_map(|point| {
        let outside = move |block: &crate::world::Block| (point - block.centre).abs() - block.half_size;
        world.blocks().iter().map(move |block| outside(block).max(Vec3::ZERO).xz().length())
    });
    gaps.fold(f32::MAX, f32::min)
}

#[test]
fn the_mesh_covers_the_open_floor_and_no_more() {
    let ((mesh, world), mut random) = (arena(), Random::new(1, 0));
    let [low, high] = ARENA_FLOOR;
    for _ in 0..5000 {
        let point = Vec3::new(random.between(low.x, high.x), 0.0, random.between(low.y, high.y));
        let gap = gap(&world, point, point);
        assert!(if mesh.contains(point) { gap > CLEARANCE - 0.01 } else { gap < CLEARANCE * 1.09 }, "{point}: {gap}");
        assert!(mesh.contains(mesh.random_point(&mut random)));
    }
}

#[test]
fn paths_keep_clear_of_walls_and_are_nearly_the_shortest() {
    let ((mesh, world), mut random) = (arena(), Random::new(2, 0));
    let corners: Vec<_> = mesh.polygons().flatten().collect();
    let join = |graph: &mut UnGraph<Vec3, f32>, point: Vec3| {
        let node = graph.add_node(point);
        for other in graph.node_indices() {
            if gap(&world, point, graph[other]) > CLEARANCE - 0.01 {
                graph.add_edge(node, other, point.distance(graph[other]));
            }
        }
        node
    };
    let mut lines = UnGraph::default();
    for &corner in &corners {
        if !lines.node_weights().any(|&known| known == corner) {
            join(&mut lines, corner);
        }
    }
    let (mut path, mut bent, mut worst) = (Vec::new(), 0, 1.0_f32);
    for round in 0..3 * corners.len() {
        // The funnel's hard cases start or end on a corner.
        let (mut from, mut to) = (mesh.random_point(&mut random), mesh.random_point(&mut random));
        match round % 3 {
            0 => from = corners[round / 3],
            1 => to = corners[round / 3],
            _ => {}
        }
        mesh.find_path(from, to, &mut path);
        assert!(path.last().unwrap().distance(to) < 1e-3);
        let legs = || std::iter::once(&from).chain(&path).zip(&path);
        assert!(legs().all(|(&a, &b)| gap(&world, a, b) > CLEARANCE - 0.01), "{from} to {to}: {path:?}");

        let mut graph = lines.clone();
        let (start, goal) = (join(&mut graph, from), join(&mut graph, to));
        let shortest = dijkstra(&graph, start, Some(goal), |edge| *edge.weight())[&goal];
        worst = worst.max(legs().map(|(a, &b)| a.distance(b)).sum::<f32>() / shortest.max(0.01));
        bent += usize::from(path.len() > 1);
    }
    println!("{} polygons, {bent} bent paths, at worst {worst} times the shortest", mesh.polygons.len());
    assert!(bent > 100 && worst < 1.05, "{bent} paths bent, and one is {worst} times the shortest");
}
