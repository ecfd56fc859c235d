/// In order of difficulty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Technique {
    HiddenSingle,
    NakedSingle,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    NakedQuad,
    HiddenQuad,
    XWing,
    Skyscraper,
    TwoStringKite,
    XyWing,
    WWing,
    XyzWing,
    Swordfish,
    Jellyfish,
    FinnedXWing,
    EmptyRectangle,
    UniqueRectangle,
    HiddenRectangle,
    Bug,
    FinnedSwordfish,
    FinnedJellyfish,
    XChain,
    XyChain,
    Aic,
    AlsXz,
    ForcingChain,
    ForcingNet,
}

impl Technique {
    /// The grades go by the techniques up to this one, and the puzzles of a seed by the grades.
    pub const LAST_GRADED: Self = Self::Jellyfish;
}
