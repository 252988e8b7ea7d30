//! Puts items on a commander.

use super::item::{Bonus, Item, ItemKind};
use super::magic::Paths;
use super::spell_card::SpellCard;
use super::troop::{ArmourKind, Slots, Troop, WeaponSpec};
use crate::base::{Outcome, Problem};
use crate::report::format;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Element, Path, Skin, Trait};

/// A commander with his items on.
#[derive(Clone, Debug)]
pub struct Equipped {
    /// The spells that he casts for nothing as the battle begins.
    pub opening_spells: Vec<SpellCard>,
    /// His stats, with what is not simulated of the items in `left_out`.
    pub troop: Troop,
    /// The levels that the items add, to those paths that he has.
    pub boosts: Paths,
    /// The gems that they give him for the battle.
    pub gems: Paths,
    /// What they add to his spells' penetration.
    pub penetration: u8,
}

/// Puts items on a whole unit. One that he has no slot for, or cannot wear, is an error at `items[…]`.
pub fn equip(wearer: &Troop, items: &[&Item], game: Game) -> Outcome<Equipped> {
    let mut free = FreeSlots::of(wearer, items);
    for (index, item) in items.iter().enumerate() {
        can_wear(wearer, item, game)
            .and_then(|()| free.take(item.kind))
            .map_err(|cause| {
                Problem::at(format!("items[{index}]"), format!("{} {cause}", item.name))
            })?;
    }
    let mut equipped = Equipped {
        opening_spells: Vec::new(),
        troop: wearer.clone(),
        boosts: Paths::default(),
        gems: Paths::default(),
        penetration: 0,
    };
    if items.is_empty() {
        return Ok(equipped);
    }
    let (barding, worn): (Vec<&Item>, Vec<&Item>) = items
        .iter()
        .partition(|item| item.kind == ItemKind::Barding);
    let troop = &mut equipped.troop;
    take_up(troop, &worn, free.slots.hands);
    gain(troop, &worn);
    for shape in &mut troop.shapes {
        // A later shape keeps what it has slots for.
        let mut free = FreeSlots::of(shape, &worn);
        let mut kept = worn.clone();
        kept.retain(|item| free.take(item.kind).is_ok());
        take_up(shape, &kept, free.slots.hands);
        gain(shape, &kept);
    }
    if let Some(mount) = &mut troop.mount {
        take_up(mount, &barding, mount.slots.hands);
        let shared = worn.iter().filter(|item| item.shared_with_mount);
        gain(mount, &shared.chain(&barding).copied().collect::<Vec<_>>());
    }
    for (index, item) in items.iter().enumerate() {
        let left_out = item
            .left_out
            .iter()
            .map(|what| format!("{what} ({})", item.name));
        equipped.troop.left_out.extend(left_out);
        let is_repeat = items[..index]
            .iter()
            .any(|earlier| earlier.name == item.name);
        for &path in Path::ALL {
            equipped.gems.add(path, item.gems.of(path));
            if !is_repeat && has_path(wearer, path) {
                equipped.boosts.add(path, item.boosts.of(path));
            }
        }
        if !is_repeat {
            equipped.penetration = equipped.penetration.saturating_add(item.penetration);
        }
    }
    if equipped.troop.weapons.len() > Troop::MOST_WEAPONS {
        let cause = format!(
            "give him more than the limit of {} weapons",
            Troop::MOST_WEAPONS
        );
        return Err(Problem::at("items", cause));
    }
    Ok(equipped)
}

fn has_path(troop: &Troop, path: Path) -> bool {
    troop.paths.of(path) > 0
        || troop
            .random_paths
            .iter()
            .any(|random| random.chosen == Some(path))
}

fn can_wear(troop: &Troop, item: &Item, game: Game) -> Result<(), String> {
    let needs = &item.wearer;
    let size = troop.size_on_foot(game);
    let is = |asked: &&Trait| troop.unit(game).is(**asked);
    if size < needs.least_size {
        Err(format!(
            "needs size {}, and he has {size}",
            needs.least_size
        ))
    } else if let Some(most) = needs.most_size.filter(|&most| size > most) {
        Err(format!("is for size {most} at most, and he has {size}"))
    } else if troop.strength < needs.least_strength {
        Err(format!(
            "needs strength {}, and he has {}",
            needs.least_strength, troop.strength
        ))
    } else if needs.on_foot && troop.mount.is_some() {
        Err("is not for a rider".to_owned())
    } else if let Some(barred) = needs.never.iter().find(is) {
        Err(format!("is not for the {}", barred.key()))
    } else {
        Ok(())
    }
}

