//! What evcxr is given to work with: its folder, its environment and the prebuilt parts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, io};

use anyhow::Result;

use super::runtime::FOLDER;
use super::scratch::Scratch;
use super::wire::fresh_id;
use crate::home::Home;
use crate::toolchain::{Rust, forget_build_settings};

pub const EVCXR_VERSION: &str = "0.22.0";
pub(super) const LIBRARY: &str = "NIMLAB_KERNEL_LIBRARY";
pub(super) const SYSROOT: &str = "NIMLAB_KERNEL_SYSROOT";
pub(super) const USERS_CARGO_HOME: &str = "NIMLAB_KERNEL_CARGO_HOME";

/// A flag. While evcxr starts it reads no output, and would wait for ever on the runtime's marks.
pub(super) const STARTING: &str = "starting";

/// The crate `nimlab_kernel`. Its macros take the place of the standard ones in cells.
pub const RUNTIME_SOURCE: &str = concat!(
    include_str!("runtime.rs"),
    "pub mod precompiled {\n",
    include_str!("precompiled.rs"),
    "}",
    r#"
#[macro_export] macro_rules! print { ($($text:tt)*) => { $crate::say(false, format_args!($($text)*), "") } }
#[macro_export] macro_rules! eprint { ($($text:tt)*) => { $crate::say(true, format_args!($($text)*), "") } }
#[macro_export] macro_rules! println { () => { $crate::print!("\n") }; ($($text:tt)*) => { $crate::say(false, format_args!($($text)*), "\n") } }
#[macro_export] macro_rules! eprintln { () => { $crate::eprint!("\n") }; ($($text:tt)*) => { $crate::say(true, format_args!($($text)*), "\n") } }
"#
);
/// Runs before the first cell.
const PRELUDE: &str = "use nimlab::prelude::*;\n";

/// What a kernel is started with.
pub struct Parts {
    pub home: Home,
    pub library: PathBuf,
    pub rust: Rust,
}

pub struct Workshop {
    pub parts: Parts,
    pub scratch: Arc<Scratch>,
    /// This kernel's name, which its cells sign their marks with.
    pub name: String,
    /// Keeps an upgrade from removing this build of the library.
    _library_in_use: File,
}

impl Workshop {
    pub fn open(parts: Parts, scratch: Arc<Scratch>) -> Result<Self> {
        let library_in_use = File::open(parts.library.join("Cargo.toml"))?;
        library_in_use.lock_shared()?;
        fs::write(scratch.path().join("prelude.rs"), PRELUDE)?;
        Ok(Self { parts, scratch, name: fresh_id(), _library_in_use: library_in_use })
    }

    /// The program that evcxr last wrote around a cell.
    pub fn source_file(&self) -> PathBuf {
        self.scratch.path().join("src/lib.rs")
    }

    /// Makes or removes an empty file, which other processes look for.
    pub fn set_flag(&self, name: &str, raised: bool) -> io::Result<()> {
        let file = self.scratch.path().join(name);
        match (raised, file.exists()) {
            (true, false) => fs::write(file, ""),
            (false, true) => fs::remove_file(file),
            _ => Ok(()),
        }
    }

    /// A program that finds our stand-ins where it looks for cargo and rustup.
    pub fn command(&self, program: &Path) -> Result<Command> {
        let (Parts { home, library, rust }, scratch) = (&self.parts, self.scratch.path());
        let stand_ins = home.part("launcher");
        let path = env::var_os("PATH").unwrap_or_default();
        // Windows finds shared libraries through PATH.
        let first = [
            stand_ins.join("bin"),
            library.join("lib"),
            rust.sysroot.join("bin"),
            rust.libraries(),
        ];
        let users_cargo_home = env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
        let mut command = Command::new(program);
        forget_build_settings(&mut command)
            .envs(["EVCXR_TMPDIR", "EVCXR_CONFIG_DIR", FOLDER].map(|variable| (variable, scratch)))
            // Otherwise evcxr updates the user's own `rust` kernelspec.
            .env("JUPYTER_PATH", scratch)
            .env("PATH", env::join_paths(first.into_iter().chain(env::split_paths(&path)))?)
            .env("RUSTC", rust.tool("rustc"))
            .env("RUST_SRC_PATH", home.std_source())
            .env("CARGO_HOME", stand_ins)
            .env(USERS_CARGO_HOME, users_cargo_home.unwrap_or_else(|| scratch.join("cargo")))
            // Huge pages cost the analyser 50 MB, and gain it no speed.
            .env("MIMALLOC_ALLOW_THP", "0")
            .env(LIBRARY, library)
            .env(SYSROOT, &rust.sysroot)
            .env(nimlab::host::OWN_KERNEL, &self.name);
        Ok(command)
    }
}
