//! A model as plain bytes, to pass between the page's two WebAssembly modules. They are never stored.

use std::sync::Arc;

use bytemuck::Pod;
use glam::{Mat4, Quat, Vec3};

use crate::model::*;

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        // Measuring first saves a large model from being copied as its list grows.
        let mut length = 0;
        self.put(&mut |bytes| length += bytes.len());
        let mut out = Vec::with_capacity(length);
        self.put(&mut |bytes| out.extend_from_slice(bytes));
        out
    }

    /// Only for what [`Model::to_bytes`] wrote: it notices missing bytes, but trusts the indices.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        Self::take(&mut bytes).filter(|_| bytes.is_empty())
    }
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]);

trait Coded: Sized {
    fn put(&self, out: Sink);
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

/// A struct is its fields in order. Leaving one out of the list does not compile.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Coded for $name {
            fn put(&self, out: Sink) {
                $(self.$field.put(out);)*
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Coded::take(bytes)?),* })
            }
        }
    )*};
}

structs! {
    Model { format, nodes, order, meshes, skins, materials, images, clips, humanoid, notices }
    Node { name, parent, rest, mesh, skin, tip }
    Trs { translation, rotation, scale }
    Mesh { name, primitives }
    Primitive { positions, normals, uvs, colours, joints, weights, indices, material }
    Skin { joints, inverse_binds }
    Material { name, base_colour, image, repeats, pixelated, alpha_cutoff, double_sided }
    Image { mime, bytes }
    Animation { name, seconds, tracks }
    Track { node, property, interpolation, times, values }
}

/// A type that is written as a simpler one.
macro_rules! converted {
    ($($name:ty: $plain:ty, $to:expr, $from:expr;)*) => {$(
        impl Coded for $name {
            fn put(&self, out: Sink) {
                let to: fn(&Self) -> $plain = $to;
                out(bytemuck::bytes_of(&to(self)));
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                let from: fn($plain) -> Option<Self> = $from;
                from(bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<$plain>())?))
            }
        }
    )*};
}

converted! {
    f32: f32, |it| *it, Some;
    [f32; 4]: [f32; 4], |it| *it, Some;
    usize: u32, |it| *it as u32, |it| Some(it as usize);
    bool: u8, |it| u8::from(*it), |it| Some(it != 0);
    [bool; 2]: [u8; 2], |it| it.map(u8::from), |it| Some(it.map(|on| on != 0));
    Vec3: [f32; 3], Vec3::to_array, |it| Some(it.into());
    Quat: [f32; 4], |it| it.to_array(), |it| Some(Quat::from_array(it));
    Mat4: [f32; 16], Mat4::to_cols_array, |it| Some(Mat4::from_cols_array(&it));
    Format: u8, |it| *it as u8, |it| nth(it, &[Format::Gltf, Format::Vrm0, Format::Vrm1, Format::Bvh]);
    Property: u8, |it| *it as u8, |it| nth(it, &[Property::Translation, Property::Rotation, Property::Scale]);
    Interpolation: u8, |it| *it as u8, |it| nth(it, &[Interpolation::Step, Interpolation::Linear, Interpolation::Cubic]);
}

fn nth<T: Copy>(index: u8, choices: &[T]) -> Option<T> {
    choices.get(usize::from(index)).copied()
}

/// A list is its length and its items: those that are only numbers in one copy, and the rest one by one.
macro_rules! lists {
    ($put:ident, $take:ident: $($item:ty),*) => {$(
        impl Coded for Vec<$item> {
            fn put(&self, out: Sink) {
                $put(self, out);
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                $take(bytes)
            }
        }
    )*};
}

lists!(put_numbers, take_numbers: u8, u32, f32, [f32; 2], [f32; 3], [f32; 4], [u16; 4]);
lists!(put_each, take_each: usize, String, (String, usize), Mat4, Node, Mesh, Primitive, Skin, Material, Image);
lists!(put_each, take_each: Animation, Track);

fn put_numbers<T: Pod>(list: &[T], out: Sink) {
    list.len().put(out);
    out(bytemuck::cast_slice(list));
}

fn take_numbers<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let count = usize::take(bytes)?;
    let source = bytes.split_off(..count.checked_mul(size_of::<T>())?)?;
    let mut list = vec![T::zeroed(); count];
    bytemuck::cast_slice_mut(&mut list).copy_from_slice(source);
    Some(list)
}

fn put_each<T: Coded>(list: &[T], out: Sink) {
    list.len().put(out);
    list.iter().for_each(|item| item.put(out));
}

fn take_each<T: Coded>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let mut list = Vec::new();
    for _ in 0..usize::take(bytes)? {
        list.push(T::take(bytes)?);
    }
    Some(list)
}

impl Coded for String {
    fn put(&self, out: Sink) {
        put_numbers(self.as_bytes(), out);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        String::from_utf8(take_numbers(bytes)?).ok()
    }
}

impl Coded for Arc<[f32]> {
    fn put(&self, out: Sink) {
        put_numbers(self, out);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        take_numbers(bytes).map(Arc::from)
    }
}

impl Coded for (String, usize) {
    fn put(&self, out: Sink) {
        self.0.put(out);
        self.1.put(out);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some((String::take(bytes)?, usize::take(bytes)?))
    }
}

impl<T: Coded> Coded for Option<T> {
    fn put(&self, out: Sink) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(if bool::take(bytes)? { Some(T::take(bytes)?) } else { None })
    }
}
