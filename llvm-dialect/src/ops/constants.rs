//! Ops that yield a constant. In `.ll` they have no line: each use spells the constant.

use core::cell::Ref;

use ods::{def_class, def_constraint, def_op};
use pliron::{
    attribute::attr_cast, builtin::attr_interfaces::TypedAttrInterface, context::Context, identifier::Identifier,
    op::Op, operation::Operation, symbol_table::SymbolTableCollection, r#type::TypeHandle,
};

use super::{AliasOp, FuncOp, GlobalOp, IFuncOp};
use crate::{
    attributes::{Constant, has_constants, has_zero},
    directives::BlockTag,
    module::{self, symbol_uses},
    types::PointerType,
};

/// An op whose constant attributes may name symbols.
#[def_class(traits(
    ::pliron::builtin::op_interfaces::SymbolUserOpInterface {
        fn verify_symbol_uses(
            &self,
            ctx: &::pliron::context::Context,
            tables: &mut ::pliron::symbol_table::SymbolTableCollection,
        ) -> ::pliron::result::Result<()> {
            crate::module::symbol_uses::in_attributes(ctx, ::pliron::op::Op::get_operation(self), tables)
        }

        fn used_symbols(&self, ctx: &::pliron::context::Context) -> ::alloc::vec::Vec<::pliron::identifier::Identifier> {
            crate::module::symbol_uses::named_by(ctx, ::pliron::op::Op::get_operation(self))
        }
    }
))]
pub(crate) struct HoldsConstants;

/// An op that yields the one constant of its kind that a type has.
#[def_class(
    params(ty),
    outs(
        /// The constant.
        res: #ty,
    ),
    traits(Pure),
    format(":" type($res)),
)]
struct ConstantOfType;

#[def_constraint("a type that has constants")]
fn with_constants(ctx: &Context, ty: TypeHandle) -> bool {
    has_constants(ctx, ty).is_ok()
}

#[def_constraint("a type that has a zero")]
fn with_zero(ctx: &Context, ty: TypeHandle) -> bool {
    has_zero(ctx, ty).is_ok()
}

#[def_constraint("made of LLVM's constants")]
fn llvm_constant(ctx: &Context, value: &Constant) -> bool {
    module::rules::as_constant(ctx, &**value).is_ok()
}

/// Yields a number, an aggregate or a constant expression.
#[def_op(
    name = "llvm.constant",
    class(HoldsConstants),
    ins(
        /// The constant.
        value: AnyTypedAttr where LlvmConstant,
    ),
    outs(res: TypeOf<value>),
    traits(ConstantLike),
    format("<" $value ">" ":" type($res)),
)]
pub struct ConstantOp;

impl ConstantOp {
    /// Borrows the constant.
    pub fn get_value<'a>(&self, ctx: &'a Context) -> Ref<'a, dyn TypedAttrInterface> {
        let value = self.get_attr_llvm_constant_value(ctx).expect("a constant has a value");
        Ref::map(value, |value| attr_cast(&**value).expect("a constant's value has a type"))
    }
}

/// Yields an arbitrary value, which may differ at each use.
#[def_op(name = "llvm.undef", class(ConstantOfType(ty = WithConstants)))]
pub struct UndefOp;

/// Yields the result of an erroneous operation.
#[def_op(name = "llvm.poison", class(ConstantOfType(ty = WithConstants)))]
pub struct PoisonOp;

/// Yields `zeroinitializer`, `null` or the token `none`.
#[def_op(name = "llvm.zero", class(ConstantOfType(ty = WithZero)))]
pub struct ZeroOp;

/// Yields the address of a symbol.
#[def_op(
    name = "llvm.addressof",
    ins(
        /// The symbol.
        #[key = "llvm_global_name"]
        #[accessor = get_global_name]
        global_name: SymbolRef<FuncOp, GlobalOp, AliasOp, IFuncOp>,
    ),
    outs(
        /// A pointer into the symbol's address space.
        res: PointerType,
    ),
    traits(Pure),
    builders(pub(crate) build),
    format($global_name ":" type($res)),
    verify_symbols = symbol_uses::of_address,
)]
pub struct AddressOfOp;

impl AddressOfOp {
    /// Takes the address of `global_name`, which is in `address_space`.
    pub fn new(ctx: &mut Context, global_name: Identifier, address_space: u32) -> Self {
        let ty = PointerType::get(ctx, address_space);
        Self::build(ctx, global_name, ty.into())
    }

    /// The symbol, if it is a global variable.
    pub fn get_global(&self, ctx: &Context, symbol_tables: &mut SymbolTableCollection) -> Option<GlobalOp> {
        Operation::get_op(
            symbol_uses::lookup(ctx, self.get_operation(), &self.get_global_name(ctx), symbol_tables)?,
            ctx,
        )
    }

    /// The symbol, if it is a function.
    pub fn get_function(&self, ctx: &Context, symbol_tables: &mut SymbolTableCollection) -> Option<FuncOp> {
        Operation::get_op(
            symbol_uses::lookup(ctx, self.get_operation(), &self.get_global_name(ctx), symbol_tables)?,
            ctx,
        )
    }
}

/// Marks its block, so that a [`BlockAddressOp`] can name it.
#[def_op(
    name = "llvm.blocktag",
    ins(
        /// A number that no other tag in the function has.
        #[key = "llvm_block_tag_id"]
        #[accessor = get_tag_id]
        id: Attr<U64Attr>,
    ),
    format("<id = " custom<BlockTag>($id) ">"),
)]
pub struct BlockTagOp;

/// Yields the address of the block that holds a [`BlockTagOp`].
#[def_op(
    name = "llvm.blockaddress",
    ins(
        /// The function that the block is in.
        #[key = "llvm_block_address_function"]
        #[accessor = get_function_name]
        function: SymbolRef<FuncOp>,
        /// The block's tag.
        #[key = "llvm_block_address_tag"]
        #[accessor = get_tag_id]
        tag: Attr<U64Attr>,
    ),
    outs(
        /// A pointer into the function's address space.
        res: PointerType,
    ),
    traits(Pure),
    builders(pub(crate) build),
    format("<function = " $function ", tag = " custom<BlockTag>($tag) ">" ":" type($res)),
    verify_symbols = symbol_uses::of_address,
)]
pub struct BlockAddressOp;

impl BlockAddressOp {
    /// Takes the address of the block with `tag` in `function_name`, which is in `address_space`.
    pub fn new(ctx: &mut Context, function_name: Identifier, tag: u64, address_space: u32) -> Self {
        let ty = PointerType::get(ctx, address_space);
        Self::build(ctx, function_name, tag, ty.into())
    }

    /// The op that marks the block.
    pub fn get_block_tag_op(&self, ctx: &Context, symbol_tables: &mut SymbolTableCollection) -> Option<BlockTagOp> {
        let function = symbol_uses::lookup(ctx, self.get_operation(), &self.get_function_name(ctx), symbol_tables)?;
        Operation::get_op::<FuncOp>(function, ctx)?.block_tag(ctx, self.get_tag_id(ctx))
    }
}
