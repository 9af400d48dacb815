//! The instructions on 64-bit Arm: 128 bits with NEON.

use std::arch::aarch64::{int16x8_t, int32x4_t, uint8x16_t};

use pulp::aarch64::Neon;
use pulp::bytemuck::cast;

use super::lanes::Cpu;

/// NEON has a type for each size of lane, and a cast between them costs nothing.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            cast(self.neon.$intrinsic(cast(a), cast(b)))
        }
    )*};
}

impl Cpu for Neon {
    type Bits = uint8x16_t;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    binary! {
        equals = vceqq_u8;
        above = vcgtq_s8;
        add = vaddq_u8;
        sub = vsubq_u8;
        bitand = vandq_u8;
        bitor = vorrq_u8;
        min_unsigned = vminq_u8;
        saturating_sub = vqsubq_u8;
        pick = vqtbl1q_u8;
        interleave_low = vzip1q_u8;
        interleave_high = vzip2q_u8;
        add_words = vaddq_s16;
        sub_words = vsubq_s16;
        max_words = vmaxq_s16;
        interleave_low_words = vzip1q_u16;
        interleave_high_words = vzip2q_u16;
        add_halves = vaddq_s32;
        sub_halves = vsubq_s32;
        max_halves = vmaxq_s32;
        times_signs = vmulq_s32;
        even_groups = vzip1q_u64;
        odd_groups = vzip2q_u64;
        groups_equal = vceqq_u64;
    }

    #[inline(always)]
    fn clears(self, mask: uint8x16_t, bits: uint8x16_t) -> uint8x16_t {
        self.neon.vbicq_u8(bits, mask)
    }

    #[inline(always)]
    fn dot_pairs(self, unsigned: uint8x16_t, signed: uint8x16_t) -> uint8x16_t {
        let neon = self.neon;
        let first_unsigned = neon.vandq_s16(cast(unsigned), cast([0xff_i16; 8]));
        let second_unsigned: int16x8_t = cast(neon.vshrq_n_u16::<8>(cast(unsigned)));
        let first_signed = neon.vshrq_n_s16::<8>(neon.vshlq_n_s16::<8>(cast(signed)));
        let second_signed = neon.vshrq_n_s16::<8>(cast(signed));
        let first = neon.vmulq_s16(first_unsigned, first_signed);
        let second = neon.vmulq_s16(second_unsigned, second_signed);
        cast(neon.vqaddq_s16(first, second))
    }

    #[inline(always)]
    fn dot_word_pairs(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let neon = self.neon;
        let low = neon.vmull_s16(neon.vget_low_s16(cast(a)), neon.vget_low_s16(cast(b)));
        let high = neon.vmull_high_s16(cast(a), cast(b));
        cast(neon.vpaddq_s32(low, high))
    }

    #[inline(always)]
    fn select(self, mask: uint8x16_t, if_set: uint8x16_t, if_clear: uint8x16_t) -> uint8x16_t {
        self.neon.vbslq_u8(mask, if_set, if_clear)
    }

    #[inline(always)]
    fn group_sums(self, bits: uint8x16_t) -> uint8x16_t {
        let in_words = self.neon.vpaddlq_u8(bits);
        let in_halves = self.neon.vpaddlq_u16(in_words);
        cast(self.neon.vpaddlq_u32(in_halves))
    }

    #[inline(always)]
    fn second_halves(self, bits: uint8x16_t) -> uint8x16_t {
        cast(self.neon.vshrq_n_u64::<32>(cast(bits)))
    }

    #[inline(always)]
    fn second_words(self, bits: uint8x16_t) -> uint8x16_t {
        cast(self.neon.vshrq_n_u32::<16>(cast(bits)))
    }

    #[inline(always)]
    fn shift_halves_up<const BITS: i32>(self, bits: uint8x16_t) -> uint8x16_t {
        cast(self.neon.vshlq_n_s32::<BITS>(cast(bits)))
    }

    #[inline(always)]
    fn max_first_half(self, bits: uint8x16_t) -> i32 {
        let [first, _, second, _] = cast::<int32x4_t, [i32; 4]>(cast(bits));
        first.max(second)
    }
}
