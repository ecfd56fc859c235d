//! The flags for printed pages, which patch the user's settings.

use clap::Args;

use super::flags::one_of;
use super::output::complain;
use crate::app::{configure, page_options};
use crate::print::{self, Medium};
use crate::settings::{Paper, Settings};
use crate::store::Folders;

#[derive(Args)]
pub struct PageOptions {
    /// The paper size of a PDF or SVG [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Option<Paper>,
    /// Grids on each page, from 1 to 6 [default: up to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,
}

impl PageOptions {
    pub fn resolve(&self, medium: Medium) -> print::Options {
        let (settings, _) = configure(Folders::of_user().config_text()).unwrap_or_else(|problem| {
            complain(&format!("warning: {problem}"));
            Default::default()
        });
        let paper = self.paper.unwrap_or(settings.paper);
        let per_page = self.per_page.map(usize::from).or(settings.per_page);
        page_options(
            &Settings {
                paper,
                per_page,
                ..settings
            },
            medium,
        )
    }
}
