//! The attributes of functions, calls, parameters and results, such as `nounwind`, `noalias` and
//! `"target-cpu"="x86-64"`.
//!
//! ```
//! use llvm_dialect::llvm_attrs::{Access, LlvmAttrValue, LlvmAttributesAttr, MemoryEffects};
//!
//! let attrs = LlvmAttributesAttr::new()
//!     .with("nounwind", LlvmAttrValue::Unit)
//!     .with("memory", MemoryEffects::everywhere(Access::READ).into())
//!     .with("target-cpu", LlvmAttrValue::Str("sm_90".into()));
//! assert_eq!(attrs.number("memory"), Some(MemoryEffects::everywhere(Access::READ)));
//! ```

mod keywords;
mod packed;
mod rules;
mod shared;
mod string_rules;

use alloc::{boxed::Box, string::String, vec::Vec};

use ods::{ByteString, def_attr, def_param};
use pliron::{
    builtin::{attr_interfaces::OutlinedAttr, attributes::IntegerAttr},
    context::Context,
    derive::attr_interface_impl,
    result::Result,
    r#type::TypeHandle,
    utils::table::IMap,
};

pub use keywords::{Keyword, ValueKind};
pub use packed::*;
pub(crate) use rules::verify_call;
use shared::{Item, Name, SharedList};

use crate::attributes::OffsetRange;

/// What one attribute holds. A text makes it one of LLVM's string attributes, whatever its name.
#[def_param]
pub enum LlvmAttrValue {
    /// Nothing, as for `nounwind`.
    #[format("")]
    Unit,
    /// A number as LLVM packs it. [`MemoryEffects`] and the like convert to and from one.
    #[format("=" $0)]
    Int(u64),
    /// A text, which may be empty.
    #[format("=" $0)]
    Str(String),
    /// A text that is not UTF-8.
    #[format("=" "bytes" $0)]
    Bytes(ByteString),
    /// The values from the first up to, but without, the second, wrapping around.
    #[format("=" "range" $0)]
    Range(Box<ValueRange>),
    /// Ranges of byte offsets, as for `initializes`.
    #[format("=" "[" $0 "]")]
    Ranges(Vec<OffsetRange>),
    /// A type, as for `byval`.
    #[format("=" $0)]
    Type(TypeHandle),
}

/// The integers from `low` up to, but without, `high`, wrapping around.
#[def_param(format("(" $low "," $high ")"))]
pub struct ValueRange {
    /// The first value.
    pub low: IntegerAttr,
    /// The value after the last.
    pub high: IntegerAttr,
}

impl LlvmAttrValue {
    /// [`Str`](Self::Str), or else [`Bytes`](Self::Bytes).
    pub fn from_text(text: Vec<u8>) -> Self {
        String::from_utf8(text).map_or_else(|error| Self::Bytes(error.into_bytes().into()), Self::Str)
    }

    /// The value of a string attribute.
    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Str(text) => Some(text.as_bytes()),
            Self::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }
}

#[def_param(format($name $value))]
struct Entry {
    #[param(getter = none)]
    name: Name,
    #[param(getter = none)]
    value: LlvmAttrValue,
}

impl Entry {
    /// Its keyword, unless it is a string attribute.
    fn keyword(&self) -> Option<&'static Keyword> {
        match self.name {
            Name::Keyword(keyword) if self.value.text().is_none() => Some(keyword),
            _ => None,
        }
    }
}

impl Item for Entry {
    fn verify_together(entries: &[Self], ctx: &Context) -> Result<()> {
        rules::verify_set(entries, ctx)
    }
}

impl Item for LlvmAttributesAttr {}

/// The attributes of one function, call, parameter or result. A clone shares its memory.
#[def_attr(name = "llvm.attributes", format($entries), builder = none)]
#[derive(Default)]
pub struct LlvmAttributesAttr {
    #[param(getter = none)]
    entries: SharedList<Entry>,
}

#[attr_interface_impl]
impl OutlinedAttr for LlvmAttributesAttr {}

static NO_ATTRIBUTES: LlvmAttributesAttr = LlvmAttributesAttr::new();

impl LlvmAttributesAttr {
    /// No attributes.
    pub const fn new() -> Self {
        Self { entries: SharedList::EMPTY }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each attribute's name and value, in the order that they were set.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &LlvmAttrValue)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), &entry.value))
    }

