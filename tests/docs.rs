//! The manual's examples and the help.

use crate::common::run;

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
        help.split_once("Commands:\n").unwrap().1.lines().map_while(|line| line.split_whitespace().next());
    let completions = run("completions bash").done();
    for command in commands.filter(|&command| command != "help") {
        assert!(
            run(&format!("{command} --help"))
                .done()
                .split_once("Example")
                .unwrap()
                .1
                .contains(&format!("croupier {command}"))
        );
        assert!(completions.contains(command));
    }
    assert!(completions.contains("--multi-deck"));
}
