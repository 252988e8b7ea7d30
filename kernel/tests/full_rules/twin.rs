//! The full rules, pulse by pulse with real dice, and with nothing kept that can be worked out again.

use wargauge_kernel::dice::{Generator, die, drn, open_die};
use wargauge_kernel::morale::full::Switch::{self, *};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Rain,
    Winds,
    /// Level 3, on rounds 1 to 4.
    Terror,
    /// Level 2.
    Agony,
    /// Level 2.
    Sermon,
    /// Two bearers of Fear 20.
    Aura,
    /// 4 piercing damage on two squares, of which each lands half of the time.
    Flames,
    /// An enchantment of 2 damage that negates armour.
    Storm,
    /// Three missiles of 7 damage, each at one unit of a squad that is drawn at random.
    Darts,
}

/// Every unit has 10 hit points and these.
pub const PROTECTION: i32 = 7;
pub const PARRY: i32 = 2;

#[derive(Clone, Debug)]
pub struct Case {
    pub on: Vec<Switch>,
    pub dom5: bool,
    pub causes: Vec<Cause>,
    pub hit_percent: u32,
    pub deaths: u32,
    pub wounds: u32,
    /// Each squad's kinds of unit: count, morale and standard. Morale 13 marks berserkers.
    pub squads: Vec<Vec<(u32, i32, i32)>>,
    /// The morale of a commander with leadership 50, who comes last and leads no squad of its own.
    pub commander: Option<i32>,
}

#[derive(Clone, Default)]
struct Soldier {
    morale: i32,
    standard: i32,
    square: u32,
    malus: i32,
    prayer: i32,
    problems: u32,
    damage: i32,
    checked: bool,
    berserk: bool,
    fled: bool,
    dead: bool,
}

struct Band<'a> {
    case: &'a Case,
    men: Vec<Soldier>,
    is_commander: bool,
    checked: bool,
    small_die: u32,
    afraid: bool,
    abandoned: bool,
}

fn fails(rng: &mut Generator, own: i32, against: i32) -> bool {
    own + (drn(rng) as i32) < against + drn(rng) as i32
}

fn under(rng: &mut Generator, total: i32) -> bool {
    ((drn(rng) + open_die(rng)) as i32) < total
}

