// The C interface of the Wargauge kernel. This file is generated: change kernel/capi/src instead.
//
// Start every struct from zeros, with `size` set: `WgMorale m = {sizeof m, .morale = 14};`. A field
// that has a usual value takes it when left 0, and so will any field that a later release adds.
// The context's memory must not overlap any input, so copy a result before passing it back in.
// The library allocates nothing and keeps no state. Text is UTF-8 and ends in a 0 byte.


#ifndef WARGAUGE_H
#define WARGAUGE_H

#include <stddef.h>
#include <stdint.h>

// A batch began: the weapon, its attacks.
#define WG_EVENT_ATTACKS 20

// A die is to be rolled again: the roll (0 attacks, 1 hit, 2 wound, 3 save, 4 damage), what it showed.
#define WG_EVENT_REROLL 21

// A die was resolved: the roll, its face, the face needed, whether it was critical.
#define WG_EVENT_DIE 22

// A model took damage: its row, the damage, how much was ignored, wounds lost, whether they were mortal, whether it died.
#define WG_EVENT_DAMAGE 23

// The version of this interface. It rises when something is added; nothing is ever taken away.
#define WG_VERSION 1

// A spell struck a square: the spell, the square.
#define WG_EVENT_STRIKE 1

// A unit tried to resist: the unit, its roll, its morale, whether it did.
#define WG_EVENT_RESISTANCE 2

// A strike took hold: the unit, its malus.
#define WG_EVENT_SHAKEN 3

// A morale check: the unit, whether it was the whole squad's, its total, the opposing total, whether it held.
#define WG_EVENT_CHECK 4

// A unit ran: the unit.
#define WG_EVENT_ROUT 5

// Maluses decayed, and checks came back.
#define WG_EVENT_UPKEEP 6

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
  // After a failure, the place and the cause in words.
  char message[160];
} WgContext;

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
  // Up to six blessings, the most wanted first.
  const struct WgBlessing *prefer;
  // How many there are.
  uint32_t prefer_count;
  // How many dice can be rolled again, with best play.
  int32_t rerolls;
} WgBlessings;

// The exact odds of blessings.
typedef struct WgBlessingOdds {
  // `sizeof` this struct.
  uint32_t size;
  // The length of `active`.
  uint32_t count;
  // The chance that the first two are both bought.
  double both;
  // The chance of each, in order of preference.
  const double *active;
} WgBlessingOdds;

