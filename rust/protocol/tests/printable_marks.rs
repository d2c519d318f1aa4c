//! Text from the network loses its control characters and its piles of combining marks, while
//! real text stays whole.

use protocol::printable;

fn shown(text: &str) -> String {
    printable(text.as_bytes(), 1000)
}

#[test]
fn control_characters_are_spelt_out() {
    assert_eq!(
        shown("\x1b[2Jé\u{202e}\u{9b}"),
        "\\u{1b}[2Jé\\u{202e}\\u{9b}"
    );
}

#[test]
fn long_text_is_cut_by_characters() {
    assert_eq!(printable("青青青".as_bytes(), 2), "青青…");
}

#[test]
fn a_pile_of_marks_is_cut_short() {
    for mark in ["\u{301}", "\u{e49}", "\u{489}"] {
        let pile = format!("a{}b", mark.repeat(80));
        assert_eq!(shown(&pile), format!("a{}b", mark.repeat(5)));
    }
}

#[test]
fn invisible_characters_do_not_start_a_new_pile() {
    for invisible in ["\u{200d}", "\u{200b}", "\u{34f}", "\u{fe0f}"] {
        let pile = format!("a{}", format!("\u{301}{invisible}").repeat(80));
        assert!(shown(&pile).matches('\u{301}').count() <= 5);
    }
}

#[test]
fn real_text_and_emoji_stay_whole() {
    for text in [
        "Vie\u{323}\u{302}t Nam",
        "שָּׁ֑לוֹם",
        "بِسْمِ ٱللَّٰهِ",
        "क्ष्म्यं हिन्दी",
        "น้ำที่นี่",
        "བསྒྲུབས་ཧྐྵྨླྺ",
        "မြွှေးကျွန်ုပ်",
        "\u{1112}\u{1161}\u{11ab}",
        "👨‍👩‍👧‍👦 👍🏽 1\u{fe0f}\u{20e3} 🇫🇷 🏳\u{fe0f}\u{200d}🌈",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    ] {
        assert_eq!(shown(text), text);
    }
}
