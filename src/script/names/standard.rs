//! The commonest of Rust's own names: for numbers, text, lists and options.

use std::cmp::Ordering;

use super::arguments::{Integer, List, Maybe, Rule, Text, Words};
use super::{Call, Table, functions, methods};
use crate::nimber::Nimber;
use crate::script::fault::{Result, beyond, mistake};
use crate::script::integers::unsure;
use crate::script::machine::{Machine, keep, spend, unshared, within};
use crate::script::stream::Stream;
use crate::script::tree::Operator;
use crate::script::value::{Bulk, Items, Span, Value};
use crate::words::shortened;

fn are_equal(machine: &Machine, a: &Value, b: &Value) -> Result<bool> {
    Ok(machine.compare(a, b)? == Some(Ordering::Equal))
}

fn asserted(call: &Call, a: &Value, b: &Value, equal: bool) -> Result<()> {
    if are_equal(call.machine, a, b)? != equal {
        let [a, b] = [a, b].map(|side| shortened(format!("{side:?}"), 200));
        mistake!("This does not hold: one side is {a}, and the other is {b}.");
    }
    Ok(())
}

/// `max` if the second is taken when the first is `Less`, and `min` if when it is `Greater`.
fn extreme(call: &Call, a: Value, b: Value, yields: Ordering) -> Result<Value> {
    Ok(if call.machine.order(&a, &b)? == yields { b } else { a })
}

fn converted(call: &Call, value: &Value) -> Result<Value> {
    let number = match value {
        Value::Integer(number, _) => *number,
        Value::Bool(truth) => (*truth).into(),
        _ if let Some(&nimber) = value.get::<Nimber>() => u64::from(nimber).into(),
        _ => beyond!("it makes a number of {}", value.noun()),
    };
    call.machine.integer(number, call.kind)
}

pub(super) const FUNCTIONS: Table = functions! { call;
    "print!"(text: Text) = call.machine.print(&text)?;
    "println!"(text: Text) = call.machine.print(&format!("{text}\n"))?;
    "assert!"(claim: bool) = if claim { Value::Nothing } else { mistake!("This does not hold.") };
    "assert_eq!"(a: Value, b: Value) = asserted(call, &a, &b, true)?;
    "assert_ne!"(a: Value, b: Value) = asserted(call, &a, &b, false)?;
    Some(thing: Value) = Some(thing);
    "Vec::new"() = Vec::<Value>::new();
    "String::new"() = String::new();
    "String::from"(text: Value) = text.displayed()?;
    "integer::from"(number: Value) = converted(call, &number)?;
    "std::cmp::min"(a: Value, b: Value) = extreme(call, a, b, Ordering::Greater)?;
    "std::cmp::max"(a: Value, b: Value) = extreme(call, a, b, Ordering::Less)?;
    "std::iter::once"(thing: Value) = Stream::over(call.machine, &Some(thing).into())?;
    "std::iter::repeat"(thing: Value) = Stream::new(thing.bulk().depth, move |_| Ok(Some(thing.clone())));
};

impl Integer {
    /// Its bits and how many they are, which needs a known type.
    fn bits(self) -> Result<(u128, u32)> {
        let width = self.1.is_known().then(|| self.1.bits()).ok_or_else(unsure)?;
        Ok((self.0 as u128 & (u128::MAX >> (128 - width)), width))
    }

    fn positive(self) -> Result<i128> {
        if self.0 <= 0 {
            mistake!("This needs a number above 0, and it has {}.", self.0);
        }
        Ok(self.0)
    }

    /// Applies an operation of two numbers of one type.
    fn with(
        self,
        other: Self,
        call: &Call,
        operation: fn(i128, i128) -> Option<i128>,
    ) -> Result<Value> {
        let kind = call.machine.kinds().join(self.1, other.1)?;
        call.machine.exact(operation(self.0, other.0), kind)
    }

