use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{assert_says, command, files, folder, nimlab, read, read_json, run, write_notebook};

fn prose(source: &str) -> Value {
    json!({ "cell_type": "markdown", "metadata": {}, "source": source })
}

fn with(mut cell: Value, metadata: Value) -> Value {
    cell["metadata"] = metadata;
    cell
}

fn marked(source: &str, mark: &str) -> Value {
    with(prose(source), json!({ "slideshow": { "slide_type": mark } }))
}

fn showing(data: Value) -> Value {
    let outputs = json!([{ "output_type": "display_data", "data": data }]);
    json!({ "cell_type": "code", "metadata": {}, "source": "shown()", "outputs": outputs })
}

fn body(page: impl AsRef<Path>) -> String {
    read(page).split_once("<main>").unwrap().1.split_once("</main>").unwrap().0.into()
}

/// The body of the page for these cells, and what the command said.
fn exported(cells: Vec<Value>) -> (String, String) {
    let folder = folder();
    write_notebook(&folder.path().join("a.ipynb"), cells);
    let said = nimlab(&[&"export", &folder.path(), &"--out", &folder.path()]).succeeded();
    (body(folder.path().join("a.html")), said)
}

/// The source of each formula that was typeset.
fn formulas(html: &str) -> Vec<String> {
    let sources = html.split("application/x-tex\">").skip(1);
    sources
        .map(|rest| html_escape::decode_html_entities(rest.split('<').next().unwrap()).into())
        .collect()
}

#[test]
fn the_course_exports_without_a_set_up_and_every_link_leads_somewhere() {
    let folder = folder();
    let mut export = command(&[&"export", &"--out", &"."]);
    export.current_dir(&folder).env_remove("CARGO_MANIFEST_DIR").env("HOME", folder.path());
    let said = run(export.env("NIMLAB_HOME", folder.path().join("none"))).succeeded();
    assert_eq!(said.lines().count(), 1, "{said}");
    for page in
        [files(folder.path(), "html"), files(folder.path().join("worksheets"), "html")].concat()
    {
        let html = read(&page).replace("&#x2f;", "/");
        assert!(!html.contains("src=\"http") && !html.contains("&amp;nbsp;"), "{page:?}");
        let links = html.split("<a ").skip(1).map(|link| {
            link.split("href=\"").nth(1).unwrap().split(['"', '#']).next().unwrap().to_string()
        });
        links
            .filter(|link| !link.starts_with("http"))
            .for_each(|link| assert!(page.with_file_name(&link).exists(), "{page:?}: {link}"));
    }
    assert_says(read(folder.path().join("07-boutons-theorem.html")), "<math");
}

#[test]
fn with_no_path_the_users_own_course_is_exported() {
    let folder = folder();
    let (course, out) = (folder.path().join("mine"), folder.path().join("out"));
    run(command(&[&"course", &course]).env("NIMLAB_HOME", folder.path().join("none"))).succeeded();
    write_notebook(&course.join("05-addition-table.ipynb"), vec![prose("# My own words")]);
    fs::create_dir(course.join("newer-versions")).unwrap();
    write_notebook(&course.join("newer-versions/a.ipynb"), Vec::new());
    let export = || command(&[&"export", &"--out", &out]);
    run(export().current_dir(course.join("worksheets"))).succeeded();
    assert_says(body(out.join("05-addition-table.html")), "My own words");
    assert!(!out.join("newer-versions").exists());
}

