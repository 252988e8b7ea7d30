//! What a target's losses change for later attackers.
//!
//! Rules switch on and off as a target is hurt, and a leader or a bodyguard that is gone takes its
//! rules and keywords with it. The states in which all rules stand alike are one stage.

use crate::base::Outcome;
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{CheckedUnit, Engagement, Role, UnitCard};
use itertools::Itertools;
use std::ops::Range;
use wargauge_kernel::attack::rules::{
    Clause, Count, Fact, Need, Owner, Party, Phase, Scale, Switch,
};
use wargauge_kernel::attack::{Member, Model, Track, Unit, Volley};

/// Something that a rule asks about the target, and that its losses can change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Probe {
    /// A fact about the attacker's enemy.
    OfEnemy(Fact),
    /// A fact that a rule of the target needs of its own unit.
    OfItself(Fact, Owner),
    /// A bonus that grows with its models or its losses.
    Times(Scale),
    /// Which rows of models it still has.
    Rows,
    /// Which of its members and its characters are left. This is always asked.
    Members,
}

/// What the rules of both units ask about the target. `later` names the attacker's rules that are
/// off now, and that may be switched on in the turn.
pub(super) fn probes(engagement: &Engagement<'_>, later: &[&str]) -> Vec<Probe> {
    let mut probes = vec![Probe::Members];
    for role in [Role::Attacker, Role::Target] {
        for rule in engagement.party(role).rules() {
            let is_on = rule.switch().option().is_some() || later.contains(&rule.name());
            let can_count = |clause: &&Clause<'_>| {
                clause.grant().is_defence() == (role == Role::Target)
                    && (is_on || rule.switch() == Switch::Usual && !clause.needs_switch())
            };
            for clause in rule.clauses().iter().filter(can_count) {
                for probe in asked_by(clause, role, rule.owner()) {
                    if !probes.contains(&probe) {
                        probes.push(probe);
                    }
                }
            }
        }
    }
    probes
}

fn asked_by(clause: &Clause<'_>, role: Role, owner: Owner) -> Vec<Probe> {
    let is_target = role == Role::Target;
    let of_facts = clause.facts().iter().filter_map(|&fact| match fact {
        Fact::EnemyBelowStartingStrength
        | Fact::EnemyAtStartingStrength
        | Fact::EnemyBelowHalfStrength
        | Fact::EnemyNotBelowHalfStrength
        | Fact::EnemyAtMostHalfStrength
        | Fact::EnemyAboveHalfStrength
        | Fact::EnemyModelsAtLeast(_)
        | Fact::EnemyModelsAtMost(_)
        | Fact::EnemyToughnessAtLeast(_)
        | Fact::EnemyToughnessAtMost(_) => (!is_target).then_some(Probe::OfEnemy(fact)),
        Fact::BelowStartingStrength
        | Fact::AtStartingStrength
        | Fact::BelowHalfStrength
        | Fact::NotBelowHalfStrength
        | Fact::AtMostHalfStrength
        | Fact::AboveHalfStrength
        | Fact::WoundsAtMost(_)
        | Fact::ModelsAtLeast(_)
        | Fact::ModelsAtMost(_) => is_target.then_some(Probe::OfItself(fact, owner)),
        Fact::Within(_) | Fact::Beyond(_) | Fact::Alone | Fact::EnemyAlone | Fact::Not(_) => None,
    });
    let counts_target = |scale: &Scale| (scale.count() == Count::EnemyModels) != is_target;
    let asks_for_models = !clause.contains().is_empty() || !clause.models().is_empty();
    of_facts
        .chain(clause.scale().filter(counts_target).map(Probe::Times))
        .chain((is_target && asks_for_models).then_some(Probe::Rows))
        .collect()
}

/// Some states of a target in which every probe has the same answer.
pub(super) struct Stage {
    /// The first of them. None of the others has lost less.
    first: usize,
    /// For each probe.
    answers: Vec<Vec<u32>>,
    /// The target in that first state. The first stage has none: it is the target as it stands.
    card: Option<UnitCard>,
    /// Whether models have been slain in the turn by then.
    has_new_losses: bool,
}

