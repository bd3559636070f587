use std::fs;
use std::path::Path;

use crate::{assert_says, command, files, folder, read, read_json, run};

fn copy_course(into: &Path) -> String {
    run(command(&[&"course", &into]).env("NIMLAB_HOME", into.join("no set-up"))).succeeded()
}

#[test]
fn an_upgrade_keeps_the_students_work_and_names_what_is_newer() {
    let folder = folder();
    let lessons = || files(folder.path(), "ipynb");
    copy_course(folder.path());
    assert!(lessons().iter().map(read).eq(files("notebooks", "ipynb").iter().map(read)));

    let [edited, edited_and_old, old, deleted] = [0, 1, 2, 3].map(|index| lessons()[index].clone());
    let record_path = folder.path().join(".nimlab-course.json");
    let mut record = read_json(&record_path);
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_string();
    // An earlier release delivered the fifth lesson's text under these two names.
    for path in [&edited_and_old, &old] {
        record[name(path)] = record[name(&lessons()[4])].clone();
        fs::copy(&lessons()[4], path).unwrap();
    }
    fs::write(&record_path, record.to_string()).unwrap();
    [&edited, &edited_and_old].iter().for_each(|path| fs::write(path, "my work").unwrap());
    fs::remove_file(&deleted).unwrap();

    let said = copy_course(folder.path());
    assert_eq!(said.lines().count(), 1);
    assert_says(&said, &format!("{} has a newer version", name(&edited_and_old)));
    assert_eq!([read(&edited), read(&edited_and_old)], ["my work"; 2]);
    let newer = said.trim_end().trim_end_matches('.').split("the new one is ").nth(1).unwrap();
    for (copy, original) in
        [(Path::new(newer), &edited_and_old), (&old, &old), (&deleted, &deleted)]
    {
        assert!(read(copy) == read(Path::new("notebooks").join(name(original))));
    }
    assert_eq!(copy_course(folder.path()), "");
}

#[cfg(unix)]
#[test]
fn the_container_gives_lessons_to_a_fresh_volume_and_keeps_work_on_it() {
    let dockerfile = read("Dockerfile");
    let entry = dockerfile.lines().find_map(|line| line.strip_prefix("ENTRYPOINT ")).unwrap();
    let entry: Vec<String> = serde_json::from_str(entry).unwrap();
    let (volume, programs) = (folder(), Path::new(env!("CARGO_BIN_EXE_nimlab")).parent().unwrap());
    let start = |server: &str| {
        run(std::process::Command::new(&entry[0])
            .args(&entry[1..])
            .args(["sh", "-c", server])
            .env("PATH", format!("{}:/usr/bin:/bin", programs.display()))
            .envs([("HOME", volume.path()), ("NIMLAB_HOME", &volume.path().join("no set-up"))])
            .current_dir(volume.path()))
        .succeeded()
    };
    assert_says(
        start("ls course && echo mine > course/00-start.ipynb"),
        "01-games-as-graphs.ipynb",
    );
    assert_eq!(start("cat course/00-start.ipynb"), "mine\n");
}
