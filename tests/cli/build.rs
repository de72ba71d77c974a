//! `cassini build`.

use crate::support::{Desk, data, payloads, project};

#[test]
fn tapes_hold_the_reference_programs() {
    for name in ["saturn", "ellipse"] {
        let desk = Desk::new();
        desk.cassini(&["build", &project(&format!("basic/{name}.bas")), "-o", "p.tap"]).exits(0);
        assert!(payloads(&desk.read("p.tap"))[1] == data(&format!("saturn/{name}.program")));
    }
}

#[test]
fn the_header_has_the_name_and_the_autostart() {
    let desk = Desk::new();
    desk.write("a long file name.bas", "10 PRINT 1\n20 PRINT 2");
    let header = |more: &[&str]| {
        desk.cassini(&[&["build", "a long file name.bas", "-o", "p.tap"], more].concat()).exits(0);
        payloads(&desk.read("p.tap")).remove(0)
    };
    assert_eq!(header(&[]), b"\0a long fil\x1A\0\x0A\0\x1A\0");
    assert_eq!(header(&["--name", "£", "--autostart", "20"]), b"\0`         \x1A\0\x14\0\x1A\0");
    assert_eq!(header(&["--autostart", "none"])[13..15], [0, 0x80]);
}

#[test]
fn a_tape_starts_by_itself_unless_told_not_to() {
    let desk = Desk::new();
    desk.write("p.bas", "10 PRINT 6*7");
    for (autostart, printed) in [("10", "42\n"), ("none", "")] {
        desk.cassini(&["build", "p.bas", "--autostart", autostart]).exits(0);
        assert_eq!(desk.cassini(&["run", "p.tap", "--transcript"]).exits(0).stdout, printed);
    }
}

#[test]
fn mistakes_are_placed_and_no_tape_is_written() {
    let desk = Desk::new();
    desk.write("p.bas", "10 PRINT (1\r\n20 CLS\r\n30 LET a$=1\r\n");
    desk.cassini(&["build", "p.bas", "-o", "p.tap"])
        .exits(2)
        .says("p.bas:1:")
        .says("p.bas:3:")
        .says("^");
    assert!(!desk.path("p.tap").exists());
}
