//! Source as evcxr's analyser gets it. It needs only signatures, to find the types of variables and
//! to complete names, and its start and its memory grow with every byte that it reads.

use itertools::Itertools;
use rustc_lexer::TokenKind;

/// The manifest under which the analyser reads the library.
pub const OUTLINE_MANIFEST: &str =
    "[package]\nname = \"nimlab\"\nversion = \"0.0.0\"\nedition = \"2024\"\n\n[workspace]\n";

/// Files and folders of the standard library that hold nothing which a notebook can name.
pub const PRIVATE_PARTS: [&str; 8] =
    ["tests", "sys", "unicode_data", "printable", "flt2dec", "bignum", "f16", "f128"];

/// Attributes that change no type, and nothing that completion offers.
const IDLE_ATTRIBUTES: &str = "stable inline cold must_use track_caller allow expect \
    rustc_const_stable rustc_const_unstable rustc_on_unimplemented rustc_confusables";
/// In tokens. A type can hold a call such as `size_of::<T>()`, whose body is then worked out.
const LONGEST_CONSTANT_BODY: usize = 16;

/// The library's own file, with all of its documentation.
pub fn of_library(source: &str) -> String {
    outline(source, true)
}

/// A file of the standard library, with the first paragraph of each item's documentation.
pub fn of_std(source: &str) -> String {
    outline(&without_hashbrown(source), false)
}

/// The hash tables keep their type parameters in one private field of hashbrown's, and the analyser
/// loses track of parameters that no known type uses. So `base: base::Iter<'a, K, V>,` becomes
/// `base: (K, V,),`.
fn without_hashbrown(source: &str) -> String {
    let rewrite = |line: &str| {
        let (_, parameters) =
            line.strip_prefix("    base: base::")?.strip_suffix(">,")?.split_once('<')?;
        Some(format!("    base: ({},),", parameters.trim_start_matches("'a, ")))
    };
    source.lines().map(|line| rewrite(line).unwrap_or_else(|| line.into())).join("\n")
}

/// The tokens, without ordinary comments, and with each run of blanks as one.
fn tokens(source: &str, all_documentation: bool) -> Vec<&str> {
    let (mut words, mut end) = (Vec::<&str>::new(), 0);
    let (mut past_summary, mut within_attribute) = (false, 0);
    for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(source) {
        end += len;
        let word = &source[end - len..end];
        match kind {
            TokenKind::LineComment if word.starts_with("///") => {
                past_summary |= word.trim_end().len() == 3 && !all_documentation;
                words.extend([word, "\n"].into_iter().filter(|_| !past_summary));
            }
            TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                words.extend(
                    words.last().is_some_and(|last| !last.trim().is_empty()).then_some(" "),
                );
            }
            _ => words.push(word),
        }
        // Examples hold attributes, so only the item itself ends its documentation.
        within_attribute += i32::from(word == "[") - i32::from(word == "]");
        past_summary &= kind != TokenKind::Ident || within_attribute > 0;
    }
    words
}

/// How many tokens the brackets have that `words` starts with.
fn extent(words: &[&str]) -> usize {
    let mut depth = 0;
    let closed = words.iter().position(|word| {
        depth += nesting(word);
        depth == 0
    });
    closed.map_or(words.len(), |last| last + 1)
}

fn nesting(word: &str) -> i32 {
    i32::from(matches!(word, "(" | "[" | "{")) - i32::from(matches!(word, ")" | "]" | "}"))
}

/// Whether these tokens are part of what a macro matches, as in `$body:block`.
fn is_matcher(words: &[&str]) -> bool {
    words.windows(4).any(|four| matches!(four, ["$", _, ":", kind] if ![":", " "].contains(kind)))
}

fn outline(source: &str, all_documentation: bool) -> String {
    let words = tokens(source, all_documentation);
    let (mut kept, mut at, mut depth) = (String::new(), 0, 0);
    // The depth of the `fn` whose body is still to come, and whether it is constant.
    let mut function = None;
    while let Some(&word) = words.get(at) {
        let rest = &words[at..];
        match (rest, function) {
            (["#", "[", name, next, ..], _) => {
                let attribute = &rest[..1 + extent(&rest[1..])];
                let is_example = (*name, *next) == ("doc", " ") && !all_documentation;
                let is_idle =
                    IDLE_ATTRIBUTES.split(' ').contains(name) && !attribute.contains(&"$");
                if (is_idle || is_example && words[at - 1.min(at)] != "(") && !is_matcher(attribute)
                {
                    at += attribute.len();
                    continue;
                }
            }
            (["fn", " ", ..], _) => {
                function = Some((depth, words[..at].ends_with(&["const", " "])))
            }
            ([";", ..], Some((own, _))) if own == depth => function = None,
            (["{", ..], Some((own, is_constant))) if own == depth => {
                let body = &rest[..extent(rest)];
                function = None;
                if !(is_matcher(body) || is_constant && body.len() <= LONGEST_CONSTANT_BODY) {
                    (kept, at) = (kept + "{}", at + body.len());
                    continue;
                }
            }
            _ => {}
        }
        depth += nesting(word);
        function = function.filter(|&(own, _)| own <= depth);
        (kept, at) = (kept + word, at + 1);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signatures_and_summaries_stay() {
        let source = r##"/// Adds.
            ///
            /// An example.
            #[doc = concat!("of ", stringify!($t))]
            /// More of it.
            #[stable(since = "1")] #[cfg(unix)]
            pub fn add(f: fn(u8) -> [u8; 2]) -> u8 { let _ = "}"; /* } */ '}' as u8 } // why
            /// Sizes.
            const fn size() -> usize { 4 }
            trait A { fn a(); const B: u8 = { 1 }; }
            macro_rules! m { (fn $name:ident() { $($body:tt)* }) => { fn $name() { $($body)* } } }"##;
        let expected = "/// Adds. #[cfg(unix)] pub fn add(f: fn(u8) -> [u8; 2]) -> u8 {} /// Sizes. \
            const fn size() -> usize { 4 } trait A { fn a(); const B: u8 = { 1 }; } \
            macro_rules! m { (fn $name:ident() { $($body:tt)* }) => { fn $name() {} } }";
        assert_eq!(of_std(source).split_whitespace().join(" "), expected);
        assert!(of_library(source).contains("/// An example.\n#[doc = concat!"));
    }
}
