//! A spell's figures in a few words, as one mage casts it.

use crate::dominions::armies::battles::field::CheckedField;
use itertools::Itertools;
use wargauge_kernel::morale::full::field::Casting;
use wargauge_kernel::morale::full::{Armour, Damage, FieldEffect, Harm, HitEffect, Source};

/// What it does, to how many squares, and from how far.
pub(super) fn of(casting: &Casting<'_>, field: &CheckedField) -> String {
    let effects = casting.parts().iter().flat_map(Source::effects);
    let mut words = effects
        .filter_map(|&effect| effect_in_words(effect, field))
        .unique()
        .collect_vec();
    if let Some(first) = casting.parts().first() {
        words.extend(match first.squares() {
            None => Some("stays in force".to_owned()),
            Some(Source::BATTLEFIELD) => Some("whole field".to_owned()),
            Some(squares @ 2..) => Some(format!("area {squares}")),
            Some(_) => None,
        });
        words.extend((first.bolts() > 1).then(|| format!("{} at a time", first.bolts())));
    }
    words.extend(
        (1..u8::MAX)
            .contains(&casting.range())
            .then(|| format!("range {}", casting.range())),
    );
    words.join(", ")
}

fn effect_in_words(effect: HitEffect, field: &CheckedField) -> Option<String> {
    Some(match effect {
        HitEffect::Damage(damage) => damage_in_words(damage),
        HitEffect::Shake(_) => "fear".to_owned(),
        HitEffect::Hearten => "courage".to_owned(),
        HitEffect::Wound => return None,
        HitEffect::Inflict(condition) => condition.key().replace('-', " "),
        HitEffect::OnField(effect) => match effect {
            FieldEffect::Grant(buffs, _) => buffs
                .iter()
                .map(|buff| buff.key().replace('-', " "))
                .join(", "),
            FieldEffect::Heal(points) => format!("heals {points}"),
            FieldEffect::Refresh(points) => format!("takes {points} fatigue away"),
            FieldEffect::Images(images) => format!("{images} mirror images"),
            FieldEffect::Kill | FieldEffect::LifeOrDeath(..) => "instant death".to_owned(),
            FieldEffect::SendHome => "sends home".to_owned(),
            FieldEffect::Petrify => "petrifies".to_owned(),
            FieldEffect::Duel => "a duel of Astral mages".to_owned(),
            FieldEffect::Charm => "charms".to_owned(),
            FieldEffect::BreakArmour(_) => "breaks armour".to_owned(),
            FieldEffect::Blink(_) => "teleports".to_owned(),
            FieldEffect::Cloud(cloud, _) => format!("a cloud of {}", cloud.key()),
            FieldEffect::Transform(shape) => format!("turns into {}", field.shape_name(shape)),
            FieldEffect::RaiseSlain(shape) => format!("raises {}", field.shape_name(shape)),
            FieldEffect::Summon(shape) | FieldEffect::SummonAtEdge(shape) => {
                format!("summons {}", field.shape_name(shape))
            }
        },
    })
}

fn damage_in_words(damage: Damage) -> String {
    let armour = match damage.armour() {
        Some(Armour::Piercing) => " AP",
        Some(Armour::Negating) => " AN",
        None => "",
    };
    let kind = match (damage.harm(), damage.element()) {
        (Harm::Wounds, Some(element)) => element.key().to_owned(),
        (Harm::Wounds, None) => "damage".to_owned(),
        (harm, _) => harm.key().replace('-', " "),
    };
    format!("{}{armour} {kind}", damage.amount())
}
