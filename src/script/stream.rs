//! Iterators. They are as lazy as Rust's, so a part that is never reached can do no harm.

use std::cell::RefCell;
use std::rc::Rc;

use super::fault::{Result, beyond, mistake};
use super::machine::{Machine, allow, turn};
use super::value::{Items, Shape, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Front,
    Back,
}

type Next = dyn FnMut(End) -> Result<Option<Value>>;

/// Its copies share one place in it, since Rust would have moved it.
#[derive(Clone)]
pub(crate) struct Stream {
    next: Rc<RefCell<Next>>,
    pub depth: u32,
}

impl Stream {
    /// One that is made of things so deep, and can be taken from either end.
    pub fn new(depth: u32, next: impl FnMut(End) -> Result<Option<Value>> + 'static) -> Self {
        Self { next: Rc::new(RefCell::new(next)), depth: depth + 1 }
    }

    /// One that can only go forwards. Its back is reached by keeping all the rest.
    pub fn forwards(
        machine: &Rc<Machine>,
        depth: u32,
        mut next: impl FnMut() -> Result<Option<Value>> + 'static,
    ) -> Self {
        let ahead = Self::new(depth, move |_| next());
        let (machine, mut kept) = (machine.clone(), None::<Self>);
        Self::new(ahead.depth, move |end| {
            if end == End::Back && kept.is_none() {
                // Rust might never have reached an item that fails or prints.
                let printed = machine.printed.borrow().len();
                match ahead.collect(&machine) {
                    Ok(rest) if machine.printed.borrow().len() == printed => {
                        kept = Some(Self::of_items(Rc::new(rest)));
                    }
                    _ => beyond!("it reverses an iterator that is long, prints or fails"),
                }
            }
            kept.as_ref().unwrap_or(&ahead).take(end)
        })
    }

    pub fn of_native<T: Into<Value>>(
        mut items: impl DoubleEndedIterator<Item = T> + 'static,
    ) -> Self {
        Self::new(0, move |end| {
            Ok(if end == End::Front { items.next() } else { items.next_back() }.map(T::into))
        })
    }

    fn of_items(items: Rc<Items>) -> Self {
        let depth = items.bulk.depth;
        Self { depth, ..Self::of_native((0..items.all.len()).map(move |at| items.all[at].clone())) }
    }

    /// What `for` would go through.
    pub fn over(machine: &Rc<Machine>, value: &Value) -> Result<Self> {
        match value {
            Value::Stream(stream) => Ok(stream.clone()),
            Value::Items(items) if items.shape != Shape::Tuple => Ok(Self::of_items(items.clone())),
            Value::Range(span) if let Some(start) = span.start => {
                let (machine, span) = (machine.clone(), **span);
                let mut numbers = start..=span.last().unwrap_or(i128::MAX);
                Ok(Self::new(0, move |end| {
                    let number =
                        if end == End::Front { numbers.next() } else { numbers.next_back() };
                    if span.end.is_none() {
                        // Rust works out the number after it before it gives this one.
                        machine
                            .exact(number.and_then(|number| number.checked_add(1)), span.kind)?;
                    }
                    Ok(number.map(|number| Value::Integer(number, span.kind)))
                }))
            }
            _ => mistake!(
                "A list such as [3, 5] or a range such as 1..=7 is wanted here, and this is {}.",
                value.noun()
            ),
        }
    }

    pub fn take(&self, end: End) -> Result<Option<Value>> {
        turn()?;
        let Ok(mut next) = self.next.try_borrow_mut() else {
            mistake!("An iterator cannot be used inside itself.");
        };
        let item = next(end)?;
        item.as_ref().map_or(Ok(()), |item| allow(item.bulk()))?;
        Ok(item)
    }

    pub fn next(&self) -> Result<Option<Value>> {
        self.take(End::Front)
    }

    pub fn items(&self) -> impl Iterator<Item = Result<Value>> + use<> {
        let stream = self.clone();
        std::iter::from_fn(move || stream.next().transpose())
    }

    pub fn collect(&self, machine: &Machine) -> Result<Items> {
        machine.list(self.items())
    }
}
