//! The help and the manual tell the truth.

use crate::cli::common::manual::pages;

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                path.clone()
            } else {
                path.with_file_name(name)
            };
            assert!(target.exists(), "{path:?}: {link}");
            let text = std::fs::read_to_string(target)
                .unwrap_or_default()
                .to_lowercase();
            let mut headings = text
                .lines()
                .filter(|line| line.starts_with('#'))
                .map(|line| line.trim_matches(['#', ' ']).replace(' ', "-"));
            assert!(
                anchor.is_empty() || headings.any(|heading| heading == anchor),
                "{path:?}: {link}"
            );
        }
    }
}
