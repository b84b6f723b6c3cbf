//! Sizes, alignments and field offsets of types, from a target's
//! [layout string](https://llvm.org/docs/LangRef.html#data-layout).
//!
//! ```
//! use llvm_dialect::{data_layout::DataLayout, types::{StructLayout, StructType}};
//! use pliron::{builtin::types::{IntegerType, Signedness}, context::Context};
//!
//! # fn main() -> pliron::result::Result<()> {
//! let ctx = &Context::new();
//! let int = |width| IntegerType::get(ctx, width, Signedness::Signless).into();
//! let pair = StructType::get_unnamed(ctx, (vec![int(8), int(64)], StructLayout::Unpacked)).into();
//!
//! let layout = DataLayout::new("e-i64:64")?;
//! assert_eq!(layout.field_offsets(ctx, pair)?, [0, 8]);
//! assert_eq!(layout.type_alloc_size(ctx, pair)?, 16);
//! # Ok(()) }
//! ```

mod host;
mod measure;
mod spec;

use alloc::{string::String, vec::Vec};
use core::cell::RefCell;

use pliron::{
    arg_err_noloc, arg_error_noloc, builtin::ops::ModuleOp, context::Context, result::Result, r#type::TypeHandle,
    utils::table::HMap,
};

use crate::module::LlvmModule;
use measure::Measure;
use spec::Spec;

/// Why a layout, or a question about a type, is refused.
#[derive(Debug, thiserror::Error)]
pub enum DataLayoutErr {
    /// The layout string breaks LLVM's rules.
    #[error("invalid data layout: {0}")]
    Malformed(String),
    /// The layout of this architecture is not built in.
    #[error("no data layout is known for this {0}-bit host; pass its layout string to `DataLayout::new`")]
    NoHostLayout(String),
    /// The type has no size, as `void` or an opaque struct.
    #[error("the type {0} has no size")]
    UnsizedType(String),
    /// The size in bits does not fit in a `u64`.
    #[error("the type {0} is too large to measure")]
    TooLarge(String),
    /// Field offsets were asked of a type without fields.
    #[error("the type {0} is not a struct")]
    NotAStruct(String),
}

/// How a target lays types out in memory. The default is LLVM's, that of the empty string.
///
/// Sizes of scalable types are those at `vscale = 1`. A layout remembers the aggregates that it has
/// measured, so use it with one [`Context`].
#[derive(Clone, Debug, Default)]
pub struct DataLayout {
    text: String,
    spec: Spec,
    aggregates: RefCell<HMap<TypeHandle, Measure>>,
}

impl DataLayout {
    /// Parses a layout string.
    pub fn new(layout: &str) -> Result<Self> {
        let spec = Spec::parse(layout).map_err(|why| arg_error_noloc!(DataLayoutErr::Malformed(why)))?;
        Ok(Self { text: layout.into(), spec, aggregates: RefCell::default() })
    }

    /// The layout of the machine that this program was compiled for: x86-64, AArch64, RISC-V 64
    /// or wasm32.
    pub fn host() -> Result<Self> {
        match host::layout_string() {
            Some(layout) => Self::new(&layout),
            None => arg_err_noloc!(DataLayoutErr::NoHostLayout(alloc::format!("{}", usize::BITS))),
        }
    }

    /// The layout that `module` names, or the host's if it names none.
    pub fn from_module_layout(ctx: &Context, module: ModuleOp) -> Result<Self> {
        match module.data_layout_bytes(ctx) {
            Some(layout) if !layout.is_empty() => Self::new(&String::from_utf8_lossy(&layout)),
            _ => Self::host(),
        }
    }

    /// The string that this layout was parsed from.
    pub fn string_representation(&self) -> String {
        self.text.clone()
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.spec.big_endian
    }

    /// The address space of the stack.
    pub fn alloca_address_space(&self) -> u32 {
        self.spec.alloca_space
    }

    /// The address space of functions.
    pub fn program_address_space(&self) -> u32 {
        self.spec.program_space
    }

    /// The address space of the globals that LLVM creates.
    pub fn globals_address_space(&self) -> u32 {
        self.spec.globals_space
    }

    /// The address space that `addrspace("name")` stands for: `A`, `G`, `P` or a name that the
    /// layout gives.
    pub fn named_address_space(&self, name: &str) -> Option<u32> {
        match name {
            "A" => Some(self.spec.alloca_space),
            "G" => Some(self.spec.globals_space),
            "P" => Some(self.spec.program_space),
            _ => self.spec.space_names.get(name).copied(),
        }
    }

    /// Whether pointers into `address_space` are marked as more than plain, stable integers.
    pub fn is_non_integral(&self, address_space: u32) -> bool {
        self.spec.non_integral.contains(&address_space)
    }

    /// The width of a pointer.
    pub fn pointer_size_in_bits(&self, address_space: u32) -> u32 {
        self.spec.pointer(address_space).bits
    }

    /// The width of the offsets that address arithmetic uses.
    pub fn index_size_in_bits(&self, address_space: u32) -> u32 {
        self.spec.pointer(address_space).index_bits
    }

    /// The bits in a value of `ty`: 36 for `i36`.
    pub fn type_size_in_bits(&self, ctx: &Context, ty: TypeHandle) -> Result<u64> {
        Ok(self.measure(ctx, ty)?.bits)
    }

    /// The bytes that a store of `ty` may write: 5 for `i36`.
    pub fn type_store_size(&self, ctx: &Context, ty: TypeHandle) -> Result<u64> {
        Ok(self.measure(ctx, ty)?.store_size())
    }

    /// The bytes from one element of an array of `ty` to the next: 8 for `i36`.
    pub fn type_alloc_size(&self, ctx: &Context, ty: TypeHandle) -> Result<u64> {
        Ok(self.measure(ctx, ty)?.alloc_size())
    }

    /// The least alignment of `ty` in bytes.
    pub fn abi_type_align(&self, ctx: &Context, ty: TypeHandle) -> Result<u32> {
        Ok(self.measure(ctx, ty)?.alignment.abi)
    }

    /// The alignment in bytes that `ty` gets on the stack unless another is asked for.
    pub fn preferred_type_align(&self, ctx: &Context, ty: TypeHandle) -> Result<u32> {
        Ok(self.measure(ctx, ty)?.alignment.preferred)
    }

    /// Whether an array of `ty` has no padding between its elements.
    pub fn packs_exactly(&self, ctx: &Context, ty: TypeHandle) -> Result<bool> {
        let measure = self.measure(ctx, ty)?;
        Ok(measure.store_size() == measure.alloc_size())
    }

    /// The offset in bytes of each field of the struct `ty`.
    pub fn field_offsets(&self, ctx: &Context, ty: TypeHandle) -> Result<Vec<u64>> {
        let mut offsets = Vec::new();
        self.measure_struct(ctx, ty, &mut |offset| offsets.push(offset))?;
        Ok(offsets)
    }
}
