//! Markdown as JupyterLab shows it: formulas are lifted out, the rest is read and sanitised, and
//! then the formulas are typeset.

use std::collections::HashSet;

use html_escape::{decode_html_entities, encode_quoted_attribute, encode_text};
use itertools::Itertools;
use katex::OutputFormat;
use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};
use serde_json::Value;

use super::formulas::{Formula, Formulas};
use super::links::Links;
use super::sanitise::{PROSE, Piece};
use crate::typeset::Typesetter;

/// MathJax leaves the text of these alone.
const VERBATIM: [&str; 3] = ["code", "pre", "option"];

pub struct Heading {
    pub level: u8,
    pub id: String,
    pub text: String,
    pub html: String,
}

/// Renders the Markdown of one notebook, and collects its headings.
pub struct Markdown<'a> {
    pub links: Links<'a>,
    pub headings: Vec<Heading>,
    typesetter: Typesetter,
    ids: HashSet<String>,
}

impl<'a> Markdown<'a> {
    pub fn new(links: Links<'a>) -> Self {
        let typesetter = Typesetter::new(OutputFormat::HtmlAndMathml);
        Self { links, headings: Vec::new(), typesetter, ids: HashSet::new() }
    }

    pub fn render(&mut self, source: &str, attachments: &Value) -> String {
        let (markdown, formulas) = Formulas::lift(source);
        let mut pieces = PROSE.clean(&html(&markdown));
        let (mut verbatim, mut heading, mut words) = (0, 0, String::new());
        for index in 0..pieces.len() {
            match &mut pieces[index] {
                Piece::Open(tag) => {
                    tag.attributes
                        .iter_mut()
                        .for_each(|(_, value)| *value = formulas.restore(value));
                    self.links.redirect(tag, attachments);
                    verbatim += usize::from(VERBATIM.contains(&tag.name.as_str()));
                    if level(&tag.name).is_some() {
                        (heading, words) = (index, String::new());
                    }
                }
                Piece::Close(name) => {
                    verbatim -= usize::from(VERBATIM.contains(&name.as_str()));
                    if let Some(level) = level(name) {
                        self.name_heading(level, &words, &mut pieces[heading..index]);
                    }
                }
                Piece::Text(text) => {
                    words += &formulas.restore(&decode_html_entities(text));
                    *text = formulas.replace(text, |formula| match verbatim {
                        0 => self.typeset(formula),
                        _ => encode_text(&formula.source).into(),
                    });
                }
            }
        }
        pieces.iter().join("")
    }

    /// An output of type `text/latex`, which is plain text apart from its formulas.
    pub fn render_latex(&mut self, source: &str) -> String {
        let doubled = ["(", ")", "[", "]"].iter().fold(source.to_string(), |source, bracket| {
            let parts = source
                .split(r"\\")
                .map(|part| part.replace(&format!(r"\{bracket}"), &format!(r"\\{bracket}")));
            { parts }.join(r"\\")
        });
        let (text, formulas) = Formulas::lift(&doubled);
        formulas.replace(&encode_text(&text), |formula| self.typeset(formula))
    }

    /// Takes only the macros from a cell that is held back.
    pub fn learn_macros(&mut self, source: &str) {
        let (markdown, formulas) = Formulas::lift(source);
        formulas.replace(&markdown, |formula| {
            let typeset = |(latex, _): &(String, bool)| self.typesetter.typeset(latex, true).ok();
            formula.latex.as_ref().and_then(typeset).unwrap_or_default()
        });
    }

    fn typeset(&mut self, Formula { source, latex }: &Formula) -> String {
        let Some((latex, is_displayed)) = latex else { return source.replace('\\', "") };
        self.typesetter.typeset(latex, *is_displayed).unwrap_or_else(|reason| {
            self.links.warnings.push(format!("{source} is shown as it was typed: {reason}"));
            let reason = encode_quoted_attribute(&reason);
            format!(r#"<code class="unread" title="{reason}">{}</code>"#, encode_text(source))
        })
    }

    /// Gives a heading the id that Jupyter gives it, so that links to it still work.
    fn name_heading(&mut self, level: u8, words: &str, pieces: &mut [Piece]) {
        let [Piece::Open(tag), content @ ..] = pieces else { return };
        let base = tag.get("id").map_or_else(|| words.replace(' ', "-"), String::from);
        let mut ids = [base.clone()].into_iter().chain((2..).map(|copy| format!("{base}-{copy}")));
        let id = ids.find(|id| self.ids.insert(id.clone())).expect("the numbers never run out");
        tag.attributes.retain(|(name, _)| name != "id");
        tag.attributes.push(("id".into(), id.clone()));
        let html = content.iter().filter(|piece| matches!(piece, Piece::Text(_))).join("");
        self.headings.push(Heading { level, id, text: spoken(&html), html });
    }
}

fn level(tag: &str) -> Option<u8> {
    tag.strip_prefix('h')?.parse().ok()
}

/// The characters that a heading shows, for the window's title.
fn spoken(html: &str) -> String {
    // A formula is there twice, and its MathML is the copy that does not show.
    let shown =
        html.split("<math").map(|part| part.split_once("</math>").map_or(part, |(_, rest)| rest));
    let shown: String = shown.collect();
    let text = shown.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    decode_html_entities(&text.collect::<String>()).replace('\u{200b}', "")
}

fn html(markdown: &str) -> String {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut is_plain = true;
    let events = TextMergeStream::new(Parser::new_ext(markdown, options)).flat_map(|event| {
        match &event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => {
                is_plain = false
            }
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => is_plain = true,
            Event::InlineHtml(tag) if tag.starts_with("<a ") => is_plain = false,
            Event::InlineHtml(tag) if tag.starts_with("</a>") => is_plain = true,
            Event::Text(text) if is_plain => return with_links(text),
            _ => {}
        }
        vec![event]
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// A bare address becomes a link.
fn with_links(text: &str) -> Vec<Event<'static>> {
    let finder = LinkFinder::new();
    let spans = finder.spans(text).flat_map(|span| {
        let words = Event::Text(span.as_str().to_string().into());
        let link_type = match span.kind() {
            Some(LinkKind::Url) => LinkType::Autolink,
            Some(LinkKind::Email) => LinkType::Email,
            _ => return vec![words],
        };
        let dest_url = span.as_str().to_string().into();
        let link = Tag::Link { link_type, dest_url, title: "".into(), id: "".into() };
        vec![Event::Start(link), words, Event::End(TagEnd::Link)]
    });
    spans.collect()
}
