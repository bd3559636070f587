//! Stop, at each moment.

use std::fs;

use super::{converse, fails, gives, home, play, python};
use crate::folder;

const KEPT: &str = "Interrupted. Your variables are as they were.";
const DIVISORS: &str = "heap_game(|n| (1..=n).filter(move |d| n % d == 0).map(move |d| n - d))";

#[test]
fn the_librarys_work_ends_and_the_variables_stay() {
    // None of these would end in an hour, and the first two would swallow an ordinary error.
    let endless = [
        "octal(\"0.007\").with_budget(1000).period()".into(),
        "loop { let _ = kayles().heap(9).try_value(); }".into(),
        format!("let g = star({DIVISORS}.heap(2_000_000).value().to_string().len() as u64);"),
        "chomp([16; 16]).with_budget(1000).value()".into(),
        "heaps_up_to(1_000_000).with_budget(1000).losing_when(|[a]| a == 0)".into(),
        "loop { print!(\"\"); std::thread::sleep(std::time::Duration::from_millis(1)); }".into(),
    ];
    let endless = endless.map(|code: String| format!("println!(\"begun\"); {code}"));
    let mut steps = vec![gives("let g = nim([3, 5]);", "")];
    steps.extend(endless.iter().map(|code| fails(code, KEPT).by("stop", "begun")));
    steps.push(gives("g.value()", "*6").by("stop when idle", ""));
    play(&steps);
}

#[test]
fn a_loop_of_ones_own_is_killed_and_what_was_lost_is_named() {
    play(&[
        gives("let g = star(1); let h = star(2); fn three() -> u64 { 3 }", ""),
        fails(
            "println!(\"begun\"); loop { std::thread::yield_now() }",
            "had to be killed. The variables `g`, `h` were lost",
        )
        .by("stop", "begun"),
        fails("g.value()", "`g` was lost when a cell was stopped"),
        gives("let g = star(three()); g.value()", "*3"),
        fails(
            "fn deep(n: u64) -> u64 { std::hint::black_box(deep(n + 1)) + 1 } deep(0)",
            "The variable `g` was lost",
        ),
        gives("star(three()).value()", "*3"),
    ]);
}

#[test]
fn a_compilation_ends_and_nothing_is_lost() {
    let (home, folder) = (home(), folder());
    // The compiler evaluates this for ever. A cell before it arranges to tell when that has begun.
    let endless = "#[allow(long_running_const_eval)] const NEVER: u64 = { let mut n = 0; while n < u64::MAX { n += 1; } n }; let g = star(NEVER);";
    let watch = r#"let g = star(5); std::thread::spawn(|| {
        let source = std::env::var("EVCXR_TMPDIR").unwrap() + "/src/lib.rs";
        let is_compiling = |text: String| text.contains(concat!("NE", "VER")) && text.contains("nimlab_kernel");
        while !std::fs::read_to_string(&source).is_ok_and(is_compiling) { std::thread::yield_now() }
        std::fs::write("compiling", "").unwrap();
    });"#;
    let steps = [
        gives(watch, ""),
        fails(endless, KEPT).by("stop at file", "compiling"),
        gives("g.value()", "*5"),
    ];
    converse(python(&home), folder.path(), &steps);
}

/// A second home that shares all of the first but evcxr, which another set-up seems to be building.
#[cfg(unix)]
#[test]
fn a_cell_that_is_run_early_says_what_it_waits_for_and_then_runs() {
    use std::os::unix::fs::symlink;

    let (home, folder) = (home(), folder());
    let (early, building) = (folder.path().join("home"), folder.path().join("building"));
    fs::create_dir_all(early.join("nimlab-logs")).unwrap();
    for part in ["launcher", "library", "std", "sysroot"].map(|part| format!("nimlab-{part}")) {
        symlink(home.join(&part), early.join(&part)).unwrap();
    }
    let lock = fs::File::create(early.join("nimlab-logs/evcxr.lock")).unwrap();
    lock.lock().unwrap();
    fs::write(&building, "").unwrap();
    let spec = serde_json::json!({
        "argv": [home.join("nimlab-launcher/bin/nimlab"), "kernel", "{connection_file}"],
        "display_name": "", "language": "rust", "interrupt_mode": "message", "env": { "NIMLAB_HOME": early },
    });
    fs::create_dir_all(folder.path().join("kernels/nimlab")).unwrap();
    fs::write(folder.path().join("kernels/nimlab/kernel.json"), spec.to_string()).unwrap();
    let mut python = python(&home);
    python.env("JUPYTER_PATH", folder.path());
    std::thread::spawn(move || {
        while building.exists() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        symlink(home.join("nimlab-evcxr"), early.join("nimlab-evcxr")).unwrap();
        drop(lock);
    });
    let steps = [
        gives("nim", "\"matches\": []").by("complete", ""),
        fails("star(1)", KEPT).by("stop", "Waiting"),
        gives("star(41).value()", "*41").by("remove file", "building"),
    ];
    let shown = converse(python, folder.path(), &steps);
    assert!(
        shown[2].starts_with("Waiting for the Rust kernel, which is being compiled"),
        "{shown:?}"
    );
}
