//! Whatever the armies, a battle ends, keeps the squares in order and counts everyone.

use crate::harness::*;
use crate::property;
use std::collections::BTreeMap;
use wargauge_kernel::dice::{Generator, die};
use wargauge_kernel::morale::full::field::{Play, *};
use wargauge_kernel::morale::full::*;

const WEAPONS: u16 = 6;
/// The first shapes are mounts, and the rest are what units turn into.
const MOUNTS: u16 = 2;
const SHAPES: u16 = 5;

/// Makes up armies. The wilder it is, the more often a figure is at the end of its type's range.
struct Inventor {
    dice: Generator,
    percent_wild: u32,
    has_magic: bool,
}

impl Inventor {
    fn below(&mut self, limit: u32) -> u32 {
        die(&mut self.dice, limit) - 1
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    fn figure<T: Copy + TryFrom<u32>>(&mut self, usual_limit: u32, extremes: &[T]) -> T {
        let usual = T::try_from(self.below(usual_limit)).ok();
        let is_wild = self.percent(self.percent_wild);
        usual.filter(|_| !is_wild).unwrap_or(self.pick(extremes))
    }

    fn small(&mut self, usual_limit: u32) -> u8 {
        self.figure(usual_limit, &[0, u8::MAX])
    }

    fn signed(&mut self, usual_limit: u32) -> i8 {
        self.figure(usual_limit, &[i8::MIN, i8::MAX])
    }

    /// Makes a change to a value, some of the time.
    fn maybe<T>(&mut self, chance: u32, value: T, change: impl FnOnce(&mut Self, T) -> T) -> T {
        if self.percent(chance) {
            change(self, value)
        } else {
            value
        }
    }

    fn several<T: Clone>(
        &mut self,
        least: u32,
        most: u32,
        make: impl Fn(&mut Self) -> T,
    ) -> &'static [T] {
        let count = least + self.below(most - least + 1);
        (0..count).map(|_| make(self)).collect::<Vec<_>>().leak()
    }

    fn damage(&mut self) -> Damage {
        let mut damage = Damage::new(self.figure(20, &[0, 999, u16::MAX]));
        damage = self.maybe(50, damage, |own, damage| {
            damage.with_edge(own.pick(Edge::ALL)).mundane()
        });
        damage = self.maybe(30, damage, |own, damage| {
            damage.with_element(own.pick(Element::ALL))
        });
        damage = self.maybe(30, damage, |own, damage| {
            damage.with_armour(own.pick(Armour::ALL))
        });
        damage = self.maybe(30, damage, |own, damage| {
            damage.with_harm(own.pick(Harm::ALL))
        });
        self.maybe(20, damage, |own, damage| {
            damage.multiplied_against(own.pick(Trait::ALL), own.small(4))
        })
    }

    fn buffs(&mut self) -> Buffs {
        const CIRCLE: [Buff; 2] = [Buff::CommunionMaster, Buff::CommunionSlave];
        let buffs = self
            .several(1, 12, |own| own.pick(Buff::ALL))
            .iter()
            .copied()
            .collect();
        self.maybe(10, buffs, |own, buffs: Buffs| buffs.with(own.pick(&CIRCLE)))
    }

    fn field_effect(&mut self) -> FieldEffect {
        let shape = self.below(SHAPES.into()) as u16;
        let (points, small) = (self.figure(30, &[0, u16::MAX]), self.small(8));
        match self.below(24) {
            0 => FieldEffect::Heal(points),
            1 => FieldEffect::Refresh(points),
            2 => FieldEffect::Images(small),
            3 => FieldEffect::Kill,
            4 => FieldEffect::SendHome,
            5 => FieldEffect::Petrify,
            6 => FieldEffect::LifeOrDeath(small, points),
            7 => FieldEffect::Duel,
            8 => FieldEffect::Charm,
            9 => FieldEffect::Transform(shape),
            10 => FieldEffect::RaiseSlain(shape),
            11 => FieldEffect::BreakArmour(small),
            12 => FieldEffect::Blink(small),
            13 => FieldEffect::Summon(shape),
            14 => FieldEffect::SummonAtEdge(shape),
            15 | 16 => FieldEffect::Cloud(self.pick(Cloud::ALL), small),
            _ => FieldEffect::Grant(self.buffs(), small),
        }
    }

    /// Gives a part some of what only spells have.
    fn enchant(&mut self, mut part: Source) -> Source {
        part = self.maybe(10, part, |own, part| part.with_jumps(own.small(4)));
        part = self.maybe(10, part, |own, part| {
            let size = Avoidance::SizeAndStrength(own.small(20));
            part.avoided_by(own.pick(&[Avoidance::Defence, Avoidance::Morale, size]))
        });
        self.maybe(20, part, |own, part| {
            own.pick(&[
                part.sparing_enemies(),
                part.sparing_caster(),
                part.only_on_mounts(),
            ])
        })
    }

