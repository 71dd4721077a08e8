//! Cuts a picture into glyphs, in a module that the static site downloads only when a picture comes.

use cryptkicker_picture::{Crop, transcribe};
use wasm_bindgen::prelude::*;

/// The `rivals` that the route `transcribe` chooses among, as JSON. A `crop` has four numbers, or none.
#[wasm_bindgen]
pub fn rivals(file: &[u8], crop: &[f32]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&transcribe(file, crop.try_into().ok().map(Crop))?)?)
}
