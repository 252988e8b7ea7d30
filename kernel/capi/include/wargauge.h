// The C interface of the Wargauge kernel. This file is generated: change kernel/capi/src instead.
//
// Start every struct from zeros, with `size` set: `WgMorale m = {.size = sizeof m, .morale = 14};`.
// A field that has a usual value takes it when left 0.
// To give such a field a true 0, set it to WG_ZERO.
// The context's memory must not overlap any input, so copy a result before passing it back in.
// The library allocates nothing and keeps no state. Text is UTF-8 and ends in a 0 byte.


#ifndef WARGAUGE_H
#define WARGAUGE_H

#include <stddef.h>
#include <stdint.h>

// The version of this interface. It rises with each release that changes a struct or a function.
#define WG_VERSION 2

// A spell struck a square: the spell, the square.
#define WG_EVENT_STRIKE 1

// A unit tried to resist: the unit, its roll, its morale, whether it did.
#define WG_EVENT_RESISTANCE 2

// A strike took hold: the unit, its malus.
#define WG_EVENT_SHAKEN 3

// A check: the unit, its kind (0 individual, 1 the whole squad's, 2 magic resistance, 3 parry, 4 a mount's),
// its total, the opposing total, whether it held.
#define WG_EVENT_CHECK 4

// A unit ran: the unit.
#define WG_EVENT_ROUT 5

// Maluses decayed, and checks came back.
#define WG_EVENT_UPKEEP 6

// A prayer reached a unit: the unit.
#define WG_EVENT_HEARTENED 7

// A unit took a wound and lived: the unit.
#define WG_EVENT_WOUNDED 8

// A berserker rolled to go berserk: the unit, its roll, its morale, whether it did.
#define WG_EVENT_RAGE 9

// A unit fell: the unit.
#define WG_EVENT_DEATH 10

// No commander is left who can lead the squad.
#define WG_EVENT_LEADERLESS 11

// The army has lost too much to fight on.
#define WG_EVENT_ARMY_BROKEN 12

// Damage was rolled: the unit, the damage's total, the protection's, the damage done, the hit points left.
#define WG_EVENT_HARM 13

// In the events of a field, a fighter is a unit's number, with this added if it is the unit's mount.
#define WG_MOUNT 10000

// A fighter made an opposed roll: the fighter, the unit behind the roll or -1, its kind (0 `awe`, 1 `repel`, 2
// `nerve`, 3 `missile`, 4 `trample`, 5 `magic-resistance`, 6 `avoidance`, 7 `escape`), its total, the opposing total, whether it
// passed.
#define WG_EVENT_ROLL 60

// A melee weapon was swung: the fighter, its victim, the weapon, the attack's total, the defence's, the parry.
#define WG_EVENT_SWING 61

// A missile or a weapon's area came down: the fighter, the weapon, the column and row from which, and those on which.
#define WG_EVENT_SHOT 62

// A unit trampled a square: the unit, the column, the row.
#define WG_EVENT_TRAMPLE 63

// A bolt of a spell came down: the unit, the spell (from 0 in its script, from 5 among its openings, from 8 among
// those that it knows), the column and row from which, and those on which.
#define WG_EVENT_CAST 64

// A wound broke a mage's casting off: the unit.
#define WG_EVENT_INTERRUPTED 65

// Damage was rolled on a field: the unit that did it or -1, the fighter that took it, its harm (0 `wounds`, 1
// `fatigue`, 2 `paralysis`, 3 `drain`, 4 `partial-drain`, 5 `false`, 6 `weakness`), the damage's total, the
// protection's, the damage done.
#define WG_EVENT_HIT 66

// Poison was rolled, with the values of a hit.
#define WG_EVENT_POISON 67

// A hit was stopped: the fighter, by what (0 `air-shield`, 1 `mirror-image`, 2 `ethereal`, 3 `twist-fate`, 4
// `luck`).
#define WG_EVENT_WARDED 68

// A fighter lost hit points: the fighter, those lost, those left.
#define WG_EVENT_HURT 69

// A fighter was put in a state: the fighter, the state (0 `stunned`, 1 `netted`, 2 `entangled`, 3 `asleep`, 4
// `burning`, 5 `bleeding`, 6 `freezing`, 7 `decaying`, 8 `slowed`, 9 `dazed`, 10 `gripped`, 11 `fettered`, 12
// `fire-bound`, 13 `confused`, 14 `maddened`, 15 `plagued`).
#define WG_EVENT_INFLICTED 70

// A fighter reached 100 fatigue: the fighter.
#define WG_EVENT_PASSED_OUT 71

// A fighter took its next shape: the fighter, how many times it has done so.
#define WG_EVENT_CHANGED 72

// A fighter died on a field: the fighter, the unit that killed it or -1.
#define WG_EVENT_KILLED 73

// A routing unit left the field: the unit.
#define WG_EVENT_LEFT 74

// A fighter gained a buff: the fighter, the buff's place from 0 in the list that `WgFieldEffect` gives.
#define WG_EVENT_GRANTED 75

// A spell healed a fighter: the fighter, the hit points that it has now.
#define WG_EVENT_HEALED 76

// A unit joined an army: the unit, the one that summoned, raised or charmed it.
#define WG_EVENT_SUMMONED 77

// How many lines a result has for each unit: ranged, melee, soak, score, spawn and support, in that order.
#define WG_LINES 6

// The battle began: the attacker, the terrain, and each side's troops.
#define WG_EVENT_OPENING 40

// A special event befell a side: the side, the event.
#define WG_EVENT_SPECIAL 41

// The sides clashed: each one's die, and the stronger side.
#define WG_EVENT_CLASH 42

// A phase is over: each side's troops, and each side's morale in hundredths.
#define WG_EVENT_STANDING 43

// The battle ended: the winner.
#define WG_EVENT_END 44

// A true 0, for any `int32_t` or `double` field in which 0 stands for a usual value.
#define WG_ZERO (-2147483647 - 1)

// A batch began: the weapon, its attacks.
#define WG_EVENT_ATTACKS 20

// A die is to be rolled again: the roll (0 attacks, 1 hit, 2 wound, 3 save, 4 damage), what it showed.
#define WG_EVENT_REROLL 21

// A die was resolved: the roll, its face, the face needed, whether it was critical.
#define WG_EVENT_DIE 22

// A model took damage: its row, the damage, how much was ignored, wounds lost, whether they were mortal, whether it died.
#define WG_EVENT_DAMAGE 23

// A die was turned into a 6: the roll, what it showed.
#define WG_EVENT_SET_TO_SIX 24

// What every function returns.
typedef int32_t WgStatus;

// The memory for a call, and what went wrong in it. Each thread needs its own.
typedef struct WgContext {
  // `sizeof` this struct.
  uint32_t size;
  // Working memory, of any alignment. Arrays in a result point into it, until it is next used.
  void *memory;
  // Its size in bytes.
  size_t memory_size;
  // After `WG_MEMORY`, the size to try next.
  size_t memory_needed;
  // After a failure, what is wrong and where, in words.
  char message[160];
} WgContext;

// The exact odds of every value of an expression.
typedef struct WgDistribution {
  // `sizeof` this struct.
  uint32_t size;
  // How many odds there are.
  uint32_t count;
  // The value of the first.
  int64_t lowest;
  // The average.
  double mean;
  // The variance.
  double variance;
  // The chance of `lowest`, of one more, and so on. Its length is `count`.
  const double *odds;
} WgDistribution;

// One roll of an expression.
typedef struct WgRoll {
  // `sizeof` this struct.
  uint32_t size;
  // What was rolled.
  int64_t value;
} WgRoll;

// Dice that were rolled on a table. Too few is an error, and so is a face that a die lacks.
typedef struct WgTable {
  // `sizeof` this struct.
  uint32_t size;
  // What they showed, in the order in which they are needed. Required.
  const uint32_t *faces;
  // How many there are.
  uint32_t face_count;
  // The sides of the first dice. The rest have six. A face is scaled to the die that is needed, as a D6 is to a D3.
  const uint32_t *sides;
  // How many there are.
  uint32_t side_count;
} WgTable;

// 0 for false, and any other number for true.
typedef int32_t WgFlag;

// A battlefield enchantment. A number that is 0 stays as the spell has it.
typedef struct WgSpell {
  // `sizeof` this struct.
  uint32_t size;
  // `wailing-winds` or `blood-rain`; or for your own, `fear` or `frighten`. Required.
  const char *name;
  // The chance of striking a square in a pulse.
  double hit_rate;
  // The malus that a strike adds.
  int32_t malus_step;
  // The malus beyond which it adds none.
  int32_t malus_cap;
  // 1 to let high morale resist it, or `WG_ZERO` not to.
  WgFlag resistible;
  // 1 to make it cause individual checks, or `WG_ZERO` not to.
  WgFlag individual_check;
} WgSpell;

// Spells against a commander or a squad.
typedef struct WgMorale {
  // `sizeof` this struct.
  uint32_t size;
  // Dominions 6 or 5; 0 is 6.
  int32_t game;
  // The spells, in striking order: Blood Rain comes before Wailing Winds. Required.
  const struct WgSpell *spells;
  // How many there are.
  uint32_t spell_count;
  // The troops' morale. Required.
  int32_t morale;
  // The number of units; 0 or 1 is a commander.
  int32_t squad_size;
  // Units in a square; 0 is 3.
  int32_t per_square;
  // How many rounds to solve or play, from round 0; 0 is all 101.
  int32_t rounds;
  // The trials, if it must be sampled; 0 is 10,000.
  uint32_t trials;
  // The seed of the trials or the replay.
  uint64_t seed;
} WgMorale;

// The values at the end of each round.
typedef struct WgCurve {
  // `sizeof` this struct.
  uint32_t size;
  // The length of each array.
  uint32_t rounds;
  // The trials, or 0 if it is exact.
  uint32_t trials;
  // The share that has routed. Its length is `rounds`.
  const double *routed;
  // Its standard error. Its length is `rounds`.
  const double *errors;
  // The exact mean malus of a unit that never leaves. Its length is `rounds`.
  const double *malus;
} WgCurve;

// One event. It has no `size`. Skip any kind that you do not know.
typedef struct WgEvent {
  // One of the `WG_EVENT_` constants, which say what the values are. Required.
  int32_t kind;
  // The round of a morale battle, the tick on a field, or the phase of a phase battle. Required.
  int32_t step;
  // Its numbers. Units, squares, spells, weapons, rows and sides are numbered from 0. Required.
  int32_t values[6];
} WgEvent;

// Every event, in order. A seed gives the same ones in every release.
typedef struct WgReplay {
  // `sizeof` this struct.
  uint32_t size;
  // How many there are.
  uint32_t count;
  // The events. Its length is `count`.
  const struct WgEvent *events;
} WgReplay;

