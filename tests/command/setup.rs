use std::fs;
use std::path::{Path, PathBuf};

use crate::{assert_says, command, folder, read, run};

#[cfg(unix)]
#[test]
fn missing_prerequisites_are_named_before_anything_is_built() {
    let folder = folder();
    let (home, tools) = (folder.path().join("home"), folder.path().join("bin"));
    let set_up = || run(command(&[&"setup"]).env("NIMLAB_HOME", &home).env("PATH", &tools));
    set_up().failed_with("https://rustup.rs");
    for (version, complaints) in [
        ("1.80.0", &["Rust 1.95 or later"][..]),
        ("1.100.0", &["A C linker", "Python 3.11 or later"]),
    ] {
        fake_rust(folder.path(), version);
        complaints.iter().for_each(|complaint| set_up().failed_with(complaint));
    }
    assert!(!home.exists());
}

#[test]
fn a_home_that_cannot_be_written_is_named() {
    let folder = folder();
    fs::write(folder.path().join("file"), "").unwrap();
    run(command(&[&"setup"]).env("NIMLAB_HOME", folder.path().join("file/home")))
        .failed_with("set NIMLAB_HOME to a folder of your own");
}

#[cfg(unix)]
#[test]
fn a_shared_set_up_must_be_readable_by_others() {
    let folder = folder();
    fs::set_permissions(folder.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .unwrap();
    run(command(&[&"setup", &"--shared"]).env("NIMLAB_HOME", folder.path().join("home")))
        .failed_with("Other users cannot read");
}

#[test]
fn the_doctor_says_how_to_mend_an_empty_home() {
    let folder = folder();
    run(command(&[&"doctor"]).env("NIMLAB_HOME", folder.path()))
        .failed_with("PROBLEM  JupyterLab: Missing or out of date: run `nimlab setup`");
}

#[test]
fn uninstalling_removes_only_what_the_set_up_made() {
    let folder = folder();
    let (home, kernels) = (folder.path().join("home"), folder.path().join("kernels/nimlab"));
    [home.join("nimlab-python/bin"), home.join("python"), kernels.clone()]
        .iter()
        .for_each(|path| fs::create_dir_all(path).unwrap());
    fs::write(kernels.join("kernel.json"), "of another home").unwrap();
    assert_says(
        run(command(&[&"uninstall"])
            .env("NIMLAB_HOME", &home)
            .env("JUPYTER_DATA_DIR", folder.path()))
        .succeeded(),
        "removed",
    );
    assert_eq!(
        home.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(),
        ["python"]
    );
    assert!(kernels.join("kernel.json").exists());
}

/// A program that is a line of shell. Another process writes it, so that no thread here holds it
/// open while it runs.
#[cfg(unix)]
pub fn fake(path: &Path, script: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let write = "printf '#!/bin/sh\\n%s' \"$0\" > \"$1\" && chmod +x \"$1\"";
    run(std::process::Command::new("sh").args(["-c", write, script]).arg(path)).succeeded();
}

/// A toolchain in `sysroot` that can only say what it is.
#[cfg(unix)]
pub fn fake_rust(sysroot: &Path, version: &str) {
    let script = format!(
        "if [ $1 = -vV ]; then echo rustc {version}; else echo '{}'; fi",
        sysroot.display()
    );
    fake(&sysroot.join("bin/rustc"), &script);
}

#[cfg(unix)]
#[test]
fn rustup_installs_the_tested_rust_beside_the_users_own() {
    let folder = folder();
    let [own, tested, home, calls] =
        ["own", "tested", "home", "calls"].map(|name| folder.path().join(name));
    fake_rust(&own, "1.100.0");
    fake_rust(&tested, "1.95.0");
    ["cc", "py"].iter().for_each(|name| fake(&own.join("bin").join(name), "echo /no/python"));
    let chosen = |on_install: &str| {
        let rustup = format!(
            "cd '{}'; echo \"$*\" >> calls; case $1 in toolchain) {on_install};; run) [ -e got ] && echo \"$PWD/tested\";; *) exit 1;; esac",
            folder.path().display()
        );
        fake(&own.join("bin/rustup"), &rustup);
        let ran = run(command(&[&"setup"]).env("NIMLAB_HOME", &home).env("PATH", own.join("bin")));
        assert!(!ran.out.contains("is ready"));
        (PathBuf::from(read(home.join("nimlab-sysroot"))), ran.err)
    };
    let (offline, said) = chosen("echo 'error: no network'; exit 1");
    assert_eq!(offline, own);
    assert_says(said, "The kernel uses your own Rust");
    assert_eq!(chosen(": > got").0, tested);
    assert_says(read(&calls), "toolchain install 1.95.0");
    assert!(!read(&calls).contains("default"));
}

#[cfg(unix)]
#[test]
fn a_set_up_that_is_killed_after_installing_evcxr_does_not_compile_it_again() {
    let folder = folder();
    let [rust, home] = ["rust", "home"].map(|name| folder.path().join(name));
    fake_rust(&rust, "1.95.0");
    ["cc", "py"].iter().for_each(|name| fake(&rust.join("bin").join(name), "echo /no/python"));
    let install = "[ $1 = install ] || exit 1; echo once >> compiled; cd nimlab-evcxr
        /bin/mkdir -p bin build; : > bin/evcxr_jupyter
        echo '\"evcxr_jupyter 0.22.0 (registry)\" = []' > .crates.toml; kill -9 $PPID";
    fake(&rust.join("bin/cargo"), install);
    let mut setup = command(&[&"setup"]);
    setup.env("NIMLAB_HOME", &home).env("PATH", rust.join("bin"));
    assert_eq!(setup.output().unwrap().status.code(), None);
    assert_says(run(&mut setup).err, "evcxr: done");
    assert_eq!(read(home.join("compiled")), "once\n");
    assert!(!home.join("nimlab-evcxr/build").exists());
}