impl Band<'_> {
    fn has(&self, rule: Switch) -> bool {
        self.case.on.contains(&rule)
    }

    fn by_game(&self, dom6: i32, dom5: i32) -> i32 {
        if self.case.dom5 { dom5 } else { dom6 }
    }

    fn counts(&self, man: &Soldier) -> bool {
        !(man.dead || man.fled && self.has(FledLeave))
    }

    fn fearless(&self, man: &Soldier) -> bool {
        man.berserk || man.morale == 50 || man.morale == 30 && self.has(ThirtyIsFearless)
    }

    fn morale(&self, man: &Soldier) -> i32 {
        let standard = self
            .men
            .iter()
            .filter(|man| !man.dead && !man.fled)
            .map(|man| man.standard)
            .max();
        man.morale + standard.unwrap_or(0) - man.malus + man.prayer
    }

    fn squares(&self) -> Vec<u32> {
        let mut squares: Vec<u32> = self
            .men
            .iter()
            .filter(|man| self.counts(man))
            .map(|man| man.square)
            .collect();
        squares.dedup();
        squares
    }

    fn problems(&mut self, victim: usize, amount: u32) {
        if amount > 1 || self.men.len() == 1 || self.has(WornDown) || self.has(SmallSquads) {
            for man in self.men.iter_mut() {
                man.problems += amount;
            }
            self.men[victim].problems += amount;
        }
    }

    fn harm(&mut self, rng: &mut Generator, unit: usize, damage: i32, protection: i32) {
        if !self.men[unit].fled {
            let roll = drn(rng) as i32;
            let protection = if roll == 2 {
                protection * 3 / 4
            } else {
                protection
            };
            let dealt = (damage + drn(rng) as i32 - protection - roll).max(0);
            self.men[unit].damage += dealt;
            self.men[unit].dead = self.men[unit].damage >= 10;
            let is_small = self.men.iter().filter(|man| self.counts(man)).count() <= 4;
            if dealt > 0 {
                self.wound(rng, unit, is_small || self.men[unit].damage >= 2);
            }
        }
        if !self.has(MoralePhase) {
            self.check(rng, !self.men[unit].fled, false);
        }
    }

    fn dart(&mut self, rng: &mut Generator) {
        let squares = self.squares();
        let Some(&square) = squares.get(die(rng, squares.len() as u32) as usize - 1) else {
            return;
        };
        let is_there = |&unit: &usize| {
            let man = &self.men[unit];
            man.square == square && !man.fled && !man.dead
        };
        let crowd: Vec<usize> = (0..self.men.len()).filter(is_there).collect();
        let size_points = crowd.len() as i32 * self.by_game(3, 2);
        if let Some(&unit) = crowd.get(die(rng, crowd.len() as u32) as usize - 1)
            && fails(rng, 2 * PARRY, size_points / 2 + 2)
        {
            self.harm(rng, unit, 7, PROTECTION);
        }
    }

    fn present(&self) -> usize {
        self.men.iter().filter(|man| !man.fled && !man.dead).count()
    }

    fn wound(&mut self, rng: &mut Generator, unit: usize, is_deep: bool) {
        if is_deep && !self.has(WoundsIgnored) {
            self.problems(unit, 1);
        }
        let man = &self.men[unit];
        if man.morale == 13 && !man.fled && !man.dead && under(rng, self.morale(man)) {
            self.men[unit].berserk = true;
        }
    }

    fn strike(&mut self, rng: &mut Generator, cause: Cause, square: u32) {
        let dom5 = self.case.dom5;
        for unit in 0..self.men.len() {
            if self.men[unit].square != square || !self.counts(&self.men[unit]) {
                continue;
            }
            let strength = match cause {
                Cause::Sermon => {
                    let man = &mut self.men[unit];
                    if dom5 {
                        man.prayer = 1
                    } else {
                        man.malus = (man.malus - 1).max(-1)
                    }
                    continue;
                }
                Cause::Winds if !dom5 && under(rng, self.morale(&self.men[unit])) => continue,
                Cause::Agony if !fails(rng, 10, 12) => continue,
                Cause::Flames | Cause::Storm | Cause::Darts => {
                    let is_flames = cause == Cause::Flames;
                    let (damage, protection) = if is_flames {
                        (4, PROTECTION / 2)
                    } else {
                        (2, 0)
                    };
                    self.harm(rng, unit, damage, protection);
                    continue;
                }
                Cause::Rain | Cause::Winds => 1,
                Cause::Terror => self.by_game(3, 5),
                Cause::Agony => self.by_game(3, 4),
                Cause::Aura => self.by_game(4, 7),
            };
            if cause == Cause::Agony {
                self.wound(rng, unit, true);
            }
            let cap = if dom5 || strength == 1 {
                5
            } else if self.has(FearStacks) {
                10
            } else {
                strength
            };
            let step = if self.has(StepOfOne) { 1 } else { strength };
            self.men[unit].malus = self.men[unit]
                .malus
                .max((self.men[unit].malus + step).min(cap));
            let scatters = !dom5
                && (cause == Cause::Winds || cause != Cause::Rain && !self.has(OnlyWindsScatter));
            if scatters
                && !std::mem::replace(&mut self.men[unit].checked, true)
                && !self.fearless(&self.men[unit])
            {
                let against = if cause == Cause::Aura && self.has(HarshAura) {
                    14
                } else {
                    6
                };
                self.men[unit].fled |= fails(rng, self.morale(&self.men[unit]), against);
            }
            if cause != Cause::Rain {
                self.afraid = true;
                self.problems(unit, 1000);
            } else if !self.has(FrightenForcesNoCheck) {
                self.problems(unit, 1);
            }
            if !self.has(MoralePhase) {
                self.check(rng, !self.men[unit].fled, false);
            }
        }
    }

    fn check(&mut self, rng: &mut Generator, rolls: bool, forced: bool) {
        let living: Vec<&Soldier> = self.men.iter().filter(|man| self.counts(man)).collect();
        let all = self.men.len() as i32;
        let alive = living.len() as i32;
        if self.checked || alive == 0 {
            return;
        }
        let problems = living.iter().map(|man| man.problems).max().unwrap() as i32;
        let cap = if self.has(AverageCap) { 30 } else { 999 };
        let morale_sum: i32 = living.iter().map(|man| self.morale(man).min(cap)).sum();
        let average = (alive / 2 + morale_sum).div_euclid(alive);
        let half = (alive / 2).min(100);
        let down = |percent: i32| alive <= all * percent / 100;
        let wear = |percent: i32, morale: i32| down(percent) && average <= morale;
        let steps = if self.has(WearAtAnyMorale) {
            down(80)
        } else if self.has(LaterWear) {
            wear(80, 8) || wear(70, 10) || wear(60, 11)
        } else {
            wear(80, 8) || wear(75, 10) || wear(70, 11) || down(60)
        };
        let remnant = down(30) && (problems > 0 || self.has(RemnantsAlwaysCheck));
        let worn = (problems > half && steps) || remnant;
        let small = problems > 0 && problems >= half && alive <= self.small_die as i32;
        let afraid = self.has(AnyFearChecks) && problems > 0 && (self.afraid || all == 1);
        let bonus =
            if forced || afraid || (self.has(WornDown) && worn) || (self.has(SmallSquads) && small)
            {
                0
            } else if all == 1 && problems > 0 {
                self.by_game(0, 4)
            } else if problems >= 10_000 {
                4
            } else {
                return;
            };
        self.checked = true;
        let rain = if self.case.causes.contains(&Cause::Rain) {
            self.by_game(0, 4)
        } else {
            0
        };
        let survivors = (all / 2 + 5 * alive) / all;
        if rolls && fails(rng, bonus + average + survivors - rain, 14) {
            for unit in 0..self.men.len() {
                self.men[unit].fled |= !self.men[unit].dead && !self.fearless(&self.men[unit]);
            }
        }
    }

    fn decay(&mut self, rng: &mut Generator) {
        for man in self.men.iter_mut().filter(|man| man.malus > 0) {
            man.malus = if self.case.dom5 {
                man.malus / 2
            } else {
                man.malus + 1 - die(rng, 2) as i32
            };
        }
    }

    fn clear(&mut self, rng: &mut Generator) {
        let clears = self.checked || !self.has(ProblemsLinger);
        for man in self.men.iter_mut() {
            man.checked = false;
            if clears {
                man.problems = 0;
            };
        }
        self.afraid &= !clears;
        self.checked = false;
        self.small_die = die(rng, 4);
    }

    fn casts(&mut self, rng: &mut Generator, round: u32) {
        for &cause in self
            .case
            .causes
            .iter()
            .filter(|_| !self.is_commander)
            .collect::<Vec<_>>()
        {
            let area = match cause {
                Cause::Terror if (1..=4).contains(&round) => 5,
                Cause::Agony => 4,
                Cause::Sermon => 10,
                Cause::Flames => 2,
                _ => continue,
            };
            let mut squares = self.squares();
            while squares.len() > area {
                squares.remove(die(rng, squares.len() as u32) as usize - 1);
            }
            for square in squares {
                if cause != Cause::Flames || die(rng, 2) == 1 {
                    self.strike(rng, cause, square);
                }
            }
        }
    }

    fn pulse(&mut self, rng: &mut Generator) {
        for square in 0..=self.men.last().unwrap().square {
            let mut order = [Cause::Rain, Cause::Winds, Cause::Storm];
            if self.has(RandomOrder) {
                order.swap(2, die(rng, 3) as usize - 1);
                order.swap(1, die(rng, 2) as usize - 1);
            }
            for cause in order {
                let strikes =
                    self.case.causes.contains(&cause) && !(self.case.dom5 && cause == Cause::Rain);
                if strikes && die(rng, 100) <= self.case.hit_percent {
                    self.strike(rng, cause, square);
                }
            }
        }
        if self.case.causes.contains(&Cause::Aura) && !self.is_commander {
            self.auras(rng);
        }
    }

    fn auras(&mut self, rng: &mut Generator) {
        for bearer in 0..2 {
            let places: Vec<usize> = if self.has(AuraPerSquare) {
                (0..3).filter(|_| die(rng, 24 * 9) <= 26).collect()
            } else {
                (0..1 + (die(rng, 24) <= 2) as u32)
                    .map(|_| die(rng, 9) as usize - 1)
                    .collect()
            };
            for place in places {
                let squares = self.squares();
                if place < squares.len().min(3) {
                    self.strike(
                        rng,
                        Cause::Aura,
                        squares[(3 * bearer + place) % squares.len()],
                    );
                }
            }
        }
    }

    fn abandon(&mut self) {
        let lingers = self.has(MindlessLinger);
        self.abandoned = true;
        for man in self.men.iter_mut() {
            man.fled |= !(man.dead || man.berserk || lingers && man.morale == 50);
        }
    }

    fn dissolve(&mut self, rng: &mut Generator) {
        for man in self.men.iter_mut().filter(|_| self.abandoned) {
            man.fled |= !man.dead && !man.berserk && die(rng, 100) <= 33;
        }
    }
}

