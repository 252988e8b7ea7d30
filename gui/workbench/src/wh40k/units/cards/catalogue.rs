//! An army's datasheets, whether built in or imported.

use super::card::UnitCard;
use crate::base::names;
use crate::files;
use crate::wh40k::units::lists::detachment::Detachment;
use crate::wh40k::units::rules::rule::Rule;
use serde::Deserialize;
use std::sync::LazyLock;

/// The faction keywords that stand for an army, each with that army's usual name.
const ALIASES: [(&str, &str); 4] = [
    ("Adeptus Astartes", "Space Marines"),
    ("Heretic Astartes", "Chaos Space Marines"),
    ("Legiones Daemonica", "Chaos Daemons"),
    ("Asuryani", "Craftworlds"),
];

/// The datasheets of one army, each at its smallest size.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Catalogue {
    /// The army's name.
    pub name: String,
    /// The edition of its stats.
    pub edition: u8,
    /// Its own datasheets.
    pub units: Vec<UnitCard>,
    /// Its detachments.
    pub detachments: Vec<Detachment>,
    /// Game Datacards' own datasheets, where BSData's are in use. A list may fit these better.
    #[serde(skip)]
    pub second_opinions: Vec<UnitCard>,
    /// Game Datacards' own enhancements, whose prices may differ.
    #[serde(skip)]
    pub second_enhancements: Vec<Rule>,
    /// The ids of the datasheets that lack a stat, or have lost wargear or abilities with a missing catalogue.
    #[serde(skip)]
    pub incomplete: Vec<String>,
    /// Whether it only serves other catalogues, and is no army itself.
    #[serde(skip)]
    pub is_library: bool,
    /// The places of the catalogues whose datasheets it can also take.
    #[serde(skip)]
    pub imports: Vec<usize>,
    /// The names of linked catalogues that are absent.
    #[serde(skip)]
    pub missing: Vec<String>,
}

impl Catalogue {
    /// Its name without the grand alliance.
    pub fn army(&self) -> &str {
        Self::army_in(&self.name)
    }

    /// `World Eaters` for `Chaos - World Eaters`.
    pub fn army_in(name: &str) -> &str {
        name.rsplit(" - ")
            .find(|part| !part.trim().eq_ignore_ascii_case("library"))
            .unwrap_or(name)
            .trim()
    }

    /// Whether two names mean the same army.
    pub fn names_agree(one: &str, other: &str) -> bool {
        Self::key_of(one) == Self::key_of(other)
    }

    /// An army's usual name, given that or its faction keyword.
    pub(crate) fn usual_name(name: &str) -> &str {
        let alias = ALIASES.iter().find(|(keyword, _)| *keyword == name);
        alias.map_or(name, |(_, usual)| usual)
    }

    /// What all the names of one army have in common.
    pub(crate) fn key_of(name: &str) -> String {
        static FOLDED: LazyLock<[[String; 2]; 4]> =
            LazyLock::new(|| ALIASES.map(|(keyword, usual)| [keyword, usual].map(names::fold)));
        let mut key = names::fold(Self::army_in(name));
        for [keyword, usual] in &*FOLDED {
            key = key.replace(keyword, usual);
        }
        key.replace("imperialagents", "agentsoftheimperium")
            .replace("craftworlds", "aeldari")
    }

    /// Whether a typed name means this army.
    pub fn is_called(&self, name: &str) -> bool {
        Self::names_agree(&self.name, name)
    }
}

macro_rules! armies {
    ($($name:literal),* $(,)?) => { [$(include_str!(concat!("../../../../data/armies/", $name, ".toml"))),*] };
}

static STARTERS: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let files = armies![
        "adeptus-mechanicus",
        "agents-of-the-imperium",
        "astra-militarum",
        "blood-angels",
        "dark-angels",
        "death-guard",
        "drukhari",
        "emperors-children",
        "genestealer-cults",
        "leagues-of-votann",
        "orks",
        "space-marines",
        "space-wolves",
        "thousand-sons",
        "tyranids",
        "world-eaters",
    ];
    files
        .map(|text| {
            files::parse(text)
                .and_then(|tree| files::from_tree(&tree))
                .expect("a test reads every starter army")
        })
        .into()
});

/// A few units of each of 16 armies, so that everything works with no download.
pub fn starter_armies() -> &'static [Catalogue] {
    &STARTERS
}
