//! Text from the network, made safe to show.

/// At most `max_chars` characters of `text`, in which nothing can steer a terminal or reorder a label:
/// control characters and direction overrides are spelt out.
pub fn printable(text: &[u8], max_chars: usize) -> String {
    let text = String::from_utf8_lossy(
        &text[..text
            .len()
            .min(max_chars.saturating_add(1).saturating_mul(4))],
    );
    let mut shown = String::with_capacity(text.len());
    for (count, character) in text.chars().enumerate() {
        if count == max_chars {
            shown.push('…');
            break;
        }
        if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
