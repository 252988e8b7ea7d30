//! What outlasts the window: unsaved work, the screen in view and the settings.

pub(super) mod backup;
pub(super) mod bookmark;
pub(super) mod settings;
