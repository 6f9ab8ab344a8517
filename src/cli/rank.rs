use std::io::Write;

use anyhow::ensure;
use clap::Args;
use serde_json::{Value, json};

use super::options::{self, Files, Results, StandardRules};
use super::output::Output;
use super::{Status, report};
use crate::corpus::npy;
use crate::judging::{self, Style};
use crate::records::{Error, Format, Notation, OnError, Reading};

#[derive(Args)]
#[command(after_help = "\
A line is five to seven cards, of which the best five play, or HOLE / BOARD for hold'em and Omaha.
An input may be a .npy array of uint8 ids or uint64 masks, and -o FILE.npy writes uint32 scores.

Examples:
  croupier rank As Ks Qs Js Ts 2d 2c
  croupier rank AhKdQc2s / Kh9h7h4h3c
  croupier rank hands.txt --summary
  croupier rank hands.npy -o scores.npy")]
pub struct Arguments {
    #[command(flatten)]
    rules: StandardRules,

    /// Print only how many hands are in each category
    #[arg(long)]
    summary: bool,

    /// How the input writes cards
    #[arg(long, value_enum, default_value_t, value_name = "NOTATION")]
    from: Notation,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { rules: StandardRules { rules }, summary, from, results, files } = arguments;
    let (reading, inputs, to_array) =
        (Reading { notation: from, ..files.reading(rules) }, files.inputs(), results.is_array()?);
    ensure!(!(to_array && summary), "a .npy file holds scores, not a summary");
    let mut output = Output::open_text_or_array(results.output.as_deref(), &inputs)?;
    if to_array {
        ensure!(
            output.can_rewrite_start(),
            "scores need a regular .npy file, not compressed, since its header is written once they are counted"
        );
        output.write_all(&npy::header("<u4", 0, None)).map_err(Error::Write)?;
    }
    let console = options::console(&inputs, &output, !summary);
    let style = Style { format: results.format, explain: false, totals_only: summary };
    let ranked = judging::rank(inputs, &reading, style, to_array, &mut output, &|event| console.hear(event))?;
    console.close(ranked.errors, reading.on_error);

    let hands = ranked.categories.total();
    if to_array {
        let marked = if reading.on_error == OnError::Mark { ranked.errors } else { 0 };
        output.rewrite_start(&npy::header("<u4", hands + marked, None))?;
    }
    let categories = rules
        .categories()
        .map(|category| json!({"category": category.name(), "count": ranked.categories[category]}));
    let mut totals = json!({"rules": rules.name(), "hands": hands, "errors": ranked.errors});
    output.finish(&match results.format {
        _ if !summary => String::new(),
        Format::Text => {
            let rows = categories.iter().map(|row| (report::plain(&row["category"]), row["count"].clone()));
            format!(
                "{}\n{}",
                report::totals(&totals, Format::Text),
                report::totals(&Value::from_iter(rows), Format::Text)
            )
        }
        format => {
            totals["categories"] = json!(categories);
            report::with_list(&totals, "categories", format)
        }
    })?;
    Ok(Status::Done)
}
