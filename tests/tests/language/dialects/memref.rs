//! Buffers, besides `memref.alloc`.

use ods::{Container, def_op, def_param, def_type};
use pliron::r#type::TypeHandle;

use super::arith::{Index, IntegerOrIndex};

/// The size of one dimension.
#[def_param]
pub enum Dimension {
    /// Known at run time.
    #[format("?")]
    Dynamic,
    /// Known now.
    #[format($0)]
    Static(u64),
}

/// A buffer of numbers.
#[def_type(name = "memref.memref", format("<" ($shape "x")* $element ("," $space^)? ">"))]
pub struct MemRefType {
    shape: Vec<Dimension>,
    #[param(getter = none, check = Of<AnyOf<IntegerOrIndex, AnyFloat>>)]
    element: TypeHandle,
    #[param(default = 0)]
    space: u32,
}

impl MemRefType {
    pub fn dynamic_dimensions(&self) -> usize {
        self.shape.iter().filter(|size| **size == Dimension::Dynamic).count()
    }
}

impl Container for MemRefType {
    fn element(&self) -> TypeHandle {
        self.element
    }
}

/// Reads one element.
#[def_op(
    name = "memref.load",
    ins(memref: MemRefType, indices: Variadic<Index>),
    outs(value: ElementOf<MemRefType, memref>),
    traits(Reads<memref>),
    format($memref "[" $indices "]" ":" type($memref)),
)]
pub struct LoadOp;

/// Writes one element.
#[def_op(
    name = "memref.store",
    ins(value: ElementOf<MemRefType, memref>, memref: MemRefType, indices: Variadic<Index>),
    traits(Writes<memref>),
    format($value "," $memref "[" $indices "]" ":" type($memref)),
)]
pub struct StoreOp;

/// Frees a buffer.
#[def_op(name = "memref.dealloc", ins(memref: MemRefType), traits(Frees<memref>), format(typed($memref)))]
pub struct DeallocOp;