/// The slots that no item has taken yet.
struct FreeSlots {
    slots: Slots,
    all: Slots,
    is_mounted: bool,
    has_barding: bool,
}

impl FreeSlots {
    fn of(troop: &Troop, items: &[&Item]) -> Self {
        let mut slots = troop.slots;
        for &more in items.iter().filter_map(|item| item.adds.get(&Bonus::Hands)) {
            raise(&mut slots.hands, more);
        }
        Self {
            slots,
            all: slots,
            is_mounted: troop.mount.is_some(),
            has_barding: false,
        }
    }

    fn take(&mut self, kind: ItemKind) -> Result<(), String> {
        let (slots, all) = (&mut self.slots, self.all);
        let (free, total, needed, slot) = match kind {
            ItemKind::OneHanded | ItemKind::Shield => (&mut slots.hands, all.hands, 1, "hand"),
            ItemKind::TwoHanded => (&mut slots.hands, all.hands, 2, "hand"),
            ItemKind::Missile => (&mut slots.bows, all.bows, 1, "bow slot"),
            ItemKind::Armour => (&mut slots.bodies, all.bodies, 1, "body slot"),
            ItemKind::Helmet if all.only_crowns => {
                return Err("is a helmet, and he can only wear a crown".to_owned());
            }
            ItemKind::Helmet | ItemKind::Crown => (&mut slots.heads, all.heads, 1, "head slot"),
            ItemKind::Boots => (&mut slots.feet, all.feet, 1, "foot slot"),
            ItemKind::Misc => (&mut slots.misc, all.misc, 1, "miscellaneous slot"),
            ItemKind::Barding => return self.take_barding(),
        };
        let wanted = format::plural(needed.into(), slot);
        *free = free.checked_sub(needed).ok_or_else(|| match total {
            0 => format!("needs {wanted}, and he has none"),
            _ => format!("needs {wanted}, and he has {free} of {total} free"),
        })?;
        Ok(())
    }

    fn take_barding(&mut self) -> Result<(), String> {
        if !self.is_mounted {
            Err("is barding, and he has no mount".to_owned())
        } else if std::mem::replace(&mut self.has_barding, true) {
            Err("is barding, and his mount has one already".to_owned())
        } else {
            Ok(())
        }
    }
}

/// Gives a unit the weapons and armour of items, in place of what was in their slots.
fn take_up(troop: &mut Troop, items: &[&Item], mut free_hands: u8) {
    let has = |kind: ItemKind| items.iter().any(|item| item.kind == kind);
    let takes_weapon = has(ItemKind::OneHanded) || has(ItemKind::TwoHanded);
    let takes_hands = takes_weapon || has(ItemKind::Shield);
    if items.iter().any(|item| item.armour.is_some()) || takes_hands {
        troop.list_armour();
    }
    let mut weapons = troop.wielded();
    weapons.retain(|weapon| match weapon {
        WeaponSpec {
            intrinsic: true, ..
        } => true,
        _ if weapon.is_missile() => !has(ItemKind::Missile),
        _ if takes_weapon => false,
        _ => !takes_hands || take_hands(&mut free_hands, 1 + u8::from(weapon.two_handed)),
    });
    if takes_hands {
        let keeps_shield = !has(ItemKind::Shield) && take_hands(&mut free_hands, 1);
        troop
            .armour
            .retain(|piece| piece.kind != ArmourKind::Shield || keeps_shield);
    }
    for piece in items.iter().filter_map(|item| item.armour.as_ref()) {
        troop.armour.retain(|worn| worn.kind != piece.kind);
        troop.armour.push(piece.clone());
    }
    // He is never left without a way to strike back.
    if takes_hands && !takes_weapon && weapons.iter().all(WeaponSpec::is_missile) {
        weapons.push(WeaponSpec::fist());
    }
    troop.weapons = items
        .iter()
        .filter_map(|item| item.weapon.clone())
        .collect();
    troop.weapons.extend(weapons);
}

fn take_hands(free: &mut u8, needed: u8) -> bool {
    let fits = *free >= needed;
    if fits {
        *free -= needed;
    }
    fits
}

