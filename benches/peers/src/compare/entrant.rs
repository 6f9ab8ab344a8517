//! A program in a race, and what it must answer.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::workshop::Workshop;

/// Picks what matters out of a line of output, if anything does.
pub type Essence = fn(&str) -> Option<&str>;

/// A digest of the essence of each line of output.
#[derive(Clone, Copy)]
pub struct Answer {
    digest: u64,
    essence: Essence,
}

const WHOLE_LINE: Essence = |line| Some(line);

impl Answer {
    pub fn text(text: &str) -> Answer {
        Answer { digest: digest(text.as_bytes(), WHOLE_LINE).unwrap_or_default(), essence: WHOLE_LINE }
    }

    /// What a witness, which should share no logic with the entrants, prints.
    pub fn of(workshop: &Workshop, program: &str, arguments: &str, essence: Essence) -> Result<Answer> {
        Ok(Answer { digest: Form::new(program, arguments).digest(workshop, "", essence)?, essence })
    }

    /// The same answer, in output of another form.
    pub fn seen_through(self, essence: Essence) -> Answer {
        Answer { essence, ..self }
    }
}

fn digest(mut output: impl BufRead, essence: Essence) -> Result<u64> {
    let (mut hasher, mut line) = (DefaultHasher::new(), String::new());
    while output.read_line(&mut line)? > 0 {
        if let Some(essence) = essence(line.trim_end()) {
            hasher.write(essence.as_bytes());
            hasher.write_u8(b'\n');
        }
        line.clear();
    }
    Ok(hasher.finish())
}

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub forms: Vec<Form>,
    answer: Answer,
}

impl Entrant {
    pub fn new(name: &str, answer: &Answer) -> Entrant {
        Entrant { name: name.to_owned(), forms: Vec::new(), answer: *answer }
    }

    pub fn form(mut self, program: &str, arguments: &str) -> Entrant {
        self.forms.push(Form::new(program, arguments));
        self
    }

    pub fn called(self, name: &str) -> Entrant {
        Entrant { name: name.to_owned(), ..self }
    }

    /// Runs a form once, which also brings its input into the page cache.
    pub fn check(&self, form: &Form, workshop: &Workshop, level: &str) -> Result<()> {
        let digest = form.digest(workshop, level, self.answer.essence)?;
        ensure!(
            digest == self.answer.digest,
            "{} gave a wrong answer to `{}` at {level}",
            self.name,
            form.arguments.join(" ")
        );
        Ok(())
    }
}

#[derive(Clone)]
pub struct Form {
    program: String,
    arguments: Vec<String>,
}

impl Form {
    fn new(program: &str, arguments: &str) -> Form {
        Form { program: program.to_owned(), arguments: arguments.split(' ').map(str::to_owned).collect() }
    }

    /// Whether the vector level can change its time.
    pub fn is_ours(&self) -> bool {
        self.program.ends_with("croupier")
            || self.program.ends_with("ours")
            || self.arguments.iter().any(|job| job.starts_with("croupier-"))
    }

    pub fn command(&self, workshop: &Workshop, level: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(workshop.path("data")).env("CROUPIER_SIMD", level);
        command
    }

    fn digest(&self, workshop: &Workshop, level: &str, essence: Essence) -> Result<u64> {
        // Messages go to a file, since a full pipe of them would stop the program.
        let messages = workshop.path("data/messages.txt");
        let mut child =
            (self.command(workshop, level).stdout(Stdio::piped()).stderr(File::create(&messages)?))
                .spawn()
                .with_context(|| format!("cannot run {}", self.program))?;
        let digest =
            digest(BufReader::with_capacity(1 << 16, child.stdout.take().context("no output")?), essence)?;
        let output = Output { status: child.wait()?, stdout: Vec::new(), stderr: fs::read(messages)? };
        self.own_time(&output).map(|_| digest)
    }

    fn own_time(&self, output: &Output) -> Result<Option<f64>> {
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{} {} failed: {said}", self.program, self.arguments.join(" "));
        Ok(said.lines().find_map(|line| line.strip_prefix("seconds ")?.parse().ok()))
    }

    /// Seconds for the whole process, unless it times a part of itself and says `seconds N`.
    pub fn time(&self, workshop: &Workshop, level: &str) -> Result<f64> {
        let started = Instant::now();
        let output = self.command(workshop, level).stdout(Stdio::null()).stderr(Stdio::piped()).output()?;
        let elapsed = started.elapsed().as_secs_f64();
        Ok(self.own_time(&output)?.unwrap_or(elapsed))
    }
}
