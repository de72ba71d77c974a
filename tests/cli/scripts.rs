//! `cassini test`.

use crate::support::{Desk, pixels, project};

const LISTING: &str = "10 INPUT n: PRINT FLASH 1;n*2: LPRINT n: SAVE \"n\" CODE 16384,8";
const SCRIPT: &str = "load ../p.bas\ninput 21\nexpect-text 42\nexpect-screen gold/p.png\n\
                      expect-screen gold/p.scr\nexpect-printer gold/paper.png\nkey enter\nexpect-tape gold/p.tap\n";

fn suite() -> Desk {
    let desk = Desk::new();
    desk.write("p.bas", LISTING).write("t/p.zxtest", SCRIPT);
    desk
}

#[test]
fn the_projects_own_scripts_pass() {
    cassini::test(project("tests/scripts")).unwrap();
}

#[test]
fn only_update_writes_goldens_and_it_names_them() {
    let desk = suite();
    desk.cassini(&["test"]).exits(1).prints("t/p.zxtest ... FAILED").prints("--update");
    assert!(!desk.path("t/gold").exists());
    let updated = desk.cassini(&["test", "--update"]).exits(0).prints("updated t/gold/p.tap");
    assert_eq!(updated.stdout.matches("updated").count(), 4);
    desk.cassini(&["test", "t"]).exits(0).prints("test result: ok. 1 passed; 0 failed");
    assert!(!desk.cassini(&["test", "--update"]).exits(0).stdout.contains("updated"));
}

#[test]
fn one_changed_pixel_fails_with_a_picture_until_it_is_mended() {
    let desk = suite();
    desk.cassini(&["test", "--update"]).exits(0);
    let mut golden = pixels(desk.path("t/gold/p.png"));
    golden[(100, 90)].0[2] ^= 1;
    golden.save(desk.path("t/gold/p.png")).unwrap();
    let failed = desk.cassini(&["test"]).exits(1).prints("1 pixel differs, at (100, 90)");
    failed.prints("t/p.p.diff.png").prints("|42").prints("p.zxtest:4:1");
    let sheet = pixels(desk.path("t/p.p.diff.png"));
    let red: Vec<_> =
        sheet.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 0]).collect();
    assert_eq!((red.len(), red[0].0, red[0].1), (1, 6 + 2 * 326 + 100, 20 + 90));

    desk.cassini(&["test", "--update"]).exits(0).prints("updated t/gold/p.png");
    desk.cassini(&["test"]).exits(0);
    assert!(!desk.path("t/p.p.diff.png").exists());
}

#[test]
fn a_golden_may_have_any_size_and_either_phase_of_flash() {
    let desk = Desk::new();
    desk.write("s.zxtest", "load p.bas\nexpect-screen a.png\nexpect-screen b.png");
    for (wait, more) in [("5f", ["a.png", "--border", "none"]), ("21f", ["b.png", "--scale", "2"])]
    {
        desk.run(
            "10 PRINT FLASH 1;1: PAUSE 0",
            &[&["--wait", wait, "--screenshot"], &more[..]].concat(),
        )
        .exits(0);
    }
    desk.cassini(&["test"]).exits(0);
}

#[test]
fn mistakes_are_all_shown_before_anything_runs() {
    let desk = suite();
    desk.write(
        "z.zxtest",
        "load no.bas\r\n\r\n  inptu 1\nwait 5\nborder thin\nexpect-screen a.gif\ntext\ntext\n",
    );
    let outcome = desk.cassini(&["test", "--update"]).exits(2).says("did you mean `input`");
    for place in ["1:6", "3:3", "4:6", "5:8", "6:15", "8:1"] {
        assert!(
            outcome.stderr.contains(&format!("z.zxtest:{place}\n")),
            "{place}: {}",
            outcome.stderr
        );
    }
    assert!(outcome.stdout.is_empty() && !desk.path("t/gold").exists());
    Desk::new().cassini(&["test"]).exits(2).says("no .zxtest script");
}

#[test]
fn a_report_fails_a_script_that_does_not_expect_it() {
    let desk = Desk::new();
    desk.write("p.bas", "10 PRINT \"a\";1/0");
    let test = |script: &str| {
        desk.write("s.zxtest", format!("load p.bas\n{script}")).cassini(&["test", "--update"])
    };
    test("expect-text a\nexpect-report 6 Number too big").exits(0);
    test("expect-report 1").exits(1).prints("found `6 Number too big, 10:1`");
    test("expect-screen s.png").exits(1).prints("6 Number too big");
    assert!(!desk.path("s.png").exists());
}

#[test]
fn a_timeout_shows_the_step_that_was_waiting() {
    let desk = Desk::new();
    desk.write("p.bas", "10 PRINT \"busy\"\n20 GO TO 20")
        .write("s.zxtest", "load p.bas\ntimeout 2s\nwait 1f\ninput 5\nkey a");
    desk.cassini(&["test"]).exits(1).prints("`input 5`").prints("s.zxtest:4:1").prints("|busy");
}

#[test]
fn shards_share_the_scripts_out_and_junit_keeps_text_as_text() {
    let desk = Desk::new();
    for name in ["a", "b", "c<&>"] {
        desk.write(&format!("{name}.zxtest"), "expect-text ]]> \"\u{1}");
    }
    desk.cassini(&["test", "--shard", "2/2"])
        .exits(1)
        .prints("b.zxtest")
        .prints("1 failed; 2 filtered out");
    desk.cassini(&["test", "--shard", "4/4"]).exits(0).prints("running 0 tests");
    desk.cassini(&["test", "--shard", "0/2"]).exits(2);
    desk.cassini(&["test", "--shard", "1/2", "--junit", "r.xml"]).exits(1);
    let xml = String::from_utf8(desk.read("r.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="2" failures="2""#) && xml.contains("c&lt;&amp;&gt;.zxtest"),
        "{xml}"
    );
    assert!(!xml.contains("]]>") && !xml.contains('\u{1}'));
}

#[test]
fn two_scripts_cannot_update_one_golden_differently() {
    let desk = Desk::new();
    desk.write("a.zxtest", "command BORDER 1\nexpect-screen s.png")
        .write("b.zxtest", "command BORDER 2\nexpect-screen s.png");
    desk.cassini(&["test", "--update"]).exits(1).prints("different things");
}
