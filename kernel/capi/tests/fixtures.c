// Prints the lines of firmware/src/fixtures through the C interface, and checks that bad input is refused.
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

// A result lies in the context's memory, so a state is copied before it is passed back.
static const uint32_t *saved(const uint32_t *state, uint32_t count) {
    static uint32_t words[256];
    assert(count <= 256);
    return memcpy(words, state, count * sizeof *words);
}

static void dominions(void) {
    WgTroops captain = {sizeof captain, .morale = 16}, spearmen = {sizeof spearmen, .count = 12, .morale = 11, .protection = 8};
    WgLeader leader = {sizeof leader, .leadership = 100};
    WgSquad squads[] = {{sizeof *squads, &captain, 1, .leader = &leader}, {sizeof *squads, &spearmen, 1, .led_by = 1}};
    WgDamage fire = {sizeof fire, .amount = 12, .armour = "piercing", .element = "fire"};
    WgSource fireball = {sizeof fireball, "blast", .damage = &fire}, sources[] = {{sizeof *sources, "wailing-winds"}, fireball};
    sources[1].target = 2;
    WgHost army = {sizeof army, squads, 2, sources, 2};
    WgDominions war = {sizeof war, .army = &army, .rounds = 2, .trials = 200, .seed = 7};
    WgFates fates = {.size = sizeof fates};
    RUN(wg_dominions_solve(&context, &war, &fates));
    add_all(fates.dead, fates.count), print("armies-odds", fates.routed[4]);

    WgSquadInput inputs[] = {{sizeof *inputs, "death", 1}, {sizeof *inputs, "morale", 1, .amount = 3}, {sizeof *inputs, "cast", 1, .source = &fireball}};
    WgRounds step = {sizeof step, inputs, 3, .rounds = 1};
    WgHostState host = {.size = sizeof host};
    RUN(wg_dominions_step(&context, &war, &step, &host));
    for (uint32_t unit = 0; unit < host.unit_count; unit++) add(host.hit_points[unit]);
    war.state = saved(host.state, host.state_count), war.state_count = host.state_count, war.rounds = 1;
    RUN(wg_dominions_solve(&context, &war, &fates));
    print("armies-steps", fates.dead[1]);

    WgHit hit = {sizeof hit, .source = &fireball, .unit = &spearmen};
    WgHitOdds odds = {.size = sizeof odds};
    RUN(wg_hit_solve(&context, &hit, &odds));
    add(odds.harm), add(odds.mean_damage), print("armies-hit", odds.kill);
    WgCost cost = {sizeof cost, "fire 2", .fatigue = 20};
    WgMage mage = {sizeof mage, "fire 3", .encumbrance = 4, .spells = &cost, .spell_count = 1};
    WgCasts casts = {.size = sizeof casts};
    RUN(wg_mage_cast(&context, &mage, &casts));
    for (int round = 0; round < 20; round++) add(casts.casts[round]);
    print("armies-mage", casts.fatigues[0]);

    mage.paths = "fire 1";
    REFUSED(wg_mage_cast(&context, &mage, &casts), WG_INVALID, "higher paths");
    war.state = NULL;
    REFUSED(wg_dominions_solve(&context, &war, &fates), WG_NULL, "the state");
    spearmen.traits = "brave";
    REFUSED(wg_hit_solve(&context, &hit, &odds), WG_INVALID, "a trait");
}

static void phases(void) {
    WgRegiment few = {sizeof few, 0, 1000}, many = {sizeof many, 0, 1600};
    WgArmy first = {sizeof first, 1, &few}, second = {sizeof second, 1, &many};
    WgBattle battle = {sizeof battle, .first = &first, .second = &second, .no_events = 1, .trials = 500, .seed = 7};
    WgSideInput more = {sizeof more, "reinforcements", .amount = 700};
    WgTable table = {sizeof table, (uint32_t[]){3, 3}, 2};
    WgPhases step = {sizeof step, &more, 1, .phases = 1, .table = &table};
    WgBattleState fight = {.size = sizeof fight};
    RUN(wg_battle_step(&context, &battle, &step, &fight));
    add(fight.first[0]), add(fight.second[0]);
    battle.state = saved(fight.state, fight.state_count), battle.state_count = fight.state_count;
    WgWins wins = {.size = sizeof wins};
    RUN(wg_battle_solve(&context, &battle, &wins));
    print("armies-phases", wins.first_survivors);

    table.face_count = 1;
    REFUSED(wg_battle_step(&context, &battle, &step, &fight), WG_INVALID, "dice");
}

