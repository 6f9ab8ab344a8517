//! The manual's examples and the help.

use crate::common::{Folder, Ran, run};

#[test]
fn the_examples_print_what_they_show() {
    trycmd::TestCases::new()
        .register_bin("croupier", std::path::Path::new(crate::common::PROGRAM))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn the_help_offers_nothing_that_is_refused() {
    assert!(!run("audit --help").done().contains("--multi-deck"));
}

#[test]
fn every_command_has_an_example_and_completes() {
    let help = run("--help").done();
    let commands =
        help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  ")).map(|(name, _)| name);
    let (commands, completions) = (
        Vec::from_iter(commands.filter(|name| name.starts_with(char::is_alphabetic))),
        run("completions bash").done(),
    );
    let mut completed =
        completions.lines().filter_map(|line| line.trim().strip_prefix("croupier,")?.strip_suffix(')'));
    assert!(commands.len() > 10 && completed.all(|command| command == "help" || commands.contains(&command)));
    for command in commands {
        let folder = Folder::new();
        let in_a_narrow_terminal = folder.command(&format!("{command} --help")).env("COLUMNS", "80").spawn();
        let help = Ran::of(in_a_narrow_terminal.unwrap()).done();
        assert!(help.lines().count() <= 90, "{command}");
        assert!(help.split_once("Example").unwrap().1.contains(&format!("croupier {command}")));
        assert!(completions.contains(command));
    }
    assert!(completions.contains("--multi-deck"));
}
