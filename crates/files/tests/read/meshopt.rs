use bytemuck::cast_slice;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::json;

use crate::support::{Gltf, assert_near, assert_refused, read};

/// Replaces an accessor's view with a compressed one, whose fallback buffer does not exist.
fn compress(file: &mut Gltf, accessor: usize, extension: &str, mode: &str, filter: &str, stride: usize) {
    let view = file.json["accessors"][accessor]["bufferView"].as_u64().unwrap() as usize;
    let [offset, length] =
        ["byteOffset", "byteLength"].map(|key| file.json["bufferViews"][view][key].as_u64().unwrap() as usize);
    let (plain, count) = (file.bytes[offset..][..length].to_vec(), length / stride);
    let indices: Vec<u32> = plain.chunks(stride).map(|index| index[0].into()).collect();
    let mut packed = vec![0; 4096];
    let size = match mode {
        "ATTRIBUTES" => vertexcodec::encode_vertex_buffer(&mut packed, &plain, count, stride),
        "TRIANGLES" => indexcodec::encode_index_buffer(&mut packed, &indices),
        _ => indexcodec::encode_index_sequence(&mut packed, &indices),
    };
    let source = file.view(&packed[..size]);
    let mut how = file.json["bufferViews"][source].clone();
    (how["mode"], how["filter"], how["byteStride"], how["count"]) =
        (mode.into(), filter.into(), stride.into(), count.into());
    file.json["bufferViews"][view] =
        json!({"buffer": 1, "byteLength": length, "byteStride": stride, "extensions": {extension: how}});
    let fallback = json!({"byteLength": 4096, "uri": "absent.bin", "extensions": {extension: {"fallback": true}}});
    file.json["buffers"] = json!([{"byteLength": file.bytes.len()}, fallback]);
    file.json["extensionsRequired"] = json!([extension]);
}

/// A triangle and a rotation, with every filter.
pub fn compressed(extension: &str, index_mode: &str, index_size: usize) -> Gltf {
    let mut file = Gltf::triangle();
    // Each word is a mantissa, under an exponent of -1.
    let positions = [0_u32, 0, 0, 3, 0, 0, 0, 5, 0].map(|mantissa| 0xff00_0000 | mantissa);
    let (mut normals, mut colours, mut turn) = ([0; 12], [0; 12], [0; 4]);
    vertexfilter::encode_filter_oct8(&mut normals, 8, &[0.0, 0.0, -1.0, 0.0].repeat(3));
    vertexfilter::encode_filter_color8(&mut colours, 8, &[1.0, 0.0, 0.0, 1.0].repeat(3));
    vertexfilter::encode_filter_quat(&mut turn, 16, &[0.0, 0.6, 0.0, 0.8]);
    let positions = file.attribute("POSITION", 5126, "VEC3", cast_slice(&positions));
    let normals = file.attribute("NORMAL", 5120, "VEC4", cast_slice(&normals));
    file.json["accessors"][normals]["type"] = "VEC3".into();
    let colours = file.attribute("COLOR_0", 5121, "VEC4", &colours);
    file.animate(0, "rotation", "LINEAR", &[0.0], &[0.0; 4]);
    let turn = file.accessor(5122, "VEC4", cast_slice(&turn));
    file.json["animations"][0]["samplers"][0]["output"] = turn.into();
    let corners: Vec<u8> = [0_u32, 1, 2].iter().flat_map(|index| index.to_le_bytes()[..index_size].to_vec()).collect();
    let indices = file.accessor(if index_size == 2 { 5123 } else { 5125 }, "SCALAR", &corners);
    file.primitive()["indices"] = indices.into();

    compress(&mut file, indices, extension, index_mode, "NONE", index_size);
    let filtered =
        [(positions, "EXPONENTIAL", 12), (normals, "OCTAHEDRAL", 4), (colours, "COLOR", 4), (turn, "QUATERNION", 8)];
    for (accessor, filter, stride) in filtered {
        compress(&mut file, accessor, extension, "ATTRIBUTES", filter, stride);
    }
    file
}

#[test]
fn every_mode_and_filter_is_decoded_under_both_names() {
    for extension in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        for (mode, size) in [("TRIANGLES", 2), ("TRIANGLES", 4), ("INDICES", 2), ("INDICES", 4)] {
            let model = compressed(extension, mode, size).model();
            let (mesh, turn) = (&model.meshes[0].primitives[0], &model.clips[0].tracks[0].values);
            assert_eq!((&mesh.indices[..], mesh.positions[1][0], mesh.positions[2][1]), (&[0, 1, 2][..], 1.5, 2.5));
            assert_near(mesh.normals[0], [0.0, 0.0, -1.0]);
            assert_near([turn[1], turn[2], turn[3]], [0.6, 0.0, 0.8]);
            assert!(mesh.colours[0][0] > 0.99 && mesh.colours[0][1] < 0.01);
        }
    }
}

#[test]
fn a_count_or_stride_that_the_data_cannot_have_is_refused() {
    for (key, value, word) in [("count", 1 << 30, "memory"), ("count", 999, "damaged"), ("byteStride", 0, "0 bytes")] {
        let mut file = compressed("EXT_meshopt_compression", "INDICES", 2);
        file.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"][key] = value.into();
        assert_refused(read(&file.glb()), &["bufferViews[1]", word]);
    }
}
