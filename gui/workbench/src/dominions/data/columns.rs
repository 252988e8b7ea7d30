//! The columns of the unit and item tables, and the commands of mods, that are not simulated.
//!
//! A battle is taken to be on dry land, by day and under even scales, so what needs more has no bearing on it.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a column or a command that is not simulated means for a battle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    None,
    /// It could change the battle, and this is what players call it.
    LeftOut(&'static str),
    /// It names a spell that an item casts.
    Spell,
    /// It is newer than these lists.
    Unknown,
}

/// The items of Dominions 6 whose power has no column in its table, each with players' words for it.
pub(super) const UNLISTED_POWERS: [(&str, &str); 6] = [
    ("Vine Shield", "entangling attackers"),
    ("Boots of Grasping Earth", "gripping attackers"),
    ("Shield of Valor", "its ward against missiles"),
    ("Ring of Levitation", "floating"),
    ("Sky Metal Matrix", "leading a communion"),
    ("Slave Matrix", "joining a communion"),
];

/// Players' words, each with the columns and commands of units and items that give it.
#[rustfmt::skip]
const LEFT_OUT: &[(&str, &str)] = &[
    ("innate casting", "bonusspells"),
    ("fighting under water", "aquatic landdamage landenc"),
    ("bane fire shield", "banefireshield"),
    ("acid shield", "acidshield"),
    ("damage reversal", "damagerev damagereversal"),
    ("blood vengeance", "bloodvengeance"),
    ("disease cloud", "diseasecloud"),
    ("slime on attackers", "slimer"),
    ("mind slime", "mindslime"),
    ("sleep aura", "sleepaura"),
    ("nightmare aura", "nightmareaura"),
    ("soul vortex", "soulvortex"),
    ("poison barbs", "poisonarmor"),
    ("poison skin", "poisonskin"),
    ("spikes", "spikebarbs spikes"),
    ("petrifying attackers", "petrify petrification"),
    ("blinding attackers", "eyeloss"),
    ("entangling attackers", "entangle"),
    ("stunning attackers", "stunattackers"),
    ("cursing the luck of attackers", "curseluckshield"),
    ("overcharge", "overcharged"),
    ("true etherealness", "ethtrue"),
    ("swallowing", "trampswallow incorporate digest aciddigest"),
    ("the power of the season", "winterpower springpower summerpower fallpower"),
    ("power from the dead", "powerofdeath"),
    ("raising its victims", "raiseonkill"),
    ("exploding at death", "\
    deathfire deathdisease deathparalyze deathslimeexpl deathpoisonexpl deathshockexpl deathdiseaseexpl \
    deathpoison deathshock deathslime deathgrab deathexplosion"),
    ("banishing its killer", "deathbanish banishkiller"),
    ("growing back", "growhp"),
    ("hit points beyond the full", "hpoverflow"),
    ("fighting on below 0 hit points", "undying"),
    ("coming back to life", "extralife extralives"),
    ("re-forming from bugs", "bugreform"),
    ("the units that it summons in battle", "\
    batstartsum1 batstartsum2 batstartsum3 batstartsum4 batstartsum5 batstartsum1d6 batstartsum2d6 batstartsum3d6 \
    batstartsum4d6 batstartsum5d6 batstartsum6d6 batstartsum7d6 batstartsum8d6 batstartsum9d6 batstartsum1d3 \
    battlesumwarm battlesum1d2 battlesum1d3 battlesum1 battlesum2 battlesum3 battlesum4 battlesum5"),
    ("the spells that it casts at random", "randomspell"),
    ("the items that it starts with", "startitem randomitems"),
    ("the afflictions that it starts with", "startingaff startaff uncurableaffliction"),
    ("its heroic ability", "startheroab"),
    ("going berserk when blessed", "blessbers"),
    ("flying when blessed", "blessfly"),
    ("starting berserk", "bers"),
    ("its co-riders", "nofriders coridermnr"),
    ("its further mounts", "nofmounts"),
    ("shooting on the move", "mobilearcher"),
    ("vulnerability to iron", "ironvul"),
    ("immunity to stuns", "stunimmunity"),
    ("resistance to decay", "decayres"),
    ("exhaustion", "exhaustion"),
    ("clumsiness", "clumsy"),
    ("its morale bonus", "moralebonus"),
    ("healing of false damage", "falsedamagerecovery falseregen"),
    ("disbelief of illusions", "disbelieve"),
    ("its mind collar", "mindcollar"),
    ("berserking with its mount", "mountedbeserk"),
    ("cleverness without a rider", "smartmount"),
    ("guardian spirits", "guardianspirit"),
    ("dancing weapon", "dancingweapon danceweapon"),
    ("enlargement", "enlargement limitedenlargement"),
    ("its wearer's affliction", "chestwound feeblemind affliction"),
    ("its gems for each battle", "\
    tmpfiregems tmpastralgems tmpairgems tmpwatergems tmpearthgems tmpdeathgems tmpnaturegems tmpglamourgems"),
    ("its guards", "retinue defender"),
    ("fool's luck", "foolsluck"),
    ("the pride of its steed", "proudsteed"),
    ("returning home when wounded", "returning"),
    ("immunity to magic", "magicimmune antimagic"),
    ("being seen once it is wounded", "unseen"),
    ("slipping from nets", "unhindered"),
    ("its encumbrance", "enc"),
    ("its speed", "ap"),
    ("its protection", "protb"),
    ("changing its wearer", "transformwearer"),
];

