//! Draws a Dominions battlefield: small in the form, and large to watch.

mod camera;
mod marks;
mod scene;

pub(crate) use camera::{Camera, squares_of};
pub(crate) use marks::Mark;
pub(crate) use scene::Scene;
