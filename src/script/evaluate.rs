//! Works out an expression.

use std::cmp::Ordering;
use std::rc::Rc;

use super::fault::{Fault, Place, Result, beyond, mistake};
use super::integers::Kind;
use super::machine::{Machine, STEP, allow, keep, spend, turn, unshared, within};
use super::names::{Call, choose};
use super::operators::cast;
use super::stream::Stream;
use super::tree::{Expr, Function, Invocation, Operator, Pattern, Target};
use super::value::{Bulk, Closure, Shape, Span, Value};

/// The reader allows less than this in one function, so only calls can come to it.
const DEEPEST: u32 = 400;
/// A call counts as so many levels, for the library's own frames under it.
const LEVELS_OF_A_CALL: u32 = 12;

/// Why an expression gives no value.
enum Exit {
    Fault(Box<Fault>),
    Break(Box<Value>),
    Continue,
    Return(Box<Value>),
}

impl From<Box<Fault>> for Exit {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

type Flow<T = Value> = Result<T, Exit>;

trait Placed<T> {
    fn at(self, place: &Place) -> Flow<T>;
}

impl<T> Placed<T> for Result<T> {
    fn at(self, place: &Place) -> Flow<T> {
        self.map_err(|fault| fault.at(place).into())
    }
}

/// The variables of one cell, or of one call of a closure.
pub(super) struct Frame<'a> {
    pub machine: &'a Rc<Machine>,
    pub slots: Vec<Value>,
}

impl Closure {
    pub fn call(&self, machine: &Rc<Machine>, arguments: &[Value]) -> Result<Value> {
        let Function { parameters, captures, slots, body, cell, place } = &*self.function;
        let mut frame = Frame { machine, slots: vec![Value::Nothing; *slots] };
        for (&(_, slot), value) in captures.iter().zip(&self.captured) {
            frame.slots[slot] = value.clone();
        }
        let mut call = || -> Result<Value> {
            spend(3 * STEP + *slots as u64)?;
            if parameters.len() != arguments.len() {
                let (named, given) = (parameters.len(), arguments.len());
                mistake!(at place, "This rule is given {given}, but names {named} between its bars.");
            }
            for (parameter, argument) in parameters.iter().zip(arguments) {
                frame.bind(parameter, argument).map_err(|fault| fault.at(place))?;
            }
            frame.run(body)
        };
        machine.depth.update(|depth| depth + LEVELS_OF_A_CALL);
        let result = call();
        machine.depth.update(|depth| depth - LEVELS_OF_A_CALL);
        result.map_err(|mut fault| {
            fault.place.take_if(|_| *cell != machine.cell.get());
            fault
        })
    }
}

