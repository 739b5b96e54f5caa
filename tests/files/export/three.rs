//! Holds exported GLB files against Khronos's validator, and three.js's playing of them against the simulation.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use footwork::{Simulation, Variant, mannequin_model};
use footwork_files::Model;
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

/// Ticks between looks at every vertex.
const VERTEX_SPACING: u32 = 50;

/// What an exported file must show.
pub struct Expected {
    glb: PathBuf,
    nodes: usize,
    /// The nodes that must have our names.
    named: Vec<(&'static str, usize)>,
    images: usize,
    /// For each tick, the nodes that are posed and perhaps the vertices.
    ticks: Vec<(Vec<Option<Vec3>>, Vec<Vec3>)>,
}

impl Expected {
    /// Runs the simulation that `glb` was exported from, and skins the original model as the viewer does.
    pub fn of(glb: &Path, mut simulation: Simulation) -> Self {
        let retargeter = simulation.retargeter().cloned();
        let ours =
            retargeter.as_ref().map_or(Some(Variant::PLAIN), |retargeter| retargeter.variant()).map(mannequin_model);
        let model = ours.as_ref().unwrap_or_else(|| &retargeter.as_ref().unwrap().model);
        let (mut ticks, mut moments, mut seconds) = (Vec::new(), Vec::new(), -f64::from(simulation.dt()));
        while !simulation.finished() {
            seconds += f64::from(simulation.dt());
            simulation.step();
            let mut world = simulation.shown_joints().to_vec();
            let sword = simulation
                .player()
                .readout(simulation.clips())
                .sword
                .and_then(|(joint, _)| footwork::joint_names().nth(joint));
            retargeter
                .iter()
                .for_each(|it| it.nodes(&simulation.shown_joints(), sword == Some("rightHand"), &mut world));
            let posed =
                world.iter().zip(&model.nodes).map(|(at, node)| node.skin.is_none().then(|| at.w_axis.truncate()));
            let with_vertices = simulation.ticks().is_multiple_of(VERTEX_SPACING);
            ticks.push((posed.collect(), if with_vertices { vertices(model, &world) } else { Vec::new() }));
            moments.push(json!([seconds, with_vertices]));
        }
        fs::write(glb.with_extension("json"), json!(moments).to_string()).unwrap();

        let node_of =
            |joint: usize| retargeter.as_ref().map_or(Some(joint), |retargeter| retargeter.humanoid.bones[joint]);
        let named = footwork::joint_names().enumerate().filter_map(|(joint, name)| Some((name, node_of(joint)?)));
        let shows = |image: &usize| model.materials.iter().any(|material| material.image == Some(*image));
        let images = (0..model.images.len()).filter(shows).count();
        Self { glb: glb.into(), nodes: model.nodes.len(), named: named.collect(), images, ticks }
    }

    fn check(&self, report: &Value) {
        let file = self.glb.file_name().unwrap().display();
        assert_eq!((&report["errors"], &report["images"]), (&json!([]), &json!(self.images)), "{file}");
        let names = report["names"].as_array().unwrap();
        assert!(names.len() > self.nodes && self.named.len() >= 15, "{file}");
        self.named.iter().for_each(|&(name, node)| assert_eq!(names[node], name, "{file}"));

        let bytes = fs::read(self.glb.with_extension("f32")).unwrap();
        let played = bytes.chunks(12).map(bytemuck::pod_read_unaligned::<[f32; 3]>);
        let (mut played, mut worst) = (played.map(Vec3::from), [0.0f32; 2]);
        let mut compare = |kind: usize, theirs: Vec3, ours: Vec3| {
            assert!(theirs.distance(ours) < 0.001, "{file}: three.js has {theirs} for {ours}");
            worst[kind] = worst[kind].max(1000.0 * theirs.distance(ours));
        };
        for (nodes, vertices) in &self.ticks {
            let theirs: Vec<_> = played.by_ref().take(names.len()).collect();
            theirs.iter().zip(nodes).for_each(|(&theirs, ours)| ours.iter().for_each(|&ours| compare(0, theirs, ours)));
            vertices.iter().for_each(|&ours| compare(1, played.next().unwrap(), ours));
        }
        assert_eq!(played.next(), None, "{file} has vertices of its own");
        println!(
            "{file}: nodes within {:.4} mm, vertices {:.4} mm; warnings {}",
            worst[0], worst[1], report["warnings"]
        );
    }
}

/// In the order of the nodes, and in each the weighted parts first.
fn vertices(model: &Model, world: &[Mat4]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for (at, node) in model.nodes.iter().enumerate() {
        let mut parts = Vec::from_iter(node.mesh.iter().flat_map(|&mesh| &model.meshes[mesh].primitives));
        parts.sort_by_key(|part| part.joints.is_empty());
        for part in parts {
            let skin = node.skin.map(|skin| &model.skins[skin]).filter(|_| !part.joints.is_empty());
            let skin: Vec<_> = skin
                .iter()
                .flat_map(|it| it.joints.iter().zip(&it.inverse_binds).map(|(&at, &bind)| world[at] * bind))
                .collect();
            points.extend(part.positions.iter().enumerate().map(|(vertex, &point)| {
                let pull = |slot: usize| {
                    skin[usize::from(part.joints[vertex][slot])].transform_point3(point.into())
                        * part.weights[vertex][slot]
                };
                if skin.is_empty() { world[at].transform_point3(point.into()) } else { (0..4).map(pull).sum() }
            }));
        }
    }
    points
}

/// One call for all, since starting Node takes longer than a file does.
pub fn check(files: &[Expected]) {
    if !Path::new("node_modules/gltf-validator").exists() {
        // Written directly, because the test runner hides `eprintln!` in a test that passes.
        return std::io::stderr().write_all(b"skipped: the npm packages are not installed\n").unwrap();
    }
    let output =
        Command::new("node").arg("tests/files/export/play.js").args(files.iter().map(|it| &it.glb)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let reports: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(reports.len(), files.len());
    files.iter().zip(&reports).for_each(|(file, report)| file.check(report));
}