static void digest_field_odds(const WgFieldOdds *odds) {
    add(odds->first->wins), add(odds->rounds_error);
    for (int army = 0; army < 2; army++) {
        const WgHostOdds *host = army ? odds->second : odds->first;
        for (const WgToll *squad = host->squads; squad < host->squads + host->squad_count; squad++) {
            add(squad->dead), add(squad->fled), add(squad->gold_dead), add(squad->kills);
        }
    }
    print("field-odds", odds->rounds);
}

// Gives a bit for each sort of event that it saw.
static unsigned digest_rolls(const WgFilm *film) {
    unsigned sorts = 0;
    for (const WgEvent *event = film->events; event < film->events + film->event_count; event++) {
        const int32_t *values = event->values;
        int sort, first;
        switch (event->kind) {
        case WG_EVENT_SWING: sort = values[0] >= WG_MOUNT, first = 3; break;
        case WG_EVENT_SHOT: sort = 2, first = 4; break;
        case WG_EVENT_CAST: sort = 3, first = 4; break;
        case WG_EVENT_TRAMPLE: sort = 4, first = 1; break;
        case WG_EVENT_POISON: sort = 5, first = 3; break;
        case WG_EVENT_HIT: sort = values[2] == 1 ? 6 : values[2] == 5 ? 8 : 7, first = 3; break;
        case WG_EVENT_GRANTED: sort = 9, first = 0; break;
        case WG_EVENT_SUMMONED: sort = 10, first = 0; break;
        default: continue;
        }
        sorts |= 1u << sort;
        add(values[first]), add(values[first + 1]);
    }
    return sorts;
}

static void digest_frames(const WgFilm *film) {
    int has_flight = 0;
    for (const WgFrame *frame = film->frames; frame < film->frames + film->frame_count; frame++) {
        for (const WgFigure *figure = frame->figures; figure < frame->figures + frame->figure_count; figure++) {
            has_flight |= figure->airborne;
            add(figure->column), add(figure->row), add(figure->hit_points), add(figure->mount_hit_points), add(figure->fatigue), add(figure->status);
        }
    }
    print("field-frames", has_flight);
}

#define MUNDANE(damage_amount, edge) {sizeof(WgSource), "blow", .damage = &(WgDamage){sizeof(WgDamage), damage_amount, .edges = edge, .mundane = 1}}

