//! Finds the declaration of the instruction ahead, among those of the whole program.

use std::{cmp::Reverse, sync::LazyLock};

use llvm_dialect::{directives::Callee, ll::SYNTAX};
use ods::{Draft, Format, OpDef, Start, Trait};
use pliron::{context::Ptr, operation::Operation, result::Result, utils::table::IMap};

use crate::read::Reader;

/// One op's form in `.ll`.
#[derive(Clone, Copy)]
struct Form {
    def: &'static OpDef,
    format: &'static Format,
    callee: Option<Callee>,
}

/// The forms that start with each keyword. The longest leading literal comes first: `load atomic` before `load`.
static FORMS: LazyLock<IMap<&'static [u8], Vec<Form>>> = LazyLock::new(|| {
    let mut table: IMap<_, Vec<_>> = IMap::default();
    // Global values have forms too, but are not instructions.
    for def in ods::ops().into_iter().filter(|def| !def.has(Trait::Symbol)) {
        let Some(format) = def.format(&SYNTAX) else { continue };
        let form = Form { def, format, callee: def.data().copied() };
        first_words(&format.start, &mut |word| table.entry(word.as_bytes()).or_default().push(form));
    }
    for forms in table.values_mut() {
        forms.sort_by_key(|form| Reverse(form.format.leading_text().map_or(0, str::len)));
    }
    table
});

fn first_words(start: &Start, found: &mut dyn FnMut(&'static str)) {
    match *start {
        Start::Text(text) | Start::Then(text, _) => {
            text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .take(1)
                .filter(|word| !word.is_empty())
                .for_each(found);
        }
        Start::OneOf(choices) => choices.iter().for_each(|choice| first_words(choice, found)),
        Start::Sequence(first, rest) => {
            first_words(first, found);
            if first.may_be_empty(&SYNTAX) {
                first_words(rest, found);
            }
        }
        Start::In(name, inside, outside) => first_words(if name == SYNTAX.name { inside } else { outside }, found),
        _ => {}
    }
}

impl Reader<'_> {
    /// Reads one instruction, without its name and attachments, into an unlinked op.
    pub(super) fn instruction(&mut self) -> Result<(Ptr<Operation>, &'static OpDef)> {
        let (at, keyword) = (self.pos, self.peek_word());
        let Some(forms) = FORMS.get(keyword) else {
            return Err(self.expected("an instruction"));
        };
        self.body.is_musttail = keyword == b"musttail";
        if let [form] = forms[..] {
            return self.read_form(form);
        }
        let callee = forms.iter().any(|form| form.callee.is_some()).then(|| self.callee_ahead()).transpose()?;
        // Where several forms fit this far, the first that reads wins, or else the error that came latest.
        let mut latest = None;
        for &form in forms.iter().filter(|form| form.callee.is_none_or(|own| Some(own) == callee)) {
            let is_next =
                |text: &'static str| text.len() == keyword.len() || ods::Reader::sees(self, &Start::Text(text));
            if form.format.leading_text().is_none_or(is_next) {
                let error = match self.read_form(form) {
                    Ok(read) => return Ok(read),
                    Err(error) => error,
                };
                let reached = std::mem::replace(&mut self.pos, at);
                latest = latest.filter(|&(earlier, _)| earlier >= reached).or(Some((reached, error)));
            }
        }
        Err(latest.map_or_else(|| self.error(at, "this instruction has no such form"), |(_, error)| error))
    }

    fn read_form(&mut self, Form { def, format, .. }: Form) -> Result<(Ptr<Operation>, &'static OpDef)> {
        let mut draft = Draft::new(def);
        ods::read_op(self, format, &mut draft).map_err(|error| *error)?;
        Ok((draft.build(self.ctx), def))
    }
}
