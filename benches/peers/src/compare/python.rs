//! Races of the Python package.

use anyhow::Result;

use crate::entrant::{Answer, Entrant};
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let (python, script) = (workshop.path("venv/bin/python"), "../bin/contestant.py");
    let entrant = |name: &str, job: &str, answer: &Answer| {
        Entrant::new(name, answer).form(&python, &format!("{script} {job}"))
    };
    let printed = |program: &str, job: &str| Answer::of(workshop, program, job, |line| Some(line));

    let sum = printed(&workshop.path("bin/ours"), "score-dealt old")?;
    let order = printed(&python, &format!("{script} croupier-order"))?;
    let arrays = Race::new("Python, 10 M rows of 7 ids", entrant("croupier", "croupier-array", &sum))
        .against(workshop.library("score-dealt old", &sum).called("the Rust batch call"), Target::Time(1.3))
        .against(
            workshop.library("score-dealt new", &sum).called("the Rust batch call into a new array"),
            Target::None,
        )
        .against(entrant("a loop over `pkrbot`", "pkrbot", &order), Target::AsFast(50.0, 25.0))
        .headline(true);
    let mut races = vec![arrays];

    let hands = printed(&python, &format!("{script} pkrbot-hand ids"))?;
    for (form, words) in [
        ("ids", "lists of ids"),
        ("tuple", "tuples of ids"),
        ("cards", "lists of cards"),
        ("string", "strings"),
    ] {
        let ours = entrant("croupier", &format!("croupier-hand {form}"), &hands);
        let theirs = entrant("`phevaluator`", &format!("phevaluator-hand {form}"), &hands);
        // A `pkrbot` card is an object that holds its number, so only ids are its like.
        let like_for_like = if ["ids", "tuple"].contains(&form) { Target::Time(1.0) } else { Target::None };
        let race = Race::new(&format!("Python, 100,000 {words}, one at a time"), ours)
            .against(theirs, Target::AsFast(4.0, 4.0))
            .against(entrant("`pkrbot`", "pkrbot-hand ids", &hands), like_for_like);
        let private = entrant("`phevaluator`'s private C function", "phevaluator-hand private", &hands);
        races.push(
            if form == "ids" { race.against(private, Target::Time(1.0)) } else { race }.without_vectors(),
        );
    }
    for name in ["describe", "category", "hand_class"] {
        let answer = printed(&python, &format!("{script} croupier-score {name} array"))?;
        let ours = entrant("croupier", &format!("croupier-score {name} loop"), &answer);
        let race = Race::new(&format!("Python, `{name}` of 100,000 scores, one at a time"), ours).against(
            entrant("`score` of as many strings", "croupier-hand string", &hands),
            Target::Time(3.0),
        );
        races.push(race.without_vectors());
    }

    let place = printed(&python, "../bin/importing.py phevaluator")?;
    let importer = |name: &str, package: &str| {
        Entrant::new(name, &place).form(&python, &format!("../bin/importing.py {package}"))
    };
    let importing = Race::new("Python, `import` and a first hand", importer("croupier", "croupier"))
        .against(importer("`phevaluator`", "phevaluator"), Target::Time(1.5));
    races.push(importing.without_vectors());

    let column = |form: &str| entrant("croupier", &format!("croupier-column {form}"), &sum);
    let columns = Race::new("Python, 10 M strings in polars", column("polars strings"))
        .against(entrant("an array of ids", "croupier-array", &sum), Target::Time(10.0))
        .also("Python, 10 M strings in Arrow", column("arrow strings"), Target::Time(10.0))
        .also("Python, 10 M strings in pandas", column("pandas strings"), Target::Time(10.0))
        .also("Python, 10 M strings in polars, tens as `10`", column("polars tens"), Target::Time(10.0))
        .also("Python, 10 M lists of ids in polars", column("polars ids"), Target::Time(10.0))
        .also("Python, 10 M lists of cards in polars", column("polars cards"), Target::Time(10.0));
    races.push(columns);

    let looked_up = printed(&python, &format!("{script} croupier-flops table"))?;
    let flops = Race::new(
        "Python, `equities` of 1 M flops",
        entrant("croupier", "croupier-flops equities", &looked_up),
    )
    .against(entrant("`strength` and `index`", "croupier-flops table", &looked_up), Target::Time(1.3));
    races.push(flops);

    let total = printed(&python, &format!("{script} croupier-features score"))?;
    let features = Race::new(
        "Python, four `features` of 10 M flops",
        entrant("croupier", "croupier-features features", &total),
    );
    races.push(features.against(entrant("`score`", "croupier-features score", &total), Target::Time(20.0)));

    let equities = printed(&python, &format!("{script} eval7"))?;
    let small = Race::new(
        "Python, `equity` of 2,000 rivers one at a time",
        entrant("croupier", "croupier-equity", &equities),
    )
    .against(entrant("`eval7`", "eval7", &equities), Target::Time(1.0))
    .also(
        "Python, `equities` of the same, one at a time",
        entrant("croupier", "croupier-equities", &equities),
        Target::Time(1.0),
    );
    let numbered = Race::new("Python, `index` of 10 M rivers", entrant("croupier", "croupier-index", &sum))
        .against(entrant("`score`", "croupier-array", &sum), Target::Time(20.0));

    workshop.dealt("1g.txt", "-n 33333333")?;
    let judge = format!("judge --rules standard --summary --format json --threads 2{}", " 1g.txt".repeat(10));
    let totals = printed(&workshop.path("bin/croupier"), &judge)?;
    let cluster = Race::new("Two Dask workers, 10 GB", entrant("croupier", "croupier-cluster", &totals))
        .against(workshop.croupier(&judge, &totals).called("the command, two threads"), Target::Time(2.5));
    races.extend([small, numbered, cluster]);
    Ok(races)
}