static void field(void) {
    WgDamage venom = {sizeof venom, 10, "negating", "poison"}, fire = {sizeof fire, 12, "piercing", "fire"};
    WgSource thrust = MUNDANE(3, "pierce"), arrow = MUNDANE(8, "pierce"), point = MUNDANE(6, "pierce"), kick = MUNDANE(0, "blunt");
    WgSource barb[] = {MUNDANE(4, "pierce"), {sizeof *barb, "blow", .damage = &venom, .options = "after-wound"}};
    WgSource blast = {sizeof blast, "blast", .damage = &fire};
    WgArmament spear = {sizeof spear, &thrust, 1, .length = 3}, sting = {sizeof sting, barb, 2};
    WgArmament bow_and_spear[] = {{sizeof spear, &arrow, 1, .range = 35, .ammo = 12, .strength = "third"}, spear};
    WgArmament lance = {sizeof lance, &point, 1, .length = 4, .attack = 1, .qualities = "charge"}, hoof = {sizeof hoof, &kick, 1, .qualities = "intrinsic"};

    WgTroops horse = {sizeof horse, 1, 8, 5, 20, .stats = "speed 24", .weapons = &hoof, .weapon_count = 1};
    WgTroops wizard = {sizeof wizard, 1, 14}, archers = {sizeof archers, 9, 12, .weapons = bow_and_spear, .weapon_count = 2};
    WgTroops lancers = {sizeof lancers, 8, 15, .protection = 15, .head_protection = 18, .parry = 4, .stats = "shield-protection 12, gold 50",
                        .weapons = &lance, .weapon_count = 1, .mount = &horse};
    WgTroops spearmen = {sizeof spearmen, 12, 12, .protection = 8, .weapons = &spear, .weapon_count = 1, .blessing = "attack-skill, flaming-weapons"};
    WgTroops fliers = {sizeof fliers, 4, 13, .traits = "flying", .weapons = &sting, .weapon_count = 1};
    WgTroops beast = {sizeof beast, 1, 18, 9, 70, .natural_protection = 10, .traits = "trampling", .resistances = "fire 15", .stats = "heat-aura 6, fear 5, speed 18"};
    WgTroops wolf = {sizeof wolf, 1, 12, .weapons = &sting, .weapon_count = 1};
    WgFieldEffect grant = {sizeof grant, "grant", .buffs = "luck, strength"}, summon = {sizeof summon, "summon", .shape = 1};
    WgFieldEffect shimmer = {sizeof shimmer, "cloud", 5, .cloud = "shimmer"};
    WgSource luck = {sizeof luck, "boon", .squares = -1, .options = "sparing-enemies", .field_effects = &grant, .field_effect_count = 1};
    WgSource wolves = {sizeof wolves, "boon", .effects = 2, .field_effects = &summon, .field_effect_count = 1};
    WgSource cloud = {sizeof cloud, "curse", .squares = 9, .field_effects = &shimmer, .field_effect_count = 1};
    WgCost script[] = {{sizeof *script, "fire 2", 20, .parts = &luck, .part_count = 1},
                       {sizeof *script, "fire 2", 20, .parts = &wolves, .part_count = 1, .range = WG_ZERO},
                       {sizeof *script, "fire 2", 20, .parts = &cloud, .part_count = 1},
                       {sizeof *script, "fire 2", 20, .parts = &blast, .part_count = 1, .range = 35}};
    WgMage mage = {sizeof mage, "fire 3", .spells = script, .spell_count = 4};
    WgLeader leader = {sizeof leader, .leadership = 100};
    WgSquad ours[] = {{sizeof *ours, &wizard, 1, &leader, .order = "cast", .mage = &mage},
                      {sizeof *ours, &archers, 1, .led_by = 1, .formation = "line"},
                      {sizeof *ours, &lancers, 1, .led_by = 1, .hold = 1, .column = 25, .row = 16}};
    WgSquad theirs[] = {{sizeof *theirs, &spearmen, 1}, {sizeof *theirs, &fliers, 1, .hold = 2, .order = "attack", .target = "archers"}, {sizeof *theirs, &beast, 1}};
    WgHost first = {sizeof first, ours, 3}, second = {sizeof second, theirs, 3};
    WgField battle = {sizeof battle, &first, &second, .trials = 40, .seed = 7, .shapes = &wolf, .shape_count = 1, .most_summons = 2};

    WgFieldOdds odds = {.size = sizeof odds};
    RUN(wg_field_solve(&context, &battle, &odds));
    digest_field_odds(&odds);
    WgFilm film = {.size = sizeof film};
    unsigned sorts = 0;
    for (WgWatch whole = {sizeof whole}; whole.trial < 8; whole.trial++) {
        RUN(wg_field_play(&context, &battle, &whole, &film));
        sorts |= digest_rolls(&film);
    }
    print("field-rolls", __builtin_popcount(sorts));
    WgWatch watch = {sizeof watch, .frame_ticks = 2500};
    RUN(wg_field_play(&context, &battle, &watch, &film));
    digest_frames(&film);

    spearmen.blessing = NULL;
    WgBlow blow = {sizeof blow, &spearmen, 0, &lancers};
    WgBlowOdds swing = {.size = sizeof swing};
    RUN(wg_blow_solve(&context, &blow, &swing));
    add(swing.mount_chance);
    for (const WgVictim *victim = swing.victims; victim < swing.victims + swing.victim_count; victim++) {
        add(victim->clean), add(victim->shield), add(victim->kill), add(victim->mean_damage);
    }
    print("field-blow", swing.repelled);

    REFUSED(wg_field_solve(&context, NULL, &odds), WG_NULL, "WgField");
    REFUSED(wg_field_solve(&context, &battle, NULL), WG_NULL, "WgFieldOdds");
    REFUSED(wg_field_play(&context, &battle, NULL, &film), WG_NULL, "WgWatch");
    REFUSED(wg_blow_solve(&context, (&(WgBlow){sizeof blow, &spearmen}), &swing), WG_NULL, "WgTroops");
    summon.shape = 2;
    REFUSED(wg_field_solve(&context, &battle, &odds), WG_INVALID, "shape");
    wolves.field_effects = NULL;
    REFUSED(wg_field_solve(&context, &battle, &odds), WG_NULL, "WgFieldEffect");
    script[0].parts = NULL;
    REFUSED(wg_field_solve(&context, &battle, &odds), WG_NULL, "WgSource");
    hoof.size -= 4;
    REFUSED(wg_blow_solve(&context, &blow, &swing), WG_SIZE, "WgArmament");
    horse.weapons = NULL;
    REFUSED(wg_field_play(&context, &battle, &watch, &film), WG_NULL, "WgArmament");
    horse.weapon_count = 0, horse.next_shape = &lancers;
    REFUSED(wg_field_solve(&context, &battle, &odds), WG_INVALID, "shapes");
    battle.second = NULL;
    REFUSED(wg_field_solve(&context, &battle, &odds), WG_NULL, "WgHost");
}

