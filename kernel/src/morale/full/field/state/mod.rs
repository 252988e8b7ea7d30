//! The slots of a field's working memory.

pub(super) mod band;
pub(super) mod body;
pub(super) mod kind;
pub(super) mod life;
