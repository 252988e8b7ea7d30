//! The options of Game Datacards' units, in lists and in the builder.

use crate::samples::ferrymen;
use crate::support::Folder;

#[test]
fn options_that_overlap_without_end_are_cut_off_and_told_of() {
    let mut cards = ferrymen::cards();
    let pilot = &mut cards["datasheets"][0];
    let tools: Vec<String> = ('a'..='t').map(|letter| format!("tool {letter}")).collect();
    let profile = &pilot["meleeWeapons"][0]["profiles"][0].clone();
    let weapon = |name: &String| {
        let mut profile = profile.clone();
        profile["name"] = name.as_str().into();
        serde_json::json!({ "profiles": [profile] })
    };
    pilot["meleeWeapons"] = tools.iter().map(weapon).collect();
    pilot["loadout"] = format!("This model is equipped with: {}.", tools.join("; ")).into();
    let swap = |index: usize| {
        let [one, other] = [index % 20, (index + 1 + index / 20) % 20].map(|own| &tools[own]);
        format!("This model's {one} and {other} can be replaced with 1 hatch cover.")
    };
    pilot["wargear"] = (0..40).map(swap).collect();
    let read = Folder::with("it.json", cards.to_string()).json(&["import", "it.json"]);
    assert!(
        read["warnings"]
            .to_string()
            .contains("Pilot has too many options")
    );
}
