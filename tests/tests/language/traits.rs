//! Traits, pliron's interfaces, and the order in which an op is verified.

use std::cell::RefCell;

use ods::{ConditionallySpeculatable, DeclaredOp, Effect, EffectKind, Trait, def_class, def_op};
use pliron::builtin::op_interfaces::*;
use pliron::context::Context;
use pliron::derive::{op_interface, op_interface_impl};
use pliron::op::{Op, op_cast, op_impls};
use pliron::opts::dce::SideEffects;
use pliron::result::Result;
use pliron::r#type::Typed;
use pliron::verify_err_noloc;

use crate::host::*;

#[def_op(
    name = "traits.scope",
    regions(body: Region(blocks = 1)),
    traits(Symbol, SymbolTable, NoTerminator, IsolatedFromAbove),
)]
struct ScopeOp;

#[def_op(name = "traits.global", traits(Symbol, HasParent<ScopeOp, pliron::builtin::ops::ModuleOp>))]
struct GlobalOp;

#[def_op(name = "traits.use", ins(global: SymbolRef<GlobalOp>, any: Optional<SymbolRef>), format($global $any))]
struct UseOp;

#[def_op(name = "traits.single", regions(body: Region), traits(SingleBlock, RecursiveEffects, Speculatable))]
struct SingleOp;

#[def_op(
    name = "traits.move",
    ins(from: AnyType, to: Variadic<AnyType>),
    outs(scratch: I1),
    traits(Reads<from>, Writes<to>, Frees, Allocates<scratch>),
)]
struct MoveOp;

#[def_op(name = "traits.peek", ins(from: AnyType, volatile: Flag), traits(Reads<from>, SideEffectsIf<volatile>))]
struct PeekOp;

#[def_op(
    name = "traits.divide",
    ins(by: Attr<I32Attr>),
    traits(NoMemoryEffect, ConditionallySpeculatable {
        fn is_speculatable(&self, ctx: &Context) -> bool { self.by(ctx) != 0 }
    }),
)]
struct DivideOp;

#[def_op(name = "traits.watch", ins(value: AnyType), traits(WeakUses))]
struct WatchOp;

#[test]
fn structure_is_verified() {
    assert_stable(&["traits.scope @s { ^x(): traits.global @g; traits.use @g }"]);
    assert_invalid(&[
        ("traits.global @g", "must be directly inside a `traits.scope` or a `builtin.module`, found `host.func`"),
        ("traits.single { ^x(): host.end ^y(): host.end }", "single block"),
    ]);
    let ctx = &mut Context::new();
    for (body, message) in [
        ("host.end; traits.peek (a)", "goes on after its terminator"),
        ("traits.scope @s { ^x(): traits.global @g; traits.global @g }", "Multiple definitions of Symbol g"),
        ("traits.scope @s { ^x(): traits.peek (a) }", "a was not resolved"),
    ] {
        let refused = parse_with(ctx, "", body).and_then(|module| ods::verify(module, ctx));
        crate::support::assert_refused(refused, message);
    }
}

#[test]
fn a_symbol_reference_must_name_an_op_of_its_kind() {
    let ctx = &mut Context::new();
    let module = valid_with(ctx, "traits.global @g;", "traits.use @g @host");
    let names = find::<UseOp>(ctx, module).unwrap().used_symbols(ctx);
    assert_eq!(names.iter().map(ToString::to_string).collect::<Vec<_>>(), ["g", "host"]);
    assert_eq!(find::<GlobalOp>(ctx, module).unwrap().get_symbol_name(ctx).to_string(), "g");
    assert_invalid_with(
        "traits.global @g;",
        &[
            ("traits.use @g @h", "`any` names @h, which is not defined"),
            ("traits.use @host", "`global` must name a `traits.global`, but @host is a `host.func`"),
        ],
    );
}

fn has_side_effects<T: Op>(body: &str) -> bool {
    let ctx = &mut Context::new();
    op_cast::<dyn SideEffects>(&valid::<T>(ctx, body)).unwrap().has_side_effects(ctx)
}

#[test]
fn effects_name_their_values() {
    let ctx = &mut Context::new();
    let single: SingleOp = valid(ctx, "traits.single { ^x(): x = traits.move (a, b, w) : i1; host.end }");
    let op: MoveOp = find(ctx, single.get_operation()).unwrap();
    let [read, write, free, allocate] = [EffectKind::Read, EffectKind::Write, EffectKind::Free, EffectKind::Allocate];
    let on = [Some(op.from(ctx)), Some(op.to(ctx)[0]), Some(op.to(ctx)[1]), None, Some(op.scratch(ctx))];
    let expected: Vec<_> =
        [read, write, write, free, allocate].into_iter().zip(on).map(|(kind, on)| Effect { kind, on }).collect();
    assert_eq!(ods::effects(ctx, op.get_operation()).as_ref(), Some(&expected));
    assert_eq!(ods::effects(ctx, single.get_operation()), Some(expected));
    let silent: WatchOp = valid(ctx, "traits.watch (a)");
    assert_eq!((ods::effects(ctx, silent.get_operation()), op_impls::<dyn SideEffects>(&silent)), (None, false));
}

