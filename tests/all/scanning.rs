//! Boards from pictures.

use ninefold::internal::{Dice, Picture, decode, scan};

use crate::support::camera::{Drawn, Scene, blotted, boards_in, classic_with, photo_of, refusal};
use crate::support::*;

#[test]
fn each_encoding_is_told_by_its_content_and_gives_the_same_puzzle() {
    let drawn = Scene::of(CLASSIC).draw();
    let sandbox = Sandbox::new();
    for picture in [
        drawn.png(),
        drawn.jpeg(),
        drawn.webp(),
        drawn.gif(),
        drawn.bmp(),
    ] {
        let ran = sandbox
            .write("misnamed.txt", picture)
            .run("solve misnamed.txt");
        assert_eq!((ran.out.trim(), &*ran.err), (SOLVED, ""));
    }
}

#[test]
fn a_warped_and_shadowed_photo_is_read_at_any_turn() {
    for degrees in [0.0, 7.0, -22.0, 40.0, 90.0, 185.0, 262.0] {
        let photo = Scene {
            degrees,
            ..photo_of(CLASSIC)
        };
        assert_eq!(
            boards_in(photo.draw().jpeg()),
            [CLASSIC],
            "at {degrees} degrees"
        );
    }
}

#[test]
fn a_grid_with_only_its_boxes_drawn_is_read() {
    let scene = Scene {
        has_thin_lines: false,
        ..Scene::of(CLASSIC)
    };
    assert_eq!(boards_in(scene.draw().png()), [CLASSIC]);
}

#[test]
fn digits_as_small_as_pencil_marks_are_read_if_none_is_larger() {
    let scene = Scene {
        digit: 0.22,
        cell: 70.0,
        ..Scene::of(CLASSIC)
    };
    assert_eq!(boards_in(scene.draw().png()), [CLASSIC]);
}

#[test]
fn an_apps_second_colour_becomes_entries_and_its_marks_are_left_out() {
    let game = classic_with(&[("r1c3", 'd'), ("r1c4", 'f'), ("r2c2", 'm'), ("r9c1", 'c')]);
    let dark = [[25, 25, 30], [235, 235, 235], [90, 170, 255]];
    for colours in [Scene::of("").colours, dark] {
        let rig = Rig::on_file(
            "app.png",
            Scene {
                colours,
                ..Scene::of(&game)
            }
            .draw()
            .png(),
        );
        assert_eq!(rig.board().givens().to_string(), CLASSIC);
        assert_eq!(
            rig.digits(),
            classic_with(&[("r1c3", '4'), ("r1c4", '6'), ("r9c1", '3')])
        );
    }
}

#[test]
fn several_grids_come_in_reading_order() {
    let reversed: String = CLASSIC.chars().rev().collect();
    let grids = [CLASSIC, SOLVED, &reversed].map(String::from).to_vec();
    let page = Scene {
        grids: grids.clone(),
        columns: 2,
        degrees: 3.0,
        ..Scene::of("")
    };
    assert_eq!(boards_in(page.draw().png()), grids);
}

#[test]
fn a_much_smaller_grid_beside_the_puzzle_is_left_out() {
    let small = Scene {
        cell: 22.0,
        ..Scene::of(SOLVED)
    }
    .draw();
    assert_eq!(boards_in(small.png()), [SOLVED]);
    let page = |shift| {
        let mut page = Scene {
            cell: 48.0,
            shift,
            ..Scene::of(CLASSIC)
        }
        .draw();
        for row in small.rgb.chunks(3 * small.width) {
            page.rgb
                .extend(row.iter().chain(&[250; 3].repeat(page.width - small.width)));
        }
        page.height += small.height;
        page.png()
    };
    assert_eq!(boards_in(page(0.0)), [CLASSIC]);
    assert!(refusal(page(4.5)).contains("cut off"));
}

#[test]
fn a_conflict_is_reported_and_never_mended() {
    let ran = Sandbox::new().pipe(photo_of(BROKEN).draw().jpeg(), "check --json");
    assert_eq!(ran.code, 1);
    let typed = Sandbox::new().pipe(BROKEN, "check --json").json();
    assert_eq!(ran.json()[0]["conflicts"], typed[0]["conflicts"]);
    assert_eq!(typed[0].get("doubtful"), None);
    // A printed clash is more often a misreading, so the rules add doubt.
    assert_ne!(ran.json()[0]["doubtful"], serde_json::json!([]));
}

