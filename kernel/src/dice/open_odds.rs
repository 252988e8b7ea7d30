//! Exact odds of Dominions' open-ended dice, tabulated at compile time.

/// Beyond this total or lead, the odds differ from 0 or 1 by less than 1e-16.
const REACH: usize = 128;

/// The odds of each total of `dice` open-ended dice.
pub(super) const fn totals(dice: usize) -> [f64; 2 * REACH] {
    let mut odds = [0.0; 2 * REACH];
    odds[0] = 1.0;
    let mut added = 0;
    while added < dice {
        let before = odds;
        let mut total = 0;
        while total < odds.len() {
            // Faces 1 to 5 end the die. A 6 is worth 5 and leaves the same die still to roll.
            let mut ways = if total >= 5 { odds[total - 5] } else { 0.0 };
            let mut face = 1;
            while face <= 5 && face <= total {
                ways += before[total - face];
                face += 1;
            }
            odds[total] = ways / 6.0;
            total += 1;
        }
        added += 1;
    }
    odds
}

/// By lead, the chance that one DRN exceeds another by more than that lead.
static OVERTAKEN: [f64; REACH] = {
    let drn = totals(2);
    let mut table = [0.0; REACH];
    let mut lead = REACH;
    let mut tail = 0.0;
    while lead > 0 {
        let mut own = 0;
        while own < REACH {
            tail += drn[own] * drn[own + lead];
            own += 1;
        }
        lead -= 1;
        table[lead] = tail;
    }
    table
};

/// By total, the chance that three open-ended dice reach it.
static THREE_DICE_REACH: [f64; REACH] = {
    let odds = totals(3);
    let mut table = [1.0; REACH];
    let mut total = odds.len();
    let mut tail = 0.0;
    while total > 4 {
        total -= 1;
        tail += odds[total];
        if total < REACH {
            table[total] = tail;
        }
    }
    table
};

/// By total, the odds of a DRN.
pub(crate) fn drn_odds() -> &'static [f64] {
    static ODDS: [f64; 2 * REACH] = totals(2);
    &ODDS[..REACH]
}

/// The chance of failing an opposed check, `own + DRN < other + DRN`, where `lead` is `own - other`.
/// A tie succeeds.
pub fn opposed_failure(lead: i32) -> f64 {
    let overtaken = |lead: i32| OVERTAKEN.get(lead as usize).copied().unwrap_or(0.0);
    if lead >= 0 {
        overtaken(lead)
    } else {
        1.0 - overtaken(-1 - lead)
    }
}

/// The chance that three open-ended dice sum to strictly less than `total`.
pub fn three_open_dice_below(total: i32) -> f64 {
    1.0 - THREE_DICE_REACH
        .get(total.max(0) as usize)
        .copied()
        .unwrap_or(0.0)
}
