//! The dialect of MLIR's Toy tutorial, as of its last chapter.

use ods::{def_attr, def_class, def_constraint, def_op, def_type};
use pliron::attribute::AttrObj;
use pliron::builtin::attr_interfaces::TypedAttrInterface;
use pliron::builtin::attributes::{FPDoubleAttr, VecAttr};
use pliron::builtin::op_interfaces::{CallOpCallable, CallOpInterface};
use pliron::builtin::types::FunctionType;
use pliron::context::Context;
use pliron::derive::{attr_interface_impl, op_interface};
use pliron::op::Op;
use pliron::result::Result;
use pliron::r#type::{TypeHandle, Typed};
use pliron::verify_err_noloc;

use super::func::{FunctionLike, returns_results};

ods::def_dialect! {
    /// A language of tensors of doubles.
    "toy"
}

/// A tensor of doubles. Its shape is absent until it is inferred.
#[def_type(name = "toy.tensor", format("<" ($shape^):("*")? ">"))]
pub struct TensorType {
    shape: Option<Vec<u32>>,
}

/// A struct of tensors and further structs.
#[def_type(name = "toy.struct", format("<" $members ">"))]
pub struct StructType {
    #[param(check = AllOf<MinLength<1>, Each<Of<ToyValue>>>)]
    members: Vec<TypeHandle>,
}

type ToyValue = ods::vocabulary::AnyOf<TensorType, StructType>;

/// The elements of a tensor.
#[def_attr(name = "toy.dense", format("<" "[" $shape "]" ":" $elements ">"), verify = fills_shape)]
pub struct DenseAttr {
    shape: Vec<u32>,
    elements: Vec<FPDoubleAttr>,
}

fn fills_shape(dense: &DenseAttr, _: &Context) -> Result<()> {
    match dense.shape.iter().try_fold(1usize, |count, size| count.checked_mul(*size as usize)) {
        Some(count) if count == dense.elements.len() => Ok(()),
        _ => verify_err_noloc!("the elements do not fill the shape"),
    }
}

#[attr_interface_impl]
impl TypedAttrInterface for DenseAttr {
    fn get_type(&self, ctx: &Context) -> TypeHandle {
        TensorType::get(ctx, Some(self.shape.clone())).into()
    }
}

fn shape(ctx: &Context, tensor: TypeHandle) -> Option<Vec<u32>> {
    tensor.deref(ctx).downcast_ref::<TensorType>()?.shape.clone()
}

#[def_constraint("a tensor of a known shape")]
fn shaped(ctx: &Context, ty: TypeHandle) -> bool {
    shape(ctx, ty).is_some()
}

#[def_constraint("a tensor of no known shape")]
fn unshaped(ctx: &Context) -> TypeHandle {
    TensorType::get(ctx, None).into()
}

#[def_constraint("the shape of {input} reversed")]
fn transposed(ctx: &Context, input: TypeHandle) -> Option<TypeHandle> {
    Some(TensorType::get(ctx, shape(ctx, input).map(|shape| shape.into_iter().rev().collect())).into())
}

#[def_constraint("the type of the member of {input} at {index}")]
fn member_of(ctx: &Context, input: TypeHandle, index: &pliron::builtin::attributes::IntegerAttr) -> Option<TypeHandle> {
    input.deref(ctx).downcast_ref::<StructType>()?.members.get(usize::try_from(index.value().to_u64()).ok()?).copied()
}

#[def_constraint("the type of the constants in {members}")]
fn struct_of(ctx: &Context, members: &VecAttr) -> Option<TypeHandle> {
    let member = |member: &AttrObj| match member.downcast_ref() {
        Some(nested) => struct_of(ctx, nested),
        None => Some(TypedAttrInterface::get_type(member.downcast_ref::<DenseAttr>()?, ctx)),
    };
    Some(StructType::try_get(ctx, members.0.iter().map(member).collect::<Option<_>>()?).ok()?.into())
}

/// An op that can work out the shape of its result.
#[op_interface]
pub trait ShapeInference {
    /// Gives the result the shape that follows from the operands.
    fn infer_shape(&self, ctx: &Context) {
        let op = self.get_operation().deref(ctx);
        let (result, ty) = (op.get_result(0), op.get_operand(0).get_type(ctx));
        drop(op);
        result.set_type(ctx, ty);
    }

    fn verify(_op: &dyn Op, _ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

/// Makes a tensor from a literal.
#[def_op(
    name = "toy.constant",
    ins(value: Attr<DenseAttr>),
    outs(result: TypeOf<value>),
    traits(ConstantLike),
    format($value),
)]
pub struct ConstantOp;