/// The army's shares routed and dead by the end of each round.
pub fn battle(case: &Case, rounds: u32, rng: &mut Generator) -> Vec<[f64; 2]> {
    let commander = case.commander.map(|morale| vec![(1, morale, 0)]);
    let mut bands: Vec<Band> = Vec::new();
    for (place, kinds) in case.squads.iter().chain(&commander).enumerate() {
        let mut men: Vec<Soldier> = Vec::new();
        for &(count, morale, standard) in kinds {
            let first = men.last().map_or(0, |man| man.square + 1);
            men.extend((0..count).map(|unit| Soldier {
                morale,
                standard,
                square: first + unit / 3,
                ..Soldier::default()
            }));
        }
        bands.push(Band {
            case,
            men,
            is_commander: place == case.squads.len(),
            checked: false,
            small_die: die(rng, 4),
            afraid: false,
            abandoned: false,
        });
    }
    let has = |rule| case.on.contains(&rule);
    let share = |bands: &[Band], test: &dyn Fn(&Soldier) -> bool| {
        let men = || bands.iter().flat_map(|band| &band.men);
        men().filter(|man| test(man)).count() as f64 / men().count() as f64
    };
    let losses = |bands: &[Band]| {
        if has(ArmyRout) {
            share(bands, &|man| man.dead || man.fled && has(FledAreLosses))
        } else {
            0.0
        }
    };
    let mut routed = Vec::new();
    for round in 0..rounds {
        let mut pulses = (1..3000)
            .filter(|pulse| pulse * 320 / 7500 == round)
            .count();
        if round > 0 && !has(MoralePhase) {
            for band in &mut bands {
                band.pulse(rng);
                band.clear(rng);
                band.decay(rng);
            }
            pulses -= 1;
        }
        if case.causes.contains(&Cause::Darts) {
            let has_troops = bands
                .iter()
                .any(|band| !band.is_commander && band.present() > 0);
            let exposed = (0..bands.len()).filter(|&place| bands[place].is_commander != has_troops);
            let lots: Vec<usize> = exposed
                .flat_map(|place| vec![place; bands[place].present()])
                .collect();
            if let Some(&place) = lots.get(die(rng, lots.len() as u32) as usize - 1) {
                (0..3).for_each(|_| bands[place].dart(rng));
            }
        }
        for band in &mut bands {
            band.casts(rng, round);
            for _ in 0..pulses {
                band.pulse(rng);
            }
            for unit in 0..band.men.len() {
                if band.is_commander || band.men[unit].fled || band.men[unit].dead {
                    continue;
                }
                band.men[unit].dead = die(rng, 100) <= case.deaths;
                if band.men[unit].dead || die(rng, 100) <= case.wounds {
                    band.wound(rng, unit, true);
                }
            }
        }
        let forced = losses(&bands) >= 0.5;
        for band in &mut bands {
            if has(MoralePhase) && has(DecayFirst) {
                band.decay(rng);
            }
            band.check(rng, true, forced);
            if has(MoralePhase) {
                band.clear(rng);
                if !has(DecayFirst) {
                    band.decay(rng);
                }
            }
        }
        bands.iter_mut().for_each(|band| band.dissolve(rng));
        if bands
            .iter()
            .any(|band| band.is_commander && band.present() == 0)
            || losses(&bands) >= 0.75
        {
            bands.iter_mut().for_each(Band::abandon);
        }
        routed.push([
            share(&bands, &|man| man.fled),
            share(&bands, &|man| man.dead),
        ]);
    }
    routed
}
