//! Races of `ask`. A question has no spaces where it is one argument of the command.

use anyhow::Result;

use crate::entrant::{Answer, Essence};
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

const BAD_BEAT: &str =
    r#"count(hand(p) >= "2222" and plays(p) = 2 and (category(p) != four_of_a_kind or ranks(p) = 1)) >= 2"#;
const RANGES: [&str; 2] = ["QQ+,AK", "22+,AJs+"];

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let ask = |job: &str, answer| workshop.library(&format!("ask {job}"), &Answer::text(answer));
    // The command's answer on three threads is the witness for its answer on one.
    let command = |arguments: &str| {
        let every_line: Essence = |line| Some(line);
        let answer = Answer::of(
            workshop,
            &workshop.path("bin/croupier"),
            &format!("{arguments} --threads 3"),
            every_line,
        )?;
        anyhow::Ok(workshop.croupier(&format!("{arguments} --threads 1"), &answer))
    };
    let [first, second] = RANGES;
    let stats = command("stats --game holdem --seats 10 -n 20M --seed 1")?.called("`stats` at that table");
    let equity =
        workshop.library(&format!("sampled-equity holdem 20000000 {first} {second}"), &Answer::text("0.61"));
    let mut races = vec![
        Race::new(
            "A bad-beat jackpot, 20 M deals to ten seats",
            ask(&format!("5 20000000 10 - {BAD_BEAT}"), "0.00001"),
        )
        .against(stats, Target::Time(2.0)),
        Race::new(
            "`share(p1)` of two ranges, 20 M deals",
            ask(&format!("2 20000000 2 {first}|{second} share(p1)"), "0.61"),
        )
        .against(equity.called("sampled `equity`"), Target::Time(1.5)),
    ];

    for (title, deals, ours, theirs, answer) in [
        ("Equity of two ranges, 1 M deals", 1_000_000, "share(p1)", "avg(riverEquity(a))", "0.6"),
        ("Their equity on the flop, 10,000 deals", 10_000, "equity(p1, flop)", "avg(equity(a, flop))", "0.6"),
        (
            "A category on the flop, 1 M deals",
            1_000_000,
            "category(p1, flop) = pair",
            "count(exactHandType(a, flop, pair))",
            "0.6",
        ),
        ("The nuts on the river, 5,000 deals", 5_000, "nuts(p1)", "count(nutHi(a, river))", "0.0"),
    ] {
        let query =
            format!("select {deals} select {theirs} from game='holdem', a='{first}', b='22+,AxKx,AxQx,AxJx'");
        let peer = workshop.peer("`openpql-runner`", &[&query], &Answer::text(answer));
        let ours = ask(&format!("1 {deals} 2 {first}|{second} {ours}"), answer);
        races.push(Race::new(title, ours).against(peer, Target::AsFast(100.0, 100.0)));
    }

    let of_flop =
        "category(p1,flop) flush_outs(p1,flop) straight_outs(p1,flop) outs(p1,flop,two_pairs) ranks(p1+flop)";
    races.push(
        Race::new(
            "Category, three kinds of outs and ranks, over every flop",
            command(&format!("ask --exact {of_flop}"))?,
        )
        .against(command("stats --exact --cards 7")?.called("`stats --exact --cards 7`"), Target::Time(20.0)),
    );

    workshop.dealt("heads-up.txt", "-n 10M --game holdem")?;
    let of_file = command("ask --file heads-up.txt category(p1) category(p2)>category(p2,flop)")?;
    races.push(Race::new("`ask --file`, categories of 10 M deals", of_file).against(
        command("showdown --summary heads-up.txt")?.called("`showdown --summary`"),
        Target::Time(2.0),
    ));

    // A hand's strength and its two potentials add up to its equity.
    let equities = workshop.answer_of("equity-rows 3")?;
    races.push(
        Race::new("`ppot` and `npot` of 1,000 flops", workshop.library("potentials", &equities)).against(
            workshop.library("equity-rows 3", &equities).called("their equity v `random`"),
            Target::Time(10.0),
        ),
    );
    Ok(races)
}