// Words with commas between them.
typedef const char *WgWords;

// The damage of one hit.
typedef struct WgDamage {
  // `sizeof` this struct.
  uint32_t size;
  // The damage before the dice. Required.
  int32_t amount;
  // `piercing` or `negating`; null meets all of the protection.
  const char *armour;
  // One of `fire`, `cold`, `shock`, `poison`, `acid`.
  const char *element;
  // Any of `slash`, `pierce`, `blunt`.
  WgWords edges;
  // The traits against which it is multiplied.
  WgWords multiplied_against;
  // By how much; 0 is 2.
  int32_t multiplier;
  // Not 0 to deal 1 at most.
  WgFlag capped;
  // Not 0 if magic resistance only halves it. The source needs a `penetration`.
  WgFlag halved_if_resisted;
  // Not 0 if it is not magical, as that of most weapons is not.
  WgFlag mundane;
  // What it is taken as: one of `wounds`, `fatigue`, `paralysis`, `drain`, `partial-drain`, `false`, `weakness`;
  // null is the first.
  const char *harm;
} WgDamage;

// Something that a hit does only on a field.
typedef struct WgFieldEffect {
  // `sizeof` this struct.
  uint32_t size;
  // `grant` gives `buffs`. `heal`, `refresh`, `images`, `break-armour` and `blink` take an `amount`, and `kill`,
  // `send-home`, `petrify`, `duel` and `charm` take nothing. `life-or-death` kills with `percent`, or else heals the
  // `amount`. `transform`, `raise-slain`, `summon` and `summon-at-edge` take a `shape`, and a summons brings one
  // unit for each bolt. `cloud` lays a `cloud`. Required.
  const char *name;
  // The hit points, fatigue, images, roll against armour or squares; a cloud's level; or the power of a granted
  // fire shield or astral shield.
  int32_t amount;
  // The chance of death, for `life-or-death`.
  int32_t percent;
  // Any of `blessed`, `luck`, `twist-fate`, `air-shield`, `regeneration`, `reinvigoration`, `flight`, `floating`,
  // `ethereal`, `blur`, `displacement`, `invisible`, `protective-force`, `invulnerability`,
  // `lesser-invulnerability`, `precision`, `wind-guide`, `strength`, `magic-resistance`, `courage`, `bloodlust`,
  // `resolve`, `frenzy`, `haste`, `quick-march`, `quickness`, `enlarged`, `berserk`, `fury`, `barkskin`,
  // `stoneskin`, `ironskin`, `hard-armour`, `fire-resistance`, `cold-resistance`, `shock-resistance`,
  // `poison-resistance`, `fire-ward`, `cold-ward`, `shock-ward`, `poison-ward`, `slash-resistance`,
  // `pierce-resistance`, `blunt-resistance`, `liquid-body`, `chill-aura`, `heat-aura`, `fire-shield`, `awe`,
  // `dread`, `darkvision`, `true-sight`, `spirit-sight`, `tattoos`, `sharp-weapons`, `shattering-weapons`,
  // `flaming-arrows`, `poison-arrows`, `farshot`, `swirling-blades`, `phantom-blades`, `soul-vortex`, `mistform`,
  // `mossbody`, `mind-ward`, `astral-shield`, `charged-body`, `bewildering`, `damage-reversal`, `vengeance`,
  // `phoenix-pyre`, `fire-power`, `air-power`, `water-power`, `earth-power`, `astral-power`, `nature-power`,
  // `holy-power`, `power-of-the-spheres`, `hell-power`, `communion-master`, `communion-slave`, `sabbath-master`,
  // `sabbath-slave`, `chorus-master`, `chorus-slave`, `blinded`, `slimed`, `shrunk`, `becalmed`, `dismayed`,
  // `limping`, `crippled`, `chest-wound`, `feebleminded`, `rusty`, `broken-armour`, `desiccated`, `ice-bound`,
  // `stone`, `demons-bane`, `quagmire`, `storm`, `rain`, `mist`, `twilight`, `darkness`, `utter-darkness`.
  WgWords buffs;
  // One of `heat`, `frost`, `poison`, `death`, `sulphur`, `rust`, `sleep`, `shimmer`, `leeching`.
  const char *cloud;
  // An index among the field's `shapes`, from 1.
  int32_t shape;
} WgFieldEffect;

// Something that falls on an army, or one part of the hit of a weapon or a spell. A field that is 0 stays as its name has it.
typedef struct WgSource {
  // `sizeof` this struct.
  uint32_t size;
  // One of the games': `blood-rain`, `wailing-winds`, `frighten`, `panic`, `despair`, `terror`, `tune-of-fear`,
  // `agony`, `fear-aura`, `dread`, `sermon-of-courage`, `fanaticism`. Or your own: an `enchantment` or a `cast`
  // of a `spell`, a `storm`, a `blast` or a `blow` (on one unit) of `damage`, a `prayer`, or a `curse` or `boon` that
  // only has `inflicts` and `field_effects`. A `lasting` is an enchantment of those: with no `hit_rate`, its buffs lie
  // on every enemy, or on those that its options say. Required.
  const char *name;
  // The caster's path level, or an aura's value; 0 is the lowest that casts it.
  int32_t level;
  // The fear that a hit causes.
  const struct WgSpell *spell;
  // The damage that a hit does.
  const struct WgDamage *damage;
  // An enchantment's or a storm's chance of striking a square in a pulse. For a storm, 0 is 3%.
  double hit_rate;
  // The squares that a cast covers, or -1 for the battlefield. For your own, 0 is 1.
  int32_t squares;
  // The casts in a round, or the bearers of an aura. Enchantments do not stack.
  int32_t count;
  // The bolts or blasts of one cast.
  int32_t effects;
  // The chance that each square of a cast lands; 0 is 1.
  double accuracy;
  // Lets magic resistance negate it, against this.
  int32_t penetration;
  // The rounds in which it acts, such as `0-4, 9`; null is all.
  WgWords rounds;
  // The squad that it is aimed at, from 1; 0 is each squad.
  int32_t target;
  // The commander in the casters' army with whom it ends, from 1.
  int32_t caster;
  // Its path, in which a victim's own levels help it to resist.
  const char *path;
  // The traits of units that it passes over.
  WgWords sparing;
  // The traits of the only units that it strikes.
  WgWords only_against;
  // Any of `one-unit`, `missile`, `magic-missile`, `anywhere` (aimed at a random unit's squad), `wounding` and
  // `both-sides`. On a field, also `sparing-friends`, `sparing-enemies`, `sparing-caster`, `only-on-mounts` and
  // `after-wound` (it follows only if the hit did damage).
  WgWords options;
  // What it takes off every standard check, whether or not it strikes.
  int32_t check_penalty;
  // The states that a hit then puts its victim in, on a field: any of `stunned`, `netted`, `entangled`,
  // `asleep`, `burning`, `bleeding`, `freezing`, `decaying`, `slowed`, `dazed`, `gripped`, `fettered`,
  // `fire-bound`, `confused`, `maddened`, `plagued`.
  WgWords inflicts;
  // What a hit does after that, on a field. A hit has four effects in all, at most.
  const struct WgFieldEffect *field_effects;
  // How many there are.
  uint32_t field_effect_count;
  // On a field, how many times a hit jumps to another unit within two squares.
  int32_t jumps;
  // On a field, a further roll that escapes it: `defence`, `morale`, or such as `size-and-strength 20`.
  const char *avoided_by;
} WgSource;

// A weapon of Dominions. With no range, it is for melee.
typedef struct WgArmament {
  // `sizeof` this struct.
  uint32_t size;
  // What a hit does, in up to eight parts. The first, which is usually a `blow`, takes its owner's strength. A
  // later one falls on the same unit or, if it has an area, round the same square. Required.
  const struct WgSource *parts;
  // How many there are.
  uint32_t part_count;
  // Its length in melee.
  int32_t length;
  // The squares that it is shot.
  int32_t range;
  // For a thrown weapon, whose range is its owner's strength divided by this.
  int32_t range_divisor;
  // What it adds to attack or, if it is a missile, to precision.
  int32_t attack;
  // What it adds to defence.
  int32_t defence;
  // What it takes off its owner's strength, for a weapon such as a fist whose damage is below 0.
  int32_t damage_penalty;
  // The blows or missiles of one action; 0 is 1.
  int32_t blows;
  // The rounds that a shot takes; 0 is 1.
  int32_t reload;
  // Its shots or, in melee, the hits after which it is gone; 0 is no limit.
  int32_t ammo;
  // How much of its owner's strength it adds: one of `full`, `half`, `third`, `none`; null is the first.
  const char *strength;
  // Any of `two-handed`, `intrinsic`, `charge`, `heavy`, `no-repel`, `unrepellable`, `ignores-shields`, `flail`,
  // `used-in-melee`.
  WgWords qualities;
  // The fatigue that each use adds, as a breath does.
  int32_t fatigue;
} WgArmament;

