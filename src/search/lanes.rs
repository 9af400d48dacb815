//! A 256-bit vector with readable names for the few AVX2 instructions that the search uses.
//!
//! It is seen as four groups, each of eight bytes, four words or two halves. Operators and
//! comparisons work on bytes, and a comparison gives -1 where it holds.

use std::arch::x86_64::__m256i;
use std::ops::{Add, BitAnd, BitOr, Sub};

use pulp::bytemuck::Pod;
use pulp::x86::V3;

#[derive(Clone, Copy)]
pub struct Lanes {
    /// The proof that the processor has AVX2.
    cpu: V3,
    bits: __m256i,
}

macro_rules! binary {
    ($($(#[$doc:meta])* $visibility:vis $name:ident = $intrinsic:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            self.with_bits(self.cpu.avx2.$intrinsic(self.bits, other.bits))
        }
    )*};
}

impl Lanes {
    #[inline(always)]
    pub fn new(cpu: V3, bits: impl Pod) -> Self {
        Self {
            cpu,
            bits: pulp::bytemuck::cast(bits),
        }
    }

    #[inline(always)]
    fn with_bits(self, bits: __m256i) -> Self {
        Self { bits, ..self }
    }

    #[inline(always)]
    pub fn cast<T: Pod>(self) -> T {
        pulp::bytemuck::cast(self.bits)
    }

    binary! {
        pub equals = _mm256_cmpeq_epi8;
        pub above = _mm256_cmpgt_epi8;
        pub min_unsigned = _mm256_min_epu8;
        pub saturating_sub = _mm256_subs_epu8;
        /// Looks up each byte of `other` in this vector's half. A negative index gives zero.
        pub pick = _mm256_shuffle_epi8;
        pub interleave_low = _mm256_unpacklo_epi8;
        pub interleave_high = _mm256_unpackhi_epi8;
        /// Multiplies unsigned by signed bytes and adds neighbours, giving 16-bit words.
        pub dot_pairs = _mm256_maddubs_epi16;
        pub add_words = _mm256_add_epi16;
        pub sub_words = _mm256_sub_epi16;
        pub multiply_words = _mm256_mullo_epi16;
        pub max_words = _mm256_max_epi16;
        pub interleave_low_words = _mm256_unpacklo_epi16;
        pub interleave_high_words = _mm256_unpackhi_epi16;
        /// Multiplies signed words and adds neighbours, giving halves.
        pub dot_word_pairs = _mm256_madd_epi16;
        pub add_halves = _mm256_add_epi32;
        pub sub_halves = _mm256_sub_epi32;
        pub max_halves = _mm256_max_epi32;
        pub even_groups = _mm256_unpacklo_epi64;
        pub odd_groups = _mm256_unpackhi_epi64;
        pub groups_equal = _mm256_cmpeq_epi64;
        /// Reorders the eight 32-bit lanes.
        pub permute = _mm256_permutevar8x32_epi32;
    }

    /// Zero where `mask` is set.
    #[inline(always)]
    pub fn unless(self, mask: Self) -> Self {
        self.with_bits(self.cpu.avx2._mm256_andnot_si256(mask.bits, self.bits))
    }

    /// Takes each byte from one of two vectors, with this one as the mask.
    #[inline(always)]
    pub fn select(self, if_set: Self, if_clear: Self) -> Self {
        let avx2 = self.cpu.avx2;
        self.with_bits(avx2._mm256_blendv_epi8(if_clear.bits, if_set.bits, self.bits))
    }

    /// Each group's sum, in its first word.
    #[inline(always)]
    pub fn group_sums(self) -> Self {
        // The instruction sums distances, so it is given those from zero.
        let zero = self.cpu.avx._mm256_setzero_si256();
        self.with_bits(self.cpu.avx2._mm256_sad_epu8(self.bits, zero))
    }

    /// Each group's highest word, in its first word. The other words are left meaningless.
    #[inline(always)]
    pub fn group_max_words(self) -> Self {
        let halved = self.max_words(self.shift_down::<32>());
        halved.max_words(halved.shift_down::<16>())
    }

    /// The highest first word of any group.
    #[inline(always)]
    pub fn max_first_word(self) -> i16 {
        let Self { cpu, bits } = self;
        let low_half = cpu.avx._mm256_castsi256_si128(bits);
        let high_half = cpu.avx2._mm256_extracti128_si256::<1>(bits);
        let two_groups = cpu.sse2._mm_max_epi16(low_half, high_half);
        let second_group = cpu.sse2._mm_unpackhi_epi64(two_groups, two_groups);
        let one_group = cpu.sse2._mm_max_epi16(two_groups, second_group);
        cpu.sse2._mm_cvtsi128_si32(one_group) as i16
    }

    /// Each group's first word as a 32-bit number times eight, in the group's first half.
    #[inline(always)]
    pub fn first_words_times_eight(self) -> Self {
        // Up by a word and down by three bits less, which also extends the sign.
        let at_top = self.cpu.avx2._mm256_slli_epi32::<16>(self.bits);
        self.with_bits(self.cpu.avx2._mm256_srai_epi32::<13>(at_top))
    }

    /// The highest first half of any group.
    #[inline(always)]
    pub fn max_first_half(self) -> i32 {
        let [a, _, b, _, c, _, d, _] = self.cast::<[i32; 8]>();
        a.max(b).max(c.max(d))
    }

    #[inline(always)]
    pub fn halves_times_eight(self) -> Self {
        self.with_bits(self.cpu.avx2._mm256_slli_epi32::<3>(self.bits))
    }

    /// Each group's bits.
    #[inline(always)]
    pub fn shift_down<const BITS: i32>(self) -> Self {
        self.with_bits(self.cpu.avx2._mm256_srli_epi64::<BITS>(self.bits))
    }
}

impl Add for Lanes {
    type Output = Self;
    binary!(add = _mm256_add_epi8;);
}

impl Sub for Lanes {
    type Output = Self;
    binary!(sub = _mm256_sub_epi8;);
}

impl BitAnd for Lanes {
    type Output = Self;
    binary!(bitand = _mm256_and_si256;);
}

impl BitOr for Lanes {
    type Output = Self;
    binary!(bitor = _mm256_or_si256;);
}
