//! Short fields, formatted without `fmt` and without a branch on their length.

/// Text of up to seven bytes with its length in the eighth: one store, whatever the length.
#[derive(Clone, Copy)]
pub struct ShortField(pub [u8; 8]);

impl ShortField {
    pub const fn new(text: &[u8]) -> Self {
        let mut bytes = [0; 8];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        bytes[7] = text.len() as u8;
        Self(bytes)
    }

    /// A number of up to seven digits.
    #[inline(always)]
    pub fn number(number: usize) -> Self {
        let spelt = || Self::new(itoa::Buffer::new().format(number).as_bytes());
        NUMBERS.get(number).copied().unwrap_or_else(spelt)
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.0[7].into()
    }
}

static NUMBERS: [ShortField; 256] = {
    let mut words = [ShortField([0; 8]); 256];
    let mut number = 0;
    while number < 256 {
        let digits = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
        ];
        words[number] = ShortField::new(
            digits
                .split_at((number < 100) as usize + (number < 10) as usize)
                .1,
        );
        number += 1;
    }
    words
};
