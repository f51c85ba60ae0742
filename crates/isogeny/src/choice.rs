//! The field and the engine that go with a `Backend`.

/// Evaluates `$body` with the field of `$prime` on a backend.
#[doc(hidden)]
#[macro_export]
macro_rules! with_field {
    ($backend:expr, $prime:ty, |$field:ident| $body:expr) => {
        match $backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            backend if let Some(adx) = backend.adx() => {
                let $field = $crate::Gf::<$prime, _>::new(adx);
                $body
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            pqseal_cpu::Backend::Neon(token) => {
                let $field = $crate::Gf::<$prime, _>::new(token);
                $body
            }
            _without_adx => {
                let $field = $crate::Gf::<$prime, _>::new(pqseal_cpu::Portable);
                $body
            }
        }
    };
}

/// The same with the fastest engine.
#[doc(hidden)]
#[macro_export]
macro_rules! with_engine {
    ($backend:expr, $prime:ty, |$engine:ident| $body:expr) => {
        match $backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            backend if let Some($engine) = $crate::Ifma::<$prime>::on(backend) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            backend if let Some($engine) = $crate::Avx2Engine::<$prime>::on(backend) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            pqseal_cpu::Backend::Neon(token) => {
                let $engine = $crate::Scalar::<_, 24>($crate::Gf::<$prime, _>::new(token));
                $body
            }
            _without_adx => {
                let field = $crate::Gf::<$prime, _>::new(pqseal_cpu::Portable);
                let $engine = $crate::Scalar::<_, 24>(field);
                $body
            }
        }
    };
}
