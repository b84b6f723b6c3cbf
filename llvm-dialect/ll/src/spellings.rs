//! Keywords that both the reader and the writer need, and no declaration gives.

use llvm_dialect::{
    llvm_attrs::{Access, MemoryEffects, MemoryKind},
    types::{FloatFormat, LabelType, MetadataType, TokenType, VoidType, X86AmxType},
};
use pliron::{context::Context, r#type::TypeHandle};

type GetType = fn(&Context) -> TypeHandle;

const KEYWORD_TYPES: [(&str, GetType); 12] = [
    ("void", |ctx| VoidType::get(ctx).into()),
    ("double", |ctx| FloatFormat::Double.get_type(ctx)),
    ("float", |ctx| FloatFormat::Single.get_type(ctx)),
    ("half", |ctx| FloatFormat::Half.get_type(ctx)),
    ("bfloat", |ctx| FloatFormat::BFloat.get_type(ctx)),
    ("x86_fp80", |ctx| FloatFormat::X86Fp80.get_type(ctx)),
    ("fp128", |ctx| FloatFormat::Fp128.get_type(ctx)),
    ("ppc_fp128", |ctx| FloatFormat::PpcFp128.get_type(ctx)),
    ("token", |ctx| TokenType::get(ctx).into()),
    ("label", |ctx| LabelType::get(ctx).into()),
    ("metadata", |ctx| MetadataType::get(ctx).into()),
    ("x86_amx", |ctx| X86AmxType::get(ctx).into()),
];

/// The type that is spelled as `word` alone.
pub(crate) fn keyword_type(ctx: &Context, word: &[u8]) -> Option<TypeHandle> {
    KEYWORD_TYPES.iter().find(|entry| entry.0.as_bytes() == word).map(|entry| entry.1(ctx))
}

/// The word that spells `ty`, if one alone does.
pub(crate) fn type_keyword(ctx: &Context, ty: TypeHandle) -> Option<&'static str> {
    KEYWORD_TYPES.iter().find(|entry| entry.1(ctx) == ty).map(|entry| entry.0)
}

/// The calling convention of `riscv_vls_cc(32)`. Each doubling of the length adds one.
pub(crate) const FIRST_RISCV_VLS: u32 = 112;

/// The kinds of memory that `memory(..)` names.
pub(crate) const MEMORY_KINDS: [(&str, MemoryKind); 5] = [
    ("argmem", MemoryKind::Argument),
    ("inaccessiblemem", MemoryKind::Inaccessible),
    ("errnomem", MemoryKind::Errno),
    ("target_mem0", MemoryKind::Target0),
    ("target_mem1", MemoryKind::Target1),
];

const NONE: MemoryEffects = MemoryEffects::everywhere(Access::empty());
const ARGUMENTS: MemoryEffects = NONE.with(MemoryKind::Argument, Access::READWRITE);

/// The function attributes that `memory(..)` replaced in LLVM 16. Several of them intersect.
pub(crate) const LEGACY_MEMORY: [(&str, MemoryEffects); 6] = [
    ("readnone", NONE),
    ("argmemonly", ARGUMENTS),
    ("inaccessiblememonly", NONE.with(MemoryKind::Inaccessible, Access::READWRITE)),
    ("inaccessiblemem_or_argmemonly", ARGUMENTS.with(MemoryKind::Inaccessible, Access::READWRITE)),
    ("readonly", MemoryEffects::everywhere(Access::READ)),
    ("writeonly", MemoryEffects::everywhere(Access::WRITE)),
];
