//! What all the cells of a session share while they run, and the limits on them.

use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

use super::fault::{Fault, Result, beyond, mistake};
use super::integers::{Kind, Kinds};
use super::tree::Type;
use super::value::{Bulk, Items, Shape, Span, Value};
use crate::error::ErrorKind;
use crate::game::charge_interpreted;
use crate::host::obey_stop;
use crate::words::grouped;

/// What one expression, or one turn of a loop, costs in the budget's steps.
pub(super) const STEP: u64 = 20;
/// What it costs the library to read or write a byte of text.
pub(super) const BYTE: u64 = 100;
/// What it costs to keep a value. At this price, the budget's steps buy its memory.
const KEEPING: u64 = 160;
const MOST_VALUES: u64 = 2_000_000;
const DEEPEST_VALUE: u32 = 40;
const MOST_PRINTED: usize = 1_000_000;

pub(crate) struct Machine {
    kinds: RefCell<Kinds>,
    pub printed: RefCell<String>,
    /// How many expressions are being worked out, one inside another.
    pub depth: Cell<u32>,
    /// The number of the cell that is running.
    pub cell: Cell<u64>,
    /// What last went wrong in a rule that the library called.
    pub rule_fault: RefCell<Option<Box<Fault>>>,
}

#[inline]
pub(super) fn spend(steps: u64) -> Result<()> {
    if charge_interpreted(steps) {
        return Ok(());
    }
    Err(Fault::out_of_budget())
}

/// One turn of a loop.
pub(super) fn turn() -> Result<()> {
    obey_stop();
    spend(STEP)
}

/// Refuses a value that is too large or too deep.
#[inline]
pub(super) fn allow(bulk: Bulk) -> Result<()> {
    let reason = match bulk {
        _ if bulk.size > MOST_VALUES => format!("it holds over {} things", grouped(MOST_VALUES)),
        _ if bulk.depth > DEEPEST_VALUE => format!("it nests over {DEEPEST_VALUE} things"),
        _ => return Ok(()),
    };
    Err(Fault::beyond(ErrorKind::Limit, reason))
}

/// Pays for keeping so much.
pub(super) fn keep(bulk: Bulk) -> Result<()> {
    allow(bulk)?;
    spend(bulk.size * KEEPING)
}

/// The text, paid for as it is written, since a list of tables can print without end.
pub(super) fn written(what: fmt::Arguments) -> Result<String> {
    struct Paid(String);
    impl fmt::Write for Paid {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            spend(BYTE * piece.len() as u64).map_err(|_| fmt::Error)?;
            self.0.write_str(piece)
        }
    }
    let mut text = Paid(String::new());
    fmt::write(&mut text, what).map(|()| text.0).map_err(|_| Fault::out_of_budget())
}

pub(super) fn within(length: usize, index: usize) -> Result<usize> {
    if index >= length {
        mistake!("There is no such item: there are {length}, and they count from 0.");
    }
    Ok(index)
}

/// The items, to be changed. Those that another value shares are copied first.
pub(super) fn unshared(items: &mut Rc<Items>) -> Result<&mut Items> {
    if Rc::strong_count(items) > 1 {
        keep(Bulk { size: items.all.len() as u64, depth: 0 })?;
    }
    Ok(Rc::make_mut(items))
}

impl Machine {
    pub fn new() -> Rc<Self> {
        Rc::new(Self {
            kinds: RefCell::new(Kinds::new()),
            printed: RefCell::default(),
            depth: Cell::new(0),
            cell: Cell::new(0),
            rule_fault: RefCell::new(None),
        })
    }

    pub fn kinds(&self) -> RefMut<'_, Kinds> {
        self.kinds.borrow_mut()
    }

    pub fn integer(&self, number: i128, kind: Kind) -> Result<Value> {
        self.kinds().admit(number, kind).map(|()| Value::Integer(number, kind))
    }

    pub fn print(&self, text: &str) -> Result<()> {
        let mut printed = self.printed.borrow_mut();
        if printed.len() + text.len() > MOST_PRINTED {
            beyond!("it prints over {} bytes", grouped(MOST_PRINTED));
        }
        printed.push_str(text);
        Ok(())
    }

    /// Notes that two values have one type in Rust.
    pub fn alike(&self, a: &Value, b: &Value) -> Result<()> {
        match (a, b) {
            (Value::Integer(_, a), Value::Integer(_, b)) if a != b => {
                self.kinds().join(*a, *b).map(drop)
            }
            (Value::Range(a), Value::Range(b)) => self.kinds().join(a.kind, b.kind).map(drop),
            (Value::Items(a), Value::Items(b)) => {
                // A list's items are alike already.
                let enough = if a.shape == Shape::List { 1 } else { usize::MAX };
                let mut pairs = a.all.iter().zip(&b.all).take(enough);
                pairs.try_for_each(|(a, b)| spend(2).and_then(|()| self.alike(a, b)))
            }
            _ => Ok(()),
        }
    }

    /// Adds an item to a list.
    pub fn push(&self, list: &mut Items, item: Value) -> Result<()> {
        keep(item.bulk())?;
        list.all.first().map_or(Ok(()), |first| self.alike(first, &item))?;
        list.push(item);
        allow(list.bulk)
    }

    pub fn list(&self, mut items: impl Iterator<Item = Result<Value>>) -> Result<Items> {
        let mut list = Items { shape: Shape::List, all: Vec::new(), bulk: Bulk::SINGLE };
        items.try_for_each(|item| self.push(&mut list, item?))?;
        Ok(list)
    }

    /// The value, under the type that the cell states for it.
    pub fn typed(&self, value: Value, stated: &Type) -> Result<Value> {
        spend(STEP)?;
        Ok(match (stated, &value) {
            (Type::Inferred, _) | (Type::Text, Value::Text(_)) => value,
            (Type::Integer(stated), Value::Integer(number, kind)) => {
                self.kinds().join(*stated, *kind)?;
                self.integer(*number, *stated)?
            }
            // Only `collect` can have made this list, and Rust would have made text.
            (Type::Text, _) if let Some(pieces) = value.shaped(Shape::List) => {
                keep(value.bulk())?;
                pieces.iter().map(Value::displayed).collect::<Result<String>>()?.into()
            }
            (Type::Items(shape, types), Value::Items(items)) if *shape == items.shape => {
                let typed = items.all.iter().zip(types.iter().cycle());
                let typed = typed.map(|(item, stated)| self.typed(item.clone(), stated));
                Value::items(*shape, typed.collect::<Result<_>>()?)
            }
            (Type::Other(noun), _) if *noun == value.noun() => value,
            _ => beyond!("it states another type for {}", value.noun()),
        })
    }

    /// The value as a later cell sees it, where an open type has become `i32`.
    pub fn settled(&self, value: &Value) -> Value {
        let settled = |kind| Some(self.kinds().find(kind)).filter(|kind| kind.is_known());
        match value {
            Value::Integer(number, kind) => {
                Value::Integer(*number, settled(*kind).unwrap_or(Kind::I32))
            }
            Value::Range(span) => Value::Range(Rc::new(Span {
                kind: settled(span.kind).unwrap_or(Kind::I32),
                ..**span
            })),
            Value::Items(items) => {
                Value::items(items.shape, items.all.iter().map(|item| self.settled(item)).collect())
            }
            _ => value.clone(),
        }
    }
}