// A ritual's test.
typedef struct WgRitual {
  // `sizeof` this struct.
  uint32_t size;
  // The total that casts it.
  int32_t warp_charge;
  // The total that boosts it, or 0 if none does.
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

// Like weapons that are resolved together.
typedef struct WgWeapon {
  // `sizeof` this struct.
  uint32_t size;
  // How many attack; 0 is 1.
  int32_t count;
  // A number or dice, such as `D6+1`.
  const char *attacks;
  // A number or dice.
  const char *strength;
  // A number or dice.
  const char *damage;
  // Its abilities as printed, with commas between them.
  const char *abilities;
  // BS or WS; 0 hits without a roll.
  int32_t skill;
  // 0 or negative.
  int32_t ap;
  // Not 0 for a melee weapon.
  int32_t melee;
} WgWeapon;

// Like models in the target. For a save or Feel No Pain, 0 is none.
typedef struct WgModel {
  // `sizeof` this struct.
  uint32_t size;
  // How many there are; 0 is 1.
  int32_t count;
  // T.
  int32_t toughness;
  // Sv.
  int32_t save;
  // W.
  int32_t wounds;
  // Their invulnerable save.
  int32_t invulnerable;
  // Their Feel No Pain.
  int32_t feel_no_pain;
  // Not 0 for characters, who are hit last.
  int32_t character;
} WgModel;

// A change to an attack, and when it applies.
typedef struct WgEffect {
  // `sizeof` this struct.
  uint32_t size;
  // What `change` adds, sets or divides by. A positive number is better for whoever owns the stat.
  // For a re-roll it is 1 for ones, 2 for failures, 3 for all but criticals, or 4 for a single die.
  int32_t value;
  // `attacks`, `skill`, `hit`, `critical-hit`, `strength`, `toughness`, `wound`, `critical-wound`,
  // `ap`, `save`, `invulnerable`, `damage`, `divide-damage`, `feel-no-pain`, `reroll-attacks`,
  // `reroll-hits`, `reroll-wounds`, `reroll-saves` or `reroll-damage`; or a weapon ability as printed.
  const char *change;
  // Conditions that must all hold, with commas between them, such as `ranged, half-range`.
  const char *when;
  // The target's keywords that it is limited to, such as `MONSTER/VEHICLE`.
  const char *against;
} WgEffect;

// One unit's attacks on another.
typedef struct WgVolley {
  // `sizeof` this struct.
  uint32_t size;
  // 11 or 10; 0 is 11.
  int32_t edition;
  // The weapons, in firing order.
  const struct WgWeapon *weapons;
  // How many there are.
  uint32_t weapon_count;
  // The target, in the order in which the defender gives its models up.
  const struct WgModel *models;
  // How many rows it has.
  uint32_t model_count;
  // Effects on every weapon, the attacker's or the target's.
  const struct WgEffect *effects;
  // How many there are.
  uint32_t effect_count;
  // The target's keywords, with commas between them.
  const char *keywords;
  // The attacker's.
  const char *attacker_keywords;
  // What is true on the table, such as `cover, half-range`.
  const char *situation;
  // The seed of a replay.
  uint64_t seed;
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
} WgOdds;

// One event. This struct never grows. Skip any kind that you do not know.
typedef struct WgEvent {
  // One of the `WG_EVENT_` constants, which say what the values are.
  int32_t kind;
  // The round of a morale battle, or the phase of a phase battle.
  int32_t step;
  // Its numbers. Units, squares, spells, weapons, rows and sides are numbered from 0.
  int32_t values[6];
} WgEvent;

// Every event, in order. A seed gives the same ones in every release.
typedef struct WgReplay {
  // `sizeof` this struct.
  uint32_t size;
  // How many there are.
  uint32_t count;
  // The events.
  const struct WgEvent *events;
} WgReplay;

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
  // The chance of `lowest`, of one more, and so on.
  const double *odds;
} WgDistribution;

// One roll of an expression.
typedef struct WgRoll {
  // `sizeof` this struct.
  uint32_t size;
  // What was rolled.
  int64_t value;
} WgRoll;

// A unit in a ledger.
typedef struct WgSubject {
  // `sizeof` this struct.
  uint32_t size;
  // The length of `worth`: 2 to the power of the number of rules.
  uint32_t worth_count;
  // Its keywords, with commas between them.
  const char *keywords;
  // What it is worth with each set of rules on, as from `wg_attack_solve`. Bit n of the index stands for rule n.
  const double *worth;
} WgSubject;

// How often a rule is on, and for whom.
typedef struct WgRule {
  // `sizeof` this struct.
  uint32_t size;
  // `share`: on for a share of the time. `aura`: the same, but credited to its enablers.
  // `budget`: each enabler, or else the army, has uses that go to the best gain first.
  const char *mechanism;
  // The keywords of those who can gain; none is anyone.
  const char *receivers;
  // The keywords of those who switch it on.
  const char *enablers;
  // The share from 0 to 1, or the number of uses.
  double amount;
} WgRule;

// An army and up to eight rules.
typedef struct WgLedger {
  // `sizeof` this struct.
  uint32_t size;
  // How many units there are.
  uint32_t unit_count;
  // The units.
  const struct WgSubject *units;
  // The rules.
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
  // Its whole value.
  const double *value;
  // The part of that which it gives to others.
  const double *support;
} WgValues;

// A battlefield enchantment. A number that is 0 stays as the spell has it.
typedef struct WgSpell {
  // `sizeof` this struct.
  uint32_t size;
  // `wailing-winds` or `blood-rain`; or for your own, `fear` or `frighten`.
  const char *name;
  // The chance of striking a square in a pulse.
  double hit_rate;
  // The malus that a strike adds.
  int32_t malus_step;
  // The malus beyond which it adds none.
  int32_t malus_cap;
  // Not 0 to let high morale resist it.
  int32_t resistible;
  // Not 0 to make it cause individual checks.
  int32_t individual_check;
} WgSpell;

