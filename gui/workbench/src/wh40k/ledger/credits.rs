use super::army::LedgerArmy;
use super::scenario::LedgerScenario;
use super::values::UnitValue;
use super::whole::WholeUnit;
use serde_json::json;
use wargauge_kernel::army_rules::{Dials, Lines};
pub(super) struct Credits<'a> {
    pub(super) army: &'a LedgerArmy,
    pub(super) whole: &'a [WholeUnit],
    pub(super) scenario: &'a LedgerScenario,
    pub(super) dials: Dials,
}
impl Credits<'_> {
    pub(super) fn add_to(&self, units: &mut [UnitValue]) {
        let l = |l: &Lines| json!([l.ranged, l.melee, l.soak, l.score, l.spawn, l.support]);
        for (i, u) in units.iter().enumerate() {
            let w = &self.whole[i];
            eprintln!(
                "DUMP {}",
                json!({"army":self.army.name,"name":self.army.members[i].label,"apart":self.army.members[i].apart,"points":u.points,"lines":l(&u.lines),"sheet":l(&u.datasheet),"own":l(&w.sensible.lines),"card":w.sensible.card(),"words":super::whole::loadouts::in_words(w.sensible.card()),
   "parts":u.parts.iter().map(|p| json!([p.name,p.dial,l(&p.lines)])).collect::<Vec<_>>(),"counted":u.also_counted,
   "pairs":w.pairings.iter().map(|p| json!({"b":p.bodyguard,"points":p.points,"lines":l(&p.lines),"gain":l(&p.gain),"abilities":p.abilities})).collect::<Vec<_>>(),
   "gifts":w.gifts.iter().map(|g| json!({"name":g.name,"one":g.is_for_one,"gains":g.gains.iter().map(l).collect::<Vec<_>>()})).collect::<Vec<_>>(),
   "ride":w.ride.as_ref().map(|r| json!([r.cargo,r.kill]))})
            );
        }
    }
}
