//! Compiles `bindings/wasm` and `bindings/wasm-picture`, with the scripts that call them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::program;

/// The solver, and what cuts a picture into glyphs.
pub const PACKAGES: [&str; 2] = ["cryptkicker-wasm", "cryptkicker-wasm-picture"];
pub const TARGET: &str = "wasm32-unknown-unknown";

/// Names the folder of another Rust, with `bin/cargo` and `bin/rustc`, to build the engine with.
const TOOLCHAIN: &str = "WASM_TOOLCHAIN";

const FLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    "--cfg=cryptkicker_without_models",
    // As much as the program's threads have.
    "-Clink-arg=-zstack-size=2097152",
];

pub struct Engine {
    pub module: Vec<u8>,
    pub script: String,
}

/// Builds in `folder`, where other flags and another compiler disturb nothing.
pub fn build(folder: &Path) -> Result<[Engine; 2]> {
    let (cargo, rustc) = match env::var_os(TOOLCHAIN).map(|root| PathBuf::from(root).join("bin")) {
        Some(bin) => (bin.join("cargo"), bin.join("rustc")),
        None => (env!("CARGO").into(), env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from)),
    };
    ensure_target(&rustc)?;

    // A panic's message has its file's path, which must not tell the builder's name to the world.
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let flags: Vec<_> = FLAGS.into_iter().chain(home.as_deref()).collect();
    let status = Command::new(&cargo)
        .args(["build", "--locked", "--profile=site", "--target", TARGET, "--target-dir"])
        .arg(folder)
        .args(PACKAGES.map(|package| format!("--package={package}")))
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(program::root())
        .status()
        .with_context(|| format!("cannot run {}", cargo.display()))?;
    ensure!(status.success(), "cannot build {}", PACKAGES.join(" and "));
    Ok([bind(folder, PACKAGES[0])?, bind(folder, PACKAGES[1])?])
}

fn bind(folder: &Path, package: &str) -> Result<Engine> {
    let mut bound = Bindgen::new()
        .input_path(folder.join(TARGET).join(format!("site/{}.wasm", package.replace('-', "_"))))
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    Ok(Engine { script: bound.js().into(), module: bound.wasm_mut().emit_wasm() })
}

fn ensure_target(rustc: &Path) -> Result<()> {
    let asked = Command::new(rustc)
        .args(["--print=target-libdir", "--target", TARGET])
        .current_dir(program::root())
        .output();
    let asked = asked.with_context(|| {
        format!("cannot run {}; {TOOLCHAIN}, if set, must name the folder above bin/rustc", rustc.display())
    })?;
    ensure!(
        Path::new(String::from_utf8_lossy(&asked.stdout).trim()).is_dir(),
        "Rust lacks the target {TARGET}; install it with\n\n    rustup target add {TARGET}\n\n\
         or set {TOOLCHAIN} to the folder of a Rust that has it"
    );
    Ok(())
}
