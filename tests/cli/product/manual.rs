//! The help and the manual tell the truth.

use crate::cli::common::manual::pages;
use crate::downloads::product::host::Host;
use crate::samples::*;
use crate::support::Folder;

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn every_command_in_the_manual_runs() {
    let folder = Folder::with("wh40k-11e/system.gst", SYSTEM);
    for (name, text) in [
        ("wh40k-11e/wardens.json", CATALOGUE),
        ("list.txt", APP_LIST),
        ("BaseU.csv", UNIT_TABLE),
        ("mine.dm", MOD),
    ] {
        folder.write(name, text);
    }
    folder.write(
        "fixtures/drn.toml",
        include_str!("../../../fixtures/dice/drn.toml"),
    );
    let host = Host::start();
    let (pages, mut count) = (pages(), 0);
    for line in pages
        .iter()
        .flat_map(|(_, page)| blocks(page, "sh"))
        .flat_map(str::lines)
    {
        let Some(command) = line.strip_prefix("wargauge ") else {
            continue;
        };
        let (command, target) = command.split_once(" > ").unwrap_or((command, "output"));
        let quoted = command.split('"').enumerate();
        let words = quoted.flat_map(|(place, part)| {
            if place % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        });
        let run = folder.run_with_host(&host.address, &words.collect::<Vec<_>>());
        assert!(
            run.code == Some(0) && !run.output.is_empty(),
            "{line}: {}",
            run.errors
        );
        folder.write(target, run.output);
        count += 1;
    }
    assert!(count >= 10);
}

#[test]
fn every_worked_question_quotes_its_example_s_answer() {
    let (folder, mut count) = (Folder::new(), 0);
    for (path, page) in pages() {
        let mut example = "";
        for line in page.lines() {
            if let Some(rest) = line.strip_prefix("wargauge examples ") {
                example = rest.split(' ').next().unwrap();
            } else if let Some(quote) = line.strip_prefix("> ") {
                folder.write("it.toml", folder.run(&["examples", example]).output);
                let answer = folder.run(&["run", "it.toml"]).output;
                assert!(answer.starts_with(quote), "{path:?}: {answer}");
                count += 1;
            }
        }
    }
    assert!(count >= 5);
}

#[test]
fn the_help_and_the_manual_list_the_same_commands_and_flags() {
    let (folder, manual) = (Folder::new(), include_str!("../../../docs/command-line.md"));
    let flags = |text: &str| {
        let words = text
            .split([' ', '[', ']', '\n', '`', ',', '.'])
            .filter(|word| word.starts_with("--") && *word != "--help");
        words
            .map(str::to_owned)
            .collect::<std::collections::BTreeSet<_>>()
    };
    let help = folder.run(&["--help"]).output;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| *word != "help")
        .collect();
    let usage: Vec<&str> = blocks(manual, "text")
        .next()
        .unwrap()
        .lines()
        .skip(1)
        .collect();
    assert_eq!(commands.len(), usage.len());
    for (command, line) in commands.into_iter().zip(usage) {
        assert!(line.starts_with(&format!("wargauge {command}")), "{line}");
        assert_eq!(
            flags(&folder.run(&[command, "--help"]).output),
            flags(line),
            "{command}"
        );
    }
}
