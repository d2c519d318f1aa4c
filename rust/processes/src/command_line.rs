//! Makes the words with which a program is started.

/// Cuts a command into words. Quotes and backslashes work as in a shell, and nothing else does.
/// On Windows a backslash separates folders, so there it is kept.
///
/// The error is for the user to read.
pub fn split(command: &str) -> Result<Vec<String>, &'static str> {
    let command = if cfg!(windows) {
        &command.replace('\\', r"\\")
    } else {
        command
    };
    let words = shell_words::split(command).map_err(|_| "the command has an unclosed quote")?;
    if words.is_empty() {
        return Err("the command is empty");
    }
    Ok(words)
}

/// Replaces placeholders such as `{port}` with their values, wherever they stand in the words.
///
/// Returns `None` if the words hold none of them.
pub fn fill(words: &[String], values: &[(&str, &str)]) -> Option<Vec<String>> {
    let mut filled = words.to_vec();
    let mut has_placeholder = false;
    for word in &mut filled {
        for (placeholder, value) in values {
            if word.contains(placeholder) {
                has_placeholder = true;
                *word = word.replace(placeholder, value);
            }
        }
    }
    has_placeholder.then_some(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_join_words_and_nothing_is_expanded() {
        let words = split("python3 'my bot.py' $HOME; *").unwrap();
        assert_eq!(words, ["python3", "my bot.py", "$HOME;", "*"]);
        assert!(split("bot 'open").is_err());
        assert!(split("  ").is_err());
    }

    #[test]
    fn placeholders_are_filled_inside_words() {
        let values = [("{host}", "here"), ("{port}", "7")];
        let words = split("bot --server={host}:{port} {other}").unwrap();
        let filled = fill(&words, &values).unwrap();
        assert_eq!(filled, ["bot", "--server=here:7", "{other}"]);
        assert_eq!(fill(&filled, &values), None);
    }
}