static WgWeapon gun(const char *attacks, const char *strength, const char *damage) {
    return (WgWeapon){sizeof(WgWeapon), .attacks = attacks, .skill = 3, .strength = strength, .ap = -2, .damage = damage};
}

static void leaders(void) {
    WgWeapon rifles = gun("2", "4", "1");
    rifles.count = 6;
    WgModel troops = {sizeof troops, 6, 4, 3, 2}, captain = {sizeof captain, 1, 4, 3, 5}, foes = {sizeof foes, 20, 4, 0, 1};
    WgMember members[] = {{sizeof *members, &troops, 1, &rifles, 1}, {sizeof *members, &captain, 1}}, enemy = {sizeof enemy, &foes, 1};
    WgEffect better = {sizeof better, 1, "hit"};
    WgClause clause = {sizeof clause, "attack", &better, .leading = 1};
    WgUnitRule rule = {sizeof rule, "Spur on", &clause, 1, .owner = 1};
    WgParty attacker = {sizeof attacker, members, 2, &rule, 1}, target = {sizeof target, &enemy, 1};
    WgEngagement engagement = {sizeof engagement, .attacker = &attacker, .target = &target};
    WgOdds odds = {.size = sizeof odds};
    RUN(wg_engagement_solve(&context, &engagement, &odds));
    add_all(odds.slain, odds.slain_count), print("turns-leader", odds.mean_slain);

    double spurred = odds.mean_slain;
    clause.needs = "below-starting-strength";
    RUN(wg_engagement_solve(&context, &engagement, &odds));
    assert(odds.mean_slain < spurred);
    attacker.models_lost = 1;
    RUN(wg_engagement_solve(&context, &engagement, &odds));
    assert(odds.mean_slain == spurred);
    clause.needs = "lunch";
    REFUSED(wg_engagement_solve(&context, &engagement, &odds), WG_INVALID, "needs");
    clause.needs = NULL;

    rifles.count = WG_ZERO;
    RUN(wg_engagement_solve(&context, &engagement, &odds));
    assert(odds.mean_slain == 0);
    rule.owner = 2;
    REFUSED(wg_engagement_solve(&context, &engagement, &odds), WG_INVALID, "owner");
}

