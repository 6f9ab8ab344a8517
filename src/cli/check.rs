use std::path::Path;
use std::time::Duration;

use clap::Args;
use croupier::report::{Failure, MistakeKind};
use croupier::text::grouped;
use croupier::{Check, Checker, Format, Game, Input, Outcome, Role, Spelling, Verdicts};
use itertools::Itertools;

use super::choices::{self, one_of};
use super::figures::seconds_text;
use super::options::{self, GameOptions, Results};
use super::{Status, count, differences, report};

/// The text report shows this many kinds of mistake with examples, and only names the rest.
const SHOWN_KINDS: usize = 10;

#[derive(Args)]
#[command(after_help = "\
COMMAND is run by sh. It gets lines as deal writes them, on its standard input and in the file
that {} stands for, and must write one answer per line, as --expect reads them. It is given 20,000
tricky lines, every class of hand, and random lines. If it is wrong, crashes, hangs or answers too
few lines, this exits 1.

Examples:
  croupier check ./my-judge
  croupier check './my-judge {}' --rules standard --verdicts 1,2,0
  croupier check 'python3 winners.py' --as showdown --game omaha-hi-lo --seats 4
  croupier check 'python3 evaluate.py' --as rank --game holdem --spelling HT")]
#[command(mut_arg("game", |flag| flag.help("What is played [default: holdem for showdown, and otherwise draw]")))]
#[command(mut_arg("rules", |flag| flag.help("How hands are ranked [default: as for that command]")))]
pub struct Arguments {
    /// A shell command, in quotes
    command: String,

    /// The command whose work it does [default: judge, or showdown if the game or the seats need that]
    #[arg(long = "as", value_parser = one_of::<Role>(choices::ROLE), value_name = "JOB")]
    role: Option<Role>,

    #[command(flatten)]
    played: GameOptions,

    /// How many seats a showdown has [default: 2]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// How it wants the ten of hearts: Th, TH, 10h, 10H, T♥, HT; or ids
    #[arg(long, value_name = "X")]
    spelling: Option<Spelling>,

    /// The other program's words for Black, White and a tie, such as 1,2,0
    #[arg(long, value_name = "B,W,T", allow_hyphen_values = true)]
    verdicts: Option<Verdicts>,

    /// How long each run of it may take
    #[arg(long, value_name = "SECONDS", default_value = seconds_text(Checker::DEFAULT_TIMEOUT), value_parser = seconds)]
    timeout: Duration,

    /// The random seed for the test lines
    #[arg(long, value_name = "S", default_value = "0", value_parser = count::parse)]
    seed: u64,

    #[command(flatten)]
    results: Results,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { command, role, played, seats, spelling, verdicts, timeout, seed, results } = arguments;
    let role = role.unwrap_or_else(|| Role::usual_for(played.game.unwrap_or(Game::GUESSED), seats));
    let game = GameOptions { rules: played.rules.or(role.usual_rules()), ..played }.game()?;
    let output = results.open(&files_to_spare(&command, results.output.as_deref()))?;
    let checker = Checker::new(command, role, game).seats(seats).spelling(spelling).verdicts(verdicts);
    let check = checker.timeout(timeout).seed(seed).spell_settings(options::flag).check()?;
    let report =
        if results.format() == Format::Text { text(&check) } else { results.format().report(&check) };
    report::conclude(output, &report, if check.passed { Outcome::Passed } else { Outcome::Failed })
}

/// Returns the files that the report must not overwrite: any file that `command` names, and `output` itself
/// if it is executable, since the command may run it indirectly.
fn files_to_spare(command: &str, output: Option<&Path>) -> Vec<Input> {
    let is_program = |path: &&Path| {
        cfg_select! {
            unix => { path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0) }
            _ => { false }
        }
    };
    let quoted = command.split(['\'', '"']).skip(1).step_by(2);
    let bare = command.split(|c: char| c.is_whitespace() || "'\"`;|&<>()=".contains(c));
    quoted.chain(bare).map(Path::new).chain(output.filter(is_program)).map(Input::from).collect()
}

fn text(check: &Check) -> String {
    let Check { message, game, rules, kinds, stderr, .. } = check;
    let explanation = differences::explanation(*rules, check.explained_by, check.swapped_under);
    let advice = (check.failure == Some(Failure::Unreadable) && check.role != Role::Rank)
        .then(|| "If it prints a score for each hand, give --as rank.".to_owned());
    let opening = [message.clone(), format!("It was tested on --game {}, under {rules} rules.", game.name())]
        .into_iter()
        .chain(advice)
        .chain(explanation)
        .chain(differences::coverage(check.better, &check.untested))
        .join("\n");
    let unanswered = check.unanswered.iter().map(|line| format!("The first line with no answer:\n  {line}"));
    let log = (!stderr.is_empty())
        .then(|| format!("The end of its standard error:\n  {}", stderr.replace('\n', "\n  ")));

    let heading = |kind: &MistakeKind| format!("{}: {}", kind.kind, grouped(kind.count));
    let (shown, named) = kinds.split_at(kinds.len().min(SHOWN_KINDS));
    let shown = shown.iter().map(|kind| {
        format!(
            "{}\n  {}\n  Right:   {}\n  It says: {}",
            heading(kind),
            kind.example,
            kind.reason,
            kind.expected
        )
    });
    let named = (!named.is_empty()).then(|| named.iter().map(heading).join("\n"));

    let speeds = check.lines_per_second.zip(check.croupier_lines_per_second).map(|(theirs, ours)| {
        let rows = [("Your command", theirs), ("Croupier, one thread", ours)];
        let rows = rows.into_iter().map(|(name, speed)| vec![name.to_owned(), grouped(speed.round() as u64)]);
        report::table(&["<", "Lines a second"], rows).trim_end().to_owned()
    });
    [opening].into_iter().chain(unanswered).chain(log).chain(shown).chain(named).chain(speeds).join("\n\n")
        + "\n"
}
