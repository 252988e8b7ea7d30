//! The limits that are in force at a point of a rule.

use super::cast::{Cast, Holder, LED_UNIT, OPPONENT, Position, Reference, Side, Volley};
use super::states::MOST_WAYS;
use crate::wh40k::units::Timing;
use crate::wh40k::wording::syntax::{Counted, Limit, Role, State, Tests};
use itertools::Itertools;
use wargauge_kernel::attack::rules::Count;
use wargauge_kernel::attack::{Condition, Roll};

/// A limit, with its parties found in the cast.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Frame {
    Trigger(Vec<Volley>),
    Only(Volley),
    About(Reference),
    LedBy(String),
    Either(Vec<Vec<Frame>>),
    Phase(Option<Condition>),
    OwnShooting,
    Earlier,
    BeforeBattle,
    Timing(Timing),
    Until {
        is_this_phase: bool,
    },
    Provided(String),
    LimitedUse(u8),
    ForEach(Times),
    AtMost(u8),
    /// `number` tells it from the rule's other rolls.
    Roll {
        dice: String,
        times: Times,
        number: usize,
    },
    RollBonus(i8, Vec<Frame>),
    Faces(u8, u8),
    Rolling {
        rolls: Vec<Roll>,
        of: Option<Holder>,
        is_invulnerable: bool,
    },
    FailedSave(Reference),
    Critical {
        is_wound: bool,
    },
    Overwatch,
}

/// How many times something is given or rolled.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Times {
    Once,
    /// Once for every so many of something that a scenario counts.
    Every(Count, u8),
    /// Once for each model of the owner's unit that passes these tests.
    OwnModels(Tests),
    /// Once for each enemy unit within so many inches, of which a scenario has one.
    EnemyUnits(u16),
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub(super) frames: Vec<Frame>,
}

impl Scope {
    pub(super) fn has(&self, test: impl Fn(&Frame) -> bool) -> bool {
        self.frames.iter().any(test)
    }

    /// What the latest frame of some sort holds.
    pub(super) fn latest<'s, T>(&'s self, part: impl Fn(&'s Frame) -> Option<T>) -> Option<T> {
        self.frames.iter().rev().find_map(part)
    }

    /// Puts what follows on a switch, and says what the player must check.
    pub(super) fn provide(&mut self, proviso: &str) {
        self.frames.push(Frame::Provided(proviso.to_owned()));
    }

    /// Takes over the conditions of another scope that ask for a unit to contain some model.
    pub(super) fn need_models_of(&mut self, other: &Self) {
        let asks_for_models = |frame: &&Frame| match frame {
            Frame::About(about) => matches!(about.more.states[..], [State::Contains(_)]),
            _ => false,
        };
        self.frames
            .extend(other.frames.iter().filter(asks_for_models).cloned());
    }

    pub(super) fn trigger(&self) -> Option<&[Volley]> {
        self.latest(|frame| match frame {
            Frame::Trigger(volleys) => Some(&volleys[..]),
            _ => None,
        })
    }

    pub(super) fn faces(&self) -> Option<(u8, u8)> {
        self.latest(|frame| match frame {
            &Frame::Faces(lowest, highest) => Some((lowest, highest)),
            _ => None,
        })
    }

    /// The party whose save has been failed, or is being made.
    pub(super) fn failed_save(&self) -> Option<&Reference> {
        self.latest(|frame| match frame {
            Frame::FailedSave(party) => Some(party),
            _ => None,
        })
    }

