//! Stack slots, plain memory accesses and address computation.

use alloc::vec::Vec;

use ods::{def_class, def_op};
use pliron::{
    arg_error_noloc, context::Context, op::Op, printable::Printable, result::Result, r#type::TypeHandle, value::Value,
};

use crate::{
    attributes::{GepIndexAttr, GepIndicesAttr, GepNoWrapFlags, GepNoWrapFlagsAttr},
    constraints::*,
    directives::{AddressSpace, ArraySize, GepIndices},
    gep_index::GepIndex,
    ll,
    op_interfaces::PointerTypeResult,
    rules,
    types::PointerType,
};

/// An op that can state an alignment.
#[def_class(
    ins(
        /// The alignment in bytes. Without one, the type's own applies.
        #[key = "llvm_alignment"]
        #[accessor(none)]
        alignment: Optional<Attr<crate::attributes::AlignmentAttr>>,
    ),
    traits(unchecked crate::op_interfaces::AlignableOpInterface),
)]
pub(crate) struct Aligned;

/// An op that accesses memory.
#[def_class(
    ins(
        /// The access must happen exactly as written.
        #[key = "llvm_volatile"]
        volatile: Flag,
    ),
    traits(unchecked crate::op_interfaces::VolatilityOpInterface),
)]
pub(crate) struct MaybeVolatile;

/// Reserves `array_size` elements on the stack until the function returns.
#[def_op(
    name = "llvm.alloca",
    class(Aligned),
    ins(
        element_type: Attr<TypeAttr> where Of<Allocatable>,
        array_size: Is<pliron::builtin::types::IntegerType>,
        /// The slot holds the arguments of a call.
        inalloca: Flag,
        /// The slot holds a Swift error.
        swifterror: Flag,
    ),
    outs(res: PointerType),
    traits(Allocates, impl PointerTypeResult),
    builders(pub(crate) build),
    format("[" $element_type "x" $array_size "] " ("[align : " $alignment^ "]")? " : " type($res)),
    syntax(ll: "alloca" $inalloca $swifterror $element_type custom<ArraySize>(typed($array_size))
        ("," "align" $alignment^)? custom<AddressSpace>(type($res))),
    verify = rules::alloca,
)]
pub struct AllocaOp;

impl AllocaOp {
    /// Builds the op.
    pub fn new(ctx: &mut Context, elem_type: TypeHandle, size: Value, address_space: u32) -> Self {
        let pointer = PointerType::get(ctx, address_space).into();
        Self::build(ctx, elem_type, size, pointer)
    }
}

impl PointerTypeResult for AllocaOp {
    fn result_pointee_type(&self, ctx: &Context) -> TypeHandle {
        self.element_type(ctx)
    }
}

/// Reads a value from memory.
#[def_op(
    name = "llvm.load",
    class(MaybeVolatile, Aligned),
    ins(address: PointerType),
    outs(res: AnySized),
    traits(Reads<address>, SideEffectsIf<volatile>),
    format($address " " ("[volatile : " value($volatile)^ "]")? "" ("[align : " $alignment^ "]")? " : " type($res)),
    syntax(ll: "load" $volatile type($res) "," typed($address) ("," "align" $alignment^)?),
)]
pub struct LoadOp;

/// Writes a value to memory.
#[def_op(
    name = "llvm.store",
    class(MaybeVolatile, Aligned),
    ins(value: AnySized, address: PointerType),
    traits(Writes<address>),
    format("*" $address " <- " $value " " ("[volatile : " value($volatile)^ "]")? "" ("[align : " $alignment^ "]")?),
    syntax(ll: "store" $volatile typed($value) "," typed($address) ("," "align" $alignment^)?),
)]
pub struct StoreOp;

/// Reads the next variadic argument from `list`, and advances it.
#[def_op(
    name = "llvm.va_arg",
    ins(list: AnyValue),
    outs(res: AnyValue),
    traits(Reads, Writes),
    format($list ":" type($res)),
    syntax(ll: "va_arg" typed($list) "," type($res)),
)]
pub struct VAArgOp;

