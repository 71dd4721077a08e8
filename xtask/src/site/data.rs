//! The engine and the models, packed, and the catalogue from which the page learns of them.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;
use cryptkicker::{Budget, Model, languages};
use cryptkicker_model::train::{Plan, Sections, WordModel};
use data_encoding::BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Files, NAME_DIGITS, digest};

/// The routes that take no body. With their answers at hand, the page starts before the engine has come.
const LISTS: [&str; 2] = ["languages", "ciphers"];

#[derive(Serialize)]
struct Packed {
    path: String,
    packed: usize,
    size: usize,
    digest: String,
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl Packed {
    /// Packing takes seconds, so a sound copy in the `earlier` site is used again.
    fn new(name: &str, kind: &str, content: &[u8], earlier: &Path) -> Result<Self> {
        let digest = digest(content);
        let path = format!("data/{name}-{}.{kind}.gz", &digest[..NAME_DIGITS]);
        let is_sound = |bytes: &Vec<u8>| {
            let mut unpacked = Vec::new();
            GzDecoder::new(&bytes[..]).read_to_end(&mut unpacked).is_ok() && unpacked == content
        };
        let bytes = fs::read(earlier.join(&path)).ok().filter(is_sound).map_or_else(|| gzip(content), Ok)?;
        Ok(Self { path, packed: bytes.len(), size: content.len(), digest, bytes })
    }
}

fn gzip(content: &[u8]) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(content)?;
    Ok(packer.finish()?)
}

/// The source of `catalogue.js`, whose types are in `catalogue.d.ts`, and the files that it lists.
pub fn pack(module: &[u8], cutter: &[u8], earlier: &Path) -> Result<(String, Files)> {
    let engine = Packed::new("engine", "wasm", module, earlier)?;
    let cutter = Packed::new("pictures", "wasm", cutter, earlier)?;
    let pack_model = |(model, files): (&Model, &&[&[u8]])| {
        files.par_iter().map(|file| Packed::new(&model.info().code, "ckm", file, earlier)).collect()
    };
    let models: Vec<Vec<Packed>> =
        languages::all().par_iter().zip(languages::files()).map(pack_model).collect::<Result<_>>()?;

    let describe = |(model, files): (&Model, &Vec<Packed>)| {
        let info = model.info();
        json!({"code": info.code, "name": info.name, "files": files, "outline": BASE64.encode(&outline(model))})
    };
    let mut lists = Map::new();
    for route in LISTS {
        let answer = cryptkicker_api::answer(route, "", Budget::within, &|_| {})?;
        lists.insert(route.into(), serde_json::from_str(&answer)?);
    }
    let exports = [
        ("engine", json!({"name": "the solver", "files": [&engine]})),
        ("cutter", json!({"name": "the reader of pictures", "files": [&cutter]})),
        ("languages", languages::all().iter().zip(&models).map(describe).collect()),
        ("lists", Value::Object(lists)),
    ];
    let catalogue = exports.map(|(name, value)| format!("export const {name} = {value};\n")).concat();
    let files = models.into_iter().flatten().chain([engine, cutter]).map(|file| (file.path, file.bytes));
    Ok((catalogue, files.collect()))
}

/// What stands in for a model until it is downloaded: its name and alphabet, with every letter as likely.
fn outline(model: &Model) -> Vec<u8> {
    // A model must have a word, so this has one that no text does.
    let word = model.alphabet().letters().iter().take(12).collect();
    let words = WordModel::from_frequencies(&[(word, 1.0)], model.alphabet());
    let mut info = model.info().clone();
    (info.sources, info.licence) = Default::default();
    Sections::new(info, &words, &Plan { sampled_words: 0, ngrams: (1, 1), spelling: (1, 1) }).into_file()
}
