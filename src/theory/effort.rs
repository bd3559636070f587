//! How much work a Nim position takes: by exhaustive search, and by Bouton's rule.

use num_bigint::BigUint;

use super::Columns;
use crate::error::{Result, refuse};
use crate::game::{Game, Meter, WholeSearch};

/// Searches with more moves than this are counted, not run.
const MOST_MOVES: u64 = 5_000_000;

pub(crate) struct Effort {
    /// How many positions can be reached.
    pub positions: BigUint,
    /// Whether the search finds a win for the player to move, if it was small enough to run.
    pub searched: Option<bool>,
    /// How many binary digits the rule reads.
    pub digits: u64,
    pub is_n: bool,
}

impl Effort {
    pub fn of(game: Game) -> Result<Self> {
        let heaps = game.normal_nim_heaps("This comparison")?;
        let Some(sizes) = heaps.iter().map(|heap| heap.finite()).collect::<Option<Vec<_>>>() else {
            refuse!(Input, "An infinite heap has too many positions to count.");
        };
        let positions: BigUint = sizes.iter().map(|size| size + 1u8).product();
        let small = &positions * sizes.iter().sum::<BigUint>() / 2u8 <= MOST_MOVES.into();
        let search = || {
            WholeSearch::new(false).mex(&game.position(), &mut Meter::new(game.position().budget))
        };
        Ok(Self {
            searched: small.then(search).transpose()?.map(|mex| mex != 0),
            digits: sizes.iter().map(BigUint::bits).sum(),
            is_n: !Columns::new(heaps).sum.is_zero(),
            positions,
        })
    }
}
