use croupier::{Classifier, Input};
use pyo3::prelude::*;

use crate::{invalid, one_of};

#[pyfunction]
pub fn classify(python: Python<'_>, lines: String, rules: &str, full_house: &str) -> PyResult<String> {
    let (classifier, mut answers) =
        (Classifier::new(crate::rules(rules)?, one_of("full_house", full_house)?), Vec::new());
    python
        .detach(|| classifier.converse(Input::Typed(lines.into_bytes()), &mut answers, |_| {}))
        .map_err(invalid)?;
    String::from_utf8(answers).map_err(invalid)
}
