//! The choice of field arithmetic, made once for each operation.

/// Evaluates `$body` with the field of `$prime` that goes with a [`pqseal_cpu::Backend`]: a backend
/// with vectors uses ADX if the CPU has it.
macro_rules! with_field {
    ($backend:expr, $prime:ty, |$field:ident| $body:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            pqseal_cpu::Backend::Avx2(_) | pqseal_cpu::Backend::Avx512(_)
                if let Some(adx) = pqseal_cpu::Adx::detect() =>
            {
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
pub(crate) use with_field;
