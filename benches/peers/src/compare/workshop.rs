//! The programs and the files that races use.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::entrant::{Answer, Entrant};

pub struct Workshop {
    root: String,
    /// The vector levels to race at, the widest first.
    pub levels: Vec<&'static str>,
    pub rounds: usize,
}

impl Workshop {
    pub fn new() -> Result<Workshop> {
        let root = std::env::var("COMPARE_DIR").context("run this through scripts/compare")?;
        let rounds = std::env::var("ROUNDS").map_or(Ok(5), |rounds| rounds.parse())?;
        let mut workshop = Workshop { root, levels: Vec::new(), rounds };
        fs::create_dir_all(workshop.path("data"))?;
        let version = printed(&workshop.path("bin/croupier"), "--version");
        workshop.levels =
            ["avx512", "avx2"].into_iter().skip_while(|level| !version.contains(level)).collect();
        workshop.levels.extend(workshop.levels.is_empty().then_some("portable"));
        Ok(workshop)
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
    }

    pub fn machine(&self) -> String {
        let cpu = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let cpu = cpu.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let versions =
            [&self.path("bin/croupier"), "rustc", "wc"].map(|program| printed(program, "--version"));
        format!(
            "{}, {cores} cores; {}; medians of {}",
            cpu.map_or("unknown processor", |cpu| cpu.1),
            versions.join(", "),
            self.rounds
        )
    }

    /// The command line, as `cargo install` builds it.
    pub fn croupier(&self, arguments: &str, answer: &Answer) -> Entrant {
        Entrant::new("croupier", answer).form(&self.path("bin/croupier"), arguments)
    }

    /// The library, built without any setting for this processor.
    pub fn library(&self, arguments: &str, answer: &Answer) -> Entrant {
        Entrant::new("croupier", answer).form(&self.path("bin/ours"), arguments)
    }

    /// All that a contestant prints.
    pub fn answer_of(&self, arguments: &str) -> Result<Answer> {
        Answer::of(self, &self.path("bin/contestant"), arguments, |line| Some(line))
    }

    /// A peer, built with and without `target-cpu=native`. Its fastest form counts.
    pub fn peer(&self, name: &str, forms: &[&str], answer: &Answer) -> Entrant {
        let builds = ["bin/contestant", "bin/contestant-native"].map(|build| self.path(build));
        let forms = builds.iter().flat_map(|build| forms.iter().map(move |form| (build, form)));
        forms.fold(Entrant::new(name, answer), |entrant, (build, form)| entrant.form(build, form))
    }

    /// Makes a file unless it is there. Races run in the folder of these files.
    pub fn file(&self, name: &str, make: impl FnOnce(File) -> Result<()>) -> Result<()> {
        let (path, original) = (self.path(&format!("data/{name}")), self.path("data/original"));
        if fs::exists(&path)? {
            fs::rename(&path, &original)?
        } else {
            make(File::create(&original)?)?
        }
        // How a file came into the page cache changes the cost of reading it, so each is written afresh in the same way.
        let (mut from, mut to, mut block) =
            (File::open(&original)?, File::create(self.path("data/copy"))?, Vec::new());
        while (&mut from).take(1 << 20).read_to_end(&mut block)? > 0 {
            to.write_all(&block)?;
            block.clear();
        }
        fs::remove_file(original)?;
        to.sync_all()?;
        Ok(fs::rename(self.path("data/copy"), path)?)
    }

    pub fn output_of(&self, name: &str, program: &str, arguments: &str) -> Result<()> {
        self.file(name, |file| {
            let status = Command::new(program)
                .args(arguments.split(' '))
                .current_dir(self.path("data"))
                .stdout(file)
                .status()?;
            ensure!(status.success(), "{program} {arguments} failed");
            Ok(())
        })
    }

    pub fn dealt(&self, name: &str, arguments: &str) -> Result<()> {
        self.output_of(name, &self.path("bin/croupier"), &format!("deal --seed 1 {arguments}"))
    }

    /// Another file, each of its numbered lines rewritten.
    pub fn respelled(
        &self,
        name: &str,
        original: &str,
        mut spell: impl FnMut(usize, &str) -> String,
    ) -> Result<()> {
        self.file(name, |file| {
            let mut out = BufWriter::with_capacity(512 << 10, file);
            for (number, line) in
                BufReader::new(File::open(self.path(&format!("data/{original}")))?).lines().enumerate()
            {
                out.write_all(spell(number, &line?).as_bytes())?;
            }
            Ok(out.flush()?)
        })
    }
}

/// The first line that a program prints.
fn printed(program: &str, flag: &str) -> String {
    let output = Command::new(program).arg(flag).output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&output).lines().next().unwrap_or(program).to_owned()
}
