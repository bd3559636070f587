//! Rust's operators and casts, on values.

use std::cmp::Ordering;
use std::rc::Rc;

use super::fault::{Result, beyond, mistake};
use super::integers::{Kind, unsure};
use super::machine::{Machine, allow, keep, spend};
use super::tree::{Operator, Type};
use super::value::Value;
use crate::game::Game;
use crate::nimber::{Nimber, Value as Grundy};

impl Machine {
    pub fn binary(&self, operator: Operator, a: &Value, b: &Value) -> Result<Value> {
        use Operator::*;
        let holds: fn(Ordering) -> bool = match operator {
            Equal | Unequal => {
                let is_equal = self.compare(a, b)? == Some(Ordering::Equal);
                return Ok((is_equal == (operator == Equal)).into());
            }
            Less => Ordering::is_lt,
            AtMost => Ordering::is_le,
            Greater => Ordering::is_gt,
            AtLeast => Ordering::is_ge,
            _ => return self.arithmetic(operator, a, b),
        };
        match a {
            Value::Float(_) => Ok(self.compare(a, b)?.is_some_and(holds).into()),
            _ => Ok(holds(self.order(a, b)?).into()),
        }
    }

    pub fn compare(&self, a: &Value, b: &Value) -> Result<Option<Ordering>> {
        spend(8 * a.bulk().size)?;
        self.alike(a, b)?;
        a.compare(b)
    }

    pub fn order(&self, a: &Value, b: &Value) -> Result<Ordering> {
        match self.compare(a, b)? {
            Some(order) => Ok(order),
            None => mistake!("It makes no sense to ask whether {} is less than another.", a.noun()),
        }
    }

    fn arithmetic(&self, operator: Operator, a: &Value, b: &Value) -> Result<Value> {
        use Operator::*;
        let made: Value = match (a, b, operator) {
            (&Value::Integer(a, kind), &Value::Integer(by, _), ShiftLeft | ShiftRight) => {
                return self.shift(a, kind, by, operator == ShiftLeft);
            }
            (&Value::Integer(a, of_a), &Value::Integer(b, of_b), _) => {
                let kind = self.kinds().join(of_a, of_b)?;
                let exact = match operator {
                    Divide | Remainder if b == 0 => mistake!("This divides by 0."),
                    Add => a.checked_add(b),
                    Subtract => a.checked_sub(b),
                    Multiply => a.checked_mul(b),
                    Divide => a.checked_div(b),
                    // The least number's remainder by −1 overflows, as its quotient does.
                    Remainder if b == -1 => {
                        return self.exact(a.checked_neg(), kind).and(self.integer(0, kind));
                    }
                    Remainder => Some(a % b),
                    And => Some(a & b),
                    Or => Some(a | b),
                    _ => Some(a ^ b),
                };
                return self.exact(exact, kind);
            }
            (Value::Bool(a), Value::Bool(b), And) => return Ok((a & b).into()),
            (Value::Bool(a), Value::Bool(b), Or) => return Ok((a | b).into()),
            (Value::Bool(a), Value::Bool(b), Xor) => return Ok((a ^ b).into()),
            (Value::Float(a), Value::Float(b), Add) => return Ok((a + b).into()),
            (Value::Float(a), Value::Float(b), Subtract) => return Ok((a - b).into()),
            (Value::Float(a), Value::Float(b), Multiply) => return Ok((a * b).into()),
            (Value::Float(a), Value::Float(b), Divide) => return Ok((a / b).into()),
            (Value::Float(a), Value::Float(b), Remainder) => return Ok((a % b).into()),
            (Value::Text(start), Value::Text(end), Add) => {
                let made = Value::from([&**start, end].concat());
                // Text that nothing else holds is freed, so only what is added is kept.
                keep(if Rc::strong_count(start) == 1 { b } else { &made }.bulk())?;
                return spend(4 * made.bulk().size).and(allow(made.bulk())).map(|()| made);
            }
            (_, _, Add) if let Some((a, b)) = a.get::<Game>().zip(b.get()) => a.try_add(*b)?.into(),
            (_, _, Add) if let Some((a, b)) = a.get::<Grundy>().zip(b.get::<Grundy>()) => {
                (a.clone() + b.clone()).into()
            }
            (_, _, Add | Subtract | Multiply | Divide)
                if let Some((&a, &b)) = a.get::<Nimber>().zip(b.get::<Nimber>()) =>
            {
                match operator {
                    Multiply => a * b,
                    Divide => a * b.try_inverse()?,
                    _ => a + b,
                }
                .into()
            }
            _ => mistake!(
                "This sign cannot stand between {} and {}{}.",
                a.noun(),
                b.noun(),
                advice(a, b)
            ),
        };
        keep(made.bulk()).map(|()| made)
    }

