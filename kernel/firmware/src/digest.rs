//! The line that each fixture prints: its name, the bits of one value, and a digest of the rest.

pub fn hexadecimal(bits: u64) -> [u8; 16] {
    core::array::from_fn(|digit| b"0123456789abcdef"[(bits >> (60 - 4 * digit)) as usize % 16])
}

/// FNV-1a over whole words, with a rotation so that their high bits count too.
pub struct Digest(u64);

impl Digest {
    pub const NEW: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn add(&mut self, value: impl Into<f64>) {
        self.0 = (self.0.rotate_left(5) ^ value.into().to_bits()).wrapping_mul(0x100_0000_01b3);
    }

    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut digest = Self::NEW;
        for value in values {
            digest.add(value);
        }
        digest
    }

    pub fn print(&self, name: &str, value: f64, print: &mut dyn FnMut(&[u8])) {
        for piece in [
            name.as_bytes(),
            b" ",
            &hexadecimal(value.to_bits()),
            b" ",
            &hexadecimal(self.0),
            b"\n",
        ] {
            print(piece);
        }
    }
}
