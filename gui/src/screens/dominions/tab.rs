//! The tabs of the form for a whole army.

/// The part of the form in view.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Spells,
    Enemy,
    OwnArmy,
    Battle,
}
