//! A checked field that owns what the kernel's borrows.

use super::checked::CheckedBattle;
use super::group::Group;
use super::mages::FieldMage;
use super::magic::Magic;
use super::spellbook::Spellbook;
use crate::base::{Outcome, names};
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use crate::report::Side;
use itertools::Itertools;
use wargauge_kernel::morale::full::Path;
use wargauge_kernel::morale::full::field::{Assumptions, Field};

/// Both armies under one set, with their weapons and their scripts.
#[derive(Clone)]
pub(crate) struct CheckedField {
    /// The name of its set.
    pub(crate) label: String,
    /// The player's army and then the enemy's, each with the sources that fall on it. An army's
    /// groups start with those of its spec, in the order of their names.
    pub(crate) sides: [CheckedBattle; 2],
    pub(crate) assumptions: Assumptions,
    /// What is left out or assumed, and could change the answer.
    pub(crate) warnings: Vec<String>,
    /// Those of them that bear on a single blow: what is not simulated of the units.
    pub(crate) unit_warnings: Vec<String>,
    pub(super) magic: Magic,
    pub(super) is_player_defending: bool,
    /// Whether nobody moves or strikes, and only the player's mages act.
    pub(super) is_standing: bool,
}

impl CheckedField {
    /// The squads and commanders of both armies, in the order of the kernel's indices.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.sides.iter().flat_map(|army| &army.groups)
    }

    /// The commanders of both armies who have magic: the player's, the set's and the enemy's.
    pub(crate) fn mages(&self) -> &[FieldMage] {
        &self.magic.mages
    }

    /// The same with a change to how one of its [mages](Self::mages) casts. It is an error if he
    /// cannot cast his script then. Of its warnings, only those on who chooses for himself follow the change.
    pub(crate) fn recast(
        &self,
        book: &Spellbook,
        mage: usize,
        change: impl FnOnce(&mut Commander),
    ) -> Outcome<Self> {
        let mut field = self.clone();
        field.magic.recast(book, mage, change)?;
        field.mark_those_who_hold();
        let outdated = self.about_choosers(book);
        field.warnings.retain(|words| !outdated.contains(words));
        field.warnings.extend(field.about_choosers(book));
        Ok(field)
    }

    /// What is assumed of each side's mages who choose their own spells.
    pub(super) fn about_choosers(&self, book: &Spellbook) -> Vec<String> {
        let sides = ["Your", "Enemy"].into_iter().zip(Side::BOTH);
        let sentences = sides.filter_map(|(owner, side)| {
            let casting = self.magic.casting().filter(|mage| mage.side == side);
            of_choosers(owner, casting.map(|mage| &mage.commander), book)
        });
        sentences.collect()
    }

    pub(super) fn mark_those_who_hold(&mut self) {
        let groups = self.sides.iter_mut().flat_map(|army| &mut army.groups);
        for (index, group) in groups.enumerate() {
            let mut mages = self.magic.mages.iter();
            group.holds = mages.any(|mage| mage.commander.holds && mage.groups.contains(&index));
        }
    }

    /// The spells that one of its [mages](Self::mages) could reach with every boost. He may lack their gems.
    pub(crate) fn within_reach<'b>(&self, book: &'b Spellbook, mage: usize) -> Vec<&'b SpellCard> {
        self.magic.within_reach(book, mage)
    }

    /// The name of the weapon at an index of the armoury.
    pub(crate) fn weapon_name(&self, index: u16) -> &str {
        self.magic.armoury.weapon_name(index)
    }

    /// The name of the mount, the shape or the summons at an index of the armoury.
    pub(crate) fn shape_name(&self, index: u16) -> &str {
        self.magic.armoury.shape_name(index)
    }

    /// The name of the spell that the kernel means by a step of the commander at an index of the field.
    pub(crate) fn spell_name(&self, group: usize, step: usize) -> &str {
        let spell = self.magic.spell(group, step);
        spell.map_or("a spell", |spell| &spell.name)
    }

    /// Lends the field out in the kernel's form.
    pub(crate) fn with_kernel<T>(&self, task: impl FnOnce(&Field<'_>) -> Outcome<T>) -> Outcome<T> {
        let [own, enemy] = &self.sides;
        own.with_kernel(|own| {
            enemy.with_kernel(|enemy| {
                self.magic.armoury.lend(|armoury| {
                    self.magic.lend(|casters| {
                        let field = if self.is_standing {
                            Field::standing([*own, *enemy], armoury)?
                        } else {
                            Field::new([*own, *enemy], armoury)?
                        };
                        let field = field
                            .with_casters(casters)?
                            .with_assumptions(self.assumptions)
                            .with_first_defending(self.is_player_defending);
                        task(&field)
                    })
                })
            })
        })
    }
}

impl CheckedBattle {
    /// The field on which it stands, if it is played on one.
    pub(crate) fn field(&self) -> Outcome<Option<CheckedField>> {
        let Some(magic) = &self.magic else {
            return Ok(None);
        };
        let mut magic = Magic::clone(magic);
        let mut enemy = self.clone();
        enemy.magic = None;
        enemy.sources.retain(|checked| !checked.is_of_a_mage);
        let own = match enemy.casters.take() {
            Some(own) => *own,
            None => enemy.onlooker()?,
        };
        let mut sides = [own, enemy];
        for side in &mut sides {
            side.arm(&mut magic.armoury, |group, _| group.name.clone())?;
        }
        Ok(Some(CheckedField {
            label: self.label.clone(),
            sides,
            assumptions: Assumptions::USUAL,
            warnings: Vec::new(),
            unit_warnings: Vec::new(),
            magic,
            is_player_defending: false,
            is_standing: true,
        }))
    }
}

/// What is assumed of those among an army's mages who choose their own spells.
fn of_choosers<'a>(
    owner: &str,
    mages: impl Iterator<Item = &'a Commander>,
    book: &Spellbook,
) -> Option<String> {
    let is_more_than_a_priest = |mage: &Commander| {
        let mut paths = Path::ALL.iter();
        paths.any(|&path| path != Path::Holy && mage.levels().of(path) > 0)
    };
    let is_assumed = |mage: &Commander| !book.has_tables || mage.research.is_none();
    let mages =
        mages.filter(|mage| mage.chooses() && is_more_than_a_priest(mage) && is_assumed(mage));
    let mages = mages.map(Commander::title).unique().collect_vec();
    let (have, choose) = match mages.len() {
        0 => return None,
        1 => ("has", "chooses"),
        _ => ("have", "choose"),
    };
    let among = if book.has_tables {
        "as if everything were researched"
    } else {
        "among the built-in spells and the scenario's own"
    };
    Some(format!(
        "{owner} {} {have} no script, and so {choose} {among}.",
        names::listed(&mages)
    ))
}
