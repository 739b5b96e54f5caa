//! Writes every baked clip as BVH: `cargo run --example clips -- DIR`.

fn main() -> std::io::Result<()> {
    let folder = std::env::args().nth(1).unwrap_or_else(|| "target/clips".into());
    footwork::export_clips(folder.as_ref())
}
