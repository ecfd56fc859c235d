//! These are the fields that give a board's rules in JSON: in a collection, in the state folder, and in
//! what the commands print. A classic board has none of them.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::Cause;
use super::kinds::variants;
use super::moves::cell_named;
use crate::board::{Cage, CellSet, Grid, Rules, SudokuKind, Variant};

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
pub struct RuleFields {
    /// Without it, the size is 9.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// The number of each cell's region, for a jigsaw. A dot is a cell that has none yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra: Vec<String>,
    /// The list is empty for a killer whose cages are still to be drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cages: Option<Vec<StatedCage>>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct StatedCage {
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<NonZeroU8>,
    cells: Vec<String>,
}

impl StatedCage {
    fn of(cage: &Cage) -> Self {
        Self {
            sum: cage.sum.and_then(NonZeroU8::new),
            cells: cage.cells.iter().map(|cell| cell.to_string()).collect(),
        }
    }

    fn cage(&self) -> Result<Cage, String> {
        let cell = |name: &String| {
            cell_named(&name.to_ascii_lowercase())
                .ok_or("the cells of a cage must have names such as \"r3c4\"")
        };
        let cells: CellSet = self.cells.iter().map(cell).collect::<Result<_, _>>()?;
        if cells.is_empty() || cells.len() != self.cells.len() {
            return Err("a cage must have cells, and name each of them once".into());
        }
        Ok(Cage {
            cells,
            sum: self.sum.map(NonZeroU8::get),
        })
    }
}

/// The variants that their name is enough to state.
fn extras() -> impl Iterator<Item = Variant> {
    Variant::ALL
        .into_iter()
        .filter(|variant| !matches!(variant, Variant::Jigsaw | Variant::Killer))
}

impl RuleFields {
    pub fn of(rules: &Rules) -> Self {
        let kind = rules.kind();
        let extras = extras().filter(|&extra| kind.has(extra));
        Self {
            size: Some(kind.size()).filter(|&size| size != 9),
            regions: kind
                .has(Variant::Jigsaw)
                .then(|| rules.grid_text(rules.map())),
            extra: extras.map(|extra| extra.name().into()).collect(),
            cages: rules
                .is_killer()
                .then(|| rules.cages().iter().map(StatedCage::of).collect()),
        }
    }

    pub fn is_classic(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn kind(&self) -> Result<SudokuKind, Cause> {
        let mut all = Vec::from_iter(self.regions.as_ref().map(|_| Variant::Jigsaw));
        all.extend(self.cages.as_ref().map(|_| Variant::Killer));
        for name in &self.extra {
            let known = extras().find(|extra| extra.name() == name);
            all.push(known.ok_or_else(|| variants::refusal(name))?);
        }
        Ok(SudokuKind::new(self.size.unwrap_or(9), all)?)
    }

    pub(crate) fn rules(&self) -> Result<Rules, Cause> {
        let rules = self.without_cages()?;
        let Some(cages) = &self.cages else {
            return Ok(rules);
        };
        let cages: Vec<Cage> = cages
            .iter()
            .map(StatedCage::cage)
            .collect::<Result<_, _>>()?;
        Ok(rules.with_cages(cages)?)
    }

    fn without_cages(&self) -> Result<Rules, Cause> {
        let bare = Rules::of_kind(self.kind()?);
        let Some(text) = &self.regions else {
            return Ok(bare);
        };
        let (cells, size) = (bare.cells().len(), bare.size());
        let map: Option<Grid> = bare.parse_grid(text).filter(|_| !text.contains('0'));
        let map =
            map.ok_or_else(|| format!("\"regions\" must be {cells} numbers from 1 to {size}"))?;
        Ok(bare.with_map(&map))
    }
}