const NO_BEARING_OF_UNITS: &str = "\
    aboleth addrandomage adeptsacr adventurers ainorec airattuned airempower aisinglerec alch alchemy allrange \
    allret amphibian animatemnr appetite astralattuned astralfetters astralrange autocompete beckon \
    bird bloodattuned bodyguard bringeroffortune buffer bug capitalhome carcasscollector castledef \
    cavesurvival changetargetgenderforseductionandseductionimmune chaospower chaosrec cleanshape clockworklord \
    coldblood coldpower coldrec coldsummon corpseeater corpsestitcher corrupt crossbreeder cubmother curseattacker \
    darkpower deadhp deathattuned deathcurse deathpower deathrec defector defiler diseaseres \
    divinebeing divineins domimmortal domsummon domsummon2 domsummon20 douse dragonlord drainimmune drake drawsize \
    dreanimator dungeon earthattuned earthempower elegist elementrange enchrebate10 enchrebate50 enchrebate50p end \
    erastartageincrease event eyes falsearmy farthronekill fearoftheflood female fireattuned fireempower firepower \
    firerange firstshape fixedname fixedresearch fixforgebonus foreignmagicboost forestshape forestsurvival \
    forgebonus fortkill gem gemprod glamourman graphicsize guardianspiritmodifier heal heathensummon heatrec \
    heretic holycost homeshape homesick horror horrordeserter horrormark horrormarked hpoverslow \
    iceforging iceprot immortal immortalrespawn incprovdef incunrest indepmove indepspells indepstay infernoret \
    inquisitor insane insanify inspiringres isadaeva isashah isayazad ivylord kokytosret labpromotion lamialord \
    lanceok landreinvigoration landshape latehero leper lich localsun magicpower magicstudy makepearls mapmove \
    mason mastersmith maxage maxdeadhp mind mindvessel minprison minsizeleader moregrowth moreheat moreluck \
    moremagic moreorder moreprod mountainrec mountainsurvival mounted mountiscom mummification mummify nametype \
    natureattuned naturerange neednoteat noarmormapmovepenalty nobadevents nobarding noheal nohof nomovepen \
    norange noriverpass nothrowoff nowish nsummon offscriptresearch older onisummon ownblood pathboost \
    pathboostland pathboostuw pathcost patience patrolbonus percentpathreduction petrificationimmune pillagebonus \
    plaguedoctor plainshape plant polyimmune pooramphibian popkill popspy preanimator pretenderstartsite \
    prophetshape raiseshape raredomsummon rcost realm1 realm2 realm3 reanimator reanimpriest reclimit reform \
    reformtime regainmount reinc reincarnation reqlab reqtemple researchwithoutmagic resources ressize rpcost \
    sailingmaxunitsize sailsize saltvul scalewalls scarsouls sendlesserhorrormult shapechange shatteredsoul \
    siegebonus singlebattle slaver slaverbonus slothresearch snowmove sorceryrange special speciallook \
    spreadchaos spreaddeath spreaddom spreadgrowth spreadorder startage startdom stonebeing \
    stormpower stupid stygianguide summon summon1 summon5 supplybonus swimming taxcollector \
    templetrainer theftofthesunawe thronekill transformation triple3mon triplegod triplegodmag turmoilsummon \
    twiceborn unify unique unmountedspr unteleportable uwbug uwdamage uwfireshield uwheat uwpathboost uwregen \
    verystupid voidsanity voidsum wastesurvival waterattuned waterbreathing waterempower watershape \
    wintersummon1d3 wolf woundfend xploss xpshape yearturn";