/// All the stages of one target.
pub(super) struct Stages {
    track: Track,
    probes: Vec<Probe>,
    all: Vec<Stage>,
    /// The index of each state's stage.
    of_state: Vec<usize>,
}

impl Stages {
    /// `volley` is any at the target.
    pub(super) fn new(
        target: &CheckedUnit<'_>,
        volley: Volley<'_>,
        track: Track,
        probes: Vec<Probe>,
    ) -> Outcome<Self> {
        let mut stages = Self {
            track,
            probes,
            all: Vec::new(),
            of_state: Vec::new(),
        };
        for state in 0..(track.states() - 1).max(1) {
            let remains = Remains::new(target, volley, track, state)?;
            let answers = (stages.probes.iter())
                .map(|&probe| remains.answer(probe))
                .collect_vec();
            let is_its = |stage: &Stage| stage.answers == answers && stages.leads_to(stage, state);
            let index = stages.all.iter().position(is_its);
            stages.of_state.push(index.unwrap_or(stages.all.len()));
            if index.is_none() {
                stages.all.push(Stage {
                    first: state,
                    answers,
                    card: (state > 0).then(|| remains.card()),
                    has_new_losses: remains.slain() > 0,
                });
            }
        }
        Ok(stages)
    }

    /// Whether a state has all the losses of a stage's first.
    fn leads_to(&self, stage: &Stage, state: usize) -> bool {
        let losses = |state: usize| {
            let of_characters = self.track.character_wounds_lost(state);
            (self.track.wounds_lost(state) - of_characters, of_characters)
        };
        let (before, after) = (losses(stage.first), losses(state));
        before.0 <= after.0 && before.1 <= after.1
    }

    pub(super) fn all(&self) -> &[Stage] {
        &self.all
    }

    /// For each state, the first stage that is as good as its own for an attack with only these probes.
    pub(super) fn for_probes(&self, own: &[Probe]) -> Vec<usize> {
        let asked = (self.probes.iter().positions(|probe| own.contains(probe))).collect_vec();
        let first_like = |stage: &Stage| {
            let is_alike = |other: &Stage| {
                let agrees = |&probe: &usize| other.answers[probe] == stage.answers[probe];
                asked.iter().all(agrees) && self.leads_to(other, stage.first)
            };
            self.all.iter().position(is_alike).unwrap_or(0)
        };
        let merged = self.all.iter().map(first_like).collect_vec();
        let mut of_state = self.of_state.iter().map(|&own| merged[own]).collect_vec();
        // Nothing more happens to a destroyed target, whichever volley is at it.
        of_state.resize(self.track.states(), 0);
        of_state
    }
}

impl Stage {
    pub(super) fn card(&self) -> Option<&UnitCard> {
        self.card.as_ref()
    }

    /// The target in this stage, from its outfitted [`card`](Self::card). `before` is the target as it stands.
    pub(super) fn checked<'a>(
        &self,
        outfitted: &'a Outfitted<'_>,
        before: &CheckedUnit<'_>,
    ) -> Outcome<CheckedUnit<'a>> {
        let mut unit = outfitted.target()?;
        // A leader that has become a unit of its own has lost nothing.
        if unit.models_lost > 0 || !self.has_new_losses {
            unit.models_lost += before.models_lost;
        }
        Ok(unit)
    }
}

/// What is left of a target in one state.
struct Remains<'r> {
    target: &'r CheckedUnit<'r>,
    /// The rows of each member in turn. One that is gone has no models.
    rows: Vec<Model>,
    /// The indices of the rows that are left, in the order in which they are lost.
    order: Vec<usize>,
}

