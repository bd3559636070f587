//! KaTeX's style sheet, with those of its fonts that a page uses.

use std::collections::HashSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// That of the version of KaTeX that `katex-rs` follows. No crate carries it.
const STYLE: &str = include_str!("katex/katex.min.css");
const NOTICE: &str = "/* KaTeX, © Khan Academy and other contributors: MIT licence. Its fonts: SIL Open Font License 1.1. */";

/// Each font, and the classes that can select it.
const FONTS: [(&str, &str); 20] = [
    ("AMS-Regular", "amsrm mathbb textbb"),
    ("Caligraphic-Bold", ""),
    ("Caligraphic-Regular", "mathcal"),
    ("Fraktur-Bold", "mathboldfrak textboldfrak"),
    ("Fraktur-Regular", "mathfrak textfrak"),
    ("Main-Bold", "mathbf textbf"),
    ("Main-BoldItalic", "textit"),
    ("Main-Italic", "mathit textit"),
    ("Main-Regular", "katex"),
    ("Math-BoldItalic", "boldsymbol"),
    ("Math-Italic", "mathnormal"),
    ("SansSerif-Bold", "mathboldsf textboldsf"),
    ("SansSerif-Italic", "mathitsf mathsfit textitsf"),
    ("SansSerif-Regular", "mathsf textsf"),
    ("Script-Regular", "mathscr textscr"),
    ("Size1-Regular", "delimsizing small-op"),
    ("Size2-Regular", "delimsizing large-op"),
    ("Size3-Regular", "delimsizing"),
    ("Size4-Regular", "delimsizing"),
    ("Typewriter-Regular", "mathtt texttt"),
];

/// Nothing, for a page without formulas.
pub fn style_for(html: &str) -> String {
    let lists = html.split(" class=\"").skip(1).filter_map(|rest| rest.split_once('"'));
    let classes: HashSet<_> = lists.flat_map(|(list, _)| list.split(' ')).collect();
    if !classes.contains("katex") {
        return String::new();
    }
    let rules = STYLE.split_inclusive('}').filter_map(|rule| {
        let Some((face, files)) = rule.split_once("src:url(fonts/KaTeX_") else {
            return Some(rule.into());
        };
        let (name, selecting) =
            FONTS.iter().find(|(name, _)| files.starts_with(&format!("{name}.")))?;
        selecting.split_whitespace().find(|class| classes.contains(class))?;
        let font = STANDARD.encode(ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf"))?);
        Some(format!("{face}src:url(data:font/ttf;base64,{font})}}"))
    });
    [NOTICE.to_string()].into_iter().chain(rules).collect()
}
