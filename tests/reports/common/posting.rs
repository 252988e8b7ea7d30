//! What the logic and product tests of `posting` share.

/// All the words of an SVG, with its lines joined.
pub fn words(svg: &str) -> String {
    let texts = svg
        .split("</text>")
        .filter_map(|part| part.rsplit('>').next());
    texts.collect::<Vec<_>>().join(" ")
}
