/// How a command ended. The worst of its boards decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Status {
    #[default]
    Done = 0,
    /// A conflict for `check`, or not exactly one solution for `solve`.
    Unsound = 1,
    Trouble = 2,
}
