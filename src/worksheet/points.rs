//! Points, which a teacher may give in parts.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use crate::error::{Error, Result, refuse};
use crate::words::shortened;

/// A number of points, exact to a hundredth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    /// The mean of some points, if there are any.
    pub(super) fn mean(all: &[Self]) -> Option<Self> {
        let (sum, count) = (all.iter().copied().sum::<Self>().0, all.len() as u64);
        (sum + count / 2).checked_div(count).map(Self)
    }
}

impl From<u32> for Points {
    fn from(whole: u32) -> Self {
        Self(u64::from(whole) * 100)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = format!(".{:02}", self.0 % 100);
        write!(f, "{}{}", self.0 / 100, decimals.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl FromStr for Points {
    type Err = Error;

    /// Takes a decimal point or a decimal comma.
    fn from_str(text: &str) -> Result<Self> {
        let (whole, decimals) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        match (format!("0{whole}").parse::<u32>(), format!("0{decimals:0<2}").parse::<u64>()) {
            (Ok(whole), Ok(hundredths)) if has_digit && decimals.len() <= 2 => {
                Ok(Self(Self::from(whole).0 + hundredths))
            }
            _ => refuse!(
                Input,
                "“{}” is not a number of points, such as 3 or 2.75.",
                shortened(text, 40)
            ),
        }
    }
}