const NO_BEARING_OF_ITEMS: &str = "\
    aging agingreductiontoallunits airbr airempower airrange alch allunitslooklikebearertoscouts arenareward \
    armysize assassin astralrange autodishealer bearergainsinsanity bearergainsinsanitypermonth beauty \
    blesssacredonly bloodrange bloodsac bloodsearcher cannotwear castledef chanceofattackbyknights \
    chancetobecomewerewolf constlevel corpselord crossbreeder curse curseattacker cursed curserandomunits \
    deathgemonkill deathrange disease diseasegrinder domspreader douse dragonmastery dreamenhancer \
    earthempower earthrange eatforyouth end exp falsesupplies farsail feeblemindprovince fireempower firerange \
    fixforge flyingmapmove flyingmaxtotalsize flytr forest ga gb gd ge gf gg giftofwater glamourman \
    glamourrange gn gold goldgen gs gw healer heavy heretic horrormarkattacker iceprot infernoret inquisitor insa \
    islance itemcost1 itemcost2 ivylord kokytosret leper lesserhorrorattackchance lictorlord localsun \
    magerestriction magiceye mainlevel mainpath mapmovebonus mapspeed mason masterritualist mastersmith \
    minhandstoequip monstermustbepresent mount mustfightinarena nationrebate1 nationrebate2 naturerange nofind \
    noforgebonus noforgebouus nononsleeper onlyuseablebyfliersormounted patience patrolbonus pillagebonus reanimd \
    reanimh reaper researchbonus restricted1 restricted2 restricted3 restricted4 restricted5 restricted6 \
    restrictions ritual sailingmaxunitsize sailingshipsize scalewalls secondarylevel secondarypath seduction \
    siegebonus singleuse slowaging special spreaddeathormisfortune stealth stealthb stormpower strikes \
    sumauto sumbat summoner1d6 summoner2d6 sumrit supayasummonbonus supplybonus swimming taint undreaming \
    void voidbanishchance voidret warning waste waterbreathing waterempower waterrange wintermove woundfend \
    xpgainpermonth";

type Bearings = HashMap<&'static str, Bearing>;

fn bearings(no_bearing: &'static str) -> Bearings {
    let mut all: Bearings = no_bearing
        .split_whitespace()
        .map(|key| (key, Bearing::None))
        .collect();
    for &(words, keys) in LEFT_OUT {
        all.extend(
            keys.split_whitespace()
                .map(|key| (key, Bearing::LeftOut(words))),
        );
    }
    all
}

/// That of a unit's column or command with this folded name.
pub(super) fn of_unit(key: &str) -> Bearing {
    static ALL: LazyLock<Bearings> = LazyLock::new(|| bearings(NO_BEARING_OF_UNITS));
    ALL.get(key).copied().unwrap_or(Bearing::Unknown)
}

/// The same for an item.
pub(super) fn of_item(key: &str) -> Bearing {
    static ALL: LazyLock<Bearings> = LazyLock::new(|| bearings(NO_BEARING_OF_ITEMS));
    match key {
        "autocombatspell" | "itemspell" | "spelleffect" | "spell" => Bearing::Spell,
        "autospellrepeat" => Bearing::LeftOut("the repeating of its spell"),
        _ => ALL.get(key).copied().unwrap_or(Bearing::Unknown),
    }
}

/// Words for a column that is in no list, and so may bear on a battle.
pub(super) fn unknown(key: &str) -> String {
    format!("the unknown column \"{key:.40}\"")
}
