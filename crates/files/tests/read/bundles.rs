use std::io::Write;

use footwork_files::Folder;
use footwork_files::bundle::{Bundle, is_bundle};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use crate::support::{BVH, Gltf, assert_refused, read_in, within_memory};

pub fn bundle() -> Bundle {
    let file = Gltf::character();
    let files = [
        ("link.txt", b"#v=1".to_vec()),
        ("a/walk \u{e9}.bvh", BVH.into()),
        ("b/hero.gltf", file.text("data/hero.bin")),
        ("b/data/hero.bin", file.bytes),
    ];
    Bundle { files: files.map(|(path, bytes)| (path.to_owned(), bytes)).into() }
}

pub fn unzip(bytes: &[u8]) -> Result<Bundle, String> {
    within_memory(bytes.len(), || Bundle::read(bytes, &mut |_| ()))
}

/// A zip as anyone might write it, with each entry's name and the size that it claims.
fn zip(entries: &[(impl AsRef<[u8]>, u64)], content: &[u8]) -> Vec<u8> {
    let (mut archive, packed) = (ZipArchiveWriter::new(Vec::new()), miniz_oxide::deflate::compress_to_vec(content, 1));
    for (name, size) in entries {
        let path = rawzip::path::EntryPath::verbatim(name.as_ref());
        let (mut entry, _) = archive.new_file(path).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        entry.write_all(&packed).unwrap();
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(content), *size)).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn a_bundle_gives_back_its_run_and_its_models_with_their_side_files() {
    let mut written = bundle();
    // Even one that would shrink like a bomb.
    written.files.insert("still.bin".into(), vec![0; 12 << 20]);
    let bytes = written.write(&mut |_| ()).unwrap();
    let bundle = unzip(&bytes).unwrap();
    assert!(is_bundle(&bytes) && bundle == written && bundle.run() == Some(b"#v=1"));
    let models =
        bundle.models().map(|(name, bytes, mut folder)| (name, read_in(bytes, &mut folder).unwrap().clips.len()));
    assert_eq!(models.collect::<Vec<_>>(), [("walk \u{e9}.bvh", 1), ("hero.gltf", 2)]);
}

#[test]
fn bombs_and_escaping_paths_are_refused() {
    let zeros = vec![0; 32 << 20];
    assert_refused(unzip(&zip(&[("a.bin", 32 << 20)], &zeros)), &["unpacked", "memory"]);
    assert_refused(unzip(&zip(&[("a.bin", 10)], &zeros)), &["a.bin", "damaged"]);
    assert_refused(unzip(&zip(&[("a.bin", 1 << 40)], b"x")), &["200 MB"]);
    assert_refused(unzip(&zip(&[("../a.bvh", 1)], b"x")), &["../a.bvh", "outside"]);
    assert_refused(unzip(&zip(&[("a.bvh", 1), ("./a.bvh", 1)], b"x")), &["a.bvh", "twice"]);
    assert_refused(unzip(&zip(&[("a.bvh", 1); 4097], b"x")), &["4096 files"]);
}

#[test]
fn names_without_the_utf_8_flag_keep_their_letters_and_their_files() {
    // As Windows, Linux and the Mac write them.
    let names: [&[u8]; 5] =
        [b"caf\x82.bvh", b"caf\x8a.bvh", b"S\x9bren.bin", "山田.bvh".as_bytes(), "Zoe\u{308}.bin".as_bytes()];
    let bundle = unzip(&zip(&names.map(|name| (name, 1)), b"x")).unwrap();
    assert_eq!(bundle.files.keys().collect::<Vec<_>>(), ["Søren.bin", "Zoë.bin", "cafè.bvh", "café.bvh", "山田.bvh"]);
    let (_, _, mut folder) = bundle.models().next().unwrap();
    for wanted in ["Søren.bin", "Zoë.bin", "Zoe\u{308}.bin"] {
        assert_eq!(folder.side_file(wanted), Ok(b"x".to_vec()));
    }
}