    fn divided(
        self,
        by: Self,
        call: &Call,
        operation: fn(i128, i128) -> Option<i128>,
    ) -> Result<Value> {
        let [number, divisor] = [self, by].map(|Self(number, kind)| Value::Integer(number, kind));
        call.machine.binary(Operator::Divide, &number, &divisor)?;
        self.with(by, call, operation)
    }

    /// The difference with the bounds of its type.
    fn less(self, other: Self, call: &Call) -> Result<(i128, i128, Self)> {
        let kind = call.machine.kinds().join(self.1, other.1)?;
        let difference =
            self.0.checked_sub(other.0).filter(|_| kind.is_known()).ok_or_else(unsure)?;
        Ok((kind.bounds().0, kind.bounds().1, Self(difference, kind)))
    }
}

impl Words {
    /// The text, after paying for going through it.
    fn searched(&self) -> Result<&str> {
        keep(Bulk::of_bytes(self.0.len())).map(|()| &*self.0)
    }
}

/// The receiver's items, to be changed.
fn list<'a>(call: &'a mut Call) -> Result<&'a mut Items> {
    let Value::Items(items) = call.receiver else {
        unreachable!("the receiver was found to be a list")
    };
    unshared(items)
}

/// Changes the order of the receiver's items, or leaves some out.
fn rearranged<T>(call: &mut Call, edit: impl FnOnce(&mut Vec<Value>) -> Result<T>) -> Result<T> {
    let items = list(call)?;
    spend(10 * items.all.len() as u64)?;
    let result = edit(&mut items.all)?;
    items.bulk = items.all.iter().map(Value::bulk).fold(Bulk::SINGLE, Bulk::holding);
    Ok(result)
}

fn reordered(call: &mut Call, edit: impl FnOnce(&mut Vec<Value>)) -> Result<()> {
    rearranged(call, |items| {
        edit(items);
        Ok(())
    })
}

fn extended(call: &mut Call, more: impl Iterator<Item = Result<Value>>) -> Result<()> {
    let (machine, items) = (call.machine.clone(), list(call)?);
    { more }.try_for_each(|item| machine.push(items, item?))
}

/// A stable merge sort, since the standard one may panic when a comparison has failed.
fn sorted(machine: &Machine, mut pairs: Vec<(Value, Value)>) -> Result<Vec<(Value, Value)>> {
    if pairs.len() < 2 {
        return Ok(pairs);
    }
    let back = sorted(machine, pairs.split_off(pairs.len() / 2))?;
    let mut fault = Ok(());
    let merged = itertools::merge_join_by(sorted(machine, pairs)?, back, |a, b| {
        machine.order(&a.0, &b.0).map_err(|error| fault = Err(error)) != Ok(Ordering::Greater)
    });
    let merged = merged.map(|either| either.into_inner()).collect();
    fault.map(|()| merged)
}

fn sort(call: &mut Call, key: impl Fn(&Value) -> Result<Value>) -> Result<()> {
    let machine = call.machine.clone();
    rearranged(call, |items| {
        spend(30 * items.len() as u64 * u64::from(items.len().max(1).ilog2()))?;
        let pairs = items.drain(..).map(|item| Ok((key(&item)?, item))).collect::<Result<_>>()?;
        items.extend(sorted(&machine, pairs)?.into_iter().map(|(_, item)| item));
        Ok(())
    })
}

fn retain(
    call: &mut Call,
    mut stays: impl FnMut(Option<&Value>, &Value) -> Result<bool>,
) -> Result<()> {
    rearranged(call, |items| {
        for item in std::mem::take(items) {
            if stays(items.last(), &item)? {
                items.push(item);
            }
        }
        Ok(())
    })
}

/// The items from `index` on, after paying for moving them.
fn shifted(items: &mut Items, index: usize) -> Result<&mut [Value]> {
    let length = items.all.len();
    let moved = &mut items.all[within(length, index)?..];
    spend(2 * moved.len() as u64).map(|()| moved)
}

fn popped(items: &mut Items) -> Option<Value> {
    items.all.pop().inspect(|last| items.bulk.size -= last.bulk().size)
}