// A number of like Dominions units.
typedef struct WgTroops {
  // `sizeof` this struct.
  uint32_t size;
  // How many there are; 0 is 1.
  int32_t count;
  // Their morale, which has no usual value. 50 is mindless. Required.
  int32_t morale;
  // Their size; 0 is a man's.
  int32_t unit_size;
  // Their hit points; 0 is 10.
  int32_t hit_points;
  // Their magic resistance; 0 is 10.
  int32_t magic_resistance;
  // The protection of their armour.
  int32_t protection;
  // Their shield's parry.
  int32_t parry;
  // What their standard adds to the squad's morale.
  int32_t standard;
  // The size points that they add to their square.
  int32_t formation_fighter;
  // The size of their mount, if they ride one that does not fight. On a field, give `mount` instead.
  int32_t mount_size;
  // Its hit points.
  int32_t mount_hit_points;
  // Its morale, for the rule `fear-strikes-mounts`.
  int32_t mount_morale;
  // Any of `mindless`, `berserker`, `undead`, `demon`, `magic-being`, `inanimate`, `animal`, `slave`,
  // `undisciplined`, `skirmisher`, `ignores-dread`, `blessed`, `starving`, `province-defence`, `ethereal`,
  // `lucky`, `twist-fate`, `flying`, `trampling`, `sacred`, `immobile`, `blind`, `quick`, `tight-rein`,
  // `no-fall-damage`, `combat-caster`, `spirit-form`, `floating`, with commas between them.
  WgWords traits;
  // Such as `fire 15, cold -5`. The elements are `fire`, `cold`, `shock`, `poison`, `acid`.
  WgWords resistances;
  // Any of `slash`, `pierce`, `blunt`, whose damage is halved.
  WgWords resisted_edges;
  // Their magic, such as `death 2, astral 1`. The paths are `fire`, `air`, `water`, `earth`, `astral`, `death`,
  // `nature`, `glamour`, `blood`, `holy`.
  WgWords paths;
  // The protection of their skin, under that of their armour.
  int32_t natural_protection;
  // The protection of the armour on their heads; 0 is `protection`.
  int32_t head_protection;
  // Such as `attack 12, awe 2`, with their armour and without their weapons. Those that are not given are a
  // human's. They are `strength`, `attack`, `defence`, `precision`, `speed`, `encumbrance`,
  // `armour-encumbrance`, `shield-protection`, `ambidexterity`, `reinvigoration`, `regeneration`,
  // `invulnerability`, `awe`, `animal-awe`, `halt-heretic`, `fear`, `dread`, `berserk`, `fire-shield`,
  // `heat-aura`, `chill-aura`, `poison-aura`, `mirror-images`, `blur`, `protective-force`, `air-shield`,
  // `unsurroundable`, `skilled-rider`, `shrinks-at`, `darkvision`, `storm-immunity`, `swamp-survival`,
  // `horse-tattoo`, `bear-tattoo`, `boar-tattoo`, `wolf-tattoo`, `snake-tattoo`, `gold`.
  WgWords stats;
  // The weapons with which they fight on a field, up to eight.
  const struct WgArmament *weapons;
  // How many there are.
  uint32_t weapon_count;
  // What each of them rides. On a field it has its own hit points and weapons.
  const struct WgTroops *mount;
  // What they turn into on a field, in place of dying or at the stat `shrinks-at`. Shapes go 16 deep at most.
  const struct WgTroops *next_shape;
  // The effects with which they, their weapons and their spells are blessed. A mount or a shape has its own
  // list. One that stacks may be repeated. They are `superior-morale`, `attack-skill`, `fire-resistance`,
  // `heat-aura`, `death-explosion`, `fire-shield`, `flaming-weapons`, `precision`, `shock-resistance`,
  // `farshot`, `awareness`, `swiftness`, `air-shield`, `thunder-weapons`, `charged-bodies`, `flight`,
  // `defence-skill`, `cold-resistance`, `chill-aura`, `slowing-weapons`, `vitriol-weapons`,
  // `frost-mist-weapons`, `quickness`, `strength-of-the-earth`, `reinvigoration`, `larger`, `reconstruction`,
  // `resilience-of-the-earth`, `hard-skin`, `fortitude`, `magic-resistance`, `spirit-sight`, `arcane-finesse`,
  // `magic-weapons`, `twist-fate`, `etherealness`, `undying`, `withering-weapons`, `invulnerability`,
  // `reforming-flesh`, `death-weapons`, `fear`, `resilient`, `low-light-vision`, `poison-resistance`,
  // `poison-weapons`, `berserker`, `barkskin`, `regeneration`, `blur`, `true-sight`, `awe`, `displacement`,
  // `dread`, `luck`, `strong-vitae`, `strength-of-the-flesh`, `blood-surge`, `blood-bond`, `blood-vengeance`,
  // `vampiric-weapons`. These are not simulated, or only in part: `death-explosion`, `charged-bodies`,
  // `frost-mist-weapons`, `undying`, `blood-surge`, `blood-bond`, `blood-vengeance`.
  WgWords blessing;
  // The figures and weapons that they have once a spell gives them the buff `blessed`.
  const struct WgTroops *blessed_shape;
} WgTroops;

// One swing or shot between two fresh units of Dominions 6, by the first part of its weapon. A swing has its charge.
// A shot is taken to land in the target's square, which is full of its like.
typedef struct WgBlow {
  // `sizeof` this struct.
  uint32_t size;
  // Who strikes. Required.
  const struct WgTroops *attacker;
  // The index of its weapon, from 0. Its mount's follow its own.
  int32_t weapon;
  // Who is struck. Required.
  const struct WgTroops *target;
  // As on a field.
  WgWords assumptions;
} WgBlow;

// What a blow does to one victim, if it is neither awed nor repelled. Its misses are counted in.
typedef struct WgVictim {
  // `sizeof` this struct.
  uint32_t size;
  // The chance that it hits past any shield.
  double clean;
  // That it hits the shield, whose protection then counts too. A parried missile is a miss.
  double shield;
  // That it does damage.
  double harm;
  // That it kills.
  double kill;
  // The average damage.
  double mean_damage;
  // The average share of the victim's hit points that it takes.
  double mean_share;
} WgVictim;

// The exact odds of a blow.
typedef struct WgBlowOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The chance that awe stops it.
  double awed;
  // That a repel stops it, if awe has not.
  double repelled;
  // That it goes to the target's mount. An area strikes both.
  double mount_chance;
  // What it does if it goes to the target, and then if it goes to any mount.
  const struct WgVictim *victims;
  // How many there are.
  uint32_t victim_count;
} WgBlowOdds;

// What makes a unit a commander.
typedef struct WgLeader {
  // `sizeof` this struct.
  uint32_t size;
  // Its leadership of ordinary troops.
  int32_t leadership;
  // Of the undead and demons.
  int32_t undead_leadership;
  // Of magic beings.
  int32_t magic_leadership;
  // What it adds to all its troops' morale.
  int32_t inspirational;
  // To its slaves'.
  int32_t taskmaster;
  // To its animals'.
  int32_t beastmaster;
} WgLeader;

// A spell of a script: what it asks of its caster and, on a field, what it does.
typedef struct WgCost {
  // `sizeof` this struct.
  uint32_t size;
  // Its path and level, and perhaps a second, such as `death 2, air 1`. Required.
  WgWords paths;
  // Its listed fatigue, apart from that of its gems.
  int32_t fatigue;
  // The gems of its first path that it takes.
  int32_t gems;
  // Not 0 if it is never repeated, as an enchantment is not.
  WgFlag once;
  // What it does, in the way of a weapon's parts. A part's `level` is its caster's unless it is given, and his
  // bonus is added to its penetration.
  const struct WgSource *parts;
  // How many there are.
  uint32_t part_count;
  // The squares that it reaches; 0 is anywhere. At `WG_ZERO` it falls round the caster.
  int32_t range;
  // What it adds to his precision. From 100 it never misses.
  int32_t precision;
  // Its casting time, in percent of a round; 0 is a round, or longer with gems.
  int32_t time;
  // The spell at 0, 1, 2 and more levels beyond those that it needs, for a mage whose level may change in the battle.
  // Only their parts and ranges are read, and the last serves for any higher level.
  const struct WgCost *versions;
  // How many there are.
  uint32_t version_count;
} WgCost;

// A caster and his script.
typedef struct WgMage {
  // `sizeof` this struct.
  uint32_t size;
  // His levels, such as `death 3, air 1`. Required.
  WgWords paths;
  // The gems that he carries, written the same way.
  WgWords gems;
  // What each cast adds to his fatigue.
  int32_t encumbrance;
  // The fatigue that he sheds in a round, beyond the usual. On a field, give it among his `stats` instead.
  int32_t reinvigoration;
  // His bonus to penetration.
  int32_t penetration;
  // His script of up to five spells. The last is repeated.
  const struct WgCost *spells;
  // How many there are.
  uint32_t spell_count;
  // Up to 240 spells that he chooses among, if he has no script. The rest of this struct only matters on a field.
  const struct WgCost *known;
  // How many there are.
  uint32_t known_count;
  // Up to three spells that he casts for nothing as the battle begins.
  const struct WgCost *openings;
  // How many there are.
  uint32_t opening_count;
  // The buffs that he starts with, such as `communion-slave`.
  WgWords buffs;
  // The percentage that his casting times are shorter by.
  int32_t haste;
  // Not 0 if he sings his spells, for half of the fatigue.
  WgFlag sings;
  // The only enemy squad that he aims at while any of it is left, by its number on the field plus 1.
  int32_t target;
} WgMage;

// Units that check morale together, or one commander.
typedef struct WgSquad {
  // `sizeof` this struct.
  uint32_t size;
  // Its kinds of unit. Required.
  const struct WgTroops *units;
  // How many there are.
  uint32_t unit_count;
  // For a commander; null for a squad.
  const struct WgLeader *leader;
  // Its commander's index among the squads, from 1; 0 is none in particular.
  int32_t led_by;
  // Not 0 for a skirmish or sparse line.
  WgFlag skirmish;
  // A morale modifier that no other rule covers.
  int32_t bonus;
  // One of `box`, `line`, `double-line`, `sparse-line`, `skirmish`; null is the first. The rest of this struct
  // only matters on a field.
  const char *formation;
  // The column of its centre, from 10 to 27, counted from its own edge. With no place it takes the usual one.
  int32_t column;
  // Its row, from 11 to 28.
  int32_t row;
  // The rounds for which it stands first, up to 5.
  int32_t hold;
  // One of `none`, `attack`, `fire`, `keep-distance`, `guard`, `retreat`, `stay-behind`, `cast`,
  // `advance-and-cast`; null is the first.
  const char *order;
  // Whom it goes for: one of `closest`, `random`, `archers`, `cavalry`, `fliers`, `large`, `rear`; null is the
  // first.
  const char *target;
  // For a commander who casts.
  const struct WgMage *mage;
} WgSquad;

// An army, and the spells that fall on it.
typedef struct WgHost {
  // `sizeof` this struct.
  uint32_t size;
  // Its squads and commanders. Required.
  const struct WgSquad *squads;
  // How many there are.
  uint32_t squad_count;
  // The enchantments, casts, auras and prayers that fall on it.
  const struct WgSource *sources;
  // How many there are.
  uint32_t source_count;
  // Not 0 if it fights in its home province.
  WgFlag home_province;
  // Not 0 if it fights in friendly dominion.
  WgFlag friendly_dominion;
  // The chance in each round that a unit falls. A field has real deaths, and uses none of these three.
  double death_rate;
  // That one who does not is wounded.
  double wound_rate;
  // That a commander falls.
  double commander_death_rate;
} WgHost;

// Two armies of Dominions 6, of up to 2,000 units each, that deploy, move and fight. Their squads are numbered from 0
// through both armies, and so are their units.
typedef struct WgField {
  // `sizeof` this struct.
  uint32_t size;
  // The army on the left. Its sources fall on itself. Required.
  const struct WgHost *first;
  // The army on the right. Required.
  const struct WgHost *second;
  // Not 0 if the first defends. In a stalemate, the attacker routs first.
  WgFlag first_defends;
  // Alternatives to the choices that no source settles: any of `even-strikes`, `fast-steps`, `single-steps`,
  // `slow-flight`, `four-neighbours`, `nearest-enemy`, `squads-keep-pace`, `no-sidestep`, `morale-first`,
  // `victims-alike`, `parry-stops-repel`, `repel-wins-ties`, `repel-penalty-lasts`, `riders-charge-alone`,
  // `slow-trample`, `helpless-defend`, `deaths-are-no-wounds`, `only-dead-count`, `cornered-strike`,
  // `aim-at-random`, `no-casting-in-melee`, `interruption-costs`, `casting-can-kill`.
  WgWords assumptions;
  // The rules of morale: `full`, `manual` or `classic`; null is `full`. Those for wounds and routs are always on.
  const char *rules;
  // Switches to turn on, as for an army that stands.
  WgWords rules_on;
  // Switches to turn off.
  WgWords rules_off;
  // The trials; 0 is 10,000.
  uint32_t trials;
  // The seed of the trials or the play.
  uint64_t seed;
  // The units that spells summon, raise or turn others into. Room for those who are summoned is numbered after both armies.
  const struct WgTroops *shapes;
  // How many there are.
  uint32_t shape_count;
  // Lowers the summoned units that an army has room for at once, to save memory; 0 leaves 150 for each summoner.
  int32_t most_summons;
} WgField;

