//! Puts numbers into the buffer, and describes them.

use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::{Writer, index};

impl Writer {
    pub(super) fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let start = self.buffer.len().next_multiple_of(4);
        self.buffer.resize(start, 0);
        self.buffer.extend_from_slice(bytes);
        self.root.push(View {
            buffer: index(0),
            byte_offset: Some(start.into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        })
    }

    pub(super) fn accessor(
        &mut self,
        bytes: &[u8],
        component: ComponentType,
        shape: Type,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let buffer_view = Some(self.view(bytes, target));
        self.root.push(Accessor {
            buffer_view,
            count: (bytes.len() / component.size() / shape.multiplicity()).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            byte_offset: None,
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }

    pub(super) fn floats(&mut self, numbers: &[f32], shape: Type, target: Option<Target>) -> Index<Accessor> {
        self.accessor(bytemuck::cast_slice(numbers), ComponentType::F32, shape, target)
    }

    /// Positions and key times must state their least and greatest values.
    pub(super) fn bounded_floats(&mut self, numbers: &[f32], shape: Type, target: Option<Target>) -> Index<Accessor> {
        let (written, width) = (self.floats(numbers, shape, target), shape.multiplicity());
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..width).map(|axis| numbers[axis..].iter().copied().step_by(width).reduce(pick)).collect()
        };
        let accessor = &mut self.root.accessors[written.value()];
        (accessor.min, accessor.max) = (Some(bound(f32::min)), Some(bound(f32::max)));
        written
    }
}