    fn part(&mut self) -> Source {
        let effects = self.several(1, 2, |own| {
            match own.below(if own.has_magic { 20 } else { 10 }) {
                10.. => HitEffect::OnField(own.field_effect()),
                0 => HitEffect::Shake(RULES.fear(3)),
                1 => own.pick(&[HitEffect::Hearten, HitEffect::Wound]),
                2 | 3 => HitEffect::Inflict(own.pick(Condition::ALL)),
                _ => HitEffect::Damage(own.damage()),
            }
        });
        let mut part = match self.below(10) {
            0 => Source::pulsing(self.pick(&[0.0, 0.01, 0.1]), effects),
            1..4 => Source::area(self.figure(8, &[500, Source::BATTLEFIELD]), effects),
            _ => Source::area(1, effects).on_one_unit(),
        };
        if self.has_magic {
            part = self.enchant(part);
        }
        part = self.maybe(20, part, |own, part| part.with_penetration(own.small(15)));
        part = self.maybe(20, part, |_, part| part.as_missile(true).with_bolts(2));
        part = self.maybe(20, part, |_, part| part.on_both_sides().aimed_anywhere());
        self.maybe(20, part, |_, part| part.after_wound().sparing_friends())
    }

    fn weapon(&mut self) -> Weapon<'static> {
        let parts = self.several(0, 3, Self::part);
        let weapon = match self.below(6) {
            0 => Weapon::missile(parts, Range::Squares(self.small(40)), self.small(9)),
            1 => Weapon::missile(parts, Range::StrengthOver(self.small(3)), self.small(3)),
            _ => Weapon::melee(parts, self.small(5)).with_ammo(self.small(2)),
        };
        let qualities = self.several(0, 3, |own| own.pick(Quality::ALL));
        (qualities
            .iter()
            .fold(weapon, |weapon, &quality| weapon.with(quality)))
        .with_attack(self.signed(4))
        .with_defence(self.signed(4))
        .with_damage_penalty(self.small(2))
        .with_blows(self.pick(&[1, 1, 2, 5]))
        .with_reload(self.pick(&[1, 1, 4]))
        .with_strength(self.pick(Strength::ALL))
    }

    fn unit(&mut self, count: u32) -> Unit {
        let morale = self.pick(&[0, 8, 10, 12, 15, 30, 50, 99]);
        let mut unit = Unit::new(count, morale, self.pick(&[1, 2, 3, 3, 3, 5, 6, 10]))
            .with_hit_points(self.figure(40, &[1, u16::MAX]))
            .with_armour(self.small(8), self.small(15), self.small(15))
            .with_parry(self.small(5))
            .with_standard(self.signed(2))
            .with_resistance(self.pick(Element::ALL), self.signed(15))
            .with_weapons(self.several(0, 3, |own| own.below(WEAPONS.into()) as u16));
        if self.has_magic && self.percent(30) {
            let paths = Levels::NONE.with(Path::Astral, self.small(4));
            unit = unit.with_paths(paths).with_blessed_shape(SHAPES - 1);
        }
        for _ in 0..self.below(5) {
            unit = unit.with(self.pick(Trait::ALL));
        }
        for _ in 0..self.below(9) {
            unit = unit.with_stat(
                self.pick(Stat::ALL),
                self.figure(20, &[i16::MIN, -1, i16::MAX]),
            );
        }
        unit
    }

    fn shapes(&mut self) -> &'static [Unit] {
        let shape = |index: u16| {
            let shape = self.unit(1);
            let next = index.max(MOUNTS - 1) + 1;
            if next < SHAPES && self.percent(30) {
                shape.with_next_shape(next)
            } else {
                shape
            }
        };
        (0..SHAPES).map(shape).collect::<Vec<_>>().leak()
    }

    fn soldier(&mut self, count: u32, shapes: &[Unit]) -> Unit {
        let (unit, mount) = (self.unit(count), self.below(MOUNTS.into()) as u16);
        let unit = self.maybe(25, unit, |_, unit| {
            unit.mounted(&shapes[usize::from(mount)], mount)
        });
        let unit = self.maybe(10, unit, |own, unit| {
            unit.with_formation_fighter(own.signed(5))
        });
        self.maybe(20, unit, |_, unit| unit.with_next_shape(MOUNTS))
    }

    fn orders(&mut self) -> Orders {
        let orders = (Orders::NONE.with_formation(self.pick(Formation::ALL)))
            .with_target(self.pick(Target::ALL))
            .with_hold(self.pick(&[0, 0, 2, 5]));
        let orders = self.maybe(40, orders, |own, orders| {
            orders.with_order(own.pick(Order::ALL))
        });
        self.maybe(50, orders, |own, orders| {
            orders.at(own.pick(&[10, 27]), own.pick(&[11, 20, 28]))
        })
    }

    fn army(&mut self, shapes: &[Unit]) -> Battle<'static> {
        let commanders = self.several(0, 2 + u32::from(self.has_magic), |own| {
            commander(own.soldier(1, shapes), own.orders())
        });
        let troops = self.several(u32::from(commanders.is_empty()), 3, |own| {
            let kinds = own.several(1, 2, |own| {
                let count = 1 + own.below(8);
                own.soldier(count, shapes)
            });
            let squad = Squad::new(kinds).with_orders(own.orders());
            if commanders.is_empty() {
                squad
            } else {
                squad.led_by(0)
            }
        });
        let most_sources = self.pick(&[0, 0, 0, 2]);
        let sources = self.several(0, most_sources, Self::part);
        Battle::new(RULES, [commanders, troops].concat().leak(), sources).unwrap()
    }

    fn casting(&mut self) -> Casting<'static> {
        let cost = Cost::new(
            Path::Fire,
            self.pick(&[1, 1, 3]),
            self.figure(50, &[u16::MAX]),
        )
        .with_gems(self.pick(&[0, 0, 1]));
        Casting::new(cost, self.several(0, 2, Self::part))
            .with_range(self.small(60))
            .with_precision(self.signed(5))
    }

    fn field(&mut self) -> Field<'static> {
        let (weapons, shapes) = (
            self.several(WEAPONS.into(), WEAPONS.into(), Self::weapon),
            self.shapes(),
        );
        let armies = [self.army(shapes), self.army(shapes)];
        let field = match self.has_magic && self.percent(15) {
            true => Field::standing(armies, Armoury::new(weapons, shapes)),
            false => Field::new(armies, Armoury::new(weapons, shapes)),
        }
        .unwrap();
        let mut casters = Vec::new();
        for (index, _) in field
            .squads()
            .enumerate()
            .filter(|(_, squad)| squad.leader().is_some())
        {
            let mut caster = Caster::new(
                index,
                crate::troops::MAGE,
                self.several(0, 3, Self::casting),
            );
            if self.has_magic {
                caster = caster
                    .knowing(self.several(0, 3, Self::casting))
                    .opening_with(self.several(0, 1, Self::casting))
                    .starting_with(self.maybe(50, Buffs::NONE, |own, _| own.buffs()))
                    .at_distance(self.small(40));
            }
            casters.push(caster);
        }
        let switched = self.several(0, 6, |own| own.pick(Assumption::ALL)).iter();
        let assumptions = switched.fold(Assumptions::USUAL, |all, &one| all.with(one, true));
        field
            .with_casters(casters.leak())
            .unwrap()
            .with_assumptions(assumptions)
    }
}

