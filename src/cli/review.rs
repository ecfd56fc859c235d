//! `ninefold review`: how each game of a collection went.

use anyhow::Result;
use serde::Serialize;

use super::Status;
use super::batch::{BoardName, each_reported};
use super::flags::Reported;
use super::hint::JsonStep;
use super::json::{self, JsonConflict};
use super::output::Printout;
use crate::format::record::short_time;
use crate::review::{Moment, NoReview, Placement, Review, Stage};
use crate::solve::{Solver, Technique};

#[derive(Serialize, Default)]
struct Line {
    moves: Vec<JsonMove>,
    moments: Vec<JsonMoment>,
    time: Vec<JsonTime>,
    /// Why there is no review.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct JsonMove {
    cell: String,
    digit: u8,
    seconds: f64,
    verdict: &'static str,
    technique: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<JsonConflict>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hinted: bool,
}

#[derive(Serialize)]
struct JsonMoment {
    kind: &'static str,
    seconds: f64,
    text: String,
    steps: Vec<JsonStep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    true_digit_steps: Vec<JsonStep>,
}

#[derive(Serialize)]
struct JsonTime {
    on: &'static str,
    seconds: f64,
}

fn seconds(time: std::time::Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

impl From<&Placement> for JsonMove {
    fn from(placement: &Placement) -> Self {
        Self {
            cell: placement.cell.to_string(),
            digit: placement.digit.get(),
            seconds: seconds(placement.at),
            verdict: placement.verdict.name(),
            technique: placement.verdict.technique().map(Technique::name),
            conflicts: json::conflicts(placement.verdict.conflicts()),
            hinted: placement.is_hinted,
        }
    }
}

impl From<&Moment> for JsonMoment {
    fn from(moment: &Moment) -> Self {
        let steps = |stages: &[Stage]| {
            stages
                .iter()
                .map(|stage| stage.step.clone().into())
                .collect()
        };
        Self {
            kind: moment.name(),
            seconds: seconds(moment.occasion.at),
            text: moment.in_words(),
            steps: steps(&moment.easiest),
            true_digit_steps: steps(&moment.to_the_true_digit),
        }
    }
}

pub fn run(options: &Reported) -> Result<Status> {
    each_reported(options, |place, record, printout| {
        // Nothing can cancel this solver.
        let review = record
            .game
            .as_deref()
            .and_then(|game| Review::of(game, Solver::default()).ok());
        match (review.unwrap_or(Err(NoReview::NoLog)), options.json) {
            (Ok(review), false) => print(place, &review, printout),
            (Err(reason), false) => printout.line(format_args!("{place}: {reason}")),
            (Ok(review), true) => {
                let time = review.times().into_iter().map(|(spent, time)| JsonTime {
                    on: spent.name(),
                    seconds: seconds(time),
                });
                let line = Line {
                    moves: review.placements.iter().map(Into::into).collect(),
                    moments: review.moments.iter().map(Into::into).collect(),
                    time: time.collect(),
                    reason: None,
                };
                place.json_line(printout, &line);
            }
            (Err(reason), true) => place.json_line(
                printout,
                &Line {
                    reason: Some(reason.to_string()),
                    ..Line::default()
                },
            ),
        }
    })
}

fn print(place: BoardName<'_>, review: &Review, printout: &mut Printout) {
    printout.line(format_args!("{place}: {}", review.outline()));
    printout.line(format_args!("  {}", review.tally()));
    let shares = Vec::from_iter(
        review
            .shares()
            .into_iter()
            .map(|(spent, percent)| format!("{} {percent}%", spent.title())),
    );
    if !shares.is_empty() {
        printout.line(format_args!("  Time: {}", shares.join(", ")));
    }
    if let Some(praise) = review.praise() {
        printout.line(format_args!("  {praise}"));
    }
    for moment in &review.moments {
        printout.line(format_args!(
            "  {}  {}",
            short_time(moment.occasion.at),
            moment.in_words()
        ));
        if let Some(mistake) = &moment.mistake {
            printout.line(format_args!("    {}", mistake.in_words()));
        }
        for (heading, stages) in moment.ways() {
            printout.line(format_args!("    {heading}:"));
            for Stage { step, .. } in stages {
                printout.line(format_args!(
                    "      {}: {}",
                    step.technique.name(),
                    step.text
                ));
            }
        }
    }
}
