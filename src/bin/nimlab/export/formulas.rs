//! Lifts formulas out of Markdown before it is read, by JupyterLab's rules, so that their stars,
//! bars and lines mean nothing to Markdown. Each leaves a placeholder such as `@@0@@`.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

const OPENINGS: [(&str, &str, bool); 4] =
    [("$$", "$$", true), ("$", "$", false), (r"\\[", r"\\]", true), (r"\\(", r"\\)", false)];

pub struct Formula {
    /// As it was typed, with its delimiters.
    pub source: String,
    /// The LaTeX, and whether it is displayed. An escaped dollar sign has none, and nor has text
    /// that looks like a placeholder.
    pub latex: Option<(String, bool)>,
}

#[derive(Default)]
pub struct Formulas(Vec<Formula>);

impl Formulas {
    /// The Markdown with placeholders, and what they stand for.
    pub fn lift(source: &str) -> (String, Self) {
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let mut code = code_spans(&source).into_iter().peekable();
        let (mut markdown, mut formulas, mut at) = (String::new(), Vec::new(), 0);
        while at < source.len() {
            while code.next_if(|span| span.end <= at).is_some() {}
            let rest = &source[at..];
            let is_code = code.peek().is_some_and(|span| span.contains(&at));
            let plain = |source: &str| Formula { source: source.into(), latex: None };
            // Markdown drops one backslash of `\\$`, and MathJax the other.
            let escaped = [r"\$", r"\\$"].into_iter().find(|dollar| rest.starts_with(dollar));
            let found = match placeholder(rest) {
                Some((_, end)) => Some(plain(&rest[..end])),
                None if is_code => None,
                None => escaped.map(plain).or_else(|| formula(rest)),
            };
            match found {
                Some(found) => {
                    at += found.source.len();
                    markdown += &format!("@@{}@@", formulas.len());
                    formulas.push(found);
                }
                None => {
                    let taken = token(rest);
                    markdown += taken;
                    at += taken.len();
                }
            }
        }
        (markdown, Self(formulas))
    }

    /// The text with each placeholder replaced.
    pub fn replace(&self, text: &str, mut shown: impl FnMut(&Formula) -> String) -> String {
        let (mut replaced, mut rest) = (String::new(), text);
        while let Some(at) = rest.find("@@") {
            replaced += &rest[..at];
            rest = &rest[at..];
            let found = placeholder(rest).and_then(|(index, end)| Some((self.0.get(index)?, end)));
            let (part, end) = found.map_or(("@".into(), 1), |(formula, end)| (shown(formula), end));
            replaced += &part;
            rest = &rest[end..];
        }
        replaced + rest
    }

    /// The text as it was typed.
    pub fn restore(&self, text: &str) -> String {
        self.replace(text, |formula| formula.source.clone())
    }
}

fn code_spans(source: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    let events = Parser::new(source).into_offset_iter();
    events.filter(|(event, _)| is_code(event)).map(|(_, span)| span).collect()
}

/// The number and the length of the placeholder that the text starts with.
fn placeholder(text: &str) -> Option<(usize, usize)> {
    let rest = text.strip_prefix("@@")?;
    let digits = rest.find(|c: char| !c.is_ascii_digit())?;
    rest[digits..].starts_with("@@").then_some((rest[..digits].parse().ok()?, digits + 4))
}

/// A pair of dollar signs, an escaped brace or dollar sign, or one character.
fn token(text: &str) -> &str {
    let is_pair = ["$$", r"\$", r"\{", r"\}"].iter().any(|pair| text.starts_with(pair));
    &text[..if is_pair { 2 } else { text.ceil_char_boundary(1) }]
}

/// The formula that the text starts with.
fn formula(text: &str) -> Option<Formula> {
    if let Some((open, close, is_displayed)) =
        OPENINGS.into_iter().find(|(open, ..)| text.starts_with(open))
    {
        let end = open.len() + closing(&text[open.len()..], close)?;
        let latex = Some((text[open.len()..end].into(), is_displayed));
        return Some(Formula { source: text[..end + close.len()].into(), latex });
    }
    let named = |command: &str| {
        let (name, _) = text.strip_prefix(command)?.lines().next()?.split_once('}')?;
        Some((name, command.len() + name.len() + 1))
    };
    let (end, is_displayed) = match named(r"\begin{") {
        Some((name, start)) => {
            let close = format!("\\end{{{name}}}");
            (start + closing(&text[start..], &close)? + close.len(), true)
        }
        None => (named(r"\eqref{").or_else(|| named(r"\ref{"))?.1, false),
    };
    Some(Formula { source: text[..end].into(), latex: Some((text[..end].into(), is_displayed)) })
}

/// Where the delimiter closes the formula: outside all braces, and within the paragraph.
fn closing(text: &str, delimiter: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    while at < text.len() {
        let rest = &text[at..];
        if depth == 0 && rest.starts_with(delimiter) {
            return Some(at);
        }
        let taken = if rest.starts_with(r"\\") { r"\\" } else { token(rest) };
        match taken {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "\n" if rest[1..].trim_start_matches([' ', '\t']).starts_with('\n') => return None,
            _ => {}
        }
        at += taken.len();
    }
    None
}
