//! What an expression comes to.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::fault::{Result, beyond, mistake};
use super::integers::Kind;
use super::machine::written;
use super::objects::{Object, compare_objects};
use super::stream::Stream;
use super::tree::Function;

/// The result of an expression.
#[derive(Clone, Default)]
#[expect(private_interfaces, reason = "only the methods are for use outside")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Integer(i128, Kind),
    Float(f64),
    Char(char),
    Text(Rc<str>),
    Items(Rc<Items>),
    Range(Rc<Span>),
    Stream(Stream),
    Closure(Rc<Closure>),
    Object(Rc<dyn Object>),
}

/// How much room a value takes, with all that is in it.
#[derive(Clone, Copy)]
pub(crate) struct Bulk {
    /// In values.
    pub size: u64,
    pub depth: u32,
}

impl Bulk {
    pub const SINGLE: Self = Self { size: 1, depth: 0 };

    pub fn of_bytes(bytes: usize) -> Self {
        Self { size: 1 + bytes as u64 / 32, depth: 0 }
    }

    pub fn holding(self, part: Self) -> Self {
        Self { size: self.size.saturating_add(part.size), depth: self.depth.max(part.depth + 1) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// An array, a slice or a vector.
    List,
    Tuple,
    /// `Some` of one item, or `None`.
    Option,
}

#[derive(Clone)]
pub(crate) struct Items {
    pub shape: Shape,
    pub all: Vec<Value>,
    pub bulk: Bulk,
}

impl Items {
    pub fn push(&mut self, item: Value) {
        self.bulk = self.bulk.holding(item.bulk());
        self.all.push(item);
    }
}

/// A range of integers.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: Option<i128>,
    pub end: Option<i128>,
    pub inclusive: bool,
    pub kind: Kind,
}

impl Span {
    pub fn last(&self) -> Option<i128> {
        self.end.map(|end| end.saturating_sub((!self.inclusive).into()))
    }

    pub fn contains(&self, number: i128) -> bool {
        self.start.is_none_or(|start| start <= number)
            && self.last().is_none_or(|last| number <= last)
    }
}

pub(crate) struct Closure {
    pub function: Rc<Function>,
    /// Copies, which is right since no closure here may change what it captures.
    pub captured: Vec<Value>,
    pub depth: u32,
}

impl Value {
    /// The thing of the library that this is, such as a [`Game`](crate::Game).
    pub fn get<T: Any>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        (&**object as &dyn Any).downcast_ref()
    }

    /// The integer that this is, of whatever type.
    pub fn integer(&self) -> Option<i128> {
        if let Self::Integer(number, _) = self { Some(*number) } else { None }
    }

    pub(crate) fn items(shape: Shape, all: Vec<Self>) -> Self {
        let bulk = all.iter().map(Self::bulk).fold(Bulk::SINGLE, Bulk::holding);
        Self::Items(Rc::new(Items { shape, all, bulk }))
    }

    pub(crate) fn shaped(&self, shape: Shape) -> Option<&[Self]> {
        match self {
            Self::Items(items) if items.shape == shape => Some(&items.all),
            _ => None,
        }
    }

    pub(crate) fn bulk(&self) -> Bulk {
        match self {
            Self::Text(text) => Bulk::of_bytes(text.len()),
            Self::Items(items) => items.bulk,
            Self::Stream(stream) => Bulk { size: 1, depth: stream.depth },
            Self::Closure(closure) => Bulk { size: 1, depth: closure.depth },
            Self::Object(object) => object.bulk(),
            _ => Bulk::SINGLE,
        }
    }

