//! Contacts between convex shapes, which are all that we have.
//!
//! rapier's own dispatcher also handles meshes, voxels and height fields, and so would put them in the download.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::details::{NormalConstraints, ShapeCastOptions};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifold, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{ContactData, ContactManifoldData};

type Manifold = ContactManifold<ContactManifoldData, ContactData>;
type Answer<T> = Result<T, Unsupported>;

pub struct ConvexOnly;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for ConvexOnly {
    fn contact_manifolds(
        &self,
        between: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<Manifold>,
        _: &mut Option<ContactManifoldsWorkspace>,
    ) -> Answer<()> {
        manifolds.resize_with(1, Manifold::new);
        self.contact_manifold_convex_convex(between, first, second, None, None, prediction, &mut manifolds[0])
    }

    fn contact_manifold_convex_convex(
        &self,
        between: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut Manifold,
    ) -> Answer<()> {
        DefaultQueryDispatcher.contact_manifold_convex_convex(between, first, second, None, None, prediction, manifold)
    }
}

/// Only sensors, soft bodies and swept collision ask these, and we use none of them.
impl QueryDispatcher for ConvexOnly {
    fn intersection_test(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Answer<ShapeIntersection> {
        Err(Unsupported)
    }

    fn distance(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape) -> Answer<ShapeDistance> {
        Err(Unsupported)
    }

    fn contact(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape, _: f32) -> Answer<Option<Contact>> {
        Err(Unsupported)
    }

    fn closest_points(&self, _: &Pose, _: &dyn Shape, _: &dyn Shape, _: f32) -> Answer<ClosestPoints> {
        Err(Unsupported)
    }

    fn cast_shapes(
        &self,
        _: &Pose,
        _: Vec3,
        _: &dyn Shape,
        _: &dyn Shape,
        _: ShapeCastOptions,
    ) -> Answer<Option<ShapeCastHit>> {
        Err(Unsupported)
    }

    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: f32,
        _: f32,
        _: bool,
    ) -> Answer<Option<ShapeCastHit>> {
        Err(Unsupported)
    }
}
