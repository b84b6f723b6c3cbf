//! Nodes for what the source declares besides types and scopes.

use super::{debug_nodes, fields::*, link::*};
use crate::metadata::{MdRef, dwarf::*};

debug_nodes! {
    /// A variable with static storage.
    DIGlobalVariable {
        /// Its name in the source.
        name: ByteString = NO_TEXT,
        /// Its symbol.
        linkage_name: ByteString = NO_TEXT,
        /// What it is declared in.
        scope: MdRef = MdRef::Null => SCOPE,
        /// The file of its declaration.
        file: MdRef = MdRef::Null => FILE,
        /// The line of its declaration.
        line: u32 = 0,
        /// Its type.
        #[param(key = "type")]
        ty: MdRef = MdRef::Null => TYPE,
        /// Whether only its compile unit sees it.
        is_local: bool = false,
        /// Whether its compile unit defines it.
        is_definition: bool = true,
        /// The static member that it defines.
        declaration: MdRef = MdRef::Null => DERIVED_TYPE,
        /// Its template arguments.
        template_params: MdRef = MdRef::Null => ANY,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// Pairs of a name and a value.
        annotations: MdRef = MdRef::Null => ANY,
    }

    /// A global variable and where it lies, which a `dbg` attachment gives to a global.
    DIGlobalVariableExpression {
        /// The variable.
        var: MdRef => GLOBAL_VARIABLE,
        /// Leads from the global's address to the variable.
        expr: MdRef => EXPRESSION,
    }

    /// A local variable or a parameter, which debug records give values to.
    DILocalVariable {
        /// Its name.
        name: ByteString = NO_TEXT,
        /// A parameter's position, from 1; otherwise 0.
        arg: u16 = 0,
        /// The subprogram or block around it.
        scope: MdRef => LOCAL_SCOPE.required(),
        /// The file of its declaration.
        file: MdRef = MdRef::Null => FILE,
        /// The line of its declaration.
        line: u32 = 0,
        /// Its type.
        #[param(key = "type")]
        ty: MdRef = MdRef::Null => DATA_TYPE,
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// Pairs of a name and a value.
        annotations: MdRef = MdRef::Null => ANY,
    }

    /// A label in the source.
    DILabel {
        /// The subprogram or block around it.
        scope: MdRef => LOCAL_SCOPE.required(),
        /// Its name.
        name: ByteString,
        /// Its file.
        file: MdRef => FILE,
        /// Its line.
        line: u32,
        /// Its column.
        column: u16 = 0,
        /// Whether the compiler made it up.
        is_artificial: bool = false,
        /// The suspension point of a coroutine that it marks.
        coro_suspend_idx: Option<u32>,
    }

    /// A property of an Objective-C class.
    DIObjCProperty {
        /// Its name.
        name: ByteString = NO_TEXT,
        /// The file of its declaration.
        file: MdRef = MdRef::Null => FILE,
        /// The line of its declaration.
        line: u32 = 0,
        /// The selector that sets it.
        setter: ByteString = NO_TEXT,
        /// The selector that gets it.
        getter: ByteString = NO_TEXT,
        /// Its `DW_APPLE_PROPERTY` bits.
        attributes: u32 = 0,
        /// Its type.
        #[param(key = "type")]
        ty: MdRef = MdRef::Null => TYPE,
    }

    /// A `using` or an import.
    DIImportedEntity {
        /// An imported module or an imported declaration.
        tag: DwTag,
        /// The name that it gives.
        name: ByteString = NO_TEXT,
        /// What imports it.
        scope: MdRef => SCOPE,
        /// What is imported.
        entity: MdRef = MdRef::Null => ENTITY,
        /// Its file.
        file: MdRef = MdRef::Null => ANY,
        /// Its line.
        line: u32 = 0,
        /// The members that it renames.
        elements: MdRef = MdRef::Null => ANY,
    }

    /// A `#define` or an `#undef`.
    DIMacro {
        /// Which of those it is.
        #[param(key = "type")]
        kind: DwMacinfo,
        /// Its line.
        line: u32 = 0,
        /// The macro's name and parameters.
        name: ByteString,
        /// The macro's body.
        value: ByteString = NO_TEXT,
    }

    /// An `#include`.
    DIMacroFile {
        /// Always the start of a file.
        #[param(key = "type")]
        kind: DwMacinfo = DwMacinfo::start_file,
        /// Its line.
        line: u32 = 0,
        /// The file that is included.
        file: MdRef => FILE,
        /// The preprocessor records of that file.
        nodes: MdRef = MdRef::Null => MACRO.list(),
    }

    /// Links a store to its [`DbgAssignOp`](crate::ops::DbgAssignOp)s. It must be distinct.
    DIAssignID {}

    /// A DWARF entry that has no node of its own.
    GenericDINode {
        /// What it describes.
        tag: DwTag,
        /// Its scalar fields, as one string.
        header: ByteString = NO_TEXT,
        /// Its other fields.
        operands: Option<DIOperands> => ANY,
    }
}
