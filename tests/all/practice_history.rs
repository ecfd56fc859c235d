//! What practice remembers: rounds, ratings, days and the choices of its menu.

use std::rc::Rc;

use crate::practice::{HISTORY, answer, play, row};
use crate::support::*;

const DAY: u64 = 24 * 60 * 60;

#[test]
fn a_round_stands_beside_the_last_and_the_best() {
    let mut rig = Rig::empty();
    play(rig.keys("p1"), "+++++++--+").lacks("personal best");
    assert_eq!(row(&rig, "Right"), "8/10 - -");
    play(rig.keys("<enter>"), "+-+-+-+-++").lacks("personal best");
    assert_eq!(row(&rig, "Right"), "6/10 8/10 8/10");
    let mut rig = rig.restarted(None);
    play(rig.keys("p1"), "+++++++++-").shows("A personal best");
    assert_eq!(row(&rig, "Right"), "9/10 6/10 8/10");
    assert!(row(&rig, "Rating").contains("(+"));
    assert_eq!(row(rig.keys("s"), "Longest run"), "11 right");
}

#[test]
fn retries_and_fixed_levels_move_neither_the_rating_nor_the_level() {
    let mut rig = Rig::empty();
    play(rig.keys("p1"), "---+++").keys("<esc>");
    let standing = |rig: &mut Rig| row(rig, "Is this board valid?");
    play(rig.keys("m"), "+++").shows("a retry is not rated");
    let rated = standing(rig.keys("<esc>"));
    assert!(rated.starts_with("level 2 rated "), "{rated}");
    play(rig.keys("vvvvv1"), "++++")
        .keys("<esc>")
        .shows("a set level is not rated");
    assert_eq!(standing(rig.keys("<esc>vv")), rated);

    let mut without_them = Rig::empty();
    assert_eq!(
        standing(play(without_them.keys("p1"), "---+++").keys("<esc><esc>")),
        rated
    );
}

#[test]
fn the_rating_is_charted_over_dates_and_the_streak_ends_with_a_day_left_out() {
    let mut rig = Rig::empty();
    rig.keys("p");
    for _ in 0..3 {
        play(rig.pass(DAY).keys("1"), "++++++").keys("<esc><esc>");
    }
    rig.shows("3-day streak")
        .pass(DAY)
        .shows("3-day streak")
        .keys("s");
    assert!(row(&rig, " 2 Jan").starts_with("4 Jan"));
    rig.shows("median seconds").shows("% right");
    let screen = rig.screen();
    let levels = screen
        .lines()
        .rfind(|line| line.starts_with(" level"))
        .unwrap();
    assert_eq!(levels.replace(['·', ' '], ""), "level12345");
    rig.pass(DAY).lacks("streak");
}

#[test]
fn the_daily_round_is_the_same_for_everyone_on_a_date_and_its_first_try_stands() {
    let boards = |rig: &mut Rig| -> Vec<String> {
        rig.keys("d");
        let mut boards = Vec::new();
        for _ in 0..10 {
            boards.push(rig.seen());
            let name = row(rig, "ninefold");
            let names = ["judge", "find", "units", "fit", "repair", "proofread"];
            let (_, drill) = names
                .into_iter()
                .zip('1'..)
                .find(|(drill, _)| name.starts_with(drill))
                .unwrap();
            let keys = answer(rig, drill, true);
            rig.keys(&keys).keys("<enter>");
        }
        rig.shows("10/10").keys("<esc>");
        boards
    };
    let mut newcomer = Rig::empty();
    let first = boards(newcomer.keys("p"));
    let mut veteran = Rig::on_board(CLASSIC);
    play(veteran.pass(5000).keys("p1"), "++++").keys("<esc><esc>rvb");
    assert_eq!(boards(&mut veteran), first);
    assert_eq!(
        row(veteran.keys("d").shows("retry").keys("<esc>"), "on 1 Jan."),
        "10 of 10"
    );
    assert_eq!(row(veteran.pass(DAY), "on 2 Jan."), "new");
    assert_ne!(boards(&mut veteran), first);
}

#[test]
fn the_menu_remembers_its_choices_and_its_file() {
    let mut rig = Rig::empty();
    rig.sandbox.write("mine.txt", CLASSIC);
    rig.keys("prvvf~/mine.txt<enter>4<esc>");
    let mut rig = rig.restarted(None);
    rig.keys("p")
        .shows("‹ sprint")
        .shows("‹ 2,")
        .shows("‹ mine.txt ›")
        .shows("› 4 fit");
    std::fs::remove_file(rig.sandbox.path("mine.txt")).unwrap();
    rig.restarted(None)
        .keys("p")
        .shows("Cannot open mine.txt")
        .shows("‹ generated ›")
        .shows("‹ sprint");
}

#[test]
fn choices_of_version_1_open_and_damaged_ones_give_the_usual() {
    for (text, expected) in [
        (
            include_str!("../fixtures/practice-menu-1.json"),
            "‹ 4, not rated ›",
        ),
        ("{\"version\":1,", "‹ adapts to you"),
    ] {
        let sandbox = Rc::new(Sandbox::new());
        sandbox.write(".state/ninefold/practice-menu.json", text);
        Rig::start(&sandbox, None).keys("p").shows(expected);
    }
}

