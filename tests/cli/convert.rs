//! `cassini convert` and `cassini info`.

use crate::support::{Desk, data, pixels, project};

#[test]
fn saturns_wav_loads_back_through_ear() {
    let desk = Desk::new();
    desk.cassini(&["convert", &project("basic/saturn.bas"), "s.wav"]).exits(0);
    desk.cassini(&["info", "s.wav"]).exits(0).prints("Program: \"saturn\" LINE 10");
    let steps = ["--input", "90", "--input", "n", "--screenshot", "s.scr"];
    desk.cassini(&[&["run", "s.wav", "--no-fast-load"], &steps[..]].concat()).exits(0);
    assert!(desk.read("s.scr") == data("saturn/saturn-90n.scr"));
}

#[test]
fn a_screen_becomes_the_same_picture_from_any_holder() {
    let desk = Desk::new();
    desk.write("s.scr", data("saturn/saturn-23.4n.scr"));
    desk.cassini(&[
        "run",
        "s.scr",
        "--snapshot",
        "s.szx",
        "--border",
        "none",
        "--screenshot",
        "run.png",
    ])
    .exits(0);
    desk.cassini(&["convert", "s.scr", "s.tzx"]).exits(0);
    desk.cassini(&["convert", "s.szx", "s.sna"]).exits(0).says("this loses");
    for file in ["s.scr", "s.tzx", "s.sna"] {
        desk.cassini(&["convert", file, "s.png", "--border", "none"]).exits(0);
        assert!(pixels(desk.path("s.png")) == pixels(desk.path("run.png")), "{file}");
    }
    desk.cassini(&["info", "s.sna"]).exits(0).prints("PC  $1F3").prints("IM 1");
    desk.cassini(&["convert", "s.szx", "s.tap"]).exits(2);
    desk.cassini(&["convert", "s.scr", "s.scr"]).exits(2).says("an input");
}

#[test]
fn info_shows_the_sound_part_of_a_damaged_tape() {
    let desk = Desk::new();
    desk.cassini(&["convert", &project("basic/ellipse.bas"), "e.tzx"]).exits(0);
    let tzx = desk.read("e.tzx");
    desk.write("misnamed.tap", &tzx).cassini(&["run", "misnamed.tap"]).exits(0);
    desk.write("cut.tzx", &tzx[..60]).write("loop.tzx", [&tzx[..], &[0x23, 0, 0]].concat());
    desk.cassini(&["info", "cut.tzx"])
        .exits(2)
        .prints("Program: \"ellipse\"")
        .says("block 2")
        .says("offset 34");
    desk.cassini(&["run", "loop.tzx"]).exits(2).says("block 3");
}