fn is_on_field(figure: &Figure) -> bool {
    matches!(figure.status(), Status::Fighting | Status::Fleeing)
}

fn check_squares(field: &Field<'_>, figures: &[Figure]) {
    let squads: Vec<_> = field.squads().collect();
    let plain_kinds: usize = squads.iter().map(|squad| squad.units().len()).sum();
    let has_buffs = field.needs().kinds() > plain_kinds + usize::from(SHAPES);
    let mut squares: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for figure in figures
        .iter()
        .filter(|one| is_on_field(one) && !one.is_airborne())
    {
        let Square { column, row } = figure.square();
        assert!(column < Field::COLUMNS && row < field.rows());
        squares.entry((column, row)).or_default().push(figure);
    }
    for crowd in squares.values() {
        assert!(
            crowd.iter().all(|one| one.army() == crowd[0].army()),
            "{crowd:?}"
        );
        // Formation fighters stand closer, and one that changes shape grows where it stands.
        let is_plain = |one: &&Figure| {
            let unit = squads[one.squad()].units()[one.kind()];
            let is_as_it_came =
                one.shape().is_none() && !one.is_summoned() && one.buffs().is_empty();
            is_as_it_came && unit.formation_fighter() == 0 && unit.mount().is_none()
        };
        let size_points: u32 = crowd
            .iter()
            .copied()
            .filter(is_plain)
            .map(|one| u32::from(one.size()))
            .sum();
        // Those who were shrunk grow again where they stand.
        assert!(size_points <= 10 || has_buffs, "{crowd:?}");
    }
}

