//! `core::array::from_fn` and `map` as plain loops, for generic code on long numbers.
//!
//! Those of `core` instantiate six functions for each use, and copy each element through all of
//! them. In SQIsign's signer they would be a third of all functions. If a closure panics, these
//! drop no element.
#![allow(unsafe_code)]

use core::mem::{ManuallyDrop, MaybeUninit};

/// `element` of each index, from 0 upwards.
#[inline(always)]
pub fn from_fn<T, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    let (mut array, mut index) = (MaybeUninit::<[T; N]>::uninit(), 0);
    while index < N {
        let first = array.as_mut_ptr().cast::<T>();
        // SAFETY: the index is within the array.
        unsafe { first.add(index).write(element(index)) };
        index += 1;
    }
    // SAFETY: every element has been written, and this is the only read.
    unsafe { array.as_ptr().read() }
}

/// An array's `map`.
pub trait Mapped<T, const N: usize> {
    /// `image` of each element, in order.
    fn mapped<U>(self, image: impl FnMut(T) -> U) -> [U; N];

    /// The same without a copy of the array.
    fn mapped_ref<'a, U>(&'a self, image: impl FnMut(&'a T) -> U) -> [U; N]
    where
        T: 'a;
}

impl<T, const N: usize> Mapped<T, N> for [T; N] {
    #[inline(always)]
    fn mapped<U>(self, mut image: impl FnMut(T) -> U) -> [U; N] {
        let source = ManuallyDrop::new(self);
        // SAFETY: each element is moved out once, and the array is not dropped.
        from_fn(
            #[inline(always)]
            |index| image(unsafe { source.as_ptr().add(index).read() }),
        )
    }

    #[inline(always)]
    fn mapped_ref<'a, U>(&'a self, mut image: impl FnMut(&'a T) -> U) -> [U; N] {
        from_fn(|index| image(&self[index]))
    }
}

#[cfg(test)]
#[test]
fn elements_are_made_once_each_and_in_order() {
    let mut calls = 1..;
    let made: [_; 3] = from_fn(|index| (index, calls.next().unwrap()));
    assert_eq!(made, [(0, 1), (1, 2), (2, 3)]);
    assert_eq!(made.mapped(|(index, call)| index + call), [1, 3, 5]);
    assert_eq!(made.mapped_ref(|(index, call)| index * call), [0, 2, 6]);
}
