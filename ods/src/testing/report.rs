//! What the generated tests found.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// What a [`Suite`](super::Suite) found. It displays as a line for each item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The seed that it ran with.
    pub seed: u64,
    /// One for each type, attribute and op.
    pub outcomes: Vec<Outcome>,
}

/// How one op, type or attribute fared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Its `dialect.name`.
    pub name: &'static str,
    /// How many valid instances survived pliron text.
    pub instances: usize,
    /// How many of those survived each further syntax.
    pub further: Vec<(&'static str, usize)>,
    /// How many broken instances were tried.
    pub broken: usize,
    /// What no valid instance had, such as "`cases` long". Its own rules may well forbid it.
    pub gaps: Vec<String>,
    /// The first fault, or that an op has no instance at all.
    pub failure: Option<String>,
}

impl Outcome {
    pub(super) fn new(name: &'static str) -> Outcome {
        Outcome { name, ..Outcome::default() }
    }
}

impl Report {
    /// The items that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.failure.is_some())
    }

    /// Each gap, as "`dialect.op`: `field` long".
    pub fn gaps(&self) -> Vec<String> {
        let gaps = self.outcomes.iter().flat_map(|outcome| outcome.gaps.iter().map(|gap| (outcome.name, gap)));
        gaps.map(|(name, gap)| alloc::format!("{name}: {gap}")).collect()
    }

    /// Gives the report back if nothing failed.
    ///
    /// # Panics
    /// With each failure and its instance, otherwise.
    #[track_caller]
    pub fn assert_passed(self) -> Report {
        let failed = Report { seed: self.seed, outcomes: self.failures().cloned().collect() };
        assert!(failed.outcomes.is_empty(), "the generated tests failed with seed {}:\n{failed}", self.seed);
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Outcome { name, instances, further, broken, gaps, failure } in &self.outcomes {
            if let Some(failure) = failure {
                writeln!(out, "{name}: FAILED: {failure}")?;
                continue;
            }
            write!(out, "{name}: {instances} valid")?;
            further.iter().try_for_each(|(syntax, count)| write!(out, ", {count} in `{syntax}`"))?;
            if *broken > 0 {
                write!(out, ", {broken} broken")?;
            }
            if !gaps.is_empty() {
                write!(out, "; not found: {}", gaps.join(", "))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
