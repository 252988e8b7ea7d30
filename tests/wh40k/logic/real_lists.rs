//! Real tournament lists, which are not ours to ship.

use crate::support::reference;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data;

#[test]
#[ignore = "needs the real data"]
fn tournament_lists_are_whole_and_clean() {
    let folders = ["data/bsdata-11e", "data/datacards-11e"].map(reference);
    let library = data::read_libraries(&folders, &Work::default()).unwrap();
    let paths = files::find_files(&reference("data/field"), &["txt"]).unwrap();
    let (mut whole, mut clean) = (0, 0);
    for path in &paths {
        let text = std::fs::read_to_string(path).unwrap();
        let roster = data::read_pasted(&text, Some(&library)).unwrap();
        let warnings = roster.report("").warnings;
        let adds_up = !warnings.iter().any(|line| line.contains("add up to"));
        whole += usize::from(adds_up && roster.army.without_stats().count() == 0);
        clean += usize::from(warnings.is_empty());

        let units = &roster.army.units;
        let leaders = units.iter().filter(|entry| entry.leading.is_some()).count();
        let stated = ["as: Leader", "as: Support"].map(|role| text.matches(role).count());
        assert!(leaders >= stated.iter().sum(), "{path:?} has lost a leader");
        let has_warlord = units.iter().any(|entry| entry.warlord);
        assert!(
            has_warlord || !text.contains("• Warlord"),
            "{path:?} has lost its Warlord"
        );
        assert!(
            !roster.army.detachments.is_empty(),
            "{path:?} has lost its detachments"
        );
    }
    println!("{} lists: {whole} whole, {clean} clean", paths.len());
    assert!(100 * whole >= 98 * paths.len() && 100 * clean >= 88 * paths.len());
}
