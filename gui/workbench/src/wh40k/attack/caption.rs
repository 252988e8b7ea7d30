//! What an attack's result is about.

use super::{AttackScenario, AttackView};
use crate::report::{Caption, format};
use crate::wh40k::units::{EffectSpec, Phase, captions};

pub(super) fn of(scenario: &AttackScenario, view: AttackView) -> Caption {
    let AttackScenario {
        attacker, target, ..
    } = scenario;
    let subject = match view {
        AttackView::Manoeuvres => {
            return captions::of_edition("Charges and Battle-shock", scenario.edition);
        }
        AttackView::Matrix => "Each attacker against each target".to_owned(),
        AttackView::Slain
        | AttackView::Wounds
        | AttackView::Funnel
        | AttackView::Helps
        | AttackView::Order
        | AttackView::Replay => format!(
            "{} against {}",
            attacker.led_title("An attacker"),
            target.led_title("a target")
        ),
    };
    let mut caption = captions::of_edition(subject, scenario.edition);
    caption.add(match scenario.phase {
        Some(Phase::Shooting) => "Shooting",
        Some(Phase::Melee) => "Melee",
        None => "",
    });
    if let Some(inches) = scenario.distance.filter(|_| scenario.shoots()) {
        caption.add(format!("At {}\"", format::short(inches)));
    }
    captions::add_situation(&mut caption, &scenario.situation);
    if view != AttackView::Matrix {
        captions::add_strength(&mut caption, "Attacker", attacker);
        // Without a name, its weapons are all that says who it is.
        if attacker.name.is_empty() {
            let weapons = scenario.weapons.iter().enumerate();
            let counted =
                weapons.map(|(index, row)| format!("{} × {}", row.count, row.title(index)));
            caption.list("Weapons", counted);
        }
        captions::add_strength(&mut caption, "Target", target);
        caption.add(target.models.first().map_or(String::new(), |row| {
            let invulnerable = row.invulnerable.map(|save| format!(", {save}++"));
            format!(
                "T{}, {}+{}, W{}",
                row.toughness,
                row.save,
                invulnerable.unwrap_or_default(),
                row.wounds
            )
        }));
    }
    // In a matrix, a unit's own effects hold for only its row or its column.
    let own = attacker.effects.iter().chain(&target.defences);
    let effects = (scenario.effects.iter()).chain(own.filter(|_| view != AttackView::Matrix));
    caption.list("Effects", effects.map(EffectSpec::words));
    caption
}
