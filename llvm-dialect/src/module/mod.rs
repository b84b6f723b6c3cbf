//! pliron's `builtin.module` as an LLVM module: its properties, its symbols and their rules.

mod global_value;
mod initializer;
mod links;
pub(crate) mod rules;
pub(crate) mod symbol_uses;

use ods::ByteString;
use pliron::{
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    derive::{op_interface, op_interface_impl},
    ident,
    identifier::Identifier,
    op::Op,
    operation::Operation,
    result::Result,
};

pub use global_value::{GlobalValue, SymbolProperties};
pub(crate) use symbol_uses::verify_constant;

use crate::{
    attributes::{ATTR_KEY_LLVM_DATA_LAYOUT, ATTR_KEY_LLVM_TARGET_TRIPLE, set_text, text},
    data_layout::DataLayout,
    types::StructBodiesAttr,
};

const SOURCE_FILENAME: Identifier = ident!("llvm_source_filename");
const MODULE_ASM: Identifier = ident!("llvm_module_asm");
const STRUCT_BODIES: Identifier = ident!("llvm_struct_bodies");

/// The properties of a whole module. [`ModuleOp`] implements it, and so checks LLVM's rules that
/// span several symbols.
#[op_interface]
pub trait LlvmModule {
    /// The string that says how the target lays out data.
    fn data_layout_bytes(&self, ctx: &Context) -> Option<ByteString> {
        text(ctx, self.get_operation(), &ATTR_KEY_LLVM_DATA_LAYOUT)
    }

    /// Sets [`data_layout_bytes`](Self::data_layout_bytes).
    fn set_data_layout_bytes(&self, ctx: &Context, layout: ByteString) {
        set_text(ctx, self.get_operation(), &ATTR_KEY_LLVM_DATA_LAYOUT, &layout);
    }

    /// [`data_layout_bytes`](Self::data_layout_bytes), parsed.
    fn layout(&self, ctx: &Context) -> Result<DataLayout> {
        DataLayout::new(&alloc::string::String::from_utf8_lossy(&self.data_layout_bytes(ctx).unwrap_or_default()))
    }

    /// The target, such as `nvptx64-nvidia-cuda`.
    fn target_triple_bytes(&self, ctx: &Context) -> Option<ByteString> {
        text(ctx, self.get_operation(), &ATTR_KEY_LLVM_TARGET_TRIPLE)
    }

    /// Sets [`target_triple_bytes`](Self::target_triple_bytes).
    fn set_target_triple_bytes(&self, ctx: &Context, triple: ByteString) {
        set_text(ctx, self.get_operation(), &ATTR_KEY_LLVM_TARGET_TRIPLE, &triple);
    }

    /// The name of the file that the module was compiled from.
    fn source_filename(&self, ctx: &Context) -> Option<ByteString> {
        text(ctx, self.get_operation(), &SOURCE_FILENAME)
    }

    /// Sets [`source_filename`](Self::source_filename).
    fn set_source_filename(&self, ctx: &Context, name: ByteString) {
        set_text(ctx, self.get_operation(), &SOURCE_FILENAME, &name);
    }

    /// Lines of assembly that belong to no function.
    fn module_asm(&self, ctx: &Context) -> Option<ByteString> {
        text(ctx, self.get_operation(), &MODULE_ASM)
    }

    /// Sets [`module_asm`](Self::module_asm).
    fn set_module_asm(&self, ctx: &Context, assembly: ByteString) {
        set_text(ctx, self.get_operation(), &MODULE_ASM, &assembly);
    }

    /// Makes pliron text give the bodies of these structs once, in the module's header.
    fn set_struct_bodies(&self, ctx: &Context, bodies: StructBodiesAttr) {
        self.get_operation().deref_mut(ctx).attributes.set(STRUCT_BODIES, bodies);
    }

    /// Checks the data layout, the links between symbols, and the metadata.
    fn verify(op: &dyn Op, ctx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        let Some(&module) = op.downcast_ref::<ModuleOp>() else { return Ok(()) };
        at(ctx, module.get_operation(), module.layout(ctx).map(drop))?;
        links::verify(ctx, module)?;
        crate::metadata::verify_metadata(ctx, module)
    }
}

#[op_interface_impl]
impl LlvmModule for ModuleOp {}

/// Gives an error that has no location that of `op`.
fn at<T>(ctx: &Context, op: Ptr<Operation>, result: Result<T>) -> Result<T> {
    result.map_err(|error| ods::locate_error(error, op.deref(ctx).loc()))
}
