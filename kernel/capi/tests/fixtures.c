// Prints the lines of firmware/src/fixtures.rs through the C interface, and checks that bad input is refused.
#undef NDEBUG
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wargauge.h"

#define NEW_DIGEST 0xcbf29ce484222325u

static WgContext context = {.size = sizeof context};
static char *block;
static uint64_t digest = NEW_DIGEST;

// Starts from no memory and gives only what is asked for, misaligned, so that valgrind sees any overrun.
static void give(size_t size) {
    free(block);
    block = malloc(size + 1);
    context.memory = block + 1, context.memory_size = size;
}
static WgStatus status;
#define TRY(call) do { give(0); while ((status = (call)) == WG_MEMORY) give(context.memory_needed); } while (0)
#define RUN(call) do { TRY(call); if (status != WG_OK) { puts(context.message); exit(1); } } while (0)
#define REFUSED(call, code, words) do { TRY(call); assert(status == code && strstr(context.message, words)); } while (0)

static uint64_t bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
static void add(double value) { digest = ((digest << 5 | digest >> 59) ^ bits(value)) * 0x100000001b3u; }
static void add_all(const double *values, uint32_t count) { while (count--) add(*values++); }
static void print(const char *name, double value) {
    printf("%s %016" PRIx64 " %016" PRIx64 "\n", name, bits(value), digest);
    digest = NEW_DIGEST;
}
#define EACH_EVENT(replay, wanted) \
    for (const WgEvent *event = replay.events; event < replay.events + replay.count; event++) if (event->kind == wanted)

static const WgSpell both[] = {{sizeof *both, .name = "blood-rain"}, {sizeof *both, .name = "wailing-winds"}};
static const WgMorale commander = {sizeof commander, .spells = both, .spell_count = 2, .morale = 14};

static void dice(void) {
    WgDistribution odds = {.size = sizeof odds};
    RUN(wg_dice_solve(&context, "10d10kh3", &odds));
    add_all(odds.odds, odds.count), print("dice-odds", odds.mean);
    WgRoll roll = {.size = sizeof roll};
    RUN(wg_dice_roll(&context, "drn + 20d6! - 4d6kh3", 7, &roll));
    print("dice-roll", (double)roll.value);
}

static void morale(void) {
    WgCurve curve = {.size = sizeof curve};
    RUN(wg_morale_solve(&context, &commander, &curve));
    add_all(curve.routed, curve.rounds), print("commander", curve.routed[5]);
    WgMorale squad = {sizeof squad, .spells = both + 1, .spell_count = 1, .morale = 10, .squad_size = 10, .rounds = 6, .trials = 500, .seed = 7};
    RUN(wg_morale_solve(&context, &squad, &curve));
    add_all(curve.routed, curve.rounds), add_all(curve.errors, curve.rounds), print("squad", curve.routed[5]);
    WgReplay replay = {.size = sizeof replay};
    squad.rounds = 0;
    RUN(wg_morale_play(&context, &squad, &replay));
    EACH_EVENT(replay, WG_EVENT_ROUT) add(100 * event->step + event->values[0]);
    print("squad-replay", replay.events[replay.count - 1].step);
}

static void attack(void) {
    WgWeapon gun = {sizeof gun, .attacks = "20", .skill = 3, .strength = "5", .ap = -1, .damage = "D3", .abilities = "Sustained Hits 1, Lethal Hits"};
    WgModel models = {sizeof models, .count = 10, .toughness = 4, .save = 3, .wounds = 2, .feel_no_pain = 5};
    WgEffect reroll = {sizeof reroll, .change = "reroll-hits", .value = 1, .when = "ranged"};
    WgVolley volley = {sizeof volley, .weapons = &gun, .weapon_count = 1, .models = &models, .model_count = 1, .effects = &reroll, .effect_count = 1, .seed = 7};
    WgOdds odds = {.size = sizeof odds};
    RUN(wg_attack_solve(&context, &volley, &odds));
    add_all(odds.wounds_lost, odds.wounds_lost_count), print("attack-odds", odds.mean_slain);
    WgReplay replay = {.size = sizeof replay};
    int slain = 0;
    RUN(wg_attack_play(&context, &volley, &replay));
    EACH_EVENT(replay, WG_EVENT_DIE) add(event->values[1]);
    EACH_EVENT(replay, WG_EVENT_DAMAGE) slain += event->values[5];
    print("attack-replay", slain);

    volley.situation = "fog";
    REFUSED(wg_attack_solve(&context, &volley, &odds), WG_INVALID, "a condition");
    gun.ap = -257;
    REFUSED(wg_attack_solve(&context, &volley, &odds), WG_INVALID, "ap");
    volley.weapons = NULL;
    REFUSED(wg_attack_play(&context, &volley, &replay), WG_NULL, "WgWeapon");
}

