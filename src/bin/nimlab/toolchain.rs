//! The Rust, C linker and Python that the set-up builds on.

use std::env::{self, consts::DLL_PREFIX, consts::DLL_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use crate::home::program;
use crate::process::ask;

const GET_RUST: &str = "install it from https://rustup.rs, or run `rustup update stable`";

/// The Rust that the kernel is tested with. Its analyser is frozen, and a newer standard library
/// has broken it before.
pub const TESTED: &str = "1.95.0";

pub struct Rust {
    pub sysroot: PathBuf,
    /// All that `rustc -vV` says. A library must be rebuilt if any of it changes.
    pub identity: String,
}

impl Rust {
    /// The tested Rust if rustup has it, and otherwise the one on the user's PATH.
    pub fn find() -> Result<Self> {
        let sysroot = |rustc: &mut Command| ask(rustc.args(["--print", "sysroot"]));
        let sysroot = rustup()
            .and_then(|mut rustup| sysroot(rustup.args(["run", TESTED, "rustc"])))
            .or_else(|| sysroot(&mut Command::new("rustc")));
        Self::at(sysroot.with_context(|| format!("Rust was not found: {GET_RUST}."))?.as_ref())
    }

    pub fn at(sysroot: &Path) -> Result<Self> {
        let mut rust = Self { sysroot: sysroot.into(), identity: String::new() };
        rust.identity = ask(Command::new(rust.tool("rustc")).arg("-vV")).with_context(|| {
            format!("The Rust in {} does not run: {GET_RUST}.", sysroot.display())
        })?;
        let numbers = |version: &str| {
            version.split(['.', '-']).map_while(|part| part.parse::<u32>().ok()).collect_vec()
        };
        let needed = env!("CARGO_PKG_RUST_VERSION");
        if numbers(rust.version()) < numbers(needed) {
            bail!("Rust {needed} or later is needed, and this is {}: {GET_RUST}.", rust.version());
        }
        Ok(rust)
    }

    pub fn version(&self) -> &str {
        self.identity.split_whitespace().nth(1).unwrap_or_default()
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        tool(&self.sysroot, name)
    }

    /// The target that this compiler runs on.
    pub fn host(&self) -> &str {
        self.identity.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    /// The folder of the standard library's shared object.
    pub fn libraries(&self) -> PathBuf {
        self.sysroot.join("lib").join("rustlib").join(self.host()).join("lib")
    }

    /// A release build for this machine in `target`. Of the user's settings for cargo, only those
    /// for fetching crates and for the linker still count.
    pub fn cargo(&self, action: &str, target: &Path, opt_level: u8) -> Command {
        let mut cargo = Command::new(self.tool("cargo"));
        forget_build_settings(&mut cargo)
            .args([action, "--locked", "--target", self.host(), "--target-dir"])
            .arg(target)
            .env("CARGO_BUILD_BUILD_DIR", target)
            .env("RUSTC", self.tool("rustc"));
        let level = format!("opt-level={opt_level}");
        for setting in [
            &level,
            "panic='unwind'",
            "lto=false",
            "debug=false",
            "incremental=false",
            "codegen-units=16",
        ] {
            cargo.arg("--config").arg(format!("profile.release.{setting}"));
        }
        cargo
    }
}

/// rustup, which is never to install anything unasked.
pub fn rustup() -> Option<Command> {
    let mut rustup = Command::new(which::which("rustup").ok()?);
    rustup.env("RUSTUP_AUTO_INSTALL", "0");
    Some(rustup)
}

/// Sets aside the settings with which the user builds other things.
pub fn forget_build_settings(command: &mut Command) -> &mut Command {
    const STARTS: [&str; 5] =
        ["CARGO_BUILD_", "CARGO_PROFILE_", "CARGO_TARGET_DIR", "CARGO_ENCODED_", "CARGO_TERM_"];
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let settings = names.filter(|name| {
        name != "CARGO_BUILD_JOBS" && STARTS.iter().any(|start| name.starts_with(start))
    });
    settings
        .fold(command.env_remove("CARGO"), Command::env_remove)
        // A variable overrides a setting in a file, even if it is empty.
        .envs(["RUSTFLAGS", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"].map(|name| (name, "")))
        .env("CARGO_TERM_COLOR", "never")
}

/// What rustc needs to link to these shared objects in `folder`. A newer Rust keeps a crate's
/// metadata beside its shared object, and not in it.
pub fn link_flags(folder: &Path, crates: &[&str]) -> Vec<OsString> {
    let flag =
        |start: String, path: &Path| [start.as_ref(), path.as_os_str()].into_iter().collect();
    let files = crates.iter().flat_map(|name| {
        [format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"), format!("lib{name}.rmeta")]
            .map(|file| (name, folder.join(file)))
    });
    let externs = files
        .filter(|(_, file)| file.exists())
        .map(|(name, file)| flag(format!("--extern={name}="), &file));
    externs.chain([flag("-Ldependency=".into(), folder)]).collect()
}

/// A program of the toolchain itself, which starts faster than rustup's proxy for it.
pub fn tool(sysroot: &Path, name: &str) -> PathBuf {
    Some(program(&sysroot.join("bin"), name))
        .filter(|path| path.exists())
        .unwrap_or_else(|| name.into())
}

pub fn linker() -> Result<PathBuf> {
    // On Windows, rustc finds Microsoft's linker by itself, and linked this program with it.
    if cfg!(windows) {
        return Ok("link.exe".into());
    }
    which::which("cc").ok().context(
        "A C linker (cc) was not found: run `sudo apt install build-essential` on Debian or Ubuntu, \
         `sudo dnf install gcc` on Fedora, or `xcode-select --install` on macOS.",
    )
}

/// A Python of 3.11 or later that can make an environment.
pub fn python() -> Result<PathBuf> {
    // `py` is the launcher on Windows, where the other names may only lead to the Store.
    let names = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
    let run =
        |name: &str, code: &str| ask(Command::new(name).args(["-c", code]).env("PYTHONUTF8", "1"));
    let recent = names
        .into_iter()
        .filter(|name| run(name, "import sys; sys.exit(sys.version_info < (3, 11))").is_some());
    let mut recent = recent.peekable();
    if recent.peek().is_none() {
        bail!(
            "Python 3.11 or later was not found: install it from https://www.python.org or with your system's package manager."
        );
    }
    let python =
        recent.find_map(|name| run(name, "import ensurepip, sys, venv; print(sys.executable)"));
    python.map(PathBuf::from).context(
        "Python lacks its venv module: run `sudo apt install python3-venv` on Debian or Ubuntu.",
    )
}
