//! The words and marks in which exporters and their languages differ.
//!
//! Case, accents and punctuation are no matter. The words are English, French,
//! German, Spanish and Italian. A heading that is not here is still known by its position.

use crate::base::names;

/// The longest text that is read as a list.
pub(super) const MOST_BYTES: usize = 200_000;

pub(super) const BULLETS: [char; 19] = [
    '└', '├', '─', '│', '↳', '→', '•', '◦', '-', '*', '·', '▪', '○', '●', '‣', '–', '—', '>', '.',
];

/// These bullets stand one level down, even where the indentation is lost.
pub(super) const INNER_BULLETS: [char; 3] = ['◦', '○', '‣'];

/// What stands around a heading, or is a whole line between the parts of a header.
pub(super) const HEADING_MARKS: [char; 4] = ['+', '#', '=', '&'];

/// The unit of a price, as a pattern.
pub(super) const POINTS: &str = "points?|pts?|punkte?|pkte?|puntos?|ptos?|punti|pnts?";

/// What an exporter signs its lists with.
const SIGNATURES: [&str; 11] = [
    "exportedwith",
    "createdwith",
    "generatedwith",
    "generatedby",
    "exporteavec",
    "exporteedepuis",
    "exportiertmit",
    "exportadocon",
    "exportadacon",
    "esportatocon",
    "esportatacon",
];

/// A list that has any of these is for the 11th edition.
const ELEVENTH_EDITION: [&str; 7] = [
    "detachmentpoint",
    "forcedisposition",
    "attachedunit",
    "pointsdedetachement",
    "kontingentpunkte",
    "puntosdedestacamento",
    "puntidistaccamento",
];

/// A set of names for one thing. Plurals are no matter.
pub(crate) struct Words(&'static [&'static str]);

impl Words {
    /// Whether a text is one of them.
    pub(crate) fn has(&self, text: &str) -> bool {
        let text = names::singular(text);
        self.0.iter().any(|word| names::singular(word) == text)
    }

    /// Whether any of them is in a text.
    pub(crate) fn is_in(&self, text: &str) -> bool {
        let text = names::singular(text);
        self.0
            .iter()
            .any(|word| text.contains(&names::singular(word)))
    }
}

pub(super) const HEADINGS: Words = Words(&[
    "character",
    "epic hero",
    "battleline",
    "dedicated transport",
    "other datasheet",
    "allied unit",
    "attached unit",
    "joined unit",
    "infantry",
    "vehicle",
    "monster",
    "mounted",
    "beast",
    "fortification",
    "swarm",
    "aircraft",
    "personnage",
    "ligne",
    "transport assigne",
    "autre fiche technique",
    "unite alliee",
    "unite attachee",
    "charaktermodell",
    "linientruppen",
    "angeschlossene transportfahrzeuge",
    "andere datenblatter",
    "verbundete einheiten",
    "angeschlossene einheit",
    "angeschlossene einheiten",
    "personaje",
    "linea de batalla",
    "transporte dedicado",
    "otra hoja de datos",
    "unidad aliada",
    "unidad adjunta",
    "personaggi",
    "linea di battaglia",
    "trasporti apposito",
    "altre schede tecniche",
    "unita alleate",
    "unita aggregata",
    "unita aggregate",
]);

pub(super) const CONFIGURATION: Words = Words(&["configuration", "uncategorised", "uncategorized"]);

pub(super) const BATTLE_SIZES: Words = Words(&[
    "combat patrol",
    "incursion",
    "strike force",
    "onslaught",
    "patrouille",
    "force de frappe",
    "offensive",
    "kampfpatrouille",
    "scharmutzel",
    "einsatzverband",
    "grossoffensive",
    "patrulla",
    "fuerza de choque",
    "fuerza de ataque",
    "conflagracion",
    "pattuglia da combattimento",
    "incursione",
    "forza d'attacco",
    "massacro",
]);

/// The labels of a header line that states the army's price, and of one that states its limit.
pub(super) const TOTAL: Words = Words(&[
    "total",
    "total army points",
    "army points",
    "total points",
    "points",
    "gesamt",
    "totale",
]);
pub(super) const LIMIT: Words = Words(&["battle size", "points limit", "game size"]);

/// The labels of header lines that are about the army, and so are kept.
/// Besides [`DETACHMENT`], the labels of header lines that are about the army, and so are kept.
pub(super) const ARMY_LABELS: Words = Words(&["faction", "disposition", "chapter", "army rule"]);

/// The label of a header line that names the list.
pub(super) const TITLE: Words = Words(&["army name", "list name", "roster name", "title"]);

pub(crate) const WARLORD: Words = Words(&[
    "warlord",
    "seigneur de guerre",
    "kriegsherr",
    "kriegsherrin",
    "senor de la guerra",
    "signore della guerra",
    "condottiero",
    "generale",
]);

