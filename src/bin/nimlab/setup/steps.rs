//! The steps of the set-up, and what makes each out of date.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use indicatif::MultiProgress;

use super::job::Job;
use super::{engine, library, remove, std_source, write};
use crate::home::Home;
use crate::kernel;
use crate::payload::{self, digest};
use crate::toolchain::{self, Rust};

const REQUIREMENTS: &str = include_str!("../python/requirements.txt");
const SETTINGS: &str = include_str!("../python/overrides.json");
const EXTENSION_PACKAGE: &str = include_str!("../python/extension/package.json");

/// The files of nimlab's JupyterLab extension, which shows slides with the code of exported ones.
fn extension() -> Vec<payload::File> {
    let parts = ["bin/nimlab/python/extension", "bin/nimlab/export/deck", "view/render/fit.js"];
    let (library, binary) = payload::source();
    let is_part = |file: &payload::File| parts.iter().any(|part| file.path().starts_with(part));
    library.into_iter().chain(binary).filter(is_part).collect()
}

fn of_files(files: &[payload::File]) -> String {
    digest(files.iter().map(|file| file.contents()))
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Python,
    Launcher,
    Evcxr(&'a Rust),
    StdSource(&'a Rust),
    Library(&'a Rust),
    /// Only pages need it, and any Rust's build of it will do.
    Engine,
}

impl<'a> Step<'a> {
    pub(super) const FOLDERS: [&'static str; 6] =
        ["python", "launcher", "evcxr", "std", "library", "engine"];
    /// All that it takes to open a lesson.
    pub const LAB: [Self; 2] = [Self::Python, Self::Launcher];

    /// All that it takes to run a cell.
    pub fn kernel(rust: &'a Rust) -> [Self; 4] {
        [Self::Launcher, Self::Evcxr(rust), Self::StdSource(rust), Self::Library(rust)]
    }

    pub fn all(rust: &'a Rust) -> Vec<Self> {
        [Self::Python].into_iter().chain(Self::kernel(rust)).collect()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Python => "JupyterLab",
            Self::Launcher => "The kernel's launcher",
            Self::Evcxr(_) => "The Rust kernel, evcxr",
            Self::StdSource(_) => "The standard library's source",
            Self::Library(_) => "The nimlab library",
            Self::Engine => "The engine for pages",
        }
    }

    pub(super) fn name(self) -> &'static str {
        let [python, launcher, evcxr, std, library, engine] = Self::FOLDERS;
        match self {
            Self::Python => python,
            Self::Launcher => launcher,
            Self::Evcxr(_) => evcxr,
            Self::StdSource(_) => std,
            Self::Library(_) => library,
            Self::Engine => engine,
        }
    }

    pub(super) fn stamp(self, home: &Home) -> PathBuf {
        home.part(self.name()).join("ready")
    }

    /// Changes whenever the step must be done again.
    pub(super) fn version(self) -> String {
        static LIBRARY: LazyLock<String> = LazyLock::new(|| of_files(&payload::source().0));
        static REST: LazyLock<String> =
            LazyLock::new(|| of_files(&[payload::source().1, payload::course()].concat()));
        let of = |parts: &[&str]| digest(parts.iter().map(|part| part.as_bytes()));
        let package = || of(&[&LIBRARY, payload::MANIFEST, payload::LOCK]);
        let outline = include_str!("../kernel/outline.rs");
        match self {
            Self::Python => of(&[&of_files(&extension()), REQUIREMENTS, SETTINGS]),
            // The tests' own build would make a slower kernel.
            Self::Launcher => of(&[&package(), &REST, &cfg!(debug_assertions).to_string()]),
            Self::Evcxr(_) => kernel::EVCXR_VERSION.into(),
            Self::StdSource(rust) => of(&[&rust.identity, outline]),
            Self::Library(rust) => {
                let (sysroot, recipe) =
                    (rust.sysroot.to_string_lossy(), include_str!("library.rs"));
                of(&[&package(), &rust.identity, &sysroot, kernel::RUNTIME_SOURCE, outline, recipe])
            }
            Self::Engine => of(&[&package(), include_str!("engine.rs")]),
        }
    }

    pub fn is_done(self, home: &Home) -> bool {
        let version = self.version();
        let product = match self {
            Self::Python => home.python(),
            Self::Launcher => home.launcher("nimlab"),
            Self::Evcxr(_) => home.evcxr(),
            Self::StdSource(_) => self.stamp(home),
            Self::Library(_) => home.library(&version),
            Self::Engine => home.engine(),
        };
        product.exists() && fs::read_to_string(self.stamp(home)).is_ok_and(|stamp| stamp == version)
    }

    /// Does the step, unless another set-up has done it by the time that we get its lock.
    pub(super) fn perform(self, home: &Home, progress: &MultiProgress) -> Result<()> {
        let job = Job::take_turn(home, self.name(), self.title(), progress)?;
        if self.is_done(home) {
            return Ok(());
        }
        job.report(|| {
            remove(&self.stamp(home))?;
            fs::create_dir_all(&job.folder)?;
            match self {
                Self::Python => install_python(&job),
                Self::Launcher => install_launcher(&job),
                Self::Evcxr(rust) => install_evcxr(&job, rust),
                Self::StdSource(rust) => std_source::install(&job, rust),
                Self::Library(rust) => library::build(&job, rust, &self.version()),
                Self::Engine => engine::build(&job),
            }?;
            write(&self.stamp(home), self.version())
        })
    }
}

fn install_evcxr(job: &Job, rust: &Rust) -> Result<()> {
    // Kept until the end, so that an interrupted build carries on.
    let build = job.folder.join("build");
    // Higher levels take longer to build, and the kernel starts no sooner.
    let mut cargo = rust.cargo("install", &build, 1);
    cargo
        .args(["evcxr_jupyter", "--force", "--version", kernel::EVCXR_VERSION])
        .args(["--config", "profile.release.strip='symbols'", "--root"])
        .arg(&job.folder);
    // Large parts of the analyser that the kernel never calls.
    for unused in ["ra_ap_ide_assists", "ra_ap_ide_diagnostics", "ra_ap_ide_ssr"] {
        cargo.args(["--config", &format!("profile.release.package.{unused}.opt-level=0")]);
    }
    // A run that was killed while it cleared up has left a folder in which cargo cannot build.
    let entry = format!("evcxr_jupyter {} ", kernel::EVCXR_VERSION);
    let installed = fs::read_to_string(job.folder.join(".crates.toml")).unwrap_or_default();
    if !(installed.contains(&entry) && job.home.evcxr().exists()) {
        job.run(cargo)?;
    }
    remove(&build)
}

fn install_python(job: &Job) -> Result<()> {
    let requirements = job.folder.join("requirements.txt");
    // A change of settings alone needs no network.
    if !job.home.python().exists()
        || fs::read_to_string(&requirements).ok().as_deref() != Some(REQUIREMENTS)
    {
        let mut venv = Command::new(toolchain::python()?);
        venv.args(["-m", "venv", "--clear"]).arg(&job.folder);
        job.run(venv)?;
        let wanted = job.folder.join("wanted.txt");
        write(&wanted, REQUIREMENTS)?;
        let mut pip = crate::jupyter::python(job.home);
        // Python compiles the few modules that it comes to need, in far less time than all of them.
        pip.args(["-m", "pip", "install", "--no-input", "--no-user", "--no-deps", "--no-compile"])
            .args(["--disable-pip-version-check", "-r"])
            .arg(&wanted);
        job.run(pip)?;
        fs::rename(wanted, requirements)?;
    }
    let jupyter = job.folder.join("share/jupyter");
    // Browsers keep an extension's files for good, so each version has a folder of its own.
    let (folder, files) =
        (jupyter.join("labextensions/nimlab"), format!("static/{}", Step::Python.version()));
    remove(&folder)?;
    for file in extension() {
        write(&folder.join(&files).join(file.path()), file.contents())?;
    }
    write(&folder.join("package.json"), EXTENSION_PACKAGE.replace("{}", &files))?;
    write(&jupyter.join("lab/settings/overrides.json"), SETTINGS)
}

fn install_launcher(job: &Job) -> Result<()> {
    let (draft, program) = (job.folder.join("draft"), job.home.launcher("nimlab"));
    let retired = job.folder.join("retired");
    [&retired, &job.folder.join("bin")].into_iter().try_for_each(fs::create_dir_all)?;
    // Windows lets a running program's file be renamed, but not replaced or removed.
    let put_in_place = |path: &Path| {
        fs::rename(&draft, path).or_else(|_| {
            fs::rename(path, tempfile::tempdir_in(&retired)?.keep().join("program"))?;
            fs::rename(&draft, path)
        })
    };
    remove(&draft)?;
    fs::copy(std::env::current_exe()?, &draft)?;
    put_in_place(&program)?;
    for name in kernel::STAND_INS {
        fs::hard_link(&program, &draft).or_else(|_| fs::copy(&program, &draft).map(drop))?;
        put_in_place(&job.home.launcher(name))?;
    }
    let _ = remove(&retired);
    Ok(())
}
