//! The files of `crates/kicker/web`, with a worker in the server's place.

use std::fs;

use anyhow::{Context, Result, ensure};
use cryptkicker::make::WORKSHEET_STYLE;
use data_encoding::BASE64;
use regex::Regex;
use serde_json::{Map, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{Files, NAME_DIGITS, digest};
use crate::program;

/// What a browser needs to install the page as an app.
const APP: [(&str, &[u8]); 3] = [
    ("manifest.json", include_bytes!("app/manifest.json")),
    ("icon-192.png", include_bytes!("app/icon-192.png")),
    ("icon-512.png", include_bytes!("app/icon-512.png")),
];

/// The line of the service worker that is filled in.
const BLANK_SITE: &str = "const SITE = { version: '', files: {}, data: [] };";

/// The page's files, by their paths in the site. `data` lists the files in `data/`.
pub fn assemble(engine: String, cutter: String, catalogue: String, data: &[String]) -> Result<Files> {
    let mut app = sources()?;
    app.extend(APP.map(|(name, bytes)| (name.into(), bytes.into())));
    app.insert("js/api.js".into(), "export * from './site/api.js';\n".into());
    app.insert("js/site/engine.js".into(), engine.into());
    app.insert("js/site/cutter.js".into(), cutter.into());
    app.insert("js/site/catalogue.js".into(), catalogue.into());
    let index = replace_once(&take(&mut app, "index.html")?, "<title>", &(head() + "<title>"))?;
    app.insert("index.html".into(), index.into());

    let listing: String = app.iter().map(|(path, bytes)| format!("{path} {}\n", digest(bytes))).collect();
    let version = format!("app-{}", &digest(listing.as_bytes())[..NAME_DIGITS]);
    readdress(&mut app, &version)?;

    let (index, worker) = (take(&mut app, "index.html")?, take(&mut app, "js/site/service-worker.js")?);
    let files: Map<_, _> = app.iter().map(|(path, bytes)| (path.clone(), integrity(bytes).into())).collect();
    let filled = format!("const SITE = {};", json!({"version": version, "files": files, "data": data}));
    let mut site: Files = app.into_iter().map(|(path, bytes)| (format!("{version}/{path}"), bytes)).collect();
    site.insert("index.html".into(), index.into());
    site.insert("service-worker.js".into(), replace_once(&worker, BLANK_SITE, &filled)?.into());
    Ok(site)
}

fn sources() -> Result<Files> {
    let (web, mut files) = (program::root().join("crates/kicker/web"), Files::new());
    for entry in WalkDir::new(&web) {
        let path = entry?.into_path();
        let name = path.strip_prefix(&web)?.to_string_lossy().replace('\\', "/");
        if path.is_file() && !name.ends_with(".d.ts") {
            files.insert(name, fs::read(&path)?);
        }
    }
    Ok(files)
}

/// What the site adds to `index.html`. The policy is the server's, with room for the engine and the app.
fn head() -> String {
    let worksheet = integrity(WORKSHEET_STYLE.as_bytes());
    format!(
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' '{worksheet}'; img-src 'self'; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'">
  <meta name="referrer" content="no-referrer">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="stylesheet" href="css/site.css">
  "#
    )
}

/// Markup and scripts name files as seen from `index.html`, which stays outside the version's folder.
fn readdress(app: &mut Files, version: &str) -> Result<()> {
    let first_part = |path: &String| regex::escape(path.split_inclusive('/').next().unwrap_or(path));
    let moved: Vec<_> = app.keys().filter(|path| *path != "index.html").map(first_part).collect();
    let address = Regex::new(&format!(r#"(["'`])({})"#, moved.join("|")))?;
    for (_, bytes) in app.iter_mut().filter(|(path, _)| path.ends_with(".html") || path.ends_with(".js")) {
        let text = address.replace_all(str::from_utf8(bytes)?, format!("${{1}}{version}/${{2}}"));
        *bytes = text.into_owned().into();
    }
    Ok(())
}

fn integrity(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64.encode(&Sha256::digest(bytes)))
}

fn take(files: &mut Files, path: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(path).with_context(|| format!("the page has no {path}"))?)?)
}

fn replace_once(text: &str, old: &str, new: &str) -> Result<String> {
    ensure!(text.matches(old).count() == 1, "the page must have `{old}` exactly once");
    Ok(text.replace(old, new))
}
