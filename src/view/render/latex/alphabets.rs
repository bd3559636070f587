//! Words that pdfLaTeX has no letters for, such as names in Cyrillic, Arabic or Chinese.

use itertools::Itertools;

/// Whether pdfLaTeX sets this character with the fonts of any installation.
fn is_latin(c: char) -> bool {
    (c <= 'ž' && !"ĦħĸĿŀŉŦŧ".contains(c)) || "ȘșȚț–—‘’‚“”„†‡•…‰‹›€™".contains(c)
}

/// OpenType's name for a script whose letters must be joined or reordered.
fn script(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{590}'..='\u{5ff}' => "hebr",
        '\u{600}'..='\u{6ff}' | '\u{750}'..='\u{77f}' => "arab",
        '\u{900}'..='\u{97f}' => "dev2",
        '\u{980}'..='\u{9ff}' => "bng2",
        '\u{b80}'..='\u{bff}' => "tml2",
        '\u{e00}'..='\u{e7f}' => "thai",
        _ => return None,
    })
}

fn runs_leftwards(c: char) -> bool {
    matches!(script(c), Some("hebr" | "arab"))
}

/// What a fragment's first line adds, if it has such words.
pub fn advice(source: &str) -> &'static str {
    match source.chars().all(is_latin) {
        true => "",
        false => " Some letters need lualatex and a font that has them.",
    }
}

/// The body with each such word marked, the command that sets them, and what the preamble needs.
pub fn prepare(body: &str) -> (String, &'static str, &'static str) {
    if body.chars().all(is_latin) {
        return (body.into(), "pdflatex", "");
    }
    let chars = body.chars().collect_vec();
    // Words that run leftwards stay together, so that they keep their order.
    let joins = |at: usize| {
        at > 0
            && runs_leftwards(chars[at - 1])
            && chars.get(at + 1).is_some_and(|&c| runs_leftwards(c))
    };
    let is_in_word =
        |&(at, c): &(usize, char)| c.is_alphabetic() || !is_latin(c) || (c == ' ' && joins(at));
    let runs = chars.iter().copied().enumerate().chunk_by(is_in_word);
    let marked = runs.into_iter().map(|(_, run)| marked(&run.map(|(_, c)| c).collect::<String>()));
    (marked.collect(), "lualatex", include_str!("alphabets.tex"))
}

fn marked(word: &str) -> String {
    if word.chars().all(is_latin) {
        return word.into();
    }
    let spelt = word.chars().map(|c| match is_latin(c) {
        true => c.to_string(),
        false => format!("\\codepoint{{{:04X}}}", u32::from(c)),
    });
    let script = word.chars().find_map(script).unwrap_or("dflt");
    let direction = u8::from(word.chars().any(runs_leftwards));
    format!("\\foreign{{{script}}}{{{direction}}}{{{word}}}{{{}}}", spelt.collect::<String>())
}