#[test]
fn formulas_are_found_where_jupyterlab_finds_them() {
    let cases: [(&str, &[&str]); 13] = [
        ("$ a_1 * b_2 * c $", &[" a_1 * b_2 * c "]),
        (r"\\(a\\) and \\[b\\] but \(c\)", &["a", "b"]),
        ("$$\na\n+ b\n=\nc\n$$", &["\na\n+ b\n=\nc\n"]),
        ("So:\n\\begin{matrix}a \\\\ b\\end{matrix}", &[r"\begin{matrix}a \\ b\end{matrix}"]),
        ("| a |\n|---|\n| $|A|$ |", &["|A|"]),
        ("<center>$x<y$</center>", &["x<y"]),
        (r"$\text{if $x$ is odd}$", &[r"\text{if $x$ is odd}"]),
        ("$a$$b$", &["a", "b"]),
        ("`$a` and `b$` and $c$", &["c"]),
        ("```\n$a$\n```\n\n    $b$\n\n<code>$c$</code>", &[]),
        ("costs $5\n\nor $6", &[]),
        (r"\$5, \\$6 and $\$7$", &[r"\$7"]),
        ("@@0@@ $a$ [link](https://example.org/$b$)", &["a"]),
    ];
    let (html, said) = exported(cases.iter().map(|(source, _)| prose(source)).collect());
    assert_eq!(said.lines().count(), 1, "{said}");
    let cells: Vec<_> = html.split("<div class=\"cell\"").skip(1).collect();
    for ((source, expected), cell) in cases.iter().zip(&cells) {
        assert_eq!(formulas(cell), *expected, "{source}");
    }
    assert_says(cells[9], "<code>$c$</code>");
    assert_says(cells[11], "$5, $6 and");
    assert_says(cells[12], "<p>@@0@@ ");
    assert_says(cells[12], "example.org/$b$");
}

#[test]
fn what_mathjax_reads_is_typeset_with_macros_kept_from_cell_to_cell() {
    let (html, said) = exported(vec![
        marked(
            r"$\newcommand{\N}{\mathbb{Z}} \DeclareMathOperator{\mex}{mex} \def\g#1{g(#1)}$",
            "skip",
        ),
        prose(r"$\DeclareMathOperator*{\best}{best}\newcommand{\pair}[2]{(#1, #2)}$"),
        prose(r"$\mex \N + \g{n} + \best_k \pair12, \mbox{jinak} \text{ чётно} \boxed{2}$"),
        prose("\\begin{eqnarray}a &=& b \\\\ c &=& d\\end{eqnarray}"),
        prose(r"$\begin{align}a &= b \tag{7}\label{key}\end{align}$ By \eqref{key}."),
        prose(r"\begin{multline}a \\ b\end{multline} \begin{equation}c\end{equation}"),
        showing(
            json!({ "text/latex": r"so \(a * b * c\) and $$\begin{matrix}1\\[1ex]2\end{matrix}$$" }),
        ),
    ]);
    assert_eq!(said.lines().count(), 1, "{said}");
    for part in [">mex</mi>", r#"mathbb">Z"#, ">best</mi>", "<mtext>(7)</mtext>", "a * b * c<"] {
        assert_says(&html, part);
    }
    assert!(!html.contains("\"eqn-num"));
    let (html, said) = exported(vec![prose(r"$\nonsense{<b>}$ $\def\a{\a}\a$ $x$")]);
    assert_says(said, r"$\nonsense{<b>}$ is shown as it was typed");
    assert_says(&html, r">$\nonsense{&lt;b&gt;}$</code>");
    assert_eq!(formulas(&html), ["x"]);
}

#[test]
fn notes_and_skipped_cells_are_in_no_published_file() {
    let folder = folder();
    let (root, out) = (folder.path(), folder.path().join("out"));
    fs::write(root.join("answers.pdf"), "SECRET").unwrap();
    let hidden = json!({ "jupyter": { "source_hidden": true } });
    let cells = vec![
        marked("# SECRET note [answers](answers.pdf)", "notes"),
        marked("SECRET skipped", "skip"),
        prose("# Public <!-- SECRET -->"),
        with(showing(json!({ "text/plain": "SECRET" })), json!({ "tags": ["remove-output"] })),
        with(json!({ "cell_type": "code", "source": "SECRET", "outputs": [] }), hidden),
    ];
    write_notebook(&root.join("a.ipynb"), cells);
    nimlab(&[&"export", &root, &"--out", &out.join("site")]).succeeded();
    nimlab(&[&"export", &root, &"--out", &out.join("slides"), &"--slides"]).succeeded();
    let published = walkdir::WalkDir::new(&out).into_iter().map(|entry| entry.unwrap().into_path());
    for file in published.filter(|path| path.is_file()) {
        assert!(!read(&file).contains("SECRET"), "{file:?}");
    }
    nimlab(&[&"export", &root, &"--out", &out.join("slides"), &"--slides", &"--notes"]).succeeded();
    let own = read(out.join("slides/a.notes.html"));
    assert!(own.contains("SECRET note") && !own.contains("SECRET skipped"));
    assert_says(own, "<title>Public");
    assert!(!read(out.join("slides/a.html")).contains("SECRET"));
}

