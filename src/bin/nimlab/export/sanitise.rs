//! HTML that runs no script and closes all that it opens, as a list of tags and text.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use ammonia::Builder;
use html_escape::{decode_html_entities, encode_double_quoted_attribute};

/// What JupyterLab allows beyond ammonia's defaults.
const TAGS: &str = "address audio big button canvas fieldset font input label legend meter nobr \
    optgroup option output picture progress section select source tfoot track video";
const ATTRIBUTES: &str = "align alt bgcolor border cellpadding cellspacing checked class color \
    colspan controls dir face height hidden id loop max min muted name open poster reversed role \
    rowspan size src start style type valign value width aria-label aria-hidden media srcset";
/// A trusted output can also draw.
const DRAWING_TAGS: &str = "svg g defs path line polyline polygon rect circle ellipse text tspan \
    marker clipPath linearGradient radialGradient stop";
const DRAWING_ATTRIBUTES: &str = "viewBox preserveAspectRatio transform d points x y x1 x2 y1 y2 \
    cx cy r rx ry dx dy fill fill-opacity fill-rule opacity stroke stroke-width stroke-opacity \
    stroke-dasharray stroke-linecap stroke-linejoin font-family font-size font-style font-weight \
    text-anchor dominant-baseline clip-path marker-start marker-end markerWidth markerHeight refX \
    refY orient offset stop-color gradientUnits";

pub static PROSE: LazyLock<Sanitiser> = LazyLock::new(|| Sanitiser(builder()));
pub static OUTPUT: LazyLock<Sanitiser> = LazyLock::new(|| {
    let mut builder = builder();
    builder
        .add_tags(DRAWING_TAGS.split_whitespace().chain(super::boards::TAGS))
        .add_generic_attributes(DRAWING_ATTRIBUTES.split_whitespace());
    Sanitiser(builder)
});

fn builder() -> Builder<'static> {
    let mut builder = Builder::default();
    builder
        .add_tags(TAGS.split_whitespace())
        .add_clean_content_tags(["title", "iframe", "textarea"])
        .add_generic_attributes(ATTRIBUTES.split_whitespace())
        .add_url_schemes(["attachment", "data"])
        .set_tag_attribute_value("input", "disabled", "");
    builder
}

pub struct Sanitiser(Builder<'static>);

pub enum Piece {
    Open(Tag),
    Close(String),
    /// Still escaped.
    Text(String),
}

pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

impl Sanitiser {
    pub fn clean(&self, html: &str) -> Vec<Piece> {
        // What ammonia writes is regular: each value is in double quotes, and has no angle bracket.
        let clean = self.0.clean(html).to_string();
        let mut parts = clean.split('<');
        let mut pieces = Vec::from_iter(parts.next().map(|text| Piece::Text(text.into())));
        for (tag, text) in parts.filter_map(|part| part.split_once('>')) {
            pieces.push(match tag.strip_prefix('/') {
                Some(name) => Piece::Close(name.into()),
                None => Piece::Open(Tag::read(tag)),
            });
            pieces.push(Piece::Text(text.into()));
        }
        pieces
    }
}

impl Tag {
    fn read(tag: &str) -> Self {
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        let pairs = itertools::Itertools::tuples(attributes.split('"'));
        let attributes = pairs.map(|(name, value): (&str, &str)| {
            (name.trim_matches([' ', '=']).into(), decode_html_entities(value).into())
        });
        Self { name: name.into(), attributes: attributes.collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Open(Tag { name, attributes }) => {
                write!(f, "<{name}")?;
                for (name, value) in attributes {
                    write!(f, " {name}=\"{}\"", encode_double_quoted_attribute(value))?;
                }
                f.write_str(">")
            }
            Self::Close(name) => write!(f, "</{name}>"),
            Self::Text(text) => f.write_str(text),
        }
    }
}
