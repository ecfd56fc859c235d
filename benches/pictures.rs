//! How well pictures are read: `cargo bench --bench pictures -- FOLDER`.
//!
//! FOLDER has an `expected.tsv` whose first columns are `file`, `kind`, `boards` and `givens`.
//! `--only A,B` and `--except A,B` choose files by parts of their names. `--cells OUT` also writes
//! the cells of each grid, for `training/train.py`.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use ninefold::internal::{Doubts, Progress, decode, doubts_of, load, scan};
use ninefold::{Board, Cell, Grid, Record, Square};

struct Labelled<'a> {
    file: &'a str,
    kind: &'a str,
    boards: Vec<Grid>,
    /// Empty where the clues were not labelled.
    givens: Vec<Grid>,
}

/// For each row of the table, how many were right and how many there were.
#[derive(Default)]
struct Table(BTreeMap<&'static str, (usize, usize)>);

impl Table {
    fn count(&mut self, row: &'static str, is_so: bool) {
        let (so, all) = self.0.entry(row).or_default();
        (*so, *all) = (*so + usize::from(is_so), *all + 1);
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let option = |name: &str| arguments.get(arguments.iter().position(|word| word == name)? + 1);
    let Some(folder) = arguments
        .first()
        .filter(|word| !word.starts_with("--"))
        .map(PathBuf::from)
    else {
        println!("give a folder of pictures with its expected.tsv");
        return;
    };
    let is_named = |name: &str, file: &str| {
        option(name).map(|parts| parts.split(',').any(|part| file.contains(part)))
    };
    let list = fs::read_to_string(folder.join("expected.tsv")).expect("an expected.tsv");
    let mut table = Table::default();
    for line in list.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let grids = |field: &str| {
            field
                .split([' ', ',', ';'])
                .filter_map(|grid| grid.parse().ok())
                .collect()
        };
        let labelled = Labelled {
            file: fields[0],
            kind: fields[1],
            boards: grids(fields[2]),
            givens: grids(fields[3]),
        };
        if is_named("--only", labelled.file) == Some(false)
            || is_named("--except", labelled.file) == Some(true)
        {
            continue;
        }
        let path = folder.join(labelled.file);
        if labelled.file.ends_with(".heic") {
            println!("{}: left out, since HEIC is refused", labelled.file);
            continue;
        }
        measure(&path, &labelled, &mut table);
        time_if_large(&path, labelled.file);
        if let Some(out) = option("--cells") {
            write_cells(&path, &labelled, Path::new(out));
        }
    }
    println!("\n| Work | Count | Share |\n|---|---|---|");
    for (row, (so, all)) in table.0 {
        println!(
            "| {row} | {so} of {all} | {:.1}% |",
            100.0 * so as f64 / all as f64
        );
    }
}

fn measure(path: &Path, labelled: &Labelled<'_>, table: &mut Table) {
    let Labelled { file, kind, .. } = *labelled;
    let loaded = load(path, Progress::unwatched());
    let records: Vec<Record> = (loaded.iter())
        .flat_map(|loaded| (0..loaded.source.count()).filter_map(|at| loaded.source.get(at).ok()))
        .collect();
    let boards: Vec<Board> = records.iter().map(|record| record.board.clone()).collect();
    let doubts: Vec<Doubts> = records.iter().map(doubts_of).collect();
    let is_right = boards.iter().map(Board::digits).eq(&labelled.boards);
    match &loaded {
        Err(error) if !is_right => println!("{file}: {error}"),
        _ if boards.len() != labelled.boards.len() => println!("{file}: {} boards", boards.len()),
        _ => {}
    }
    let is_silent = |at: usize| doubts[at].cells.is_empty();
    let mut is_wrong_in_silence = (labelled.boards.len()..boards.len()).any(is_silent);
    for (at, expected) in labelled.boards.iter().enumerate() {
        let board = boards.get(at).cloned().unwrap_or_default();
        let is_right = board.digits() == expected;
        is_wrong_in_silence |= at < boards.len() && !is_right && is_silent(at);
        for cell in Cell::all() {
            let is_right = at < boards.len() && board.digits()[cell] == expected[cell];
            if at < boards.len() && !is_right {
                let doubt = if doubts[at].at(cell).is_some() {
                    "in doubt"
                } else {
                    "with no doubt"
                };
                println!("{file}, board {}: {cell} is misread, {doubt}", at + 1);
            }
            if kind != "handwritten" {
                continue;
            }
            table.count("hand-filled grids, cells right", is_right);
            if let Some(givens) = labelled.givens.get(at).filter(|_| expected[cell].is_some()) {
                let is_right = match board.get(cell) {
                    Square::Empty => false,
                    square => matches!(square, Square::Given(_)) == givens[cell].is_some(),
                };
                table.count("hand-filled grids, given or entry right", is_right);
            }
        }
        if is_right && at < boards.len() {
            table.count(
                "right boards on which the givens are asked about",
                doubts[at].is_split_unclear,
            );
        }
        if kind == "pdf" {
            table.count("boards of PDFs right", is_right);
        }
        if kind != "handwritten" && is_right {
            table.count("right printed boards with no doubtful cell", is_silent(at));
        }
        if let Some(givens) = labelled
            .givens
            .get(at)
            .filter(|_| kind != "handwritten" && is_right)
        {
            table.count(
                "right printed boards with the right givens",
                board.givens() == givens,
            );
        }
    }
    table.count(
        "pictures with a wrong board and no doubtful cell",
        is_wrong_in_silence,
    );
    match kind {
        "photo" => table.count("photos of print, whole board right", is_right),
        "screenshot" => table.count("screenshots, whole board right", is_right),
        "none" => table.count("no board, where there is no Sudoku", is_right),
        _ => {}
    }
}

/// For a JPEG of about 12 megapixels: the time to read it, against that of decoding all of it.
fn time_if_large(path: &Path, file: &str) {
    let bytes = fs::read(path).expect("a picture");
    let decoder = || zune_jpeg::JpegDecoder::new(Cursor::new(&bytes));
    let mut headers = decoder();
    let size = headers.decode_headers().ok().and(headers.dimensions());
    let Some(pixels) = size
        .map(|(width, height)| width * height)
        .filter(|&pixels| pixels > 7_000_000)
    else {
        return;
    };
    let best_of_five = |work: &dyn Fn() -> bool| {
        let time = |_| {
            let start = Instant::now();
            std::hint::black_box(work());
            start.elapsed().as_secs_f64()
        };
        (0..5).map(time).fold(f64::MAX, f64::min)
    };
    let decoding = best_of_five(&|| decoder().decode().is_ok());
    let reading = best_of_five(&|| load(path, Progress::unwatched()).is_ok());
    println!(
        "{file}: {:.1} megapixels, read in {:.0} ms, which is {:.1} times decoding it",
        pixels as f64 / 1e6,
        reading * 1e3,
        reading / decoding
    );
}

/// Each grid as `NAME.cells`, of 81 cut-outs in little-endian floats, and `NAME.labels`.
fn write_cells(path: &Path, labelled: &Labelled<'_>, out: &Path) {
    let picture = decode(&fs::read(path).expect("a picture"));
    let readings = picture
        .and_then(|picture| scan(&picture))
        .unwrap_or_default();
    for (at, (reading, expected)) in readings.iter().flatten().zip(&labelled.boards).enumerate() {
        // So many differences mean another grid, or one that was not found where it is.
        if Cell::all()
            .filter(|&cell| reading.board.digits()[cell] != expected[cell])
            .count()
            > 15
        {
            continue;
        }
        let name = out.join(format!("{}-{at}", labelled.file.replace(['/', '.'], "-")));
        let floats = reading
            .inks
            .as_flattened()
            .iter()
            .flat_map(|ink| ink.to_le_bytes());
        let givens = labelled
            .givens
            .get(at)
            .map(Grid::to_string)
            .unwrap_or_default();
        fs::create_dir_all(out)
            .and_then(|()| fs::write(name.with_extension("cells"), floats.collect::<Vec<_>>()))
            .and_then(|()| {
                fs::write(
                    name.with_extension("labels"),
                    format!("{expected}\n{givens}\n"),
                )
            })
            .expect("a folder to write to");
    }
}
