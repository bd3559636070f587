//! The choice, at run time, between the portable loops and their vector versions.

/// Which loops to run. Both kinds give the same answers and are charged the same steps.
#[derive(Clone, Copy)]
pub struct Instructions {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: bool,
}

impl Instructions {
    pub const PORTABLE: Self = Self { avx2: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// True only if the processor was seen to have AVX2.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn has_avx2(self) -> bool {
        self.avx2
    }
}
