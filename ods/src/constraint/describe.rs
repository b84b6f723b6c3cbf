//! Constraints in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use pliron::builtin::types::Signedness;

use super::Constraint;
use crate::Field;

impl Constraint {
    /// What it accepts, such as "an integer" or "the type of `lhs`". `fields` are those of its op.
    pub fn describe(&self, fields: &[Field]) -> String {
        let name = |field: u8| fields.get(usize::from(field)).map_or("?", |field| field.name);
        let joined = |parts: &[Constraint], by: &str| {
            parts.iter().map(|part| part.describe(fields)).collect::<Vec<_>>().join(by)
        };
        match *self {
            Constraint::Any => "any type".into(),
            Constraint::Test(words, _) | Constraint::Fixed(words, _) => words.into(),
            Constraint::Kind(id, _) => format!("a `{}`", id()),
            Constraint::Implements(interface, _) => {
                format!("a type that implements `{}`", interface().rsplit("::").next().unwrap_or_default())
            }
            Constraint::Integer(width, Signedness::Signless) => format!("i{width}"),
            Constraint::Integer(width, Signedness::Signed) => format!("si{width}"),
            Constraint::Integer(width, Signedness::Unsigned) => format!("ui{width}"),
            Constraint::Width(min, max) => format!("an integer of {min} to {max} bits"),
            Constraint::Same(field) => format!("the type of `{}`", name(field)),
            Constraint::Computed(words, inputs, _)
            | Constraint::List(words, inputs, _)
            | Constraint::Relation(words, inputs, _) => {
                inputs.iter().enumerate().fold(words.into(), |words: String, (index, input)| {
                    words.replace(&format!("{{{index}}}"), &format!("`{}`", name(input.field())))
                })
            }
            Constraint::Container(id, _, inner) => format!("a `{}` whose element is {}", id(), inner.describe(fields)),
            Constraint::AnyOf(parts) => joined(parts, " or "),
            Constraint::AllOf(parts) => joined(parts, " and "),
            Constraint::Not(inner) => format!("anything but {}", inner.describe(fields)),
        }
    }
}
