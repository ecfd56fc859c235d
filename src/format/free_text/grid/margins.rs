//! Which nine columns are the board, in a sheet that is wider.

use super::run::PlacedRow;
use crate::format::ReadError;
use crate::format::free_text::row::RowLikelihood;
use crate::format::text::EMPTY_FIELD;

/// Takes the only nine columns that hold all the cells. It is an error if several would do.
pub fn trim(rows: &mut [PlacedRow]) -> Result<(), ReadError> {
    let wide = || {
        rows.iter()
            .filter_map(|placed| placed.row.wide_fields.as_ref())
    };
    if wide().count() * 2 <= rows.len() {
        return Ok(());
    }
    let used_columns = || {
        let fields = wide().flat_map(|fields| fields.iter().enumerate());
        fields
            .filter(|(_, field)| field.symbol != EMPTY_FIELD)
            .map(|(column, _)| column)
    };
    let width = wide().map(Vec::len).min();
    let (Some(first), Some(last), Some(width)) =
        (used_columns().min(), used_columns().max(), width)
    else {
        return Ok(());
    };
    let leftmost = last.saturating_sub(8);
    let rightmost = first.min(width - 9);
    if leftmost < rightmost {
        return Err(rows[0].error(&format!(
            "empty columns stand on both sides of this grid, so it may begin in column {} or {} \
             of the sheet: remove those that are not part of it",
            leftmost + 1,
            rightmost + 1
        )));
    }
    if leftmost == rightmost {
        for row in rows.iter_mut().map(|placed| &mut placed.row) {
            if let Some(fields) = &row.wide_fields {
                row.cells = Ok(std::array::from_fn(|column| fields[leftmost + column]));
                row.likelihood = RowLikelihood::Row;
            }
        }
    }
    Ok(())
}
