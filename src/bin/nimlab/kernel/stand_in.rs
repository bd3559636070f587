//! This program standing in for cargo and rustup, which evcxr and its analyser find through `PATH`
//! and `CARGO_HOME`.
//!
//! Stock evcxr compiles the library in every kernel, runs cargo for every cell, and has its
//! analyser read all of the library's dependencies. Here the library is a prebuilt shared object:
//!
//! - `cargo build` and `cargo check` become one call of rustc. A notebook with a `:dep` line
//!   gets the real cargo, with the library added.
//! - `cargo metadata` shows the analyser the library's source without its dependencies.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::{env, fs, io, thread};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::generated::Generated;
use super::runtime::{LOOK_FOR_STOP_EVERY, stop_is_pressed};
use super::wire::fresh_id;
use super::workshop::{LIBRARY, STARTING, SYSROOT, USERS_CARGO_HOME};
use crate::process::{could_not_start, finish, hand_over};
use crate::toolchain::{link_flags, tool};

pub const STAND_INS: [&str; 2] = ["cargo", "rustup"];
const SOURCE: &str = "src/lib.rs";

struct StandIn {
    library: PathBuf,
    sysroot: PathBuf,
}

/// Acts as cargo or rustup, if this program was started under one of those names.
pub fn stand_in() -> Option<Result<ExitCode>> {
    let mut arguments = env::args_os();
    let name = PathBuf::from(arguments.next()?);
    let name =
        STAND_INS.into_iter().find(|known| name.file_stem().is_some_and(|stem| stem == *known))?;
    let stand_in =
        StandIn { library: env::var_os(LIBRARY)?.into(), sysroot: env::var_os(SYSROOT)?.into() };
    let arguments = arguments.collect_vec();
    Some(if name == "cargo" { stand_in.cargo(&arguments) } else { stand_in.rustup(&arguments) })
}

impl StandIn {
    fn rustup(&self, arguments: &[OsString]) -> Result<ExitCode> {
        let path = match arguments {
            [which, name] if which == "which" && name == "cargo" => {
                env::current_exe()?.with_file_name(format!("cargo{}", env::consts::EXE_SUFFIX))
            }
            [which, name] if which == "which" => tool(&self.sysroot, &name.to_string_lossy()),
            _ => return Ok(ExitCode::FAILURE),
        };
        println!("{}", path.display());
        Ok(ExitCode::SUCCESS)
    }

    fn cargo(&self, arguments: &[OsString]) -> Result<ExitCode> {
        let manifest = fs::read_to_string("Cargo.toml").unwrap_or_default();
        let dependencies =
            manifest.split_once("[dependencies]").map_or("", |(_, list)| list.trim());
        let is_cell = manifest.contains("name = \"ctx\"");
        let lacks_library = !dependencies.lines().any(|line| line.starts_with("nimlab "));
        let mut cargo = Command::new(tool(&self.sysroot, "cargo"));
        // The user's settings matter only for fetching crates.
        let home = match is_cell && dependencies.is_empty() {
            true => env::current_dir()?.join("cargo").into(),
            false => env::var_os(USERS_CARGO_HOME).context("no cargo home")?,
        };
        cargo.env("CARGO_HOME", home);
        let action = arguments
            .iter()
            .filter_map(|argument| argument.to_str())
            .find(|argument| !argument.starts_with('-'));
        match action.filter(|_| is_cell) {
            Some("metadata") if lacks_library => {
                let library = serde_json::to_string(&self.library)?;
                fs::write("Cargo.toml", format!("{manifest}\nnimlab = {{ path = {library} }}\n"))?;
                let outcome = finish(cargo.args(arguments));
                fs::write("Cargo.toml", manifest)?;
                outcome
            }
            Some(action @ ("build" | "check")) => {
                let (program, link) = (Generated(fs::read_to_string(SOURCE)?), action == "build");
                if link {
                    // At its start evcxr tries the compiler out, and loads a prelude of imports.
                    let is_starting = Path::new(STARTING).exists();
                    fs::write(
                        SOURCE,
                        if is_starting { program.emptied() } else { program.fitted(&fresh_id()) },
                    )?;
                    remove_earlier_cells();
                }
                let mut compiler = if dependencies.is_empty() {
                    self.rustc(&program, link, &manifest)?
                } else {
                    cargo
                        .args(["rustc", "--lib", "--profile", if link { "dev" } else { "check" }])
                        .args(["--config", "profile.dev.panic='unwind'"])
                        .args(arguments.iter().filter(|argument| *argument != action))
                        .arg("--");
                    cargo
                };
                let crates = &["nimlab_kernel", "nimlab"][..1 + usize::from(lacks_library)];
                until_stopped(compiler.args(link_flags(&self.library.join("lib"), crates)))
            }
            // The analyser then asks rustc itself about the target, which is quicker.
            Some("rustc") => Ok(ExitCode::FAILURE),
            _ => hand_over(cargo.args(arguments)),
        }
    }

    /// Compiles the cell as evcxr's manifest asks. evcxr reads rustc's messages as it does cargo's.
    fn rustc(&self, program: &Generated, link: bool, manifest: &str) -> Result<Command> {
        let asked =
            manifest.lines().find_map(|line| line.strip_prefix("opt-level = ")).unwrap_or("2");
        let level = if program.computes() { asked.trim_matches('"') } else { "0" };
        // A cache pays only where there are optimised functions to reuse.
        let tuning = match link && level != "0" && program.has_functions() {
            true => format!("-Cincremental=target/cache-{level} -Ccodegen-units=16"),
            false => "-Ccodegen-units=1".into(),
        };
        let output = env::current_dir()?.join("target");
        if let Some(report) = env::var_os("EVCXR_EXECUTION_SO_PATH") {
            let cell = output.join(format!("{DLL_PREFIX}ctx{DLL_SUFFIX}"));
            fs::write(report, cell.to_string_lossy().as_bytes())?;
        }
        let mut rustc = Command::new(tool(&self.sysroot, "rustc"));
        rustc
            .args([SOURCE, "--crate-name=ctx", "--crate-type=cdylib", "--edition=2024"])
            .args(["--error-format=json", if link { "--emit=link" } else { "--emit=metadata" }])
            .args(["-Cprefer-dynamic", "-Crpath", "-Cdebug-assertions=on", "-Cembed-bitcode=no"])
            .arg(format!("-Copt-level={level}"))
            .args(tuning.split(' '))
            .arg("--out-dir")
            .arg(output);
        Ok(rustc)
    }
}

/// They are loaded by now, and stay so. Windows does not let them go.
fn remove_earlier_cells() {
    let prefix = format!("{DLL_PREFIX}code_");
    for entry in fs::read_dir("target").into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Runs the compiler to its end, or until the reader presses Stop.
fn until_stopped(compiler: &mut Command) -> Result<ExitCode> {
    let mut child =
        compiler.stderr(Stdio::piped()).spawn().with_context(|| could_not_start(compiler))?;
    let (mut messages, (running, ended)) = (child.stderr.take().expect("it is piped"), channel());
    thread::spawn(move || running.send(io::copy(&mut messages, &mut io::stderr()).is_ok()));
    while ended.recv_timeout(LOOK_FOR_STOP_EVERY) == Err(RecvTimeoutError::Timeout) {
        if stop_is_pressed() {
            child.kill()?;
            break;
        }
    }
    Ok(if child.wait()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
