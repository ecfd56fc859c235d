//! A step of a hint as JSON, with its proof.

use serde::Serialize;

use super::json::{self, JsonCandidate, JsonUnit};
use crate::board::DigitSet;
use crate::solve::{Chain, Ending, Proof, Step};

#[derive(Serialize)]
pub struct JsonStep {
    technique: &'static str,
    place: Vec<JsonCandidate>,
    remove: Vec<JsonCandidate>,
    text: String,
    evidence: JsonEvidence,
    /// None where the evidence is all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<JsonProof>,
}

#[derive(Serialize)]
struct JsonEvidence {
    cells: Vec<String>,
    digits: Vec<u8>,
    units: Vec<JsonUnit>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum JsonProof {
    Rectangle {
        cells: Vec<String>,
        digits: Vec<u8>,
    },
    Grave,
    Chain {
        ending: &'static str,
        links: Vec<JsonLink>,
    },
}

#[derive(Serialize)]
struct JsonLink {
    cells: Vec<String>,
    digit: u8,
    on: bool,
    from: Vec<usize>,
    text: String,
}

fn numbers(digits: DigitSet) -> Vec<u8> {
    digits.iter().map(|digit| digit.get()).collect()
}

impl From<Step> for JsonStep {
    fn from(step: Step) -> Self {
        Self {
            technique: step.technique.name(),
            place: step.place.into_iter().map(Into::into).collect(),
            remove: step.remove.into_iter().map(Into::into).collect(),
            text: step.text,
            evidence: JsonEvidence {
                cells: json::cells(step.evidence.cells),
                digits: numbers(step.evidence.digits),
                units: step.evidence.units.into_iter().map(Into::into).collect(),
            },
            proof: match &step.proof {
                Proof::Pattern => None,
                Proof::Rectangle(cells, digits) => Some(JsonProof::Rectangle {
                    cells: json::cells(*cells),
                    digits: numbers(*digits),
                }),
                Proof::Grave => Some(JsonProof::Grave),
                Proof::Chain(chain) => Some(chain.into()),
            },
        }
    }
}

impl From<&Chain> for JsonProof {
    fn from(chain: &Chain) -> Self {
        let links = chain
            .links
            .iter()
            .zip(chain.sentences())
            .map(|(link, text)| JsonLink {
                cells: json::cells(link.claim.node.cells),
                digit: link.claim.node.digit.get(),
                on: link.claim.is_on,
                from: link.from.clone(),
                text,
            });
        let ending = match chain.ending {
            Ending::EitherEnd => "either-end",
            Ending::Loop => "loop",
            Ending::EveryCase => "every-case",
            Ending::Contradiction => "contradiction",
        };
        Self::Chain {
            ending,
            links: links.collect(),
        }
    }
}