impl<'r> Remains<'r> {
    fn new(
        target: &'r CheckedUnit<'r>,
        volley: Volley<'_>,
        track: Track,
        state: usize,
    ) -> Outcome<Self> {
        let whole = volley.target().models();
        let mut left = vec![(0, 0); whole.len()];
        let mut order = Vec::new();
        volley.survivors(track, state, |survivors| {
            let (count, wounds_lost) = &mut left[survivors.row];
            *count += survivors.count;
            *wounds_lost += survivors.wounds_lost;
            order.push(survivors.row);
        })?;
        let rows = whole.iter().zip(left).map(|(row, (count, wounds_lost))| {
            Model::new(count, row.toughness(), row.save(), row.wounds())
                .with_character(row.is_character())
                .with_wounds_lost(wounds_lost)
        });
        Ok(Self {
            target,
            rows: rows.collect(),
            order,
        })
    }

    fn slain(&self) -> u32 {
        self.target.unit().size() - Unit::new(&self.rows).size()
    }

    /// The indices of each member's rows.
    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.target.members.iter().scan(0, |end, member| {
            let start = *end;
            *end += member.unit().models().len();
            Some(start..*end)
        })
    }

    fn answer(&self, probe: Probe) -> Vec<u32> {
        let living = |span: Range<usize>| {
            let rows = self.rows[span].iter().copied();
            rows.filter(|row| row.count() > 0).collect_vec()
        };
        let models = self.spans().map(living).collect_vec();
        let members = (models.iter().map(|own| Member::new(Unit::new(own)))).collect_vec();
        let models_lost = self.target.models_lost + self.slain();
        let target = Party::new(&members, &[]).with_models_lost(models_lost);
        let truth = |party: Party<'_, '_>, fact, owner| {
            vec![party.truth(Need::Fact(fact), owner, Phase::Shooting) as u32]
        };
        let whole = Unit::new(&self.rows);
        let is_left = |row: &Model| u32::from(row.count() > 0);
        match probe {
            Probe::OfEnemy(fact) => {
                truth(Party::new(&[], &[]).against(target), fact, Owner::Member(0))
            }
            Probe::OfItself(fact, owner) => truth(target, fact, owner),
            Probe::Times(scale) => vec![scale.times(match scale.count() {
                Count::Models | Count::EnemyModels => whole.size(),
                Count::ModelsLost => models_lost,
                Count::WoundsLost => whole.wounds() - whole.wounds_left(),
                Count::WoundsLeft => whole.wounds_left(),
            })],
            Probe::Rows => self.rows.iter().map(is_left).collect(),
            Probe::Members => {
                let characters = self.rows.iter().filter(|row| row.is_character());
                let members = models.iter().map(|own| u32::from(!own.is_empty()));
                members.chain(characters.map(is_left)).collect()
            }
        }
    }

    /// The target's card with these losses, and with its rows in the order in which they are now lost.
    fn card(&self) -> UnitCard {
        let mut card = self.target.card.clone();
        let before = self.target.unit().models();
        let of_leaders = card.leaders.iter_mut().map(|leader| &mut leader.models);
        let members = [&mut card.models].into_iter().chain(of_leaders);
        for (models, span) in members.zip(self.spans()) {
            // One row of the kernel may stand for several of the card.
            let mut unplaced = std::mem::take(models).into_iter();
            let mut placed = Vec::new();
            for index in span {
                let place = self.order.iter().position(|&row| row == index);
                let mut wanted = before[index].count();
                let mut slain = wanted - self.rows[index].count();
                let mut wounds_lost = self.rows[index].wounds_lost();
                while wanted > 0
                    && let Some(mut row) = unplaced.next()
                {
                    wanted = wanted.saturating_sub(row.count);
                    row.models_lost = slain.min(row.count);
                    slain -= row.models_lost;
                    row.wounds_lost = 0;
                    if row.models_lost < row.count {
                        row.wounds_lost = std::mem::take(&mut wounds_lost);
                    }
                    placed.push((place, row));
                }
            }
            placed.sort_by_key(|&(place, _)| place);
            models.extend(placed.into_iter().map(|(_, row)| row));
        }
        card
    }
}
