//! How the fields of one list share its items.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::format;
use alloc::string::String;
use core::ops::Range;

use crate::Arity;

/// One of an op's lists, or a region's entry arguments or yielded values.
#[derive(Clone, Copy)]
pub struct Shape {
    /// How many fields it has.
    pub fields: u8,
    /// The position and arity of the one field whose length follows from the total. In a segmented
    /// list, that is the list of lists, and the total is the number of segments.
    pub open: Option<(u8, Arity)>,
    /// Whether a segment sizes attribute tells the fields apart.
    pub is_segmented: bool,
}

impl Shape {
    /// The shape of fields of which at most one has no fixed length.
    pub(crate) fn of(arities: impl Iterator<Item = Arity>) -> Shape {
        let mut shape = Shape { fields: 0, open: None, is_segmented: false };
        for arity in arities {
            if arity != Arity::One {
                shape.open = Some((shape.fields, arity));
            }
            shape.fields += 1;
        }
        shape
    }

    #[inline]
    pub(crate) fn fits(self, total: usize) -> bool {
        let fields = usize::from(self.fields);
        match self.open {
            None => total == fields,
            Some((_, arity)) => total + 1 >= fields && (arity != Arity::Optional || total <= fields),
        }
    }

    /// The share of the field at `position` in a `total` that [fits](Self::fits).
    #[inline]
    pub(crate) fn range(self, position: u8, total: usize) -> Range<usize> {
        let at = usize::from(position);
        match self.open {
            Some((open, _)) if position >= open => {
                let end = total + at + 1 - usize::from(self.fields);
                (if position == open { at } else { end - 1 })..end
            }
            _ => at..at + 1,
        }
    }

    /// Says why `total` does not fit.
    #[cold]
    pub(crate) fn misfit(self, total: usize, noun: &str) -> String {
        let fixed = self.fields - u8::from(self.open.is_some());
        let plural = if fixed == 1 { "" } else { "s" };
        match self.open {
            None => format!("expected {fixed} {noun}{plural}, found {total}"),
            Some((_, Arity::Optional)) => format!("expected {fixed} or {} {noun}s, found {total}", fixed + 1),
            Some(_) => format!("expected at least {fixed} {noun}{plural}, found {total}"),
        }
    }
}