static void army_rules(void) {
    WgBlessing prefer[] = {{sizeof *prefer, 5, 2}, {sizeof *prefer, 4, 1}};
    WgBlessings roll = {sizeof roll, .prefer = prefer, .prefer_count = 2};
    WgBlessingOdds odds = {.size = sizeof odds};
    RUN(wg_blessings_solve(&context, &roll, &odds));
    add_all(odds.active, odds.count), print("blessings", odds.both);
    WgRitual ritual = {sizeof ritual, .warp_charge = 7, .boosted_at = 11, .channel = 1};
    WgRitualOdds test = {.size = sizeof test};
    RUN(wg_ritual_solve(&context, &ritual, &test));
    add(test.boosted), add(test.hurt), print("ritual", test.cast);
    WgSubject units[] = {{sizeof *units, 2, "OFFICER", (double[]){10, 10}}, {sizeof *units, 2, "INFANTRY", (double[]){90, 120}}};
    WgRule aura = {sizeof aura, .mechanism = "aura", .enablers = "OFFICER", .amount = 0.6};
    WgLedger ledger = {sizeof ledger, .units = units, .unit_count = 2, .rules = &aura, .rule_count = 1};
    WgValues values = {.size = sizeof values};
    RUN(wg_ledger_settle(&context, &ledger, &values));
    add_all(values.value, values.count), print("ledger", values.value[0]);

    aura.mechanism = "budget", aura.amount = 1;
    RUN(wg_ledger_settle(&context, &ledger, &values));
    assert(values.support[0] == 30);
    aura.amount = NAN;
    REFUSED(wg_ledger_settle(&context, &ledger, &values), WG_INVALID, "");
}

static void battles(void) {
    WgArmy first = {sizeof first, .random_size = 1000}, second = {sizeof second, .random_size = 2000};
    WgBattle battle = {sizeof battle, .first = &first, .second = &second, .trials = 1000, .seed = 7};
    WgWins wins = {.size = sizeof wins};
    RUN(wg_battle_solve(&context, &battle, &wins));
    add(wins.error), add(wins.mean_phases), add(wins.first_survivors), add(wins.second_survivors), print("battles", wins.first_wins);
    WgReplay replay = {.size = sizeof replay};
    RUN(wg_battle_play(&context, &battle, &replay));
    EACH_EVENT(replay, WG_EVENT_STANDING) add(event->values[0]), add(event->values[1]);
    print("battle-replay", replay.events[replay.count - 1].step);

    battle.terrain = 5;
    REFUSED(wg_battle_solve(&context, &battle, &wins), WG_INVALID, "terrain");
    battle.second = NULL;
    REFUSED(wg_battle_solve(&context, &battle, &wins), WG_NULL, "WgArmy");
}

static void bad_calls(void) {
    WgDistribution odds = {.size = sizeof odds};
    WgCurve curve = {.size = sizeof curve};
    assert(wg_version() == WG_VERSION && wg_status_text(-1) && wg_dice_solve(NULL, "d6", &odds) == WG_NULL);
    REFUSED(wg_dice_solve(&context, NULL, &odds), WG_NULL, "expression");
    REFUSED(wg_dice_solve(&context, "d6", NULL), WG_NULL, "WgDistribution");
    REFUSED(wg_dice_solve(&context, "d6 +", &odds), WG_INVALID, "at character 5");
    REFUSED(wg_dice_solve(&context, "\xff", &odds), WG_INVALID, "UTF-8");
    REFUSED(wg_morale_solve(&context, &(WgMorale){.morale = 10}, &curve), WG_SIZE, "WgMorale");
    REFUSED(wg_morale_solve(&context, (&(WgMorale){sizeof(WgMorale), .morale = 100}), &curve), WG_INVALID, "morale must be from 0 to 99");

    WgRitualOdds cast = {.size = sizeof cast};
    RUN(wg_ritual_solve(&context, (&(WgRitual){sizeof(WgRitual), .warp_charge = 7}), &cast));
    assert(cast.cast > 0.5 && cast.boosted == 0);

    // A program built against a later header works, until it uses something that is new.
    struct { WgSpell known; int64_t added; } spells[] = {{both[0], 0}, {both[1], 0}};
    struct { WgCurve known; int64_t added; } longer = {{.size = sizeof longer}, 99};
    spells[0].known.size = spells[1].known.size = sizeof *spells;
    WgMorale newer = commander;
    newer.spells = &spells[0].known;
    RUN(wg_morale_solve(&context, &newer, &longer.known));
    assert(fabs(longer.known.routed[5] - 0.706) < 0.001 && longer.known.size == sizeof longer && longer.added == 99);
    spells[1].added = 1;
    REFUSED(wg_morale_solve(&context, &newer, &curve), WG_SIZE, "too old");
}

int main(void) {
    dice(), morale(), attack(), army_rules(), battles(), bad_calls();
    free(block);
    return 0;
}
