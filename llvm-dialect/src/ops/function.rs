//! Functions.

use ods::def_op;
use pliron::{
    basic_block::BasicBlock,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    r#type::{TypeHandle, Typed, TypedHandle},
};

use super::{BlockTagOp, GlobalObjectOp, GlobalValueOp};
use crate::{
    attributes::{ByteStringAttr, CallingConvAttr},
    llvm_attrs::{LlvmAttrValue, LlvmAttributesAttr, ParamAttrsAttr},
    module::rules,
    op_interfaces::IsDeclaration,
    types::FuncType,
};

/// A function. It is a declaration unless it has a body.
#[def_op(
    name = "llvm.func",
    class(
        GlobalValueOp(linkage_key = "llvm_function_linkage"),
        GlobalObjectOp(address_space_key = "llvm_func_addrspace"),
    ),
    ins(
        /// Its signature.
        #[key = "llvm_func_type"]
        func_type: Attr<TypeAttrOf<FuncType>>,
        /// How it is called.
        calling_conv: Attr<CallingConvAttr> = CallingConvAttr::C,
        /// The attributes of the function itself.
        #[key = "llvm_func_attrs"]
        fn_attrs: Attr<LlvmAttributesAttr> = LlvmAttributesAttr::new(),
        /// The attributes of its result and its parameters.
        param_attrs: Attr<ParamAttrsAttr> = ParamAttrsAttr::default(),
        /// The strategy of its garbage collector.
        gc: Optional<Attr<ByteStringAttr>>,
        /// Data that lies just before its entry.
        prefix: Optional<AnyTypedAttr>,
        /// Code, as data, that it starts with.
        prologue: Optional<AnyTypedAttr>,
        /// The routine that unwinds through it.
        personality: Optional<AnyTypedAttr>,
    ),
    regions(
        /// Its blocks. The arguments of the first are the parameters.
        body: Optional<Region(blocks = 1..)>,
    ),
    format($sym_name "" ":" $func_type indent(newline attr-dict(always)) $body),
    verify = rules::function_header,
    verify = crate::rules::function_body,
)]
pub struct FuncOp;

impl FuncOp {
    /// Its signature.
    pub fn get_type(&self, ctx: &Context) -> TypedHandle<FuncType> {
        self.func_type(ctx)
    }

    /// Its first block, unless it is a declaration.
    pub fn get_entry_block(&self, ctx: &Context) -> Option<Ptr<BasicBlock>> {
        self.body(ctx)?.deref(ctx).get_head()
    }

    /// Its first block. A declaration gets one, with an argument for each parameter.
    pub fn get_or_create_entry_block(&self, ctx: &mut Context) -> Ptr<BasicBlock> {
        self.get_entry_block(ctx).unwrap_or_else(|| {
            let body = self.body(ctx).unwrap_or_else(|| Operation::add_region(self.get_operation(), ctx));
            let params = self.func_type(ctx).deref(ctx).params().to_vec();
            let entry = BasicBlock::new(ctx, Some(pliron::ident!("entry")), params);
            entry.insert_at_front(body, ctx);
            entry
        })
    }

    /// Sets one attribute of the function itself, such as `nounwind`.
    pub fn set_fn_attr(&self, ctx: &Context, name: &str, value: LlvmAttrValue) {
        self.set_fn_attrs(ctx, self.fn_attrs(ctx).with(name, value));
    }

    /// Sets one attribute of a parameter, such as `noalias`.
    pub fn set_param_attr(&self, ctx: &Context, index: usize, name: &str, value: LlvmAttrValue) {
        let mut attrs = self.param_attrs(ctx);
        attrs.set_param(index, attrs.param(index).clone().with(name, value));
        self.set_param_attrs(ctx, attrs);
    }

    /// The op with this tag. One that heads its block is found without a walk over the other ops.
    pub fn block_tag(&self, ctx: &Context, id: u64) -> Option<BlockTagOp> {
        let blocks = self.body(ctx)?.deref(ctx).iter(ctx);
        let heads = blocks.filter_map(|block| Operation::get_op(block.deref(ctx).get_head()?, ctx));
        heads.chain(self.block_tags(ctx)).find(|tag| tag.get_tag_id(ctx) == id)
    }

    /// The ops that mark the blocks whose address may be taken.
    pub fn block_tags<'a>(&self, ctx: &'a Context) -> impl Iterator<Item = BlockTagOp> + use<'a> {
        let blocks = self.body(ctx).into_iter().flat_map(|body| body.deref(ctx).iter(ctx));
        blocks.flat_map(|block| block.deref(ctx).iter(ctx)).filter_map(|op| Operation::get_op(op, ctx))
    }
}

impl Typed for FuncOp {
    fn get_type(&self, ctx: &Context) -> TypeHandle {
        self.func_type(ctx).into()
    }
}

impl IsDeclaration for FuncOp {
    fn is_declaration(&self, ctx: &Context) -> bool {
        self.body(ctx).is_none()
    }
}
