use super::block;

/// A sequential random number generator, for scalar code.
pub struct Draws {
    seed: u64,
    name: u64,
    /// The high word of the block counter, which identifies the `Purpose`. The SIMD streams never reach these
    /// block numbers.
    family: u32,
    words: [u32; 16],
    used: u32,
}

impl Draws {
    /// Creates a generator. Each combination of `purpose` and `name` gives an independent sequence.
    pub fn new(seed: u64, purpose: Purpose, name: u64) -> Draws {
        Draws { seed, name, family: u32::MAX - purpose as u32, words: [0; 16], used: 0 }
    }
}

impl Words for Draws {
    fn word(&mut self) -> u32 {
        if self.used.is_multiple_of(16) {
            self.words = block(
                |word| word,
                self.seed,
                [self.used / 16, self.family],
                [self.name as u32, (self.name >> 32) as u32],
            );
        }
        let word = self.words[self.used as usize % 16];
        self.used = self.used.wrapping_add(1);
        word
    }
}

/// A source of random words, with methods that build other random values from them.
pub trait Words {
    fn word(&mut self) -> u32;

    #[inline]
    fn wide_word(&mut self) -> u64 {
        u64::from(self.word()) << 32 | u64::from(self.word())
    }

    /// Returns an exactly uniform random number below `bound`, which must be from 1 to `u32::MAX`.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Selects an independent random sequence for each use. Changing these numbers changes what a seed produces.
#[derive(Clone, Copy)]
pub enum Purpose {
    TrickyOrder = 0,
    TrickyCards = 1,
    Word = 2,
    WordMove = 3,
    TrickyTable = 4,
    Redeal = 5,
    Classes = 6,
}
