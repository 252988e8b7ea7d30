//! The named colours of both themes, shared by the window and by exported plots.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A line's pattern, which tells it apart without colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dash {
    /// Unbroken.
    Solid,
    /// Dashes of this length.
    Dashed(f32),
    /// Dots at this spacing.
    Dotted(f32),
}

impl Dash {
    /// The pattern of the series at this index in the legend.
    pub fn of_series(index: usize) -> Self {
        [
            Self::Solid,
            Self::Dashed(11.0),
            Self::Dotted(6.0),
            Self::Dashed(5.0),
            Self::Dotted(11.0),
        ][index % 5]
    }
}

/// The colours of a theme.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// Behind results.
    pub paper: Rgb,
    /// Behind forms.
    pub panel: Rgb,
    /// Buttons and fields.
    pub control: Rgb,
    /// Grid lines and borders.
    pub grid: Rgb,
    /// Text.
    pub ink: Rgb,
    /// Secondary text.
    pub faint: Rgb,
    /// Links and the focus.
    pub accent: Rgb,
    /// Behind whatever is selected.
    pub selected: Rgb,
    /// Errors.
    pub error: Rgb,
    /// Warnings.
    pub warning: Rgb,
    series: [Rgb; 7],
}

impl Palette {
    /// Dark on light. The series are Okabe and Ito's, which stay apart for colour-blind eyes.
    pub const LIGHT: Self = Self {
        paper: [255, 255, 255],
        panel: [243, 245, 248],
        control: [224, 229, 236],
        grid: [213, 218, 225],
        ink: [12, 16, 22],
        faint: [72, 80, 92],
        accent: [0, 92, 148],
        selected: [199, 226, 246],
        error: [176, 32, 32],
        warning: [133, 77, 0],
        series: [
            [0, 114, 178],
            [230, 159, 0],
            [0, 158, 115],
            [204, 121, 167],
            [213, 94, 0],
            [86, 180, 233],
            [90, 90, 90],
        ],
    };

    /// Light on dark.
    pub const DARK: Self = Self {
        paper: [20, 23, 28],
        panel: [30, 34, 41],
        control: [50, 56, 67],
        grid: [56, 62, 73],
        ink: [234, 237, 242],
        faint: [170, 178, 190],
        accent: [134, 200, 245],
        selected: [18, 68, 104],
        error: [255, 140, 130],
        warning: [240, 190, 90],
        series: [
            [40, 144, 210],
            [230, 159, 0],
            [0, 178, 130],
            [204, 121, 167],
            [226, 104, 20],
            [140, 206, 245],
            [190, 190, 190],
        ],
    };

    /// The colour of the series at this index in the legend.
    pub fn series(&self, index: usize) -> Rgb {
        self.series[index % self.series.len()]
    }

    /// The colour of a heat map's cell, for a value from 0 to 1, and of text on it.
    pub fn heat(&self, value: f64) -> (Rgb, Rgb) {
        let fill = colorous::VIRIDIS
            .eval_continuous(value.clamp(0.0, 1.0))
            .as_array();
        (fill, if value > 0.44 { [0; 3] } else { [255; 3] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(one: Rgb, other: Rgb) -> f64 {
        let linear = |level: u8| ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
        let [a, b] = [one, other]
            .map(|[r, g, b]| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_has_enough_contrast() {
        for palette in [Palette::LIGHT, Palette::DARK] {
            for text in [
                palette.ink,
                palette.faint,
                palette.accent,
                palette.error,
                palette.warning,
            ] {
                for ground in [
                    palette.paper,
                    palette.panel,
                    palette.control,
                    palette.selected,
                ] {
                    assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
                }
            }
            for percent in 0..=100 {
                let (fill, text) = palette.heat(f64::from(percent) / 100.0);
                assert!(contrast(fill, text) >= 4.5, "heat at {percent}%");
            }
        }
    }
}
