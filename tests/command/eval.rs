use crate::{assert_says, folder, nimlab, read};

#[test]
fn prints_what_the_kernel_would_show() {
    let cell = "for n in 1..3 { println!(\"{n}\"); } nim([3, 5, 8]).value()";
    assert_eq!(nimlab(&[&"eval", &cell]).succeeded(), "1\n2\n*14\n");
    assert_eq!(nimlab(&[&"eval", &"-7 % 3"]).succeeded(), "-1\n");
}

#[test]
fn saves_each_kind_of_file() {
    let folder = folder();
    for (name, start) in
        [("a.html", "<!doctype html"), ("a.tex", "\\documentclass"), ("a.svg", "<svg")]
    {
        let path = folder.path().join(name);
        nimlab(&[&"eval", &"king(2, 2).graph()", &"--out", &path]).succeeded();
        assert_says(read(&path).to_lowercase(), start);
    }
}

#[test]
fn a_refusal_exits_with_2_and_writes_nothing() {
    let folder = folder();
    for (cell, name, words) in [
        ("Nim([3])", "a.html", "line 1: Nim([3])\n        ^^^"),
        ("struct A;", "a.html", "needs Jupyter"),
        ("game(\"kyles[3]\")", "a.html", "kayles"),
        ("star(1);", "a.html", "nothing to save"),
        ("star(1)", "a.pdf", "must end in"),
        ("star(1).value()", "a.svg", "single picture"),
    ] {
        let ran = nimlab(&[&"eval", &cell, &"--out", &folder.path().join(name)]);
        assert_eq!(ran.code, 2, "{cell}");
        ran.failed_with(words);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn the_draft_of_a_killed_writer_goes_and_that_of_a_living_one_stays() {
    use std::fs::{self, File};

    let folder = folder();
    let (page, cell) = (folder.path().join("a.html"), "king(2, 2).graph()");
    fs::write(&page, "earlier").unwrap();
    // The system kills a process that writes past this size.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "ulimit -c 0; ulimit -f 1; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_nimlab"),
    ]);
    assert_eq!(limited.args(["eval", cell, "--out"]).arg(&page).status().unwrap().code(), None);
    assert_eq!((&*read(&page), crate::files(&folder, "part").len()), ("earlier", 1));

    let living = folder.path().join(".nimlab-1-ThreadId(1).part");
    let writer = File::create(&living).unwrap();
    writer.lock().unwrap();
    crate::run(crate::command(&[&"eval", &cell, &"--out", &"a.html"]).current_dir(&folder))
        .succeeded();
    assert_eq!(crate::files(&folder, "part"), [living]);
}