// What to keep of a battle on a field. A round has 7,500 ticks, and time passes 125 ticks at a time.
typedef struct WgWatch {
  // `sizeof` this struct.
  uint32_t size;
  // Which of the seed's trials it is, from 0.
  uint32_t trial;
  // The tick before which nothing is kept.
  int32_t from;
  // The tick at which it stops; 0 is the battle's end. `WG_ZERO` gives the deployment.
  int32_t until;
  // The ticks from one frame to the next, starting at `from`. There is always a frame where it stops.
  int32_t frame_ticks;
  // Not 0 to keep no events.
  WgFlag no_events;
} WgWatch;

// One unit, as an onlooker sees it.
typedef struct WgFigure {
  // `sizeof` this struct.
  uint32_t size;
  // Its army, 0 or 1.
  int32_t army;
  // Its squad's number on the field.
  int32_t squad;
  // The index of its kind in that squad.
  int32_t kind;
  // How many times it has changed shape.
  int32_t shape;
  // The column, from 0 to 79, where it is, or where it fell, left or took off.
  int32_t column;
  // Its row.
  int32_t row;
  // Its size, or its mount's.
  int32_t unit_size;
  // What has become of it: 0 `fighting`, 1 `fleeing`, 2 `fled`, 3 `dead`, 4 `unsummoned`.
  int32_t status;
  // The hit points that it has.
  int32_t hit_points;
  // Those that it has unhurt.
  int32_t full_hit_points;
  // Its mount's, or 0 if it has none.
  int32_t mount_hit_points;
  // Those that its mount has unhurt.
  int32_t mount_full_hit_points;
  // Its fatigue.
  int32_t fatigue;
  // The poison that has yet to harm it.
  int32_t poison;
  // A bit for each state that it is in, by its number in the event `inflicted`.
  uint32_t conditions;
  // Not 0 if it is unconscious, asleep, paralysed or held.
  WgFlag helpless;
  // Not 0 if it has gone berserk.
  WgFlag berserk;
  // Not 0 if it is flying from one square to another.
  WgFlag airborne;
  // Not 0 if it is a mount whose rider has died. Events then have it under the unit's own number.
  WgFlag riderless;
  // Not 0 if it was summoned, raised or charmed. Its squad is then that of whoever did so.
  WgFlag summoned;
} WgFigure;

// The field at one moment.
typedef struct WgFrame {
  // `sizeof` this struct.
  uint32_t size;
  // The ticks that have passed.
  uint32_t tick;
  // Every unit, by its number.
  const struct WgFigure *figures;
  // How many there are.
  uint32_t figure_count;
} WgFrame;

// One battle on a field.
typedef struct WgFilm {
  // `sizeof` this struct.
  uint32_t size;
  // The field's width in squares.
  uint32_t columns;
  // Its depth.
  uint32_t rows;
  // Not 0 if the battle is over.
  WgFlag over;
  // The army that has won, 0 or 1, or else -1.
  int32_t winner;
  // The frames, in order.
  const struct WgFrame *frames;
  // How many there are.
  uint32_t frame_count;
  // What happened. A fighter is a unit's number, with 10,000 added for its mount, and a weapon is an index among
  // that fighter's own. An event of morale ends in its squad's number, and counts units within that squad.
  const struct WgEvent *events;
  // How many there are.
  uint32_t event_count;
} WgFilm;

// What a squad or an army lost and killed. A rider counts, and his mount does not.
typedef struct WgToll {
  // `sizeof` this struct.
  uint32_t size;
  // The mean number of its units that died, on the field or in flight.
  double dead;
  // Its standard error.
  double dead_error;
  // That routed and lived.
  double fled;
  // Its standard error.
  double fled_error;
  // The mean cost of its dead.
  double gold_dead;
  // Its standard error.
  double gold_dead_error;
  // Of its fled.
  double gold_fled;
  // Its standard error.
  double gold_fled_error;
  // The mean number of enemies that it killed.
  double kills;
  // Its standard error.
  double kills_error;
  // Their mean cost.
  double gold_killed;
  // Its standard error.
  double gold_killed_error;
  // The mean number of friends that it killed.
  double friends_killed;
  // Its standard error.
  double friends_killed_error;
} WgToll;

// How one army fares on a field.
typedef struct WgHostOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The chance that it wins. If both are gone at once, neither does.
  double wins;
  // Its standard error.
  double wins_error;
  // What all of it lost and killed.
  const struct WgToll *toll;
  // The same for each of its squads and commanders.
  const struct WgToll *squads;
  // How many there are.
  uint32_t squad_count;
  // The mean number of its units that have neither died nor routed after 0, 1, 2 and up to 200 rounds.
  const double *fighting;
  // How many there are.
  uint32_t fighting_count;
} WgHostOdds;

// The odds of a battle on a field.
typedef struct WgFieldOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The trials.
  uint32_t trials;
  // The first army's.
  const struct WgHostOdds *first;
  // The second's.
  const struct WgHostOdds *second;
  // The mean number of rounds that were begun, the pursuit included.
  double rounds;
  // Its standard error.
  double rounds_error;
  // The mean number of rounds until one army had nobody left who fought.
  double rounds_to_rout;
  // Its standard error.
  double rounds_to_rout_error;
  // The share of the battles that took just 0, 1, 2 and up to 200 rounds.
  const double *lasting;
  // How many there are.
  uint32_t lasting_count;
} WgFieldOdds;

// What a mage does with his script.
typedef struct WgCasts {
  // `sizeof` this struct.
  uint32_t size;
  // For each round from 0, the index in the script of what he casts, or -1.
  const int32_t *casts;
  // How many there are.
  uint32_t cast_count;
  // The length of the next two.
  uint32_t spell_count;
  // The fatigue of one cast of each spell. Its length is `spell_count`.
  const int32_t *fatigues;
  // His penetration with each. Its length is `spell_count`.
  const int32_t *penetrations;
} WgCasts;

// A Dominions battle under the full rules.
typedef struct WgDominions {
  // `sizeof` this struct.
  uint32_t size;
  // Dominions 6 or 5; 0 is 6.
  int32_t game;
  // `full`, `manual` or `classic`; null is `full`.
  const char *rules;
  // Switches to turn on, with commas between them: `fled-leave`, `worn-down`, `small-squads`, `morale-phase`,
  // `random-order`, `average-cap`, `army-rout`, `fled-are-losses`, `wounds-ignored`, `problems-linger`,
  // `decay-first`, `later-wear`, `remnants-always-check`, `step-of-one`, `fear-stacks`, `only-winds-scatter`,
  // `aura-per-square`, `harsh-aura`, `nearest-tier`, `no-squad-limit`, `thirty-is-fearless`, `unnatural-are-fearless`,
  // `any-fear-checks`, `frighten-forces-no-check`, `wear-at-any-morale`, `mindless-linger`,
  // `defence-counts-quarter`, `fear-strikes-mounts`, `levels-penetrate`, `enchantments-end`, `leadership-limits`.
  WgWords rules_on;
  // Switches to turn off.
  WgWords rules_off;
  // The army whose fate is wanted. Required.
  const struct WgHost *army;
  // The casters' own army, if a source is to end with its caster.
  const struct WgHost *casters;
  // How many rounds to solve, from round 0 or from the state's coming round; 0 is 101.
  int32_t rounds;
  // The trials; 0 is 10,000.
  uint32_t trials;
  // Up to 4,096 trials over which luck is evened out, for a smaller error; 0 is independent trials. Let there be
  // twenty blocks or more.
  uint32_t block;
  // To solve from a state of `wg_dominions_step` on, or to step from it. None is the start.
  const uint32_t *state;
  // How many there are.
  uint32_t state_count;
  // The seed of the trials or the play.
  uint64_t seed;
} WgDominions;

// What has become of an army by the end of each round. Each round has a value for each squad, and then one for
// the whole army: see `columns`.
typedef struct WgFates {
  // `sizeof` this struct.
  uint32_t size;
  // The length of each array of shares.
  uint32_t count;
  // The values of one round, which is one more than the squads.
  uint32_t columns;
  // The trials.
  uint32_t trials;
  // The share that has routed. It is exact for a squad that can be solved so. Its length is `count`.
  const double *routed;
  // Its standard error, which is then 0. Its length is `count`.
  const double *errors;
  // The chance that over half has routed. Its length is `count`.
  const double *over_half;
  // The share that has fallen. Its length is `count`.
  const double *dead;
  // The share that routed for want of a leader. Its length is `count`.
  const double *leaderless;
  // The share that routed with the army. Its length is `count`.
  const double *swept_away;
  // The morale with which each kind of unit starts, one squad after another.
  const int32_t *morales;
  // How many there are.
  uint32_t morale_count;
  // For each squad: 1 if no commander can lead it, 2 if it is beyond their leadership, or else 0.
  const int32_t *leaderships;
  // How many there are.
  uint32_t leadership_count;
} WgFates;

// One hit on one unhurt unit.
typedef struct WgHit {
  // `sizeof` this struct.
  uint32_t size;
  // Dominions 6 or 5; 0 is 6.
  int32_t game;
  // The spell. Required.
  const struct WgSource *source;
  // Its victim. Required.
  const struct WgTroops *unit;
} WgHit;

// The exact odds of a hit.
typedef struct WgHitOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The chance that it gets past the shield, in a full square. The rest are of a hit that has.
  double missile;
  // That it gets past magic resistance.
  double penetration;
  // That it does damage.
  double harm;
  // That it kills.
  double kill;
  // The average damage.
  double mean_damage;
  // The average share of the unit's hit points that it takes.
  double mean_share;
} WgHitOdds;

// Something that happens to a squad outside the battle's own rolls.
typedef struct WgSquadInput {
  // `sizeof` this struct.
  uint32_t size;
  // `death`, `rout`, `wound` or `damage` to one unit; or a change of `morale` or a `cast` on the squad. Required.
  const char *kind;
  // The squad's index, from 0.
  int32_t squad;
  // The unit's index in it, from 0.
  int32_t unit;
  // The hit points lost, or the change of morale.
  int32_t amount;
  // What is cast.
  const struct WgSource *source;
} WgSquadInput;

