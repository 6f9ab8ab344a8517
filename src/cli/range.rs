use clap::Args;
use croupier::text::{counted, grouped, printable};
use croupier::{Format, Game, Hand, HandOrder, HandRange, Input, OmahaListing, RangeListing};
use itertools::Itertools;

use super::figures::percent;
use super::options::{GameOptions, Results};
use super::{Status, files, grid, report};

#[derive(Args)]
#[command(after_help = "\
A range is words such as AhKh, AKs, AKo, AK, TT+, A2s+, 66-, 99-22, A5s-A2s, Ax, 15%, 5%-15%
and random. !KK takes hands out again.
Weights are AA:0.5, AA:50%, AA@50, [50]AA,KK[/50] or 0.5(AA,KK).

With --game omaha, or a term of four to six cards, it is a pattern of cards that a hand contains:
  AA, AsK, A**      ranks, suits and any card      xxyy, RRON      variables for suits and ranks
  AA,KK  AA:xx  AA!AAA   or; and; but not          QQ-99, T987-    spans, whose ranks move together
  [A-T], [2,3]      one of these                   AAKKds, ss, r   double-suited, single-suited, rainbow
  $ds $ss $np $op $tp $nt $0g $1g $2g  filters     $R $F $M $Z $L $W   one card from a set of ranks
  15%, 5%-10%       the best hands                 AA@50, AA:0.5   a weight

Examples:
  croupier range 'TT+, AQs+, AKo:0.5'
  croupier range '15%, !AA' --dead Ah7c2d
  croupier range @button.txt --format csv
  croupier range --game omaha '(AA,KK)$ds, T987-'")]
pub struct Arguments {
    /// The range; or @FILE to read it from a file, and @- from standard input
    #[arg(value_name = "TEXT")]
    text: String,

    /// Cards that are out of play
    #[arg(long, value_name = "CARDS", value_parser = Hand::parse_board)]
    dead: Option<Hand>,

    #[command(flatten)]
    played: GameOptions,

    #[command(flatten)]
    order: OrderFlag,

    #[command(flatten)]
    results: Results,
}

/// Returns the file that an `@FILE` argument names, or `None` if the argument is a literal range.
pub fn file(argument: &str) -> Option<Input> {
    argument.strip_prefix('@').filter(|path| !path.is_empty()).map(|path| files::input(path.as_ref()))
}

#[derive(Args)]
pub struct OrderFlag {
    /// Take the percentages of Omaha ranges from this list of hands, the best first
    #[arg(long, value_name = "FILE")]
    order: Option<std::path::PathBuf>,
}

impl OrderFlag {
    pub fn file(&self) -> Option<Input> {
        self.order.as_ref().map(|path| files::input(path.as_os_str()))
    }

    pub fn read(&self) -> anyhow::Result<Option<HandOrder>> {
        Ok(self.file().map(HandOrder::read).transpose()?)
    }

    /// Fails if an order was given that no range `used`.
    pub fn check(&self, used: Option<&String>) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.order.is_none() || used.is_some(),
            "--order is for the percentages of Omaha ranges, and there are none"
        );
        Ok(())
    }
}

pub fn order_line(order: &str) -> String {
    format!("Percentages are ordered by {}", printable(order))
}

pub fn read(game: Game, order: &Option<HandOrder>, argument: &str) -> anyhow::Result<HandRange> {
    let range = match file(argument) {
        Some(file) => HandRange::read_for(game, file)?,
        None => HandRange::parse_for(game, argument)?,
    };
    Ok(range.order(order.clone()))
}

fn omaha_text(listing: &OmahaListing) -> String {
    let OmahaListing { combinations, share, cards, kinds, .. } = listing;
    let by_weight = if listing.is_weighted { " by weight" } else { "" };
    let title = format!(
        "{} of {cards} cards, {} of all hands{by_weight}",
        counted(*combinations as u64, "combination"),
        percent(*share, 1)
    );
    let macros = listing.macros.iter().map(|(name, meaning)| format!("{name} is {meaning}"));
    let lines = [title].into_iter().chain(macros).chain(listing.order.as_deref().map(order_line)).join("\n");

    if kinds.is_empty() {
        return lines + "\n";
    }

    let name =
        |key: &str| key[..1].to_uppercase() + &key[1..].replace("_suited", "-suited").replace('_', " ");
    let columns = croupier::report::HandKind::SUITEDNESS
        .into_iter()
        .filter(|&key| kinds.iter().any(|kind| kind.suitedness == key));
    let columns = columns.map(Some).chain([None]).collect_vec();
    let rows = kinds.iter().map(|kind| Some(kind.pairing)).dedup().chain([None]).map(|row| {
        let cells = columns.iter().map(|column| {
            let is_in = |key: &Option<&str>, value| key.is_none_or(|key| key == value);
            let kinds =
                kinds.iter().filter(|kind| is_in(&row, kind.pairing) && is_in(column, kind.suitedness));
            grouped(kinds.map(|kind| kind.combinations as u64).sum())
        });
        [name(row.unwrap_or("all"))].into_iter().chain(cells).collect()
    });
    let header = columns.iter().map(|column| name(column.unwrap_or("all"))).collect_vec();
    let header = ["<Hands"].into_iter().chain(header.iter().map(String::as_str)).collect_vec();
    format!("{lines}\n\n{}", report::table(&header, rows.collect_vec().into_iter()))
}

fn omaha_report(listing: &OmahaListing, format: Format) -> anyhow::Result<String> {
    const FIELDS: &[&str] = &["hand", "weight", "combinations"];
    Ok(match (format, &listing.hands) {
        (Format::Text, _) => omaha_text(listing),
        (Format::Csv, Some(hands)) => {
            format.header(FIELDS) + &hands.iter().map(|hand| format.record(FIELDS, hand)).join("")
        }
        (Format::Csv, None) => {
            anyhow::bail!("the range would take over 300,000 rows; text and JSON give its totals")
        }
        _ => format.report(listing),
    })
}

pub fn run(Arguments { text, dead, played, order, results }: Arguments) -> anyhow::Result<Status> {
    let (game, dead) = (played.game()?, dead.unwrap_or_default());
    let range = read(game, &order.read()?, &text)?;
    let output = results.open(file(&text).iter().chain(&order.file()))?;
    if let Some(game) = range.omaha_game(game)? {
        let listing = range.list_omaha(game, dead)?;
        order.check(listing.order.as_ref())?;
        output.finish(&omaha_report(&listing, results.format())?)?;
        return Ok(Status::Done);
    }
    order.check(None)?;
    let listing = range.list_for(game, dead)?;
    let report = match results.format() {
        Format::Text => {
            let RangeListing { combinations, share, hands, .. } = &listing;
            let counted = counted(*combinations as u64, "combination");
            let by_weight = if hands.iter().any(|hand| hand.weight < 1.0) { " by weight" } else { "" };
            let grid = grid::of_range(hands, dead, output.is_terminal());
            format!("{counted}, {} of all hands{by_weight}\n\n{grid}", percent(*share, 1))
        }
        format => format.report(&listing),
    };
    output.finish(&report)?;
    Ok(Status::Done)
}
