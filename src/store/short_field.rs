//! Short fields, formatted without `fmt` and without a branch on their length.

/// What one machine word holds.
const PADDED_BYTES: usize = 8;
const LENGTH_INDEX: usize = PADDED_BYTES - 1;

/// Text of up to seven bytes with its length in the eighth: one store, whatever the length.
#[derive(Clone, Copy)]
pub struct ShortField([u8; PADDED_BYTES]);

impl ShortField {
    pub const fn new(text: &[u8]) -> Self {
        let mut bytes = [0; PADDED_BYTES];
        // A `const fn` cannot index by a range.
        let (start, _) = bytes.split_at_mut(text.len());
        start.copy_from_slice(text);
        bytes[LENGTH_INDEX] = text.len() as u8;
        Self(bytes)
    }

    /// A number of up to seven digits.
    #[inline(always)]
    pub fn number(number: usize) -> Self {
        match SMALL_NUMBERS.get(number) {
            Some(&field) => field,
            None => Self::large_number(number),
        }
    }

    #[cold]
    fn large_number(number: usize) -> Self {
        Self::new(itoa::Buffer::new().format(number).as_bytes())
    }

    /// The text, and after it bytes that the writer must overwrite or cut off.
    #[inline(always)]
    pub fn padded(&self) -> &[u8; PADDED_BYTES] {
        &self.0
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.0[LENGTH_INDEX].into()
    }
}

/// Every `u8`, so that looking one up needs no bounds check.
const SMALL_NUMBER_COUNT: usize = 256;

static SMALL_NUMBERS: [ShortField; SMALL_NUMBER_COUNT] = {
    let mut fields = [ShortField::new(b""); SMALL_NUMBER_COUNT];
    let mut number = 0;
    while number < SMALL_NUMBER_COUNT {
        fields[number] = small_number(number as u8);
        number += 1;
    }
    fields
};

const fn small_number(number: u8) -> ShortField {
    let hundreds = b'0' + number / 100;
    let tens = b'0' + number / 10 % 10;
    let ones = b'0' + number % 10;
    match number {
        0..10 => ShortField::new(&[ones]),
        10..100 => ShortField::new(&[tens, ones]),
        100.. => ShortField::new(&[hundreds, tens, ones]),
    }
}
