//! Pictures of other kinds of Sudoku are refused by name, and shaded classic ones are not.

use crate::support::camera::{Scene, boards_in, photo_of, refusal};
use crate::support::*;

const REGIONS: &str =
    "111122333111222333114222333444255566444555666474555666777788699778888999778889999";
const GREY: [u8; 3] = [215; 3];

/// The scene as a screen shows it, and as a photo.
fn pictures(grid: &str, change: fn(&mut Scene)) -> [Vec<u8>; 2] {
    let [mut clean, mut photo] = [Scene::of(grid), photo_of(grid)];
    for scene in [&mut clean, &mut photo] {
        scene.cell = 56.0;
        change(scene);
    }
    [clean.draw().png(), photo.draw().jpeg()]
}

fn to_a_diagonal((x, y): (f32, f32)) -> f32 {
    (x - y).abs().min((x + y - 9.0).abs()) * 0.7 - 0.012
}

/// Dashes around cages of three cells, which lie across in the top bands and down in the last.
fn to_a_cage((x, y): (f32, f32)) -> f32 {
    let (long, short) = if y < 6.0 {
        (x % 3.0, y % 1.0)
    } else {
        (y % 3.0, x % 1.0)
    };
    let inside = long.min(3.0 - long).min(short).min(1.0 - short);
    if (x + y) % 0.14 < 0.09 {
        (inside - 0.12).abs() - 0.012
    } else {
        1.0
    }
}

#[test]
fn each_kind_is_refused_by_name() {
    type Change = fn(&mut Scene);
    let kinds: [(&str, Change); 7] = [
        ("jigsaw", |scene| scene.regions = Some(REGIONS)),
        ("jigsaw", |scene| {
            scene.regions = Some(EMPTY);
            scene.ground = |row, column| {
                let region = REGIONS.as_bytes()[row * 9 + column] - b'1';
                Some([250 - region % 3 * 25, 250 - region / 3 * 25, 225])
            };
        }),
        ("diagonal", |scene| scene.more_lines = to_a_diagonal),
        ("diagonal", |scene| {
            scene.more_lines = |(x, y)| {
                if x % 0.12 < 0.07 {
                    to_a_diagonal((x, y))
                } else {
                    1.0
                }
            }
        }),
        ("diagonal", |scene| {
            scene.ground = |row, column| (row == column || row + column == 8).then_some(GREY)
        }),
        ("windoku", |scene| {
            scene.ground = |row, column| (row % 4 > 0 && column % 4 > 0).then_some(GREY)
        }),
        ("killer", |scene| scene.more_lines = to_a_cage),
    ];
    for (name, change) in kinds {
        for picture in pictures(CLASSIC, change) {
            let ran = Sandbox::new().pipe(picture, "convert");
            assert!(
                ran.code == 2 && ran.out.is_empty() && ran.err.contains(name),
                "{name}: {ran:?}"
            );
        }
    }
    for picture in pictures(EMPTY, |scene| scene.more_lines = to_a_cage) {
        assert!(refusal(picture).contains("killer"));
    }
}

#[test]
fn the_shading_of_a_classic_grid_is_no_rule() {
    let shadings: [fn(&mut Scene); 4] = [
        |scene| scene.ground = |row, column| ((row / 3 + column / 3) % 2 == 0).then_some(GREY),
        |scene| scene.ground = |row, column| ((row + column) % 2 == 0).then_some(GREY),
        |scene| {
            scene.ground =
                |row, column| (CLASSIC.as_bytes()[row * 9 + column] != b'.').then_some(GREY)
        },
        |scene| {
            scene.ground = |row, column| {
                (row == 4 || column == 4 || (row / 3, column / 3) == (1, 1)).then_some(GREY)
            }
        },
    ];
    for shading in shadings {
        for picture in pictures(CLASSIC, shading) {
            assert_eq!(boards_in(picture), [CLASSIC]);
        }
    }
}
