//! The limits that are in force at a point of a rule.

use super::cast::{Cast, LED_UNIT, Position, Reference, Side, Volley};
use crate::wh40k::units::Timing;
use crate::wh40k::wording::syntax::{Limit, Role, State, Tests};
use wargauge_kernel::attack::Condition;

/// A limit, with its parties found in the cast.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Frame {
    Trigger(Vec<Volley>),
    Only(Volley),
    About(Reference),
    LedBy(Tests),
    Phase(Option<Condition>),
    Timing(Timing),
    Until {
        is_this_phase: bool,
    },
    Fact,
    LimitedUse(u8),
    /// `count` is `None` where no scenario can tell how many dice there are.
    Roll {
        count: Option<Dice>,
        number: usize,
    },
    Faces(u8, u8),
    FailedSave(Reference),
    Critical {
        is_wound: bool,
    },
    Overwatch,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dice {
    pub(super) each: String,
    /// Whose models each roll them.
    pub(super) per_model_of: Option<Reference>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub(super) frames: Vec<Frame>,
}

impl Scope {
    pub(super) fn has(&self, test: impl Fn(&Frame) -> bool) -> bool {
        self.frames.iter().any(test)
    }

    pub(super) fn trigger(&self) -> Option<&[Volley]> {
        self.frames.iter().rev().find_map(|frame| match frame {
            Frame::Trigger(volleys) => Some(&volleys[..]),
            _ => None,
        })
    }

    /// Drops the last frame that passes a test, and all after it.
    fn close(&mut self, test: impl Fn(&Frame) -> bool) {
        if let Some(index) = self.frames.iter().rposition(test) {
            self.frames.truncate(index);
        }
    }

    pub(super) fn close_trigger(&mut self) {
        self.close(|frame| matches!(frame, Frame::Trigger(_)));
    }

    /// Drops the conditions that came after the trigger, to make way for another case.
    pub(super) fn close_case(&mut self) {
        let is_trigger = |frame: &Frame| matches!(frame, Frame::Trigger(_));
        if let Some(index) = self.frames.iter().rposition(is_trigger) {
            self.frames.truncate(index + 1);
        }
    }

    /// The side that makes the attacks being spoken of.
    pub(super) fn maker(&self, cast: &Cast) -> Option<Side> {
        cast.maker(self.trigger()?.first()?)
    }

    /// The only phase in which what is given holds.
    pub(super) fn phase(&self) -> Option<Condition> {
        let mut latest = self.frames.iter().rev();
        let outlasts = latest.clone().find_map(|frame| match frame {
            Frame::Until { is_this_phase } => Some(!is_this_phase),
            _ => None,
        });
        let phase = latest.find_map(|frame| match frame {
            Frame::Phase(phase) => *phase,
            _ => None,
        });
        phase.filter(|_| outlasts != Some(true))
    }

    pub(super) fn open(&mut self, limit: &Limit, cast: &mut Cast) {
        let frame = match limit {
            Limit::Trigger(all) => {
                self.close_trigger();
                Frame::Trigger(
                    all.iter()
                        .map(|attacks| cast.find_attacks(attacks, None))
                        .collect(),
                )
            }
            Limit::Attacks(attacks) => {
                let maker = self.maker(cast).or(Some(Side::Own));
                Frame::Only(cast.find_attacks(attacks, maker))
            }
            Limit::Party(party) => Frame::About(cast.find(party, Position::Condition)),
            Limit::Leading(led) => {
                cast.mention(LED_UNIT, Position::Condition);
                Frame::About(Reference {
                    index: LED_UNIT,
                    more: led.clone(),
                })
            }
            Limit::LedBy(tests) => {
                cast.add_leader(tests);
                Frame::LedBy(tests.clone())
            }
            Limit::Phase(phase) => Frame::Phase(*phase),
            &Limit::Timing(timing) => Frame::Timing(timing),
            &Limit::Until { is_this_phase } => Frame::Until { is_this_phase },
            Limit::Fact(subject) => {
                if let Some(subject) = subject {
                    cast.find(subject, Position::Condition);
                }
                Frame::Fact
            }
            &Limit::LimitedUse(uses) => Frame::LimitedUse(uses),
            Limit::AlreadyHad => Frame::Only(Volley {
                weapons: vec![format!("[{}]", cast.last_ability)],
                ..Volley::default()
            }),
            Limit::Roll {
                dice,
                each,
                is_per_model,
            } => {
                self.close(|frame| matches!(frame, Frame::Faces(..)));
                let each = each
                    .as_ref()
                    .map(|party| cast.find(party, Position::Condition));
                let is_own = |counted: &Reference| {
                    cast.parties[counted.index].role == Role::OwnUnit
                        && counted.more.models.is_empty()
                };
                let is_known = !is_per_model || each.as_ref().is_some_and(is_own);
                let count = is_known.then(|| Dice {
                    each: dice.clone(),
                    per_model_of: each.filter(|_| *is_per_model),
                });
                // Any number will do that no other roll of the rule has.
                cast.parties.push(Default::default());
                Frame::Roll {
                    count,
                    number: cast.parties.len(),
                }
            }
            &Limit::Faces(lowest, highest) => {
                self.close(|frame| matches!(frame, Frame::Faces(..)));
                Frame::Faces(lowest, highest)
            }
            Limit::FailedSave(party) => Frame::FailedSave(cast.find(party, Position::Condition)),
            &Limit::Critical { is_wound } => Frame::Critical { is_wound },
            Limit::Overwatch => Frame::Overwatch,
        };
        self.frames.push(frame);
    }

    /// Whether a duration has a cause that a scenario knows: a charge, or a unit's turn to attack.
    pub(super) fn has_known_cause(&self, cast: &Cast) -> bool {
        self.has(|frame| match frame {
            Frame::About(party) => cast.whole(party).states.contains(&State::Charged),
            Frame::Phase(_) => true,
            _ => false,
        })
    }
}
