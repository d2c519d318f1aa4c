//! `zappy_gui completions` and `zappy_gui manual`, both made from the arguments' own descriptions.

use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::{Failure, input};

/// Prints the script with which a shell completes verbs and options.
pub fn print_completions(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    // The generator panics when it cannot write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "zappy_gui", &mut script);
    out.write_all(&script)
}

/// Writes a man page for the command, and one for each verb. The folder is made if need be.
pub fn write_man_pages(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
        .map_err(|error| input::about(folder, error))
}

#[cfg(test)]
mod tests {
    use clap::Command;

    use super::*;

    /// Returns the verbs that users are told of. They come from the parser, so none can be missed.
    fn verbs() -> Vec<Command> {
        let mut verbs: Vec<Command> = Arguments::command().get_subcommands().cloned().collect();
        verbs.retain(|verb| !verb.is_hide_set());
        assert!(verbs.iter().any(|verb| verb.get_name() == "play"));
        verbs
    }

    fn long_options(command: &Command) -> impl Iterator<Item = &str> {
        let shown = command
            .get_arguments()
            .filter(|option| !option.is_hide_set());
        shown.filter_map(|option| option.get_long())
    }

    fn completions(shell: Shell) -> String {
        let mut script = Vec::new();
        print_completions(shell, &mut script).unwrap();
        String::from_utf8(script).unwrap()
    }

    #[test]
    fn every_verb_has_a_man_page_with_all_its_options() {
        let folder = tempfile::tempdir().unwrap();
        write_man_pages(folder.path()).unwrap();
        let read = |name: &str| {
            let page = std::fs::read_to_string(folder.path().join(name)).unwrap();
            page.replace(r"\-", "-")
        };

        let main_page = read("zappy_gui.1");
        for option in long_options(&Arguments::command()) {
            assert!(main_page.contains(&format!("--{option}")), "--{option}");
        }
        for verb in verbs() {
            let name = format!("zappy_gui-{verb}");
            assert!(main_page.contains(&name), "{name}");
            let page = read(&format!("{name}.1"));
            for option in long_options(&verb) {
                assert!(page.contains(&format!("--{option}")), "{verb} --{option}");
            }
            for argument in verb.get_arguments() {
                let is_explained = argument.get_help().is_some();
                assert!(is_explained, "{verb} {} has no help", argument.get_id());
            }
        }
    }

    #[test]
    fn zsh_and_fish_know_every_verb_and_option() {
        let zsh = completions(Shell::Zsh);
        let fish = completions(Shell::Fish);
        for verb in verbs() {
            let (_, from_verb) = zsh.split_once(&format!("({verb})\n")).unwrap();
            let (zsh_case, _) = from_verb.split_once(";;").unwrap();
            assert!(zsh.contains(&format!("'{verb}:")), "{verb}");
            assert!(fish.contains(&format!("-a \"{verb}\"")), "{verb}");
            for option in long_options(&verb) {
                assert!(
                    zsh_case.contains(&format!("--{option}")),
                    "{verb} --{option}"
                );
                let is_its_line = |line: &str| {
                    line.contains(&format!("subcommand {verb}\""))
                        && line.contains(&format!("-l {option} "))
                };
                assert!(fish.lines().any(is_its_line), "{verb} --{option}");
            }
        }
    }

    /// Returns what bash offers for the last of some words, which follow the command's name.
    #[cfg(target_os = "linux")]
    fn offered_by_bash(words: &str) -> Vec<String> {
        let script = tempfile::NamedTempFile::new().unwrap();
        let press_tab = format!(
            "COMP_WORDS=(zappy_gui {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _zappy_gui zappy_gui \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        std::fs::write(&script, completions(Shell::Bash) + &press_tab).unwrap();
        let output = std::process::Command::new("bash")
            .arg(script.path())
            .output();
        let offered = String::from_utf8(output.unwrap().stdout).unwrap();
        offered.split_whitespace().map(String::from).collect()
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn bash_offers_every_verb_and_option() {
        let offered_verbs = offered_by_bash("''");
        for verb in verbs() {
            assert!(offered_verbs.contains(&verb.to_string()), "{verb}");
            let offered = offered_by_bash(&format!("{verb} --"));
            for option in long_options(&verb) {
                assert!(
                    offered.contains(&format!("--{option}")),
                    "{verb} --{option}"
                );
            }
        }
    }

    #[test]
    fn the_manual_names_every_verb() {
        let page = include_str!("../../../docs/command-line.md");
        for verb in verbs() {
            assert!(page.contains(&format!("`zappy_gui {verb}")), "{verb}");
        }
    }
}
