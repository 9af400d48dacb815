//! The kernel on vectors, written once for every width.
//!
//! Everything here is inlined, since the instructions are enabled only within [`Cpu::enter`].

mod counting;
mod digits;
mod kernel;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plies;
mod sowings;
mod terms;
mod weighing;
#[cfg(target_arch = "x86_64")]
mod x86;

use self::digits::Digits;
use self::kernel::VectorKernel;
use self::lanes::Cpu;
use self::terms::TermsWeighing;
use self::weighing::{FlatWeighing, HUNDREDTH};
use super::evaluation::PitWeight;
use super::kernel::KernelTask;
use super::score::Lookahead;
use crate::game::Rules;

/// Runs the task on the fastest kernel for these rules and this evaluation.
#[inline(always)]
pub fn run<T: KernelTask>(
    cpu: impl Cpu,
    lookahead: &Lookahead,
    rules: Rules,
    task: T,
) -> T::Output {
    if rules.differ_beyond_captures() {
        run_weighed::<T, true>(cpu, lookahead, rules, task)
    } else {
        run_weighed::<T, false>(cpu, lookahead, rules, task)
    }
}

#[inline(always)]
fn run_weighed<T: KernelTask, const HOUSE: bool>(
    cpu: impl Cpu,
    lookahead: &Lookahead,
    rules: Rules,
    task: T,
) -> T::Output {
    let pit_weight = PitWeight(lookahead.pit_weight);
    match lookahead.terms {
        Some(terms) => cpu.enter(
            #[inline(always)]
            move || {
                let digits = Digits::new(terms);
                task.run(&VectorKernel::<_, _, HOUSE>::new(
                    cpu,
                    TermsWeighing { cpu, digits },
                    rules,
                ))
            },
        ),
        None if lookahead.pit_weight % HUNDREDTH == 0 => cpu.enter(
            #[inline(always)]
            move || {
                let weighing = FlatWeighing::<_, true>::new(cpu, pit_weight);
                task.run(&VectorKernel::<_, _, HOUSE>::new(cpu, weighing, rules))
            },
        ),
        None => cpu.enter(
            #[inline(always)]
            move || {
                let weighing = FlatWeighing::<_, false>::new(cpu, pit_weight);
                task.run(&VectorKernel::<_, _, HOUSE>::new(cpu, weighing, rules))
            },
        ),
    }
}
