//! The properties of functions and global variables.

use ods::{ByteString, Directive, Param, ReadResult, Reader, Start, Writer, def_attr, def_enum};
use pliron::{context::Context, result::Result};

use crate::{ll, require};

/// An alignment in bytes, which is a power of two.
#[def_attr(name = "llvm.align", format($0), syntax(ll: custom<Bytes>($0)), verify = is_alignment)]
#[derive(Copy)]
pub struct AlignmentAttr(pub u32);

impl AlignmentAttr {
    /// Stands for LLVM's greatest alignment, 2^32, which a `u32` cannot hold.
    pub const MAX: Self = Self(u32::MAX);

    /// The alignment of that many bytes, if LLVM has it.
    pub fn from_bytes(bytes: u64) -> Option<Self> {
        let valid = bytes.is_power_of_two() && bytes <= Self::MAX.bytes();
        valid.then(|| u32::try_from(bytes).map_or(Self::MAX, Self))
    }

    /// The number of bytes.
    pub fn bytes(self) -> u64 {
        u64::from(self.0) + u64::from(self == Self::MAX)
    }
}

/// An alignment as its true number of bytes.
struct Bytes;

impl Directive for Bytes {
    type Fields = u32;
    const START: Start = Start::Integer;

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<u32> {
        let alignment = AlignmentAttr::from_bytes(u64::read(reader)?);
        alignment.map(|alignment| alignment.0).ok_or_else(|| reader.error(BAD_ALIGNMENT.into()))
    }

    fn write(writer: &mut dyn Writer, alignment: u32, (): ()) {
        AlignmentAttr(alignment).bytes().write(writer);
    }
}

const BAD_ALIGNMENT: &str = "an alignment is a power of two up to 2^32";

fn is_alignment(alignment: &AlignmentAttr, _: &Context) -> Result<()> {
    require(alignment.bytes().is_power_of_two(), BAD_ALIGNMENT)
}

/// An address space.
#[def_attr(name = "llvm.addrspace", format($0))]
#[derive(Copy)]
pub struct AddressSpaceAttr(#[param(check = InRange<0, 16_777_215>)] pub u32);

/// A name or a text of any bytes.
#[def_attr(name = "llvm.string", format($0))]
pub struct ByteStringAttr(pub ByteString);

/// How the linker treats a symbol.
#[def_enum(name = "llvm.linkage")]
#[derive(Default)]
pub enum LinkageAttr {
    /// Visible to other modules.
    #[default]
    #[syntax(ll: "external")]
    ExternalLinkage,
    /// A copy, for the optimiser alone, of a definition elsewhere.
    #[syntax(ll: "available_externally")]
    AvailableExternallyLinkage,
    /// Merged with others of its name, and dropped if unused.
    #[syntax(ll: "linkonce")]
    LinkOnceAnyLinkage,
    /// The same, where all definitions are equivalent.
    #[syntax(ll: "linkonce_odr")]
    LinkOnceODRLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    LinkOnceODRAutoHideLinkage,
    /// Merged with others of its name, and kept if unused.
    #[syntax(ll: "weak")]
    WeakAnyLinkage,
    /// The same, where all definitions are equivalent.
    #[syntax(ll: "weak_odr")]
    WeakODRLinkage,
    /// An array that is joined to others of its name.
    #[syntax(ll: "appending")]
    AppendingLinkage,
    /// Local to the module.
    #[syntax(ll: "internal")]
    InternalLinkage,
    /// Local to the module, and absent from the symbol table.
    #[syntax(ll: "private")]
    PrivateLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    DLLImportLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    DLLExportLinkage,
    /// A declaration whose address is null if nothing defines it.
    #[syntax(ll: "extern_weak")]
    ExternalWeakLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    GhostLinkage,
    /// A tentative definition, as in C.
    #[syntax(ll: "common")]
    CommonLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    LinkerPrivateLinkage,
    /// LLVM has dropped this linkage, so the verifier refuses it.
    LinkerPrivateWeakLinkage,
}

impl LinkageAttr {
    /// Whether other modules cannot see the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Self::InternalLinkage | Self::PrivateLinkage)
    }

    /// Whether the linker may replace the definition by one that behaves differently.
    pub fn is_interposable(self) -> bool {
        use LinkageAttr::*;
        matches!(self, WeakAnyLinkage | LinkOnceAnyLinkage | CommonLinkage | ExternalWeakLinkage)
    }
}

