//! A spell as the table and mods describe it, and the card that it comes to.

use super::effect_number::{self, Attributes};
use super::enchantment;
use super::magic::numbered_path;
use super::mask::{Mask, bit};
use super::monster::{Reference, saturated, signed};
use super::summoned::{SOULLESS, Summonable};
use crate::dominions::magic::{Paths, School};
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_card::{CASTING_TIMES, SpellCard};
use crate::dominions::spell_effect::{Area, Bolts, Hit, MOST_EFFECTS, SpellEffect};
use crate::dominions::working::{Arrival, Fate, Working};
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Buff;

/// From this precision on, a spell never scatters.
const SURE_PRECISION: i32 = 75;

/// The bits that change the odds and are not simulated, with what they stand for.
const LEFT_OUT: [(u32, &str); 4] = [
    (bit::FULL_STRENGTH, "the caster's strength"),
    (bit::HALF_STRENGTH, "the caster's strength"),
    (bit::THIRD_OF_STRENGTH, "the caster's strength"),
    (bit::STRIKES_HEAD, "aiming at the head"),
];

impl Scaled {
    /// From the games' code, in which the thousands are what each level adds.
    pub(super) fn coded(code: i64) -> Self {
        let code = code.clamp(0, u16::MAX.into()) as u16;
        Self {
            base: code % 1000,
            per_level: code / 1000,
        }
    }
}

impl Bolts {
    /// From the games' code, in which 503 is 3 and one more for each two extra levels.
    pub(super) fn coded(code: i64) -> Self {
        const HALF_LEVEL: i64 = 500;
        if (HALF_LEVEL..2 * HALF_LEVEL).contains(&code) {
            Self {
                count: Scaled::coded(code - HALF_LEVEL),
                per_two_extra_levels: 1,
            }
        } else {
            Self {
                count: Scaled::coded(code),
                per_two_extra_levels: 0,
            }
        }
    }

    fn may_be_several(self) -> bool {
        self.count.base > 1 || self.count.per_level > 0 || self.per_two_extra_levels > 0
    }
}

#[derive(Clone, Default)]
pub(super) struct SpellRow {
    pub(super) name: String,
    /// Its number, which is negative if it cannot be researched.
    pub(super) school: i32,
    pub(super) research: i32,
    /// The number and the level of each of its paths.
    pub(super) paths: [(Option<i32>, i32); 2],
    pub(super) fatigue: i32,
    pub(super) gems: i32,
    pub(super) precision: i32,
    pub(super) casting_time: Option<i32>,
    pub(super) bolts: Bolts,
    pub(super) next: Option<Reference>,
    /// With its realms' nations, the only ones that have it.
    pub(super) nations: Vec<Reference>,
    pub(super) realms: Vec<i32>,
    /// The nations that are denied it.
    pub(super) not_for: Vec<Reference>,
    pub(super) needs_special_caster: bool,
    pub(super) needs_twilight: bool,
    /// Whether a mage never chooses it for himself.
    pub(super) only_scripted: bool,
    /// The level from which he no longer does, or 0.
    pub(super) chosen_below: i32,
    pub(super) attributes: Attributes,
    /// The paths of the gods whose priests have this prayer, where -1 is any other god.
    pub(super) god_paths: Vec<i32>,
    /// The number of its effect, unless its table does not have it.
    pub(super) effect: Option<i32>,
    pub(super) is_ritual: bool,
    pub(super) lingers: bool,
    /// Its damage, or the number of its enchantment.
    pub(super) argument: i64,
    pub(super) mask: Mask,
    pub(super) range: Scaled,
    pub(super) area: Scaled,
    pub(super) battlefield_percent: i32,
}

impl SpellRow {
    /// The spell that follows it, if it has this id.
    pub(super) fn follower(&self, id: u32) -> Option<Reference> {
        let next_row = id
            .checked_add(1)
            .filter(|_| self.mask.has(bit::CHAINS_NEXT_ROW) || self.mask.has(bit::SIDE_EFFECT));
        self.next.clone().or(next_row.map(Reference::Id))
    }

