// Prints the odds of a volley, asking the library how much memory it needs.
#include <stdio.h>
#include <stdlib.h>

#include "wargauge.h"

int main(void) {
    WgWeapon rifles = {sizeof rifles, .count = 10, .attacks = "2", .skill = 3, .strength = "4", .ap = -1,
                       .damage = "1", .abilities = "Rapid Fire 1"};
    WgModel troops = {sizeof troops, .count = 10, .toughness = 3, .save = 5, .wounds = 1};
    WgVolley volley = {sizeof volley, .weapons = &rifles, .weapon_count = 1, .models = &troops, .model_count = 1,
                       .situation = "half-range, cover"};

    WgContext context = {.size = sizeof context};
    WgOdds odds = {.size = sizeof odds};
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