/// Who sees a symbol outside its shared object.
#[def_enum(name = "llvm.visibility", syntax(ll: lowercase))]
#[derive(Default)]
pub enum VisibilityAttr {
    /// Everyone, and it may be overridden.
    #[default]
    Default,
    /// Nobody.
    Hidden,
    /// Everyone, but it is not overridden.
    Protected,
}

/// How a symbol crosses the border of a Windows DLL.
#[def_enum(name = "llvm.dll_storage")]
pub enum DllStorageAttr {
    /// It comes from a DLL.
    #[syntax(ll: "dllimport")]
    Import,
    /// This DLL offers it.
    #[syntax(ll: "dllexport")]
    Export,
}

/// Where the address of a symbol does not matter.
#[def_enum(name = "llvm.unnamed_addr")]
pub enum UnnamedAddrAttr {
    /// In this module.
    #[syntax(ll: "local_unnamed_addr")]
    Local,
    /// Anywhere.
    #[syntax(ll: "unnamed_addr")]
    Global,
}

/// How a thread finds its own copy of a variable.
#[def_enum(name = "llvm.thread_local")]
pub enum ThreadLocalAttr {
    /// From any object, however it was loaded.
    GeneralDynamic,
    /// From the shared object that defines it.
    #[syntax(ll: "localdynamic")]
    LocalDynamic,
    /// In an object that is loaded at start-up.
    #[syntax(ll: "initialexec")]
    InitialExec,
    /// From the executable that defines it.
    #[syntax(ll: "localexec")]
    LocalExec,
}

/// How far from the code a variable may lie.
#[def_enum(name = "llvm.code_model", syntax(ll: lowercase))]
pub enum CodeModelAttr {
    /// The target's tiny model.
    Tiny,
    /// The target's small model.
    Small,
    /// The target's kernel model.
    Kernel,
    /// The target's medium model.
    Medium,
    /// The target's large model.
    Large,
}

/// Which of several comdats of one name the linker keeps.
#[def_enum(syntax(ll: lowercase))]
pub enum ComdatSelection {
    /// Any one.
    Any,
    /// Any one; all must be equal.
    ExactMatch,
    /// The largest.
    Largest,
    /// All of them.
    NoDeduplicate,
    /// Any one; all must have one size.
    SameSize,
}

/// The group that the linker keeps or drops a symbol with. Symbols that give one name are one
/// group.
#[def_attr(name = "llvm.comdat", format("<" $name $selection ">"))]
pub struct ComdatAttr {
    /// The group's name.
    pub name: ByteString,
    /// Which group of this name the linker keeps.
    pub selection: ComdatSelection,
}

/// What sanitizers do with a global variable.
#[def_enum(flags = u8, syntax(ll: separator("")))]
pub enum SanitizerFlags {
    /// AddressSanitizer leaves it alone.
    #[syntax(ll: "no_sanitize_address")]
    NO_ADDRESS = 1,
    /// HWAddressSanitizer leaves it alone.
    #[syntax(ll: "no_sanitize_hwaddress")]
    NO_HWADDRESS = 2,
    /// Its memory is tagged.
    #[syntax(ll: "sanitize_memtag")]
    MEMTAG = 4,
    /// AddressSanitizer checks the order of its initialisation.
    #[syntax(ll: "sanitize_address_dyninit")]
    DYNAMIC_INIT = 8,
}

/// [`SanitizerFlags`] as an attribute.
#[def_attr(name = "llvm.sanitizers", format("<" $0 ">"))]
pub struct SanitizerFlagsAttr(pub SanitizerFlags);
