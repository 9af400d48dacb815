//! The instructions on x86-64: 256 bits with AVX2, and 128 with SSE4.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::x86::{V2, V3};

use super::lanes::Cpu;

macro_rules! binary {
    ($($name:ident = $feature:ident.$intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
            self.$feature.$intrinsic(a, b)
        }
    )*};
}

impl Cpu for V3 {
    type Bits = __m256i;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    binary! {
        equals = avx2._mm256_cmpeq_epi8;
        above = avx2._mm256_cmpgt_epi8;
        add = avx2._mm256_add_epi8;
        sub = avx2._mm256_sub_epi8;
        bitand = avx2._mm256_and_si256;
        bitor = avx2._mm256_or_si256;
        clears = avx2._mm256_andnot_si256;
        min_unsigned = avx2._mm256_min_epu8;
        saturating_sub = avx2._mm256_subs_epu8;
        pick = avx2._mm256_shuffle_epi8;
        interleave_low = avx2._mm256_unpacklo_epi8;
        interleave_high = avx2._mm256_unpackhi_epi8;
        dot_pairs = avx2._mm256_maddubs_epi16;
        add_words = avx2._mm256_add_epi16;
        sub_words = avx2._mm256_sub_epi16;
        max_words = avx2._mm256_max_epi16;
        interleave_low_words = avx2._mm256_unpacklo_epi16;
        interleave_high_words = avx2._mm256_unpackhi_epi16;
        dot_word_pairs = avx2._mm256_madd_epi16;
        add_halves = avx2._mm256_add_epi32;
        sub_halves = avx2._mm256_sub_epi32;
        max_halves = avx2._mm256_max_epi32;
        times_signs = avx2._mm256_sign_epi32;
        even_groups = avx2._mm256_unpacklo_epi64;
        odd_groups = avx2._mm256_unpackhi_epi64;
        groups_equal = avx2._mm256_cmpeq_epi64;
    }

    #[inline(always)]
    fn select(self, mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
        self.avx2._mm256_blendv_epi8(if_clear, if_set, mask)
    }

    #[inline(always)]
    fn group_sums(self, bits: __m256i) -> __m256i {
        // The instruction sums distances, so it is given those from zero.
        let zero = self.avx._mm256_setzero_si256();
        self.avx2._mm256_sad_epu8(bits, zero)
    }

    #[inline(always)]
    fn second_halves(self, bits: __m256i) -> __m256i {
        self.avx2._mm256_srli_epi64::<32>(bits)
    }

    #[inline(always)]
    fn second_words(self, bits: __m256i) -> __m256i {
        self.avx2._mm256_srli_epi32::<16>(bits)
    }

    #[inline(always)]
    fn shift_halves_up<const BITS: i32>(self, bits: __m256i) -> __m256i {
        self.avx2._mm256_slli_epi32::<BITS>(bits)
    }

    #[inline(always)]
    fn max_first_half(self, bits: __m256i) -> i32 {
        let first_block = self.avx._mm256_castsi256_si128(bits);
        let second_block = self.avx2._mm256_extracti128_si256::<1>(bits);
        let narrower: V2 = *self;
        narrower.max_first_half(narrower.max_halves(first_block, second_block))
    }
}

impl Cpu for V2 {
    type Bits = __m128i;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    binary! {
        equals = sse2._mm_cmpeq_epi8;
        above = sse2._mm_cmpgt_epi8;
        add = sse2._mm_add_epi8;
        sub = sse2._mm_sub_epi8;
        bitand = sse2._mm_and_si128;
        bitor = sse2._mm_or_si128;
        clears = sse2._mm_andnot_si128;
        min_unsigned = sse2._mm_min_epu8;
        saturating_sub = sse2._mm_subs_epu8;
        pick = ssse3._mm_shuffle_epi8;
        interleave_low = sse2._mm_unpacklo_epi8;
        interleave_high = sse2._mm_unpackhi_epi8;
        dot_pairs = ssse3._mm_maddubs_epi16;
        add_words = sse2._mm_add_epi16;
        sub_words = sse2._mm_sub_epi16;
        max_words = sse2._mm_max_epi16;
        interleave_low_words = sse2._mm_unpacklo_epi16;
        interleave_high_words = sse2._mm_unpackhi_epi16;
        dot_word_pairs = sse2._mm_madd_epi16;
        add_halves = sse2._mm_add_epi32;
        sub_halves = sse2._mm_sub_epi32;
        max_halves = sse4_1._mm_max_epi32;
        times_signs = ssse3._mm_sign_epi32;
        even_groups = sse2._mm_unpacklo_epi64;
        odd_groups = sse2._mm_unpackhi_epi64;
        groups_equal = sse4_1._mm_cmpeq_epi64;
    }

    #[inline(always)]
    fn select(self, mask: __m128i, if_set: __m128i, if_clear: __m128i) -> __m128i {
        self.sse4_1._mm_blendv_epi8(if_clear, if_set, mask)
    }

    #[inline(always)]
    fn group_sums(self, bits: __m128i) -> __m128i {
        self.sse2._mm_sad_epu8(bits, self.sse2._mm_setzero_si128())
    }

    #[inline(always)]
    fn second_halves(self, bits: __m128i) -> __m128i {
        self.sse2._mm_srli_epi64::<32>(bits)
    }

    #[inline(always)]
    fn second_words(self, bits: __m128i) -> __m128i {
        self.sse2._mm_srli_epi32::<16>(bits)
    }

    #[inline(always)]
    fn shift_halves_up<const BITS: i32>(self, bits: __m128i) -> __m128i {
        self.sse2._mm_slli_epi32::<BITS>(bits)
    }

    #[inline(always)]
    fn max_first_half(self, bits: __m128i) -> i32 {
        let highest = self.max_halves(bits, self.odd_groups(bits, bits));
        self.sse2._mm_cvtsi128_si32(highest)
    }
}
