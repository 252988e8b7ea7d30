//! One moment of a battle on a grid, apart from how it is drawn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One of the two armies of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// The player's army.
    #[default]
    Own,
    /// The enemy's.
    Enemy,
}

impl Side {
    /// Both, the player's first.
    pub const BOTH: [Self; 2] = [Self::Own, Self::Enemy];

    /// Its index in [`Self::BOTH`], which is also that of its colour among a palette's series.
    pub fn index(self) -> usize {
        match self {
            Self::Own => 0,
            Self::Enemy => 1,
        }
    }

    /// The other army.
    pub fn other(self) -> Self {
        match self {
            Self::Own => Self::Enemy,
            Self::Enemy => Self::Own,
        }
    }

    /// Its name in a table or a legend.
    pub fn title(self) -> &'static str {
        match self {
            Self::Own => "Yours",
            Self::Enemy => "Enemy",
        }
    }

    /// What goes before the name of one of its squads in a sentence.
    pub fn whose(self) -> &'static str {
        match self {
            Self::Own => "your",
            Self::Enemy => "the enemy's",
        }
    }
}

/// A squad or a commander.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Banner {
    /// What it is called.
    pub name: String,
    /// Whose it is.
    pub side: Side,
    /// Whether it is a commander.
    pub is_commander: bool,
    /// Its index among the names of its army. A set's mage has none.
    #[serde(skip)]
    pub in_army: Option<usize>,
}

/// What stays the same about a unit while it is on the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soldier {
    /// What it is called. Like units of one side are numbered.
    pub name: String,
    /// The index of its squad.
    pub squad: usize,
    /// The size points that it takes of a square's ten, as it deploys.
    pub size: u8,
}

/// Who takes part in a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    /// The player's squads and commanders, and then the enemy's. A squad for each army's summons may follow.
    pub squads: Vec<Banner>,
    /// Every unit.
    pub units: Vec<Soldier>,
}

/// What has become of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PieceState {
    /// It can fight.
    Fighting,
    /// It is unconscious, asleep or held.
    Helpless,
    /// It is running for its own edge.
    Routing,
    /// It has left the field alive.
    Fled,
    /// It lies where it fell.
    Dead,
    /// It is a place for a summons that has not come.
    Unsummoned,
}

impl PieceState {
    /// Whether it still takes up room on the field.
    pub fn is_present(self) -> bool {
        match self {
            Self::Fighting | Self::Helpless | Self::Routing => true,
            Self::Fled | Self::Dead | Self::Unsummoned => false,
        }
    }

    /// Whether it is on the field, alive or dead.
    pub fn is_seen(self) -> bool {
        self.is_present() || self == Self::Dead
    }

    /// The state in a word.
    pub fn word(self) -> &'static str {
        match self {
            Self::Fighting => "fighting",
            Self::Helpless => "helpless",
            Self::Routing => "routing",
            Self::Fled => "fled",
            Self::Dead => "dead",
            Self::Unsummoned => "not summoned yet",
        }
    }
}

/// A unit at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    /// Its column and row. The player's edge is column 0.
    pub square: [u16; 2],
    /// What has become of it.
    pub state: PieceState,
    /// Its fatigue.
    pub fatigue: u8,
    /// The hit points that it has left.
    pub hit_points: u16,
    /// Those of its present shape when unhurt.
    pub full_hit_points: u16,
}

impl Piece {
    /// The share of its hit points that it has left, from 0 to 1.
    pub fn health(self) -> f32 {
        (f32::from(self.hit_points) / f32::from(self.full_hit_points.max(1))).min(1.0)
    }
}

/// How an attack travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    /// In melee.
    Blow,
    /// As a missile.
    Missile,
    /// As a spell.
    Spell,
}

/// An attack from one square at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Shot {
    /// The attacker's square.
    pub from: [u16; 2],
    /// The square that it landed on.
    pub to: [u16; 2],
    /// The attacker's army.
    pub side: Side,
    /// How it travelled.
    pub delivery: Delivery,
}

/// Both armies at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Battlefield {
    /// Its columns and rows.
    pub size: [u16; 2],
    /// When this is, in words.
    pub moment: String,
    /// Who takes part.
    pub roster: Arc<Roster>,
    /// The state of each of the roster's units.
    pub pieces: Vec<Piece>,
    /// The attacks since the frame before. A very large battle has only the first few hundred.
    pub shots: Vec<Shot>,
}

impl Battlefield {
    /// The squad of the unit with this index.
    pub fn banner(&self, unit: usize) -> &Banner {
        &self.roster.squads[self.roster.units[unit].squad]
    }

    /// How many of an army's units are in a state.
    pub fn count(&self, side: Side, state: PieceState) -> usize {
        let pieces = self.pieces.iter().enumerate();
        pieces
            .filter(|&(unit, piece)| piece.state == state && self.banner(unit).side == side)
            .count()
    }

    /// A unit's name and state, on two lines.
    pub fn describe(&self, unit: usize) -> String {
        let piece = self.pieces[unit];
        let state = match piece.state {
            PieceState::Fled | PieceState::Dead | PieceState::Unsummoned => {
                piece.state.word().to_owned()
            }
            PieceState::Fighting | PieceState::Helpless | PieceState::Routing => format!(
                "{}, {} of {} hit points, fatigue {}",
                piece.state.word(),
                piece.hit_points,
                piece.full_hit_points,
                piece.fatigue
            ),
        };
        let side = self.banner(unit).side.title();
        format!("{}\n{side}: {state}", self.roster.units[unit].name)
    }
}