pub(crate) const ENHANCEMENT: Words = Words(&[
    "enhancement",
    "enh",
    "e",
    "unit enhancement",
    "upgrade",
    "optimisation",
    "amelioration",
    "verbesserung",
    "verbesserungen",
    "aufwertung",
    "mejora",
    "talento",
    "potenziamento",
    "potenziamenti",
    "miglioramento",
    "miglioria",
]);

/// In the label of a line that chooses a keyword.
pub(crate) const KEYWORD: Words = Words(&[
    "keyword",
    "mark of chaos",
    "allegiance",
    "mot cle",
    "marque du chaos",
    "schlusselwort",
    "mal des chaos",
    "clave",
    "marca del caos",
    "parola chiave",
    "marchio del caos",
]);

/// The keywords that a list may choose with no label.
pub(crate) const MARKS_OF_CHAOS: Words = Words(&[
    "khorne",
    "tzeentch",
    "nurgle",
    "slaanesh",
    "chaos undivided",
]);

pub(crate) const BODYGUARD: Words = Words(&[
    "bodyguard",
    "garde du corps",
    "leibwache",
    "leibwachter",
    "escolta",
    "guardaespaldas",
    "guardia del corpo",
    "guardie del corpo",
]);

pub(crate) const LEADER: Words = Words(&[
    "leader",
    "support",
    "meneur",
    "appui",
    "anfuhrer",
    "unterstutzung",
    "lider",
    "apoyo",
    "supporto",
]);

/// What comes before the name of the other part of an attached unit.
const JOINING: [&str; 16] = [
    "attached to",
    "attached with",
    "leading",
    "leads",
    "supporting",
    "supports",
    "joined to",
    "joined by",
    "joining",
    "joins",
    "led by",
    "supported by",
    "attaché à",
    "attachée à",
    "angeschlossen an",
    "unido a",
];

/// What follows such words at the start of a text, with or without a colon.
pub(crate) fn after_joining(text: &str) -> Option<&str> {
    JOINING.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        let is_whole_word = rest.is_empty() || rest.starts_with([' ', ':']);
        (start.to_lowercase() == *opening && is_whole_word)
            .then(|| rest.trim_start_matches([' ', ':']))
    })
}

/// In the heading of an attached unit, and in the label of a line that gives a unit's role in one.
pub(crate) const ATTACHED: Words =
    Words(&["attache", "joined", "angeschlossen", "adjunt", "aggregat"]);

/// In the heading of units that are carried, which German calls attached too.
pub(super) const TRANSPORT: Words = Words(&["transport"]);

/// In a header's line that names the detachments.
pub(super) const DETACHMENT: Words = Words(&[
    "detachment",
    "detachement",
    "kontingent",
    "destacamento",
    "distaccamento",
]);

/// The parts of `A, B and C`.
pub(crate) fn joined_parts(name: &str) -> Vec<&str> {
    let mut parts = vec![name];
    for joint in [
        ",", " and ", " And ", " AND ", " & ", " + ", " w/", " with ", " et ", " und ", " y ",
        " e ",
    ] {
        parts = parts.iter().flat_map(|part| part.split(joint)).collect();
    }
    let parts = parts.into_iter().map(str::trim);
    parts.filter(|part| !part.is_empty()).collect()
}

/// Labels whose values are wargear.
pub(crate) const WARGEAR: Words =
    Words(&["selections", "wargear", "weapons", "equipment", "options"]);

/// Labels of lines that only repeat the datasheet, or another unit's line.
pub(crate) const REPEATS: Words = Words(&[
    "categories",
    "rules",
    "abilities",
    "unit",
    "ranged weapons",
    "melee weapons",
    "transport",
    "leader",
    "embarked in",
    "note",
]);

/// An option that only makes a vehicle a character.
pub(crate) const MADE_A_CHARACTER: Words = Words(&["character upgrade", "tank ace character"]);

/// A keyword as the catalogues spell it.
pub(crate) fn in_english(keyword: &str) -> &str {
    const CHARACTER: Words = Words(&["personnage", "charaktermodell", "personaje", "personaggio"]);
    if CHARACTER.has(keyword) {
        "Character"
    } else {
        keyword
    }
}

pub(super) fn is_signature(folded: &str) -> bool {
    SIGNATURES.iter().any(|signature| folded.starts_with(signature))
        // In any language, the app states its own version and its data's.
        || folded.matches("version").count() > 1 && folded.ends_with(|letter: char| letter.is_ascii_digit())
}

pub(super) fn shows_eleventh_edition(folded: &str) -> bool {
    ELEVENTH_EDITION.iter().any(|sign| folded.contains(sign))
}

/// What an exporter means by a number in the wargear after a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    /// `2x Model: 2x Gun` is four guns, as New Recruit and the WTC forms have it.
    PerModel,
    /// It is two, as BattleScribe has it.
    Totals,
}

impl Counting {
    /// BattleScribe's own export has dots for bullets, and signs itself.
    pub(super) fn of(text: &str) -> Self {
        let is_battlescribe = text.contains("Created with BattleScribe")
            || text.lines().any(|line| line.starts_with(". "));
        if is_battlescribe {
            Self::Totals
        } else {
            Self::PerModel
        }
    }
}
