//! Directives whose `.ll` text needs that syntax's own knowledge, so its crate reads and writes them.
//! Each is a struct of its fields, which is what [`ods::Reader::supply`] and [`ods::Writer::supply`] pass.

use alloc::{string::String, vec::Vec};

use ods::{Directive, ReadResult, Reader, Start, Writer};
use pliron::{
    identifier::Identifier,
    r#type::{TypeHandle, TypedHandle},
    value::Value,
};

use crate::{
    attributes::{AlignmentAttr, CallingConvAttr, GepIndexAttr},
    llvm_attrs::{LlvmAttributesAttr, ParamAttrsAttr},
    types::FuncType,
};

macro_rules! supplied {
    ($($(#[$doc:meta])* $name:ident($($field:ident: $ty:ty),+) starts $start:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name {$(
            #[doc = concat!("The op's `", stringify!($field), "`.")]
            pub $field: $ty,
        )+}

        #[allow(unused_parens)]
        impl Directive for $name {
            type Fields = ($($ty),+);
            const START: Start = $start;

            fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Self::Fields> {
                reader.supplied().map(|Self { $($field),+ }| ($($field),+))
            }

            fn write(writer: &mut dyn Writer, ($($field),+): Self::Fields, (): ()) {
                writer.supply(&Self { $($field),+ });
            }
        }
    )*};
}

/// Pieces that may be empty and whose keywords only the `.ll` crate lists.
const KEYWORDS_OF_THE_SYNTAX: Start = Start::Empty;
const MORE_OPERANDS: Start = Start::OneOf(&[Start::Then(",", &Start::TypedValue), Start::Empty]);

supplied! {
    /// `, i64 %n`, or nothing for one element.
    ArraySize(array_size: Value) starts MORE_OPERANDS;
    /// `, addrspace(N)`, or nothing for address space 0.
    AddressSpace(pointer_type: TypeHandle) starts Start::OneOf(&[Start::Text(", addrspace"), Start::Empty]);
    /// `, i64 %i, i32 1`. Only indices that are not `i32` literals become operands.
    GepIndices(indices: Vec<GepIndexAttr>, dynamic_indices: Vec<Value>) starts MORE_OPERANDS;
    /// `fastcc`, or nothing for the C convention.
    CallingConv(calling_conv: CallingConvAttr) starts KEYWORDS_OF_THE_SYNTAX;
    /// `#0 nounwind`, or nothing.
    FunctionAttrs(attrs: LlvmAttributesAttr) starts KEYWORDS_OF_THE_SYNTAX;
    /// `noundef i32 @f(ptr nonnull %p)`, or the same with an address in place of the name.
    FunctionCall(
        callee: Option<Identifier>,
        callee_pointer: Option<Value>,
        callee_type: TypedHandle<FuncType>,
        args: Vec<Value>,
        param_attrs: ParamAttrsAttr
    ) starts Start::Type;
    /// `i32 @llvm.ctpop.i32(i32 %x)`.
    IntrinsicCall(intrinsic: String, callee_type: TypedHandle<FuncType>, args: Vec<Value>, param_attrs: ParamAttrsAttr) starts Start::Type;
    /// `i32 asm sideeffect "template", "constraints"(i32 %x)`.
    AsmCall(
        return_type: TypeHandle,
        side_effects: bool,
        align_stack: bool,
        intel_dialect: bool,
        can_unwind: bool,
        template: String,
        constraints: String,
        args: Vec<Value>,
        param_attrs: ParamAttrsAttr
    ) starts Start::Type;
}

/// An alignment that the text must state. Where the op has none, that of the accessed type is written.
pub struct StatedAlignment {
    /// The op's `alignment`.
    pub alignment: Option<AlignmentAttr>,
    /// The type that the op accesses.
    pub accessed: TypeHandle,
}

impl Directive<TypeHandle> for StatedAlignment {
    type Fields = Option<u32>;
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader, _: TypeHandle) -> ReadResult<Option<u32>> {
        <AlignmentAttr as ods::Param>::read(reader).map(|alignment| Some(alignment.0))
    }

    fn write(writer: &mut dyn Writer, alignment: Option<u32>, accessed: TypeHandle) {
        writer.supply(&Self { alignment: alignment.map(AlignmentAttr), accessed });
    }
}