// Spells against a commander or a squad.
typedef struct WgMorale {
  // `sizeof` this struct.
  uint32_t size;
  // Dominions 6 or 5; 0 is 6.
  int32_t game;
  // The spells, in striking order: Blood Rain comes before Wailing Winds.
  const struct WgSpell *spells;
  // How many there are.
  uint32_t spell_count;
  // The troops' morale.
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
  // The share that has routed.
  const double *routed;
  // Its standard error.
  const double *errors;
  // The exact mean malus of a unit that never leaves.
  const double *malus;
} WgCurve;

// A number of one unit.
typedef struct WgRegiment {
  // `sizeof` this struct.
  uint32_t size;
  // Its place among the units. The standard ones are Spearman, Samurai, Knight, Winged Hussar, Catapult and Ballista.
  int32_t unit;
  // Its troops.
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
  // Its type, from 0 to 15. An army has one regiment of each type at most.
  int32_t unit_type;
  // Its strength when its army attacks.
  int32_t attack;
  // Its strength when its army defends.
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
  // The first side.
  const struct WgArmy *first;
  // The second side.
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
  int32_t no_events;
  // The terrain, from 1; 0 is random. The standard ones are plains, a river crossing, hills and mountains.
  int32_t terrain;
  // The morale, in hundredths, at or below which an army is beaten.
  int32_t rout_at;
  // The battles to sample; 0 is 10,000.
  uint32_t trials;
  // The seed of the trials or the replay.
  uint64_t seed;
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

// It worked.
#define WG_OK 0

// A pointer that is needed is null.
#define WG_NULL 1

// A struct's `size` is wrong, or it uses a field that this library is too old for.
#define WG_SIZE 2

// A value is out of range, or values do not fit together.
#define WG_INVALID 3

// The memory is too small. Give at least `memory_needed` bytes and call again, perhaps more than once.
#define WG_MEMORY 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The exact odds of Blessings of Khorne.
WgStatus wg_blessings_solve(struct WgContext *context,
                            const struct WgBlessings *scenario,
                            struct WgBlessingOdds *result);

// The exact odds of a ritual's test.
WgStatus wg_ritual_solve(struct WgContext *context, const struct WgRitual *scenario, struct WgRitualOdds *result);

// The exact odds of a volley.
WgStatus wg_attack_solve(struct WgContext *context, const struct WgVolley *scenario, struct WgOdds *result);

// Rolls a volley die by die.
WgStatus wg_attack_play(struct WgContext *context, const struct WgVolley *scenario, struct WgReplay *result);

// The `WG_VERSION` of the library that is linked.
uint32_t wg_version(void);

// The exact odds of an expression such as `2d6 + 1`, `drn` or `4d6kh3`.
WgStatus wg_dice_solve(struct WgContext *context, const char *expression, struct WgDistribution *result);

// Rolls an expression. Each seed gives a roll of its own.
WgStatus wg_dice_roll(struct WgContext *context, const char *expression, uint64_t seed, struct WgRoll *result);

// A status in words. It is never null.
const char *wg_status_text(WgStatus status);

// Values each rule at its odds, and credits the units that make it happen.
WgStatus wg_ledger_settle(struct WgContext *context, const struct WgLedger *scenario, struct WgValues *result);

// The rout curve: exact for a commander, and sampled for a squad.
WgStatus wg_morale_solve(struct WgContext *context, const struct WgMorale *scenario, struct WgCurve *result);

// Plays one battle with real dice.
WgStatus wg_morale_play(struct WgContext *context, const struct WgMorale *scenario, struct WgReplay *result);

// Samples many battles.
WgStatus wg_battle_solve(struct WgContext *context, const struct WgBattle *scenario, struct WgWins *result);

// Plays one battle.
WgStatus wg_battle_play(struct WgContext *context, const struct WgBattle *scenario, struct WgReplay *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WARGAUGE_H */