    /// What it is, in a beginner's words.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Bool(_) => "true or false",
            Self::Integer(..) => "a number",
            Self::Float(_) => "a decimal number",
            Self::Char(_) => "a single sign",
            Self::Text(_) => "text",
            Self::Items(items) => match items.shape {
                Shape::List => "a list",
                Shape::Tuple => "a tuple",
                Shape::Option => "something that may be missing",
            },
            Self::Range(_) => "a range",
            Self::Stream(_) => "an iterator",
            Self::Closure(_) => "a rule",
            Self::Object(object) => object.noun(),
        }
    }

    /// Whether it holds only things that are `allowed`.
    pub(crate) fn is_made_of(&self, allowed: fn(&Self) -> bool) -> bool {
        match self {
            Self::Items(items) => items.all.iter().all(|item| item.is_made_of(allowed)),
            _ => allowed(self),
        }
    }

    /// As `{:?}` prints it.
    pub(crate) fn debugged(&self) -> Result<String> {
        if !self.is_made_of(|part| !matches!(part, Self::Stream(_) | Self::Closure(_))) {
            beyond!(
                "it prints an iterator or a function; `.collect::<Vec<_>>()` makes a list of one"
            );
        }
        written(format_args!("{self:?}"))
    }

    /// `None` if the two differ and have no order.
    pub(crate) fn compare(&self, other: &Self) -> Result<Option<Ordering>> {
        Ok(Some(match (self, other) {
            (Self::Integer(a, _), Self::Integer(b, _)) => a.cmp(b),
            (Self::Nothing, Self::Nothing) => Ordering::Equal,
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Char(a), Self::Char(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Float(a), Self::Float(b)) => return Ok(a.partial_cmp(b)),
            (Self::Items(a), Self::Items(b)) if a.shape == b.shape => {
                for (a, b) in a.all.iter().zip(&b.all) {
                    match a.compare(b)? {
                        Some(Ordering::Equal) => {}
                        unequal => return Ok(unequal),
                    }
                }
                a.all.len().cmp(&b.all.len())
            }
            _ if let Some(order) = compare_objects(self, other) => return Ok(order),
            _ if self.noun() == other.noun() => beyond!("it compares {} with another", self.noun()),
            _ => mistake!("This compares {} with {}.", self.noun(), other.noun()),
        }))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nothing => ().fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Integer(number, _) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Char(sign) => sign.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Items(items) if items.shape == Shape::List => items.all.fmt(f),
            Self::Items(items) if items.all.is_empty() => f.write_str("None"),
            Self::Items(items) => {
                let mut tuple =
                    f.debug_tuple(if items.shape == Shape::Option { "Some" } else { "" });
                items.all.iter().fold(&mut tuple, |tuple, item| tuple.field(item)).finish()
            }
            Self::Range(span) => {
                let [start, end] = [span.start, span.end].map(|end| end.map(|end| end.to_string()));
                let dots = if span.inclusive { "..=" } else { ".." };
                write!(f, "{}{dots}{}", start.unwrap_or_default(), end.unwrap_or_default())
            }
            Self::Stream(_) | Self::Closure(_) => f.write_str(self.noun()),
            Self::Object(object) => object.fmt(f),
        }
    }
}

/// A value as a position of a game.
#[derive(Clone)]
pub(crate) struct Key(pub Value);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        matches!(self.0.compare(&other.0), Ok(Some(Ordering::Equal)))
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        fn feed(value: &Value, hasher: &mut dyn Hasher) {
            match value {
                Value::Integer(number, _) => hasher.write_i64(*number as i64),
                Value::Bool(truth) => hasher.write_u8((*truth).into()),
                Value::Char(sign) => hasher.write_u32((*sign).into()),
                Value::Text(text) => hasher.write(text.as_bytes()),
                Value::Items(items) => {
                    hasher.write_u32(items.all.len() as u32);
                    items.all.iter().for_each(|item| feed(item, hasher));
                }
                _ => hasher.write(format!("{value:?}").as_bytes()),
            }
        }
        feed(&self.0, hasher);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! into_value {
    ($($type:ty: |$thing:pat_param| $value:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($thing: $type) -> Self {
                $value
            }
        }
    )*};
}

into_value! {
    (): |()| Self::Nothing;
    bool: |truth| Self::Bool(truth);
    f64: |number| Self::Float(number);
    char: |sign| Self::Char(sign);
    String: |text| Self::Text(text.into());
    i64: |number| Self::Integer(number.into(), Kind::I64);
    u32: |number| Self::Integer(number.into(), Kind::U32);
    u64: |number| Self::Integer(number.into(), Kind::U64);
    usize: |number| Self::Integer(number as i128, Kind::USIZE);
    Items: |items| Self::Items(Rc::new(items));
    Stream: |stream| Self::Stream(stream);
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(list: Vec<T>) -> Self {
        Self::items(Shape::List, list.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        Self::items(Shape::Option, option.into_iter().map(T::into).collect())
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((a, b): (A, B)) -> Self {
        Self::items(Shape::Tuple, vec![a.into(), b.into()])
    }
}
