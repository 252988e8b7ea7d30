//! Leaders, the choice of weapons, and the limits on army lists.

use wargauge_kernel::Error;
use wargauge_kernel::army_rules::{ArmyList, LedAs, ListedUnit, Objection};
use wargauge_kernel::attack::{
    Carried, Change, Edition, Effect, LedUnit, Member, Model, Unit, Volley, Weapon, WeaponChoice,
};
use wargauge_kernel::dice::{Amount, Generator, die};

const TROOPS: [Model; 1] = [Model::new(5, 4, 3, 2)];
const HERO: [Model; 1] = [Model::new(1, 4, 2, 5)];

fn objections(list: ArmyList) -> Vec<Objection> {
    let mut found = Vec::new();
    list.check(|objection| found.push(objection));
    found
}

fn listed<'a>(name: &'a str, keywords: &'a [&'a str]) -> ListedUnit<'a> {
    ListedUnit::new(name, Unit::new(&TROOPS).with_keywords(keywords), 100)
}

#[test]
fn a_leader_shares_its_effects_and_keeps_its_defences() {
    let (boost, guard) = (
        [Effect::new(Change::Hit(1))],
        [Effect::new(Change::Wound(-1))],
    );
    let bodyguard = Member::new(Unit::new(&TROOPS).with_keywords(&["Infantry"])).with_stealth(true);
    let hero = Unit::new(&HERO).with_keywords(&["Character", "Infantry"]);
    let leaders = [Member::new(hero).with_effects(&boost).with_defences(&guard)];
    let led = LedUnit::new(bodyguard, &leaders);

    assert!(led.models().eq([TROOPS[0], HERO[0].with_character(true)]));
    assert!(led.keywords().eq(["Infantry", "Character"]));
    assert!(led.effects().eq(boost));
    assert!(led.defences().is_empty() && !led.has_stealth());
    assert!(LedUnit::new(bodyguard, &[leaders[0].with_stealth(true)]).has_stealth());
    assert!(matches!(
        led.unit(&mut [HERO[0]], &mut [""; 2]),
        Err(Error::Memory { needed: 2, .. })
    ));
}

#[test]
fn a_leaders_retinue_is_no_character() {
    let models = [HERO[0].with_character(true), TROOPS[0]];
    let leaders = [Member::new(Unit::new(&models))];
    let led = LedUnit::new(Member::new(Unit::new(&TROOPS)), &leaders);
    assert!(
        led.models()
            .map(|model| model.is_character())
            .eq([false, true, false])
    );
}

#[test]
fn the_mode_used_is_the_first_best_of_its_group() {
    let mut dice = Generator::new(7);
    let mut roll = |sides| die(&mut dice, sides) as i16;
    let target = Unit::new(&TROOPS);
    let wounds = |weapon: Weapon| {
        let weapons = [weapon];
        let volley = Volley::new(&weapons, target);
        let mut memory = vec![0.0; volley.memory_needed().unwrap()];
        volley.solve(&mut memory).unwrap().wounds_lost().mean()
    };
    for _ in 0..100 {
        let mut carried = [(); 6].map(|()| {
            let gun = Weapon::ranged(
                Amount::fixed(roll(2)),
                3,
                Amount::fixed(3 + roll(2)),
                0,
                Amount::fixed(1),
            );
            Carried::new(gun, 0.0).with_mode_group(Some(roll(3) as u16).filter(|&group| group < 3))
        });
        let choice = WeaponChoice::new(Volley::new(&[], target));
        let mut memory = vec![0.0; choice.memory_needed(&carried).unwrap()];
        choice.best_modes(&mut carried, &mut memory).unwrap();

        for (place, mode) in carried.iter().enumerate() {
            let is_beaten = carried.iter().enumerate().any(|(other_place, other)| {
                let (own, rival) = (wounds(mode.weapon()), wounds(other.weapon()));
                mode.mode_group().is_some()
                    && other.mode_group() == mode.mode_group()
                    && (rival > own || rival == own && other_place < place)
            });
            assert_eq!(mode.used(), u16::from(!is_beaten));
        }
    }
}

#[test]
fn a_model_fights_with_its_better_melee_weapon() {
    let blade = |strength| {
        Weapon::melee(
            Amount::fixed(3),
            3,
            Amount::fixed(strength),
            0,
            Amount::fixed(1),
        )
    };
    let mut carried = [blade(3), blade(8)].map(|weapon| Carried::new(weapon, 0.0));
    let choice =
        WeaponChoice::new(Volley::new(&[], Unit::new(&TROOPS)).with_attacker(Unit::new(&HERO)));
    assert!(matches!(
        choice.best_together(&mut carried, &mut []),
        Err(Error::Memory { .. })
    ));
    let mut memory = vec![0.0; choice.memory_needed(&carried).unwrap()];
    choice.best_together(&mut carried, &mut memory).unwrap();
    assert_eq!(carried.map(|entry| entry.used()), [0, 1]);
}

#[test]
fn points_and_copies_are_limited_by_the_battle_size() {
    let squads = [listed("Squad", &[]); 3];
    assert_eq!(objections(ArmyList::new(&squads, 2000)), []);
    assert_eq!(
        objections(ArmyList::new(&squads, 300).with_edition(Edition::Tenth)),
        []
    );
    assert!(matches!(
        objections(ArmyList::new(&squads, 290))[..],
        [
            Objection::OverPoints { by: 10, .. },
            Objection::TooManyCopies {
                unit: 0,
                copies: 3,
                most: 2,
                ..
            }
        ]
    ));
}

#[test]
fn a_leader_joins_by_name_by_keywords_or_by_a_stand_in() {
    let leader =
        listed("Marshal", &["Officer"]).with_bodyguards(&["WARDEN SQUAD", "Guild Battleline"]);
    let (welcome, unwelcome) = (
        [LedAs::new("Warden Squad", "Officer")],
        [LedAs::new("Warden Squad", "Priest")],
    );
    assert!(leader.can_lead(&listed("Warden Squad", &[])));
    assert!(leader.can_lead(&listed("Levy", &["Battleline"]).with_faction(&["Guild"])));
    assert!(leader.can_lead(&listed("Veterans", &[]).with_led_as(&welcome)));

    let units = [
        leader.with_leading(Some(1)),
        listed("Veterans", &[]).with_led_as(&unwelcome),
    ];
    assert!(matches!(
        objections(ArmyList::new(&units, 2000))[..],
        [Objection::CannotLead {
            leader: 0,
            bodyguard: 1,
            ..
        }]
    ));
}

#[test]
fn agents_need_an_imperium_army_and_are_few() {
    let agent =
        |name| listed(name, &["Character", "Imperium"]).with_faction(&["Agents of the Imperium"]);
    let units = [
        agent("One"),
        agent("Two"),
        agent("Three"),
        listed("Raiders", &[]).with_faction(&["Guild"]),
    ];
    assert_eq!(objections(ArmyList::new(&units[..3], 2000)), []);
    assert!(matches!(
        objections(ArmyList::new(&units, 2000))[..],
        [
            Objection::AgentsOutsideImperium { unit: 3, .. },
            Objection::TooManyAgents {
                keyword: "Character",
                count: 3,
                most: 2,
                ..
            }
        ]
    ));
}
