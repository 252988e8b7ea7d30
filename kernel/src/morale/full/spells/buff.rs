//! The lasting changes that spells make to a unit on a field, and sets of them.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// A lasting change to a unit on a field, for good or ill. None stacks with itself.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Buff {
        /// It has its [blessed shape](crate::morale::full::Unit::with_blessed_shape), if any, and 1 more morale.
        Blessed = "blessed",
        /// It is lucky.
        Luck = "luck",
        /// It escapes its next wound.
        TwistFate = "twist-fate",
        /// Air shield 80.
        AirShield = "air-shield",
        /// Regeneration +10, unless it is inanimate.
        Regeneration = "regeneration",
        /// Reinvigoration +2.
        Reinvigoration = "reinvigoration",
        /// It flies.
        Flight = "flight",
        /// It floats.
        Floating = "floating",
        /// It is ethereal.
        Ethereal = "ethereal",
        /// Blur 2.
        Blur = "blur",
        /// Blur 5.
        Displacement = "displacement",
        /// Blur 9, until it is wounded.
        Invisible = "invisible",
        /// Protective force 20.
        ProtectiveForce = "protective-force",
        /// Invulnerability 25.
        Invulnerability = "invulnerability",
        /// Invulnerability 15.
        LesserInvulnerability = "lesser-invulnerability",
        /// Precision +4.
        Precision = "precision",
        /// Precision +2, and a storm takes none of its missiles and half as much precision.
        WindGuide = "wind-guide",
        /// Strength +4.
        Strength = "strength",
        /// Magic resistance +4.
        MagicResistance = "magic-resistance",
        /// Morale +4.
        Courage = "courage",
        /// Attack and morale +2.
        Bloodlust = "bloodlust",
        /// Defence, morale and magic resistance +2.
        Resolve = "resolve",
        /// Attack and speed +4.
        Frenzy = "frenzy",
        /// Speed +50%.
        Haste = "haste",
        /// Speed +4, and encumbrance -1.
        QuickMarch = "quick-march",
        /// It is quick.
        Quickness = "quickness",
        /// Size +1, hit points +30%, strength +3 and defence -1.
        Enlarged = "enlarged",
        /// It goes berserk at once.
        Berserk = "berserk",
        /// It may go berserk when wounded.
        Fury = "fury",
        /// Barkskin, unless it has a harder skin.
        Barkskin = "barkskin",
        /// Stoneskin, unless it has a harder skin.
        Stoneskin = "stoneskin",
        /// Ironskin.
        Ironskin = "ironskin",
        /// Each piece of its armour +3.
        HardArmour = "hard-armour",
        /// Fire resistance +5.
        FireResistance = "fire-resistance",
        /// Cold resistance +5.
        ColdResistance = "cold-resistance",
        /// Shock resistance +5.
        ShockResistance = "shock-resistance",
        /// Poison resistance +10.
        PoisonResistance = "poison-resistance",
        /// Fire resistance +10.
        FireWard = "fire-ward",
        /// Cold resistance +10.
        ColdWard = "cold-ward",
        /// Shock resistance +10.
        ShockWard = "shock-ward",
        /// Poison resistance +10, besides.
        PoisonWard = "poison-ward",
        /// It takes half from slashing weapons.
        SlashResistance = "slash-resistance",
        /// It takes half from piercing weapons.
        PierceResistance = "pierce-resistance",
        /// It takes half from blunt weapons.
        BluntResistance = "blunt-resistance",
        /// Strength -4 and speed -25%, which is the price of resisting every edge.
        LiquidBody = "liquid-body",
        /// Chill aura 6, and cold resistance +10.
        ChillAura = "chill-aura",
        /// Heat aura +3.
        HeatAura = "heat-aura",
        /// Fire shield 9, and the power with which it was granted.
        FireShield = "fire-shield",
        /// Awe 1.
        Awe = "awe",
        /// Dread 5.
        Dread = "dread",
        /// Darkvision 50.
        Darkvision = "darkvision",
        /// It ignores dread and blur.
        TrueSight = "true-sight",
        /// It ignores dread, blur and darkness.
        SpiritSight = "spirit-sight",
        /// Invulnerability 5, and what its tattoos add.
        Tattoos = "tattoos",
        /// Its slashing and piercing blows pierce armour.
        SharpWeapons = "sharp-weapons",
        /// Its blunt and slashing blows stun, unless size and strength avoid that.
        ShatteringWeapons = "shattering-weapons",
        /// Its mundane missiles add 8 armour-piercing fire.
        FlamingArrows = "flaming-arrows",
        /// Its missiles add 5 armour-negating poison to a wound.
        PoisonArrows = "poison-arrows",
        /// Its missiles reach half as far again.
        Farshot = "farshot",
        /// Air shield 25, and six armour-piercing pricks a round at those beside it.
        SwirlingBlades = "swirling-blades",
        /// Three hits of false damage a round at those beside it, which magic resistance negates.
        PhantomBlades = "phantom-blades",
        /// It drains life each round from all within two squares, which magic resistance negates.
        SoulVortex = "soul-vortex",
        /// A wound is cut to 1, by 25 at most. It ends with a magical hit or one of 25, and otherwise with 1%.
        Mistform = "mistform",
        /// Fire resistance +5, and three quarters of hits lose 15. A quarter of those burst it into poison.
        Mossbody = "mossbody",
        /// Three times in four, 10 more magic resistance against the next spell that spares the mindless.
        MindWard = "mind-ward",
        /// An attacker takes paralysis of 12 and its power, less his length, which magic resistance negates.
        AstralShield = "astral-shield",
        /// The next to hit it takes 20 armour-negating shock, and it takes 5.
        ChargedBody = "charged-body",
        /// An attacker who fails his magic resistance loses his blow and his next action.
        Bewildering = "bewildering",
        /// A wound passes to its dealer, unless his magic resistance negates that.
        DamageReversal = "damage-reversal",
        /// Each wound brings a bolt of 10 armour-negating damage down on an enemy, which magic resistance negates.
        Vengeance = "vengeance",
        /// At death it explodes, and returns with more fatigue unless that passes 200.
        PhoenixPyre = "phoenix-pyre",
        /// Fire magic +1.
        FirePower = "fire-power",
        /// Air magic +1.
        AirPower = "air-power",
        /// Water magic +1.
        WaterPower = "water-power",
        /// Earth magic +1, and reinvigoration +4.
        EarthPower = "earth-power",
        /// Astral magic +1.
        AstralPower = "astral-power",
        /// Nature magic +1.
        NaturePower = "nature-power",
        /// A priest below level 3 gains 1.
        HolyPower = "holy-power",
        /// All magic +1, but for Blood and Holy.
        PowerOfTheSpheres = "power-of-the-spheres",
        /// All magic but Holy +2; attack, defence, strength, precision, morale and protection +4; magic resistance +2.
        HellPower = "hell-power",
        /// He draws on the slaves of his army's communion.
        CommunionMaster = "communion-master",
        /// He does nothing but serve the masters of his army's communion.
        CommunionSlave = "communion-slave",
        /// He draws on the slaves of his army's sabbath.
        SabbathMaster = "sabbath-master",
        /// He does nothing but serve the masters of his army's sabbath.
        SabbathSlave = "sabbath-slave",
        /// He draws on the slaves of his army's chorus.
        ChorusMaster = "chorus-master",
        /// He does nothing but serve the masters of his army's chorus.
        ChorusSlave = "chorus-slave",
        /// Attack, defence and precision -9, unless it was blind.
        Blinded = "blinded",
        /// Speed -25%, and encumbrance +3.
        Slimed = "slimed",
        /// Size -1, hit points -30%, strength -3 and defence +1.
        Shrunk = "shrunk",
        /// Strength, attack and berserk -1, and its rage may end each round.
        Becalmed = "becalmed",
        /// Morale -5.
        Dismayed = "dismayed",
        /// Speed is halved.
        Limping = "limping",
        /// Speed 2 at most.
        Crippled = "crippled",
        /// Strength -1, and encumbrance +5.
        ChestWound = "chest-wound",
        /// No magic, and magic resistance -5.
        Feebleminded = "feebleminded",
        /// Its armour loses a quarter.
        Rusty = "rusty",
        /// It has no armour and no shield.
        BrokenArmour = "broken-armour",
        /// 2d8 fatigue a round, until magic resistance and a DRN reach 22.
        Desiccated = "desiccated",
        /// Held in ice, with 10 more protection and 5 cold fatigue a round, until strength and a DRN beat 12 and a DRN.
        IceBound = "ice-bound",
        /// Natural protection 20, and half from slashing and piercing, while it is petrified.
        Stone = "stone",
        /// If it is a demon, it takes double damage.
        DemonsBane = "demons-bane",
        /// Attack and defence -1, encumbrance +2 and speed -20%, unless it is at home in a swamp.
        Quagmire = "quagmire",
        /// Precision is halved, half of all missiles are lost, nobody flies, and clouds fade twice as fast.
        Storm = "storm",
        /// Fire spells cost half more fatigue, and nothing burns.
        Rain = "rain",
        /// Precision -3, and clouds fade half as fast.
        Mist = "mist",
        /// Precision -2, and Glamour magic +1.
        Twilight = "twilight",
        /// Attack, defence and precision -3, less its darkvision.
        Darkness = "darkness",
        /// Attack, defence and precision -6, less its darkvision.
        UtterDarkness = "utter-darkness",
    }
}

