//! Shapes text with the bundled font, and with the system's for the letters that it lacks.

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    BaseDirection, FontContext, FontFamilyName, GenericFamily, GlyphRun, Layout, LayoutContext,
    OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// The size of a label, and the size at which all text is shaped.
pub(super) const TEXT_SIZE: f32 = 12.5;
/// Not "Ubuntu", so that it is never mixed up with an installed copy.
const BUNDLED: &str = "Wargauge";
const MOST_REMEMBERED: usize = 4096;

thread_local! {
    static FONTS: RefCell<Fonts> = RefCell::new(Fonts::new());
}

/// Reads a text's layout, in lines no wider than `room`, or on one line if there is no limit.
pub(super) fn with_layout<T>(
    text: &str,
    room: Option<f32>,
    read: impl FnOnce(&Layout<()>) -> T,
) -> T {
    FONTS.with_borrow_mut(|fonts| {
        let layout = fonts.layout(text);
        // `max` also turns a NaN, on which Parley panics, into 0.
        layout.break_all_lines(room.map(|room| room.max(0.0)));
        read(layout)
    })
}

/// The stretches of a layout that each have one font and one direction.
pub(super) fn runs(layout: &Layout<()>) -> impl Iterator<Item = GlyphRun<'_, ()>> {
    let items = layout.lines().flat_map(|line| line.items());
    items.filter_map(|item| match item {
        PositionedLayoutItem::GlyphRun(run) => Some(run),
        PositionedLayoutItem::InlineBox(_) => None,
    })
}

/// Whether a font was found for every letter.
pub(super) fn has_every_letter(layout: &Layout<()>) -> bool {
    // Glyph 0 is the box that stands for a missing letter.
    runs(layout).all(|run| run.glyphs().all(|glyph| glyph.id != 0))
}

struct Fonts {
    context: FontContext,
    scratch: LayoutContext<()>,
    /// The window lays its charts out in every frame, and shaping is the slow part.
    remembered: HashMap<String, Layout<()>>,
}

impl Fonts {
    fn new() -> Self {
        let mut collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });
        let naming = FontInfoOverride {
            family_name: Some(BUNDLED),
            ..FontInfoOverride::default()
        };
        let font = Blob::new(Arc::new(epaint_default_fonts::UBUNTU_LIGHT));
        collection.register_fonts(font, Some(naming));
        Self {
            context: FontContext {
                collection,
                source_cache: SourceCache::default(),
            },
            scratch: LayoutContext::new(),
            remembered: HashMap::new(),
        }
    }

    fn layout(&mut self, text: &str) -> &mut Layout<()> {
        if self.remembered.len() > MOST_REMEMBERED {
            self.remembered.clear();
        }
        let (text, layout) = match self.remembered.remove_entry(text) {
            Some(known) => known,
            None => (text.to_owned(), self.shape_with_fallback(text)),
        };
        self.remembered.entry(text).or_insert(layout)
    }

    /// Looking through the system's fonts takes time, so it is done only when it must be.
    fn shape_with_fallback(&mut self, text: &str) -> Layout<()> {
        let mut layout = self.shape(text, &[]);
        if !has_every_letter(&layout) {
            self.context.collection.load_system_fonts();
            layout = self.shape(text, &[]);
        }
        // The system names a font for each script, but none for symbols such as arrows.
        if !has_every_letter(&layout) {
            let names = self.context.collection.family_names();
            let mut families: Vec<String> = names.map(str::to_owned).collect();
            families.sort_by_cached_key(|name| (!name.contains("Sans"), name.clone()));
            layout = self.shape(text, &families);
        }
        layout
    }

    fn shape(&mut self, text: &str, more_families: &[String]) -> Layout<()> {
        let mut families = vec![
            FontFamilyName::named(BUNDLED),
            GenericFamily::SansSerif.into(),
        ];
        families.extend(more_families.iter().map(|name| FontFamilyName::named(name)));
        let mut builder = (self.scratch).ranged_builder(&mut self.context, text, 1.0, false);
        // A sentence is English even if it starts with a Hebrew name.
        builder.set_base_direction(BaseDirection::Ltr);
        builder.push_default(families.as_slice());
        builder.push_default(StyleProperty::FontSize(TEXT_SIZE));
        builder.push_default(OverflowWrap::Anywhere);
        let mut layout = builder.build(text);
        layout.break_all_lines(None);
        layout
    }
}
