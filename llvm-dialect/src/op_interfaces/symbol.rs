//! What functions, global variables, aliases and ifuncs share.

use alloc::{string::String, vec::Vec};

use pliron::{builtin::op_interfaces::SymbolOpInterface, context::Context, identifier::Identifier};

use crate::attributes::{set_text, text};

/// The key of the attribute behind [`LlvmSymbolName`].
pub static ATTR_KEY_LLVM_SYMBOL_NAME: Identifier = pliron::ident!("llvm_symbol_name");

interface! {
    /// A symbol that another module may define.
    pub trait IsDeclaration {
        /// Whether this module only declares it.
        fn is_declaration(&self, ctx: &Context) -> bool;
    }
}

interface! {
    /// A symbol whose name in LLVM may differ from its identifier here. With the empty name it is one
    /// of LLVM's numbered symbols.
    pub trait LlvmSymbolName: [SymbolOpInterface] {
        /// Its name in LLVM, if that differs. Bytes that are not UTF-8 are replaced.
        fn llvm_symbol_name(&self, ctx: &Context) -> Option<String> {
            self.llvm_symbol_bytes(ctx).map(|name| String::from_utf8_lossy(&name).into())
        }

        /// Sets its name in LLVM.
        fn set_llvm_symbol_name(&self, ctx: &Context, name: String) {
            self.set_llvm_symbol_bytes(ctx, name.as_bytes());
        }

        /// The exact bytes of its name in LLVM, if that differs.
        fn llvm_symbol_bytes(&self, ctx: &Context) -> Option<Vec<u8>> {
            text(ctx, self.get_operation(), &ATTR_KEY_LLVM_SYMBOL_NAME).map(|name| name.to_vec())
        }

        /// Sets its name in LLVM to any bytes.
        fn set_llvm_symbol_bytes(&self, ctx: &Context, name: &[u8]) {
            set_text(ctx, self.get_operation(), &ATTR_KEY_LLVM_SYMBOL_NAME, name);
        }
    }
}