    /// Its card for any nation, if a mage can cast it in battle. `chain` has the spells that follow it.
    pub(super) fn card(
        &self,
        id: u32,
        chain: &[&Self],
        units: &Summonable<'_>,
        game: Game,
    ) -> Option<SpellCard> {
        let school = *School::ALL.get(usize::try_from(self.school).ok()?)?;
        let [(first, level), (second, second_level)] = self.paths;
        let path = numbered_path(first?, game).filter(|_| !self.is_ritual)?;
        let mut also_needs = Paths::default();
        if let Some(second) = second.and_then(|number| numbered_path(number, game)) {
            also_needs.set(second, saturated(second_level));
        }
        let (effects, left_out) = self.effects(chain, units);
        let is_everywhere = |effect: &SpellEffect| {
            effect.is_enchantment()
                || effect.is_summons()
                || matches!(effect.area, Area::Battlefield(_))
        };
        let has_range = effects.first().is_some_and(|effect| !is_everywhere(effect));
        let underwater = self
            .mask
            .has(bit::UNDERWATER_ONLY)
            .then_some("a battle under water");
        let is_for_some_gods = !self.god_paths.is_empty() && !self.god_paths.contains(&-1);
        let god = is_for_some_gods.then_some("a god with a particular path");
        let caster = self
            .needs_special_caster
            .then_some("a particular kind of caster");
        let brought = effects
            .iter()
            .flat_map(SpellEffect::units)
            .map(|(_, id)| id)
            .unique();
        Some(SpellCard {
            name: self.name.trim().to_owned(),
            id: Some(id),
            school,
            research: saturated(self.research),
            path,
            level: saturated(level),
            also_needs,
            fatigue: self.fatigue.clamp(0, u16::MAX.into()) as u16,
            gems: saturated(self.gems),
            range: has_range.then_some(self.range.base),
            range_per_level: if has_range { self.range.per_level } else { 0 },
            never_misses: self.precision >= SURE_PRECISION,
            precision: if has_range && self.precision < SURE_PRECISION {
                signed(self.precision)
            } else {
                0
            },
            casting_time: self.casting_time.map(|time| {
                time.clamp(
                    (*CASTING_TIMES.start()).into(),
                    (*CASTING_TIMES.end()).into(),
                ) as u16
            }),
            nations: Vec::new(),
            not_for: Vec::new(),
            requires: underwater.or(caster).or(god).map(str::to_owned),
            chosen_below: Some(saturated(self.chosen_below)).filter(|&level| level > 0),
            only_scripted: self.only_scripted || effects.iter().any(is_only_for_scripts),
            units: brought.filter_map(|id| units.unit(id)).cloned().collect(),
            effects,
            left_out,
        })
    }

    /// The same spell as an item or a unit casts it, which needs no school and no path.
    pub(super) fn unresearched(&self) -> Self {
        let (path, level) = self.paths[0];
        Self {
            school: self.school.max(0),
            paths: [(Some(path.unwrap_or(0).max(0)), level.max(1)), (None, 0)],
            gems: 0,
            ..self.clone()
        }
    }

    /// The effects that are simulated, and words for the rest.
    fn effects(&self, chain: &[&Self], units: &Summonable<'_>) -> (Vec<SpellEffect>, Vec<String>) {
        let mut left_out = Vec::new();
        let mut effects = self.own_effects(units, &mut left_out);
        let (mut before, mut needs_wound) = (self, false);
        for &next in chain {
            // What falls on the same unit as a part that needed a wound needs it too.
            needs_wound =
                before.mask.has(bit::SIDE_EFFECT) || needs_wound && next.area == Scaled::default();
            before = next;
            let can_wound = matches!(effects.first(), Some(first) if first.is_damaging_blow());
            if needs_wound && !can_wound {
                left_out.push(format!("its \"{}\"", next.name));
                continue;
            }
            for mut effect in next.own_effects(units, &mut left_out) {
                effect.after_wound |= needs_wound;
                next.add_later(effect, &mut effects);
            }
        }
        // The clouds that it leaves come last, so that they part no hit from what rides on it.
        effects.sort_by_key(|effect| {
            let is_cloud = matches!(effect.on_hit[..], [Hit::Work(Working::Cloud(..))]);
            is_cloud && !matches!(self.effect, Some(144..=150))
        });
        if effects.len() > MOST_EFFECTS {
            effects.truncate(MOST_EFFECTS);
            left_out.push("further effects".to_owned());
        }
        (effects, left_out.into_iter().unique().collect())
    }

    /// Adds one of its effects to those of the spells before it.
    fn add_later(&self, mut effect: SpellEffect, effects: &mut Vec<SpellEffect>) {
        match (effects.first_mut(), &effect.on_hit[..]) {
            // Fear with no area of its own goes to whomever the damage struck.
            (Some(first), [fright @ (Hit::Fear(_) | Hit::Frighten(_))])
                if self.is_small() && !effect.after_wound && !first.is_summons() =>
            {
                return add_fright(&mut first.on_hit, fright.clone());
            }
            // Each bolt of the first effect sets the next one off.
            (Some(first), _) if effect.bolts == Bolts::default() && !effect.is_enchantment() => {
                effect.bolts = first.bolts;
            }
            (_, _) => {}
        }
        effects.push(effect);
    }

    fn is_small(&self) -> bool {
        self.area.base <= 1 && self.area.per_level == 0 && self.battlefield_percent == 0
    }

    /// What is not simulated of an effect with this number, beyond what its hits say.
    fn left_out(&self, number: i32) -> impl Iterator<Item = String> {
        let mut parts = self.mask.those(LEFT_OUT);
        parts.extend(self.mask.left_out_of_victims());
        parts.extend(self.lingers.then_some("its lingering"));
        parts.extend(match number {
            7 if !self.mask.has(bit::POISON) => Some("the delay of its damage"),
            4 | 97 if Scaled::coded(self.argument).per_level > 0 => {
                Some("the growth of its fear with the caster's level")
            }
            32 | 33 | 121..=123 | 143 => Some("what it does besides damage"),
            _ => None,
        });
        parts.into_iter().map(str::to_owned)
    }

