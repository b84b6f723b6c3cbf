//! Twenty-two ops of `arith`, on scalars and vectors.

use ods::vocabulary::{AnyFloat, AnyOf, AnySignlessInteger, ScalarOr};
use ods::{Container, def_class, def_constraint, def_enum, def_op, def_type};
use pliron::attribute::{AttrObj, Attribute};
use pliron::builtin::attributes::IntegerAttr;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::r#type::TypeHandle;
use pliron::utils::apint::APInt;

/// An integer as wide as an address.
#[def_type(name = "arith.index")]
pub struct IndexType;

/// A fixed number of lanes.
#[def_type(name = "arith.vector", format("<" $lanes "x" $element ">"))]
pub struct VectorType {
    #[param(check = AtLeast<1>)]
    lanes: u32,
    #[param(getter = none, check = Of<AnyOf<IntegerOrIndex, AnyFloat>>)]
    element: TypeHandle,
}

impl Container for VectorType {
    fn element(&self) -> TypeHandle {
        self.element
    }
}

#[def_constraint("an index")]
pub fn index(ctx: &Context) -> TypeHandle {
    IndexType::get(ctx).into()
}

pub type IntegerOrIndex = AnyOf<AnySignlessInteger, Index>;
type IntegerLike = ScalarOr<VectorType, IntegerOrIndex>;
type FixedWidthLike = ScalarOr<VectorType, AnySignlessInteger>;
type FloatLike = ScalarOr<VectorType, AnyFloat>;

fn lanes(ctx: &Context, ty: TypeHandle) -> Option<u32> {
    ty.deref(ctx).downcast_ref().map(VectorType::lanes)
}

#[def_constraint("i1 in the shape of {operand}")]
fn bool_like(ctx: &Context, operand: TypeHandle) -> Option<TypeHandle> {
    let bit = IntegerType::get(ctx, 1, Signedness::Signless).into();
    Some(lanes(ctx, operand).map_or(bit, |lanes| VectorType::get(ctx, lanes, bit).into()))
}

#[def_constraint("of the shape of {other}")]
fn same_shape(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    lanes(ctx, ty) == lanes(ctx, other)
}

/// The kinds of overflow that make a result poison.
#[def_enum(name = "arith.overflow", flags = u8)]
pub enum Overflow {
    #[format("nsw")]
    NSW = 1,
    #[format("nuw")]
    NUW = 2,
}

/// What may be assumed of floats.
#[def_enum(name = "arith.fastmath", flags = u8)]
pub enum FastMath {
    #[format("fast")]
    FAST = 0xF,
    #[format("reassoc")]
    REASSOC = 1,
    #[format("nnan")]
    NNAN = 2,
    #[format("ninf")]
    NINF = 4,
    #[format("nsz")]
    NSZ = 8,
}

macro_rules! predicates {
    ($name:ident $full_name:literal: $($case:ident $text:literal)*) => {
        /// How to compare.
        #[def_enum(name = $full_name)]
        pub enum $name {
            $(#[format($text)] $case,)*
        }
    };
}
predicates!(IntPredicate "arith.cmpi_predicate": Eq "eq" Ne "ne" Slt "slt" Sle "sle" Ult "ult" Ule "ule");
predicates!(FloatPredicate "arith.cmpf_predicate": False "false" Oeq "oeq" Olt "olt" Une "une" Uno "uno");

/// Works lane by lane.
#[def_class(traits(Pure, Elementwise))]
struct Lanewise;

#[def_class(
    params(operand, options = " "),
    ins(lhs: #operand, rhs: TypeOf<lhs>),
    outs(result: TypeOf<lhs>),
    traits(..Lanewise),
    format($lhs "," $rhs #options ":" type($result)),
)]
struct Binary;

#[def_class(class(Binary(operand = IntegerLike)))]
struct IntBinary;

#[def_class(
    class(Binary(operand = IntegerLike, options = ("overflow" $overflow^)?)),
    ins(overflow: Attr<Overflow> = Overflow::empty()),
)]
struct WrappingBinary;

#[def_class(ins(fastmath: Attr<FastMath> = FastMath::empty()))]
struct WithFastMath;

#[def_class(class(Binary(operand = FloatLike, options = ("fastmath" $fastmath^)?), WithFastMath))]
struct FloatBinary;

#[def_class(
    params(from, to, rule = AnyType),
    ins(value: #from),
    outs(result: #to where SameShape<value> + #rule),
    traits(..Lanewise),
    format(typed($value) "to" type($result)),
)]
struct Cast;

#[def_class(
    params(predicate, operand),
    ins(predicate: Attr<#predicate>, lhs: #operand, rhs: TypeOf<lhs>),
    outs(result: BoolLike<lhs>),
    traits(..Lanewise),
    format($predicate "," $lhs "," $rhs ":" type($lhs)),
)]
struct Compare;

/// A constant.
#[def_op(
    name = "arith.constant",
    ins(value: AnyTypedAttr),
    outs(result: TypeOf<value>),
    traits(ConstantLike),
    format($value),
)]
pub struct ConstantOp;

/// Integer addition.
#[def_op(
    name = "arith.addi",
    class(WrappingBinary),
    traits(Commutative),
    fold = wrapping(lhs, rhs, overflow, APInt::add),
    adaptor,
)]
pub struct AddIOp;

