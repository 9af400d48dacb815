//! A vector of any width, with readable names for the few instructions that the search uses.
//!
//! It is seen as groups, each of eight bytes, four words or two halves. Two groups make a block.
//! Operators and comparisons work on bytes, and a comparison gives -1 where it holds.

use std::ops::{Add, BitAnd, BitOr, Sub};

use pulp::bytemuck::{self, Pod};

/// The groups in the widest vector.
pub const MOST_GROUPS: usize = 4;

/// A kind of processor. A value is the proof that this one has its instructions.
pub trait Cpu: Copy {
    type Bits: Pod;
    const GROUPS: usize = size_of::<Self::Bits>() / size_of::<u64>();

    /// Runs `work` with the instructions enabled. They are so only in what is inlined into it.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    // The rest are the methods of `Lanes`, which says what they do.
    fn equals(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn above(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn add(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn sub(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn bitand(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn bitor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn clears(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn min_unsigned(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn saturating_sub(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn pick(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn interleave_low(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn interleave_high(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn dot_pairs(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn add_words(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn sub_words(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn max_words(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn interleave_low_words(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn interleave_high_words(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn dot_word_pairs(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn add_halves(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn sub_halves(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn max_halves(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn times_signs(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn even_groups(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn odd_groups(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn groups_equal(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn select(self, mask: Self::Bits, if_set: Self::Bits, if_clear: Self::Bits) -> Self::Bits;
    fn group_sums(self, bits: Self::Bits) -> Self::Bits;
    fn second_halves(self, bits: Self::Bits) -> Self::Bits;
    fn second_words(self, bits: Self::Bits) -> Self::Bits;
    fn shift_halves_up<const BITS: i32>(self, bits: Self::Bits) -> Self::Bits;
    fn max_first_half(self, bits: Self::Bits) -> i32;

    /// The first of `groups`.
    #[inline(always)]
    fn load(self, groups: &[u64]) -> Lanes<Self> {
        let bytes = bytemuck::cast_slice(&groups[..Self::GROUPS]);
        Lanes {
            cpu: self,
            bits: bytemuck::pod_read_unaligned(bytes),
        }
    }

    #[inline(always)]
    fn groups(self, group: u64) -> Lanes<Self> {
        self.load(&[group; MOST_GROUPS])
    }

    #[inline(always)]
    fn halves(self, half: i32) -> Lanes<Self> {
        self.load(&bytemuck::cast::<_, [u64; MOST_GROUPS]>(
            [half; 2 * MOST_GROUPS],
        ))
    }

    #[inline(always)]
    fn words(self, word: i16) -> Lanes<Self> {
        self.load(&bytemuck::cast::<_, [u64; MOST_GROUPS]>(
            [word; 4 * MOST_GROUPS],
        ))
    }

    #[inline(always)]
    fn bytes(self, byte: u8) -> Lanes<Self> {
        self.load(&bytemuck::cast::<_, [u64; MOST_GROUPS]>(
            [byte; 8 * MOST_GROUPS],
        ))
    }
}

#[derive(Clone, Copy)]
pub struct Lanes<C: Cpu> {
    cpu: C,
    bits: C::Bits,
}

macro_rules! binary {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            self.with_bits(self.cpu.$name(self.bits, other.bits))
        }
    )*};
}

macro_rules! unary {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self) -> Self {
            self.with_bits(self.cpu.$name(self.bits))
        }
    )*};
}

impl<C: Cpu> Lanes<C> {
    #[inline(always)]
    fn with_bits(self, bits: C::Bits) -> Self {
        Self { bits, ..self }
    }

    /// Into the first of `groups`.
    #[inline(always)]
    pub fn store(self, groups: &mut [u64]) {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut groups[..C::GROUPS]);
        bytes.copy_from_slice(bytemuck::bytes_of(&self.bits));
    }

    binary! {
        pub equals;
        /// Of signed bytes.
        pub above;
        /// `other`, but zero where this mask is set.
        clears;
        pub min_unsigned;
        pub saturating_sub;
        /// Looks up each byte of `other` in its block of this vector. A negative index gives
        /// zero, and one beyond the block gives anything.
        pub pick;
        /// The bytes of each block's first group in the two vectors, in turn.
        pub interleave_low;
        /// The same for the second group.
        pub interleave_high;
        /// Multiplies unsigned by signed bytes and adds neighbours, giving words that saturate.
        pub dot_pairs;
        pub add_words;
        pub sub_words;
        pub max_words;
        pub interleave_low_words;
        pub interleave_high_words;
        /// Multiplies signed words and adds neighbours, giving halves.
        pub dot_word_pairs;
        pub add_halves;
        pub sub_halves;
        pub max_halves;
        /// Multiplies halves by those of `other`, which are -1, 0 or 1.
        pub times_signs;
        /// In each block: this vector's first group, and then the other's.
        pub even_groups;
        /// The same for the second groups.
        pub odd_groups;
        pub groups_equal;
    }

    unary! {
        /// Each group's sum of bytes.
        pub group_sums;
        /// Each group's second half, in its first.
        pub second_halves;
        /// Each half's second word, in its first.
        pub second_words;
    }

    #[inline(always)]
    pub fn shift_halves_up<const BITS: i32>(self) -> Self {
        self.with_bits(self.cpu.shift_halves_up::<BITS>(self.bits))
    }

    /// Zero where `mask` is set.
    #[inline(always)]
    pub fn unless(self, mask: Self) -> Self {
        mask.clears(self)
    }

    /// Takes each byte from one of two vectors, with this one as the mask.
    #[inline(always)]
    pub fn select(self, if_set: Self, if_clear: Self) -> Self {
        self.with_bits(self.cpu.select(self.bits, if_set.bits, if_clear.bits))
    }

    /// The highest first half of any group.
    #[inline(always)]
    pub fn max_first_half(self) -> i32 {
        self.cpu.max_first_half(self.bits)
    }

    /// Makes indices within each group into those that [`Self::pick`] takes.
    #[inline(always)]
    pub fn within_group(self) -> Self {
        const EIGHTS: u64 = u64::from_le_bytes([8; 8]);
        self + self.cpu.load(&[0, EIGHTS, 0, EIGHTS])
    }
}

impl<C: Cpu> Add for Lanes<C> {
    type Output = Self;
    binary!(add;);
}

impl<C: Cpu> Sub for Lanes<C> {
    type Output = Self;
    binary!(sub;);
}

impl<C: Cpu> BitAnd for Lanes<C> {
    type Output = Self;
    binary!(bitand;);
}

impl<C: Cpu> BitOr for Lanes<C> {
    type Output = Self;
    binary!(bitor;);
}
