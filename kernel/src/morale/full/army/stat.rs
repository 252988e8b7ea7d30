//! The figures with which a unit fights.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// A figure of a unit, with its armour and experience but without its weapons. Each is 0 unless it says otherwise.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Stat {
        /// Adds to its weapons' damage. A human's is 10.
        Strength = "strength",
        /// Its attack skill. A human's is 10.
        Attack = "attack",
        /// Its defence skill, with its armour's and less its shield's encumbrance. A human's is 10.
        Defence = "defence",
        /// Keeps its shots and spells from scattering. A human's is 10.
        Precision = "precision",
        /// Its combat speed: it walks three quarters of a square a round for each point. A human's is 12.
        Speed = "speed",
        /// The fatigue of one attack, without armour. At 0 its armour does not tire it. A human's is 3.
        Encumbrance = "encumbrance",
        /// What its armour and shield add to that.
        ArmourEncumbrance = "armour-encumbrance",
        /// What its shield adds to its protection against a blow that it catches.
        ShieldProtection = "shield-protection",
        /// Lessens the penalty for wielding several weapons.
        Ambidexterity = "ambidexterity",
        /// The fatigue that it sheds in a round, beyond the usual.
        Reinvigoration = "reinvigoration",
        /// The percentage of its hit points that it heals in a round.
        Regeneration = "regeneration",
        /// Its natural protection against mundane damage, if that is higher than its own.
        Invulnerability = "invulnerability",
        /// An attacker must pass a morale check against 10 and this.
        Awe = "awe",
        /// Awe, for animals only.
        AnimalAwe = "animal-awe",
        /// Awe, for the sacred only.
        HaltHeretic = "halt-heretic",
        /// Its fear aura, which works from 5.
        Fear = "fear",
        /// A fear aura that some ignore.
        Dread = "dread",
        /// What it gains in attack, strength and protection, and loses in defence, once it has gone berserk.
        Berserk = "berserk",
        /// The fire damage that an attacker takes, less the length of his weapon.
        FireShield = "fire-shield",
        /// The clouds of heat that it lays in a round.
        HeatAura = "heat-aura",
        /// The clouds of frost that it lays in a round.
        ChillAura = "chill-aura",
        /// The clouds of poison that it lays in a round.
        PoisonAura = "poison-aura",
        /// The images that may take a hit in its place. Glamour gives 1, or 2 for each level of that path.
        MirrorImages = "mirror-images",
        /// What an attacker who trusts his eyes loses in attack: 2 for blur, 5 for displacement and 9 for invisibility.
        Blur = "blur",
        /// The damage that half of all hits on it lose.
        ProtectiveForce = "protective-force",
        /// The percentage of missiles that the air turns aside.
        AirShield = "air-shield",
        /// The points of harassment that it ignores.
        Unsurroundable = "unsurroundable",
        /// What it adds to its mount's morale and defence.
        SkilledRider = "skilled-rider",
        /// The hit points at which it takes its next shape. At 0 it takes that shape in place of dying.
        ShrinksAt = "shrinks-at",
        /// The percentage of darkness that it sees through. Spirit sight and blindness give 100.
        Darkvision = "darkvision",
        /// At 1, a storm does not ground it.
        StormImmunity = "storm-immunity",
        /// At 1, a quagmire does not hinder it.
        SwampSurvival = "swamp-survival",
        /// What its tattoos add to its defence, once they are woken.
        HorseTattoo = "horse-tattoo",
        /// The same for strength.
        BearTattoo = "bear-tattoo",
        /// The same for invulnerability.
        BoarTattoo = "boar-tattoo",
        /// The same for attack.
        WolfTattoo = "wolf-tattoo",
        /// The same for magic resistance.
        SnakeTattoo = "snake-tattoo",
        /// What it costs, with its mount.
        Gold = "gold",
    }
}

impl Stat {
    pub(crate) const COUNT: usize = Self::ALL.len();

    /// Its value for a plain human.
    pub const fn usual(self) -> i16 {
        Self::HUMAN[self.index()]
    }

    pub(crate) const HUMAN: [i16; Self::COUNT] = {
        let mut stats = [0; Self::COUNT];
        stats[Self::Strength as usize] = 10;
        stats[Self::Attack as usize] = 10;
        stats[Self::Defence as usize] = 10;
        stats[Self::Precision as usize] = 10;
        stats[Self::Speed as usize] = 12;
        stats[Self::Encumbrance as usize] = 3;
        stats
    };

    /// The remainder changes nothing, but shows the optimiser that the index cannot panic.
    pub(crate) const fn index(self) -> usize {
        self as usize % Self::COUNT
    }
}