/// Integer subtraction.
#[def_op(name = "arith.subi", class(WrappingBinary), fold = wrapping(lhs, rhs, overflow, APInt::sub))]
pub struct SubIOp;

/// Integer multiplication.
#[def_op(
    name = "arith.muli",
    class(WrappingBinary),
    traits(Commutative),
    fold = wrapping(lhs, rhs, overflow, APInt::mul),
)]
pub struct MulIOp;

fn wrapping(
    _: &Context,
    lhs: &IntegerAttr,
    rhs: &IntegerAttr,
    overflow: Overflow,
    compute: fn(&APInt, &APInt) -> APInt,
) -> Option<IntegerAttr> {
    overflow.is_empty().then(|| IntegerAttr::new(lhs.get_type(), compute(&lhs.value(), &rhs.value())))
}

/// Signed division, which may trap, so is not speculatable.
#[def_op(
    name = "arith.divsi",
    ins(lhs: IntegerLike, rhs: IntegerLike, exact: Flag),
    outs(result: IntegerLike),
    traits(NoMemoryEffect, Elementwise, SameOperandsAndResultType),
    format($lhs "," $rhs $exact ":" type($result)),
)]
pub struct DivSIOp;

/// Bitwise and.
#[def_op(name = "arith.andi", class(IntBinary), traits(Commutative, Idempotent))]
pub struct AndIOp;

/// Bitwise exclusive or.
#[def_op(name = "arith.xori", class(IntBinary), traits(Commutative))]
pub struct XOrIOp;

/// A shift to the left.
#[def_op(name = "arith.shli", class(WrappingBinary))]
pub struct ShLIOp;

/// Unsigned addition that also gives the carry.
#[def_op(
    name = "arith.addui_extended",
    class(Binary(operand = FixedWidthLike)),
    outs(carry: BoolLike<lhs>),
    traits(Commutative),
)]
pub struct AddUIExtendedOp;

/// Float addition.
#[def_op(name = "arith.addf", class(FloatBinary), traits(Commutative))]
pub struct AddFOp;

/// Float multiplication.
#[def_op(name = "arith.mulf", class(FloatBinary), traits(Commutative))]
pub struct MulFOp;

/// Float division.
#[def_op(name = "arith.divf", class(FloatBinary))]
pub struct DivFOp;

/// Float negation.
#[def_op(
    name = "arith.negf",
    class(WithFastMath),
    ins(value: FloatLike),
    outs(result: TypeOf<value>),
    traits(..Lanewise, Involution),
    format($value ("fastmath" $fastmath^)? ":" type($result)),
)]
pub struct NegFOp;

/// Compares integers.
#[def_op(name = "arith.cmpi", class(Compare(predicate = IntPredicate, operand = IntegerLike)))]
pub struct CmpIOp;

/// Compares floats.
#[def_op(name = "arith.cmpf", class(Compare(predicate = FloatPredicate, operand = FloatLike), WithFastMath))]
pub struct CmpFOp;

/// Chooses between two values, as a whole or lane by lane.
#[def_op(
    name = "arith.select",
    ins(condition: AnyOf<I1, BoolLike<if_true>>, if_true: AnyType, if_false: AnyType),
    outs(result: AnyType),
    traits(..Lanewise, AllTypesMatch<if_true, if_false, result>),
    format(operands ":" type($result)),
    fold = select(condition, if_true, if_false),
)]
pub struct SelectOp;

fn select(
    _: &Context,
    condition: &IntegerAttr,
    yes: Option<&dyn Attribute>,
    no: Option<&dyn Attribute>,
) -> Option<AttrObj> {
    (if condition.value().is_zero() { no } else { yes }).map(pliron::dyn_clone::clone_box)
}

/// Sign extension.
#[def_op(name = "arith.extsi", class(Cast(from = FixedWidthLike, to = FixedWidthLike, rule = Widened<value>)))]
pub struct ExtSIOp;

/// Integer truncation.
#[def_op(name = "arith.trunci", class(Cast(from = FixedWidthLike, to = FixedWidthLike, rule = Narrowed<value>)))]
pub struct TruncIOp;

/// Float extension.
#[def_op(name = "arith.extf", class(Cast(from = FloatLike, to = FloatLike, rule = Widened<value>)))]
pub struct ExtFOp;

/// From a signed integer to a float.
#[def_op(name = "arith.sitofp", class(Cast(from = FixedWidthLike, to = FloatLike)))]
pub struct SIToFPOp;

/// From a float to a signed integer.
#[def_op(name = "arith.fptosi", class(Cast(from = FloatLike, to = FixedWidthLike)))]
pub struct FPToSIOp;

/// Between an integer and an index.
#[def_op(name = "arith.index_cast", class(Cast(from = IntegerLike, to = IntegerLike, rule = OneIndex<value>)))]
pub struct IndexCastOp;

fn scalar(ctx: &Context, ty: TypeHandle) -> TypeHandle {
    ty.deref(ctx).downcast_ref().map_or(ty, VectorType::element)
}

#[def_constraint("an index if and only if {other} is none")]
fn one_index(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    (scalar(ctx, ty) == index(ctx)) != (scalar(ctx, other) == index(ctx))
}

#[def_constraint("of wider lanes than {other}")]
fn widened(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    ods::bit_width(ctx, scalar(ctx, ty)) > ods::bit_width(ctx, scalar(ctx, other))
}

#[def_constraint("of narrower lanes than {other}")]
fn narrowed(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    widened(ctx, other, ty)
}
