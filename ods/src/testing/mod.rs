//! Tests for free: seeded instances of every declared op, type and attribute of a dialect.
//!
//! ```
//! #[ods::def_op(name = "demo.pack", ins(items: Variadic<AnyInteger>, strict: Flag), outs(res: AnyType))]
//! struct PackOp;
//!
//! ods::testing::check(&["demo"]);
//! ```
//!
//! Each op is generated with every optional part present and absent, and every list empty and long.
//! An instance must verify, and read back as the same op from what it prints. It is then broken in its
//! shape, its attributes and its types, and must be refused without a panic. An op whose own rules no
//! instance meets needs an `example = ".."` in its declaration.

mod breakage;
mod generate;
mod goals;
mod random;
mod report;
mod round_trip;
mod scaffold;
mod signature;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use std::panic::{AssertUnwindSafe, catch_unwind};

use pliron::builtin::ops::ModuleOp;
use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::printable::Printable;

use crate::registry::dialect_of;
use crate::{OpDef, RecordDef, def_of};
use goals::Goal;
use random::Random;
pub use report::{Outcome, Report};
pub use round_trip::FurtherSyntax;
pub use scaffold::{Plain, Scaffold};

/// A step's result, with the reason if it failed.
type Tried<T> = Result<T, String>;

/// Runs a [`Suite`] with its defaults.
///
/// # Panics
/// As [`Report::assert_passed`] does.
#[track_caller]
pub fn check(dialects: &[&str]) -> Report {
    Suite::new(dialects).run().assert_passed()
}

/// The generated tests of some dialects.
pub struct Suite<'a> {
    dialects: Vec<&'a str>,
    seed: u64,
    instances: usize,
    attempts: usize,
    filter: Box<dyn Fn(&str) -> bool + 'a>,
    types: Vec<&'a str>,
    attributes: Vec<&'a str>,
    scaffold: Box<dyn Scaffold + 'a>,
    syntaxes: Vec<Box<dyn FurtherSyntax + 'a>>,
}

impl<'a> Suite<'a> {
    /// Tests what these dialects declare. Instances use their types and attributes, and pliron's own.
    pub fn new(dialects: &[&'a str]) -> Self {
        Suite {
            dialects: dialects.to_vec(),
            seed: 0,
            instances: 8,
            attempts: 200,
            filter: Box::new(|_| true),
            types: Vec::new(),
            attributes: Vec::new(),
            scaffold: Box::new(Plain),
            syntaxes: Vec::new(),
        }
    }

    /// Chooses other instances. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Suite { seed, ..self }
    }

    /// How many instances of each item to test at least. The default is 8.
    pub fn instances(self, instances: usize) -> Self {
        Suite { instances, ..self }
    }

    /// How often to try for one instance before giving up. The default is 200.
    pub fn attempts(self, attempts: usize) -> Self {
        Suite { attempts, ..self }
    }

    /// Tests only the items whose `dialect.name` passes. An item gets the same instances either way.
    pub fn only(self, filter: impl Fn(&str) -> bool + 'a) -> Self {
        Suite { filter: Box::new(filter), ..self }
    }

    /// Adds a type, in pliron text, that instances may use: a hand-written one, or one that chance seldom finds.
    pub fn with_type(mut self, text: &'a str) -> Self {
        self.types.push(text);
        self
    }

    /// Adds an attribute in the same way.
    pub fn with_attribute(mut self, text: &'a str) -> Self {
        self.attributes.push(text);
        self
    }

    /// Surrounds each instance with other ops than those of [`Plain`].
    pub fn scaffold(self, scaffold: impl Scaffold + 'a) -> Self {
        Suite { scaffold: Box::new(scaffold), ..self }
    }

    /// Also takes each instance through a further syntax.
    pub fn syntax(mut self, syntax: impl FurtherSyntax + 'a) -> Self {
        self.syntaxes.push(Box::new(syntax));
        self
    }

