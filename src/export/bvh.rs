//! Writes motion as BVH, in centimetres and world space.

use std::io::{self, Write};

use glam::{EulerRot, Quat, Vec3};

use crate::math::Transform;
use crate::rig;
use anim::{Pose, Skeleton};

const ROTATIONS: &str = "Zrotation Xrotation Yrotation";

pub struct BvhWriter<W> {
    out: W,
    /// The joints in the order of the file, which is depth first.
    order: Vec<usize>,
}

/// Gives the tip of a joint without children, in that joint's space.
type EndSites<'a> = &'a dyn Fn(usize) -> Vec3;

impl<W: Write> BvhWriter<W> {
    /// Starts a file of the mannequin's motion.
    pub fn mannequin(out: W, frames: u32, frame_time: f64) -> io::Result<Self> {
        Self::new(out, rig::skeleton(), &rig::end_site, frames, frame_time)
    }

    /// Writes the header for a skeleton whose root is joint 0.
    pub fn new(out: W, skeleton: &Skeleton, end_site: EndSites, frames: u32, frame_time: f64) -> io::Result<Self> {
        let mut writer = Self { out, order: Vec::new() };
        writeln!(writer.out, "HIERARCHY")?;
        writer.declare(skeleton, 0, 0, end_site)?;
        writeln!(writer.out, "MOTION\nFrames: {frames}\nFrame Time: {frame_time:.9}")?;
        Ok(writer)
    }

    fn declare(&mut self, skeleton: &Skeleton, joint: usize, depth: usize, end_site: EndSites) -> io::Result<()> {
        let pad = "  ".repeat(depth);
        let (keyword, offset, channels) = match depth {
            0 => ("ROOT", Vec3::ZERO, "6 Xposition Yposition Zposition"),
            _ => ("JOINT", skeleton.bind_pose().get(joint).translation, "3"),
        };
        self.order.push(joint);
        writeln!(self.out, "{pad}{keyword} {}\n{pad}{{", skeleton.name(joint))?;
        writeln!(self.out, "{pad}  OFFSET {}\n{pad}  CHANNELS {channels} {ROTATIONS}", centimetres(offset))?;
        let mut children =
            (0..skeleton.joint_count()).filter(|&child| skeleton.parent(child) == Some(joint)).peekable();
        if children.peek().is_none() {
            let tip = centimetres(end_site(joint));
            writeln!(self.out, "{pad}  End Site\n{pad}  {{\n{pad}    OFFSET {tip}\n{pad}  }}")?;
        }
        children.try_for_each(|child| self.declare(skeleton, child, depth + 1, end_site))?;
        writeln!(self.out, "{pad}}}")
    }

    /// Writes one frame: a pose, and where in the world its model space stands.
    pub fn frame(&mut self, (pose, root): (&Pose, Transform)) -> io::Result<()> {
        let top = root * pose.get(0);
        write!(self.out, "{}", centimetres(top.translation))?;
        for &joint in &self.order {
            let [z, x, y] = euler_degrees(if joint == 0 { top.rotation } else { pose.get(joint).rotation });
            write!(self.out, " {z:.5} {x:.5} {y:.5}")?;
        }
        writeln!(self.out)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}

fn centimetres(metres: Vec3) -> String {
    let [x, y, z] = (metres.as_dvec3() * 100.0 + 0.0).to_array();
    format!("{x:.4} {y:.4} {z:.4}")
}

/// A knee bent by 90° is in gimbal lock, where single precision would lose whole degrees.
fn euler_degrees(rotation: Quat) -> [f64; 3] {
    let (z, x, y) = rotation.as_dquat().normalize().to_euler(EulerRot::ZXY);
    [z, x, y].map(|angle| angle.to_degrees() + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printed_angles_give_the_rotation_back_in_gimbal_lock() {
        for bend in [90.0, -90.0, 89.9999, 90.001, 89.9f32] {
            let rotation = Quat::from_euler(EulerRot::ZXY, 0.7, bend.to_radians(), -2.1);
            let [z, x, y] = euler_degrees(rotation).map(|angle| ((angle * 1e5).round() / 1e5).to_radians());
            let back = glam::DQuat::from_euler(EulerRot::ZXY, z, x, y).as_quat();
            assert!((back * Vec3::ONE).distance(rotation * Vec3::ONE) < 2e-6, "at {bend}°");
        }
    }
}
