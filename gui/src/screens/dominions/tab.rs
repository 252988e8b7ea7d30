//! The tabs of the Army fear form.

/// The part of the form in view.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Fear,
    Army,
    Caster,
    Rules,
}