#[test]
fn commands_name_the_doubtful_cells() {
    let sandbox = Sandbox::new();
    sandbox
        .write("blot.png", blotted())
        .write("clean.png", Scene::of(CLASSIC).draw().png());
    let lines = sandbox.run("check --json blot.png clean.png").json();
    let doubtful = lines[0]["doubtful"].as_array().unwrap();
    assert!(doubtful.contains(&"r1c3".into()) && doubtful.contains(&"r9c1".into()));
    assert_eq!(lines[1]["doubtful"], serde_json::json!([]));
    for command in [
        "check",
        "check --summary",
        "convert",
        "solve",
        "grade",
        "hint",
    ] {
        let err = sandbox.run(&format!("{command} blot.png")).err;
        assert!(
            err.contains("blot.png, board 1: check these doubtful cells: ") && err.contains("r9c1"),
            "{command}: {err}"
        );
    }
}

#[test]
fn what_is_no_whole_sudoku_says_why() {
    let whole = Scene::of(CLASSIC).draw();
    let mut huge = whole.jpeg();
    let frame = huge
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    huge[frame + 5..frame + 9].fill(0x7F);
    let halved = |bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec();
    let blank_page = Scene {
        colours: [[250; 3]; 3],
        ..Scene::of(CLASSIC)
    };
    for (picture, cause) in [
        (blank_page.draw().png(), "no Sudoku"),
        (Scene::of(&"1.2.3.".repeat(6)).draw().png(), "6 by 6"),
        (
            Scene {
                shift: 3.6,
                ..Scene::of(CLASSIC)
            }
            .draw()
            .png(),
            "cut off",
        ),
        (
            Scene {
                shift: -5.5,
                ..Scene::of(CLASSIC)
            }
            .draw()
            .png(),
            "cut off",
        ),
        (halved(whole.png()), "damaged"),
        (halved(whole.jpeg()), "damaged"),
        (halved(whole.webp()), "damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec(), "HEIC"),
        (
            b"II*\0\x08\0\0\0\0\0\0\0".to_vec(),
            "TIFF picture cannot be read; export",
        ),
        (halved(whole.gif()), "damaged"),
        (halved(whole.bmp()), "damaged"),
        (huge, "more than 120 megapixels"),
    ] {
        let message = refusal(picture);
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn damaged_pictures_never_panic() {
    let drawn = Scene {
        cell: 16.0,
        ..photo_of(CLASSIC)
    }
    .draw();
    let mut dice = Dice::new(26, 0);
    let (mut decoded, mut refused) = (0, 0);
    for whole in [
        drawn.png(),
        drawn.jpeg(),
        drawn.webp(),
        drawn.gif(),
        drawn.bmp(),
    ] {
        for round in 0..rounds(60) {
            let mut bytes = whole.clone();
            // Every other round aims at the header, which gives the sizes.
            let reach = if round % 2 == 0 { 200 } else { bytes.len() };
            for _ in 0..=dice.below(4) {
                bytes[dice.below(reach)] = dice.below(256) as u8;
            }
            match decode(&bytes).map(|picture| scan(&picture)) {
                Ok(_) => decoded += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        decoded > 0 && refused > 0,
        "{decoded} decoded, {refused} refused"
    );
}

#[test]
fn pictures_of_any_shape_never_panic() {
    let mut dice = Dice::new(26, 1);
    for (width, height) in [
        (1, 1),
        (1, 9000),
        (9000, 2),
        (64, 64),
        (65, 900),
        (900, 65),
        (241, 243),
    ] {
        let noise: Vec<u8> = (0..width * height).map(|_| dice.below(256) as u8).collect();
        let squares: Vec<u8> = (0..width * height)
            .map(|at| {
                if at % width % 14 * (at / width % 14) == 0 {
                    0
                } else {
                    255
                }
            })
            .collect();
        for samples in [noise, squares] {
            assert!(scan(&Picture::from_samples(width, height, &samples).unwrap()).is_err());
        }
    }
}

#[test]
fn a_jpeg_may_be_padded_cut_before_its_end_marker_or_mirrored() {
    let mut drawn = Scene::of(CLASSIC).draw();
    let whole = drawn.jpeg();
    let (body, end) = whole.split_at(whole.len() - 2);
    let tables = whole
        .windows(2)
        .position(|marker| marker == [0xFF, 0xDB])
        .unwrap();
    let mut pictures = vec![
        body.to_vec(),
        [&whole[..tables], &[0; 7], &whole[tables..]].concat(),
        [body, &[0; 40], end].concat(),
        [&whole[..], &[0; 999]].concat(),
    ];
    for row in drawn.rgb.chunks_mut(3 * drawn.width) {
        row.as_chunks_mut::<3>().0.reverse();
    }
    for orientation in [2, 4, 5, 7] {
        let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let mirrored = drawn.jpeg();
        pictures.push(
            [
                &mirrored[..2],
                exif,
                &[orientation],
                &[0; 6],
                &mirrored[2..],
            ]
            .concat(),
        );
    }
    for (nth, picture) in pictures.into_iter().enumerate() {
        assert_eq!(boards_in(picture), [CLASSIC], "picture {nth}");
    }
}

#[test]
fn a_long_screenshot_gives_each_of_its_grids_once() {
    let [first, second] = [CLASSIC, SOLVED].map(|grid| Scene::of(grid).draw());
    for rows_between in [1300, 1550] {
        let gap = vec![250; 3 * first.width * rows_between];
        let page = Drawn {
            width: first.width,
            height: 2 * (first.height + rows_between),
            rgb: [&gap[..], &first.rgb, &gap, &second.rgb].concat(),
        };
        assert_eq!(boards_in(page.png()), [CLASSIC, SOLVED]);
    }
}

#[test]
fn ink_in_the_middle_of_a_cell_is_never_blank_without_a_doubt() {
    let doubts_of = |scene: Scene| {
        let line = Sandbox::new()
            .pipe(scene.draw().png(), "check --json")
            .json()
            .remove(0);
        line["doubtful"].as_array().unwrap().clone()
    };
    assert_eq!(
        doubts_of(Scene::of(&classic_with(&[("r1c3", 'v')]))),
        ["r1c3"]
    );
    for grey in [200, 210, 220] {
        let mut faint = Scene::of(&classic_with(&[("r1c3", 'd'), ("r2c2", 'g')]));
        faint.colours[2] = [grey; 3];
        let (read, doubts) = (boards_in(faint.draw().png()).remove(0), doubts_of(faint));
        for (name, digit) in [("r1c3", b'4'), ("r2c2", b'7')] {
            assert!(
                read.as_bytes()[cell(name).index()] == digit || doubts.contains(&name.into()),
                "{grey} {name}"
            );
        }
    }
}

#[test]
fn givens_may_be_red_or_highlighted() {
    let givens_in = |scene: Scene| {
        let ran = Sandbox::new().pipe(scene.draw().png(), "convert --givens");
        assert_eq!(ran.err, "");
        ran.out.trim().to_string()
    };
    // The first two bands are solved, which is more entries than a puzzle needs clues.
    let entry = |(at, clue): (usize, char)| match clue {
        '.' if at < 54 => char::from(SOLVED.as_bytes()[at] - b'1' + b'a'),
        _ => clue,
    };
    let mut red = Scene::of(&String::from_iter(CLASSIC.char_indices().map(entry)));
    red.colours = [[255; 3], [200, 20, 20], [0; 3]];
    assert_eq!(givens_in(red), CLASSIC);

    assert_eq!(givens_in(Scene::of(&CLASSIC.replace('6', "f"))), CLASSIC);
    let mut selected = Scene::of(&CLASSIC.replacen('3', "c", 1));
    selected.colours[2] = [255; 3];
    selected.ground = |row, column| ((row, column) == (0, 1)).then_some([40, 110, 230]);
    assert_eq!(givens_in(selected), CLASSIC);
}

#[test]
fn a_puzzle_copied_by_hand_has_only_givens() {
    let rig = Rig::on_file("copy.jpg", include_bytes!("../fixtures/copied-by-hand.jpg"));
    assert_eq!(rig.board().givens().to_string(), CLASSIC);
}

#[test]
fn a_full_grid_of_large_digits_is_not_taken_for_a_samurai() {
    let picture = include_bytes!("../fixtures/full-in-large-digits.png");
    assert_eq!(
        Rig::on_file("app.png", picture).digits(),
        "645319827321578469879264153537192648198436572462857391953621784214785936786943215"
    );
}

#[test]
fn clues_that_are_no_classic_puzzle_may_be_a_variant() {
    let picture = Scene::of(&format!("{:.<81}", &CLASSIC[..63])).draw().png();
    assert!(
        Sandbox::new()
            .pipe(picture.clone(), "convert")
            .err
            .contains("may be a variant")
    );
    Rig::on_file("a.png", picture).shows("or a variant");
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_picture_is_read_in_half_a_gibibyte() {
    let drawn = Scene::of(CLASSIC).draw();
    // Ten times as wide and as tall, and with alpha: 25 megapixels.
    let row = |row: &[u8]| {
        let pixels = row
            .chunks(3)
            .map(|pixel| [pixel, &[255]].concat().repeat(10));
        pixels.flatten().collect::<Vec<_>>().repeat(10)
    };
    let rgba: Vec<u8> = drawn.rgb.chunks(3 * drawn.width).flat_map(row).collect();
    let mut png = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut png, 10 * drawn.width as u32, 10 * drawn.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rgba)
        .unwrap();
    let sandbox = Sandbox::new();
    sandbox
        .write("large.png", png)
        .write("game.sdk", nine_lines(SOLVED));
    let line = format!(
        "ulimit -v 524288; exec {} game.sdk",
        env!("CARGO_BIN_EXE_ninefold")
    );
    let mut pty = pty::Pty::shell(&sandbox, &line);
    let dropped = format!("\x1b[200~{}\x1b[201~", sandbox.path("large.png").display());
    pty.wait_for("game.sdk")
        .send(&dropped)
        .wait_for("Read 1 board");
}