    /// Its own effect, and those that its attributes add. With none, `left_out` says what it is.
    fn own_effects(&self, units: &Summonable<'_>, left_out: &mut Vec<String>) -> Vec<SpellEffect> {
        let Some(number) = self.effect else {
            left_out.push("missing from effects_spells.csv".to_owned());
            return Vec::new();
        };
        left_out.extend(
            self.needs_twilight
                .then(|| "its need of twilight".to_owned()),
        );
        let mut bring = |arrival| Vec::from_iter(units.bring(arrival, self.argument, left_out));
        let mut on_hit = match number {
            81 => return enchantment::effects(self.argument, units, left_out),
            1 => bring(Arrival::BesideCaster),
            43 => bring(Arrival::AtEdge),
            54 => bring(Arrival::InPlaceOfVictim),
            _ => effect_number::hits(number, self.argument, self.mask, left_out),
        };
        if on_hit.is_empty() {
            return Vec::new();
        }
        if number == 74 {
            on_hit.extend(units.bring(Arrival::FromTheSlain, SOULLESS, left_out));
        }
        left_out.extend(self.left_out(number));
        let reach = self.reach(number);
        let mut effect = match &on_hit[0] {
            Hit::Work(working) if working.is_for_squares() => SpellEffect {
                area: if working.is_summons() {
                    Area::default()
                } else {
                    reach.area
                },
                bolts: reach.bolts,
                both_sides: reach.both_sides && !working.is_summons(),
                ..SpellEffect::default()
            },
            Hit::Damage(_) => SpellEffect {
                mundane: self.mask.has(bit::MUNDANE),
                ..reach
            },
            // A boon for one unit finds him, and one for the enemy's army is kept from the caster's.
            hit if is_boon(hit) => SpellEffect {
                missile: false,
                mundane: false,
                spares_friends: self.mask.has(bit::ENEMIES_ONLY),
                ..reach
            },
            _ => reach,
        };
        effect.on_hit = on_hit;
        effect.jumps = effect_number::jumps(number, &self.attributes, left_out);
        let mut added = effect_number::after_wound(&self.attributes, left_out);
        added.extend(effect_number::clouds_left(
            &self.attributes,
            effect.area,
            left_out,
        ));
        let bolts = effect.bolts;
        let added = added
            .into_iter()
            .map(|added| SpellEffect { bolts, ..added });
        std::iter::once(effect).chain(added).collect()
    }

    /// Whom it strikes, and how they may escape.
    fn reach(&self, number: i32) -> SpellEffect {
        let is_everywhere = self.battlefield_percent > 0;
        let is_missile = self.area == Scaled::default()
            && !is_everywhere
            && !self.mask.has(bit::IGNORES_SHIELDS);
        SpellEffect {
            area: if is_everywhere {
                Area::Battlefield(f64::from(self.battlefield_percent.min(100)) / 100.0)
            } else {
                Area::Squares(self.area)
            },
            bolts: if self.bolts.may_be_several() {
                self.bolts
            } else {
                Bolts::default()
            },
            both_sides: is_everywhere
                && !self.mask.has(bit::ENEMIES_ONLY)
                && !self.mask.has(bit::FRIENDS_ONLY),
            force: self.mask.force(number, self.argument),
            spares_friends: !is_everywhere && self.mask.has(bit::ENEMIES_ONLY),
            missile: is_missile,
            mundane: is_missile && self.mask.has(bit::MUNDANE),
            ..self.mask.victims(number)
        }
    }
}

/// A hit has one fear or frighten: the first, unless fear follows frighten.
fn add_fright(on_hit: &mut Vec<Hit>, fright: Hit) {
    match on_hit.last_mut() {
        Some(last @ Hit::Frighten(_)) if matches!(fright, Hit::Fear(_)) => *last = fright,
        Some(Hit::Fear(_) | Hit::Frighten(_)) => {}
        Some(Hit::Damage(_) | Hit::Inflict(_) | Hit::Hearten | Hit::Work(_)) | None => {
            on_hit.push(fright)
        }
    }
}

fn is_boon(hit: &Hit) -> bool {
    match hit {
        Hit::Work(Working::Grant(buffs)) => !buffs.iter().all(|buff| buff.is_bane()),
        Hit::Hearten
        | Hit::Work(
            Working::Heal(_)
            | Working::Refresh(_)
            | Working::Images(_)
            | Working::Blink(_)
            | Working::Fate(Fate::SentHome),
        ) => true,
        _ => false,
    }
}

/// No mage joins a communion or leaves the field unbidden.
fn is_only_for_scripts(effect: &SpellEffect) -> bool {
    let joins = |buff: &Buff| (Buff::CommunionMaster..=Buff::ChorusSlave).contains(buff);
    effect.workings().any(|working| match working {
        Working::Grant(buffs) => buffs.iter().any(joins),
        other => *other == Working::Fate(Fate::SentHome),
    })
}
