//! Stored lines back to text.

use super::charset::{self, ENTER, FIRST_BLOCK, FIRST_UDG, LAST_UDG, NUMBER_MARK, UP_ARROW};
use super::number::NUMBER_LEN;
use super::token::{self, keyword};

/// A stored line's body as text, spaced as LIST spaces it, without its hidden numbers or a space
/// at either end. Control codes, user-defined graphics and keywords inside a string or a REM are
/// written as escapes, so that the text builds again. Spaces that the line stores between its
/// words are shown, though building drops them.
pub fn line_text(body: &[u8]) -> String {
    let body = body.strip_suffix(&[ENTER]).unwrap_or(body);
    let mut text = String::new();
    let (mut in_string, mut in_remark) = (false, false);
    // A keyword's trailing space is written only once something follows it.
    let mut space_due = false;
    let mut operands_due = 0;
    let mut codes = body.iter().copied();
    while let Some(code) = codes.next() {
        let verbatim = in_string || in_remark;
        if code == NUMBER_MARK && !verbatim && operands_due == 0 {
            codes.nth(NUMBER_LEN - 1);
            continue;
        }
        if std::mem::take(&mut space_due) {
            text.push(' ');
        }
        // The ROM looks for a string's end with no regard for control codes.
        in_string ^= code == b'"' && (in_string || operands_due == 0);
        if operands_due > 0 && !(verbatim && code == b'"') {
            operands_due -= 1;
            push_byte(&mut text, code);
        } else if let Some(word) = keyword(code).filter(|_| !verbatim) {
            if has_leading_space(code, word) && !text.is_empty() && !text.ends_with(' ') {
                text.push(' ');
            }
            text.push_str(word);
            space_due = has_trailing_space(code, word);
            in_remark = code == token::REM;
        } else {
            operands_due = charset::operand_count(code);
            push_character(&mut text, code);
        }
    }
    text
}

/// The inside of a string as text.
pub fn verbatim_text(codes: &[u8]) -> String {
    let mut text = String::new();
    codes.iter().for_each(|&code| push_character(&mut text, code));
    text
}

/// PO-SEARCH ($0C41): only words from OR on.
fn has_leading_space(code: u8, word: &str) -> bool {
    code >= token::OR && word.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// PO-TOKENS ($0C10): all but RND, INKEY$, PI and the keywords that end in a sign.
fn has_trailing_space(code: u8, word: &str) -> bool {
    code > token::PI && word.ends_with(|c: char| c.is_ascii_alphabetic() || c == '$')
}

fn push_character(text: &mut String, code: u8) {
    match (code, charset::glyph(code)) {
        (b'\\', _) => text.push_str(r"\\"),
        (UP_ARROW, _) => text.push('^'),
        (FIRST_BLOCK, _) => text.push_str(r"\  "),
        (FIRST_UDG..=LAST_UDG, _) => text.extend(['\\', char::from(b'a' + (code - FIRST_UDG))]),
        (_, Some(glyph)) => text.push(glyph),
        (_, None) => push_byte(text, code),
    }
}

fn push_byte(text: &mut String, code: u8) {
    text.push_str(&format!(r"\{{{code}}}"));
}
