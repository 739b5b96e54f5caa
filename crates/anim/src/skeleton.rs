//! A skeleton: the joints' names, their hierarchy and their bind pose.

use crate::lane::{Lane, WIDTH};
use crate::{Pose, Transform};

/// Joints in a flat list, parents before children. A joint is known by its place in that list.
#[derive(Clone, Debug)]
pub struct Skeleton {
    names: Vec<String>,
    bind: Pose,
}

impl Skeleton {
    /// Takes each joint's name, parent and bind transform in that parent's space.
    ///
    /// # Panics
    ///
    /// If a joint comes before its parent.
    pub fn new(joints: &[(&str, Option<usize>, Transform)]) -> Self {
        let lanes = vec![Lane::IDENTITY; joints.len().div_ceil(WIDTH)];
        let mut bind = Pose { lanes, parents: joints.iter().map(|joint| joint.1).collect() };
        for (joint, &(name, parent, transform)) in joints.iter().enumerate() {
            assert!(parent.is_none_or(|parent| parent < joint), "{name} comes before its parent");
            bind.set(joint, transform);
        }
        Self { names: joints.iter().map(|joint| joint.0.to_owned()).collect(), bind }
    }

    /// How many joints it has.
    pub fn joint_count(&self) -> usize {
        self.names.len()
    }

    /// A joint's name.
    pub fn name(&self, joint: usize) -> &str {
        &self.names[joint]
    }

    /// The first joint with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// `None` for a root.
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.bind.parent(joint)
    }

    /// Clone it to get a pose to work in.
    pub fn bind_pose(&self) -> &Pose {
        &self.bind
    }
}
