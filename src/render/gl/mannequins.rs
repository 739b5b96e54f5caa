//! The mannequin at each level of detail, alone with its outfit or as a crowd.

use bytemuck::cast_slice;
use glam::Vec3;

use super::context::{Gl, Result};
use super::mesh::{Mesh, quads};
use super::programs::{Pass, Programs, Shape};
use super::textures::Table;
use crate::nodes::ChainView;
use crate::render::crowd::{CELLS, Crowd, LEVELS, coarsened};
use crate::render::mannequin::Mannequin;
use crate::render::props::Figure;
use crate::rig;
use crate::trace::Side;

const LAYOUT: &[i32] = &[3, 3, 4];
/// Steps from a hand at ease to a fist, and as many to a flat one.
const CURLS: usize = 6;

pub struct Mannequins {
    /// Each is made when it is first needed.
    bodies: [Option<Mesh>; LEVELS.len()],
    /// Seen from near, the fingers are drawn apart, with a mesh for each step from flat to a fist.
    fingerless: Option<Mesh>,
    fingers: [[Option<Mesh>; 2 * CURLS + 1]; 2],
    /// For each figure in the picture, its hair and cape and the chains that they were last built from.
    outfits: Vec<(ChainView, Mesh)>,
    members: Table,
    shadow: Mesh,
}

impl Mannequins {
    pub fn new(gl: &Gl) -> Result<Self> {
        let (members, shadow) = (Table::new(gl, CELLS)?, shadow_mesh(gl)?);
        let (bodies, fingerless, fingers, outfits) = Default::default();
        Ok(Self { bodies, fingerless, fingers, outfits, members, shadow })
    }

    /// Each figure in a picture needs a `place` of its own, counted from 0.
    pub fn draw_one(&mut self, gl: &Gl, level: usize, place: usize, figure: &Figure) -> Result {
        let chains = figure.chains;
        if level == 0 {
            self.draw_with_fingers(gl, figure.fists)?
        } else {
            self.body(gl, level)?.draw(gl)
        }
        while self.outfits.len() <= place {
            self.outfits.push((ChainView::default(), Mesh::new(gl, LAYOUT, &[], &[])?));
        }
        let (built, mesh) = &mut self.outfits[place];
        if (built.ponytail, built.cape, built.points) != (chains.ponytail, chains.cape, chains.points) {
            *built = *chains;
            let outfit = Mannequin::outfit(chains);
            mesh.fill(gl, cast_slice(&outfit.vertices), glow::STREAM_DRAW);
            mesh.set_indices(gl, outfit.triangles.as_flattened(), glow::STREAM_DRAW);
        }
        mesh.draw(gl);
        Ok(())
    }

    fn draw_with_fingers(&mut self, gl: &Gl, fists: [f32; 2]) -> Result {
        made_once(&mut self.fingerless, gl, Mannequin::fingerless)?.draw(gl);
        for (side, fist) in Side::BOTH.into_iter().zip(fists) {
            let step = (fist.clamp(-1.0, 1.0) * CURLS as f32).round();
            let slot = &mut self.fingers[side as usize][(step + CURLS as f32) as usize];
            made_once(slot, gl, || Mannequin::fingers(side, step / CURLS as f32))?.draw(gl);
        }
        Ok(())
    }

    /// Sends the crowd's poses, a row for each member and one level after another.
    pub fn load_crowd(&mut self, gl: &Gl, crowd: &Crowd) {
        self.members.reserve(gl, crowd.in_view());
        for (_, first_row, members) in crowd.batches() {
            self.members.write(gl, first_row, members.as_flattened());
        }
    }

    /// One draw call for each level of detail, however many members it has.
    pub fn draw_crowd(&mut self, gl: &Gl, programs: &Programs, pass: Pass, crowd: &Crowd) -> Result {
        for (level, first_row, members) in crowd.batches() {
            programs.select(gl, Shape::Crowd, pass)?.set_index(gl, "firstRow", first_row);
            self.members.texture.bind_with(gl, &[]);
            self.body(gl, level)?.draw_copies(gl, members.len());
        }
        Ok(())
    }

    pub fn draw_crowd_shadows(&self, gl: &Gl, programs: &Programs, pass: Pass, crowd: &Crowd) -> Result {
        if crowd.in_view() > 0 {
            programs.select(gl, Shape::CrowdShadow, pass)?;
            self.members.texture.bind_with(gl, &[]);
            self.shadow.draw_copies(gl, crowd.in_view());
        }
        Ok(())
    }

    fn body(&mut self, gl: &Gl, level: usize) -> Result<&Mesh> {
        let build = || if level == 0 { Mannequin::build() } else { coarsened(&Mannequin::build(), LEVELS[level]) };
        made_once(&mut self.bodies[level], gl, build)
    }
}

fn made_once<'a>(slot: &'a mut Option<Mesh>, gl: &Gl, build: impl FnOnce() -> Mannequin) -> Result<&'a Mesh> {
    let mesh = match slot.take() {
        Some(mesh) => mesh,
        None => {
            let built = build();
            Mesh::new(gl, LAYOUT, cast_slice(&built.vertices), &built.triangles)?
        }
    };
    Ok(slot.insert(mesh))
}

/// A quadrilateral for each long bone. A vertex is a corner, a radius in metres, and two points of the bind pose with
/// the joint that carries each.
fn shadow_mesh(gl: &Gl) -> Result<Mesh> {
    let end = |joint: usize, above: f32| {
        let bound = rig::skeleton().bind_pose().model(joint).translation;
        (bound + Vec3::Y * above).extend(joint as f32).to_array()
    };
    let mut bones = vec![(rig::HIPS, rig::UPPER_CHEST, 0.0, 0.16), (rig::NECK, rig::HEAD, 0.09, 0.09)];
    for rig::Joints { arm, leg, toes, .. } in Side::BOTH.map(rig::joints) {
        bones.extend([(leg.upper, leg.lower, 0.0, 0.08), (leg.lower, leg.end, 0.0, 0.06), (leg.end, toes, 0.0, 0.05)]);
        bones.extend([(arm.upper, arm.lower, 0.0, 0.05), (arm.lower, arm.end, -0.1, 0.04)]);
    }
    let mut vertices = Vec::new();
    for &(from, to, beyond, radius) in &bones {
        for [along, across] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]] {
            vertices.extend([[along, across, radius, 0.0], end(from, 0.0), end(to, beyond)]);
        }
    }
    Mesh::new(gl, &[4, 4, 4], vertices.as_flattened(), &quads(bones.len() as u16))
}
