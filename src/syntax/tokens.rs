//! Cuts text into tokens, and gives all the spellings of a symbol one meaning.

use std::fmt::Display;

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::words::{grouped, shortened};

const LONGEST_TEXT: usize = 1_000_000;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// Pasted text carries these, and nobody sees them.
const INVISIBLE: [char; 9] = [
    '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{fe0f}',
    '\u{feff}',
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Decimal,
    Word,
    Quoted,
    Star,
    Plus,
    /// `⊕`, which adds games but never ordinals.
    NimPlus,
    Minus,
    Times,
    Caret,
    Comma,
    Colon,
    Arrow,
    /// An opening bracket, with the character that closes it.
    Open(char),
    Close(char),
    Unknown,
    End,
}

#[derive(Clone)]
pub(crate) struct Token {
    pub kind: Kind,
    pub text: String,
    /// The blank between this token and the one before.
    pub gap: String,
    column: usize,
}

impl Token {
    /// An error that points at this token: `“five” at character 3` and then the complaint.
    pub fn fault(&self, complaint: impl Display) -> Error {
        let place = match self.kind {
            Kind::End => "The end of the text".into(),
            _ => format!("“{}” at character {}", shortened(&self.text, 40), self.column),
        };
        Error::new(ErrorKind::Input, format!("{place} {complaint}."))
    }

    /// This token and those up to `last` as one, to point at them together.
    pub fn through(&self, rest: &[Self]) -> Self {
        let rest = rest.iter().flat_map(|token| [token.gap.as_str(), &token.text]);
        Self { text: [self.text.as_str()].into_iter().chain(rest).collect(), ..self.clone() }
    }

    /// How this token changes the depth of brackets.
    pub fn nesting(&self) -> i32 {
        i32::from(matches!(self.kind, Kind::Open(_)))
            - i32::from(matches!(self.kind, Kind::Close(_)))
    }

    pub fn is_word(&self, spellings: &[&str]) -> bool {
        self.kind == Kind::Word && spellings.contains(&self.text.to_lowercase().as_str())
    }
}

/// The tokens of a text, which always finish with [`Kind::End`], and a place among them.
pub(crate) struct Tokens {
    pub all: Vec<Token>,
    pub next: usize,
}

pub(crate) fn check_length(text: &str) -> Result<()> {
    if text.len() > LONGEST_TEXT {
        refuse!(Limit, "A text can be at most {} bytes long.", grouped(LONGEST_TEXT));
    }
    Ok(())
}

impl Tokens {
    pub fn read(text: &str) -> Result<Self> {
        check_length(text)?;
        let text: String = text.chars().filter(|c| !INVISIBLE.contains(c)).map(narrow).collect();
        let mut input = unwrapped(&text);
        let (mut all, mut column) = (Vec::new(), 1);
        while all.last().is_none_or(|token: &Token| token.kind != Kind::End) {
            let gap = blank.take().parse_next(&mut input).unwrap_or_default();
            column += gap.chars().count();
            let ((kind, text), taken) =
                token.with_taken().parse_next(&mut input).unwrap_or(((Kind::End, None), ""));
            all.push(Token { kind, text: text.unwrap_or(taken).into(), gap: gap.into(), column });
            column += taken.chars().count();
        }
        Ok(Self { all, next: 0 })
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> &Token {
        &self.all[(self.next + distance).min(self.all.len() - 1)]
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.next = (self.next + 1).min(self.all.len() - 1);
        token
    }

    pub fn eat(&mut self, kind: Kind) -> Option<Token> {
        (self.peek().kind == kind).then(|| self.advance())
    }

    pub fn open(&mut self) -> Option<Token> {
        matches!(self.peek().kind, Kind::Open(_)).then(|| self.advance())
    }

    pub fn at_closer(&self) -> bool {
        matches!(self.peek().kind, Kind::Close(_) | Kind::End) || self.peek().text == ">"
    }

    /// Takes the bracket that matches `open`.
    pub fn close(&mut self, open: &Token) -> Result<()> {
        let Kind::Open(closer) = open.kind else { unreachable!("only a bracket is closed") };
        let token = self.advance();
        match token.kind {
            Kind::Close(found) if found == closer => Ok(()),
            Kind::Arrow if closer == '>' => Ok(()),
            Kind::End => {
                Err(open.fault(format!("is never closed: the closing bracket {closer} is missing")))
            }
            Kind::Close(_) => Err(token
                .fault(format!("does not match its opening bracket: {closer} should close it"))),
            _ => Err(token.fault(format!(
                "is not expected here: a comma or the closing bracket {closer} is"
            ))),
        }
    }
}

/// Full-width forms, as East Asian keyboards type them, become ASCII.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// The text without a full stop at its end, or quotation marks around all of it.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_end();
    let text = text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(text);
    let marks = ['"', '“', '”', '„', '\'', '‘', '’', '«', '»'];
    let inside = text.trim_start().strip_prefix(marks).and_then(|rest| rest.strip_suffix(marks));
    inside.filter(|inside| !inside.contains(QUOTES)).unwrap_or(text)
}

