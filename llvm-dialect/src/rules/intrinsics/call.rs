//! A call of an intrinsic, as the rules read it.

use pliron::{
    context::{Context, Ptr},
    op::Op,
    operation::Operation,
    r#type::TypeHandle,
    value::Value,
};

use crate::{
    attributes::{Constant, ConstantRef},
    data_layout::DataLayout,
    intrinsics::Argument,
    metadata::{MdOperandAttr, MdValueAttr, find_enclosing_module},
    module::LlvmModule,
    op_interfaces::CallDetails,
    ops::{CallIntrinsicOp, FuncOp, InvokeIntrinsicOp, MetadataAsValueOp, constant_value},
    rules::enclosing_function,
};

pub(super) struct Call<'a> {
    pub ctx: &'a Context,
    pub op: Ptr<Operation>,
    pub args: &'a [Argument],
    pub details: &'a CallDetails,
    pub result: TypeHandle,
}

impl Call<'_> {
    pub fn ty(&self, index: usize) -> TypeHandle {
        self.args[index].ty(self.ctx)
    }

    fn defining_op(&self, index: usize) -> Option<Ptr<Operation>> {
        if let Argument::Value(value) = self.args.get(index)? { value.defining_op() } else { None }
    }

    /// The op that gives an argument, if it is a `T`.
    pub fn source<T: Op>(&self, index: usize) -> Option<T> {
        Operation::get_op(self.defining_op(index)?, self.ctx)
    }

    pub fn constant(&self, index: usize) -> Option<Constant> {
        match self.args.get(index)? {
            Argument::Constant(constant) => Some(constant.clone()),
            _ => constant_value(self.ctx, self.defining_op(index)?),
        }
    }

    pub fn is_number(&self, index: usize) -> bool {
        self.constant(index).is_some_and(|constant| {
            use ConstantRef::*;
            matches!(ConstantRef::of(self.ctx, &*constant), Some(Integer(_) | Float(..) | Zero(_)))
        })
    }

    /// An argument that is a constant integer, with its sign.
    pub fn signed(&self, index: usize) -> Option<i64> {
        low_bits(self.ctx, &self.constant(index)?)
    }

    /// An immediate argument. A negative one is huge.
    pub fn immediate(&self, index: usize) -> u64 {
        self.signed(index).unwrap_or_default() as u64
    }

    pub fn metadata(&self, index: usize) -> Option<MdOperandAttr> {
        if let Argument::Text(text) = &self.args[index] {
            return Some(MdOperandAttr::String(text.clone()));
        }
        match self.source::<MetadataAsValueOp>(index)?.form(self.ctx) {
            MdValueAttr::Metadata(operand) => Some(operand),
            _ => None,
        }
    }

    /// Whether an argument is a metadata string: `prefix`, and then one of the words in `choices`.
    pub fn is_one_of(&self, index: usize, prefix: &str, choices: &str) -> bool {
        let operand = self.metadata(index).unwrap_or_default();
        let word = operand.as_bytes().and_then(|text| text.strip_prefix(prefix.as_bytes()));
        choices.split(' ').any(|choice| Some(choice.as_bytes()) == word)
    }

    pub fn function(&self) -> Option<FuncOp> {
        enclosing_function(self.ctx, self.op)
    }

    /// The layout of the module, if there is one around the call.
    pub fn layout(&self) -> Option<DataLayout> {
        find_enclosing_module(self.ctx, self.op)?.layout(self.ctx).ok()
    }

    /// Whether an argument is the result of a plain call of the intrinsic `name`.
    pub fn comes_from(&self, index: usize, name: &str) -> bool {
        self.source::<CallIntrinsicOp>(index).is_some_and(|source| source.intrinsic(self.ctx).starts_with(name))
    }

    pub fn is_invoke(&self) -> bool {
        Operation::is_op::<InvokeIntrinsicOp>(self.op, self.ctx)
    }
}

/// The low 64 bits of a constant integer, with its sign.
pub(super) fn integer(ctx: &Context, value: Value) -> Option<i64> {
    low_bits(ctx, &constant_value(ctx, value.defining_op()?)?)
}

fn low_bits(ctx: &Context, constant: &Constant) -> Option<i64> {
    match ConstantRef::of(ctx, &**constant)? {
        ConstantRef::Integer(number) => Some(number.value().to_i64()),
        ConstantRef::Zero(_) => Some(0),
        _ => None,
    }
}