#[test]
fn a_page_goes_with_its_notebook_and_no_sooner() {
    for form in [&[][..], &["--slides"]] {
        let folder = folder();
        let (root, out) = (folder.path(), folder.path().join("out"));
        let export = |path: &Path| run(command(&[&"export", &path, &"--out", &out]).args(form));
        fs::write(root.join("a b.pdf"), "paper").unwrap();
        write_notebook(&root.join("a.ipynb"), vec![prose("# Quokka\n[paper](a%20b.pdf#page=2)")]);
        write_notebook(&root.join("b.ipynb"), vec![prose("# Second")]);
        export(root).succeeded();
        fs::write(out.join("mine.html"), "").unwrap();
        let page = body(out.join("a.html"));
        let link = page.split("href=\"").nth(1).unwrap().split("#page=2").next().unwrap();
        let copy = out.join(link.replace("%20", " "));

        export(&root.join("b.ipynb")).succeeded();
        assert!(out.join("a.html").exists());
        assert_eq!(read(&copy), "paper");
        fs::remove_file(root.join("a.ipynb")).unwrap();
        assert_says(export(root).succeeded(), "a.html is withdrawn");
        assert!(!out.join("a.html").exists() && !copy.exists() && out.join("mine.html").exists());
        assert!(files(&out, "html").iter().all(|page| !read(page).contains("Quokka")));
        assert_eq!(read_json(out.join(".nimlab-pages.json"))["b.html"]["notebook"], "../b.ipynb");
    }
}

#[test]
fn the_contents_replace_no_page() {
    let folder = folder();
    let (root, out) = (folder.path(), folder.path().join("out"));
    for name in ["index", "contents"] {
        write_notebook(&root.join(format!("{name}.ipynb")), vec![prose(&format!("My {name}"))]);
    }
    assert_says(nimlab(&[&"export", &root, &"--out", &out]).succeeded(), "contents-2.html");
    for name in ["index", "contents"] {
        assert_says(body(out.join(format!("{name}.html"))), &format!("My {name}"));
        assert_says(read(out.join("contents-2.html")), &format!("href=\"{name}.html\""));
    }
}

#[test]
fn a_teachers_own_notebook_keeps_its_images_and_a_damaged_one_is_reported() {
    let folder = folder();
    let (root, out) = (folder.path(), folder.path().join("out"));
    fs::write(root.join("a b.png"), "png").unwrap();
    fs::write(root.join("d.gif"), "gif").unwrap();
    fs::write(root.join(".hidden"), "").unwrap();
    fs::write(root.join("damaged.ipynb"), "{").unwrap();
    let mut pictures = prose(
        "![](a%20b.png) <img src='attachment:c.png'> [gone](gone.ipynb) [h](.hidden) https://example.org/a.",
    );
    pictures["attachments"] = json!({ "c.png": { "image/png": "QUJD" } });
    let printed = json!([{ "output_type": "stream", "name": "stdout", "text": "1%\r\u{1b}[31m<i>\u{1b}[0m" }]);
    let cells = vec![
        pictures,
        showing(json!({ "text/html": "<img src=d.gif>" })),
        json!({ "cell_type": "code", "source": "1 < 2", "outputs": printed }),
        json!({ "cell_type": "raw", "source": "<raw> $x$" }),
    ];
    write_notebook(&root.join("talk.ipynb"), cells);
    nimlab(&[&"export", &root, &"--out", &out, &"--slides"])
        .failed_with("damaged.ipynb was left out");
    let html = body(out.join("talk.html"));
    let images = ["base64,cG5n", "base64,QUJD", "base64,Z2lm", "href=\"https://example.org/a\""];
    for part in images.iter().chain(&["1 &lt; 2", ">\n&lt;i&gt;</pre>", "&lt;raw&gt; $x$"]) {
        assert_says(&html, part);
    }
    assert!(!html.contains("gone.") && !html.contains(".hidden"));
}

