//! The parts of the search that can be switched off, to measure what each is worth.

use std::fmt;
use std::str::FromStr;

/// A way in which the search saves work. To switch one off never changes a result.
///
/// The techniques and their names change as the search does, and are not stable.
///
/// ```
/// use dotbox_solver::{Options, Technique};
///
/// let bare = Technique::all().fold(Options::default(), Options::without);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique(u8);

macro_rules! techniques {
    ($($constant:ident = $bit:literal, $name:literal, $summary:literal;)*) => {
        impl Technique {
            $(pub(crate) const $constant: Self = Self($bit);)*
            const CATALOGUE: &[(&str, &str)] = &[$(($name, $summary)),*];
        }
    };
}

techniques! {
    ISOMORPHISM = 0, "isomorphism", "renumber joints, so that isomorphic positions share a key";
    TIE_BREAKING = 1, "tie-breaking", "tell apart the like joints of dense positions";
    CANCELLING = 2, "cancelling", "drop pairs of short chains and rings as they arise";
    LOONY_BOUND = 3, "loony-bound", "refute loony moves without a search";
    LOOKAHEAD = 4, "lookahead", "look every move up before searching any";
    COMMUTING = 5, "commuting", "refute a move by another that it is a winning reply to";
    SOFT_BOUNDS = 6, "soft-bounds", "store all that the moves prove, beyond the target";
    MOVE_ORDER = 7, "move-order", "search first the moves that simplify the position";
    SWEEP = 8, "sweep", "break ties between moves by one sweep across the graph";
    DEFERRING = 9, "deferring", "put off a move that another thread is searching";
    SMALL = 10, "small-positions", "keep a position that is small enough in vectors";
    VECTORS = 11, "vectors", "use AVX2 or NEON, if the processor has it";
    MIRROR = 12, "mirror", "start from the bound that a mirror symmetry of the graph gives";
    COUNTING = 13, "counting", "in a large position, keep identical joints as one with a count";
    MERGING = 14, "merging", "in a large position, merge long free chains, and long rings";
    LEARNING = 15, "learning", "learn during the search which moves succeed, and try those first";
    FORGETTING = 16, "forgetting", "in Nimstring, forget the length of a link that can only become long";
    CONTROL = 17, "control", "start from the bound that long links give the winner of Nimstring";
}

impl Technique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::CATALOGUE.len() as u8).map(Self)
    }

    /// The name, as [`FromStr`] takes it.
    pub fn name(self) -> &'static str {
        Self::CATALOGUE[usize::from(self.0)].0
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        Self::CATALOGUE[usize::from(self.0)].1
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No technique has the name given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the techniques are {}", Technique::all().map(Technique::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownTechnique;

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(name: &str) -> Result<Self, UnknownTechnique> {
        Self::all().find(|technique| technique.name() == name).ok_or(UnknownTechnique)
    }
}

/// The techniques in use: by default, all. Each costs a predictable branch or two for a position,
/// and none for a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Techniques {
    off: u32,
}

impl Techniques {
    pub(crate) fn with(self, technique: Technique) -> Self {
        Self { off: self.off & !(1 << technique.0) }
    }

    pub(crate) fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique.0 }
    }

    #[inline(always)]
    pub(crate) fn has(self, technique: Technique) -> bool {
        self.off & 1 << technique.0 == 0
    }
}
