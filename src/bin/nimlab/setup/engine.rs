//! Compiles the library to WebAssembly, for exported pages.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroU64;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::job::Job;
use super::{library, write};
use crate::toolchain::{Rust, forget_build_settings, rustup};

const TARGET: &str = "wasm32-unknown-unknown";
/// For the library alone.
const TUNING: [&str; 2] = [
    // The stack that a program's main thread has.
    "-Clink-args=-zstack-size=8388608 --compress-relocations",
    // A page never shows where a panic was.
    "-Zlocation-detail=none",
];
/// With no network, the export should give up soon and write read-only pages.
const IMPATIENCE: [(&str, &str); 4] = [
    ("RUSTUP_DOWNLOAD_TIMEOUT", "20"),
    ("RUSTUP_MAX_RETRIES", "0"),
    ("CARGO_HTTP_TIMEOUT", "10"),
    ("CARGO_NET_RETRY", "0"),
];

pub fn build(job: &Job) -> Result<()> {
    let rust = Rust::find()?;
    if !rust.sysroot.join("lib/rustlib").join(TARGET).exists() {
        let mut rustup = rustup()
            .with_context(|| format!("This Rust lacks the target {TARGET}, and has no rustup"))?;
        rustup.args(["target", "add", TARGET, "--toolchain"]).envs(IMPATIENCE);
        rustup.arg(rust.sysroot.file_name().unwrap_or_default());
        job.run(rustup)?;
    }
    job.say("Compiling the engine that runs cells in a page. That happens once, and takes about three minutes on two cores.");
    let (package, target) = (job.folder.join("package"), library::target_for(job, &rust)?);
    library::unpack(&package)?;
    let mut cargo = Command::new(rust.tool("cargo"));
    forget_build_settings(&mut cargo)
        .args(["rustc", "--locked", "--lib", "--crate-type=cdylib", "--profile=engine"])
        .args(["--no-default-features", "--features=engine", "--target", TARGET])
        .args(["--message-format=json-render-diagnostics", "--manifest-path"])
        .arg(package.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target)
        .arg("--")
        .args(TUNING)
        .env("RUSTC_BOOTSTRAP", "nimlab")
        .env("CARGO_BUILD_BUILD_DIR", &target)
        .env("RUSTC", rust.tool("rustc"))
        .env("CARGO_ENCODED_RUSTFLAGS", flags().join("\x1f"))
        .envs(IMPATIENCE);
    let reports = job.run(cargo)?;
    let module = reports
        .iter()
        .flat_map(|report| report["filenames"].as_array().into_iter().flatten())
        .filter_map(|file| file.as_str())
        .find(|file| file.ends_with(".wasm"))
        .context("cargo made no module")?;
    write(&job.home.engine(), tightly_gzipped(module)?)
}

fn flags() -> Vec<String> {
    // Under this name plotters measures text as it does elsewhere. Otherwise it links bindings to
    // the browser, which are an eighth of the module and much of the build.
    let unbound = ["--cfg=target_os=\"wasi\"", "--allow=explicit_builtin_cfgs_in_flags"];
    // The module is published, and its dependencies' panics would name the author's home folder.
    let home = std::env::var_os("CARGO_HOME").map(Into::into).or_else(dirs::home_dir);
    let unnamed = home.map(|home| format!("--remap-path-prefix={}=", home.display()));
    unbound.map(String::from).into_iter().chain(unnamed).collect()
}

/// Zopfli takes some seconds, once, and spares every reader some 4% of the download. It takes
/// a limit of 0 splits to mean none, whatever its documentation says.
fn tightly_gzipped(module: &str) -> Result<Vec<u8>> {
    let iteration_count = NonZeroU64::new(5).expect("5 is not 0");
    let (options, mut packed) = (
        zopfli::Options { iteration_count, maximum_block_splits: 60, ..Default::default() },
        Vec::new(),
    );
    zopfli::compress(options, zopfli::Format::Gzip, File::open(module)?, &mut packed)?;
    Ok(packed)
}

/// A module that was built elsewhere, gzipped if it is not yet.
pub fn read(module: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(module).with_context(|| format!("Could not read {}", module.display()))?;
    if module.extension().is_some_and(|ending| ending == "gz") {
        return Ok(bytes);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&bytes)?;
    Ok(encoder.finish()?)
}