impl Frame<'_> {
    /// The value of a whole cell, or of a closure's body.
    pub fn run(&mut self, body: &Expr) -> Result<Value> {
        match self.value(body) {
            Ok(value) => Ok(value),
            Err(Exit::Return(value)) => Ok(*value),
            Err(Exit::Fault(fault)) => Err(fault),
            Err(_) => mistake!("`break` and `continue` belong inside a loop."),
        }
    }

    fn value(&mut self, expr: &Expr) -> Flow {
        spend(STEP)?;
        match expr {
            Expr::Variable(slot) => return Ok(self.slots[*slot].clone()),
            Expr::Integer(number, kind, place) => {
                return self.machine.integer(*number, *kind).at(place);
            }
            _ => {}
        }
        let depth = self.machine.depth.get();
        if depth > DEEPEST {
            beyond!("its calls are nested too deeply");
        }
        self.machine.depth.set(depth + 1);
        let value = self.compound(expr);
        self.machine.depth.set(depth);
        value
    }

    fn values(&mut self, exprs: &[Expr]) -> Flow<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr)?);
        }
        Ok(values)
    }

    fn pair(&mut self, [a, b]: &[Expr; 2]) -> Flow<(Value, Value)> {
        Ok((self.value(a)?, self.value(b)?))
    }

    fn truth(&mut self, expr: &Expr, place: &Place) -> Flow<bool> {
        match self.value(expr)? {
            Value::Bool(truth) => Ok(truth),
            other => {
                mistake!(at place, "A test such as `n == 0` is wanted here, and this is {}.", other.noun())
            }
        }
    }

    /// Each arm is one call, which keeps this frame small.
    fn compound(&mut self, expr: &Expr) -> Flow {
        let machine = self.machine;
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Variable(_) | Expr::Integer(..) => self.value(expr),
            Expr::Items(shape, items) => self.items(*shape, items),
            Expr::Repeat(parts, place) => {
                self.pair(parts).and_then(|(item, count)| repeated(machine, item, &count).at(place))
            }
            Expr::Range { ends, inclusive, kind, place } => {
                self.range(ends, *inclusive, *kind, place)
            }
            Expr::Negate(inner, place) => {
                self.value(inner).and_then(|value| machine.negate(&value).at(place))
            }
            Expr::Not(inner, place) => {
                self.value(inner).and_then(|value| machine.not(&value).at(place))
            }
            Expr::Binary(operator, sides, place) => {
                self.pair(sides).and_then(|(a, b)| machine.binary(*operator, &a, &b).at(place))
            }
            Expr::Lazy(decides, sides, place) => self.truth(&sides[0], place).and_then(|first| {
                if first == *decides { Ok(first) } else { self.truth(&sides[1], place) }
                    .map(Value::Bool)
            }),
            Expr::Cast(inner, to, place) => {
                self.value(inner).and_then(|value| cast(&value, to).at(place))
            }
            Expr::Typed(inner, stated, place) => {
                self.value(inner).and_then(|value| machine.typed(value, stated).at(place))
            }
            Expr::Index(parts, place) => {
                self.pair(parts).and_then(|(list, index)| indexed(machine, &list, &index).at(place))
            }
            Expr::Assign(targets, operator, value, place) => {
                self.assign(targets, *operator, value, place)
            }
            Expr::Call(invocation) => self.invoke(invocation),
            Expr::Apply(parts, place) => {
                self.values(parts).and_then(|parts| applied(machine, &parts).at(place))
            }
            Expr::Closure(function) => self.closure(function).at(&function.place),
            Expr::Format(template, arguments, place) => self
                .values(arguments)
                .and_then(|values| template.fill(&values).map(Value::from).at(place)),
            Expr::Fits(pattern, value, place) => self
                .value(value)
                .and_then(|value| self.fits(pattern, &value).map(Value::Bool).at(place)),
            Expr::Let(pattern, value, place) => self
                .value(value)
                .and_then(|value| self.bind(pattern, &value).map(Value::from).at(place)),
            Expr::Block(steps) => steps.iter().try_fold(Value::Nothing, |_, step| self.value(step)),
            Expr::If(parts, place) => self
                .truth(&parts[0], place)
                .and_then(|holds| self.value(&parts[if holds { 1 } else { 2 }])),
            Expr::Match(subject, arms, place) => self.choose_arm(subject, arms, place),
            Expr::For(pattern, parts, place) => self.go_through(pattern, parts, place),
            Expr::While(parts, place) => {
                self.repeat(&parts[1], place, &mut |frame| frame.truth(&parts[0], place))
            }
            Expr::Break(value) => {
                self.value(value).and_then(|value| Err(Exit::Break(value.into())))
            }
            Expr::Continue => Err(Exit::Continue),
            Expr::Return(value) => {
                self.value(value).and_then(|value| Err(Exit::Return(value.into())))
            }
        }
    }

    fn items(&mut self, shape: Shape, items: &[Expr]) -> Flow {
        let items = self.values(items)?;
        if shape == Shape::List {
            items.windows(2).try_for_each(|pair| self.machine.alike(&pair[0], &pair[1]))?;
        }
        let made = Value::items(shape, items);
        allow(made.bulk())?;
        Ok(made)
    }

    fn range(
        &mut self,
        ends: &[Option<Expr>; 2],
        inclusive: bool,
        mut kind: Kind,
        place: &Place,
    ) -> Flow {
        let mut numbers = [None; 2];
        for (number, end) in numbers.iter_mut().zip(ends) {
            match end.as_ref().map(|end| self.value(end)).transpose()? {
                None => {}
                Some(Value::Integer(end, own)) => {
                    kind = self.machine.kinds().join(kind, own).at(place)?;
                    *number = Some(end);
                }
                Some(other) => beyond!(at place, "it has a range that ends at {}", other.noun()),
            }
        }
        Ok(Value::Range(Rc::new(Span { start: numbers[0], end: numbers[1], inclusive, kind })))
    }

    fn closure(&self, function: &Rc<Function>) -> Result<Value> {
        let captured: Vec<_> =
            function.captures.iter().map(|&(slot, _)| self.slots[slot].clone()).collect();
        let depth = captured.iter().map(Value::bulk).fold(Bulk::SINGLE, Bulk::holding).depth;
        keep(Bulk { size: captured.len() as u64 / 4, depth })?;
        Ok(Value::Closure(Rc::new(Closure { function: function.clone(), captured, depth })))
    }

    fn choose_arm(
        &mut self,
        subject: &Expr,
        arms: &[(Pattern, Expr, Expr)],
        place: &Place,
    ) -> Flow {
        let subject = self.value(subject)?;
        for (pattern, guard, result) in arms {
            if self.fits(pattern, &subject).at(place)? && self.truth(guard, place)? {
                return self.value(result);
            }
        }
        mistake!(at place, "No arm of this `match` fits: add a last one that starts with `_ =>`.")
    }

    fn go_through(&mut self, pattern: &Pattern, [over, body]: &[Expr; 2], place: &Place) -> Flow {
        let stream = Stream::over(self.machine, &self.value(over)?).at(place)?;
        self.repeat(body, place, &mut |frame| match stream.next().at(place)? {
            Some(item) => frame.bind(pattern, &item).map(|()| true).at(place),
            None => Ok(false),
        })
    }

    fn repeat(
        &mut self,
        body: &Expr,
        place: &Place,
        goes_on: &mut dyn FnMut(&mut Self) -> Flow<bool>,
    ) -> Flow {
        while goes_on(self)? {
            turn().at(place)?;
            match self.value(body) {
                Ok(_) | Err(Exit::Continue) => {}
                Err(Exit::Break(value)) => return Ok(*value),
                Err(Exit::Fault(fault)) => return Err(fault.at(place).into()),
                Err(exit) => return Err(exit),
            }
        }
        Ok(Value::Nothing)
    }

    fn assign(
        &mut self,
        targets: &[Target],
        operator: Option<Operator>,
        value: &Expr,
        place: &Place,
    ) -> Flow {
        let (machine, value) = (self.machine, self.value(value)?);
        let values = match value.shaped(Shape::Tuple) {
            _ if targets.len() == 1 => std::slice::from_ref(&value),
            Some(values) if values.len() == targets.len() => values,
            _ => mistake!(at place, "The two sides of this `=` do not have the same shape."),
        };
        for (target, value) in targets.iter().zip(values) {
            let indices = self.values(&target.indices)?;
            if !indices.is_empty() {
                keep(value.bulk()).at(place)?;
            }
            let mut store = |old: &mut Value| {
                *old = match operator {
                    Some(operator) => machine.binary(operator, old, value)?,
                    None => machine.alike(old, value).map(|()| value.clone())?,
                };
                Ok(Value::Nothing)
            };
            change(machine, &mut self.slots[target.slot], &indices, &mut store).at(place)?;
        }
        Ok(Value::Nothing)
    }

    fn invoke(&mut self, invocation: &Invocation) -> Flow {
        let Invocation { names, changed, arguments, kind, place } = invocation;
        let indices = self.values(changed.as_ref().map_or(&[], |target| &target.indices))?;
        let (machine, mut arguments) = (self.machine, self.values(arguments)?);
        let run = |receiver: &mut Value, arguments: &[Value]| {
            let name = choose(names, receiver, arguments.len())?;
            name.invoke(&mut Call { machine, name, receiver, arguments, kind: *kind })
        };
        match (changed, &mut arguments[..]) {
            (Some(target), arguments) => {
                let receiver = &mut self.slots[target.slot];
                change(machine, receiver, &indices, &mut |receiver| run(receiver, arguments))
            }
            (None, [receiver, arguments @ ..]) if names[0].is_method() => run(receiver, arguments),
            (None, arguments) => run(&mut Value::Nothing, arguments),
        }
        .at(place)
    }

    fn bind(&mut self, pattern: &Pattern, value: &Value) -> Result<()> {
        if !self.fits(pattern, value)? {
            let given = crate::words::shortened(format!("{value:?}"), 40);
            mistake!(
                "The names here do not have the shape of what they are given, which is {given}."
            );
        }
        Ok(())
    }

    fn fits(&mut self, pattern: &Pattern, value: &Value) -> Result<bool> {
        spend(STEP / 2)?;
        let all = |frame: &mut Self, patterns: &[Pattern], values: &[Value]| -> Result<bool> {
            let mut pairs = patterns.iter().zip(values);
            pairs.try_fold(true, |so_far, (pattern, value)| {
                Ok(so_far && frame.fits(pattern, value)?)
            })
        };
        Ok(match pattern {
            Pattern::Any => true,
            Pattern::Bind(slot) => {
                self.slots[*slot] = value.clone();
                true
            }
            Pattern::Equal(expr) => {
                self.machine.compare(&self.run(expr)?, value)? == Some(Ordering::Equal)
            }
            Pattern::Within(expr) => match (self.run(expr)?, value.integer()) {
                (Value::Range(span), Some(number)) => span.contains(number),
                _ => false,
            },
            Pattern::Items(shape, patterns, rest) => match (value.shaped(*shape), *rest) {
                (Some(items), None) => items.len() == patterns.len() && all(self, patterns, items)?,
                (Some(items), Some(rest)) if items.len() >= patterns.len() => {
                    let (front, back) = patterns.split_at(rest);
                    all(self, front, items)? && all(self, back, &items[items.len() - back.len()..])?
                }
                _ => false,
            },
            Pattern::Either(patterns) => patterns.iter().try_fold(false, |found, pattern| {
                Ok::<_, Box<Fault>>(found || self.fits(pattern, value)?)
            })?,
            Pattern::Typed(inner, stated) => {
                self.fits(inner, &self.machine.typed(value.clone(), stated)?)?
            }
        })
    }
}

