//! What surrounds the screens: the layout, the menus and the dialogs.

pub(super) mod dialog;
mod gallery;
mod help;
mod layout;
mod menus;
mod tabs;
