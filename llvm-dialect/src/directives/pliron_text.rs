//! Pieces of pliron text that are spelled as pliron-llvm spells them.

use ods::{Directive, Param, ReadResult, Reader, Start, Writer};
use pliron::irfmt::outlined::OUTLINED_ATTR_MARKER;

use crate::llvm_attrs::LlvmAttributesAttr;

/// `<7: i64>`: the number that names a block.
pub struct BlockTag;

impl Directive for BlockTag {
    type Fields = u64;
    const START: Start = Start::Text("<");

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<u64> {
        reader.expect("<")?;
        let tag = u64::read(reader)?;
        reader.expect(": i64>").map(|()| tag)
    }

    fn write(writer: &mut dyn Writer, tag: u64, (): ()) {
        writer.text("<");
        tag.write(writer);
        writer.raw(": i64>");
    }
}

/// `attrs : !outlined`, or nothing. The attributes themselves print below the module.
pub struct AsmAttrs;

impl Directive for AsmAttrs {
    type Fields = LlvmAttributesAttr;
    const START: Start = Start::OneOf(&[Start::Text("attrs"), Start::Empty]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<LlvmAttributesAttr> {
        if reader.eat("attrs :") && !reader.eat(OUTLINED_ATTR_MARKER) {
            return LlvmAttributesAttr::read(reader);
        }
        Ok(LlvmAttributesAttr::new())
    }

    fn write(writer: &mut dyn Writer, attrs: LlvmAttributesAttr, (): ()) {
        if !attrs.is_empty() {
            writer.text("attrs :");
            writer.text(OUTLINED_ATTR_MARKER);
        }
    }
}
