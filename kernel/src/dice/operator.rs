//! What joins two parts of an expression.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Compare(Comparison),
    #[cfg(feature = "more-dice")]
    DivideUp,
    #[cfg(feature = "more-dice")]
    Higher,
    #[cfg(feature = "more-dice")]
    Lower,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        let order = left.cmp(&right);
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}

impl Operator {
    pub(super) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => rounded_down(left, right),
            Self::Compare(comparison) => comparison.holds(left, right).into(),
            #[cfg(feature = "more-dice")]
            Self::DivideUp => rounded_down(left.saturating_neg(), right).saturating_neg(),
            #[cfg(feature = "more-dice")]
            Self::Higher => left.max(right),
            #[cfg(feature = "more-dice")]
            Self::Lower => left.min(right),
        }
    }

    pub(super) fn divides(self) -> bool {
        match self {
            Self::Divide => true,
            #[cfg(feature = "more-dice")]
            Self::DivideUp => true,
            Self::Add | Self::Subtract | Self::Multiply | Self::Compare(_) => false,
            #[cfg(feature = "more-dice")]
            Self::Higher | Self::Lower => false,
        }
    }
}

fn rounded_down(dividend: i64, divisor: i64) -> i64 {
    let (dividend, divisor) = if divisor < 0 {
        (dividend.saturating_neg(), divisor.saturating_neg())
    } else {
        (dividend, divisor)
    };
    dividend.checked_div_euclid(divisor).unwrap_or(0)
}