    /// Runs the tests.
    ///
    /// # Panics
    /// If a dialect declares nothing, or the text of an added type or attribute is wrong.
    pub fn run(&self) -> Report {
        let ops = crate::ops();
        let records = [crate::types(), crate::attributes()].concat();
        for dialect in &self.dialects {
            let mut names = ops.iter().map(|def| def.name).chain(records.iter().map(|def| def.name));
            assert!(names.any(|name| dialect_of(name) == *dialect), "nothing is declared in a dialect `{dialect}`");
        }
        let is_tested = |name| self.holds(name) && (self.filter)(name);
        let records = records.iter().filter(|def| is_tested(def.name)).map(|def| self.test_record(def));
        let ops = ops.iter().filter(|def| is_tested(def.name)).map(|def| self.test_op(def));
        Report { seed: self.seed, outcomes: records.chain(ops).collect() }
    }

    fn holds(&self, name: &str) -> bool {
        self.dialects.contains(&dialect_of(name))
    }

    fn test_record(&self, def: &'static RecordDef) -> Outcome {
        let (random, mut outcome) = (&mut Random::new(self, def.name), Outcome::new(def.name));
        let wanted = self.instances * def.variants.len();
        for _ in 0..wanted + self.attempts {
            random.start_afresh();
            match unwinding(|| round_trip::random_record(random, def)).and_then(|checked| checked) {
                Ok(is_valid) => outcome.instances += usize::from(is_valid),
                Err(failure) => outcome.failure = Some(failure),
            }
            if outcome.instances == wanted || outcome.failure.is_some() {
                return outcome;
            }
        }
        outcome.gaps.extend((outcome.instances == 0).then(|| "any value".into()));
        outcome
    }

    fn test_op(&self, def: &'static OpDef) -> Outcome {
        let mut run = OpRun {
            suite: self,
            def,
            random: Random::new(self, def.name),
            outcome: Outcome::new(def.name),
            unmet: vec![Goal::all(def); 1 + self.syntaxes.len()],
            refusals: vec![String::new(); 1 + self.syntaxes.len()],
        };
        run.outcome.further = self.syntaxes.iter().map(|further| (further.syntax().name, 0)).collect();
        let failure = unwinding(|| run.all_instances()).and_then(|tested| tested).err();
        run.finish(failure)
    }
}

/// The tests of one op. Its lists have an entry for pliron text, then one for each further syntax.
struct OpRun<'s> {
    suite: &'s Suite<'s>,
    def: &'static OpDef,
    random: Random,
    outcome: Outcome,
    unmet: Vec<Vec<Goal>>,
    /// Why the last attempt was of no use.
    refusals: Vec<String>,
}