fn times(value: &Value, count: usize) -> Result<usize> {
    let bytes =
        if let Value::Text(text) = value { text.len() as u64 } else { 32 * value.bulk().size };
    keep(Bulk { size: bytes.saturating_mul(count as u64) / 32, depth: 0 }).map(|()| count)
}

fn joined(list: &Items, between: &str) -> Result<String> {
    if list.all.iter().any(|item| !matches!(item, Value::Text(_))) {
        beyond!("it joins something other than text");
    }
    keep(list.bulk.holding(Bulk::of_bytes(between.len().saturating_mul(list.all.len()))))?;
    Ok(list.all.iter().map(Value::displayed).collect::<Result<Vec<_>>>()?.join(between))
}

fn appended(call: &mut Call, more: String) -> Result<()> {
    *call.receiver = call.machine.binary(Operator::Add, call.receiver, &more.into())?;
    Ok(())
}

fn present(thing: Option<Value>) -> Result<Value> {
    match thing {
        Some(thing) => Ok(thing),
        None => mistake!("There is nothing here to unwrap: it is `None`."),
    }
}

/// A list that is about to change, and is not held meanwhile, which would force a copy.
struct Changing;

impl super::Take for Changing {
    const WANTED: &'static str = "a list";

    fn fits(value: &Value) -> bool {
        List::fits(value)
    }

    fn take(value: &Value, _: &Call) -> Result<Option<Self>> {
        Ok(Self::fits(value).then_some(Self))
    }
}