/// Makes a struct from literals.
#[def_op(
    name = "toy.struct_constant",
    ins(value: Attr<VecAttr>),
    outs(result: StructOf<value>),
    traits(ConstantLike),
    format($value),
    example = "builtin.module @m { ^m():
        s = toy.struct_constant [toy.dense <[] : 1>, builtin.vec [toy.dense <[0] : >], toy.dense <[1] : 2>]
    }",
)]
pub struct StructConstantOp;

#[def_class(
    ins(lhs: TensorType, rhs: TensorType),
    outs(result: TensorType),
    traits(Pure, Commutative, ShapeInference),
    format($lhs "," $rhs ":" functional-type(operands, results)),
)]
struct Binary;

/// Adds element by element.
#[def_op(name = "toy.add", class(Binary))]
pub struct AddOp;

/// Multiplies element by element.
#[def_op(name = "toy.mul", class(Binary))]
pub struct MulOp;

/// Learns or forgets the shape of a tensor.
#[def_op(
    name = "toy.cast",
    ins(input: TensorType),
    outs(output: TensorType where Compatible<input>),
    traits(Pure, ShapeInference),
    format(typed($input) "to" type($output)),
)]
pub struct CastOp;

#[def_constraint("of the shape of {other}, if both have one")]
fn compatible(ctx: &Context, ty: TypeHandle, other: TypeHandle) -> bool {
    shape(ctx, ty).zip(shape(ctx, other)).is_none_or(|(own, other)| own == other)
}

/// A function.
#[def_op(name = "toy.func", class(FunctionLike))]
pub struct FuncOp;

/// Calls a function, whose tensors may have no shape yet.
#[def_op(
    name = "toy.generic_call",
    ins(
        #[accessor = callee_name]
        callee: SymbolRef<FuncOp>,
        inputs: Variadic<ToyValue>,
    ),
    outs(result: ToyValue),
    traits(unchecked CallOpInterface {
        fn callee(&self, ctx: &Context) -> CallOpCallable { CallOpCallable::Direct(self.callee_name(ctx)) }
        fn arg_range(&self, ctx: &Context) -> std::ops::Range<usize> { 0..self.inputs(ctx).len() }
        fn callee_type(&self, ctx: &Context) -> TypeHandle {
            let inputs = self.inputs(ctx).iter().map(|input| input.get_type(ctx)).collect();
            FunctionType::get(ctx, inputs, vec![self.result(ctx).get_type(ctx)]).into()
        }
    }),
    format($callee "(" $inputs ")" ":" functional-type($inputs, results)),
)]
pub struct GenericCallOp;

/// Prints a tensor.
#[def_op(name = "toy.print", ins(input: TensorType), traits(Writes), format(typed($input)))]
pub struct PrintOp;

/// Gives a tensor another shape.
#[def_op(
    name = "toy.reshape",
    ins(input: TensorType),
    outs(result: Shaped),
    traits(Pure),
    format("(" typed($input) ")" "to" type($result)),
)]
pub struct ReshapeOp;

/// Returns from a function.
#[def_op(
    name = "toy.return",
    ins(input: Optional<ToyValue>),
    traits(Pure, ReturnLike, HasParent<FuncOp>),
    format((typed($input)^)?),
    verify = |op, ctx| returns_results(&op, ctx, FuncOp::signature),
)]
pub struct ReturnOp;

/// Gives one member of a struct.
#[def_op(
    name = "toy.struct_access",
    ins(input: StructType, index: Attr<U64Attr>),
    outs(output: MemberOf<input, index>),
    traits(Pure),
    format($input "[" $index "]" ":" type($input)),
    fold = member(input, index),
)]
pub struct StructAccessOp;

fn member(_: &Context, members: &VecAttr, index: u64) -> Option<AttrObj> {
    members.0.get(usize::try_from(index).ok()?).cloned()
}

/// Reverses the dimensions of a tensor.
#[def_op(
    name = "toy.transpose",
    ins(input: TensorType),
    outs(result: AnyOf<Unshaped, Transposed<input>>),
    traits(Pure, Involution, ShapeInference {
        fn infer_shape(&self, ctx: &Context) {
            self.result(ctx).set_type(ctx, transposed(ctx, self.input(ctx).get_type(ctx)).expect("any tensor has one"));
        }
    }),
    format("(" typed($input) ")" "to" type($result)),
)]
pub struct TransposeOp;
