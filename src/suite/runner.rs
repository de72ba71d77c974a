//! Finds scripts, runs them side by side, and reports in the manner of `cargo test`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use walkdir::{DirEntry, WalkDir};

use super::script::Script;
use super::trial::{Change, Verdict};
use crate::host::terminal::{self, printable};
use crate::host::{self, Error, Result, signals};
use crate::script::{Exit, Failure};

const EXTENSION: &str = "zxtest";

/// One of several equal parts of a suite.
#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.split_once('/').map(|(k, n)| (k.parse::<usize>(), n.parse())) {
            Some((Ok(k), Ok(count))) if (1..=count).contains(&k) => {
                Ok(Self { index: k - 1, count })
            }
            _ => Err("expected K/N with K from 1 to N, as in 2/4"),
        }
    }
}

pub struct Suite {
    scripts: Vec<Script>,
    /// How many scripts belong to other shards.
    left_out: usize,
}

/// How one script fared. Its texts are plain.
pub struct Case {
    pub name: String,
    pub time: Duration,
    pub printed: String,
    pub failure: Option<String>,
    pub updated: Vec<PathBuf>,
}

pub struct Summary {
    pub cases: Vec<Case>,
    pub time: Duration,
    /// How many scripts an interrupt has left without a case.
    pub unfinished: usize,
    left_out: usize,
}

fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_clutter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0
            && (name.starts_with('.') || name == "target" && entry.file_type().is_dir())
    };
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for root in paths {
        let before = found.len();
        for entry in WalkDir::new(root).into_iter().filter_entry(|entry| !is_clutter(entry)) {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(root).to_owned();
                Error::Read {
                    path,
                    source: error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
                }
            })?;
            let path = entry.path();
            if !path.is_dir() && (entry.depth() == 0 || host::extension(path) == EXTENSION) {
                found.push(path.strip_prefix(".").unwrap_or(path).to_owned());
            }
        }
        if found.len() == before {
            return Err(Error::file(root, format!("there is no .{EXTENSION} script here")));
        }
    }
    found.sort();
    found.retain(|path| seen.insert(identity(path)));
    Ok(found)
}

/// The same for any two paths to a file, which need not exist yet.
fn identity(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    folder.unwrap_or_default().join(path.file_name().unwrap_or_default())
}

impl Suite {
    /// Reads the scripts at or under `paths`. Fails with the mistakes of them all.
    pub fn open(paths: &[PathBuf], shard: Option<Shard>) -> Result<Self> {
        let (mut scripts, mut mistakes, mut left_out) = (Vec::new(), Vec::new(), 0);
        for (index, path) in find(paths)?.iter().enumerate() {
            match Script::open(path) {
                Ok(_) if shard.is_some_and(|shard| index % shard.count != shard.index) => {
                    left_out += 1
                }
                Ok(script) => scripts.push(script),
                Err(error) => mistakes.push(terminal::describe(&error)),
            }
        }
        if mistakes.is_empty() {
            Ok(Self { scripts, left_out })
        } else {
            Err(Error::Annotated(mistakes.join("\n")))
        }
    }

    /// Every file that the scripts name, and the scripts themselves.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for script in &self.scripts {
            let setup = &script.options.setup;
            files.extend(
                [&setup.file, &setup.rom, &setup.tape]
                    .into_iter()
                    .flatten()
                    .chain([&script.source.path])
                    .cloned(),
            );
            files.extend(
                script
                    .expectations()
                    .filter_map(|expectation| expectation.file())
                    .map(Path::to_owned),
            );
        }
        files
    }

    pub fn heading(&self) -> String {
        format!(
            "\nrunning {} test{}\n",
            self.scripts.len(),
            if self.scripts.len() == 1 { "" } else { "s" }
        )
    }

    /// Runs on `jobs` threads, or on every core. `tell` hears of the cases in the scripts' order.
    pub fn run(
        &self,
        jobs: Option<NonZeroUsize>,
        update: bool,
        tell: &mut dyn FnMut(&Case),
    ) -> Summary {
        let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let (began, next) = (Instant::now(), AtomicUsize::new(0));
        let (mut cases, mut written) = (Vec::new(), HashMap::new());
        std::thread::scope(|scope| {
            let (sender, verdicts) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, jobs.min(self.scripts.len())) {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                scope.spawn(move || {
                    for index in claims.take_while(|&index| index < self.scripts.len()) {
                        let began = Instant::now();
                        let verdict = self.scripts[index].run(update);
                        if signals::is_interrupted() {
                            break;
                        }
                        let _ = sender.send((index, verdict, began.elapsed()));
                    }
                });
            }
            let mut early = BTreeMap::new();
            for (index, verdict, time) in verdicts {
                early.insert(index, (verdict, time));
                while let Some((verdict, time)) = early.remove(&cases.len()) {
                    let case = conclude(&self.scripts[cases.len()], verdict, time, &mut written);
                    tell(&case);
                    cases.push(case);
                }
            }
        });
        let unfinished = self.scripts.len() - cases.len();
        Summary { cases, time: began.elapsed(), unfinished, left_out: self.left_out }
    }
}

/// Writes the goldens that a script changes. `written` has those of the scripts before it.
fn conclude(
    script: &Script,
    verdict: Verdict,
    time: Duration,
    written: &mut HashMap<PathBuf, Vec<u8>>,
) -> Case {
    let mut updated = Vec::new();
    let write = |Change { output, contents }| {
        match written.get(&identity(output.path())) {
            Some(earlier) if *earlier == contents => {}
            Some(_) => {
                let message = format!(
                    "{}: two expectations want different things in this file",
                    output.path().display()
                );
                return Err(Failure::new(Exit::Failed, message));
            }
            None => {
                output.write(&contents)?;
                written.insert(identity(output.path()), contents);
                updated.push(output.path().to_owned());
            }
        }
        Ok(())
    };
    let outcome = verdict.outcome.and_then(|changes| changes.into_iter().try_for_each(write));
    let failure = outcome.err().map(|failure| terminal::plain(&failure.message));
    Case { name: one_line(&script.source.path), time, printed: verdict.printed, failure, updated }
}

fn one_line(path: &Path) -> String {
    printable(path.display()).replace('\n', "\\n")
}

impl Case {
    pub fn line(&self) -> String {
        let mut line = format!(
            "test {} ... {}\n",
            self.name,
            if self.failure.is_some() { "FAILED" } else { "ok" }
        );
        line.extend(self.updated.iter().map(|path| format!("updated {}\n", one_line(path))));
        line + if self.failure.is_some() { "" } else { &self.printed }
    }
}

impl Summary {
    pub fn failures(&self) -> impl Iterator<Item = (&Case, &str)> {
        self.cases.iter().filter_map(|case| Some((case, case.failure.as_deref()?)))
    }

    /// Each failure in full, and the totals.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let failed = self.failures().count();
        if failed > 0 {
            text += "\nfailures:\n";
            text.extend(self.failures().map(|(case, failure)| {
                format!("\n---- {} ----\n{}{}\n", case.name, case.printed, failure.trim_end())
            }));
            text += "\nfailures:\n";
            text.extend(self.failures().map(|(case, _)| format!("    {}\n", case.name)));
        }
        let (result, passed) =
            (if failed > 0 { "FAILED" } else { "ok" }, self.cases.len() - failed);
        let (left_out, seconds) = (self.left_out, self.time.as_secs_f64());
        text + &format!(
            "\ntest result: {result}. {passed} passed; {failed} failed; {left_out} filtered out; finished in {seconds:.2}s\n"
        )
    }
}
