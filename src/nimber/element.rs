//! The field of the nimbers below 2⁶⁴.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, Div, Mul, Sub};

use super::field;
use crate::error::{Error, refuse};
use crate::short::OrStop;
use crate::words::debug_as_display;

/// A nimber below 2⁶⁴. These form a field (Conway, *On Numbers and Games*, chapter 6).
///
/// ```
/// # use nimlab::prelude::*;
/// let (a, b) = (Nimber::from(6), Nimber::from(13));
/// assert_eq!(u64::from(a + b), 11);
/// assert_eq!(a * b / b, a);
/// assert_eq!(Nimber::from(8).pow(2).to_string(), "*13");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

/// The primes whose product is 2⁶⁴ − 1, the number of nonzero elements.
const GROUP_PRIMES: [u64; 7] = [3, 5, 17, 257, 641, 65_537, 6_700_417];

impl Nimber {
    const ONE: Self = Self(1);

    /// The nimber whose product with this one is `*1`. Stops on `*0`.
    #[inline]
    #[track_caller]
    pub fn inverse(self) -> Self {
        self.try_inverse().or_stop()
    }

    /// The checked form of [`inverse`](Self::inverse), and so of `/`.
    #[inline]
    pub fn try_inverse(self) -> Result<Self, Error> {
        if self.0 == 0 {
            refuse!(Input, "*0 has no inverse, so nothing can be divided by it.");
        }
        Ok(Self(field::inverse(self.0)))
    }

    /// The product of `exponent` copies of this nimber.
    pub fn pow(self, exponent: u64) -> Self {
        let bits = (0..u64::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1);
        bits.fold(
            Self::ONE,
            |power, bit| if bit == 1 { power * power * self } else { power * power },
        )
    }

    /// The one nimber whose square is this one.
    pub fn sqrt(self) -> Self {
        // Squaring 64 times changes nothing, so squaring 63 times undoes one squaring.
        self.pow(1 << 63)
    }

    /// The least positive exponent that gives `*1`. Stops on `*0`.
    #[track_caller]
    pub fn order(self) -> u64 {
        self.try_order().or_stop()
    }

    /// The checked form of [`order`](Self::order).
    pub fn try_order(self) -> Result<u64, Error> {
        if self.0 == 0 {
            refuse!(Input, "*0 has no order, since none of its powers is *1.");
        }
        let needed = |&prime: &u64| self.pow(u64::MAX / prime) != Self::ONE;
        Ok(GROUP_PRIMES.into_iter().filter(needed).product())
    }
}

impl From<u64> for Nimber {
    #[inline]
    fn from(size: u64) -> Self {
        Self(size)
    }
}

impl From<Nimber> for u64 {
    #[inline]
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

/// Implements an operator for values and references alike.
macro_rules! operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
        operator!($trait, $method, $a, $b, $result, Nimber, Nimber);
        operator!($trait, $method, $a, $b, $result, Nimber, &Nimber);
        operator!($trait, $method, $a, $b, $result, &Nimber, Nimber);
        operator!($trait, $method, $a, $b, $result, &Nimber, &Nimber);
    };
    ($trait:ident, $method:ident, $a:ident, $b:ident, $result:expr, $left:ty, $right:ty) => {
        #[allow(clippy::suspicious_arithmetic_impl)]
        impl $trait<$right> for $left {
            type Output = Nimber;

            #[inline]
            #[track_caller]
            fn $method(self, other: $right) -> Nimber {
                let ($a, $b) = (self.0, other.0);
                Nimber($result)
            }
        }
    };
}

operator!(Add, add, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a ^ b);
operator!(Mul, mul, |a, b| field::product(a, b));
operator!(Div, div, |a, b| field::product(a, Nimber(b).inverse().0));

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self(0), Add::add)
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}

debug_as_display!(Nimber);
