//! Every generated format that the checks accept reads back what it prints.

use ods::testing::Suite;

/// What the generated declarations are made of.
mod parts {
    pub use pliron::identifier::Identifier;
    pub use pliron::r#type::TypeHandle;

    #[ods::def_enum(name = "parts.mode")]
    pub enum Mode {
        #[format("fast")]
        Fast,
        #[format("slow" "to")]
        Slow,
    }

    #[ods::def_enum(name = "parts.access", flags = u8)]
    pub enum Access {
        Read = 1,
        Write = 2,
    }

    /// Has no brackets, so it may print nothing.
    #[ods::def_enum(flags = u8)]
    pub enum Bits {
        #[format("to")]
        To = 1,
        #[format("fro")]
        Fro = 2,
    }

    #[ods::def_attr(name = "parts.sizes", format("[" $0 "]"))]
    pub struct Sizes(pub Vec<i32>);

    /// Prints nothing.
    #[ods::def_attr(name = "parts.mark")]
    pub struct Mark;
}

struct Case {
    dialect: &'static str,
    source: &'static str,
    is_accepted: bool,
}

/// One of the assertions that the macros leave to the compiler.
trait Check<const NUMBER: usize> {
    const HOLDS: bool;
}

#[allow(warnings, clippy::all)]
mod generated {
    use super::{Case, Check};

    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

use generated::{CASES, SEED};

#[test]
fn accepted_formats_round_trip() {
    let (mut failures, mut instances) = (Vec::new(), 0);
    let accepted: Vec<&Case> = CASES.iter().filter(|case| case.is_accepted).collect();
    for case in &accepted {
        let suite = Suite::new(&[case.dialect, "parts"]).seed(SEED).instances(24).attempts(20);
        for outcome in suite.only(|name| !name.starts_with("parts.")).run().outcomes {
            instances += outcome.instances;
            let failure = outcome.failure.or((outcome.instances == 0).then(|| "it has no instance".into()));
            failures.extend(failure.map(|failure| format!("{}\n{failure}", case.source)));
        }
    }
    println!("{} of {} declarations were accepted, and {instances} instances read back", accepted.len(), CASES.len());
    assert!(failures.is_empty(), "with seed {SEED}:\n\n{}", failures.join("\n\n"));
    let share = 100 * accepted.len() / CASES.len();
    assert!((25..=75).contains(&share), "the formats should straddle the line, but {share}% are accepted");
}

#[test]
fn the_default_format_is_accepted() {
    // An op has one list of operand lists at most, whatever its format.
    let has_two_tables = |case: &&Case| {
        case.source.matches("Variadic<Variadic").count() + case.source.matches("Variadic<Successor").count() > 1
    };
    let defaults: Vec<&Case> =
        CASES.iter().filter(|case| !case.source.contains("format(") && !has_two_tables(case)).collect();
    assert!(!defaults.is_empty());
    defaults.iter().for_each(|case| assert!(case.is_accepted, "{}", case.source));
}