#[cfg(unix)]
#[test]
fn with_no_way_to_build_the_engine_the_pages_are_read_only_and_say_so() {
    use crate::setup::{fake, fake_rust};
    let folder = folder();
    let (root, tools) = (folder.path(), folder.path().join("rust"));
    write_notebook(&root.join("a.ipynb"), vec![showing(json!({ "text/plain": "Saved" }))]);
    let export = |cause: &str| {
        let mut export = command(&[&"export", &root.join("a.ipynb"), &"--out", &root]);
        export.env_remove("NIMLAB_ENGINE").env("NIMLAB_HOME", root.join("home"));
        let said = run(export.env("PATH", tools.join("bin"))).succeeded();
        [cause, "read-only"].iter().for_each(|part| assert_says(&said, part));
        assert_says(read(root.join("a.html")), "This copy is read-only");
        assert!(!body(root.join("a.html")).contains("data-live"));
    };
    export("Rust was not found");
    fake_rust(&tools, "1.95.0");
    export("has no rustup");
    fake(&tools.join("bin/rustup"), "echo 'error: no network'; exit 1");
    export("no network");
}

#[test]
fn a_site_shares_one_engine_for_as_long_as_a_page_needs_it() {
    let folder = folder();
    let (root, out) = (folder.path(), folder.path().join("out"));
    for name in ["a", "try"] {
        write_notebook(&root.join(format!("{name}.ipynb")), vec![showing(json!({}))]);
    }
    let export = |path: &Path, module: &str| {
        fs::write(root.join("own.wasm"), module).unwrap();
        let mut export = command(&[&"export", &path, &"--out", &out]);
        run(export.env("NIMLAB_ENGINE", root.join("own.wasm"))).succeeded();
        files(out.join("files"), "js")
    };
    let first = export(root, "first");
    let name = first[0].file_name().unwrap().to_str().unwrap();
    assert_says(read(out.join("try-a-position.html")), name);
    assert_eq!(export(&root.join("a.ipynb"), "second"), first);
    assert!(read(out.join("try.html")).contains(name) && !read(out.join("a.html")).contains(name));
    let third = export(root, "third");
    assert!(third.len() == 1 && third != first);
}

#[test]
fn a_link_leads_to_a_term_of_another_notebook() {
    let folder = folder();
    let root = folder.path();
    fs::create_dir(root.join("worksheets")).unwrap();
    write_notebook(&root.join("glossary.ipynb"), vec![prose("### Grundy value")]);
    write_notebook(
        &root.join("worksheets/a.ipynb"),
        vec![prose("[g](../glossary.ipynb#Grundy-value)")],
    );
    nimlab(&[&"export", &root, &"--out", &root]).succeeded();
    assert_says(body(root.join("worksheets/a.html")), "href=\"../glossary.html#Grundy-value\"");
    assert_says(body(root.join("glossary.html")), "id=\"Grundy-value\"");
}

#[test]
fn a_deck_from_a_run_that_stopped_halfway_is_withdrawn_with_its_notebook() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    let export = || nimlab(&[&"export", &folder.path(), &"--slides", &"--out", &path("out")]);
    ["a.ipynb", "b.ipynb"].iter().for_each(|name| write_notebook(&path(name), vec![prose("Hi")]));
    fs::create_dir_all(path("out/b.html")).unwrap();
    export().failed_with("b.html");
    fs::remove_dir(path("out/b.html")).and_then(|()| fs::remove_file(path("a.ipynb"))).unwrap();
    assert_says(export().succeeded(), "a.html is withdrawn");
    assert_eq!(files(path("out"), "html"), [path("out/b.html")]);
}