    /// The rolls that are being made, and whose they are.
    pub(super) fn rolling(&self) -> Option<(&[Roll], Option<&Holder>)> {
        self.latest(|frame| match frame {
            Frame::Rolling { rolls, of, .. } => Some((&rolls[..], of.as_ref())),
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
        self.close(|frame| matches!(frame, Frame::Trigger(_) | Frame::Rolling { .. }));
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

    /// The phase of attacks in which the rule acts, if it names only one.
    pub(super) fn moment(&self) -> Option<Condition> {
        self.latest(|frame| match frame {
            Frame::Phase(phase) => *phase,
            _ => None,
        })
    }

    /// Whether what is given lasts beyond the phase.
    pub(super) fn outlasts_phase(&self) -> bool {
        let lasts = self.latest(|frame| match frame {
            Frame::Until { is_this_phase } => Some(!is_this_phase),
            _ => None,
        });
        lasts == Some(true)
    }

    /// The only phase in which what is given holds.
    pub(super) fn phase(&self) -> Option<Condition> {
        self.moment().filter(|_| !self.outlasts_phase())
    }

    /// Whether what is given is over before the enemy's turn, and so before any Overwatch.
    pub(super) fn rules_out_overwatch(&self) -> bool {
        self.frames.contains(&Frame::OwnShooting)
            && !self.frames.contains(&Frame::Overwatch)
            && !self.outlasts_phase()
    }

    /// The same limits with each `or` taken one way, in all the ways that there are.
    pub(super) fn alternatives(&self) -> Vec<Self> {
        let ways = self.frames.iter().map(|frame| match frame {
            Frame::Either(ways) => ways.clone(),
            other => vec![vec![other.clone()]],
        });
        let all = ways.multi_cartesian_product().take(MOST_WAYS + 1);
        all.map(|frames| Self {
            frames: frames.concat(),
        })
        .collect()
    }

    pub(super) fn open(&mut self, limit: &Limit, cast: &mut Cast) {
        match limit {
            Limit::Trigger(_) | Limit::Rolling { .. } => self.close_trigger(),
            Limit::Roll { .. } | Limit::Faces(..) => {
                self.close(|frame| matches!(frame, Frame::Faces(..)));
            }
            _ => {}
        }
        let frame = self.frame(limit, cast);
        self.frames.extend(frame);
    }

    fn frames_of(&self, limits: &[Limit], cast: &mut Cast) -> Vec<Frame> {
        let frames = limits.iter().filter_map(|limit| self.frame(limit, cast));
        frames.collect()
    }

    fn frame(&self, limit: &Limit, cast: &mut Cast) -> Option<Frame> {
        Some(match limit {
            Limit::Trigger(all) => Frame::Trigger(cast.find_trigger(all)),
            Limit::Attacks(attacks) => {
                let maker = self.maker(cast).or(Some(Side::Own));
                Frame::Only(cast.find_attacks(attacks, maker))
            }
            Limit::Weapons(weapons) => {
                cast.find_attacks(weapons, Some(Side::Own));
                return None;
            }
            Limit::Party(party) => Frame::About(cast.find_described(party)),
            Limit::Leading(led) => {
                cast.mention(LED_UNIT, Position::Condition);
                Frame::About(Reference {
                    index: LED_UNIT,
                    more: led.clone(),
                })
            }
            Limit::LedBy(test) => {
                cast.name_model(test);
                Frame::LedBy(test.clone())
            }
            Limit::Either(ways) => {
                Frame::Either(ways.iter().map(|way| self.frames_of(way, cast)).collect())
            }
            Limit::Phase(phase) => Frame::Phase(*phase),
            Limit::OwnShooting => Frame::OwnShooting,
            Limit::Earlier => Frame::Earlier,
            Limit::BeforeBattle => Frame::BeforeBattle,
            &Limit::Timing(timing) => Frame::Timing(timing),
            &Limit::Until { is_this_phase } => Frame::Until { is_this_phase },
            Limit::Provided(proviso, subject) => {
                if let Some(subject) = subject {
                    cast.find(subject, Position::Condition);
                }
                Frame::Provided(proviso.clone())
            }
            Limit::IfDone => Frame::Provided(String::new()),
            Limit::ThatStratagem if cast.has_named_overwatch => Frame::Overwatch,
            Limit::ThatStratagem => Frame::Provided("that stratagem is used".to_owned()),
            &Limit::LimitedUse(uses) => Frame::LimitedUse(uses),
            Limit::AlreadyHad(ability) => Frame::Only(Volley {
                weapons: vec![format!(
                    "[{}]",
                    ability.as_ref().unwrap_or(&cast.last_ability)
                )],
                ..Volley::default()
            }),
            Limit::ForEach(counted) => Frame::ForEach(times(counted, cast)),
            &Limit::AtMost(most) => Frame::AtMost(most),
            Limit::Roll { dice, each } => Frame::Roll {
                dice: dice.clone(),
                times: dice_times(each.as_ref(), cast),
                number: cast.next_roll(),
            },
            Limit::RollBonus(more, limits) => Frame::RollBonus(*more, self.frames_of(limits, cast)),
            &Limit::Faces(lowest, highest) => Frame::Faces(lowest, highest),
            Limit::Rolling {
                rolls,
                of,
                is_invulnerable,
            } => Frame::Rolling {
                rolls: rolls.clone(),
                of: of.as_ref().map(|subject| cast.holder(subject, None)),
                is_invulnerable: *is_invulnerable,
            },
            Limit::FailedSave(party) => Frame::FailedSave(cast.find(party, Position::Condition)),
            &Limit::Critical { is_wound } => Frame::Critical { is_wound },
            Limit::Overwatch => Frame::Overwatch,
        })
    }

    /// Whether a party of one of its conditions is in a state that passes a test.
    pub(super) fn has_state(&self, cast: &Cast, test: impl Fn(&State) -> bool) -> bool {
        let passes = |state: &State| match state {
            State::Either(ways) => ways.iter().flat_map(|way| &way.states).any(&test),
            other => test(other),
        };
        self.has(|frame| match frame {
            Frame::About(party) => cast.whole(party).states.iter().any(passes),
            _ => false,
        })
    }

    /// Whether it hangs on how a unit has moved, which a scenario knows.
    pub(super) fn follows_a_move(&self, cast: &Cast) -> bool {
        self.has_state(cast, |state| {
            matches!(state, State::Charged | State::Stationary | State::Advanced)
        })
    }

    /// Whether the rule acts on a unit's way to its attacks: in their phase, or at the end of its charge.
    pub(super) fn is_at_attack(&self, cast: &Cast) -> bool {
        let is_in_phase = self.has(|frame| matches!(frame, Frame::Phase(_)))
            && !self.has(|frame| matches!(frame, Frame::Earlier | Frame::BeforeBattle));
        is_in_phase || self.has_state(cast, |state| *state == State::Charged)
    }

    /// Whether a duration has a cause that a scenario knows: a move, a unit's turn, an attack, or the battle's start.
    pub(super) fn has_known_cause(&self, cast: &Cast) -> bool {
        let mut earlier =
            (self.frames.iter()).take_while(|frame| !matches!(frame, Frame::Until { .. }));
        let is_for_the_attack =
            earlier.any(|frame| matches!(frame, Frame::Trigger(_))) && !self.outlasts_phase();
        is_for_the_attack
            || self.follows_a_move(cast)
            || self.has(|frame| matches!(frame, Frame::Phase(_) | Frame::BeforeBattle))
    }
}

/// Every model is taken to be in reach, wherever a rule counts those that are near.
fn times(counted: &Counted, cast: &mut Cast) -> Times {
    let (party, every) = match counted {
        Counted::Models(party, every) => (party, Some(*every)),
        Counted::Units(party) => (party, None),
        Counted::WoundsLeft => return Times::Every(Count::WoundsLeft, 1),
        Counted::Other => return Times::Unknown,
    };
    let found = cast.find_aside(party);
    let tests = party.tests();
    let reach = party.states.iter().find_map(|state| match state {
        &(State::Within(inches) | State::NearOwner(inches)) => Some(inches),
        _ => None,
    });
    let is_enemy = cast.side(found.index) == Some(Side::Enemy);
    match every {
        _ if party.is_in_doubt() => Times::Unknown,
        Some(1) if cast.is_own(found.index) || party.role == Role::Earlier && !is_enemy => {
            Times::OwnModels(party.models.clone())
        }
        Some(every) if cast.is_own(found.index) && tests.is_empty() => {
            Times::Every(Count::Models, every)
        }
        Some(every) if is_enemy && tests.is_empty() => Times::Every(Count::EnemyModels, every),
        None if is_enemy && tests.is_empty() && found.index != OPPONENT => {
            reach.map_or(Times::Unknown, Times::EnemyUnits)
        }
        _ => Times::Unknown,
    }
}

/// A roll for each of some units is made once for the target, which the rule goes on about.
fn dice_times(each: Option<&Counted>, cast: &mut Cast) -> Times {
    match each {
        None => Times::Once,
        Some(Counted::Units(party)) => {
            cast.find(party, Position::Condition);
            Times::Once
        }
        Some(counted) => times(counted, cast),
    }
}
