//! The kernels of x86-64.

mod avx2;
mod avx512;
mod sliced;

use pqseal_cpu::{Avx2, Avx512, Token};

use crate::batch::Batch;
use crate::kernels::{Kernels, Request};
use crate::lanes::squeeze_lanes;
use crate::passenger::Passenger;
use crate::portable::Scalar;
use crate::rounds;

impl Kernels for Avx2 {
    #[inline(always)]
    fn lanes(self) -> usize {
        4
    }

    /// BMI has and-not, and a rotation that keeps its operand.
    fn permute(self, state: &mut [u64; 25]) {
        self.run(
            #[inline(always)]
            || rounds::permute(Scalar::<true>, state),
        );
    }

    fn squeeze_together(self, request: &Request<'_>, out: &mut [u8]) -> usize {
        if request.nonces.len() < sliced::WORTHWHILE {
            return squeeze_lanes(self, request, out);
        }
        let batch = &mut Batch::new(request, sliced::LANES, out);
        sliced::squeeze(self, batch, None);
        batch.nonces.len()
    }

    /// From here on, four lanes at a time take as long as all sixteen.
    #[inline(always)]
    fn fewest_beside(self) -> Option<usize> {
        Some(9)
    }

    fn squeeze_beside(self, request: &Request<'_>, out: &mut [u8], mut passenger: Passenger<'_>) {
        let batch = &mut Batch::new(request, sliced::LANES, out);
        passenger.board(&batch.common, request.blocks);
        sliced::squeeze(self, batch, Some(passenger));
    }
}

impl Kernels for Avx512 {
    #[inline(always)]
    fn lanes(self) -> usize {
        8
    }

    fn permute(self, state: &mut [u64; 25]) {
        avx512::permute_one(self, state);
    }

    fn squeeze_together(self, request: &Request<'_>, out: &mut [u8]) -> usize {
        squeeze_lanes(self, request, out)
    }
}
