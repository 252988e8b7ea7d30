//! Lays charts out as plain shapes, for SVG and PNG files and for the window to paint.

mod bars;
mod battle_map;
mod canvas;
mod export;
mod field;
mod fonts;
mod heat_map;
mod layout;
mod page;
mod palette;
mod picture;
mod plane;
mod rows;
mod svg;
mod text;

pub use canvas::{Anchor, Shape};
pub use export::{Look, export, picture, svg};
pub use layout::{least_height, most_height, shapes};
pub use palette::{Dash, Palette, Rgb};
pub use picture::Picture;
pub use plane::{column_layout, tick_step};
