//! The workbench's routes for a worker in the browser. `cargo xtask site` builds it.
//!
//! It holds no language. The worker fills a [`Languages`] and supplies it once, and then calls [`answer`].

use std::borrow::Cow;
use std::mem;

use cryptkicker::score::score;
use cryptkicker::{Budget, Model, languages};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);
}

/// The models, as their bytes come in. Taking them in pieces spares the worker a second copy.
#[wasm_bindgen]
#[derive(Default)]
pub struct Languages {
    models: Vec<Model>,
    files: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Languages {
    /// No languages yet. English must come first.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a file of `size` bytes.
    #[wasm_bindgen(js_name = beginFile)]
    pub fn begin_file(&mut self, size: usize) {
        self.files.push(Vec::with_capacity(size));
    }

    /// Adds to the file that was last begun.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.files.last_mut().ok_or_else(|| JsError::new("no file was begun"))?.extend_from_slice(bytes);
        Ok(())
    }

    /// Makes a model of the files since the last one. They were checked as they were downloaded.
    #[wasm_bindgen(js_name = endLanguage)]
    pub fn end_language(&mut self) -> Result<(), JsError> {
        let files = mem::take(&mut self.files).into_iter().map(Cow::Owned).collect();
        self.models.push(Model::from_files(files, false)?);
        Ok(())
    }

    /// Hands the models to the library.
    pub fn supply(self) -> Result<(), JsError> {
        languages::supply(self.models).map_err(|_| JsError::new("languages must be supplied first, and once"))
    }
}

/// The JSON that `route` answers, or `{"error": …}`. Each line of progress is posted to the page as it comes.
#[wasm_bindgen]
pub fn answer(route: &str, body: &str) -> String {
    cryptkicker_api::answer(route, body, Budget::within, &post_message)
        .unwrap_or_else(|error| serde_json::json!(error).to_string())
}

/// How well `text` reads as English: the nats that each letter gains over chance.
#[wasm_bindgen(js_name = englishFit)]
pub fn english_fit(text: &str) -> f64 {
    let score = score(text, languages::english());
    score.odds / score.letters.max(1) as f64
}
