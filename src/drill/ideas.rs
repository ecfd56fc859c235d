//! What each technique is, for someone who has not met it.

use crate::solve::Technique;

/// Each idea is told with example digits. It fits the panel beside a grid with marks at 80x24.
#[rustfmt::skip]
pub fn idea_of(technique: Technique) -> &'static str {
    match technique {
        Technique::HiddenSingle => "The small digits are candidates: the digits that a cell may still hold. If a digit has only one place left in a row, column or box, then it must go there.",
        Technique::NakedSingle => "The small digits are candidates: the digits that a cell may still hold. If a cell has only one candidate left, then that is its digit.",
        Technique::LastInCage => "A cage's digits add up to its sum. If just one of its cells is empty, take the other digits from the sum. A cage of 12 that has a 5 and a 4 needs a 3.",
        Technique::RuleOf45 => "A row, column or box adds up to 45, or to 21 on a 6x6. Suppose that whole cages fill all but one cell of a row, and make 17 of its 21. That cell is 4. If cages stick out by one cell, that one is what they have too much.",
        Technique::CageCombinations => "A cage repeats no digit, so a low or a high sum has few combinations. 4 in two cells can only be 1 and 3. Remove every candidate that is in no way to make the sum.",
        Technique::CageDigit => "8 in three cells is 1+2+5 or 1+3+4. Both have a 1, so the cage holds a 1. Remove 1 from every other cell that sees all its places in the cage.",
        Technique::InniesAndOuties => "Add up one or several rows, columns or boxes: 45 each, or 21 on a 6x6. Compare that with their cages. This gives the sum of the cells left inside, the innies, or of those that stick out, the outies. With one or two, few digits fit.",
        Technique::HiddenCage => "Add up one or several rows, columns or boxes: 45 each, or 21 on a 6x6. Compare that with their cages. If three to five cells are left inside or outside, you know their sum. Remove the candidates that cannot make it.",
        Technique::InnieOutieDifference => "Suppose that cages fill a box but for one cell, and stick out of it by one. If they make 4 less than the box, the cell inside is 4 more than the one outside. So it is at least 5. Remove the candidates that do not fit the difference.",
        Technique::Pointing => "Suppose that all of a box's places for a 7 lie in one row. The box needs a 7, so that row gets its 7 inside the box. Remove 7 from the rest of the row. The same works for a column.",
        Technique::Claiming => "Suppose that all of a row's places for a 7 lie in one box. The row needs a 7, so that box gets its 7 in this row. Remove 7 from the rest of the box. The same works for a column.",
        Technique::NakedPair => "Suppose that two cells of a row can each hold only 3 or 8. One will be the 3 and the other the 8. Remove both digits from the rest of the row. The same works for a column or a box.",
        Technique::HiddenPair => "Suppose that in a row, 3 and 8 fit only in the same two cells. One cell will be the 3 and the other the 8. Remove all other candidates from those two cells. The same works for a column or a box.",
        Technique::NakedTriple => "Suppose that three cells of a row hold only 1, 4 and 6 between them. A cell need not have all three. Those cells will use up the three digits, so remove them from the rest of the row. The same works for a column or a box.",
        Technique::HiddenTriple => "Suppose that in a row, 1, 4 and 6 fit only in the same three cells. Those digits will fill all three, so remove every other candidate from those cells. The same works for a column or a box.",
        Technique::NakedQuad => "Suppose that four cells of a row hold only four digits between them. Those cells will use up the four digits, so remove them from the rest of the row. The same works for a column or a box.",
        Technique::HiddenQuad => "Suppose that in a row, four digits fit only in the same four cells. Those digits will fill all four, so remove every other candidate from those cells. The same works for a column or a box.",
        Technique::XWing => "Suppose that in two rows, a 7 fits only in the same two columns. Each row needs a 7, so both columns get theirs in these rows. Remove 7 from the rest of the two columns. It also works with rows and columns swapped.",
        Technique::Skyscraper => "Two rows each have only two places for a 7. One place of each is in the same column, so those two cannot both be 7. One of the other two places must then be 7. Remove 7 from every cell that sees both of those. Columns work too.",
        Technique::TwoStringKite => "A row and a column each have only two places for a 7. One place of each is in the same box, so those two cannot both be 7. One of the other two places must then be 7. Remove 7 from the cell that sees both of those.",
        Technique::XyWing => "A cell holds only 1 or 2. It sees one cell with only 1 or 7, and one with only 2 or 7. Whichever digit it takes, one of those two cells becomes 7. Remove 7 from every cell that sees both of them.",
        Technique::WWing => "Two cells each hold only 1 or 7. Some row, column or box has only two places for a 1, and each cell sees one of them. So the cells cannot both be 1, and one must be 7. Remove 7 from every cell that sees both cells.",
        Technique::XyzWing => "A cell holds only 1, 2 or 7. It sees one cell with only 1 or 7, and one with only 2 or 7. Whichever digit it takes, one of the three cells is 7. Remove 7 from every cell that sees all three.",
        Technique::Swordfish => "Suppose that in three rows, a 7 fits only in the same three columns. Each row needs a 7, so all three columns get theirs in these rows. Remove 7 from the rest of those columns. It also works with rows and columns swapped.",
        Technique::Jellyfish => "Suppose that in four rows, a 7 fits only in the same four columns. Each row needs a 7, so all four columns get theirs in these rows. Remove 7 from the rest of those columns. It also works with rows and columns swapped.",
        Technique::FinnedXWing => "This would be an X-wing, but the digit has extra places in one box. They are called fins. Either a fin holds the digit, or the X-wing works. Remove the digit from the cells that lose it in both cases.",
        Technique::EmptyRectangle => "In a box, all places for a 7 lie on one row and one column. Another row has only two places for a 7, and one is in that column. If that one is 7, the box has its 7 in its row. If not, the other place is 7. Remove 7 from the cell that loses it in both cases.",
        Technique::UniqueRectangle => "Take four cells in two rows, two columns and two boxes. If all four held only the same two digits, you could swap those and get a second solution. A puzzle has just one. Remove any candidate that would leave only those two digits in all four cells.",
        Technique::HiddenRectangle => "Four cells form a rectangle in two boxes. If they held only 1 and 7, you could swap those for a second solution. One corner has only 1 and 7. In the opposite corner's row and column, 1 fits only in the rectangle. A 7 in that corner would allow the swap, so remove it.",
        Technique::Bug => "Every empty cell has two candidates, except one that has three. Without the third, the puzzle would have two solutions or none. So the third is that cell's digit. It is the candidate that appears three times in the cell's row, column and box.",
        Technique::FinnedSwordfish => "This would be a swordfish, but the digit has extra places in one box. They are called fins. Either a fin holds the digit, or the swordfish works. Remove the digit from the cells that lose it in both cases.",
        Technique::FinnedJellyfish => "This would be a jellyfish, but the digit has extra places in one box. They are called fins. Either a fin holds the digit, or the jellyfish works. Remove the digit from the cells that lose it in both cases.",
        Technique::XChain => "A row has only two places for a 7. If the first is not 7, the second is. Then a cell that sees the second is not 7, which may force another 7, and so on. So the chain's first or last cell is 7. Remove 7 from every cell that sees both.",
        Technique::XyChain => "Follow cells that have two candidates each. If the first is not 7, it is its other digit. That decides the next cell, and so on, until one becomes 7. So the first or the last cell is 7. Remove 7 from every cell that sees both.",
        Technique::Aic => "Suppose that one candidate is false. Another is then true, as the last in its cell or the last place for its digit. That makes more false, and so on. So the chain's first or last candidate is true. Remove any candidate that each of them rules out.",
        Technique::AlsXz => "Find two groups of cells, each with one more digit than it has cells. Both have a 1, but only one group can use it. The other then needs all its other digits. If both have a 7, one group holds it. Remove 7 from every cell that sees all their 7s.",
        Technique::ForcingChain => "Try each candidate of one cell in turn, or each place for a digit in a row, column or box. Follow what each case forces. One of the cases must be true, so remove any candidate that all of them rule out.",
        Technique::ForcingNet => "Suppose that a candidate is true, and place all the singles that follow from it. If that breaks a rule or leaves a cell with no candidate, the candidate was false. Remove it.",
    }
}
