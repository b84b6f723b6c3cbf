//! One handle for the four kinds of symbol.

use alloc::{string::String, vec::Vec};

use ods::ByteString;
use pliron::{
    builtin::{
        op_interfaces::{SingleBlockRegionInterface, SymbolOpInterface},
        ops::ModuleOp,
    },
    context::{Context, Ptr},
    identifier::Identifier,
    linked_list::ContainsLinkedList,
    op::Op,
    operation::Operation,
    r#type::TypeHandle,
};

use crate::{
    attributes::{ComdatAttr, DllStorageAttr, LinkageAttr, ThreadLocalAttr, UnnamedAddrAttr, VisibilityAttr},
    op_interfaces::{IsDeclaration, LlvmSymbolName},
    ops::{AliasOp, FuncOp, GlobalOp, IFuncOp},
    types::TypeKind,
};

/// A symbol of an LLVM module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GlobalValue {
    /// A function.
    Function(FuncOp),
    /// A global variable.
    Variable(GlobalOp),
    /// An alias.
    Alias(AliasOp),
    /// An ifunc.
    IFunc(IFuncOp),
}

/// How a symbol is linked. Each field is the op's field of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SymbolProperties {
    /// How the linker treats it.
    pub linkage: LinkageAttr,
    /// Whether it resolves within the same linked unit.
    pub dso_local: bool,
    /// Who sees it outside its shared object.
    pub visibility: VisibilityAttr,
    /// Whether it crosses the border of a DLL.
    pub dll_storage: Option<DllStorageAttr>,
    /// How a thread finds its own copy. A function has none.
    pub thread_local: Option<ThreadLocalAttr>,
    /// Where its address does not matter.
    pub unnamed_addr: Option<UnnamedAddrAttr>,
    /// The loadable partition that holds it.
    pub partition: Option<ByteString>,
}

/// Evaluates an expression on whichever op the symbol is.
macro_rules! on_op {
    ($symbol:expr, $op:ident => $body:expr) => {
        match $symbol {
            GlobalValue::Function($op) => $body,
            GlobalValue::Variable($op) => $body,
            GlobalValue::Alias($op) => $body,
            GlobalValue::IFunc($op) => $body,
        }
    };
}

impl GlobalValue {
    /// `op` as a symbol, if it is one.
    pub fn of(ctx: &Context, op: Ptr<Operation>) -> Option<Self> {
        (Operation::get_op(op, ctx).map(Self::Function))
            .or_else(|| Operation::get_op(op, ctx).map(Self::Variable))
            .or_else(|| Operation::get_op(op, ctx).map(Self::Alias))
            .or_else(|| Operation::get_op(op, ctx).map(Self::IFunc))
    }

    /// The symbols of `module`, in order.
    pub fn all(ctx: &Context, module: ModuleOp) -> impl Iterator<Item = Self> {
        module.get_body(ctx, 0).deref(ctx).iter(ctx).filter_map(|op| Self::of(ctx, op))
    }

    /// The op that it is.
    pub fn operation(self) -> Ptr<Operation> {
        on_op!(self, op => op.get_operation())
    }

    /// The identifier that other ops know it by.
    pub fn identifier(self, ctx: &Context) -> Identifier {
        on_op!(self, op => op.get_symbol_name(ctx))
    }

    /// Its name in LLVM, which is empty for a numbered symbol.
    pub fn name(self, ctx: &Context) -> Vec<u8> {
        on_op!(self, op => op.llvm_symbol_bytes(ctx)).unwrap_or_else(|| String::from(self.identifier(ctx)).into())
    }

    /// Sets its name in LLVM.
    pub fn set_name(self, ctx: &Context, name: &[u8]) {
        on_op!(self, op => op.set_llvm_symbol_bytes(ctx, name));
    }

    /// Whether this module only declares it.
    pub fn is_declaration(self, ctx: &Context) -> bool {
        match self {
            Self::Function(op) => op.is_declaration(ctx),
            Self::Variable(op) => op.is_declaration(ctx),
            Self::Alias(_) | Self::IFunc(_) => false,
        }
    }

    /// The type of what it points to.
    pub fn value_type(self, ctx: &Context) -> TypeHandle {
        match self {
            Self::Function(op) => op.func_type(ctx).into(),
            Self::Variable(op) => op.value_type(ctx),
            Self::Alias(op) => op.value_type(ctx),
            Self::IFunc(op) => op.value_type(ctx),
        }
    }

    /// The address space that it is in.
    pub fn address_space(self, ctx: &Context) -> u32 {
        let target = match self {
            Self::Function(op) => return op.address_space(ctx),
            Self::Variable(op) => return op.address_space(ctx),
            Self::Alias(op) => op.target(ctx),
            Self::IFunc(op) => op.target(ctx),
        };
        match TypeKind::of(ctx, target.get_type(ctx)) {
            TypeKind::Pointer(space) => space,
            _ => 0,
        }
    }

    /// The group that the linker keeps or drops it with.
    pub fn comdat(self, ctx: &Context) -> Option<ComdatAttr> {
        match self {
            Self::Function(op) => op.comdat(ctx),
            Self::Variable(op) => op.comdat(ctx),
            Self::Alias(_) | Self::IFunc(_) => None,
        }
    }

    /// Puts a function or a variable in a comdat. Other symbols follow their target.
    pub fn set_comdat(self, ctx: &Context, comdat: ComdatAttr) {
        match self {
            Self::Function(op) => op.set_comdat(ctx, Some(comdat)),
            Self::Variable(op) => op.set_comdat(ctx, Some(comdat)),
            Self::Alias(_) | Self::IFunc(_) => {}
        }
    }

    /// How the linker treats it.
    pub fn linkage(self, ctx: &Context) -> LinkageAttr {
        on_op!(self, op => op.linkage(ctx))
    }

    /// How it is linked.
    pub fn properties(self, ctx: &Context) -> SymbolProperties {
        let thread_local = match self {
            Self::Function(_) => None,
            Self::Variable(op) => op.thread_local(ctx),
            Self::Alias(op) => op.thread_local(ctx),
            Self::IFunc(op) => op.thread_local(ctx),
        };
        on_op!(self, op => SymbolProperties {
            linkage: op.linkage(ctx),
            dso_local: op.dso_local(ctx),
            visibility: op.visibility(ctx),
            dll_storage: op.dll_storage(ctx),
            thread_local,
            unnamed_addr: op.unnamed_addr(ctx),
            partition: op.partition(ctx),
        })
    }

    /// Sets how it is linked.
    pub fn set_properties(self, ctx: &Context, properties: SymbolProperties) {
        on_op!(self, op => {
            op.set_linkage(ctx, properties.linkage);
            op.set_dso_local(ctx, properties.dso_local);
            op.set_visibility(ctx, properties.visibility);
            op.set_dll_storage(ctx, properties.dll_storage);
            op.set_unnamed_addr(ctx, properties.unnamed_addr);
            op.set_partition(ctx, properties.partition);
        });
        match self {
            Self::Function(_) => {}
            Self::Variable(op) => op.set_thread_local(ctx, properties.thread_local),
            Self::Alias(op) => op.set_thread_local(ctx, properties.thread_local),
            Self::IFunc(op) => op.set_thread_local(ctx, properties.thread_local),
        }
    }
}
