//! LLVM's specialised nodes. One declaration gives a node its text in both syntaxes, its defaults, and
//! what each of its references may lead to.

mod entities;
mod expression;
mod fields;
pub(super) mod link;
mod scopes;
mod types;

use alloc::{boxed::Box, format};
use core::borrow::{Borrow, BorrowMut};

use ods::{NestedTypes, Param, ReadResult, Reader, Start, Writer};
use pliron::{context::Context, result::Result};

pub use entities::*;
pub use expression::DIExpression;
pub use fields::{DIBound, DIInteger, DIOperands, DISize};
pub use scopes::*;
pub use types::*;

use super::MdNodeAttr;
use link::Visit;

/// Declares nodes. A field is `name: Type`, then `= default` unless the text must give it or it is an
/// `Option`, then `=> link` if it refers to other metadata.
macro_rules! debug_nodes {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$($attribute:tt)*])* $field:ident: $ty:ty $(= $default:expr)? $(=> $link:expr)?,)*
    })*) => {$(
        $(#[$doc])*
        #[ods::def_param(format("(" struct(params, assign = ":", keys = camelCase) ")"), builder = none)]
        pub struct $name {
            $($(#[$($attribute)*])* $(#[param(default = $default)])? pub $field: $ty,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: debug_nodes!(@default $($default)?),)* }
            }
        }

        impl $name {
            pub(super) fn visit_links(&self, _visit: &mut Visit) {
                $($(self.$field.visit(stringify!($field), const { $link }, _visit);)?)*
            }
        }
    )*};
    (@default) => { Default::default() };
    (@default $value:expr) => { $value };
}
use debug_nodes;

/// One of the structs that a [`DINode`] holds.
pub trait DebugNode: Into<DINode> {
    /// `node`, if it is of this kind.
    fn of(node: &DINode) -> Option<&Self>;

    /// `node`, if it is of this kind.
    fn of_mut(node: &mut DINode) -> Option<&mut Self>;
}

/// Lists the nodes. The large ones are boxed, so that the table stays small.
macro_rules! node_kinds {
    ($($variant:ident($held:ty) = $name:ident,)*) => {
        /// A specialised node of any kind.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum DINode {
            $(#[doc = concat!("A [`", stringify!($name), "`].")] $variant($held),)*
        }

        #[derive(Clone, Copy)]
        enum Kind {
            $($variant,)*
        }

        impl DINode {
            fn kind(&self) -> Kind {
                match self { $(Self::$variant(_) => Kind::$variant,)* }
            }

            pub(super) fn visit_links(&self, visit: &mut Visit) {
                match self { $(Self::$variant(node) => node.visit_links(visit),)* }
            }
        }

        impl Param for DINode {
            const START: Start = Start::Then("!", &Start::Word);

            fn read(reader: &mut dyn Reader) -> ReadResult<Self> {
                reader.expect("!")?;
                match reader.word()? {
                    $(stringify!($name) => $name::read(reader).map(Self::from),)*
                    other => {
                        let message = format!("`!{other}` is not a kind of metadata node");
                        Err(reader.error(message))
                    }
                }
            }

            fn write(&self, writer: &mut dyn Writer) {
                match self {
                    $(Self::$variant(node) => {
                        writer.text(concat!("!", stringify!($name)));
                        node.write(writer);
                    })*
                }
            }

            fn verify(&self, ctx: &Context, types: &mut NestedTypes) -> Result<()> {
                match self { $(Self::$variant(node) => Param::verify(node, ctx, types),)* }
            }
        }

        $(impl From<$name> for DINode {
            fn from(node: $name) -> Self {
                Self::$variant(node.into())
            }
        }

        impl DebugNode for $name {
            fn of(node: &DINode) -> Option<&Self> {
                if let DINode::$variant(node) = node { Some(node.borrow()) } else { None }
            }

            fn of_mut(node: &mut DINode) -> Option<&mut Self> {
                if let DINode::$variant(node) = node { Some(node.borrow_mut()) } else { None }
            }
        })*
    };
}

node_kinds! {
    Location(DILocation) = DILocation,
    Expression(DIExpression) = DIExpression,
    LocalVariable(Box<DILocalVariable>) = DILocalVariable,
    DerivedType(Box<DIDerivedType>) = DIDerivedType,
    Subprogram(Box<DISubprogram>) = DISubprogram,
    LexicalBlock(DILexicalBlock) = DILexicalBlock,
    LexicalBlockFile(DILexicalBlockFile) = DILexicalBlockFile,
    SubroutineType(DISubroutineType) = DISubroutineType,
    CompositeType(Box<DICompositeType>) = DICompositeType,
    BasicType(Box<DIBasicType>) = DIBasicType,
    FixedPointType(Box<DIFixedPointType>) = DIFixedPointType,
    StringType(Box<DIStringType>) = DIStringType,
    SubrangeType(Box<DISubrangeType>) = DISubrangeType,
    Subrange(Box<DISubrange>) = DISubrange,
    GenericSubrange(Box<DIGenericSubrange>) = DIGenericSubrange,
    Enumerator(Box<DIEnumerator>) = DIEnumerator,
    TemplateTypeParameter(Box<DITemplateTypeParameter>) = DITemplateTypeParameter,
    TemplateValueParameter(Box<DITemplateValueParameter>) = DITemplateValueParameter,
    File(Box<DIFile>) = DIFile,
    CompileUnit(Box<DICompileUnit>) = DICompileUnit,
    Namespace(Box<DINamespace>) = DINamespace,
    Module(Box<DIModule>) = DIModule,
    CommonBlock(Box<DICommonBlock>) = DICommonBlock,
    GlobalVariable(Box<DIGlobalVariable>) = DIGlobalVariable,
    GlobalVariableExpression(DIGlobalVariableExpression) = DIGlobalVariableExpression,
    Label(Box<DILabel>) = DILabel,
    ObjCProperty(Box<DIObjCProperty>) = DIObjCProperty,
    ImportedEntity(Box<DIImportedEntity>) = DIImportedEntity,
    Macro(Box<DIMacro>) = DIMacro,
    MacroFile(DIMacroFile) = DIMacroFile,
    AssignId(DIAssignID) = DIAssignID,
    Generic(Box<GenericDINode>) = GenericDINode,
}

/// A node that is not distinct; see [`MdNodeAttr::distinct`].
impl<N: DebugNode> From<N> for MdNodeAttr {
    fn from(node: N) -> Self {
        Self::Debug { distinct: false, node: node.into() }
    }
}
