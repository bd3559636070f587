//! The templates of `format!` and `println!`.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, one_of, take_while};

use super::fault::{Result, beyond};
use super::machine::{keep, written};
use super::value::{Bulk, Value};
use crate::game::Game;
use crate::nimber::{Nimber, Value as Grundy};

pub(crate) struct Template<Argument = usize>(pub Vec<Piece<Argument>>);

pub(crate) enum Piece<Argument> {
    Sign(char),
    Gap(Argument, Style),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// The fill, and one of `<`, `^` and `>`.
    alignment: Option<(char, char)>,
    zeros: bool,
    width: Option<u16>,
    decimals: Option<u16>,
    /// `?` or `b`.
    notation: Option<char>,
}

fn style(input: &mut &str) -> winnow::Result<Style, EmptyError> {
    let side = || one_of(['<', '^', '>']);
    let alignment = opt(alt(((any, side()), side().map(|side| (' ', side)))));
    let number = || digit1.parse_to();
    let (alignment, zeros, width, decimals, notation) =
        (alignment, opt('0'), opt(number()), opt(preceded('.', number())), opt(one_of(['?', 'b'])))
            .parse_next(input)?;
    Ok(Style { alignment, zeros: zeros.is_some(), width, decimals, notation })
}

impl<'a> Template<&'a str> {
    /// Each gap has the name or the number that it was written with, or nothing.
    pub fn read(text: &'a str) -> Result<Self> {
        let name = take_while(0.., |c: char| c.is_alphanumeric() || c == '_');
        let gap = delimited('{', (name, opt(preceded(':', style))), '}');
        let sign = alt(("{{".value('{'), "}}".value('}'), none_of(['{', '}'])));
        let gap = gap.map(|(name, style)| Piece::Gap(name, style.unwrap_or_default()));
        match repeat(0.., alt((sign.map(Piece::Sign), gap))).parse(text) {
            Ok(pieces) => Ok(Self(pieces)),
            Err(_) => {
                beyond!("its text has braces other than the likes of {{}}, {{n:>3}} and {{:?}}")
            }
        }
    }
}

impl Template {
    pub fn fill(&self, arguments: &[Value]) -> Result<String> {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Sign(sign) => text.push(*sign),
                Piece::Gap(index, style) => {
                    keep(arguments[*index].bulk())?;
                    text += &style.write(&arguments[*index])?;
                    keep(Bulk::of_bytes(text.len()))?;
                }
            }
        }
        keep(Bulk::of_bytes(text.len())).map(|()| text)
    }
}

impl Style {
    fn write(self, value: &Value) -> Result<String> {
        let text = match (value, self.notation, self.decimals) {
            (Value::Integer(number @ 0.., _), Some('b'), None) => format!("{number:b}"),
            (Value::Float(number), None, Some(decimals)) => format!("{number:.*}", decimals.into()),
            (_, Some('?'), None) => value.debugged()?,
            (_, None, None) => value.displayed()?,
            _ => beyond!("it prints {} in a special form", value.noun()),
        };
        let Some(width) = self.width else { return Ok(text) };
        let is_number = matches!(value, Value::Integer(..) | Value::Float(_));
        let is_word = matches!(value, Value::Text(_) | Value::Char(_) | Value::Bool(_))
            || value.get::<Game>().is_some()
            || value.get::<Nimber>().is_some()
            || value.get::<Grundy>().is_some();
        let missing = usize::from(width).saturating_sub(text.chars().count());
        let (fill, side) = match self.alignment {
            _ if self.zeros && value.integer().is_some() => {
                let (sign, digits) = text.split_at(text.starts_with('-').into());
                return Ok(format!("{sign}{}{digits}", "0".repeat(missing)));
            }
            _ if self.zeros || !(is_number || is_word && self.notation.is_none()) => {
                beyond!("it pads {}", value.noun())
            }
            alignment => alignment.unwrap_or((' ', if is_number { '>' } else { '<' })),
        };
        let before = match side {
            '<' => 0,
            '^' => missing / 2,
            _ => missing,
        };
        let fill = fill.to_string();
        Ok(fill.repeat(before) + &text + &fill.repeat(missing - before))
    }
}

impl Value {
    /// As `{}` prints it.
    pub(crate) fn displayed(&self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text.to_string()),
            Self::Char(sign) => Ok(sign.to_string()),
            Self::Float(number) => Ok(number.to_string()),
            Self::Object(object) if let Some((_, printed)) = object.shown() => {
                written(format_args!("{printed}"))
            }
            _ => self.debugged(),
        }
    }
}
