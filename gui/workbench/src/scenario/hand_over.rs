//! Work that one screen gives to another.

use super::document::Document;
use super::{Kind, Scenario, View};
use crate::dominions::armies::Addition;
use crate::wh40k::attack::AttackScenario;
use crate::wh40k::ledger::LedgerView;
use crate::wh40k::units::{Army, Role, Rule, UnitCard};

/// What is handed over, with all that its answer depends on.
#[derive(Clone, Debug)]
pub enum HandOver {
    /// One side of an attack.
    Unit {
        /// Which side it takes.
        role: Role,
        /// The unit with its leaders.
        unit: Box<UnitCard>,
        /// The rules that it was being played by, if it comes from a scenario.
        edition: Option<u8>,
    },
    /// A rule for one side of an attack.
    Rule(Role, Box<Rule>),
    /// A whole attack.
    Attack(Box<AttackScenario>),
    /// Two lists, for a turn.
    Lists {
        /// The player's army and the enemy.
        armies: Box<[Army; 2]>,
        /// The rules that they are played by.
        edition: u8,
    },
    /// A list, for the ledger.
    List(Box<Army>),
    /// A spell, a mage or a squad.
    Addition(Box<Addition>),
}

impl HandOver {
    /// The two things that can be done with a unit on the Attack screen, each with its title.
    pub fn ways_for(unit: &UnitCard, edition: Option<u8>) -> [(&'static str, Self); 2] {
        let as_the = |role| Self::Unit {
            role,
            unit: Box::new(unit.clone()),
            edition,
        };
        [
            ("Attack with it", as_the(Role::Attacker)),
            ("Attack it", as_the(Role::Target)),
        ]
    }

    /// The kind of scenario that takes it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Unit { .. } | Self::Rule(..) | Self::Attack(_) => Kind::Attack,
            Self::Lists { .. } => Kind::Turn,
            Self::List(_) => Kind::Ledger,
            Self::Addition(_) => Kind::Dominions,
        }
    }

    /// Whether it comes from the Armies screen, wherever it is asked for.
    pub fn is_of_lists(&self) -> bool {
        matches!(self, Self::Lists { .. } | Self::List(_))
    }

    /// Puts it into a document of its kind.
    pub fn put_into(self, document: &mut Document) {
        match (self, &mut document.scenario) {
            (
                Self::Unit {
                    role,
                    unit,
                    edition,
                },
                Scenario::Attack(attack),
            ) => {
                attack.edition = edition.unwrap_or(attack.edition);
                match role {
                    Role::Attacker => attack.set_attacker(*unit),
                    Role::Target => attack.set_target(*unit),
                }
            }
            (Self::Rule(role, rule), Scenario::Attack(attack)) => {
                let rules = &mut attack.unit_mut(role).rules;
                rules.retain(|own| own.name != rule.name);
                rules.push(*rule);
            }
            (Self::Attack(given), Scenario::Attack(attack)) => {
                *attack = given;
                document.view = Kind::Attack.default_view();
            }
            (Self::Lists { armies, edition }, Scenario::Turn(turn)) => {
                let [own, enemy] = *armies;
                turn.edition = edition;
                turn.take_lists(&own, &enemy);
                document.view = Kind::Turn.default_view();
            }
            (Self::List(army), Scenario::Ledger(ledger)) => {
                ledger.take_list(*army);
                document.view = View::Ledger(LedgerView::Ranking);
            }
            (Self::Addition(addition), Scenario::Dominions(scenario)) => {
                if scenario.simple.is_some() {
                    **scenario = scenario.grown();
                }
                document.view = View::Dominions(scenario.add(*addition));
            }
            // No other kind has a place for it.
            _ => {}
        }
    }
}
