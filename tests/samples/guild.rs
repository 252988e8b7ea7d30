//! An invented army, with one datasheet for each way in which real catalogues are built.

use super::nodes::{Node, blade, gear, group, gun, model};
use crate::support::Folder;
use serde_json::json;
use std::sync::LazyLock;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data::{self, Library};

pub static GUILD: LazyLock<Library> =
    LazyLock::new(|| data::read_library(&folder().path("data"), &Work::default()).unwrap());

/// A scratch folder with the catalogues in `data`.
pub fn folder() -> Folder {
    let folder = Folder::with("data/system.gst", super::SYSTEM);
    let army = json!({
        "id": "guild", "name": "Sample - Lantern Guild", "gameSystemId": "sys",
        "catalogueLinks": [{ "targetId": "library", "importRootEntries": true }],
        "categoryEntries": [{ "id": "psyker", "name": "Psyker" }, { "id": "ember", "name": "Ember" }],
        "selectionEntries": [sentinels(), skimmers(), duellists(), gunners(), seer(), strider(), colossus(), brute(), preacher(), dancers(), scouts(), bannerman()],
    });
    let library = json!({
        "id": "library", "name": "Sample - Guild Library", "gameSystemId": "sys", "library": true,
        "selectionEntries": [wagon()],
    });
    folder.write("data/guild.json", json!({ "catalogue": army }).to_string());
    folder.write(
        "data/library.json",
        json!({ "catalogue": library }).to_string(),
    );
    folder
}

fn unit(name: &str, points: u32) -> Node {
    Node::new(name, "unit")
        .costs(points)
        .is("Faction: Lantern Guild")
}

fn lone(name: &str, points: u32, wounds: &str) -> Node {
    unit(name, points)
        .set("type", "model")
        .stats(name, "3+", wounds)
}

/// Models that are entries of their own for each loadout.
fn sentinels() -> Node {
    let shield =
        gear("Tower shield").says("Tower shield", "The bearer has a 4+ invulnerable save.");
    let standard = gear("Herald's standard").says("Herald's standard", "It looks fine.");
    let troopers = [
        model("Sentinel")
            .carries(gun("Arc rifle"))
            .carries(blade("Knife")),
        model("Sentinel w/ flare gun")
            .limits(0, 2)
            .carries(gun("Flare gun"))
            .carries(blade("Knife")),
        model("Sentinel w/ shield")
            .limits(0, 2)
            .carries(shield)
            .carries(blade("Knife")),
        model("Sentinel with Herald's standard")
            .limits(0, 1)
            .carries(standard)
            .carries(gun("Arc rifle"))
            .carries(blade("Knife")),
    ];
    let leader = model("Sentinel Guard Captain")
        .carries(blade("Chirugeon's hook"))
        .has(group(
            "Sidearm",
            1,
            1,
            &[gun("Arc rifle"), gun("Sparkler launcha")],
        ));
    let icon = gear("Icon of Dawn")
        .limits(0, 1)
        .says("Icon of Dawn", "It shines.");
    unit("Sentinels", 100)
        .costs_from(6, 200)
        .is("Infantry")
        .stats("Sentinel", "3+", "2")
        .carries(leader)
        .has(icon)
        .has(group("4-9 Sentinels", 4, 9, &troopers))
}

/// Like models with options of their own, which change their stats.
fn skimmers() -> Node {
    let more_wounds = json!({ "type": "increment", "field": "W", "value": 1, "scope": "model", "affects": "self.entries.profiles.Unit" });
    let drones = [
        gear("Spark Drone")
            .limits(0, 1)
            .carries(gun("Twin sparker")),
        gear("Ward Drone").limits(0, 1).modifies(more_wounds),
    ];
    let suit = |name| {
        model(name)
            .stats(name, "3+", "4")
            .carries(blade("Fists"))
            .has(group("Drones", 0, 2, &drones))
            .has(group("Weapons", 2, 2, &[gun("Burst lamp"), gun("Torch")]))
    };
    unit("Skimmer Suits", 110)
        .carries(suit("Skimmer Elder"))
        .has(suit("Skimmer Pilot").limits(2, 2))
}

/// Options that are bundles.
fn duellists() -> Node {
    let pair = gear("2 Flint Pistols").has(gun("Flint pistol").limits(2, 2));
    let mixed = gear("Flint Pistol and Sun Pistol")
        .carries(gun("Flint pistol"))
        .carries(gun("Sun pistol"));
    let leader = model("Duellist Prime").has(group("Pistols", 1, 1, &[pair.clone(), mixed]));
    unit("Duellists", 80)
        .stats("Duellist", "4+", "1")
        .carries(leader)
        .has(model("Duellist").limits(4, 4).carries(pair))
}

/// A unit that grows by a model which it starts without.
fn gunners() -> Node {
    let heavy = model("Heavy Gunner").limits(0, 2).has(group(
        "Gun",
        1,
        1,
        &[gun("Long lamp"), gun("Wide lamp")],
    ));
    let crew = group(
        "Crew",
        2,
        4,
        &[heavy, model("Loader").carries(gun("Arc rifle"))],
    );
    unit("Gunners", 60)
        .costs_from(3, 90)
        .stats("Gunner", "4+", "1")
        .has(crew)
}

