/* Plain pulse-by-pulse squad simulation of the classic rules in docs/spells.md: the speed baseline. Build: gcc -O3 -march=native squad.c -lm
   usage: squad dom5|dom6 MORALE RAIN WINDS SIZE PER_SQUARE TRIALS
   Prints, for rounds 0..100, the mean routed share and its standard error. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t seed = 1;
static uint32_t below(uint32_t n) {
    seed += 0xa0761d6478bd642fULL;
    __uint128_t m = (__uint128_t)seed * (seed ^ 0xe7037ed1a0b428dbULL);
    return ((__uint128_t)((uint64_t)(m >> 64) ^ (uint64_t)m) * n) >> 64;
}
static int die(void) { int r = below(6) + 1; return r == 6 ? 5 + die() : r; }
static int fails(int own, int against) { return own + die() + die() < against + die() + die(); }

int main(int argc, char **argv) {
    int dom5 = !strcmp(argv[1], "dom5"), morale = atoi(argv[2]), rain = atoi(argv[3]);
    int winds = atoi(argv[4]), n = atoi(argv[5]), per = atoi(argv[6]), trials = atoi(argv[7]);
    double sum[101] = {0}, squares[101] = {0};
    for (int t = 0; t < trials; t++) {
        int malus[n], hits[n], checked[n], fled[n];
        int left = n, total = 0, most = 0, squad_checked = 0, previous = 0;
        for (int u = 0; u < n; u++) malus[u] = hits[u] = checked[u] = 0, fled[u] = 101;
        for (int tick = 320, now; left && (now = tick / 7500) <= 100; tick += 320) {
            for (int first = 0; first < n && left; first += per) {
                int end = first + per < n ? first + per : n;
                if (rain && !dom5 && below(100) < 3)
                    for (int u = first; u < end; u++) malus[u] += malus[u] < 5;
                if (!winds || below(100) >= (dom5 ? 5 : 3)) continue;
                for (int u = first; u < end && left; u++) {
                    if (!dom5 && die() + die() + die() < morale - malus[u]) continue;
                    malus[u] += malus[u] < 5;
                    if (!dom5 && !checked[u] && fled[u] > 100 && fails(morale - malus[u], 6)) fled[u] = now, left--;
                    checked[u] = 1;
                    total++;
                    if (++hits[u] > most) most = hits[u];
                    if (total + most < 10) continue;
                    if (!squad_checked && fled[u] > 100) {
                        int all = n / 2;
                        for (int v = 0; v < n; v++) all += morale - malus[v];
                        if (fails((int)floor((double)all / n) + 9 - (dom5 && rain ? 4 : 0), 14)) {
                            for (int v = 0; v < n; v++) if (fled[v] > 100) fled[v] = now;
                            left = 0;
                        }
                    }
                    squad_checked = 1;
                }
            }
            if (now > previous) {
                for (int u = 0; u < n; u++) {
                    malus[u] = dom5 ? malus[u] / 2 : malus[u] - (malus[u] && below(2));
                    hits[u] = checked[u] = 0;
                }
                total = most = squad_checked = 0, previous = now;
            }
        }
        int by_round[102] = {0}, gone = 0;
        for (int u = 0; u < n; u++) by_round[fled[u]]++;
        for (int r = 0; r <= 100; r++) {
            double share = (double)(gone += by_round[r]) / n;
            sum[r] += share, squares[r] += share * share;
        }
    }
    for (int r = 0; r <= 100; r++) {
        double mean = sum[r] / trials;
        printf("%.7f %.7f\n", mean, sqrt(fmax(squares[r] / trials - mean * mean, 0) / trials));
    }
}