    /// The result of a checked operation on `i128`.
    pub fn exact(&self, number: Option<i128>, kind: Kind) -> Result<Value> {
        let Some(number) = number else {
            mistake!("A number here is too large for any of Rust's types.")
        };
        self.integer(number, kind)
    }

    fn shift(&self, number: i128, kind: Kind, by: i128, leftwards: bool) -> Result<Value> {
        let kind = self.kinds().find(kind);
        let bits = if kind.is_known() { kind.bits() } else { 128 };
        if !(0..bits.into()).contains(&by) {
            mistake!("A number cannot be shifted by {by} places.");
        } else if kind.is_known() {
            return Ok(Value::Integer(
                kind.wrapped(if leftwards { number << by } else { number >> by }),
                kind,
            ));
        }
        self.kinds().let_wrap(kind);
        let power = 2_i128.checked_pow(by as u32).ok_or_else(unsure)?;
        self.kinds().admit(power, kind)?;
        let shifted = if leftwards { number.checked_mul(power) } else { Some(number >> by) };
        self.integer(shifted.ok_or_else(unsure)?, kind)
    }

    pub fn negate(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Integer(number, kind) => self.exact(number.checked_neg(), *kind),
            Value::Float(number) => Ok((-number).into()),
            _ => mistake!("A minus sign cannot stand before {}.", value.noun()),
        }
    }

    pub fn not(&self, value: &Value) -> Result<Value> {
        match value {
            Value::Bool(truth) => Ok((!truth).into()),
            Value::Integer(number, kind) => {
                let kind = self.kinds().find(*kind);
                self.kinds().let_wrap(kind);
                self.integer(if kind.is_known() { kind.wrapped(!number) } else { !number }, kind)
            }
            _ => mistake!("`!` means “not”, and cannot stand before {}.", value.noun()),
        }
    }
}

pub(super) fn cast(value: &Value, to: &Type) -> Result<Value> {
    let number = match *value {
        Value::Integer(number, _) => number,
        Value::Bool(truth) => truth.into(),
        Value::Char(sign) => u32::from(sign).into(),
        Value::Float(number) if let Type::Integer(kind) = to => {
            (number as i128).clamp(kind.bounds().0, kind.bounds().1)
        }
        Value::Float(_) => return Ok(value.clone()),
        _ if value.get::<Grundy>().is_some() => {
            mistake!("Write `.to_u64().unwrap()` for a value's number.")
        }
        _ => mistake!("`as` changes the type of a number, and this is {}.", value.noun()),
    };
    match to {
        Type::Integer(kind) => Ok(Value::Integer(kind.wrapped(number), *kind)),
        Type::Other(noun) if *noun == Value::Float(0.0).noun() => Ok((number as f64).into()),
        _ => beyond!("it casts to something other than a number"),
    }
}

fn advice(a: &Value, b: &Value) -> &'static str {
    let either = |is: fn(&Value) -> bool| is(a) || is(b);
    let has_number = either(|value| value.integer().is_some());
    if either(|value| value.get::<crate::rules::HeapGame>().is_some()) {
        "; `.heap(5)` makes a game of the rules"
    } else if has_number && either(|value| value.get::<Game>().is_some()) {
        "; a heap of 3 is `star(3)`"
    } else if has_number && either(|value| value.get::<Nimber>().is_some()) {
        "; the nimber 3 is `Nimber::from(3)`"
    } else if has_number && either(|value| matches!(value, Value::Float(_))) {
        "; write `as f64` after the whole number"
    } else {
        ""
    }
}