pub(super) const METHODS: Table = methods! { call;
    n: Integer {
        abs() = call.machine.exact(n.0.checked_abs(), n.1)?;
        signum() = call.machine.integer(n.0.signum(), n.1)?;
        pow(exponent: u32) = call.machine.exact(n.0.checked_pow(exponent), n.1)?;
        isqrt() = call.machine.integer(if n.0 == 0 { 0 } else { n.positive()?.isqrt() }, n.1)?;
        ilog2() = n.positive()?.ilog2();
        is_power_of_two() = n.0 > 0 && n.0.count_ones() == 1;
        is_multiple_of(other: Integer) = n.0.checked_rem(other.0).unwrap_or(n.0) == 0;
        count_ones() = if n.0 >= 0 { n.0 as u128 } else { n.bits()?.0 }.count_ones();
        trailing_zeros() = if n.0 != 0 { n.0.trailing_zeros() } else { n.bits()?.1 };
        leading_zeros() = n.bits().map(|(bits, width)| bits.leading_zeros() - (128 - width))?;
        rem_euclid(other: Integer) = n.divided(other, call, i128::checked_rem_euclid)?;
        div_euclid(other: Integer) = n.divided(other, call, i128::checked_div_euclid)?;
        checked_sub(other: Integer) = n.less(other, call).map(|(least, greatest, Integer(number, kind))| {
            (least..=greatest).contains(&number).then_some(Value::Integer(number, kind))
        })?;
        saturating_sub(other: Integer) = n.less(other, call).map(|(least, greatest, Integer(number, kind))| {
            Value::Integer(number.clamp(least, greatest), kind)
        })?;
    }
    x: f64 {
        abs() = x.abs();
        sqrt() = x.sqrt();
        floor() = x.floor();
        ceil() = x.ceil();
        round() = x.round();
        fract() = x.fract();
        min(other: f64) = x.min(other);
        max(other: f64) = x.max(other);
    }
    truth: bool {
        then_some(thing: Value) = truth.then_some(thing);
        then(rule: Rule) = truth.then(|| rule.of(&[])).transpose()?;
    }
    text: Words {
        len() = text.0.len();
        is_empty() = text.0.is_empty();
        as_str() = Value::Text(text.0);
        contains(part: Value) = match part {
            Value::Text(_) | Value::Char(_) => text.searched()?.contains(&part.displayed()?),
            _ => beyond!("it looks for {} in a text", part.noun()),
        };
        chars() = Stream::of_native(text.searched()?.chars().collect::<Vec<_>>().into_iter());
        repeat(count: usize) = text.0.repeat(times(&Value::Text(text.0.clone()), count)?);
    }
    _: Words as changing {
        push(sign: char) = appended(call, sign.into())?;
        push_str(text: Text) = appended(call, text.to_string())?;
    }
    range: Span {
        contains(number: Integer) = range.contains(number.0);
    }
    list: List {
        len() = list.0.all.len();
        is_empty() = list.0.all.is_empty();
        first() = list.0.all.first().cloned();
        last() = list.0.all.last().cloned();
        get(index: usize) = list.0.all.get(index).cloned();
        to_vec() = Value::Items(list.0);
        contains(thing: Value) = list.0.all.iter().try_fold(false, |found, item| {
            if found { Ok(true) } else { are_equal(call.machine, item, &thing) }
        })?;
        map(rule: Rule) = call.machine.list(list.0.all.iter().map(|item| rule.of(std::slice::from_ref(item))))?;
        repeat(count: usize) = {
            let length = list.0.all.len() * times(call.receiver, count)?;
            list.0.all.iter().cycle().take(length).cloned().collect::<Vec<_>>()
        };
        windows(width: Integer) = {
            let windows = list.0.all.windows(usize::try_from(width.positive()?).unwrap_or(usize::MAX));
            Stream::over(call.machine, &call.machine.list(windows.map(|window| Ok(window.to_vec().into())))?.into())?
        };
        join(between: Text) = joined(&list.0, &between)?;
    }
    _: Changing as changing {
        push(thing: Value) = extended(call, [Ok(thing)].into_iter())?;
        extend(things: Stream) = extended(call, things.items())?;
        pop() = popped(list(call)?);
        insert(index: usize, thing: Value) = {
            extended(call, [Ok(thing)].into_iter())?;
            shifted(list(call)?, index)?.rotate_right(1)
        };
        remove(index: usize) = {
            let items = list(call)?;
            shifted(items, index)?.rotate_left(1);
            present(popped(items))?
        };
        swap(a: usize, b: usize) = {
            let items = &mut list(call)?.all;
            within(items.len(), a.max(b)).map(|_| items.swap(a, b))?
        };
        truncate(length: usize) = reordered(call, |items| items.truncate(length))?;
        reverse() = reordered(call, |items| items.reverse())?;
        sort() = sort(call, |item| Ok(item.clone()))?;
        sort_unstable() = sort(call, |item| Ok(item.clone()))?;
        sort_by_key(rule: Rule) = sort(call, |item| rule.of(std::slice::from_ref(item)))?;
        retain(rule: Rule) = retain(call, |_, item| rule.holds_for(item))?;
        dedup() = {
            let machine = call.machine.clone();
            retain(call, |last, item| last.map_or(Ok(true), |last| Ok(!are_equal(&machine, last, item)?)))?
        };
    }
    maybe: Maybe {
        is_some() = maybe.0.is_some();
        is_none() = maybe.0.is_none();
        unwrap() = present(maybe.0)?;
        expect(_reason: Text) = present(maybe.0)?;
        unwrap_or(other: Value) = match maybe.0 {
            Some(thing) => call.machine.alike(&thing, &other).map(|()| thing)?,
            None => other,
        };
        map(rule: Rule) = maybe.0.map(|thing| rule.of(&[thing])).transpose()?;
        copied() = maybe.0;
        cloned() = maybe.0;
        into_iter() = Stream::over(call.machine, &maybe.0.into())?;
    }
    thing: Value {
        clone() = match thing {
            _ if thing.is_made_of(|part| !matches!(part, Value::Stream(_))) => spend(thing.bulk().size).map(|()| thing)?,
            _ => beyond!("it copies an iterator"),
        };
        to_string() = keep(thing.bulk()).and_then(|()| thing.displayed())?;
        min(other: Value) = extreme(call, thing, other, Ordering::Greater)?;
        max(other: Value) = extreme(call, thing, other, Ordering::Less)?;
    }
};
