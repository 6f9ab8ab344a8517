//! Formats the results of `--by` and `--player`.

use croupier::report::PlayerResult;
use croupier::text::{grouped, printable};
use croupier::{By, Format};
use itertools::Itertools;
use serde_json::{Map, Value};

use crate::cli::report;

pub fn report(results: &[PlayerResult], groups: &[By], has_expected: bool, format: Format) -> String {
    let fields = By::fields(groups, has_expected);
    if format != Format::Text {
        let records = results.iter().map(|result| {
            let all = serde_json::to_value(result).unwrap_or_default();
            let chosen: Map<String, Value> =
                fields.iter().map(|&field| (field.to_owned(), all[field].clone())).collect();
            format.record(&fields, &chosen)
        });
        return format.header(&fields) + &{ records }.join("");
    }
    // A column that would be empty, or all zeros, is left out.
    let any = |has: fn(&PlayerResult) -> bool| results.iter().any(has);
    let is_shown = |field: &&str| match *field {
        "high" => false,
        "tournament" => groups.contains(&By::Tournament) || any(|result| result.tournament.is_some()),
        "unsettled" => any(|result| result.unsettled > 0),
        "no_expectation" => any(|result| result.no_expectation > Some(0)),
        _ => true,
    };
    let is_label =
        |field: &&str| ["player", "position", "stakes", "day", "tournament", "currency"].contains(field);
    let fields = fields.into_iter().filter(is_shown).sorted_by_key(|field| !is_label(field)).collect_vec();
    let header = fields.iter().map(|field| heading(field)).collect_vec();
    report::table(
        &header,
        results.iter().map(|result| fields.iter().map(|field| cell(result, field)).collect()),
    )
}

fn heading(field: &str) -> &'static str {
    match field {
        "player" => "<Player",
        "position" => "<Position",
        "stakes" => "<Stakes",
        "day" => "<Day",
        "tournament" => "<Tournament",
        "currency" => "<Currency",
        "hands" => "Hands",
        "net" => "Net",
        "bb_per_100" => "bb/100",
        "low" => "95% interval",
        "expected" => "Expected",
        "unsettled" => "Unsettled",
        "no_expectation" => "No expectation",
        "vpip" => "VPIP",
        "pfr" => "PFR",
        "three_bet" => "3-bet",
        "went_to_showdown" => "WTSD",
        "all_ins" => "All-ins",
        _ => "Luck",
    }
}

fn cell(result: &PlayerResult, field: &str) -> String {
    let text = |text: &Option<String>| text.as_deref().map(printable);
    let percent = |share: Option<f64>| share.map(|share| format!("{:.0}%", 100.0 * share));
    let cell = match field {
        "player" => Some(printable(&result.player)),
        "position" => text(&result.position),
        "stakes" => text(&result.stakes),
        "day" => text(&result.day),
        "tournament" => text(&result.tournament),
        "currency" => text(&result.currency).or(Some("chips".to_owned())),
        "hands" => Some(grouped(result.hands)),
        "net" => Some(format!("{:+}", result.net)),
        "bb_per_100" => result.bb_per_100.map(|rate| format!("{rate:+.1}")),
        "low" => result.low.zip(result.high).map(|(low, high)| format!("{low:+.1} to {high:+.1}")),
        "expected" => result.expected.map(|expected| format!("{:+.2}", expected.to_f64())),
        "unsettled" => Some(grouped(result.unsettled)),
        "no_expectation" => result.no_expectation.map(grouped),
        "vpip" => percent(result.vpip),
        "pfr" => percent(result.pfr),
        "three_bet" => percent(result.three_bet),
        "went_to_showdown" => percent(result.went_to_showdown),
        "all_ins" => result.all_ins.map(grouped),
        _ => result.luck.map(|luck| format!("{:+.1} sd", (10.0 * luck).round() / 10.0 + 0.0)),
    };
    cell.unwrap_or_default()
}
