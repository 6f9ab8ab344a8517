//! Formats answers as one flat table: a row for each mean, and one for each value's share.

use croupier::{Asked, Format};
use serde_json::{Value, json};

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "game", "rules", "method", "deals", "seed", "given", "group", "group_share", "question", "value", "mean", "share", "low", "high",
];

pub fn report(asked: &Asked) -> String {
    let (mut whole, mut text) = (json!(asked), Format::Csv.header(FIELDS));
    let mut groups = vec![json!({ "answers": whole["answers"].take() })];
    groups.extend(items(&whole["groups"].take()).cloned());
    for group in &groups {
        (whole["group"], whole["group_share"]) = (group["value"].clone(), group["share"].clone());
        for answer in items(&group["answers"]) {
            let has_row = !answer["mean"].is_null() || answer["values"].is_null();
            whole["question"] = answer["question"].clone();
            for figures in std::iter::once(answer).filter(|_| has_row).chain(items(&answer["values"])) {
                for field in ["value", "mean", "share", "low", "high"] {
                    whole[field] = figures[field].clone();
                }
                text += &Format::Csv.record(FIELDS, &whole);
            }
        }
    }
    text
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
