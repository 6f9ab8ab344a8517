//! What the figures were measured on.

use std::fmt;
use std::process::Command;

use crate::workshop::Workshop;

pub struct Machine {
    pub processor: String,
    pub cores: usize,
    /// Of croupier, the compiler, `wc` and the peers.
    pub versions: Vec<String>,
}

impl Machine {
    pub fn of(workshop: &Workshop) -> Machine {
        let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
        let processor = (model.map(|model| model.1.to_owned()))
            .or_else(|| printed("sysctl", "-n machdep.cpu.brand_string").pop())
            .unwrap_or(format!("an unknown {} processor", std::env::consts::ARCH));

        let programs = [&workshop.path("bin/croupier"), "rustc", "wc"];
        let programs =
            programs.into_iter().filter_map(|program| printed(program, "--version").into_iter().next());
        // The peers are the dependencies that are pinned.
        let crates = include_str!("../../Cargo.toml").lines().filter_map(|line| {
            let (name, version) = (line.split(' ').next()?, line.split_once("\"=")?.1.split('"').next()?);
            Some(format!("{name} {version}"))
        });
        let packages = printed(&workshop.path("venv/bin/pip"), "list --format freeze");
        let packages = packages.iter().filter_map(|line| {
            let (name, version) = line.split_once("==")?;
            ["dask", "eval7", "numpy", "pandas", "phevaluator", "pkrbot", "polars", "pyarrow"]
                .contains(&name)
                .then(|| format!("{name} {version}"))
        });
        Machine {
            processor,
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            versions: programs.chain(crates).chain(packages).collect(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} cores", self.processor, self.cores)
    }
}

/// The lines that a program prints, or none if it is not there.
pub fn printed(program: &str, arguments: &str) -> Vec<String> {
    let output = Command::new(program).args(arguments.split(' ')).output();
    let output = output.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&output).lines().map(str::to_owned).collect()
}
