//! Writes a model as GLB.

pub fn write_glb(_model: &crate::Model) -> Result<Vec<u8>, String> {
    Err("GLB cannot be written yet".into())
}
