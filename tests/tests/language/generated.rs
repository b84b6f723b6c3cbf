//! `ods::testing`, on the dialects of these tests and on one with planted faults.

use ods::testing::{FurtherSyntax, Outcome, Suite, check};
use ods::{Directive, Field, OpDef, Param, ReadResult, Reader, Start, Syntax, Writer, def_attr, def_op};
use pliron::builtin::ops::ModuleOp;
use pliron::builtin::types::IntegerType;
use pliron::context::Context;
use pliron::location::Source;
use pliron::op::Op;
use pliron::printable::Printable;
use pliron::result::Result;
use pliron::r#type::TypeHandle;
use pliron::verify_err_noloc;
use regex::{Captures, Regex};

use crate::support::integer;

#[test]
fn the_ported_dialects_pass_without_a_gap() {
    assert_eq!(check(&["arith", "cf", "func", "memref", "scf"]).gaps(), [""; 0]);
}

#[test]
fn toy_passes_and_has_no_empty_struct() {
    assert_eq!(check(&["toy"]).gaps(), ["toy.struct_constant: `value` empty"]);
}

#[test]
fn the_ops_of_each_feature_pass() {
    let dialects =
        ["attrs", "builders", "classes", "formats", "host", "passes", "regions", "shown", "traits", "values"];
    let report = Suite::new(&dialects).with_attribute("attrs.by_hand #1").run().assert_passed();
    assert_eq!(report.gaps(), [""; 0]);
}

#[test]
fn the_constraints_are_met_by_search() {
    let suite = Suite::new(&["arith", "constraints"]).only(|name| name.starts_with("constraints."));
    let report = suite.with_type("arith.vector <2 x builtin.integer i8>").run().assert_passed();
    assert!(report.gaps().contains(&"constraints.length: `value` long".into()), "{report}");
}

#[test]
fn the_types_and_attributes_of_each_feature_pass() {
    let suite = Suite::new(&["enums", "level", "records"]).only(|name| name != "records.named");
    assert_eq!(suite.run().assert_passed().gaps(), [""; 0]);
}

#[test]
fn a_seed_gives_the_same_report_every_time() {
    let run = |seed| Suite::new(&["arith", "scf"]).only(|name| name.starts_with("scf.")).seed(seed).run().outcomes;
    assert_eq!(run(5), run(5));
    assert_ne!(run(5), run(6));
}

/// Forgets the sign.
struct Lossy;

impl Directive for Lossy {
    type Fields = i32;
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<i32> {
        i32::read(reader)
    }

    fn write(writer: &mut dyn Writer, value: i32, (): ()) {
        value.saturating_abs().write(writer);
    }
}

#[def_op(name = "faulty.lossy", ins(value: Attr<I32Attr> where InRange<-200, -1>), format(custom<Lossy>($value)))]
struct LossyOp;

#[def_attr(name = "faulty.lossy_attr", format(custom<Lossy>($0)))]
struct LossyAttr(i32);

#[def_op(name = "faulty.panics", ins(args: Variadic<AnyType>), verify = |op, ctx| Ok(_ = op.args(ctx)[0]))]
struct PanicsOp;

/// Trusts that its type is an integer.
struct Bits;

impl Directive for Bits {
    type Fields = TypeHandle;
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<TypeHandle> {
        u32::read(reader).map(|width| integer(reader.ctx(), width))
    }

    fn write(writer: &mut dyn Writer, ty: TypeHandle, (): ()) {
        let width = ty.deref(writer.ctx()).downcast_ref().map(IntegerType::width);
        width.expect("an integer").write(writer);
    }
}

#[def_op(name = "faulty.trusting", outs(res: AnySignlessInteger), format(custom<Bits>(type($res))))]
struct TrustingOp;

fn is_secret(word: String) -> Result<()> {
    if word == "sesame" { Ok(()) } else { verify_err_noloc!("not the word") }
}

#[def_op(name = "faulty.secret", ins(word: Attr<StringAttr>), verify = |op, ctx| is_secret(op.word(ctx)))]
struct SecretOp;

#[def_op(
    name = "faulty.told",
    ins(word: Attr<StringAttr>, loud: Flag),
    verify = |op, ctx| is_secret(op.word(ctx)),
    example = r#"builtin.module @m { ^m(): faulty.told word("sesame") }"#,
)]
struct ToldOp;

#[def_op(name = "faulty.wrong_example", example = "builtin.module @m { ^m(): }")]
struct WrongExampleOp;

fn outcome(suite: Suite, name: &'static str) -> Outcome {
    suite.only(move |tested| tested == name).instances(64).attempts(2).run().outcomes.remove(0)
}

#[test]
fn planted_faults_are_found() {
    for (name, message) in [
        ("faulty.lossy", "it does not verify once it is read back"),
        ("faulty.lossy_attr", "reads back as another value"),
        ("faulty.panics", "the verifier panicked: index out of bounds"),
        ("faulty.trusting", "the printer panicked: an integer"),
        ("faulty.secret", "no instance was found; give it an example. The last attempt: not the word"),
        ("faulty.wrong_example", "its example does not use it"),
    ] {
        let failure = outcome(Suite::new(&["faulty"]), name).failure.expect(name);
        assert!(failure.contains(message), "{name}: {failure}");
    }
}

#[test]
#[should_panic(expected = "faulty.wrong_example: FAILED")]
fn a_failure_fails_the_test() {
    Suite::new(&["faulty"]).only(|name| name == "faulty.wrong_example").run().assert_passed();
}

#[test]
fn an_example_stands_in_for_chance() {
    let told = outcome(Suite::new(&["faulty"]), "faulty.told");
    assert_eq!((told.failure, told.instances, told.gaps), (None, 1, vec!["`loud` present".into()]));
    assert!(told.broken > 0);
}

mod copy {
    pub const SYNTAX: ods::Syntax = ods::Syntax { name: "copy", ..ods::PLIRON };
}

#[def_op(name = "faulty.marked", ins(marked: Flag), syntax(copy: $marked))]
struct MarkedOp;

/// pliron text, but for the word that it drops.
struct Copy {
    drops: &'static str,
    admits_it: bool,
}

impl FurtherSyntax for Copy {
    fn syntax(&self) -> &'static Syntax {
        &copy::SYNTAX
    }

    fn write(&self, ctx: &Context, module: ModuleOp) -> Result<String> {
        let text = module.get_operation().disp(ctx).to_string();
        // Neither names nor locations last in pliron text.
        let fleeting = Regex::new(r"\w*block\d+v\d+| !\d+|(?s)\s*outlined_attributes:.*").unwrap();
        let lasting = |found: &Captures| if found[0].starts_with(char::is_whitespace) { "" } else { "b" };
        Ok(fleeting.replace_all(&text, lasting).replace(self.drops, ""))
    }

    fn read(&self, ctx: &mut Context, text: &str) -> Result<ModuleOp> {
        ods::read_module(ctx, text.as_bytes(), Source::InMemory)
    }

    fn may_change(&self, _op: &OpDef, field: &Field) -> bool {
        self.admits_it && field.name == "marked"
    }
}

#[test]
fn a_further_syntax_must_keep_every_field() {
    let run = |drops, admits_it| outcome(Suite::new(&["faulty"]).syntax(Copy { drops, admits_it }), "faulty.marked");
    let kept = run("nothing", false);
    assert_eq!((kept.failure, kept.further), (None, vec![("copy", 64)]));
    assert!(run(" marked", false).failure.unwrap().contains("`marked` changes"));
    assert_eq!(run(" marked", true).failure, None);
}
