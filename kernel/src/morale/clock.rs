//! Pulses and rounds.

/// The length of every curve: rounds 0 to 100, after which the spells end.
pub const ROUNDS: usize = 101;

const TICKS_PER_PULSE: u32 = 320;
const TICKS_PER_ROUND: u32 = 7500;

/// Pulses are numbered from 1.
pub(super) const LAST_PULSE: u32 = first_pulse(ROUNDS as u32) - 1;

pub(super) const fn round_of(pulse: u32) -> u32 {
    pulse * TICKS_PER_PULSE / TICKS_PER_ROUND
}

/// The pulse that comes before a round's upkeep. Round 0 has no upkeep, and gives 0.
pub(super) const fn first_pulse(round: u32) -> u32 {
    (round * TICKS_PER_ROUND).div_ceil(TICKS_PER_PULSE)
}

/// The pulses from one upkeep to the next: 23 or 24. The last of them belongs to the next round.
pub(super) const fn pulses_after_upkeep(round: u32) -> u32 {
    first_pulse(round + 1) - first_pulse(round)
}
