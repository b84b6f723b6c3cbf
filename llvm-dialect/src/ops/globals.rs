//! Global variables, aliases and ifuncs, and what they share with functions.

use ods::{def_class, def_op};
use pliron::{
    attribute::AttrObj,
    basic_block::BasicBlock,
    builtin::op_interfaces::SingleBlockRegionInterface,
    context::{Context, Ptr},
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    region::Region,
    r#type::{TypeHandle, Typed},
};

use crate::{
    attributes::{CodeModelAttr, SanitizerFlags, SanitizerFlagsAttr, ThreadLocalAttr},
    llvm_attrs::LlvmAttributesAttr,
    module::rules,
    op_interfaces::IsDeclaration,
};

/// What every symbol of an LLVM module has.
#[def_class(
    params(linkage_key),
    class(crate::ops::HoldsConstants),
    ins(
        /// How the linker treats it.
        #[key = #linkage_key]
        linkage: Attr<crate::attributes::LinkageAttr> = crate::attributes::LinkageAttr::ExternalLinkage,
        /// Who sees it outside its shared object.
        #[key = "llvm_visibility"]
        visibility: Attr<crate::attributes::VisibilityAttr> = crate::attributes::VisibilityAttr::Default,
        /// Whether it crosses the border of a DLL.
        #[key = "llvm_dll_storage"]
        dll_storage: Optional<Attr<crate::attributes::DllStorageAttr>>,
        /// Whether it resolves within the same linked unit.
        #[key = "llvm_dso_local"]
        dso_local: Flag,
        /// Where its address does not matter.
        #[key = "llvm_unnamed_addr"]
        unnamed_addr: Optional<Attr<crate::attributes::UnnamedAddrAttr>>,
        /// The loadable partition that holds it.
        #[key = "llvm_partition"]
        partition: Optional<Attr<crate::attributes::ByteStringAttr>>,
    ),
    traits(Symbol, crate::op_interfaces::LlvmSymbolName),
    verify = crate::module::rules::global_value,
)]
pub(crate) struct GlobalValueOp;

/// A symbol that has storage of its own: a function or a global variable.
#[def_class(
    params(address_space_key),
    ins(
        /// The address space that it is in.
        #[key = #address_space_key]
        address_space: Attr<crate::attributes::AddressSpaceAttr> = 0,
        /// The section that holds it.
        #[key = "llvm_section"]
        section: Optional<Attr<crate::attributes::ByteStringAttr>>,
        /// The group that the linker keeps or drops it with.
        #[key = "llvm_comdat"]
        comdat: Optional<Attr<crate::attributes::ComdatAttr>>,
        /// The alignment of its address.
        #[key = "llvm_alignment"]
        #[accessor(none)]
        alignment: Optional<Attr<crate::attributes::AlignmentAttr>>,
    ),
    traits(IsolatedFromAbove, crate::op_interfaces::AlignableOpInterface, impl crate::op_interfaces::IsDeclaration),
)]
pub(crate) struct GlobalObjectOp;

/// A symbol that is defined by a constant pointer.
#[def_class(
    params(kind),
    class(GlobalValueOp(linkage_key = "llvm_linkage")),
    ins(
        /// The type of what it points to.
        value_type: Attr<TypeAttr>,
        #[doc = #kind]
        target: AnyTypedAttr,
        /// How a thread finds its own copy.
        #[key = "llvm_thread_local"]
        thread_local: Optional<Attr<ThreadLocalAttr>>,
    ),
    format($sym_name ":" $value_type "=" $target),
)]
struct IndirectSymbolOp;

/// A global variable. It is a declaration unless it has an initializer, as a constant or as a
/// region that computes and returns one.
#[def_op(
    name = "llvm.global",
    class(
        GlobalValueOp(linkage_key = "llvm_global_linkage"),
        GlobalObjectOp(address_space_key = "llvm_global_addrspace"),
    ),
    ins(
        /// The type of what it holds.
        #[key = "llvm_global_type"]
        value_type: Attr<TypeAttr>,
        /// Its first value.
        initializer: Optional<AnyAttr>,
        /// Whether it is never written.
        constant: Flag,
        /// Whether something may write it before the program starts.
        externally_initialized: Flag,
        /// How a thread finds its own copy.
        #[key = "llvm_thread_local"]
        thread_local: Optional<Attr<ThreadLocalAttr>>,
        /// How far from the code it may lie.
        code_model: Optional<Attr<CodeModelAttr>>,
        /// What sanitizers do with it.
        sanitizers: Attr<SanitizerFlagsAttr> = SanitizerFlags::empty(),
        /// Its attributes.
        attrs: Attr<LlvmAttributesAttr> = LlvmAttributesAttr::new(),
    ),
    regions(
        /// Computes its first value.
        #[accessor = get_initializer_region]
        body: Optional<Region(blocks = 1)>,
    ),
    traits(SingleBlockRegionInterface),
    format(
        $sym_name ":" $value_type indent(newline attr-dict(always))
        ("=" $body^)? ("=" $initializer^)?
    ),
    verify = rules::variable,
)]
pub struct GlobalOp;

impl GlobalOp {
    /// Whether it is never written.
    pub fn is_constant(&self, ctx: &Context) -> bool {
        self.constant(ctx)
    }

    /// Its first value, unless a region computes that.
    pub fn get_initializer_value(&self, ctx: &Context) -> Option<AttrObj> {
        self.initializer(ctx)
    }

    /// Sets its first value.
    pub fn set_initializer_value(&self, ctx: &Context, value: AttrObj) {
        self.set_attr_llvm_global_initializer(ctx, value);
    }

    /// The block that computes its first value.
    pub fn get_initializer_block(&self, ctx: &Context) -> Option<Ptr<BasicBlock>> {
        self.get_initializer_region(ctx)?.deref(ctx).get_head()
    }

    /// Adds a region with one empty block, which must return the first value.
    pub fn add_initializer_region(&self, ctx: &mut Context) -> Ptr<Region> {
        let region = Operation::add_region(self.get_operation(), ctx);
        BasicBlock::new(ctx, Some(pliron::ident!("entry")), [].into()).insert_at_front(region, ctx);
        region
    }
}

impl Typed for GlobalOp {
    fn get_type(&self, ctx: &Context) -> TypeHandle {
        self.value_type(ctx)
    }
}

impl IsDeclaration for GlobalOp {
    fn is_declaration(&self, ctx: &Context) -> bool {
        self.get_attr_llvm_global_initializer(ctx).is_none() && self.get_initializer_region(ctx).is_none()
    }
}

/// A second name for an address in a symbol that this module defines.
#[def_op(name = "llvm.alias", class(IndirectSymbolOp(kind = "The address that it names.")))]
pub struct AliasOp;

/// A function whose address a resolver picks when the program is loaded.
#[def_op(name = "llvm.ifunc", class(IndirectSymbolOp(kind = "The resolver.")))]
pub struct IFuncOp;