#[test]
fn history_of_version_2_opens() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(HISTORY, include_str!("../fixtures/practice-2.jsonl"));
    let mut rig = Rig::start(&sandbox, None);
    rig.pass(1_798_290_000)
        .keys("p")
        .shows("2-day streak")
        .shows("1 of 1")
        .keys("s6")
        .shows("6 answers");
    assert_eq!(row(&rig, "Best sprint"), "2 at level 1");
}

#[test]
fn history_of_version_1_opens_and_damage_costs_one_record() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(
        HISTORY,
        format!(
            "junk\n{}{{\"version\":1,\"ti",
            include_str!("../fixtures/practice-1.jsonl")
        ),
    );
    let mut first = Rig::start(&sandbox, None);
    let mut second = Rig::start(&sandbox, None);
    first
        .keys("ps")
        .shows("4 answers")
        .shows("25 Dec")
        .shows("3 right");
    assert!(row(&first, "› judge").starts_with("1113 3 100% 2.5s"));
    first
        .keys("j")
        .shows("box conflicts")
        .keys("<esc>")
        .shows("level 3  rated 1113");
    play(first.keys("1"), "+").keys("<esc>");
    assert_eq!(row(&first, "Right"), "1/1 3/3 -");
    second.keys("p1y");
    Rig::start(&sandbox, None).keys("ps").shows("6 answers");
}

#[test]
fn a_full_history_stays_whole_and_takes_no_more() {
    const FULL: u64 = 64 << 20;
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(HISTORY, include_str!("../fixtures/practice-1.jsonl"));
    let file = std::fs::File::options()
        .write(true)
        .open(sandbox.path(HISTORY))
        .unwrap();
    file.set_len(FULL).unwrap();
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("ps").shows("4 answers");
    rig.keys("<esc>1y").shows("has reached 64 MiB");
    assert_eq!(file.metadata().unwrap().len(), FULL);
}

#[test]
fn history_of_version_3_opens() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(HISTORY, include_str!("../fixtures/practice-3.jsonl"));
    let mut rig = Rig::start(&sandbox, None);
    assert!(row(rig.keys("ps").shows("2 answers"), "› judge").contains("50% 4.0s"));
    assert!(row(rig.keys("<esc>t"), "  X-wing").starts_with("slow"));
}

#[test]
fn a_question_seen_and_left_or_hinted_helps_neither_the_level_nor_the_run() {
    let mut rig = Rig::empty();
    rig.keys("p1");
    for _ in 0..3 {
        play(&mut rig, "++").keys("<esc><esc>1");
        play(play(&mut rig, "++").keys("i"), "+").shows("level 1");
    }
    let mut rig = Rig::empty();
    play(rig.keys("p1"), "+++")
        .shows("level 2")
        .keys("<esc><esc>1")
        .shows("level 2");
    rig.keys("q");
    let mut rig = rig.restarted(None);
    assert_eq!(row(rig.keys("ps"), "Longest run"), "3 right");
    assert!(row(&rig, "› judge").contains(" 1 60% "), "{}", rig.screen());
}

#[test]
fn a_daily_round_that_was_left_resumes() {
    let mut whole = Rig::empty();
    let mut rig = Rig::empty();
    let answer_one = |rig: &mut Rig| {
        let names = ["judge", "find", "units", "fit", "repair", "proofread"];
        let header = row(rig, "ninefold");
        let drill = names
            .into_iter()
            .zip('1'..)
            .find(|(name, _)| header.starts_with(name))
            .unwrap()
            .1;
        let keys = answer(rig, drill, true);
        rig.keys(&keys).keys("<enter>");
    };
    for rig in [&mut whole, &mut rig] {
        answer_one(rig.keys("pd"));
        answer_one(rig);
    }
    rig.keys("<esc>")
        .shows("Left after 2 of 10")
        .lacks("perfect");
    let mut rig = rig.restarted(None);
    rig.keys("p")
        .shows("2 of 2, 8 to go")
        .keys("d")
        .shows("3 of 10")
        .shows("daily round");
    assert_eq!(rig.seen(), whole.seen());
    for _ in 0..8 {
        answer_one(&mut rig);
    }
    rig.shows("A perfect round").shows("10/10");
}

#[test]
fn always_answering_invalid_is_not_perfect_in_any_kind_of_unit() {
    let mut rig = Rig::empty();
    rig.keys("pr");
    rig.keys("r1")
        .keys(&"n<enter>".repeat(40))
        .keys("<esc>")
        .shows("conflicts that do not exist");
    let shares = row(rig.keys("s").lacks("100%"), "rows");
    assert!(shares.contains("% columns"), "{shares}");
}

#[test]
fn answers_of_version_4_set_the_level_of_their_own_kind_and_no_rating() {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(HISTORY, include_str!("../fixtures/practice-4.jsonl"));
    sandbox.write(
        &HISTORY.replace(".jsonl", "-menu.json"),
        include_str!("../fixtures/practice-menu-1-kind.json"),
    );
    let mut rig = Rig::start(&sandbox, None);
    rig.keys("p").shows("‹ 6x6 diagonal ›").shows("level 2");
    rig.keys("z9d<enter>")
        .shows("‹ classic ›")
        .lacks("level 2")
        .lacks("rated 8");
}