#[test]
fn side_effects_follow_from_effects() {
    assert!(has_side_effects::<MoveOp>("x = traits.move (a) : i1"));
    assert!(!has_side_effects::<PeekOp>("traits.peek (a)"));
    assert!(has_side_effects::<PeekOp>("traits.peek (a) volatile"));
    assert!(!has_side_effects::<SingleOp>("traits.single { ^x(): traits.peek (a); host.end }"));
    assert!(has_side_effects::<SingleOp>("traits.single { ^x(): traits.watch (a); host.end }"));
}

#[test]
fn speculation_may_depend_on_the_op_and_on_what_it_holds() {
    for (inner, expected) in [("traits.divide by(2)", true), ("traits.divide by(0)", false), ("traits.peek (a)", false)]
    {
        let ctx = &mut Context::new();
        let single: SingleOp = valid(ctx, &format!("traits.single {{ ^x(): {inner}; host.end }}"));
        assert_eq!(ods::is_speculatable(ctx, single.get_operation()), expected, "{inner}");
    }
}

#[test]
fn a_weak_use_needs_no_dominance() {
    let ctx = &mut Context::new();
    let module = parse_with(ctx, "", "traits.watch (x); x = traits.move (a) : i1").unwrap();
    ods::verify(module, ctx).unwrap();
}

thread_local!(static CHECKS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) });

fn note(check: &'static str) -> Result<()> {
    CHECKS.with_borrow_mut(|checks| checks.push(check));
    Ok(())
}

macro_rules! noting_interface {
    ($name:ident $(: $base:ident)? { $($methods:tt)* }) => {
        #[op_interface]
        trait $name $(: $base)? {
            $($methods)*

            #[allow(dead_code, reason = "an `unchecked` interface never runs it")]
            fn verify(_op: &dyn Op, _ctx: &Context) -> Result<()> where Self: Sized {
                note(stringify!($name))
            }
        }
    };
}
noting_interface!(Base {});
noting_interface!(Costed: Base {
    fn cost(&self, _ctx: &Context) -> usize { 1 }
    fn unit() -> &'static str where Self: Sized { "cycles" }
});
noting_interface!(Written { fn word(&self) -> &'static str; });
noting_interface!(Unchecked {});
noting_interface!(Outside {});

#[def_class(traits(
    Pure,
    Commutative,
    Costed { fn cost(&self, ctx: &Context) -> usize { self.args(ctx).len() } },
    Base,
))]
struct Cheap;

#[def_op(
    name = "traits.custom",
    ins(args: Variadic<AnyInteger>),
    regions(body: Optional<Region>),
    traits(..Cheap, impl Written, unchecked Unchecked),
    verify = has_one_type,
    verify = |_, _| note("second"),
)]
struct CustomOp;

fn has_one_type(op: CustomOp, ctx: &Context) -> Result<()> {
    match op.args(ctx).windows(2).all(|pair| pair[0].get_type(ctx) == pair[1].get_type(ctx)) {
        true => note("first"),
        false => verify_err_noloc!("mixed types"),
    }
}

impl Written for CustomOp {
    fn word(&self) -> &'static str {
        "mine"
    }
}

#[op_interface_impl]
impl Outside for CustomOp {}

#[def_op(name = "traits.inner", verify = |_, _| note("inner"))]
struct InnerOp;

#[test]
fn any_interface_can_be_listed_or_bundled() {
    let ctx = &mut Context::new();
    let op: CustomOp = valid(ctx, "traits.custom (a, b)");
    assert_eq!((op_cast::<dyn Costed>(&op).unwrap().cost(ctx), CustomOp::unit()), (2, "cycles"));
    assert_eq!(op_cast::<dyn Written>(&op).unwrap().word(), "mine");
    assert!(op_impls::<dyn Unchecked>(&op) && op_impls::<dyn Outside>(&op));
    assert!(CustomOp::DEF.has(Trait::Commutative) && !CustomOp::DEF.has(Trait::Idempotent));
}

#[test]
fn shape_comes_first_then_nested_ops_then_interfaces_then_own_rules() {
    let checks = |body| {
        let ctx = &mut Context::new();
        let module = parse_with(ctx, "", body).unwrap();
        CHECKS.take();
        (ods::verify(module, ctx).is_ok(), CHECKS.take())
    };
    let all = vec!["inner", "Base", "Costed", "Written", "Outside", "first", "second"];
    assert_eq!(checks("traits.custom (a) body { ^x(): traits.inner; host.end }"), (true, all));
    assert_eq!(checks("traits.custom (f) body { ^x(): traits.inner; host.end }"), (false, vec![]));
    assert_invalid(&[("traits.custom (a, w)", "mixed types")]);
}

#[def_op(
    name = "traits.once",
    regions(body: Region(blocks = 1, args(), yields())),
    traits(RegionBranchOpInterface {
        fn verify_region_edges_layout(&self, _: &Context) -> Result<()> { Ok(()) }
        fn region_edges(&self, ctx: &Context) -> Vec<RegionEdge> {
            let (from, to) = (RegionBranchPoint::Parent, RegionSuccessor::Region(self.body(ctx)));
            vec![RegionEdge { from, to, flows: vec![], reads: vec![] }]
        }
    }),
)]
struct OnceOp;

#[test]
fn region_control_flow_is_plirons_interface() {
    let ctx = &mut Context::new();
    let op: OnceOp = valid(ctx, "traits.once { ^x(): host.end }");
    assert_eq!(
        op_cast::<dyn RegionBranchOpInterface>(&op).unwrap().edges_from(ctx, RegionBranchPoint::Parent).len(),
        1
    );
}