/// Gives a unit the numbers and traits of items.
fn gain(troop: &mut Troop, items: &[&Item]) {
    for item in items {
        for (&bonus, &amount) in &item.adds {
            add(troop, bonus, amount);
        }
        for &element in Element::ALL {
            resist(troop, element, item.resistances.of(element));
        }
        troop.starts_with.extend(&item.starts_with);
        for added in &item.traits {
            if !troop.traits.contains(added) {
                troop.traits.push(*added);
            }
        }
    }
    if let Some(skin) = items.iter().filter_map(|item| item.skin).max() {
        harden(troop, skin);
    }
}

fn resist(troop: &mut Troop, element: Element, more: i8) {
    let resistance = troop.resistances.of(element).saturating_add(more);
    troop.resistances.set(element, resistance);
}

fn harden(troop: &mut Troop, skin: Skin) {
    troop.list_armour();
    troop.natural_protection = skin.harden(troop.natural_protection);
    resist(troop, skin.weakness(), Skin::RESISTANCE);
}

fn add(troop: &mut Troop, bonus: Bonus, amount: i16) {
    let signed = amount.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    let raised = |number: u16| number.saturating_add_signed(amount);
    match bonus {
        Bonus::HitPoints => troop.hit_points = raised(troop.hit_points).max(1),
        Bonus::Morale => troop.raise_morale(amount.into()),
        Bonus::Swiftness => {
            let more = i16::from(troop.speed).saturating_mul(amount) / 100;
            raise(&mut troop.speed, more);
        }
        Bonus::Leadership => {
            troop.leadership = Some(raised(troop.leadership.unwrap_or(Troop::USUAL_LEADERSHIP)));
        }
        Bonus::UndeadLeadership => troop.undead_leadership = raised(troop.undead_leadership),
        Bonus::MagicLeadership => troop.magic_leadership = raised(troop.magic_leadership),
        Bonus::Inspirational => troop.inspirational = troop.inspirational.saturating_add(signed),
        Bonus::Taskmaster => troop.taskmaster = troop.taskmaster.saturating_add(signed),
        Bonus::MagicResistance => raise(&mut troop.magic_resistance, amount),
        Bonus::Strength => raise(&mut troop.strength, amount),
        Bonus::Attack => raise(&mut troop.attack, amount),
        Bonus::Defence => raise(&mut troop.defence, amount),
        Bonus::Precision => raise(&mut troop.precision, amount),
        Bonus::Reinvigoration => raise(&mut troop.reinvigoration, amount),
        Bonus::Regeneration | Bonus::Reconstruction => {
            if troop.traits.contains(&Trait::Inanimate) == (bonus == Bonus::Reconstruction) {
                raise(&mut troop.regeneration, amount);
            }
        }
        Bonus::Darkvision => raise(&mut troop.darkvision, amount),
        Bonus::StormImmunity => raise(&mut troop.storm_immunity, amount),
        Bonus::SwampSurvival => raise(&mut troop.swamp_survival, amount),
        Bonus::FastCasting => {
            raise(&mut troop.fast_casting, amount);
            troop.fast_casting = troop.fast_casting.min(Troop::FASTEST_CASTING);
        }
        Bonus::Awe => raise(&mut troop.awe, amount),
        Bonus::AnimalAwe => raise(&mut troop.animal_awe, amount),
        Bonus::Fear => raise(&mut troop.fear, amount),
        Bonus::Berserk => raise(&mut troop.berserk, amount),
        Bonus::HeatAura => raise(&mut troop.heat_aura, amount),
        Bonus::ChillAura => raise(&mut troop.chill_aura, amount),
        Bonus::PoisonAura => raise(&mut troop.poison_aura, amount),
        Bonus::Hands => raise(&mut troop.slots.hands, amount),
        Bonus::Invulnerability => keep_best(&mut troop.invulnerability, amount),
        Bonus::FireShield => keep_best(&mut troop.fire_shield, amount),
        Bonus::Blur => keep_best(&mut troop.blur, amount),
        Bonus::ProtectiveForce => keep_best(&mut troop.protective_force, amount),
        Bonus::AirShield => keep_best(&mut troop.air_shield, amount.min(100)),
    }
}

fn raise(number: &mut u8, amount: i16) {
    *number = amount
        .saturating_add((*number).into())
        .clamp(0, u8::MAX.into()) as u8;
}

fn keep_best(number: &mut u8, amount: i16) {
    *number = amount.clamp((*number).into(), u8::MAX.into()) as u8;
}
