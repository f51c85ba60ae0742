//! Plain and prepared keys are one type with one set of methods; this parameter tells them apart.

use crate::ops::Zero;

/// [`Plain`] or [`Prepared`].
pub trait Form: sealed::Storage {}

/// A key that holds only its bytes.
#[derive(Clone, Copy, Debug)]
pub enum Plain {}

/// A key that also holds what every operation would otherwise compute again.
#[derive(Clone, Copy, Debug)]
pub enum Prepared {}

impl Form for Plain {}
impl Form for Prepared {}

mod sealed {
    use super::{Plain, Prepared, Zero};

    pub trait Storage: 'static {
        type Cache<T: Zero>: Zero;

        fn get<T: Zero>(cache: &Self::Cache<T>) -> Option<&T>;
    }

    impl Storage for Plain {
        type Cache<T: Zero> = ();

        fn get<T: Zero>((): &()) -> Option<&T> {
            None
        }
    }

    impl Storage for Prepared {
        type Cache<T: Zero> = T;

        fn get<T: Zero>(cache: &T) -> Option<&T> {
            Some(cache)
        }
    }
}
