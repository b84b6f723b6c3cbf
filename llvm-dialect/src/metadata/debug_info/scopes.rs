//! Nodes for places in the source: files, units, functions, blocks and locations.

use super::{debug_nodes, fields::*, link::*};
use crate::metadata::{MdRef, dwarf::*};

debug_nodes! {
    /// A line and column, which a `dbg` attachment gives to an instruction.
    DILocation {
        /// From 1; 0 if unknown.
        line: u32 = 0,
        /// From 1; 0 if unknown.
        column: u16 = 0,
        /// The subprogram or block around it.
        scope: MdRef => LOCAL_SCOPE.required(),
        /// The location of the call that it was inlined into.
        inlined_at: MdRef = MdRef::Null => LOCATION,
        /// Whether the compiler made the code up.
        is_implicit_code: bool = false,
        /// The source step that the instruction is part of.
        atom_group: u64 = 0,
        /// Its precedence within that step.
        atom_rank: u8 = 0,
    }

    /// A source file.
    DIFile {
        /// Its path.
        filename: ByteString,
        /// What a relative path starts from.
        directory: ByteString,
        /// The hash function of `checksum`.
        #[param(key = "checksumkind")]
        checksum_kind: Option<ChecksumKind>,
        /// The hash of the contents, in hexadecimal.
        checksum: Option<ByteString>,
        /// The contents.
        source: Option<ByteString>,
    }

    /// One run of a compiler. It must be distinct, and listed in `llvm.dbg.cu`.
    DICompileUnit {
        /// The language, unless `source_language_name` gives it.
        language: Option<DwLang>,
        /// The language, unless `language` gives it.
        source_language_name: Option<DwLangName>,
        /// The version of `source_language_name`.
        source_language_version: Option<u32>,
        /// The main file.
        file: MdRef => FILE.required(),
        /// The compiler.
        producer: ByteString = NO_TEXT,
        /// Whether the code was optimised.
        is_optimized: bool = false,
        /// The command line.
        flags: ByteString = NO_TEXT,
        /// The version of the Objective-C runtime.
        runtime_version: u32 = 0,
        /// The file that split debug info goes to.
        split_debug_filename: ByteString = NO_TEXT,
        /// How much is emitted.
        emission_kind: EmissionKind = EmissionKind::NoDebug,
        /// Its enumeration types.
        enums: MdRef = MdRef::Null => COMPOSITE_TYPE.list(),
        /// Types to emit even if nothing uses them.
        retained_types: MdRef = MdRef::Null => TYPE.or(SUBPROGRAM).list(),
        /// Its global variables.
        globals: MdRef = MdRef::Null => GLOBAL_VARIABLE_EXPRESSION.list(),
        /// What it imports.
        imports: MdRef = MdRef::Null => IMPORTED_ENTITY.list(),
        /// Its preprocessor records.
        macros: MdRef = MdRef::Null => MACRO.list(),
        /// The signature of its split debug info.
        dwo_id: u64 = 0,
        /// Whether inlining is also described outside the split debug info.
        split_debug_inlining: bool = true,
        /// Whether to emit what sampling profilers need.
        debug_info_for_profiling: bool = false,
        /// The index of names to emit.
        name_table_kind: NameTableKind = NameTableKind::Default,
        /// Whether range lists use base addresses.
        ranges_base_address: bool = false,
        /// The system root.
        sysroot: ByteString = NO_TEXT,
        /// The name of the SDK.
        sdk: ByteString = NO_TEXT,
    }

    /// A function in the source. A definition must be distinct.
    DISubprogram {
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
        /// Its signature.
        #[param(key = "type")]
        ty: MdRef = MdRef::Null => SUBROUTINE_TYPE,
        /// Stands in for a flag while `sp_flags` is `None`.
        is_local: bool = false,
        /// Stands in for a flag while `sp_flags` is `None`.
        is_definition: bool = true,
        /// The line where its body starts.
        scope_line: u32 = 0,
        /// The type that holds the pointer to its virtual table.
        containing_type: MdRef = MdRef::Null => TYPE,
        /// Stands in for flags while `sp_flags` is `None`.
        virtuality: DwVirtuality = DwVirtuality::none,
        /// Its slot in the virtual table.
        virtual_index: u32 = 0,
        /// What its prologue adds to `this`.
        this_adjustment: i32 = 0,
        /// Its general properties.
        flags: DIFlags = DIFlags::Zero,
        /// Whether it is a definition, local, optimised and so on.
        sp_flags: Option<DISPFlags>,
        /// Stands in for a flag while `sp_flags` is `None`.
        is_optimized: bool = false,
        /// The compile unit of a definition.
        unit: MdRef = MdRef::Null => COMPILE_UNIT,
        /// Its template arguments.
        template_params: MdRef = MdRef::Null => TEMPLATE_PARAMETER.list(),
        /// The declaration that a definition belongs to.
        declaration: MdRef = MdRef::Null => SUBPROGRAM,
        /// Locals to emit even if they are optimised away.
        retained_nodes: MdRef = MdRef::Null => LOCAL_VARIABLE.or(LABEL).or(IMPORTED_ENTITY).list(),
        /// The types that it may throw.
        thrown_types: MdRef = MdRef::Null => TYPE.list(),
        /// Pairs of a name and a value.
        annotations: MdRef = MdRef::Null => ANY,
        /// The function that a trampoline leads to.
        target_func_name: ByteString = NO_TEXT,
        /// Whether its locations use `atom_group`.
        key_instructions: bool = false,
    }

    /// A block within a function.
    DILexicalBlock {
        /// The subprogram or block around it.
        scope: MdRef => LOCAL_SCOPE.required(),
        /// Its file.
        file: MdRef = MdRef::Null => FILE,
        /// Its first line.
        line: u32 = 0,
        /// Its first column.
        column: u16 = 0,
    }

    /// A part of a scope that lies in another file, or that a profiler must tell apart.
    DILexicalBlockFile {
        /// The scope that it is part of.
        scope: MdRef => LOCAL_SCOPE.required(),
        /// Its file.
        file: MdRef = MdRef::Null => FILE,
        /// Tells paths through one line apart.
        discriminator: u32,
    }

    /// A namespace.
    DINamespace {
        /// Its name; empty if anonymous.
        name: ByteString = NO_TEXT,
        /// What it is declared in.
        scope: MdRef => SCOPE,
        /// Whether it is inline.
        export_symbols: bool = false,
    }

    /// A module of Clang, Swift or Fortran.
    DIModule {
        /// What it is declared in.
        scope: MdRef => ANY,
        /// Its name.
        name: ByteString,
        /// The `-D` options that it was built with.
        config_macros: ByteString = NO_TEXT,
        /// The path of its module map.
        include_path: ByteString = NO_TEXT,
        /// The path of its API notes.
        apinotes: ByteString = NO_TEXT,
        /// Its file.
        file: MdRef = MdRef::Null => ANY,
        /// Its line.
        line: u32 = 0,
        /// Whether it is defined elsewhere.
        is_decl: bool = false,
    }

    /// A common block of Fortran.
    DICommonBlock {
        /// What it is declared in.
        scope: MdRef => SCOPE,
        /// The variable that covers the block.
        declaration: MdRef = MdRef::Null => GLOBAL_VARIABLE,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// Its file.
        file: MdRef = MdRef::Null => ANY,
        /// Its line.
        line: u32 = 0,
    }
}

impl DISubprogram {
    /// Whether it describes a function's body, by `sp_flags` or else by `is_definition`.
    pub fn defines_function(&self) -> bool {
        self.sp_flags.map_or(self.is_definition, |flags| flags.contains(DISPFlags::Definition))
    }
}