    /// The value of the attribute `name`.
    pub fn get(&self, name: &str) -> Option<&LlvmAttrValue> {
        self.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Whether there is an attribute `name`.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The number that the attribute `name` holds, or a view of it such as [`MemoryEffects`].
    pub fn number<T: From<u64>>(&self, name: &str) -> Option<T> {
        self.iter().find_map(|entry| match entry {
            (found, &LlvmAttrValue::Int(number)) if found == name => Some(number.into()),
            _ => None,
        })
    }

    /// Adds the attribute `name`, or replaces its value.
    pub fn set(&mut self, name: impl Into<String>, value: LlvmAttrValue) {
        let name = Name::new(&name.into());
        self.entries.edit(|entries| match entries.iter_mut().find(|entry| entry.name == name) {
            Some(entry) => entry.value = value,
            None => entries.push(Entry { name, value }),
        });
    }

    /// [`set`](Self::set), for chaining.
    #[must_use]
    pub fn with(mut self, name: &str, value: LlvmAttrValue) -> Self {
        self.set(name, value);
        self
    }

    /// Removes the attribute `name`.
    pub fn remove(&mut self, name: &str) {
        self.entries.edit(|entries| entries.retain(|entry| entry.name.as_str() != name));
    }

    /// The attributes that are not string attributes.
    fn keywords(&self) -> impl Iterator<Item = (&'static Keyword, &LlvmAttrValue)> {
        self.entries.iter().filter_map(|entry| Some((entry.keyword()?, &entry.value)))
    }

    /// [`has`](Self::has), without a string attribute that happens to have a keyword's name.
    pub(crate) fn is_set(&self, keyword: &str) -> bool {
        self.keywords().any(|entry| entry.0.name == keyword)
    }
}

/// A later attribute replaces an earlier one of the same name.
impl<N: AsRef<str>> FromIterator<(N, LlvmAttrValue)> for LlvmAttributesAttr {
    fn from_iter<I: IntoIterator<Item = (N, LlvmAttrValue)>>(attrs: I) -> Self {
        let keyed = attrs.into_iter().map(|(name, value)| ((Name::new(name.as_ref()), value.text().is_some()), value));
        let entries = keyed.collect::<IMap<_, _>>().into_iter().map(|((name, _), value)| Entry { name, value });
        Self { entries: entries.collect::<Vec<_>>().into() }
    }
}

/// The attributes of the result and the parameters of a function or a call. A clone shares its
/// memory.
#[def_attr(name = "llvm.param_attributes", format($params "->" $result), builder = none)]
#[derive(Default)]
pub struct ParamAttrsAttr {
    /// The attributes of the result.
    result: LlvmAttributesAttr,
    #[param(getter = none)]
    params: SharedList<LlvmAttributesAttr>,
}

#[attr_interface_impl]
impl OutlinedAttr for ParamAttrsAttr {}

impl ParamAttrsAttr {
    /// The attributes of a result and of the parameters in order.
    pub fn new(result: LlvmAttributesAttr, mut params: Vec<LlvmAttributesAttr>) -> Self {
        params.truncate(params.iter().rposition(|attrs| !attrs.is_empty()).map_or(0, |last| last + 1));
        Self { result, params: params.into() }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.result.is_empty() && self.params.is_empty()
    }

    /// The attributes of the parameters, up to the last that has any.
    pub fn params(&self) -> &[LlvmAttributesAttr] {
        &self.params
    }

    /// The attributes of one parameter.
    pub fn param(&self, index: usize) -> &LlvmAttributesAttr {
        self.params.get(index).unwrap_or(&NO_ATTRIBUTES)
    }

    /// Replaces the attributes of the result.
    pub fn set_result(&mut self, attrs: LlvmAttributesAttr) {
        self.result = attrs;
    }

    /// Replaces the attributes of one parameter.
    pub fn set_param(&mut self, index: usize, attrs: LlvmAttributesAttr) {
        let mut params = self.params.to_vec();
        params.resize(params.len().max(index + 1), LlvmAttributesAttr::new());
        params[index] = attrs;
        *self = Self::new(core::mem::take(&mut self.result), params);
    }
}