// What to do to a Dominions battle. For reinforcements or a new enchantment, add them to the end of its army.
typedef struct WgRounds {
  // `sizeof` this struct.
  uint32_t size;
  // What happens first, in order.
  const struct WgSquadInput *inputs;
  // How many there are.
  uint32_t input_count;
  // How many rounds to play after that.
  uint32_t rounds;
  // Dice from a table, in place of the seed's.
  const struct WgTable *table;
} WgRounds;

// A Dominions battle as it stands. The units are those of every squad, one squad after another.
typedef struct WgHostState {
  // `sizeof` this struct.
  uint32_t size;
  // Copy this, to give it to the next call or to save it.
  const uint32_t *state;
  // How many there are.
  uint32_t state_count;
  // What happened. The last of each one's values is its squad.
  const struct WgEvent *events;
  // How many there are.
  uint32_t event_count;
  // The coming round, from 0.
  uint32_t round;
  // Not 0 once the battle is over.
  WgFlag over;
  // How many of the table's dice were drawn.
  uint32_t dice_used;
  // The length of the next four.
  uint32_t unit_count;
  // Each unit's fate: 0 standing, 1 berserk, 2 routed or 3 dead. Its length is `unit_count`.
  const int32_t *fates;
  // Its morale before the malus. Its length is `unit_count`.
  const int32_t *morales;
  // Its malus. Its length is `unit_count`.
  const int32_t *maluses;
  // Its hit points. Its length is `unit_count`.
  const int32_t *hit_points;
} WgHostState;

// A number that goes by name. Here 0 is a true 0, and one that is not listed keeps its usual value.
typedef struct WgSetting {
  // `sizeof` this struct.
  uint32_t size;
  // Its name. Required.
  const char *name;
  // Its value. Required.
  double value;
} WgSetting;

// How a unit moves, and holds objectives.
typedef struct WgBearing {
  // `sizeof` this struct.
  uint32_t size;
  // Inches of Move. Required.
  int32_t movement;
  // Its Leadership; 0 is 7.
  int32_t leadership;
  // Objective Control for each model.
  int32_t objective_control;
  // Dice added to battle-shock tests.
  int32_t shock_dice;
  // Added to charge rolls.
  int32_t charge_bonus;
  // Not 0 if it re-rolls charges.
  WgFlag reroll_charge;
  // Not 0 if it re-rolls advances.
  WgFlag reroll_advance;
  // Not 0 if it may charge after advancing.
  WgFlag charge_after_advance;
  // Not 0 if all its guns fire after advancing.
  WgFlag shoot_after_advance;
  // Not 0 if it may arrive by Deep Strike.
  WgFlag deep_strike;
} WgBearing;

// A unit on a typical battlefield.
typedef struct WgBattlefield {
  // `sizeof` this struct.
  uint32_t size;
  // `gap` and `enemy-advance` in inches, and `objective` in points, each up to 1,000; or the shares
  // `attrition`, `sight`, `good-position`, `contact` and `shock-tests`.
  const struct WgSetting *settings;
  // How many there are.
  uint32_t setting_count;
  // The unit. Required.
  const struct WgBearing *bearing;
  // What it rides in the first round, if anything.
  const struct WgBearing *transport;
  // Its models; 0 is 1.
  int32_t models;
  // The Objective Control of all its models, before the bearing's.
  int32_t own_control;
  // The range of one of its guns, in inches.
  double range;
  // Not 0 if that gun has Assault.
  WgFlag assault;
  // The enemy's effort to destroy it, in points of attackers times their attacks.
  double effort;
  // Its wounds, if it heals.
  double wounds;
  // What it heals in each round.
  double healed;
  // The rounds in which nothing can hurt it.
  int32_t sheltered_rounds;
  // The modifier of a battle-shock test that it forces on the whole enemy army.
  int32_t shock_modifier;
} WgBattlefield;

// The factors of a unit's lines.
typedef struct WgPresence {
  // `sizeof` this struct.
  uint32_t size;
  // How many rounds' worth of fire the gun gets.
  double rounds_shooting;
  // How many rounds' worth of melee the unit gets.
  double rounds_fighting;
  // Its Soak, with any healing.
  double soak;
  // Its Score.
  double score;
  // The share by which it does more for its shelter.
  double sheltered;
  // What that test costs the enemy.
  double army_wide_shock;
} WgPresence;

// A unit's worth with some boons, in points over a battle.
typedef struct WgLines {
  // `sizeof` this struct.
  uint32_t size;
  // The boons that it has, as bits by their indices.
  uint64_t boons;
  // Enemy points destroyed by shooting.
  double ranged;
  // In melee.
  double melee;
  // The enemy's effort to destroy it.
  double soak;
  // Holding objectives.
  double score;
  // What it gives to others.
  double support;
} WgLines;

// A unit's part in the mission.
typedef struct WgMission {
  // `sizeof` this struct.
  uint32_t size;
  // Its lines so far. Required.
  const struct WgLines *lines;
  // Its price. Required.
  double points;
  // What is true of it, in the order in which it counts: `divided`, `early`, `deep-strike`, `lone`,
  // `keeps-objectives`, `returns`, `actions`, `command-points`, `overhead`, `large`, `hull`, `huge`. Required.
  WgWords parts;
  // Other weights for those parts.
  const struct WgSetting *weights;
  // How many there are.
  uint32_t weight_count;
} WgMission;

// A unit's lines with the mission counted.
typedef struct WgMissionLines {
  // `sizeof` this struct.
  uint32_t size;
  // Its `WG_LINES` lines.
  const double *lines;
  // How many there are.
  uint32_t line_count;
} WgMissionLines;

// Like models in the target. For a save or Feel No Pain, 0 is none.
typedef struct WgModel {
  // `sizeof` this struct.
  uint32_t size;
  // How many there are; 0 is 1.
  int32_t count;
  // T. Required.
  int32_t toughness;
  // Sv.
  int32_t save;
  // W. Required.
  int32_t wounds;
  // Their invulnerable save.
  int32_t invulnerable;
  // Their Feel No Pain.
  int32_t feel_no_pain;
  // Not 0 for characters, who are hit last.
  WgFlag character;
  // The wounds that one of them has already lost.
  int32_t wounds_lost;
  // Not 0 if its invulnerable save is lost once it fails a save.
  WgFlag fragile_invulnerable;
  // Their name, for rules that ask for it.
  const char *name;
  // Those of their unit's keywords that its other rows lack, with commas between them.
  WgWords keywords;
} WgModel;

// A unit in the whole ledger.
typedef struct WgEntry {
  // `sizeof` this struct.
  uint32_t size;
  // Its name.
  const char *name;
  // Its keywords, with commas between them.
  WgWords keywords;
  // The names of its rules.
  WgWords abilities;
  // Its models, where a price depends on their number.
  const struct WgModel *models;
  // How many there are.
  uint32_t model_count;
  // How many of it the army has; 0 is 1.
  double copies;
  // The unit that it leads, from 1; 0 is none.
  int32_t bodyguard;
  // Not 0 for an ally, which no rule touches.
  WgFlag ally;
  // Its lines with each set of boons that has been asked for.
  const struct WgLines *appraisals;
  // How many there are.
  uint32_t appraisal_count;
} WgEntry;

// Picks out units. Each part that is set must hold, and a null filter passes all but allies.
typedef struct WgFilter {
  // `sizeof` this struct.
  uint32_t size;
  // It passes all of these tests, such as `INFANTRY, MONSTER/VEHICLE`.
  WgWords keywords;
  // It has one of these abilities.
  WgWords abilities;
  // It has one of these names.
  WgWords names;
} WgFilter;

// Something that a rule gives. What it does to the dice is for the caller to appraise.
typedef struct WgBoon {
  // `sizeof` this struct.
  uint32_t size;
  // Who can have it.
  const struct WgFilter *receivers;
  // Not 0 if a leader that a budget buys it for shares it with its unit.
  WgFlag shared;
  // The share of its value that the unit gives again, as Spawn.
  double returns;
} WgBoon;

// One of a rule's options.
typedef struct WgChoice {
  // `sizeof` this struct.
  uint32_t size;
  // Its weight in a mix, or its odds in a budget; 0 is 1.
  double weight;
  // The boons that it gives, as bits by their indices. Required.
  uint64_t boons;
} WgChoice;

// Where a budget's uses come from.
typedef struct WgUses {
  // `sizeof` this struct.
  uint32_t size;
  // How many. Required.
  double uses;
  // Each of these units brings them, and is credited. Null is the army itself.
  const struct WgFilter *enablers;
  // Whom they can go to.
  const struct WgFilter *reach;
  // Not 0 if a second such unit adds nothing.
  WgFlag once_per_army;
  // The choices that they can buy, as bits by their indices; 0 is all.
  uint64_t choices;
} WgUses;

// What some units cost a budget. Any other costs 1, and the first price that fits counts.
typedef struct WgPrice {
  // `sizeof` this struct.
  uint32_t size;
  // The units.
  const struct WgFilter *units;
  // Up to this size; 0 is any.
  int32_t most_models;
  // The uses that one takes. Required.
  double uses;
} WgPrice;

// How often some boons are on, and who is credited.
typedef struct WgArmyRule {
  // `sizeof` this struct.
  uint32_t size;
  // A weighted `mix` of choices; an `aura` of its enablers; `improving` the odds of an earlier mix; a `budget`
  // of uses; a `grant` of points; or a `multiplier` on its enablers. Required.
  const char *mechanism;
  // Its options.
  const struct WgChoice *choices;
  // How many there are.
  uint32_t choice_count;
  // A budget's uses.
  const struct WgUses *sources;
  // How many there are.
  uint32_t source_count;
  // A budget's prices.
  const struct WgPrice *prices;
  // How many there are.
  uint32_t price_count;
  // A grant's points, or a multiplier's factor.
  double amount;
  // The share of the time for which it is on; 0 is 1.
  double share;
  // Who can gain.
  const struct WgFilter *receivers;
  // Who switches it on.
  const struct WgFilter *enablers;
  // The rule that it improves, or whose option a mix follows, from 1.
  int32_t earlier;
  // How many other enablers it needs first.
  int32_t slot;
  // The enablers that count double for that.
  const struct WgFilter *counted_twice;
  // The dial that it is on, if any: `marks`, `rounds`, `states`, `aura`, `enabler`, `orders`, `spawn`, `move`,
  // `faction`, `loadouts`, `abilities`, `leaders`, `transports`, `mission`, `detachment`.
  const char *dial;
  // `receivers`, `enablers`, or the dial by which the enablers are credited. Null is as its mechanism has it.
  const char *credit;
} WgArmyRule;