/// Computes the address of an element, given a pointer to a `src_elem_type`.
///
/// The first index steps over whole values of that type, and each further one steps into it.
#[def_op(
    name = "llvm.gep",
    ins(
        src_ptr: PointerLike,
        /// The indices that are not `i32` constants.
        dynamic_indices: Variadic<IntegerLike>,
        #[key = "gep_indices"]
        #[accessor(none)]
        indices: Attr<GepIndicesAttr>,
        #[key = "gep_src_elem_type"]
        src_elem_type: Attr<TypeAttr> where Of<Indexable>,
        #[key = "llvm_gep_no_wrap_flags"]
        #[accessor(none)]
        no_wrap_flags: Attr<GepNoWrapFlagsAttr> = GepNoWrapFlags::empty(),
    ),
    outs(res: AddressFrom<src_ptr, dynamic_indices>),
    traits(Pure, unchecked ResultNOfType<0, PointerType>, unchecked impl PointerTypeResult),
    builders(pub(crate) build),
    format("<" $src_elem_type "> (" $src_ptr ("," $dynamic_indices^)? ")" "" ($no_wrap_flags^)? "" $indices ":" type($res)),
    syntax(ll: "getelementptr" ($no_wrap_flags^)? $src_elem_type "," typed($src_ptr)
        custom<GepIndices>($indices, typed($dynamic_indices))),
    verify = rules::gep_indices,
)]
pub struct GetElementPtrOp;

impl GetElementPtrOp {
    /// Builds the op.
    pub fn new(ctx: &mut Context, base: Value, indices: Vec<GepIndex>, src_elem_type: TypeHandle) -> Self {
        let mut dynamic = Vec::new();
        let mut split = |index| match index {
            GepIndex::Constant(index) => GepIndexAttr::Constant(index),
            GepIndex::Value(index) => {
                dynamic.push(index);
                GepIndexAttr::OperandIdx(dynamic.len())
            }
        };
        let indices = indices.into_iter().map(&mut split).collect();
        Self::build(ctx, base, dynamic, indices, src_elem_type)
    }

    /// Builds the op with these flags.
    pub fn new_with_no_wrap_flags(
        ctx: &mut Context,
        base: Value,
        indices: Vec<GepIndex>,
        src_elem_type: TypeHandle,
        no_wrap_flags: GepNoWrapFlags,
    ) -> Self {
        let op = Self::new(ctx, base, indices, src_elem_type);
        if !no_wrap_flags.is_empty() {
            op.set_attr_llvm_gep_no_wrap_flags(ctx, no_wrap_flags.into());
        }
        op
    }

    /// The op's flags, with those that they imply.
    pub fn no_wrap_flags(&self, ctx: &Context) -> GepNoWrapFlags {
        self.get_attr_llvm_gep_no_wrap_flags(ctx).map_or(GepNoWrapFlags::empty(), |flags| (*flags).into())
    }

    /// Every index, in order.
    pub fn indices(&self, ctx: &Context) -> Vec<GepIndex> {
        let op = self.get_operation().deref(ctx);
        self.get_attr_gep_indices(ctx)
            .map(|indices| indices.0.iter().map(|index| GepIndex::resolve(index, &op)).collect())
            .unwrap_or_default()
    }

    /// The type that `indices` lead to from a pointer to a `src_elem_type`.
    pub fn indexed_type(ctx: &Context, src_elem_type: TypeHandle, indices: &[GepIndex]) -> Result<TypeHandle> {
        rules::gep_pointee(ctx, src_elem_type, indices.iter().copied())
            .ok_or_else(|| arg_error_noloc!("the indices do not lead to an element of {}", src_elem_type.disp(ctx)))
    }
}

impl PointerTypeResult for GetElementPtrOp {
    fn result_pointee_type(&self, ctx: &Context) -> TypeHandle {
        Self::indexed_type(ctx, self.src_elem_type(ctx), &self.indices(ctx)).expect("the op is verified")
    }
}

operand_getters! {
    AllocaOp { get_operand_array_size = array_size }
    LoadOp { get_operand_address = address }
    StoreOp { get_operand_value = value, get_operand_address = address }
    GetElementPtrOp { get_operand_src_ptr = src_ptr }
}
