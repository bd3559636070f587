//! The common methods of iterators.

use std::cmp::Ordering;
use std::rc::Rc;

use super::arguments::{Maybe, Rule};
use super::{Call, Table, methods};
use crate::game::Game;
use crate::script::fault::{Result, mistake};
use crate::script::stream::{End, Stream};
use crate::script::tree::Operator;
use crate::script::value::Value;

/// Gives what `change` makes of each item, and leaves out those that it makes nothing of.
fn changed(
    items: Stream,
    rule: Rule,
    change: impl Fn(&Rule, Value) -> Result<Option<Value>> + 'static,
) -> Stream {
    Stream::new(items.depth.max(rule.closure.depth), move |end| {
        while let Some(item) = items.take(end)? {
            if let Some(made) = change(&rule, item)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    })
}

fn mapped(items: Stream, rule: Rule) -> Stream {
    changed(items, rule, |rule, item| rule.of(&[item]).map(Some))
}

fn flattened(call: &Call, lists: Stream) -> Stream {
    let (machine, mut inner) = (call.machine.clone(), None::<Stream>);
    Stream::forwards(call.machine, lists.depth, move || {
        loop {
            if let Some(item) = inner.as_ref().map_or(Ok(None), Stream::next)? {
                return Ok(Some(item));
            }
            let Some(list) = lists.next()? else { return Ok(None) };
            inner = Some(Stream::over(&machine, &list)?);
        }
    })
}

fn chained(call: &Call, front: Stream, back: Stream) -> Stream {
    let (machine, mut first) = (call.machine.clone(), None);
    Stream::new(front.depth.max(back.depth), move |end| {
        let (near, far) = if end == End::Front { (&front, &back) } else { (&back, &front) };
        let item = near.take(end)?.map_or_else(|| far.take(end), |item| Ok(Some(item)))?;
        item.iter()
            .try_for_each(|item| machine.alike(first.get_or_insert_with(|| item.clone()), item))?;
        Ok(item)
    })
}

/// The item after the next `skipped`.
fn after(items: &Stream, skipped: usize) -> Result<Option<Value>> {
    for _ in 0..skipped {
        if items.next()?.is_none() {
            return Ok(None);
        }
    }
    items.next()
}

fn zipped(call: &Call, left: Stream, right: Stream) -> Stream {
    Stream::forwards(call.machine, left.depth.max(right.depth), move || {
        let Some(first) = left.next()? else { return Ok(None) };
        Ok(right.next()?.map(|second| (first, second).into()))
    })
}

pub(super) const ADAPTERS: Table = methods! { call;
    items: Stream {
        iter() = items;
        into_iter() = items;
        copied() = items;
        cloned() = items;
        map(rule: Rule) = mapped(items, rule);
        filter(rule: Rule) = changed(items, rule, |rule, item| Ok(rule.holds_for(&item)?.then_some(item)));
        filter_map(rule: Rule) = {
            let maybe = call.later::<Maybe>();
            changed(items, rule, move |rule, item| Ok(maybe(&rule.of(&[item])?)?.0))
        };
        flat_map(rule: Rule) = flattened(call, mapped(items, rule));
        flatten() = flattened(call, items);
        chain(others: Stream) = chained(call, items, others);
        zip(others: Stream) = zipped(call, items, others);
        enumerate() = zipped(call, Stream::of_native(0..usize::MAX), items);
        rev() = Stream::new(items.depth, move |end| items.take(if end == End::Front { End::Back } else { End::Front }));
        take(count: usize) = {
            let mut left = 0..count;
            Stream::forwards(call.machine, items.depth, move || left.next().map_or(Ok(None), |_| items.next()))
        };
        skip(count: usize) = {
            let mut skipped = count;
            Stream::forwards(call.machine, items.depth, move || after(&items, std::mem::take(&mut skipped)))
        };
        step_by(step: usize) = {
            let Some(gap) = step.checked_sub(1) else { mistake!("A step must be at least 1.") };
            let mut skipped = 0;
            Stream::forwards(call.machine, items.depth, move || after(&items, std::mem::replace(&mut skipped, gap)))
        };
        take_while(rule: Rule) = {
            let mut goes_on = true;
            Stream::forwards(call.machine, items.depth.max(rule.closure.depth), move || {
                let item = if goes_on { items.next()? } else { None };
                goes_on = item.as_ref().map_or(Ok(false), |item| rule.holds_for(item))?;
                Ok(item.filter(|_| goes_on))
            })
        };
        skip_while(rule: Rule) = {
            let mut started = false;
            Stream::forwards(call.machine, items.depth.max(rule.closure.depth), move || match std::mem::replace(&mut started, true) {
                true => items.next(),
                false => Ok(first_where(&items, &rule, false)?.map(|(_, item)| item)),
            })
        };
    }
};

/// The first item for which the rule gives `wanted`, with its place.
fn first_where(items: &Stream, rule: &Rule, wanted: bool) -> Result<Option<(usize, Value)>> {
    for (index, item) in items.items().enumerate() {
        let item = item?;
        if rule.holds_for(&item)? == wanted {
            return Ok(Some((index, item)));
        }
    }
    Ok(None)
}

fn reduced(
    items: &Stream,
    combine: impl Fn(Value, Value) -> Result<Value>,
) -> Result<Option<Value>> {
    let Some(first) = items.next()? else { return Ok(None) };
    items.items().try_fold(first, |so_far, item| combine(so_far, item?)).map(Some)
}

fn total(call: &Call, items: &Stream, operator: Operator, of_none: i128) -> Result<Value> {
    let Some(first) = items.next()? else { return call.machine.integer(of_none, call.kind) };
    if let Some(game) = first.get::<Game>().filter(|_| operator == Operator::Add) {
        // Adding them one by one would keep every partial sum for ever.
        let rest: Vec<Rc<Game>> = call.take(&items.clone().into())?;
        let sum = rest.iter().try_fold(game.owned(), |sum, game| sum.plus(&game.position()))?;
        return Ok(Game::new(sum).into());
    }
    items.items().try_fold(first, |so_far, item| call.machine.binary(operator, &so_far, &item?))
}

/// The last of the greatest items, or the first of the least, as in Rust.
fn extreme(
    call: &Call,
    items: &Stream,
    greatest: bool,
    key: impl Fn(&Value) -> Result<Value>,
) -> Result<Option<Value>> {
    let mut best: Option<(Value, Value)> = None;
    for item in items.items() {
        let item = item?;
        let key = key(&item)?;
        let is_less =
            |(best, _): &(Value, Value)| call.machine.order(&key, best).map(Ordering::is_lt);
        if best.as_ref().map(is_less).transpose()? != Some(greatest) {
            best = Some((key, item));
        }
    }
    Ok(best.map(|(_, item)| item))
}

/// Rust takes the items out of a range in a variable, so that becomes the iterator.
fn in_place(call: &mut Call, items: Stream) -> Stream {
    if let Value::Range(_) = call.receiver {
        *call.receiver = items.clone().into();
    }
    items
}

pub(super) const CONSUMERS: Table = methods! { call;
    items: Stream {
        collect() = items.collect(call.machine)?;
        count() = items.items().try_fold(0_usize, |count, item| item.map(|_| count + 1))?;
        last() = reduced(&items, |_, item| Ok(item))?;
        sum() = total(call, &items, Operator::Add, 0)?;
        product() = total(call, &items, Operator::Multiply, 1)?;
        min() = extreme(call, &items, false, |item| Ok(item.clone()))?;
        max() = extreme(call, &items, true, |item| Ok(item.clone()))?;
        min_by_key(rule: Rule) = extreme(call, &items, false, |item| rule.of(std::slice::from_ref(item)))?;
        max_by_key(rule: Rule) = extreme(call, &items, true, |item| rule.of(std::slice::from_ref(item)))?;
        fold(start: Value, rule: Rule) = items.items().try_fold(start, |so_far, item| {
            let next = rule.of(&[so_far.clone(), item?])?;
            call.machine.alike(&so_far, &next).map(|()| next)
        })?;
        reduce(rule: Rule) = reduced(&items, |so_far, item| rule.of(&[so_far, item]))?;
        for_each(rule: Rule) = items.items().try_for_each(|item| rule.of(&[item?]).map(drop))?;
    }
    items: Stream as changing {
        next() = in_place(call, items).next()?;
        nth(index: usize) = after(&in_place(call, items), index)?;
        any(rule: Rule) = first_where(&in_place(call, items), &rule, true)?.is_some();
        all(rule: Rule) = first_where(&in_place(call, items), &rule, false)?.is_none();
        find(rule: Rule) = first_where(&in_place(call, items), &rule, true)?.map(|(_, item)| item);
        position(rule: Rule) = first_where(&in_place(call, items), &rule, true)?.map(|(index, _)| index);
    }
};
