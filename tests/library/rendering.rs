//! Text, HTML, SVG and LaTeX.

use nimlab::prelude::*;

use crate::assert_says;

pub const HOSTILE: &str =
    r"<script>alert(1)</script> $x$ \input{a} 50% EVCXR_BEGIN_CONTENT text/html";

#[test]
fn users_text_stays_text() {
    let g = game(&format!("graph(\"{HOSTILE}\">b)[\"{HOSTILE}\"]"));
    assert_eq!(game(&g.to_string()), g);
    let all = show![
        HOSTILE,
        "\nEVCXR_END_CONTENT\n",
        g,
        g.graph(),
        g.moves(),
        g.explain(),
        g.play(),
        kayles().plot(0..=9).titled(HOSTILE)
    ];
    for rendered in [all.html().to_string(), all.to_string(), g.to_string()] {
        assert!(!rendered.contains("EVCXR_"), "{rendered}");
    }
    assert!(!all.html().contains("<script>alert"));
    assert_says(
        &*all.html(),
        "&lt;script&gt;alert(1)&lt;/script&gt; <span>$</span>x<span>$</span>",
    );
    assert!(!all.latex().contains(r"\input"));
    assert_says(&*all.latex(), r"\$x\$ \textbackslash{}input\{a\} 50\%");
}

#[test]
fn nothing_but_a_board_needs_what_an_untrusted_notebook_strips() {
    let all = show![
        addition_table(0..=7).why(3, 5),
        nim([29, 21, 11]).bouton_proof(),
        kayles().plot(0..=40),
        king(3, 3).graph(),
        wythoff(5, 5).plot()
    ];
    let html = all.html();
    assert!(["<script", "<style", "<svg", "<math", "<input"].iter().all(|tag| !html.contains(tag)));
    assert_eq!(html.matches("<img").count(), 4);
    assert!(
        html.split("<img").skip(1).all(|image| image
            .split("alt=\"")
            .nth(1)
            .unwrap()
            .find('"')
            .unwrap()
            > 20)
    );
}

#[test]
fn large_pictures_are_thinned_and_say_so() {
    for plot in [
        subtract_a_square().plot(0..1_000_000),
        kayles().plot(0..1_000_000),
        wythoff(900, 900).plot(),
    ] {
        assert!(plot.html().len() < 1_000_000);
        assert_says(plot, "too many");
    }
    assert_says(nim([29, 21, 11]).graph(), "too large to read");
    assert_says(show![nim([1000])], "too large to draw");
}

#[test]
fn a_board_ships_components_and_never_their_product() {
    let size = |heaps: &[u64]| {
        nim(heaps.iter().copied()).play().html().split("</script>").next().unwrap().len()
    };
    assert!(size(&[29, 21, 11, 28, 27, 26]) < size(&[29]) + 100);
}

#[test]
fn a_table_folds_at_its_period() {
    let table = kayles().values(96).to_string();
    assert!(table.contains("+11") && !table.contains("+12"));
    // Winning Ways lists fourteen exceptions to the period of Kayles.
    assert_eq!(table.matches('(').count(), 14);
}

#[test]
fn saving_writes_the_format_that_the_name_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let plot = subtraction([2, 3]).plot(0..=40);
    for (name, mark) in [
        ("a.svg", ">heap size</text>"),
        ("a.HTML", "<!doctype html>"),
        ("a.tex", r"\begin{tikzpicture}"),
        ("a.txt", "0, 0, 1, 1, 2, 0"),
    ] {
        plot.save(folder.path().join(name));
        assert_says(std::fs::read_to_string(folder.path().join(name)).unwrap(), mark);
    }
    assert_says(plot.try_save(folder.path().join("a.png")).unwrap_err(), "must end in");
    assert_says(plot.try_save(folder.path().join("no/a.svg")).unwrap_err(), "Could not write");
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}
