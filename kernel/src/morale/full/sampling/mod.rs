//! Many battles, summed up.

pub(super) mod balanced;
pub(super) mod lanes;
pub(super) mod sample;
pub(super) mod spread;
