//! Colours. The accents are Okabe and Ito's, which the colour-blind can tell apart, and no meaning
//! rests on hue alone.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    pub const PAPER: Self = Self(255, 255, 255);
    pub const INK: Self = Self(28, 32, 38);
    pub const PENCIL: Self = Self(125, 132, 142);
    pub const RULING: Self = Self(226, 229, 234);
    pub const STONE: Self = Self(66, 84, 108);
    pub const BLUE: Self = Self(0, 90, 150);
    pub const NAVY: Self = Self(0, 84, 144);
    pub const GREEN: Self = Self(0, 158, 115);
    pub const WHITE: Self = Self(254, 254, 254);
    pub const BLACK: Self = Self(24, 28, 34);
    pub const VERMILION: Self = Self(213, 94, 0);
    pub const GOLD: Self = Self(255, 221, 128);
    pub const AMBER: Self = Self(255, 196, 80);
    pub const CREAM: Self = Self(255, 238, 190);
    pub const SAND: Self = Self(240, 228, 205);
    pub const COCOA: Self = Self(128, 84, 52);

    /// The colours that change in a dark theme, with what they become. All others stay.
    pub const THEMED: [(Self, Self); 9] = [
        (Self::PAPER, Self(27, 30, 35)),
        (Self::INK, Self(228, 231, 236)),
        (Self::PENCIL, Self(150, 158, 170)),
        (Self::RULING, Self(66, 71, 80)),
        (Self::STONE, Self(168, 188, 218)),
        (Self::BLUE, Self(86, 180, 233)),
        (Self::AMBER, Self(150, 88, 0)),
        (Self::CREAM, Self(74, 62, 30)),
        (Self::SAND, Self(70, 65, 56)),
    ];

    /// Darker for larger values, so that the order survives in black and white. The stops are
    /// from Cynthia Brewer's yellow–green–blue scheme.
    pub fn for_value(value: u64, largest: u64) -> Self {
        const STOPS: [[f64; 3]; 5] = [
            [255., 255., 217.],
            [199., 233., 180.],
            [127., 205., 187.],
            [29., 145., 192.],
            [37., 52., 148.],
        ];
        let along = value.min(largest) as f64 / largest.max(1) as f64 * (STOPS.len() - 1) as f64;
        let stop = (along as usize).min(STOPS.len() - 2);
        let mix = |channel: usize| {
            let (from, to) = (STOPS[stop][channel], STOPS[stop + 1][channel]);
            (from + (to - from) * (along - stop as f64)).round() as u8
        };
        Self(mix(0), mix(1), mix(2))
    }

    /// P positions are dark and N positions light, in every picture and table.
    pub fn for_outcome(is_n: bool) -> Self {
        if is_n { Self::WHITE } else { Self::NAVY }
    }

    /// The colour of text that is legible on this one, in either theme.
    pub fn ink(self) -> Self {
        let linear = |channel: u8| (f64::from(channel) / 255.).powf(2.2);
        let luminance = 0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2);
        match (Self::THEMED.iter().any(|&(light, _)| light == self), luminance > 0.21) {
            (true, true) => Self::INK,
            (true, false) => Self::PAPER,
            (false, true) => Self::BLACK,
            (false, false) => Self::WHITE,
        }
    }
}

/// Six hexadecimal digits, as both CSS and LaTeX take them.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02X}{:02X}{:02X}", self.0, self.1, self.2)
    }
}
