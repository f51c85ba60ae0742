//! The sponge of FIPS 202, section 4, for one message.

use pqseal_cpu::Backend;

use crate::kernels::permute;
use crate::passenger::Passenger;
use crate::state::{copy_from, pad, xor_into};
use crate::{RATE_128, RATE_256};

/// SHAKE128, absorbing.
pub type Shake128 = Shake<RATE_128>;
/// SHAKE256, absorbing.
pub type Shake256 = Shake<RATE_256>;

/// A SHAKE that is taking input.
#[derive(Clone)]
pub struct Shake<const RATE: usize> {
    state: [u64; 25],
    /// The bytes of this block that are used, below `RATE` while absorbing.
    used: usize,
    backend: Backend,
}

/// A SHAKE that is giving output.
#[derive(Clone)]
pub struct Reader<const RATE: usize>(Shake<RATE>);

impl<const RATE: usize> Shake<RATE> {
    /// Starts with no input.
    #[inline]
    pub fn new(backend: Backend) -> Self {
        const { assert!(RATE == RATE_128 || RATE == RATE_256) };
        Self {
            state: [0; 25],
            used: 0,
            backend,
        }
    }

    #[inline]
    fn permute(&mut self) {
        permute(self.backend, &mut self.state);
    }

    /// Hashes the concatenation of `parts` into `out`.
    pub fn hash(backend: Backend, parts: &[&[u8]], out: &mut [u8]) {
        let mut shake = Self::new(backend);
        parts.iter().for_each(|part| shake.absorb(part));
        shake.end_input();
        shake.squeeze(out);
    }

    /// Takes more input.
    pub fn absorb(&mut self, mut input: &[u8]) {
        while !input.is_empty() {
            let (now, later) = input.split_at(input.len().min(RATE - self.used));
            xor_into(&mut self.state, self.used, now);
            (self.used, input) = (self.used + now.len(), later);
            if self.used == RATE {
                self.permute();
                self.used = 0;
            }
        }
    }

    /// Ends the input.
    #[inline]
    pub fn finish(mut self) -> Reader<RATE> {
        self.end_input();
        Reader(self)
    }

    // These work in place, since each move of a state takes its size in stack.

    /// Ends the input, and returns what reads the output. The state is then spent.
    #[doc(hidden)]
    #[inline(always)]
    pub fn finish_in_place(&mut self) -> impl FnMut(&mut [u8]) {
        self.end_input();
        |out| self.squeeze(out)
    }

    #[inline]
    pub(crate) fn end_input(&mut self) {
        pad(&mut self.state, RATE, self.used);
        self.used = RATE;
    }

    /// Passes over one block of output, from the end of the last.
    pub(crate) fn skip_block(&mut self) {
        debug_assert_eq!(self.used, RATE);
        self.permute();
    }

    pub(crate) fn squeeze(&mut self, mut out: &mut [u8]) {
        while !out.is_empty() {
            if self.used == RATE {
                self.skip_block();
                self.used = 0;
            }
            let (now, later) = out.split_at_mut(out.len().min(RATE - self.used));
            copy_from(&self.state, self.used, now);
            (self.used, out) = (self.used + now.len(), later);
        }
    }
}

impl<const RATE: usize> Reader<RATE> {
    /// Fills `out` with the next bytes.
    #[inline]
    pub fn read(&mut self, out: &mut [u8]) {
        self.0.squeeze(out);
    }
}

/// SHAKE256 of an input that becomes known from its start, and is absorbed beside streams.
pub struct SideHash {
    shake: Shake256,
    taken: usize,
}

impl SideHash {
    /// Starts with no input.
    #[inline]
    pub fn new(backend: Backend) -> Self {
        Self {
            shake: Shake::new(backend),
            taken: 0,
        }
    }

    /// Offers what it has not taken of `known`, which is a prefix of the input.
    #[inline]
    pub fn passenger<'a>(&'a mut self, known: &'a [u8]) -> Passenger<'a> {
        Passenger {
            state: &mut self.shake.state,
            blocks: known.get(self.taken..).unwrap_or_default().as_chunks().0,
            taken: &mut self.taken,
        }
    }

    /// Takes the rest of the whole `input`, and writes its hash.
    pub fn finish(&mut self, input: &[u8], out: &mut [u8]) {
        self.shake
            .absorb(input.get(self.taken..).unwrap_or_default());
        self.shake.end_input();
        self.shake.squeeze(out);
    }
}
