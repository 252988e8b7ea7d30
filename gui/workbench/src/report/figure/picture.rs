//! Draws SVG as pixels.

use crate::base::{Outcome, Problem};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use resvg::usvg::fontdb::{Database, Weight};

/// A drawn image.
pub struct Picture(Pixmap);

impl Picture {
    /// Draws at a multiple of the SVG's own size, with the bundled font and the system's.
    pub fn of_svg(svg: &str, scale: u16) -> Outcome<Self> {
        let needs_other_fonts = !svg.chars().all(is_in_bundled_font);
        let fonts = usvg::FontdbResolver::new(move || {
            let mut database = Database::new();
            database.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
            // Looking through them takes time, so it is done only for a name in another script.
            if needs_other_fonts {
                database.load_system_fonts();
                remove_bold_faces(&mut database);
            }
            database.set_sans_serif_family("Ubuntu");
            database
        });
        let resolvers = usvg::Resolvers {
            font: &fonts,
            ..Default::default()
        };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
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

/// A missing letter is taken from the first face that has it, whatever its weight.
fn remove_bold_faces(database: &mut Database) {
    let bold = database.faces().filter(|face| face.weight > Weight::MEDIUM);
    for id in bold.map(|face| face.id).collect::<Vec<_>>() {
        database.remove_face(id);
    }
}

fn is_in_bundled_font(letter: char) -> bool {
    letter < '\u{180}' || "–—‘’“”…≤≥".contains(letter)
}
