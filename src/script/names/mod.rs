//! The one table of names. Each entry calls a checked form, since a browser cannot catch a panic.

mod arguments;
mod iterators;
mod library;
mod own_rules;
mod standard;

use std::fmt;
use std::rc::Rc;

pub(crate) use arguments::Take;

use super::fault::{Result, beyond, mistake};
use super::integers::Kind;
use super::machine::{Machine, STEP, allow, keep, spend};
use super::value::Value;
use crate::words::{closest, listed};

pub(crate) type Table = &'static [Name];
/// The test of a method's receiver, and its noun.
type Receiver = (fn(&Value) -> bool, &'static str);

/// Where two entries fit a receiver, the earlier is taken.
pub(super) const TABLES: &[Table] = &[
    library::FUNCTIONS,
    library::GAME,
    library::RULES,
    library::RESULTS,
    own_rules::FUNCTIONS,
    own_rules::METHODS,
    standard::FUNCTIONS,
    standard::METHODS,
    iterators::ADAPTERS,
    iterators::CONSUMERS,
];

/// A function, a macro, a method or, with a dot before its word, a field.
pub(crate) struct Name {
    pub word: &'static str,
    /// Only a method has one.
    pub receiver: Option<Receiver>,
    /// Whether it changes its receiver.
    pub changes: bool,
    pub parameters: &'static [&'static str],
    pub run: fn(&mut Call) -> Result<Value>,
}

/// One call of a name.
pub(crate) struct Call<'a> {
    pub machine: &'a Rc<Machine>,
    pub name: &'static Name,
    pub receiver: &'a mut Value,
    pub arguments: &'a [Value],
    /// The type of an integer that it makes out of nothing.
    pub kind: Kind,
}

impl Name {
    pub fn is_method(&self) -> bool {
        self.receiver.is_some()
    }

    pub fn accepts(&self, receiver: &Value) -> bool {
        self.receiver.is_none_or(|(accepts, _)| accepts(receiver))
    }

    pub fn invoke(&self, call: &mut Call) -> Result<Value> {
        spend(2 * STEP)?;
        let made = (self.run)(call)?;
        match &made {
            Value::Object(object) => spend(object.price()).and_then(|()| keep(made.bulk()))?,
            Value::Text(_) => keep(made.bulk())?,
            _ => allow(made.bulk())?,
        }
        Ok(made)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.is_method() { "." } else { "" },
            self.word.trim_start_matches('.')
        )
    }
}

/// The entry that fits this receiver and so many arguments, among those with one word.
pub(super) fn choose(
    names: &[&'static Name],
    receiver: &Value,
    count: usize,
) -> Result<&'static Name> {
    let fitting = || names.iter().copied().filter(|name| name.accepts(receiver));
    if let Some(name) = fitting().find(|name| name.parameters.len() == count) {
        return Ok(name);
    }
    let (name, noun) = (names[0], receiver.noun());
    if let Some(name) = fitting().next() {
        match name.parameters {
            [] => mistake!("`{name}` takes nothing between its brackets."),
            [only] if only.ends_with('s') && count > 1 => {
                mistake!("`{name}` takes its {only} as one list, as in `{name}([3, 5])`.")
            }
            wanted => {
                mistake!("`{name}` takes {}, as in `{name}({})`.", wanted.len(), wanted.join(", "))
            }
        }
    }
    let own =
        TABLES.iter().copied().flatten().filter(|name| name.is_method() && name.accepts(receiver));
    let likely = closest(name.word.trim_start_matches('.'), own.map(|name| name.word));
    let owners = listed(names.iter().flat_map(|name| name.receiver).map(|(_, noun)| noun), "or");
    match (receiver, likely) {
        (Value::Object(_), Some(likely)) => mistake!("This is {noun}: did you mean `.{likely}()`?"),
        (Value::Object(_), None) => mistake!("`{name}` is for {owners}, and this is {noun}."),
        (Value::Closure(_), _) => {
            mistake!("A function needs brackets before `{name}`, as in `kayles()`.")
        }
        _ => beyond!("here `{name}` is only for {owners}, and this is {noun}"),
    }
}

/// Makes a table of functions. `call` names the [`Call`], for the entries that need it.
macro_rules! functions {
    (@word $word:ident) => { stringify!($word) };
    (@word $word:literal) => { $word };
    (@entry $call:ident, $word:tt, $receiver:expr, $changes:expr, {$($prologue:tt)*}, ($($parameter:ident: $type:ty),*), $body:expr) => {
        $crate::script::Name {
            word: $crate::script::functions!(@word $word),
            receiver: $receiver,
            changes: $changes,
            parameters: &[$(stringify!($parameter)),*],
            run: |$call: &mut $crate::script::Call| -> $crate::script::Result<$crate::script::Value> {
                $($prologue)*
                let [$($parameter),*] = $call.arguments else { unreachable!("the arguments were counted") };
                $(let $parameter: $type = $call.take($parameter)?;)*
                Ok($body.into())
            },
        }
    };
    ($call:ident; $($word:tt $parameters:tt = $body:expr;)*) => {
        &[$($crate::script::functions!(@entry $call, $word, None, false, {}, $parameters, $body)),*]
    };
}
pub(crate) use functions;

/// Makes a table of methods, in groups by receiver. Those of a group that is marked `mut` change it.
macro_rules! methods {
    ($call:ident; $($receiver:tt: $type:ty $(as $changes:ident)? { $($entries:tt)* })*) => {
        $crate::script::methods!(@groups $call [] $(($receiver, $type, !stringify!($($changes)?).is_empty(), $($entries)*))*)
    };
    (@groups $call:ident [$($done:expr,)*]) => { &[$($done),*] };
    (@groups $call:ident [$($done:expr,)*] ($receiver:tt, $type:ty, $changes:expr, $($word:tt $parameters:tt = $body:expr;)*) $($rest:tt)*) => {
        $crate::script::methods!(@groups $call [$($done,)* $($crate::script::functions!(
            @entry $call, $word,
            Some((<$type as $crate::script::Take>::fits, <$type as $crate::script::Take>::WANTED)),
            $changes, { let $receiver: $type = $call.take(&*$call.receiver)?; }, $parameters, $body
        ),)*] $($rest)*)
    };
}
pub(crate) use methods;
