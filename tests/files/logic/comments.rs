//! Saving keeps a file's comments.

use crate::support::{Folder, repository};
use wargauge_workbench::files;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::origin::Origin;

const ATTACK: &str = r#"# For Saturday.
version = 1
kind = "attack"
title = """two
# lines"""
situation = [] # none yet
weapons = [
    # The small one.
    { name = "Pistol", count = 1, attacks = 1, skill = 3, strength = 4, ap = 0, damage = 1 },
    { name = "Cannon", count = 1, attacks = 2, skill = 3, strength = 9, ap = -2, damage = 3 }, # too dear
]

# Bob's unit.
[target]
Name = "Guard" # check this
models = [{ count = 5, toughness = 4, save = 3, wounds = 2 }]
# The end.
"#;

#[test]
fn a_comment_stays_with_its_key_and_its_weapon() {
    let folder = Folder::with("it.toml", ATTACK.replace('\n', "\r\n"));
    let (mut document, origin) = Origin::open(&folder.path("it.toml")).unwrap();
    let Scenario::Attack(attack) = &mut document.scenario else {
        panic!("this is no attack")
    };
    attack.weapons.reverse();
    let origin = origin.save(&document).unwrap();
    let saved = folder.read("it.toml");
    for text in [
        "# The small one.\n[[weapons]]\nname = \"Pistol\"",
        "[[weapons]] # too dear\nname = \"Cannon\"",
        "# Bob's unit.\n[target]",
        "name = \"Guard\" # check this",
        "# none yet",
    ] {
        assert!(saved.contains(text), "{text} in {saved}");
    }
    assert!(saved.starts_with("# For Saturday.\n") && saved.ends_with("# The end.\n"));
    assert_eq!(Document::open(&folder.path("it.toml")).unwrap(), document);
    origin.save(&document).unwrap();
    assert_eq!(folder.read("it.toml"), saved);
}

#[test]
fn every_fixture_is_saved_with_all_its_comments_and_its_meaning() {
    let folder = Folder::new();
    let mut comments = 0;
    for path in files::find_files(&repository().join("fixtures"), &["toml"]).unwrap() {
        let (document, origin) = Origin::open(&path).unwrap();
        Origin::save_as(&document, &folder.path("copy.toml"), Some(&origin)).unwrap();
        let copy = folder.read("copy.toml");
        assert_eq!(Document::open(&folder.path("copy.toml")).unwrap(), document);
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            comments += usize::from(line.starts_with('#'));
            assert!(
                !line.starts_with('#') || copy.contains(line),
                "{line} of {path:?}"
            );
        }
    }
    assert!(comments > 20);
}
