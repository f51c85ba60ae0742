//! The one choice that a public call makes: a backend and a memory plan.

use crate::Backend;

/// What an operation keeps, and what it computes again. Any plan runs on any backend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Keeps whatever saves time.
    Fast,
    /// Fits a microcontroller's stack.
    Small,
    /// Takes the least stack and flash.
    Tiny,
}

impl Plan {
    /// The plan of the public calls: the small one on bare metal and UEFI, or with
    /// `--cfg pqseal_low_memory`, and the tiny one with `--cfg pqseal_tiny`.
    pub const OF_BUILD: Self = match cfg!(any(
        target_os = "none",
        target_os = "uefi",
        pqseal_low_memory
    )) {
        _ if cfg!(pqseal_tiny) => Self::Tiny,
        true => Self::Small,
        false => Self::Fast,
    };
}

/// A backend and a memory plan. A public call chooses them once, and passes them down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    /// With which instructions.
    pub backend: Backend,
    #[cfg(feature = "every-plan")]
    plan: Plan,
}

impl Machine {
    /// The best backend, and the plan of the build.
    #[inline]
    pub fn best() -> Self {
        Backend::best().into()
    }

    /// What is kept. It is a constant in a user's build, which so links only one plan.
    #[inline(always)]
    pub fn plan(self) -> Plan {
        core::cfg_select! {
            feature = "every-plan" => { self.plan }
            _ => { Plan::OF_BUILD }
        }
    }

    /// For tests that hold them equal: the small and the fast plan on every backend, and the tiny
    /// one, which calls no further tuned kernel, on the first.
    #[cfg(feature = "every-plan")]
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        let plans = |backend| [Plan::Small, Plan::Fast].map(|plan| Self { backend, plan });
        let (backend, plan) = (Backend::Portable, Plan::Tiny);
        core::iter::once(Self { backend, plan }).chain(Backend::available().flat_map(plans))
    }
}

/// With the plan of the build.
impl From<Backend> for Machine {
    #[inline(always)]
    fn from(backend: Backend) -> Self {
        Self {
            backend,
            #[cfg(feature = "every-plan")]
            plan: Plan::OF_BUILD,
        }
    }
}
