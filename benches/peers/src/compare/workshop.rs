//! The programs and the files that races use.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::entrant::{Answer, Entrant};

const BLOCK: usize = 1 << 20;

pub struct Workshop {
    root: String,
    /// The vector levels to race at, the widest first.
    pub levels: Vec<&'static str>,
    pub rounds: usize,
}

impl Workshop {
    pub fn new(rounds: usize) -> Result<Workshop> {
        let root = std::env::var("COMPARE_DIR").context("run this through scripts/compare")?;
        let mut workshop = Workshop { root, levels: Vec::new(), rounds };
        fs::create_dir_all(workshop.path("data"))?;
        let is_there = |level: &&str| {
            let version = Command::new(workshop.path("bin/croupier"))
                .arg("--version")
                .env("CROUPIER_SIMD", level)
                .output();
            version.is_ok_and(|version| String::from_utf8_lossy(&version.stdout).contains(level))
        };
        workshop.levels =
            ["avx512", "avx2", "sse4", "neon", "portable"].into_iter().filter(is_there).collect();
        Ok(workshop)
    }

    /// Those at which every race is run: AVX-512 and AVX2, or else the widest that there is.
    pub fn wide_levels(&self) -> &[&'static str] {
        &self.levels[..self.levels.iter().filter(|level| level.starts_with("avx")).count().max(1)]
    }

    /// Removes the files of the last races, which would crowd the next ones' out of memory.
    pub fn sweep(&self) -> Result<()> {
        fs::remove_dir_all(self.path("data"))?;
        Ok(fs::create_dir(self.path("data"))?)
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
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

    /// Makes a file afresh. Races run in the folder of these files.
    pub fn file(&self, name: &str, make: impl FnOnce(File) -> Result<()>) -> Result<()> {
        let original = self.path("data/original");
        make(File::create(&original)?)?;
        // How a file came into the page cache changes the cost of reading it, so each is copied in the same way.
        self.repeated(name, "original", 1)?;
        Ok(fs::remove_file(original)?)
    }

    /// Another file, so many times over.
    pub fn repeated(&self, name: &str, original: &str, times: usize) -> Result<()> {
        let (mut to, mut block) = (File::create(self.path(&format!("data/{name}")))?, Vec::new());
        for _ in 0..times {
            let from = File::open(self.path(&format!("data/{original}")))?;
            while (&from).take((BLOCK - block.len()) as u64).read_to_end(&mut block)? > 0 {
                if block.len() == BLOCK {
                    to.write_all(&block)?;
                    block.clear();
                }
            }
        }
        to.write_all(&block)?;
        Ok(to.sync_all()?)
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

    /// Drops a file from the page cache.
    pub fn evict(&self, name: &str) -> Result<()> {
        let input = format!("if={}", self.path(&format!("data/{name}")));
        ensure!(
            Command::new("dd").args([&input, "iflag=nocache", "count=0", "status=none"]).status()?.success(),
            "evicting needs GNU dd"
        );
        Ok(())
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