/// An option that gives a weapon of another name, and a keyword to the unit above it.
fn seer() -> Node {
    let gifts = gear("Second sight").shoots("Mind wave").modifies(
        json!({ "type": "add", "field": "category", "value": "psyker", "scope": "root-entry" }),
    );
    let enhancements = group(
        "Enhancements",
        0,
        1,
        &[gear("Bright Crown").costs(15).set("hidden", true)],
    );
    lone("Seer", 55, "4")
        .is("Character")
        .says("Leader", "Joins: Sentinels")
        .carries(gun("Flint pistol"))
        .has(group("Gift", 1, 1, &[gear("Charm"), gifts]))
        .has(enhancements)
}

/// Modes with no mark, and a modifier that joins with nothing.
fn strider() -> Node {
    let more_shots = json!({ "type": "append", "field": "A", "value": "+1", "join": "", "affects": "profiles.Ranged Weapons" });
    let more_strength = json!({ "type": "append", "field": "S", "value": "0", "join": "", "affects": "profiles.Ranged Weapons" });
    let beam = gear("Beam").shoots("Beam - narrow").shoots("Beam - wide");
    let spear = gun("Heat spear")
        .modifies(more_shots)
        .modifies(more_strength);
    lone("Strider", 140, "12")
        .carries(beam)
        .carries(spear)
        .carries(blade("Cleaver"))
        .has(group("Top gun", 1, 1, &[gun("Stubby"), gun("Melter")]))
}

/// A pilot who starts off the table.
fn colossus() -> Node {
    let rule = "When the Colossus is destroyed, set this model up as if it had to disembark.";
    let pilot = model("Old Pilot")
        .stats("Old Pilot", "4+", "3")
        .says("Bailing out", rule)
        .carries(gun("Flint pistol"));
    unit("Colossus", 400)
        .carries(
            model("Colossus")
                .stats("Colossus", "3+", "26")
                .carries(blade("Great fist")),
        )
        .carries(pilot)
}

/// Minimums that only suggest a default.
fn brute() -> Node {
    let suggested = |option: Node| {
        option
            .limits(2, 4)
            .modifies(json!({ "type": "set", "field": "min", "value": 0 }))
    };
    let arms = group(
        "Arms",
        4,
        4,
        &[suggested(blade("Claw")), suggested(gun("Stubby"))],
    );
    lone("Brute", 120, "8").carries(blade("Feet")).has(arms)
}

/// Profiles that are on the unit, and are named unlike their models.
fn preacher() -> Node {
    let unit = unit("Preacher Ximenes", 110)
        .stats("Ximenes", "3+", "4")
        .stats("Preaching Servant", "4+", "1");
    unit.carries(model("Preacher Ximenes").carries(blade("Staff")))
        .has(
            model("Preaching Servant")
                .limits(3, 3)
                .carries(blade("Knife")),
        )
}

fn dancers() -> Node {
    let saves = "This unit has a 5+ invulnerable save against ranged attacks, and a 4+ invulnerable save against melee attacks.";
    let veil = gear("Veil").limits(0, 1).says(
        "Veil",
        "The bearer’s unit has a 6+ invulnerable save and the Feel No Pain 6+ ability.",
    );
    let lead = model("Lead Dancer").carries(blade("Ribbon")).has(veil);
    unit("Dancers", 95)
        .stats("Dancer", "4+", "1")
        .says("Nimble", saves)
        .carries(lead)
        .has(model("Dancer").limits(4, 4).carries(blade("Ribbon")))
}

/// Ways to make the unit up, the larger first, and no default.
fn scouts() -> Node {
    let of = |count| {
        gear(&format!("{count} Models"))
            .has(model("Scout").limits(count, count).carries(blade("Knife")))
    };
    let sizes = group("Size", 1, 1, &[of(12), of(6)]).set("defaultSelectionEntryId", "none");
    unit("Scouts", 70)
        .costs_from(7, 140)
        .stats("Scout", "5+", "1")
        .has(sizes)
}

fn bannerman() -> Node {
    let text = "This model has a 5+ invulnerable save. This invulnerable save becomes 4+ against melee attacks.";
    unit("Bannerman", 40)
        .set("type", "model")
        .stats("Bannerman", "", "3")
        .says("Invulnerable Save", text)
        .carries(blade("Pole"))
}

/// It is in the army's library, and has an option that only a detachment brings out.
fn wagon() -> Node {
    let no_detachment = json!({ "type": "lessThan", "value": 1, "field": "selections", "scope": "roster", "childId": "zealots" });
    let marks = group("Mark of Light", 0, 1, &[gear("Ember").is("Ember")]).modifies(
        json!({ "type": "set", "field": "hidden", "value": true, "conditions": [no_detachment] }),
    );
    lone("Wagon", 75, "10").carries(blade("Wheels")).has(marks)
}
