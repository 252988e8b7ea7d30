//! The editions of the game.

/// Whose core rules apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    /// 11th edition.
    #[default]
    Eleventh,
    /// 10th edition.
    Tenth,
}
