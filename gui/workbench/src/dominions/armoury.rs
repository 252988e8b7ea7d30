//! The weapons, mounts and shapes of a battle's units, as the kernel takes them.

use super::troop::{Troop, WeaponSpec};
use crate::base::limits::each;
use crate::base::{Outcome, Problem};
use std::collections::HashMap;
use wargauge_kernel::morale::full::field::{Armoury, Range, Weapon};
use wargauge_kernel::morale::full::{Blessing, Rules, Source, Trait, Unit};

/// The most different weapons of one battle.
const MOST_WEAPONS: usize = 10_000;

/// Owns all that units name by index. Like weapons are kept once.
#[derive(Clone, Debug)]
pub struct ArmouryBuilder {
    rules: Rules,
    weapons: Vec<(WeaponSpec, Vec<Source>)>,
    /// The indices of the weapons of each name.
    namesakes: HashMap<String, Vec<u16>>,
    shapes: Vec<Unit>,
    shape_names: Vec<String>,
    /// The units that spells bring, each with its shape.
    brought: Vec<(Troop, u16)>,
}

impl ArmouryBuilder {
    /// An empty one.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            weapons: Vec::new(),
            namesakes: HashMap::new(),
            shapes: Vec::new(),
            shape_names: Vec::new(),
            brought: Vec::new(),
        }
    }

    /// Takes in a whole unit's weapons, mount and shapes, and gives the unit that names them.
    ///
    /// If it is marked as blessed, it gets the blessing in every shape, and so does its mount if that is sacred.
    /// If it is only sacred, each of those gets a blessed shape, which it takes once a priest blesses it.
    pub fn add(&mut self, troop: &Troop, blessing: &[Blessing]) -> Outcome<Unit> {
        let twin = self.blessed_twin(troop, blessing)?;
        let blessing = troop.traits.contains(&Trait::Blessed).then_some(blessing);
        let mut unit = self.armed(troop, blessing)?;
        if let Some(mount) = &troop.mount {
            let mut mount = Troop::clone(mount);
            mount.size = troop.size_of_mount(self.rules.game());
            let mut ridden = self
                .armed(
                    &mount,
                    blessing.filter(|_| mount.traits.contains(&Trait::Sacred)),
                )
                .map_err(|problem| problem.inside("mount"))?;
            if let Some(blessed) = twin.and_then(|twin| twin.mount()) {
                ridden = ridden.with_blessed_shape(blessed);
            }
            unit = unit.mounted(&ridden, self.next_index()?);
            self.push_shape(ridden, &mount.name);
        }
        let shapes = each("shapes", &troop.shapes, |shape| {
            let experience = troop.experience;
            self.armed(
                &Troop {
                    experience,
                    ..shape.clone()
                },
                blessing,
            )
        })?;
        if !shapes.is_empty() {
            unit = unit.with_next_shape(self.next_index()?);
        }
        let mut later = shapes.into_iter().zip(&troop.shapes).peekable();
        let mut blessed_shapes = twin
            .and_then(|twin| twin.next_shape())
            .into_iter()
            .flat_map(|first| first..);
        while let Some((mut shape, named)) = later.next() {
            if let Some(blessed) = blessed_shapes.next() {
                shape = shape.with_blessed_shape(blessed);
            }
            if later.peek().is_some() {
                shape = shape.with_next_shape(self.next_index()? + 1);
            }
            self.push_shape(shape, &named.name);
        }
        if let Some(twin) = twin {
            unit = unit.with_blessed_shape(self.next_index()?);
            self.push_shape(twin, &troop.name);
        }
        Ok(unit)
    }

    /// Takes in a sacred unit as it is once it has been blessed, if that is a change.
    fn blessed_twin(&mut self, troop: &Troop, blessing: &[Blessing]) -> Outcome<Option<Unit>> {
        let is = |asked: Trait| troop.traits.contains(&asked);
        if blessing.is_empty() || !is(Trait::Sacred) || is(Trait::Blessed) {
            return Ok(None);
        }
        let mut twin = troop.clone();
        twin.traits.push(Trait::Blessed);
        self.add(&twin, blessing).map(Some)
    }

    fn armed(&mut self, troop: &Troop, blessing: Option<&[Blessing]>) -> Outcome<Unit> {
        let unit = troop.on_foot(self.rules.game());
        let unit = blessing.map_or(unit, |blessing| unit.blessed_with(blessing));
        let weapons = troop.wielded();
        let indices = each("weapons", &weapons, |weapon| {
            let (weapon, parts) = blessed(weapon, blessing.unwrap_or_default(), &unit, self.rules)?;
            self.index_of(weapon, parts)
        })?;
        Ok(unit.with_weapons(&indices))
    }

    fn index_of(&mut self, weapon: WeaponSpec, parts: Vec<Source>) -> Outcome<u16> {
        let namesakes = self.namesakes.entry(weapon.name.clone()).or_default();
        let is_it = |&&index: &&u16| {
            let (known, known_parts) = &self.weapons[usize::from(index)];
            *known == weapon && *known_parts == parts
        };
        if let Some(&index) = namesakes.iter().find(is_it) {
            return Ok(index);
        }
        if self.weapons.len() == MOST_WEAPONS {
            return Err(Problem::new(format!(
                "is past the limit of {MOST_WEAPONS} different weapons in a battle"
            )));
        }
        let index = self.weapons.len() as u16;
        self.weapons.push((weapon, parts));
        namesakes.push(index);
        Ok(index)
    }

    /// The index that the next shape will have.
    fn next_index(&self) -> Outcome<u16> {
        match self.shapes.len() {
            count if count < Armoury::MAX_SHAPES => Ok(count as u16),
            _ => Err(Problem::new(format!(
                "is past the limit of {} mounts and shapes in a battle",
                Armoury::MAX_SHAPES
            ))),
        }
    }

    fn push_shape(&mut self, shape: Unit, name: &str) {
        self.shapes.push(shape);
        self.shape_names.push(name.to_owned());
    }

    /// Takes in a whole unit that a spell brings, once, and gives the index of its shape.
    pub(super) fn add_shape(&mut self, troop: &Troop) -> Outcome<u16> {
        if let Some(&(_, index)) = self.brought.iter().find(|(known, _)| known == troop) {
            return Ok(index);
        }
        troop.check(1)?;
        // A shape must come before those that it turns into, so its place is taken first.
        let index = self.next_index()?;
        self.push_shape(troop.on_foot(self.rules.game()), &troop.name);
        self.shapes[usize::from(index)] = self.add(troop, &[])?;
        self.brought.push((troop.clone(), index));
        Ok(index)
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    /// The weapon with this index.
    pub fn weapon(&self, index: u16) -> Option<&WeaponSpec> {
        self.weapons
            .get(usize::from(index))
            .map(|(weapon, _)| weapon)
    }

    /// Its name.
    pub fn weapon_name(&self, index: u16) -> &str {
        match self.weapon(index) {
            Some(weapon) if !weapon.name.is_empty() => &weapon.name,
            Some(_) | None => "Weapon",
        }
    }

    /// The name of the mount or the shape with this index, which may be empty.
    pub fn shape_name(&self, index: u16) -> &str {
        self.shape_names
            .get(usize::from(index))
            .map_or("", String::as_str)
    }

    /// Lends the kernel's armoury, which borrows all of this.
    pub fn lend<T>(&self, borrower: impl FnOnce(Armoury<'_>) -> T) -> T {
        let weapons: Vec<Weapon<'_>> = self
            .weapons
            .iter()
            .map(|(weapon, parts)| weapon.with_parts(parts))
            .collect();
        borrower(Armoury::new(&weapons, &self.shapes))
    }
}

/// A weapon in the hands of an owner who has a blessing, and the parts of its hit.
fn blessed(
    weapon: &WeaponSpec,
    blessing: &[Blessing],
    owner: &Unit,
    rules: Rules,
) -> Outcome<(WeaponSpec, Vec<Source>)> {
    let mut spec = weapon.clone();
    let parts = weapon.parts(rules)?;
    let Some(&blow) = parts.first().filter(|_| !blessing.is_empty()) else {
        return Ok((spec, parts));
    };
    let mut room = [blow; Weapon::MAX_PARTS];
    let blessed = weapon
        .with_parts(&parts)
        .blessed_with(blessing, owner, &mut room)?;
    if let Range::Squares(squares) = blessed.range() {
        (spec.range, spec.thrown) = (squares, 0);
    }
    Ok((spec, blessed.parts().to_vec()))
}
