//! From a value to the type that a function wants.

use std::any::Any;
use std::ops::Bound;
use std::rc::Rc;

use super::Call;
use crate::script::fault::{Fault, Result, beyond};
use crate::script::integers::Kind;
use crate::script::machine::{BYTE, Machine, spend};
use crate::script::objects::{Noun, Object};
use crate::script::stream::Stream;
use crate::script::value::{Closure, Items, Shape, Span, Value};
use crate::view::Source;

/// A type that an entry of the table can ask for.
pub(crate) trait Take: Sized {
    /// What it is, in a beginner's words.
    const WANTED: &'static str;

    fn fits(value: &Value) -> bool;

    /// `None` if the value is something else.
    fn take(value: &Value, call: &Call) -> Result<Option<Self>>;
}

impl Call<'_> {
    pub fn take<T: Take>(&self, value: &Value) -> Result<T> {
        T::take(value, self)?.ok_or_else(|| self.wants(T::WANTED, value))
    }

    #[cold]
    fn wants(&self, wanted: &str, given: &Value) -> Box<Fault> {
        Fault::new(format!("`{}` wants {wanted}, and this is {}.", self.name, given.noun()))
    }

    /// The same call, to convert what a rule gives after the call has ended.
    pub fn later<T: Take>(&self) -> impl Fn(&Value) -> Result<T> + Clone + use<T> {
        let (machine, name, kind) = (self.machine.clone(), self.name, self.kind);
        move |value| {
            Call { machine: &machine, name, receiver: &mut Value::Nothing, arguments: &[], kind }
                .take(value)
        }
    }
}

/// For each type: its words, the pattern of the values that fit, and what it makes of one.
macro_rules! taken {
    ($call:ident; $($type:ty, $wanted:literal: $pattern:pat $(if $guard:expr)? => $made:expr;)*) => {$(
        #[allow(unused_variables)]
        impl Take for $type {
            const WANTED: &'static str = $wanted;

            fn fits(value: &Value) -> bool {
                matches!(value, $pattern $(if $guard)?)
            }

            fn take(value: &Value, $call: &Call) -> Result<Option<Self>> {
                #[allow(unreachable_patterns)]
                Ok(match value {
                    $pattern $(if $guard)? => Some($made),
                    _ => None,
                })
            }
        }
    )*};
}

pub(crate) type Text = Rc<str>;
pub(crate) type Numbers = (Bound<u64>, Bound<u64>);

/// An integer of whatever type.
#[derive(Clone, Copy)]
pub(super) struct Integer(pub i128, pub Kind);

pub(super) struct List(pub Rc<Items>);

pub(super) struct Maybe(pub Option<Value>);

/// Any of the library's things that can be shown.
pub(super) struct Showable(pub Value);

/// The text of `.latex()` or `.html()`, or any other.
pub(super) struct Words(pub Text);

/// A closure, ready to be called.
#[derive(Clone)]
pub(super) struct Rule {
    pub machine: Rc<Machine>,
    pub closure: Rc<Closure>,
}

impl Rule {
    pub fn of(&self, arguments: &[Value]) -> Result<Value> {
        self.closure.call(&self.machine, arguments)
    }

    pub fn holds_for(&self, argument: &Value) -> Result<bool> {
        match self.of(std::slice::from_ref(argument))? {
            Value::Bool(truth) => Ok(truth),
            other => Err(Fault::new(format!(
                "This rule must give true or false, as `a == b` does, and it gives {}.",
                other.noun()
            ))),
        }
    }
}

fn as_kind(call: &Call, number: i128, own: Kind, wanted: Kind) -> Result<i128> {
    call.machine.kinds().join(wanted, own)?;
    call.machine.kinds().admit(number, wanted).map(|()| number)
}

fn count(number: i128) -> Result<usize> {
    match usize::try_from(number) {
        Ok(count) => Ok(count),
        Err(_) => beyond!("it counts further than a browser can"),
    }
}

