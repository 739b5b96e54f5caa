//! Models on disk, and their poses.

use std::fs;
use std::path::{Path, PathBuf};

use footwork::{AssetLibrary, FileRef, Scenario, Simulation};
use footwork_files::{Folder, Model};
use glam::{Mat4, Vec3};
use serde_json::Value;

/// With its side files.
pub fn read(path: impl AsRef<Path>) -> Model {
    struct Beside<'a>(&'a Path);
    impl Folder for Beside<'_> {
        fn side_file(&mut self, name: &str) -> Result<Vec<u8>, String> {
            fs::read(self.0.with_file_name(name)).map_err(|error| error.to_string())
        }
    }
    footwork_files::read("clip", &fs::read(&path).unwrap(), &mut Beside(path.as_ref())).unwrap().model
}

/// With the one file, which has no name.
pub fn assets_of(model: &Model) -> AssetLibrary {
    let mut assets = AssetLibrary::default();
    assets.add(FileRef::default(), model.clone());
    assets
}

/// Starts a scenario whose `imports` are from that file.
pub fn importing(model: &Model, imports: Value, mut scenario: Value) -> Result<Simulation, String> {
    (scenario["version"], scenario["imports"]) = (1.into(), imports);
    let mut scenario = Scenario::from_json(&scenario.to_string()).unwrap();
    let problems = scenario.attach(&assets_of(model));
    problems.first().map_or(Ok(Simulation::new(scenario)), |problem| Err(problem.to_string()))
}

/// A public file, where `FOOTWORK_SHARED` is set.
pub fn public(name: &str) -> Option<PathBuf> {
    std::env::var_os("FOOTWORK_SHARED").map(|shared| Path::new(&shared).join("import").join(name))
}

/// A node's world matrix at a time in a clip.
pub fn posed(model: &Model, clip: usize, seconds: f32) -> impl Fn(&str) -> Mat4 {
    let (mut pose, mut world) = (Vec::new(), Vec::new());
    model.pose(Some(clip), seconds, &mut pose);
    model.to_world(&pose, &mut world);
    move |name| world[model.nodes.iter().position(|node| node.name == name).unwrap()]
}

/// The vertices of the skinned meshes, given every node's world matrix.
pub fn skin(model: &Model, world: &[Mat4]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for (mesh, skin) in model.nodes.iter().filter_map(|node| Some((node.mesh?, &model.skins[node.skin?]))) {
        for part in &model.meshes[mesh].primitives {
            for ((&at, slots), weights) in part.positions.iter().zip(&part.joints).zip(&part.weights) {
                let moved =
                    |slot: usize| (world[skin.joints[slot]] * skin.inverse_binds[slot]).transform_point3(at.into());
                points.push(slots.iter().zip(weights).map(|(&slot, &weight)| moved(slot.into()) * weight).sum());
            }
        }
    }
    points
}
