//! Metadata. The text of each node comes from its declaration; this module holds what no declaration
//! can: the numbers of nodes, nodes written in place, names and attachments.

mod intrinsic_calls;
mod line_tables;
mod names;
mod read;
mod write;

pub(crate) use read::ReadState;
pub(crate) use write::WriteState;