fn bounds(call: &Call, span: &Span) -> Result<Numbers> {
    let end = |end: Option<i128>, bound: fn(u64) -> Bound<u64>| {
        end.map_or(Ok(Bound::Unbounded), |end| {
            as_kind(call, end, span.kind, Kind::U64).map(|end| bound(end as u64))
        })
    };
    let upper = if span.inclusive { Bound::Included } else { Bound::Excluded };
    Ok((end(span.start, Bound::Included)?, end(span.end, upper)?))
}

taken! { call;
    Value, "anything": value => value.clone();
    bool, "true or false": Value::Bool(truth) => *truth;
    f64, "a decimal number": Value::Float(number) => *number;
    char, "a single sign, such as 'X'": Value::Char(sign) => *sign;
    Text, "text in quotation marks": Value::Text(text) => spend(BYTE * text.len() as u64).map(|()| text.clone())?;
    Words, "text": value if matches!(value, Value::Text(_)) || value.get::<Source>().is_some() => Words(match value {
        Value::Text(text) => text.clone(),
        source => source.displayed()?.into(),
    });
    Integer, "a whole number": Value::Integer(number, kind) => Integer(*number, call.machine.kinds().find(*kind));
    i64, "a whole number": Value::Integer(number, kind) => as_kind(call, *number, *kind, Kind::I64)? as i64;
    u32, "a whole number": Value::Integer(number, kind) => as_kind(call, *number, *kind, Kind::U32)? as u32;
    u64, "a whole number": Value::Integer(number, kind) => as_kind(call, *number, *kind, Kind::U64)? as u64;
    usize, "a whole number": Value::Integer(number, kind) => count(as_kind(call, *number, *kind, Kind::USIZE)?)?;
    Span, "a range": Value::Range(span) => **span;
    Numbers, "a range, such as 0..=7": Value::Range(span) => bounds(call, span)?;
    List, "a list": Value::Items(items) if items.shape == Shape::List => List(items.clone());
    Maybe, "something that may be missing": Value::Items(items) if items.shape == Shape::Option => Maybe(items.all.first().cloned());
    Rule, "a rule, such as |n| n + 1": Value::Closure(closure) => Rule { machine: call.machine.clone(), closure: closure.clone() };
    Showable, "something that nimlab shows": value @ Value::Object(object) if object.shown().is_some() => Showable(value.clone());
}

impl Take for Stream {
    const WANTED: &'static str = "a list, such as [3, 5], or a range";

    /// An `Option` is taken, but is no receiver, since its own methods have the same names.
    fn fits(value: &Value) -> bool {
        matches!(value, Value::Stream(_) | Value::Range(_)) || List::fits(value)
    }

    fn take(value: &Value, call: &Call) -> Result<Option<Self>> {
        (Self::fits(value) || Maybe::fits(value))
            .then(|| Self::over(call.machine, value))
            .transpose()
    }
}

impl<T: Take> Take for Vec<T> {
    const WANTED: &'static str = Stream::WANTED;

    fn fits(value: &Value) -> bool {
        Stream::fits(value)
    }

    fn take(value: &Value, call: &Call) -> Result<Option<Self>> {
        let Some(stream) = <Stream as Take>::take(value, call)? else { return Ok(None) };
        stream.collect(call.machine)?.all.iter().map(|item| call.take(item).map(Some)).collect()
    }
}

impl<T: Take> Take for (T, T) {
    const WANTED: &'static str = "a pair, such as (1, 2)";

    fn fits(value: &Value) -> bool {
        matches!(value.shaped(Shape::Tuple), Some([_, _]))
    }

    fn take(value: &Value, call: &Call) -> Result<Option<Self>> {
        let Some([a, b]) = value.shaped(Shape::Tuple) else { return Ok(None) };
        Ok(Some((call.take(a)?, call.take(b)?)))
    }
}

impl<T: Object + Noun> Take for Rc<T> {
    const WANTED: &'static str = T::NOUN;

    fn fits(value: &Value) -> bool {
        value.get::<T>().is_some()
    }

    fn take(value: &Value, _: &Call) -> Result<Option<Self>> {
        let Value::Object(object) = value else { return Ok(None) };
        Ok((object.clone() as Rc<dyn Any>).downcast().ok())
    }
}
