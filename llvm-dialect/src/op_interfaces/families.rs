//! Families of ops that share a constructor.

use alloc::{vec, vec::Vec};

use pliron::{
    builtin::{
        op_interfaces::{
            NOpdsInterface, OneOpdInterface, OneResultInterface, ResultNOfType, SameOperandsAndResultType,
        },
        type_interfaces::FloatTypeInterface,
        types::IntegerType,
    },
    context::Context,
    op::Op,
    operation::Operation,
    r#type::{TypeHandle, Typed},
    value::Value,
};

use super::{
    ATTR_KEY_INTEGER_OVERFLOW_FLAGS, FastMathFlags, NNegFlag, ScalarOrVectorOpd, ScalarOrVectorOpdImpls,
    properties::{store_unless_default, stored},
};
use crate::{
    attributes::{FastmathFlagsAttr, IntegerOverflowFlagsAttr},
    types::PointerType,
};

fn with_one_result<T: Op>(ctx: &mut Context, operands: Vec<Value>, result: TypeHandle) -> T {
    T::from_operation(Operation::new(ctx, T::get_concrete_op_info(), vec![result], operands, vec![], 0))
}

interface! {
    /// An op whose two operands and result have one type.
    pub trait BinArithOp: [SameOperandsAndResultType + OneResultInterface + NOpdsInterface<2>] {
        /// Builds the op with no flags.
        fn new(ctx: &mut Context, lhs: Value, rhs: Value) -> Self where Self: Sized {
            let ty = lhs.get_type(ctx);
            with_one_result(ctx, vec![lhs, rhs], ty)
        }

        /// The first operand.
        fn lhs(&self, ctx: &Context) -> Value {
            self.get_operation().deref(ctx).get_operand(0)
        }

        /// The second operand.
        fn rhs(&self, ctx: &Context) -> Value {
            self.get_operation().deref(ctx).get_operand(1)
        }
    }
}

interface! {
    /// A [`BinArithOp`] on integers or vectors of them.
    pub trait IntBinArithOp: [BinArithOp + ScalarOrVectorOpd<IntegerType, 0>] {}
}

interface! {
    /// An [`IntBinArithOp`] that can promise not to wrap.
    pub trait IntBinArithOpWithOverflowFlag: [IntBinArithOp] {
        /// Builds the op with these flags.
        fn new_with_overflow_flag(ctx: &mut Context, lhs: Value, rhs: Value, flag: IntegerOverflowFlagsAttr) -> Self
        where
            Self: Sized,
        {
            let op = Self::new(ctx, lhs, rhs);
            op.set_integer_overflow_flag(ctx, flag);
            op
        }

        /// The op's wrap flags.
        fn integer_overflow_flag(&self, ctx: &Context) -> IntegerOverflowFlagsAttr {
            stored(ctx, self.get_operation(), &ATTR_KEY_INTEGER_OVERFLOW_FLAGS).unwrap_or_default()
        }

        /// Replaces the op's wrap flags.
        fn set_integer_overflow_flag(&self, ctx: &Context, flag: IntegerOverflowFlagsAttr) {
            store_unless_default(ctx, self.get_operation(), &ATTR_KEY_INTEGER_OVERFLOW_FLAGS, flag);
        }
    }
}

interface! {
    /// A [`BinArithOp`] on floats or vectors of them.
    pub trait FloatBinArithOp: [BinArithOp + ScalarOrVectorOpdImpls<dyn FloatTypeInterface, 0>] {}
}

interface! {
    /// A [`FloatBinArithOp`] with fast-math flags.
    pub trait FloatBinArithOpWithFastMathFlags: [FloatBinArithOp + FastMathFlags] {
        /// Builds the op with these flags.
        fn new_with_fast_math_flags(ctx: &mut Context, lhs: Value, rhs: Value, flag: FastmathFlagsAttr) -> Self
        where
            Self: Sized,
        {
            let op = Self::new(ctx, lhs, rhs);
            op.set_fast_math_flags(ctx, flag);
            op
        }
    }
}

interface! {
    /// An op that converts one value to another type.
    pub trait CastOpInterface: [OneResultInterface + OneOpdInterface] {
        /// Builds the op with no flags.
        fn new(ctx: &mut Context, operand: Value, res_type: TypeHandle) -> Self where Self: Sized {
            with_one_result(ctx, vec![operand], res_type)
        }
    }
}

interface! {
    /// A conversion that can promise an operand that is not negative.
    pub trait CastOpWithNNegInterface: [CastOpInterface + NNegFlag] {
        /// Builds the op with or without that promise.
        fn new_with_nneg(ctx: &mut Context, operand: Value, res_type: TypeHandle, nneg: bool) -> Self
        where
            Self: Sized,
        {
            let op = Self::new(ctx, operand, res_type);
            op.set_nneg(ctx, nneg);
            op
        }
    }
}

interface! {
    /// An op that gives a pointer and knows what it points at.
    pub trait PointerTypeResult: [OneResultInterface + ResultNOfType<0, PointerType>] {
        /// The type of what the result points at.
        fn result_pointee_type(&self, ctx: &Context) -> TypeHandle;
    }
}