fn check_battle(field: &Field<'static>, trial: u64) {
    let (mut slots, mut dice) = (Slots::of(field), dice_of(trial));
    let mut play = Play::new(field, slots.lend()).unwrap();
    let mut figures: Vec<_> = play.figures().collect();
    while !play.is_over() {
        assert!(play.round() < 200);
        let ticks = if play.round() < 12 {
            ROUND / 5
        } else {
            5 * ROUND
        };
        play.advance(ticks, &mut dice, |_| {});
        let before = std::mem::replace(&mut figures, play.figures().collect());
        check_squares(field, &figures);
        for (before, now) in before.iter().zip(&figures) {
            // The place of a summons is filled again and again.
            if !now.is_summoned() && now.status() != Status::Unsummoned {
                assert!(before.status() == Status::Fighting || now.status() != Status::Fighting);
                assert!(is_on_field(before) || before == now);
            }
            assert!(if is_on_field(now) {
                now.hit_points().0 > 0
            } else {
                !now.is_airborne()
            });
        }
    }

    let (tally, squads) = Slots::of(field).sample(field, trial..trial + 1);
    let count =
        |counts: &dyn Fn(&Figure) -> bool| figures.iter().filter(|one| counts(one)).count() as f64;
    let is_dead = |one: &Figure| one.status() == Status::Dead || one.is_riderless();
    for (squad, losses) in squads.iter().enumerate() {
        let is_member = |one: &Figure| {
            one.squad() == squad && !one.is_summoned() && one.status() != Status::Unsummoned
        };
        assert_eq!(
            losses.dead().value(),
            count(&|one| is_member(one) && is_dead(one))
        );
        let has_run = |one: &Figure| !is_dead(one) && one.status() != Status::Fighting;
        assert_eq!(
            losses.fled().value(),
            count(&|one| is_member(one) && has_run(one))
        );
    }
    for army in 0..2 {
        let standing = count(&|one| one.army() == army && one.status() == Status::Fighting);
        assert_eq!(tally.fighting(army, 200), standing);
        let is_left = |army| count(&|one| one.army() == army && is_on_field(one)) > 0.0;
        assert!(field.is_standing() || !is_left(army) || !is_left(1 - army));
        assert_eq!(
            play.winner() == Some(army),
            is_left(army) && !is_left(1 - army)
        );
        let (own, other) = (tally.losses(army), tally.losses(1 - army));
        assert!(other.kills().value() + own.friends_killed().value() <= own.dead().value());
    }
}

fn check_blows(field: &Field<'static>) {
    let units: Vec<_> = field.squads().flat_map(|squad| squad.units()).collect();
    for pair in units.windows(2) {
        for nth in 0..pair[0].weapons().len() {
            let blow =
                Blow::new(&field.armoury(), pair[0], nth, pair[1], field.assumptions()).unwrap();
            let chances = [
                blow.awed(),
                blow.repelled(),
                blow.clean() + blow.shield(),
                blow.odds().kill(),
            ];
            assert!(
                chances
                    .iter()
                    .all(|chance| (-1e-9..=1.0 + 1e-9).contains(chance)),
                "{blow:?}"
            );
        }
    }
}

/// A trial is the same in fresh memory, in memory that another has left, and straight after another.
fn check_memory(field: &Field<'static>, trial: u64) {
    let mut slots = Slots::of(field);
    let (together, _) = slots.sample(field, trial..trial + 2);
    slots.words.fill(u16::MAX);
    let (mut apart, _) = slots.sample(field, trial + 1..trial + 2);
    apart
        .merge(&Slots::of(field).sample(field, trial..trial + 1).0)
        .unwrap();
    assert!(together == apart);
}

fn random_fields(cases: u64, percent_wild: u32, has_magic: bool, check: fn(&Field<'static>, u64)) {
    property::check(trials_or(cases) as u32, 0..u64::MAX, |seed| {
        let dice = Generator::new(seed);
        let field = Inventor {
            dice,
            percent_wild,
            has_magic,
        }
        .field();
        check_battle(&field, seed % 1000);
        check(&field, seed % 1000);
    });
}

#[test]
fn with_usual_figures() {
    random_fields(400, 0, false, |field, _| check_blows(field));
}

#[test]
fn with_extreme_figures() {
    random_fields(400, 25, false, |field, _| check_blows(field));
}

#[test]
fn with_usual_magic() {
    random_fields(200, 0, true, check_memory);
}

#[test]
fn with_extreme_magic() {
    random_fields(200, 25, true, check_memory);
}
