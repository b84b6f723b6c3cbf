//! LLVM's types. Integers, `half`, `bfloat`, `float` and `double` are pliron's builtin types.

mod kind;
mod layout_facts;
mod structs;
mod structs_text;

use alloc::{vec, vec::Vec};

use ods::{ByteString, def_constraint, def_enum, def_type};
use pliron::{
    builtin::type_interfaces::{FloatTypeInterface, FunctionTypeInterface},
    context::Context,
    derive::type_interface_impl,
    r#type::TypeHandle,
    utils::apfloat::{Double, GetSemantics, Quad, Semantics, X87DoubleExtended},
};

pub use kind::{FloatFormat, TypeKind, is_first_class, primitive_bits, scalar_type};
pub(crate) use layout_facts::{Facts, is_token_like};
pub use layout_facts::{fits_on_stack, is_scalable, is_sized};
pub use structs::{StructLayout, StructType};
pub use structs_text::StructBodiesAttr;

/// The greatest address space.
pub const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// A pointer into an address space.
#[def_type(name = "llvm.ptr", format("(" $address_space ")"))]
pub struct PointerType {
    /// Its address space. 0 is the default one.
    #[param(check = InRange<0, 16_777_215>)]
    address_space: u32,
}

/// Elements of one type, laid out in sequence.
#[def_type(name = "llvm.array", format("[" $size "x" $elem "]"))]
pub struct ArrayType {
    /// The type of each element.
    #[param(getter = elem_type, check = Of<ArrayElement>)]
    elem: TypeHandle,
    /// The number of elements.
    size: u64,
}

/// Whether a vector's length is multiplied by the target's `vscale`.
#[def_enum]
pub enum VectorTypeKind {
    /// The length is exact.
    Fixed,
    /// The length is a multiple, known at run time, of the stated one.
    Scalable,
}

/// Integers, floats or pointers that are computed on in parallel.
#[def_type(name = "llvm.vector", format("<" $kind "x" $num_elems "x" $elem_ty ">"))]
pub struct VectorType {
    /// The type of each element.
    #[param(getter = elem_type, check = Of<VectorElement>)]
    elem_ty: TypeHandle,
    /// The number of elements, or the least number if the vector is scalable.
    #[param(getter = num_elements, check = AtLeast<1>)]
    num_elems: u32,
    /// Whether it is fixed or scalable.
    #[param(copy)]
    kind: VectorTypeKind,
}

impl VectorType {
    /// Whether the length is multiplied by `vscale`.
    pub fn is_scalable(&self) -> bool {
        self.kind == VectorTypeKind::Scalable
    }
}

impl ods::Container for VectorType {
    fn element(&self) -> TypeHandle {
        self.elem_ty
    }
}

/// The signature of a function.
#[def_type(name = "llvm.func", format("<" $res "(" $args ")" "variadic" "=" $is_var_arg ">"))]
pub struct FuncType {
    /// The type it returns, which may be [`VoidType`].
    #[param(getter = result_type, check = Of<Returnable>)]
    res: TypeHandle,
    /// The types of its fixed parameters.
    #[param(getter = params, check = Each<Of<Passable>>)]
    args: Vec<TypeHandle>,
    /// Whether it takes further arguments.
    is_var_arg: bool,
}

#[type_interface_impl]
impl FunctionTypeInterface for FuncType {
    fn arg_types(&self) -> Vec<TypeHandle> {
        self.args.clone()
    }

    fn res_types(&self) -> Vec<TypeHandle> {
        vec![self.res]
    }
}

/// What a function that returns nothing returns.
#[def_type(name = "llvm.void")]
pub struct VoidType;

/// A value that cannot be inspected, stored or merged by a phi.
#[def_type(name = "llvm.token")]
pub struct TokenType;

/// The type of a block.
#[def_type(name = "llvm.label")]
pub struct LabelType;

/// The type of a metadata argument of an intrinsic.
#[def_type(name = "llvm.metadata")]
pub struct MetadataType;

/// An x86 matrix tile.
#[def_type(name = "llvm.x86_amx")]
pub struct X86AmxType;

/// The x87's 80-bit float.
#[def_type(name = "llvm.x86_fp80")]
pub struct X86Fp80Type;

/// IEEE 754's 128-bit float.
#[def_type(name = "llvm.fp128")]
pub struct Fp128Type;

/// PowerPC's sum of two doubles.
#[def_type(name = "llvm.ppc_fp128")]
pub struct PpcFp128Type;

#[type_interface_impl]
impl FloatTypeInterface for X86Fp80Type {
    fn get_semantics(&self) -> Semantics {
        X87DoubleExtended::get_semantics()
    }
}

#[type_interface_impl]
impl FloatTypeInterface for Fp128Type {
    fn get_semantics(&self) -> Semantics {
        Quad::get_semantics()
    }
}

#[type_interface_impl]
impl FloatTypeInterface for PpcFp128Type {
    fn get_semantics(&self) -> Semantics {
        let part = Double::get_semantics();
        Semantics { bits: 2 * part.bits, precision: 2 * part.precision, ..part }
    }
}

/// A type that only its target knows, such as `target("spirv.Image", float, 1)`.
#[def_type(name = "llvm.target", format("<" $name "[" $types "]" "[" $integers "]" ">"), verify = has_its_parameters)]
pub struct TargetExtType {
    /// Its name.
    name: ByteString,
    /// Its type parameters.
    types: Vec<TypeHandle>,
    /// Its integer parameters.
    integers: Vec<u32>,
}

fn has_its_parameters(ty: &TargetExtType, _: &Context) -> pliron::result::Result<()> {
    let expected = match &ty.name[..] {
        b"aarch64.svcount" => (0, 0),
        b"riscv.vector.tuple" => (1, 1),
        b"amdgcn.named.barrier" => (0, 1),
        _ => return Ok(()),
    };
    crate::require((ty.types.len(), ty.integers.len()) == expected, "this target type takes other parameters")
}

#[def_constraint("a type that a struct can hold")]
fn struct_element(ctx: &Context, ty: TypeHandle) -> bool {
    use TypeKind::*;
    !matches!(TypeKind::of(ctx, ty), Void | Label | Metadata | Func | Token)
}

#[def_constraint("a type that an array can hold")]
fn array_element(ctx: &Context, ty: TypeHandle) -> bool {
    struct_element(ctx, ty) && TypeKind::of(ctx, ty) != TypeKind::X86Amx
}

#[def_constraint("an integer, a float or a pointer")]
fn vector_element(ctx: &Context, ty: TypeHandle) -> bool {
    use TypeKind::*;
    matches!(TypeKind::of(ctx, ty), Integer(_) | Float(_) | Pointer(_) | Foreign)
}

#[def_constraint("a type that a function can return")]
fn returnable(ctx: &Context, ty: TypeHandle) -> bool {
    use TypeKind::*;
    !matches!(TypeKind::of(ctx, ty), Label | Metadata | Func)
}

#[def_constraint("a type that a function can take")]
fn passable(ctx: &Context, ty: TypeHandle) -> bool {
    use TypeKind::*;
    !matches!(TypeKind::of(ctx, ty), Void | Label | Func)
}
