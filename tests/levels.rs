//! Every vector level is chosen by its name, and gives the same bytes.

use croupier::internal::VectorLevel;

use crate::common::{Folder, Ran};

fn at(level: &str, folder: &Folder, arguments: &str) -> Ran {
    Ran::of(folder.command(arguments).env("CROUPIER_SIMD", level).spawn().unwrap())
}

#[test]
fn a_name_caps_the_level() {
    let folder = Folder::new();
    for level in VectorLevel::available() {
        assert!(at(level.name(), &folder, "--version").done().contains(&format!("({level})")));
    }
    let other_processors =
        if cfg!(target_arch = "aarch64") { ("sse4", "(neon)") } else { ("neon", "(portable)") };
    assert!(at(other_processors.0, &folder, "--version").done().contains(other_processors.1));
    at("mmx", &folder, "--version").fails_with("use avx512, avx2, sse4, neon or portable");
}

#[test]
fn every_job_gives_the_same_bytes() {
    let folder = Folder::new();
    folder.run("deal -n 5000 --seed 1 --seats 3 --cards 4 --board 5 -o omaha").done();
    folder.run("deal -n 5000 --seed 1 --seats 1 --cards 7 -o seven.npy").done();
    for job in [
        "deal -n 3001 --skip 700 --seed 1 --seats 9 --board 5 --format json",
        "deal -n 3001 --seed 1 --seats 1 --cards 36 --rules short-deck",
        "stats -n 100001 --cards 7 --seed 1 --rules short-deck",
        "stats -n 10001 --cards 6 --seed 1 --rules ace-to-five",
        "showdown omaha --format csv",
        "showdown omaha --explain --rules deuce-to-seven",
        "rank seven.npy --rules ace-high",
        "audit seven.npy --format json",
        "equity AcAs Kh9h --format json --rules short-deck",
        "equity AsAhKsKh 9c8c7d6d --format json",
        "equity 22+,AT+:0.3 random --board Jh9h2c --format json",
        "equity AK,QQ AhKh random --dead 2c -n 20k --seed 1 --format json",
    ] {
        let expected = folder.run(job).done();
        for level in VectorLevel::available() {
            assert!(at(level.name(), &folder, job).done() == expected, "{job} at {level}");
        }
    }
}