impl Buff {
    /// Whether a unit would rather be without it. These come last.
    pub const fn is_bane(self) -> bool {
        self as u8 >= Self::Blinded as u8
    }
}

/// A set of [buffs](Buff).
///
/// ```
/// use wargauge_kernel::morale::full::{Buff, Buffs, Unit};
///
/// let marble = Buffs::of(Buff::Stoneskin).with(Buff::Strength);
/// assert_eq!(Unit::new(1, 10, 3).buffed(marble, 0).protection(), 10);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buffs([u32; 4]);

impl Buffs {
    /// No buffs.
    pub const NONE: Self = Self([0; 4]);

    /// Just one.
    pub const fn of(buff: Buff) -> Self {
        Self::NONE.with(buff)
    }

    /// Adds one.
    pub const fn with(mut self, buff: Buff) -> Self {
        self.0[buff as usize / 32 % 4] |= 1 << (buff as u32 % 32);
        self
    }

    /// Whether it has one.
    #[inline]
    pub const fn has(self, buff: Buff) -> bool {
        self.0[buff as usize / 32 % 4] >> (buff as u32 % 32) & 1 == 1
    }

    /// Those of both sets.
    pub fn and(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Those that the other set lacks.
    pub fn without(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Whether it has none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// Its buffs, in the order of their declaration.
    pub fn iter(self) -> impl Iterator<Item = Buff> {
        let mut left = self
            .0
            .iter()
            .rev()
            .fold(0u128, |bits, &word| bits << 32 | u128::from(word));
        core::iter::from_fn(move || {
            let buff = Buff::ALL.get(left.trailing_zeros() as usize)?;
            left &= left.wrapping_sub(1);
            Some(*buff)
        })
    }
}

impl FromIterator<Buff> for Buffs {
    fn from_iter<I: IntoIterator<Item = Buff>>(buffs: I) -> Self {
        buffs.into_iter().fold(Self::NONE, Self::with)
    }
}