// An army with up to 64 boons and 32 rules.
typedef struct WgBooks {
  // `sizeof` this struct.
  uint32_t size;
  // The units. Required.
  const struct WgEntry *units;
  // How many there are.
  uint32_t unit_count;
  // What the rules can give.
  const struct WgBoon *boons;
  // How many there are.
  uint32_t boon_count;
  // The rules.
  const struct WgArmyRule *rules;
  // How many there are.
  uint32_t rule_count;
  // Where the dials start: `off`, or `as-played` with every rule at its odds. Null is `as-played`.
  const char *preset;
  // Dials to set, from 0 to 1.
  const struct WgSetting *dials;
  // How many there are.
  uint32_t dial_count;
  // The weights of `kill`, `soak`, `score`, `spawn` and `support`.
  const struct WgSetting *weights;
  // How many there are.
  uint32_t weight_count;
} WgBooks;

// What each unit is worth, or else the appraisals that are still wanted. Add those to the units, and call
// again until none is. Until then the other arrays are empty.
typedef struct WgSettled {
  // `sizeof` this struct.
  uint32_t size;
  // The length of the next two.
  uint32_t wanted_count;
  // A unit's index, from 0. Its length is `wanted_count`.
  const uint32_t *wanted_units;
  // The boons with which to appraise it. Its length is `wanted_count`.
  const uint64_t *wanted_boons;
  // Each unit's weighted value.
  const double *values;
  // How many there are.
  uint32_t value_count;
  // Its `WG_LINES` lines, one unit after another.
  const double *lines;
  // How many there are.
  uint32_t line_count;
  // The value that each rule adds to it, one unit after another.
  const double *parts;
  // How many there are.
  uint32_t part_count;
} WgSettled;

// A unit in a ledger.
typedef struct WgSubject {
  // `sizeof` this struct.
  uint32_t size;
  // The length of `worth`: 2 to the power of the number of rules.
  uint32_t worth_count;
  // Its keywords, with commas between them.
  WgWords keywords;
  // What it is worth with each set of rules on, as from `wg_attack_solve`. Bit n of the index stands for rule n.
  // Required.
  const double *worth;
} WgSubject;

// How often a rule is on, and for whom.
typedef struct WgRule {
  // `sizeof` this struct.
  uint32_t size;
  // `share`: on for a share of the time. `aura`: the same, but credited to its enablers.
  // `budget`: each enabler, or else the army, has uses that go to the best gain first. Required.
  const char *mechanism;
  // The keywords of those who can gain; none is anyone.
  WgWords receivers;
  // The keywords of those who switch it on.
  WgWords enablers;
  // The share from 0 to 1, or the number of uses. Required.
  double amount;
} WgRule;

// An army and up to eight rules.
typedef struct WgLedger {
  // `sizeof` this struct.
  uint32_t size;
  // How many units there are.
  uint32_t unit_count;
  // The units. Required.
  const struct WgSubject *units;
  // The rules. Required.
  const struct WgRule *rules;
  // How many there are.
  uint32_t rule_count;
} WgLedger;

// What each unit is worth.
typedef struct WgValues {
  // `sizeof` this struct.
  uint32_t size;
  // The length of each array.
  uint32_t count;
  // Its whole value. Its length is `count`.
  const double *value;
  // The part of that which it gives to others. Its length is `count`.
  const double *support;
} WgValues;

// A number of one unit.
typedef struct WgRegiment {
  // `sizeof` this struct.
  uint32_t size;
  // Its index among the units. The standard ones are Spearman, Samurai, Knight, Winged Hussar, Catapult and Ballista.
  // Required.
  int32_t unit;
  // Its troops. Required.
  int32_t amount;
} WgRegiment;

// One side.
typedef struct WgArmy {
  // `sizeof` this struct.
  uint32_t size;
  // How many regiments it has.
  uint32_t regiment_count;
  // Its regiments.
  const struct WgRegiment *regiments;
  // Or the troops of a random army.
  int32_t random_size;
  // Its morale in hundredths; 0 is 10,000.
  int32_t morale;
} WgArmy;

// A kind of soldier.
typedef struct WgSoldier {
  // `sizeof` this struct.
  uint32_t size;
  // Its type, from 0 to 15. An army has one regiment of each type at most. Required.
  int32_t unit_type;
  // Its strength when its army attacks. Required.
  int32_t attack;
  // Its strength when its army defends. Required.
  int32_t defence;
} WgSoldier;

// A terrain or a special event. Factors are in thousandths, and 0 stands for 1,000.
typedef struct WgFactors {
  // `sizeof` this struct.
  uint32_t size;
  // A terrain's factor on the attacker, or an event's on the side that it befalls.
  int32_t factor;
  // A terrain's factor on the defender.
  int32_t defender_factor;
} WgFactors;

// Two armies. Where there are no units, terrains or events, the standard ones are used.
typedef struct WgBattle {
  // `sizeof` this struct.
  uint32_t size;
  // 1 or 2 for the side that attacks; 0 is random.
  int32_t attacker;
  // The first side. Required.
  const struct WgArmy *first;
  // The second side. Required.
  const struct WgArmy *second;
  // Units of your own.
  const struct WgSoldier *units;
  // How many there are.
  uint32_t unit_count;
  // Terrains of your own.
  const struct WgFactors *terrains;
  // How many there are.
  uint32_t terrain_count;
  // Special events of your own.
  const struct WgFactors *events;
  // How many there are.
  uint32_t event_count;
  // Not 0 to have no special events.
  WgFlag no_events;
  // The terrain, from 1; 0 is random. The standard ones are plains, a river crossing, hills and mountains.
  int32_t terrain;
  // The morale, in hundredths, at or below which an army is beaten.
  int32_t rout_at;
  // The battles to sample; 0 is 10,000.
  uint32_t trials;
  // The seed of the trials or the replay.
  uint64_t seed;
  // To solve or play from a state of `wg_battle_step` on, or to step from it. None is the start.
  const uint32_t *state;
  // How many there are.
  uint32_t state_count;
} WgBattle;

// What happened over many battles.
typedef struct WgWins {
  // `sizeof` this struct.
  uint32_t size;
  // The battles sampled.
  uint32_t trials;
  // The chance that the first side wins. Otherwise the second does.
  double first_wins;
  // Its standard error.
  double error;
  // The average length of a battle.
  double mean_phases;
  // The first side's average survivors.
  double first_survivors;
  // The second side's.
  double second_survivors;
} WgWins;

// Something that happens to one side of a phase battle outside its own rolls.
typedef struct WgSideInput {
  // `sizeof` this struct.
  uint32_t size;
  // `casualties` or `reinforcements` of a unit, a new `morale`, or a special `event`. Required.
  const char *kind;
  // 0 for the first side, or 1 for the second.
  int32_t side;
  // The unit's index among the units.
  int32_t unit;
  // The troops, the morale in hundredths, or the event's index.
  int32_t amount;
} WgSideInput;

// What to do to a phase battle.
typedef struct WgPhases {
  // `sizeof` this struct.
  uint32_t size;
  // What happens first, in order.
  const struct WgSideInput *inputs;
  // How many there are.
  uint32_t input_count;
  // How many phases to play after that.
  uint32_t phases;
  // Dice from a table for those phases, in place of the seed's.
  const struct WgTable *table;
} WgPhases;

// A phase battle as it stands.
typedef struct WgBattleState {
  // `sizeof` this struct.
  uint32_t size;
  // Copy this, to give it to the next call or to save it.
  const uint32_t *state;
  // How many there are.
  uint32_t state_count;
  // What happened in those phases.
  const struct WgEvent *events;
  // How many there are.
  uint32_t event_count;
  // The phases that have been played.
  uint32_t phases;
  // 0 or 1 for the side that has won, or -1.
  int32_t winner;
  // The side that attacks, from 0.
  int32_t attacker;
  // The terrain, from 0.
  int32_t terrain;
  // How many of the table's dice were drawn.
  uint32_t dice_used;
  // The first side's morale, in hundredths.
  int32_t first_morale;
  // The second side's.
  int32_t second_morale;
  // The length of the next two.
  uint32_t unit_count;
  // The first side's troops of each unit. Its length is `unit_count`.
  const uint32_t *first;
  // The second side's. Its length is `unit_count`.
  const uint32_t *second;
} WgBattleState;

// The price of a blessing. Warp Blades is a pair from 5, or a triple from 2.
typedef struct WgBlessing {
  // `sizeof` this struct.
  uint32_t size;
  // The lowest face of a pair that pays; 0 is none.
  int32_t pair_from;
  // The lowest face of a triple that pays; 0 is none.
  int32_t triple_from;
} WgBlessing;

// A round's roll for blessings.
typedef struct WgBlessings {
  // `sizeof` this struct.
  uint32_t size;
  // How many dice; 0 is 8.
  int32_t dice;
  // Up to six blessings, the most wanted first. Required.
  const struct WgBlessing *prefer;
  // How many there are.
  uint32_t prefer_count;
  // How many dice can be rolled again, with best play.
  int32_t rerolls;
  // A first roll, for `wg_blessings_keep`.
  const uint32_t *faces;
  // How many there are.
  uint32_t face_count;
  // Not 0 to re-roll by a rule of thumb, and not with best play.
  WgFlag simple;
} WgBlessings;

// The exact odds of blessings.
typedef struct WgBlessingOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The length of `active`.
  uint32_t count;
  // The chance that the first two are both bought.
  double both;
  // The chance of each, in order of preference. Its length is `count`.
  const double *active;
} WgBlessingOdds;

// What to keep of a first roll for blessings, and the odds that follow.
typedef struct WgKept {
  // `sizeof` this struct.
  uint32_t size;
  // The dice to keep. The rest are rolled again.
  const uint32_t *faces;
  // How many there are.
  uint32_t face_count;
  // The chance of each blessing, in order of preference.
  const double *chances;
  // How many there are.
  uint32_t chance_count;
  // The chance that the first two are both bought.
  double both;
} WgKept;

// A ritual's test.
typedef struct WgRitual {
  // `sizeof` this struct.
  uint32_t size;
  // The total that casts it. Required.
  int32_t warp_charge;
  // The total that boosts it, or 0 if none does. Required.
  int32_t boosted_at;
  // The caster's bonus.
  int32_t bonus;
  // When a third die is added: 0 never, 1 if two fall short, 2 always.
  int32_t channel;
} WgRitual;

// The exact odds of a ritual.
typedef struct WgRitualOdds {
  // `sizeof` this struct.
  uint32_t size;
  // That it is cast, boosted or not.
  double cast;
  // That it is boosted.
  double boosted;
  // That channelling hurts the caster's unit.
  double hurt;
} WgRitualOdds;