impl OpRun<'_> {
    fn all_instances(&mut self) -> Tried<()> {
        self.examples()?;
        let Suite { instances, attempts, .. } = *self.suite;
        // An op that chance seldom gets right deserves more patience than a single part of one.
        for _ in 0..attempts * instances.max(10) {
            if self.outcome.instances >= instances && self.uncovered().is_none() {
                break;
            }
            self.attempt(None)?;
        }
        for goal in Goal::all(self.def) {
            for _ in 0..attempts {
                if !self.syntaxes().any(|syntax| self.unmet[syntax].contains(&goal)) {
                    break;
                }
                self.attempt(Some(goal))?;
            }
        }
        Ok(())
    }

    /// The syntaxes that the op has a form in.
    fn syntaxes(&self) -> impl Iterator<Item = usize> {
        let further = self.suite.syntaxes.iter().zip(1..);
        [0].into_iter().chain(further.filter(|entry| self.def.format(entry.0.syntax()).is_some()).map(|entry| entry.1))
    }

    /// The first syntax without an instance.
    fn uncovered(&self) -> Option<usize> {
        let count =
            |syntax: usize| syntax.checked_sub(1).map_or(self.outcome.instances, |at| self.outcome.further[at].1);
        self.syntaxes().find(|&syntax| count(syntax) == 0)
    }

    fn examples(&mut self) -> Tried<()> {
        if let Some(text) = self.def.example {
            let ctx = &mut self.random.ctx;
            let module = round_trip::parse_module(ctx, text).map_err(|error| format!("its example: {error}"))?;
            verified(ctx, module).map_err(|error| format!("its example: {error}"))?;
            if occurrences(ctx, module.get_operation(), self.def).is_empty() {
                return Err("its example does not use it".into());
            }
            self.test(module)?;
        }
        for further in &self.suite.syntaxes {
            for text in further.examples(self.def) {
                let module = further.read(&mut self.random.ctx, text);
                let module = shown(&self.random.ctx, module).map_err(|error| format!("an example: {error}"))?;
                verified(&self.random.ctx, module).map_err(|error| format!("an example: {error}"))?;
                self.test(module)?;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, goal: Option<Goal>) -> Tried<()> {
        let module = ModuleOp::new(&mut self.random.ctx, pliron::ident!("instance"));
        let made = generate::fill(&mut self.random, &*self.suite.scaffold, module, self.def, goal);
        let ctx = &self.random.ctx;
        let verdict = unwinding(|| made.and_then(|()| verified(ctx, module)));
        match verdict.map_err(|panic| format!("the verifier {panic}, on\n{}", module.get_operation().disp(ctx)))? {
            Ok(()) => self.test(module)?,
            Err(refusal) => self.refusals[0] = refusal,
        }
        Operation::erase(module.get_operation(), &mut self.random.ctx);
        Ok(())
    }

    /// Tests the op in a module that verifies.
    fn test(&mut self, module: ModuleOp) -> Tried<()> {
        let (def, ctx) = (self.def, &mut self.random.ctx);
        let ops = occurrences(ctx, module.get_operation(), def);
        let Some(&first) = ops.first() else { return Ok(()) };
        let is_unmet = |ctx: &Context, goal: &Goal| !ops.iter().any(|op| goal.is_met(ctx, def, *op));
        round_trip::in_pliron_text(ctx, module)?;
        self.outcome.instances += 1;
        self.unmet[0].retain(|goal| is_unmet(ctx, goal));
        for (index, further) in self.suite.syntaxes.iter().enumerate() {
            match shown(ctx, further.write(ctx, module)) {
                Ok(text) => {
                    round_trip::in_further_syntax(ctx, &**further, module, &text, def)?;
                    self.outcome.further[index].1 += 1;
                    self.unmet[1 + index].retain(|goal| is_unmet(ctx, goal));
                }
                Err(refusal) => self.refusals[1 + index] = refusal,
            }
        }
        if self.outcome.instances <= self.suite.instances {
            round_trip::with_undeclared_attribute(ctx, module, first)?;
            self.outcome.broken += breakage::check(&mut self.random, module, def, first)?;
        }
        Ok(())
    }

    fn finish(mut self, failure: Option<String>) -> Outcome {
        let name = |syntax: usize| syntax.checked_sub(1).map(|at| format!(" in `{}`", self.outcome.further[at].0));
        let uncovered = self.uncovered().map(|syntax| {
            let (place, refusal) = (name(syntax).unwrap_or_default(), &self.refusals[syntax]);
            format!("no instance was found{place}; give it an example. The last attempt: {refusal}")
        });
        let mut gaps = Vec::new();
        for syntax in self.syntaxes() {
            let own = self.unmet[syntax].iter().filter(|goal| syntax == 0 || !self.unmet[0].contains(goal));
            gaps.extend(own.map(|goal| goal.describe(self.def) + &name(syntax).unwrap_or_default()));
        }
        self.outcome.failure = failure.or(uncovered);
        Outcome { gaps, ..self.outcome }
    }
}

/// Runs `step`, and says how it panicked if it did.
fn unwinding<T>(step: impl FnOnce() -> T) -> Tried<T> {
    catch_unwind(AssertUnwindSafe(step)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("panicked: {}", message.unwrap_or_default())
    })
}

fn shown<T>(ctx: &Context, result: pliron::result::Result<T>) -> Tried<T> {
    result.map_err(|error| error.disp(ctx).to_string())
}

fn verified(ctx: &Context, module: ModuleOp) -> Tried<()> {
    crate::verify(module.get_operation(), ctx).map_err(|error| error.err.to_string())
}

/// The ops of one kind in `root`, in the order of their text.
fn occurrences(ctx: &Context, root: Ptr<Operation>, def: &OpDef) -> Vec<Ptr<Operation>> {
    let mut found = Vec::from_iter(def_of(ctx, root).filter(|own| own.name == def.name).map(|_| root));
    for region in root.deref(ctx).regions() {
        for block in region.deref(ctx).iter(ctx) {
            found.extend(block.deref(ctx).iter(ctx).flat_map(|op| occurrences(ctx, op, def)));
        }
    }
    found
}
