//! The named shares that army rules refer to.

/// A number that rules refer to by name, and that the user can set.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// Its name in files.
    pub key: &'static str,
    /// Its name on screen.
    pub title: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Its usual value.
    pub usual: f64,
    /// Its highest value.
    pub most: f64,
}

/// Every named share.
pub const SHARES: &[Share] = &[
    Share {
        key: "coverage",
        title: "Aura coverage",
        help: "How often a unit is within an aura: Synapse, Battleline or a Space Wolves character.",
        usual: 0.75,
        most: 1.0,
    },
    Share {
        key: "objective",
        title: "On an objective",
        help: "How often an attack involves an objective. Leagues of Votann, Drukhari.",
        usual: 0.5,
        most: 1.0,
    },
    Share {
        key: "riled-up",
        title: "Riled up",
        help: "How often an Ork unit is riled up without a boss. War Cry alone is one round in five.",
        usual: 0.2,
        most: 1.0,
    },
    Share {
        key: "tokens",
        title: "Pain tokens",
        help: "Drukhari tokens to spend in each round, before a Haemonculus or Cronos adds any.",
        usual: 2.0,
        most: 10.0,
    },
    Share {
        key: "afflicted",
        title: "Afflicted at range",
        help: "How often the target of Death Guard shooting is Afflicted.",
        usual: 0.4,
        most: 1.0,
    },
    Share {
        key: "rattlejoint",
        title: "Rattlejoint Ague",
        help: "The weight of this Plague among the three.",
        usual: 1.0,
        most: 1.0,
    },
    Share {
        key: "blight",
        title: "Skullsquirm Blight",
        help: "The weight of this Plague among the three.",
        usual: 0.0,
        most: 1.0,
    },
    Share {
        key: "soulrot",
        title: "Scabrous Soulrot",
        help: "The weight of this Plague among the three.",
        usual: 0.0,
        most: 1.0,
    },
    Share {
        key: "protector",
        title: "Protector",
        help: "The share of rounds in the Protector imperative. The rest are in Conqueror.",
        usual: 0.5,
        most: 1.0,
    },
    Share {
        key: "hostile",
        title: "Hostile footing",
        help: "The share of rounds in Hostile Acquisition. The rest are in Fortify Takeover.",
        usual: 0.4,
        most: 1.0,
    },
    Share {
        key: "resurgence",
        title: "Resurgence points",
        help: "6 in an Incursion, 10 in a Strike Force and 14 in an Onslaught.",
        usual: 10.0,
        most: 20.0,
    },
    Share {
        key: "second-life",
        title: "Second life",
        help: "The share of its value that a returned unit has time to give again.",
        usual: 0.4,
        most: 1.0,
    },
    Share {
        key: "marked",
        title: "Oath target",
        help: "The share of a unit's Kill aimed at the Oath of Moment target, for chapters on the Army rule dial.",
        usual: 0.35,
        most: 1.0,
    },
    Share {
        key: "guided",
        title: "Guided",
        help: "The share of T'au shooting that has a spotter.",
        usual: 0.6,
        most: 1.0,
    },
    Share {
        key: "miracles",
        title: "Miracle dice",
        help: "The high Miracle dice that there are to spend in each round.",
        usual: 1.0,
        most: 10.0,
    },
    Share {
        key: "teleports",
        title: "Teleports",
        help: "The Grey Knights units that can leave the table in each round.",
        usual: 3.0,
        most: 10.0,
    },
    Share {
        key: "focus",
        title: "Focus tokens",
        help: "The Battle Focus tokens that go to speed in each round.",
        usual: 2.0,
        most: 10.0,
    },
    Share {
        key: "valour",
        title: "Martial valour",
        help: "The share of battles in which Imperial Knights swear to re-rolls. In the rest they swear to speed.",
        usual: 1.0,
        most: 1.0,
    },
    Share {
        key: "shocked",
        title: "Shocked targets",
        help: "How often the target of a Chaos Knight is battle-shocked.",
        usual: 0.15,
        most: 1.0,
    },
];
