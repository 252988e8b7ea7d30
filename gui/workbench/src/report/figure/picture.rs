//! Draws SVG as pixels.

use crate::base::{Outcome, Problem};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

/// A drawn image.
pub struct Picture(Pixmap);

impl Picture {
    /// Draws at a multiple of the SVG's own size. Text must be given as outlines.
    pub fn of_svg(svg: &str, scale: u16) -> Outcome<Self> {
        let tree =
            usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
                .map_err(Problem::new)?;
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(
            u32::from(scale) * size.width(),
            u32::from(scale) * size.height(),
        )
        .ok_or_else(|| Problem::new("the plot is too large"))?;
        resvg::render(
            &tree,
            Transform::from_scale(scale.into(), scale.into()),
            &mut pixels.as_mut(),
        );
        Ok(Self(pixels))
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Red, green, blue and alpha, row by row, with the colours multiplied by the alpha.
    pub fn rgba(&self) -> &[u8] {
        self.0.data()
    }

    pub(super) fn to_png(&self) -> Outcome<Vec<u8>> {
        self.0.encode_png().map_err(Problem::new)
    }
}
