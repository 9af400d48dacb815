//! Choosing the kernel for a processor and an evaluation.

use super::evaluation::PitWeight;
use super::kernel::KernelTask;
use super::scalar::Scalar;
use super::score::Lookahead;
use super::vector;
use crate::game::Rules;

/// Holds the search to 128-bit vectors if it is `128`, and to none if it is anything else.
const PORTABLE_VARIABLE: &str = "KALAH_LAB_PORTABLE";

/// What a search runs on. Each gives the same scores.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Sse4(pulp::x86::V2),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Scalar,
}

impl Instructions {
    /// Those that this processor has, the widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V2::try_new().map(Self::Sse4),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            Some(Self::Scalar),
        ];
        all.into_iter().flatten()
    }

    /// The widest that the processor has and the environment allows.
    pub fn chosen() -> Self {
        let most_bits = match std::env::var_os(PORTABLE_VARIABLE) {
            None => u32::MAX,
            Some(value) if value == "128" => 128,
            Some(_) => 0,
        };
        let allowed = Self::available().find(|it| it.vector_bits() <= most_bits);
        allowed.unwrap_or(Self::Scalar)
    }

    fn vector_bits(self) -> u32 {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 256,
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(_) => 128,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 128,
            Self::Scalar => 0,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(_) => "SSE4",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
            Self::Scalar => "scalar",
        }
    }

    #[inline(always)]
    pub fn run<T: KernelTask>(self, lookahead: &Lookahead, rules: Rules, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => vector::run(cpu, lookahead, rules, task),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(cpu) => vector::run(cpu, lookahead, rules, task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(cpu) => vector::run(cpu, lookahead, rules, task),
            Self::Scalar => run_scalar(lookahead, rules, task),
        }
    }
}

/// Compiles `work` for each kind of vector, and picks one at run time. Given as an `FnMut`, a
/// closure may be left out of line, and so on the narrowest kind.
#[inline(always)]
pub fn on_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(never)]
fn run_scalar<T: KernelTask>(lookahead: &Lookahead, rules: Rules, task: T) -> T::Output {
    match &lookahead.terms {
        Some(terms) => task.run(&Scalar { leaf: terms, rules }),
        None => {
            let leaf = PitWeight(lookahead.pit_weight);
            task.run(&Scalar { leaf, rules })
        }
    }
}
