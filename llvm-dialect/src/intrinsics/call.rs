//! The call that a typed intrinsic stands for.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::num::NonZero;

use ods::{Arity, AttrField, Field, Kind, OpDef};
use pliron::{
    attribute::{AttrObj, Attribute, attr_cast},
    builtin::{
        attr_interfaces::TypedAttrInterface,
        attributes::{BoolAttr, IntegerAttr, StringAttr},
        types::{IntegerType, Signedness},
    },
    context::{Context, Ptr},
    operation::Operation,
    printable::Printable,
    result::Result,
    r#type::{TypeHandle, Typed, TypedHandle},
    utils::apint::APInt,
    value::Value,
    verify_error_noloc,
};

use super::{CALL_FIELDS, IntrinsicDef, mangling};
use crate::{
    attributes::{Constant, FastmathFlags, FastmathFlagsAttr, TailKindAttr},
    constraints::struct_of,
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    types::{FuncType, MetadataType, VoidType},
};

/// One argument of an intrinsic.
#[derive(Clone, Debug)]
pub enum Argument {
    /// An operand.
    Value(Value),
    /// An immediate number.
    Constant(Constant),
    /// A metadata string.
    Text(String),
}

impl Argument {
    /// Its type in the call.
    pub fn ty(&self, ctx: &Context) -> TypeHandle {
        match self {
            Self::Value(value) => value.get_type(ctx),
            Self::Constant(constant) => constant.get_type(ctx),
            Self::Text(_) => MetadataType::get(ctx).into(),
        }
    }

    fn immediate(ctx: &Context, attr: &dyn Attribute) -> Option<Self> {
        if let Some(flag) = attr.downcast_ref::<BoolAttr>() {
            let bit = APInt::from_u8(bool::from(flag.clone()).into(), NonZero::<usize>::MIN);
            return Some(Self::Constant(Box::new(IntegerAttr::new(
                IntegerType::get(ctx, 1, Signedness::Signless),
                bit,
            ))));
        }
        if let Some(text) = attr.downcast_ref::<StringAttr>() {
            return Some(Self::Text(text.clone().into()));
        }
        attr_cast::<dyn TypedAttrInterface>(attr).map(|constant| Self::Constant(pliron::dyn_clone::clone_box(constant)))
    }
}

/// A call of an intrinsic, as LLVM sees it.
#[derive(Clone, Debug)]
pub struct Call {
    /// The name with its types, such as `llvm.ctpop.i32`.
    pub name: String,
    /// The intrinsic's type.
    pub ty: TypedHandle<FuncType>,
    /// The arguments.
    pub args: Vec<Argument>,
    /// The `tail` or `notail` mark.
    pub tail: Option<TailKindAttr>,
    /// The fast-math flags.
    pub fastmath: FastmathFlags,
    /// The attributes of the whole call.
    pub attrs: LlvmAttributesAttr,
    /// The attributes of the result and the arguments.
    pub param_attrs: ParamAttrsAttr,
}

/// The fields of a typed intrinsic that are arguments, with their indices.
pub(super) fn argument_fields(def: &OpDef) -> impl Iterator<Item = (u8, &'static Field)> + use<> {
    def.indexed().filter(|(_, field)| {
        matches!(field.kind, Kind::Operand(_) | Kind::Attribute(_)) && !CALL_FIELDS.contains(&field.name)
    })
}

/// The value of an attribute field, which may be its default.
fn attr_value(ctx: &Context, op: &Operation, attr: &AttrField) -> Option<AttrObj> {
    op.attributes.0.get(attr.key).cloned().or_else(|| Some(attr.default?(ctx)))
}

fn stored<A: Attribute + Clone>(def: &OpDef, op: &Operation, name: &str) -> Option<A> {
    op.attributes.get(def.fields[usize::from(def.field(name)?)].attr()?.key).cloned()
}

impl Call {
    /// The call that `op` stands for.
    ///
    /// # Errors
    /// If `op` is not of the class [`Intrinsic`](super::Intrinsic), or has a field that no call can pass.
    pub fn of(ctx: &Context, op: Ptr<Operation>) -> Result<Self> {
        let declared = ods::def_of(ctx, op).and_then(|def| Some((def, def.data::<IntrinsicDef>()?)));
        let (def, intrinsic) = declared.ok_or_else(|| verify_error_noloc!("this op is not a typed intrinsic"))?;
        let operation = op.deref(ctx);
        let mut operands = operation.operands();
        let argument = |(_, field): (u8, &Field)| {
            let argument = match field.attr() {
                Some(attr) => attr_value(ctx, &operation, attr).and_then(|attr| Argument::immediate(ctx, &*attr)),
                None => operands.next().filter(|_| field.arity == Arity::One).map(Argument::Value),
            };
            argument.ok_or_else(|| {
                verify_error_noloc!("`{}` must be one operand, a flag, a number or a string", field.name)
            })
        };
        let args: Vec<_> = argument_fields(def).map(argument).collect::<Result<_>>()?;
        let params: Vec<_> = args.iter().map(|arg| arg.ty(ctx)).collect();
        let results: Vec<_> = operation.result_types().collect();

        let mut name = String::from(intrinsic.name);
        for overload in intrinsic.overloads {
            let result_fields = def.indexed().filter(|(_, field)| matches!(field.kind, Kind::Result(_)));
            let mut typed = argument_fields(def).zip(&params).chain(result_fields.zip(&results));
            let (_, &ty) = (typed.find(|((index, _), _)| index == overload))
                .ok_or_else(|| verify_error_noloc!("only an argument or a result can be overloaded"))?;
            name.push('.');
            mangling::append(ctx, &mut name, ty)
                .map_err(|_| verify_error_noloc!("`{}` cannot take or give {}", intrinsic.name, ty.disp(ctx)))?;
        }
        let result = match results[..] {
            [] => VoidType::get(ctx).into(),
            [only] => only,
            _ => struct_of(ctx, &results).expect("any types make a struct"),
        };
        Ok(Self {
            name,
            ty: FuncType::get(ctx, result, params, false),
            args,
            tail: stored(def, &operation, "tail"),
            fastmath: stored::<FastmathFlagsAttr>(def, &operation, "fastmath_flags").unwrap_or_default().0,
            attrs: stored(def, &operation, "attrs").unwrap_or_default(),
            param_attrs: stored(def, &operation, "param_attrs").unwrap_or_default(),
        })
    }
}