// A number or dice as text, such as `2` or `D6+1`.
typedef const char *WgAmount;

// A change to an attack, and when it applies.
typedef struct WgEffect {
  // `sizeof` this struct.
  uint32_t size;
  // What `change` adds, sets or divides by. A positive number is better for whoever owns the stat.
  // For a re-roll it is 1 for ones, 2 for failures, 3 for all but criticals, 4 for a single die, or 5 for ones and twos.
  int32_t value;
  // `attacks`, `strength`, `toughness`, `damage` or `allocated-damage`, perhaps after `set-`, `multiply-` or
  // `divide-`; `skill`, `hit`, `critical-hit`, `wound`, `critical-wound`, `ap`, `save`, `save-up-to`,
  // `invulnerable` or `feel-no-pain`; `reroll-` and then `attacks`, `hits`, `wounds`, `saves` or `damage`;
  // `ignore-` and then `skill`, `hit`, `wound`, `strength`, `ap` or `damage`; `set-skill`, `set-ap` or
  // `set-save`; `hit-to-six`, `wound-to-six`, `save-to-six` or `damage-to-six`; `reroll-one-attacks-die` or
  // `reroll-one-damage-die`; `critical-if-hit` or `critical-if-wound`; `critical-wound-` and then `ap`, `set-ap`,
  // `damage`, `precision`, `mortals` or `mortals-instead`; `overwatch-hit`, `nullify-failed-saves`,
  // `save-roll`, `range`, `mortal-wounds-from`, `most-mortal-wounds` or `cannot-attack`; or a weapon ability as printed.
  // Required.
  const char *change;
  // Conditions that must all hold, with commas between them, such as `ranged, half-range`.
  WgWords when;
  // The target's keywords that it is limited to, such as `MONSTER/VEHICLE`.
  const char *against;
  // The attacker's keywords that it is limited to.
  const char *by;
  // For `mortal-wounds-from`, what a die that shows `value` or more deals: a number or dice.
  // For `critical-wound-mortals` and `critical-wound-mortals-instead`, what a critical wound deals.
  WgAmount wounds;
} WgEffect;

// Like weapons that are resolved together.
typedef struct WgWeapon {
  // `sizeof` this struct.
  uint32_t size;
  // How many attack; 0 is 1.
  int32_t count;
  // A number or dice, such as `D6+1`. Required.
  WgAmount attacks;
  // A number or dice.
  WgAmount strength;
  // A number or dice. Required.
  WgAmount damage;
  // Its abilities as printed, with commas between them.
  WgWords abilities;
  // BS or WS; 0 hits without a roll.
  int32_t skill;
  // 0 or negative.
  int32_t ap;
  // Not 0 for a melee weapon.
  WgFlag melee;
  // Its name, for rules that ask for it.
  const char *name;
  // In an engagement, of a member's weapons with the same number from 1, only the best is used.
  int32_t mode_group;
  // Not 0 if each of its attacks is a D6 that deals its damage as mortal wounds on `skill` or more.
  WgFlag mortal;
  // Effects on it alone.
  const struct WgEffect *effects;
  // How many there are.
  uint32_t effect_count;
  // Its range in inches; 0 reaches any distance.
  int32_t range;
  // In an engagement, the row of its member's models that carries it, from 1; 0 is the largest row.
  int32_t bearer;
} WgWeapon;

// One unit's attacks on another.
typedef struct WgVolley {
  // `sizeof` this struct.
  uint32_t size;
  // 11 or 10; 0 is 11.
  int32_t edition;
  // The weapons, in firing order. Required.
  const struct WgWeapon *weapons;
  // How many there are.
  uint32_t weapon_count;
  // The target, in the order in which the defender gives its models up. Required.
  const struct WgModel *models;
  // How many rows it has.
  uint32_t model_count;
  // Effects on every weapon, the attacker's or the target's.
  const struct WgEffect *effects;
  // How many there are.
  uint32_t effect_count;
  // The target's keywords, with commas between them.
  WgWords keywords;
  // The attacker's.
  WgWords attacker_keywords;
  // What is true on the table, such as `cover, half-range`.
  WgWords situation;
  // The seed of a replay.
  uint64_t seed;
  // Dice from a table for a replay, in place of the seed's.
  const struct WgTable *table;
  // How far away the target is, in inches, which decides range and half range; 0 is not known.
  double distance;
} WgVolley;

// The exact result of a volley.
typedef struct WgOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The length of `slain`.
  uint32_t slain_count;
  // The length of `wounds_lost`.
  uint32_t wounds_lost_count;
  // The chance of each number of models slain, from none to all.
  const double *slain;
  // The chance of each number of wounds lost, from none to all.
  const double *wounds_lost;
  // The average of models slain.
  double mean_slain;
  // The average of wounds lost.
  double mean_wounds_lost;
  // The chance of destroying the whole unit.
  double wipe;
  // The average of characters slain.
  double characters_slain;
  // The average of attacks made.
  double attacks;
  // Of hits.
  double hits;
  // Of wounds.
  double wounds;
  // Of wounds that were not saved.
  double unsaved;
  // Of their damage.
  double damage;
  // Of the damage that Feel No Pain stopped.
  double ignored;
  // Of the damage beyond what killed a model.
  double excess;
  // Not 0 if a rule of the target guards only some of its models in a way that could not be counted.
  WgFlag left_out;
} WgOdds;

// A bodyguard or a leader.
typedef struct WgMember {
  // `sizeof` this struct.
  uint32_t size;
  // Its models, as they are now. Required.
  const struct WgModel *models;
  // How many there are.
  uint32_t model_count;
  // All that they carry. The best that can be used together are chosen.
  const struct WgWeapon *weapons;
  // How many there are.
  uint32_t weapon_count;
  // Its keywords, with commas between them.
  WgWords keywords;
  // Not 0 if it has Stealth.
  WgFlag stealth;
  // Its name, for rules that ask for it.
  const char *name;
} WgMember;

// Some D6, and the mortal wounds that each face deals.
typedef struct WgMortalRoll {
  // `sizeof` this struct.
  uint32_t size;
  // How many are rolled: a number or dice. Required.
  WgAmount dice;
  // The mortal wounds for a 1, a 2 and so on, such as `0, 0, 0, 1, 1, D3`. Required.
  WgWords by_face;
  // Not 0 if each model rolls so many.
  WgFlag per_model;
  // A cap on the total; 0 is none.
  int32_t most;
} WgMortalRoll;

// What a rule gives, to whom and when. A test of keywords is written like `INFANTRY/BEAST & non-FLY`.
typedef struct WgClause {
  // `sizeof` this struct.
  uint32_t size;
  // An `attack` or `defence` effect, `cover`, `stealth`, `wounds`, `fragile-invulnerable`, `mortal-wounds`,
  // `self-harm` for mortal wounds on its own unit, or `again` to attack a second time. Required.
  const char *grant;
  // The effect.
  const struct WgEffect *effect;
  // The roll for mortal wounds.
  const struct WgMortalRoll *mortal_wounds;
  // What is added to each model's Wounds.
  int32_t wounds;
  // The owner's `model` or its `unit`; or its `friends` as well, or only `other-friends`. Null is `unit`.
  const char *recipient;
  // Conditions that must all hold.
  WgWords when;
  // A test of the whole unit's keywords.
  const char *units;
  // A test of each member's.
  const char *models;
  // A test of the enemy's.
  const char *against;
  // A test of a weapon's name, or of an ability in square brackets.
  const char *weapons;
  // It holds while a leader passes this test.
  const char *led_by;
  // Not 0 if it holds only while its owner leads a unit.
  WgFlag leading;
  // Not 0 if it holds only when the rule is switched on.
  WgFlag on_a_switch;
  // The rule's option that it belongs to, from 1; 0 is all.
  int32_t option;
  // Facts of the table that must all be true, such as `within 9, enemy-below-half-strength`.
  WgWords needs;
  // It holds while the unit has a model that passes this test.
  const char *contains;
  // It holds while the unit or one of its supporters passes this test.
  const char *near_friend;
  // It begins once its owner has made its `shooting` or its `melee` attacks.
  const char *follows;
  // Not 0 if its option costs nothing, so that the unit takes the best one by itself.
  WgFlag free_choice;
  // Only the best `weapon` gains, or the best `model`.
  const char *one_of;
  // Its bonus is multiplied by the `models`, `enemy-models`, `models-lost` or `wounds-lost`.
  const char *for_each;
  // How many of those make one time; 0 is 1.
  int32_t every;
  // The most times; 0 is any number.
  int32_t most_times;
} WgClause;

// An ability, an enhancement, a detachment rule or a stratagem.
typedef struct WgUnitRule {
  // `sizeof` this struct.
  uint32_t size;
  // Its name. Rules of one name do not stack. Required.
  const char *name;
  // What it does. Required.
  const struct WgClause *clauses;
  // How many there are.
  uint32_t clause_count;
  // The place of the member that has it, from 0, or -1 for a friend nearby.
  int32_t owner;
  // 0 counts what is free and known to hold. From 1, it is on, with that option. -1 is off.
  int32_t switched;
  // Not 0 if, when it is on, it still holds only where no known fact rules it out.
  WgFlag only_if_legal;
} WgUnitRule;

// A unit with its leaders, and the rules of them all.
typedef struct WgParty {
  // `sizeof` this struct.
  uint32_t size;
  // The bodyguard or the unit on its own, and then any leaders. Required.
  const struct WgMember *members;
  // How many there are.
  uint32_t member_count;
  // Their rules, and those of friends nearby.
  const struct WgUnitRule *rules;
  // How many there are.
  uint32_t rule_count;
  // How many models it has lost so far. They are not among its members' models.
  uint32_t models_lost;
  // The friends that are near it, for rules that ask for one or for none.
  const struct WgMember *supporters;
  // How many there are.
  uint32_t supporter_count;
} WgParty;

// One unit attacking another in one phase, with the rules of both.
typedef struct WgEngagement {
  // `sizeof` this struct.
  uint32_t size;
  // 11 or 10; 0 is 11.
  int32_t edition;
  // The attacker. Required.
  const struct WgParty *attacker;
  // The target. Required.
  const struct WgParty *target;
  // Not 0 to fight, and 0 to shoot.
  WgFlag melee;
  // What is true on the table, such as `cover, half-range`.
  WgWords situation;
  // Further effects on every weapon.
  const struct WgEffect *effects;
  // How many there are.
  uint32_t effect_count;
  // Dice from a table for a replay, in place of the seed's.
  const struct WgTable *table;
  // The seed of a replay.
  uint64_t seed;
  // How far apart the two are, in inches, which decides range and rules that ask; 0 is not known.
  double distance;
} WgEngagement;