fn applied(machine: &Rc<Machine>, parts: &[Value]) -> Result<Value> {
    match &parts[0] {
        Value::Closure(closure) => closure.call(machine, &parts[1..]),
        other => mistake!(
            "This is {}, so brackets cannot follow it; a variable hides a function that has its name.",
            other.noun()
        ),
    }
}

fn repeated(machine: &Machine, item: Value, count: &Value) -> Result<Value> {
    let count = index_of(machine, count)?;
    let Bulk { size, depth } = item.bulk();
    keep(Bulk { size: size.saturating_mul(count as u64), depth: depth + 1 })?;
    Ok(vec![item; count].into())
}

fn index_of(machine: &Machine, index: &Value) -> Result<usize> {
    let &Value::Integer(number, kind) = index else {
        mistake!("A whole number is wanted here, and this is {}.", index.noun());
    };
    machine.kinds().join(Kind::USIZE, kind)?;
    machine.integer(number, Kind::USIZE)?;
    Ok(usize::try_from(number).unwrap_or(usize::MAX))
}

fn indexed(machine: &Machine, list: &Value, index: &Value) -> Result<Value> {
    let items = match list {
        Value::Items(items) if items.shape != Shape::Option => &items.all,
        Value::Closure(_) => {
            mistake!("A function's list goes inside round brackets, as in `nim([3])`.")
        }
        _ => beyond!("it takes a part of {}", list.noun()),
    };
    let Value::Range(span) = index else {
        return Ok(items[within(items.len(), index_of(machine, index)?)?].clone());
    };
    let end = |end: i128| index_of(machine, &Value::Integer(end, span.kind));
    let start = span.start.map_or(Ok(0), end)?;
    let stop = span.last().map_or(Ok(items.len()), |last| end(last.saturating_add(1)))?;
    let Some(slice) = items.get(start..stop) else {
        mistake!("The range {index:?} does not lie in a list of {}.", items.len());
    };
    let slice = Value::from(slice.to_vec());
    keep(slice.bulk()).map(|()| slice)
}

/// Lets `edit` change the part of `whole` that the indices lead to.
fn change(
    machine: &Machine,
    whole: &mut Value,
    indices: &[Value],
    edit: &mut dyn FnMut(&mut Value) -> Result<Value>,
) -> Result<Value> {
    let (items, index) = match (whole, indices) {
        (whole, []) => return edit(whole),
        (Value::Items(items), [index @ Value::Integer(..), ..]) => (unshared(items)?, index),
        (whole, _) => beyond!("it changes a part of {}", whole.noun()),
    };
    let at = within(items.all.len(), index_of(machine, index)?)?;
    let before = items.all[at].bulk().size;
    let result = change(machine, &mut items.all[at], &indices[1..], edit)?;
    items.bulk.size = items.bulk.size.saturating_sub(before);
    items.bulk = items.bulk.holding(items.all[at].bulk());
    allow(items.bulk).map(|()| result)
}
