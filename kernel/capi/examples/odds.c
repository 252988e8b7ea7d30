// Prints the odds of a volley, asking the library how much memory it needs. It is both C and C++.
#include <stdio.h>
#include <stdlib.h>

#include "wargauge.h"

int main(void) {
    WgWeapon rifles = {sizeof rifles};
    rifles.count = 10;
    rifles.attacks = "2";
    rifles.skill = 3;
    rifles.strength = "4";
    rifles.ap = -1;
    rifles.damage = "1";
    rifles.abilities = "Rapid Fire 1";

    WgModel troops = {sizeof troops};
    troops.count = 10;
    troops.toughness = 3;
    troops.save = 5;
    troops.wounds = 1;

    WgVolley volley = {sizeof volley};
    volley.weapons = &rifles;
    volley.weapon_count = 1;
    volley.models = &troops;
    volley.model_count = 1;
    volley.situation = "half-range, cover";

    WgContext context = {sizeof context};
    WgOdds odds = {sizeof odds};
    WgStatus status;
    while ((status = wg_attack_solve(&context, &volley, &odds)) == WG_MEMORY) {
        free(context.memory);
        context.memory_size = context.memory_needed;
        context.memory = malloc(context.memory_size);
        if (!context.memory) return 1;
    }
    if (status == WG_OK) {
        printf("%.2f slain on average, and all ten %.1f%% of the time\n", odds.mean_slain, 100 * odds.wipe);
    } else {
        fprintf(stderr, "%s\n", context.message);
    }
    free(context.memory);
    return status;
}