static void turns(void) {
    WgWeapon guns[] = {gun("8", "4", "1"), gun("3", "12", "6")};
    WgModel enemies[] = {{sizeof *enemies, 1, 8, 3, 6, .wounds_lost = 2}, {sizeof *enemies, 4, 3, 5, 1}};
    WgVolley volleys[4];
    WgStrike strikes[4];
    for (int place = 0; place < 4; place++) {
        volleys[place] = (WgVolley){sizeof *volleys, 0, guns + place % 2, 1, enemies + place / 2, 1};
        strikes[place] = (WgStrike){sizeof *strikes, place % 2, place / 2, volleys + place};
    }
    WgTarget targets[] = {{sizeof *targets, 10}, {sizeof *targets, 10}};
    WgTurn turn = {sizeof turn, strikes, 4, targets, 2};
    WgPlan plan = {.size = sizeof plan};
    RUN(wg_turn_solve(&context, &turn, &plan));
    for (uint32_t step = 0; step < plan.count; step++) add(plan.steps[step]);
    print("turns-plan", plan.worth);
    WgCommit commit = {sizeof commit, .chance = 0.6, .prices = (uint32_t[]){100, 150}, .price_count = 2, .sets = 1};
    WgCommitments sets = {.size = sizeof sets};
    RUN(wg_turn_commit(&context, &turn, &commit, &sets));
    add_all(sets.wipes, sets.count), print("turns-commit", sets.points[0]);

    strikes[0].volley = NULL;
    REFUSED(wg_turn_solve(&context, &turn, &plan), WG_INVALID, "a strike");
}

static void books(void) {
    const double kills[2][3] = {{10, 90, 50}, {10, 120, 60}};
    WgLines lines[3][2];
    WgEntry units[3];
    for (int unit = 0; unit < 3; unit++) units[unit] = (WgEntry){sizeof *units, .keywords = unit ? "INFANTRY" : "OFFICER", .appraisals = lines[unit]};
    WgFilter officers = {sizeof officers, "OFFICER"};
    WgChoice choice = {sizeof choice, .boons = 1};
    WgUses uses = {sizeof uses, 1, &officers};
    WgArmyRule orders = {sizeof orders, "budget", &choice, 1, &uses, 1, .dial = "orders"};
    WgBoon boon = {.size = sizeof boon};
    WgBooks books = {sizeof books, units, 3, &boon, 1, &orders, 1, "as-played"};
    WgSettled settled = {.size = sizeof settled};
    do {
        RUN(wg_books_settle(&context, &books, &settled));
        for (uint32_t place = 0; place < settled.wanted_count; place++) {
            uint64_t unit = settled.wanted_units[place], boons = settled.wanted_boons[place];
            lines[unit][units[unit].appraisal_count++] = (WgLines){sizeof(WgLines), boons, .ranged = kills[boons][unit]};
        }
    } while (settled.wanted_count > 0);
    add_all(settled.values, settled.value_count), print("turns-books", settled.values[0]);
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

    // A struct of another header is refused, as an input, in an array and as a result.
    WgSpell spells[] = {both[0], both[1]};
    WgMorale other = commander;
    other.spells = spells;
    RUN(wg_morale_solve(&context, &other, &curve));
    REFUSED(wg_morale_solve(&context, &other, &(WgCurve){.size = sizeof curve + 8}), WG_SIZE, "WgCurve");
    spells[1].size -= 4;
    REFUSED(wg_morale_solve(&context, &other, &curve), WG_SIZE, "WgSpell");
    other.size += 8;
    REFUSED(wg_morale_solve(&context, &other, &curve), WG_SIZE, "WgMorale");
}

int main(void) {
    dice(), morale(), attack(), army_rules(), battles(), dominions(), phases(), field(), leaders(), turns(), books(), bad_calls();
    free(block);
    return 0;
}
