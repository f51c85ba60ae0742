//! The choice of field arithmetic, made once for each operation.

/// Evaluates `$body` with the field of `$prime` that goes with a [`pqseal_cpu::Backend`].
macro_rules! with_field {
    ($backend:expr, $prime:ty, |$field:ident| $body:expr) => {
        match $backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            backend if let Some(adx) = backend.adx() => {
                let $field = pqseal_isogeny::Gf::<$prime, _>::new(adx);
                $body
            }
            _ => {
                let $field = pqseal_isogeny::Gf::<$prime, _>::new(pqseal_cpu::Portable);
                $body
            }
        }
    };
}
pub(super) use with_field;