/// Whether a name made of such characters needs no quotation marks.
pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '’')
}

type Input<'a> = &'a str;
type Parsed<T> = winnow::Result<T, EmptyError>;

/// White space, and the marks that LaTeX and Markdown put around a formula.
fn blank(input: &mut Input) -> Parsed<()> {
    let spacing = one_of(|c: char| c.is_whitespace() || matches!(c, '$' | '`' | '~'));
    let latex_spacing = preceded('\\', one_of([',', ';', '!', ' ', '(', ')', '[', ']']));
    let sizing = command.verify(|name: &str| matches!(name, "left" | "right" | "quad"));
    repeat(0.., alt((spacing.void(), latex_spacing.void(), sizing.void()))).parse_next(input)
}

fn command<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    preceded('\\', take_while(1.., |c: char| c.is_ascii_alphabetic())).parse_next(input)
}

/// A token's kind, and its text where that is not what was typed.
fn token<'a>(input: &mut Input<'a>) -> Parsed<(Kind, Option<&'a str>)> {
    let name = || take_while(1.., is_name_character);
    let digits = |least: usize| take_while(least.., |c: char| c.is_ascii_digit());
    let font =
        command.verify(|name: &str| matches!(name, "text" | "mathrm" | "textsc" | "operatorname"));
    let quoted = delimited(
        one_of(QUOTES),
        take_till(0.., |c: char| QUOTES.contains(&c) || c.is_control()),
        one_of(QUOTES),
    );
    alt((
        (digits(0), '.', digits(1), opt(name())).value((Kind::Decimal, None)),
        name().map(|word| (word_kind(word), None)),
        quoted.map(|name| (Kind::Quoted, Some(name))),
        delimited((font, '{'), name(), '}').map(|word| (word_kind(word), Some(word))),
        command.map(command_meaning),
        (take_while(1..=2, ['-', '=', '–', '—']), '>').value((Kind::Arrow, None)),
        alt((preceded('\\', one_of(['{', '}', '*'])), any)).map(|c| (symbol_kind(c), None)),
    ))
    .parse_next(input)
}

fn word_kind(word: &str) -> Kind {
    let is_number =
        word.split('_').all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()));
    if is_number { Kind::Number } else { Kind::Word }
}

fn command_meaning(name: &str) -> (Kind, Option<&str>) {
    let kind = match name {
        "omega" => return (Kind::Word, Some("ω")),
        "ast" | "star" => Kind::Star,
        "oplus" => Kind::NimPlus,
        "cdot" | "times" => Kind::Times,
        "to" | "rightarrow" | "mapsto" => Kind::Arrow,
        _ => Kind::Unknown,
    };
    (kind, None)
}

fn symbol_kind(symbol: char) -> Kind {
    const BRACKETS: [(char, char); 6] =
        [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('⟨', '⟩'), ('【', '】')];
    match symbol {
        '*' | '∗' | '⋆' | '★' | '☆' | '✱' | '✳' | '⁎' | '﹡' => Kind::Star,
        '+' | '➕' | '﹢' => Kind::Plus,
        '⊕' | '⨁' | '⊻' => Kind::NimPlus,
        '-' | '−' | '–' | '—' => Kind::Minus,
        '·' | '⋅' | '×' | '∙' => Kind::Times,
        '^' => Kind::Caret,
        ',' | ';' | '、' | '|' => Kind::Comma,
        ':' | '=' => Kind::Colon,
        '>' | '→' | '⟶' | '⇒' | '↦' | '➔' | '➡' => Kind::Arrow,
        _ => match BRACKETS.into_iter().find(|&(open, close)| symbol == open || symbol == close) {
            Some((open, close)) if symbol == open => Kind::Open(close),
            Some((_, close)) => Kind::Close(close),
            None => Kind::Unknown,
        },
    }
}
