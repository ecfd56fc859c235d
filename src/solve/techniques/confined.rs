/// Each way to choose `N` of nine masks, none empty, that have exactly `N` bits between them.
/// Gives the chosen positions as a mask, and the bits.
///
/// Subsets and fish are all this one pattern: N things that must share N places fill them up.
pub fn confined<const N: usize>(masks: [u16; 9]) -> impl Iterator<Item = (u16, u16)> {
    let fits = |position: &usize| (1..=N).contains(&(masks[*position].count_ones() as usize));
    let usable = (0..9)
        .filter(fits)
        .fold(0_u16, |usable, position| usable | 1 << position);
    let subsets = std::iter::successors(Some(usable), move |&subset| {
        Some(subset.checked_sub(1)? & usable)
    });
    subsets
        .filter(|subset| subset.count_ones() as usize == N)
        .filter_map(move |subset| {
            let bits = positions(subset).fold(0, |bits, position| bits | masks[position]);
            (bits.count_ones() as usize == N).then_some((subset, bits))
        })
}

pub fn positions(mask: u16) -> impl Iterator<Item = usize> + Clone {
    (0..9).filter(move |position| mask >> position & 1 == 1)
}