// A roll that is no attack.
typedef struct WgManoeuvre {
  // `sizeof` this struct.
  uint32_t size;
  // `charge`, `advance` or `battle-shock`. Required.
  const char *kind;
  // The gap to cross, after the unit's normal move.
  double inches;
  // The modifier to a charge or a test.
  int32_t bonus;
  // Not 0 to re-roll a charge or an advance that falls short.
  WgFlag reroll;
  // Not 0 to advance before the charge.
  WgFlag after_advance;
  // Not 0 if that advance can be re-rolled.
  WgFlag advance_reroll;
  // The Leadership that is tested, which counts as 5+ to 8+; 0 is 7.
  int32_t leadership;
  // The dice of the test; 0 is 2.
  int32_t dice;
} WgManoeuvre;

// One exact chance.
typedef struct WgChance {
  // `sizeof` this struct.
  uint32_t size;
  // From 0 to 1.
  double chance;
} WgChance;

// One way in which a unit could attack a target. Give a volley or an engagement.
typedef struct WgStrike {
  // `sizeof` this struct.
  uint32_t size;
  // The unit's number, from 0.
  int32_t attacker;
  // The target's index, from 0. Every strike at it must have the same models.
  int32_t target;
  // The attack.
  const struct WgVolley *volley;
  // Or the two units. Their rules then follow the target's losses, and a member that is destroyed takes its
  // rules with it.
  const struct WgEngagement *engagement;
  // Which parts of the unit's weapons it uses, as bits; 0 is all. Strikes with no part in common can go to
  // different targets.
  int32_t parts;
  // The stratagem that it uses, from 1; 0 is none.
  int32_t stratagem;
  // Not 0 if its target must have the turn's one mark.
  WgFlag marked;
  // Not 0 if it is in a later phase, as a melee engagement always is.
  WgFlag late;
} WgStrike;

// What harming an enemy unit is worth.
typedef struct WgTarget {
  // `sizeof` this struct.
  uint32_t size;
  // The worth of each wound that it loses.
  double wound_worth;
  // The worth of destroying it.
  double kill_worth;
  // If it must die: coming near this chance goes before all worth.
  double needed_chance;
} WgTarget;

// All the ways in which one side can attack the other.
typedef struct WgTurn {
  // `sizeof` this struct.
  uint32_t size;
  // The ways. Required.
  const struct WgStrike *strikes;
  // How many there are.
  uint32_t strike_count;
  // The enemy's units. Required.
  const struct WgTarget *targets;
  // How many there are.
  uint32_t target_count;
  // The command points that each of up to six stratagems costs. Each can be used once.
  const uint32_t *costs;
  // How many there are.
  uint32_t cost_count;
  // What there is to spend.
  int32_t command_points;
  // A plan to improve on, as indices among the strikes.
  const uint32_t *steps;
  // How many there are.
  uint32_t step_count;
  // Stops the search after it has asked so often whether to go on; 0 lets it finish. Give its plan as `steps` to
  // go further.
  uint32_t effort;
} WgTurn;

// Who attacks what, in order.
typedef struct WgPlan {
  // `sizeof` this struct.
  uint32_t size;
  // The length of each array.
  uint32_t count;
  // The strikes to make, by their indices. Its length is `count`.
  const uint32_t *steps;
  // The chance that each one's target is destroyed by then. Its length is `count`.
  const double *wipes;
  // The average wounds that it has lost by then. Its length is `count`.
  const double *wounds;
  // The average worth of the plan.
  double worth;
  // No plan is worth more than this.
  double bound;
  // Not 0 if its odds are exact and no plan is better.
  WgFlag exact;
} WgPlan;

// A target that is to be destroyed for as few points as can be.
typedef struct WgCommit {
  // `sizeof` this struct.
  uint32_t size;
  // Its index, from 0.
  int32_t target;
  // The chance that is wanted; 0 is 90%.
  double chance;
  // The points of each attacker. Required.
  const uint32_t *prices;
  // How many there are.
  uint32_t price_count;
  // How many of the cheapest sets to give, up to 64; 0 is 5.
  int32_t sets;
} WgCommit;

// Sets of strikes, the cheapest first. If none reaches the chance, there is only the nearest.
typedef struct WgCommitments {
  // `sizeof` this struct.
  uint32_t size;
  // The length of the next four.
  uint32_t count;
  // The price of each set. Its length is `count`.
  const uint32_t *points;
  // What it spends. Its length is `count`.
  const uint32_t *command_points;
  // Its chance of destroying the target. Its length is `count`.
  const double *wipes;
  // How many steps it has. Its length is `count`.
  const uint32_t *lengths;
  // The steps of every set, one set after another.
  const uint32_t *steps;
  // How many there are.
  uint32_t step_count;
  // Not 0 if the odds are exact and the search was complete.
  WgFlag exact;
} WgCommitments;

// It worked.
#define WG_OK 0

// A pointer that is needed is null.
#define WG_NULL 1

// A struct's `size` is not its `sizeof` in this library's header.
#define WG_SIZE 2

// A value is out of range, or values do not fit together.
#define WG_INVALID 3

// The memory is too small. Give at least `memory_needed` bytes and call again, perhaps more than once.
#define WG_MEMORY 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `WG_VERSION` of the library that is linked.
uint32_t wg_version(void);

// The exact odds of an expression such as `2d6 + 1`, `drn` or `4d6kh3`.
WgStatus wg_dice_solve(struct WgContext *context, const char *expression, struct WgDistribution *result);

// Rolls an expression. Each seed gives a roll of its own.
WgStatus wg_dice_roll(struct WgContext *context, const char *expression, uint64_t seed, struct WgRoll *result);

// Works out an expression from dice that were rolled on a table. It must give the sides of each.
WgStatus wg_dice_read(struct WgContext *context,
                      const char *expression,
                      const struct WgTable *table,
                      struct WgRoll *result);

// The rout curve: exact for a commander, and sampled for a squad.
WgStatus wg_morale_solve(struct WgContext *context, const struct WgMorale *scenario, struct WgCurve *result);

// Plays one battle with real dice.
WgStatus wg_morale_play(struct WgContext *context, const struct WgMorale *scenario, struct WgReplay *result);

// The exact odds of any weapon against any unit.
WgStatus wg_blow_solve(struct WgContext *context, const struct WgBlow *scenario, struct WgBlowOdds *result);

// Plays one battle on a field from its start. What is kept of it changes no roll.
WgStatus wg_field_play(struct WgContext *context,
                       const struct WgField *scenario,
                       const struct WgWatch *watch,
                       struct WgFilm *result);

// Who wins a battle on a field, and at what cost.
WgStatus wg_field_solve(struct WgContext *context, const struct WgField *scenario, struct WgFieldOdds *result);

// The rounds in which a mage casts, as fatigue and gems allow. A script that he cannot cast is refused.
WgStatus wg_mage_cast(struct WgContext *context, const struct WgMage *scenario, struct WgCasts *result);

// The odds of an army under the full rules.
WgStatus wg_dominions_solve(struct WgContext *context, const struct WgDominions *scenario, struct WgFates *result);

// The exact odds of one spell's hit on one unit.
WgStatus wg_hit_solve(struct WgContext *context, const struct WgHit *scenario, struct WgHitOdds *result);

// Takes a battle from its `state`, applies the game's own events, and plays on.
WgStatus wg_dominions_step(struct WgContext *context,
                           const struct WgDominions *scenario,
                           const struct WgRounds *step,
                           struct WgHostState *result);

// A status in words. It is never null.
const char *wg_status_text(WgStatus status);

// How much of a battle a unit spends shooting and fighting, and its Soak and Score.
WgStatus wg_battlefield_solve(struct WgContext *context,
                              const struct WgBattlefield *scenario,
                              struct WgPresence *result);

// Adds the mission to a unit's lines.
WgStatus wg_mission_solve(struct WgContext *context, const struct WgMission *scenario, struct WgMissionLines *result);

// Values each rule at its odds, with every mechanism, dial and weight. `wg_battlefield_solve` helps to
// appraise.
WgStatus wg_books_settle(struct WgContext *context, const struct WgBooks *scenario, struct WgSettled *result);

// Values each rule at its odds, and credits the units that make it happen. It is the short form of `wg_books_settle`.
WgStatus wg_ledger_settle(struct WgContext *context, const struct WgLedger *scenario, struct WgValues *result);

// Samples many battles.
WgStatus wg_battle_solve(struct WgContext *context, const struct WgBattle *scenario, struct WgWins *result);

// Plays one battle.
WgStatus wg_battle_play(struct WgContext *context, const struct WgBattle *scenario, struct WgReplay *result);

// Takes a battle from its `state`, applies the game's own events, and plays on.
WgStatus wg_battle_step(struct WgContext *context,
                        const struct WgBattle *scenario,
                        const struct WgPhases *step,
                        struct WgBattleState *result);

// The exact odds of Blessings of Khorne.
WgStatus wg_blessings_solve(struct WgContext *context,
                            const struct WgBlessings *scenario,
                            struct WgBlessingOdds *result);

// Which dice of a first roll for blessings to keep.
WgStatus wg_blessings_keep(struct WgContext *context, const struct WgBlessings *scenario, struct WgKept *result);

// The exact odds of a ritual's test.
WgStatus wg_ritual_solve(struct WgContext *context, const struct WgRitual *scenario, struct WgRitualOdds *result);

// The exact odds of a volley.
WgStatus wg_attack_solve(struct WgContext *context, const struct WgVolley *scenario, struct WgOdds *result);

// Rolls a volley die by die.
WgStatus wg_attack_play(struct WgContext *context, const struct WgVolley *scenario, struct WgReplay *result);

// The exact odds of one unit against another.
WgStatus wg_engagement_solve(struct WgContext *context, const struct WgEngagement *scenario, struct WgOdds *result);

// The exact odds of what the attacker's Hazardous weapons, and its own rules, do to it.
WgStatus wg_engagement_hazards(struct WgContext *context, const struct WgEngagement *scenario, struct WgOdds *result);

// Rolls one unit's attacks on another, die by die.
WgStatus wg_engagement_play(struct WgContext *context, const struct WgEngagement *scenario, struct WgReplay *result);

// The chance that a manoeuvre succeeds.
WgStatus wg_manoeuvre_solve(struct WgContext *context, const struct WgManoeuvre *scenario, struct WgChance *result);

// The best plan of a turn: exact for up to 8 attackers, and otherwise searched, with a bound.
WgStatus wg_turn_solve(struct WgContext *context, const struct WgTurn *scenario, struct WgPlan *result);

// The cheapest sets of strikes that destroy a target with a chance.
WgStatus wg_turn_commit(struct WgContext *context,
                        const struct WgTurn *scenario,
                        const struct WgCommit *commit,
                        struct WgCommitments *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WARGAUGE_H */
