//! Path finding: A* chooses a corridor of polygons, and a funnel pulls the path through it tight.

use glam::{Vec2, Vec3};
use petgraph::algo::astar;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::{NavMesh, Polygon, on_ground};

/// Where A* may cross a portal, as shares of its length. With middles alone, a long portal misleads it by metres.
const CROSSINGS: [f32; 4] = [0.01, 0.33, 0.67, 0.99];

/// The graph that A* searches. Node `n` is a point in polygon `n`, and the later nodes are points on portals.
/// An edge holds the polygon that it crosses.
pub(super) struct Crossings(UnGraph<Vec2, usize>);

impl Crossings {
    pub fn new(polygons: &[Polygon]) -> Self {
        let mut graph = UnGraph::default();
        let middle = |polygon: &Polygon| polygon.corners.iter().sum::<Vec2>() / polygon.corners.len() as f32;
        let mut reached: Vec<_> = polygons.iter().map(|polygon| vec![graph.add_node(middle(polygon))]).collect();
        for (index, polygon) in polygons.iter().enumerate() {
            for portal in polygon.portals.iter().filter(|portal| portal.leads_to > index) {
                let points = CROSSINGS.map(|share| graph.add_node(portal.ends[0].lerp(portal.ends[1], share)));
                for beside in [index, portal.leads_to] {
                    for &earlier in &reached[beside] {
                        graph.extend_with_edges(points.map(|point| (earlier, point, beside)));
                    }
                    reached[beside].extend(points);
                }
            }
        }
        Self(graph)
    }

    /// The polygons on the way, first and last included. Each end is a polygon and a point in it.
    fn corridor(&self, from: (usize, Vec2), to: (usize, Vec2)) -> Option<Vec<usize>> {
        let place = |node: NodeIndex| match node.index() {
            index if index == from.0 => from.1,
            index if index == to.0 => to.1,
            _ => self.0[node],
        };
        let (_, nodes) = astar(
            &self.0,
            NodeIndex::new(from.0),
            |node| node.index() == to.0,
            |edge| place(edge.source()).distance(place(edge.target())),
            |node| place(node).distance(to.1),
        )?;
        let crossed = nodes.windows(2).filter_map(|pair| self.0.find_edge(pair[0], pair[1]));
        let mut corridor: Vec<_> = crossed.map(|edge| self.0[edge]).collect();
        corridor.dedup();
        Some(corridor)
    }
}

impl NavMesh {
    /// Replaces `path` with the corners on the way from `from`, and last the mesh's nearest point to `to`.
    pub fn find_path(&self, from: Vec3, to: Vec3, path: &mut Vec<Vec3>) {
        path.clear();
        let (start, goal) = (self.locate(from), self.locate(to));
        if !self.is_straight(from, to)
            && let Some(corridor) = self.crossings.corridor(start, goal)
        {
            let portal = |pair: &[usize]| self.polygons[pair[0]].portals.iter().find(|p| p.leads_to == pair[1]);
            let mut gates: Vec<_> = corridor.windows(2).filter_map(portal).map(|portal| portal.ends).collect();
            // A goal that stands on a gate is reached without going through it.
            while gates.pop_if(|gate| stands_on(goal.1, *gate)).is_some() {}
            gates.push([goal.1; 2]);
            let (mut corner, mut ahead) = (start.1, &gates[..]);
            while let Some((gate, next)) = next_corner(corner, ahead) {
                (corner, ahead) = (next, &ahead[gate + 1..]);
                path.push(on_ground(corner));
            }
        }
        path.push(on_ground(goal.1));
        path.dedup();
    }
}

/// The funnel. Seen from `apex`, each gate narrows the view. When one lies wholly outside it, the path bends round
/// the post that hides it. Returns that post and the index of its gate, or nothing if the last gate is in view.
fn next_corner(apex: Vec2, gates: &[[Vec2; 2]]) -> Option<(usize, Vec2)> {
    let mut posts = [(0, apex); 2];
    for (index, gate) in gates.iter().enumerate() {
        // A gate that the apex stands on is already passed, and hides nothing.
        if stands_on(apex, *gate) {
            continue;
        }
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let past = |post: Vec2| inward * (post - apex).perp_dot(gate[side] - apex);
            let (own, other) = (posts[side], posts[1 - side]);
            if past(own.1) >= 0.0 {
                if past(other.1) > 0.0 && other.0 < index {
                    return Some(other);
                }
                posts[side] = (index, gate[side]);
            }
        }
    }
    None
}

fn stands_on(point: Vec2, gate: [Vec2; 2]) -> bool {
    let [a, b] = gate.map(|end| end - point);
    a.perp_dot(b).abs() < 1e-4 && a.dot(b) <= 1e-4
}
